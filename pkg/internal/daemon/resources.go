package daemon

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/cephpod"
)

// ToolResources are those of a pod that runs one of Ceph's tools for a while: the spec's cmd-reporter. Without that they are
// a little of whatever like sets, so that a quota which admits that daemon admits the pod.
func ToolResources(spec *cephv1.ClusterSpec, like corev1.ResourceRequirements) corev1.ResourceRequirements {
	if stated, found := spec.Resources["cmd-reporter"]; found {
		return stated
	}
	modest := ModestResources()
	for _, name := range []corev1.ResourceName{corev1.ResourceCPU, corev1.ResourceMemory} {
		limit, limited := like.Limits[name]
		_, requested := like.Requests[name]
		if !limited {
			delete(modest.Limits, name)
		}
		if !limited && !requested {
			delete(modest.Requests, name)
		}
		for _, list := range []corev1.ResourceList{modest.Limits, modest.Requests} {
			if limited && limit.Cmp(list[name]) < 0 {
				list[name] = limit
			}
		}
	}
	return modest
}

// ModestResources are enough for one of Ceph's tools, and state all that a quota may demand.
func ModestResources() corev1.ResourceRequirements {
	return corev1.ResourceRequirements{
		Requests: corev1.ResourceList{corev1.ResourceCPU: resource.MustParse("50m"), corev1.ResourceMemory: resource.MustParse("128Mi")},
		Limits:   corev1.ResourceList{corev1.ResourceCPU: resource.MustParse("1"), corev1.ResourceMemory: resource.MustParse("1Gi")},
	}
}

// memoryLimitEnv tells the container its real limit, which a LimitRange may have added. Ceph is told only of one that the spec
// states and that is large enough: with none the limit reads as the whole node, and a small one makes an OSD abort.
// The request is not passed this way, since Ceph would let it beat the user's options.
func memoryLimitEnv(resources corev1.ResourceRequirements) corev1.EnvVar {
	name := cephpod.EnvMemoryLimit
	if cephpod.OSDShareOfLimit*float64(resources.Limits.Memory().Value()) >= cephpod.LeastOSDMemoryTarget {
		name = "POD_MEMORY_LIMIT"
	}
	return corev1.EnvVar{
		Name: name, ValueFrom: &corev1.EnvVarSource{ResourceFieldRef: &corev1.ResourceFieldSelector{Resource: "limits.memory"}},
	}
}
