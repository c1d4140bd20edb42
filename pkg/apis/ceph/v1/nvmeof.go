package v1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// CephNVMeOFGateway is a group of NVMe over Fabrics gateways. corvid starts none, and leaves those that Rook made as they are.
//
// +genclient
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
// +kubebuilder:object:root=true
// +kubebuilder:resource:shortName=nvmeof
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="Phase",type=string,JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.message`
type CephNVMeOFGateway struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec is what the user asks for.
	// +required
	Spec NVMeOFGatewaySpec `json:"spec"`
	// Status is what the operator last saw.
	Status NVMeOFGatewayStatus `json:"status,omitzero"`
}

// CephNVMeOFGatewayList is a list of CephNVMeOFGateway objects.
//
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
// +kubebuilder:object:root=true
type CephNVMeOFGatewayList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	// Items are the objects.
	Items []CephNVMeOFGateway `json:"items"`
}

// NVMeOFGatewaySpec describes a group of NVMe over Fabrics gateways.
type NVMeOFGatewaySpec struct {
	// Group is the gateways' ANA group.
	Group string `json:"group,omitempty"`
	// Instances is the number of gateways.
	// +kubebuilder:validation:Minimum=0
	Instances int `json:"instances,omitempty"`
	// Image is the gateways' image.
	Image string `json:"image,omitempty"`
	// ConfigMapRef names a ConfigMap with their whole configuration.
	ConfigMapRef string `json:"configMapRef,omitempty"`
	// NVMeOFConfig overrides their configuration, by section and then by name.
	NVMeOFConfig map[string]map[string]string `json:"nvmeofConfig,omitempty"`
	// Ports are their ports.
	Ports NVMeOFPorts `json:"ports,omitzero"`
	// HostNetwork overrides the cluster's choice of network for them.
	HostNetwork *bool `json:"hostNetwork,omitempty"`
	// Placement says where the pods run.
	Placement Placement `json:"placement,omitzero"`
	// Annotations are for the pods and their Deployments.
	Annotations map[string]string `json:"annotations,omitempty"`
	// Labels are for the pods and their Deployments.
	Labels map[string]string `json:"labels,omitempty"`
	// Resources are the gateways' requests and limits.
	Resources corev1.ResourceRequirements `json:"resources,omitzero"`
	// PriorityClassName is the pods' priority class.
	PriorityClassName string `json:"priorityClassName,omitempty"`
	// LivenessProbe tunes the liveness probe.
	LivenessProbe *ProbeSpec `json:"livenessProbe,omitempty"`
}

// NVMeOFPorts are the ports of an NVMe over Fabrics gateway.
type NVMeOFPorts struct {
	// IOPort carries the data.
	IOPort int32 `json:"ioPort,omitempty"`
	// GatewayPort serves the management API.
	GatewayPort int32 `json:"gatewayPort,omitempty"`
	// MonitorPort is that of the gateway's client of the mons.
	MonitorPort int32 `json:"monitorPort,omitempty"`
	// DiscoveryPort serves discovery.
	DiscoveryPort int32 `json:"discoveryPort,omitempty"`
}

// NVMeOFGatewayStatus is what the operator last saw of a group of NVMe over Fabrics gateways.
type NVMeOFGatewayStatus struct {
	ResourceStatus `json:",inline"`

	// Cephx is as Rook left it.
	Cephx DaemonCephxStatus `json:"cephx,omitzero"`
}
