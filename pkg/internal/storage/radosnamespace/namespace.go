// Package radosnamespace reconciles CephBlockPoolRadosNamespace.
package radosnamespace

import (
	"context"
	"errors"
	"slices"
	"time"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kinds/csivolume"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
	"github.com/corvid-operator/corvid/pkg/internal/storage/rbdmirror"
)

// ReasonNotEmpty means that images hold up the deletion of a RADOS namespace.
const ReasonNotEmpty pass.Reason = "RadosNamespaceNotEmpty"

const (
	conditionBlocked cephv1.ConditionType = "RadosNamespaceDeletionIsBlocked"
	recheckRemoval                        = 5 * time.Second
)

// Kind describes CephBlockPoolRadosNamespace to the loop.
func Kind() storage.Kind[*cephv1.CephBlockPoolRadosNamespace] {
	return storage.Kind[*cephv1.CephBlockPoolRadosNamespace]{
		Resource: kinds.RadosNamespaces, Queue: "radosnamespace", BlockedCondition: conditionBlocked, Sync: sync, Delete: remove,
		Pools: poolsOf,
	}
}

func poolsOf(ctx context.Context, client *kube.Client, obj *cephv1.CephBlockPoolRadosNamespace) ([]string, error) {
	pool, err := parentOf(ctx, client, obj)
	return []string{pool.name}, err
}

// parent is the pool that a resource names.
type parent struct {
	// name is the one in Ceph.
	name string
	// resource is nil for a pool that was made by hand.
	resource *cephv1.CephBlockPool
}

// isForeign reports whether the pool is an external cluster's own, in which corvid changes nothing.
func (pool parent) isForeign(p *storage.Pass) bool {
	return pool.resource == nil && p.Spec.External.Enable
}

func parentOf(ctx context.Context, client *kube.Client, obj *cephv1.CephBlockPoolRadosNamespace) (parent, error) {
	pool, found, err := kinds.BlockPools.In(client).Get(ctx, obj.Namespace, obj.Spec.BlockPoolName)
	if !found {
		return parent{name: obj.Spec.BlockPoolName}, err
	}
	return parent{name: pool.PoolName(), resource: pool}, nil
}

func sync(ctx context.Context, p *storage.Pass, obj *cephv1.CephBlockPoolRadosNamespace) (pass.Report, error) {
	if report, err := storage.OwnsClusterID(ctx, p, csivolume.OfNamespace(obj)); err != nil || !report.IsDone() {
		delete(obj.Status.Info, csivolume.InfoClusterID)
		return report, err
	}
	pool, err := parentOf(ctx, p.Kube, obj)
	if err != nil {
		return pass.Report{}, err
	}
	if report, err := ensure(ctx, p, obj, pool); err != nil || !report.IsDone() {
		return report, err
	}
	storage.SetInfo(&obj.Status.ResourceStatus, csivolume.InfoClusterID, obj.ClusterID())
	report := pass.Done("a StorageClass uses it with clusterID %s and pool %s", obj.ClusterID(), pool.name)
	if pool.isForeign(p) && obj.Spec.Mirroring != nil {
		return report.Warn(rbdmirror.ReasonPoolNotMirrored, "spec.mirroring has no effect, since pool %s is an external cluster's and has "+
			"no CephBlockPool; set mirroring up in that cluster", pool.name), nil
	} else if pool.isForeign(p) {
		return report, nil
	}
	return pass.Worst(report, rbdmirror.SyncNamespace(ctx, p, obj, pool.name, pool.resource)), nil
}

func ensure(ctx context.Context, p *storage.Pass, obj *cephv1.CephBlockPoolRadosNamespace, pool parent) (pass.Report, error) {
	pools, err := p.Ceph.PoolDetails(ctx)
	switch have, exists := pools[pool.name]; {
	case err != nil:
		return pass.Report{}, err
	case !exists && pool.resource == nil:
		return pass.Waiting(storage.ReasonWaitingForParent, "there is no pool %s; create a CephBlockPool of that name", pool.name), nil
	case have.Erasure():
		return pass.Blocked(storage.ReasonInvalidSpec, "pool %s is erasure-coded, and so cannot list images; name the replicated pool "+
			"here, and this one as the StorageClass's dataPool", pool.name), nil
	case pool.isForeign(p) || exists && obj.RadosNamespace() == "":
		return pass.Done(""), nil
	case !exists || pool.resource != nil && pool.resource.Status.PoolID == 0 && pool.resource.Status.Phase != cephv1.PhaseReady:
		return pass.Waiting(storage.ReasonWaitingForParent, "CephBlockPool %s is not ready; see its status", obj.Spec.BlockPoolName), nil
	}
	names, err := p.Ceph.RBDNamespaces(ctx, pool.name)
	// An earlier resource's deletion, cut short, may have left it closed to new images.
	if err == nil && (!slices.Contains(names, obj.RadosNamespace()) || !csivolume.OfNamespace(obj).Admitted) {
		err = p.Ceph.CreateRBDNamespace(ctx, pool.name, obj.RadosNamespace())
	}
	return pass.Done(""), err
}

func remove(ctx context.Context, p *storage.Pass, obj *cephv1.CephBlockPoolRadosNamespace) (pass.Report, error) {
	pool, err := parentOf(ctx, p.Kube, obj)
	if err != nil {
		return pass.Report{}, err
	}
	report, err := removeFrom(ctx, p, obj, pool)
	if err == nil && report.IsDone() && !pool.isForeign(p) {
		err = rbdmirror.ReleaseNamespace(ctx, p, obj, pool.name)
	}
	return report, err
}

func removeFrom(ctx context.Context, p *storage.Pass, obj *cephv1.CephBlockPoolRadosNamespace, pool parent) (pass.Report, error) {
	sharers, sharersErr := storage.SharersOf(ctx, p, csivolume.OfNamespace(obj))
	pools, poolsErr := p.Ceph.PoolDetails(ctx)
	have, exists := pools[pool.name]
	if err := errors.Join(sharersErr, poolsErr); err != nil || pool.isForeign(p) || len(sharers) > 0 || !exists || have.Erasure() {
		return pass.Done(""), err
	}
	if names, err := p.Ceph.RBDNamespaces(ctx, pool.name); err != nil || !slices.Contains(names, obj.RadosNamespace()) {
		return pass.Done(""), err
	}
	gone, err := guard.DeleteRadosNamespace(ctx, p.Cluster, obj, pool.name)
	if held, is := errors.AsType[*guard.Held](err); is && held.By == guard.HeldByData {
		return pass.Blocked(ReasonNotEmpty, "%s", held.Objection), nil
	}
	if !gone {
		return pass.Waiting(storage.ReasonRemoving, "the images of namespace %s/%s are being removed; one that a client has open, "+
			"or that has a clone elsewhere, stays until that ends; see ceph rbd task list",
			pool.name, obj.RadosNamespace()).RetryIn(recheckRemoval), err
	}
	return pass.Done(""), err
}
