package drain

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// Condition is the condition of a CephCluster that tells of which OSDs may be evicted.
const Condition cephv1.ConditionType = "Drains"

// The reasons of the condition that this step reports.
const (
	// ReasonDraining means that one failure domain's OSDs may be evicted, and no others.
	ReasonDraining pass.Reason = "Draining"
	// ReasonOSDsDown means that no OSD may be evicted because others are down.
	ReasonOSDsDown pass.Reason = "OSDsDown"
	// ReasonRecovering means that no OSD may be evicted until placement groups have recovered.
	ReasonRecovering pass.Reason = "Recovering"
	// ReasonSettling means that no OSD may be evicted for some seconds after a restart or a drain.
	ReasonSettling pass.Reason = "Settling"
	// ReasonInMaintenance warns of a node that is in maintenance.
	ReasonInMaintenance pass.Reason = "InMaintenance"
	// ReasonCannotSpare means that Ceph would lose data's availability or quorum by a drain.
	ReasonCannotSpare pass.Reason = "CannotSpare"
)

const (
	// askAgain is the wait after a refusal, which often lasts only while PGs peer.
	askAgain = 3 * time.Second
	// lookAgain catches an OSD that has now been down for long enough to be excused.
	lookAgain = time.Minute
)

func describe(o observed, d decision) pass.Report {
	report := explain(o, d)
	if o.Maintenance != "" && d.State.Maintenance == "" && d.Cause != ReasonCannotSpare {
		report.Message = fmt.Sprintf("Maintenance of node %s has to wait. %s", o.Maintenance, report.Message)
	}
	if until := d.State.ShutUntil; !until.IsZero() {
		report = report.RetryIn(max(until.Sub(o.Now), time.Millisecond))
	}
	awaited := func(each osd) bool { return each.missing() && !slices.Contains(d.State.Excused, each.ID) }
	if slices.ContainsFunc(o.OSDs, awaited) {
		report = report.RetryIn(lookAgain)
	}
	return report
}

// noteMaintenance keeps a maintenance in sight even if the node has no daemon that is missed.
func noteMaintenance(ctx context.Context, c *pass.Cluster, report pass.Report, name string) pass.Report {
	if name == "" {
		return report
	}
	node, _, err := c.Kube.Nodes.Get(ctx, "", name)
	if text := c.ExplainCordon(node); text != "" && err == nil {
		return report.Warn(ReasonInMaintenance, "%s", text)
	}
	return report
}

func explain(o observed, d decision) pass.Report {
	drained := ""
	if d.State.inDrain() {
		drained = " after the drain of " + d.State.Domain.String()
	}
	switch d.Cause {
	case ReasonDraining:
		end := "Uncordon its nodes"
		if d.State.Maintenance != "" {
			end = "Run corvid maintenance leave " + d.State.Maintenance
		}
		return pass.Waiting(d.Cause, "Waiting for %s: its OSDs may be evicted, and no others until they are back and PGs are clean. "+
			"%s when the work is done", d.State.Domain, end)
	case ReasonCannotSpare:
		return pass.Waiting(d.Cause, "The cluster cannot spare %s. %s. Wait for recovery, or add redundancy",
			d.Wanted, d.Refusal).RetryIn(askAgain)
	case ReasonOSDsDown:
		return pass.Waiting(d.Cause, "No OSD may be evicted while these are down: %s. "+
			"Bring them back, or mark them out and let Ceph recover",
			osdNames(d.Down))
	case ReasonRecovering:
		return pass.Waiting(d.Cause, "No OSD may be evicted until PGs recover%s; they are %s", drained, o.PGs)
	case ReasonSettling:
		return pass.Waiting(d.Cause, "No OSD may be evicted for some seconds%s", cmp.Or(drained, " while OSDs restart"))
	}
	return pass.Done("Any one failure domain may be drained")
}

func osdNames(osds []osd) string {
	return pass.Some(sliceutil.Map(osds, func(d osd) string { return fmt.Sprintf("osd.%d of %s", d.ID, d.Domain) }))
}
