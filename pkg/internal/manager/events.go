package manager

import (
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdpod"
)

// wireEvents says which events start a pass. Handlers only enqueue.
func (m *Manager) wireEvents() {
	k := m.kube
	k.Clusters.OnChange(func(before, after *cephv1.CephCluster) {
		namespace := kube.Either(before, after).Namespace
		if before == nil || after == nil || clusterChanged(before, after) {
			m.clusterQueue.Add(namespace)
		}
	})
	k.Nodes.OnChange(func(before, after *corev1.Node) {
		if nodeChanged(before, after) {
			m.enqueueForNode(before, after)
		}
	})
	k.DeviceMaps.OnChange(func(_, _ *corev1.ConfigMap) {
		if !m.currentSettings().DisableHotplug {
			m.enqueueAll()
		}
	})
	k.Pods.OnChange(func(before, after *corev1.Pod) {
		if mc := m.managed(kube.Either(before, after).Namespace); mc != nil && monStarted(before, after) {
			mc.watcher.redial()
		}
	})
	enqueueOnWorkload(m, k.Pods, podProgressed)
	enqueueOnWorkload(m, k.Deployments, deploymentProgressed)
	enqueueOnWorkload(m, k.Jobs, jobProgressed)
	enqueueOn(m, k.CronJobs)
	enqueueOn(m, k.Services)
	enqueueOn(m, k.ServiceAccounts)
	enqueueOn(m, k.Roles)
	enqueueOn(m, k.RoleBindings)
	enqueueOn(m, k.Budgets)
	enqueueOn(m, k.EndpointSlices)
	enqueueOn(m, k.Claims)
	enqueueOnUnlessBystander(m, k.Secrets)
	enqueueOnUnlessBystander(m, k.ConfigMaps)
}

// enqueueForNode gathers the news of nodes where a cluster has no pod, which in a large Kubernetes never ends.
// What an admin does to such a node for Ceph's sake does not wait.
func (m *Manager) enqueueForNode(before, after *corev1.Node) {
	forCeph := before != nil && after != nil &&
		(osdpod.OutOfService(before) != osdpod.OutOfService(after) || !maps.Equal(annotationsForUs(before), annotationsForUs(after)))
	for _, namespace := range m.namespaces() {
		if mc := m.managed(namespace); mc != nil && (forCeph || m.kube.MayHavePodsOn(namespace, kube.Either(before, after).Name)) {
			m.passSoon(mc, namespace)
		} else {
			m.clusterQueue.AddAfter(namespace, gatherBystanders)
		}
	}
}

// Our own writes to status start no pass.
func clusterChanged(before, after *cephv1.CephCluster) bool {
	return edited(before, after) || !before.DeletionTimestamp.Equal(after.DeletionTimestamp) ||
		!slices.Equal(before.Finalizers, after.Finalizers)
}

// edited reports whether an object was made anew, or its spec, labels or annotations have changed.
func edited(before, after metav1.Object) bool {
	return before.GetUID() != after.GetUID() || before.GetGeneration() != after.GetGeneration() ||
		!maps.Equal(before.GetLabels(), after.GetLabels()) || !maps.Equal(before.GetAnnotations(), after.GetAnnotations())
}

// nodeChanged is false for a heartbeat, whose times the cache has trimmed, and for other programs' annotations.
func nodeChanged(before, after *corev1.Node) bool {
	return before == nil || after == nil || before.UID != after.UID ||
		!maps.Equal(before.Labels, after.Labels) || !maps.Equal(annotationsForUs(before), annotationsForUs(after)) ||
		!equality.Semantic.DeepEqual(&before.Spec, &after.Spec) || !equality.Semantic.DeepEqual(&before.Status, &after.Status)
}

func annotationsForUs(node *corev1.Node) map[string]string {
	ours := maps.Clone(node.Annotations)
	maps.DeleteFunc(ours, func(key, _ string) bool {
		return !strings.HasPrefix(key, "corvid/") && !strings.Contains(key, "rook.io/")
	})
	return ours
}

func monStarted(before, after *corev1.Pod) bool {
	return before != nil && after != nil && after.Labels[kube.LabelApp] == daemon.Mon.App() &&
		before.Status.Phase != corev1.PodRunning && after.Status.Phase == corev1.PodRunning
}
