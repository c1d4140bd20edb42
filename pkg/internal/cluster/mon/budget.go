package mon

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

// BudgetName is the mons' disruption budget.
const BudgetName = "rook-ceph-mon-pdb"

func (r *run) keepBudget(ctx context.Context, o observed) error {
	if !r.Spec.DisruptionManagement.WantsPodBudgets() || r.policy.WantedCount() < 3 {
		return r.Kube.Budgets.DeleteNamed(ctx, r.Namespace, BudgetName)
	}
	// No budget would ever let the one node be drained.
	if oneNode, err := daemon.OnOneNode(ctx, r.Cluster, daemon.Mon); err != nil {
		return err
	} else if oneNode {
		return r.Kube.Budgets.DeleteNamed(ctx, r.Namespace, BudgetName)
	}
	if o.quorum == nil {
		return nil
	}
	unready := r.unreadyPolicy(o)
	// The first mons' pods are about to be ready, and there is no data yet.
	if unready == policyv1.IfHealthyBudget && !r.View.OSDs.AnyHasRun() {
		if _, found, err := r.Kube.Budgets.Get(ctx, r.Namespace, BudgetName); !found {
			return err
		}
	}
	_, err := r.Kube.Budgets.Apply(ctx, &policyv1.PodDisruptionBudget{
		ObjectMeta: r.Meta(BudgetName),
		Spec: policyv1.PodDisruptionBudgetSpec{
			Selector:                   &metav1.LabelSelector{MatchLabels: monApp},
			MaxUnavailable:             new(intstr.FromInt(o.spare())),
			UnhealthyPodEvictionPolicy: &unready,
		},
	})
	return err
}

// unreadyPolicy lets a drain take a mon that crashes. A failing sidecar makes a mon unready too, but that one votes.
func (r *run) unreadyPolicy(o observed) policyv1.UnhealthyPodEvictionPolicyType {
	for _, m := range o.members {
		unready := func(pod *corev1.Pod) bool { return pod.DeletionTimestamp == nil && !kube.PodServes(pod) }
		if o.quorum.Has(m.ID) && slices.ContainsFunc(r.objects.pods[m.ID], unready) {
			return policyv1.IfHealthyBudget
		}
	}
	return policyv1.AlwaysAllow
}

// spare is how many more mons a drain may stop. One that is restarting counts as down,
// since Kubernetes does not miss a pod that does not exist yet.
func (o observed) spare() int {
	size, leaving := len(o.quorum.Mons), ""
	if c := o.state.Change; c != nil && c.Add == nil && o.inMonmap(c.Remove) {
		size, leaving = size-1, c.Remove
	}
	return max(0, min(2, (size-1)/2)-(size-o.dependable(leaving)))
}
