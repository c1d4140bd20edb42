package v1alpha1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

// Phase sums up a claim or a bucket in one word.
type Phase string

// The phases of claims and buckets.
const (
	PhasePending  Phase = "Pending"
	PhaseBound    Phase = "Bound"
	PhaseReleased Phase = "Released"
	PhaseFailed   Phase = "Failed"
)

// ObjectBucketClaim asks for an S3 bucket. A ConfigMap and a Secret of the same name say how to reach it.
//
// +genclient
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
// +kubebuilder:object:root=true
// +kubebuilder:resource:shortName=obc;obcs
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="Storage-Class",type=string,JSONPath=`.spec.storageClassName`
// +kubebuilder:printcolumn:name="Phase",type=string,JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
type ObjectBucketClaim struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec is what the user asks for.
	// +required
	Spec ObjectBucketClaimSpec `json:"spec"`
	// Status is what the operator last saw.
	Status ObjectBucketClaimStatus `json:"status,omitzero"`
}

// ObjectBucketClaimList is a list of ObjectBucketClaim objects.
//
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
// +kubebuilder:object:root=true
type ObjectBucketClaimList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	// Items are the objects.
	Items []ObjectBucketClaim `json:"items"`
}

// ObjectBucketClaimSpec describes the bucket that is wanted.
type ObjectBucketClaimSpec struct {
	// StorageClassName names the StorageClass, which names the object store.
	StorageClassName string `json:"storageClassName,omitempty"`
	// BucketName is the bucket's exact name.
	BucketName string `json:"bucketName,omitempty"`
	// GenerateBucketName is the start of a generated name.
	GenerateBucketName string `json:"generateBucketName,omitempty"`
	// ObjectBucketName names the ObjectBucket that is bound to the claim.
	ObjectBucketName string `json:"objectBucketName,omitempty"`
	// AdditionalConfig holds quotas and other settings, such as maxObjects and maxSize.
	AdditionalConfig map[string]string `json:"additionalConfig,omitempty"`
}

// ObjectBucketClaimStatus is what the operator last saw of a claim.
type ObjectBucketClaimStatus struct {
	// Phase is Pending, Bound, Released or Failed.
	Phase Phase `json:"phase,omitempty"`
	// Conditions say what the claim waits for, or why it failed.
	Conditions []cephv1.Condition `json:"conditions,omitempty"`
	// Warnings deserve attention but stop nothing.
	Warnings []cephv1.Warning `json:"warnings,omitempty"`
	// Message says what the claim waits for, or why it failed.
	Message string `json:"message,omitempty"`
	// ObservedGeneration is the generation of the spec that the status describes.
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`
}

// ObjectBucket records the bucket that was provided for a claim.
//
// +genclient
// +genclient:nonNamespaced
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
// +kubebuilder:object:root=true
// +kubebuilder:resource:shortName=ob;obs,scope=Cluster
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="Storage-Class",type=string,JSONPath=`.spec.storageClassName`
// +kubebuilder:printcolumn:name="Claim-Namespace",type=string,JSONPath=`.spec.claimRef.namespace`
// +kubebuilder:printcolumn:name="Claim-Name",type=string,JSONPath=`.spec.claimRef.name`
// +kubebuilder:printcolumn:name="Reclaim-Policy",type=string,JSONPath=`.spec.reclaimPolicy`
// +kubebuilder:printcolumn:name="Phase",type=string,JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
type ObjectBucket struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec is what the user asks for.
	// +required
	Spec ObjectBucketSpec `json:"spec"`
	// Status is what the operator last saw.
	Status ObjectBucketStatus `json:"status,omitzero"`
}

// ObjectBucketList is a list of ObjectBucket objects.
//
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
// +kubebuilder:object:root=true
type ObjectBucketList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	// Items are the objects.
	Items []ObjectBucket `json:"items"`
}

// ObjectBucketSpec describes a bucket that was provided.
type ObjectBucketSpec struct {
	// StorageClassName names the claim's StorageClass.
	StorageClassName string `json:"storageClassName,omitempty"`
	// ReclaimPolicy is Delete or Retain: what becomes of the bucket when its claim is deleted.
	ReclaimPolicy corev1.PersistentVolumeReclaimPolicy `json:"reclaimPolicy,omitempty"`
	// ClaimRef identifies the claim.
	// +kubebuilder:pruning:PreserveUnknownFields
	ClaimRef *corev1.ObjectReference `json:"claimRef,omitempty"`
	// Endpoint says where the bucket is.
	Endpoint Endpoint `json:"endpoint,omitzero"`
	// Authentication is always empty: keys are in the claim's Secret.
	Authentication *Authentication `json:"authentication,omitempty"`
	// AdditionalState holds cephUser, objectStoreName and objectStoreNamespace.
	AdditionalState map[string]string `json:"additionalState,omitempty"`
}

// Endpoint says where a bucket is.
type Endpoint struct {
	// BucketHost is the host name of the S3 service.
	BucketHost string `json:"bucketHost,omitempty"`
	// BucketPort is its port.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=65535
	BucketPort int32 `json:"bucketPort,omitempty"`
	// BucketName is the bucket's name.
	BucketName string `json:"bucketName,omitempty"`
	// Region is the S3 region.
	Region string `json:"region,omitempty"`
	// SubRegion is the S3 sub-region.
	SubRegion string `json:"subRegion,omitempty"`
	// AdditionalConfig holds the claim's settings as last applied.
	AdditionalConfig map[string]string `json:"additionalConfig,omitempty"`
}

// Authentication is empty: keys are in the claim's Secret.
type Authentication struct {
}

// ObjectBucketStatus is what the operator last saw of a bucket.
type ObjectBucketStatus struct {
	// Phase is Bound, Released or Failed.
	Phase Phase `json:"phase,omitempty"`
}
