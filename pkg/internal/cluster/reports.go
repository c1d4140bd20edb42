package cluster

import (
	"context"
	"errors"
	"maps"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

const (
	// A step keeps its last report through this many failures in a row, so that one lost call does not flip Ready.
	toleratedFailures = 3
	// A wait becomes an Event only when it has lasted this long.
	notableWait = 30 * time.Second
)

// stepReports holds the latest report of each step, for the one writer of status.
type stepReports struct {
	mu      sync.Mutex
	entries map[cephv1.ConditionType]entry
	muted   bool
}

// mute drops all reports, and takes no more, for as long as the status is Rook's.
func (s *stepReports) mute(muted bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.muted = muted; muted {
		s.entries = nil
	}
}

type entry struct {
	pass.Report
	generation int64
	// since is when the state or the reason last changed.
	since     time.Time
	failures  int
	announced bool
}

// report posts a step's outcome, and returns its error.
func (r *Runner) report(c *pass.Cluster, condition cephv1.ConditionType, report pass.Report, err error) error {
	if !errors.Is(err, context.Canceled) && !kube.IsStale(err) {
		r.reports.post(c, condition, report, err)
		r.Reported()
	}
	return err
}

func (s *stepReports) post(c *pass.Cluster, condition cephv1.ConditionType, report pass.Report, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.muted {
		return
	}
	if s.entries == nil {
		s.entries = map[cephv1.ConditionType]entry{}
	}
	e, known := s.entries[condition]
	if e.generation > c.Object.Generation {
		return
	}
	if err == nil {
		e.failures = 0
	} else {
		if e.failures++; known && e.generation == c.Object.Generation && e.failures <= toleratedFailures {
			s.entries[condition] = e
			return
		}
		report = failure(c.Namespace, err)
		report.Warnings, report.Status = e.Warnings, e.Status
	}
	if !known || e.State != report.State || e.Reason != report.Reason {
		e.since, e.announced = time.Now(), false
	}
	if !report.IsDone() && e.Message != report.Message {
		c.Log.WithField("step", condition).Info(report.Message)
	}
	e.Report, e.generation = report, c.Object.Generation
	s.entries[condition] = e
}

func failure(namespace string, err error) pass.Report {
	if refusal, refused := guard.Refused(err); refused {
		return refusal.Report()
	}
	if apierrors.IsForbidden(err) || apierrors.IsInvalid(err) {
		return pass.Blocked(ReasonRequestRefused, "%s", daemon.ExplainRefusal(namespace, err.Error()))
	}
	return pass.Waiting(pass.ReasonCallFailed, "Retrying after a failure: %v", err)
}

func (s *stepReports) snapshot() map[cephv1.ConditionType]entry {
	s.mu.Lock()
	defer s.mu.Unlock()
	return maps.Clone(s.entries)
}

// news returns the reports that are due an Event, each once, and when the next will be.
func (s *stepReports) news() (due []pass.Report, next time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for condition, e := range s.entries {
		// The mons' own report says why others wait for them.
		if e.IsDone() || e.announced || e.Reason == pass.ReasonWaitingForCeph {
			continue
		}
		if left := notableWait - time.Since(e.since); e.State == pass.StateWaiting && left > 0 {
			next = pass.Sooner(next, left)
			continue
		}
		e.announced = true
		s.entries[condition] = e
		due = append(due, e.Report)
	}
	return due, next
}

// BlockedFor is how long the cluster has needed somebody to act, as far as this process knows.
func (r *Runner) BlockedFor() (longest time.Duration) {
	for _, e := range r.reports.snapshot() {
		if e.State == pass.StateBlocked {
			longest = max(longest, time.Since(e.since))
		}
	}
	return longest
}
