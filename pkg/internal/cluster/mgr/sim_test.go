package mgr_test

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/mgr"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

func mgrs(count int) func(*cephv1.ClusterSpec) {
	return func(s *cephv1.ClusterSpec) { s.Mon.Count, s.Mgr.Count = 1, count }
}

func served(s *cephv1.ClusterSpec) { s.Dashboard.Enabled, s.Monitoring.MetricsDisabled = true, false }

func settle(c sim.Cluster) sim.Cluster {
	c.T.Helper()
	c.WaitReady()
	c.Sleep(time.Minute)
	return c
}

func read[T any](c sim.Cluster, get func(*cephtest.State) T) (value T) {
	c.Ceph().With(func(s *cephtest.State) { value = get(s) })
	return value
}

func active(c sim.Cluster) string {
	id, _ := c.Ceph().ActiveMgr()
	return id
}

func podsWith(c sim.Cluster, labels map[string]string) []*corev1.Pod {
	return sim.Must(c.Kube.Pods.List(c.Ctx, c.Namespace, labels))
}

func podOf(c sim.Cluster, id string) *corev1.Pod {
	return podsWith(c, map[string]string{"app": "rook-ceph-mgr", "mgr": id})[0]
}

func service(c sim.Cluster, name string) *corev1.Service {
	return sim.Must(c.Kube.Core.CoreV1().Services(c.Namespace).Get(c.Ctx, name, metav1.GetOptions{}))
}

func has(c sim.Cluster, object string) bool { return slices.Contains(c.Objects(c.Namespace), object) }

func expectOnlyActiveServes(c sim.Cluster) {
	c.T.Helper()
	for _, name := range []string{"rook-ceph-mgr", "rook-ceph-mgr-dashboard"} {
		var backends []string
		for _, pod := range podsWith(c, service(c, name).Spec.Selector) {
			backends = append(backends, pod.Labels["mgr"])
		}
		if !slices.Equal(backends, []string{active(c)}) {
			c.T.Fatalf("Service %s selects %v, and the active mgr is %q", name, backends, active(c))
		}
	}
}

func expectQuiet(c sim.Cluster) {
	c.T.Helper()
	c.Operator.Writes()
	c.Operator.Start()
	c.Sleep(6 * time.Minute)
	if writes := c.Operator.Writes(); len(writes) > 0 {
		c.T.Errorf("a settled cluster was written to: %v", writes)
	}
}

func failActive(c sim.Cluster) {
	c.Ceph().With(func(s *cephtest.State) { s.FailMgr(s.MgrMap.Active) })
}

func TestBootstrapRestartsNoMgr(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := settle(w.Create(mgrs(2), served, func(s *cephv1.ClusterSpec) { s.Dashboard.SSL = true }))
		if restarts := read(c, func(s *cephtest.State) int { return s.Modules().Restarts }); restarts > 0 {
			w.T.Errorf("the mgrs restarted %d times for their modules", restarts)
		}
		if podOf(c, "a").Spec.NodeName == podOf(c, "b").Spec.NodeName || !has(c, "poddisruptionbudgets/rook-ceph-mgr-pdb") {
			w.T.Error("the mgrs share a node, or have no budget")
		}
		expectOnlyActiveServes(c)
		expectQuiet(c)
	})
}

func TestG1HandEditedLabel(t *testing.T) {
	for name, disable := range map[string]func(*sim.World){
		"by the sidecar":  func(w *sim.World) { w.Operator.Stop() },
		"by the operator": (*sim.World).FreezeMgrSidecars,
	} {
		t.Run(name, func(t *testing.T) {
			sim.Run(t, func(w *sim.World) {
				c := settle(w.Create(mgrs(2), served))
				disable(w)
				for _, role := range []string{"active", "standby"} {
					for _, id := range []string{"a", "b"} {
						sim.Must(w.Kube.Pods.PatchAnyVersion(w.Ctx, podOf(c, id), func(p *corev1.Pod) { p.Labels["mgr_role"] = role }))
					}
					w.Sleep(10 * time.Second)
					expectOnlyActiveServes(c)
				}
			})
		})
	}
}

func TestG1FailoverWhileTheOperatorIsDown(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := settle(w.Create(mgrs(2), served))
		w.Operator.Stop()
		before := active(c)
		failActive(c)
		if w.Sleep(time.Second); active(c) == before {
			w.T.Fatal("there was no failover")
		}
		expectOnlyActiveServes(c)
		expectQuiet(c)

		w.Operator.Stop()
		w.FreezeMgrSidecars()
		failActive(c)
		w.Operator.Start()
		w.Sleep(15 * time.Second)
		expectOnlyActiveServes(c)
	})
}

