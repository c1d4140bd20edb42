package osd

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/task"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

// maxSteps is more than a target can take without waiting for something.
const maxSteps = 8

// preparer takes targets through their attempts: it runs the Jobs, answers their reports, and registers new OSDs.
type preparer struct {
	*provisioner
	formats *guard.Formats
	// granted is set once the Jobs' Role is known to be right.
	granted bool
	// overdue is set when the remaining targets get their decisions, for the report, and no acts.
	overdue bool
}

// advanceAll takes up where a pass that ran out of time stopped, so that slow targets starve no others.
func (p *preparer) advanceAll(ctx context.Context) (errs []error) {
	open := p.open()
	first := min(p.memory.resumeAt, len(open))
	p.memory.resumeAt = 0
	for i := range open {
		at := (first + i) % len(open)
		if !p.overdue && time.Since(p.now) > longestPass {
			p.overdue, p.memory.resumeAt = true, at
		}
		t := open[at]
		if err := p.advance(ctx, t); err != nil {
			p.hung = p.hung || ceph.IsTimeout(err)
			errs = append(errs, fmt.Errorf("%s: %w", t, err))
		}
	}
	return errs
}

// advance takes a target as far as it can go without waiting.
func (p *preparer) advance(ctx context.Context, t *target) (err error) {
	if t.broken != nil {
		return nil
	}
	for range maxSteps {
		if err = p.decideTarget(t); err != nil || p.overdue {
			return err
		}
		next := nextStep(p.observed(t))
		switch next {
		case stepNothing:
			return p.tidy(ctx, t)
		case stepAwaitJob, stepAwaitCeph:
			return p.grantJobs(ctx)
		}
		p.Log.WithField("target", t.String()).Debug(next)
		if err := p.act(ctx, t, next); err != nil {
			return err
		}
	}
	return nil
}

func (p *preparer) observed(t *target) observed {
	job := p.jobs[t.jobName()]
	o := observed{open: t.attempt != "", reported: t.reported(), ordered: t.ordered, job: p.jobState(t, job), cephReady: p.cephReady()}
	o.done = o.reported && t.report.Done
	o.late = job != nil && !p.now.Before(t.deadline(job))
	inputs, urgent := t.inputs(), t.lost() || t.Seen.Before(t.lookAfter) || t.erasuresDue() || t.needNotTakeTurns()
	// An earlier corvid may have refused what this one makes, and its agent has reported nothing of LVM.
	owed := t.wanted() && (t.has(format) || t.has(identify)) || t.has(erase) ||
		t.report != nil && t.report.Recipient == nil && slices.ContainsFunc(t.instances, func(i *instance) bool { return i.layout.LVM })
	switch {
	case !t.reachable():
	case t.wanted():
		o.due = inputs != t.Inspected || !t.Retry.IsZero() || urgent || owed || len(t.Intents) > 0
	default:
		o.due = urgent || owed || len(t.Intents) > 0
	}
	o.backingOff = p.now.Before(t.Retry) && (t.Failure != "" || !urgent)
	if o.open || o.due {
		o.outdated = inputs != t.Inputs || !t.exists() || p.jobHash(t) != t.Job
	}
	return o
}

func (t *target) exists() bool { return t.node != nil || t.group != nil }

// reachable reports whether a Job could run. A claim that serves an OSD is that OSD's alone.
func (t *target) reachable() bool {
	return t.exists() && t.unavailable == "" && (t.claim == "" || len(t.instances) == 0 || t.rebuilding)
}

// wanted reports whether the spec asks for OSDs here.
func (t *target) wanted() bool { return t.named && t.unfit == "" && !t.selection.empty() }

// lost reports whether a disk holds an OSD that should have a Deployment and has none.
func (t *target) lost() bool { return t.has(deploy) }

func (t *target) has(a action) bool {
	return slices.ContainsFunc(t.decisions, func(v decision) bool { return v.action == a })
}

// erasuresDue leaves out those that have failed, which wait for the next retry.
func (t *target) erasuresDue() bool {
	return slices.ContainsFunc(t.decisions, func(v decision) bool { return v.action == erase && v.Reason == CausePending })
}

func (p *preparer) jobState(t *target, job *task.Task) jobState {
	if job == nil {
		return jobAbsent
	}
	attempt, ours := job.GetLabels()[labelAttempt]
	switch {
	case !ours && job.Active() && p.now.Before(t.deadline(job)):
		return jobOfRook
	case job.Expires() && !job.Failed() && t.attempt == "" && t.report != nil && t.report.Done && t.report.Attempt == attempt:
		return jobKept
	case !ours || attempt != t.attempt:
		return jobLeftOver
	case job.Failed():
		return jobFailed
	case job.Succeeded():
		return jobComplete
	}
	return jobRunning
}

