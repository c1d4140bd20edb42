package v1

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// CephObjectStoreUser is an S3 user, whose keys are kept in a Secret.
//
// +genclient
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
// +kubebuilder:object:root=true
// +kubebuilder:resource:shortName=rcou;objectuser;cephosu
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="Phase",type=string,JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Message",type=string,priority=1,JSONPath=`.status.message`
type CephObjectStoreUser struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec is what the user asks for.
	// +required
	Spec ObjectStoreUserSpec `json:"spec"`
	// Status is what the operator last saw.
	Status ObjectStoreUserStatus `json:"status,omitzero"`
}

// CephObjectStoreUserList is a list of CephObjectStoreUser objects.
//
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
// +kubebuilder:object:root=true
type CephObjectStoreUserList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	// Items are the objects.
	Items []CephObjectStoreUser `json:"items"`
}

// ObjectStoreUserSpec describes an S3 user.
type ObjectStoreUserSpec struct {
	// Store names the CephObjectStore.
	Store string `json:"store,omitempty"`
	// ClusterNamespace is the store's namespace, if it is not the user's.
	ClusterNamespace string `json:"clusterNamespace,omitempty"`
	// DisplayName is shown in listings. The default is the resource's name.
	DisplayName string `json:"displayName,omitempty"`
	// Quotas limit what the user stores.
	Quotas *UserQuotaSpec `json:"quotas,omitempty"`
	// Capabilities give access to the admin API.
	Capabilities *UserCapabilities `json:"capabilities,omitempty"`
	// Keys are the user's keys. By default one is generated.
	Keys []UserKeySpec `json:"keys,omitempty"`
	// OpMask are the operations that the user may do. Left out, it allows all; empty, none.
	// +kubebuilder:validation:items:Enum="read";"write";"delete"
	OpMask []string `json:"opMask,omitzero"`
	// AccountRef puts the user in an account, which owns its buckets and says what it may do. A user cannot leave an account.
	AccountRef AccountRef `json:"accountRef,omitzero"`
}

// ObjectStoreUserStatus is what the operator last saw of an S3 user.
type ObjectStoreUserStatus struct {
	ResourceStatus `json:",inline"`
}

// UserQuotaSpec limits what an S3 user stores.
type UserQuotaSpec struct {
	// MaxBuckets is the limit in buckets. The default is 1000.
	MaxBuckets *int `json:"maxBuckets,omitempty"`
	// MaxSize is the limit in bytes.
	MaxSize *resource.Quantity `json:"maxSize,omitempty"`
	// MaxObjects is the limit in objects.
	MaxObjects *int64 `json:"maxObjects,omitempty"`
}

// UserKeySpec is an S3 key pair from Secrets.
type UserKeySpec struct {
	// AccessKeyRef selects the access key.
	AccessKeyRef *corev1.SecretKeySelector `json:"accessKeyRef,omitempty"`
	// SecretKeyRef selects the secret key.
	SecretKeyRef *corev1.SecretKeySelector `json:"secretKeyRef,omitempty"`
}

// AccountRef names an account of an object store.
type AccountRef struct {
	// Name names a CephObjectStoreAccount of the same namespace and store.
	Name string `json:"name,omitempty"`
}

// UserCapabilities give access to the admin API, by area. Each is "*", "read", "write" or "read, write".
type UserCapabilities struct {
	// Accounts covers accounts.
	// +kubebuilder:validation:Enum="*";"read";"write";"read, write"
	Accounts string `json:"accounts,omitempty"`
	// AMZCache covers the cache API.
	// +kubebuilder:validation:Enum="*";"read";"write";"read, write"
	AMZCache string `json:"amz-cache,omitempty"`
	// Bilog covers bucket index logs.
	// +kubebuilder:validation:Enum="*";"read";"write";"read, write"
	Bilog string `json:"bilog,omitempty"`
	// Bucket is another spelling of buckets.
	// +kubebuilder:validation:Enum="*";"read";"write";"read, write"
	Bucket string `json:"bucket,omitempty"`
	// Buckets covers buckets.
	// +kubebuilder:validation:Enum="*";"read";"write";"read, write"
	Buckets string `json:"buckets,omitempty"`
	// Datalog covers the data log.
	// +kubebuilder:validation:Enum="*";"read";"write";"read, write"
	Datalog string `json:"datalog,omitempty"`
	// Info covers facts about the cluster.
	// +kubebuilder:validation:Enum="*";"read";"write";"read, write"
	Info string `json:"info,omitempty"`
	// Mdlog covers the metadata log.
	// +kubebuilder:validation:Enum="*";"read";"write";"read, write"
	Mdlog string `json:"mdlog,omitempty"`
	// Metadata covers metadata.
	// +kubebuilder:validation:Enum="*";"read";"write";"read, write"
	Metadata string `json:"metadata,omitempty"`
	// OIDCProvider covers OpenID Connect providers.
	// +kubebuilder:validation:Enum="*";"read";"write";"read, write"
	OIDCProvider string `json:"oidc-provider,omitempty"`
	// Ratelimit covers rate limits.
	// +kubebuilder:validation:Enum="*";"read";"write";"read, write"
	Ratelimit string `json:"ratelimit,omitempty"`
	// Roles covers roles.
	// +kubebuilder:validation:Enum="*";"read";"write";"read, write"
	Roles string `json:"roles,omitempty"`
	// Usage covers usage statistics.
	// +kubebuilder:validation:Enum="*";"read";"write";"read, write"
	Usage string `json:"usage,omitempty"`
	// User is another spelling of users.
	// +kubebuilder:validation:Enum="*";"read";"write";"read, write"
	User string `json:"user,omitempty"`
	// UserPolicy covers users' policies.
	// +kubebuilder:validation:Enum="*";"read";"write";"read, write"
	UserPolicy string `json:"user-policy,omitempty"`
	// UserInfoWithoutKeys covers users without their keys.
	// +kubebuilder:validation:Enum="*";"read";"write";"read, write"
	UserInfoWithoutKeys string `json:"userInfoWithoutKeys,omitempty"`
	// Users covers users.
	// +kubebuilder:validation:Enum="*";"read";"write";"read, write"
	Users string `json:"users,omitempty"`
	// Zone covers zones.
	// +kubebuilder:validation:Enum="*";"read";"write";"read, write"
	Zone string `json:"zone,omitempty"`
}
