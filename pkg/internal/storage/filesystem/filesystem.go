// Package filesystem reconciles CephFilesystems: their pools, the filesystem itself and its MDSs.
package filesystem

import (
	"context"
	"slices"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
	"github.com/corvid-operator/corvid/pkg/internal/storage/fsmirror"
	"github.com/corvid-operator/corvid/pkg/internal/storage/pool"
)

const (
	// ReasonPoolKept warns of a data pool that the spec does not list.
	ReasonPoolKept pass.Reason = "PoolKept"
	// ReasonUpgrading warns that the filesystem is held at one rank until its MDSs run one version.
	ReasonUpgrading pass.Reason = "Upgrading"
	// ReasonNoCSIGroup warns that the mgr would not make the subvolume group that CSI uses.
	ReasonNoCSIGroup pass.Reason = "NoCSIGroup"

	recordKind  = "filesystem"
	application = "cephfs"
	csiGroup    = "csi"
)

// Kind describes CephFilesystem to the loop.
func Kind() storage.Kind[*cephv1.CephFilesystem] {
	return storage.Kind[*cephv1.CephFilesystem]{
		Resource: kinds.Filesystems, Queue: "filesystem",
		Daemons: &storage.Daemons{List: Daemons, OwnerLabel: LabelFilesystem, Epoch: func(v *ceph.View) int { return v.FSEpoch }},
		Pools: func(_ context.Context, _ *kube.Client, obj *cephv1.CephFilesystem) ([]string, error) {
			return PoolNames(obj), nil
		},
		Usage: func(obj *cephv1.CephFilesystem) (*cephv1.Usage, []string) {
			return &obj.Status.Usage, PoolNames(obj)[1:]
		},
		Lasting: lasting,
		Sync:    syncFilesystem,
		Delete:  deleteFilesystem,
		Release: release,
	}
}

// PoolNames lists the metadata pool, and then the data pools.
func PoolNames(obj *cephv1.CephFilesystem) []string {
	return sliceutil.Map(obj.Pools(), func(pool cephv1.NamedPoolSpec) string { return pool.Name })
}

// lasting names a data pool by its name, which an edit of the list does not shift.
func lasting(obj *cephv1.CephFilesystem) storage.Lasting {
	lasting := storage.Lasting{}
	pool.AddLasting(lasting, "spec.metadataPool", obj.Spec.MetadataPool.PoolSpec)
	for _, data := range obj.Pools()[1:] {
		pool.AddLasting(lasting, "spec.dataPools["+data.Name+"]", data.PoolSpec)
	}
	if obj.Spec.Mirroring.Enabled {
		lasting["spec.mirroring.enabled"] = "the Ceph user client.mirror keeps its caps on the filesystem, since a peer " +
			"may still write to it"
	}
	return lasting
}

// filesystem is one pass over one CephFilesystem.
type filesystem struct {
	*pass.Cluster
	obj    *cephv1.CephFilesystem
	record *storage.Record

	pools  map[string]ceph.PoolDetail
	fsMap  ceph.FSMap
	have   ceph.Filesystem
	exists bool
}

func observe(ctx context.Context, c *pass.Cluster, obj *cephv1.CephFilesystem) (f *filesystem, err error) {
	f = &filesystem{Cluster: c, obj: obj}
	if f.record, err = storage.LoadRecord(ctx, c.Kube, recordKind, obj); err != nil {
		return nil, err
	}
	return f, f.refresh(ctx)
}

func (f *filesystem) refresh(ctx context.Context) (err error) {
	if f.fsMap, err = f.Ceph.FSMap(ctx); err != nil {
		return err
	}
	f.have, f.exists = f.fsMap.Filesystem(f.obj.Name)
	f.pools, err = f.Ceph.PoolDetails(ctx)
	return err
}

// declared is false for a resource that only runs the MDSs of a filesystem made by hand.
func (f *filesystem) declared() bool { return len(f.obj.Spec.DataPools) > 0 }

func (f *filesystem) served() bool {
	return storage.HasServed(&f.obj.Status.ResourceStatus, f.obj.Status.Cephx)
}

func (f *filesystem) settled() bool {
	return storage.IsSettled(&f.obj.Status.ResourceStatus, f.obj.Generation)
}

func (f *filesystem) poolName(id int) string {
	for name, detail := range f.pools {
		if detail.ID == id {
			return name
		}
	}
	return ""
}

// otherUser names another filesystem that has the pool, if there is one.
func (f *filesystem) otherUser(pool string) string {
	detail, exists := f.pools[pool]
	for _, other := range f.fsMap.Filesystems {
		if exists && other.Name != f.obj.Name && other.UsesPool(detail.ID) {
			return other.Name
		}
	}
	return ""
}

