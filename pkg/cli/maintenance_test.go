package cli

import (
	"slices"
	"testing"
	"testing/synctest"

	"github.com/google/uuid"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	clienttesting "k8s.io/client-go/testing"

	"github.com/corvid-operator/corvid/pkg/internal/cli/operate"
	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/drain"
)

func twoNodesWithPods() []runtime.Object {
	var objects []runtime.Object
	for _, node := range []string{"n1", "n2"} {
		objects = append(objects, &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: node}}, &corev1.Pod{
			ObjectMeta: metav1.ObjectMeta{
				Namespace: testNamespace, Name: "osd-on-" + node, Labels: map[string]string{"rook_cluster": testNamespace},
			},
			Spec: corev1.PodSpec{NodeName: node},
		})
	}
	return objects
}

func (r *rig) cordoned(name string) bool {
	node, _, err := r.Kube.Nodes.Live(r.t.Context(), "", name)
	if err != nil {
		r.t.Fatal(err)
	}
	return node.Spec.Unschedulable
}

func TestMaintenanceThatIsRefusedLeavesNothingBehind(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, append(twoNodesWithPods(),
			clusterSaying(drain.Condition, "CannotSpare", "The cluster cannot spare the mon on node n1"))...)
		r.run("maintenance", "enter", "n9").want(t, 1, "no node n9")
		r.run("maintenance", "enter", "n1").want(t, 1, "cannot spare the mon")
		if r.cordoned("n1") || len(r.clusterAnnotations()) > 0 || slices.Contains(r.writes(), "create pods") {
			t.Errorf("wrote %v, and left %v", r.writes(), r.clusterAnnotations())
		}
	})
}

func TestMaintenanceDryRunWritesNothing(t *testing.T) {
	r := newRig(t, append(twoNodesWithPods(), readyCluster())...)
	r.run("maintenance", "enter", "n1", "--dry-run").want(t, 1, "operator is not installed")
	r.run("maintenance", "enter", "n9", "--dry-run").want(t, 1, "no node n9")
	if writes := r.writes(); len(writes) > 0 {
		t.Errorf("wrote: %v", writes)
	}

	busy := readyCluster()
	busy.Annotations = map[string]string{drain.MaintenanceAnnotation: "n2"}
	newRig(t, append(twoNodesWithPods(), busy)...).run("maintenance", "enter", "n1", "--dry-run").want(t, 1, "node n2 is in maintenance")
}

func TestMaintenanceWaitsForAnEvictedPodButNotForAFinishedJob(t *testing.T) {
	finished := func(name string, deleted *metav1.Time) *corev1.Pod {
		return &corev1.Pod{
			ObjectMeta: metav1.ObjectMeta{
				Namespace: testNamespace, Name: name, Labels: map[string]string{"rook_cluster": testNamespace}, DeletionTimestamp: deleted,
			},
			Spec: corev1.PodSpec{NodeName: "n1"}, Status: corev1.PodStatus{Phase: corev1.PodSucceeded},
		}
	}
	r := newRig(t, finished("job", nil), finished("osd", new(metav1.Now())))
	s := &session.Session{Connection: r.Connection, Namespace: testNamespace}
	if state, done, err := operate.EvictCephPods(t.Context(), s, "n1"); done || state != "Evicting osd" || err != nil {
		t.Errorf("got %q, done %t, error %v", state, done, err)
	}
}

func TestMaintenanceEnterAndLeave(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		granted := &policyv1.PodDisruptionBudget{ObjectMeta: metav1.ObjectMeta{
			Namespace: testNamespace, Name: drain.BudgetName,
			Annotations: map[string]string{"corvid/drain": `{"version":1,"mode":"Draining","maintenance":"n1"}`},
		}}
		r := newRig(t, append(twoNodesWithPods(), readyCluster(), runningOperator(), granted, osdOnN1(0, uuid.NewString()))...)
		var asked []string
		r.core.PrependReactor("create", "pods", func(action clienttesting.Action) (bool, runtime.Object, error) {
			name := action.(clienttesting.CreateAction).GetObject().(*policyv1.Eviction).Name
			if asked = append(asked, name); len(asked) == 1 {
				return true, nil, apierrors.NewTooManyRequests("budget", 1)
			}
			return true, nil, r.core.Tracker().Delete(action.GetResource(), testNamespace, name)
		})
		r.run("maintenance", "enter", "n1").want(t, 0, "held by its disruption budget", "n1 is cordoned")
		if !r.cordoned("n1") || !slices.Equal(asked, []string{"osd-on-n1", "osd-on-n1"}) {
			t.Errorf("evicted %v", asked)
		}
		r.run("maintenance", "enter", "n2").want(t, 1, "node n1 is in maintenance")
		if r.cordoned("n2") || r.clusterAnnotations()[drain.MaintenanceAnnotation] != "n1" {
			t.Errorf("a second request changed things: %v", r.clusterAnnotations())
		}

		r.run("maintenance", "leave", "n1").want(t, 1, "Waiting for osd.0")
		if r.cordoned("n1") || len(r.clusterAnnotations()) > 0 {
			t.Errorf("the maintenance has not ended: %v", r.clusterAnnotations())
		}
	})
}
