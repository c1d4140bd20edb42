package sim

import (
	"fmt"
	"maps"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

// AddCSIVolume makes a Bound PersistentVolume of the claim apps/name, as ceph-csi would, and the CSIDriver if it is missing.
// It is of CephFS if the attributes have a fsName. Nothing is made in Ceph.
func (c Cluster) AddCSIVolume(name string, attributes map[string]string) *corev1.PersistentVolume {
	kind, all := "rbd", map[string]string{"clusterID": c.Namespace, "imageName": name}
	if attributes["fsName"] != "" {
		kind, all = "cephfs", map[string]string{"clusterID": c.Namespace, "subvolumePath": "/volumes/csi/" + name + "/1"}
	}
	maps.Copy(all, attributes)
	driver := kube.CephDriverName(c.Namespace, kind)
	Must(c.Kube.CSIDrivers.Ensure(c.Ctx, &storagev1.CSIDriver{ObjectMeta: metav1.ObjectMeta{Name: driver}}))
	return Must(c.Kube.Volumes.Create(c.Ctx, &corev1.PersistentVolume{
		ObjectMeta: metav1.ObjectMeta{Name: name},
		Spec: corev1.PersistentVolumeSpec{
			Capacity: corev1.ResourceList{corev1.ResourceStorage: resource.MustParse("1Gi")},
			ClaimRef: &corev1.ObjectReference{Namespace: "apps", Name: name},

			PersistentVolumeReclaimPolicy: corev1.PersistentVolumeReclaimRetain,
			PersistentVolumeSource: corev1.PersistentVolumeSource{CSI: &corev1.CSIPersistentVolumeSource{
				Driver: driver, VolumeHandle: name, VolumeAttributes: all,
				NodeStageSecretRef: &corev1.SecretReference{Namespace: c.Namespace, Name: "rook-csi-" + kind + "-node"},
			}},
		},
		Status: corev1.PersistentVolumeStatus{Phase: corev1.VolumeBound},
	}))
}

func attachmentName(volume, node string) string { return fmt.Sprintf("csi-%s-%s", volume, node) }

// Attach makes a volume's VolumeAttachment to a node.
func (w *World) Attach(volume *corev1.PersistentVolume, node string) {
	Must(w.Kube.Attachments.Create(w.Ctx, &storagev1.VolumeAttachment{
		ObjectMeta: metav1.ObjectMeta{Name: attachmentName(volume.Name, node)},
		Spec: storagev1.VolumeAttachmentSpec{
			Attacher: volume.Spec.CSI.Driver, NodeName: node, Source: storagev1.VolumeAttachmentSource{PersistentVolumeName: &volume.Name},
		},
	}))
}

// Attachment returns nil once it has gone.
func (w *World) Attachment(volume, node string) *storagev1.VolumeAttachment {
	attachment, _, err := w.Kube.Attachments.Live(w.Ctx, "", attachmentName(volume, node))
	return Must(attachment, err)
}

// Detach deletes the VolumeAttachment, as the attach-detach controller does. A finalizer keeps it.
func (w *World) Detach(volume, node string) {
	Must(0, w.Kube.Attachments.Delete(w.Ctx, w.Attachment(volume, node)))
}
