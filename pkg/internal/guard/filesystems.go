package guard

import (
	"context"
	"fmt"
	"path"
	"regexp"
	"slices"
	"sync"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

var (
	// fileData matches a part of a file, by its inode and its index.
	fileData = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^[0-9a-f]{11,}\.[0-9a-f]{8,}$`)
	})
	// mdsOwn matches the directories, journals and tables of a metadata pool, and what the mgr and ceph-csi keep there.
	mdsOwn = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^([0-9a-f]+\.[0-9a-f]{8}(\.inode)?|mds\d*_[a-z]+(\.[0-9a-f]+)?|cephfs_mirror|snap_db_v\d+(\..*)?|` +
			`csi\.(volumes|snaps|groups)\.[^.]+)$`)
	})
)

func isMDSOwn(o ceph.Object) bool { return mdsOwn().MatchString(o.Name) }

func keepsFilesystem(obj *cephv1.CephFilesystem) bool {
	return obj.Spec.PreserveFilesystemOnDelete || obj.Spec.PreservePoolsOnDelete || len(obj.Spec.DataPools) == 0
}

// DeleteFilesystem removes a CephFilesystem's filesystem, and those of its pools that are named.
//
// Proof: that of ProveFilesystemUnused, taken while the MDSs still serve; and the admin allows pools to go.
func DeleteFilesystem(ctx context.Context, c *pass.Cluster, obj *cephv1.CephFilesystem, names []string) error {
	pools, err := unusedFilesystem(ctx, c, obj, names)
	if err != nil {
		return err
	}
	return deletePools(ctx, c, "delete filesystem "+obj.Name, pools, func() error {
		c.Log.WithField("filesystem", obj.Name).Info("Deleting a filesystem")
		return c.Ceph.RemoveFilesystem(ctx, obj.Name)
	})
}

// ProveFilesystemUnused proves that the live resource is being deleted and preserves nothing. Unless it forces the
// deletion, the MDSs must also know of no subvolume, file or snapshot, and the named pools hold no object but CephFS's own.
func ProveFilesystemUnused(ctx context.Context, c *pass.Cluster, obj *cephv1.CephFilesystem, names []string) error {
	_, err := unusedFilesystem(ctx, c, obj, names)
	return err
}

func unusedFilesystem(ctx context.Context, c *pass.Cluster, obj *cephv1.CephFilesystem, names []string) ([]ceph.PoolDetail, error) {
	act, what := "delete filesystem "+obj.Name, "filesystem "+obj.Name
	forced, err := proveDeleted(ctx, act, c.Kube, kinds.Filesystems, obj, keepsFilesystem)
	if err != nil {
		return nil, err
	}
	fs, everServed, err := readableFilesystem(ctx, c, act, obj.Name, forced)
	if err != nil {
		return nil, err
	}
	pools, err := poolsNamed(ctx, c, names...)
	if err != nil {
		return nil, err
	}
	pools = slices.DeleteFunc(pools, func(pool ceph.PoolDetail) bool { return !fs.UsesPool(pool.ID) })
	var tree, inPools []check
	if everServed {
		tree = []check{noSubvolumes(ctx, c, obj.Name), noFiles(ctx, c, obj.Name)}
	}
	for _, pool := range pools {
		// With no file left, such data is that of deleted ones, which the MDSs purge in their own time.
		expendable := func(o ceph.Object) bool { return everServed && fileData().MatchString(o.Name) }
		if pool.ID == fs.MetadataPool {
			expendable = isMDSOwn
		}
		inPools = append(inPools, noSnapshots(ctx, c, pool), noObjectsBut(ctx, c, pool.Name, expendable))
	}
	// The tree is asked first since it explains best, and again last since reading the pools takes time.
	return pools, proveNoData(act, what, forced, slices.Concat(tree, inPools, tree)...)
}

// ProveNoSubvolumes proves that stopping a filesystem's MDSs takes no volume from its users, unless that is forced.
func ProveNoSubvolumes(ctx context.Context, c *pass.Cluster, obj *cephv1.CephFilesystem) error {
	act := "stop the MDSs of filesystem " + obj.Name
	forced, err := proveDeleted(ctx, act, c.Kube, kinds.Filesystems, obj, nil)
	if err != nil {
		return err
	}
	if _, everServed, err := readableFilesystem(ctx, c, act, obj.Name, forced); err != nil || !everServed {
		return err
	}
	return proveNoData(act, "filesystem "+obj.Name, forced, noSubvolumes(ctx, c, obj.Name))
}

