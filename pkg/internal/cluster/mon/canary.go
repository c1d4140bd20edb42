package mon

import (
	"path"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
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

// search is the setting in which new mons are placed.
type search struct {
	// founding makes any mon store an obstacle, and not only one under the new mon's name.
	founding bool
	// taken are the nodes that have a mon or have been given one.
	taken []string
	// replaced is the mon that will make way, and replacedOn is its node.
	replaced, replacedOn string
}

func canaryName(id string) string { return ObjectName(id) + "-canary" }

// canary builds a pod that the scheduler treats like the mon. It surveys its node and then idles,
// because a pod that has ended no longer repels the other canaries.
func (r *run) canary(m recruit, s search) *corev1.Pod {
	in := daemon.InputsFor(r.Cluster, string(daemon.Mon))
	in.Placement, in.Image, in.PullPolicy = r.placement(m.mon), r.Operator.Image, r.Operator.PullPolicy
	pod := daemon.Task(r.Cluster, CanaryApp, "canary", in)
	pod.Labels = kube.Merged(pod.Labels, map[string]string{
		labelMon: m.ID, labelMonCluster: r.Namespace, labelCanary: "true", daemon.LabelType: string(daemon.Mon),
	})
	pod.Spec.TerminationGracePeriodSeconds = new(int64(0))
	r.addSurvey(pod, m.mon)
	r.spread(pod, m.mon)
	editSelectors(&pod.Spec, func(peers *metav1.LabelSelector) {
		includeCanaries(peers)
		exclude(peers, labelMon, s.replaced)
	})
	if m.Host != "" {
		// It looks again where it found an old store, whatever the scheduler would prefer.
		here := otherNodes(m.Host)
		here.MatchFields[0].Operator = corev1.NodeSelectorOpIn
		requireNodes(pod, here)
	} else if barred := r.barredNodes(m.mon, s); len(barred) > 0 {
		requireNodes(pod, otherNodes(barred...))
	}
	// A node that has just died still looks ready.
	if s.replacedOn != "" {
		preferNodes(pod, otherNodes(s.replacedOn))
	}
	canary := pod.Bare(canaryName(m.ID))
	canary.Annotations[annotationCanarySpec] = kube.Hash(canary.Spec)
	canary.Annotations[annotationCanaryRules] = r.canaryRules(m.mon)
	return canary
}

// canaryRules stands for what decides whom a canary repels.
func (r *run) canaryRules(m mon) string {
	return kube.Hash(r.placement(m)) + "-" + strconv.FormatBool(r.onePerNode(m))
}

// addSurvey runs the agent straight from the operator's image, so the answer costs one container start.
func (r *run) addSurvey(pod *daemon.Pod, m mon) {
	pod.Spec.Volumes = nil
	main := pod.Main()
	main.Command, main.VolumeMounts = pod.Spec.InitContainers[0].Command, nil
	if m.OnClaim {
		pod.Mount(corev1.VolumeMount{Name: dataVolume, MountPath: monpod.SurveyDir}, claimSource(m.ID))
	} else {
		pod.MountHostPath(dataVolume, path.Clean(r.Spec.DataDirHostPath), monpod.SurveyDir)
	}
	main.VolumeMounts[0].ReadOnly = true
	survey := main.DeepCopy()
	survey.Name, survey.Args = SurveyContainer, []string{"mon", "survey"}
	pod.Agent("idle")
	if m.HostNetwork {
		main.Ports = ports(r.policy.network.RequiresMsgr2())
		for _, cidr := range r.policy.network.AddressRanges.Public {
			survey.Args = append(survey.Args, "--range="+daemon.Literal(cidr))
		}
	}
	pod.Spec.InitContainers = []corev1.Container{*survey}
}
