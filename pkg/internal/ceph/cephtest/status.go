package cephtest

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
)

// osdBytes is the size of every OSD, of which a hundredth is in use.
const osdBytes = 100 << 30

func init() {
	register("status", handler{run: status})
	register("health", handler{run: func(s *State, _ request) (any, error) { return s.health(), nil }})
	register("versions", handler{run: versions})
	for _, daemonType := range []string{"mon", "mgr", "osd", "mds"} {
		register(daemonType+" metadata", handler{run: daemonMetadata})
	}
	// Filesystems are not weighed: a test makes this refuse through State.Failures.
}

func status(s *State, _ request) (any, error) {
	states, count, total := []object{}, 0, 0
	for _, state := range slices.Sorted(maps.Keys(s.pgs)) {
		states = append(states, object{"state_name": state, "count": s.pgs[state]})
		count += s.pgs[state]
	}
	for _, osd := range s.OSDMap.OSDs {
		total += osdBytes * bit(osd.In && osd.UpFrom > 0)
	}
	return object{
		"fsid": s.FSID, "health": s.health(), "election_epoch": s.ElectionEpoch, "quorum_names": s.Quorum,
		"monmap": object{"epoch": s.MonMap.Epoch}, "osdmap": object{"epoch": s.OSDMap.Epoch}, "fsmap": object{"epoch": s.FSEpoch},
		"mgrmap": object{"available": s.MgrMap.Active != ""},
		"pgmap": object{
			"pgs_by_state": states, "num_pgs": count, "bytes_total": total, "bytes_used": total / 100, "bytes_avail": total - total/100,
		},
	}, nil
}

func (s *State) healthChecks() map[string]ceph.HealthCheck {
	checks := map[string]ceph.HealthCheck{}
	warn := func(code string, count int, what string) {
		if count > 0 {
			checks[code] = ceph.HealthCheck{Severity: ceph.HealthWarn, Message: fmt.Sprintf("%d %s", count, what)}
		}
	}
	var down, degraded, inactive int
	for _, osd := range s.OSDMap.OSDs {
		if osd.Fullness == "full" {
			checks["OSD_FULL"] = ceph.HealthCheck{Severity: ceph.HealthErr, Message: "full osd(s)"}
		}
		down += bit(osd.In && !osd.Up && osd.UpFrom > 0)
	}
	for state, count := range s.pgs {
		degraded += count * bit(strings.Contains(state, "degraded"))
		inactive += count * bit(!strings.Contains(state, "active"))
	}
	warn("MON_DOWN", len(s.MonMap.Members)-len(s.Quorum), "mons down")
	warn("OSD_DOWN", down, "osds down")
	warn("PG_DEGRADED", degraded, "pgs degraded")
	warn("PG_AVAILABILITY", inactive, "pgs inactive")
	if s.MgrMap.Active == "" && len(s.OSDMap.OSDs) > 0 {
		checks["MGR_DOWN"] = ceph.HealthCheck{Severity: ceph.HealthWarn, Message: "no active mgr"}
	}
	maps.Copy(checks, s.Checks)
	return checks
}

func (s *State) health() object {
	overall, checks, mutes := ceph.HealthOK, object{}, []object{}
	for code, check := range s.healthChecks() {
		checks[code] = object{"severity": check.Severity, "summary": object{"message": check.Message}, "muted": s.Mutes[code],
			"detail": []object{{"message": check.Message}}}
		if !s.Mutes[code] && overall != ceph.HealthErr {
			overall = check.Severity
		}
	}
	for _, code := range enabled(s.Mutes) {
		mutes = append(mutes, object{"code": code, "sticky": true})
	}
	return object{"status": overall, "checks": checks, "mutes": mutes}
}

// versions counts, as Ceph does, mons that are down, but no other daemon that is.
func versions(s *State, _ request) (any, error) {
	counts := map[string]map[string]int{}
	count := func(daemonType, entity string) {
		version, known := s.metadata[entity]
		if !known {
			return
		}
		for _, group := range []string{daemonType, "overall"} {
			if counts[group] == nil {
				counts[group] = map[string]int{}
			}
			counts[group][Banner(version)]++
		}
	}
	for _, member := range s.MonMap.Members {
		count("mon", "mon."+member.Name)
	}
	for id, osd := range s.OSDMap.OSDs {
		if osd.Up {
			count("osd", "osd."+strconv.Itoa(id))
		}
	}
	for _, d := range slices.Concat(s.registered("mgr"), s.registered("mds"), s.registered("rgw")) {
		count(d.Type, d.Entity())
	}
	return counts, nil
}

func daemonMetadata(s *State, r request) (any, error) {
	daemonType := strings.TrimSuffix(r.prefix, " metadata")
	if _, one := r.args["id"]; one && daemonType == "osd" {
		return osdDevices(s, r)
	}
	daemons := []object{}
	add := func(id string, entry object) {
		if version, known := s.metadata[daemonType+"."+id]; known {
			entry["ceph_version"] = Banner(version)
		}
		daemons = append(daemons, entry)
	}
	switch daemonType {
	case "osd":
		for _, id := range s.osdIDs() {
			add(strconv.Itoa(id), object{"id": id, "hostname": s.OSDMap.OSDs[id].Location["host"]})
		}
	case "mon":
		for _, member := range s.MonMap.Members {
			add(member.Name, object{"name": member.Name})
		}
	default:
		for _, d := range s.registered(daemonType) {
			add(d.ID, object{"name": d.ID})
		}
	}
	return daemons, nil
}
