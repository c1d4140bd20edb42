package pass

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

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
