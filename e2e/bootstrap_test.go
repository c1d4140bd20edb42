package e2e

import (
	"encoding/json"
	"net/http"
	"strconv"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/corvid-operator/corvid/e2e/harness"
)

// TestBootstrap is the main job, under install.yaml as it is and in a bare namespace.
func TestBootstrap(t *testing.T) {
	lab := harness.New(t, harness.Options{Stock: true, Budget: 8 * time.Minute})
	calls := lab.RecordCalls()
	limit := resource.MustParse("3Gi") // below Ceph's default target of 4 GiB
	c := lab.Cluster(harness.Benchmark)
	c.Spec.Resources = map[string]corev1.ResourceRequirements{"osd": {Limits: corev1.ResourceList{corev1.ResourceMemory: limit}}}
	c.Create()
	c.WaitReady()

	var status harness.CephStatus
	lab.Must(c.Query(&status, "status"))
	if len(status.Quorum) != 3 || !status.MgrMap.Available || status.OSDMap.Up != 4 {
		t.Fatalf("the cluster is Ready, but Ceph says %+v", status)
	}
	c.WaitForCeph("a mgr stands by", 2*time.Minute, func(s harness.CephStatus) bool { return s.MgrMap.Standbys == 1 })
	c.WriteData()

	var target struct {
		Bytes string `json:"osd_memory_target"`
	}
	lab.Must(json.Unmarshal([]byte(c.Ceph("tell", "osd.0", "config", "get", "osd_memory_target")), &target))
	if bytes, err := strconv.ParseInt(target.Bytes, 10, 64); err != nil || bytes >= limit.Value() {
		t.Errorf("osd_memory_target is %q, want it below the limit of %d", target.Bytes, limit.Value())
	}

	before := c.WaitUntilSettled()
	lab.StopOperator()
	lab.StartOperator()
	lab.WaitForPass()
	if diff := cmp.Diff(before, c.WaitUntilSettled()); diff != "" {
		t.Errorf("restarting the operator changed objects or pods:\n%s", diff)
	}
	c.WaitReady()
	c.CheckData()

	for _, call := range calls() {
		if call.ResponseStatus.Code == http.StatusForbidden {
			t.Errorf("%s was forbidden to %s", call.User.Username, call)
		}
	}
}
