package kinds

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// AnnotationMainContainer names the container that kubectl picks.
const AnnotationMainContainer = "kubectl.kubernetes.io/default-container"

// otherContainerNames are those of the daemons whose container, in Rook's pods and in ours, is not named after their type.
var otherContainerNames = map[DaemonType]string{NFS: "nfs-ganesha", CrashCollector: "ceph-crash", Exporter: "ceph-exporter"}

// MainContainer returns the container that runs a live pod's daemon or task. It need not be the first:
// a service mesh puts its proxy there.
func MainContainer(pod *corev1.Pod) corev1.Container {
	for _, container := range pod.Spec.Containers {
		runs := func(d Daemon) bool { return container.Name == cmp.Or(otherContainerNames[d.Type], string(d.Type)) }
		if slices.ContainsFunc(Daemons, runs) {
			return container
		}
	}
	named := func(c corev1.Container) bool { return c.Name == pod.Annotations[AnnotationMainContainer] }
	return pod.Spec.Containers[max(slices.IndexFunc(pod.Spec.Containers, named), 0)]
}

// MainStatus returns the status of the MainContainer, which is empty until the kubelet has reported.
func MainStatus(pod *corev1.Pod) corev1.ContainerStatus {
	if len(pod.Status.ContainerStatuses) == 0 {
		return corev1.ContainerStatus{}
	}
	name := MainContainer(pod).Name
	status, _ := sliceutil.Find(pod.Status.ContainerStatuses, func(s corev1.ContainerStatus) bool { return s.Name == name })
	return status
}
