package nodedaemon

import (
	"context"
	"errors"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/pkg/internal/daemon/rollout"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/kube/naming"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// standings has what the gate would find on each node, and what that was worked out from. All is keyed as NodeOf names a node.
type standings struct {
	common      Common
	nodes       kube.Named[*corev1.Node]
	pods        kube.Groups[string, *corev1.Pod]
	deployments kube.Groups[string, *appsv1.Deployment]
	// byNode leaves out the zero Standing, which nearly all have.
	byNode map[string]rollout.Standing
}

var (
	cephPods    = &kube.Filter[*corev1.Pod]{Picks: NeedsNodeDaemons}
	nodeDaemons = &kube.Filter[*appsv1.Deployment]{Picks: func(d *appsv1.Deployment) bool {
		_, found := roleOf(d)
		return found
	}}
)

func roleOf(deployment *appsv1.Deployment) (role, bool) {
	return sliceutil.Find(roles, func(r role) bool { return r.kind.App() == deployment.Labels[kube.LabelApp] })
}

// Standing is that of all that Daemons lists. It looks only at the nodes on which something has changed.
func (o *Orchestrator) Standing(ctx context.Context, c *pass.Cluster) (sum rollout.Standing, err error) {
	// What a failure has left half done is not kept.
	s := o.standings
	o.standings = standings{}
	if err := s.update(ctx, c); err != nil {
		return sum, err
	}
	o.standings = s
	for _, standing := range s.byNode {
		sum.Add(standing)
	}
	return sum, nil
}

func (s *standings) update(ctx context.Context, c *pass.Cluster) error {
	expired, commonErr := s.common.Renew(ctx, c)
	nodes, nodesErr := c.Kube.Nodes.Select(ctx, "", nil, nil)
	pods, podsErr := c.Kube.Pods.Select(ctx, c.Namespace, nil, cephPods)
	deployments, err := c.Kube.Deployments.Select(ctx, c.Namespace, nil, nodeDaemons)
	if err := errors.Join(commonErr, nodesErr, podsErr, err); err != nil {
		return err
	}
	if expired {
		*s = standings{common: s.common, byNode: map[string]rollout.Standing{}}
	}
	changed := slices.Concat(
		sliceutil.Map(s.nodes.Update(nodes), naming.LabelValue),
		s.pods.Update(pods, func(pod *corev1.Pod) string { return naming.LabelValue(pod.Spec.NodeName) }),
		s.deployments.Update(deployments, nodeOrName))
	for _, node := range sliceutil.Union(changed) {
		var standing rollout.Standing
		for _, have := range s.deployments.Of(node) {
			r, _ := roleOf(have)
			if d, gated, err := r.forGate(ctx, c, have); err != nil {
				return err
			} else if gated {
				standing.Add(rollout.StandingOf(c, d, have))
			}
		}
		if s.byNode[node] = standing; standing == (rollout.Standing{}) {
			delete(s.byNode, node)
		}
	}
	return nil
}
