package pool

import (
	"context"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
)

// ReasonPoolNotEmpty means that images, snapshots or objects hold up a pool's deletion.
const ReasonPoolNotEmpty pass.Reason = "PoolNotEmpty"

func deleteBlockPool(ctx context.Context, p *storage.Pass, pool *cephv1.CephBlockPool) (pass.Report, error) {
	name := pool.PoolName()
	pools, err := p.Ceph.PoolDetails(ctx)
	if err != nil {
		return pass.Report{}, err
	}
	have, exists := pools[name]
	if builtIn[name] != "" || exists && !isOwn(pool, have) {
		return pass.Done(""), nil
	}
	if exists {
		for _, guard := range []func(context.Context, *pass.Cluster, *cephv1.CephBlockPool, ceph.PoolDetail) (pass.Report, error){unused, empty} {
			if report, err := guard(ctx, p.Cluster, pool, have); err != nil || !report.IsDone() {
				return report, err
			}
		}
	}
	record, err := storage.LoadRecord(ctx, p.Kube, recordKind, pool)
	if err == nil && (pool.Spec.EnableRBDStats || len(record.Value.Options) > 0) {
		err = listForStats(ctx, p.Cluster, name, false)
	}
	if err != nil {
		return pass.Report{}, err
	}
	return pass.Done(""), Remove(ctx, p.Cluster, application(pool), name)
}

// isOwn tells the resource's pool from one of the same name that it was refused.
func isOwn(pool *cephv1.CephBlockPool, have ceph.PoolDetail) bool {
	if pool.Status.PoolID != 0 {
		return pool.Status.PoolID == have.ID
	}
	return servesAs(have, application(pool)) && have.Erasure() == pool.Spec.IsErasureCoded()
}

// unused holds a pool on which a filesystem or an object store is built.
func unused(ctx context.Context, c *pass.Cluster, _ *cephv1.CephBlockPool, have ceph.PoolDetail) (pass.Report, error) {
	fsMap, err := c.Ceph.FSMap(ctx)
	if err != nil {
		return pass.Report{}, err
	}
	for _, fs := range fsMap.Filesystems {
		if fs.UsesPool(have.ID) {
			return pass.Blocked(storage.ReasonHasDependents, "filesystem %s uses pool %s; remove the filesystem first", fs.Name, have.Name), nil
		}
	}
	stores, err := c.Kube.ObjectStores.ListLive(ctx, c.Namespace, nil)
	for _, store := range stores {
		if slices.Contains(SharedBy(store.Spec.SharedPools), have.Name) {
			return pass.Blocked(storage.ReasonHasDependents, "CephObjectStore %s uses pool %s; delete the store first", store.Name, have.Name), nil
		}
	}
	return pass.Done(""), err
}

// SharedBy lists the pools that an object store borrows.
func SharedBy(shared cephv1.SharedPoolsSpec) []string {
	names := []string{shared.MetadataPoolName, shared.DataPoolName}
	for _, placement := range shared.PoolPlacements {
		names = append(names, placement.MetadataPoolName, placement.DataPoolName, placement.DataNonECPoolName)
		for _, class := range placement.StorageClasses {
			names = append(names, class.DataPoolName)
		}
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == "" })
}

func empty(ctx context.Context, c *pass.Cluster, pool *cephv1.CephBlockPool, have ceph.PoolDetail) (pass.Report, error) {
	if storage.Forced(pool) {
		return pass.Done(""), nil
	}
	content, err := contentOf(ctx, c, have, application(pool) == rbd)
	switch {
	case ceph.IsTimeout(err):
		return pass.Blocked(storage.ReasonPoolInactive, "pool %s cannot be checked for images while its PGs are not active; bring them up, %s", have.Name, storage.OrForce), nil
	case content != "":
		return pass.Blocked(ReasonPoolNotEmpty, "pool %s holds %s; remove them, %s", have.Name, content, storage.OrForce), nil
	}
	return pass.Done(""), err
}

// contentOf says what a pool holds that somebody would miss.
func contentOf(ctx context.Context, c *pass.Cluster, have ceph.PoolDetail, forImages bool) (string, error) {
	var snapshots []string
	for _, snapshot := range have.Snapshots {
		snapshots = append(snapshots, snapshot.Name)
	}
	if len(snapshots) > 0 {
		return "the pool snapshots " + pass.Some(snapshots), nil
	}
	if !have.Erasure() {
		images, err := c.Ceph.RBDImages(ctx, have.Name)
		if err != nil {
			return "", err
		}
		if len(images) > 0 {
			return "the images " + pass.Some(images), nil
		}
	}
	anyObject, imageData, err := c.Ceph.PoolContent(ctx, have.Name)
	switch {
	case imageData:
		return "the data of images that another pool lists", nil
	case anyObject && !forImages:
		return "objects", nil
	}
	return "", err
}

// RemoveChecked destroys those of a deleted resource's pools that its record dooms. The others may be what an
// earlier resource preserved, so they go only if all of them are empty.
func RemoveChecked(ctx context.Context, c *pass.Cluster, record *storage.Record, owner metav1.Object, application string, names []string) (pass.Report, error) {
	unchecked := func(name string) bool {
		return record.Value.Removing != owner.GetUID() || !slices.Contains(record.Value.Doomed, name)
	}
	others := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !unchecked(name) })
	switch empty, err := AreEmpty(ctx, c, others...); {
	case ceph.IsTimeout(err) && !storage.Forced(owner):
		return pass.Blocked(storage.ReasonPoolInactive, "pools %s cannot be checked for data while their PGs are not active; "+
			"bring them up, %s", pass.Some(others), storage.OrForce), nil
	case err != nil && !ceph.IsTimeout(err):
		return pass.Report{}, err
	case !empty && !storage.Forced(owner):
		c.Log.WithField("pools", others).Warn("Leaving pools whose data no guard has covered")
		names = slices.DeleteFunc(names, unchecked)
	}
	return pass.Done(""), Remove(ctx, c, application, names...)
}

// AreEmpty reports whether those of the pools that exist hold no object.
func AreEmpty(ctx context.Context, c *pass.Cluster, names ...string) (bool, error) {
	pools, err := c.Ceph.PoolDetails(ctx)
	for _, name := range names {
		if _, exists := pools[name]; !exists {
			continue
		}
		if anyObject, _, err := c.Ceph.PoolContent(ctx, name); anyObject || err != nil {
			return false, err
		}
	}
	return err == nil, err
}
