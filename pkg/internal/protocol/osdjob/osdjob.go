// Package osdjob is what the operator and a prepare Job say to each other through a ConfigMap.
//
// The Job reports the disks that it sees, and waits. The operator answers with orders, which hold for
// that one process alone. The Job formats the disks that it was told to, reports again, and exits.
package osdjob

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/pkg/internal/kube/envelope"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
)

// App is the app label of the Jobs and their pods.
const App = "rook-ceph-osd-prepare"

// AttemptKey holds the token of the Job that may write to the ConfigMap.
const AttemptKey = "attempt"

// The keys under which the messages are stored.
const (
	ReportKey = "report"
	OrdersKey = "orders"
	// VolumesKey has the node's PersistentVolumes as a []disk.Volume. It is written with the attempt, and again with the orders.
	VolumesKey = "volumes"
)

const version = 1

// The names under /dev that a pod gives to the volumes of an OSD on claims.
const (
	ClaimData = "corvid-data"
	ClaimDB   = "corvid-metadata"
	ClaimWAL  = "corvid-wal"
)

// Report is what a Job found.
type Report struct {
	Attempt string `json:"attempt"`
	// Session names the process, since a Job can come to have more than one pod.
	Session string      `json:"session"`
	Node    string      `json:"node"`
	Disks   []disk.Disk `json:"disks"`
	// Recipient is the process's public key, to which Seal encrypts. An agent that knows only raw OSDs sends none.
	Recipient []byte `json:"recipient,omitempty"`
	// Done is set once the orders have been carried out. Disks is then as they were afterwards.
	Done bool `json:"done,omitempty"`
	// Failures has Ceph's or the kernel's message for each data disk that could not be formatted, and each device not erased.
	Failures map[string]string `json:"failures,omitempty"`
	// Cleared counts the devices that were erased or identified, which may leave more to do.
	Cleared int `json:"cleared,omitempty"`
}

// Orders tell one process which disks to format.
type Orders struct {
	Session string   `json:"session"`
	FSID    string   `json:"fsid"`
	Formats []Format `json:"formats"`
	// Erasures are carried out first, in their order.
	Erasures []Erase `json:"erasures,omitempty"`
	// Identify has the sealed Secrets of encrypted claims that Rook made. The Job looks inside, and labels their headers.
	Identify []byte `json:"identify,omitempty"`
}

// Erase is the order to remove what a device or a logical volume held in the session's report.
type Erase struct {
	Disk string `json:"disk"`
	// UUID is the OSD's that it was part of, if any.
	UUID string `json:"uuid,omitempty"`
	// OtherCluster is the fsid of that OSD's cluster, unless it is this one.
	OtherCluster string `json:"otherCluster,omitempty"`
	// Remember notes the OSD in the volume's group, so that its room does not become a new OSD.
	Remember bool `json:"remember,omitempty"`
}

// Volumes describes the logical volumes of an OSD.
type Volumes struct {
	// DataSize and DBSize are in bytes, and mean nothing for a volume that exists.
	DataSize uint64 `json:"dataSize,omitempty"`
	DBSize   uint64 `json:"dbSize,omitempty"`
	Class    string `json:"class,omitempty"`
}

// Format is the order to make one OSD. Its disks are named as in the session's report.
type Format struct {
	UUID string `json:"uuid"`
	ID   int    `json:"id"`
	Data string `json:"data"`
	DB   string `json:"db,omitempty"`
	WAL  string `json:"wal,omitempty"`
	// Options are the Ceph options that shape a new store.
	Options map[string]string `json:"options,omitempty"`
	// NewVolumes names the devices that were just provisioned, on which data of no known format is noise.
	NewVolumes []string `json:"newVolumes,omitempty"`
	// LVM is nil for a raw OSD. With it, Data and DB each name a logical volume, or a disk to cut one from.
	LVM *Volumes `json:"lvm,omitempty"`
	// Replaces is the UUID of the destroyed OSD whose database DB still holds.
	Replaces string `json:"replaces,omitempty"`
	Encrypt  bool   `json:"encrypt,omitempty"`
	// Secrets are as Seal returns them.
	Secrets []byte `json:"secrets,omitempty"`
}

// Get decodes the value under a key. It returns nil if there is none.
func Get[T any](cm *corev1.ConfigMap, key string) (*T, error) {
	text, ok := cm.Data[key]
	if !ok {
		return nil, nil
	}
	value, err := envelope.Open[T](text, version)
	if err != nil {
		return nil, fmt.Errorf("cannot read key %q of ConfigMap %s: %w", key, cm.Name, err)
	}
	return value, nil
}

// Put encodes a value under a key.
func Put[T any](cm *corev1.ConfigMap, key string, value T) error {
	text, err := envelope.Seal(&value, version)
	if err != nil {
		return fmt.Errorf("encoding key %q of ConfigMap %s: %w", key, cm.Name, err)
	}
	if cm.Data == nil {
		cm.Data = map[string]string{}
	}
	cm.Data[key] = text
	return nil
}
