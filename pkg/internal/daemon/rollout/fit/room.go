package fit

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	podresource "k8s.io/component-helpers/resource"
	scheduling "k8s.io/component-helpers/scheduling/corev1"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

// takeRoom books the pod's requests on the first of the nodes that has room, or says what the first lacks.
func (k *Check) takeRoom(ctx context.Context, change Change, pod *corev1.Pod, nodes []string) (why string, err error) {
	wanted := podresource.PodRequests(pod, podresource.PodResourcesOptions{})
	if len(wanted) == 0 {
		return "", nil
	}
	for i, node := range nodes {
		allocatable, err := k.allocatableOf(ctx, node, i > 0)
		if err != nil || len(allocatable) == 0 {
			return "", err
		}
		// A node that is too small even when empty is not asked for its pods.
		lack := shortage(node, wanted, allocatable, nil)
		if lack == "" {
			others, err := k.othersOn(ctx, node, change)
			if err != nil {
				return "", err
			}
			staying := slices.DeleteFunc(slices.Clone(others), func(other *corev1.Pod) bool { return preempts(pod, other) })
			if lack = shortage(node, wanted, allocatable, staying); lack == "" {
				k.podsOn[node] = append(others, pod)
				return "", nil
			}
		}
		why = cmp.Or(why, lack)
	}
	if len(nodes) > 1 {
		why += ", and no other node has room"
	}
	return why + "; ask for less, or make room", nil
}

func shortage(node string, wanted, allocatable corev1.ResourceList, others []*corev1.Pod) string {
	for _, name := range slices.Sorted(maps.Keys(wanted)) {
		want, free := wanted[name], allocatable[name].DeepCopy()
		free.Sub(charge(name, others))
		if !want.IsZero() && want.Cmp(free) > 0 {
			return fmt.Sprintf("it requests %s of %s, but node %s has %s to give", &want, name, node, &free)
		}
	}
	return ""
}

// preempts never counts on the room of one of Ceph's pods, which would stop unasked.
func preempts(pod, other *corev1.Pod) bool {
	policy := pod.Spec.PreemptionPolicy
	return (policy == nil || *policy != corev1.PreemptNever) && other.Labels[kube.LabelCluster] == "" &&
		scheduling.PodPriority(other) < scheduling.PodPriority(pod)
}

// allocatableOf reads live, since cached Nodes are trimmed. When the search goes on past one node, it reads them all at once.
func (k *Check) allocatableOf(ctx context.Context, name string, all bool) (corev1.ResourceList, error) {
	if allocatable, known := k.allocatable[name]; known {
		return allocatable, nil
	}
	var opts metav1.ListOptions
	if !all {
		opts.FieldSelector = "metadata.name=" + name
	}
	nodes, err := k.c.Kube.Core.CoreV1().Nodes().List(ctx, opts)
	if err != nil {
		return nil, fmt.Errorf("list Nodes: %w", err)
	}
	for _, node := range nodes.Items {
		k.allocatable[node.Name] = node.Status.Allocatable
	}
	return k.allocatable[name], nil
}

// othersOn returns the node's pods, without those that the change replaces.
func (k *Check) othersOn(ctx context.Context, node string, change Change) ([]*corev1.Pod, error) {
	pods, known := k.podsOn[node]
	if !known {
		opts := metav1.ListOptions{FieldSelector: "spec.nodeName=" + node}
		var err error
		// A caller that sees only the cluster's namespace still catches what is sure not to fit.
		if pods, err = k.livePods(ctx, metav1.NamespaceAll, opts); apierrors.IsForbidden(err) {
			pods, err = k.livePods(ctx, k.c.Namespace, opts)
		}
		if err != nil {
			return nil, err
		}
		k.podsOn[node] = pods
	}
	return slices.DeleteFunc(slices.Clone(pods), change.replaces), nil
}
