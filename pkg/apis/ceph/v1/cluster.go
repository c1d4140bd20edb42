package v1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// CephCluster is one Ceph cluster. A namespace holds at most one.
//
// +genclient
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
// +kubebuilder:object:root=true
// +kubebuilder:resource:shortName=ceph
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="DataDirHostPath",type=string,JSONPath=`.spec.dataDirHostPath`
// +kubebuilder:printcolumn:name="MonCount",type=string,JSONPath=`.spec.mon.count`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Phase",type=string,JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.message`
// +kubebuilder:printcolumn:name="Health",type=string,JSONPath=`.status.ceph.health`
// +kubebuilder:printcolumn:name="External",type=boolean,JSONPath=`.spec.external.enable`
// +kubebuilder:printcolumn:name="FSID",type=string,JSONPath=`.status.ceph.fsid`
type CephCluster struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec is what the user asks for.
	// +required
	Spec ClusterSpec `json:"spec"`
	// Status is what the operator last saw.
	Status ClusterStatus `json:"status,omitzero"`
}

// CephClusterList is a list of CephCluster objects.
//
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
// +kubebuilder:object:root=true
type CephClusterList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	// Items are the objects.
	Items []CephCluster `json:"items"`
}

// ClusterSpec describes a Ceph cluster.
type ClusterSpec struct {
	// CephVersion is the image that all Ceph daemons run.
	CephVersion CephVersionSpec `json:"cephVersion,omitzero"`
	// DataDirHostPath is the directory on each node for mon stores, logs and crash reports. It must be
	// absolute, and cannot change once the cluster exists.
	DataDirHostPath string `json:"dataDirHostPath,omitempty"`
	// Mon describes the monitors.
	Mon MonSpec `json:"mon,omitzero"`
	// Mgr describes the managers.
	Mgr MgrSpec `json:"mgr,omitzero"`
	// Storage selects the nodes, disks and claims that become OSDs.
	Storage StorageSpec `json:"storage,omitzero"`
	// Network says how daemons reach each other and are reached.
	Network NetworkSpec `json:"network,omitzero"`
	// Dashboard describes Ceph's dashboard.
	Dashboard DashboardSpec `json:"dashboard,omitzero"`
	// Monitoring describes Ceph's Prometheus metrics.
	Monitoring MonitoringSpec `json:"monitoring,omitzero"`
	// CrashCollector describes the daemon that posts crash reports to Ceph.
	CrashCollector CrashCollectorSpec `json:"crashCollector,omitzero"`
	// LogCollector describes log files on the nodes and their rotation.
	LogCollector LogCollectorSpec `json:"logCollector,omitzero"`
	// DisruptionManagement describes how node drains are guarded.
	DisruptionManagement DisruptionManagementSpec `json:"disruptionManagement,omitzero"`
	// HealthCheck tunes the operator's checks and the daemons' probes.
	HealthCheck HealthCheckSpec `json:"healthCheck,omitzero"`
	// Security describes keys and their rotation.
	Security ClusterSecuritySpec `json:"security,omitzero"`
	// CSI holds what the operator passes on to ceph-csi.
	CSI CSISpec `json:"csi,omitzero"`
	// External connects to a Ceph cluster that runs elsewhere.
	External ExternalSpec `json:"external,omitzero"`
	// CleanupPolicy says what happens to the data when the CephCluster is deleted.
	CleanupPolicy CleanupPolicySpec `json:"cleanupPolicy,omitzero"`
	// CephConfig holds options for Ceph's configuration database, by section and then by name. An option that
	// leaves the spec is unset.
	CephConfig map[string]map[string]string `json:"cephConfig,omitempty"`
	// CephConfigFromSecret is like cephConfig, with values read from Secrets. On a clash cephConfig wins.
	CephConfigFromSecret map[string]map[string]corev1.SecretKeySelector `json:"cephConfigFromSecret,omitempty"`
	// Placement says where pods run. Keys: all, mon, arbiter, mgr, osd, prepareosd, cleanup. A daemon's field
	// replaces that of all; tolerations add up.
	Placement map[string]Placement `json:"placement,omitempty"`
	// Annotations are added to objects. Keys: all, mon, mgr, osd, prepareosd, crashcollector, exporter,
	// dashboard, cleanup, keyrotation, cmdreporter, clusterMetadata. On a clash all wins.
	Annotations map[string]map[string]string `json:"annotations,omitempty"`
	// Labels are added to objects. Keys: all, mon, mgr, osd, prepareosd, crashcollector, exporter, dashboard,
	// cleanup, keyrotation, cmdreporter, monitoring. On a clash all wins.
	Labels map[string]map[string]string `json:"labels,omitempty"`
	// Resources are the containers' requests and limits. Keys: mon, mgr, mgr-sidecar, osd, osd-CLASS,
	// prepareosd, crashcollector, exporter, logcollector, cleanup, cmd-reporter.
	Resources map[string]corev1.ResourceRequirements `json:"resources,omitempty"`
	// PriorityClassNames are the pods' priority classes. Keys: all, mon, mgr, osd, cleanup, crashcollector,
	// exporter. The specific key wins.
	PriorityClassNames map[string]string `json:"priorityClassNames,omitempty"`
	// SkipUpgradeChecks restarts daemons without asking Ceph whether that is safe.
	SkipUpgradeChecks bool `json:"skipUpgradeChecks,omitempty"`
	// ContinueUpgradeAfterChecksEvenIfNotHealthy goes on with a rollout when Ceph says that a daemon other
	// than a mon cannot be spared.
	ContinueUpgradeAfterChecksEvenIfNotHealthy bool `json:"continueUpgradeAfterChecksEvenIfNotHealthy,omitempty"`
	// UpgradeOSDRequiresHealthyPGs restarts OSDs only while all placement groups are clean.
	UpgradeOSDRequiresHealthyPGs bool `json:"upgradeOSDRequiresHealthyPGs,omitempty"`
	// WaitTimeoutForHealthyOSDInMinutes is how long a rollout waits for an OSD to become safe to stop before
	// continueUpgradeAfterChecksEvenIfNotHealthy applies. The default is 10.
	// +kubebuilder:validation:Minimum=0
	WaitTimeoutForHealthyOSDInMinutes int `json:"waitTimeoutForHealthyOSDInMinutes,omitempty"`
	// RemoveOSDsIfOutAndSafeToRemove deletes the Deployment of an OSD that is down, out and safe to destroy.
	RemoveOSDsIfOutAndSafeToRemove bool `json:"removeOSDsIfOutAndSafeToRemove,omitempty"`
}

