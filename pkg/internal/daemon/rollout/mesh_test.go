package rollout

import (
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
)

func TestAMeshsContainersAreNoSignThatTheDaemonHasRun(t *testing.T) {
	osd := target{have: &appsv1.Deployment{}}
	osd.have.Spec.Template.Spec.Containers = []corev1.Container{{Name: "osd"}}
	running := corev1.ContainerState{Running: &corev1.ContainerStateRunning{}}
	pod := &corev1.Pod{Status: corev1.PodStatus{
		InitContainerStatuses: []corev1.ContainerStatus{{Name: "linkerd-init", State: running}},
		ContainerStatuses:     []corev1.ContainerStatus{{Name: "linkerd-proxy", State: running}, {Name: "osd"}},
	}}
	if osd.startedIn(pod) {
		t.Error("the proxy was taken for the daemon, whose pod could then not be rolled back")
	}
	if pod.Status.ContainerStatuses[1].State = running; !osd.startedIn(pod) {
		t.Error("the daemon's start was missed")
	}
}
