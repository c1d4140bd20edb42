package manager

import (
	"context"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/pkg/internal/cluster/addon/cosi"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/addon/discovery"
	"github.com/corvid-operator/corvid/pkg/internal/settings"
)

// addon serves all clusters, and belongs to none.
type addon string

const (
	discoveryAddon addon = "discovery"
	driverAddon    addon = "csi-driver"
	cosiAddon      addon = "cosi-driver"
)

// wireAddons syncs each add-on at the start, when the settings change, and on its own events.
func (m *Manager) wireAddons() {
	cosiDriver := &cosi.Addon{Kube: m.kube, Operator: m.config.Operator, Scope: m.watchedNamespaces(), Running: m.isRunning}
	addons := map[addon]func(context.Context, settings.Settings) (time.Duration, error){
		discoveryAddon: func(ctx context.Context, s settings.Settings) (time.Duration, error) {
			return 0, discovery.Sync(ctx, m.kube, m.config.Operator, s)
		},
		driverAddon: func(ctx context.Context, s settings.Settings) (time.Duration, error) { return m.driver.Sync(ctx, s) },
		cosiAddon:   func(ctx context.Context, _ settings.Settings) (time.Duration, error) { return cosiDriver.Sync(ctx) },
	}
	q := addQueue(m, "addons", len(addons), func(ctx context.Context, name addon) (time.Duration, error) {
		again, err := addons[name](ctx, m.currentSettings())
		if m.addonFailures.Note(string(name), err) {
			m.enqueueAll()
		}
		return again, err
	})
	for name := range addons {
		q.soon(name)
		m.settingsHooks = append(m.settingsHooks, func() { q.soon(name) })
	}
	m.wireDiscovery(func() { q.soon(discoveryAddon) })
	m.wireCOSI(func() { q.soon(cosiAddon) })
	m.wireDriver(func(delay time.Duration) { q.AddAfter(driverAddon, delay) })
}

func (m *Manager) wireDiscovery(enqueue func()) {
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
