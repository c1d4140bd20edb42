package ceph

import (
	"context"
	"strconv"
	"strings"
)

// HealthDetails returns, by code, the lines that `ceph health detail` prints under each check.
func (c *Client) HealthDetails(ctx context.Context) (map[string][]string, error) {
	reply, err := query[struct {
		Checks map[string]struct {
			Detail []struct {
				Message string `json:"message"`
			} `json:"detail"`
		} `json:"checks"`
	}](ctx, c, "health", args{"detail": "detail"})
	details := map[string][]string{}
	for code, check := range reply.Checks {
		for _, line := range check.Detail {
			details[code] = append(details[code], line.Message)
		}
	}
	return details, err
}

// PG is one placement group.
type PG struct {
	ID    string `json:"pgid"`
	State string `json:"state"`
	// Acting are the OSDs that serve it. A chunk that has none shows as a number that no OSD has.
	Acting []int `json:"acting"`
}

// Pool returns the id of the group's pool.
func (p PG) Pool() int {
	pool, _, _ := strings.Cut(p.ID, ".")
	id, _ := strconv.Atoi(pool)
	return id
}

// Is reports whether the group is in a state, such as degraded.
func (p PG) Is(state string) bool { return strings.Contains("+"+p.State+"+", "+"+state+"+") }

// Serves reports whether clients can use the group.
func (p PG) Serves() bool { return p.Is("active") && !p.Is("stale") }

// ListPGs returns every placement group. It needs a mgr.
func (c *Client) ListPGs(ctx context.Context) ([]PG, error) {
	reply, err := queryMgr[struct {
		Groups []PG `json:"pg_stats"`
	}](ctx, c, "pg dump", args{"dumpcontents": []string{"pgs_brief"}})
	return reply.Groups, err
}

// Activity is what clients and recovery have done in the last seconds. Rates are per second.
type Activity struct {
	ReadBytes        uint64 `json:"read_bytes_sec"`
	WriteBytes       uint64 `json:"write_bytes_sec"`
	Reads            uint64 `json:"read_op_per_sec"`
	Writes           uint64 `json:"write_op_per_sec"`
	RecoveredBytes   uint64 `json:"recovering_bytes_per_sec"`
	RecoveredObjects uint64 `json:"recovering_objects_per_sec"`
	// Degraded counts the copies that are missing, and Misplaced those that have to move. Ceph gives
	// the count of all copies beside each, and only while that one is not 0.
	Degraded       uint64 `json:"degraded_objects"`
	DegradedTotal  uint64 `json:"degraded_total"`
	Misplaced      uint64 `json:"misplaced_objects"`
	MisplacedTotal uint64 `json:"misplaced_total"`
}

// Activity reads the rates. With no mgr they are the last that one sent.
func (c *Client) Activity(ctx context.Context) (Activity, error) {
	reply, err := query[struct {
		PGMap Activity `json:"pgmap"`
	}](ctx, c, "status", nil)
	return reply.PGMap, err
}

// Fullness is the share of the OSD that is in use, from 0 to 1.
func (u OSDUsage) Fullness() float64 { return float64(u.UsedKiB) / float64(max(u.SizeKiB, 1)) }
