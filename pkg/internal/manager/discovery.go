package manager

import (
	"context"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/pkg/internal/cluster/addon/discovery"
)

// wireDiscovery runs discovery, which has one key because it belongs to no cluster.
func (m *Manager) wireDiscovery() {
	discoveryQueue := addQueue(m, "discovery", 1, func(ctx context.Context, _ struct{}) (time.Duration, error) {
		return 0, discovery.Sync(ctx, m.kube, m.config.Operator, m.currentSettings())
	})
	enqueue := func() { discoveryQueue.soon(struct{}{}) }
	enqueue()
	m.settingsHooks = append(m.settingsHooks, enqueue)
	m.kube.DaemonSets.OnChange(func(before, after *appsv1.DaemonSet) {
		enqueue()
		if before != nil && after != nil && (before.Status.NumberReady == 0) != (after.Status.NumberReady == 0) {
			m.enqueueAll() // for the warning that discovery has no pods
		}
	})
	m.kube.DeviceMaps.OnChange(func(before, _ *corev1.ConfigMap) {
		if before == nil {
			enqueue()
		}
	})
	m.kube.Nodes.OnChange(func(_, after *corev1.Node) {
		if after == nil {
			enqueue()
		}
	})
}
