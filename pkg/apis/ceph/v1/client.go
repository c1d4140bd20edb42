package v1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// CephClient is a Ceph user, whose key is kept in a Secret.
//
// +genclient
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
// +kubebuilder:object:root=true
// +kubebuilder:resource:shortName=cephcl
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="Phase",type=string,JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Message",type=string,priority=1,JSONPath=`.status.message`
type CephClient struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec is what the user asks for.
	// +required
	Spec ClientSpec `json:"spec"`
	// Status is what the operator last saw.
	Status ClientStatus `json:"status,omitzero"`
}

// CephClientList is a list of CephClient objects.
//
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
// +kubebuilder:object:root=true
type CephClientList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	// Items are the objects.
	Items []CephClient `json:"items"`
}

// ClientSpec describes a Ceph user.
type ClientSpec struct {
	// Caps are the user's capabilities. Keys: mon, mgr, osd, mds.
	Caps map[string]string `json:"caps,omitempty"`
	// Name is the user's name without "client.". The default is the resource's name.
	Name string `json:"name,omitempty"`
	// SecretName names the Secret. The default is rook-ceph-client- and the resource's name.
	SecretName string `json:"secretName,omitempty"`
	// RemoveSecret keeps no Secret for the user.
	RemoveSecret bool `json:"removeSecret,omitempty"`
	// Security describes the user's key.
	Security ClientSecuritySpec `json:"security,omitzero"`
}

// ClientSecuritySpec describes a Ceph user's key.
type ClientSecuritySpec struct {
	// Cephx gives its type and rotation.
	Cephx CephxSpec `json:"cephx,omitzero"`
}

// ClientStatus is what the operator last saw of a Ceph user.
type ClientStatus struct {
	ResourceStatus `json:",inline"`

	// Cephx describes the user's key.
	Cephx CephxStatus `json:"cephx,omitzero"`
}
