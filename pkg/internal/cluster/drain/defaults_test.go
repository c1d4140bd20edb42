package drain_test

import (
	"errors"
	"slices"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/drain"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

func unguarded(spec *cephv1.ClusterSpec) {
	spec.DisruptionManagement = cephv1.DisruptionManagementSpec{NoPodBudgets: true}
}

func TestK18ASpecThatSaysNothingIsGuarded(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := start(w, func(spec *cephv1.ClusterSpec) { spec.DisruptionManagement = cephv1.DisruptionManagementSpec{} })
		c.cordon("n2", true)
		c.drain("n1", "n2")
		c.wantNoOutage()
	})
}

func TestANewClusterIsGuardedOnceItCanHoldData(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		w.Crash(func(p *sim.Process) error {
			if p.Pod.Labels["ceph-osd-id"] == "0" {
				return errors.New("the disk has failed")
			}
			return nil
		})
		c := guardedCluster{w.Create(w.AddOSDDisks(1, "n1", "n2", "n3"))}
		guarded := func() bool {
			_, found, err := c.Kube.Budgets.Live(c.Ctx, c.Namespace, drain.BudgetName)
			return sim.Must(found, err)
		}
		if w.Sleep(2 * time.Minute); guarded() || len(w.PodsWith("rook-ceph-osd")) != 3 {
			w.T.Fatalf("want three OSDs and no budget:\n%s", w.Describe())
		}
		w.Ceph().With(func(s *cephtest.State) { s.AddPool("data", 3) })
		if w.Sleep(5 * time.Second); !guarded() {
			w.T.Errorf("a cluster with a pool has no budget:\n%s", w.Describe())
		}
	})
}

func TestK18AOneNodeClusterCanBeDrained(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		for _, node := range []string{"n2", "n3", "n4"} {
			w.DeleteNode(node)
		}
		c := guardedCluster{w.Create(w.AddOSDDisks(3, "n1"), func(spec *cephv1.ClusterSpec) {
			spec.Mon.Count, spec.Mgr.Count, spec.Mgr.AllowMultiplePerNode = 1, 2, true
		})}
		c.WaitReady()
		w.Sleep(time.Minute)
		c.cordon("n1", true)
		// The mon goes first, so that the rest is decided without Ceph.
		for _, app := range []string{"rook-ceph-mon", "rook-ceph-mgr", "rook-ceph-osd"} {
			for _, pod := range w.PodsWith(app) {
				if !w.Evict(pod) {
					w.T.Fatalf("%s cannot be evicted", pod.Name)
				}
				w.Sleep(time.Minute)
			}
		}
		c.cordon("n1", false)
		w.Until("the OSDs are back", func() bool { return len(c.osdsOn("n1")) == 3 })
	})
}

func TestK19ACrashingOSDCanBeEvicted(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := start(w)
		// One in each of two domains, so that neither domain opens.
		crashing := []*corev1.Pod{c.osdsOn("n1")[0], c.osdsOn("n2")[0]}
		crashes := func(pod *corev1.Pod) bool {
			id := pod.Labels["ceph-osd-id"]
			return slices.ContainsFunc(crashing, func(other *corev1.Pod) bool { return other.Labels["ceph-osd-id"] == id })
		}
		w.Crash(func(p *sim.Process) error {
			if crashes(p.Pod) {
				return errors.New("the disk has failed")
			}
			return nil
		})
		for _, pod := range crashing {
			if err := w.Kube.Pods.Delete(w.Ctx, pod); err != nil {
				w.T.Fatal(err)
			}
		}
		c.WaitReason(drain.ReasonOSDsDown)
		w.Sleep(time.Minute)
		for _, pod := range w.PodsWith("rook-ceph-osd") {
			if w.MayEvict(pod) != crashes(pod) {
				w.T.Errorf("%s crashes: %t, and may be evicted: %t", pod.Name, crashes(pod), w.MayEvict(pod))
			}
		}
	})
}

// The record is as earlier releases stored it during a drain of n1.
func TestAnOldNooutRecordLiftsNoFlag(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := start(w)
		putBack := func() {
			w.Operator.Stop()
			old := &corev1.ConfigMap{Data: map[string]string{
				"version": "1", "record": `{"bucket":"n1","since":"1999-12-01T00:00:00Z","phase":"Set"}`,
			}}
			old.Namespace, old.Name = c.Namespace, "corvid-noout"
			sim.Must(w.Kube.ConfigMaps.Apply(w.Ctx, old))
			w.Operator.Start()
			w.Sleep(time.Minute)
		}
		c.drain("n1", "n2")
		if putBack(); len(c.flagged()) == 0 {
			w.T.Error("a later drain lost its flag")
		}
		c.cordon("n1", false)
		c.wantNormal()
		w.Ceph().With(func(s *cephtest.State) { s.OSDMap.BucketFlags["n1"] = []string{"noout"} })
		if putBack(); len(c.flagged()) == 0 {
			w.T.Error("the admin's flag was lifted")
		}
	})
}
