// Package subvolumegroup reconciles CephFilesystemSubVolumeGroup.
package subvolumegroup

import (
	"context"
	"errors"
	"slices"
	"syscall"
	"time"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kinds/csivolume"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
	"github.com/corvid-operator/corvid/pkg/internal/storage/filesystem"
)

// Kind describes CephFilesystemSubVolumeGroup to the loop.
func Kind() storage.Kind[*cephv1.CephFilesystemSubVolumeGroup] {
	return storage.Kind[*cephv1.CephFilesystemSubVolumeGroup]{
		Resource: kinds.SubVolumeGroups, Queue: "subvolumegroup", Sync: sync, Delete: remove,
		Pools: poolsOf,
	}
}

// poolsOf returns the filesystem's metadata pool, its first data pool, which every file touches, and the group's own.
func poolsOf(ctx context.Context, client *kube.Client, obj *cephv1.CephFilesystemSubVolumeGroup) ([]string, error) {
	names := []string{obj.Spec.DataPoolName}
	parent, found, err := kinds.Filesystems.In(client).Get(ctx, obj.Namespace, obj.Spec.FilesystemName)
	if found {
		all := filesystem.PoolNames(parent)
		names = sliceutil.Union(names, all[:min(len(all), 2)])
	}
	return names, err
}

// group is one pass over one resource.
type group struct {
	*storage.Pass
	obj  *cephv1.CephFilesystemSubVolumeGroup
	spec ceph.GroupSpec
	// parent is nil for a filesystem that was made by hand.
	parent  *cephv1.CephFilesystem
	fs      ceph.Filesystem
	sharers []csivolume.Resource
}

func observe(ctx context.Context, p *storage.Pass, obj *cephv1.CephFilesystemSubVolumeGroup) (*group, error) {
	g := &group{Pass: p, obj: obj, spec: ceph.GroupSpec{Filesystem: obj.Spec.FilesystemName, Name: obj.GroupName()}}
	parent, found, parentErr := kinds.Filesystems.In(p.Kube).Get(ctx, obj.Namespace, obj.Spec.FilesystemName)
	if found {
		g.parent = parent
	}
	fsMap, fsErr := p.Ceph.FSMap(ctx)
	g.fs, _ = fsMap.Filesystem(obj.Spec.FilesystemName)
	sharers, err := storage.SharersOf(ctx, p, csivolume.OfGroup(obj))
	g.sharers = sharers
	return g, errors.Join(parentErr, fsErr, err)
}

// foreign reports whether the filesystem is an external cluster's, in which corvid changes nothing.
func (g *group) foreign() bool { return g.Spec.External.Enable && g.parent == nil }

func (g *group) served() bool { return g.fs.Count(ceph.MDSActive) > 0 }

func (g *group) waitForMDS() pass.Report {
	return pass.Waiting(storage.ReasonWaitingForParent, "filesystem %s has no active MDS; see its CephFilesystem's status",
		g.spec.Filesystem)
}

func (g *group) poolName(id int) string {
	pool, _ := sliceutil.Find(g.View.OSDs.Pools, func(pool ceph.Pool) bool { return pool.ID == id })
	return pool.Name
}

