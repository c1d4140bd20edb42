package e2e

import (
	"fmt"
	"net/netip"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/e2e/harness"
	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

// monCluster drafts three mons. Its mgr and its one OSD are on the operator's node, so that any other node can be cut off.
func monCluster(lab *harness.Lab) *harness.Cluster {
	c := lab.Cluster(harness.Size{Mons: 3, Mgrs: 1})
	harness.ListDisk(&c.Spec, lab.AddDisk(harness.HomeNode))
	c.Spec.CephConfig = map[string]map[string]string{"global": {"osd_pool_default_size": "1"}}
	c.Spec.HealthCheck.DaemonHealth.Mon.Timeout = "30s"
	c.Spec.Placement = map[string]cephv1.Placement{"mgr": {NodeAffinity: monOnNodes(harness.HomeNode)}}
	return c
}

func monOnNodes(nodes ...string) *corev1.NodeAffinity {
	return &corev1.NodeAffinity{RequiredDuringSchedulingIgnoredDuringExecution: &corev1.NodeSelector{
		NodeSelectorTerms: []corev1.NodeSelectorTerm{{
			MatchExpressions: []corev1.NodeSelectorRequirement{
				{Key: corev1.LabelHostname, Operator: corev1.NodeSelectorOpIn, Values: nodes},
			},
		}},
	}}
}

func monStart(c *harness.Cluster) {
	c.Create()
	c.WaitReady()
	c.WriteData()
}

func monEndpoints(lab *harness.Lab) map[string]string {
	configMap, err := lab.Kube.CoreV1().ConfigMaps(lab.Namespace).Get(lab.Ctx, "rook-ceph-mon-endpoints", metav1.GetOptions{})
	lab.Must(err)
	mons := map[string]string{}
	for entry := range strings.SplitSeq(configMap.Data["data"], ",") {
		id, address, _ := strings.Cut(entry, "=")
		mons[id] = address
	}
	return mons
}

// monWait waits until the monmap has n mons, all in quorum and none of them one of gone.
func monWait(c *harness.Cluster, n int, gone ...string) []string {
	status := c.WaitForCeph(fmt.Sprintf("%d mons are in quorum, without %v", n, gone), 3*time.Minute, func(s harness.CephStatus) bool {
		return s.MonMap.Mons == n && len(s.Quorum) == n &&
			!slices.ContainsFunc(gone, func(id string) bool { return slices.Contains(s.Quorum, id) })
	})
	return slices.Sorted(slices.Values(status.Quorum))
}

// monWaitTidy waits until the endpoints, the Deployments and the pods show these mons and no other.
func monWaitTidy(lab *harness.Lab, c *harness.Cluster, ids []string) {
	lab.Eventually("only mons "+strings.Join(ids, ", ")+" have objects", time.Minute, func() error {
		var published, running []string
		for id := range monEndpoints(lab) {
			published = append(published, id)
		}
		for _, pod := range c.Pods("mon_cluster") {
			running = append(running, pod.Labels["mon"])
		}
		if !slices.Equal(slices.Sorted(slices.Values(published)), ids) || !slices.Equal(slices.Sorted(slices.Values(running)), ids) {
			return fmt.Errorf("published: %v, with pods: %v", published, running)
		}
		return nil
	})
}

// monAway returns the pod of the first mon that is not on the operator's node.
func monAway(lab *harness.Lab, c *harness.Cluster) corev1.Pod {
	for _, pod := range c.Pods("app=rook-ceph-mon") {
		if pod.Spec.NodeName != harness.HomeNode && pod.DeletionTimestamp == nil && monEndpoints(lab)[pod.Labels["mon"]] != "" {
			return pod
		}
	}
	lab.T.Fatal("every mon is on " + harness.HomeNode)
	return corev1.Pod{}
}

func TestMonCountAndService(t *testing.T) {
	lab := harness.New(t, harness.Options{Budget: 9 * time.Minute})
	c := monCluster(lab)
	c.Spec.Mon.AllowMultiplePerNode = true
	c.Spec.HealthCheck.DaemonHealth.Mon.Timeout = "5m"
	monStart(c)

	address := monEndpoints(lab)["b"]
	lab.Kubectl("delete", "service", "rook-ceph-mon-b")
	lab.Eventually("mon b's Service is back on its IP", 20*time.Second, func() error {
		service, err := lab.Kube.CoreV1().Services(lab.Namespace).Get(lab.Ctx, "rook-ceph-mon-b", metav1.GetOptions{})
		if err == nil && service.Spec.ClusterIP+":6789" != address {
			t.Fatalf("the Service has IP %s, and the mon %s", service.Spec.ClusterIP, address)
		}
		return err
	})

	others := monOtherPods(c)
	var ids []string
	for _, n := range []int{5, 3, 1, 3} {
		c.Edit(func(s *cephv1.ClusterSpec) { s.Mon.Count = n })
		ids = monWait(c, n)
		c.WaitReady()
		c.CheckData()
	}
	if want := []string{"a", "f", "g"}; !slices.Equal(ids, want) {
		t.Errorf("the mons are %v, want %v", ids, want)
	}
	monWaitTidy(lab, c, ids)
	if now := monOtherPods(c); !slices.Equal(now, others) {
		t.Errorf("a change of mons restarted other daemons: %v became %v", others, now)
	}
}

func monOtherPods(c *harness.Cluster) (uids []string) {
	for _, pod := range c.Pods("app in (rook-ceph-mgr,rook-ceph-osd)") {
		uids = append(uids, string(pod.UID))
	}
	return uids
}

// TestMonFailover logs how long the first failover took. In the second, the operator is killed once it has stored its plan.
func TestMonFailover(t *testing.T) {
	lab := harness.New(t, harness.Options{Alone: true})
	c := monCluster(lab)
	monStart(c)

	victim := monAway(lab, c)
	lab.Cut(victim.Spec.NodeName)
	cut := time.Now()
	monWait(c, 3, victim.Labels["mon"])
	lab.Logf("mon %s was replaced %.1f s after its node was cut off", victim.Labels["mon"], time.Since(cut).Seconds())
	lab.Heal(victim.Spec.NodeName)
	c.CheckData()

	victim = monAway(lab, c)
	lab.Kubectl("annotate", "deployment", "rook-ceph-mon-"+victim.Labels["mon"], "corvid/failover=test")
	lab.Eventually("the second failover is planned", time.Minute, func() error {
		record, err := lab.Kube.CoreV1().ConfigMaps(lab.Namespace).Get(lab.Ctx, "corvid-mons", metav1.GetOptions{})
		if err == nil && !strings.Contains(record.Data["record"], `"add":{"id":"e"`) {
			return fmt.Errorf("the record is %s", record.Data["record"])
		}
		return err
	})
	lab.KillOperator()
	ids := monWait(c, 3, victim.Labels["mon"])
	if !slices.Equal(ids[1:], []string{"d", "e"}) {
		t.Errorf("the mons are %v, want one old mon, d and e", ids)
	}
	monWaitTidy(lab, c, ids)
	c.WaitReady()
	c.CheckData()
}

// TestMonHostNetwork puts the mons on the nodes' second network, which Kubernetes knows nothing of, and destroys one's store.
func TestMonHostNetwork(t *testing.T) {
	lab := harness.New(t, harness.Options{Alone: true})
	c := monCluster(lab)
	second := netip.MustParsePrefix("10.80.0.0/24")
	c.Spec.Network = cephv1.NetworkSpec{Provider: "host", AddressRanges: cephv1.AddressRangesSpec{Public: []string{second.String()}}}
	monStart(c)

	before, victim := monEndpoints(lab), monAway(lab, c)
	id := victim.Labels["mon"]
	lab.Must(os.RemoveAll(lab.HostPath(victim.Spec.NodeName, c.Spec.DataDirHostPath+"/mon-"+id+"/data/store.db")))
	lab.DeletePod(victim)
	monWaitTidy(lab, c, monWait(c, 3, id))
	for other, address := range monEndpoints(lab) {
		if !second.Contains(netip.MustParseAddrPort(address).Addr()) || address == before[id] {
			t.Errorf("mon %s has address %s; mon %s had %s", other, address, id, before[id])
		}
	}
	c.CheckData()
}

// TestMonVolumes runs msgr2-only mons on IPv6 and on local volumes, and replaces one.
func TestMonVolumes(t *testing.T) {
	lab := harness.New(t, harness.Options{})
	for _, node := range harness.Nodes {
		lab.AddFilesystemVolume(node)
	}
	c := monCluster(lab)
	c.Spec.HealthCheck.DaemonHealth.Mon.Timeout = "5m"
	c.Spec.Mon.VolumeClaimTemplate = &cephv1.VolumeClaimTemplate{
		Spec: corev1.PersistentVolumeClaimSpec{StorageClassName: new(lab.StorageClass())},
	}
	c.Spec.Network = cephv1.NetworkSpec{IPFamily: cephv1.IPv6, Connections: cephv1.ConnectionsSpec{RequireMsgr2: true}}
	monStart(c)

	lab.DeletePod(c.Pods("app=rook-ceph-mon,mon=b")[0])
	lab.Kubectl("annotate", "deployment", "rook-ceph-mon-a", "corvid/failover=test")
	monWaitTidy(lab, c, monWait(c, 3, "a"))
	for id, address := range monEndpoints(lab) {
		if parsed := netip.MustParseAddrPort(address); !parsed.Addr().Is6() || parsed.Port() != 3300 {
			t.Errorf("mon %s has address %s", id, address)
		}
	}
	lab.Eventually("the old mon's claim is gone", time.Minute, func() error {
		if claims := strings.Fields(lab.Kubectl("get", "pvc", "-o", "name")); len(claims) != 3 {
			return fmt.Errorf("the claims are %v", claims)
		}
		return nil
	})
	c.CheckData()
}
