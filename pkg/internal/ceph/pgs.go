package ceph

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// CleanPGPattern matches the states of a placement group that has all its copies.
var CleanPGPattern = regexp.MustCompile(`^active(\+(clean|deep|scrubbing|snaptrim|snaptrim_wait))+$`)

// PGs counts placement groups by state. The figures pass through the mgr, and trail the OSD map by some seconds.
type PGs struct {
	Total  int
	States map[string]int // such as "active+clean"
	Stale  bool           // no mgr is active, so these are the last figures that one sent
}

// Clean reports whether every placement group is known to have all its copies.
func (p PGs) Clean() bool { return p.AllMatch(CleanPGPattern) }

// AllMatch reports whether every placement group is known to be in a state that matches.
func (p PGs) AllMatch(healthy *regexp.Regexp) bool {
	matching := 0
	for state, count := range p.States {
		if healthy.MatchString(state) {
			matching += count
		}
	}
	return !p.Stale && matching == p.Total
}

// Serving reports whether every placement group was active when last heard from.
func (p PGs) Serving() bool {
	for state := range p.States {
		if !serves(state) {
			return false
		}
	}
	return true
}

func serves(state string) bool {
	parts := strings.Split(state, "+")
	return slices.Contains(parts, "active") && !slices.Contains(parts, "stale")
}

// String lists the states, as in "30 active+clean, 2 peering".
func (p PGs) String() string {
	if p.Stale {
		return "unknown, since no mgr is active"
	}
	if len(p.States) == 0 {
		return "none"
	}
	var counts []string
	for _, state := range slices.Sorted(maps.Keys(p.States)) {
		counts = append(counts, fmt.Sprintf("%d %s", p.States[state], state))
	}
	return strings.Join(counts, ", ")
}

// PGs reads the placement groups' states.
func (c *Client) PGs(ctx context.Context) (PGs, error) {
	status, err := c.status(ctx)
	return status.pgs(), err
}

// housekeeping names the states that healthy placement groups enter and leave all day.
var housekeeping = strings.NewReplacer("+scrubbing", "", "+deep", "", "+snaptrim_wait", "", "+snaptrim", "")

// kinds returns which states occur, housekeeping aside.
func (p PGs) kinds() map[string]bool {
	kinds := make(map[string]bool, len(p.States))
	for state := range p.States {
		kinds[housekeeping.Replace(state)] = true
	}
	return kinds
}

var (
	movingPG = regexp.MustCompile(`backfill|recover|peering|activating`)
	// A stale state is the last that a primary sent before it went down.
	doubtfulPG = regexp.MustCompile(`unfound|stale|inconsistent`)
)

// Moving counts the placement groups that are being given copies, or wait to be.
func (p PGs) Moving() (count int) {
	for state, n := range p.States {
		if movingPG.MatchString(state) {
			count += n
		}
	}
	return count
}

// Whole reports whether the OSDs that are up are known to have all data, though perhaps in too few copies.
func (p PGs) Whole() bool {
	whole := 0
	for state, count := range p.States {
		if slices.Contains(strings.Split(state, "+"), "active") && !doubtfulPG.MatchString(state) {
			whole += count
		}
	}
	return !p.Stale && whole == p.Total
}

// PGsReportedSince reports whether the mgr knows of placement groups on an OSD, and has heard from each since an epoch of the OSD map.
func (c *Client) PGsReportedSince(ctx context.Context, osd, epoch int) (bool, error) {
	type report struct {
		Epoch json.Number `json:"reported_epoch"`
	}
	reply, err := queryMgr[struct {
		Reports []report `json:"pg_stats"`
	}](ctx, c, "pg ls-by-osd", args{"osd": osd})
	if errors.Is(err, ErrNoMgr) {
		return false, nil
	}
	return len(reply.Reports) > 0 && !slices.ContainsFunc(reply.Reports, func(r report) bool {
		reported, _ := r.Epoch.Int64()
		return reported < int64(epoch)
	}), err
}
