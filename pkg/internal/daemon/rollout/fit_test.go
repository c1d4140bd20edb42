package rollout_test

import (
	"errors"
	"maps"
	"slices"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/rollout"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

func cpus(count string) corev1.ResourceList {
	return corev1.ResourceList{corev1.ResourceCPU: resource.MustParse(count)}
}

func request(role, count string) func(*cephv1.ClusterSpec) {
	return func(s *cephv1.ClusterSpec) {
		s.Resources = map[string]corev1.ResourceRequirements{role: {Requests: cpus(count)}}
	}
}

func oneMon(s *cephv1.ClusterSpec) { s.Mon.Count = 1 }

func giveNodes(w *sim.World, count string) {
	for _, name := range []string{"n1", "n2", "n3", "n4"} {
		w.EditNode(name, func(n *corev1.Node) { n.Status.Allocatable = cpus(count) })
	}
}

func taintNodes(w *sim.World) {
	for _, name := range []string{"n1", "n2", "n3", "n4"} {
		w.EditNode(name, func(n *corev1.Node) {
			n.Spec.Taints = []corev1.Taint{{Key: "gpu", Effect: corev1.TaintEffectNoSchedule}}
		})
	}
}

// shunOthers is a rule that the gate does not work out, and that no node of a running cluster meets.
func shunOthers(role string) func(*cephv1.ClusterSpec) {
	return func(s *cephv1.ClusterSpec) {
		s.Placement = map[string]cephv1.Placement{role: {PodAntiAffinity: &corev1.PodAntiAffinity{
			RequiredDuringSchedulingIgnoredDuringExecution: []corev1.PodAffinityTerm{
				{LabelSelector: &metav1.LabelSelector{}, TopologyKey: corev1.LabelHostname},
			},
		}}}
	}
}

func TestK3NoDaemonStopsWhoseNextPodCannotStart(t *testing.T) {
	for name, tc := range map[string]struct {
		fault func(*rig)
		says  []string
	}{
		"requests": {func(r *rig) { r.Edit(request("osd", "64")) }, []string{"osd.0", "64 of cpu", "has 4 "}},
		"limits alone": {func(r *rig) {
			r.Edit(func(s *cephv1.ClusterSpec) {
				s.Resources = map[string]corev1.ResourceRequirements{"mon": {Limits: cpus("5")}}
			})
		}, []string{"mon.a", "5 of cpu"}},
		"another workload": {func(r *rig) {
			pods := r.Kube.Core.CoreV1().Pods("other")
			sim.Must(pods.Create(r.Ctx, &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: "big"}, Spec: corev1.PodSpec{
				NodeName:   "n1",
				Containers: []corev1.Container{{Name: "app", Resources: corev1.ResourceRequirements{Requests: cpus("3")}}},
			}}, metav1.CreateOptions{}))
			r.Edit(request("osd", "2"))
		}, []string{"node n1 has 1 "}},
		"affinity": {func(r *rig) {
			r.Edit(func(s *cephv1.ClusterSpec) {
				s.Placement = map[string]cephv1.Placement{"mgr": {NodeAffinity: &corev1.NodeAffinity{
					RequiredDuringSchedulingIgnoredDuringExecution: &corev1.NodeSelector{NodeSelectorTerms: []corev1.NodeSelectorTerm{{
						MatchExpressions: []corev1.NodeSelectorRequirement{{Key: "role", Operator: corev1.NodeSelectorOpExists}},
					}}},
				}}}
			})
		}, []string{"mgr.a", "no node matches"}},
		"taints": {func(r *rig) {
			taintNodes(r.World)
			r.Edit(annotate("mgr", "1"))
		}, []string{"mgr.a", "taint gpu"}},
		"taints that the cache has yet to show": {func(r *rig) {
			r.Operator.SetFaults(sim.Faults{Lag: 5 * time.Second, Fail: func(call sim.Call) error {
				if call.Verb == "create" && call.Resource == "pods" { // the gate's trial of the next pod
					taintNodes(r.World)
				}
				return nil
			}})
			r.Edit(annotate("mgr", "1"))
		}, []string{"mgr.a", "taint gpu"}},
		"admission": {func(r *rig) {
			r.Operator.SetFaults(sim.Faults{Fail: func(call sim.Call) error {
				if call.Verb == "create" && call.Resource == "pods" {
					return apierrors.NewForbidden(corev1.Resource("pods"), call.Name,
						errors.New("no PriorityClass with name high was found"))
				}
				return nil
			}})
			r.Edit(func(s *cephv1.ClusterSpec) { s.PriorityClassNames = map[string]string{"mgr": "high"} })
		}, []string{"mgr.a", "no PriorityClass with name high"}},
		"a key of a ConfigMap": {func(r *rig) {
			override, _, err := r.Kube.ConfigMaps.Live(r.Ctx, r.Namespace, daemon.OverrideName)
			sim.Must(r.Kube.ConfigMaps.Patch(r.Ctx, sim.Must(override, err), func(c *corev1.ConfigMap) { c.Data = nil }))
			r.Edit(annotate("mgr", "1"))
		}, []string{"ConfigMap rook-config-override", `"config"`}},
	} {
		t.Run(name, func(t *testing.T) {
			sim.Run(t, func(w *sim.World) {
				giveNodes(w, "4")
				r := settled(w, tentacle, oneMon, w.AddOSDDisks(1, threeHosts...))
				tc.fault(r)
				w.Sleep(2 * time.Minute)
				r.expectRestarts("", 0)
				r.waitFor("NextPodCannotStart", tc.says...)
			})
		})
	}
}

