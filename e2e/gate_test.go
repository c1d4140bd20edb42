package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/corvid-operator/corvid/e2e/harness"
	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

// TestGateAndDefaults is K3, K18 and K20 on one cluster, whose spec says nothing of budgets or of TLS.
func TestGateAndDefaults(t *testing.T) {
	lab := harness.New(t, harness.Options{Alone: true, Budget: 12 * time.Minute})
	c := lab.Cluster(harness.Size{Mons: 1, Mgrs: 2, OSDs: 3})
	c.Spec.Dashboard.Enabled, c.Spec.Monitoring.MetricsDisabled = true, false
	c.Spec.Placement = map[string]cephv1.Placement{"mon": mgrPlacedOn(harness.HomeNode), "mgr": mgrPlacedOn("n3", harness.HomeNode)}
	c.Create()
	c.WaitReady()
	c.WriteData()
	drainWaitForClean(c, 3)
	writer := c.StartWriter()

	gateCheckTooMuchCPU(lab, c)
	gateCheckTwoDrains(lab, c)
	gateCheckRollBack(lab, c)
	lab.Logf("%+v", writer.StopAndCheck())
	c.CheckData()

	// Only the sidecars can move the label now, and one of them is in a pod that is newer than the cluster.
	lab.StopOperator()
	lab.Logf("the Service followed a failover in %s", mgrTimeFailover(lab, c))
	lab.StartOperator()
	mgrCheckLogin(lab, c, "https", "")
}

func gatePodUIDs(c *harness.Cluster, selector string) map[string]types.UID {
	uids := map[string]types.UID{}
	for _, pod := range c.Pods(selector) {
		uids[pod.Name] = pod.UID
	}
	return uids
}

func gateCheckTooMuchCPU(lab *harness.Lab, c *harness.Cluster) {
	const says = "it requests 999 of cpu"
	before, resources := gatePodUIDs(c, "app=rook-ceph-osd"), c.Get().Spec.Resources
	tooMuch := func(s *cephv1.ClusterSpec) {
		s.Resources = map[string]corev1.ResourceRequirements{}
		maps.Copy(s.Resources, resources)
		s.Resources["osd"] = corev1.ResourceRequirements{Requests: corev1.ResourceList{corev1.ResourceCPU: resource.MustParse("999")}}
	}
	draft := &cephv1.CephCluster{ObjectMeta: metav1.ObjectMeta{Name: c.Name}, Spec: c.Get().Spec}
	draft.APIVersion, draft.Kind = cephv1.SchemeGroupVersion.String(), "CephCluster"
	tooMuch(&draft.Spec)
	text, err := json.Marshal(draft)
	lab.Must(err)
	plan := lab.CLICommand("plan", "-f", "-")
	plan.Stdin = bytes.NewReader(text)
	if output, err := plan.CombinedOutput(); err == nil || !strings.Contains(string(output), says) {
		lab.T.Errorf("plan gave %v:\n%s", err, output)
	}

	c.Edit(tooMuch)
	if message := c.WaitForReason("NextPodCannotStart", time.Minute).Message; !strings.Contains(message, says) {
		lab.T.Errorf("status says %q", message)
	}
	lab.Consistently("the OSDs run on", 5*time.Second, func() error {
		if now := gatePodUIDs(c, "app=rook-ceph-osd"); !maps.Equal(before, now) {
			return fmt.Errorf("their pods went from %v to %v", before, now)
		}
		return nil
	})
	c.Edit(func(s *cephv1.ClusterSpec) { s.Resources = resources })
	c.WaitReady()
}

func gateCheckTwoDrains(lab *harness.Lab, c *harness.Cluster) {
	second := drainOSDPods(c, "n2")[0]
	lab.Eventually("the normal budget", time.Minute, func() error { return drainMayEvict(lab, second) })
	ended := make(chan error, 2)
	for _, node := range []string{"n1", "n2"} {
		drain := lab.KubectlCommand("drain", node, "--ignore-daemonsets", "--delete-emptydir-data", "--force", "--timeout=30s",
			"--pod-selector=rook_cluster="+lab.Namespace)
		go func() { ended <- drain.Run() }()
	}
	first, last := <-ended, <-ended
	left := append(drainOSDPods(c, "n1"), drainOSDPods(c, "n2")...)
	if first != nil || last == nil || len(left) != 1 || !apierrors.IsTooManyRequests(drainMayEvict(lab, left[0])) {
		lab.T.Fatalf("of two drains at once, one gave %v and the other %v, and they left %d OSDs", first, last, len(left))
	}
	c.WaitForReason("Draining", time.Minute)
	c.CheckData()
	lab.Kubectl("uncordon", "n1", "n2")
	drainWaitForClean(c, 3)
	drainWaitForNoout(lab, c)
}

// gateCheckRollBack uses affinity to another pod, which the gate does not work out.
func gateCheckRollBack(lab *harness.Lab, c *harness.Cluster) {
	before, good := gatePodUIDs(c, "app=rook-ceph-mgr"), c.Spec.Placement["mgr"]
	bad := good
	bad.PodAffinity = &corev1.PodAffinity{RequiredDuringSchedulingIgnoredDuringExecution: []corev1.PodAffinityTerm{{
		LabelSelector: &metav1.LabelSelector{MatchLabels: map[string]string{"app": "nonesuch"}}, TopologyKey: corev1.LabelHostname,
	}}}
	c.Edit(func(s *cephv1.ClusterSpec) { s.Placement["mgr"] = bad })
	if message := c.WaitForReason("RolledBack", 4*time.Minute).Message; !strings.Contains(message, "fits no node") {
		lab.T.Errorf("status says %q", message)
	}
	mgrWaitUntilSettled(lab, c)
	after := gatePodUIDs(c, "app=rook-ceph-mgr")
	if maps.DeleteFunc(before, func(name string, uid types.UID) bool { return after[name] == uid }); len(before) != 1 {
		lab.T.Errorf("the pods %v were replaced, want one", before)
	}
	c.Edit(func(s *cephv1.ClusterSpec) { s.Placement["mgr"] = good })
	c.WaitReady()
}
