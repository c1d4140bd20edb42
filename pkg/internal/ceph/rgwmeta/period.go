package rgwmeta

import (
	"bytes"
	"cmp"
	"encoding/json"
	"net/url"
	"slices"
)

// Realm is the head of a realm.
type Realm struct {
	ID     string `json:"id"`
	Name   string `json:"name"`
	Period string `json:"current_period"`
}

// RealmPath is where a gateway's admin API has the realm of this name.
func RealmPath(name string) string {
	return "/admin/realm?" + url.Values{"format": {"json"}, "name": {name}}.Encode()
}

// PeriodPath is where it has the realm's current period.
func (r Realm) PeriodPath() string {
	return "/admin/realm/period?" + url.Values{"format": {"json"}, "realm_id": {r.ID}, "period_id": {r.Period}}.Encode()
}

// Period is a realm's zonegroups and zones, as they were last committed.
type Period struct {
	ID         string `json:"id"`
	Epoch      int    `json:"epoch"`
	RealmID    string `json:"realm_id"`
	RealmEpoch int    `json:"realm_epoch"`
	// MasterZone is the id of the zone that keeps the realm's users and buckets. It is empty before the first commit.
	MasterZone string `json:"master_zone"`
	Map        struct {
		Zonegroups []Zonegroup `json:"zonegroups"`
	} `json:"period_map"`
}

// Zonegroup is a set of zones that hold the same objects.
type Zonegroup struct {
	ID         string            `json:"id"`
	Name       string            `json:"name"`
	RealmID    string            `json:"realm_id"`
	MasterZone string            `json:"master_zone"`
	Endpoints  []string          `json:"endpoints"`
	Zones      []Zone            `json:"zones"`
	Default    string            `json:"default_placement"`
	Targets    []PlacementTarget `json:"placement_targets"`
	Policy     struct {
		Groups []Fields `json:"groups"`
	} `json:"sync_policy"`
}

// PlacementTarget is a placement that a zonegroup offers.
type PlacementTarget struct {
	Name    string   `json:"name"`
	Classes []string `json:"storage_classes"`
}

// Zone is what the other sites know of a zone.
type Zone struct {
	ID        string   `json:"id"`
	Name      string   `json:"name"`
	Endpoints []string `json:"endpoints"`
	// Tier is empty for a zone that keeps objects as they are. No other can be copied from.
	Tier string `json:"tier_type"`
	// FromAll is a boolean, which some releases quote.
	FromAll json.RawMessage `json:"sync_from_all,omitempty"`
	From    []string        `json:"sync_from"`
}

// CopiesFrom reports whether the zone takes the objects of another of its zonegroup.
func (z Zone) CopiesFrom(source Zone) bool {
	return z.ID != source.ID && (source.Tier == "" || source.Tier == "rgw") &&
		(!bytes.Contains(z.FromAll, []byte("false")) || slices.Contains(z.From, source.Name))
}

// Find returns the first zone that matches, with its zonegroup.
func (p Period) Find(match func(Zone) bool) (group Zonegroup, zone Zone, found bool) {
	for _, group := range p.Map.Zonegroups {
		if at := slices.IndexFunc(group.Zones, match); at >= 0 {
			return group, group.Zones[at], true
		}
	}
	return group, zone, false
}

// Named is Find by name.
func (p Period) Named(name string) (group Zonegroup, zone Zone, found bool) {
	return p.Find(func(z Zone) bool { return z.Name == name })
}

// Master returns the realm's master zone, with its zonegroup.
func (p Period) Master() (Zonegroup, Zone) {
	group, zone, _ := p.Find(func(z Zone) bool { return z.ID == p.MasterZone })
	return group, zone
}

// Followers names the zones that take their metadata or their period from this one.
func (p Period) Followers(id string) (names []string) {
	for _, group := range p.Map.Zonegroups {
		for _, zone := range group.Zones {
			if zone.ID != id && (p.MasterZone == id || group.MasterZone == id) {
				names = append(names, zone.Name)
			}
		}
	}
	slices.Sort(names)
	return names
}

// Before reports whether the period was committed before another of its realm.
func (p Period) Before(other Period) bool {
	return cmp.Or(cmp.Compare(p.RealmEpoch, other.RealmEpoch), cmp.Compare(p.Epoch, other.Epoch)) < 0
}