func TestCutOffMgrLosesItsLabel(t *testing.T) {
	for _, count := range []int{1, 2} {
		sim.Run(t, func(w *sim.World) {
			c := settle(w.Create(mgrs(count), served, func(s *cephv1.ClusterSpec) { s.Mon.Count = 3 }))
			lost := podOf(c, active(c))
			w.Cut(lost.Spec.NodeName)
			w.Sleep(90 * time.Second)
			expectOnlyActiveServes(c)
			if podsWith(c, map[string]string{"mgr_role": "active"})[0].UID == lost.UID {
				w.T.Errorf("of %d mgrs, the lost pod is still labelled active", count)
			}
		})
	}
}

func TestKilledWhileScaling(t *testing.T) {
	sim.KillAfterEachWrite(t, func(w *sim.World, arm func()) {
		c := settle(w.Create(mgrs(1)))
		before := c.Pods()
		arm()
		c.Edit(mgrs(3))
		w.Until("three mgrs run", func() bool { return read(c, func(s *cephtest.State) int { return len(s.MgrMap.GIDs) }) == 3 })
		keys := map[string]bool{}
		for _, id := range []string{"a", "b", "c"} {
			keys[read(c, func(s *cephtest.State) string { return s.Users["mgr."+id].Key })] = true
		}
		if len(keys) != 3 {
			w.T.Error("the mgrs share a key")
		}
		failActive(c)
		c.Edit(mgrs(1))
		settle(c)
		for _, object := range c.Objects(c.Namespace) {
			if strings.Contains(object, "mgr-b") || strings.Contains(object, "mgr-c") || strings.Contains(object, "mgr-pdb") {
				w.T.Errorf("%s is left", object)
			}
		}
		if key := read(c, func(s *cephtest.State) string { return s.Users["mgr.b"].Key + s.Users["mgr.c"].Key }); key != "" {
			w.T.Error("a removed mgr still has its key")
		}
		if active(c) != "a" || !maps.Equal(before, c.Pods()) {
			w.T.Errorf("mgr %q is active, and pods went from %v to %v", active(c), before, c.Pods())
		}
	})
}

func TestLastWorkingMgrIsNotRemoved(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		w.Crash(func(p *sim.Process) error {
			if p.Pod.Labels["mgr"] == "a" {
				return errors.New("out of memory")
			}
			return nil
		})
		c := settle(w.Create(mgrs(2)))
		if message := c.WaitReason(mgr.ReasonMgrNotRunning); !strings.Contains(message, "out of memory") {
			w.T.Errorf("status says %q", message)
		}
		c.Edit(mgrs(1))
		if c.WaitReason(mgr.ReasonMgrRemovalHeld); active(c) != "b" {
			w.T.Fatal("the only working mgr was removed")
		}
		w.Crash(nil)
		w.Until("mgr b is gone", func() bool { return !has(c, "deployments/rook-ceph-mgr-b") && active(c) == "a" })
	})
}

func TestAStandbyTakesOverFromAMgrWhoseProcessHasEnded(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := settle(w.Create(mgrs(2)))
		stopped := active(c)
		lingering := read(c, func(s *cephtest.State) cephtest.Daemon { return *s.Daemons["mgr."+stopped] })
		gid := func() uint64 { return read(c, func(s *cephtest.State) uint64 { return s.MgrMap.GIDs[stopped] }) }
		w.Operator.Stop()
		deployment := sim.Must(w.Kube.Core.AppsV1().Deployments(c.Namespace).Get(w.Ctx, "rook-ceph-mgr-"+stopped, metav1.GetOptions{}))
		deployment.Spec.Template.Spec.NodeSelector = map[string]string{"nowhere": "yes"}
		sim.Must(w.Kube.Deployments.Update(w.Ctx, deployment))
		w.Sleep(time.Minute)
		// The fake notices a stop at once, where the real mons go on counting the mgr as active.
		w.Ceph().With(func(s *cephtest.State) {
			s.Daemons["mgr."+stopped], s.MgrMap.Active, s.MgrMap.GIDs[stopped] = &lingering, stopped, lingering.GID
		})
		if active(c) != stopped || gid() != lingering.GID {
			w.T.Fatalf("the active mgr is %s", active(c))
		}
		w.Operator.Start()
		if w.Sleep(20 * time.Second); active(c) == stopped {
			w.T.Errorf("mgr %s is still active", stopped)
		}
	})
}
