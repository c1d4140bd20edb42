package daemon

import (
	"context"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

const preferenceWeight = 50

func (p *Pod) applyPlacement() {
	placement := p.inputs.Placement.DeepCopy()
	p.Spec.Affinity = &corev1.Affinity{
		NodeAffinity: placement.NodeAffinity, PodAffinity: placement.PodAffinity, PodAntiAffinity: placement.PodAntiAffinity,
	}
	p.Spec.Tolerations = placement.Tolerations
	p.Spec.TopologySpreadConstraints = placement.TopologySpreadConstraints
}

// PinTo binds the pod to a host, and drops the rules that could only keep it off that host.
func (p *Pod) PinTo(hostname string) {
	p.Spec.NodeSelector = map[string]string{p.cluster.Settings.HostnameLabel: hostname}
	p.Spec.Affinity = &corev1.Affinity{}
	p.Spec.TopologySpreadConstraints = nil
}

// RequireNodeLabel keeps the pod on nodes whose label has this value.
func (p *Pod) RequireNodeLabel(label, value string) {
	p.Spec.Affinity.NodeAffinity = BothAffinities(p.Spec.Affinity.NodeAffinity, &corev1.NodeAffinity{
		RequiredDuringSchedulingIgnoredDuringExecution: &corev1.NodeSelector{NodeSelectorTerms: []corev1.NodeSelectorTerm{{
			MatchExpressions: []corev1.NodeSelectorRequirement{{Key: label, Operator: corev1.NodeSelectorOpIn, Values: []string{value}}},
		}}},
	})
}

// Repel keeps the pod out of the hosts or zones where its peers run, as a rule or as a preference.
func (p *Pod) Repel(peers *metav1.LabelSelector, topologyKey string, required bool) {
	if p.Spec.Affinity.PodAntiAffinity == nil {
		p.Spec.Affinity.PodAntiAffinity = &corev1.PodAntiAffinity{}
	}
	rules, term := p.Spec.Affinity.PodAntiAffinity, corev1.PodAffinityTerm{LabelSelector: peers, TopologyKey: topologyKey}
	if required {
		rules.RequiredDuringSchedulingIgnoredDuringExecution = append(rules.RequiredDuringSchedulingIgnoredDuringExecution, term)
		return
	}
	rules.PreferredDuringSchedulingIgnoredDuringExecution = append(rules.PreferredDuringSchedulingIgnoredDuringExecution,
		corev1.WeightedPodAffinityTerm{Weight: preferenceWeight, PodAffinityTerm: term})
}

// LeaveUnreachableNode has a pod that can run elsewhere evicted within seconds
// of its node's loss, unless the user's placement says when.
func (p *Pod) LeaveUnreachableNode() {
	if slices.ContainsFunc(p.Spec.Tolerations, func(t corev1.Toleration) bool { return t.Key == corev1.TaintNodeUnreachable }) {
		return
	}
	p.Spec.Tolerations = append(p.Spec.Tolerations, corev1.Toleration{
		Key: corev1.TaintNodeUnreachable, Operator: corev1.TolerationOpExists, Effect: corev1.TaintEffectNoExecute,
		TolerationSeconds: new(p.cluster.Settings.UnreachableSeconds),
	})
}

// No surge: on the host's network or under anti-affinity an extra pod may have nowhere to run.
func rollingUpdate() appsv1.DeploymentStrategy {
	return appsv1.DeploymentStrategy{
		Type:          appsv1.RollingUpdateDeploymentStrategyType,
		RollingUpdate: &appsv1.RollingUpdateDeployment{MaxUnavailable: new(intstr.FromInt32(1)), MaxSurge: new(intstr.FromInt32(0))},
	}
}

// OnOneNode reports whether all daemons of a kind are bound to the same node. Draining that node stops them
// whatever the order, so a budget that waits for them would only block the drain for ever. It does not ask
// Ceph, which may be down by then.
func OnOneNode(ctx context.Context, c *pass.Cluster, kind Kind) (bool, error) {
	nodes, err := c.Kube.Nodes.Select(ctx, "", nil, nil)
	if err != nil || len(nodes) == 1 {
		return err == nil, err
	}
	deployments, err := c.Kube.Deployments.Select(ctx, c.Namespace, labels.Set{kube.LabelApp: kind.App()}, nil)
	if err != nil {
		return false, err
	}
	only := ""
	for _, deployment := range deployments {
		host := deployment.Spec.Template.Spec.NodeSelector[c.Settings.HostnameLabel]
		if host == "" || only != "" && host != only {
			return false, nil
		}
		only = host
	}
	return only != "", nil
}
