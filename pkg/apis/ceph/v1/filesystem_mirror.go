package v1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// CephFilesystemMirror is the daemon that copies the snapshots of a cluster's filesystems to their peers.
//
// +genclient
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
// +kubebuilder:object:root=true
// +kubebuilder:resource:shortName=cephfsm
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="Phase",type=string,JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.message`,priority=1
type CephFilesystemMirror struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec is what the user asks for.
	// +required
	Spec FilesystemMirrorSpec `json:"spec"`
	// Status is what the operator last saw.
	Status FilesystemMirrorStatus `json:"status,omitzero"`
}

// CephFilesystemMirrorList is a list of CephFilesystemMirror objects.
//
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
// +kubebuilder:object:root=true
type CephFilesystemMirrorList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	// Items are the objects.
	Items []CephFilesystemMirror `json:"items"`
}

// FilesystemMirrorSpec describes the cephfs-mirror daemon.
type FilesystemMirrorSpec struct {
	// Placement says where the pod runs.
	Placement Placement `json:"placement,omitzero"`
	// Annotations are added to the pod and its Deployment.
	Annotations map[string]string `json:"annotations,omitempty"`
	// Labels are added to the pod and its Deployment.
	Labels map[string]string `json:"labels,omitempty"`
	// Resources are the daemon's requests and limits.
	Resources corev1.ResourceRequirements `json:"resources,omitzero"`
	// PriorityClassName is the pod's priority class.
	PriorityClassName string `json:"priorityClassName,omitempty"`
}

// FilesystemMirrorStatus is what the operator last saw of the cephfs-mirror daemon.
type FilesystemMirrorStatus struct {
	ResourceStatus `json:",inline"`

	// Cephx describes the daemon's key.
	Cephx DaemonCephxStatus `json:"cephx,omitzero"`
}

// FilesystemMirroringStatus is the last check of a filesystem's mirroring.
type FilesystemMirroringStatus struct {
	// DaemonsStatus is what each cephfs-mirror daemon reports.
	// +nullable
	DaemonsStatus []FilesystemMirrorDaemon `json:"daemonsStatus,omitempty"`

	MirroringCheck `json:",inline"`
}

// FilesystemMirrorDaemon is what one cephfs-mirror daemon reports.
type FilesystemMirrorDaemon struct {
	// DaemonID is the id of its session with Ceph.
	DaemonID int64 `json:"daemon_id,omitempty"`
	// Filesystems are those that it mirrors.
	Filesystems []MirroredFilesystem `json:"filesystems,omitempty"`
}

// MirroredFilesystem is a filesystem as a cephfs-mirror daemon sees it.
type MirroredFilesystem struct {
	// FilesystemID is Ceph's id for it.
	FilesystemID int `json:"filesystem_id,omitempty"`
	// Name is its name.
	Name string `json:"name,omitempty"`
	// DirectoryCount is how many of its directories the daemon mirrors.
	DirectoryCount int `json:"directory_count,omitempty"`
	// Peers are the filesystems to which it copies them.
	Peers []FilesystemPeerStatus `json:"peers,omitempty"`
}

// FilesystemPeerStatus is a peer as a cephfs-mirror daemon sees it.
type FilesystemPeerStatus struct {
	// UUID is Ceph's name for the peer.
	UUID string `json:"uuid,omitempty"`
	// Remote is the other end.
	Remote FilesystemPeerRemote `json:"remote,omitzero"`
	// Stats count the directories' failures.
	Stats FilesystemPeerStats `json:"stats,omitzero"`
}

// FilesystemPeerRemote is the other end of a filesystem's mirroring.
type FilesystemPeerRemote struct {
	// ClientName is the Ceph user there.
	ClientName string `json:"client_name,omitempty"`
	// ClusterName is the site's name.
	ClusterName string `json:"cluster_name,omitempty"`
	// FSName is the filesystem there.
	FSName string `json:"fs_name,omitempty"`
}

// FilesystemPeerStats count failures since the daemon started.
type FilesystemPeerStats struct {
	// FailureCount is how often a directory has been given up on.
	FailureCount int `json:"failure_count,omitempty"`
	// RecoveryCount is how often one has recovered.
	RecoveryCount int `json:"recovery_count,omitempty"`
}

// FilesystemSchedulesStatus is the last check of a filesystem's snapshot schedules.
type FilesystemSchedulesStatus struct {
	// SnapshotSchedules are those of the root, and of each directory that the spec names or that is mirrored.
	// +nullable
	SnapshotSchedules []FilesystemScheduleStatus `json:"snapshotSchedules,omitempty"`

	MirroringCheck `json:",inline"`
}

// FilesystemScheduleStatus is one snapshot schedule in Ceph.
type FilesystemScheduleStatus struct {
	// FS is the filesystem.
	FS string `json:"fs,omitempty"`
	// Subvol is the subvolume, if the schedule is for one.
	Subvol string `json:"subvol,omitempty"`
	// Path is the directory.
	Path string `json:"path,omitempty"`
	// RelPath is the directory as it was given.
	RelPath string `json:"rel_path,omitempty"`
	// Schedule is the time between snapshots.
	Schedule string `json:"schedule,omitempty"`
	// Retention is what the schedule has done.
	Retention FilesystemScheduleHistory `json:"retention,omitzero"`
}

// FilesystemScheduleHistory is what a snapshot schedule has done. Its times are in UTC.
type FilesystemScheduleHistory struct {
	// Active is false for a schedule that is paused, which Ceph does when its directory is missing.
	Active bool `json:"active,omitempty"`
	// Start is the time from which intervals are counted.
	Start string `json:"start,omitempty"`
	// Created is when the schedule was added.
	Created string `json:"created,omitempty"`
	// First is the time of its first snapshot.
	First string `json:"first,omitempty"`
	// Last is the time of its latest snapshot.
	Last string `json:"last,omitempty"`
	// LastPruned is when it last removed one.
	LastPruned string `json:"last_pruned,omitempty"`
	// CreatedCount is how many it has taken.
	CreatedCount int `json:"created_count,omitempty"`
	// PrunedCount is how many it has removed.
	PrunedCount int `json:"pruned_count,omitempty"`
}
