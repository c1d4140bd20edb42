package rollout_test

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/rollout"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

func TestDaemonsRestartInOrderWithoutAnOutage(t *testing.T) {
	for name, faults := range map[string]sim.Faults{
		"calm": {}, "stale caches and failed calls": {Seed: 7, Lag: 8 * time.Second, FailRate: 0.03},
	} {
		t.Run(name, func(t *testing.T) {
			sim.Run(t, func(w *sim.World) {
				r := settled(w, tentacle, w.AddOSDDisks(2, threeHosts...), func(s *cephv1.ClusterSpec) { s.Mgr.Count = 2 })
				var leader, active string
				w.Ceph().With(func(s *cephtest.State) { leader, active = s.Quorum[0], s.MgrMap.Active })
				w.Operator.SetFaults(faults)
				r.Edit(annotate("all", "1"))
				r.waitFor(rollout.ReasonRestarting, "OSDs ", " of 6")
				if status := r.Object().Status; cephv1.FindCondition(status.Conditions, cephv1.ConditionUpdating) == nil ||
					!strings.HasPrefix(status.Message, "OSDs ") {
					w.T.Errorf("in mid-rollout:\n%s", w.Describe())
				}
				r.WaitReady()
				r.expectRestarts("", 11)
				r.expectNoOutage()
				order := r.restarts("")
				if !slices.IsSortedFunc(order, func(a, b string) int { return rank(a) - rank(b) }) ||
					order[2] != "mon-"+leader || order[4] != "mgr-"+active {
					w.T.Errorf("order %v with leader %s and active mgr %s", order, leader, active)
				}
			})
		})
	}
}

func rank(name string) int { return slices.Index([]string{"mon", "mgr", "osd"}, name[:3]) }

func TestOSDsOfOneHostRestartTogetherUpToTheLimit(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := settled(w, tentacle, w.AddOSDDisks(3, threeHosts...), func(s *cephv1.ClusterSpec) { s.Storage.OSDMaxUpdatesInParallel = 2 })
		r.Edit(annotate("osd", "1"))
		var batches []int
		for done := 0; done < 9; {
			w.Until("more OSDs restart", func() bool { return len(r.restarts("osd")) > done })
			batches = append(batches, len(r.restarts("osd"))-done)
			done = len(r.restarts("osd"))
		}
		r.WaitReady()
		r.expectNoOutage()
		if batches[0] != 1 || slices.Max(batches) != 2 {
			w.T.Errorf("batches of %v", batches)
		}
	})
}

func TestACorrectedSpecReachesTheDaemonThatDidNotReturn(t *testing.T) {
	for _, mons := range []int{3, 1} {
		sim.Run(t, func(w *sim.World) {
			r := settled(w, tentacle, func(s *cephv1.ClusterSpec) { s.Mon.Count = mons })
			r.crashBadPods()
			r.Edit(annotate("all", "bad"))
			r.waitFor(rollout.ReasonDaemonNotBack, "mon.", "out of memory")
			w.Sleep(2 * time.Minute)
			r.expectRestarts("", 1)
			r.Edit(func(s *cephv1.ClusterSpec) { s.Annotations = nil })
			r.WaitReady()
			if order := r.restarts(""); len(order) != 2 || order[0] != order[1] {
				w.T.Errorf("with %d mons, restarted %v", mons, order)
			}
		})
	}
}

func TestAClusterThatCanSpareNothingStillRolls(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := settled(w, tentacle, w.AddOSDDisks(3, "n1"), func(s *cephv1.ClusterSpec) { s.Mon.Count = 1 })
		w.Ceph().With(func(s *cephtest.State) {
			for _, pool := range s.OSDMap.Pools {
				pool.Size, pool.MinSize = 1, 1
			}
		})
		r.Edit(annotate("osd", "1"))
		r.waitFor(rollout.ReasonUnguardedRestart, "no copy to spare")
		r.WaitReady()
		r.expectRestarts("osd", 3)
	})
}

func TestAPausedDaemonIsLeftOut(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := settled(w, tentacle, w.AddOSDDisks(1, threeHosts...))
		r.editDeployment("osd-1", func(d *appsv1.Deployment) { d.Labels[kube.LabelPaused] = "" })
		r.Edit(annotate("osd", "1"))
		r.WaitReady()
		r.waitFor(rollout.ReasonDaemonPaused, "rook-ceph-osd-1")
		if diff := cmp.Diff([]string{"osd-0", "osd-2"}, slices.Sorted(slices.Values(r.restarts("")))); diff != "" {
			w.T.Error(diff)
		}
	})
}

func TestADeadNodeHoldsNoRolloutForEver(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := settled(w, tentacle, w.AddOSDDisks(1, "n1", "n2", "n3", "n4"))
		w.Cut("n4")
		w.Sleep(11 * time.Minute) // Ceph marks the OSD out
		w.Ceph().With(func(s *cephtest.State) {
			for _, osd := range s.OSDMap.OSDs {
				osd.In = osd.Up
			}
		})
		r.Edit(annotate("osd", "1"))
		w.Until("every OSD has the new template", func() bool { return len(r.restarts("osd")) == 4 })
		w.Sleep(3 * time.Minute)
		for _, pod := range sim.Must(w.Kube.Pods.List(w.Ctx, r.Namespace, nil)) {
			if pod.DeletionTimestamp != nil {
				w.T.Errorf("%s is still terminating", pod.Name)
			}
		}
		w.Heal("n4")
		r.WaitReady()
	})
}

func TestANewCorvidRestartsNothingUntilAsked(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := settled(w, tentacle, w.AddOSDDisks(1, threeHosts...))
		pods := r.Pods()
		w.Operator.Image += "-2"
		w.Operator.Start()
		w.Sleep(6 * time.Minute)
		if older := r.Object().Status.Rollout.OlderPods; older != 7 || !maps.Equal(pods, r.Pods()) {
			w.T.Fatalf("%d older pods, restarts %v", older, r.restarts(""))
		}
		r.editDeployment("osd-2", func(d *appsv1.Deployment) {
			metav1.SetMetaDataAnnotation(&d.ObjectMeta, rollout.AnnotationRestart, "now")
		})
		w.Sleep(2 * time.Minute)
		if older := r.Object().Status.Rollout.OlderPods; older != 6 || !slices.Equal(r.restarts(""), []string{"osd-2"}) {
			w.T.Errorf("%d older pods, restarts %v", older, r.restarts(""))
		}
	})
}

func TestADaemonOnACordonedNodeIsNotStopped(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := settled(w, tentacle, w.AddOSDDisks(1, threeHosts...))
		w.EditNode("n1", func(n *corev1.Node) { n.Spec.Unschedulable = true })
		r.Edit(annotate("osd", "1"))
		r.waitFor(rollout.ReasonNotSafeToStop, "node n1 is cordoned")
		r.expectRestarts("osd", 2)
		w.EditNode("n1", func(n *corev1.Node) { n.Spec.Unschedulable = false })
		r.WaitReady()
		r.expectRestarts("osd", 3)
	})
}
