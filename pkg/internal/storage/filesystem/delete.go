package filesystem

import (
	"context"
	"path"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/apis/validation"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
	"github.com/corvid-operator/corvid/pkg/internal/storage/pool"
)

func deleteFilesystem(ctx context.Context, p *storage.Pass, obj *cephv1.CephFilesystem) (pass.Report, error) {
	f, err := observe(ctx, p.Cluster, obj)
	if err != nil {
		return pass.Report{}, err
	}
	own := f.exists && (f.served() || f.admit().IsDone())
	// While an MDS serves, a subvolume may have appeared since the guard was passed.
	if own && (f.record.Value.Removing != obj.UID || f.have.Count(ceph.MDSActive) > 0) {
		if report, err := f.hold(ctx); err != nil || !report.IsDone() {
			return report, err
		}
		f.record.Value.Removing, f.record.Value.Doomed = obj.UID, nil
		for _, id := range append([]int{f.have.MetadataPool}, f.have.DataPools...) {
			f.record.Value.Doomed = append(f.record.Value.Doomed, f.poolName(id))
		}
		if err := f.record.Save(ctx); err != nil {
			return pass.Report{}, err
		}
	}
	// Pools without their filesystem would be of use only to disaster recovery, so either field keeps both.
	destroy := f.declared() && !obj.Spec.PreserveFilesystemOnDelete && !obj.Spec.PreservePoolsOnDelete && (own || !f.exists)
	if destroy && f.exists {
		f.Log.WithField("filesystem", obj.Name).Info("Deleting a filesystem")
		if err := f.Ceph.RemoveFilesystem(ctx, obj.Name); err != nil {
			return pass.Report{}, err
		}
	}
	if err := f.removeDaemons(ctx); err != nil || !destroy {
		return pass.Done(""), err
	}
	return f.removePools(ctx)
}

// hold keeps a filesystem that has subvolumes, and keeps it served so that they can be removed.
func (f *filesystem) hold(ctx context.Context) (pass.Report, error) {
	if storage.Forced(f.obj) {
		return pass.Done(""), nil
	}
	report, err := f.subvolumes(ctx)
	if (err != nil || !report.IsDone()) && storage.CanRunDaemons(f.Cluster).IsDone() && len(validation.Filesystem(f.obj).Errors()) == 0 {
		if _, err := f.serve(ctx); err != nil {
			return report, err
		}
	}
	return report, err
}

func (f *filesystem) subvolumes(ctx context.Context) (pass.Report, error) {
	name := f.obj.Name
	if f.have.Count(ceph.MDSActive) == 0 {
		// No MDS has ever written to a metadata pool that is empty.
		unused, err := pool.AreEmpty(ctx, f.Cluster, f.poolName(f.have.MetadataPool))
		if unused || err != nil && !ceph.IsTimeout(err) {
			return pass.Done(""), err
		}
		return pass.Blocked(storage.ReasonDaemonFailing, "filesystem %s cannot be checked for subvolumes while no MDS is active; "+
			"bring one up, %s", name, storage.OrForce), nil
	}
	groups, err := f.Ceph.SubvolumeGroups(ctx, name)
	if err != nil {
		return pass.Report{}, err
	}
	var found []string
	for _, group := range append([]string{""}, groups...) {
		subvolumes, err := f.Ceph.Subvolumes(ctx, name, group)
		if err != nil {
			return pass.Report{}, err
		}
		for _, subvolume := range subvolumes {
			found = append(found, path.Join(group, subvolume))
		}
	}
	if len(found) > 0 {
		return pass.Blocked(storage.ReasonHasDependents, "filesystem %s holds the subvolumes %s; delete their volumes, %s",
			name, pass.Some(found), storage.OrForce), nil
	}
	return pass.Done(""), nil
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
	return storage.SetOptions(ctx, f.Cluster, f.record, nil)
}

func (f *filesystem) removePools(ctx context.Context) (pass.Report, error) {
	var names []string
	for _, spec := range f.obj.Pools() {
		if f.otherUser(spec.Name) == "" {
			names = append(names, spec.Name)
		}
	}
	return pool.RemoveChecked(ctx, f.Cluster, f.record, f.obj, application, names)
}

func release(ctx context.Context, client *kube.Client, obj *cephv1.CephFilesystem) error {
	all, err := deployments(ctx, client, obj.Namespace, obj.Name)
	if err != nil {
		return err
	}
	for _, deployment := range all {
		if err := storage.RemoveDaemon(ctx, client, obj.Namespace, deployment.Name); err != nil {
			return err
		}
	}
	if err := client.Budgets.DeleteNamed(ctx, obj.Namespace, budgetName(obj.Name)); err != nil {
		return err
	}
	return storage.DeleteRecord(ctx, client, recordKind, obj)
}
