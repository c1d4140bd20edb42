package e2e

import (
	"encoding/json"
	"errors"
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/corvid-operator/corvid/e2e/harness"
	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

// TestBootstrap is the main job, under install.yaml as it is and in a bare namespace. It goes on to one restart of all
// daemons and one mon failover, so that CI pays for one cluster.
func TestBootstrap(t *testing.T) {
	lab := harness.New(t, harness.Options{Stock: true, Budget: 12 * time.Minute})
	calls := lab.RecordCalls()
	limit := resource.MustParse("3Gi") // below Ceph's default target of 4 GiB
	c := lab.Cluster(harness.Benchmark)
	c.Spec.Resources = map[string]corev1.ResourceRequirements{"osd": {Limits: corev1.ResourceList{corev1.ResourceMemory: limit}}}
	c.Spec.HealthCheck.DaemonHealth.Mon.Timeout = "20s"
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

	restartEveryDaemon(lab, c)
	victim := monAway(lab, c)
	lab.Cut(victim.Spec.NodeName)
	monWait(c, 3, victim.Labels["mon"])
	lab.Heal(victim.Spec.NodeName)
	c.CheckData()

	for _, call := range calls() {
		if call.ResponseStatus.Code == http.StatusForbidden {
			t.Errorf("%s was forbidden to %s", call.User.Username, call)
		}
	}
}

func restartEveryDaemon(lab *harness.Lab, c *harness.Cluster) {
	const annotation = "example.com/restarted"
	writer := c.StartWriter()
	writer.WaitForWrite()
	c.Edit(func(spec *cephv1.ClusterSpec) {
		spec.Annotations = map[string]map[string]string{"all": {annotation: "yes"}}
	})
	c.WaitReady()
	for _, pod := range c.Pods("app in (rook-ceph-mon, rook-ceph-mgr, rook-ceph-osd)") {
		if pod.Annotations[annotation] == "" && pod.DeletionTimestamp == nil {
			lab.T.Errorf("the cluster is Ready, and pod %s was not restarted", pod.Name)
		}
	}
	writer.WaitForWrite()
	if writes := writer.StopAndCheck(); writes.Failed > 0 {
		lab.T.Errorf("%d writes failed", writes.Failed)
	}
	lab.Eventually("the rollout's options are unset", time.Minute, func() error {
		if options := c.Ceph("config", "dump"); strings.Contains(options, "osd_mclock_skip_benchmark") {
			return errors.New(options)
		}
		return nil
	})
}
