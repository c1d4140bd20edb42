package v1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// CephObjectStoreAccount is an account of an object store, whose root user makes further users through the IAM API.
//
// +genclient
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="Phase",type=string,JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name="Account",type=string,JSONPath=`.status.accountID`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Message",type=string,priority=1,JSONPath=`.status.message`
type CephObjectStoreAccount struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec is what the user asks for.
	// +required
	Spec ObjectStoreAccountSpec `json:"spec"`
	// Status is what the operator last saw.
	Status ObjectStoreAccountStatus `json:"status,omitzero"`
}

// CephObjectStoreAccountList is a list of CephObjectStoreAccount objects.
//
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
// +kubebuilder:object:root=true
type CephObjectStoreAccountList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	// Items are the objects.
	Items []CephObjectStoreAccount `json:"items"`
}

// ObjectStoreAccountSpec describes an account.
type ObjectStoreAccountSpec struct {
	// Store names a CephObjectStore of the same namespace. It cannot change.
	// +required
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="store is immutable"
	Store string `json:"store"`
	// Name is the account's name, which is unique in the store. The default is the resource's name.
	// +kubebuilder:validation:MaxLength=2048
	// +kubebuilder:validation:Pattern=`^[a-zA-Z0-9 ._-]+$`
	Name string `json:"name,omitempty"`
	// AccountID is RGW and 17 digits. By default one is generated. It cannot change.
	// +kubebuilder:validation:MaxLength=20
	// +kubebuilder:validation:Pattern=`^RGW\d{17}$`
	// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="accountID is immutable"
	AccountID string `json:"accountID,omitempty"`
	// RootUser is the user who may do everything in the account.
	RootUser AccountRootUserSpec `json:"rootUser,omitzero"`
}

// AccountRootUserSpec describes an account's root user.
type AccountRootUserSpec struct {
	// SkipCreate does without the user. One that corvid has made is removed, with its Secret.
	SkipCreate bool `json:"skipCreate,omitempty"`
	// DisplayName is the user's name in IAM. The default is root-<the resource's name>.
	// +kubebuilder:validation:MaxLength=64
	// +kubebuilder:validation:Pattern=`^[\w+=,.@-]+$`
	DisplayName string `json:"displayName,omitempty"`
}

// ObjectStoreAccountStatus is what the operator last saw of an account.
type ObjectStoreAccountStatus struct {
	ResourceStatus `json:",inline"`
	// AccountID is the account's id.
	AccountID string `json:"accountID,omitempty"`
	// RootAccountSecretName names the Secret with the root user's key.
	RootAccountSecretName string `json:"rootAccountSecretName,omitempty"`
}
