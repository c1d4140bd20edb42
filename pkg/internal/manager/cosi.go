package manager

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/addon/cosi"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

func (m *Manager) wireCOSI(enqueue func()) {
	k, drivers := m.kube, kinds.COSIDrivers.In(m.kube)
	m.everywhere = append(m.everywhere, drivers)
	drivers.OnChange(func(before, after *cephv1.CephCOSIDriver) {
		if before == nil || after == nil || wantsOther(before, after) {
			enqueue()
		}
	})
	onComingOrGoing(k.Clusters, enqueue)
	onComingOrGoing(kinds.ObjectStores.In(k), enqueue)
	var running pass.Table[string, bool]
	m.clusterHooks = append(m.clusterHooks, func(namespace string) {
		if now := m.isRunning(namespace); now != running.Get(namespace) {
			running.Set(namespace, now)
			enqueue()
		}
	})
	k.Deployments.OnChange(func(before, after *appsv1.Deployment) {
		if cosi.IsDriver(kube.Either(before, after)) {
			enqueue()
		}
	})
	k.Pods.OnChange(func(before, after *corev1.Pod) {
		if cosi.IsDriver(kube.Either(before, after)) {
			enqueue()
		}
	})
}
