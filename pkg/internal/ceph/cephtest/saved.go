package cephtest

import "github.com/corvid-operator/corvid/pkg/internal/ceph"

// Saved is what a cluster has on its disks, without its processes. Fixtures keep its JSON, so never rename a field.
type Saved struct {
	FSID       string
	MonMap     MonMap
	MgrMap     MgrMap
	OSDMap     OSDMap
	Users      map[string]savedUser
	Config     map[string]map[string]string
	ConfigKeys map[string]string

	MonEpoch, MgrEpoch, OSDEpoch, FSEpoch, ElectionEpoch int

	Versions    map[string]ceph.Version
	MonStores   map[string]bool
	LastGID     uint64
	Placements  Placements
	LastRuleID  int
	Filesystems map[string]*Filesystem
	Passwords   map[string]string
	Shares      map[int]*Share
	Pools       map[int]*PoolData
}

// savedUser drops ceph.User's decoder, which reads Ceph's format and not its own.
type savedUser ceph.User

// Save returns a view of the state. Encode it before With returns.
func (s *State) Save() Saved {
	saved := Saved{
		FSID: s.FSID, MonMap: s.MonMap, MgrMap: s.MgrMap, OSDMap: s.OSDMap, Config: s.Config, ConfigKeys: s.ConfigKeys,
		MonEpoch: s.MonMap.Epoch, MgrEpoch: s.MgrMap.Epoch, OSDEpoch: s.OSDMap.Epoch, FSEpoch: s.FSEpoch, ElectionEpoch: s.ElectionEpoch,
		Users: map[string]savedUser{}, Versions: s.metadata, MonStores: s.monStores, LastGID: s.nextGID,
		Placements: *s.Placements(), LastRuleID: s.Placements().lastID, Filesystems: s.Filesystems(), Passwords: s.Modules().Passwords,
		Shares: *extension[shares](s), Pools: extension[poolsData](s).byID,
	}
	for entity, user := range s.Users {
		saved.Users[entity] = savedUser(user)
	}
	return saved
}

// Load gives a new cluster what another saved. Its daemons are yet to start.
func (s *State) Load(saved Saved) {
	s.FSID, s.MonMap, s.MgrMap, s.OSDMap = saved.FSID, saved.MonMap, saved.MgrMap, saved.OSDMap
	s.MonMap.Epoch, s.MgrMap.Epoch, s.OSDMap.Epoch = saved.MonEpoch, saved.MgrEpoch, saved.OSDEpoch
	s.FSEpoch, s.ElectionEpoch = saved.FSEpoch, saved.ElectionEpoch
	s.Config, s.ConfigKeys = saved.Config, saved.ConfigKeys
	s.metadata, s.monStores, s.nextGID = saved.Versions, saved.MonStores, saved.LastGID
	for entity, user := range saved.Users {
		s.Users[entity] = ceph.User(user)
	}
	*s.Placements() = saved.Placements
	s.Placements().lastID = saved.LastRuleID
	extension[fsMap](s).byName, extension[poolsData](s).byID = saved.Filesystems, saved.Pools
	s.Modules().Passwords, *extension[shares](s) = saved.Passwords, saved.Shares
}
