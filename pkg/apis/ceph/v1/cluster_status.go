package v1

// ClusterState is the older summary of a cluster, which follows from its phase.
type ClusterState string

// The states of a cluster.
const (
	StateCreating   ClusterState = "Creating"
	StateCreated    ClusterState = "Created"
	StateConnecting ClusterState = "Connecting"
	StateConnected  ClusterState = "Connected"
	StateDeleting   ClusterState = "Deleting"
	StateError      ClusterState = "Error"
)

// ClusterStatus is what the operator last saw of a cluster.
type ClusterStatus struct {
	// Phase sums the cluster up in one word.
	Phase Phase `json:"phase,omitempty"`
	// State is an older summary, which follows from the phase.
	State ClusterState `json:"state,omitempty"`
	// Message says what the cluster waits for, or why it failed.
	Message string `json:"message,omitempty"`
	// ObservedGeneration is the generation of the spec that the status describes.
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`
	// Conditions describe the cluster as a whole, and each component.
	Conditions []Condition `json:"conditions,omitempty"`
	// Warnings deserve attention but stop nothing.
	Warnings []Warning `json:"warnings,omitempty"`
	// Ceph is Ceph's own account of itself.
	Ceph CephStatus `json:"ceph,omitzero"`
	// Version is the Ceph that the daemons run.
	Version ClusterVersion `json:"version,omitzero"`
	// Storage describes the OSDs and their disks.
	Storage StorageStatus `json:"storage,omitzero"`
	// Cephx describes the keys in use.
	Cephx ClusterCephxStatus `json:"cephx,omitzero"`
	// Rollout counts the daemons that have yet to restart.
	Rollout RolloutStatus `json:"rollout,omitzero"`
}

// CephStatus is Ceph's own account of itself.
type CephStatus struct {
	// Health is HEALTH_OK, HEALTH_WARN or HEALTH_ERR.
	Health string `json:"health,omitempty"`
	// Details are the failing health checks, by code. The key error means that Ceph cannot be reached.
	Details map[string]HealthMessage `json:"details,omitempty"`
	// LastChecked is when Ceph was asked, in RFC 3339.
	LastChecked string `json:"lastChecked,omitempty"`
	// LastChanged is when the health last changed, in RFC 3339.
	LastChanged string `json:"lastChanged,omitempty"`
	// PreviousHealth is the health before that change.
	PreviousHealth string `json:"previousHealth,omitempty"`
	// FSID is the cluster's unique id.
	FSID string `json:"fsid,omitempty"`
	// Capacity is the raw space of all OSDs.
	Capacity Capacity `json:"capacity,omitzero"`
	// Versions counts the running daemons by version.
	Versions DaemonVersions `json:"versions,omitzero"`
}

// HealthMessage is one failing health check.
type HealthMessage struct {
	// Severity is HEALTH_WARN or HEALTH_ERR.
	Severity string `json:"severity,omitempty"`
	// Message is Ceph's summary.
	Message string `json:"message,omitempty"`
}

// Capacity is the raw space of all OSDs.
type Capacity struct {
	// BytesTotal is all the space.
	BytesTotal uint64 `json:"bytesTotal,omitempty"`
	// BytesUsed is the space in use, replicas included.
	BytesUsed uint64 `json:"bytesUsed,omitempty"`
	// BytesAvailable is the free space.
	BytesAvailable uint64 `json:"bytesAvailable,omitempty"`
	// LastUpdated is when the figures were read, in RFC 3339.
	LastUpdated string `json:"lastUpdated,omitempty"`
}

// DaemonVersions counts the running daemons by Ceph's version string.
type DaemonVersions struct {
	// Mon counts mons.
	Mon map[string]int `json:"mon,omitempty"`
	// Mgr counts mgrs.
	Mgr map[string]int `json:"mgr,omitempty"`
	// OSD counts OSDs.
	OSD map[string]int `json:"osd,omitempty"`
	// RGW counts object gateways.
	RGW map[string]int `json:"rgw,omitempty"`
	// MDS counts metadata servers.
	MDS map[string]int `json:"mds,omitempty"`
	// RBDMirror counts RBD mirror daemons.
	RBDMirror map[string]int `json:"rbd-mirror,omitempty"`
	// CephFSMirror counts CephFS mirror daemons.
	CephFSMirror map[string]int `json:"cephfs-mirror,omitempty"`
	// Overall counts all daemons.
	Overall map[string]int `json:"overall,omitempty"`
}

// ClusterVersion is the Ceph that the daemons run.
type ClusterVersion struct {
	// Image is the container image.
	Image string `json:"image,omitempty"`
	// Version is what that image reported, such as 20.2.4-0.
	Version string `json:"version,omitempty"`
}

// StorageStatus describes the OSDs and their disks.
type StorageStatus struct {
	// DeviceClasses are the classes that OSDs have.
	DeviceClasses []DeviceClass `json:"deviceClasses,omitempty"`
	// OSD counts the OSDs.
	OSD OSDStatus `json:"osd,omitzero"`
	// DeprecatedOSDs lists the ids of OSDs that should be replaced, by reason.
	DeprecatedOSDs map[string][]int `json:"deprecatedOSDs,omitempty"`
	// Disks gives the outcome for the disks that the spec selects.
	Disks DisksStatus `json:"disks,omitzero"`
}

// DeviceClass is a CRUSH device class.
type DeviceClass struct {
	// Name is the class, such as ssd.
	Name string `json:"name,omitempty"`
}

// OSDStatus counts the OSDs.
type OSDStatus struct {
	// StoreType counts OSDs by object store.
	StoreType map[string]int `json:"storeType,omitempty"`
	// MigrationStatus counts the OSDs that a confirmed migration has yet to make anew.
	MigrationStatus MigrationStatus `json:"migrationStatus,omitzero"`
}

// MigrationStatus is the progress of a migration.
type MigrationStatus struct {
	// Pending is the number of OSDs left.
	Pending int `json:"pending,omitempty"`
}

// DisksStatus gives the outcome for the disks that the spec selects.
type DisksStatus struct {
	// Total is the number of disks that the spec lists or a filter matches.
	Total int `json:"total,omitempty"`
	// OSDs is the number that hold an OSD of this cluster.
	OSDs int `json:"osds,omitempty"`
	// Pending is the number being prepared.
	Pending int `json:"pending,omitempty"`
	// Skipped is the number that cannot be used.
	Skipped int `json:"skipped,omitempty"`
	// Problems explain the first of the skipped disks.
	Problems []DiskProblem `json:"problems,omitempty"`
	// Details says where to read about the rest.
	Details string `json:"details,omitempty"`
}

// DiskProblem says why a disk is not an OSD.
type DiskProblem struct {
	// Node is the disk's node.
	Node string `json:"node,omitempty"`
	// Device is the disk.
	Device string `json:"device,omitempty"`
	// Reason is the cause, as one word for programs.
	Reason string `json:"reason,omitempty"`
	// Message gives the cause and the next step.
	Message string `json:"message,omitempty"`
}

// RolloutStatus counts the daemons that have yet to restart.
type RolloutStatus struct {
	// Pending is the number of daemons whose restart is due.
	Pending int `json:"pending,omitempty"`
	// Total is the number of all daemons.
	Total int `json:"total,omitempty"`
	// OlderPods is the number of daemons on a pod that Rook or an earlier corvid built. They move with their
	// next restart.
	OlderPods int `json:"olderPods,omitempty"`
}
