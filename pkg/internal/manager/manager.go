// Package manager is the operator's engine: informers feed queues, whose workers run each cluster's steps.
package manager

import (
	"context"
	"errors"
	"net/http"
	"sync"
	"sync/atomic"

	"github.com/prometheus/client_golang/prometheus"
	"k8s.io/client-go/tools/cache"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/cluster"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/addon/csidriver"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/takeover"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/settings"
)

// Config is all that the engine takes from outside.
type Config struct {
	Clientsets kube.Clientsets
	Dial       ceph.Dialer
	// Transport reaches object gateways. Nil means the real network.
	Transport http.RoundTripper
	Operator  pass.Operator
	// Namespaces are those to watch. None means all.
	Namespaces []string
	// Getenv gives the settings that the ConfigMap lacks.
	Getenv func(string) string
	// Configured, if set, is called at the start and whenever the settings change.
	Configured func(settings.Settings, prometheus.Gatherer)
}

// Manager keeps, per cluster, the Ceph watcher and the runner with its mutex on mon scheduling.
type Manager struct {
	addonFailures pass.Failures
	lookout       takeover.Lookout

	config  Config
	ctx     context.Context
	restart context.CancelCauseFunc
	kube    *kube.Client
	metrics *metrics
	driver  *csidriver.Addon

	settings atomic.Pointer[settings.Settings]

	clusterQueue, monQueue, statusQueue *queue[string]
	laneQueue                           *queue[laneKey]
	starters                            []func(*sync.WaitGroup)

	// everywhere are watched in every watched namespace. besideClusters are
	// watched only in namespaces that have a CephCluster.
	everywhere, besideClusters []kube.Watched
	// clusterHooks are called with a namespace after each pass of its cluster, which follows every change in Ceph too.
	clusterHooks []func(namespace string)
	// settingsHooks are called at the start and whenever the settings change.
	settingsHooks []func()

	mu       sync.Mutex
	clusters map[string]*managedCluster
}

type laneKey struct {
	Namespace string
	Lane      cluster.Lane
}

var errReconfigured = errors.New("a setting changed what is watched or how many workers run")

// Run manages clusters until ctx ends, and returns when its workers have stopped.
func Run(ctx context.Context, config Config) {
	for ctx.Err() == nil {
		m := &Manager{config: config, kube: kube.NewClient(config.Clientsets), clusters: map[string]*managedCluster{}}
		m.ctx, m.restart = context.WithCancelCause(ctx)
		m.metrics = newMetrics(m)
		m.run()
		m.restart(nil)
	}
}

func (m *Manager) run() {
	var running sync.WaitGroup
	defer running.Wait()
	if !m.loadSettings() {
		return
	}
	m.wireClusters()
	m.wireEvents()
	m.wireFencing()
	m.wireNodeDaemons()
	m.wireAddons()
	m.wireStorage()
	if !m.startInformers() {
		return
	}
	for _, start := range m.starters {
		start(&running)
	}
	<-m.ctx.Done()
}

// watchedNamespaces holds "" for all.
func (m *Manager) watchedNamespaces() []string {
	switch {
	case len(m.config.Namespaces) > 0:
		return m.config.Namespaces
	case m.currentSettings().CurrentNamespaceOnly:
		return []string{m.config.Operator.Namespace}
	default:
		return []string{""}
	}
}

// startInformers waits for Kubernetes' own kinds and CephCluster. Another CRD may be missing, and must hold up nothing.
func (m *Manager) startInformers() bool {
	k, home := m.kube, m.config.Operator.Namespace
	needed := []cache.DoneChecker{
		k.Nodes.Watch(m.ctx, ""), k.CSIDrivers.Watch(m.ctx, ""), k.DeviceMaps.Watch(m.ctx, home), k.DaemonSets.Watch(m.ctx, home),
	}
	k.StorageClasses.Watch(m.ctx, "")
	kinds.Buckets.In(k).Watch(m.ctx, "")
	for _, namespace := range m.watchedNamespaces() {
		for _, resource := range []kube.Watched{
			k.Clusters, k.Deployments, k.Pods, k.Jobs, k.CronJobs, k.Services, k.Budgets, k.EndpointSlices,
			k.ServiceAccounts, k.Roles, k.RoleBindings,
		} {
			needed = append(needed, resource.Watch(m.ctx, namespace))
		}
		for _, resource := range m.everywhere {
			resource.WatchOnceUsed(m.ctx, namespace)
		}
	}
	return cache.WaitFor(m.ctx, "", needed...)
}
