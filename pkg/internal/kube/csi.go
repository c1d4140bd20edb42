package kube

import (
	"context"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/cache"
)

const (
	// LabelDriver marks the objects of a CSI driver that corvid runs. Its value is the driver's type, such as rbd.
	LabelDriver = "corvid/csi-driver"
	// DriverProbeApp is the label app of the pod that asks ceph-csi's image for its version.
	DriverProbeApp = "corvid-csi-version"

	cephDriverSuffix = ".csi.ceph.com"
	// Pods that Rook started have none of our labels.
	driverPods = LabelApp + " in (" + DriverProbeApp + ",csi-rbdplugin,csi-rbdplugin-provisioner,csi-cephfsplugin," +
		"csi-cephfsplugin-provisioner,csi-nfsplugin,csi-nfsplugin-provisioner)"
)

// CSI has the kinds that concern volumes. CSIDrivers are always cached, and the next three only once there is a Ceph
// driver: ask HasCephDriver before a List in every pass. The namespace of all four is "".
type CSI struct {
	CSIDrivers *Resource[*storagev1.CSIDriver]
	// CSIVolumes are the PersistentVolumes, trimmed. Of one that no Ceph driver serves, only the name is left.
	CSIVolumes  *Resource[*corev1.PersistentVolume]
	Attachments *Resource[*storagev1.VolumeAttachment]
	// CSINodes list the names and node ids of Ceph's drivers alone.
	CSINodes *Resource[*storagev1.CSINode]

	// Driver has the objects of the drivers that corvid runs, which belong to no cluster.
	Driver DriverObjects
}

// DriverObjects are cached along with CSIVolumes, apart from those that never are.
type DriverObjects struct {
	DaemonSets  *Resource[*appsv1.DaemonSet]
	Deployments *Resource[*appsv1.Deployment]
	Pods        *Resource[*corev1.Pod]

	// These are never cached.
	Accounts        *Resource[*corev1.ServiceAccount]
	Services        *Resource[*corev1.Service]
	Bindings        *Resource[*rbacv1.RoleBinding]
	ClusterBindings *Resource[*rbacv1.ClusterRoleBinding]
}

func newCSI(sets Clientsets) CSI {
	core, apps, rbac, storage := sets.Core.CoreV1(), sets.Core.AppsV1(), sets.Core.RbacV1(), sets.Core.StorageV1()
	return CSI{
		CSIDrivers: NewResource(sets.Core, Kind[*storagev1.CSIDriver]{}, ClusterWide(storage.CSIDrivers)),
		CSIVolumes: NewResource(sets.Core, Kind[*corev1.PersistentVolume]{Trim: trimVolume}, ClusterWide(core.PersistentVolumes)),
		Attachments: NewResource(sets.Core, Kind[*storagev1.VolumeAttachment]{
			Trim: trimAttachment, indexers: cache.Indexers{nodeIndex: attachmentNode},
		}, ClusterWide(storage.VolumeAttachments)),
		CSINodes: NewResource(sets.Core, Kind[*storagev1.CSINode]{Trim: trimCSINode}, ClusterWide(storage.CSINodes)),
		Driver: DriverObjects{
			DaemonSets:  NewResource(sets.Core, Kind[*appsv1.DaemonSet]{Labels: LabelDriver, Merge: mergeDaemonSet}, apps.DaemonSets),
			Deployments: NewResource(sets.Core, Kind[*appsv1.Deployment]{Labels: LabelDriver, Merge: mergeDeployment}, apps.Deployments),
			Pods:        NewResource(sets.Core, Kind[*corev1.Pod]{Labels: driverPods, Trim: trimPod}, core.Pods),
			Accounts:    NewResource(sets.Core, Kind[*corev1.ServiceAccount]{}, core.ServiceAccounts),
			Services:    NewResource(sets.Core, Kind[*corev1.Service]{Merge: mergeService}, core.Services),
			Bindings:    NewResource(sets.Core, Kind[*rbacv1.RoleBinding]{Merge: mergeRoleBinding}, rbac.RoleBindings),
			ClusterBindings: NewResource(sets.Core, Kind[*rbacv1.ClusterRoleBinding]{
				Merge: func(have, want *rbacv1.ClusterRoleBinding) { have.Subjects = want.Subjects },
			}, ClusterWide(rbac.ClusterRoleBindings)),
		},
	}
}

