package csidriver

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/sirupsen/logrus"
	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// standDown is for a driver that the settings turn off. While it has volumes it stays as it is, until an admin deletes its DaemonSet.
func (d *driver) standDown(ctx context.Context) (pass.Report, error) {
	setting := d.kind.key("ROOK_CSI_ENABLE_<TYPE>")
	if d.settings.CSI.Disabled {
		setting = "ROOK_CSI_DISABLE_DRIVER"
	}
	if d.record.Predecessor != nil {
		return pass.Blocked(ReasonSettingHeld, "corvid cannot take %s over while %s turns it off; remove the setting", d.name, setting), nil
	}
	report, inUse, err := d.removeIfUnused(ctx)
	if !inUse || err != nil {
		return report, err
	}
	_, found, err := d.Kube.Driver.DaemonSets.Live(ctx, d.record.Namespace, d.kind.plugin())
	if !found && err == nil {
		return d.remove(ctx, true)
	}
	return pass.Report{}.Warn(ReasonSettingHeld, "%s turns %s off, but it has volumes or snapshots, so it stays and is not kept "+
		"up to date; remove the setting, or delete DaemonSet %s/%s to run the driver yourself",
		setting, d.name, d.record.Namespace, d.kind.plugin()), err
}

// removeIfUnused asks the server last, since a driver that goes too soon leaves volumes that can be neither mounted nor deleted.
func (d *driver) removeIfUnused(ctx context.Context) (report pass.Report, inUse bool, err error) {
	if len(d.volumes[d.name])+len(d.attachments[d.name]) > 0 {
		return report, true, nil
	}
	if inUse, err = d.hasSnapshots(ctx); inUse || err != nil {
		return report, true, err
	}
	volumes, err := d.Kube.CSIVolumes.ListLive(ctx, "", nil)
	if err != nil || slices.ContainsFunc(volumes, func(v *corev1.PersistentVolume) bool {
		return kube.IsCephVolume(v) && v.Spec.CSI.Driver == d.name
	}) {
		return report, true, err
	}
	report, err = d.remove(ctx, false)
	return report, false, err
}

// remove deletes the record last, and only once no plugin is left on the socket. The CSIDriver stays if anything else needs it.
func (d *driver) remove(ctx context.Context, inUse bool) (pass.Report, error) {
	s, err := d.lookAfresh(ctx)
	if err != nil {
		return pass.Report{}, err
	}
	namespace, objects := d.record.Namespace, d.Kube.Driver
	// Under another prefix, the names may be another driver's by now.
	if !d.namesTaken(s) {
		err := errors.Join(objects.Deployments.DeleteNamed(ctx, namespace, d.kind.controller()),
			objects.DaemonSets.DeleteNamed(ctx, namespace, d.kind.plugin()))
		if err != nil {
			return pass.Report{}, err
		}
		if left, err := d.pluginsLeft(ctx); left || err != nil {
			return pass.Waiting(ReasonRemoving, "Waiting for the pods of DaemonSet %s/%s to go, since nothing needs %s as it is",
				namespace, d.kind.plugin(), d.name), err
		}
		if err := d.setAccess(ctx, false); err != nil {
			return pass.Report{}, err
		}
	}
	if inUse || d.rival(s) != nil || kube.Paused(d.object()) {
		_, err = d.Kube.CSIDrivers.Patch(ctx, d.object(), func(next *storagev1.CSIDriver) { delete(next.Annotations, annotationRecord) })
	} else {
		err = d.Kube.CSIDrivers.Delete(ctx, d.object())
	}
	if err == nil {
		logrus.WithField("namespace", namespace).Infof("Removed the CSI driver %s", d.name)
		delete(d.records, d.name)
		d.survey.forget()
		d.memory.access.forget()
	}
	return pass.Report{}, err
}

func (d *driver) namesTaken(s survey) bool {
	for _, set := range s.sets {
		if set.Namespace == d.record.Namespace && set.Name == d.kind.plugin() {
			return socketOf(set) != d.name
		}
	}
	return false
}

// pluginsLeft passes over pods on dead nodes, which would terminate for ever.
func (d *driver) pluginsLeft(ctx context.Context) (bool, error) {
	pods, err := d.pods(ctx, d.kind.plugin())
	return slices.ContainsFunc(pods, func(pod *corev1.Pod) bool { return d.nodeReady(pod.Spec.NodeName) }), err
}

// leaveLostNamespace moves the driver if its namespace was deleted with the first cluster, and other clusters still need it.
func (d *driver) leaveLostNamespace(ctx context.Context) (pass.Report, error) {
	lost := d.record.Namespace
	namespace, err := d.Kube.Core.CoreV1().Namespaces().Get(ctx, lost, metav1.GetOptions{})
	if !apierrors.IsNotFound(err) && (err != nil || namespace.DeletionTimestamp == nil) {
		return pass.Report{}, err
	}
	other, _ := sliceutil.Find(d.running, func(cluster string) bool { return cluster != lost })
	next := cmp.Or(d.settings.CSINamespace, other)
	if next == "" || next == lost {
		return pass.Blocked(ReasonNotRunning, "Namespace %s of CSI driver %s is missing or being deleted; "+
			"create it, or set CORVID_CSI_NAMESPACE to another", lost, d.name).RetryIn(announcement), nil
	}
	if left, err := d.pluginsLeft(ctx); left || err != nil {
		return pass.Waiting(ReasonStarting, "%s moves to namespace %s once its pods in %s have gone", d.name, next, lost), err
	}
	if err := d.setAccess(ctx, false); err != nil {
		return pass.Report{}, err
	}
	d.record.Namespace, d.record.Predecessor = next, nil
	return pass.Report{}, nil
}
