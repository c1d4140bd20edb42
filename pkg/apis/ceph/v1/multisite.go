package v1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// CephObjectRealm is a set of zone groups that share their users and their buckets' names.
//
// +genclient
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
// +kubebuilder:object:root=true
// +kubebuilder:resource:shortName=cephor
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="Phase",type=string,JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Message",type=string,priority=1,JSONPath=`.status.message`
type CephObjectRealm struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec is what the user asks for.
	// +nullable
	Spec ObjectRealmSpec `json:"spec,omitzero"`
	// Status is what the operator last saw.
	Status ResourceStatus `json:"status,omitzero"`
}

// CephObjectRealmList is a list of CephObjectRealm objects.
//
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
// +kubebuilder:object:root=true
type CephObjectRealmList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	// Items are the objects.
	Items []CephObjectRealm `json:"items"`
}

// ObjectRealmSpec describes a realm.
type ObjectRealmSpec struct {
	// Pull joins a realm that another site has made.
	Pull PullSpec `json:"pull,omitzero"`
	// DefaultRealm makes the realm Ceph's default.
	DefaultRealm bool `json:"defaultRealm,omitempty"`
}

// PullSpec says where a realm comes from.
type PullSpec struct {
	// Endpoint is the URL of a gateway of the realm's master zone. The Secret named after the realm, with -keys, must hold its keys.
	Endpoint string `json:"endpoint,omitempty"`
}

// CephObjectZoneGroup is a set of zones that hold the same objects.
//
// +genclient
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
// +kubebuilder:object:root=true
// +kubebuilder:resource:shortName=cephozg
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="Phase",type=string,JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Realm",type=string,JSONPath=`.spec.realm`
// +kubebuilder:printcolumn:name="Message",type=string,priority=1,JSONPath=`.status.message`
type CephObjectZoneGroup struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec is what the user asks for.
	// +required
	Spec ObjectZoneGroupSpec `json:"spec"`
	// Status is what the operator last saw.
	Status ResourceStatus `json:"status,omitzero"`
}

// CephObjectZoneGroupList is a list of CephObjectZoneGroup objects.
//
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
// +kubebuilder:object:root=true
type CephObjectZoneGroupList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	// Items are the objects.
	Items []CephObjectZoneGroup `json:"items"`
}

// ObjectZoneGroupSpec describes a zone group.
type ObjectZoneGroupSpec struct {
	// Realm names the CephObjectRealm.
	// +required
	Realm string `json:"realm"`
}

// CephObjectZone is one site's copy of a zone group's objects, with its pools.
//
// +genclient
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
// +kubebuilder:object:root=true
// +kubebuilder:resource:shortName=cephoz
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="Phase",type=string,JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="ZoneGroup",type=string,JSONPath=`.spec.zoneGroup`
// +kubebuilder:printcolumn:name="Master",type=string,JSONPath=`.status.info.masterZone`
// +kubebuilder:printcolumn:name="Lag",type=integer,description="Seconds behind the other zones",JSONPath=`.status.mirroringLag.seconds`
// +kubebuilder:printcolumn:name="Message",type=string,priority=1,JSONPath=`.status.message`
type CephObjectZone struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec is what the user asks for.
	// +required
	Spec ObjectZoneSpec `json:"spec"`
	// Status is what the operator last saw.
	Status ObjectZoneStatus `json:"status,omitzero"`
}

// CephObjectZoneList is a list of CephObjectZone objects.
//
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
// +kubebuilder:object:root=true
type CephObjectZoneList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	// Items are the objects.
	Items []CephObjectZone `json:"items"`
}

// ObjectZoneSpec describes a zone.
type ObjectZoneSpec struct {
	// ZoneGroup names the CephObjectZoneGroup.
	// +required
	ZoneGroup string `json:"zoneGroup"`
	// MetadataPool is the pattern for the replicated pools of indexes and other metadata.
	MetadataPool PoolSpec `json:"metadataPool,omitzero"`
	// DataPool holds the objects.
	DataPool PoolSpec `json:"dataPool,omitzero"`
	// SharedPools keeps the zone in pools that exist already.
	SharedPools SharedPoolsSpec `json:"sharedPools,omitzero"`
	// CustomEndpoints are the URLs at which other sites reach the zone's gateways. The default is those of its CephObjectStores.
	CustomEndpoints []string `json:"customEndpoints,omitempty"`
	// PreservePoolsOnDelete set to false deletes the zone's pools with the resource. The default is true.
	// +kubebuilder:default=true
	PreservePoolsOnDelete *bool `json:"preservePoolsOnDelete,omitempty"`
}

// PreservesPools reports whether the zone's data outlasts its resource.
func (s *ObjectZoneSpec) PreservesPools() bool {
	return s.PreservePoolsOnDelete == nil || *s.PreservePoolsOnDelete
}

// ObjectZoneStatus is what the operator last saw of a zone.
type ObjectZoneStatus struct {
	ResourceStatus `json:",inline"`

	// Usage is what the data pool holds and has room for.
	Usage Usage `json:"usage,omitzero"`
	// Sync says how far the zone has copied what the others hold.
	Sync []ZoneSyncStatus `json:"sync,omitempty"`
	// MirroringLag sums Sync up. A zone with no peer has none.
	MirroringLag *MirroringLag `json:"mirroringLag,omitempty"`
}

// ZoneSyncState sums up the copying from one zone.
type ZoneSyncState string

// The states of the copying from one zone.
const (
	// ZoneSyncCaughtUp means that every change which the source has logged has been applied.
	ZoneSyncCaughtUp ZoneSyncState = "CaughtUp"
	// ZoneSyncBehind means that changes wait to be applied.
	ZoneSyncBehind ZoneSyncState = "Behind"
	// ZoneSyncFirstCopy means that the first copy of all that the source holds is not complete.
	ZoneSyncFirstCopy ZoneSyncState = "FirstCopy"
	// ZoneSyncUnknown means that the source, or this zone, did not answer.
	ZoneSyncUnknown ZoneSyncState = "Unknown"
)

// ZoneSyncStatus says how far a zone has copied one log of another.
type ZoneSyncStatus struct {
	// Source is the other zone.
	Source string `json:"source"`
	// Log is metadata, for users and buckets, which come from the master zone; or data, for objects.
	Log string `json:"log"`
	// State is CaughtUp, Behind, FirstCopy or Unknown.
	State ZoneSyncState `json:"state"`
	// ShardsBehind counts the parts of the log that have changes to apply, or to try again.
	ShardsBehind int `json:"shardsBehind,omitempty"`
	// Since is the time of the oldest change that has not been applied, or from which that is not known.
	Since *metav1.Time `json:"since,omitempty"`
}
