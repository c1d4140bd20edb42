package mon

import (
	"path"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/monpod"
)

const (
	// CanaryApp is the canaries' app label. It is not the mons', so that they match no Service and no budget.
	CanaryApp = "rook-ceph-mon-canary"
	// SurveyContainer is the init container whose termination message is a Survey.
	SurveyContainer = "survey"

	annotationCanarySpec  = "corvid/canary-spec"
	annotationCanaryRules = "corvid/canary-rules"
)

func canaryName(id string) string { return ObjectName(id) + "-canary" }

// canary builds a pod that the scheduler treats like the mon. It surveys its node and then idles,
// because a pod that has ended no longer repels the other canaries.
func (p placer) canary() *corev1.Pod {
	in := daemon.InputsFor(p.Cluster, string(daemon.Mon))
	in.Placement, in.Image, in.PullPolicy = placement(p.Cluster, p.pending.mon), p.Operator.Image, p.Operator.PullPolicy
	pod := daemon.Task(p.Cluster, CanaryApp, "canary", in)
	pod.Labels = kube.Merged(pod.Labels, map[string]string{
		labelMon: p.pending.ID, labelMonCluster: p.Namespace, labelCanary: "true", daemon.LabelType: string(daemon.Mon),
	})
	pod.Spec.TerminationGracePeriodSeconds = new(int64(0))
	addSurvey(p.Cluster, pod, p.pending.mon)
	spread(p.Cluster, pod, p.pending.mon)
	editSelectors(&pod.Spec, func(peers *metav1.LabelSelector) {
		includeCanaries(peers)
		exclude(peers, labelMon, p.replaced)
	})
	if p.pending.Host != "" {
		// It looks again where it found an old store, whatever the scheduler would prefer.
		here := otherNodes(p.pending.Host)
		here.MatchFields[0].Operator = corev1.NodeSelectorOpIn
		requireNodes(pod, here)
	} else if barred := p.barredNodes(); len(barred) > 0 {
		requireNodes(pod, otherNodes(barred...))
	}
	// A node that has just died still looks ready.
	if p.replacedOn != "" {
		preferNodes(pod, otherNodes(p.replacedOn))
	}
	canary := pod.Bare(canaryName(p.pending.ID))
	canary.Annotations[annotationCanarySpec] = kube.Hash(canary.Spec)
	canary.Annotations[annotationCanaryRules] = canaryRules(p.Cluster, p.pending.mon)
	return canary
}

// canaryRules stands for what decides whom a canary repels.
func canaryRules(c *pass.Cluster, m mon) string {
	return kube.Hash(placement(c, m)) + "-" + strconv.FormatBool(policyOf(c).onePerNode(m))
}

// addSurvey runs the agent straight from the operator's image, so the answer costs one container start.
func addSurvey(c *pass.Cluster, pod *daemon.Pod, m mon) {
	p := policyOf(c)
	pod.Spec.Volumes = nil
	main := pod.Main()
	main.Command, main.VolumeMounts = pod.Spec.InitContainers[0].Command, nil
	if m.OnClaim {
		pod.Mount(corev1.VolumeMount{Name: dataVolume, MountPath: monpod.SurveyDir}, daemon.ClaimSource(ObjectName(m.ID)))
	} else {
		pod.MountHostPath(dataVolume, path.Clean(c.Spec.DataDirHostPath), monpod.SurveyDir)
	}
	main.VolumeMounts[0].ReadOnly = true
	survey := main.DeepCopy()
	survey.Name, survey.Args = SurveyContainer, []string{"mon", "survey"}
	pod.Agent("idle")
	if m.HostNetwork {
		main.Ports = ports(p.network.RequiresMsgr2())
		for _, cidr := range p.network.AddressRanges.Public {
			survey.Args = append(survey.Args, "--range="+daemon.Literal(cidr))
		}
	}
	pod.Spec.InitContainers = []corev1.Container{*survey}
}
