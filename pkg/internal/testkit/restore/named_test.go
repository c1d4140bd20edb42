package restore_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/cluster"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/keys"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/mon"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/osd"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/osdremoval"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

// readyTrial has a cluster with one OSD, and nothing put back.
func readyTrial(w *sim.World) *trial {
	t := newTrial(w, 1)
	bootstrap.begin(t)
	t.WaitReady()
	t.settle()
	return t
}

func (t *trial) waitWarned(reason pass.Reason, name string) {
	t.T.Helper()
	t.Until(string(reason)+" names "+name, func() bool { return t.warns(reason, name) })
}

func (t *trial) waitUnwarned(reason pass.Reason) {
	t.T.Helper()
	t.Until(string(reason)+" has gone", func() bool { _, found := t.Reason(reason); return !found })
}

// stopOperatorAtRestartOf returns once a Deployment has a new template, and before its pod starts.
func (t *trial) stopOperatorAtRestartOf(deployment string) {
	t.T.Helper()
	generation := lookUp(t, t.Kube.Deployments, deployment).Generation
	for start := time.Now(); lookUp(t, t.Kube.Deployments, deployment).Generation == generation; t.Sleep(time.Second / 10) {
		if time.Since(start) > patience {
			t.T.Fatalf("%s is not restarted: %s", deployment, t.Describe())
		}
	}
	t.Operator.Stop()
}

func TestAnOSDThatAForgottenRemovalLeftOutIsNamed(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := readyTrial(w)
		c.addOSD()
		c.settle()
		isIn := func() (in bool) {
			w.Ceph().Read(func(s *cephtest.State) { in = s.OSDMap.OSDs[0].In })
			return in
		}
		w.Ceph().With(func(s *cephtest.State) { s.Removals().Lingering = map[int]int{0: 5} })
		deployments := w.Versions(c.Namespace, "deployments/"+osdremoval.DeploymentName(0))
		c.annotate(osdremoval.DeploymentName(0), osdremoval.RemoveAnnotation, osdremoval.Confirmation(0))
		if w.Sleep(time.Minute); isIn() || c.warns(osdremoval.ReasonOut, "osd.0") {
			t.Fatalf("a removal must mark the OSD out with no warning: %v", c.Object().Status.Warnings)
		}
		w.Operator.Stop()
		w.Restore(deployments[len(deployments)-1])
		w.Lose(w.Versions(c.Namespace, "configmaps/"+osdremoval.Record.Name)[0])
		w.Operator.Start()
		c.waitWarned(osdremoval.ReasonOut, "osd.0")
		if w.Sleep(time.Minute); isIn() || c.warns(osdremoval.ReasonOut, "osd.1") {
			t.Errorf("osd.0 must stay out, and alone be named: %v", c.Object().Status.Warnings)
		}
		message, _ := c.Reason(osdremoval.ReasonOut)
		if !strings.Contains(message, "-n rook-ceph ceph osd in ID") || !strings.Contains(message, "-n rook-ceph osd remove ID") {
			t.Errorf("status says %q", message)
		}
		w.Ceph().With(func(s *cephtest.State) { s.OSDMap.OSDs[0].In = true })
		c.waitUnwarned(osdremoval.ReasonOut)
	})
}

