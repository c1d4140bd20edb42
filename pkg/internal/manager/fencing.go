package manager

import (
	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"

	"github.com/corvid-operator/corvid/pkg/internal/cluster"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

// wireFencing goes straight to the lane, since Kubernetes is already on its way to move a lost node's volumes.
func (m *Manager) wireFencing() {
	fence := func() {
		for _, namespace := range m.namespaces() {
			m.laneQueue.Add(laneKey{namespace, cluster.LaneFencing})
		}
	}
	m.kube.Nodes.OnChange(func(before, after *corev1.Node) {
		if nodeChanged(before, after) {
			fence()
		}
	})
	m.kube.Attachments.OnChange(func(before, after *storagev1.VolumeAttachment) {
		if kube.IsCephDriver(kube.Either(before, after).Spec.Attacher) {
			fence()
		}
	})
}
