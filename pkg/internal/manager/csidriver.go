package manager

import (
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/client-go/tools/cache"

	"github.com/corvid-operator/corvid/pkg/internal/cluster"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/addon/csidriver"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// gatherVolumes lets a hundred claims cause a few passes, each of which looks at all volumes.
const gatherVolumes = 2 * time.Second

// wireDriver makes the add-on that runs ceph-csi. enqueue asks for a pass of it after a delay.
func (m *Manager) wireDriver(enqueue func(time.Duration)) {
	k := m.kube
	m.driver = &csidriver.Addon{
		Kube: k, Operator: m.config.Operator, Scope: m.watchedNamespaces(),
		Running: m.isRunning, Watch: m.watchVolumes, Changed: m.enqueueAll,
	}
	soon, later := func() { enqueue(gatherEvents) }, func() { enqueue(gatherVolumes) }
	var running pass.Table[string, bool]
	m.clusterHooks = append(m.clusterHooks, func(namespace string) {
		if now := m.isRunning(namespace); now != running.Get(namespace) {
			running.Set(namespace, now)
			soon()
		}
	})
	onComingOrGoing(k.Clusters, soon)
	onComingOrGoing(kinds.BlockPools.In(k), soon)
	onComingOrGoing(kinds.Filesystems.In(k), soon)
	onAnyChange(k.Driver.DaemonSets, soon)
	onAnyChange(k.Driver.Deployments, soon)
	onAnyChange(k.Driver.Pods, func() { enqueue(gatherVolumes / 4) })
	onAnyChange(k.CSINodes, func() { enqueue(gatherVolumes / 4) })
	k.Nodes.OnChange(func(before, after *corev1.Node) {
		if nodeChanged(before, after) {
			later()
		}
	})
	k.ConfigMaps.OnChange(func(before, after *corev1.ConfigMap) {
		if name := kube.Either(before, after).Name; strings.HasPrefix(name, "rook-ceph-csi-") || strings.HasPrefix(name, "csi-") {
			soon()
		}
	})
	k.Attachments.OnChange(func(before, after *storagev1.VolumeAttachment) {
		if kube.IsCephDriver(kube.Either(before, after).Spec.Attacher) {
			later()
		}
	})
	m.wireVolumes(soon, later)
}

// wireVolumes also wakes the lanes whose steps speak of classes and volumes.
func (m *Manager) wireVolumes(soon, later func()) {
	wakeLanes := func() {
		for _, namespace := range m.namespaces() {
			for _, lane := range []cluster.Lane{cluster.LaneConfig, cluster.LaneFencing} {
				m.laneQueue.AddAfter(laneKey{namespace, lane}, gatherVolumes)
			}
		}
	}
	m.kube.CSIDrivers.OnChange(func(before, after *storagev1.CSIDriver) {
		if kube.IsCephDriver(kube.Either(before, after).Name) {
			soon()
			wakeLanes()
		}
	})
	m.kube.StorageClasses.OnChange(func(before, after *storagev1.StorageClass) {
		if kube.IsCephDriver(kube.Either(before, after).Provisioner) {
			soon()
			wakeLanes()
		}
	})
	m.kube.CSIVolumes.OnChange(func(before, after *corev1.PersistentVolume) {
		if (before == nil || after == nil) && kube.IsCephVolume(kube.Either(before, after)) {
			later()
			wakeLanes()
		}
	})
}

// watchVolumes starts the informers that are of no use without a driver, and reports whether they have synced.
func (m *Manager) watchVolumes() bool {
	k := m.kube
	var caches []cache.DoneChecker
	for _, resource := range []kube.Watched{
		k.CSIVolumes, k.Attachments, k.CSINodes, k.Driver.DaemonSets, k.Driver.Deployments, k.Driver.Pods,
	} {
		caches = append(caches, resource.Watch(m.ctx, ""))
	}
	return !slices.ContainsFunc(caches, func(c cache.DoneChecker) bool { return !cache.IsDone(c) })
}

func (m *Manager) isRunning(namespace string) (running bool) {
	m.withAnyCluster(namespace, func(c *pass.Cluster) { running = c != nil })
	return running
}

func onAnyChange[T kube.Object](resource *kube.Resource[T], handle func()) {
	resource.OnChange(func(_, _ T) { handle() })
}

func onComingOrGoing[T kube.Object](resource *kube.Resource[T], handle func()) {
	var none T
	resource.OnChange(func(before, after T) {
		if before == none || after == none {
			handle()
		}
	})
}
