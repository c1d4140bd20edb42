package rollout

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/google/uuid"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

const recheck = 2 * time.Second

// Peers are what the gate needs from the rest of the cluster.
type Peers struct {
	// OptionsPending says which option Ceph has yet to be given before a daemon may start afresh.
	OptionsPending func(context.Context, *pass.Cluster) (string, error)
	// ReserveOSDs keeps evictions away from OSDs for a moment, or says why it cannot.
	ReserveOSDs func(context.Context, *pass.Cluster) (string, error)
}

// Orchestrator restarts one cluster's daemons. It remembers a failure so as to space the attempts at a batch:
// each writes the record, and that event would undo the queue's back-off.
type Orchestrator struct {
	failedAt time.Time
	failure  error
}

type gate struct {
	Peers
	survey
	memory *Orchestrator
	c      *pass.Cluster
	stored *kube.Stored[batch]
}

// Sync takes a rollout one step further. It stops no further daemon while the spec is unaccepted.
func (o *Orchestrator) Sync(ctx context.Context, c *pass.Cluster, daemons []daemon.Daemon, peers Peers) (pass.Report, error) {
	g := &gate{Peers: peers, memory: o, c: c}
	var err error
	// The record is read first: a Deployment read after it is never older than it says.
	if g.stored, err = batchRecord.Load(ctx, c.Kube, c.Namespace); err != nil {
		return pass.Report{}, err
	}
	if g.survey, err = takeSurvey(ctx, c, daemons); err != nil {
		return pass.Report{}, err
	}
	stuckIn, err := releaseStuckPods(ctx, c)
	if err != nil {
		return pass.Report{}, err
	}
	report, err := g.step(ctx)
	if err != nil {
		return pass.Report{}, err
	}
	if len(g.paused) > 0 {
		report = report.Warn(ReasonDaemonPaused, "%s need a restart but have the label %s; remove it to let them have one",
			pass.Some(g.paused), kube.LabelPaused)
	}
	report.Status = g.status(report)
	return report.RetryIn(stuckIn), nil
}

func (g *gate) step(ctx context.Context) (pass.Report, error) {
	if err := g.dropStaleNotes(ctx); err != nil {
		return pass.Report{}, err
	}
	if report, err := g.awaitBatch(ctx); err != nil {
		return report, err
	} else if !report.IsDone() {
		return report, g.repairMons(ctx)
	}
	due := g.due()
	if len(due) == 0 {
		if peering, err := g.upgradedOSDsMayPeer(ctx); err != nil || peering {
			return pass.Waiting(ReasonFinishingUpgrade, "The last OSDs are back; letting Ceph settle").RetryIn(settlePoll), err
		}
		if err := g.stored.Delete(ctx); err != nil {
			return pass.Report{}, err
		}
		// Ready must not show between an image's acceptance and the pass that sees it.
		if g.c.Unaccepted != "" {
			return pass.Waiting(ReasonRolloutHeld, "No daemon restarts: %s", g.c.Unaccepted), nil
		}
		return g.finishUpgrade(ctx)
	}
	if g.c.Unaccepted != "" {
		return pass.Waiting(ReasonRolloutHeld, "%d daemons are due to restart, but %s", len(due), g.c.Unaccepted), nil
	}
	if repaired, err := g.repair(ctx, due); err != nil || len(repaired) > 0 {
		return pass.Waiting(ReasonRestarting, "Gave the corrected spec to %s", names(repaired)).RetryIn(recheck), err
	}
	if i := slices.IndexFunc(due, target.wasRolledBack); i >= 0 {
		return g.halted(due[i]), nil
	}
	kind := due[0].Kind
	if kind.IsNodeDaemon() {
		return g.replaceNodeDaemons(ctx, due)
	}
	if g.c.Ceph == nil {
		return pass.Waiting(pass.ReasonWaitingForCeph, "%s; no daemon is stopped until Ceph answers", g.progress(kind, 0)), nil
	}
	if settled, err := g.cephHasCaughtUp(ctx, kind); err != nil || !settled {
		return pass.Waiting(ReasonRestarting, "%s; letting Ceph settle", g.progress(kind, 0)).RetryIn(settlePoll), err
	}
	if time.Since(g.memory.failedAt) < cephLag {
		return pass.Waiting(pass.ReasonCallFailed, "%s; retrying after a failure: %v", g.progress(kind, 0), g.memory.failure).
			RetryIn(recheck), nil
	}
	if why, err := g.OptionsPending(ctx, g.c); err != nil || why != "" {
		return pass.Waiting(ReasonRolloutHeld, "%s; %s", g.progress(kind, 0), why).RetryIn(recheck), err
	}
	return g.startBatch(ctx, kind)
}

