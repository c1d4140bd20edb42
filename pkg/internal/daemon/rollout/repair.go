package rollout

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// repair gives the wanted template, out of turn, to daemons whose pod cannot run anyway.
// A new Ceph version still waits for its turn, since the mons must have it first.
func (g *gate) repair(ctx context.Context, due []target) ([]target, error) {
	var stuck []target
	failed, _ := sliceutil.Find(due, target.wasRolledBack)
	for _, t := range due {
		inTurn := t.Kind == due[0].Kind && g.c.Ceph == nil
		if t.upgrades() && !inTurn || t.Kind == failed.Kind || t.Replicas != nil || t.have.Status.ReadyReplicas > 0 {
			continue
		}
		cannotRun, err := g.cannotRun(ctx, t)
		if err != nil {
			return nil, err
		}
		if cannotRun {
			stuck = append(stuck, t)
		}
	}
	chosen, err := g.fitting(ctx, stuck[:min(len(stuck), mostAtOnce)], true)
	if err != nil {
		return nil, err
	}
	return chosen.stop, g.replaceAll(ctx, chosen.stop, uuid.NewString())
}

// repairMons does not wait for a batch of other daemons, none of which can be seen to return while the mons are silent.
func (g *gate) repairMons(ctx context.Context) error {
	if g.c.Ceph != nil || g.c.Unaccepted != "" || g.stored.Value.Kind == daemon.Mon {
		return nil
	}
	_, err := g.repair(ctx, g.dueOf(daemon.Mon))
	return err
}

func (g *gate) cannotRun(ctx context.Context, t target) (bool, error) {
	// A failing sidecar puts a pod in trouble while its daemon serves.
	pods, err := g.c.Kube.Pods.List(ctx, g.c.Namespace, t.have.Spec.Selector.MatchLabels)
	if err != nil || slices.ContainsFunc(pods, daemonRuns) {
		return false, err
	}
	if why, err := daemon.WhyNotRunning(ctx, g.c, t.have); err != nil || why == "" || t.Kind != daemon.OSD {
		return why != "", err
	}
	// Even a failing pod keeps a deleted claim from going.
	objection, err := t.objection(ctx)
	return objection == "", err
}

func daemonRuns(pod *corev1.Pod) bool { return pod.DeletionTimestamp == nil && daemon.MainRuns(pod) }

// stuckAfter is counted from the end of a pod's grace period.
const stuckAfter = time.Minute

var terminating = &kube.Filter[*corev1.Pod]{Picks: func(pod *corev1.Pod) bool { return pod.DeletionTimestamp != nil }}

// releaseStuckPods deletes daemons' pods that no kubelet is left to stop, since
// a Deployment makes no new pod until they are gone. It returns when to look again.
func releaseStuckPods(ctx context.Context, c *pass.Cluster) (time.Duration, error) {
	pods, err := c.Kube.Pods.Select(ctx, c.Namespace, nil, terminating)
	if err != nil {
		return 0, err
	}
	var again time.Duration
	for _, pod := range pods {
		if owner := metav1.GetControllerOf(pod); owner == nil || owner.Kind != "ReplicaSet" {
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
