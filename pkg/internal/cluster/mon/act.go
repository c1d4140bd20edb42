package mon

import (
	"cmp"
	"context"
	"fmt"

	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// act performs a step. Most steps only move the record on; keep then makes the objects follow it.
func (r *run) act(ctx context.Context, o observed, next step) (pass.Report, error) {
	s := &r.stored.Value
	switch next.do {
	case doNothing:
		return next.report, nil
	case doBegin:
		return again, r.begin(ctx, o, next.intent)
	case doDeclare:
		s.Change.Early, s.Change.Cause = false, cmp.Or(next.intent.cause, s.Change.Cause)
		return again, r.declare(ctx)
	case doPlace:
		return r.placePending(ctx, o)
	case doRemove, doPassTiebreak:
		return next.report, r.changeMonmap(ctx, o, next)
	case doStop:
		return next.report, guard.DeleteMonDeployment(ctx, r.Cluster, s.Change.Add.ID)
	case doCancel:
		return again, r.cancel(ctx, o)
	case doStart:
		if !r.Image.Known() {
			return pass.Waiting(ReasonChangingMons, "%s; waiting for the Ceph image's version", s.Change.describe()), nil
		}
		s.Change.Started, s.Change.ElectionEpoch = o.now, o.quorum.ElectionEpoch+epochLead
	case doNoteJoined:
		s.Change.Joined = o.now
	case doAbandon:
		s.Change.Abandoned = o.now
		s.Change.Failure = fmt.Sprintf("Mon %s did not join quorum within %s: %s", s.Change.Add.ID, o.deadline(), next.intent.cause)
	case doFinish:
		if s.Change.Add != nil {
			if err := r.wakeZone(ctx, o, s.Change.Add.mon); err != nil {
				return pass.Report{}, err
			}
			s.Setback = setback{}
		}
		s.Change = nil
	}
	return again, r.save(ctx)
}

func (r *run) begin(ctx context.Context, o observed, next intent) error {
	if old := o.mustMember(next.remove); old.nodeGone && old.Node.Name != "" {
		if _, found, err := r.Kube.Nodes.Live(ctx, "", old.Node.Name); found || err != nil {
			return err
		}
	}
	zone, err := r.zoneOfNext(ctx, o, next.remove)
	if err != nil {
		return err
	}
	s := &r.stored.Value
	s.Change = &change{Remove: next.remove, Cause: next.cause, Early: next.early}
	if next.add {
		s.Change.Add = new(r.policy.newPendingMon(r.freeName(), zone))
	}
	return r.declare(ctx)
}

// declare stores the change, and announces it unless it may yet come to nothing.
func (r *run) declare(ctx context.Context) error {
	c := r.stored.Value.Change
	if err := r.save(ctx); err != nil || c.Early {
		return err
	}
	reason := ReasonChangingMons
	if c.Add != nil && c.Remove != "" {
		reason = ReasonMonFailover
		r.memory.Failovers.Add(1)
	}
	r.Announce(ctx, reason, c.describe())
	return nil
}

// freeName skips the names of external mons, and of claims, which may hold an earlier mon's store.
func (r *run) freeName() string {
	for {
		if id := r.stored.Value.takeName(); !r.policy.isExternal(id) && r.objects.claims[id] == nil {
			return id
		}
	}
}

func (r *run) changeMonmap(ctx context.Context, o observed, next step) error {
	if err := r.confirmRecord(ctx); err != nil {
		return err
	}
	r.Log.WithField("mon", next.mon).Infof("Changing the monmap: %s", next.do)
	if next.do == doPassTiebreak {
		return guard.SetTiebreaker(ctx, r.Cluster, next.mon, *o.quorum)
	}
	return guard.RemoveMon(ctx, r.Cluster, next.mon, *o.quorum)
}

// cancel deletes a pending mon's objects before it forgets the pending mon, so that a kill leaves nothing unaccounted for.
func (r *run) cancel(ctx context.Context, o observed) error {
	s := &r.stored.Value
	if pending := s.Change.Add; pending != nil {
		if err := r.confirmRecord(ctx); err != nil {
			return err
		}
		if err := (cleaner{r}).discard(ctx, *pending); err != nil {
			return err
		}
		failure := s.Change.Failure
		if len(pending.OldStores) > 0 {
			failure = fmt.Sprintf("Mon %s was not started: %s, and is left as it is", pending.ID, pending.describeOldStores())
		}
		if !pending.onOldClaim() {
			s.retire(pending.mon)
		}
		if failure != "" {
			s.Setback = setback{Count: s.Setback.Count + 1, Message: failure, RetryAt: o.now.Add(backoff(s.Setback.Count + 1))}
		}
	}
	s.Change = nil
	return r.save(ctx)
}
