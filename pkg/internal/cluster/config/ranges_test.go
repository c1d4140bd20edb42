package config_test

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/config"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

func multus(public, cluster string) func(*cephv1.ClusterSpec) {
	return func(s *cephv1.ClusterSpec) {
		s.Network.Provider, s.Network.Selectors = "multus", map[string]string{"public": public, "cluster": cluster}
	}
}

func expectRanges(c sim.Cluster, public, cluster string) {
	c.T.Helper()
	if got := stored(c, "global"); got["public_network"] != public || got["cluster_network"] != cluster {
		c.T.Fatalf("the networks are %q and %q, want %q and %q", got["public_network"], got["cluster_network"], public, cluster)
	}
}

func TestTheRangesOfMultusNetworksAreDetectedOnce(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := settle(w.Create(small, multus("192.0.2.0-25", "other/192.0.2.128-25@back")))
		expectRanges(c, "192.0.2.0/25", "192.0.2.128/25")
		if args := w.PodsWith("rook-ceph-mgr")[0].Spec.Containers[0].Args; !slices.Contains(args, "--default-public-network=192.0.2.0/25") {
			t.Errorf("a mgr that starts before the mons have the option would not know the range: %v", args)
		}
		if left := w.PodsWith(config.NetworkApp); len(left) > 0 {
			t.Errorf("%d pods still hold a lease", len(left))
		}
		w.Operator.Calls()
		w.Operator.Start()
		w.Sleep(time.Minute)
		if writes := w.Operator.Writes(); len(writes) > 0 {
			t.Errorf("a new operator wrote %v", writes)
		}

		c.Edit(func(s *cephv1.ClusterSpec) { s.Network.AddressRanges.Cluster = []string{"192.0.2.0/24"} })
		expectRanges(settle(c), "192.0.2.0/25", "192.0.2.0/24")
	})
}

func TestANetworkWithoutARangeStartsAndRestartsNoDaemon(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := w.Create(small, multus("typo", ""))
		if message := c.WaitReason(config.ReasonNoAddressRanges); !strings.Contains(message, "spec.network.addressRanges.public") {
			t.Errorf("status says %q", message)
		}
		if w.Sleep(time.Minute); len(c.Pods()) > 0 {
			t.Fatalf("daemons run on the pod network: %v", c.Pods())
		}
		c.Edit(multus("192.0.2.0-25", ""))
		before := settle(c).Pods()

		c.Edit(multus("typo", ""))
		c.WaitReason(config.ReasonNoAddressRanges)
		w.Sleep(time.Minute)
		if expectRanges(c, "192.0.2.0/25", ""); !maps.Equal(before, c.Pods()) {
			t.Fatal("a daemon has restarted on a network that does not work")
		}
		c.Edit(multus("192.0.2.128-25", ""))
		if expectRanges(settle(c), "192.0.2.128/25", ""); maps.Equal(before, c.Pods()) {
			t.Fatal("no daemon has moved to the new network")
		}
	})
}

func TestARunningClusterIsKeptUpWhileNoRangeCanBeDetected(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := settle(w.Create(small, multus("192.0.2.0-25", "")))
		w.Operator.Stop()
		w.AdmitPods(func(pod *corev1.Pod) error {
			if pod.Labels[kube.LabelApp] == config.NetworkApp {
				return errors.New("exceeded quota: pods")
			}
			return nil
		})
		if err := w.Kube.ConfigMaps.DeleteNamed(w.Ctx, c.Namespace, "corvid-networks"); err != nil {
			t.Fatal(err)
		}
		c.Edit(osdOptions(section{"osd_max_backfills": "3"}))
		w.Operator.Start()
		c.Until("the option is set", func() bool { return stored(c, "osd")["osd_max_backfills"] == "3" })
		c.Until("status quotes the refusal", func() bool {
			return slices.ContainsFunc(c.Object().Status.Warnings, func(w cephv1.Warning) bool {
				return strings.Contains(w.Message, "quota")
			})
		})
		expectRanges(c, "192.0.2.0/25", "")
	})
}
