package rgwtest

import (
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgwmeta"
)

// Sites are the Ceph clusters that have realms of several zones. All zones of a realm share one Store, as if they copied at once.
type Sites struct {
	mu    sync.Mutex
	sites map[string]*Site
	// stores is by the realm's id.
	stores map[string]*Store
}

// Site is what one Ceph keeps in .rgw.root, and how its gateways behave.
type Site struct {
	// Periods has each realm's current one, by the realm's name.
	Periods    map[string]rgwmeta.Period
	Zonegroups map[string]*rgwmeta.Zonegroup
	Zones      map[string]*ZoneConfig
	Default    string
	// Commands has the arguments of each run of radosgw-admin, and Changes each call of the admin API that was no GET.
	Commands, Changes []string

	// Down gateways do not answer. Late ones have none of the master's users but the system's.
	Down, Late bool
	// Unread, if set, is the time of a change in the site's data log that no other zone has applied.
	Unread time.Time

	staged map[string]rgwmeta.Period
}

// ZoneConfig is the part of a zone that stays at its site.
type ZoneConfig struct {
	ID         string `json:"id"`
	RealmID    string `json:"realm_id"`
	DomainRoot string `json:"domain_root"`
	LogPool    string `json:"log_pool"`
	SystemKey  struct {
		Access string `json:"access_key"`
		Secret string `json:"secret_key"`
	} `json:"system_key"`
	Placements []zonePlacement `json:"placement_pools"`
}

type zonePlacement struct {
	Name  string `json:"key"`
	Pools struct {
		Index   string                       `json:"index_pool"`
		NonEC   string                       `json:"data_extra_pool"`
		Classes map[string]map[string]string `json:"storage_classes"`
	} `json:"val"`
}

// With runs f on a site, to read it or to change it.
func (s *Sites) With(name string, f func(*Site)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.sites == nil {
		s.sites, s.stores = map[string]*Site{}, map[string]*Store{}
	}
	if s.sites[name] == nil {
		s.sites[name] = &Site{
			Periods: map[string]rgwmeta.Period{}, staged: map[string]rgwmeta.Period{},
			Zonegroups: map[string]*rgwmeta.Zonegroup{}, Zones: map[string]*ZoneConfig{},
		}
	}
	f(s.sites[name])
}

// Store returns the users and buckets of a realm that a site has, or nil.
func (s *Sites) Store(site, realm string) (store *Store) {
	s.With(site, func(at *Site) { store = s.stores[at.Periods[realm].RealmID] })
	return store
}

// realmOf returns the realm whose period has one of the site's zones, or "".
func (at *Site) realmOf(zone string) string {
	for realm, period := range at.Periods {
		if _, member, found := period.Named(zone); found && at.Zones[zone] != nil && member.ID == at.Zones[zone].ID {
			return realm
		}
	}
	return ""
}

// HasJoined reports whether a gateway of the zone could start.
func (s *Sites) HasJoined(site, zone string) (joined bool) {
	s.With(site, func(at *Site) { joined = at.realmOf(zone) != "" })
	return joined
}

// Import does what `realm pull` does with what it has fetched.
func (s *Sites) Import(site, realm string, period rgwmeta.Period) {
	s.With(site, func(at *Site) { at.reflect(realm, period) })
}

// reflect overwrites the site's own copies of the zonegroups, as Ceph does.
func (at *Site) reflect(realm string, period rgwmeta.Period) {
	at.Periods[realm] = copyOf(period)
	for _, group := range copyOf(period).Map.Zonegroups {
		at.Zonegroups[group.Name] = &group
	}
}

func copyOf[T any](value T) (copied T) {
	// It has just been encoded.
	_ = json.Unmarshal(answer(value).body, &copied)
	return copied
}

// Gateway returns what answers in a zone, or nil.
func (s *Sites) Gateway(site, zone string) (gateway http.Handler) {
	s.With(site, func(at *Site) {
		if realm := at.realmOf(zone); realm != "" && !at.Down {
			gateway = zoneGateway{s, site, realm, zone, s.stores[at.Periods[realm].RealmID]}
		}
	})
	return gateway
}

type zoneGateway struct {
	sites             *Sites
	site, realm, zone string
	store             *Store
}

func (g zoneGateway) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	_, credential, _ := strings.Cut(r.Header.Get("Authorization"), "Credential=")
	access, _, _ := strings.Cut(credential, "/")
	var known, system bool
	g.store.With(func(s *State) {
		if user := s.UserWithKey(access); user != nil {
			known, system = true, s.System[user.ID]
		}
	})
	var result reply
	g.sites.With(g.site, func(at *Site) {
		if r.Method != http.MethodGet && strings.HasPrefix(r.URL.Path, "/admin/") {
			at.Changes = append(at.Changes, r.Method+" "+r.URL.Path)
		}
		switch {
		case !known || at.Late && !system:
			result = refuse("InvalidAccessKeyId")
		case at.Late && r.URL.Path == "/admin/user":
			result = refuse("NoSuchUser")
		case system:
			result = g.multisite(at, r)
		}
	})
	switch {
	case result.refusal != "" && strings.HasPrefix(r.URL.Path, "/admin/"):
		http.Error(w, `{"Code":"`+result.refusal+`"}`, http.StatusForbidden)
	case result.refusal != "":
		http.Error(w, "<Error><Code>"+result.refusal+"</Code></Error>", http.StatusForbidden)
	case result.body != nil:
		_, _ = w.Write(result.body) // a client that has gone needs no reply
	default:
		g.store.ServeHTTP(w, r)
	}
}

// multisite gives no reply to a call that is the Store's. Each log has one shard.
func (g zoneGateway) multisite(at *Site, r *http.Request) reply {
	period, query := at.Periods[g.realm], r.URL.Query()
	switch path := r.URL.Path; {
	case path == "/admin/realm":
		return answer(rgwmeta.Realm{ID: period.RealmID, Name: g.realm, Period: period.ID})
	case path == "/admin/realm/period":
		return answer(period)
	case path == "/admin/config":
		return answer(at.Zones[g.zone])
	case path != "/admin/log":
		return reply{}
	case query.Has("status"):
		return reply{body: []byte(`{"info": {"status": "sync", "num_shards": 1, "period": "` + period.ID + `"},
			"markers": [{"key": 0, "val": {"status": "incremental-sync", "marker": "1"}}]}`)}
	case query.Get("type") == "data" && !at.Unread.IsZero():
		return answer(map[string][]map[string]time.Time{"entries": {{"timestamp": at.Unread}}})
	}
	return reply{body: []byte(`{"entries": []}`)}
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
