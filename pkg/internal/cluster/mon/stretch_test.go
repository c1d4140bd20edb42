package mon_test

import (
	"sync/atomic"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/mon"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

func TestAStretchClusterWaitsForEvenZonesAndReplacesItsTiebreaker(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		labelNodes(w, corev1.LabelTopologyZone, map[string]string{"n1": "east", "n2": "west", "n3": "middle", "n4": "middle"})
		r := create(w, w.AddOSDDisks(2, "n1"), w.AddOSDDisks(1, "n2"), func(s *cephv1.ClusterSpec) {
			s.Mon.StretchCluster = &cephv1.StretchClusterSpec{
				SubFailureDomain: "osd", Zones: []cephv1.MonZoneSpec{{Name: "east"}, {Name: "middle", Arbiter: true}, {Name: "west"}},
			}
		})
		tiebreaker := func() (id string) {
			w.Ceph().With(func(s *cephtest.State) { id = s.MonMap.Tiebreaker })
			return id
		}
		r.expect(mon.ReasonStretchModeRefused, "differing weights")

		w.Disks("n2").Add("sdc", sim.DiskSize)
		w.EditNode("n2", func(n *corev1.Node) { metav1.SetMetaDataAnnotation(&n.ObjectMeta, "corvid/rescan", "1") })
		r.WaitReady()
		equal(t, "tiebreaker", tiebreaker(), "b")

		w.Cut(r.nodeOf("b"))
		r.waitMons("a", "c", "d")
		equal(t, "tiebreaker", tiebreaker(), "d")
		equal(t, "its zone", r.endpoints().Nodes["d"].Zone, "middle")
		r.checkQuorumHeld()
	})
}

func TestAStretchClusterServesFromOneZoneAfterItsQuorumIsRecovered(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		labelNodes(w, corev1.LabelTopologyZone, map[string]string{"n1": "east", "n2": "west", "n3": "middle", "n4": "middle"})
		r := create(w, w.AddOSDDisks(2, "n1", "n2"), func(s *cephv1.ClusterSpec) {
			s.Mon.StretchCluster = &cephv1.StretchClusterSpec{
				SubFailureDomain: "osd", Zones: []cephv1.MonZoneSpec{{Name: "east"}, {Name: "middle", Arbiter: true}, {Name: "west"}},
			}
		})
		r.WaitReady()
		w.Cut(r.nodeOf("b"))
		w.Cut("n1")
		w.Sleep(time.Minute)

		// This is what corvid recover quorum c does.
		w.Operator.Stop()
		r.must(mon.KeepOnly(w.Ctx, &pass.Cluster{Namespace: sim.Namespace, Kube: w.Kube, Object: r.Object(), Spec: &r.Object().Spec,
			FSID: r.credentials().FSID, Memory: &pass.Memory{}}, "c"))
		destroy(r, w.Kube.Deployments, mon.ObjectName("a"))
		destroy(r, w.Kube.Deployments, mon.ObjectName("b"))
		w.Ceph().With(func(s *cephtest.State) { s.MonMap.Members = []cephtest.Member{*s.Member("c")} })
		w.Operator.Start()

		w.Until("the west serves alone under a new tiebreaker", func() (done bool) {
			w.Ceph().With(func(s *cephtest.State) {
				done = s.OSDMap.DeadZone == "east" && s.MonMap.Tiebreaker == "d" && len(s.MonMap.Members) == 2
			})
			return done
		})
		// The east's OSDs return before it has a mon, and then hang.
		var joined atomic.Bool
		w.Crash(func(p *sim.Process) error {
			if app := p.Pod.Labels["app"]; app == "rook-ceph-mon" {
				joined.Store(true)
			} else if app == "rook-ceph-osd" && !joined.Load() {
				<-p.Ctx.Done()
			}
			return nil
		})
		w.Heal("n1")
		r.waitMons("c", "d", "e")
		w.Until("the east's OSDs are back", func() (back bool) {
			w.Ceph().With(func(s *cephtest.State) { back = s.OSDMap.DeadZone == "" })
			return back
		})
		equal(t, "the zone of the third", r.endpoints().Nodes["e"].Zone, "east")
	})
}
