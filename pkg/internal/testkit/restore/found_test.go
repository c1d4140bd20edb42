package restore_test

import (
	"strings"
	"testing"
	"time"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/image"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/mon"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

func oneMon(s *cephv1.ClusterSpec) { s.Mon.Count = 1 }

func TestAnOldRecordOfANodesDisksDoesNotWaitForTheJobsDeadline(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := w.Create(oneMon, w.AddOSDDisks(1, "n1"))
		c.WaitReady()
		job := w.Versions(c.Namespace, "jobs/rook-ceph-osd-prepare-n1")[0]
		for i, record := range w.Versions(c.Namespace, "configmaps/corvid-osd-node-n1") {
			w.Restore(record)
			w.Restore(job)
			if w.Sleep(2 * time.Minute); c.Object().Status.Phase != cephv1.PhaseReady {
				t.Fatalf("after version %d: %s", i, w.Describe())
			}
		}
	})
}

func TestASpecAndItsRecordFromBeforeAnUpgradeDowngradeNothing(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := w.Create(oneMon, func(s *cephv1.ClusterSpec) { s.CephVersion.Image = sim.Image("19.2.3") })
		c.WaitReady()
		before := w.Revision()
		c.Edit(func(s *cephv1.ClusterSpec) { s.CephVersion.Image = sim.Image("20.2.4") })
		c.WaitReady()
		w.Sleep(time.Minute)
		mons := c.Pods()["rook-ceph-mon-a"]
		w.Operator.Stop()
		for _, saved := range w.Backup(c.Namespace, before) {
			if saved.Resource() == "cephclusters" || saved.Name() == "corvid-accepted" {
				w.Restore(saved)
			}
		}
		w.Operator.Start()
		if w.Sleep(time.Minute); c.Pods()["rook-ceph-mon-a"] != mons {
			t.Errorf("the mon was restarted: %s", w.Describe())
		}
		if message := c.WaitReason(image.ReasonImageRefused); !strings.Contains(message, "cannot go back") {
			t.Errorf("status says %q", message)
		}
	})
}

func TestAnOldSpecTakesNoOSDBackAReleaseWhileTheMonsAreDown(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		const osd = "rook-ceph-osd-0"
		c := newTrial(w, 1)
		w.Create(oneMon, w.AddOSDDisks(1, "n1"), func(s *cephv1.ClusterSpec) { s.CephVersion.Image = sim.Image("19.2.3") }).WaitReady()
		backup := w.Backup(c.Namespace, w.Revision())
		c.Edit(func(s *cephv1.ClusterSpec) { s.CephVersion.Image = sim.Image("20.2.4") })
		c.stopOperatorAtRestartOf(osd)
		w.Sleep(5 * time.Second)
		for _, saved := range backup {
			if saved.Resource() == "cephclusters" || saved.Name() == "corvid-accepted" || saved.String() == "deployments/rook-ceph-mon-a" {
				w.Restore(saved)
			}
		}
		w.Sleep(5 * time.Second)
		w.Operator.Start()
		w.Sleep(time.Minute)
		if have := lookUp(c, w.Kube.Deployments, osd).Spec.Template.Spec.Containers[0].Image; have != sim.Image("20.2.4") {
			t.Errorf("the OSD has image %s", have)
		}
		if said := w.Describe(); !strings.Contains(said, "osd.0 is not taken back") {
			t.Errorf("status does not say why: %s", said)
		}
		c.Edit(func(s *cephv1.ClusterSpec) { s.CephVersion.Image = sim.Image("20.2.4") })
		c.WaitReady()
	})
}

func TestAPlanThatIsPutBackWhileTheClusterIsFoundedIsNamed(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		w.Operator.AfterEachWrite(func(call sim.Call) {
			if call.Verb == "create" && call.Name == "rook-ceph-mon-endpoints" {
				w.Restore(w.Versions(sim.Namespace, "configmaps/"+mon.RecordName)[0])
			}
		})
		if message := w.Create(oneMon).WaitReason(mon.ReasonMonStoresLost); !strings.Contains(message, "ConfigMap corvid-mons") {
			t.Errorf("status says %q", message)
		}
	})
}
