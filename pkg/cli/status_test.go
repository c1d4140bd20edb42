package cli

import (
	"context"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/cli/inspect"
	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// daemonObjects returns a daemon's Deployment and its ready pod.
func daemonObjects(kind, id, node string) []runtime.Object {
	labels := func() map[string]string {
		return map[string]string{"app": "rook-ceph-" + kind, "rook_cluster": testNamespace, "ceph_daemon_id": id}
	}
	name := "rook-ceph-" + kind + "-" + id
	spec := corev1.PodSpec{NodeName: node, Volumes: []corev1.Volume{{Name: "data"}}, Containers: []corev1.Container{
		{
			Name: kind, Image: "ceph", Args: []string{"run"},
			LivenessProbe: &corev1.Probe{}, VolumeMounts: []corev1.VolumeMount{{Name: "data"}},
		},
		{Name: "log-collector"},
	}}
	return []runtime.Object{
		&appsv1.Deployment{
			ObjectMeta: metav1.ObjectMeta{Namespace: testNamespace, Name: name, Labels: labels()},
			Spec: appsv1.DeploymentSpec{
				Replicas: new(int32(1)), Selector: &metav1.LabelSelector{MatchLabels: labels()},
				Template: corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: labels()}, Spec: spec},
			},
			Status: appsv1.DeploymentStatus{Replicas: 1, UpdatedReplicas: 1, ReadyReplicas: 1},
		},
		&corev1.Pod{
			ObjectMeta: metav1.ObjectMeta{Namespace: testNamespace, Name: name + "-x", Labels: labels()},
			Spec:       spec,
			Status: corev1.PodStatus{
				Phase: corev1.PodRunning, Conditions: []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue}},
				ContainerStatuses: []corev1.ContainerStatus{{Name: kind}},
			},
		},
	}
}

func crashingDaemon(kind, id, node string) []runtime.Object {
	objects := daemonObjects(kind, id, node)
	objects[0].(*appsv1.Deployment).Status.ReadyReplicas = 0
	objects[1].(*corev1.Pod).Status = corev1.PodStatus{Phase: corev1.PodRunning, ContainerStatuses: []corev1.ContainerStatus{{
		Name: kind, RestartCount: 7, State: corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: "CrashLoopBackOff"}},
		LastTerminationState: corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{ExitCode: 1, Message: "disk\nis gone"}},
	}}}
	return objects
}

func blockedCluster() *cephv1.CephCluster {
	cluster := readyCluster()
	cluster.Status.Phase, cluster.Status.Message = cephv1.PhaseProgressing, "mon d fits no node; add one"
	cluster.Status.Ceph = cephv1.CephStatus{
		Health: "HEALTH_WARN", Details: map[string]cephv1.HealthMessage{"OSD_DOWN": {Message: "1 osds down"}},
		Capacity: cephv1.Capacity{BytesTotal: 4 << 30, BytesUsed: 1 << 30, BytesAvailable: 3 << 30},
	}
	cluster.Status.Conditions = []cephv1.Condition{
		{Type: cephv1.ConditionReady, Status: corev1.ConditionFalse},
		{Type: "MonsReady", Status: corev1.ConditionFalse, Reason: "NoNode", Message: cluster.Status.Message},
		{Type: "MgrsReady", Status: corev1.ConditionTrue},
	}
	return cluster
}

func TestStatusSaysWhatIsWrong(t *testing.T) {
	pool := &cephv1.CephBlockPool{ObjectMeta: metav1.ObjectMeta{Namespace: testNamespace, Name: "fast"}}
	pool.Status.Phase, pool.Status.Message = cephv1.PhaseFailure, "no OSD has class nvme"
	r := newRig(t, slices.Concat([]runtime.Object{blockedCluster(), runningOperator(), pool},
		daemonObjects("osd", "10", "n1"), crashingDaemon("osd", "2", "n2"), daemonObjects("mon", "a", "n3"))...)
	res := r.run("status")
	res.want(t, 0, "Progressing", "HEALTH_WARN", "OSD_DOWN: 1 osds down", "1.0 GiB of 4.0 GiB used (25%)", "mon 1/1, osd 1/2",
		"osd.2   n2    7         CrashLoopBackOff", "disk is gone", "MonsReady (NoNode): mon d fits no node; add one",
		"CephBlockPool/fast (Failure): no OSD has class nvme")
	if strings.Contains(res.out, "\x1b") || strings.Contains(res.out, "Operator") {
		t.Errorf("colour or a word about a running operator:\n%s", res.out)
	}
	var got inspect.Overview
	if err := json.Unmarshal([]byte(r.run("status", "-o", "json").out), &got); err != nil {
		t.Fatal(err)
	}
	names := sliceutil.Map(got.Daemons, func(d inspect.DaemonState) string { return d.Name })
	if !slices.Equal(names, []string{"mon.a", "osd.2", "osd.10"}) || len(got.Waiting) != 2 {
		t.Errorf("got %+v", got)
	}
	if writes := r.writes(); len(writes) > 0 {
		t.Errorf("status wrote: %v", writes)
	}
}

