package rgwtest

import (
	"crypto/rand"
	"encoding/json"
	"slices"
	"strings"

	"github.com/ceph/go-ceph/rgw/admin"

	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgwmeta"
)

const noSuchEntry = "(2) No such file or directory"

// siteCommand is one run of radosgw-admin, or of `rados ls`.
type siteCommand struct {
	*Sites
	at                 *Site
	realm, group, zone string
	flags              map[string]string
	input              []byte
}

// Admin is radosgw-admin at a site. Like the real one, it makes a second realm, zonegroup or zone of one name fail.
func (s *Sites) Admin(site string, input []byte, args ...string) ([]byte, error) {
	words, flags := parseArgs(args)
	var result reply
	s.With(site, func(at *Site) {
		at.Commands = append(at.Commands, strings.Join(args, " "))
		c := siteCommand{s, at, flags["rgw-realm"], flags["rgw-zonegroup"], flags["rgw-zone"], flags, input}
		run := map[string]func([]string) reply{
			"realm": c.onRealm, "period": c.onPeriod, "zonegroup": c.onZonegroup, "zone": c.onZone,
			"metadata": c.onUsers, "ls": c.listBuckets,
		}[words[0]]
		if result = refuse("not known to rgwtest"); run != nil {
			result = run(words[1:])
		}
	})
	return result.output(words)
}

func (c siteCommand) onRealm(words []string) reply {
	_, exists := c.at.Periods[c.realm]
	switch verb := words[0]; {
	case verb == "list":
		return answer(map[string][]string{"realms": sortedKeys(c.at.Periods)})
	case exists == (verb == "create"):
		return refuse("exists already, or not at all")
	case verb == "create":
		id := rand.Text()
		c.at.Periods[c.realm], c.stores[id] = rgwmeta.Period{ID: rand.Text(), Epoch: 1, RealmID: id, RealmEpoch: 1}, &Store{}
	case verb == "default":
		c.at.Default = c.realm
	case verb == "rm":
		delete(c.at.Periods, c.realm)
	}
	return reply{}
}

func (c siteCommand) onPeriod(words []string) reply {
	period, exists := c.at.Periods[c.realm]
	switch {
	case !exists:
		return refuse(noSuchEntry)
	case words[0] == "get":
		return answer(period)
	case words[0] == "commit":
		return c.commit(c.at.staged[c.realm])
	}
	period.Map.Zonegroups = nil
	for _, name := range sortedKeys(c.at.Zonegroups) {
		if group := c.at.Zonegroups[name]; group.RealmID == period.RealmID {
			if group.MasterZone == "" {
				return refuse("zonegroup " + name + " should have a master zone")
			}
			if period.Map.Zonegroups = append(period.Map.Zonegroups, *group); strings.HasPrefix(group.ID, "master-") {
				period.MasterZone = group.MasterZone
			}
		}
	}
	c.at.staged[c.realm] = copyOf(period)
	return reply{}
}

// commit goes to the master zone, which sends the period on to every site that answers.
func (c siteCommand) commit(staged rgwmeta.Period) reply {
	_, master := staged.Master()
	var home *Site
	for _, site := range c.sites {
		if config := site.Zones[master.Name]; config != nil && config.ID == master.ID {
			home = site
		}
	}
	if home != c.at {
		var accepted bool
		c.stores[staged.RealmID].With(func(s *State) { accepted = s.UserWithKey(c.at.Zones[c.zone].SystemKey.Access) != nil })
		if home == nil || home.Down || !accepted {
			return refuse("request failed")
		}
	}
	if home.Periods[c.realm].Epoch != staged.Epoch {
		return refuse("Period epoch does not match predecessor epoch")
	}
	staged.Epoch++
	for _, site := range c.sites {
		joined := slices.ContainsFunc(sortedKeys(site.Zones), func(zone string) bool { return site.realmOf(zone) == c.realm })
		if site == c.at || site == home || joined && !site.Down && site.Periods[c.realm].RealmID == staged.RealmID {
			site.reflect(c.realm, staged)
		}
	}
	return reply{}
}

func (c siteCommand) has(flag string) bool { _, given := c.flags[flag]; return given }

func (c siteCommand) onZonegroup(words []string) reply {
	group := c.at.Zonegroups[c.group]
	switch verb := words[0]; {
	case verb == "list":
		return answer(map[string][]string{"zonegroups": sortedKeys(c.at.Zonegroups)})
	case (group != nil) == (verb == "create"):
		return refuse("exists already, or not at all")
	case verb == "create":
		group = &rgwmeta.Zonegroup{ID: rand.Text(), Name: c.group, RealmID: c.at.Periods[c.realm].RealmID}
		if c.at.Zonegroups[c.group] = group; c.has("master") {
			group.ID = "master-" + group.ID
		}
	case verb == "modify":
		group.Endpoints = strings.Split(c.flags["endpoints"], ",")
	case verb == "add":
		return c.addToGroup()
	case verb == "remove":
		group.Zones = slices.DeleteFunc(group.Zones, func(z rgwmeta.Zone) bool { return z.Name == c.zone })
	case verb == "delete":
		delete(c.at.Zonegroups, c.group)
	case verb == "placement" && words[1] == "default":
		group.Default = c.flags["placement-id"]
	case verb == "placement":
		name := c.flags["placement-id"]
		at := slices.IndexFunc(group.Targets, func(t rgwmeta.PlacementTarget) bool { return t.Name == name })
		if at < 0 {
			at, group.Targets = len(group.Targets), append(group.Targets, rgwmeta.PlacementTarget{Name: name})
		}
		group.Targets[at].Classes = append(group.Targets[at].Classes, c.flags["storage-class"])
	}
	return answer(group)
}

