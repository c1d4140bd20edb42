package external_test

import (
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

func TestAClusterThatForbidsAESWarnsOfOldKernels(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		for node, kernel := range map[string]string{"n1": "7.0.0", "n2": "6.8.0", "n3": "7.0.0", "n4": "7.1.2"} {
			w.EditNode(node, func(n *corev1.Node) { n.Status.NodeInfo.KernelVersion = kernel })
		}
		cluster, target := cephtest.Running(w.T, cephtest.Shape{Mons: 1, Mgrs: 1, Hosts: 1, OSDsPerHost: 1})
		cluster.With(func(s *cephtest.State) { s.MonMap.Ciphers.Allowed = []ceph.KeyType{ceph.AES256K} })
		w.SetCeph("elsewhere", cluster)
		r := remote{w, cluster, target}
		c := r.connect()
		if message := c.WaitReason(daemon.ReasonAESNeeded); !strings.Contains(message, "volumes: node n2 (Linux 6.8.0). ") ||
			!strings.Contains(message, "Secrets rook-csi-rbd-node, rook-csi-cephfs-node.") {
			w.T.Errorf("status says %q", message)
		}
		for _, name := range []string{"rook-csi-rbd-node", "rook-csi-cephfs-node"} {
			key := cephtest.MustKey(w.T, ceph.AES)
			r.putSecret(name, map[string]string{"userID": "older", "userKey": key, "adminKey": key})
		}
		w.Until("the advice has worked", func() bool {
			_, warns := c.Reason(daemon.ReasonAESNeeded)
			return !warns
		})
	})
}
