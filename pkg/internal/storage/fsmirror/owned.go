package fsmirror

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/kube/envelope"
)

const ownedVersion = 1

// owned is what corvid has added to one filesystem, and so all that it ever removes. Each entry is stored before the
// thing is added. It is kept in Ceph, where no restored backup can make it claim what somebody has since made by hand.
type owned struct {
	Version int `json:"version"`
	// FilesystemID tells the filesystem from an earlier one of its name.
	FilesystemID int `json:"filesystemID"`
	// Inherited is set once all that Rook made from the spec has been entered, or Rook is known to have made nothing.
	Inherited bool `json:"inherited,omitempty"`
	// Enabled is set if corvid turned mirroring on, and Access if it gave the token's user the filesystem.
	Enabled bool `json:"enabled,omitempty"`
	Access  bool `json:"access,omitempty"`
	// Peers are listed by UUID.
	Peers     map[string]ceph.FSPeer `json:"peers,omitempty"`
	Schedules []schedule             `json:"schedules,omitempty"`
	Retention []rule                 `json:"retention,omitempty"`

	key, stored string
}

// schedule is spelt as Ceph has it.
type schedule struct {
	Path     string `json:"path"`
	Interval string `json:"interval"`
	Start    string `json:"start"`
}

// rule is one period of a directory's retention.
type rule struct {
	Path   string `json:"path"`
	Period string `json:"period"`
	Count  int    `json:"count"`
}

func loadOwned(ctx context.Context, client *ceph.Client, filesystem string) (*owned, error) {
	o := &owned{Version: ownedVersion, Peers: map[string]ceph.FSPeer{}, key: "corvid/fs-mirror/" + filesystem}
	text, err := client.ConfigKeyGet(ctx, o.key)
	if ceph.IsNotFound(err) {
		return o, nil
	} else if err != nil {
		return nil, err
	}
	if err = json.Unmarshal(text, o); err == nil {
		err = envelope.Check(o.Version, ownedVersion)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the config-key %s: %w", o.key, err)
	}
	o.stored = string(text)
	return o, nil
}

// save writes only a change, and keeps no empty record.
func (o *owned) save(ctx context.Context, client *ceph.Client) (err error) {
	var text []byte
	if o.Inherited || o.Enabled || o.Access || len(o.Peers)+len(o.Schedules)+len(o.Retention) > 0 {
		if text, err = json.Marshal(o); err != nil {
			return err
		}
	}
	switch {
	case string(text) == o.stored:
	case text == nil:
		err = client.ConfigKeyRemove(ctx, o.key)
	default:
		err = client.ConfigKeySet(ctx, o.key, text)
	}
	if err == nil {
		o.stored = string(text)
	}
	return err
}
