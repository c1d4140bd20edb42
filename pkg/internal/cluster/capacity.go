package cluster

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

const (
	// ReasonOSDsFull means that OSDs have reached the full ratio, so Ceph takes no writes to their pools.
	ReasonOSDsFull pass.Reason = "OSDsFull"
	// ReasonOSDsNearFull warns of OSDs that have passed the near-full ratio.
	ReasonOSDsNearFull pass.Reason = "OSDsNearFull"
)

// Past this, an OSD may run out of room for its own database, and then cannot start.
const highestAdvisedRatio = 0.97

// checkCapacity names the OSDs that are full or nearly so, and the ways out.
func checkCapacity(ctx context.Context, c *pass.Cluster) (pass.Report, error) {
	osds, report := c.View.OSDs, pass.Done("No OSD is full")
	full, near := osdsIn(osds, ceph.FullRatio), osdsIn(osds, ceph.NearFullRatio, ceph.BackfillFullRatio)
	if len(full)+len(near) == 0 {
		return report, nil
	}
	worst := fullest(ctx, c)
	if len(full) > 0 {
		ways := "add a disk to spec.storage, or delete a pool, a volume or a bucket"
		if c.Spec.External.Enable {
			ways = "have the cluster's admin add a disk or raise the full ratio, or delete a pool, a volume or a bucket"
		} else if osds.FullRatio < highestAdvisedRatio-0.005 {
			ways += fmt.Sprintf("; to let writes through meanwhile, raise spec.storage.fullRatio to %g at most", highestAdvisedRatio)
		}
		report = pass.Blocked(ReasonOSDsFull, "Ceph has stopped writes, since these OSDs are at the full ratio of %.3g: %s; %s%s",
			osds.FullRatio, pass.Some(full), ways, worst)
	}
	if len(near) > 0 {
		report = report.Warn(ReasonOSDsNearFull, "these OSDs are past the near-full ratio of %.3g, and writes stop at %.3g: %s; "+
			"add a disk, or delete data%s", osds.NearFullRatio, osds.FullRatio, pass.Some(near), worst)
	}
	return report.RetryIn(time.Minute), nil
}

// fullest is a sentence to append. It is left out while no mgr gives the figures.
func fullest(ctx context.Context, c *pass.Cluster) string {
	usages, err := c.Ceph.OSDUsages(ctx)
	id, share := 0, 0.0
	for _, osd := range c.View.OSDs.OSDs {
		if usage := usages[osd.ID]; usage.SizeKiB > 0 && float64(usage.UsedKiB)/float64(usage.SizeKiB) > share {
			id, share = osd.ID, float64(usage.UsedKiB)/float64(usage.SizeKiB)
		}
	}
	if err != nil || share == 0 {
		return ""
	}
	where := ""
	if tree, err := c.CrushTree(ctx, c.View.OSDs); err == nil {
		if host, placed := tree.Parent(id); placed {
			where = " on " + host.Name
		}
	}
	return fmt.Sprintf(". The fullest is osd.%d%s, at %.0f%%", id, where, 100*share)
}

// osdsIn leaves out the OSDs that are out or down, whose flags Ceph keeps but does not act on.
func osdsIn(osdMap ceph.OSDMap, states ...ceph.Ratio) (names []string) {
	for _, osd := range osdMap.OSDs {
		isIn := func(state ceph.Ratio) bool { return slices.Contains(osd.State, string(state)) }
		if osd.Up && osd.In && slices.ContainsFunc(states, isIn) {
			names = append(names, fmt.Sprintf("osd.%d", osd.ID))
		}
	}
	return names
}
