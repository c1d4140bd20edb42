package daemon

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

// The capabilities that containers keep. manifests/openshift.yaml must allow each.
const (
	// capAnyFile reaches the sockets and directories of the ceph user.
	capAnyFile corev1.Capability = "DAC_OVERRIDE"
	// capAnyOwner sets the times and modes of that user's files.
	capAnyOwner corev1.Capability = "FOWNER"
	capLowPorts corev1.Capability = "NET_BIND_SERVICE"
)

var (
	// HandOver is what a main container has. The agent gives directories to the ceph user, and starts or stops programs that become it.
	HandOver = []corev1.Capability{"CHOWN", capAnyFile, capAnyOwner, "KILL", "SETGID", "SETUID"}

	// servers listen, while they are still root, on a port that the user chooses.
	servers = []Kind{RGW, kinds.NFS, Exporter}
)

// DefaultSeccomp is the security context of a pod whose system calls the container runtime filters.
func DefaultSeccomp() *corev1.PodSecurityContext {
	return &corev1.PodSecurityContext{SeccompProfile: &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault}}
}

// Grant adds to the capabilities of a container that Pod.Container made.
func Grant(container *corev1.Container, capabilities ...corev1.Capability) {
	kept := container.SecurityContext.Capabilities
	kept.Add = slices.Compact(slices.Sorted(slices.Values(slices.Concat(kept.Add, capabilities))))
}

// Template returns the finished pod. Only now is it known which account it has, and which containers are privileged.
func (p *Pod) Template() corev1.PodTemplateSpec {
	template := *p.DeepCopy()
	spec := &template.Spec
	template.Annotations = kube.Merged(map[string]string{kinds.AnnotationMainContainer: p.Main().Name}, template.Annotations)
	spec.ImagePullSecrets = kube.PullSecrets(p.cluster.Operator.PullSecrets, p.cluster.AccountPullSecrets[spec.ServiceAccountName])
	for _, container := range slices.Concat(spec.InitContainers, spec.Containers) {
		if security := container.SecurityContext; security != nil && security.Privileged != nil && *security.Privileged {
			security.Capabilities, security.AllowPrivilegeEscalation = nil, nil
		}
	}
	return template
}
