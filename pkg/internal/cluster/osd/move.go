package osd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdpod"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

const (
	// displacedRecheck is how often the nodes are inspected while an OSD is down and cannot move.
	displacedRecheck = 10 * time.Minute
	releaseRetry     = 5 * time.Second
)

// mover lets OSDs follow their disks to other nodes.
type mover struct {
	*provisioner
	// retry is when it needs another pass.
	retry time.Duration
}

// displacedOSD is an OSD whose disk shows on a node other than its own.
type displacedOSD struct {
	ceph.OSD
	// instance is nil if the OSD has no Deployment.
	instance *instance
	home     *target
	others   []*target
	// outcome is what the others say of the disk.
	outcome Outcome
}

// holds finds an OSD's disk in the last inventory.
func (f *clusterFacts) holds(t *target, uuid string) (disk.Disk, bool) {
	return sliceutil.Find(t.disks(), func(d disk.Disk) bool { return f.ours(d) && d.Label.UUID == uuid })
}

// gone reports whether the node is known to run nothing. One that only does not answer may still write to a shared disk.
func (t *target) gone() bool { return t.node == nil || osdpod.OutOfService(t.node) }

// followDisks deletes the Deployment of each OSD whose disk has moved. The new node then finds an OSD that has lost its
// Deployment, so a move needs no stored intent.
func (m *mover) followDisks(ctx context.Context) error {
	errs := []error{m.findDisplaced(ctx)}
	earlier := m.memory.inspectAfter
	m.memory.inspectAfter = map[string]time.Time{}
	for _, uuid := range slices.Sorted(maps.Keys(m.displaced)) {
		s := m.displaced[uuid]
		looked := m.lookAgain(s, earlier[uuid])
		why := m.whyStays(s)
		switch {
		case why != "":
			s.outcome = outcome(CauseOnOtherNode, "holds osd.%d of %s%s", s.ID, s.home, why)
		case !looked || s.instance == nil || !m.cephReady():
			s.outcome = outcome(CausePending, "holds osd.%d, which moves here unless %s still has it", s.ID, s.home)
		default:
			errs = append(errs, m.release(ctx, s))
		}
	}
	return errors.Join(errs...)
}

func (m *mover) findDisplaced(ctx context.Context) error {
	m.displaced = map[string]*displacedOSD{}
	sightings := map[string][]*target{}
	for _, t := range m.open() {
		if t.claim != "" || t.gone() {
			continue
		}
		for _, d := range t.disks() {
			if !m.ours(d) || d.Volume != "" || m.onClaims[d.Label.UUID] {
				continue
			}
			uuid := d.Label.UUID
			osd, known := m.inCeph[uuid]
			at := m.deployed[uuid]
			elsewhere := at == nil || at.claim == "" && at.host != "" && at.host != t.host
			if known && osd.ID == d.Label.ID && elsewhere && !slices.Contains(sightings[uuid], t) {
				sightings[uuid] = append(sightings[uuid], t)
			}
		}
	}
	var errs []error
	for uuid, seen := range sightings {
		s := &displacedOSD{OSD: m.inCeph[uuid], instance: m.deployed[uuid], others: seen}
		switch {
		case s.instance != nil:
			s.home = m.targetOf(s.instance)
			m.reopen(s.home)
		case len(seen) == 1 || !m.cephReady():
			continue
		default: // with no Deployment to say where it belongs, CRUSH does
			placed, err := m.Ceph.OSDLocation(ctx, s.ID)
			if err != nil {
				m.hung, errs = true, append(errs, err) // so that neither node starts it in this pass
				continue
			}
			i := max(0, slices.IndexFunc(seen, func(t *target) bool { return crushName(t.host) == placed["host"] }))
			s.home, s.others = seen[i], slices.Concat(seen[:i], seen[i+1:])
		}
		m.displaced[uuid] = s
	}
	return errors.Join(errs...)
}

// lookAgain has the nodes inspected anew, since an inventory may be stale or an old copy. It reports whether all have been
// since this process first saw the OSD down.
func (m *mover) lookAgain(s *displacedOSD, since time.Time) bool {
	involved := slices.DeleteFunc(slices.Concat(s.others, []*target{s.home}), (*target).gone)
	behind := func(t *target) bool { return t.Seen.Before(since) }
	switch {
	case s.Up && s.instance != nil: // a node that it has left has yet to notice
		if since, involved = s.instance.deployment.CreationTimestamp.Time, s.others; since.After(m.now) {
			return false
		}
	case since.IsZero(), m.now.Sub(since) >= displacedRecheck && !slices.ContainsFunc(s.others, behind):
		since = m.now
		fallthrough
	default:
		m.memory.inspectAfter[s.UUID] = since
		m.retry = pass.Sooner(m.retry, max(since.Add(displacedRecheck).Sub(m.now), 0))
	}
	for _, t := range involved {
		if since.After(t.lookAfter) {
			t.lookAfter = since
		}
	}
	return !slices.ContainsFunc(involved, behind)
}

