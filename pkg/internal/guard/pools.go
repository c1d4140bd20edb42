package guard

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// rbdIndex matches what RBD and ceph-csi keep in a pool that has no image. All of it can be made again.
var rbdIndex = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(rbd_(info|directory|trash|namespace|children|task|lock|group_directory|mirroring|mirror_leader|` +
		`mirror_instance\.\d+|mirror_snapshot_schedule|(trash_)?trash_purge_schedule)|csi\.(volumes|snaps|groups)\.[^.]+)$`)
})

// gatewaysOwn matches, by the end of a store's pool's name, what the gateways leave there once all buckets have gone.
// The tails of deleted objects wait for their garbage collection. A head is an object whose bucket the zone has lost.
var gatewaysOwn = sync.OnceValue(func() map[string]*regexp.Regexp {
	return map[string]*regexp.Regexp{
		"buckets.data":   regexp.MustCompile(`^[^_/]+\.\d+\.\d+__(shadow|multipart)_`),
		"buckets.non-ec": regexp.MustCompile(`^[^_/]+\.\d+\.\d+_`),
		"buckets.index":  regexp.MustCompile(`^\.dir\.`),
		"control":        regexp.MustCompile(`^(notify\.\d+|DEDUP_WATCH_OBJ|meta-sync-bids|data-sync-bids\.[^.]+)$`),
	}
})

// DeleteBlockPool deletes the pool of a CephBlockPool, if it is still the one with this id.
//
// Proof: the live resource is being deleted; no filesystem or object store is built on the pool; it holds no snapshot,
// image or other object in any namespace, unless the live resource forces the deletion; and the admin allows pools to go.
func DeleteBlockPool(ctx context.Context, c *pass.Cluster, obj *cephv1.CephBlockPool, id int) error {
	name := obj.PoolName()
	act := "delete pool " + name
	forced, err := proveDeleted(ctx, act, c.Kube, kinds.BlockPools, obj, nil)
	if err != nil {
		return err
	}
	pools, err := poolsNamed(ctx, c, name)
	if err != nil {
		return err
	}
	pools = slices.DeleteFunc(pools, func(pool ceph.PoolDetail) bool { return pool.ID != id })
	for _, pool := range pools {
		isIndex := func(o ceph.Object) bool { return rbdIndex().MatchString(o.Name) }
		if err := provePoolUnused(ctx, c, act, pool, "", forced, noImages(ctx, c, pool), noObjectsBut(ctx, c, name, isIndex)); err != nil {
			return err
		}
	}
	return deletePools(ctx, c, act, pools, nil)
}

// DeleteStorePools deletes pools of a CephObjectStore.
//
// Proof: the live resource is being deleted, and does not preserve its pools; that of ProveStorePoolsUnused; and the
// admin allows pools to go.
func DeleteStorePools(ctx context.Context, c *pass.Cluster, store *cephv1.CephObjectStore, names []string) error {
	pools, err := unusedStorePools(ctx, c, store, names)
	if err != nil {
		return err
	}
	return deletePools(ctx, c, "delete the pools of store "+store.Name, pools, nil)
}

// ProveStorePoolsUnused proves that nothing else is built on a deleted store's pools, and, unless the deletion is forced,
// that they list no bucket and hold no snapshot or object that the gateways did not make.
func ProveStorePoolsUnused(ctx context.Context, c *pass.Cluster, store *cephv1.CephObjectStore, names []string) error {
	_, err := unusedStorePools(ctx, c, store, names)
	return err
}

func unusedStorePools(ctx context.Context, c *pass.Cluster, store *cephv1.CephObjectStore, names []string) ([]ceph.PoolDetail, error) {
	act := "delete the pools of store " + store.Name
	keeps := func(s *cephv1.CephObjectStore) bool { return s.Spec.PreservePoolsOnDelete }
	forced, err := proveDeleted(ctx, act, c.Kube, kinds.ObjectStores, store, keeps)
	if err != nil {
		return nil, err
	}
	return unusedZonePools(ctx, c, act, store.Name, forced, names)
}

// unusedZonePools is for the pools of a CephObjectZone, or of a store's own zone.
func unusedZonePools(ctx context.Context, c *pass.Cluster, act, zone string, forced bool, names []string) ([]ceph.PoolDetail, error) {
	pools, err := poolsNamed(ctx, c, names...)
	if err != nil {
		return nil, err
	}
	for _, pool := range pools {
		var checks []check
		if role := strings.TrimPrefix(pool.Name, zone+".rgw."); role == "meta" {
			checks = append(checks, noBucketsIn(ctx, c, pool.Name))
		} else if own := gatewaysOwn()[role]; own != nil {
			expendable := func(o ceph.Object) bool { return o.Namespace == "" && own.MatchString(o.Name) }
			checks = append(checks, noObjectsBut(ctx, c, pool.Name, expendable))
		}
		if err := provePoolUnused(ctx, c, act, pool, zone, forced, checks...); err != nil {
			return nil, err
		}
	}
	return pools, nil
}

// provePoolUnused proves that no filesystem is built on the pool, and no store but the one named. Unless the deletion is
// forced, the pool also has no snapshot, and passes the checks of its contents.
func provePoolUnused(
	ctx context.Context, c *pass.Cluster, act string, pool ceph.PoolDetail, store string, forced bool, contents ...check,
) error {
	if err := proveUnheld(HeldByUser, act, noFilesystemOn(ctx, c, pool), noStoreOn(ctx, c, pool, store)); err != nil {
		return err
	}
	return proveNoData(act, "pool "+pool.Name, forced, append([]check{noSnapshots(ctx, c, pool)}, contents...)...)
}

// Shrink is a pool whose spec asks for one copy.
type Shrink struct {
	// Path is the pool's field in its resource.
	Pool, Path string
	Spec       cephv1.ReplicatedSpec
}

// KeepOneCopy drops all copies but one of the pools, or of none.
//
// Proof, for each: its spec says requireSafeReplicaSize: false outright, or it holds no object, or it cannot be read on
// a cluster whose one OSD never had room for a second copy.
func KeepOneCopy(ctx context.Context, c *pass.Cluster, shrinks ...Shrink) error {
	for _, shrink := range shrinks {
		if err := prove("keep only one copy of pool "+shrink.Pool, mayLoseCopies(ctx, c, shrink)); err != nil {
			return err
		}
	}
	for _, shrink := range shrinks {
		c.Log.WithField("pool", shrink.Pool).Info("Keeping only one copy of a pool")
		if err := c.Ceph.KeepOneCopy(ctx, shrink.Pool); err != nil {
			return fmt.Errorf("pool %s: %w", shrink.Pool, err)
		}
	}
	return nil
}

func mayLoseCopies(ctx context.Context, c *pass.Cluster, shrink Shrink) check {
	return func() (string, error) {
		if shrink.Spec.AllowsOneCopy() {
			return "", nil
		}
		osdMap, err := c.Ceph.OSDMap(ctx)
		if err != nil {
			return "", err
		}
		holds := "holds data"
		objects, err := c.Ceph.FindObjects(ctx, shrink.Pool, func(o ceph.Object) bool { return !rbdIndex().MatchString(o.Name) })
		switch {
		case ceph.IsTimeout(err) && len(osdMap.OSDs) == 1:
			return "", nil
		case ceph.IsTimeout(err):
			holds = "may hold data, as its PGs are not active,"
		case err != nil || len(objects) == 0:
			return "", err
		}
		pool, _ := osdMap.Pool(shrink.Pool)
		return fmt.Sprintf("it %s in %d copies, and the last would be lost with its disk; restore %s.replicated.size, "+
			"or set %[3]s.replicated.requireSafeReplicaSize to false", holds, pool.Size, shrink.Path), nil
	}
}

// poolsNamed leaves out the pools that do not exist.
func poolsNamed(ctx context.Context, c *pass.Cluster, names ...string) (pools []ceph.PoolDetail, err error) {
	all, err := c.Ceph.PoolDetails(ctx)
	for _, name := range names {
		if pool, exists := all[name]; exists {
			pools = append(pools, pool)
		}
	}
	return pools, err
}

func noFilesystemOn(ctx context.Context, c *pass.Cluster, pool ceph.PoolDetail) check {
	return func() (string, error) {
		fsMap, err := c.Ceph.FSMap(ctx)
		for _, fs := range fsMap.Filesystems {
			if fs.UsesPool(pool.ID) {
				return fmt.Sprintf("filesystem %s uses pool %s; remove the filesystem first", fs.Name, pool.Name), nil
			}
		}
		return "", err
	}
}

func noStoreOn(ctx context.Context, c *pass.Cluster, pool ceph.PoolDetail, but string) check {
	return func() (string, error) {
		stores, err := kinds.ObjectStores.In(c.Kube).ListLive(ctx, c.Namespace, nil)
		if err != nil {
			return "", err
		}
		for _, store := range stores {
			if store.Name != but && slices.Contains(store.Spec.SharedPools.Names(), pool.Name) {
				return fmt.Sprintf("CephObjectStore %s uses pool %s; delete the store first", store.Name, pool.Name), nil
			}
		}
		zones, err := kinds.Zones.In(c.Kube).ListLive(ctx, c.Namespace, nil)
		for _, zone := range zones {
			if zone.Name != but && slices.Contains(zone.Spec.SharedPools.Names(), pool.Name) {
				return fmt.Sprintf("CephObjectZone %s uses pool %s; delete the zone first", zone.Name, pool.Name), nil
			}
		}
		return "", err
	}
}

func noSnapshots(ctx context.Context, c *pass.Cluster, pool ceph.PoolDetail) check {
	return func() (string, error) {
		var names []string
		for _, snapshot := range pool.Snapshots {
			names = append(names, snapshot.Name)
		}
		return poolHolds(ctx, c, pool.Name, "the pool snapshots", names)
	}
}

func noImages(ctx context.Context, c *pass.Cluster, pool ceph.PoolDetail) check {
	return func() (string, error) {
		if pool.Erasure() {
			return "", nil
		}
		images, err := c.Ceph.RBDImages(ctx, pool.Name)
		if err != nil {
			return "", err
		}
		return poolHolds(ctx, c, pool.Name, "the images", images)
	}
}

// noBucketsIn looks in a store's meta pool, where each bucket has an object of its own name.
func noBucketsIn(ctx context.Context, c *pass.Cluster, pool string) check {
	return func() (string, error) {
		objects, err := c.Ceph.FindObjects(ctx, pool, func(o ceph.Object) bool {
			return o.Namespace == "root" && !strings.HasPrefix(o.Name, ".bucket.meta.")
		})
		if err != nil || len(objects) == 0 {
			return "", err
		}
		buckets := sliceutil.Map(objects, func(o ceph.Object) string { return o.Name })
		return fmt.Sprintf("pool %s lists the buckets %s; remove them, %s", pool, pass.Some(buckets), OrForce), nil
	}
}

// noObjectsBut holds if every object of the pool, in every namespace, is one that nobody would miss.
func noObjectsBut(ctx context.Context, c *pass.Cluster, pool string, expendable func(ceph.Object) bool) check {
	return func() (string, error) {
		objects, err := c.Ceph.FindObjects(ctx, pool, func(o ceph.Object) bool { return !expendable(o) })
		if err != nil {
			return "", err
		}
		var names []string
		what := "the objects"
		for _, object := range objects {
			names = append(names, path.Join(object.Namespace, object.Name))
			if strings.HasPrefix(object.Name, "rbd_data.") {
				what = "the data of images that another pool lists, in the objects"
			}
		}
		slices.Sort(names)
		return poolHolds(ctx, c, pool, what, names)
	}
}

// poolHolds words the objection to losing these things, if there are any.
func poolHolds(ctx context.Context, c *pass.Cluster, pool, what string, names []string) (string, error) {
	if len(names) == 0 {
		return "", nil
	}
	usage, err := c.Ceph.PoolUsage(ctx, pool)
	objects := cmp.Or(int(usage.Objects), len(names))
	return fmt.Sprintf("pool %s holds %s %s, and about %s in %s would be lost; remove them, %s",
		pool, what, pass.Some(names), humanize.IBytes(usage.Bytes), english.Plural(objects, "object", ""), OrForce), err
}
