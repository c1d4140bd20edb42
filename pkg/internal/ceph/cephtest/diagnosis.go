package cephtest

import (
	"fmt"
	"slices"
	"strings"
	"syscall"
)

func init() {
	register("pg dump", handler{mgr: true, run: pgDump})
	register("mon add", handler{write: true, run: monAdd})
}

func pgDump(s *State, r request) (any, error) {
	if slices.Contains(r.list("dumpcontents"), "osds") {
		return osdReports(s), nil
	}
	groups := []object{}
	for n, group := range s.placementGroups() {
		acting := []int{}
		for _, id := range group.osds {
			if s.OSDMap.OSDs[id].Up {
				acting = append(acting, id)
			}
		}
		groups = append(groups, object{"pgid": fmt.Sprintf("%d.%x", group.pool.ID, n), "state": group.state(s), "acting": acting})
	}
	return object{"pg_ready": true, "pg_stats": groups}, nil
}

func monAdd(s *State, r request) (any, error) {
	member := Member{Name: r.text("name"), Address: r.text("addr"), Location: map[string]string{}}
	for _, pair := range r.list("location") {
		level, bucket, _ := strings.Cut(pair, "=")
		member.Location[level] = bucket
	}
	if s.MonMap.StretchMode && len(member.Location) == 0 {
		return nil, r.fail(syscall.EINVAL, "We are in stretch mode and new monitors must have a location")
	}
	if s.Member(member.Name) == nil {
		s.MonMap.Members = append(s.MonMap.Members, member)
	}
	return nil, nil
}
