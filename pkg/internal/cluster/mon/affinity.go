package mon

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// spread keeps a mon or its canary in its zone and away from the other mons.
func spread(c *pass.Cluster, pod *daemon.Pod, m mon) {
	p := policyOf(c)
	peers := func() *metav1.LabelSelector { return &metav1.LabelSelector{MatchLabels: kube.Merged(monApp)} }
	pod.Repel(peers(), c.Settings.HostnameLabel, p.onePerNode(m))
	if _, listed := p.zone(m.Node.Zone); listed {
		pod.RequireNodeLabel(p.ZoneLabel(), m.Node.Zone)
	} else if p.FailureDomainLabel != "" {
		pod.Repel(peers(), p.FailureDomainLabel, false)
	}
}

// editSelectors visits the selectors by which a pod keeps away from mons, the user's among them.
func editSelectors(pod *corev1.PodSpec, edit func(*metav1.LabelSelector)) {
	var selectors []*metav1.LabelSelector
	if rules := pod.Affinity.PodAntiAffinity; rules != nil {
		for _, term := range rules.RequiredDuringSchedulingIgnoredDuringExecution {
			selectors = append(selectors, term.LabelSelector)
		}
		for _, term := range rules.PreferredDuringSchedulingIgnoredDuringExecution {
			selectors = append(selectors, term.PodAffinityTerm.LabelSelector)
		}
	}
	for _, constraint := range pod.TopologySpreadConstraints {
		selectors = append(selectors, constraint.LabelSelector)
	}
	for _, s := range selectors {
		if s != nil && (s.MatchLabels[kube.LabelApp] == daemon.Mon.App() || slices.ContainsFunc(s.MatchExpressions, selectsMons) ||
			s.MatchLabels[daemon.LabelType] == string(daemon.Mon)) {
			edit(s)
		}
	}
}

func selectsMons(requirement metav1.LabelSelectorRequirement) bool {
	return requirement.Key == kube.LabelApp && requirement.Operator == metav1.LabelSelectorOpIn &&
		slices.Contains(requirement.Values, daemon.Mon.App())
}

// includeCanaries makes canaries count as mons to each other, though they carry another app label.
func includeCanaries(s *metav1.LabelSelector) {
	if s.MatchLabels[kube.LabelApp] == daemon.Mon.App() {
		delete(s.MatchLabels, kube.LabelApp)
		s.MatchExpressions = append(s.MatchExpressions,
			metav1.LabelSelectorRequirement{Key: kube.LabelApp, Operator: metav1.LabelSelectorOpIn, Values: []string{daemon.Mon.App()}})
	}
	for i, requirement := range s.MatchExpressions {
		if selectsMons(requirement) {
			s.MatchExpressions[i].Values = append(requirement.Values, CanaryApp)
		}
	}
}

func exclude(s *metav1.LabelSelector, label, value string) {
	if value != "" {
		s.MatchExpressions = append(s.MatchExpressions,
			metav1.LabelSelectorRequirement{Key: label, Operator: metav1.LabelSelectorOpNotIn, Values: []string{value}})
	}
}

// otherNodes selects all nodes but some. A field selector takes one value, so each has its own.
func otherNodes(names ...string) corev1.NodeSelectorTerm {
	var term corev1.NodeSelectorTerm
	for _, name := range names {
		term.MatchFields = append(term.MatchFields,
			corev1.NodeSelectorRequirement{Key: metav1.ObjectNameField, Operator: corev1.NodeSelectorOpNotIn, Values: []string{name}})
	}
	return term
}

func requireNodes(pod *daemon.Pod, term corev1.NodeSelectorTerm) {
	pod.Spec.Affinity.NodeAffinity = daemon.BothAffinities(pod.Spec.Affinity.NodeAffinity, &corev1.NodeAffinity{
		RequiredDuringSchedulingIgnoredDuringExecution: &corev1.NodeSelector{NodeSelectorTerms: []corev1.NodeSelectorTerm{term}},
	})
}

func preferNodes(pod *daemon.Pod, term corev1.NodeSelectorTerm) {
	pod.Spec.Affinity.NodeAffinity = daemon.BothAffinities(pod.Spec.Affinity.NodeAffinity, &corev1.NodeAffinity{
		PreferredDuringSchedulingIgnoredDuringExecution: []corev1.PreferredSchedulingTerm{{Weight: 100, Preference: term}},
	})
}
