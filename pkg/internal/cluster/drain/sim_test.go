package drain_test

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/drain"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

// guardedCluster has two OSDs on each of n1, n2 and n3, and its mon and mgr on n4.
type guardedCluster struct{ sim.Cluster }

func start(w *sim.World, edits ...func(*cephv1.ClusterSpec)) guardedCluster {
	onN4 := cephv1.Placement{NodeAffinity: &corev1.NodeAffinity{RequiredDuringSchedulingIgnoredDuringExecution: &corev1.NodeSelector{
		NodeSelectorTerms: []corev1.NodeSelectorTerm{{MatchExpressions: []corev1.NodeSelectorRequirement{
			{Key: corev1.LabelHostname, Operator: corev1.NodeSelectorOpIn, Values: []string{"n4"}},
		}}},
	}}}
	base := func(spec *cephv1.ClusterSpec) {
		spec.Mon.Count, spec.DisruptionManagement.ManagePodBudgets = 1, true
		spec.Placement = map[string]cephv1.Placement{"mon": onN4, "mgr": onN4}
	}
	c := guardedCluster{w.Create(append([]func(*cephv1.ClusterSpec){w.AddOSDDisks(2, "n1", "n2", "n3"), base}, edits...)...)}
	c.WaitReady()
	w.Sleep(10 * time.Second)
	w.Ceph().With(func(s *cephtest.State) { s.Outages = 0 })
	return c
}

func (c guardedCluster) osdsOn(node string) []*corev1.Pod {
	return slices.DeleteFunc(c.PodsWith("rook-ceph-osd"), func(pod *corev1.Pod) bool { return pod.Spec.NodeName != node })
}

func (c guardedCluster) editOSD(pod *corev1.Pod, edit func(*cephtest.OSD)) {
	c.Ceph().With(func(s *cephtest.State) {
		for _, osd := range s.OSDMap.OSDs {
			if slices.Contains(pod.Spec.Containers[0].Env, corev1.EnvVar{Name: "ROOK_OSD_UUID", Value: osd.UUID}) {
				edit(osd)
			}
		}
	})
}

func (c guardedCluster) cordon(node string, cordoned bool) {
	c.EditNode(node, func(n *corev1.Node) { n.Spec.Unschedulable = cordoned })
}

// drain is kubectl's, and fails the test if another node's OSD can be evicted beside it.
func (c guardedCluster) drain(node, other string) {
	c.T.Helper()
	c.cordon(node, true)
	begun := false
	c.Operator.AfterEachWrite(func(sim.Call) {
		if len(c.osdsOn(node)) < 2 {
			c.wantGuarded(other)
		}
	})
	c.Until(node+" is drained", func() bool {
		for _, pod := range c.osdsOn(node) {
			if begun = c.Evict(pod) || begun; begun {
				c.wantGuarded(other)
			}
		}
		return len(c.osdsOn(node)) == 0
	})
	c.Until("status names the host, and it has noout", func() bool {
		message, _ := c.Reason(drain.ReasonDraining)
		return strings.Contains(message, node) && len(c.flagged()) > 0
	})
	c.Operator.AfterEachWrite(nil)
}

func (c guardedCluster) wantGuarded(node string) {
	for _, pod := range c.osdsOn(node) {
		if running := pod.Status.ContainerStatuses; len(running) > 0 && running[0].Ready && c.MayEvict(pod) {
			c.T.Errorf("%s on %s can be evicted: %+v", pod.Name, node, c.state())
		}
	}
}

func (c guardedCluster) state() drain.State {
	budget, _, err := c.Kube.Budgets.Live(c.Ctx, c.Namespace, drain.BudgetName)
	return sim.Must(drain.StateOf(sim.Must(budget, err)))
}

func (c guardedCluster) flagged() (buckets []string) {
	c.Ceph().With(func(s *cephtest.State) { buckets = slices.Sorted(maps.Keys(s.OSDMap.BucketFlags)) })
	return buckets
}