func TestADeploymentThatIsPutBackWithoutItsResourceIsNamedAndKept(t *testing.T) {
	flowOf := map[kinds.DaemonType]string{
		kinds.MDS: "filesystem made or deleted", kinds.RGW: "store made or deleted",
		kinds.RBDMirror: "RBD mirror made or deleted", kinds.FSMirror: "filesystem mirror made or deleted",
		kinds.NFS: "NFS made or deleted",
	}
	for _, entry := range kinds.Daemons {
		if entry.RunsFor == nil {
			continue
		}
		t.Run(string(entry.Type), func(t *testing.T) {
			i := slices.IndexFunc(flows, func(f flow) bool { return f.name == flowOf[entry.Type] })
			if i < 0 {
				t.Fatalf("no flow makes a %s", entry.RunsFor.Kind)
			}
			sim.Run(t, func(w *sim.World) {
				c := readyTrial(w)
				toggle := func() { flows[i].begin(c); c.settle() }
				toggle()
				backup := w.Backup(c.Namespace, w.Revision())
				saved := backup[slices.IndexFunc(backup, func(s sim.Saved) bool {
					return strings.HasPrefix(s.String(), "deployments/"+entry.Type.App())
				})]
				toggle()
				w.Restore(saved)
				c.waitWarned(cluster.ReasonDaemonOrphaned, saved.Name())
				if !c.warns(cluster.ReasonDaemonOrphaned, entry.RunsFor.Kind) {
					t.Errorf("the resource is not named: %v", c.Object().Status.Warnings)
				}
				if w.Sleep(time.Minute); lookUp(c, w.Kube.Deployments, saved.Name()) == nil {
					t.Fatal("the Deployment was deleted")
				}
				if fault := c.objectFault(); fault != "" {
					t.Error(fault)
				}
				sim.Must(saved, w.Kube.Deployments.Delete(w.Ctx, lookUp(c, w.Kube.Deployments, saved.Name())))
				c.waitUnwarned(cluster.ReasonDaemonOrphaned)
			})
		})
	}
}

func TestAnOSDWhoseIntentIsLostIsNamed(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := readyTrial(w)
		struck := false
		w.Operator.AfterEachWrite(func(sim.Call) {
			registered := false
			w.Ceph().Read(func(s *cephtest.State) { registered = s.OSDMap.OSDs[1] != nil })
			if registered && !struck {
				struck = true
				w.Restore(w.Versions(c.Namespace, "configmaps/corvid-osd-node-n2")[0])
			}
		})
		c.addOSD()
		c.waitWarned(osd.ReasonUnfinished, "osd.1")
		c.settle()
	})
}

func TestAnOSDPutBackWithItsKeyFromBeforeARotationComesUp(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := readyTrial(w)
		backup := w.Backup(c.Namespace, w.Revision())
		flows[slices.IndexFunc(flows, func(f flow) bool { return f.name == "keys rotated" })].begin(c)
		c.settle()
		w.Operator.Stop()
		for _, saved := range backup {
			if strings.HasPrefix(saved.Name(), osdremoval.DeploymentName(0)) {
				w.Restore(saved)
			}
		}
		w.Sleep(time.Minute)
		if w.Ceph().Registered("osd", "0") {
			t.Fatal("the old key still works")
		}
		w.Operator.Start()
		w.Until("osd.0 is back", func() bool { return w.Ceph().Registered("osd", "0") })
	})
}

func TestADaemonThatStartedWithAnOldKeyringIsRestartedAgain(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		const mgr, keyring = "rook-ceph-mgr-a", "secrets/rook-ceph-mgr-a-keyring"
		c := readyTrial(w)
		flows[slices.IndexFunc(flows, func(f flow) bool { return f.name == "keys rotated" })].begin(c)
		c.stopOperatorAtRestartOf(mgr)
		versions := w.Versions(c.Namespace, keyring)
		w.Restore(versions[0])
		w.Sleep(5 * time.Second)
		w.Restore(versions[len(versions)-1])
		w.Operator.Start()
		w.Sleep(time.Minute)
		if message, _ := c.Reason(keys.ReasonRotating); !strings.Contains(message, "mgr.a") {
			t.Fatalf("the mgr must run on its old key: %s", w.Describe())
		}
		c.settle()
	})
}

func TestAFormerMonIsNamedWhenANewOneFitsNoNode(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := newTrial(w, 1)
		w.Create(oneMon).WaitReady()
		backup := w.Backup(c.Namespace, w.Revision())
		c.annotate(mon.ObjectName("a"), mon.AnnotationFailover, "true")
		w.Until("mon a has gone", func() bool { return lookUp(c, w.Kube.Deployments, mon.ObjectName("a")) == nil })
		w.Operator.Stop()
		for _, saved := range backup {
			if saved.Name() == mon.RecordName || saved.String() == "deployments/"+mon.ObjectName("a") {
				w.Restore(saved)
			}
		}
		w.Operator.Start()
		c.Edit(func(s *cephv1.ClusterSpec) { s.Mon.Count = 5 })
		if words := wordsOf(c.WaitReason(mon.ReasonMonUnplaceable)); !slices.Contains(words, mon.ObjectName("a")) {
			t.Errorf("status says %q", words)
		}
	})
}
