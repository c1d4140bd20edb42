package osdremoval

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// retireAge keeps a new OSD, which is out until it first boots, from being retired.
const retireAge = time.Hour

// Orchestrator removes one cluster's OSDs, from one lane.
type Orchestrator struct {
	// firstSafe has, by UUID, the OSDs' reports from when Ceph began to call a draining OSD safe.
	firstSafe map[string]map[int]uint64
}

// Reconcile takes the next step of every removal that is asked for or under way.
func (o *Orchestrator) Reconcile(ctx context.Context, c *pass.Cluster, inventories Inventories) (pass.Report, error) {
	stored, err := Record.Load(ctx, c.Kube, c.Namespace)
	if err != nil {
		return pass.Report{}, err
	}
	if err := publishHolds(ctx, c, stored.Value); err != nil {
		return pass.Report{}, err
	}
	deployments, err := concerned(ctx, c, stored.Value)
	if err != nil {
		return pass.Report{}, err
	}
	targets, problems := readRequests(c.Object.Annotations, deployments)
	if o.firstSafe == nil {
		o.firstSafe = map[string]map[int]uint64{}
	}
	maps.DeleteFunc(o.firstSafe, func(uuid string, _ map[int]uint64) bool { return stored.Value[uuid].Phase != Draining })
	r := remover{c: c, stored: stored, inventories: inventories, memory: o}
	migration, err := r.askMigration(ctx, targets)
	if err != nil {
		return pass.Report{}, err
	}
	work, retry := toDo(c, targets, stored.Value)
	if len(work) > 0 && c.Ceph == nil {
		return pass.Worst(pass.Waiting(pass.ReasonWaitingForCeph, "OSDs can be removed once Ceph answers"), migration), nil
	}
	reports := []pass.Report{reportOut(c, targets, stored.Value), migration}
	var failures []error
	for _, t := range work {
		report, err := r.advance(ctx, t)
		reports, failures = append(reports, report), append(failures, err)
		if kube.IsStale(err) || ceph.IsTimeout(err) { // the rest would fare no better
			break
		}
	}
	report := summarize(reports, problems)
	if report.Reason == ReasonRemoving {
		report = c.NamingShortPools(ctx, report)
	}
	return report.RetryIn(retry), errors.Join(failures...)
}

// concerned lists the OSDs' Deployments. While nothing else could call for a removal, it leaves out those that do not ask for one.
func concerned(ctx context.Context, c *pass.Cluster, removals Removals) ([]*appsv1.Deployment, error) {
	var filter *kube.Filter[*appsv1.Deployment]
	if len(removals) == 0 && !migrationConfirmed(c.Spec) && len(idleOSDs(c)) == 0 && !hasRequest(c.Object.Annotations) {
		filter = asking
	}
	return c.Kube.Deployments.Select(ctx, c.Namespace, labels.Set{kube.LabelApp: daemon.OSD.App()}, filter)
}

// toDo picks the OSDs that need a look, in order of id.
func toDo(c *pass.Cluster, targets map[string]target, removals Removals) (work []target, retry time.Duration) {
	for key, removal := range removals {
		if _, known := targets[key]; !known {
			targets[key] = target{id: removal.ID, uuid: key}
		}
	}
	idle := idleOSDs(c)
	for t := range maps.Values(targets) {
		_, begun := removals[t.uuid]
		if t.deployment != nil && kube.Paused(t.deployment) {
			continue
		}
		if t.goal == "" && idle[t.uuid] {
			if wait := untilRetirement(t); wait <= 0 {
				t.goal = Retire
			} else {
				retry = pass.Sooner(retry, wait)
			}
		}
		if t.goal != "" || begun {
			work = append(work, t)
		}
	}
	slices.SortFunc(work, func(a, b target) int { return cmp.Or(a.id-b.id, cmp.Compare(a.uuid, b.uuid)) })
	return work, retry
}

// idleOSDs returns the UUIDs of the OSDs that removeOSDsIfOutAndSafeToRemove is about.
func idleOSDs(c *pass.Cluster) map[string]bool {
	if !c.Spec.RemoveOSDsIfOutAndSafeToRemove || c.Spec.HealthCheck.DaemonHealth.OSD.Disabled || c.View == nil {
		return nil
	}
	idle := map[string]bool{}
	for _, osd := range c.View.OSDs.OSDs {
		if !osd.Up && !osd.In && osd.HasRun() {
			idle[osd.UUID] = true
		}
	}
	return idle
}

func untilRetirement(t target) time.Duration {
	if t.deployment == nil {
		return 0
	}
	return retireAge - time.Since(t.deployment.CreationTimestamp.Time)
}

// remover works through one pass. It always reads Ceph afresh: there is seldom any work, and
// little of it can be undone.
type remover struct {
	c           *pass.Cluster
	stored      *kube.Stored[Removals]
	inventories Inventories
	memory      *Orchestrator
}

// situation is what is known of one OSD: observed for the decision, and the rest for acts and messages.
type situation struct {
	target
	observed
	layout    layout
	unsafe    string
	noRoom    string
	idInUse   bool
	successor successor
	// awaitsReports is set while Ceph calls the OSD safe on figures that may be too old.
	awaitsReports bool
}

func (r remover) observe(ctx context.Context, t target) (s situation, err error) {
	s.target = t
	s.observed = observed{Asked: t.goal, Stored: r.stored.Value[t.uuid], HasDeployment: t.deployment != nil}
	if s.layout.osdMap, err = r.c.Ceph.OSDMap(ctx); err != nil {
		return s, err
	}
	entry, found := s.layout.osdMap.OSD(t.id)
	s.idInUse, s.Destroyed = found, found && entry.Destroyed()
	s.Present = found && !s.Destroyed && entry.UUID == t.uuid
	s.Up, s.In = s.Present && entry.Up, s.Present && entry.In
	s.Lost = t.lost && !s.Up
	r.observeSuccessor(&s, entry)
	if s.Asked == Retire && (!s.Present || s.Up || s.In) {
		s.Asked = ""
	}
	if !s.Present || s.Asked == "" || s.Asked == Retire && s.Stored.Goal == Retire && !s.HasDeployment {
		return s, nil
	}
	if err := r.judge(ctx, &s); err != nil || s.Safe || s.awaitsReports || s.Asked == Retire {
		return s, err
	}
	if err := s.layout.readRest(ctx, r.c.Ceph); err != nil {
		return s, err
	}
	s.noRoom = s.layout.noRoom(t.id)
	s.NoRoom = s.noRoom != ""
	return s, nil
}

func (r remover) advance(ctx context.Context, t target) (pass.Report, error) {
	s, err := r.observe(ctx, t)
	if errors.Is(err, ceph.ErrNoMgr) {
		return pass.Waiting(pass.ReasonWaitingForCeph, "osd.%d can be removed once a mgr is active", t.id), nil
	} else if err != nil {
		return pass.Report{}, err
	}
	osds := s.layout.osdMap.OSDs
	if i := slices.IndexFunc(osds, func(osd ceph.OSD) bool { return osd.UUID == t.uuid }); i >= 0 && osds[i].ID != t.id {
		return pass.Blocked(ReasonBadRequest, "The request to remove osd.%d names the UUID of osd.%d: correct or remove it",
			t.id, osds[i].ID), nil
	}
	next := nextStep(s.observed)
	err = r.act(ctx, next, &s)
	return describe(next, s), err
}
