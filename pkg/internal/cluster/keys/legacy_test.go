package keys_test

import (
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/keys"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

func runsKernel(version string) func(*corev1.Node) {
	return func(node *corev1.Node) { node.Status.NodeInfo.KernelVersion = version }
}

func withNewKernels(w *sim.World) {
	w.SetSettings(map[string]string{"ROOK_CSI_DISABLE_DRIVER": "true"})
	for _, node := range sim.Must(w.Kube.Nodes.List(w.Ctx, "", nil)) {
		w.EditNode(node.Name, runsKernel("7.0.0-30-generic"))
	}
}

func TestAESIsLeftOutWhereNothingNeedsIt(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		withNewKernels(w)
		c := settled(w.Create(oneMon))
		if have, csi := ciphers(c).Allowed, c.Object().Status.Cephx.CSI.KeyType; !slices.Equal(have, []ceph.KeyType{ceph.AES256K}) ||
			csi != "aes256k" {
			w.T.Fatalf("the mons allow %v, and the CSI keys are of type %s", have, csi)
		}
		w.AddNode("late", runsKernel("6.12.57+deb13-amd64"))
		if message := c.WaitReason(daemon.ReasonAESNeeded); !strings.Contains(message, "node late (Linux 6.12.57") ||
			!strings.Contains(message, "keyType: aes, keyRotationPolicy: KeyGeneration, keyGeneration: 2") {
			w.T.Errorf("status says %q", message)
		}
		c.Edit(func(spec *cephv1.ClusterSpec) {
			spec.Security.Cephx.CSI.CephxSpec = cephv1.CephxSpec{KeyType: "aes", KeyRotationPolicy: "KeyGeneration", KeyGeneration: 2}
		})
		w.Until("the advice has worked", func() bool {
			_, warns := c.Reason(daemon.ReasonAESNeeded)
			return !warns && c.Object().Status.Cephx.CSI.KeyType == "aes"
		})
	})
}

func TestWhatNeedsAESIsNamed(t *testing.T) {
	for names, arrange := range map[string]func(*sim.World){
		"node n2 (Linux 6.8.0)":      func(w *sim.World) { w.EditNode("n2", runsKernel("6.8.0")) },
		"node n2 (Linux 7.0.0-fips)": func(w *sim.World) { w.EditNode("n2", runsKernel("7.0.0-fips")) },
		"the driver's image csi.invalid/cephcsi:v3.17.0": func(w *sim.World) {
			w.SetSettings(map[string]string{"ROOK_CSI_CEPH_IMAGE": "csi.invalid/cephcsi:v3.17.0", "ROOK_CSI_DISABLE_DRIVER": "false"})
		},
	} {
		sim.Run(t, func(w *sim.World) {
			withNewKernels(w)
			arrange(w)
			c := settled(w.Create(oneMon))
			c.Ceph().With(func(s *cephtest.State) {
				s.Checks = map[string]ceph.HealthCheck{"AUTH_INSECURE_KEYS_ALLOWED": {Severity: ceph.HealthWarn}}
			})
			status := c.Object().Status
			if message := c.WaitReason(keys.ReasonAESAllowed); !strings.Contains(message, "volumes: "+names+". ") ||
				status.Cephx.CSI.KeyType != "aes" {
				w.T.Errorf("the CSI keys are of type %s, and status says %q", status.Cephx.CSI.KeyType, message)
			}
		})
	}
}