// CephVersionSpec names the Ceph image.
type CephVersionSpec struct {
	// Image is a container image with Ceph 18, 19 or 20. Changing it upgrades the cluster.
	Image string `json:"image,omitempty"`
	// AllowUnsupported accepts an image with another release of Ceph.
	AllowUnsupported bool `json:"allowUnsupported,omitempty"`
	// ImagePullPolicy is the pull policy of the image. The default is IfNotPresent.
	// +kubebuilder:validation:Enum="IfNotPresent";"Always";"Never";""
	ImagePullPolicy corev1.PullPolicy `json:"imagePullPolicy,omitempty"`
}

// ExternalSpec connects to a Ceph cluster that runs elsewhere.
//
// +kubebuilder:pruning:PreserveUnknownFields
type ExternalSpec struct {
	// Enable runs no mons, mgrs or OSDs, and connects with the imported identity instead.
	Enable bool `json:"enable,omitempty"`

	// UnknownKeys are the keys of the decoded object that are not fields of this type.
	UnknownKeys []string `json:"-"`
}

// CleanupPolicySpec says what happens to the data when the CephCluster is deleted.
type CleanupPolicySpec struct {
	// Confirmation set to yes-really-destroy-data erases the cluster's host directories and disks when the
	// CephCluster is deleted.
	Confirmation string `json:"confirmation,omitempty"`
	// SanitizeDisks says how disks are erased.
	SanitizeDisks SanitizeDisksSpec `json:"sanitizeDisks,omitzero"`
	// AllowUninstallWithVolumes lets a deletion finish while PersistentVolumes still use the cluster.
	AllowUninstallWithVolumes bool `json:"allowUninstallWithVolumes,omitempty"`
	// WipeDevicesFromOtherClusters wipes the selected disks that hold another cluster's OSDs and are not in use,
	// so that they become OSDs of this one.
	WipeDevicesFromOtherClusters bool `json:"wipeDevicesFromOtherClusters,omitempty"`
	// DeleteDataDirOnHosts is a legacy field. It gives a warning and deletes nothing.
	DeleteDataDirOnHosts string `json:"deleteDataDirOnHosts,omitempty"`
}

