package objectstore

import (
	"context"
	"slices"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
	"github.com/corvid-operator/corvid/pkg/internal/storage/pool"
)

// lostPools names the pools that a store has had and Ceph has no more.
func (s *store) lostPools(ctx context.Context, wanted []pool.Want, have map[string]ceph.PoolDetail) (pass.Report, error) {
	var missing []string
	for _, want := range wanted {
		// Early releases of Rook made no pool for one-time passwords.
		if _, exists := have[want.Name]; !exists && (want.Name != ownPool(s.obj, "otp") || s.record.Value.Zone != "") {
			missing = append(missing, want.Name)
		}
	}
	if len(missing) == 0 {
		return pass.Done(""), nil
	}
	trace, err := s.trace(ctx, missing)
	if trace == "" || err != nil {
		return pass.Done(""), err
	}
	return pass.Blocked(storage.ReasonVanished, "%s, but Ceph has no pool %s; rename it back, or restore the spec's shared pools; "+
		"to do without what it held, create it by hand, or delete this resource and create it again", trace, pass.Some(missing)), nil
}

// trace says what shows that the store has had its pools. Status alone is not enough: a restore drops it, and Rook's
// says nothing of the past.
func (s *store) trace(ctx context.Context, missing []string) (string, error) {
	if s.served() || s.record.Value.Zone != "" {
		return "the store has been set up before", nil
	}
	if _, found, err := s.Kube.Deployments.Live(ctx, s.Namespace, deploymentName(s.obj)); found || err != nil {
		return "the store has the Deployment " + deploymentName(s.obj), err
	}
	if _, err := s.Ceph.AuthGet(ctx, entity(s.obj)); !ceph.IsNotFound(err) {
		return "the store has the Ceph user " + entity(s.obj), err
	}
	rest := slices.DeleteFunc(s.ownPoolNames(), func(name string) bool { return slices.Contains(missing, name) })
	// A pool that has just been made may not answer yet.
	if empty, err := pool.AreEmpty(ctx, s.Cluster, rest...); !empty && !ceph.IsTimeout(err) {
		return "the store's other pools hold objects", err
	}
	return "", nil
}
