package rookinstall

import (
	"encoding/json"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func TestOnlyRooksOwnChartIsUninstalled(t *testing.T) {
	for chart, want := range map[string]string{
		"rook-ceph": "Run: helm uninstall storage -n infra",
		"platform": `Helm release infra/storage is of the chart "platform", which may hold more than Rook. ` +
			"Take Rook's operator out of its chart, and upgrade it",
	} {
		r := &release{
			secret: &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: "infra"}},
			fields: map[string]json.RawMessage{"chart": json.RawMessage(`{"metadata": {"name": "` + chart + `"}}`)},
		}
		if got := r.howToLeave(owner{helm, "infra", "storage"}, false); got != want {
			t.Errorf("for chart %s the step is %q, want %q", chart, got, want)
		}
	}
}
