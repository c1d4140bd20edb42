package rollout_test

import (
	"errors"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/rollout"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

func quickFailover(s *cephv1.ClusterSpec) { s.HealthCheck.DaemonHealth.Mon.Timeout = "30s" }

func (r *rig) crashBadPods() {
	r.Crash(func(p *sim.Process) error {
		if p.Pod.Annotations["note"] == "bad" && p.Pod.Spec.RestartPolicy == corev1.RestartPolicyAlways {
			return errors.New("out of memory")
		}
		return nil
	})
}

func TestAFailoverDoesNotLiftTheHalt(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := settled(w, tentacle, quickFailover)
		r.crashBadPods()
		r.Edit(annotate("mon", "bad"))
		w.Until("the mon has left the monmap", func() (left bool) {
			w.Ceph().With(func(s *cephtest.State) { left = len(s.MonMap.Members) == 2 })
			return left
		})
		w.Sleep(7 * time.Minute)
		r.expectRestarts("mon", 1)
		r.Edit(annotate("mon", "good"))
		r.WaitReady()
		r.expectNoOutage()
	})
}

func TestFailoverWorksDuringAnUpgradeAndThenItGoesOn(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := settled(w, reef, quickFailover)
		w.DeleteNode(sim.Must(w.Kube.Pods.List(w.Ctx, r.Namespace, labels.Set{"mon": "c"}))[0].Spec.NodeName)
		r.Edit(useVersion(tentacle))
		r.WaitReady()
		r.expectVersion(tentacle, "tentacle")
		r.expectNoOutage()
	})
}

func TestADaemonThatWasNeverStoppedIsNotAwaited(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := settled(w, tentacle)
		w.Operator.SetFaults(sim.Faults{Fail: func(call sim.Call) error {
			if call.Verb == "update" && call.Resource == "deployments" {
				return errors.New("denied by a webhook")
			}
			return nil
		}})
		r.Edit(annotate("mgr", "1"))
		r.waitFor(pass.ReasonCallFailed, "denied by a webhook")
		w.Operator.Writes()
		w.Sleep(time.Minute)
		if writes := w.Operator.Writes(); len(writes) > 20 {
			w.T.Errorf("%d writes in a minute of retries", len(writes))
		}
		r.Edit(func(s *cephv1.ClusterSpec) { s.Annotations = nil })
		r.WaitReady()
		r.expectRestarts("", 0)
	})
}

func TestAnOSDThatCouldNotStartAgainIsNotStopped(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := settled(w, tentacle, w.AddOSDDisks(1, threeHosts...))
		const keyring = "rook-ceph-osd-1-keyring"
		w.Operator.SetFaults(sim.Faults{Fail: func(call sim.Call) error {
			if call.Verb == "create" && call.Name == keyring {
				return errors.New("over quota")
			}
			return nil
		}})
		if err := w.Kube.Secrets.DeleteNamed(w.Ctx, r.Namespace, keyring); err != nil {
			w.T.Fatal(err)
		}
		r.waitFor(rollout.ReasonNotSafeToStop, keyring)
		r.expectRestarts("", 0)
	})
}

func TestAFailingSidecarIsNoReasonToSkipTheGate(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := settled(w, tentacle)
		for _, pod := range sim.Must(w.Kube.Pods.List(w.Ctx, r.Namespace, labels.Set{kube.LabelApp: "rook-ceph-mon"})) {
			sim.Must(w.Kube.Pods.PatchStatus(w.Ctx, pod, func(pod *corev1.Pod) {
				pod.Status.Conditions = nil
				pod.Status.ContainerStatuses = append(pod.Status.ContainerStatuses, corev1.ContainerStatus{
					Name: "log-collector", State: corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: "CrashLoopBackOff"}},
				})
			}))
		}
		w.Operator.SetFaults(sim.Faults{Fail: func(call sim.Call) error {
			if call.Verb == "ceph" {
				return errors.New("unreachable")
			}
			return nil
		}})
		w.Sleep(time.Minute)
		r.Edit(annotate("mon", "1"))
		w.Sleep(time.Minute)
		r.expectRestarts("", 0)
	})
}
