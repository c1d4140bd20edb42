package manager

import (
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

// gatherProgress is for the lesser changes by which a workload starts, such as being scheduled. Status may have to explain one.
const gatherProgress = time.Second

// enqueueOnWorkload is enqueueOn for a kind whose mere progress is gathered.
func enqueueOnWorkload[T kube.Object](m *Manager, resource *kube.Resource[T], onlyProgressed func(before, after T) bool) {
	resource.OnChange(func(before, after T) {
		var none T
		namespace := kube.Either(before, after).GetNamespace()
		if before == none || after == none || !onlyProgressed(before, after) {
			m.enqueue(namespace)
		} else if mc := m.managed(namespace); mc != nil {
			mc.watcher.hurry()
			m.clusterQueue.AddAfter(namespace, gatherProgress)
		}
	})
}

func leftAlone(before, after metav1.Object) bool {
	return !edited(before, after) && after.GetDeletionTimestamp() == nil
}

// podProgressed leaves out the pods that the operator makes itself, such as a canary, since it reads their every step.
func podProgressed(before, after *corev1.Pod) bool {
	owner := metav1.GetControllerOf(after)
	return owner != nil && (owner.Kind == "ReplicaSet" || owner.Kind == "Job") &&
		leftAlone(before, after) && onItsWayUp(before) && onItsWayUp(after) && daemon.MainRuns(before) == daemon.MainRuns(after)
}

func onItsWayUp(pod *corev1.Pod) bool {
	hasEnded := func(c corev1.ContainerStatus) bool { return c.State.Terminated != nil || c.RestartCount > 0 }
	return (pod.Status.Phase == corev1.PodPending || pod.Status.Phase == corev1.PodRunning) &&
		!kube.PodServes(pod) && !slices.ContainsFunc(pod.Status.ContainerStatuses, hasEnded)
}

func deploymentProgressed(before, after *appsv1.Deployment) bool {
	return leftAlone(before, after) && before.Status.ReadyReplicas == after.Status.ReadyReplicas
}

func jobProgressed(before, after *batchv1.Job) bool {
	return leftAlone(before, after) && after.Status.Active > 0 && after.Status.Succeeded+after.Status.Failed == 0 &&
		len(after.Status.Conditions) == 0
}
