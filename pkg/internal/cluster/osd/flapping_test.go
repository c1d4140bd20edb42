package osd_test

import (
	"slices"
	"testing"
	"time"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

func TestARestartForTheFlapHoldKeepsRooksExportedAddress(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := w.Create(oneMon, w.AddOSDDisks(1, "n1"), func(s *cephv1.ClusterSpec) { s.Network.MultiClusterService.Enabled = true })
		waitUp(w, 1)
		c.WaitReady()
		exported := []string{"--public-addr=192.0.2.7", "--public-bind-addr=$(ROOK_POD_IP)"}
		d := deployments(w)[0].DeepCopy()
		d.Spec.Template.Spec.Containers[0].Args = append(d.Spec.Template.Spec.Containers[0].Args, exported...)
		sim.Must(w.Kube.Deployments.Update(w.Ctx, d))
		w.Sleep(time.Minute)

		c.Edit(func(s *cephv1.ClusterSpec) { s.Storage.FlappingRestartIntervalHours, s.SkipUpgradeChecks = 24, true })
		has := func(arg string) bool {
			return slices.Contains(deployments(w)[0].Spec.Template.Spec.Containers[0].Args, arg)
		}
		w.Until("the OSD has the hold", func() bool { return has("--hold-after-flapping=24h") })
		expect(w, "its addresses", []bool{true, true}, []bool{has(exported[0]), has(exported[1])})
	})
}
