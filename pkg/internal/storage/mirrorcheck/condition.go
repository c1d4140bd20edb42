package mirrorcheck

import (
	"cmp"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// Condition is true while a resource's mirroring is as its spec asks, and gives no warning.
const Condition cephv1.ConditionType = "Mirroring"

// SetCondition sums up a report that has only mirroring's warnings. A resource that is not mirrored has no such condition.
func SetCondition(status *cephv1.ResourceStatus, generation int64, mirrored bool, report pass.Report) {
	if !mirrored {
		pass.RemoveConditions(&status.Conditions, Condition)
		return
	}
	summary := pass.Done("%s", cmp.Or(report.Message, "mirroring is as the spec asks"))
	if len(report.Warnings) > 0 {
		summary = pass.Blocked(report.Warnings[0].Reason, "%s", report.Warnings[0].Message)
	}
	pass.SetCondition(&status.Conditions, summary.Condition(Condition, generation))
}
