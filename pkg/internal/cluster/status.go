package cluster

import (
	"cmp"
	"context"
	"maps"
	"reflect"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

const (
	maxWarningsPerStep    = 20
	maxWarningBytes       = 1024
	defaultStatusInterval = time.Minute
)

// WriteStatus is the one writer of a CephCluster's status. It returns when the status is next due.
func (r *Runner) WriteStatus(ctx context.Context, object *cephv1.CephCluster) (time.Duration, error) {
	entries, reading := r.reports.snapshot(), r.Watcher.Reading()
	if len(entries) == 0 {
		return 0, nil
	}
	check := object.Spec.HealthCheck.DaemonHealth.Status
	interval := checkInterval(r.Settings().StatusCheckInterval, check, defaultStatusInterval)
	var refresh time.Duration
	written, err := r.Kube.Clusters.PatchStatus(ctx, object, func(next *cephv1.CephCluster) {
		applyReports(next, entries)
		refresh = applyReading(&next.Status.Ceph, reading, interval, !check.Disabled)
		applyPhase(next, entries)
	})
	if err != nil {
		return 0, err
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

// applyReading puts Ceph's word in status. A change of health or versions shows at once. Figures that
// drift, such as capacity, are refreshed once an interval. It returns the time until that refresh.
func applyReading(status *cephv1.CephStatus, reading Reading, interval time.Duration, periodic bool) time.Duration {
	// Mons that have never answered are not a fault: they are starting.
	if reading.View == nil && (reading.Err == nil || status.FSID == "") {
		return 0
	}
	now := time.Now().UTC()
	next := cephStatus(*status, reading, now.Format(time.RFC3339))
	checked, _ := time.Parse(time.RFC3339, status.LastChecked)
	same := next.Health == status.Health && next.FSID == status.FSID && reflect.DeepEqual(next.Versions, status.Versions) &&
		next.Capacity.BytesTotal == status.Capacity.BytesTotal &&
		maps.EqualFunc(next.Details, status.Details, func(a, b cephv1.HealthMessage) bool { return a.Severity == b.Severity })
	if same && !periodic {
		return 0
	}
	if left := interval - now.Sub(checked); same && left > 0 {
		return left
	}
	if next.Health != status.Health && status.Health != "" {
		next.PreviousHealth, next.LastChanged = status.Health, next.LastChecked
	}
	*status = next
	return interval
}

func cephStatus(status cephv1.CephStatus, reading Reading, now string) cephv1.CephStatus {
	status.LastChecked = now
	view := reading.View
	if view == nil {
		status.Health = ceph.HealthErr
		status.Details = map[string]cephv1.HealthMessage{
			"error": {Severity: ceph.HealthErr, Message: "Ceph does not answer: " + reading.Err.Error()},
		}
		return status
	}
	status.Health, status.FSID, status.Details = view.Health.Status, view.FSID, map[string]cephv1.HealthMessage{}
	for code, check := range view.Health.Checks {
		if !check.Muted {
			status.Details[code] = cephv1.HealthMessage{Severity: check.Severity, Message: check.Message}
		}
	}
	if view.Capacity.Total > 0 {
		status.Capacity = cephv1.Capacity{
			BytesTotal: view.Capacity.Total, BytesUsed: view.Capacity.Used, BytesAvailable: view.Capacity.Available, LastUpdated: now,
		}
	}
	// Ceph lists a type with no daemons as an empty map, which status stores as none.
	of := func(daemonType string) map[string]int {
		if len(view.Versions[daemonType]) == 0 {
			return nil
		}
		return view.Versions[daemonType]
	}
	status.Versions = cephv1.DaemonVersions{
		Mon: of("mon"), Mgr: of("mgr"), OSD: of("osd"), RGW: of("rgw"), MDS: of("mds"),
		RBDMirror: of("rbd-mirror"), CephFSMirror: of("cephfs-mirror"), Overall: of(ceph.Overall),
	}
	return status
}
