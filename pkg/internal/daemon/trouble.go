package daemon

import (
	"cmp"
	"context"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// WhyNotRunning says what keeps a Deployment's pod from running, and the next
// step. It is empty if the pod runs or is only starting.
func WhyNotRunning(ctx context.Context, c *pass.Cluster, deployment *appsv1.Deployment) (string, error) {
	if why := WhyRefused(deployment); why != "" {
		return why, nil
	}
	// The cache keeps this list, where one with the Deployment's selector would be sought among all pods of its app.
	pods, err := c.Kube.Pods.Select(ctx, c.Namespace, nil, InTrouble)
	own := labels.SelectorFromValidatedSet(deployment.Spec.Selector.MatchLabels)
	for _, pod := range pods {
		if own.Matches(labels.Set(pod.Labels)) {
			why := ExplainPod(pod)
			if host := pod.Spec.NodeSelector[c.Settings.HostnameLabel]; host != "" && pod.Spec.NodeName == "" {
				nodes, err := c.NodesByHostname(ctx)
				return cmp.Or(c.ExplainCordon(nodes[host]), why), err
			}
			return why, nil
		}
	}
	return "", err
}

// InTrouble picks the pods of which ExplainPod has something to say, unless they are being deleted.
var InTrouble = &kube.Filter[*corev1.Pod]{Picks: func(pod *corev1.Pod) bool {
	return pod.DeletionTimestamp == nil && ExplainPod(pod) != ""
}}

// ExplainPod is WhyNotRunning for one pod.
func ExplainPod(pod *corev1.Pod) string {
	trouble, found := kube.PodTrouble(pod)
	switch {
	case !found:
		return ""
	case trouble.Unschedulable():
		return fmt.Sprintf("pod %s fits no node (%s); correct its placement or resources, or add a node", pod.Name, trouble.Message)
	case trouble.ImagePull():
		// A pull alternates between two reasons and messages, and status should not.
		return fmt.Sprintf("pod %s cannot pull image %s; correct the image's name, or give the namespace a pull secret",
			pod.Name, trouble.Image)
	default:
		return fmt.Sprintf("pod %s is failing (%s); see kubectl -n %s logs %s", pod.Name, trouble.Message, pod.Namespace, pod.Name)
	}
}

// MainRuns reports whether a pod's main container is running, whatever its sidecars do and even if the pod is being deleted.
func MainRuns(pod *corev1.Pod) bool { return kinds.MainStatus(pod).State.Running != nil }
