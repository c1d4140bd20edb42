package cli

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	clienttesting "k8s.io/client-go/testing"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/cli/operate"
	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/rollout"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

func (r *rig) deployment(name string) *appsv1.Deployment {
	r.t.Helper()
	deployment, err := r.core.AppsV1().Deployments(testNamespace).Get(r.t.Context(), name, metav1.GetOptions{})
	if err != nil {
		r.t.Fatal(err)
	}
	return deployment
}

func (r *rig) podsOf(app string) []*corev1.Pod {
	r.t.Helper()
	pods, err := r.Kube.Pods.ListLive(r.t.Context(), testNamespace, map[string]string{kube.LabelApp: app})
	if err != nil {
		r.t.Fatal(err)
	}
	return pods
}

// newPodsGet plays the kubelet for the pods that a command makes.
func (r *rig) newPodsGet(status corev1.PodStatus) {
	r.core.PrependReactor("create", "pods", func(action clienttesting.Action) (bool, runtime.Object, error) {
		action.(clienttesting.CreateAction).GetObject().(*corev1.Pod).Status = status
		return false, nil, nil
	})
}

func TestRestartAsksOnceAndFollows(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, slices.Concat([]runtime.Object{readyCluster(), runningOperator()},
			daemonObjects("osd", "0", "n1"), daemonObjects("mon", "a", "n1"))...)
		r.run("restart", "osd", "osd.9").wantOneLineError(t, `no daemon "osd.9"`)
		r.run("restart", "all", "--dry-run").want(t, 0, "would restart mon.a, osd.0")
		r.run("restart", "osd", "--timeout", "5s").want(t, 1, "timed out after 5s: 0 of 1 restarted")

		osd := r.deployment("rook-ceph-osd-0")
		osd.Spec.Template.Annotations = map[string]string{rollout.AnnotationRestart: osd.Annotations[rollout.AnnotationRestart]}
		time.AfterFunc(5*time.Second, func() {
			if err := r.core.Tracker().Update(appsv1.SchemeGroupVersion.WithResource("deployments"), osd, testNamespace); err != nil {
				t.Error(err)
			}
		})
		r.run("restart", "osd.0", "--timeout", "1m").want(t, 0, "Restarted 1 daemon.")
		if diff := cmp.Diff([]string{"patch deployments"}, r.writes()); diff != "" {
			t.Error(diff)
		}
	})
}

func monRig(t *testing.T, mons int) *rig {
	t.Helper()
	r := newRig(t, append(daemonObjects("mon", "a", "n1"), readyCluster())...)
	cluster, target := cephtest.Running(t, cephtest.Shape{Mons: mons})
	r.DialCeph = func(ctx context.Context) (ceph.Conn, error) { return cluster.Dial(ctx, target) }
	r.newPodsGet(corev1.PodStatus{Phase: corev1.PodRunning})
	return r
}

func TestDebugStopsNothingUnasked(t *testing.T) {
	r := monRig(t, 1)
	r.run("debug", "start", "mon.a", "--dry-run").want(t, 0, "This would", "nothing was changed")
	r.stdin = "mon.b\n"
	r.run("debug", "start", "mon.a").want(t, 1, "not confirmed")
	r.stdin = "mon.a\r\n"
	r.run("debug", "start", "mon.a").want(t, 1, "cannot spare it", "--force")
	if writes := r.writes(); len(writes) > 0 {
		t.Errorf("wrote: %v", writes)
	}
}

func TestDebugAsksCephAboutADaemonThatCameUpDuringTheQuestion(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := monRig(t, 1)
		down, listed := r.deployment("rook-ceph-mon-a"), false
		down.Status.ReadyReplicas = 0
		r.core.PrependReactor("list", "deployments", func(clienttesting.Action) (bool, runtime.Object, error) {
			first := !listed
			listed = true
			return first, &appsv1.DeploymentList{Items: []appsv1.Deployment{*down}}, nil
		})
		r.stdin = "mon.a\n"
		r.run("debug", "start", "mon.a").want(t, 1, "cannot spare it")
		if writes := r.writes(); len(writes) > 0 {
			t.Errorf("wrote: %v", writes)
		}
	})
}

func TestDebugSwapsAndSwapsBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := monRig(t, 3)
		before := r.deployment("rook-ceph-mon-a")
		r.run("debug", "start", "mon.a", "--yes").want(t, 1, "waiting for pod rook-ceph-mon-a-x on node n1 to stop")
		if len(r.podsOf(operate.DebugApp)) > 0 {
			t.Fatal("the idle pod started beside the daemon")
		}
		if err := r.Kube.Pods.Delete(t.Context(), r.podsOf("rook-ceph-mon")[0]); err != nil {
			t.Fatal(err)
		}
		r.run("debug", "start", "mon.a", "--yes").want(t, 0, "exec -it rook-ceph-mon-a-debug")
		idle, stopped := r.podsOf(operate.DebugApp)[0].Spec, r.deployment(before.Name)
		if main := idle.Containers[0]; len(idle.Containers) != 1 || main.LivenessProbe != nil ||
			main.Command[0] != "sleep" || len(main.VolumeMounts) != 1 {
			t.Errorf("idle pod: %+v", idle)
		}
		if !kube.Paused(stopped) || *stopped.Spec.Replicas != 0 {
			t.Errorf("the daemon is not paused and stopped: %+v", stopped)
		}
		r.run("status").want(t, 0, "corvid debug stop mon.a")
		r.run("restart", "mon").wantOneLineError(t, "end its debugging")

		r.run("debug", "stop", "mon.a").want(t, 0, "starting again")
		r.run("debug", "stop", "mon.a").want(t, 0, "not being debugged")
		after := r.deployment(before.Name)
		if diff := cmp.Diff(before.Spec, after.Spec) + cmp.Diff(before.Labels, after.Labels); diff != "" ||
			len(r.podsOf(operate.DebugApp)) > 0 {
			t.Errorf("not as before: %s", diff)
		}
	})
}

func monEndpoints() *corev1.ConfigMap {
	return &corev1.ConfigMap{
		ObjectMeta: metav1.ObjectMeta{Namespace: testNamespace, Name: identity.EndpointsName},
		Data:       map[string]string{"data": "a=192.0.2.1:3300"},
	}
}

func TestToolsPassEverythingThroughAndLeaveNoPod(t *testing.T) {
	r := newRig(t, readyCluster(), monEndpoints())
	r.newPodsGet(corev1.PodStatus{Phase: corev1.PodRunning})
	var argv []string
	r.Exec = func(_ context.Context, _ *corev1.Pod, command session.PodCommand) error {
		argv = command.Argv
		_, err := io.Copy(command.Out, command.In)
		return errors.Join(err, session.ExitCode(22))
	}
	r.stdin = "\x00data"
	args := []string{"rados", "-n", "client.x", "-s", "--help", "a b; $(c)", "-"}
	if res := r.run(append([]string{"-n", testNamespace}, args...)...); res != (result{code: 22, out: r.stdin}) ||
		!slices.Equal(argv, args) {
		t.Errorf("got %+v from %q", res, argv)
	}
	if diff := cmp.Diff([]string{"create pods", "delete pods"}, r.writes()); diff != "" {
		t.Error(diff)
	}
}

func TestAToolsPodThatCannotStartIsExplainedAndRemoved(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, readyCluster(), monEndpoints())
		r.newPodsGet(corev1.PodStatus{Conditions: []corev1.PodCondition{
			{
				Type: corev1.PodScheduled, Status: corev1.ConditionFalse,
				Reason: corev1.PodReasonUnschedulable, Message: "all nodes are tainted",
			},
		}})
		res := r.run("ceph", "status")
		if res.code != 1 || strings.Count(res.errOut, "all nodes are tainted") != 2 || len(r.podsOf(session.ToolsApp)) > 0 {
			t.Errorf("got %+v", res)
		}
	})
}
