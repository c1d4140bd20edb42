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

// takeRoom books the pod on the first of the nodes that takes it, or says why none does.
func (k *Check) takeRoom(ctx context.Context, change Change, pod *corev1.Pod, nodes []string) (string, error) {
	wanted := podresource.PodRequests(pod, podresource.PodResourcesOptions{})
	if len(wanted) == 0 && change.ServesNobody {
		return "", nil
	}
	var barred, full string
	for i, name := range nodes {
		node, err := k.liveNode(ctx, name, i > 0)
		if err != nil || node == nil && change.ServesNobody {
			return "", err
		}
		if node == nil {
			barred = cmp.Or(barred, "node "+name+" has been deleted; bring it back, or correct its placement")
			continue
		}
		if barrier := change.barrier(node, pod); barrier != "" {
			barred = cmp.Or(barred, barrier)
			continue
		}
		lack, err := k.book(ctx, change, pod, wanted, node)
		if lack == "" || err != nil {
			return "", err
		}
		full = cmp.Or(full, lack)
	}
	if full == "" {
		return barred, nil
	}
	if len(nodes) > 1 {
		full += ", and no other node has room"
	}
	return full + "; ask for less, or make room", nil
}

// book counts the pod's requests against the node, or says what the node lacks.
func (k *Check) book(ctx context.Context, change Change, pod *corev1.Pod, wanted corev1.ResourceList, node *corev1.Node) (string, error) {
	allocatable := node.Status.Allocatable
	if len(wanted) == 0 || len(allocatable) == 0 {
		return "", nil
	}
	// A node that is too small even when empty is not asked for its pods.
	if lack := shortage(node.Name, wanted, allocatable, nil); lack != "" {
		return lack, nil
	}
	others, err := k.othersOn(ctx, node.Name, change)
	if err != nil {
		return "", err
	}
	staying := slices.DeleteFunc(slices.Clone(others), func(other *corev1.Pod) bool { return preempts(pod, other) })
	lack := shortage(node.Name, wanted, allocatable, staying)
	if lack == "" {
		k.podsOn[node.Name] = append(others, pod)
	}
	return lack, nil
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