func (g *gate) startBatch(ctx context.Context, kind daemon.Kind) (pass.Report, error) {
	if kind == daemon.Mon {
		if !g.c.Memory.MonScheduling.TryLock() {
			return pass.Waiting(ReasonRestarting, "%s; letting Ceph settle", g.progress(kind, 0)).RetryIn(recheck / 10), nil
		}
		defer g.c.Memory.MonScheduling.Unlock()
	}
	now, err := readCeph(ctx, g.c, kind)
	if err != nil {
		return pass.Report{}, err
	}
	chosen, err := g.choose(ctx, now, g.dueOf(kind))
	if err != nil || len(chosen.stop) == 0 {
		chosen.report.Message = g.progress(kind, 0) + "; " + chosen.report.Message
		return chosen.report.RetryIn(cmp.Or(chosen.report.Retry, recheck)), err
	}
	next := batch{ID: uuid.NewString(), Kind: kind, Started: time.Now(), Upgrade: slices.ContainsFunc(chosen.stop, target.upgrades)}
	for _, t := range chosen.stop {
		if !chosen.alreadyDown {
			next.Members = append(next.Members, member{Deployment: t.Name, UID: t.have.UID, ID: t.ID, Incarnation: now.incarnation(t)})
		}
	}
	next.Stopped, next.Unguarded = slices.Clone(next.Members), chosen.unguarded
	g.stored.Value = next
	if err := g.stored.Save(ctx); err != nil {
		return pass.Report{}, err
	}
	if err := g.replaceAll(ctx, chosen.stop, next.ID); err != nil {
		if !kube.IsStale(err) {
			g.memory.failedAt, g.memory.failure = time.Now(), err
		}
		return pass.Report{}, err
	}
	return g.restarting(chosen.stop), nil
}

// replaceAll gives daemons the wanted template, which restarts them.
func (g *gate) replaceAll(ctx context.Context, targets []target, batchID string) error {
	for _, t := range targets {
		if err := g.refuseDowngrade(ctx, t); err != nil {
			return err
		}
		next := nextDeployment(g.c, t.Daemon, t.have, batchID)
		if b := g.stored.Value; b.ID == batchID && b.has(t.Name) {
			if err := writeNote(next, annotationStopped, b.noteOn(t)); err != nil {
				return err
			}
		}
		g.c.Log.WithField("deployment", t.Name).Info("Restarting a daemon")
		if err := g.update(ctx, next); err != nil {
			return err
		}
	}
	return nil
}

func (g *gate) update(ctx context.Context, next *appsv1.Deployment) error {
	return g.refresh(g.c.Kube.Deployments.Update(ctx, next))
}

// refresh brings the survey up to date with the result of a write.
func (g *gate) refresh(written *appsv1.Deployment, err error) error {
	if err == nil {
		i := slices.IndexFunc(g.targets, func(t target) bool { return t.Name == written.Name })
		g.targets[i], err = newTarget(g.c, g.targets[i].Daemon, written)
	}
	return err
}

func (g *gate) restarting(away []target) pass.Report {
	report := pass.Waiting(ReasonRestarting, "%s; waiting for %s to return", g.progress(away[0].Kind, len(away)), names(away))
	if why := g.stored.Value.Unguarded; why != "" {
		report = report.Warn(ReasonUnguardedRestart, "I/O may pause while %s restarts: %s", names(away), why)
	}
	return report.RetryIn(recheck)
}

func (g *gate) status(report pass.Report) func(*cephv1.ClusterStatus) {
	fromRookOrAnotherCorvid := func(t target) bool { return agentImage(t.have) != g.c.Operator.Image }
	counts := cephv1.RolloutStatus{OlderPods: len(g.where(fromRookOrAnotherCorvid))}
	if !report.IsDone() {
		counts.Pending = len(g.where(func(t target) bool { return t.due || g.stored.Value.has(t.Name) }))
		counts.Total = len(g.targets)
	}
	active, inactive := cephv1.ConditionUpdating, cephv1.ConditionUpgrading
	if report.Reason == ReasonFinishingUpgrade || slices.ContainsFunc(g.targets, target.upgrades) || g.releaseLags() {
		active, inactive = inactive, active
	}
	condition := report.Condition(active, g.c.Object.Generation)
	condition.Status = corev1.ConditionTrue
	underWay := counts.Pending > 0 || report.Reason == ReasonFinishingUpgrade
	return func(status *cephv1.ClusterStatus) {
		status.Rollout = counts
		pass.RemoveConditions(&status.Conditions, inactive)
		if underWay {
			pass.SetCondition(&status.Conditions, condition)
		} else {
			pass.RemoveConditions(&status.Conditions, active)
		}
	}
}