// CephDriver splits the name of a driver of ceph-csi, such as rook-ceph.rbd.csi.ceph.com. The prefix may be empty.
func CephDriver(name string) (prefix, kind string, ok bool) {
	rest, ok := strings.CutSuffix(name, cephDriverSuffix)
	if !ok {
		return "", "", false
	}
	dot := strings.LastIndexByte(rest, '.')
	return rest[:max(dot, 0)], rest[dot+1:], true
}

// CephDriverName is the reverse of CephDriver.
func CephDriverName(prefix, kind string) string {
	return strings.TrimPrefix(prefix+"."+kind+cephDriverSuffix, ".")
}

// IsCephDriver reports whether a driver or provisioner of this name is ceph-csi.
func IsCephDriver(name string) bool { return strings.HasSuffix(name, cephDriverSuffix) }

// IsCephVolume reports whether ceph-csi serves the volume, which may be nil.
func IsCephVolume(volume *corev1.PersistentVolume) bool {
	return volume != nil && volume.Spec.CSI != nil && IsCephDriver(volume.Spec.CSI.Driver)
}

// HasCephDriver reports whether Kubernetes knows a driver of ceph-csi, whoever runs it.
func (c CSI) HasCephDriver(ctx context.Context) (bool, error) {
	drivers, err := c.CSIDrivers.List(ctx, "", nil)
	return slices.ContainsFunc(drivers, func(d *storagev1.CSIDriver) bool { return IsCephDriver(d.Name) }), err
}

// HasVolumesOn is for event handlers, and never calls the server. It reports whether the cache shows a Ceph volume attached to the node.
func (c CSI) HasVolumesOn(node string) bool {
	cached := c.Attachments.Watched.(*resource[*storagev1.VolumeAttachment]).syncedCache("")
	if cached == nil {
		return false
	}
	keys, err := cached.informer.GetIndexer().IndexKeys(nodeIndex, node)
	return err != nil || len(keys) > 0
}

func attachmentNode(obj any) ([]string, error) {
	return []string{obj.(*storagev1.VolumeAttachment).Spec.NodeName}, nil
}

func nameOnly(meta metav1.ObjectMeta) metav1.ObjectMeta {
	return metav1.ObjectMeta{Name: meta.Name, UID: meta.UID, ResourceVersion: meta.ResourceVersion}
}

func trimVolume(volume *corev1.PersistentVolume) {
	if !IsCephVolume(volume) {
		*volume = corev1.PersistentVolume{ObjectMeta: nameOnly(volume.ObjectMeta)}
		return
	}
	volume.Annotations, volume.Spec.NodeAffinity = nil, nil
	volume.Status = corev1.PersistentVolumeStatus{Phase: volume.Status.Phase}
}

func trimAttachment(attachment *storagev1.VolumeAttachment) {
	if !IsCephDriver(attachment.Spec.Attacher) {
		*attachment = storagev1.VolumeAttachment{ObjectMeta: nameOnly(attachment.ObjectMeta)}
	}
}

func trimCSINode(node *storagev1.CSINode) {
	var drivers []storagev1.CSINodeDriver
	for _, driver := range node.Spec.Drivers {
		if IsCephDriver(driver.Name) {
			drivers = append(drivers, storagev1.CSINodeDriver{Name: driver.Name, NodeID: driver.NodeID})
		}
	}
	*node = storagev1.CSINode{ObjectMeta: nameOnly(node.ObjectMeta), Spec: storagev1.CSINodeSpec{Drivers: drivers}}
}
