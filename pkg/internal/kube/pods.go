package kube

import (
	"context"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// PodsOnNode lists a cluster's pods on one node. They belong to the cache.
func (c *Client) PodsOnNode(ctx context.Context, namespace, node string) ([]*corev1.Pod, error) {
	here := func(pod *corev1.Pod) bool { return pod.Namespace == namespace && pod.Spec.NodeName == node }
	all := c.Pods.Watched.(*resource[*corev1.Pod])
	if cached := all.syncedCache(namespace); cached != nil {
		pods, _ := cached.list(question[*corev1.Pod]{namespace: namespace, node: node}, nodeIndex, namespace+"/"+node, here)
		return slices.Clone(pods), nil
	}
	pods, err := all.listLive(ctx, namespace, metav1.ListOptions{LabelSelector: LabelCluster})
	return slices.DeleteFunc(pods, func(pod *corev1.Pod) bool { return !here(pod) }), err
}

// MayHavePodsOn is for event handlers, and never calls the server. It is false only if the cache shows no pod of a cluster on the node.
func (c *Client) MayHavePodsOn(namespace, node string) bool {
	cached := c.Pods.Watched.(*resource[*corev1.Pod]).syncedCache(namespace)
	if cached == nil {
		return true
	}
	keys, err := cached.informer.GetIndexer().IndexKeys(nodeIndex, namespace+"/"+node)
	return err != nil || len(keys) > 0
}

// Trouble is why a pod does not run, in Kubernetes' own words.
type Trouble struct {
	// Reason is Unschedulable, or a container's, such as ErrImagePull or CrashLoopBackOff.
	Reason  string
	Message string
	// Container is the one in trouble, and Image its image.
	Container, Image string
}

func (t Trouble) String() string { return t.Reason + ": " + t.Message }

// Unschedulable reports whether no node fits the pod.
func (t Trouble) Unschedulable() bool { return t.Reason == corev1.PodReasonUnschedulable }

// ImagePull reports whether an image cannot be had.
func (t Trouble) ImagePull() bool {
	return slices.Contains([]string{"ErrImagePull", "ImagePullBackOff", "ErrImageNeverPull", "InvalidImageName"}, t.Reason)
}

// PodTrouble tells a pod that is stuck or failing from one that runs or is starting.
func PodTrouble(pod *corev1.Pod) (Trouble, bool) {
	for _, condition := range pod.Status.Conditions {
		if condition.Type == corev1.PodScheduled && condition.Status == corev1.ConditionFalse {
			return Trouble{Reason: condition.Reason, Message: condition.Message}, true
		}
	}
	for _, status := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
		ended := status.State.Terminated
		waiting := status.State.Waiting
		if waiting != nil && waiting.Reason == "CrashLoopBackOff" {
			ended = status.LastTerminationState.Terminated
		}
		switch {
		case ended != nil && ended.ExitCode != 0:
			reason := ended.Reason
			if waiting != nil {
				reason = waiting.Reason
			}
			message := fmt.Sprintf("container %s exited with %d", status.Name, ended.ExitCode)
			if ended.Message != "" {
				message += ": " + ended.Message
			}
			return Trouble{Reason: reason, Message: message, Container: status.Name, Image: status.Image}, true
		case waiting != nil && !slices.Contains([]string{"", "ContainerCreating", "PodInitializing"}, waiting.Reason):
			return Trouble{Reason: waiting.Reason, Message: waiting.Message, Container: status.Name, Image: status.Image}, true
		}
	}
	if pod.Status.Phase == corev1.PodFailed {
		return Trouble{Reason: pod.Status.Reason, Message: pod.Status.Message}, true
	}
	return Trouble{}, false
}

// PodServes reports whether the pod is ready and not being deleted.
func PodServes(pod *corev1.Pod) bool {
	return pod.DeletionTimestamp == nil && slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool {
		return c.Type == corev1.PodReady && c.Status == corev1.ConditionTrue
	})
}

// PodEnded reports whether the pod has succeeded or failed for good.
func PodEnded(pod *corev1.Pod) bool {
	return pod.Status.Phase == corev1.PodSucceeded || pod.Status.Phase == corev1.PodFailed
}

// NodeReady reports whether the node's kubelet is in touch and healthy.
func NodeReady(node *corev1.Node) bool {
	return slices.ContainsFunc(node.Status.Conditions, func(c corev1.NodeCondition) bool {
		return c.Type == corev1.NodeReady && c.Status == corev1.ConditionTrue
	})
}

// PullSecrets returns what a pod must list to pull with both sets. A ServiceAccount's apply only to a pod that lists none,
// and in that case they are left to Kubernetes, which gives each new pod the latest.
func PullSecrets(own, ofAccount []corev1.LocalObjectReference) []corev1.LocalObjectReference {
	if len(own) == 0 {
		return nil
	}
	var all []corev1.LocalObjectReference
	for _, secret := range slices.Concat(own, ofAccount) {
		if !slices.Contains(all, secret) {
			all = append(all, secret)
		}
	}
	return all
}
