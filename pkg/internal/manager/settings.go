package manager

import (
	"context"
	"reflect"
	"sync"
	"time"

	"github.com/sirupsen/logrus"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/cache"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/settings"
)

func (m *Manager) currentSettings() settings.Settings { return *m.settings.Load() }

// loadSettings comes first, since the settings say what to watch. It fails only when the manager stops.
func (m *Manager) loadSettings() bool {
	changes := addQueue(m, "settings", 1, func(ctx context.Context, _ string) (time.Duration, error) { return 0, m.readSettings(ctx) })
	m.kube.SettingsMaps.OnChange(func(_, _ *corev1.ConfigMap) { changes.Add(kube.SettingsName) })
	if !cache.WaitFor(m.ctx, "", m.kube.SettingsMaps.Watch(m.ctx, m.config.Operator.Namespace)) || m.readSettings(m.ctx) != nil {
		return false
	}
	m.starters = append(m.starters, func(*sync.WaitGroup) { m.callSettingsHooks() })
	return true
}

func (m *Manager) readSettings(ctx context.Context) error {
	configMap, found, err := m.kube.SettingsMaps.Get(ctx, m.config.Operator.Namespace, kube.SettingsName)
	if err != nil {
		return err
	}
	var data map[string]string
	if found {
		data = configMap.Data
	}
	next := settings.Read(data, m.config.Getenv)
	previous := m.settings.Swap(&next)
	if previous != nil && reflect.DeepEqual(*previous, next) {
		return nil
	}
	for _, warning := range next.Warnings {
		logrus.Warn(warning)
	}
	if m.config.Configured != nil {
		m.config.Configured(next, m.metrics.registry)
	}
	switch {
	case previous == nil:
	case previous.CurrentNamespaceOnly != next.CurrentNamespaceOnly || previous.ConcurrentClusters != next.ConcurrentClusters:
		logrus.WithField("cause", errReconfigured).Info("Starting the informers and queues afresh")
		m.restart(errReconfigured)
	default:
		m.callSettingsHooks()
		m.enqueueAll()
	}
	return nil
}

func (m *Manager) callSettingsHooks() {
	for _, hook := range m.settingsHooks {
		hook()
	}
}
