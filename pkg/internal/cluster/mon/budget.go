package mon

import (
	"context"

	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// BudgetName is the mons' disruption budget.
const BudgetName = "rook-ceph-mon-pdb"

func (r *run) keepBudget(ctx context.Context, w world) error {
	if !r.Spec.DisruptionManagement.ManagePodBudgets || r.policy.WantedCount() < 3 {
		return r.Kube.Budgets.DeleteNamed(ctx, r.Namespace, BudgetName)
	}
	if w.quorum == nil {
		return nil
	}
	_, err := r.Kube.Budgets.Apply(ctx, &policyv1.PodDisruptionBudget{
		ObjectMeta: r.Meta(BudgetName),
		Spec: policyv1.PodDisruptionBudgetSpec{
			Selector:       &metav1.LabelSelector{MatchLabels: monApp},
			MaxUnavailable: new(intstr.FromInt(w.spare())),
		},
	})
	return err
}

// spare is how many more mons a drain may stop. One that is restarting counts as down,
// since Kubernetes does not miss a pod that does not exist yet.
func (w world) spare() int {
	size, leaving := len(w.quorum.Mons), ""
	if c := w.state.Change; c != nil && c.Add == nil && w.inMonmap(c.Remove) {
		size, leaving = size-1, c.Remove
	}
	return max(0, min(2, (size-1)/2)-(size-w.dependable(leaving)))
}
