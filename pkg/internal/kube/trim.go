package kube

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
)

// trimPod keeps, of the volumes, only the claims.
func trimPod(pod *corev1.Pod) {
	for _, containers := range [][]corev1.Container{pod.Spec.InitContainers, pod.Spec.Containers} {
		for i, c := range containers {
			containers[i] = corev1.Container{Name: c.Name, Image: c.Image}
		}
	}
	pod.Spec.Volumes = slices.Clone(slices.DeleteFunc(pod.Spec.Volumes, func(v corev1.Volume) bool {
		return v.PersistentVolumeClaim == nil
	}))
	for _, statuses := range [][]corev1.ContainerStatus{pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses} {
		for i := range statuses {
			statuses[i].VolumeMounts, statuses[i].User, statuses[i].Resources, statuses[i].AllocatedResources = nil, nil, nil, nil
		}
	}
}

// Without its heartbeat times, a Node that has only reported in equals its older self.
func trimNode(node *corev1.Node) {
	status := corev1.NodeStatus{Addresses: node.Status.Addresses}
	status.NodeInfo.KernelVersion = node.Status.NodeInfo.KernelVersion
	for _, c := range node.Status.Conditions {
		if c.Type == corev1.NodeReady {
			status.Conditions = []corev1.NodeCondition{{Type: c.Type, Status: c.Status, LastTransitionTime: c.LastTransitionTime}}
		}
	}
	status.NodeInfo.BootID = node.Status.NodeInfo.BootID
	node.Status = status
}
