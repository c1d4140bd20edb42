package v1

import (
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// CephBlockPool is a pool for RBD images.
//
// +genclient
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
// +kubebuilder:object:root=true
// +kubebuilder:resource:shortName=cephbp
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="Phase",type=string,JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name="Type",type=string,JSONPath=`.status.info.type`
// +kubebuilder:printcolumn:name="FailureDomain",type=string,JSONPath=`.status.info.failureDomain`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Stored",type=string,JSONPath=`.status.usage.stored`
// +kubebuilder:printcolumn:name="Available",type=string,JSONPath=`.status.usage.available`
// +kubebuilder:printcolumn:name="Quota",type=string,JSONPath=`.status.usage.quota`
// +kubebuilder:printcolumn:name="Message",type=string,priority=1,JSONPath=`.status.message`
type CephBlockPool struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec is what the user asks for.
	// +required
	Spec BlockPoolSpec `json:"spec"`
	// Status is what the operator last saw.
	Status BlockPoolStatus `json:"status,omitzero"`
}

// CephBlockPoolList is a list of CephBlockPool objects.
//
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
// +kubebuilder:object:root=true
type CephBlockPoolList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	// Items are the objects.
	Items []CephBlockPool `json:"items"`
}

// BlockPoolSpec describes a pool for RBD images.
type BlockPoolSpec struct {
	PoolSpec `json:",inline"`

	// Name is the pool's name in Ceph, for the built-in pools whose names Kubernetes does not allow. The
	// default is the resource's name.
	// +kubebuilder:validation:Enum=".rgw.root";".nfs";".mgr";".nvmeof"
	Name string `json:"name,omitempty"`
}

// BlockPoolStatus is what the operator last saw of a pool.
type BlockPoolStatus struct {
	ResourceStatus     `json:",inline"`
	RBDMirroringStatus `json:",inline"`

	// PoolID is the pool's number in Ceph.
	PoolID int `json:"poolID,omitempty"`
	// Usage is what the pool holds and has room for.
	Usage Usage `json:"usage,omitzero"`
	// Cephx describes the key in a mirrored pool's token.
	Cephx PoolCephxStatus `json:"cephx,omitzero"`
}

// PoolSpec describes a pool. It is either replicated or erasure-coded.
type PoolSpec struct {
	// Replicated keeps whole copies of each object.
	Replicated ReplicatedSpec `json:"replicated,omitzero"`
	// ErasureCoded splits each object into data and coding chunks.
	ErasureCoded ErasureCodedSpec `json:"erasureCoded,omitzero"`
	// FailureDomain is the CRUSH level over which copies or chunks are spread. The default is host.
	FailureDomain string `json:"failureDomain,omitempty"`
	// CrushRoot is the CRUSH root under which data is placed. The default is the cluster's.
	CrushRoot string `json:"crushRoot,omitempty"`
	// DeviceClass keeps the data on OSDs of one class.
	DeviceClass string `json:"deviceClass,omitempty"`
	// EnableCrushUpdates lets a changed failure domain or device class reach an existing pool, which moves
	// data.
	EnableCrushUpdates bool `json:"enableCrushUpdates,omitempty"`
	// Application is the pool's application tag.
	Application string `json:"application,omitempty"`
	// Parameters are pool properties, as for ceph osd pool set.
	Parameters map[string]string `json:"parameters,omitempty"`
	// CompressionMode is an older way to set the parameter compression_mode.
	// +kubebuilder:validation:Enum="none";"passive";"aggressive";"force";""
	CompressionMode string `json:"compressionMode,omitempty"`
	// Quotas limit what the pool holds.
	Quotas PoolQuotaSpec `json:"quotas,omitzero"`
	// EnableRBDStats exports metrics for each RBD image.
	EnableRBDStats bool `json:"enableRBDStats,omitempty"`
	// Mirroring asks for RBD mirroring, in a CephBlockPool.
	Mirroring MirroringSpec `json:"mirroring,omitzero"`
	// StatusCheck tunes the check of mirroring. The default interval is 60s.
	StatusCheck StatusCheckSpec `json:"statusCheck,omitzero"`
}

// NamedPoolSpec describes a pool of a filesystem.
type NamedPoolSpec struct {
	PoolSpec `json:",inline"`

	// Name ends the pool's name in Ceph, or is all of it with preservePoolNames.
	Name string `json:"name,omitempty"`
}