func (c siteCommand) addToGroup() reply {
	group, config := c.at.Zonegroups[c.group], c.at.Zones[c.zone]
	if group == nil || config == nil {
		return refuse(noSuchEntry)
	}
	at := slices.IndexFunc(group.Zones, func(z rgwmeta.Zone) bool { return z.Name == c.zone })
	if at < 0 {
		at, group.Zones = len(group.Zones), append(group.Zones, rgwmeta.Zone{ID: config.ID, Name: c.zone})
	} else if group.Zones[at].ID != config.ID {
		return refuse("found existing zone name")
	}
	if c.has("endpoints") {
		group.Zones[at].Endpoints = strings.Split(c.flags["endpoints"], ",")
	}
	if c.has("master") {
		group.MasterZone = config.ID
	}
	return reply{}
}

func (c siteCommand) onZone(words []string) reply {
	config := c.at.Zones[c.zone]
	switch verb := words[0]; {
	case verb == "list":
		return answer(map[string][]string{"zones": sortedKeys(c.at.Zones)})
	case (config != nil) == (verb == "create"):
		return refuse("exists already, or not at all")
	case verb == "create":
		c.at.Zones[c.zone] = &ZoneConfig{
			ID: rand.Text(), RealmID: c.at.Periods[c.realm].RealmID, DomainRoot: c.zone + ".rgw.meta:root", LogPool: c.zone + ".rgw.log",
		}
		return c.addToGroup()
	case verb == "modify":
		return c.addToGroup()
	case verb == "set" && json.Unmarshal(c.input, config) != nil:
		return refuse("failed to decode JSON input")
	case verb == "delete":
		delete(c.at.Zones, c.zone)
		for _, group := range c.at.Zonegroups {
			group.Zones = slices.DeleteFunc(group.Zones, func(z rgwmeta.Zone) bool { return z.ID == config.ID })
		}
	case verb == "placement":
		c.place(config)
	}
	return answer(config)
}

func (c siteCommand) place(config *ZoneConfig) {
	name := c.flags["placement-id"]
	at := slices.IndexFunc(config.Placements, func(p zonePlacement) bool { return p.Name == name })
	if at < 0 {
		at, config.Placements = len(config.Placements), append(config.Placements, zonePlacement{Name: name})
		config.Placements[at].Pools.Classes = map[string]map[string]string{}
	}
	pools := &config.Placements[at].Pools
	if pools.Classes[c.flags["storage-class"]] = map[string]string{"data_pool": c.flags["data-pool"]}; c.has("index-pool") {
		pools.Index, pools.NonEC = c.flags["index-pool"], c.flags["data-extra-pool"]
	}
}

type flaggedUser struct {
	admin.User
	System bool `json:"system"`
}

type systemEntry struct {
	Data flaggedUser `json:"data"`
}

func (c siteCommand) onUsers(words []string) (result reply) {
	period := c.at.Periods[c.realm]
	if words[0] == "put" && period.MasterZone != c.at.Zones[c.zone].ID {
		return refuse("Please run the command on master zone")
	}
	c.stores[period.RealmID].With(func(s *State) {
		var entry systemEntry
		switch uid := strings.TrimPrefix(words[1], "user:"); {
		case words[0] == "list":
			result = answer(sortedKeys(s.Users))
		case words[0] == "get":
			entry.Data.User, entry.Data.System = *s.Users[uid], s.System[uid]
			result = answer(entry)
		case json.Unmarshal(c.input, &entry) != nil:
			result = refuse("(22) Invalid argument")
		case slices.ContainsFunc(entry.Data.Keys, func(key admin.UserKeySpec) bool {
			return s.UserWithKey(key.AccessKey) != nil && s.UserWithKey(key.AccessKey).ID != uid
		}):
			result = refuse("can't put key: (17) File exists")
		default:
			if s.Users[uid] = &entry.Data.User; s.System == nil {
				s.System = map[string]bool{}
			}
			s.System[uid] = entry.Data.System
		}
	})
	return result
}

// listBuckets knows of no objects but those that stand for buckets.
func (c siteCommand) listBuckets([]string) (result reply) {
	for _, config := range c.at.Zones {
		if config.DomainRoot == c.flags["pool"]+":"+c.flags["namespace"] {
			c.stores[config.RealmID].With(func(s *State) { result.body = []byte(strings.Join(s.bucketsOf(""), "\n")) })
		}
	}
	return result
}
