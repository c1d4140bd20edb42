package sim

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/component-helpers/resource"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

const (
	// LocalClass is the StorageClass whose volumes stay on the node that first uses them. Any other's can move.
	LocalClass = "local"

	annotationSelectedNode = "volume.kubernetes.io/selected-node"
)

func (w *World) schedule() {
	podList, nodeList := all[*corev1.Pod](w, pods), all[*corev1.Node](w, nodes)
	for i, pod := range podList {
		if pod.Spec.NodeName != "" {
			continue
		}
		var best *corev1.Node
		bestLoad := 0
		for _, node := range nodeList {
			if !w.fits(pod, node) || !hasCPU(pod, node, podList) || repelled(pod, node, podList, nodeList) {
				continue
			}
			if load := crowding(pod, node, podList); best == nil || load < bestLoad {
				best, bestLoad = node, load
			}
		}
		if best == nil {
			w.markUnschedulable(pod, len(nodeList))
			continue
		}
		mutate(w.store, pods, pod, func(pod *corev1.Pod) {
			pod.Spec.NodeName, pod.Status = best.Name, corev1.PodStatus{Phase: corev1.PodPending, Conditions: scheduled()}
			podList[i] = copyOf(pod)
		})
		w.bindClaims(pod, best)
	}
}

func scheduled() []corev1.PodCondition {
	return []corev1.PodCondition{{Type: corev1.PodScheduled, Status: corev1.ConditionTrue}}
}

func (w *World) markUnschedulable(pod *corev1.Pod, nodeCount int) {
	if len(pod.Status.Conditions) > 0 {
		return
	}
	mutate(w.store, pods, pod, func(pod *corev1.Pod) {
		pod.Status.Phase, pod.Status.Conditions = corev1.PodPending, []corev1.PodCondition{{
			Type: corev1.PodScheduled, Status: corev1.ConditionFalse, Reason: corev1.PodReasonUnschedulable,
			LastTransitionTime: metav1.Now(),
			Message: fmt.Sprintf("0/%d nodes are available: none matches the pod's affinity, tolerations and volumes.",
				nodeCount),
		}}
	})
}

func matchesNode(pod *corev1.Pod, node *corev1.Node) bool {
	matches, err := nodeaffinity.GetRequiredNodeAffinity(pod).Match(node)
	return matches && err == nil
}

func (w *World) fits(pod *corev1.Pod, node *corev1.Node) bool {
	taints := slices.Clone(node.Spec.Taints)
	if node.Spec.Unschedulable {
		taints = append(taints, corev1.Taint{Key: corev1.TaintNodeUnschedulable, Effect: corev1.TaintEffectNoSchedule})
	}
	for _, taint := range taints {
		if taint.Effect != corev1.TaintEffectPreferNoSchedule && toleration(pod, taint) == nil {
			return false
		}
	}
	for _, name := range claimNames(pod) {
		claim, err := w.store.get(claims, pod.Namespace, name)
		if err != nil || claim.GetDeletionTimestamp() != nil {
			return false
		}
		class, home := claim.(*corev1.PersistentVolumeClaim).Spec.StorageClassName, claim.GetAnnotations()[annotationSelectedNode]
		if class != nil && *class == LocalClass && home != "" && home != node.Name {
			return false
		}
	}
	return matchesNode(pod, node)
}

// hasCPU holds for any pod on a node that a test has given no allocatable CPU.
func hasCPU(pod *corev1.Pod, node *corev1.Node, others []*corev1.Pod) bool {
	free := node.Status.Allocatable.Cpu().MilliValue()
	if free == 0 {
		return true
	}
	for _, other := range others {
		if other == pod || other.Spec.NodeName == node.Name && !finished(other) {
			requests := resource.PodRequests(other, resource.PodResourcesOptions{})
			free -= requests.Cpu().MilliValue()
		}
	}
	return free >= 0
}

func toleration(pod *corev1.Pod, taint corev1.Taint) *corev1.Toleration {
	for i, t := range pod.Spec.Tolerations {
		if (t.Effect == "" || t.Effect == taint.Effect) && (t.Key == "" || t.Key == taint.Key) &&
			(t.Operator == corev1.TolerationOpExists || t.Value == taint.Value) {
			return &pod.Spec.Tolerations[i]
		}
	}
	return nil
}

// repelled applies required anti-affinity, which binds in both directions.
func repelled(pod *corev1.Pod, node *corev1.Node, others []*corev1.Pod, nodeList []*corev1.Node) bool {
	for _, other := range others {
		if pod.Spec.Affinity == nil && other.Spec.Affinity == nil {
			continue
		}
		i := slices.IndexFunc(nodeList, func(n *corev1.Node) bool { return n.Name == other.Spec.NodeName })
		if i >= 0 && other.Namespace == pod.Namespace && !finished(other) &&
			(repels(pod, other, node, nodeList[i]) || repels(other, pod, node, nodeList[i])) {
			return true
		}
	}
	return false
}

func repels(pod, other *corev1.Pod, a, b *corev1.Node) bool {
	if pod.Spec.Affinity == nil || pod.Spec.Affinity.PodAntiAffinity == nil {
		return false
	}
	return slices.ContainsFunc(pod.Spec.Affinity.PodAntiAffinity.RequiredDuringSchedulingIgnoredDuringExecution,
		func(term corev1.PodAffinityTerm) bool {
			domain, labelled := a.Labels[term.TopologyKey]
			if !labelled || domain != b.Labels[term.TopologyKey] {
				return false
			}
			selector, err := metav1.LabelSelectorAsSelector(term.LabelSelector)
			return err == nil && selector.Matches(labels.Set(other.Labels))
		})
}

// crowding spreads the pods of one app.
func crowding(pod *corev1.Pod, node *corev1.Node, others []*corev1.Pod) int {
	load := 0
	for _, other := range others {
		if other.Spec.NodeName == node.Name && other.Namespace == pod.Namespace &&
			other.Labels[kube.LabelApp] == pod.Labels[kube.LabelApp] {
			load++
		}
	}
	return load
}

func claimNames(pod *corev1.Pod) []string {
	var names []string
	for _, volume := range pod.Spec.Volumes {
		if volume.PersistentVolumeClaim != nil {
			names = append(names, volume.PersistentVolumeClaim.ClaimName)
		}
	}
	return names
}

func (w *World) bindClaims(pod *corev1.Pod, node *corev1.Node) {
	for _, name := range claimNames(pod) {
		claim, err := w.store.get(claims, pod.Namespace, name)
		if err != nil || claim.GetAnnotations()[annotationSelectedNode] != "" {
			continue
		}
		mutate(w.store, claims, claim.(*corev1.PersistentVolumeClaim), func(claim *corev1.PersistentVolumeClaim) {
			metav1.SetMetaDataAnnotation(&claim.ObjectMeta, annotationSelectedNode, node.Name)
			claim.Spec.VolumeName = "pvc-" + string(claim.UID)
			claim.Status.Phase, claim.Status.Capacity = corev1.ClaimBound, claim.Spec.Resources.Requests.DeepCopy()
		})
	}
}