func (p *preparer) act(ctx context.Context, t *target, next step) (err error) {
	s := t.state
	switch next {
	case stepBegin:
		s.Host, s.Claim, s.attempt, s.Inputs, s.Job = t.host, t.claim, uuid.NewString(), t.inputs(), p.jobHash(t)
		s.Began, s.Former = p.now.UTC(), p.rememberDisks(t)
		if t.source == nil && t.claim == "" && slices.ContainsFunc(p.instances, (*instance).builtByRook) {
			s.ListedUnderRook = t.selection.listed()
		}
	case stepCreateJob:
		if err := p.grantJobs(ctx); err != nil {
			return err
		}
		job, err := task.StartJob(ctx, p.Cluster, p.job(t, t.attempt))
		if err == nil {
			p.jobs[t.jobName()] = job
		}
		return err
	case stepDeleteJob:
		if err = p.jobs[t.jobName()].Discard(ctx); err == nil {
			delete(p.jobs, t.jobName())
		}
		return err
	case stepAnswer:
		return p.answer(ctx, t)
	case stepCancel:
		s.attempt = ""
	case stepFail:
		s.attempt, s.Failure = "", p.whyFailed(t)
		s.scheduleRetry(p.now)
	}
	return p.save(ctx, t, s, nil)
}

func (p *preparer) whyFailed(t *target) string {
	job := p.jobs[t.jobName()]
	failure := fmt.Sprintf("Job %s did not finish within %s", t.jobName(), jobDeadline)
	if job.Failed() {
		failure = "Job " + t.jobName() + " failed"
	}
	// The pod goes with its Job, so its own words are kept and its log is not pointed to.
	for _, pod := range job.Pods {
		if trouble, found := kube.PodTrouble(pod); found && !trouble.Unschedulable() && !trouble.ImagePull() {
			return failure + ": " + trouble.Message
		}
	}
	return failure + ": " + cmp.Or(p.jobTrouble(t), "check the kubelet, the kernel log and the namespace's Events")
}

func (s *snapshot) jobTrouble(t *target) string {
	if job := s.jobs[t.jobName()]; job != nil && t.attempt != "" && job.GetLabels()[labelAttempt] == t.attempt {
		return job.Explain()
	}
	return ""
}

// tidy keeps the stored state of an idle target true, and drops it when nothing is left to describe.
func (p *preparer) tidy(ctx context.Context, t *target) error {
	if t.source == nil || !p.cephReady() {
		return nil
	}
	next := t.state
	if !t.exists() && len(t.Intents) > 0 {
		if err := p.abandon(ctx, t, nil); err != nil {
			return err
		}
		next.Intents = nil
	}
	holdsOSD := t.exists() && slices.ContainsFunc(t.decisions, func(v decision) bool {
		return v.Reason == CauseOSD || p.displaced[v.uuid] != nil
	})
	if (!t.exists() || !t.named) && len(next.Intents) == 0 && len(t.instances) == 0 && !holdsOSD && (!t.exists() || !t.has(erase)) {
		source := t.source
		t.state, t.decisions = state{}, nil
		return p.Kube.ConfigMaps.Delete(ctx, source)
	}
	next.outcomes, next.Former = t.currentOutcomes(), p.stillMissing(t)
	if slices.Equal(next.outcomes, t.outcomes) && len(next.Intents) == len(t.Intents) && len(next.Former) == len(t.Former) {
		return nil
	}
	return p.save(ctx, t, next, nil)
}

// currentOutcomes covers the disks that the spec selects. Of a target that was never inspected nothing is known.
func (t *target) currentOutcomes() []Outcome {
	var outcomes []Outcome
	for _, v := range t.decisions {
		if v.selected && t.report != nil {
			if v.Device = cmp.Or(t.claim, v.Device); v.Reason == CauseMissing && t.Inspected != t.inputs() && !t.reported() {
				v.Reason, v.Message = CausePending, "has yet to be looked for"
			}
			if i := slices.IndexFunc(outcomes, func(o Outcome) bool { return o.Device == v.Device }); i >= 0 {
				outcomes[i] = outcomes[i].and(v.Outcome)
			} else {
				outcomes = append(outcomes, v.Outcome)
			}
		}
	}
	return outcomes
}
