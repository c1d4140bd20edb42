package v1

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// CephNFS is a group of NFS servers that share one list of exports.
//
// +genclient
// +resourceName=cephnfses
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
// +kubebuilder:object:root=true
// +kubebuilder:resource:path=cephnfses,shortName=nfs
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="Phase",type=string,JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name="Servers",type=integer,JSONPath=`.spec.server.active`
// +kubebuilder:printcolumn:name="Exports",type=string,JSONPath=`.status.info.exports`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.message`,priority=1
type CephNFS struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec is what the user asks for.
	// +required
	Spec NFSSpec `json:"spec"`
	// Status is what the operator last saw.
	Status NFSStatus `json:"status,omitzero"`
}

// CephNFSList is a list of CephNFS objects.
//
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
// +kubebuilder:object:root=true
type CephNFSList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	// Items are the objects.
	Items []CephNFS `json:"items"`
}

// NFSSpec describes a group of NFS servers.
type NFSSpec struct {
	// Server describes the servers.
	Server NFSServerSpec `json:"server,omitzero"`
	// Security says how users are authenticated and looked up.
	Security NFSSecuritySpec `json:"security,omitzero"`
	// RADOS has no effect, as in Rook: the pool is always .nfs, and the RADOS namespace is the resource's name.
	RADOS NFSRADOSSpec `json:"rados,omitzero"`
}

// NFSStatus is what the operator last saw of a group of NFS servers.
type NFSStatus struct {
	ResourceStatus `json:",inline"`

	// Cephx describes the servers' keys.
	Cephx DaemonCephxStatus `json:"cephx,omitzero"`
}

// NFSRADOSSpec once said where the servers keep their state.
type NFSRADOSSpec struct {
	// Pool has no effect.
	Pool string `json:"pool,omitempty"`
	// Namespace has no effect.
	Namespace string `json:"namespace,omitempty"`
}

// NFSServerSpec describes the NFS-Ganesha daemons.
type NFSServerSpec struct {
	// Active is the number of servers, from 1 to 100. Each has a Service of its own.
	Active int `json:"active,omitempty"`
	// Port is the port on which each serves NFS. The default is 2049.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=65535
	Port int32 `json:"port,omitempty"`
	// HostNetwork puts the servers on their nodes' network, or keeps them off it. The default is the cluster's choice.
	HostNetwork *bool `json:"hostNetwork,omitempty"`
	// Image holds NFS-Ganesha and D-Bus. The default is the cluster's Ceph image.
	Image string `json:"image,omitempty"`
	// ImagePullPolicy is the pull policy of that image.
	// +kubebuilder:validation:Enum=IfNotPresent;Always;Never;""
	ImagePullPolicy corev1.PullPolicy `json:"imagePullPolicy,omitempty"`
	// LogLevel is one of NFS-Ganesha's, such as NIV_EVENT or NIV_DEBUG. The default is NIV_INFO.
	LogLevel string `json:"logLevel,omitempty"`
	// Placement says where the pods run.
	Placement Placement `json:"placement,omitzero"`
	// Annotations are added to the pods and their Deployments.
	Annotations map[string]string `json:"annotations,omitempty"`
	// Labels are added to the pods and their Deployments.
	Labels map[string]string `json:"labels,omitempty"`
	// Resources are the servers' requests and limits.
	Resources corev1.ResourceRequirements `json:"resources,omitzero"`
	// PriorityClassName is the pods' priority class.
	PriorityClassName string `json:"priorityClassName,omitempty"`
	// LivenessProbe tunes the liveness probe.
	LivenessProbe ProbeSpec `json:"livenessProbe,omitzero"`
}

// NFSSecuritySpec says how an NFS server's users are authenticated and looked up.
type NFSSecuritySpec struct {
	// Kerberos lets exports ask for krb5, krb5i or krb5p.
	Kerberos *KerberosSpec `json:"kerberos,omitempty"`
	// SSSD looks users and groups up in a directory, such as LDAP.
	SSSD *SSSDSpec `json:"sssd,omitempty"`
}

// KerberosSpec makes an NFS server a service of a Kerberos realm.
type KerberosSpec struct {
	// PrincipalName is the service in the server's principal, <service>/<namespace>-<name>@<realm>. The default is nfs.
	PrincipalName string `json:"principalName,omitempty"`
	// DomainName is the domain of NFSv4's user and group names.
	DomainName string `json:"domainName,omitempty"`
	// ConfigFiles holds Kerberos' configuration, in any number of files. They are mounted at /etc/krb5.conf.rook.
	ConfigFiles MountedFiles `json:"configFiles,omitzero"`
	// KeytabFile holds the principal's keys, in a file named krb5.keytab. Without it, the image's is used.
	KeytabFile MountedFiles `json:"keytabFile,omitzero"`
}

// MountedFiles are files that a pod reads.
type MountedFiles struct {
	// VolumeSource is the volume that holds them.
	VolumeSource *VolumeSource `json:"volumeSource,omitempty"`
}

// SSSDSpec says how SSSD runs.
type SSSDSpec struct {
	// Sidecar runs it in each server's pod.
	Sidecar *SSSDSidecar `json:"sidecar,omitempty"`
}

// SSSDSidecar describes the SSSD container.
type SSSDSidecar struct {
	// Image holds SSSD.
	Image string `json:"image,omitempty"`
	// SSSDConfigFile holds a file named sssd.conf, with mode 0600. Without it, the image's is used.
	SSSDConfigFile MountedFiles `json:"sssdConfigFile,omitzero"`
	// AdditionalFiles are mounted under /etc/sssd/rook-additional.
	AdditionalFiles []SSSDFiles `json:"additionalFiles,omitempty"`
	// DebugLevel is SSSD's, from 1 to 10.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=10
	DebugLevel int `json:"debugLevel,omitempty"`
	// Resources are the container's requests and limits.
	Resources corev1.ResourceRequirements `json:"resources,omitzero"`
}

// SSSDFiles are files to which sssd.conf refers, such as a CA's certificate.
type SSSDFiles struct {
	// SubPath is the path under /etc/sssd/rook-additional.
	SubPath string `json:"subPath,omitempty"`
	// VolumeSource is the volume.
	VolumeSource VolumeSource `json:"volumeSource,omitzero"`
}

// Hostname is that of every server's pod, and so the host in their Kerberos principal.
func (n *CephNFS) Hostname() string { return n.Namespace + "-" + n.Name }

// ServingPort is Port, or its default.
func (s NFSServerSpec) ServingPort() int32 { return cmp.Or(s.Port, 2049) }

// Service is PrincipalName, or its default.
func (k KerberosSpec) Service() string { return cmp.Or(k.PrincipalName, "nfs") }

// Sidecar returns the SSSD container, or nil.
func (s NFSSecuritySpec) Sidecar() *SSSDSidecar {
	if s.SSSD == nil {
		return nil
	}
	return s.SSSD.Sidecar
}

// ToCore returns a copy of the volume as a pod takes it.
func (v *VolumeSource) ToCore() corev1.VolumeSource {
	from := v.DeepCopy()
	return corev1.VolumeSource{
		ConfigMap: from.ConfigMap, Secret: from.Secret, Projected: from.Projected, EmptyDir: from.EmptyDir,
		HostPath: from.HostPath, PersistentVolumeClaim: from.PersistentVolumeClaim,
	}
}
