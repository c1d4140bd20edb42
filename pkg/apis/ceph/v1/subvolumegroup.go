package v1

import (
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// CephFilesystemSubVolumeGroup is a directory of a filesystem that holds volumes, with its own quota, pool and pinning.
//
// +genclient
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
// +kubebuilder:object:root=true
// +kubebuilder:resource:shortName=cephfssvg;cephsvg
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="Phase",type=string,JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name="Filesystem",type=string,JSONPath=`.spec.filesystemName`
// +kubebuilder:printcolumn:name="Quota",type=string,JSONPath=`.spec.quota`
// +kubebuilder:printcolumn:name="Pinning",type=string,JSONPath=`.status.info.pinning`,priority=1
// +kubebuilder:printcolumn:name="ClusterID",type=string,JSONPath=`.status.info.clusterID`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
type CephFilesystemSubVolumeGroup struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec is what the user asks for.
	// +required
	Spec SubVolumeGroupSpec `json:"spec"`
	// Status is what the operator last saw.
	Status SubVolumeGroupStatus `json:"status,omitzero"`
}

// CephFilesystemSubVolumeGroupList is a list of CephFilesystemSubVolumeGroup objects.
//
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
// +kubebuilder:object:root=true
type CephFilesystemSubVolumeGroupList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	// Items are the objects.
	Items []CephFilesystemSubVolumeGroup `json:"items"`
}

// SubVolumeGroupSpec describes a subvolume group.
//
// +kubebuilder:validation:XValidation:rule="has(self.name) ? has(oldSelf.name) && self.name == oldSelf.name : !has(oldSelf.name)",message="name is immutable"
// +kubebuilder:validation:XValidation:rule="has(self.clusterID) ? has(oldSelf.clusterID) && self.clusterID == oldSelf.clusterID : !has(oldSelf.clusterID)",message="clusterID is immutable"
// +kubebuilder:validation:XValidation:rule="has(self.csiMetadataRadosNamespace) ? has(oldSelf.csiMetadataRadosNamespace) && self.csiMetadataRadosNamespace == oldSelf.csiMetadataRadosNamespace : !has(oldSelf.csiMetadataRadosNamespace)"
type SubVolumeGroupSpec struct {
	// FilesystemName names the CephFilesystem. It cannot change.
	// +required
	// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="filesystemName is immutable"
	FilesystemName string `json:"filesystemName"`
	// Name is the group's name in Ceph. The default is the resource's name. It cannot change.
	Name string `json:"name,omitempty"`
	// ClusterID is what a StorageClass gives as its clusterID. The default is a hash, which status.info shows. It
	// cannot change.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=36
	// +kubebuilder:validation:Pattern=`^[a-zA-Z0-9_-]+$`
	ClusterID string `json:"clusterID,omitempty"`
	// CSIMetadataRadosNamespace is the namespace of the metadata pool in which ceph-csi keeps its journal. The
	// default is csi. It cannot change.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=1024
	CSIMetadataRadosNamespace string `json:"csiMetadataRadosNamespace,omitempty"`
	// DataPoolName is the name in Ceph of the data pool for new volumes. The default is the filesystem's first.
	DataPoolName string `json:"dataPoolName,omitempty"`
	// Quota limits what the group holds, such as 10Gi.
	Quota *resource.Quantity `json:"quota,omitempty"`
	// Pinning spreads the group over the active MDSs. The default is distributed: 1.
	Pinning PinningSpec `json:"pinning,omitzero"`
}

// PinningSpec says which MDSs serve a directory. At most one field may be set.
type PinningSpec struct {
	// Export pins the group to one rank, or with -1 to none.
	// +kubebuilder:validation:Minimum=-1
	// +kubebuilder:validation:Maximum=256
	Export *int `json:"export,omitempty"`
	// Distributed spreads the group's volumes over all ranks if it is 1.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=1
	Distributed *int `json:"distributed,omitempty"`
	// Random is the share of directories that are pinned to a random rank. Ceph allows 0.01 at most, unless
	// mds_export_ephemeral_random_max is raised.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=1
	Random *float64 `json:"random,omitempty"`
}

// SubVolumeGroupStatus is what the operator last saw of a subvolume group.
type SubVolumeGroupStatus struct {
	ResourceStatus `json:",inline"`
}
