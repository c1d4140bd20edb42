package v1

// ClusterSecuritySpec describes a cluster's keys and their rotation.
type ClusterSecuritySpec struct {
	// Cephx describes the keys by which daemons and clients authenticate.
	Cephx ClusterCephxSpec `json:"cephx,omitzero"`
	// KMS names a store for the passphrases of encrypted OSDs on claims: Vault or KMIP. The default is Secrets.
	KMS KMSSpec `json:"kms,omitzero"`
	// KeyRotation asks that the passphrases of encrypted OSDs on claims be rotated.
	KeyRotation KeyRotationSpec `json:"keyRotation,omitzero"`
}

// ClusterCephxSpec describes the keys by which daemons and clients authenticate.
type ClusterCephxSpec struct {
	// Daemon covers the keys of Ceph's daemons and the admin key.
	Daemon CephxSpec `json:"daemon,omitzero"`
	// CSI covers the keys of ceph-csi.
	CSI CSICephxSpec `json:"csi,omitzero"`
	// RBDMirrorPeer covers the key of RBD mirroring peers. After a rotation, each peer needs the new token.
	RBDMirrorPeer CephxSpec `json:"rbdMirrorPeer,omitzero"`
	// AllowedCiphers are the key types that the mons accept. A new cluster takes only aes256k if every node can mount with it,
	// and otherwise both.
	// +kubebuilder:validation:items:Enum="aes";"aes256k"
	AllowedCiphers []string `json:"allowedCiphers,omitempty"`
}

// CephxSpec describes a group of cephx keys.
type CephxSpec struct {
	// KeyRotationPolicy is Disabled, the default, or KeyGeneration.
	// +kubebuilder:validation:Enum="";"Disabled";"KeyGeneration"
	KeyRotationPolicy string `json:"keyRotationPolicy,omitempty"`
	// KeyGeneration rotates the keys when it exceeds the generation in status, under the policy KeyGeneration.
	// It cannot fall.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=4294967295
	// +kubebuilder:validation:Format=int64
	KeyGeneration uint32 `json:"keyGeneration,omitempty"`
	// KeyType is the type of new keys: aes or aes256k. Kernels before Linux 7.0 read only aes.
	// +kubebuilder:validation:Enum="aes";"aes256k"
	KeyType string `json:"keyType,omitempty"`
}

// CSICephxSpec describes the keys of ceph-csi.
type CSICephxSpec struct {
	CephxSpec `json:",inline"`

	// KeepPriorKeyCountMax is how many earlier generations stay valid for volumes that are mounted, at most
	// 10.
	// +kubebuilder:validation:Minimum=0
	KeepPriorKeyCountMax int `json:"keepPriorKeyCountMax,omitempty"`
}

// KMSSpec names a key management service.
type KMSSpec struct {
	// ConnectionDetails say how to reach the service.
	ConnectionDetails map[string]string `json:"connectionDetails,omitempty"`
	// TokenSecretName names the Secret with its token.
	TokenSecretName string `json:"tokenSecretName,omitempty"`
}

// KeyRotationSpec asks that encryption keys be rotated.
type KeyRotationSpec struct {
	// Enabled asks for the rotation.
	Enabled bool `json:"enabled,omitempty"`
	// Schedule is in cron's format, and in UTC. The default is @weekly.
	Schedule string `json:"schedule,omitempty"`
}

// CephxStatus describes a group of cephx keys as they are.
type CephxStatus struct {
	// KeyGeneration is the generation in use.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=4294967295
	// +kubebuilder:validation:Format=int64
	KeyGeneration uint32 `json:"keyGeneration,omitempty"`
	// KeyCephVersion is the version of Ceph that made the keys.
	KeyCephVersion string `json:"keyCephVersion,omitempty"`
	// KeyType is the keys' type.
	KeyType string `json:"keyType,omitempty"`
}

// CSICephxStatus describes the keys of ceph-csi as they are.
type CSICephxStatus struct {
	CephxStatus `json:",inline"`

	// PriorKeyCount is the number of earlier generations that are still valid.
	PriorKeyCount int `json:"priorKeyCount,omitempty"`
}

// ClusterCephxStatus describes a cluster's cephx keys as they are.
type ClusterCephxStatus struct {
	// Admin is the key of client.admin.
	Admin CephxStatus `json:"admin,omitzero"`
	// Mon is the mons' key.
	Mon CephxStatus `json:"mon,omitzero"`
	// Mgr covers the mgrs' keys.
	Mgr CephxStatus `json:"mgr,omitzero"`
	// OSD covers the OSDs' keys.
	OSD CephxStatus `json:"osd,omitzero"`
	// CSI covers the keys of ceph-csi.
	CSI CSICephxStatus `json:"csi,omitzero"`
	// RBDMirrorPeer is the key of RBD mirroring peers.
	RBDMirrorPeer CephxStatus `json:"rbdMirrorPeer,omitzero"`
	// CrashCollector is the crash collectors' key.
	CrashCollector CephxStatus `json:"crashCollector,omitzero"`
	// CephExporter is the exporters' key.
	CephExporter CephxStatus `json:"cephExporter,omitzero"`
}

// DaemonCephxStatus describes the keys of a resource's daemons.
type DaemonCephxStatus struct {
	// Daemon covers those keys.
	Daemon CephxStatus `json:"daemon,omitzero"`
}
