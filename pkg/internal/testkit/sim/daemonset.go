package sim

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
)

func (w *World) syncDaemonSet(set *appsv1.DaemonSet, owned []*corev1.Pod) {
	owned = append(owned, w.adoptOrphans(set)...)
	status := appsv1.DaemonSetStatus{ObservedGeneration: set.Generation}
	rolls := set.Spec.UpdateStrategy.Type != appsv1.OnDeleteDaemonSetStrategyType
	for _, node := range all[*corev1.Node](w, nodes) {
		fits := matchesNode(&corev1.Pod{Spec: set.Spec.Template.Spec}, node)
		if fits {
			status.DesiredNumberScheduled++
		}
		i := slices.IndexFunc(owned, func(pod *corev1.Pod) bool { return pod.Spec.NodeName == node.Name })
		switch {
		case i < 0 && fits:
			w.spawn(set, "DaemonSet", &set.Spec.Template, node.Name)
		case i >= 0 && (!fits || rolls && owned[i].Annotations[annotationTemplate] != w.templateHash(set, &set.Spec.Template)):
			w.store.remove(pods, owned[i], false)
		case i >= 0 && podReady(owned[i]):
			status.NumberReady++
		}
	}
	if s := set.Status; s.NumberReady != status.NumberReady || s.ObservedGeneration != status.ObservedGeneration ||
		s.DesiredNumberScheduled != status.DesiredNumberScheduled {
		mutate(w.store, daemonSets, set, func(set *appsv1.DaemonSet) { set.Status = status })
	}
}

func (w *World) adoptOrphans(set *appsv1.DaemonSet) (adopted []*corev1.Pod) {
	selector := labels.SelectorFromValidatedSet(set.Spec.Selector.MatchLabels)
	for _, pod := range all[*corev1.Pod](w, pods) {
		if pod.Namespace == set.Namespace && len(pod.OwnerReferences) == 0 && selector.Matches(labels.Set(pod.Labels)) {
			adopted = append(adopted, pod)
			mutate(w.store, pods, pod, func(pod *corev1.Pod) {
				pod.OwnerReferences = []metav1.OwnerReference{{Kind: "DaemonSet", Name: set.Name, UID: set.UID, Controller: new(true)}}
			})
		}
	}
	return adopted
}

// orphan takes an owner's references off its dependents. The store is locked.
func (s *store) orphan(owner object) {
	owns := func(ref metav1.OwnerReference) bool { return ref.UID == owner.GetUID() }
	for resource, objects := range s.objects {
		for _, obj := range objects {
			if slices.ContainsFunc(obj.GetOwnerReferences(), owns) {
				next := copyOf(obj)
				next.SetOwnerReferences(slices.DeleteFunc(next.GetOwnerReferences(), owns))
				s.commit(resource, obj, next)
			}
		}
	}
}
