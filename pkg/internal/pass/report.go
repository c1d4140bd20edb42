package pass

import (
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/apis/validation"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

// State says how far a step has come. A greater one is worse.
type State int

const (
	// StateDone means that nothing is left to do.
	StateDone State = iota
	// StateWaiting means that work is under way and needs nobody.
	StateWaiting
	// StateBlocked means that somebody has to act.
	StateBlocked
)

// Reason is a condition's or a warning's reason, which programs may rely on.
type Reason string

// Reasons that any step may give.
const (
	// ReasonSettled means that the component is as the spec wants it.
	ReasonSettled Reason = "Settled"
	// ReasonWaitingForCeph means that the operator has no connection to the mons.
	ReasonWaitingForCeph Reason = "WaitingForCeph"
	// ReasonCallFailed means that a call to Kubernetes or Ceph failed, and is being retried.
	ReasonCallFailed Reason = "CallFailed"
	// ReasonOptionHidden warns of one of Ceph's options that is set in two places, and names the one that counts.
	ReasonOptionHidden Reason = "OptionHidden"
	// ReasonPromiseUnkept means that the spec asks for a protection that corvid does not give. The rest of it is applied.
	ReasonPromiseUnkept Reason = "PromiseUnkept"
)

// The OSDs' step is named here, since storage waits for it and may not import it.
const (
	// ConditionOSDs is the condition of a CephCluster that tells of its OSDs.
	ConditionOSDs cephv1.ConditionType = "OSDs"
	// ReasonPreparingOSDs means that disks or claims are being inspected or formatted.
	ReasonPreparingOSDs Reason = "PreparingOSDs"
)

// Report is what a step has to say after one pass. It becomes a condition.
type Report struct {
	State  State
	Reason Reason
	// Message names the object, the cause and the next step. Keep clocks and
	// counters that tick out of it, since each change is a write.
	Message  string
	Warnings []Warning
	// Retry asks for another pass, for what no event will announce.
	Retry time.Duration
	// Status, if set, fills in the fields of status that the step owns. It is
	// called later, on another goroutine, and perhaps many times.
	Status func(*cephv1.ClusterStatus)
}

// Warning is something to know that holds nothing up.
type Warning struct {
	Reason  Reason
	Message string
}

// Done reports a settled step.
func Done(format string, args ...any) Report {
	return Report{State: StateDone, Reason: ReasonSettled, Message: fmt.Sprintf(format, args...)}
}

// Waiting reports work that is under way.
func Waiting(reason Reason, format string, args ...any) Report {
	return Report{State: StateWaiting, Reason: reason, Message: fmt.Sprintf(format, args...)}
}

// Blocked reports what somebody has to put right.
func Blocked(reason Reason, format string, args ...any) Report {
	return Report{State: StateBlocked, Reason: reason, Message: fmt.Sprintf(format, args...)}
}

// Promises keeps a resource from being Ready while its spec promises a protection that it does not have.
func Promises(findings validation.Findings) Report {
	if unkept := findings.Unkept(); len(unkept) > 0 {
		return Blocked(ReasonPromiseUnkept, "%s", unkept)
	}
	return Done("")
}

// IsDone reports whether nothing is left to do.
func (r Report) IsDone() bool { return r.State == StateDone }

// RetryIn returns the report, asking for another pass within delay.
func (r Report) RetryIn(delay time.Duration) Report {
	r.Retry = Sooner(r.Retry, delay)
	return r
}

// Sooner returns the shorter of two delays. Zero or less stands for never.
func Sooner(a, b time.Duration) time.Duration {
	if b > 0 && (a <= 0 || b < a) {
		return b
	}
	return a
}

// Warn returns the report with one more warning.
func (r Report) Warn(reason Reason, format string, args ...any) Report {
	r.Warnings = append(r.Warnings[:len(r.Warnings):len(r.Warnings)], Warning{reason, fmt.Sprintf(format, args...)})
	return r
}

// Worst returns the first of the worst reports, with the warnings, the
// earliest retry and the status edits of all.
func Worst(first Report, others ...Report) Report {
	worst := first
	for _, r := range others {
		if r.State > worst.State {
			worst.State, worst.Reason, worst.Message = r.State, r.Reason, r.Message
		}
		worst = worst.RetryIn(r.Retry)
		worst.Warnings = append(worst.Warnings[:len(worst.Warnings):len(worst.Warnings)], r.Warnings...)
		if earlier := worst.Status; r.Status != nil {
			worst.Status = func(status *cephv1.ClusterStatus) {
				if earlier != nil {
					earlier(status)
				}
				r.Status(status)
			}
		}
	}
	return worst
}

// Some lists the first few names for a message: "a, b, c, d, e and 7 more".
func Some(names []string) string {
	const shown = 5
	if len(names) <= shown {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
}

const maxMessage = 2048

// SetCondition stores a condition. Its times move only when it changes, so a
// settled resource needs no write.
func SetCondition(conditions *[]cephv1.Condition, next cephv1.Condition) {
	next.Message = kube.Shorten(next.Message, maxMessage)
	now := metav1.Now().Rfc3339Copy()
	old := cephv1.FindCondition(*conditions, next.Type)
	if old == nil {
		next.LastHeartbeatTime, next.LastTransitionTime = now, now
		*conditions = append(*conditions, next)
		return
	}
	next.LastHeartbeatTime, next.LastTransitionTime = old.LastHeartbeatTime, old.LastTransitionTime
	if next == *old {
		return
	}
	next.LastHeartbeatTime = now
	if next.Status != old.Status {
		next.LastTransitionTime = now
	}
	*old = next
}

// RemoveConditions drops the conditions of these types.
func RemoveConditions(conditions *[]cephv1.Condition, types ...cephv1.ConditionType) {
	*conditions = slices.DeleteFunc(*conditions, func(c cephv1.Condition) bool { return slices.Contains(types, c.Type) })
}

// Condition returns the report as a condition that is true once the step is done.
func (r Report) Condition(kind cephv1.ConditionType, generation int64) cephv1.Condition {
	status := corev1.ConditionFalse
	if r.IsDone() {
		status = corev1.ConditionTrue
	}
	return cephv1.Condition{Type: kind, Status: status, Reason: string(r.Reason), Message: r.Message, ObservedGeneration: generation}
}
