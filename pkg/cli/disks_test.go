package cli

import (
	"encoding/json"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/cli/disks"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/osd"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/devicelist"
)

func TestDisksShowsWhatOnlyDiscoveryHasSeen(t *testing.T) {
	list, err := devicelist.ConfigMap("corvid-system", "n2", []devicelist.Device{{Name: "sdb", Size: 8 << 30, Empty: true}})
	if err != nil {
		t.Fatal(err)
	}
	r := newRig(t, readyCluster(), runningOperator(), list, &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: "n2"}})
	r.run("disks").want(t, 0, "n2", "sdb", "8.0 GiB", "NotSelected", "is blank")
	for node, want := range map[string]int{"n1": 0, "n2": 1} {
		var rows []disks.Row
		res := r.run("disks", "--node", node, "-o", "json")
		if err := json.Unmarshal([]byte(res.out), &rows); err != nil || rows == nil || len(rows) != want {
			t.Errorf("node %s: got %s, error %v", node, res.out, err)
		}
	}
	r.run("disks", "--rescan").want(t, 0)
	if r.clusterAnnotations()[osd.AnnotationRescan] == "" {
		t.Error("no rescan was asked for")
	}
}
