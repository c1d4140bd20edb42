package cephtest

import (
	"cmp"
	"maps"
	"slices"
)

// MgrMap says which mgr is active, and which modules are on.
type MgrMap struct {
	Epoch    int `json:"-"`
	Active   string
	GIDs     map[string]uint64 // of the registered mgrs
	Modules  map[string]bool
	Services map[string]string
}

const mgrPort = 6800

func init() {
	register("mgr stat", handler{run: func(s *State, _ request) (any, error) {
		return object{"epoch": s.MgrMap.Epoch, "available": s.MgrMap.Active != "", "active_name": s.MgrMap.Active}, nil
	}})
	register("mgr dump", handler{run: mgrDump})
	register("mgr fail", handler{write: true, run: func(s *State, r request) (any, error) {
		s.FailMgr(cmp.Or(r.text("who"), s.MgrMap.Active))
		return nil, nil
	}})
}

// FailMgr makes a mgr register afresh. If it was active, a standby takes over.
func (s *State) FailMgr(name string) {
	if d := s.Daemons["mgr."+name]; d != nil && d.GID != 0 {
		s.admit(d)
	}
}

func (s *State) settleMgrs() {
	m := &s.MgrMap
	activeGID := m.GIDs[m.Active]
	mgrs := s.registered("mgr")
	m.GIDs = map[string]uint64{}
	for _, d := range mgrs {
		m.GIDs[d.ID] = d.GID
	}
	switch {
	case len(mgrs) == 0:
		m.Active = ""
	case m.Active == "" || m.GIDs[m.Active] != activeGID:
		m.Active = slices.MinFunc(mgrs, func(a, b *Daemon) int { return cmp.Compare(a.GID, b.GID) }).ID
	}
}

func mgrDump(s *State, _ request) (any, error) {
	m := s.MgrMap
	standbys, addrs := []object{}, []object{}
	for _, name := range slices.Sorted(maps.Keys(m.GIDs)) {
		if name != m.Active {
			standbys = append(standbys, object{"name": name, "gid": m.GIDs[name]})
		} else if ip := s.Daemons["mgr."+name].Address; ip != "" {
			addrs = append(addrs, object{"type": "v2", "addr": withPort(ip, mgrPort)})
		}
	}
	return object{
		"epoch": m.Epoch, "available": m.Active != "", "active_name": m.Active, "active_gid": m.GIDs[m.Active],
		"active_addrs": object{"addrvec": addrs}, "standbys": standbys, "modules": enabled(m.Modules), "services": m.Services,
	}, nil
}

// enabled returns the sorted members of a set, never nil.
func enabled(set map[string]bool) []string {
	names := []string{}
	for name, on := range set {
		if on {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}
