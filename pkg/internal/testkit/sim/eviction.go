package sim

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/intstr"
)

var disruptionBudgets = policyv1.Resource("poddisruptionbudgets")

// MayEvict reports whether the eviction API would let a running pod go now.
func (w *World) MayEvict(pod *corev1.Pod) bool {
	allowed, _ := w.judgeEviction(pod)
	return allowed
}

// Evict deletes a pod if its budget allows. Like the real API, it writes to the budget's status first.
func (w *World) Evict(pod *corev1.Pod) bool {
	allowed, budget := w.judgeEviction(pod)
	if !allowed {
		return false
	}
	if budget != nil {
		mutate(w.store, disruptionBudgets, budget, func(b *policyv1.PodDisruptionBudget) {
			b.Status.DisruptedPods = map[string]metav1.Time{pod.Name: metav1.Now()}
		})
		defer mutate(w.store, disruptionBudgets, budget, func(b *policyv1.PodDisruptionBudget) { b.Status.DisruptedPods = nil })
	}
	w.store.remove(pods, pod, false)
	return true
}

// PodsWith lists the pods of the usual cluster that have a value of the label app and are not being deleted.
func (w *World) PodsWith(app string) []*corev1.Pod {
	return slices.DeleteFunc(all[*corev1.Pod](w, pods), func(pod *corev1.Pod) bool {
		return pod.Namespace != Namespace || pod.Labels["app"] != app || pod.DeletionTimestamp != nil
	})
}

func (w *World) judgeEviction(pod *corev1.Pod) (allowed bool, by *policyv1.PodDisruptionBudget) {
	var selector labels.Selector
	for _, budget := range all[*policyv1.PodDisruptionBudget](w, disruptionBudgets) {
		if s := Must(metav1.LabelSelectorAsSelector(budget.Spec.Selector)); budget.Namespace == pod.Namespace &&
			s.Matches(labels.Set(pod.Labels)) {
			if by != nil {
				return false, nil // the API refuses a pod with two budgets
			}
			by, selector = budget, s
		}
	}
	if by == nil || !podReady(pod) && evictsUnready(by) {
		return true, nil
	}
	healthy, expected := w.countFor(pod.Namespace, selector)
	needed := expected - Must(intstr.GetScaledValueFromIntOrPercent(intstr.ValueOrDefault(by.Spec.MaxUnavailable, intstr.FromInt32(0)),
		expected, true))
	if by.Spec.MinAvailable != nil {
		needed = Must(intstr.GetScaledValueFromIntOrPercent(by.Spec.MinAvailable, expected, true))
	}
	if podReady(pod) {
		healthy--
	}
	return healthy >= needed, by
}

func evictsUnready(budget *policyv1.PodDisruptionBudget) bool {
	policy := budget.Spec.UnhealthyPodEvictionPolicy
	return policy != nil && *policy == policyv1.AlwaysAllow
}

// countFor shares the real controller's blind spot: a Deployment that has no pod at all is not expected to.
func (w *World) countFor(namespace string, selector labels.Selector) (healthy, expected int) {
	owners := map[types.UID]bool{}
	for _, pod := range all[*corev1.Pod](w, pods) {
		if pod.Namespace != namespace || !selector.Matches(labels.Set(pod.Labels)) {
			continue
		}
		if owner := metav1.GetControllerOfNoCopy(pod); owner != nil {
			owners[owner.UID] = true
		}
		if podReady(pod) && pod.DeletionTimestamp == nil {
			healthy++
		}
	}
	for _, d := range all[*appsv1.Deployment](w, deployments) {
		if owners[d.UID] && d.Spec.Replicas == nil {
			expected++
		} else if owners[d.UID] {
			expected += int(*d.Spec.Replicas)
		}
	}
	return healthy, expected
}
