package doctor

import (
	"cmp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/cli/inspect"
	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// waitEffects says what it means that a component of the CephCluster waits.
var waitEffects = map[cephv1.ConditionType]string{
	"Accepted":   "No edit of the spec is applied until this is put right. Clients are served as before.",
	"Image":      "The daemons stay on the image that they have. Clients are served as before.",
	"Rollout":    "The remaining daemons are not restarted meanwhile, and serve clients as they are.",
	"Drains":     "kubectl drain waits at the OSDs meanwhile.",
	"OSDRemoval": "The OSD keeps its data until the removal ends.",
	"CephConfig": "Ceph runs without that setting.",
	"CSI":        "Volumes may fail to be made or mounted.",
	"Keys":       "Clients are served, with the keys that they have.",
}

// minorWarnings tell of no fault.
var minorWarnings = []string{"SpecWarning", "SettingIgnored", "DisksSkipped", "NoCSIDriver", "NoExporterInImage", "PoolKept"}

// stale reports whether statuses may describe the past.
func (f *facts) stale() bool { return f.Operator.State == session.OperatorDown || f.Paused }

// aboutBlamedPool reports whether a resource's message is about a pool that has a finding of its own.
func (f *facts) aboutBlamedPool(message string) bool {
	return slices.ContainsFunc(mentioned.FindAllStringSubmatch(message, -1), func(match []string) bool { return f.blamed[match[1]] })
}

// waiting makes a finding of a condition. One that needs nobody is a note until it has lasted.
func (f *facts) waiting(subject string, c cephv1.Condition, blocked bool) Finding {
	finding := Finding{Severity: Note, Reason: c.Reason, Cause: subject + ": " + c.Message}
	if blocked || f.now.Sub(c.LastTransitionTime.Time) > patience {
		finding.Severity = Warning
	}
	return finding
}

func clusterUnsettled(f *facts) (found []Finding) {
	status := f.cluster.Status
	if f.stale() {
		return nil
	}
	if status.Phase == "" && len(status.Conditions) == 0 {
		unheard := cephv1.Condition{Reason: "NotReported", Message: notReported, LastTransitionTime: f.cluster.CreationTimestamp}
		return []Finding{f.waiting("CephCluster "+f.Name, unheard, false)}
	}
	for _, c := range status.Conditions {
		if !inspect.Unsettled(c) || f.explained[c.Reason] {
			continue
		}
		// Only the worst step's being blocked shows in status.
		blocked := strings.Contains(status.Message, c.Message) && (status.State == cephv1.StateError || status.Phase == cephv1.PhaseReady)
		finding := f.waiting(string(c.Type), c, blocked)
		finding.Effect = waitEffects[c.Type]
		f.explained[c.Reason] = c.Reason == string(pass.ReasonWaitingForCeph) // each step says that
		found = append(found, finding)
	}
	return found
}

const notReported = "the operator has not reported on it; if that lasts, see the operator's log"

// resourcesUnsettled knows no kind, so that each in the catalogue is covered.
func resourcesUnsettled(f *facts) (found []Finding) {
	if f.stale() {
		return nil
	}
	for _, r := range f.resources {
		status, subject := r.kind.Status(r.AnyObject), r.String()
		if r.GetNamespace() != f.Namespace {
			subject = r.kind.Kind + " " + r.GetNamespace() + "/" + r.GetName()
		}
		if kube.Paused(r) {
			found = append(found, Finding{
				Severity: Note, Reason: "Paused", Cause: subject + " has the label " + kube.LabelPaused + ".",
				Effect: "No edit of it is applied.",
			})
			continue
		}
		var said []string
		for _, c := range troubles(r, status) {
			if f.explained[c.Reason] || f.aboutBlamedPool(c.Message) || slices.Contains(said, c.Message) {
				continue
			}
			said = append(said, c.Message)
			finding := f.waiting(subject, c, status.Phase != "" && status.Phase != cephv1.PhaseProgressing)
			if c.Type == cephv1.ConditionReady {
				finding.Effect = "It is not as its spec says, and what depends on that waits. Other resources are not affected."
			}
			found = append(found, finding)
		}
	}
	return found
}

// troubles returns a resource's conditions that do not hold, with Ready first.
func troubles(r resource, status *cephv1.ResourceStatus) (conditions []cephv1.Condition) {
	if ready := cephv1.FindCondition(status.Conditions, cephv1.ConditionReady); ready != nil && ready.Status != corev1.ConditionTrue {
		conditions = append(conditions, *ready)
	} else if ready == nil && status.Phase != cephv1.PhaseReady {
		conditions = append(conditions, cephv1.Condition{
			Type: cephv1.ConditionReady, Reason: cmp.Or(string(status.Phase), "NotReported"), Message: cmp.Or(status.Message, notReported),
			LastTransitionTime: r.GetCreationTimestamp(),
		})
	}
	for _, c := range status.Conditions {
		if inspect.Unsettled(c) {
			conditions = append(conditions, c)
		}
	}
	return conditions
}

func statusWarnings(f *facts) (found []Finding) {
	if f.stale() {
		return nil
	}
	add := func(subject string, w cephv1.Warning) {
		if f.explained[w.Reason] || f.aboutBlamedPool(w.Message) {
			return
		}
		finding := Finding{Severity: Warning, Reason: w.Reason, Cause: subject + ": " + w.Message}
		if slices.Contains(minorWarnings, w.Reason) {
			finding.Severity = Note
		}
		found = append(found, finding)
	}
	for _, warning := range f.cluster.Status.Warnings {
		add(cmp.Or(warning.Component, "CephCluster "+f.Name), warning)
	}
	for _, r := range f.resources {
		for _, warning := range r.kind.Status(r.AnyObject).Warnings {
			add(r.String(), warning)
		}
	}
	return found
}
