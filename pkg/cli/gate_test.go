package cli

import (
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/rollout"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

func TestK3PlanNamesAPodThatCannotStart(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		cpus := func(count string) corev1.ResourceList {
			return corev1.ResourceList{corev1.ResourceCPU: resource.MustParse(count)}
		}
		w.EditNode("n1", func(n *corev1.Node) { n.Status.Allocatable = cpus("4") })
		c := w.Create(w.AddOSDDisks(2, "n1"), func(s *cephv1.ClusterSpec) { s.Mon.Count = 1 })
		c.WaitReady()
		r := simulatedRig(w, failOnWrite(w.T))
		request := func(count string) func(*cephv1.ClusterSpec) {
			return func(s *cephv1.ClusterSpec) {
				s.Resources = map[string]corev1.ResourceRequirements{"osd": {Requests: cpus(count)}}
			}
		}
		r.planFor(c.Object(), request("2")).want(w.T, 0, "1. osd.0, osd.1")
		r.planFor(c.Object(), request("3")).want(w.T, 1, "osd.1: ", "3 of cpu", "node n1 has 1 ")
		r.planFor(c.Object(), request("64"), "-o", "json").want(w.T, 1, `"obstacle"`, "64 of cpu")
	})
}

func TestDebugMakesTheGatesChecks(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := w.Create(w.AddOSDDisks(1, "n1", "n2", "n3", "n4"))
		c.WaitReady()
		w.Sleep(time.Minute)
		r := simulatedRig(w, sim.Hooks{})
		refused := func(daemon string, says ...string) {
			w.T.Helper()
			r.run("debug", "start", daemon, "--yes").want(w.T, 1, append(says, "was not stopped", "--force")...)
		}

		c.Edit(func(s *cephv1.ClusterSpec) { s.Annotations = map[string]map[string]string{"osd": {"note": "1"}} })
		c.WaitReason(rollout.ReasonRestarting)
		refused("mon.a", "a rollout is under way")
		refused("osd.3", "a rollout is under way")
		c.WaitReady()
		w.Sleep(time.Minute)

		w.EditNode("n1", func(n *corev1.Node) { n.Spec.Unschedulable = true })
		w.Evict(w.PodsWith("rook-ceph-osd")[0])
		c.WaitReason("Draining")
		refused("mon.a", "host n1 is being drained")
		refused("osd.3", "host n1 is being drained")
		w.EditNode("n1", func(n *corev1.Node) { n.Spec.Unschedulable = false })
		w.Sleep(2 * time.Minute)

		// Ceph still counts a daemon whose pod has just ended.
		w.Operator.Stop()
		for app, other := range map[string]string{"rook-ceph-mon": "mon.c", "rook-ceph-osd": "osd.3"} {
			sim.Must(w.Kube.Pods.PatchStatus(w.Ctx, w.PodsWith(app)[0], func(pod *corev1.Pod) {
				pod.Status.Conditions, pod.Status.ContainerStatuses, pod.Status.Phase = nil, nil, corev1.PodPending
			}))
			refused(other, "Ceph has yet to notice")
		}
	})
}

func TestDebugAsksAboutARunningPodThatIsNotReady(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := w.Create(func(s *cephv1.ClusterSpec) { s.Mon.Count = 1 })
		c.WaitReady()
		sim.Must(w.Kube.Pods.PatchStatus(w.Ctx, w.PodsWith("rook-ceph-mon")[0], func(pod *corev1.Pod) { pod.Status.Conditions = nil }))
		w.Sleep(time.Second)
		simulatedRig(w, sim.Hooks{}).run("debug", "start", "mon.a", "--yes").want(w.T, 1, "cannot spare it")
		if len(w.PodsWith("rook-ceph-mon")) == 0 {
			w.T.Error("the mon was stopped")
		}
	})
}
