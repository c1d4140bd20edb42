package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/e2e/harness"
	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

// drainOSDMap is the part of "osd dump" that drains and removals change.
type drainOSDMap struct {
	OSDs []struct {
		ID     int `json:"osd"`
		UUID   string
		Up, In int
	}
	BucketFlags map[string][]string `json:"crush_node_flags"`
}

func drainWaitForClean(c *harness.Cluster, osds int) {
	c.WaitForCeph(fmt.Sprint(osds, " OSDs and clean PGs"), 3*time.Minute, func(s harness.CephStatus) bool {
		return s.OSDMap.OSDs == osds && s.OSDMap.Up == osds && s.OSDMap.In == osds && s.Clean()
	})
}

func drainOSDPods(c *harness.Cluster, node string) []corev1.Pod {
	return slices.DeleteFunc(c.Pods("app=rook-ceph-osd"), func(pod corev1.Pod) bool { return pod.Spec.NodeName != node })
}

// drainMayEvict asks the API server, as a dry run.
func drainMayEvict(lab *harness.Lab, pod corev1.Pod) error {
	return lab.Kube.PolicyV1().Evictions(pod.Namespace).Evict(lab.Ctx, &policyv1.Eviction{
		ObjectMeta:    metav1.ObjectMeta{Namespace: pod.Namespace, Name: pod.Name},
		DeleteOptions: &metav1.DeleteOptions{DryRun: []string{metav1.DryRunAll}},
	})
}

func drainWaitForNoout(lab *harness.Lab, c *harness.Cluster, buckets ...string) {
	lab.Eventually(fmt.Sprint("noout on ", buckets), time.Minute, func() error {
		var osdMap drainOSDMap
		if err := c.Query(&osdMap, "osd dump"); err != nil {
			return err
		}
		unflagged := func(bucket string) bool { return !slices.Contains(osdMap.BucketFlags[bucket], "noout") }
		if len(osdMap.BucketFlags) != len(buckets) || slices.ContainsFunc(buckets, unflagged) {
			return fmt.Errorf("the flags are %v", osdMap.BucketFlags)
		}
		return nil
	})
}

// TestDrain is scenario O5 with kubectl, and then with corvid maintenance.
func TestDrain(t *testing.T) {
	lab := harness.New(t, harness.Options{Alone: true, Budget: 8 * time.Minute})
	c := lab.Cluster(harness.Size{Mons: 1, Mgrs: 1, OSDs: 3})
	harness.ListDisk(&c.Spec, lab.AddDisk("n1"))
	c.Spec.DisruptionManagement.ManagePodBudgets = true
	atHome := cephv1.Placement{NodeAffinity: &corev1.NodeAffinity{RequiredDuringSchedulingIgnoredDuringExecution: &corev1.NodeSelector{
		NodeSelectorTerms: []corev1.NodeSelectorTerm{{MatchExpressions: []corev1.NodeSelectorRequirement{
			{Key: corev1.LabelHostname, Operator: corev1.NodeSelectorOpIn, Values: []string{harness.HomeNode}},
		}}},
	}}}
	c.Spec.Placement = map[string]cephv1.Placement{"mon": atHome, "mgr": atHome}
	c.Create()
	c.WaitReady()
	c.WriteData()
	drainWaitForClean(c, 4)
	second := drainOSDPods(c, "n2")[0]
	evictable := func() error { return drainMayEvict(lab, second) }
	refused := func() error {
		if err := evictable(); !apierrors.IsTooManyRequests(err) {
			return fmt.Errorf("the eviction of an OSD of n2 gave %v, not a refusal by its budget", err)
		}
		return nil
	}
	lab.Eventually("the normal budget", time.Minute, evictable)
	writer := c.StartWriter()

	drained := make(chan error, 1)
	began := time.Now()
	go func() {
		output, err := lab.KubectlCommand("drain", "n1", "--ignore-daemonsets", "--delete-emptydir-data", "--force", "--timeout=2m",
			"--pod-selector=rook_cluster="+lab.Namespace).CombinedOutput()
		t.Logf("kubectl drain took %s:\n%s", time.Since(began).Round(time.Second), output)
		drained <- err
	}()
	lab.Eventually("the first eviction", time.Minute, refused)
	lab.Eventually("the end of the drain", 2*time.Minute, func() error {
		lab.Must(refused())
		if len(drained) == 0 {
			return fmt.Errorf("%d OSDs are left", len(drainOSDPods(c, "n1")))
		}
		return nil
	})
	lab.Must(<-drained)
	if condition := c.WaitForReason("Draining", time.Minute); !strings.Contains(condition.Message, "host n1") {
		t.Errorf("status does not name the host: %s", condition.Message)
	}
	drainWaitForNoout(lab, c, "n1")
	lab.KillOperator()
	lab.Consistently("n2 is guarded", 3*time.Second, refused)
	if output, err := lab.CLICommand("maintenance", "enter", "n2", "--timeout=3s").CombinedOutput(); err == nil ||
		!strings.Contains(string(output), "host n1") {
		t.Errorf("maintenance of a second node gave %v:\n%s", err, output)
	}
	lab.Kubectl("uncordon", "n1")
	drainWaitForClean(c, 4)
	lab.Eventually("the normal budget", time.Minute, evictable)
	drainWaitForNoout(lab, c)

	lab.Logf("%s", lab.CLI("maintenance", "enter", "n2"))
	for _, pod := range drainOSDPods(c, "n2") {
		t.Errorf("in maintenance n2 still has pod %s, which is %s", pod.Name, pod.Status.Phase)
	}
	if err := drainMayEvict(lab, drainOSDPods(c, "n3")[0]); !apierrors.IsTooManyRequests(err) {
		t.Errorf("in maintenance the eviction of an OSD of n3 gave %v", err)
	}
	drainWaitForNoout(lab, c, "n2")
	lab.Logf("%s", lab.CLI("maintenance", "leave", "n2"))
	drainWaitForNoout(lab, c)
	writer.StopAndCheck()
	c.CheckData()
}
