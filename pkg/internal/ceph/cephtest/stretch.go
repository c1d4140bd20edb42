package cephtest

import (
	"slices"
	"strings"
	"syscall"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
)

func init() {
	settlers = append(settlers, settleStretch)
	register("mon set_location", handler{write: true, run: monSetLocation})
	register("mon set election_strategy", handler{write: true, run: monSetStrategy})
	register("mon enable_stretch_mode", handler{write: true, run: enableStretchMode})
	register("mon set_new_tiebreaker", handler{write: true, run: setTiebreaker})
}

func monSetLocation(s *State, r request) (any, error) {
	member := s.Member(r.text("name"))
	if member == nil {
		return nil, r.fail(syscall.ENOENT, "mon.%s does not exist", r.text("name"))
	}
	member.Location = map[string]string{}
	for _, pair := range r.list("args") {
		level, bucket, _ := strings.Cut(pair, "=")
		member.Location[level] = bucket
	}
	return nil, nil
}

func monSetStrategy(s *State, r request) (any, error) {
	strategy, known := map[string]ceph.ElectionStrategy{
		"classic": ceph.ElectionClassic, "disallow": ceph.ElectionDisallow, "connectivity": ceph.ElectionConnectivity,
	}[r.text("strategy")]
	if !known {
		return nil, r.fail(syscall.EINVAL, "unknown strategy")
	}
	s.MonMap.Strategy = strategy
	return nil, nil
}

func enableStretchMode(s *State, r request) (any, error) {
	level, tiebreaker := r.text("dividing_bucket"), s.Member(r.text("tiebreaker_mon"))
	besideTiebreaker := func(m Member) bool {
		return m.Name != tiebreaker.Name && m.Location[level] == tiebreaker.Location[level]
	}
	weights := map[string]int{}
	for _, osd := range s.OSDMap.OSDs {
		if bucket := osd.Location[level]; bucket != "" {
			weights[bucket]++
		}
	}
	switch {
	case s.MonMap.StretchMode:
		return nil, r.fail(syscall.EINVAL, "stretch mode is already engaged")
	case s.MonMap.Strategy != ceph.ElectionConnectivity:
		return nil, r.fail(syscall.EINVAL, "Monitors must use the connectivity strategy to enable stretch mode")
	case tiebreaker == nil:
		return nil, r.fail(syscall.ENOENT, "mon %s does not seem to exist", r.text("tiebreaker_mon"))
	case slices.ContainsFunc(s.MonMap.Members, besideTiebreaker):
		return nil, r.fail(syscall.EINVAL, "the tiebreaker %s is in the same CRUSH bucket as other monitors", tiebreaker.Name)
	case len(weights) != 2:
		return nil, r.fail(syscall.EINVAL,
			"there are %d%s's in the cluster but stretch mode currently only works with 2!", len(weights), level)
	}
	for _, weight := range weights {
		if 2*weight != len(s.OSDMap.OSDs) {
			return nil, r.fail(syscall.EINVAL, "the 2 %sinstances in the cluster have differing weights", level)
		}
	}
	s.MonMap.StretchMode, s.MonMap.Tiebreaker, s.OSDMap.StretchMode = true, tiebreaker.Name, true
	for _, pool := range s.OSDMap.Pools {
		pool.Size, pool.MinSize = 4, 2
		pool.follow(s.Placements().Rules[r.text("new_crush_rule")])
	}
	return nil, nil
}

func setTiebreaker(s *State, r request) (any, error) {
	if !s.MonMap.StretchMode || s.Member(r.text("name")) == nil {
		return nil, r.fail(syscall.EINVAL, "mon.%s cannot be the tiebreaker", r.text("name"))
	}
	s.MonMap.Tiebreaker = r.text("name")
	return nil, nil
}

// settleStretch notes a data zone that has mons in the monmap, while neither they nor its OSDs run. Ceph goes on
// remembering that when the mons are removed, until an OSD of the zone is back.
func settleStretch(s *State) {
	if !s.MonMap.StretchMode {
		return
	}
	up := map[string]bool{}
	for _, osd := range s.OSDMap.OSDs {
		up[osd.Location["zone"]] = up[osd.Location["zone"]] || osd.Up
	}
	if up[s.OSDMap.DeadZone] {
		s.OSDMap.DeadZone = ""
	}
	for _, name := range s.Quorum {
		up[s.Member(name).Location["zone"]] = true
	}
	for _, member := range s.MonMap.Members {
		if isUp, holdsData := up[member.Location["zone"]]; holdsData && !isUp {
			s.OSDMap.DeadZone = member.Location["zone"]
		}
	}
}
