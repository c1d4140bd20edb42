package guard

import (
	"context"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/tools/pager"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
)

// nodeVolumes is one reading of the PersistentVolumes that a node could show as devices.
type nodeVolumes struct {
	// placed name their device themselves, and are on each node that their affinity allows.
	placed []placedVolume
	// attached are those that a CSI driver has attached or is attaching, by the node's name.
	attached map[string][]disk.Volume
	// claims names the claim of each volume that is bound.
	claims map[string]string
}

type placedVolume struct {
	disk.Volume
	nodes *nodeaffinity.LazyErrorNodeSelector // nil for all
}

func readNodeVolumes(ctx context.Context, client *kube.Client) (*nodeVolumes, error) {
	read, handles := &nodeVolumes{attached: map[string][]disk.Volume{}, claims: map[string]string{}}, map[string]string{}
	err := eachItem(ctx, client.Core.CoreV1().PersistentVolumes().List, func(pv *corev1.PersistentVolume) {
		if claim := pv.Spec.ClaimRef; claim != nil && pv.Status.Phase == corev1.VolumeBound {
			read.claims[pv.Name] = claim.Namespace + "/" + claim.Name
		}
		if pv.Spec.CSI != nil {
			handles[pv.Name] = pv.Spec.CSI.VolumeHandle
		}
		volume := placedVolume{Volume: deviceOf(pv)}
		if len(volume.Paths)+len(volume.IDs) == 0 {
			return
		}
		if affinity := pv.Spec.NodeAffinity; affinity != nil && affinity.Required != nil {
			volume.nodes = nodeaffinity.NewLazyErrorNodeSelector(affinity.Required)
		}
		read.placed = append(read.placed, volume)
	})
	if err != nil {
		return nil, fmt.Errorf("list PersistentVolumes: %w", err)
	}
	err = eachItem(ctx, client.Core.StorageV1().VolumeAttachments().List, func(a *storagev1.VolumeAttachment) {
		read.attached[a.Spec.NodeName] = append(read.attached[a.Spec.NodeName], attachedDevice(a, handles))
	})
	if err != nil {
		return nil, fmt.Errorf("list VolumeAttachments: %w", err)
	}
	return read, nil
}

func eachItem[L, T runtime.Object](ctx context.Context, list func(context.Context, metav1.ListOptions) (L, error), visit func(T)) error {
	pages := pager.New(func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
		return list(ctx, options)
	})
	return pages.EachListItem(ctx, metav1.ListOptions{}, func(item runtime.Object) error {
		visit(item.(T))
		return nil
	})
}

func (n *nodeVolumes) on(node *corev1.Node) []disk.Volume {
	volumes := slices.Clone(n.attached[node.Name])
	for _, volume := range n.placed {
		if volume.nodes != nil {
			if here, err := volume.nodes.Match(node); !here && err == nil {
				continue
			}
		}
		volumes = append(volumes, volume.Volume)
	}
	return volumes
}

// deviceOf ignores volumeMode: the kubelet makes a filesystem on a blank device when a pod first uses it.
func deviceOf(pv *corev1.PersistentVolume) disk.Volume {
	volume := disk.Volume{Name: pv.Name}
	switch source := pv.Spec; {
	case source.Local != nil:
		volume.Paths = []string{source.Local.Path}
	case source.HostPath != nil:
		if kind := source.HostPath.Type; kind == nil || *kind == corev1.HostPathUnset || *kind == corev1.HostPathBlockDev {
			volume.Paths = []string{source.HostPath.Path}
		}
	case source.ISCSI != nil:
		volume.IDs = []string{fmt.Sprintf("%s-lun-%d", source.ISCSI.IQN, source.ISCSI.Lun)}
	case source.FC != nil:
		volume.IDs = slices.Clone(source.FC.WWIDs)
		for _, target := range source.FC.TargetWWNs {
			if source.FC.Lun != nil {
				volume.IDs = append(volume.IDs, fmt.Sprintf("%s-lun-%d", target, *source.FC.Lun))
			}
		}
	}
	return volume
}

// attachedDevice gathers all that a driver may have named the device after. CSI has no rule for that.
func attachedDevice(a *storagev1.VolumeAttachment, handles map[string]string) disk.Volume {
	volume, handle := disk.Volume{Name: a.Name}, ""
	if source := a.Spec.Source; source.PersistentVolumeName != nil {
		volume.Name, handle = *source.PersistentVolumeName, handles[*source.PersistentVolumeName]
	} else if source.InlineVolumeSpec != nil && source.InlineVolumeSpec.CSI != nil {
		handle = source.InlineVolumeSpec.CSI.VolumeHandle
	}
	volume.IDs = []string{path.Base(handle)}
	if strings.HasPrefix(volume.Name, "pvc-") {
		volume.IDs = append(volume.IDs, volume.Name)
	}
	// The rest of the metadata can hold an initiator's password, and must not be passed on.
	for _, key := range slices.Sorted(maps.Keys(a.Status.AttachmentMetadata)) {
		switch value, name := a.Status.AttachmentMetadata[key], strings.ToLower(key); {
		case strings.HasPrefix(value, "/dev/"):
			volume.Paths = append(volume.Paths, value)
		case name == "lun":
			volume.Paths = append(volume.Paths, "/dev/disk/azure/scsi1/lun"+value, "/dev/disk/azure/data/by-lun/"+value)
		case name == "diskuuid", strings.HasSuffix(name, "wwn"), strings.HasSuffix(name, "wwid"), strings.Contains(name, "serial"):
			volume.IDs = append(volume.IDs, value)
		}
	}
	return volume
}
