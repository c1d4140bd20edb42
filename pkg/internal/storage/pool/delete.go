package pool

import (
	"context"
	"errors"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kinds/csivolume"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
	"github.com/corvid-operator/corvid/pkg/internal/storage/rbdmirror"
)

// ReasonPoolNotEmpty means that images, snapshots or objects hold up a pool's deletion.
const ReasonPoolNotEmpty pass.Reason = "PoolNotEmpty"

func deleteBlockPool(ctx context.Context, p *storage.Pass, pool *cephv1.CephBlockPool) (pass.Report, error) {
	name := pool.PoolName()
	inPool := func(place csivolume.Place) bool { return place.Pool == pool.Name }
	if report, err := storage.HasNoPlaces(ctx, p, storage.Forced(pool), inPool); err != nil || !report.IsDone() {
		return report, err
	}
	pools, err := p.Ceph.PoolDetails(ctx)
	if err != nil {
		return pass.Report{}, err
	}
	record, err := storage.LoadRecord(ctx, p.Kube, recordKind, pool)
	if err != nil {
		return pass.Report{}, err
	}
	recallID(p.Cluster, record, pool)
	have, exists := pools[name]
	if builtIn[name] != "" || exists && !isOwn(pool, have) {
		return pass.Done(""), nil
	}
	if others, err := olderOwners(ctx, p.Cluster, pool); err != nil || others[name] != "" {
		return pass.Done(""), err
	}
	err = guard.DeleteBlockPool(ctx, p.Cluster, pool, have.ID)
	if held, is := errors.AsType[*guard.Held](err); is && held.By == guard.HeldByData {
		return pass.Blocked(ReasonPoolNotEmpty, "%s", held.Objection), nil
	} else if err != nil {
		return pass.Report{}, err
	}
	if err := rbdmirror.ForgetPool(ctx, p.Cluster, pool.Status.PoolID); err != nil {
		return pass.Report{}, err
	}
	if pool.Spec.EnableRBDStats || len(record.Value.Options) > 0 {
		if err := listForStats(ctx, p.Cluster, name, false); err != nil {
			return pass.Report{}, err
		}
	}
	return pass.Done(""), removeLeftovers(ctx, p.Cluster, name)
}

// isOwn tells the resource's pool from one of the same name that it was refused.
func isOwn(pool *cephv1.CephBlockPool, have ceph.PoolDetail) bool {
	if pool.Status.PoolID != 0 {
		return pool.Status.PoolID == have.ID
	}
	return servesAs(have, application(pool)) && have.Erasure() == pool.Spec.IsErasureCoded()
}

// RemoveOwn hands a deleted resource's pools to an act of guard, and then removes their rules and profiles. The record
// says only which pools the resource has used, never that they are empty. The others may be what an earlier resource
// preserved, so they go only if none of them holds an object.
func RemoveOwn(
	ctx context.Context, c *pass.Cluster, record *storage.Record, owner metav1.Object, application string, names []string,
	act func(names []string) error,
) (pass.Report, error) {
	names, err := Own(ctx, c, owner, application, names)
	if err != nil {
		return pass.Report{}, err
	}
	unused := func(name string) bool {
		return record.Value.Removing != owner.GetUID() || !slices.Contains(record.Value.PoolsToDelete, name)
	}
	if others := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !unused(name) }); !storage.Forced(owner) {
		switch empty, err := AreEmpty(ctx, c, others...); {
		case ceph.IsTimeout(err):
			return storage.ExplainSilentOSDs(ctx, c, pass.Blocked(storage.ReasonPoolInactive,
				"pools %s cannot be checked for data while their PGs are not active; bring them up, %s",
				pass.Some(others), guard.OrForce)), nil
		case err != nil:
			return pass.Report{}, err
		case !empty:
			c.Log.WithField("pools", others).Warn("Leaving pools whose data the resource has never served")
			names = slices.DeleteFunc(names, unused)
		}
	}
	if err := act(names); err != nil {
		return pass.Report{}, err
	}
	return pass.Done(""), removeLeftovers(ctx, c, names...)
}

// AreEmpty reports whether those of the pools that exist hold no object.
func AreEmpty(ctx context.Context, c *pass.Cluster, names ...string) (bool, error) {
	pools, err := c.Ceph.PoolDetails(ctx)
	for _, name := range names {
		if _, exists := pools[name]; !exists {
			continue
		}
		if objects, err := c.Ceph.SomeObjects(ctx, name); len(objects) > 0 || err != nil {
			return false, err
		}
	}
	return err == nil, err
}

// removeLeftovers removes the rules and profiles that were made for pools that have gone.
func removeLeftovers(ctx context.Context, c *pass.Cluster, names ...string) error {
	s, err := observe(ctx, c)
	if err != nil {
		return err
	}
	_, err = storage.InParallel(names, func(name string) (pass.Report, error) { return pass.Done(""), removeLeftoversOf(ctx, c, s, name) })
	return err
}

func removeLeftoversOf(ctx context.Context, c *pass.Cluster, s state, pool string) error {
	for _, rule := range s.rules {
		if slices.Contains(ruleNames(pool, shapeOf(rule)), rule.Name) {
			if err := unlessBusy(c.Ceph.RemoveCrushRule(ctx, rule.Name)); err != nil {
				return err
			}
		}
	}
	if _, err := c.Ceph.ErasureCodeProfile(ctx, profileName(pool)); ceph.IsNotFound(err) {
		return nil
	} else if err != nil {
		return err
	}
	return unlessBusy(c.Ceph.RemoveErasureCodeProfile(ctx, profileName(pool)))
}

// unlessBusy lets be what another pool still uses.
func unlessBusy(err error) error {
	if ceph.IsBusy(err) {
		return nil
	}
	return err
}