func (c guardedCluster) wantNormal(flagged ...string) {
	c.T.Helper()
	c.Until("the normal budget is back", func() bool {
		return c.state().Mode == drain.Normal && slices.Equal(c.flagged(), flagged) && slices.ContainsFunc(c.osdsOn("n2"), c.MayEvict)
	})
	c.wantNoOutage()
}

func (c guardedCluster) wantNoOutage() {
	c.T.Helper()
	c.Ceph().With(func(s *cephtest.State) {
		if s.Outages > 0 {
			c.T.Errorf("data was unavailable %d times", s.Outages)
		}
	})
}

func (c guardedCluster) setPGs(state string) {
	c.Ceph().With(func(s *cephtest.State) { s.PGOverride = state })
}

func TestO5aTheFirstOSDEvictedIsEmpty(t *testing.T) {
	sim.KillAfterEachWrite(t, func(w *sim.World, arm func()) {
		c := start(w)
		c.editOSD(c.osdsOn("n1")[0], func(osd *cephtest.OSD) { osd.Weightless = true })
		arm()
		c.drain("n1", "n2")
		c.setPGs("active+recovering+degraded")
		c.cordon("n1", false)
		if message := c.WaitReason(drain.ReasonRecovering); !strings.Contains(message, "host n1") {
			w.T.Errorf("status says %q", message)
		}
		w.Sleep(time.Minute)
		c.wantGuarded("n2")
		c.setPGs("")
		c.wantNormal()
	})
}

func TestO5bAnOSDHasLongBeenDownAndOut(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := start(w)
		dead := c.osdsOn("n3")[0]
		w.Crash(func(p *sim.Process) error {
			if p.Pod.Labels["ceph-osd-id"] == dead.Labels["ceph-osd-id"] {
				return errors.New("the disk has failed")
			}
			return nil
		})
		if !w.Evict(dead) {
			w.T.Fatal("the normal budget lets no OSD go")
		}
		c.WaitReason(drain.ReasonOSDsDown)
		c.wantGuarded("n2")
		c.editOSD(dead, func(osd *cephtest.OSD) { osd.In = false })
		c.wantNormal()
		w.Operator.Start()
		c.drain("n1", "n2")
		c.cordon("n1", false)
		c.wantNormal()
	})
}

func TestARackIsDrainedNodeByNode(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		for node, rack := range map[string]string{"n1": "r1", "n2": "r2", "n3": "r1"} {
			w.EditNode(node, func(n *corev1.Node) { n.Labels["topology.rook.io/rack"] = rack })
		}
		c := start(w)
		w.Ceph().With(func(s *cephtest.State) { // as if by hand
			pool := s.OSDMap.Pools[".mgr"]
			pool.CrushRule, pool.FailureDomain, pool.Size, pool.MinSize = 9, "rack", 2, 1
		})
		c.cordon("n3", true)
		c.cordon("n1", true)
		w.Until("the rack is drained", func() bool {
			left := slices.DeleteFunc(slices.Concat(c.osdsOn("n1"), c.osdsOn("n3")), w.Evict)
			c.wantGuarded("n2")
			return len(left) == 0 && slices.Equal(c.flagged(), []string{"r1"})
		})
		c.cordon("n1", false)
		w.Sleep(time.Minute)
		c.wantGuarded("n2")
		c.cordon("n3", false)
		c.wantNormal()
	})
}

func TestNoout(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := start(w, func(spec *cephv1.ClusterSpec) { spec.DisruptionManagement.OSDMaintenanceTimeout = 5 })
		c.drain("n1", "n2")
		w.Sleep(4 * time.Minute)
		w.Operator.Start()
		w.Sleep(50 * time.Second)
		early := c.flagged()
		w.Sleep(20 * time.Second)
		if _, warned := c.Reason(drain.ReasonMaintenanceTimedOut); len(early) != 1 || len(c.flagged()) > 0 || !warned {
			w.T.Errorf("around the timeout the flags were %v and %v", early, c.flagged())
		}
		c.wantGuarded("n2")
		c.cordon("n1", false)
		c.wantNormal()

		w.Cut("n3")
		c.WaitReason(drain.ReasonDraining)
		if flagged := c.flagged(); len(flagged) > 0 {
			w.T.Errorf("a failed node got noout: %v", flagged)
		}
		w.Heal("n3")
		c.wantNormal()

		w.Ceph().With(func(s *cephtest.State) { s.OSDMap.BucketFlags["n1"] = []string{"noout"} })
		c.drain("n1", "n2")
		c.cordon("n1", false)
		c.wantNormal("n1") // the admin's own stays
	})
}

