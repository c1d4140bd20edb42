package operate

import (
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/cluster/takeover"
)

func TestP29AWaitThatCannotEndSaysWhy(t *testing.T) {
	d := &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Name: "rook"}, Spec: appsv1.DeploymentSpec{Replicas: new(int32(1))}}
	pod := &corev1.Pod{Spec: corev1.PodSpec{NodeName: "n3"}}
	rook := &takeover.Operator{Namespace: "ns", Deployments: []*appsv1.Deployment{d}, Pods: []*corev1.Pod{pod}}
	if _, err := whyRookRuns(rook); err == nil || !strings.Contains(err.Error(), "scaled Deployment ns/rook up again") {
		t.Errorf("got %v", err)
	}
	*d.Spec.Replicas = 0
	for due, want := range map[time.Duration]string{time.Hour: "Waiting for Rook's pod", -time.Hour: "if node n3 is off"} {
		pod.DeletionTimestamp = &metav1.Time{Time: time.Now().Add(due)}
		if state, err := whyRookRuns(rook); err != nil || !strings.Contains(state, want) {
			t.Errorf("got %q, %v; want %q", state, err, want)
		}
	}
}
