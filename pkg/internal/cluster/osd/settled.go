package osd

import (
	"context"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/rollout"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdpod"
)

// A target is settled once a pass has found nothing to do, to wait for or to warn of, and nothing that depends on another target or
// on the time. Later passes only add its tally to the status, until it is built anew. All others are open. A pass decides only
// for open targets, and does so knowing the present state of all.

// open returns the targets that a pass has to visit, in order.
func (s *snapshot) open() (open []*target) {
	for _, t := range s.targets {
		if t.settled == nil {
			open = append(open, t)
		}
	}
	return open
}

// instancesOf returns the OSDs of some targets, by id.
func instancesOf(targets []*target) (all []*instance) {
	for _, t := range targets {
		all = append(all, t.instances...)
	}
	slices.SortFunc(all, compareIDs)
	return all
}

// snapshotForPass follows the snapshot of the last pass. A pass that does not reach settle leaves none.
func (o *Orchestrator) snapshotForPass(ctx context.Context, c *pass.Cluster) (*snapshot, error) {
	last := o.last
	o.last = nil
	pods, err := c.Kube.Pods.Select(ctx, c.Namespace, withApp(daemon.OSD.App()), nil)
	if err != nil {
		return nil, err
	}
	for _, id := range o.pods.Update(pods, func(pod *corev1.Pod) string { return pod.Labels[osdpod.LabelID] }) {
		if last != nil {
			last.reopenID(id)
		}
	}
	return nextSnapshot(ctx, c, &o.cache, last)
}

func (p *provisioner) podsOf(osd *instance) []*corev1.Pod {
	return p.memory.pods.Of(strconv.Itoa(osd.id))
}

// settle ends a pass. Only one in which all went well can tell that a target needs nothing.
func (p *preparer) settle(wentWell bool) {
	visited := 0
	for _, t := range p.open() {
		if visited += max(len(t.instances), 1); wentWell && p.cephReady() && !p.stale[t.place()] && p.isAtRest(t) {
			t.settled = new(p.tally(t))
		} else {
			p.reopen(t)
		}
	}
	p.memory.last = p.snapshot
	p.memory.visited.Store(int64(visited))
}

// Visited is about how many OSDs the last pass had to look at.
func (o *Orchestrator) Visited() int { return int(o.visited.Load()) }

func (p *preparer) isAtRest(t *target) bool {
	if t.broken != nil || !t.exists() || t.Failure != "" || !t.Retry.IsZero() || !t.lookAfter.IsZero() || len(t.Intents)+len(t.Former) > 0 {
		return false
	}
	if o := p.observed(t); o.open || o.due || o.job != jobAbsent && o.job != jobKept {
		return false
	}
	return !slices.ContainsFunc(t.decisions, func(v decision) bool { return v.action != leave || v.awaitsOtherNode }) &&
		!slices.ContainsFunc(t.instances, func(osd *instance) bool { return !p.isUp(osd) || !p.active(osd) || p.isFailing(osd) }) &&
		!slices.ContainsFunc(t.disks(), func(d disk.Disk) bool { return p.concernsOthers(t, d) }) &&
		len(warnOfOSDs(p.snapshot, []*target{t}).Warnings) == 0
}

func (p *provisioner) isFailing(osd *instance) bool {
	_, fails := p.failedAt[osd.uuid]
	return fails
}

// concernsOthers reports whether what becomes of a disk may depend on an OSD that is not one of the target's own.
func (s *snapshot) concernsOthers(t *target, d disk.Disk) bool {
	switch {
	case d.Label == nil:
		return false
	case !d.Label.Ready && d.Label.Role == disk.RoleData:
		return true
	}
	_, known := s.inCeph[d.Label.UUID]
	return !slices.Contains(t.instances, s.deployed[d.Label.UUID]) && (known || !s.isOtherCluster(d.Label.FSID))
}

// Standing is that of all that Daemons lists. It looks only at the targets that have changed. Only the gate's lane calls it.
func (o *Orchestrator) Standing(ctx context.Context, c *pass.Cluster) (sum rollout.Standing, err error) {
	last := o.lastForGate
	o.lastForGate = nil
	s, err := nextSnapshot(ctx, c, &o.cache, last)
	if err != nil {
		return sum, err
	}
	for _, t := range s.targets {
		if t.standing == nil {
			if t.standing, err = s.standingOf(ctx, t); err != nil {
				return sum, err
			}
		}
		sum.Add(*t.standing)
	}
	o.lastForGate = s
	return sum, nil
}

func (s *snapshot) standingOf(ctx context.Context, t *target) (*rollout.Standing, error) {
	var sum rollout.Standing
	for _, osd := range t.instances {
		if !s.active(osd) {
			continue
		}
		d, err := s.daemon(ctx, t, osd)
		if err != nil {
			return nil, err
		}
		sum.Add(rollout.StandingOf(s.Cluster, d, osd.deployment))
	}
	return &sum, nil
}
