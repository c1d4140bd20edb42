package filesystem

import (
	"context"
	"errors"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/apis/validation"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kinds/csivolume"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
	"github.com/corvid-operator/corvid/pkg/internal/storage/fsmirror"
	"github.com/corvid-operator/corvid/pkg/internal/storage/pool"
)

func deleteFilesystem(ctx context.Context, p *storage.Pass, obj *cephv1.CephFilesystem) (pass.Report, error) {
	f, err := observe(ctx, p.Cluster, obj)
	if err != nil {
		return pass.Report{}, err
	}
	inFilesystem := func(place csivolume.Place) bool { return place.Filesystem == obj.Name }
	if report, err := storage.HasNoPlaces(ctx, p, storage.Forced(obj) || !f.exists, inFilesystem); err != nil || !report.IsDone() {
		// A group can go only while an MDS serves.
		return report, f.keepServing(ctx, err)
	}
	own := f.exists && (f.served() || f.admit().IsDone())
	// Pools without their filesystem would be of use only to disaster recovery, so either field keeps both.
	destroy := f.declared() && !obj.Spec.PreserveFilesystemOnDelete && !obj.Spec.PreservePoolsOnDelete && (own || !f.exists)
	switch {
	case own && f.record.Value.Removing == obj.UID && !f.have.Flags.Joinable && !storage.Forced(obj):
		// A removal was cut short, or the record is an old one. Either way, only an MDS can say what is there now.
		return pass.Waiting(storage.ReasonDaemonStarting, "filesystem %s is being brought up again, to be checked for files", obj.Name),
			f.Ceph.SetFilesystem(ctx, obj.Name, "joinable", "true")
	case own && destroy:
		err = f.remove(ctx)
	case own:
		err = guard.ProveNoSubvolumes(ctx, f.Cluster, obj)
	}
	if err != nil {
		return pass.Report{}, f.keepServing(ctx, err)
	}
	if err := f.removeDaemons(ctx); err != nil || !destroy {
		return pass.Done(""), err
	}
	if err := fsmirror.Forget(ctx, p, obj); err != nil {
		return pass.Report{}, err
	}
	return pool.RemoveOwn(ctx, f.Cluster, f.record, obj, application, f.poolNames(), func(names []string) error {
		return guard.DeleteFilesystemPools(ctx, f.Cluster, obj, names)
	})
}

// remove records which pools the filesystem has before it goes, since afterwards nothing tells them from preserved ones.
func (f *filesystem) remove(ctx context.Context) error {
	names, err := pool.Own(ctx, f.Cluster, f.obj, application, f.poolNames())
	if err != nil {
		return err
	}
	if err := guard.ProveFilesystemUnused(ctx, f.Cluster, f.obj, names); err != nil {
		return err
	}
	f.record.Value.Removing, f.record.Value.PoolsToDelete = f.obj.UID, nil
	for _, id := range append([]int{f.have.MetadataPool}, f.have.DataPools...) {
		f.record.Value.PoolsToDelete = append(f.record.Value.PoolsToDelete, f.poolName(id))
	}
	if err := f.record.Save(ctx); err != nil {
		return err
	}
	return guard.DeleteFilesystem(ctx, f.Cluster, f.obj, names)
}

// keepServing lets users remove what holds up the deletion. It returns the cause, unless something else goes wrong.
func (f *filesystem) keepServing(ctx context.Context, cause error) error {
	if held, is := errors.AsType[*guard.Held](cause); is && held.By == guard.HeldByData {
		f.record.Value.Removing, f.record.Value.PoolsToDelete = "", nil
		if err := storage.Save(ctx, f.record); err != nil {
			return err
		}
	}
	if err := f.refresh(ctx); err != nil {
		return err
	}
	if f.exists && storage.CanRunDaemons(f.Cluster).IsDone() && len(validation.Filesystem(f.obj).Errors()) == 0 {
		if _, err := f.serve(ctx); err != nil {
			return err
		}
	}
	return cause
}

func (f *filesystem) removeDaemons(ctx context.Context) error {
	all, err := deployments(ctx, f.Kube, f.Namespace, f.obj.Name)
	if err != nil {
		return err
	}
	for _, deployment := range all {
		if err := f.removeMDS(ctx, deployment); err != nil {
			return err
		}
	}
	return storage.UnsetOptions(ctx, f.Cluster, f.record)
}

// poolNames lists the spec's pools that no other filesystem has.
func (f *filesystem) poolNames() (names []string) {
	for _, spec := range f.obj.Pools() {
		if f.otherUser(spec.Name) == "" {
			names = append(names, spec.Name)
		}
	}
	return names
}

func release(ctx context.Context, client *kube.Client, obj *cephv1.CephFilesystem) error {
	all, err := deployments(ctx, client, obj.Namespace, obj.Name)
	if err != nil {
		return err
	}
	for _, deployment := range all {
		if err := guard.DeleteDaemon(ctx, client, obj.Namespace, deployment.Name); err != nil {
			return err
		}
	}
	if err := client.Budgets.DeleteNamed(ctx, obj.Namespace, budgetName(obj.Name)); err != nil {
		return err
	}
	return storage.DeleteRecord(ctx, client, recordKind, obj)
}
