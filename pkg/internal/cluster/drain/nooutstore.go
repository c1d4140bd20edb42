package drain

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/kube/envelope"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

const (
	// nooutKey is in Ceph, beside the flags, where no restore of Kubernetes' objects can put an old claim to a flag back.
	nooutKey     = "corvid/noout"
	nooutVersion = 1
)

// earlierRecord is where earlier releases kept the flag. It counts only while Ceph lacks nooutKey.
var earlierRecord = kube.Record[noout]{Name: "corvid-noout", Version: 1}

type storedNoout struct {
	Version int   `json:"version"`
	Flag    noout `json:"flag,omitzero"`
}

// loadNoout returns corvid's flag, which has no bucket if there is none.
func (dr *Orchestrator) loadNoout(ctx context.Context, c *pass.Cluster) (noout, error) {
	earlier, err := earlierRecord.Load(ctx, c.Kube, c.Namespace)
	if err != nil {
		return noout{}, err
	}
	if dr.noout == nil {
		text, err := c.Ceph.ConfigKeyGet(ctx, nooutKey)
		if ceph.IsNotFound(err) {
			err = dr.saveNoout(ctx, c, earlier.Value)
		} else if err == nil {
			dr.noout, err = decodeNoout(text)
		}
		if err != nil {
			return noout{}, err
		}
	}
	return *dr.noout, earlier.Delete(ctx)
}

func decodeNoout(text []byte) (*noout, error) {
	stored, err := envelope.Decode[storedNoout](string(text), nooutVersion)
	if errors.Is(err, envelope.ErrNewer) {
		return nil, fmt.Errorf("the config-key %s: %w", nooutKey, err)
	}
	if err != nil {
		return nil, fmt.Errorf("the config-key %s is damaged, remove it with ceph config-key rm: %w", nooutKey, err)
	}
	return &stored.Flag, nil
}

func (dr *Orchestrator) saveNoout(ctx context.Context, c *pass.Cluster, flag noout) error {
	if dr.noout != nil && *dr.noout == flag {
		return nil
	}
	text, err := json.Marshal(storedNoout{Version: nooutVersion, Flag: flag})
	if err != nil {
		return fmt.Errorf("encode the config-key %s: %w", nooutKey, err)
	}
	dr.noout = nil // a write that fails may still have happened
	if err := c.Ceph.ConfigKeySet(ctx, nooutKey, text); err != nil {
		return err
	}
	dr.noout = &flag
	return nil
}