// whyStays completes "holds osd.N of node X", or is empty if the OSD may move.
func (m *mover) whyStays(s *displacedOSD) string {
	home, there := s.home, s.others[0]
	_, atHome := m.holds(home, s.UUID)
	_, held := m.held[s.UUID]
	moved, _ := m.holds(there, s.UUID)
	_, chosen := there.selection.picks(moved, there.disks(), m.filters)
	switch {
	case s.Up:
		return ", where it is up: detach the disk or its copy from one of the two"
	case held:
		return ", and is not moved because " + m.held[s.UUID]
	case s.instance != nil && kube.Paused(s.instance.deployment):
		return ", whose Deployment has the label " + kube.LabelPaused + ": remove the label to let it move"
	case s.instance != nil && s.instance.keepsRookPod:
		return ", whose pod corvid cannot build: change the node selector of Deployment " + s.instance.deployment.Name
	case !home.gone() && (home.unavailable != "" || home.Failure != "" || !kube.NodeReady(home.node)):
		return fmt.Sprintf(", which %s and may still use the disk: make it available or, once it is powered off, delete the Node or run "+
			"kubectl taint node %s %s=nodeshutdown:NoExecute",
			cmp.Or(home.unavailable, "cannot be inspected"), home.node.Name, corev1.TaintNodeOutOfService)
	case !home.gone() && atHome:
		return ", which shows it too: detach the disk or its copy from one of the two, then run corvid disks --rescan"
	case len(s.others) > 1:
		return fmt.Sprintf(", and both %s and %s show it: detach it from one, then run corvid disks --rescan", there, s.others[1])
	case there.unfit != "" || there.unavailable != "":
		return fmt.Sprintf(", and cannot move because %s %s: put that right", there, cmp.Or(there.unfit, there.unavailable))
	case !chosen && !m.isNodesOwn(moved):
		return ", and moves once the spec selects it here"
	}
	return ""
}

func (m *mover) release(ctx context.Context, s *displacedOSD) error {
	s.outcome = outcome(CausePending, "holds osd.%d, which is moving here from %s", s.ID, s.home)
	err := guard.ReleaseOSD(ctx, m.Cluster, s.instance.deployment)
	if refusal, refused := guard.Refused(err); refused {
		s.outcome = outcome(CauseOnOtherNode, "holds osd.%d of %s, and cannot move while %s", s.ID, s.home, refusal.Objection)
		m.retry = pass.Sooner(m.retry, releaseRetry)
		return nil
	} else if err != nil {
		return err
	}
	m.forget(s.instance)
	delete(m.displaced, s.UUID)
	m.Announce(ctx, ReasonMoved, fmt.Sprintf("The disk of osd.%d has left %s, so the OSD moves to %s", s.ID, s.home, s.others[0]))
	return nil
}

// decideTarget is decide, which sees one target alone, with what the others know.
func (p *provisioner) decideTarget(t *target) (err error) {
	t.decisions, err = p.decide(t.survey())
	elsewhere := map[string]Outcome{}
	for i := range t.decisions {
		v := &t.decisions[i]
		if s := p.displaced[v.uuid]; s != nil && slices.Contains(s.others, t) {
			v.refuse(s.outcome)
			elsewhere[v.Device] = s.outcome
		} else if t.claim == "" && (v.selected || v.action == erase) {
			if why, waits := p.leaveToOtherNode(t, *v); waits {
				v.refuse(why)
				v.awaitsOtherNode, elsewhere[v.Device] = true, why
			}
		}
	}
	// LVM has no lock that reaches another node, so the rest of such a disk is left alone too.
	for i := range t.decisions {
		if why, found := elsewhere[t.decisions[i].Device]; found && t.decisions[i].action == format {
			t.decisions[i].refuse(why)
		}
	}
	return err
}

// whereElse says where else the disk of an OSD shows, or nothing.
func (p *provisioner) whereElse(osd *instance) string {
	s := p.displaced[osd.uuid]
	if s == nil {
		return ""
	}
	d, _ := p.holds(s.others[0], s.UUID)
	return s.others[0].sentence(Outcome{Device: d.Name, Message: s.outcome.Message})
}
