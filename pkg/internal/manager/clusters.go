package manager

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/cache"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/cluster"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
	"github.com/corvid-operator/corvid/pkg/internal/storage/all"
	"github.com/corvid-operator/corvid/pkg/internal/storage/pool"
)

const (
	// resync catches what no event announces, such as an option changed by hand in Ceph.
	resync = 5 * time.Minute
	// gatherReports lets the reports of one round of lanes share a write.
	gatherReports = 300 * time.Millisecond
	// gatherBystanders is for objects that come by the thousand, and that a pass seldom reads.
	gatherBystanders = 3 * time.Second
)

type managedCluster struct {
	name    string
	uid     types.UID
	runner  *cluster.Runner
	watcher *watcher
	caches  []cache.DoneChecker
	stop    context.CancelFunc

	surveyed atomic.Pointer[survey]
	// wokenAtEpoch holds, by storage kind, the epoch of its Ceph map for which all its resources were last woken.
	wokenAtEpoch sync.Map
}

func (m *Manager) wireClusters() {
	workers := m.currentSettings().ConcurrentClusters
	m.besideClusters = append(m.besideClusters, m.kube.Secrets, m.kube.ConfigMaps, m.kube.Claims)
	m.clusterQueue = addQueue(m, "cluster", workers, m.syncCluster)
	m.monQueue = addQueue(m, "mon-health", workers, m.checkMons)
	m.laneQueue = addQueue(m, "lanes", workers*len(cluster.SideLanes), m.runLane)
	m.statusQueue = addQueue(m, "status", workers, m.writeStatus)
}

func (m *Manager) syncCluster(ctx context.Context, namespace string) (time.Duration, error) {
	objects, err := m.kube.Clusters.List(ctx, namespace, nil)
	if err != nil {
		return 0, err
	}
	if len(objects) == 0 {
		m.release(namespace)
		return 0, nil
	}
	first := cluster.First(objects)
	var refusals error
	for _, object := range objects {
		if object != first {
			refusals = errors.Join(refusals, m.refuseDuplicate(ctx, object, first))
		}
	}
	mc := m.manage(first)
	if slices.ContainsFunc(mc.caches, func(c cache.DoneChecker) bool { return !cache.IsDone(c) }) {
		return 0, refusals
	}
	retry, err := mc.runner.Reconcile(ctx, first)
	return pass.Sooner(retry, resync), errors.Join(err, refusals)
}

func (m *Manager) refuseDuplicate(ctx context.Context, duplicate, first *cephv1.CephCluster) error {
	if rooks, err := m.lookout.RookRuns(ctx, m.kube, first.Namespace); rooks || err != nil {
		return err
	}
	return cluster.RefuseDuplicate(ctx, m.kube, duplicate, first)
}

func (m *Manager) checkMons(ctx context.Context, namespace string) (time.Duration, error) {
	mc := m.managed(namespace)
	if mc == nil {
		return 0, nil
	}
	retry, err := mc.runner.CheckMons(ctx)
	return pass.Sooner(retry, mc.runner.MonCheckInterval()), err
}

func (m *Manager) runLane(ctx context.Context, key laneKey) (time.Duration, error) {
	mc := m.managed(key.Namespace)
	if mc == nil {
		return 0, nil
	}
	return mc.runner.Run(ctx, key.Lane)
}

func (m *Manager) writeStatus(ctx context.Context, namespace string) (time.Duration, error) {
	mc := m.managed(namespace)
	if mc == nil {
		return 0, nil
	}
	objects, err := m.kube.Clusters.Select(ctx, namespace, nil, nil)
	object, found := sliceutil.Find(objects, func(object *cephv1.CephCluster) bool { return object.UID == mc.uid })
	if !found {
		return 0, err
	}
	return mc.runner.WriteStatus(ctx, object)
}

func (m *Manager) managed(namespace string) *managedCluster {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.clusters[namespace]
}

// namespaces lists those that have a cluster.
func (m *Manager) namespaces() []string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Sorted(maps.Keys(m.clusters))
}

