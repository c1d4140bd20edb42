package drain

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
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

// nooutMemo is what Ceph holds, or nil if that is unknown. Only the drains' lane uses it.
type nooutMemo struct{ flag *noout }

// loadNoout returns corvid's flag, which has no bucket if there is none.
func loadNoout(ctx context.Context, c *pass.Cluster) (noout, error) {
	earlier, err := earlierRecord.Load(ctx, c.Kube, c.Namespace)
	if err != nil {
		return noout{}, err
	}
	memo := pass.Memo[nooutMemo](c.Memory)
	if memo.flag == nil {
		text, err := c.Ceph.ConfigKeyGet(ctx, nooutKey)
		if ceph.IsNotFound(err) {
			err = saveNoout(ctx, c, earlier.Value)
		} else if err == nil {
			memo.flag, err = decodeNoout(text)
		}
		if err != nil {
			return noout{}, err
		}
	}
	return *memo.flag, earlier.Delete(ctx)
}

func decodeNoout(text []byte) (*noout, error) {
	var stored storedNoout
	if err := json.Unmarshal(text, &stored); err != nil {
		return nil, fmt.Errorf("the config-key %s is damaged, remove it with ceph config-key rm: %w", nooutKey, err)
	}
	if stored.Version > nooutVersion {
		return nil, fmt.Errorf("the config-key %s was written by a newer corvid (format %d): run that version again",
			nooutKey, stored.Version)
	}
	return &stored.Flag, nil
}

func saveNoout(ctx context.Context, c *pass.Cluster, flag noout) error {
	memo := pass.Memo[nooutMemo](c.Memory)
	if memo.flag != nil && *memo.flag == flag {
		return nil
	}
	text, err := json.Marshal(storedNoout{Version: nooutVersion, Flag: flag})
	if err != nil {
		return fmt.Errorf("encode the config-key %s: %w", nooutKey, err)
	}
	memo.flag = nil // a write that fails may still have happened
	if err := c.Ceph.ConfigKeySet(ctx, nooutKey, text); err != nil {
		return err
	}
	memo.flag = &flag
	return nil
}
