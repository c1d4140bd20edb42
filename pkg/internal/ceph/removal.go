package ceph

import (
	"context"
	"slices"
	"strconv"
	"syscall"
)

// MarkOut tells Ceph to move all data off an OSD.
func (c *Client) MarkOut(ctx context.Context, id int) error {
	return c.do(ctx, "osd out", args{"ids": []string{strconv.Itoa(id)}})
}

// MarkIn undoes MarkOut.
func (c *Client) MarkIn(ctx context.Context, id int) error {
	return c.do(ctx, "osd in", args{"ids": []string{strconv.Itoa(id)}})
}

// SafeToDestroy asks whether an OSD could be lost with no harm to any data's redundancy. The answer is only as new as OSDReports.
func (c *Client) SafeToDestroy(ctx context.Context, id int) (StopVerdict, error) {
	// In JSON, a refusal is a successful reply.
	reply, err := queryMgr[struct {
		Safe    []int `json:"safe_to_destroy"`
		Active  []int `json:"active"`
		NoStats []int `json:"missing_stats"`
	}](ctx, c, "osd safe-to-destroy", args{"ids": []string{strconv.Itoa(id)}})
	switch {
	case err != nil:
		return stopVerdict(err)
	case slices.Contains(reply.Safe, id):
		return StopVerdict{OK: true}, nil
	case slices.Contains(reply.Active, id):
		return StopVerdict{Reason: "PGs are still mapped to it"}, nil
	case slices.Contains(reply.NoStats, id):
		return StopVerdict{Reason: "it is down, and not all PGs are clean without it"}, nil
	}
	return StopVerdict{Reason: "it may still hold copies that PGs need"}, nil
}

// OSDReports returns, by id, the number of the last report that the mgr has taken in from each OSD. It rises every few seconds.
func (c *Client) OSDReports(ctx context.Context) (map[int]uint64, error) {
	reply, err := queryMgr[struct {
		Stats []struct {
			OSD int    `json:"osd"`
			Seq uint64 `json:"seq"`
		} `json:"osd_stats"`
	}](ctx, c, "pg dump", args{"dumpcontents": []string{"osds"}})
	reports := make(map[int]uint64, len(reply.Stats))
	for _, stat := range reply.Stats {
		reports[stat.OSD] = stat.Seq
	}
	return reports, err
}

// PurgeOSD removes an OSD's id, key and CRUSH entry for good, if Ceph says that this is safe.
func (c *Client) PurgeOSD(ctx context.Context, id int) (StopVerdict, error) {
	return c.ifSafe(ctx, "osd purge-actual", id)
}

// DestroyOSD is PurgeOSD that keeps the id and the CRUSH entry for a replacement.
func (c *Client) DestroyOSD(ctx context.Context, id int) (StopVerdict, error) {
	return c.ifSafe(ctx, "osd destroy-actual", id)
}

// DestroyLostOSD is DestroyOSD without Ceph's check. The mons still refuse it while the OSD is up.
func (c *Client) DestroyLostOSD(ctx context.Context, id int) (StopVerdict, error) {
	return stopVerdict(c.do(ctx, "osd destroy-actual", args{"id": id, "yes_i_really_mean_it": true}))
}

// ifSafe does what the mgr does for "osd purge" and "osd destroy", which the mons do not forward.
// They refuse the command itself while the OSD is up.
func (c *Client) ifSafe(ctx context.Context, prefix string, id int) (StopVerdict, error) {
	if verdict, err := c.SafeToDestroy(ctx, id); !verdict.OK {
		return verdict, err
	}
	return stopVerdict(c.do(ctx, prefix, args{"id": id, "yes_i_really_mean_it": true}))
}

// RemoveBucketIfEmpty drops a CRUSH bucket, unless it holds anything or a rule names it.
func (c *Client) RemoveBucketIfEmpty(ctx context.Context, name string) error {
	if err := c.do(ctx, "osd crush remove", args{"name": name}); !hasErrno(err, syscall.ENOTEMPTY, syscall.EBUSY, syscall.ENOENT) {
		return err
	}
	return nil
}

// OSDUsage is an OSD's line of `osd df`.
type OSDUsage struct {
	ID     int     `json:"id"`
	Class  string  `json:"device_class"`
	Weight float64 `json:"crush_weight"`
	// The rest is 0 for an OSD that is out or has not reported.
	SizeKiB uint64 `json:"kb"`
	UsedKiB uint64 `json:"kb_used"`
	PGs     int    `json:"pgs"`
}

// OSDUsages reads the usage of every OSD in the CRUSH map, by id. It needs a mgr.
func (c *Client) OSDUsages(ctx context.Context) (map[int]OSDUsage, error) {
	reply, err := queryMgr[struct {
		Nodes []OSDUsage `json:"nodes"`
	}](ctx, c, "osd df", nil)
	usages := make(map[int]OSDUsage, len(reply.Nodes))
	for _, usage := range reply.Nodes {
		usages[usage.ID] = usage
	}
	return usages, err
}

// HasRun reports whether the OSD has ever been up. A replacement inherits UpFrom with its id.
func (o OSD) HasRun() bool { return o.Up || o.UpFrom > 0 && !slices.Contains(o.State, "new") }

// AnyHasRun reports whether the cluster can hold data yet.
func (m OSDMap) AnyHasRun() bool { return slices.ContainsFunc(m.OSDs, OSD.HasRun) }

// AnyIsNew reports whether an OSD has yet to boot for the first time.
func (m OSDMap) AnyIsNew() bool {
	return slices.ContainsFunc(m.OSDs, func(o OSD) bool { return !o.HasRun() && !o.Destroyed() })
}
