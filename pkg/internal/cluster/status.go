package cluster

import (
	"cmp"
	"context"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

const (
	maxWarningsPerStep    = 20
	maxWarningBytes       = 1024
	defaultStatusInterval = time.Minute
	progressGap           = 8 * time.Second
)

// WriteStatus is the one writer of a CephCluster's status. It returns when the status is next due.
func (r *Runner) WriteStatus(ctx context.Context, object *cephv1.CephCluster) (time.Duration, error) {
	entries, reading := r.reports.snapshot(), r.Watcher.Reading()
	if len(entries) == 0 {
		return 0, nil
	}
	check := object.Spec.HealthCheck.DaemonHealth.Status
	interval := checkInterval(r.Settings().StatusCheckInterval, check, defaultStatusInterval)
	var refresh, early time.Duration
	written, err := r.Kube.Clusters.PatchStatus(ctx, object, func(next *cephv1.CephCluster) {
		applyReports(next, entries)
		refresh = applyReading(&next.Status.Ceph, reading, interval, !check.Disabled)
		applyPhase(next, entries)
		if left := statusGap(object.Status, next.Status) - time.Since(r.statusWritten); left > 0 {
			object.Status.DeepCopyInto(&next.Status)
			early = left
		}
	})
	if err != nil || early > 0 {
		return early, err
	}
	if written.ResourceVersion != object.ResourceVersion {
		r.statusWritten = time.Now()
	}
	reference := kube.Reference("CephCluster", object)
	if phase := written.Status.Phase; phase != object.Status.Phase && (phase == cephv1.PhaseReady || phase == cephv1.PhaseConnected) {
		r.Kube.Event(ctx, reference, corev1.EventTypeNormal, string(phase), written.Status.Message)
	}
	news, nextNews := r.reports.news()
	for _, report := range news {
		eventType := corev1.EventTypeNormal
		if report.State == pass.StateBlocked {
			eventType = corev1.EventTypeWarning
		}
		r.Kube.Event(ctx, reference, eventType, string(report.Reason), report.Message)
	}
	return pass.Sooner(refresh, nextNews), nil
}

// statusGap is the least time between two writes. Progress changes many times a second, and the API server checks the whole
// CephCluster at each write. A new phase or state waits for nothing.
func statusGap(before, after cephv1.ClusterStatus) time.Duration {
	switch {
	case before.Phase != after.Phase || before.State != after.State || before.ObservedGeneration != after.ObservedGeneration:
		return 0
	case after.State == cephv1.StateCreating:
		return progressGap
	}
	return time.Second
}

// applyReports leaves alone what a step has not spoken of since this process started.
func applyReports(object *cephv1.CephCluster, entries map[cephv1.ConditionType]entry) {
	status := &object.Status
	for _, s := range append(allSteps(), step{condition: conditionTeardown, scope: localAndExternal}) {
		e, reported := entries[s.condition]
		if !reported {
			continue
		}
		pass.SetCondition(&status.Conditions, e.Condition(s.condition, e.generation))
		status.Warnings = slices.DeleteFunc(status.Warnings, func(w cephv1.Warning) bool { return w.Component == string(s.condition) })
		for _, w := range e.Warnings[:min(len(e.Warnings), maxWarningsPerStep)] {
			status.Warnings = append(status.Warnings,
				cephv1.Warning{Component: string(s.condition), Reason: string(w.Reason), Message: kube.Shorten(w.Message, maxWarningBytes)})
		}
		if e.Status != nil {
			e.Status(status)
		}
	}
	slices.SortStableFunc(status.Warnings, func(a, b cephv1.Warning) int { return cmp.Compare(a.Component, b.Component) })
}
