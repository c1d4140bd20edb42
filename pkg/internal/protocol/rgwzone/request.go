// Package rgwzone asks for what a gateway's admin API cannot do: making, joining and removing realms, zonegroups and zones,
// and making the users that administer them. The operator writes a Request, and the agent carries it out in a Job,
// with radosgw-admin.
package rgwzone

import "time"

const (
	// Version is that of Request and Result.
	Version = 1
	// AdminUser is the gateway's user as which the operator acts.
	AdminUser = "rgw-admin-ops-user"
	// DashboardUser is the system user as which Ceph's dashboard acts.
	DashboardUser = "dashboard-admin"
	// KeyPrefix starts the access key that corvid gives AdminUser, beside any that Rook gave it.
	KeyPrefix = "CORVID"
	// DefaultPlacement is the placement target that every zone has.
	DefaultPlacement = "default-placement"
	// Standard is the storage class that every placement has.
	Standard = "STANDARD"
)

// Request is one Job's work.
type Request struct {
	Version int    `json:"version"`
	Zone    string `json:"store"`
	// Realm and Zonegroup are named after Zone if they are empty.
	Realm     string `json:"realm,omitempty"`
	Zonegroup string `json:"zonegroup,omitempty"`
	// Exactly one of these is set.
	Setup  *Setup   `json:"setup,omitempty"`
	Remove *Removal `json:"remove,omitempty"`
	Found  *Realm   `json:"found,omitempty"`
	Join   *Join    `json:"join,omitempty"`
	Leave  *Leave   `json:"leave,omitempty"`
}

// Setup makes what is missing. It never points a zone that has been in use at other pools.
type Setup struct {
	Endpoint string `json:"endpoint"`
	// MustExist refuses to put an empty zone in the place of a lost one.
	MustExist    bool `json:"mustExist,omitempty"`
	DefaultRealm bool `json:"defaultRealm,omitempty"`
	// Accounts gives the admin user the cap that Ceph 19 added.
	Accounts bool `json:"accounts,omitempty"`
	// SharedMetadata is a pool in whose namespaces the zone keeps its metadata, in place of pools of its own.
	SharedMetadata string `json:"sharedMetadata,omitempty"`
	// OwnPools says that the zone must keep its metadata in pools of its own.
	OwnPools   bool        `json:"ownPools,omitempty"`
	Placements []Placement `json:"placements,omitempty"`
}

// Placement is a placement target. Its pools are written pool:namespace.
type Placement struct {
	Name    string `json:"name"`
	Default bool   `json:"default,omitempty"`
	Index   string `json:"index"`
	NonEC   string `json:"nonEC"`
	// Data has the pool of each storage class, STANDARD among them.
	Data map[string]string `json:"data"`
}

// Removal removes a zone that has no buckets.
type Removal struct {
	// CheckOnly keeps the zone.
	CheckOnly bool `json:"checkOnly,omitempty"`
	// Force removes it even with buckets.
	Force bool `json:"force,omitempty"`
	// Purge also empties the zone's namespaces in these shared pools.
	Purge []string `json:"purge,omitempty"`
	// NotAfter keeps a Job that comes back from a backup from removing a later zone of this name.
	NotAfter time.Time `json:"notAfter,omitzero"`
}

// Result is what the Job reports.
type Result struct {
	// Refusal says which part of a Setup cannot be done in place.
	Refusal string `json:"refusal,omitempty"`
	// Buckets are the first of those that kept a Removal from happening.
	Buckets []string `json:"buckets,omitempty"`
	// Checked means that the zone was there, and had no buckets.
	Checked bool `json:"checked,omitempty"`
	// Unreached says why the realm's master zone could not be asked. KeyRefused means that it does not take the realm's key.
	Unreached  string `json:"unreached,omitempty"`
	KeyRefused bool   `json:"keyRefused,omitempty"`
	// RealmID is set once the realm can be used, and ZoneID once the zone is in it. Master names its master zone.
	RealmID string `json:"realmID,omitempty"`
	ZoneID  string `json:"zoneID,omitempty"`
	Master  string `json:"master,omitempty"`
}
