package guard

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kinds/csivolume"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// destroyedPerPass keeps a forced deletion's pass short.
const destroyedPerPass = 50

// DeleteRadosNamespace removes the namespace of a CephBlockPoolRadosNamespace, and reports whether it has gone. A forced deletion
// first has the images removed, which takes several calls.
//
// Proof: the live resource is being deleted, and no other names the namespace; it holds no image, not even in its trash, unless
// the deletion is forced; and even then no node has one of them attached.
func DeleteRadosNamespace(ctx context.Context, c *pass.Cluster, obj *cephv1.CephBlockPoolRadosNamespace, pool string) (bool, error) {
	namespace := obj.RadosNamespace()
	what := "namespace " + pool + "/" + namespace
	act := "delete " + what
	forced, err := proveDeleted(ctx, act, c.Kube, kinds.RadosNamespaces, obj,
		func(live *cephv1.CephBlockPoolRadosNamespace) bool { return live.RadosNamespace() == "" })
	if err != nil {
		return false, err
	}
	within := func(v csivolume.Volume) bool { return v.Image.Pool == pool && v.Image.Namespace == namespace }
	err = errors.Join(prove(act, lastToName(ctx, c, csivolume.OfNamespace(obj))), proveDetached(ctx, c, act, forced, within))
	if err != nil {
		return false, err
	}
	err = proveNoData(act, what, forced, func() (string, error) {
		names, trashed, err := c.Ceph.ImagesIn(ctx, pool, namespace)
		names = append(names, sliceutil.Map(trashed, func(id string) string { return id + " (in the trash)" })...)
		return placeHolds(what, "the images", names), err
	})
	if err != nil {
		return false, err
	}
	if forced {
		if found, err := destroyImages(ctx, c, pool, namespace); found || err != nil {
			return false, err
		}
	}
	c.Log.WithField("namespace", pool+"/"+namespace).Info("Deleting a RADOS namespace")
	return true, c.Ceph.RemoveRBDNamespace(ctx, pool, namespace)
}

// destroyImages reports whether there were any.
func destroyImages(ctx context.Context, c *pass.Cluster, pool, namespace string) (bool, error) {
	names, trashed, err := c.Ceph.ImagesIn(ctx, pool, namespace)
	if err != nil {
		return false, err
	}
	var failures []error
	for _, name := range names[:min(len(names), destroyedPerPass)] {
		if uuid, has := csivolume.UUIDIn(name); has {
			failures = append(failures, c.Ceph.ForgetCSIObject(ctx, pool, namespace, uuid))
		}
		failures = append(failures, c.Ceph.DestroyImage(ctx, ceph.ImageSpec{Pool: pool, Namespace: namespace, Name: name}))
	}
	for _, id := range trashed[:min(len(trashed), destroyedPerPass)] {
		failures = append(failures, c.Ceph.DestroyTrashedImage(ctx, ceph.ImageSpec{Pool: pool, Namespace: namespace, Name: id}))
	}
	// A parent is busy until its clones have gone.
	failures = slices.DeleteFunc(failures, func(err error) bool { return ceph.IsNotFound(err) || ceph.IsBusy(err) })
	return len(names)+len(trashed) > 0, errors.Join(failures...)
}

// DeleteSubvolumeGroup removes the group of a CephFilesystemSubVolumeGroup, and reports whether it has gone. A forced deletion first
// removes the subvolumes, which may take several calls.
//
// Proof: the live resource is being deleted, and no other names the group; it holds no subvolume, unless the deletion is forced;
// and even then no node has one of them attached. Ceph itself keeps a group that holds a file.
func DeleteSubvolumeGroup(
	ctx context.Context, c *pass.Cluster, obj *cephv1.CephFilesystemSubVolumeGroup, metadataPool string,
) (bool, error) {
	group := ceph.GroupSpec{Filesystem: obj.Spec.FilesystemName, Name: obj.GroupName()}
	what := "subvolume group " + group.String()
	act := "delete " + what
	forced, err := proveDeleted(ctx, act, c.Kube, kinds.SubVolumeGroups, obj, nil)
	if err != nil {
		return false, err
	}
	within := func(v csivolume.Volume) bool { return v.Filesystem == group.Filesystem && v.Group == group.Name }
	if err := errors.Join(prove(act, lastToName(ctx, c, csivolume.OfGroup(obj))), proveDetached(ctx, c, act, forced, within)); err != nil {
		return false, err
	}
	names, err := c.Ceph.Subvolumes(ctx, group.Filesystem, group.Name)
	if err := proveNoData(act, what, forced, func() (string, error) { return placeHolds(what, "the subvolumes", names), err }); err != nil {
		return false, err
	}
	failures := []error{err}
	for _, name := range names[:min(len(names), destroyedPerPass)] {
		if uuid, has := csivolume.UUIDIn(name); has {
			journal := cmp.Or(obj.Spec.CSIMetadataRadosNamespace, csivolume.DefaultGroup)
			failures = append(failures, c.Ceph.ForgetCSIObject(ctx, metadataPool, journal, uuid))
		}
		failures = append(failures, c.Ceph.DestroySubvolume(ctx, group, name))
	}
	if err := errors.Join(slices.DeleteFunc(failures, ceph.IsBusy)...); err != nil || len(names) > 0 {
		return false, err
	}
	c.Log.WithField("group", group.String()).Info("Deleting a subvolume group")
	return true, c.Ceph.RemoveGroup(ctx, group)
}

func placeHolds(what, kind string, names []string) string {
	if len(names) == 0 {
		return ""
	}
	return fmt.Sprintf("%s holds %s %s; delete their claims and snapshots, which corvid volumes lists, %s",
		what, kind, pass.Some(names), OrForce)
}

func lastToName(ctx context.Context, c *pass.Cluster, own csivolume.Resource) check {
	return func() (string, error) {
		all, err := csivolume.LiveResources(ctx, c.Kube, c.Namespace)
		for _, other := range all {
			if other.GetDeletionTimestamp() == nil && other.SameInCeph(own.Place) {
				return other.Kind + " " + other.GetName() + " names it too", nil
			}
		}
		return "", err
	}
}

// proveDetached is for a forced deletion. To take a volume from under its mount would hang the pod and its node's kubelet.
func proveDetached(ctx context.Context, c *pass.Cluster, act string, forced bool, within func(csivolume.Volume) bool) error {
	if !forced {
		return nil
	}
	return proveUnheld(HeldByUser, act, func() (string, error) {
		volumes, err := csivolume.ListLive(ctx, c.Kube, c.Namespace)
		volumes = slices.DeleteFunc(volumes, func(v csivolume.Volume) bool { return !within(v) || len(v.Attachments) == 0 })
		if len(volumes) == 0 {
			return "", err
		}
		return "nodes have the claims " + pass.Some(sliceutil.Map(volumes, csivolume.Volume.Claim)) + " attached; stop their pods", err
	})
}
