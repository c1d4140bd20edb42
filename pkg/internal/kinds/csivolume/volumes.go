package csivolume

import (
	"cmp"
	"context"
	"errors"
	"strings"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

// uuidLength is that of the end of a volume's handle, which also ends the name of its image or subvolume.
const uuidLength = 36

// Volume is a PersistentVolume of one cluster. It belongs to the cache.
type Volume struct {
	*corev1.PersistentVolume
	// Image has a name if the volume is of RBD.
	Image ceph.ImageSpec
	// Filesystem is set if it is of CephFS. Path is what nodes mount, and a static volume may have no subvolume.
	Filesystem, Group, Subvolume, Path string
	Attachments                        []*storagev1.VolumeAttachment
}

// Nodes names those to which the volume is attached.
func (v Volume) Nodes() (names []string) {
	for _, attachment := range v.Attachments {
		names = append(names, attachment.Spec.NodeName)
	}
	return names
}

// Claim is the namespace and name of the volume's claim, or "".
func (v Volume) Claim() string {
	if ref := v.Spec.ClaimRef; ref != nil {
		return ref.Namespace + "/" + ref.Name
	}
	return ""
}

// UUIDIn returns the end of a handle, or of a name that ceph-csi gave, by which its journal knows the volume or snapshot.
func UUIDIn(name string) (uuid string, has bool) {
	uuid = name[max(len(name)-uuidLength, 0):]
	return uuid, len(uuid) == uuidLength && strings.Count(uuid, "-") == 4
}

// List returns the volumes of a namespace's cluster, by name.
func List(ctx context.Context, client *kube.Client, namespace string) ([]Volume, error) {
	all, err := client.CSIVolumes.List(ctx, "", nil)
	if err != nil || len(all) == 0 {
		return nil, err
	}
	attachments, attachmentsErr := client.Attachments.List(ctx, "", nil)
	places, placesErr := Places(ctx, client, namespace)
	return describeAll(all, attachments, namespace, places), errors.Join(attachmentsErr, placesErr)
}

// ListLive is List, with the volumes and their attachments as the server has them.
func ListLive(ctx context.Context, client *kube.Client, namespace string) ([]Volume, error) {
	all, volumesErr := client.Volumes.ListLive(ctx, "", nil)
	attachments, attachmentsErr := client.Attachments.ListLive(ctx, "", nil)
	places, placesErr := Places(ctx, client, namespace)
	return describeAll(all, attachments, namespace, places), errors.Join(volumesErr, attachmentsErr, placesErr)
}

func describeAll(
	all []*corev1.PersistentVolume, attachments []*storagev1.VolumeAttachment, namespace string, places map[string]Place,
) (volumes []Volume) {
	byVolume := map[string][]*storagev1.VolumeAttachment{}
	for _, attachment := range attachments {
		if name := attachment.Spec.Source.PersistentVolumeName; name != nil {
			byVolume[*name] = append(byVolume[*name], attachment)
		}
	}
	for _, volume := range all {
		if IsOf(volume, namespace, places) {
			v := describe(volume, places[volume.Spec.CSI.VolumeAttributes["clusterID"]])
			v.Attachments = byVolume[volume.Name]
			volumes = append(volumes, v)
		}
	}
	return volumes
}

// IsOf reports whether a volume is in a namespace's cluster. One that has outlived the resource of its clusterID is known by its key.
func IsOf(volume *corev1.PersistentVolume, namespace string, places map[string]Place) bool {
	if !kube.IsCephVolume(volume) {
		return false
	}
	source := volume.Spec.CSI
	_, known := places[source.VolumeAttributes["clusterID"]]
	secret := source.NodeStageSecretRef
	return known || secret != nil && secret.Namespace == namespace && strings.HasPrefix(secret.Name, "rook-csi-")
}

func describe(volume *corev1.PersistentVolume, place Place) Volume {
	v, source := Volume{PersistentVolume: volume}, volume.Spec.CSI
	attributes := source.VolumeAttributes
	uuid, _ := UUIDIn(source.VolumeHandle)
	name, static := cmp.Or(attributes["volumeNamePrefix"], "csi-vol-")+uuid, attributes["staticVolume"] == "true"
	if fs := attributes["fsName"]; fs == "" {
		if static {
			name = source.VolumeHandle
		}
		v.Image = ceph.ImageSpec{
			Pool: attributes["pool"], Namespace: cmp.Or(attributes["radosNamespace"], place.RadosNamespace),
			Name: cmp.Or(attributes["imageName"], name),
		}
		return v
	}
	v.Filesystem, v.Path = attributes["fsName"], cmp.Or(attributes["rootPath"], attributes["subvolumePath"])
	// A subvolume's path is /volumes/GROUP/NAME/UUID.
	if parts := strings.Split(v.Path, "/"); len(parts) > 3 && parts[1] == "volumes" {
		v.Group, v.Subvolume = parts[2], parts[3]
	} else if !static {
		v.Group, v.Subvolume = cmp.Or(place.Group, DefaultGroup), cmp.Or(attributes["subvolumeName"], name)
	}
	return v
}