func TestK3AnOldPodLeavesItsRoomToTheNext(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		giveNodes(w, "4")
		r := settled(w, tentacle, oneMon, w.AddOSDDisks(3, threeHosts...), request("osd", "1"))
		// Each OSD could grow alone, but only two of a node's three can.
		r.Edit(request("osd", "1500m"))
		r.waitFor("NextPodCannotStart", "1500m of cpu")
		if len(r.restarts("osd")) < 2 ||
			slices.ContainsFunc(w.PodsWith("rook-ceph-osd"), func(p *corev1.Pod) bool { return p.Spec.NodeName == "" }) {
			w.T.Fatalf("restarted %v\n%s", r.restarts(""), w.Describe())
		}
		giveNodes(w, "5")
		r.WaitReady()
		r.expectRestarts("osd", 9)
		r.expectNoOutage()

		w.Sleep(time.Minute)
		w.Operator.Calls()
		w.Sleep(10 * time.Minute)
		for _, call := range w.Operator.Calls() {
			// Pods of all namespaces are listed now and then, in the search for Rook's operator.
			if call.Resource == "nodes" || call.Resource == "resourcequotas" || call.Resource == "pods" && call.Namespace != "" {
				w.T.Fatalf("at rest the operator made the call %s", call)
			}
		}
	})
}

func TestK3ADaemonThatIsDownGetsNoPodThatCannotStart(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		giveNodes(w, "4")
		r := settled(w, tentacle, w.AddOSDDisks(1, threeHosts...))
		w.EditNode("n2", func(n *corev1.Node) { n.Spec.Unschedulable = true })
		for _, pod := range w.PodsWith("rook-ceph-osd") {
			if pod.Spec.NodeName == "n2" && !w.Evict(pod) {
				w.T.Fatal("the OSD cannot be evicted")
			}
		}
		w.Sleep(time.Minute)
		r.Edit(request("osd", "64"))
		w.Sleep(time.Minute)
		r.expectRestarts("", 0)
	})
}