func TestADomainThatCephCannotSpareStaysShut(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := start(w)
		w.Ceph().With(func(s *cephtest.State) {
			pool := s.AddPool("by-osd", 3)
			pool.CrushRule, pool.FailureDomain = 9, "osd"
		})
		c.cordon("n1", true)
		w.Evict(c.osdsOn("n1")[0])
		c.WaitReason(drain.ReasonCannotSpare)
		c.wantGuarded("n1")

		c.Edit(unguarded)
		w.Until("the budget and the flag are gone", func() bool { return w.MayEvict(c.osdsOn("n1")[0]) && len(c.flagged()) == 0 })
	})
}

func TestMaintenanceWithoutManagedBudgets(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := start(w, unguarded)
		ask := func(node string) {
			c.EditObject(func(o *cephv1.CephCluster) {
				metav1.SetMetaDataAnnotation(&o.ObjectMeta, drain.MaintenanceAnnotation, node)
			})
		}
		ask("n4")
		if message := c.WaitReason(drain.ReasonCannotSpare); !strings.Contains(message, "the mon on node n4") ||
			c.state().Maintenance != "" {
			w.T.Errorf("the only mon's node got %+v: %s", c.state(), message)
		}
		ask("n1")
		w.Until("it is granted", func() bool { return c.state().Maintenance == "n1" && len(c.flagged()) == 1 })
		c.wantGuarded("n2")
		c.drain("n1", "n2")
		c.cordon("n1", false)
		ask("")
		w.Until("nothing is left", func() bool {
			return len(c.flagged()) == 0 && !slices.Contains(w.Objects(c.Namespace), "poddisruptionbudgets/"+drain.BudgetName)
		})
	})
}

func TestADrainThatBeganUnderRookIsFinished(t *testing.T) {
	sim.KillAfterEachWrite(t, func(w *sim.World, arm func()) {
		c := start(w)
		w.Operator.Stop()
		c.cordon("n1", true)
		if err := w.Kube.Budgets.DeleteNamed(w.Ctx, c.Namespace, drain.BudgetName); err != nil {
			w.T.Fatal(err)
		}
		w.Evict(c.osdsOn("n1")[0])
		for _, host := range []string{"n2", "n3"} {
			sim.Must(w.Kube.Core.PolicyV1().PodDisruptionBudgets(c.Namespace).Create(w.Ctx, &policyv1.PodDisruptionBudget{
				ObjectMeta: metav1.ObjectMeta{Name: "rook-ceph-osd-host-" + host},
				Spec: policyv1.PodDisruptionBudgetSpec{
					MaxUnavailable: new(intstr.FromInt32(0)),
					Selector:       &metav1.LabelSelector{MatchLabels: map[string]string{"topology-location-host": host}},
				},
			}, metav1.CreateOptions{}))
		}
		sim.Must(w.Kube.ConfigMaps.Create(w.Ctx, &corev1.ConfigMap{
			ObjectMeta: metav1.ObjectMeta{Namespace: c.Namespace, Name: "rook-ceph-pdbstatemap"},
			Data:       map[string]string{"draining-failure-domain": "n1", "set-no-out": "true"},
		}))
		w.Ceph().With(func(s *cephtest.State) { s.OSDMap.BucketFlags["n1"] = []string{"noout"} })
		arm()
		w.Operator.Start()
		c.drain("n1", "n2")
		c.cordon("n1", false)
		c.wantNormal()
	})
}
