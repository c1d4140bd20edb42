package manager

import (
	"time"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"

	"github.com/corvid-operator/corvid/pkg/internal/cluster"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdpod"
)

// wireFencing goes straight to the lane, since Kubernetes is already on its way to move a lost node's volumes.
func (m *Manager) wireFencing() {
	fenceAfter := func(delay time.Duration) {
		for _, namespace := range m.namespaces() {
			m.laneQueue.AddAfter(laneKey{namespace, cluster.LaneFencing}, delay)
		}
	}
	m.kube.Nodes.OnChange(func(before, after *corev1.Node) {
		if nodeChanged(before, after) {
			fenceAfter(fencingDelay(before, after, m.kube.HasVolumesOn(kube.Either(before, after).Name)))
		}
	})
	m.kube.Attachments.OnChange(func(before, after *storagev1.VolumeAttachment) {
		if kube.IsCephDriver(kube.Either(before, after).Spec.Attacher) {
			fenceAfter(0)
		}
	})
}

// fencingDelay gathers the news of nodes that have nothing to fence, since each pass looks at all nodes.
// The taint counts even without an attachment, which a shared volume may not need.
func fencingDelay(before, after *corev1.Node, hasVolumes bool) time.Duration {
	if hasVolumes || before != nil && osdpod.OutOfService(before) || after != nil && osdpod.OutOfService(after) {
		return 0
	}
	return gatherBystanders
}
