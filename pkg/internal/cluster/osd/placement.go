package osd

import (
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	schedulinghelpers "k8s.io/component-helpers/scheduling/corev1"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"
	"k8s.io/klog/v2"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// placementOf merges the placements of all daemons, of a role and of a device set. All node affinities apply.
func placementOf(spec *cephv1.ClusterSpec, role string, own cephv1.Placement) cephv1.Placement {
	layers := []cephv1.Placement{spec.Placement["all"], spec.Placement[role], own}
	if spec.Storage.OnlyApplyOSDPlacement {
		layers = layers[1:]
	}
	var merged cephv1.Placement
	for _, layer := range layers {
		affinity := daemon.BothAffinities(merged.NodeAffinity, layer.NodeAffinity)
		merged = daemon.MergePlacement(merged, layer)
		merged.NodeAffinity = affinity
	}
	return merged
}

// nodeFit tells whether OSDs may be made on a node.
type nodeFit struct {
	affinity    nodeaffinity.RequiredNodeAffinity
	tolerations []corev1.Toleration
}

func newNodeFit(osd, prepare cephv1.Placement) nodeFit {
	affinity := &corev1.Affinity{NodeAffinity: daemon.BothAffinities(osd.NodeAffinity, prepare.NodeAffinity)}
	return nodeFit{nodeaffinity.GetRequiredNodeAffinity(&corev1.Pod{Spec: corev1.PodSpec{Affinity: affinity}}), osd.Tolerations}
}

// check says why the placement rules a node out, and why it cannot be used at the moment.
func (f nodeFit) check(node *corev1.Node, scheduleAlways bool) (unfit, unavailable string) {
	if fits, err := f.affinity.Match(node); err != nil || !fits {
		unfit = "does not match the OSDs' node affinity"
	} else if taint, found := untolerated(node, f.tolerations); found {
		unfit = "has the taint " + taint.Key + ", which the OSDs do not tolerate"
	}
	switch {
	case scheduleAlways:
	case node.Spec.Unschedulable:
		unavailable = "is cordoned"
	case !kube.NodeReady(node):
		unavailable = "is not ready"
	}
	return unfit, unavailable
}

// untolerated ignores the taints by which Kubernetes mirrors a node's condition.
func untolerated(node *corev1.Node, tolerations []corev1.Toleration) (corev1.Taint, bool) {
	return sliceutil.Find(node.Spec.Taints, func(taint corev1.Taint) bool {
		return taint.Effect != corev1.TaintEffectPreferNoSchedule && !strings.HasPrefix(taint.Key, "node.kubernetes.io/") &&
			!schedulinghelpers.TolerationsTolerateTaint(klog.Background(), tolerations, &taint, true)
	})
}

// mergeResources lets each later layer replace the quantities that it sets.
func mergeResources(layers ...corev1.ResourceRequirements) corev1.ResourceRequirements {
	var merged corev1.ResourceRequirements
	for _, layer := range layers {
		merged.Limits, merged.Requests = overlay(merged.Limits, layer.Limits), overlay(merged.Requests, layer.Requests)
		merged.Claims = slices.Concat(merged.Claims, layer.Claims)
	}
	// A request from one layer may exceed a limit from another, and no pod can have that.
	for name, limit := range merged.Limits {
		if request, ok := merged.Requests[name]; ok && request.Cmp(limit) > 0 {
			merged.Requests[name] = limit
		}
	}
	return merged
}

func overlay(base, top corev1.ResourceList) corev1.ResourceList {
	if base == nil && len(top) > 0 {
		base = corev1.ResourceList{}
	}
	maps.Copy(base, top.DeepCopy())
	return base
}
