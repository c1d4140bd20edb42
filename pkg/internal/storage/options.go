package storage

import (
	"context"
	"maps"
	"slices"
	"strings"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/options"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// SetOptions makes these the options that corvid keeps for a resource's daemons, and unsets those that it set before.
// What the user states in the CephCluster beats what corvid derives. The report names what Ceph rejects, which holds up no other option.
func SetOptions(ctx context.Context, c *pass.Cluster, record *Record, wanted options.Wanted) (pass.Report, error) {
	wanted, report := yieldToCluster(c.Spec, wanted)
	store, err := options.Sync(ctx, c, wanted, ownedOptions{record, c.Spec})
	if err != nil || len(store.Refusals) == 0 {
		return report, err
	}
	return pass.Worst(report, pass.Blocked(ReasonCephRefused,
		"option %s; correct or remove that in the spec, the other options are applied",
		strings.Join(store.Refusals, "; "))), nil
}

// yieldToCluster leaves each option with one writer, and warns where the user's word in one place hides that in another.
func yieldToCluster(spec *cephv1.ClusterSpec, wanted options.Wanted) (kept options.Wanted, report pass.Report) {
	kept, report = options.Wanted{}, pass.Done("")
	for _, k := range slices.SortedFunc(maps.Keys(wanted), func(a, b options.Key) int { return strings.Compare(a.String(), b.String()) }) {
		v := wanted[k]
		stated, found := options.Stated(spec, k)
		differs := found && (stated.Text != v.Text || v.Secret != "")
		switch {
		case found && stated.Key == k:
			if differs && (v.Explicit || v.Essential) {
				report = report.Warn(pass.ReasonOptionHidden, "the CephCluster's cephConfig sets %s, which takes the place of this "+
					"resource's value; remove one of the two", k)
			}
		case !found || v.Explicit:
			kept[k] = v
		case v.Essential || stated.Masked():
			if kept[k] = v; differs {
				report = report.Warn(pass.ReasonOptionHidden, "the CephCluster's cephConfig sets %s, which this resource's %s hides; "+
					"to change it for that daemon, set it under %s", stated.Key, k, k.Who)
			}
		}
	}
	return kept, report
}

// UnsetOptions unsets all options that corvid has set for a resource's daemons.
func UnsetOptions(ctx context.Context, c *pass.Cluster, record *Record) error {
	_, err := SetOptions(ctx, c, record, nil)
	return err
}

// ownedOptions is a resource's notes as an options.Record.
type ownedOptions struct {
	record  *Record
	cluster *cephv1.ClusterSpec
}

func (o ownedOptions) Owned() (keys []options.Key) {
	for who, names := range o.record.Value.Options {
		for _, name := range names {
			// One that cephConfig names has passed to the CephCluster.
			if stated, found := options.Stated(o.cluster, options.Key{Who: who, Name: name}); !found || stated.Who != who {
				keys = append(keys, options.Key{Who: who, Name: name})
			}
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
