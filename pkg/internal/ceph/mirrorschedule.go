package ceph

import (
	"context"
	"maps"
	"slices"
	"strings"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

// ScheduleLevel is what a schedule of mirror snapshots covers, as the mgr names it: "" for the cluster, "pool/",
// "pool//" for its unnamed namespace alone, "pool/namespace/", "pool/image" or "pool/namespace/image".
type ScheduleLevel string

// PoolLevel covers the pool with all its namespaces.
func (s ImageSpace) PoolLevel() ScheduleLevel { return ScheduleLevel(s.Pool + "/") }

// Level covers this namespace alone.
func (s ImageSpace) Level() ScheduleLevel { return ScheduleLevel(s.Pool + "/" + s.Namespace + "/") }

// Parts returns the pool, the namespace and the image, with "-" for all.
func (l ScheduleLevel) Parts() (pool, namespace, image string) {
	parts := strings.Split(string(l), "/")
	switch last := parts[len(parts)-1]; {
	case len(parts) == 1:
		return "-", "-", "-"
	case len(parts) == 2 && last == "":
		return parts[0], "-", "-"
	case len(parts) == 2:
		return parts[0], "", last
	case last == "":
		return parts[0], parts[1], "-"
	default:
		return parts[0], parts[1], last
	}
}

// MirrorSchedules are schedules by their level.
type MirrorSchedules map[ScheduleLevel][]cephv1.RBDSchedule

// Levels returns the levels, sorted.
func (m MirrorSchedules) Levels() []ScheduleLevel { return slices.Sorted(maps.Keys(m)) }

// Of returns the schedules that apply to an image: those of the narrowest level that has any.
func (m MirrorSchedules) Of(image ImageSpec) []cephv1.RBDSchedule {
	for _, level := range []ScheduleLevel{ScheduleLevel(image.String()), image.Space().Level(), image.Space().PoolLevel()} {
		if len(m[level]) > 0 {
			return m[level]
		}
	}
	return m[""]
}

// MirrorSchedules returns all that are within a pool, and the cluster's if the pool has none of its own.
func (c *Client) MirrorSchedules(ctx context.Context, pool string) (MirrorSchedules, error) {
	reply, err := queryMgr[map[string]struct {
		Name     ScheduleLevel        `json:"name"`
		Schedule []cephv1.RBDSchedule `json:"schedule"`
	}](ctx, c, "rbd mirror snapshot schedule list", args{"level_spec": ImageSpace{Pool: pool}.PoolLevel()})
	schedules := MirrorSchedules{}
	for _, level := range reply {
		schedules[level.Name] = slices.SortedFunc(slices.Values(level.Schedule), func(a, b cephv1.RBDSchedule) int {
			return strings.Compare(a.Interval+" "+a.StartTime, b.Interval+" "+b.StartTime)
		})
	}
	return schedules, err
}

// AddMirrorSchedule adds a schedule. A namespace takes one only in the mode image.
func (c *Client) AddMirrorSchedule(ctx context.Context, level ScheduleLevel, schedule cephv1.RBDSchedule) error {
	return c.editSchedule(ctx, "add", level, schedule)
}

// RemoveMirrorSchedule removes a schedule. One that is absent is no error.
func (c *Client) RemoveMirrorSchedule(ctx context.Context, level ScheduleLevel, schedule cephv1.RBDSchedule) error {
	return c.editSchedule(ctx, "remove", level, schedule)
}

func (c *Client) editSchedule(ctx context.Context, verb string, level ScheduleLevel, schedule cephv1.RBDSchedule) error {
	if err := c.requireMgr(ctx); err != nil {
		return err
	}
	a := args{"level_spec": level, "interval": schedule.Interval}
	if schedule.StartTime != "" {
		a["start_time"] = schedule.StartTime
	}
	return c.do(ctx, "rbd mirror snapshot schedule "+verb, a)
}
