package rollout

import (
	"context"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

var batchRecord = kube.Record[batch]{Name: "corvid-rollout", Version: 1}

// batch is the daemons that the gate has stopped and not yet seen return. It is
// stored before they are touched.
type batch struct {
	ID      string      `json:"id,omitempty"`
	Kind    daemon.Kind `json:"kind,omitempty"`
	Members []member    `json:"members,omitempty"`
	Started time.Time   `json:"started,omitzero"`
	// Unguarded is why the members were stopped without Ceph's consent.
	Unguarded string `json:"unguarded,omitempty"`
	// Refused is since when Ceph has refused to let the next OSD stop.
	Refused time.Time `json:"refused,omitzero"`
}

type member struct {
	Deployment string    `json:"deployment"`
	UID        types.UID `json:"uid"`
	ID         string    `json:"id"`
	// Life tells the daemon that was stopped from its successor: a mon's
	// election epoch, a mgr's gid, or the epoch at which an OSD booted.
	Life uint64 `json:"life,omitempty"`
}

// Restarting returns the ids of the daemons of a kind that the gate has stopped and not yet seen return.
func Restarting(ctx context.Context, c *pass.Cluster, kind daemon.Kind) ([]string, error) {
	stored, err := batchRecord.Load(ctx, c.Kube, c.Namespace)
	if err != nil || stored.Value.Kind != kind {
		return nil, err
	}
	var ids []string
	for _, m := range stored.Value.Members {
		ids = append(ids, m.ID)
	}
	return ids, nil
}

func (b batch) member(deployment string) member {
	return b.Members[slices.IndexFunc(b.Members, func(m member) bool { return m.Deployment == deployment })]
}

func (b batch) has(deployment string) bool {
	return slices.ContainsFunc(b.Members, func(m member) bool { return m.Deployment == deployment })
}