func sync(ctx context.Context, p *storage.Pass, obj *cephv1.CephFilesystemSubVolumeGroup) (pass.Report, error) {
	if report, err := storage.OwnsClusterID(ctx, p, csivolume.OfGroup(obj)); err != nil || !report.IsDone() {
		delete(obj.Status.Info, csivolume.InfoClusterID)
		return report, err
	}
	g, err := observe(ctx, p, obj)
	if err != nil {
		return pass.Report{}, err
	}
	report := pass.Done("a StorageClass uses it with clusterID %s and fsName %s", obj.ClusterID(), g.spec.Filesystem)
	switch {
	case g.fs.Name == "" && g.parent == nil:
		return pass.Waiting(storage.ReasonWaitingForParent, "there is no filesystem %s; create a CephFilesystem of that name",
			g.spec.Filesystem), nil
	case g.foreign():
		if obj.Spec.Quota != nil || obj.Spec.DataPoolName != "" || obj.Spec.Pinning != (cephv1.PinningSpec{}) {
			report = report.Warn(storage.ReasonSpecWarning, "quota, dataPoolName and pinning have no effect on an external "+
				"cluster's filesystem; set them in that cluster")
		}
	case !g.served():
		return g.waitForMDS(), nil
	default:
		settings, err := g.ensure(ctx)
		// No volume may be made in the wrong pool, or without the quota.
		if report = pass.Worst(report, settings); err != nil || !report.IsDone() {
			return report, err
		}
	}
	storage.SetInfo(&obj.Status.ResourceStatus, csivolume.InfoClusterID, obj.ClusterID())
	return report, nil
}

func (g *group) ensure(ctx context.Context) (pass.Report, error) {
	have, err := g.Ceph.Group(ctx, g.spec)
	isNew := ceph.IsNotFound(err)
	if isNew {
		if err = g.Ceph.CreateSubvolumeGroup(ctx, g.spec.Filesystem, g.spec.Name); err == nil {
			have, err = g.Ceph.Group(ctx, g.spec)
		}
	}
	if err != nil {
		return pass.Report{}, err
	}
	if at := slices.IndexFunc(g.sharers, func(other csivolume.Resource) bool { return storage.Precedes(other, g.obj) }); at >= 0 {
		delete(g.obj.Status.Info, infoPinning)
		return pass.Report{}.Warn(storage.ReasonNameTaken, "the older %s %s names the same group, and so gives its quota, pool and pinning",
			g.sharers[at].Kind, g.sharers[at].GetName()), nil
	}
	pool, poolErr := g.setPool(ctx, have)
	quota, quotaErr := g.setQuota(ctx, have)
	pin, pinErr := g.pin(ctx, isNew)
	return pass.Worst(pool, quota, pin), errors.Join(poolErr, quotaErr, pinErr)
}

func remove(ctx context.Context, p *storage.Pass, obj *cephv1.CephFilesystemSubVolumeGroup) (pass.Report, error) {
	g, err := observe(ctx, p, obj)
	switch {
	// A filesystem that was preserved has no MDS to ask, and keeps its groups.
	case err != nil || g.foreign() || len(g.sharers) > 0 || g.fs.Name == "" || !g.served() && (g.parent == nil || !g.everMade()):
		return pass.Done(""), err
	case !g.served():
		return g.waitForMDS(), nil
	}
	if groups, err := g.Ceph.SubvolumeGroups(ctx, g.spec.Filesystem); err != nil || !slices.Contains(groups, g.spec.Name) {
		return pass.Done(""), err
	}
	switch gone, err := guard.DeleteSubvolumeGroup(ctx, p.Cluster, obj, g.poolName(g.fs.MetadataPool)); {
	case errors.Is(err, syscall.ENOTEMPTY):
		return pass.Blocked(storage.ReasonHasDependents, "subvolume group %s holds files or snapshots that are no subvolumes; "+
			"remove them from /volumes/%s", g.spec, g.spec.Name), nil
	case err != nil || !gone:
		return pass.Waiting(storage.ReasonRemoving, "the subvolumes of group %s are being removed", g.spec).RetryIn(time.Second), err
	case g.spec.Name == csivolume.DefaultGroup && g.parent != nil && g.parent.DeletionTimestamp == nil:
		// The cluster's own clusterID needs it, now without this resource's settings.
		return pass.Done(""), g.Ceph.CreateSubvolumeGroup(ctx, g.spec.Filesystem, g.spec.Name)
	}
	return pass.Done(""), nil
}

func (g *group) everMade() bool { return csivolume.OfGroup(g.obj).Admitted }
