package v1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// CephFilesystem is a CephFS filesystem with its pools and metadata servers.
//
// +genclient
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
// +kubebuilder:object:root=true
// +kubebuilder:resource:shortName=cephfs
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="ActiveMDS",type=string,JSONPath=`.spec.metadataServer.activeCount`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Phase",type=string,JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name="Stored",type=string,JSONPath=`.status.usage.stored`
// +kubebuilder:printcolumn:name="Available",type=string,JSONPath=`.status.usage.available`
// +kubebuilder:printcolumn:name="Message",type=string,priority=1,JSONPath=`.status.message`
type CephFilesystem struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec is what the user asks for.
	// +required
	Spec FilesystemSpec `json:"spec"`
	// Status is what the operator last saw.
	Status FilesystemStatus `json:"status,omitzero"`
}

// CephFilesystemList is a list of CephFilesystem objects.
//
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
// +kubebuilder:object:root=true
type CephFilesystemList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	// Items are the objects.
	Items []CephFilesystem `json:"items"`
}

// FilesystemSpec describes a filesystem.
type FilesystemSpec struct {
	// MetadataPool is the replicated pool for metadata.
	MetadataPool NamedPoolSpec `json:"metadataPool,omitzero"`
	// DataPools hold the files. The first is the default.
	DataPools []NamedPoolSpec `json:"dataPools,omitempty"`
	// MetadataServer describes the MDS daemons.
	MetadataServer MetadataServerSpec `json:"metadataServer,omitzero"`
	// PreservePoolNames uses the pools' names as given, without the filesystem's name in front.
	PreservePoolNames bool `json:"preservePoolNames,omitempty"`
	// PreservePoolsOnDelete keeps the pools when the resource is deleted.
	PreservePoolsOnDelete bool `json:"preservePoolsOnDelete,omitempty"`
	// PreserveFilesystemOnDelete keeps the filesystem and its pools when the resource is deleted.
	PreserveFilesystemOnDelete bool `json:"preserveFilesystemOnDelete,omitempty"`
	// Mirroring asks for snapshot mirroring.
	Mirroring FilesystemMirroringSpec `json:"mirroring,omitzero"`
	// StatusCheck tunes the check of mirroring.
	StatusCheck StatusCheckSpec `json:"statusCheck,omitzero"`
}

// FilesystemStatus is what the operator last saw of a filesystem.
type FilesystemStatus struct {
	ResourceStatus `json:",inline"`

	// Usage is what the data pools hold and have room for.
	Usage Usage `json:"usage,omitzero"`
	// Cephx describes the keys of the MDS daemons.
	Cephx DaemonCephxStatus `json:"cephx,omitzero"`
	// MirroringStatus is the last check of mirroring.
	MirroringStatus *FilesystemMirroringStatus `json:"mirroringStatus,omitempty"`
	// MirroringLag says how far the peers are behind.
	MirroringLag *MirroringLag `json:"mirroringLag,omitempty"`
	// SnapshotScheduleStatus is the last check of the snapshot schedules.
	SnapshotScheduleStatus *FilesystemSchedulesStatus `json:"snapshotScheduleStatus,omitempty"`
}

// MetadataServerSpec describes the MDS daemons.
type MetadataServerSpec struct {
	// ActiveCount is the number of active daemons, from 1 to 50.
	// +kubebuilder:validation:Minimum=0
	ActiveCount int `json:"activeCount,omitempty"`
	// ActiveStandby gives each active daemon a standby that follows its journal.
	ActiveStandby bool `json:"activeStandby,omitempty"`
	// Placement says where the pods run.
	Placement Placement `json:"placement,omitzero"`
	// Annotations are added to the pods and their Deployments.
	Annotations map[string]string `json:"annotations,omitempty"`
	// Labels are added to the pods and their Deployments.
	Labels map[string]string `json:"labels,omitempty"`
	// Resources are the daemons' requests and limits.
	Resources corev1.ResourceRequirements `json:"resources,omitzero"`
	// PriorityClassName is the pods' priority class.
	PriorityClassName string `json:"priorityClassName,omitempty"`
	// LivenessProbe tunes the liveness probe.
	LivenessProbe ProbeSpec `json:"livenessProbe,omitzero"`
	// StartupProbe tunes the startup probe.
	StartupProbe ProbeSpec `json:"startupProbe,omitzero"`
	// CacheMemoryLimitFactor is the share of the memory limit for the cache. The default is 0.5.
	CacheMemoryLimitFactor *float64 `json:"cacheMemoryLimitFactor,omitempty"`
	// CacheMemoryRequestFactor is the share of the memory request for the cache, where there is no limit. The
	// default is 0.8.
	CacheMemoryRequestFactor *float64 `json:"cacheMemoryRequestFactor,omitempty"`
}

// FilesystemMirroringSpec asks for snapshot mirroring.
type FilesystemMirroringSpec struct {
	// Enabled asks for mirroring.
	Enabled bool `json:"enabled,omitempty"`
	// Peers are the clusters to mirror to.
	Peers MirroringPeersSpec `json:"peers,omitzero"`
	// SnapshotSchedules say when snapshots are taken.
	SnapshotSchedules []SnapshotSchedule `json:"snapshotSchedules,omitempty"`
	// SnapshotRetention says how long they are kept.
	SnapshotRetention []SnapshotRetention `json:"snapshotRetention,omitempty"`
}

// SnapshotRetention says how long snapshots are kept.
type SnapshotRetention struct {
	// Path is the directory.
	Path string `json:"path,omitempty"`
	// Duration says how many are kept, such as 24h7d for 24 hourly and 7 daily ones.
	Duration string `json:"duration,omitempty"`
}
