package cluster

import (
	"context"
	"fmt"
	"slices"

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
func checkCapacity(_ context.Context, c *pass.Cluster) (pass.Report, error) {
	osds, report := c.View.OSDs, pass.Done("No OSD is full")
	if full := osdsIn(osds, ceph.FullRatio); len(full) > 0 {
		ways := "add a disk to spec.storage, or delete a pool, a volume or a bucket"
		if c.Spec.External.Enable {
			ways = "have the cluster's admin add a disk or raise the full ratio, or delete a pool, a volume or a bucket"
		} else if osds.FullRatio < highestAdvisedRatio-0.005 {
			ways += fmt.Sprintf("; to let writes through meanwhile, raise spec.storage.fullRatio to %g at most", highestAdvisedRatio)
		}
		report = pass.Blocked(ReasonOSDsFull, "Ceph has stopped writes, since these OSDs are at the full ratio of %.3g: %s; %s",
			osds.FullRatio, pass.Some(full), ways)
	}
	if near := osdsIn(osds, ceph.NearFullRatio, ceph.BackfillFullRatio); len(near) > 0 {
		report = report.Warn(ReasonOSDsNearFull, "these OSDs are past the near-full ratio of %.3g, and writes stop at %.3g: %s; "+
			"add a disk, or delete data", osds.NearFullRatio, osds.FullRatio, pass.Some(near))
	}
	return report, nil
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
