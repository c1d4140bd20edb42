package ceph

import (
	"context"
	"fmt"
	"maps"
	"slices"
)

// SnapSchedule is one schedule of a CephFS directory. Its times are in UTC, with no zone.
type SnapSchedule struct {
	Path     string `json:"path"`
	RelPath  string `json:"rel_path"`
	Subvol   string `json:"subvol"`
	Interval string `json:"schedule"`
	// Retention is the directory's, and so the same in all its schedules.
	Retention    Retention `json:"retention"`
	Active       bool      `json:"active"`
	Start        string    `json:"start"`
	Created      string    `json:"created"`
	First        string    `json:"first"`
	Last         string    `json:"last"`
	LastPruned   string    `json:"last_pruned"`
	CreatedCount int       `json:"created_count"`
	PrunedCount  int       `json:"pruned_count"`
}

// Retention is how many snapshots are kept, by the letter of a period. The letter n counts snapshots.
type Retention map[string]int

// String gives Ceph's form, such as 7d24h.
func (r Retention) String() (text string) {
	for _, period := range slices.Sorted(maps.Keys(r)) {
		text += fmt.Sprintf("%d%s", r[period], period)
	}
	return text
}

// SnapSchedules lists those of one directory. Like the calls below, it needs the mgr's module snap_schedule.
func (c *Client) SnapSchedules(ctx context.Context, fs, dir string) ([]SnapSchedule, error) {
	return queryMgr[[]SnapSchedule](ctx, c, "fs snap-schedule status", args{"fs": fs, "path": dir})
}

// AddSnapSchedule counts intervals from start, or from midnight if that is empty.
func (c *Client) AddSnapSchedule(ctx context.Context, fs, dir, interval, start string) error {
	a := args{"fs": fs, "path": dir, "snap_schedule": interval}
	if start != "" {
		a["start"] = start
	}
	return c.tellMgr(ctx, "fs snap-schedule add", a, nil)
}

// RemoveSnapSchedule removes one schedule, and none of its snapshots.
func (c *Client) RemoveSnapSchedule(ctx context.Context, fs string, schedule SnapSchedule) error {
	return c.tellMgr(ctx, "fs snap-schedule remove",
		args{"fs": fs, "path": schedule.Path, "repeat": schedule.Interval, "start": schedule.Start}, nil)
}

// AddSnapRetention is refused for a directory with no schedule, and for a period that has a count already.
func (c *Client) AddSnapRetention(ctx context.Context, fs, dir string, r Retention) error {
	return c.tellMgr(ctx, "fs snap-schedule retention add", args{"fs": fs, "path": dir, "retention_spec_or_period": r.String()}, nil)
}

// RemoveSnapRetention is refused unless each period has that very count.
func (c *Client) RemoveSnapRetention(ctx context.Context, fs, dir string, r Retention) error {
	return c.tellMgr(ctx, "fs snap-schedule retention remove", args{"fs": fs, "path": dir, "retention_spec_or_period": r.String()}, nil)
}
