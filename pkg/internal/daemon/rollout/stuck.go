package rollout

import (
	"context"
	"fmt"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// stuckAfter is counted from the end of a pod's grace period.
const stuckAfter = time.Minute

// releaseStuckPods deletes daemons' pods that no kubelet is left to stop, since
// a Deployment makes no new pod until they are gone. It returns when to look again.
func releaseStuckPods(ctx context.Context, c *pass.Cluster) (time.Duration, error) {
	pods, err := c.Kube.Pods.List(ctx, c.Namespace, nil)
	if err != nil {
		return 0, err
	}
	var again time.Duration
	for _, pod := range pods {
		if owner := metav1.GetControllerOf(pod); pod.DeletionTimestamp == nil || owner == nil || owner.Kind != "ReplicaSet" {
			continue
		}
		if time.Since(pod.DeletionTimestamp.Time) < stuckAfter {
			again = stuckAfter / 2
			continue
		}
		node, found, err := c.Kube.Nodes.Get(ctx, "", pod.Spec.NodeName)
		if err != nil {
			return 0, err
		}
		if found && kube.NodeReady(node) || len(pod.Finalizers) > 0 {
			continue
		}
		if err := c.Kube.Pods.ForceDelete(ctx, pod); err != nil {
			return 0, err
		}
		c.Announce(ctx, ReasonPodForceDeleted, fmt.Sprintf("Deleted pod %s, which was stuck terminating on the dead node %s",
			pod.Name, pod.Spec.NodeName))
	}
	return again, nil
}
