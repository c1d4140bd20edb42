package v1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// ImplicitRadosNamespace as spec.name stands for the pool's unnamed namespace, which is neither made nor removed.
const ImplicitRadosNamespace = "<implicit>"

// CephBlockPoolRadosNamespace is a namespace of a pool, which keeps its RBD images apart from the pool's others.
//
// +genclient
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
// +kubebuilder:object:root=true
// +kubebuilder:resource:shortName=cephbprns;cephrns
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="Phase",type=string,JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name="BlockPool",type=string,JSONPath=`.spec.blockPoolName`
// +kubebuilder:printcolumn:name="ClusterID",type=string,JSONPath=`.status.info.clusterID`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
type CephBlockPoolRadosNamespace struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec is what the user asks for.
	// +required
	Spec RadosNamespaceSpec `json:"spec"`
	// Status is what the operator last saw.
	Status RadosNamespaceStatus `json:"status,omitzero"`
}

// CephBlockPoolRadosNamespaceList is a list of CephBlockPoolRadosNamespace objects.
//
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
// +kubebuilder:object:root=true
type CephBlockPoolRadosNamespaceList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	// Items are the objects.
	Items []CephBlockPoolRadosNamespace `json:"items"`
}

// RadosNamespaceSpec describes a namespace of a pool.
//
// +kubebuilder:validation:XValidation:rule="has(self.name) ? has(oldSelf.name) && self.name == oldSelf.name : !has(oldSelf.name)",message="name is immutable"
// +kubebuilder:validation:XValidation:rule="has(self.clusterID) ? has(oldSelf.clusterID) && self.clusterID == oldSelf.clusterID : !has(oldSelf.clusterID)",message="clusterID is immutable"
type RadosNamespaceSpec struct {
	// BlockPoolName names the CephBlockPool. It cannot change.
	// +required
	// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="blockPoolName is immutable"
	BlockPoolName string `json:"blockPoolName"`
	// Name is the namespace's name in Ceph, or `<implicit>` for the pool's unnamed one. The default is the
	// resource's name. It cannot change.
	Name string `json:"name,omitempty"`
	// ClusterID is what a StorageClass gives as its clusterID. The default is a hash, which status.info shows. It
	// cannot change.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=36
	// +kubebuilder:validation:Pattern=`^[a-zA-Z0-9_-]+$`
	ClusterID string `json:"clusterID,omitempty"`
	// Mirroring asks that the namespace be mirrored. It needs a mirrored pool, and Ceph 20.
	Mirroring *RadosNamespaceMirroringSpec `json:"mirroring,omitempty"`
}

// RadosNamespaceStatus is what the operator last saw of a namespace of a pool.
type RadosNamespaceStatus struct {
	ResourceStatus     `json:",inline"`
	RBDMirroringStatus `json:",inline"`
}
