package v1

import (
	corev1 "k8s.io/api/core/v1"
)

// GatewaySpec describes the RGW daemons.
type GatewaySpec struct {
	// Instances is the number of pods. The default is 1.
	// +kubebuilder:validation:Minimum=0
	Instances int32 `json:"instances,omitempty"`
	// Port is the Service's http port. It or securePort is required.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=65535
	Port int32 `json:"port,omitempty"`
	// SecurePort is the Service's https port.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=65535
	SecurePort int32 `json:"securePort,omitempty"`
	// SSLCertificateRef names a TLS Secret, or a Secret whose key cert holds the certificate and its key.
	SSLCertificateRef string `json:"sslCertificateRef,omitempty"`
	// CABundleRef names a Secret whose key cabundle holds authorities that the gateway trusts.
	CABundleRef string `json:"caBundleRef,omitempty"`
	// HostNetwork overrides the cluster's choice of network for gateways.
	HostNetwork *bool `json:"hostNetwork,omitempty"`
	// Placement says where the pods run.
	Placement Placement `json:"placement,omitzero"`
	// Annotations are added to the pods and their Deployment.
	Annotations map[string]string `json:"annotations,omitempty"`
	// Labels are added to the pods and their Deployment.
	Labels map[string]string `json:"labels,omitempty"`
	// Resources are the daemons' requests and limits.
	Resources corev1.ResourceRequirements `json:"resources,omitzero"`
	// PriorityClassName is the pods' priority class.
	PriorityClassName string `json:"priorityClassName,omitempty"`
	// Service describes the Service.
	Service GatewayServiceSpec `json:"service,omitzero"`
	// ExternalRGWEndpoints are gateways that run elsewhere. With them, none is started.
	ExternalRGWEndpoints []GatewayEndpoint `json:"externalRgwEndpoints,omitempty"`
	// RGWConfig holds Ceph options for the gateways, applied live.
	RGWConfig map[string]string `json:"rgwConfig,omitempty"`
	// RGWConfigFromSecret is like rgwConfig, with values read from Secrets.
	RGWConfigFromSecret map[string]corev1.SecretKeySelector `json:"rgwConfigFromSecret,omitempty"`
	// RGWCommandFlags holds Ceph options passed as arguments. Changing them restarts the gateways.
	RGWCommandFlags map[string]string `json:"rgwCommandFlags,omitempty"`
	// DashboardEnabled lets Ceph's dashboard, if that is on, manage the store. The default is true.
	DashboardEnabled *bool `json:"dashboardEnabled,omitempty"`
	// DisableMultisiteSyncTraffic keeps these gateways out of multisite replication.
	DisableMultisiteSyncTraffic bool `json:"disableMultisiteSyncTraffic,omitempty"`
	// OpsLogSidecar asks for a container that prints the operations log.
	OpsLogSidecar *OpsLogSidecarSpec `json:"opsLogSidecar,omitempty"`
	// ReadAffinity picks the copy that gateways read.
	ReadAffinity *GatewayReadAffinity `json:"readAffinity,omitempty"`
	// AdditionalVolumeMounts are mounted under /var/rgw.
	AdditionalVolumeMounts []AdditionalVolumeMount `json:"additionalVolumeMounts,omitempty"`
}

// GatewayServiceSpec describes the gateways' Service.
type GatewayServiceSpec struct {
	// Annotations are added to the Service.
	Annotations map[string]string `json:"annotations,omitempty"`
	// Labels are added to the Service.
	Labels map[string]string `json:"labels,omitempty"`
}

// GatewayEndpoint is a gateway that runs elsewhere.
type GatewayEndpoint struct {
	// IP is its address.
	IP string `json:"ip,omitempty"`
	// Hostname is its DNS name.
	Hostname string `json:"hostname,omitempty"`
}

// OpsLogSidecarSpec describes the container that prints the operations log.
type OpsLogSidecarSpec struct {
	// Resources are its requests and limits.
	Resources corev1.ResourceRequirements `json:"resources,omitzero"`
}

// GatewayReadAffinity picks the copy that gateways read.
type GatewayReadAffinity struct {
	// Type is localize for the nearest, balance for any, or default for the primary.
	// +kubebuilder:validation:Enum="localize";"balance";"default"
	Type string `json:"type,omitempty"`
}

// AdditionalVolumeMount is a volume for the gateways.
type AdditionalVolumeMount struct {
	// SubPath is the directory under /var/rgw.
	SubPath string `json:"subPath,omitempty"`
	// VolumeSource is the volume.
	VolumeSource VolumeSource `json:"volumeSource,omitzero"`
}

// VolumeSource is a volume of one of the kinds that suit configuration files.
type VolumeSource struct {
	// ConfigMap mounts a ConfigMap.
	ConfigMap *corev1.ConfigMapVolumeSource `json:"configMap,omitempty"`
	// Secret mounts a Secret.
	Secret *corev1.SecretVolumeSource `json:"secret,omitempty"`
	// Projected mounts several sources in one directory.
	Projected *corev1.ProjectedVolumeSource `json:"projected,omitempty"`
	// EmptyDir mounts an empty directory.
	EmptyDir *corev1.EmptyDirVolumeSource `json:"emptyDir,omitempty"`
	// HostPath mounts a path of the node.
	HostPath *corev1.HostPathVolumeSource `json:"hostPath,omitempty"`
	// PersistentVolumeClaim mounts a claim.
	PersistentVolumeClaim *corev1.PersistentVolumeClaimVolumeSource `json:"persistentVolumeClaim,omitempty"`
}
