package cephtest

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"syscall"
)

func init() {
	register("osd ok-to-stop", handler{mgr: true, run: osdOKToStop})
	register("pg ls-by-osd", handler{mgr: true, run: pgsOfOSD})
}

// placementGroup is where one group's copies belong. Recovery takes no time: a copy is whole
// wherever its OSD is up. State.PGOverride stands in for a slow one.
type placementGroup struct {
	pool *Pool
	osds []int
}

// domains groups the OSDs that take data by their bucket of a type. An OSD without one is its own.
func (s *State) domains(level string) [][]int {
	buckets := map[string][]int{}
	for _, id := range s.osdIDs() {
		if osd := s.OSDMap.OSDs[id]; osd.In && osd.UpFrom > 0 && !osd.Weightless {
			name := cmp.Or(osd.Location[level], "osd."+strconv.Itoa(id))
			buckets[name] = append(buckets[name], id)
		}
	}
	var domains [][]int
	for _, name := range slices.Sorted(maps.Keys(buckets)) {
		domains = append(domains, buckets[name])
	}
	return domains
}

// placementGroups scatters each pool so that, as under CRUSH, OSDs of different domains tend to share a group.
func (s *State) placementGroups() []placementGroup {
	var groups []placementGroup
	for _, pool := range s.OSDMap.Pools {
		domains := s.domains(cmp.Or(pool.FailureDomain, "host"))
		for n := range pool.PGNum {
			random := rand.New(rand.NewPCG(uint64(pool.ID), uint64(n)))
			group, free := placementGroup{pool: pool}, slices.Clone(domains)
			for len(group.osds) < pool.Size && len(free) > 0 {
				i := random.IntN(len(free))
				group.osds = append(group.osds, free[i][random.IntN(len(free[i]))])
				free = slices.Delete(free, i, i+1)
			}
			groups = append(groups, group)
		}
	}
	return groups
}

func (g placementGroup) copies(s *State, without []int) int {
	copies := 0
	for _, id := range g.osds {
		copies += bit(s.OSDMap.OSDs[id].Up && !slices.Contains(without, id))
	}
	return copies
}

func (g placementGroup) state(s *State) string {
	switch copies := g.copies(s, nil); {
	case s.PGOverride != "":
		return s.PGOverride
	case copies == g.pool.Size:
		return "active+clean"
	case copies == 0:
		return "unknown"
	case copies < g.pool.MinSize:
		return "undersized+degraded+peered"
	}
	return "active+undersized+degraded"
}

func (s *State) settlePGs() {
	states, allActive := map[string]int{}, true
	for _, group := range s.placementGroups() {
		state := group.state(s)
		states[state]++
		allActive = allActive && strings.HasPrefix(state, "active")
	}
	if s.allActive && !allActive {
		s.Outages++
	}
	s.allActive = allActive && len(states) > 0
	if s.MgrMap.Active != "" {
		s.pgs = states
	}
}

func pgsOfOSD(s *State, r request) (any, error) {
	reports := []object{}
	for _, group := range s.placementGroups() {
		if slices.Contains(group.osds, r.number("osd")) {
			reports = append(reports, object{"reported_epoch": cmp.Or(s.PGsReportedAt, s.OSDMap.Epoch)})
		}
	}
	return object{"pg_ready": true, "pg_stats": reports}, nil
}

// offlineWithout counts the groups on these OSDs that would be left with too few copies.
func (s *State) offlineWithout(groups []placementGroup, ids []int) int {
	offline := 0
	for _, g := range groups {
		touched := slices.ContainsFunc(g.osds, func(id int) bool { return s.OSDMap.OSDs[id].Up && slices.Contains(ids, id) })
		offline += bit(touched && (g.copies(s, ids) < g.pool.MinSize || !strings.HasPrefix(g.state(s), "active")))
	}
	return offline
}

func osdOKToStop(s *State, r request) (any, error) {
	var ids []int
	for _, name := range r.list("ids") {
		id, err := strconv.Atoi(strings.TrimPrefix(name, "osd."))
		if err != nil {
			return nil, r.fail(syscall.EINVAL, "invalid osd id '%s'", name)
		}
		ids = append(ids, id)
	}
	if len(ids) == 0 {
		return nil, r.fail(syscall.EINVAL, "must specify one or more OSDs")
	}
	groups := s.placementGroups()
	if offline := s.offlineWithout(groups, ids); offline > 0 {
		return object{"ok_to_stop": false, "osds": ids},
			r.fail(syscall.EBUSY, "unsafe to stop osd(s) at this time (%d PGs are or would become offline)", offline)
	}
	for _, id := range s.neighbours(ids[0]) {
		if slices.Contains(ids, id) {
			continue
		}
		if len(ids) >= r.number("max") || s.offlineWithout(groups, append(slices.Clone(ids), id)) > 0 {
			break
		}
		ids = append(ids, id)
	}
	return object{"ok_to_stop": true, "osds": ids}, nil
}

// neighbours returns the OSDs that are up, those that share most of an OSD's location first.
func (s *State) neighbours(id int) []int {
	osds := s.OSDMap.OSDs
	if osds[id] == nil {
		return nil
	}
	shared := func(other int) (levels int) {
		for level, bucket := range osds[id].Location {
			levels += bit(osds[other].Location[level] == bucket)
		}
		return levels
	}
	ids := slices.DeleteFunc(s.osdIDs(), func(other int) bool { return !osds[other].Up })
	slices.SortStableFunc(ids, func(a, b int) int { return shared(b) - shared(a) })
	return ids
}
