package storage

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// Reasons that any kind with pools may give.
const (
	// ReasonPoolUnplaceable means that the CRUSH map has room for fewer copies of a pool than it needs to serve clients.
	ReasonPoolUnplaceable pass.Reason = "PoolUnplaceable"
	// ReasonPoolUndersized warns of a pool that serves clients, with fewer copies than its spec asks for.
	ReasonPoolUndersized pass.Reason = "PoolUndersized"
	// ReasonQuotaReached means that a pool takes no writes because of its quota. It is given as a warning too.
	ReasonQuotaReached pass.Reason = "QuotaReached"
	// ReasonPoolFull means that a pool takes no writes because one of its OSDs is full.
	ReasonPoolFull pass.Reason = "PoolFull"
	// ReasonPoolNearFull warns that one of a pool's OSDs is nearly full.
	ReasonPoolNearFull pass.Reason = "PoolNearFull"
	// ReasonRootsOverlap warns of pools whose number of PGs Ceph does not tune, because their rules start from roots that overlap.
	ReasonRootsOverlap pass.Reason = "RootsOverlap"
)

var poolWarnings = []pass.Reason{ReasonPoolUndersized, ReasonQuotaReached, ReasonPoolNearFull, ReasonRootsOverlap}

// trouble is what is wrong with a pool. Its text follows the pool's name.
type trouble struct {
	state  pass.State
	reason pass.Reason
	text   string
}

// JudgePools says whether clients can use these pools now. One that Ceph does not have is passed over.
func JudgePools(ctx context.Context, c *pass.Cluster, layout *pass.Layout, names []string) pass.Report {
	var troubles []trouble
	affected := map[trouble][]string{}
	for _, name := range names {
		pool, exists := layout.Pool(name)
		if !exists {
			continue
		}
		for _, t := range troublesOf(ctx, c, layout, pool) {
			if affected[t] = append(affected[t], name); len(affected[t]) == 1 {
				troubles = append(troubles, t)
			}
		}
	}
	report := pass.Done("")
	for _, t := range troubles {
		message := "pool " + affected[t][0] + " " + t.text
		if others := affected[t][1:]; len(others) > 0 {
			message += ". The same holds for " + pass.Some(others)
		}
		report = pass.Worst(report, pass.Report{State: t.state, Reason: t.reason, Message: message})
		if slices.Contains(poolWarnings, t.reason) {
			report = report.Warn(t.reason, "%s", message)
		}
	}
	return report
}

func troublesOf(ctx context.Context, c *pass.Cluster, layout *pass.Layout, pool ceph.Pool) (troubles []trouble) {
	add := func(state pass.State, reason pass.Reason, format string, args ...any) {
		troubles = append(troubles, trouble{state, reason, fmt.Sprintf(format, args...)})
	}
	cluster := "the status of CephCluster " + c.Namespace + "/" + c.Object.Name
	placement, short := layout.Short[pool.Name]
	unplaceable := layout.Unplaceable(pool.Name)
	switch {
	case unplaceable && OSDsAreComing(ctx, c):
		add(pass.StateWaiting, ReasonPoolUnplaceable, "%s, so it takes no reads or writes yet; OSDs are on their way, as %s shows",
			placement, cluster)
	case unplaceable:
		add(pass.StateBlocked, ReasonPoolUnplaceable, "%s, so it takes no reads or writes; %s", placement, howToPlace(layout, pool))
	case short:
		add(pass.StateDone, ReasonPoolUndersized, "%s, so it has %d of its %d copies, and its PGs are never clean, "+
			"which holds up drains; %s",
			placement, placement.Copies, pool.Size, howToPlace(layout, pool))
	}
	if !unplaceable && c.HasInactivePGs(ctx, pool.ID) {
		next := "run corvid doctor -n " + c.Namespace + " to learn why"
		if slices.ContainsFunc(layout.OSDs.OSDs, func(osd ceph.OSD) bool { return !osd.Up && osd.HasRun() }) {
			next = "bring back the OSDs that are down, which " + cluster + " names"
		}
		add(pass.StateWaiting, ReasonPoolInactive, "has PGs that serve no reads or writes; %s", next)
	}
	switch {
	case pool.AtQuota:
		add(pass.StateBlocked, ReasonQuotaReached, "is at its quota of %s, so writes have stopped; raise the pool's quotas, or delete data",
			quotaOf(pool))
	case pool.Full:
		add(pass.StateBlocked, ReasonPoolFull, "is on an OSD that is full, so writes have stopped; %s names the OSD and the ways out",
			cluster)
	case pool.NearFull:
		add(pass.StateDone, ReasonPoolNearFull, "is on an OSD that is nearly full; %s names it", cluster)
	}
	if clash := clashOf(layout, pool); clash != "" {
		add(pass.StateDone, ReasonRootsOverlap, "keeps its number of PGs, since Ceph's autoscaler stops where CRUSH roots overlap: %s. "+
			"Give each of these pools a deviceClass, with enableCrushUpdates", clash)
	}
	return troubles
}

