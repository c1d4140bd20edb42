package harness

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	cephclient "github.com/corvid-operator/corvid/pkg/client/clientset/versioned/typed/ceph/v1"
)

// Size says how many daemons a cluster has. OSDs go to n1, n2, n3, n4, n1 and so on.
type Size struct{ Mons, Mgrs, OSDs int }

// The smallest cluster that stores data, and the one that the benchmark uses.
var (
	Small     = Size{Mons: 1, Mgrs: 1, OSDs: 1}
	Benchmark = Size{Mons: 3, Mgrs: 2, OSDs: 4}
)

// Cluster is a CephCluster of a test. Until Create, its fields may be changed.
type Cluster struct {
	Namespace, Name string
	Spec            cephv1.ClusterSpec // as first created
	Disks           []*Disk

	lab     *Lab
	client  *client
	written []string
}

// Cluster plugs in disks and drafts a cluster on them, with Ceph 20 and no dashboard or crash collector.
func (l *Lab) Cluster(size Size) *Cluster {
	l.T.Helper()
	c := &Cluster{lab: l, Namespace: l.Namespace, Name: "rook-ceph", Spec: cephv1.ClusterSpec{
		CephVersion:     cephv1.CephVersionSpec{Image: l.CephImage("20")},
		DataDirHostPath: l.HostDir(fmt.Sprint("cluster-", len(l.clusters))),
		Mon:             cephv1.MonSpec{Count: size.Mons},
		Mgr:             cephv1.MgrSpec{Count: size.Mgrs},
		CrashCollector:  cephv1.CrashCollectorSpec{Disable: true},
	}}
	c.client = &client{cluster: c}
	if size.OSDs == 1 || size.OSDs == 2 {
		c.Spec.CephConfig = map[string]map[string]string{"global": {"osd_pool_default_size": strconv.Itoa(size.OSDs)}}
	}
	for i := range size.OSDs {
		disk := l.AddDisk(Nodes[i%len(Nodes)])
		c.Disks = append(c.Disks, disk)
		ListDisk(&c.Spec, disk)
	}
	l.clusters = append(l.clusters, c)
	return c
}

// ListDisk adds a disk to the spec, by name.
func ListDisk(spec *cephv1.ClusterSpec, disk *Disk) {
	i := slices.IndexFunc(spec.Storage.Nodes, func(n cephv1.StorageNode) bool { return n.Name == disk.Node })
	if i < 0 {
		i = len(spec.Storage.Nodes)
		spec.Storage.Nodes = append(spec.Storage.Nodes, cephv1.StorageNode{Name: disk.Node})
	}
	spec.Storage.Nodes[i].Devices = append(spec.Storage.Nodes[i].Devices, cephv1.Device{Name: disk.Name()})
}

func (c *Cluster) api() cephclient.CephClusterInterface {
	return c.lab.Corvid.CephV1().CephClusters(c.Namespace)
}

// Create creates the CephCluster, and does not wait.
func (c *Cluster) Create() {
	c.lab.T.Helper()
	object := &cephv1.CephCluster{ObjectMeta: metav1.ObjectMeta{Name: c.Name}, Spec: c.Spec}
	_, err := c.api().Create(c.lab.Ctx, object, metav1.CreateOptions{})
	c.lab.Must(err)
	c.lab.Logf("created CephCluster %s/%s", c.Namespace, c.Name)
}

// Get reads the CephCluster.
func (c *Cluster) Get() *cephv1.CephCluster {
	c.lab.T.Helper()
	object, err := c.api().Get(c.lab.Ctx, c.Name, metav1.GetOptions{})
	c.lab.Must(err)
	return object
}

// Edit changes the spec of the created cluster.
func (c *Cluster) Edit(edit func(*cephv1.ClusterSpec)) {
	c.lab.T.Helper()
	c.lab.Must(retry.RetryOnConflict(retry.DefaultRetry, func() error {
		object := c.Get()
		edit(&object.Spec)
		_, err := c.api().Update(c.lab.Ctx, object, metav1.UpdateOptions{})
		return err
	}))
}

// Pods lists the cluster's pods that match a label selector, such as app=rook-ceph-mon.
func (c *Cluster) Pods(selector string) []corev1.Pod {
	c.lab.T.Helper()
	return c.lab.Pods(c.Namespace, selector)
}

// WaitFor waits for a status of the present generation that passes the check. It logs each new message.
func (c *Cluster) WaitFor(what string, timeout time.Duration, check func(cephv1.ClusterStatus) bool) {
	c.lab.T.Helper()
	var message string
	c.lab.Eventually(what, timeout, func() error {
		object, err := c.api().Get(c.lab.Ctx, c.Name, metav1.GetOptions{})
		if err != nil {
			return err
		}
		if object.Status.Message != message {
			message = object.Status.Message
			c.lab.Logf("  %s: %s", object.Status.Phase, message)
		}
		if object.Status.ObservedGeneration == object.Generation && check(object.Status) {
			return nil
		}
		return fmt.Errorf("\n%s", describeStatus(object))
	})
}

// WaitReady waits up to three minutes for the phase Ready.
func (c *Cluster) WaitReady() {
	c.lab.T.Helper()
	c.WaitFor("the cluster is Ready", 3*time.Minute, func(s cephv1.ClusterStatus) bool { return s.Phase == cephv1.PhaseReady })
}

// WaitForReason waits for a condition with the reason, and returns it.
func (c *Cluster) WaitForReason(reason string, timeout time.Duration) (found cephv1.Condition) {
	c.lab.T.Helper()
	c.WaitFor("a condition says "+reason, timeout, func(s cephv1.ClusterStatus) bool {
		for _, found = range s.Conditions {
			if found.Reason == reason {
				return true
			}
		}
		return false
	})
	return found
}

func describeStatus(c *cephv1.CephCluster) string {
	s := c.Status
	lines := []string{
		fmt.Sprintf("%s (generation %d of %d, %s): %s", s.Phase, s.ObservedGeneration, c.Generation, s.Ceph.Health, s.Message),
	}
	for _, condition := range s.Conditions {
		lines = append(lines, fmt.Sprintf("  %s=%s %s: %s", condition.Type, condition.Status, condition.Reason, condition.Message))
	}
	for _, warning := range s.Warnings {
		lines = append(lines, fmt.Sprintf("  warning %s: %s", warning.Reason, warning.Message))
	}
	return strings.Join(lines, "\n")
}
