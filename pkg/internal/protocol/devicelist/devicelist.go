// Package devicelist reads and writes the ConfigMaps in which discovery publishes each node's
// block devices. Names, labels and JSON are Rook's.
package devicelist

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/kube/naming"
)

const (
	// App is the app label of the discovery DaemonSet, its pods and its ConfigMaps.
	App = "rook-discover"

	nodeLabel      = "rook.io/node"
	nodeAnnotation = "corvid/node" // a node's name may be too long for the label
	dataKey        = "devices"
)

// Device is one block device of a node.
type Device struct {
	Name               string      `json:"name"`
	Parent             string      `json:"parent"`
	HasChildren        bool        `json:"hasChildren"`
	DevLinks           string      `json:"devLinks"` // separated by spaces
	Size               uint64      `json:"size"`     // bytes
	UUID               string      `json:"uuid"`
	Serial             string      `json:"serial"`
	Type               string      `json:"type"`
	Rotational         bool        `json:"rotational"`
	ReadOnly           bool        `json:"readOnly"`
	Partitions         []Partition `json:"Partitions"`
	Filesystem         string      `json:"filesystem"`
	Mountpoint         string      `json:"mountpoint"`
	Vendor             string      `json:"vendor"`
	Model              string      `json:"model"`
	WWN                string      `json:"wwn"`
	WWNVendorExtension string      `json:"wwnVendorExtension"`
	Empty              bool        `json:"empty"`
	CephVolumeData     string      `json:"cephVolumeData,omitempty"`
	RealPath           string      `json:"real-path,omitempty"`
	KernelName         string      `json:"kernel-name,omitempty"`
	Encrypted          bool        `json:"encrypted,omitempty"`
}

// Partition is one partition of a Device.
type Partition struct {
	Name       string
	Size       uint64
	Label      string
	Filesystem string
}

// ConfigMapName is the name of a node's ConfigMap in the operator's namespace.
func ConfigMapName(node string) string { return naming.NameFor("local-device-%s", node) }

// ConfigMap builds a node's ConfigMap. The order of devices does not affect it.
func ConfigMap(namespace, node string, devices []Device) (*corev1.ConfigMap, error) {
	sorted := append([]Device{}, devices...)
	slices.SortFunc(sorted, func(a, b Device) int { return strings.Compare(a.Name, b.Name) })
	text, err := json.Marshal(sorted)
	if err != nil {
		return nil, fmt.Errorf("encode the devices of node %s: %w", node, err)
	}
	return &corev1.ConfigMap{
		ObjectMeta: metav1.ObjectMeta{
			Namespace:   namespace,
			Name:        ConfigMapName(node),
			Labels:      map[string]string{"app": App, nodeLabel: naming.LabelValue(node)},
			Annotations: map[string]string{nodeAnnotation: node},
		},
		Data: map[string]string{dataKey: string(text)},
	}, nil
}

// Node names the node that a device ConfigMap describes.
func Node(cm *corev1.ConfigMap) string {
	return cmp.Or(cm.Annotations[nodeAnnotation], cm.Labels[nodeLabel])
}

// Decode returns the devices in a ConfigMap written by corvid or by Rook.
func Decode(cm *corev1.ConfigMap) ([]Device, error) {
	var devices []Device
	if err := json.Unmarshal([]byte(cm.Data[dataKey]), &devices); err != nil {
		return nil, fmt.Errorf("ConfigMap %s/%s: key %q is not a list of devices: %w", cm.Namespace, cm.Name, dataKey, err)
	}
	return devices, nil
}

// Fingerprint changes when a node's disks change in a way that provisioning should look at: a
// disk comes, goes, is renamed, or becomes blank or stops being so. A disk that is not blank
// counts too, because status must say why it is skipped. USB devices never count, and neither do
// mapped Ceph volumes, which come and go with every pod.
func Fingerprint(devices []Device) string {
	var lines []string
	for _, d := range devices {
		if !d.transient() {
			lines = append(lines, fmt.Sprintf("%q %q %d %t %t %q", d.Name, d.Serial, d.Size, d.Empty, d.ReadOnly, d.hardwareLinks()))
		}
	}
	slices.Sort(lines)
	return naming.HashText(strings.Join(lines, "\n"))
}

func (d Device) transient() bool {
	return strings.HasPrefix(d.Name, "rbd") || strings.HasPrefix(d.Name, "nbd") ||
		strings.Contains(d.DevLinks, "/usb-") || strings.Contains(d.DevLinks, "-usb-")
}

// hardwareLinks leaves out the links that change at each boot. The others may be what the spec
// names, and udev makes them a moment after the disk appears.
func (d Device) hardwareLinks() []string {
	links := slices.DeleteFunc(strings.Fields(d.DevLinks), func(link string) bool {
		return strings.HasPrefix(link, "/dev/disk/by-diskseq/")
	})
	slices.Sort(links)
	return links
}