func TestK3APodThatNeverRanGivesWayToTheLastThatDid(t *testing.T) {
	sim.KillAfterEachWrite(t, func(w *sim.World, arm func()) {
		r := settled(w, tentacle, w.AddOSDDisks(1, "n1", "n2", "n3", "n4"), oneMon, func(s *cephv1.ClusterSpec) { s.Mgr.Count = 2 })
		osds := w.PodsWith("rook-ceph-osd")
		arm()
		r.Edit(func(s *cephv1.ClusterSpec) { shunOthers("mgr")(s); annotate("osd", "1")(s) })
		r.waitFor("RolledBack", "mgr.", "fits no node")
		r.linger()
		r.waitFor("RolledBack", "mgr.")
		if slices.ContainsFunc(w.PodsWith("rook-ceph-mgr"), func(p *corev1.Pod) bool { return !daemon.MainRuns(p) }) ||
			w.PodsWith("rook-ceph-osd")[0].UID != osds[0].UID {
			w.T.Fatalf("a mgr is away, or the rollout went on:\n%s", w.Describe())
		}
		r.expectRestarts("osd", 0)
		if got := slices.Compact(r.restarts("mgr")); len(got) > 1 {
			w.T.Fatalf("restarted %v", got)
		}
		w.Operator.KillAfter(0)
		r.Edit(func(s *cephv1.ClusterSpec) { s.Placement = nil })
		r.WaitReady()
		r.expectRestarts("osd", 4)
	})
}

func TestK3ARestartAskedForTriesAgain(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := settled(w, tentacle, w.AddOSDDisks(1, "n1", "n2", "n3", "n4"), oneMon)
		r.Edit(shunOthers("mgr"))
		r.waitFor("RolledBack", "mgr.a")
		w.AddNode("n5")
		w.Sleep(5 * time.Minute)
		r.expectRestarts("mgr", 2)
		r.editDeployment("mgr-a", func(d *appsv1.Deployment) { d.Annotations[rollout.AnnotationRestart] = "now" })
		w.Until("the mgr is tried again", func() bool { return len(r.restarts("mgr")) == 3 })
		r.WaitReady()
	})
}

func (r *rig) record() *corev1.ConfigMap {
	record, _, err := r.Kube.ConfigMaps.Live(r.Ctx, r.Namespace, "corvid-rollout")
	return sim.Must(record, err)
}

// putBack restores the gate's record while the operator is down.
func (r *rig) putBack(old *corev1.ConfigMap) {
	r.Operator.Stop()
	if err := r.Kube.ConfigMaps.DeleteNamed(r.Ctx, r.Namespace, old.Name); err != nil {
		r.T.Fatal(err)
	}
	old.ResourceVersion = ""
	sim.Must(r.Kube.ConfigMaps.Create(r.Ctx, old))
}

func TestAnOldRecordDoesNotLiftTheHalt(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := settled(w, tentacle, oneMon, func(s *cephv1.ClusterSpec) { s.Mgr.Count = 2 })
		r.Edit(annotate("mgr", "good"))
		w.Until("a mgr restarts", func() bool { return len(r.restarts("")) == 1 })
		old := r.record()
		r.WaitReady()
		r.crashBadPods()
		r.Edit(annotate("mgr", "bad"))
		r.waitFor(rollout.ReasonDaemonNotBack)
		r.putBack(old)
		w.Operator.Start()
		w.Sleep(2 * time.Minute)
		r.expectRestarts("", 3)
		r.waitFor(rollout.ReasonDaemonNotBack)
	})
}

func TestAnOldRecordStopsNoDaemonUnasked(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := settled(w, tentacle, oneMon, w.AddOSDDisks(1, threeHosts...))
		r.Edit(annotate("osd", "1"))
		w.Until("the last OSD restarts", func() bool { return len(r.restarts("")) == 3 })
		old := r.record()
		r.WaitReady()
		before := r.Pods()
		r.putBack(old)
		r.Edit(annotate("osd", "2"))
		w.Operator.SetFaults(sim.Faults{Fail: func(call sim.Call) error {
			if call.Verb == "ceph" {
				return errors.New("unreachable")
			}
			return nil
		}})
		w.Operator.Start()
		w.Sleep(time.Minute)
		if !maps.Equal(before, r.Pods()) {
			w.T.Errorf("without Ceph's consent the restarts came to %v", r.restarts(""))
		}
	})
}
