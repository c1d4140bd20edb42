package storage

import (
	"context"
	"strings"

	"github.com/corvid-operator/corvid/pkg/internal/daemon/options"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// SetOptions makes these the options that corvid keeps for a resource's daemons, and unsets those that it set before.
// The report names what Ceph rejects, which holds up no other option.
func SetOptions(ctx context.Context, c *pass.Cluster, record *Record, wanted options.Wanted) (pass.Report, error) {
	store, err := options.Sync(ctx, c, wanted, ownedOptions{record})
	if err != nil || len(store.Refusals) == 0 {
		return pass.Done(""), err
	}
	return pass.Blocked(ReasonCephRefused, "option %s; correct or remove that in the spec, the other options are applied",
		strings.Join(store.Refusals, "; ")), nil
}

// UnsetOptions unsets all options that corvid has set for a resource's daemons.
func UnsetOptions(ctx context.Context, c *pass.Cluster, record *Record) error {
	_, err := SetOptions(ctx, c, record, nil)
	return err
}

// ownedOptions is a resource's notes as an options.Record.
type ownedOptions struct{ record *Record }

func (o ownedOptions) Owned() (keys []options.Key) {
	for who, names := range o.record.Value.Options {
		for _, name := range names {
			keys = append(keys, options.Key{Who: who, Name: name})
		}
	}
	return keys
}

func (o ownedOptions) SetOwned(ctx context.Context, keys []options.Key) error {
	byDaemon := map[string][]string{}
	for _, k := range keys {
		byDaemon[k.Who] = append(byDaemon[k.Who], k.Name)
	}
	o.record.Value.Options = byDaemon
	return Save(ctx, o.record)
}