// manage starts the watcher and the namespace's own informers for a cluster that is new to this process.
func (m *Manager) manage(object *cephv1.CephCluster) *managedCluster {
	namespace := object.Namespace
	if mc := m.managed(namespace); mc != nil && mc.uid == object.UID {
		return mc
	}
	m.release(namespace)
	ctx, stop := context.WithCancel(m.ctx)
	mc := &managedCluster{name: object.Name, uid: object.UID, stop: stop}
	mc.watcher = newWatcher(m.config.Dial, func() { m.clusterQueue.Add(namespace) }, m.metrics.cephCalls.WithLabelValues(namespace))
	mc.runner = &cluster.Runner{
		Kube: m.kube, Operator: m.config.Operator, Settings: m.currentSettings, Watcher: mc.watcher, AddonFailures: &m.addonFailures,
		Orchestrators: cluster.Orchestrators{Driver: m.driver, Storage: all.Daemons, Pools: pool.SyncBuiltIn},
		Accepted:      func() { m.fanOut(namespace) },
		Reported:      func() { m.statusQueue.AddAfter(namespace, gatherReports) },
	}
	for _, resource := range m.besideClusters {
		mc.caches = append(mc.caches, resource.Watch(ctx, namespace))
	}
	m.mu.Lock()
	m.clusters[namespace] = mc
	m.mu.Unlock()

	go mc.watcher.run(ctx)
	go func() {
		if cache.WaitFor(ctx, "", mc.caches...) {
			m.clusterQueue.Add(namespace)
			m.monQueue.AddAfter(namespace, mc.runner.MonCheckInterval())
		}
	}()
	return mc
}

func (m *Manager) release(namespace string) {
	m.mu.Lock()
	mc := m.clusters[namespace]
	delete(m.clusters, namespace)
	m.mu.Unlock()
	if mc == nil {
		return
	}
	mc.runner.Suspend()
	// Before the informers stop, so that nobody reads a cache that has gone still.
	for _, resource := range m.besideClusters {
		resource.Unwatch(namespace)
	}
	mc.stop()
	m.metrics.cephCalls.DeleteLabelValues(namespace)
	m.callClusterHooks(namespace)
}

func (m *Manager) fanOut(namespace string) {
	for _, lane := range cluster.SideLanes {
		m.laneQueue.Add(laneKey{namespace, lane})
	}
	m.callClusterHooks(namespace)
}

func (m *Manager) callClusterHooks(namespace string) {
	for _, hook := range m.clusterHooks {
		hook(namespace)
	}
}

// enqueue asks for a pass over the namespace's cluster, and for Ceph to be watched closely for a while.
func (m *Manager) enqueue(namespace string) {
	if mc := m.managed(namespace); mc != nil {
		mc.watcher.hurry()
		m.passSoon(mc, namespace)
	}
}

func (m *Manager) enqueueAll() {
	for _, namespace := range m.namespaces() {
		if mc := m.managed(namespace); mc != nil {
			m.passSoon(mc, namespace)
		}
	}
}

// passSoon gathers events for longer in a large cluster, though not for as long as its lanes pause, since the mons may be waiting.
func (m *Manager) passSoon(mc *managedCluster, namespace string) {
	m.clusterQueue.AddAfter(namespace, max(gatherEvents, mc.watcher.Reading().Pause()/5))
}

// enqueueOn has every change of a kind start a pass over the cluster in its namespace.
func enqueueOn[T kube.Object](m *Manager, resource *kube.Resource[T]) {
	resource.OnChange(func(before, after T) { m.enqueue(kube.Either(before, after).GetNamespace()) })
}

// enqueueOnUnlessBystander is enqueueOn for Secrets and ConfigMaps, most of which may be those of clients, users and claims.
func enqueueOnUnlessBystander[T kube.Object](m *Manager, resource *kube.Resource[T]) {
	resource.OnChange(func(before, after T) {
		obj := kube.Either(before, after)
		if !storage.ServesOneClient(obj) {
			m.enqueue(obj.GetNamespace())
		} else if m.managed(obj.GetNamespace()) != nil {
			m.clusterQueue.AddAfter(obj.GetNamespace(), gatherBystanders)
		}
	})
}

func isReady(object *cephv1.CephCluster) bool {
	return object.Status.Phase == cephv1.PhaseReady || object.Status.Phase == cephv1.PhaseConnected
}