// readableFilesystem proves that an MDS can say what the filesystem holds, or that none has ever written to it.
// It reports whether there is an MDS to ask.
func readableFilesystem(ctx context.Context, c *pass.Cluster, act, name string, forced bool) (ceph.Filesystem, bool, error) {
	fsMap, err := c.Ceph.FSMap(ctx)
	fs, exists := fsMap.Filesystem(name)
	if err != nil || !exists || forced || fs.Count(ceph.MDSActive) > 0 {
		return fs, exists, err
	}
	return fs, false, proveUnheld(HeldWithoutMDS, act, func() (string, error) {
		osdMap, err := c.Ceph.OSDMap(ctx)
		if err != nil {
			return "", err
		}
		if at := slices.IndexFunc(osdMap.Pools, func(pool ceph.Pool) bool { return pool.ID == fs.MetadataPool }); at >= 0 {
			if objects, err := c.Ceph.SomeObjects(ctx, osdMap.Pools[at].Name); len(objects) == 0 && !ceph.IsTimeout(err) {
				return "", err
			}
		}
		return fmt.Sprintf("filesystem %s cannot be checked for files while no MDS is active; bring one up, %s", name, OrForce), nil
	})
}

// DeleteFilesystemPools deletes pools that a CephFilesystem's filesystem has left, or never had.
//
// Proof: the live resource is being deleted and preserves nothing; nothing is built on the pools; they hold no snapshot
// and no object but the metadata pool's own, unless the deletion is forced; and the admin allows pools to go.
func DeleteFilesystemPools(ctx context.Context, c *pass.Cluster, obj *cephv1.CephFilesystem, names []string) error {
	act := "delete the pools of filesystem " + obj.Name
	forced, err := proveDeleted(ctx, act, c.Kube, kinds.Filesystems, obj, keepsFilesystem)
	if err != nil {
		return err
	}
	pools, err := poolsNamed(ctx, c, names...)
	if err != nil {
		return err
	}
	for _, pool := range pools {
		expendable := func(o ceph.Object) bool { return pool.Name == obj.Pools()[0].Name && isMDSOwn(o) }
		if err := provePoolUnused(ctx, c, act, pool, "", forced, noObjectsBut(ctx, c, pool.Name, expendable)); err != nil {
			return err
		}
	}
	return deletePools(ctx, c, act, pools, nil)
}

func noSubvolumes(ctx context.Context, c *pass.Cluster, name string) check {
	return func() (string, error) {
		groups, err := c.Ceph.SubvolumeGroups(ctx, name)
		// A mgr without the module volumes has made none.
		if ceph.IsInvalid(err) {
			return "", nil
		} else if err != nil {
			return "", err
		}
		var found []string
		for _, group := range append([]string{""}, groups...) {
			subvolumes, err := c.Ceph.Subvolumes(ctx, name, group)
			if err != nil {
				return "", err
			}
			for _, subvolume := range subvolumes {
				found = append(found, path.Join(group, subvolume))
			}
		}
		if len(found) == 0 {
			return "", nil
		}
		holds := "the subvolumes " + pass.Some(found)
		// The objection stands even if the amount cannot be had.
		if files, err := c.Ceph.StoredFiles(ctx, name); err == nil {
			holds += ", with " + amountOf(files)
		}
		return fmt.Sprintf("filesystem %s holds %s; delete their volumes, %s", name, holds, OrForce), nil
	}
}

func noFiles(ctx context.Context, c *pass.Cluster, name string) check {
	return func() (string, error) {
		files, err := c.Ceph.StoredFiles(ctx, name)
		switch {
		case err != nil:
			return "", err
		case len(files.Paths) > 0:
			return fmt.Sprintf("filesystem %s holds %s, and %s would be lost; remove them, or set preserveFilesystemOnDelete, %s",
				name, pass.Some(slices.Sorted(slices.Values(files.Paths))), amountOf(files), OrForce), nil
		case len(files.Snapshots) > 0:
			return fmt.Sprintf("filesystem %s holds the snapshots %s; remove them, or set preserveFilesystemOnDelete, %s",
				name, pass.Some(files.Snapshots), OrForce), nil
		}
		return "", nil
	}
}

func amountOf(files ceph.Files) string {
	return fmt.Sprintf("about %s in %s", humanize.IBytes(files.Bytes), english.Plural(max(int(files.Count), len(files.Paths)), "file", ""))
}
