package rollout

import (
	"context"
	"fmt"
	"slices"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

// ableToReturn leaves out daemons pinned to a node that would take no new pod, and says why it left out the first.
func (g *gate) ableToReturn(ctx context.Context, due []target) (able []target, why string, err error) {
	byHost, err := g.c.NodesByHostname(ctx)
	if err != nil {
		return nil, "", err
	}
	for _, t := range due {
		barrier := ""
		if node, pinned := byHost[t.have.Spec.Template.Spec.NodeSelector[g.c.Settings.HostnameLabel]]; pinned {
			barrier = barrierOn(node, t)
		}
		if barrier == "" {
			able = append(able, t)
		} else if why == "" {
			why = fmt.Sprintf("%s could not start again, since %s", t, barrier)
		}
	}
	return able, why, nil
}

func barrierOn(node *corev1.Node, t target) string {
	tolerations := t.Inputs.Placement.Tolerations
	if t.ImageOnly {
		tolerations = t.have.Spec.Template.Spec.Tolerations
	}
	bars := func(taint corev1.Taint) bool {
		return taint.Effect != corev1.TaintEffectPreferNoSchedule &&
			!slices.ContainsFunc(tolerations, func(t corev1.Toleration) bool { return t.ToleratesTaint(logr.Discard(), &taint, true) })
	}
	if node.Spec.Unschedulable && bars(corev1.Taint{Key: corev1.TaintNodeUnschedulable, Effect: corev1.TaintEffectNoSchedule}) {
		return fmt.Sprintf("node %s is cordoned; uncordon it", node.Name)
	}
	if i := slices.IndexFunc(node.Spec.Taints, bars); i >= 0 {
		return fmt.Sprintf("node %s has the taint %s; remove it, or tolerate it in spec.placement", node.Name, node.Spec.Taints[i].Key)
	}
	return ""
}

// leavingMon names a mon that Ceph still counts although its pod has just been evicted.
func (g *gate) leavingMon(ctx context.Context, inQuorum []string) (string, error) {
	pods, err := g.c.Kube.Pods.ListLive(ctx, g.c.Namespace, labels.Set{kube.LabelApp: daemon.Mon.App()})
	if err != nil {
		return "", err
	}
	for _, t := range g.where(func(t target) bool { return t.Kind == daemon.Mon && slices.Contains(inQuorum, t.ID) }) {
		if !slices.ContainsFunc(pods, func(pod *corev1.Pod) bool {
			return pod.Labels[daemon.LabelID] == t.ID && pod.DeletionTimestamp == nil && pod.Status.Phase == corev1.PodRunning
		}) {
			return t.String(), nil
		}
	}
	return "", nil
}
