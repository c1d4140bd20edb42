package v1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// CephCOSIDriver runs Ceph's driver for the Container Object Storage Interface. One serves all clusters.
//
// +genclient
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
// +kubebuilder:object:root=true
// +kubebuilder:resource:shortName=cephcosi
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="Phase",type=string,JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name="Strategy",type=string,JSONPath=`.spec.deploymentStrategy`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.message`
type CephCOSIDriver struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec is what the user asks for.
	// +required
	Spec COSIDriverSpec `json:"spec"`
	// Status is what the operator last saw.
	Status ResourceStatus `json:"status,omitzero"`
}

// CephCOSIDriverList is a list of CephCOSIDriver objects.
//
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
// +kubebuilder:object:root=true
type CephCOSIDriverList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	// Items are the objects.
	Items []CephCOSIDriver `json:"items"`
}

// COSIStrategy says when the COSI driver runs.
type COSIStrategy string

// The strategies.
const (
	COSINever  COSIStrategy = "Never"
	COSIAuto   COSIStrategy = "Auto"
	COSIAlways COSIStrategy = "Always"
)

// COSIDriverSpec describes the COSI driver.
type COSIDriverSpec struct {
	// DeploymentStrategy says when the driver runs: Never, the default; Auto, while any CephObjectStore exists; or Always.
	// +kubebuilder:validation:Enum="Never";"Auto";"Always"
	DeploymentStrategy COSIStrategy `json:"deploymentStrategy,omitempty"`
	// Image is the driver's image. The default is quay.io/ceph/cosi:v0.1.4.
	Image string `json:"image,omitempty"`
	// ObjectProvisionerImage is the sidecar's image. The default is gcr.io/k8s-staging-sig-storage/objectstorage-sidecar:v0.2.2.
	ObjectProvisionerImage string `json:"objectProvisionerImage,omitempty"`
	// Placement says where the pod runs.
	Placement Placement `json:"placement,omitzero"`
	// Resources are the driver's requests and limits.
	Resources corev1.ResourceRequirements `json:"resources,omitzero"`
}
