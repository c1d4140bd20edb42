package ceph

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"
)

// PeeringGrace is how long placement groups may peer before that is a fault. It is Ceph's own mon_pg_stuck_threshold.
const PeeringGrace = time.Minute

// CheckPGAvailability is the health check of placement groups that serve no client.
const CheckPGAvailability = "PG_AVAILABILITY"

var peeringPG = regexp.MustCompile(`peering|activating|creating|unknown|premerge`)

// IsPeering reports whether a state is one that healthy placement groups pass through when they are made, split, merged or moved.
func IsPeering(state string) bool {
	return peeringPG.MatchString(state) && !strings.Contains(state, "stale") && !strings.Contains(state, "incomplete")
}

// onlyPeering reports whether some placement groups serve no client, and all of those are peering.
func (p PGs) onlyPeering() bool {
	inactive := slices.DeleteFunc(slices.Collect(maps.Keys(p.States)), serves)
	return !p.Stale && len(inactive) > 0 && !slices.ContainsFunc(inactive, func(state string) bool { return !IsPeering(state) })
}

// notePeering sets Peering, and while that holds takes out of Health the warning that Ceph raises at once for idle groups.
// A first view has no means to tell that the peering is new.
func (v *View) notePeering(previous *View) {
	// Each step of a split starts afresh.
	if v.PGs.Serving() || previous != nil && v.PGs.Total != previous.PGs.Total {
		v.servedAt = v.At
	}
	if v.Peering = v.PGs.onlyPeering() && v.At.Sub(v.servedAt) < PeeringGrace; !v.Peering {
		return
	}
	check, raised := v.Health.Checks[CheckPGAvailability]
	delete(v.Health.Checks, CheckPGAvailability)
	counts := func(other HealthCheck) bool { return !other.Muted }
	if raised && counts(check) && !slices.ContainsFunc(slices.Collect(maps.Values(v.Health.Checks)), counts) {
		v.Health.Status = HealthOK
	}
}
