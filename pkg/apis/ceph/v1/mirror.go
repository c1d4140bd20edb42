package v1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// CephRBDMirror runs the rbd-mirror daemons, which copy images from the peers of mirrored pools. A namespace holds one.
//
// +genclient
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
// +kubebuilder:object:root=true
// +kubebuilder:resource:shortName=cephrbdm
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="Phase",type=string,JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.message`
type CephRBDMirror struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec is what the user asks for.
	// +required
	Spec RBDMirrorSpec `json:"spec"`
	// Status is what the operator last saw.
	Status RBDMirrorStatus `json:"status,omitzero"`
}

// CephRBDMirrorList is a list of CephRBDMirror objects.
//
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
// +kubebuilder:object:root=true
type CephRBDMirrorList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	// Items are the objects.
	Items []CephRBDMirror `json:"items"`
}

// RBDMirrorSpec describes the rbd-mirror daemons.
type RBDMirrorSpec struct {
	// Count is the number of daemons, at least 1. They share the images among them.
	// +kubebuilder:validation:Minimum=0
	Count int `json:"count,omitempty"`
	// Peers is the older way to name peers. Each Secret's key pool says which CephBlockPool it is for.
	Peers MirroringPeersSpec `json:"peers,omitzero"`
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
}

// RBDMirrorStatus is what the operator last saw of the rbd-mirror daemons.
type RBDMirrorStatus struct {
	ResourceStatus `json:",inline"`

	// Cephx describes the daemons' key.
	Cephx DaemonCephxStatus `json:"cephx,omitzero"`
}

// RadosNamespaceMirroringSpec asks that a RADOS namespace be mirrored to the peers of its pool.
type RadosNamespaceMirroringSpec struct {
	// Mode is image, for the images on which mirroring is enabled, or pool, for all that have a journal.
	// +kubebuilder:validation:Enum="";"pool";"image"
	Mode string `json:"mode,omitempty"`
	// RemoteNamespace is the peer's RADOS namespace, or <implicit> for its unnamed one. The default is this one's name.
	RemoteNamespace *string `json:"remoteNamespace,omitempty"`
	// SnapshotSchedules say when mirror snapshots are taken.
	SnapshotSchedules []SnapshotSchedule `json:"snapshotSchedules,omitempty"`
}

// RBDMirroringStatus is what the statuses of pools and RADOS namespaces say of mirroring.
type RBDMirroringStatus struct {
	// MirroringStatus gives the health of mirroring.
	MirroringStatus *MirroringHealth `json:"mirroringStatus,omitempty"`
	// MirroringInfo gives the mode and the peers that Ceph has.
	MirroringInfo *MirroringInfo `json:"mirroringInfo,omitempty"`
	// SnapshotScheduleStatus gives the schedules that Ceph has.
	SnapshotScheduleStatus *RBDScheduleStatus `json:"snapshotScheduleStatus,omitempty"`
	// MirroringLag says how far the copies are behind.
	MirroringLag *MirroringLag `json:"mirroringLag,omitempty"`
}

// MirroringCheck says when a part of a mirroring status was read.
type MirroringCheck struct {
	// LastChecked is the time of the last check.
	LastChecked string `json:"lastChecked,omitempty"`
	// LastChanged is the time of the last check that found a change.
	LastChanged string `json:"lastChanged,omitempty"`
	// Details is the error of the last check, if it failed.
	Details string `json:"details,omitempty"`
}

// MirroringLag says how far the copies of images or directories are behind their originals.
type MirroringLag struct {
	// Seconds is the age of the oldest copy: the span of writes that a failover at the time of the check would have lost.
	Seconds int64 `json:"seconds"`
	// OverdueSeconds is how much older than its snapshot schedule allows the worst copy is.
	OverdueSeconds int64 `json:"overdueSeconds"`
	// Worst names the image, the directory or the log of another zone that is furthest behind.
	Worst string `json:"worst,omitempty"`
	// Unknown counts those of which no whole copy is known: the first is under way, or the other site reports none.
	Unknown int `json:"unknown,omitempty"`
	// Measured is when these figures were read.
	Measured metav1.Time `json:"measured,omitzero"`
}

// MirroringHealth gives the health of RBD mirroring.
type MirroringHealth struct {
	MirroringCheck `json:",inline"`

	// Summary is that of rbd mirror pool status.
	Summary *MirroringSummary `json:"summary,omitempty"`
}

// MirroringSummary is the summary of rbd mirror pool status. Each health is OK, WARNING, ERROR or UNKNOWN.
type MirroringSummary struct {
	// Health is the worst of the others.
	Health string `json:"health,omitempty"`
	// DaemonHealth is that of this cluster's rbd-mirror daemons.
	DaemonHealth string `json:"daemon_health,omitempty"`
	// ImageHealth is that of the images.
	ImageHealth string `json:"image_health,omitempty"`
	// GroupHealth is that of the groups, where Ceph mirrors groups.
	// +nullable
	GroupHealth string `json:"group_health,omitempty"`
	// States counts the images by state.
	// +nullable
	States MirroringStates `json:"states,omitzero"`
	// ImageStates is the same as states.
	// +nullable
	ImageStates MirroringStates `json:"image_states,omitzero"`
	// GroupStates counts the groups by state.
	// +nullable
	GroupStates MirroringStates `json:"group_states,omitzero"`
}

// MirroringStates counts images or groups by the state of their mirroring.
type MirroringStates struct {
	// StartingReplay counts those that are about to follow their primary.
	StartingReplay int `json:"starting_replay,omitempty"`
	// Replaying counts those that follow their primary.
	Replaying int `json:"replaying,omitempty"`
	// Syncing counts those whose first copy is under way.
	Syncing int `json:"syncing,omitempty"`
	// StoppingReplay counts those that are about to stop.
	StoppingReplay int `json:"stopping_replay,omitempty"`
	// Stopped counts those that are not being copied.
	Stopped int `json:"stopped,omitempty"`
	// Unknown counts those of which no daemon reports.
	Unknown int `json:"unknown,omitempty"`
	// Error counts those that cannot be copied.
	Error int `json:"error,omitempty"`
}

// MirroringInfo is the output of rbd mirror pool info.
type MirroringInfo struct {
	MirroringCheck `json:",inline"`

	// Mode is pool, image, init-only or disabled.
	Mode string `json:"mode,omitempty"`
	// SiteName is this cluster's name to its peers.
	SiteName string `json:"site_name,omitempty"`
	// Peers are the pool's peers.
	Peers []MirroringPeer `json:"peers,omitempty"`
}

// MirroringPeer is one peer of a pool.
type MirroringPeer struct {
	// UUID identifies the entry.
	UUID string `json:"uuid,omitempty"`
	// Direction is rx-only, tx-only or rx-tx.
	Direction string `json:"direction,omitempty"`
	// SiteName is the peer's name.
	SiteName string `json:"site_name,omitempty"`
	// MirrorUUID identifies the peer's pool, once its daemon has made contact.
	MirrorUUID string `json:"mirror_uuid,omitempty"`
	// ClientName is the user as whom this cluster reads from the peer.
	ClientName string `json:"client_name,omitempty"`
}

// RBDScheduleStatus gives the schedules of mirror snapshots.
type RBDScheduleStatus struct {
	MirroringCheck `json:",inline"`

	// SnapshotSchedules are those of the pool, of its namespaces and of its images.
	// +nullable
	SnapshotSchedules []RBDSchedules `json:"snapshotSchedules,omitempty"`
}

// RBDSchedules are the schedules of one pool, RADOS namespace or image.
type RBDSchedules struct {
	// Pool is the pool, or - for the whole cluster.
	Pool string `json:"pool,omitempty"`
	// Namespace is the RADOS namespace, or - for all.
	Namespace string `json:"namespace,omitempty"`
	// Image is the image, or - for all.
	Image string `json:"image,omitempty"`
	// Items are the schedules.
	Items []RBDSchedule `json:"items,omitempty"`
}

// RBDSchedule is one schedule, as Ceph spells it.
type RBDSchedule struct {
	// Interval is the time between snapshots.
	Interval string `json:"interval,omitempty"`
	// StartTime is the time of day from which intervals count.
	StartTime string `json:"start_time,omitempty"`
}

// PoolCephxStatus describes the keys that a pool hands out.
type PoolCephxStatus struct {
	// PeerToken is the key in the pool's token for peers.
	PeerToken CephxStatus `json:"peerToken,omitzero"`
}
