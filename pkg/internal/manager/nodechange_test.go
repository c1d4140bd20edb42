package manager

import (
	"testing"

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
