package v1

import (
	corev1 "k8s.io/api/core/v1"
)

// StorageSpec selects the nodes, disks and claims that become OSDs. Leaving it never removes an OSD.
type StorageSpec struct {
	Selection `json:",inline"`

	// UseAllNodes uses every node that fits the OSDs' placement, and ignores nodes.
	UseAllNodes bool `json:"useAllNodes,omitempty"`
	// Nodes are the nodes to use. Each inherits the selection fields and config keys that it lacks.
	Nodes []StorageNode `json:"nodes,omitempty"`
	// Config tunes new OSDs. Keys: deviceClass, initialWeight, primaryAffinity, metadataDevice,
	// databaseSizeMB, walSizeMB, osdsPerDevice, encryptedDevice, crushRoot.
	Config map[string]string `json:"config,omitempty"`
	// StorageClassDeviceSets are groups of OSDs on claims.
	StorageClassDeviceSets []StorageClassDeviceSet `json:"storageClassDeviceSets,omitempty"`
	// ScheduleAlways also uses nodes that are cordoned or not ready.
	ScheduleAlways bool `json:"scheduleAlways,omitempty"`
	// OnlyApplyOSDPlacement keeps placement.all from OSDs.
	OnlyApplyOSDPlacement bool `json:"onlyApplyOSDPlacement,omitempty"`
	// FullRatio is the share of an OSD in use at which Ceph stops writes.
	FullRatio *float64 `json:"fullRatio,omitempty"`
	// BackfillFullRatio is the share of an OSD in use at which Ceph stops moving data to it.
	BackfillFullRatio *float64 `json:"backfillFullRatio,omitempty"`
	// NearFullRatio is the share of an OSD in use at which Ceph warns.
	NearFullRatio *float64 `json:"nearFullRatio,omitempty"`
	// AllowDeviceClassUpdate changes the device class of existing OSDs to match the spec, which moves data.
	AllowDeviceClassUpdate bool `json:"allowDeviceClassUpdate,omitempty"`
	// AllowOSDCrushWeightUpdate raises the CRUSH weight of an OSD whose disk grew, which moves data.
	AllowOSDCrushWeightUpdate bool `json:"allowOsdCrushWeightUpdate,omitempty"`
	// OSDMaxUpdatesInParallel is the most OSDs that restart together. The default is 20.
	// +kubebuilder:validation:Minimum=0
	OSDMaxUpdatesInParallel int `json:"osdMaxUpdatesInParallel,omitempty"`
	// FlappingRestartIntervalHours keeps an OSD that stopped itself for flapping down for this many hours, or until its pod
	// is deleted. With 0 it restarts at once.
	FlappingRestartIntervalHours int `json:"flappingRestartIntervalHours,omitempty"`
	// Store names the OSDs' object store.
	Store OSDStoreSpec `json:"store,omitzero"`
	// Migration asks that OSDs be drained and made anew, one at a time, where their encryption is not the spec's.
	Migration MigrationSpec `json:"migration,omitzero"`
}

// Selection picks disks. Only one field applies: devices, else deviceFilter, else devicePathFilter, else
// useAllDevices.
type Selection struct {
	// UseAllDevices uses every blank disk and partition.
	UseAllDevices *bool `json:"useAllDevices,omitempty"`
	// DeviceFilter is a regular expression on kernel names, such as ^sd[b-d].
	DeviceFilter string `json:"deviceFilter,omitempty"`
	// DevicePathFilter is a regular expression on /dev paths and udev links.
	DevicePathFilter string `json:"devicePathFilter,omitempty"`
	// Devices are disks by name.
	Devices []Device `json:"devices,omitempty"`
	// VolumeClaimTemplates make no OSDs here. Use storageClassDeviceSets.
	VolumeClaimTemplates []VolumeClaimTemplate `json:"volumeClaimTemplates,omitempty"`
	// Directories is a legacy field. It gives a warning and makes no OSDs.
	Directories []Directory `json:"directories,omitempty"`
}

// StorageNode is a node whose disks become OSDs.
type StorageNode struct {
	Selection `json:",inline"`

	// Name is the node's name or its kubernetes.io/hostname label.
	Name string `json:"name,omitempty"`
	// Config tunes this node's new OSDs, with the keys of storage.config.
	Config map[string]string `json:"config,omitempty"`
	// Resources are the requests and limits of this node's OSDs.
	Resources corev1.ResourceRequirements `json:"resources,omitzero"`
}

// Device is one disk or partition.
type Device struct {
	// Name is a kernel name, a /dev path or a udev link.
	Name string `json:"name,omitempty"`
	// FullPath is a /dev path or a udev link. It beats name.
	FullPath string `json:"fullpath,omitempty"`
	// Config tunes this disk's OSD, with the keys of storage.config.
	Config map[string]string `json:"config,omitempty"`
}

// Directory is a legacy place for an OSD.
type Directory struct {
	// Path is a directory on the node.
	Path string `json:"path,omitempty"`
	// Config tuned its OSD.
	Config map[string]string `json:"config,omitempty"`
}

// StorageClassDeviceSet is a group of like OSDs on claims.
type StorageClassDeviceSet struct {
	// Name identifies the set, and starts the names of its claims.
	Name string `json:"name,omitempty"`
	// Count is the number of OSDs. Lowering it removes none.
	// +kubebuilder:validation:Minimum=0
	Count int `json:"count,omitempty"`
	// VolumeClaimTemplates are each OSD's claims, named data, metadata and wal. A lone template is the data.
	VolumeClaimTemplates []VolumeClaimTemplate `json:"volumeClaimTemplates,omitempty"`
	// Portable lets an OSD follow its volume to another node.
	Portable bool `json:"portable,omitempty"`
	// Encrypted puts LUKS under the set's new OSDs, with their databases and logs.
	Encrypted bool `json:"encrypted,omitempty"`
	// TuneDeviceClass tunes the OSDs for slow volumes.
	TuneDeviceClass bool `json:"tuneDeviceClass,omitempty"`
	// TuneFastDeviceClass tunes the OSDs for fast volumes.
	TuneFastDeviceClass bool `json:"tuneFastDeviceClass,omitempty"`
	// Resources are the OSDs' requests and limits.
	Resources corev1.ResourceRequirements `json:"resources,omitzero"`
	// Placement says where the OSDs run.
	Placement Placement `json:"placement,omitzero"`
	// PreparePlacement says where the OSDs are prepared. The default is placement.
	PreparePlacement *Placement `json:"preparePlacement,omitempty"`
	// SchedulerName is the scheduler of the set's pods.
	SchedulerName string `json:"schedulerName,omitempty"`
	// Config tunes the set's new OSDs, with the keys of storage.config.
	Config map[string]string `json:"config,omitempty"`
}

// OSDStoreSpec names the OSDs' object store.
type OSDStoreSpec struct {
	// Type is the store. corvid makes only bluestore.
	// +kubebuilder:validation:Enum="bluestore";"bluestore-rdr"
	Type string `json:"type,omitempty"`
	// UpdateStore set to yes-really-update-store rebuilds, one at a time, the OSDs that are on another store.
	UpdateStore string `json:"updateStore,omitempty"`
}

// MigrationSpec asks that OSDs be destroyed and rebuilt to match the spec.
type MigrationSpec struct {
	// Confirmation is the phrase yes-really-migrate-osds.
	Confirmation string `json:"confirmation,omitempty"`
}