// OSDsAreComing reports whether the cluster is at work on its OSDs, so that a lack of them may pass by itself.
func OSDsAreComing(ctx context.Context, c *pass.Cluster) bool {
	object, found, err := c.LatestObject(ctx)
	if !found || err != nil || c.Spec.External.Enable {
		return false
	}
	osds := cephv1.FindCondition(object.Status.Conditions, pass.ConditionOSDs)
	if osds == nil || osds.Reason == string(pass.ReasonPreparingOSDs) || osds.Reason == string(pass.ReasonWaitingForCeph) {
		return true
	}
	return osds.Status != corev1.ConditionTrue && c.View.OSDs.AnyIsNew()
}

// howToPlace offers the mildest way first.
func howToPlace(layout *pass.Layout, pool ceph.Pool) string {
	switch {
	case !layout.Tree.Place(layout.Tree.Steps(pool.CrushRule), pool.Size, nil).Short():
		return "bring back or replace the OSDs that are out"
	case pool.Erasure:
		return "add OSDs there, or give the pool another failureDomain or deviceClass, with enableCrushUpdates"
	case pool.Name == ".mgr":
		return "add OSDs there, or set its replicated.size in a CephBlockPool whose spec.name is .mgr"
	}
	return "add OSDs there, or lower the pool's replicated.size"
}

func quotaOf(pool ceph.Pool) string {
	var limits []string
	if pool.MaxBytes > 0 {
		limits = append(limits, exactly(pool.MaxBytes).String())
	}
	if pool.MaxObjects > 0 {
		limits = append(limits, fmt.Sprintf("%d objects", pool.MaxObjects))
	}
	return strings.Join(limits, " or ")
}

// clashOf lists the pools of each root that overlaps another, if this pool is among them.
func clashOf(layout *pass.Layout, pool ceph.Pool) string {
	if pool.FixedPGs || layout.Overlaps[ceph.Root(layout.Tree.Steps(pool.CrushRule))] == nil {
		return ""
	}
	var roots []string
	for _, root := range slices.Sorted(maps.Keys(layout.Overlaps)) {
		roots = append(roots, root+" has "+pass.Some(layout.Overlaps[root]))
	}
	return strings.Join(roots, "; ")
}

// judge is JudgePools for a resource. It fills in obj's usage.
func (l *Loop[T]) judge(ctx context.Context, c *pass.Cluster, obj T) (pass.Report, error) {
	if l.kind.Pools == nil {
		return pass.Done(""), nil
	}
	names, err := l.kind.Pools(ctx, c.Kube, obj)
	if err != nil || len(names) == 0 {
		return pass.Done(""), err
	}
	read := c.LiveLayout
	if l.IsSettled(obj) {
		read = c.Layout
	}
	layout, err := read(ctx)
	if ceph.IsDenied(err) {
		return pass.Done(""), nil
	} else if err != nil {
		return pass.Done(""), err
	}
	report := JudgePools(ctx, c, layout, names)
	if l.kind.Usage == nil {
		// The resource that has the pools gives the warnings.
		report.Warnings = nil
		return report, nil
	}
	shown, dataPools := l.kind.Usage(obj)
	refreshUsage(shown, layout, c.PoolUsages(ctx), dataPools)
	return report, nil
}

// isOutdated reports whether the status of a settled resource says other things of its pools than Ceph does. It asks Ceph
// next to nothing, so that only the resources for which something has changed need a pass.
func (l *Loop[T]) isOutdated(ctx context.Context, namespace string, obj T) (outdated bool) {
	if l.kind.Pools == nil {
		return false
	}
	l.env.WithCluster(namespace, func(c *pass.Cluster) {
		if c == nil || c.Ceph == nil {
			return
		}
		status := l.kind.Status(obj)
		if l.kind.Usage != nil {
			obj = obj.DeepCopyObject().(T)
		}
		before := l.usageOf(obj)
		verdict, err := l.judge(ctx, c, obj)
		outdated = err == nil && (!l.shows(status, verdict) || l.usageOf(obj) != before)
	})
	return outdated
}

func (l *Loop[T]) usageOf(obj T) (usage cephv1.Usage) {
	if l.kind.Usage != nil {
		shown, _ := l.kind.Usage(obj)
		usage = *shown
	}
	return usage
}

func (l *Loop[T]) shows(status *cephv1.ResourceStatus, verdict pass.Report) bool {
	var warnings []pass.Warning
	for _, w := range status.Warnings {
		if slices.Contains(poolWarnings, pass.Reason(w.Reason)) {
			warnings = append(warnings, pass.Warning{Reason: pass.Reason(w.Reason), Message: w.Message})
		}
	}
	if !slices.Equal(warnings, verdict.Warnings) {
		return false
	}
	if verdict.State != pass.StateBlocked && slices.ContainsFunc(status.Conditions, isUnkept) {
		return true
	}
	if verdict.IsDone() {
		return status.Phase == cephv1.PhaseReady
	}
	return status.Message == verdict.Message
}

func isUnkept(c cephv1.Condition) bool { return c.Reason == string(pass.ReasonPromiseUnkept) }