func TestStatusWarnsThatItIsStale(t *testing.T) {
	stopped, edited := runningOperator(), readyCluster()
	stopped.Spec.Replicas, stopped.Status.ReadyReplicas = new(int32(0)), 0
	edited.Generation++
	newRig(t, edited, stopped).run("status").
		want(t, 0, "scale deployment corvid-operator --replicas=1", "as it last saw them", "has not reported on the latest spec")
	newRig(t, readyCluster()).run("status").want(t, 0, "operator is not installed")
}

func TestAnotherNamespacesOperatorIsNotTakenForOurs(t *testing.T) {
	watching := func(namespace, watched string, ready int32) *appsv1.Deployment {
		operator := runningOperator()
		operator.Namespace, operator.Status.ReadyReplicas = namespace, ready
		operator.Spec.Template.Spec.Containers[0].Env = []corev1.EnvVar{{Name: session.WatchVariable, Value: watched}}
		return operator
	}
	theirs, ours := watching("theirs", "x,y", 1), watching("ours", "x, "+testNamespace, 0)
	newRig(t, readyCluster(), theirs).run("status").want(t, 0, "not installed for namespace rook-ceph")
	newRig(t, readyCluster(), theirs, ours).run("wait").want(t, 0, "may be out of date", "kubectl -n ours describe")
}

func TestStatusOfALargeClusterFitsAScreen(t *testing.T) {
	objects := append(crashingDaemon("osd", "500", "n2"), readyCluster(), runningOperator())
	for id := range 500 {
		objects = append(objects, daemonObjects("osd", strconv.Itoa(id), "n1")...)
	}
	r := newRig(t, objects...)
	res := r.run("status")
	res.want(t, 0, "osd 500/501", "osd.500", "(500 more with --all)")
	if lines := strings.Count(res.out, "\n"); lines > 24 {
		t.Errorf("%d lines", lines)
	}
	r.run("status", "--all").want(t, 0, "osd.499")
}

// later changes the CephCluster after a delay.
func (r *rig) later(delay time.Duration, cluster *cephv1.CephCluster) {
	time.AfterFunc(delay, func() {
		if _, err := r.rook.CephV1().CephClusters(testNamespace).Update(r.t.Context(), cluster, metav1.UpdateOptions{}); err != nil {
			r.t.Error(err)
		}
	})
}

func TestWatchPrintsEachChangeOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, blockedCluster(), runningOperator())
		r.later(11*time.Second, readyCluster())
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		a := session.NewApp()
		a.Connect = func() (*session.Connection, error) { return r.Connection, nil }
		res := runApp(ctx, a, strings.NewReader(""), "status", "--watch")
		res.want(t, 0, "HEALTH_WARN", "HEALTH_OK")
		if screens := strings.Count(res.out, "Cluster:"); screens != 2 {
			t.Errorf("%d screens", screens)
		}
	})
}

func TestWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, blockedCluster(), runningOperator())
		r.run("wait", "--timeout", "10s").want(t, 1, "corvid: timed out after 10s: Progressing: mon d fits no node; add one")
		r.later(5*time.Second, readyCluster())
		r.run("wait").want(t, 0, "mon d fits no node", "is Ready")

		edited := readyCluster()
		edited.Generation++
		newRig(t, edited, runningOperator()).run("wait", "--timeout", "10s").want(t, 1, "has not reported on the latest spec")
		newRig(t, edited).run("wait", "--timeout", "10s").want(t, 1, "operator is not installed")
	})
}