// ReplicatedSpec keeps whole copies of each object.
type ReplicatedSpec struct {
	// Size is the number of copies.
	// +kubebuilder:validation:Minimum=0
	Size int `json:"size,omitempty"`
	// RequireSafeReplicaSize refuses a size of 1. A pool with data shrinks to one copy only if it is false outright.
	RequireSafeReplicaSize bool `json:"requireSafeReplicaSize,omitempty"`
	// TargetSizeRatio is the pool's expected share of the cluster, from which Ceph picks its number of
	// placement groups.
	TargetSizeRatio float64 `json:"targetSizeRatio,omitempty"`
	// ReplicasPerFailureDomain is the number of copies in each failure domain.
	// +kubebuilder:validation:Minimum=0
	ReplicasPerFailureDomain int `json:"replicasPerFailureDomain,omitempty"`
	// SubFailureDomain is the CRUSH level over which those copies are spread. The default is host.
	SubFailureDomain string `json:"subFailureDomain,omitempty"`
	// HybridStorage keeps the primary copy on another device class than the rest.
	HybridStorage *HybridStorageSpec `json:"hybridStorage,omitempty"`

	// NoSafeReplicaSize stands for requireSafeReplicaSize: false, written out.
	NoSafeReplicaSize bool `json:"-"`
}

// HybridStorageSpec keeps the primary copy on another device class than the rest.
type HybridStorageSpec struct {
	// PrimaryDeviceClass holds the primary copy.
	PrimaryDeviceClass string `json:"primaryDeviceClass,omitempty"`
	// SecondaryDeviceClass holds the other copies.
	SecondaryDeviceClass string `json:"secondaryDeviceClass,omitempty"`
}

// ErasureCodedSpec splits each object into data and coding chunks.
type ErasureCodedSpec struct {
	// DataChunks is the number of data chunks, at least 2.
	// +kubebuilder:validation:Minimum=0
	DataChunks int `json:"dataChunks,omitempty"`
	// CodingChunks is the number of chunks that may be lost, at least 1.
	// +kubebuilder:validation:Minimum=0
	CodingChunks int `json:"codingChunks,omitempty"`
	// Algorithm is the plugin: isa or jerasure. The default is Ceph's.
	// +kubebuilder:validation:Enum="isa";"jerasure"
	Algorithm string `json:"algorithm,omitempty"`
	// StripeUnit is the data in one chunk of a stripe: 4Ki, 16Ki, 64Ki, 256Ki or 1Mi.
	// +kubebuilder:validation:Enum="4Ki";"16Ki";"64Ki";"256Ki";"1Mi"
	StripeUnit *resource.Quantity `json:"stripeUnit,omitempty"`
	// CrushNumFailureDomains is the number of failure domains over which chunks are spread.
	// +kubebuilder:validation:Minimum=0
	CrushNumFailureDomains int `json:"crushNumFailureDomains,omitempty"`
	// CrushOSDsPerFailureDomain is the most chunks in one failure domain.
	// +kubebuilder:validation:Minimum=0
	CrushOSDsPerFailureDomain int `json:"crushOSDsPerFailureDomain,omitempty"`
}

// PoolQuotaSpec limits what a pool holds.
type PoolQuotaSpec struct {
	// MaxSize is a quantity, such as 10Gi. It beats maxBytes.
	MaxSize *string `json:"maxSize,omitempty"`
	// MaxBytes is the limit in bytes.
	// +kubebuilder:validation:Minimum=0
	MaxBytes *uint64 `json:"maxBytes,omitempty"`
	// MaxObjects is the limit in objects.
	// +kubebuilder:validation:Minimum=0
	MaxObjects *uint64 `json:"maxObjects,omitempty"`
}

// MirroringSpec asks for RBD mirroring.
type MirroringSpec struct {
	// Enabled asks for mirroring.
	Enabled bool `json:"enabled,omitempty"`
	// Mode is image, for the images on which mirroring is enabled; pool, for all that have a journal; or init-only, for
	// none outside RADOS namespaces, which needs Ceph 20.
	// +kubebuilder:validation:Enum="pool";"image";"init-only"
	Mode string `json:"mode,omitempty"`
	// Peers are the clusters to mirror with.
	Peers MirroringPeersSpec `json:"peers,omitzero"`
	// SnapshotSchedules say when mirror snapshots are taken.
	SnapshotSchedules []SnapshotSchedule `json:"snapshotSchedules,omitempty"`
}

// MirroringPeersSpec names the clusters to mirror with.
type MirroringPeersSpec struct {
	// SecretNames name the Secrets with their tokens.
	SecretNames []string `json:"secretNames,omitempty"`
}

// SnapshotSchedule says when snapshots are taken.
type SnapshotSchedule struct {
	// Interval is the time between snapshots.
	Interval string `json:"interval,omitempty"`
	// StartTime is the time of the first.
	StartTime string `json:"startTime,omitempty"`
	// Path is the directory, in a filesystem.
	Path string `json:"path,omitempty"`
}

// StatusCheckSpec tunes the check of mirroring.
//
// +kubebuilder:pruning:PreserveUnknownFields
type StatusCheckSpec struct {
	// Mirror is that check.
	Mirror CheckSpec `json:"mirror,omitzero"`
}