func syncFilesystem(ctx context.Context, p *storage.Pass, obj *cephv1.CephFilesystem) (pass.Report, error) {
	f, err := observe(ctx, p.Cluster, obj)
	if err != nil {
		return pass.Report{}, err
	}
	if report := pass.Worst(f.admit(), storage.CanRunDaemons(p.Cluster)); !report.IsDone() {
		return report, nil
	}
	built, err := f.build(ctx)
	if !f.exists {
		return built, err
	}
	// A pool setting that Ceph refuses must not keep the MDSs from their work.
	serving, serveErr := f.serve(ctx)
	if err == nil {
		err = serveErr
	}
	if err == nil && serving.IsDone() && (!f.settled() || len(obj.Status.Warnings) > 0) {
		// Clients that mount the filesystem themselves need no mgr.
		if err = f.ensureCSIGroup(ctx); ceph.IsInvalid(err) {
			serving, err = serving.Warn(ReasonNoCSIGroup,
				"CSI has no subvolume group: %v; see whether the mgr could load its module volumes", err), nil
		}
	}
	mirroring := fsmirror.Sync(ctx, p, obj, f.have, f.poolName(f.have.MetadataPool))
	return pass.Worst(serving, built, mirroring).RetryIn(storage.RecheckDaemons), err
}

func (f *filesystem) admit() pass.Report {
	name, pools := f.obj.Name, f.obj.Pools()
	switch {
	case !f.exists && f.served():
		return pass.Blocked(storage.ReasonVanished, "filesystem %s is no longer in Ceph; restore it with ceph fs new --recover, "+
			"or for an empty one delete this resource and create it again", name)
	case !f.exists && !f.declared():
		return pass.Blocked(storage.ReasonInvalidSpec,
			"Ceph has no filesystem %s; set spec.metadataPool and spec.dataPools to make one", name)
	case !f.declared():
		return pass.Done("")
	case !f.exists && pools[1].IsErasureCoded():
		return pass.Blocked(storage.ReasonInvalidSpec,
			"spec.dataPools[0]: the first data pool also holds metadata; list a replicated pool first")
	case f.exists && f.poolName(f.have.MetadataPool) != pools[0].Name:
		return pass.Blocked(storage.ReasonCannotChange,
			"spec.metadataPool: filesystem %s keeps its metadata in pool %s, not %s, which Ceph "+
				"cannot change; name that pool, with preservePoolNames if need be", name, f.poolName(f.have.MetadataPool), pools[0].Name)
	}
	for _, wanted := range pools {
		if other := f.otherUser(wanted.Name); other != "" {
			return pass.Blocked(storage.ReasonNameTaken, "pool %s belongs to filesystem %s; choose another name", wanted.Name, other)
		}
	}
	return pass.Done("")
}

// build makes the pools and the filesystem on them.
func (f *filesystem) build(ctx context.Context) (pass.Report, error) {
	if !f.declared() {
		return pass.Done(""), nil
	}
	wants := Wants(f.obj)
	for i := range wants {
		wants[i].SpecChanged = !f.settled()
	}
	if report, err := pool.SoleOwner(ctx, f.Cluster, f.obj, wants...); err != nil || !report.IsDone() {
		return report, err
	}
	report, err := pool.Ensure(ctx, f.Cluster, f.record, wants...)
	if err != nil || !report.IsDone() {
		return report, err
	}
	if !f.exists {
		f.Log.WithField("filesystem", f.obj.Name).Info("Creating a filesystem")
		if err := f.Ceph.CreateFilesystem(ctx, f.obj.Name, wants[0].Name, wants[1].Name); err != nil {
			return report, err
		}
		if err := f.refresh(ctx); err != nil {
			return report, err
		}
	}
	return f.addDataPools(ctx, report, wants[1:])
}

func (f *filesystem) addDataPools(ctx context.Context, report pass.Report, wants []pool.Want) (pass.Report, error) {
	for _, want := range wants {
		if detail, known := f.pools[want.Name]; !known || !f.have.UsesPool(detail.ID) {
			if err := f.Ceph.AddDataPool(ctx, f.obj.Name, want.Name); err != nil {
				return report, err
			}
		}
	}
	if first := f.have.DataPools; len(first) > 0 && f.poolName(first[0]) != wants[0].Name {
		report = report.Warn(storage.ReasonCannotChange, "spec.dataPools[0]: new files still go to pool %s, since Ceph cannot change a "+
			"filesystem's first data pool; list that pool first, and name another in a StorageClass", f.poolName(first[0]))
	}
	for _, id := range f.have.DataPools {
		if name := f.poolName(id); !slices.ContainsFunc(wants, func(want pool.Want) bool { return want.Name == name }) {
			report = report.Warn(ReasonPoolKept, "pool %s is not in spec.dataPools and may hold files, so it stays; "+
				"list it again, or empty it and run: ceph fs rm_data_pool %s %[1]s", name, f.obj.Name)
		}
	}
	return report, nil
}

func (f *filesystem) ensureCSIGroup(ctx context.Context) error {
	groups, err := f.Ceph.SubvolumeGroups(ctx, f.obj.Name)
	if err != nil || slices.Contains(groups, csiGroup) {
		return err
	}
	return f.Ceph.CreateSubvolumeGroup(ctx, f.obj.Name, csiGroup)
}
