package rbdmirror

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// ledger lists what corvid has added to the mirroring of one resource, each entry from before it is added. Only that is
// ever removed. It is kept in Ceph, beside what it speaks of, where no restored backup can take it back.
type ledger struct {
	// Enabled is set if mirroring was off until the spec asked for it.
	Enabled   bool                 `json:"enabled,omitempty"`
	Schedules []cephv1.RBDSchedule `json:"schedules,omitempty"`
	Peers     []*knownPeer         `json:"peers,omitempty"`

	key string
	// stored is the text that Ceph has, or "".
	stored string
}

// knownPeer is a cluster that the spec has named.
type knownPeer struct {
	FSID string `json:"fsid"`
	Site string `json:"site"`
	UUID string `json:"uuid,omitempty"`
	// Added is not set for a peer that the pool had before, by hand.
	Added bool `json:"added,omitempty"`
	// Token is the hash of the Secret's token when that last worked, and Offered that of what the peer was last given.
	Token   string `json:"token,omitempty"`
	Offered string `json:"offered,omitempty"`
	// ClusterID and PoolID are how the peer's ceph-csi names the pool.
	ClusterID string `json:"clusterID,omitempty"`
	PoolID    int    `json:"poolID,omitempty"`
}

// loadLedger reads the ledger of a pool, or of the CephBlockPoolRadosNamespace of this name in it.
// Several CephClusters may use one Ceph, and each keeps its own.
func loadLedger(ctx context.Context, c *pass.Cluster, poolID int, namespaceResource string) (*ledger, error) {
	owner := c.Namespace
	if c.Spec.External.Enable {
		owner += ".external"
	}
	l := &ledger{key: fmt.Sprintf("corvid/v1/mirroring/%s/%d/%s", owner, poolID, namespaceResource)}
	text, err := c.Ceph.ConfigKeyGet(ctx, l.key)
	// A key that may not read it has written none.
	if ceph.IsNotFound(err) || ceph.IsDenied(err) {
		return l, nil
	} else if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(text, l); err != nil || slices.Contains(l.Peers, nil) {
		return nil, fmt.Errorf("config-key %s is damaged; remove it", l.key)
	}
	l.stored = string(text)
	return l, nil
}

func (l *ledger) found() bool { return l.stored != "" }

func (l *ledger) save(ctx context.Context, c *pass.Cluster) error {
	text, err := json.Marshal(l)
	if err != nil || string(text) == l.stored {
		return err
	}
	if err := c.Ceph.ConfigKeySet(ctx, l.key, text); err != nil {
		return err
	}
	l.stored = string(text)
	return nil
}

func (l *ledger) remove(ctx context.Context, c *pass.Cluster) error {
	if !l.found() {
		return nil
	}
	if err := c.Ceph.ConfigKeyRemove(ctx, l.key); err != nil {
		return err
	}
	*l = ledger{key: l.key}
	return nil
}