// SanitizeDisksSpec says how disks are erased.
type SanitizeDisksSpec struct {
	// Method is quick, the default, which erases Ceph's metadata, or complete, which overwrites the disk.
	// +kubebuilder:validation:Enum="complete";"quick"
	Method string `json:"method,omitempty"`
	// DataSource is what is written: zero, the default, or random.
	// +kubebuilder:validation:Enum="zero";"random"
	DataSource string `json:"dataSource,omitempty"`
	// Iteration is the number of times that a disk is overwritten. The default is 1.
	Iteration int32 `json:"iteration,omitempty"`
}

// DisruptionManagementSpec describes how node drains are guarded.
type DisruptionManagementSpec struct {
	// ManagePodBudgets keeps PodDisruptionBudgets that let one failure domain be drained at a time.
	// They are kept unless it is false outright.
	ManagePodBudgets bool `json:"managePodBudgets,omitempty"`
	// OSDMaintenanceTimeout is the number of minutes for which a drained failure domain keeps the noout flag.
	// The default is 30.
	// +kubebuilder:validation:Minimum=0
	OSDMaintenanceTimeout int `json:"osdMaintenanceTimeout,omitempty"`
	// PGHealthyRegex matches the placement group states that count as clean.
	PGHealthyRegex string `json:"pgHealthyRegex,omitempty"`
	// PGHealthCheckTimeout is a legacy field with no effect.
	PGHealthCheckTimeout int `json:"pgHealthCheckTimeout,omitempty"`
	// ManageMachineDisruptionBudgets is a legacy field with no effect.
	ManageMachineDisruptionBudgets bool `json:"manageMachineDisruptionBudgets,omitempty"`
	// MachineDisruptionBudgetNamespace is a legacy field with no effect.
	MachineDisruptionBudgetNamespace string `json:"machineDisruptionBudgetNamespace,omitempty"`

	// NoPodBudgets stands for managePodBudgets: false, written out.
	NoPodBudgets bool `json:"-"`
}

// CSISpec holds what the operator passes on to ceph-csi.
type CSISpec struct {
	// ReadAffinity makes clients read from the nearest OSD.
	ReadAffinity ReadAffinitySpec `json:"readAffinity,omitzero"`
	// CephFS holds mount options for CephFS volumes.
	CephFS CSICephFSSpec `json:"cephfs,omitzero"`
	// SkipUserCreation makes no Ceph users or Secrets for ceph-csi.
	SkipUserCreation bool `json:"skipUserCreation,omitempty"`
}

// ReadAffinitySpec makes clients read from the nearest OSD.
type ReadAffinitySpec struct {
	// Enabled turns read affinity on.
	Enabled bool `json:"enabled,omitempty"`
	// CrushLocationLabels are the node labels that give a client's location. The default is the hostname and
	// all topology labels.
	CrushLocationLabels []string `json:"crushLocationLabels,omitempty"`
}

// CSICephFSSpec holds mount options for CephFS volumes.
type CSICephFSSpec struct {
	// KernelMountOptions are comma-separated options for the kernel client.
	KernelMountOptions string `json:"kernelMountOptions,omitempty"`
	// FuseMountOptions are comma-separated options for ceph-fuse.
	FuseMountOptions string `json:"fuseMountOptions,omitempty"`
}
