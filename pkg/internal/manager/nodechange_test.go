package manager

import (
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func TestOnlyOurAnnotationsChangeANode(t *testing.T) {
	for key, ours := range map[string]bool{"example.com/cni": false, "corvid/rescan": true, "network.rook.io/mon-ip": true} {
		annotated := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Annotations: map[string]string{key: "1"}}}
		if nodeChanged(&corev1.Node{}, annotated) != ours || nodeChanged(annotated, &corev1.Node{}) != ours {
			t.Errorf("adding or removing %s should count: %t", key, ours)
		}
	}
}

func TestOnlyANodeWithSomethingToFenceIsFencedAtOnce(t *testing.T) {
	plain, tainted := &corev1.Node{}, &corev1.Node{Spec: corev1.NodeSpec{Taints: []corev1.Taint{{Key: corev1.TaintNodeOutOfService}}}}
	for name, c := range map[string]struct {
		before, after *corev1.Node
		hasVolumes    bool
		want          time.Duration
	}{
		"a new bystander":       {nil, plain, false, gatherBystanders},
		"a deleted bystander":   {plain, nil, false, gatherBystanders},
		"with a volume":         {plain, plain, true, 0},
		"put out of service":    {plain, tainted, false, 0},
		"put back into service": {tainted, plain, false, 0},
	} {
		if got := fencingDelay(c.before, c.after, c.hasVolumes); got != c.want {
			t.Errorf("%s: the delay is %v, want %v", name, got, c.want)
		}
	}
}
