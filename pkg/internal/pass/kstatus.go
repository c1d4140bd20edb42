package pass

import (
	corev1 "k8s.io/api/core/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

// SetReady stores a resource's overall report as Ready, and as the conditions by which GitOps tools tell a wait from a failure.
func SetReady(conditions *[]cephv1.Condition, report Report, generation int64) {
	SetCondition(conditions, report.Condition(cephv1.ConditionReady, generation))
	report.SetWhile(conditions, cephv1.ConditionReconciling, report.State == StateWaiting, generation)
	report.SetWhile(conditions, cephv1.ConditionStalled, report.State == StateBlocked, generation)
}

// SetWhile stores the report as a condition that is true, or removes that condition.
func (r Report) SetWhile(conditions *[]cephv1.Condition, kind cephv1.ConditionType, holds bool, generation int64) {
	if !holds {
		RemoveConditions(conditions, kind)
		return
	}
	condition := r.Condition(kind, generation)
	condition.Status = corev1.ConditionTrue
	SetCondition(conditions, condition)
}
