package fit

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	scheduling "k8s.io/component-helpers/scheduling/corev1"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"
	"k8s.io/component-helpers/storage/volume"
)

// Barrier says which cordon or taint keeps a pod with these tolerations off the node, or "".
func Barrier(node *corev1.Node, tolerations []corev1.Toleration) string {
	cordon := corev1.Taint{Key: corev1.TaintNodeUnschedulable, Effect: corev1.TaintEffectNoSchedule}
	if node.Spec.Unschedulable && !scheduling.TolerationsTolerateTaint(logr.Discard(), tolerations, &cordon, true) {
		return fmt.Sprintf("node %s is cordoned; uncordon it", node.Name)
	}
	binding := func(taint *corev1.Taint) bool { return taint.Effect != corev1.TaintEffectPreferNoSchedule }
	if taint, found := scheduling.FindMatchingUntoleratedTaint(logr.Discard(), node.Spec.Taints, tolerations, binding, true); found {
		return fmt.Sprintf("node %s has the taint %s; remove it, or tolerate it in spec.placement", node.Name, taint.Key)
	}
	return ""
}

// barrier is the Barrier that counts against the change.
func (change Change) barrier(node *corev1.Node, pod *corev1.Pod) string {
	barrier := Barrier(node, pod.Spec.Tolerations)
	if change.ServesNobody && barrier == Barrier(node, change.Have.Spec.Template.Spec.Tolerations) {
		return ""
	}
	return barrier
}

// liveNode is nil for a deleted node. A cached one is trimmed, and may not show a taint that came with the change.
// When the search goes on past one node, all are read at once.
func (k *Check) liveNode(ctx context.Context, name string, all bool) (*corev1.Node, error) {
	if node, known := k.liveNodes[name]; known {
		return node, nil
	}
	var opts metav1.ListOptions
	if !all {
		opts.FieldSelector = "metadata.name=" + name
	}
	nodes, err := k.c.Kube.Core.CoreV1().Nodes().List(ctx, opts)
	if err != nil {
		return nil, fmt.Errorf("list Nodes: %w", err)
	}
	k.liveNodes[name] = nil
	for _, node := range nodes.Items {
		k.liveNodes[node.Name] = &corev1.Node{
			ObjectMeta: metav1.ObjectMeta{Name: node.Name},
			Spec:       node.Spec,
			Status:     corev1.NodeStatus{Allocatable: node.Status.Allocatable},
		}
	}
	return k.liveNodes[name], nil
}

// place finds a node for each replica.
func (k *Check) place(ctx context.Context, change Change, pod *corev1.Pod) (string, error) {
	nodes, why, err := k.candidates(ctx, change, pod)
	if len(nodes) == 0 || err != nil {
		return why, err
	}
	for range change.replicas() {
		if why, err := k.takeRoom(ctx, change, pod, nodes); why != "" || err != nil {
			return why, err
		}
	}
	return "", nil
}

// candidates returns the nodes that would take the pod if they had room, those of its predecessors first, or else why none would.
func (k *Check) candidates(ctx context.Context, change Change, pod *corev1.Pod) (open []string, why string, err error) {
	nodes, err := k.nodesOfVolumes(ctx, pod)
	if err != nil {
		return nil, "", err
	}
	present := &corev1.Pod{Spec: change.Have.Spec.Template.Spec}
	matches := matching(nodes, pod)
	if len(matches) == 0 && (!change.ServesNobody || len(matching(nodes, present)) > 0) {
		return nil, "no node matches its node selector, node affinity and volumes; correct its placement, or label a node", nil
	}
	for _, node := range matches {
		barrier := change.barrier(node, pod)
		if barrier == "" {
			open = append(open, node.Name)
		}
		why = cmp.Or(why, barrier)
	}
	old, err := k.c.Kube.Pods.List(ctx, k.c.Namespace, change.Have.Spec.Selector.MatchLabels)
	for _, pod := range old {
		if i := slices.Index(open, pod.Spec.NodeName); i > 0 {
			open = slices.Insert(slices.Delete(open, i, i+1), 0, pod.Spec.NodeName)
		}
	}
	return open, why, err
}

// A term that cannot be parsed matches no node, for the scheduler too.
func matching(nodes []*corev1.Node, pod *corev1.Pod) []*corev1.Node {
	required := nodeaffinity.GetRequiredNodeAffinity(pod)
	return slices.DeleteFunc(slices.Clone(nodes), func(node *corev1.Node) bool {
		matches, _ := required.Match(node)
		return !matches
	})
}

// nodesOfVolumes returns the nodes that can reach all of the pod's bound volumes.
func (k *Check) nodesOfVolumes(ctx context.Context, pod *corev1.Pod) ([]*corev1.Node, error) {
	if k.nodes == nil {
		var err error
		if k.nodes, err = k.c.Kube.Nodes.List(ctx, "", nil); err != nil {
			return nil, err
		}
	}
	nodes := slices.Clone(k.nodes)
	for _, v := range pod.Spec.Volumes {
		if v.PersistentVolumeClaim == nil {
			continue
		}
		claim, found, err := k.c.Kube.Claims.Get(ctx, pod.Namespace, v.PersistentVolumeClaim.ClaimName)
		if err != nil {
			return nil, err
		}
		if !found || claim.Spec.VolumeName == "" {
			continue
		}
		bound, err := k.c.Kube.Core.CoreV1().PersistentVolumes().Get(ctx, claim.Spec.VolumeName, metav1.GetOptions{})
		if err == nil {
			nodes = slices.DeleteFunc(nodes, func(node *corev1.Node) bool { return volume.CheckNodeAffinity(bound, node.Labels) != nil })
		} else if !apierrors.IsNotFound(err) {
			return nil, fmt.Errorf("get PersistentVolume %s: %w", claim.Spec.VolumeName, err)
		}
	}
	return nodes, nil
}
