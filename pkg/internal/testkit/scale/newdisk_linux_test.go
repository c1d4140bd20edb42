package scale

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/google/uuid"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/osd"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdpod"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

const (
	newDisks = 5
	// lull is long enough for the operator to come to rest and give back its free heap, as it has before any real new disk.
	lull = 30 * time.Second
	// mostDiskGrowth is the target for the CPU that a new disk takes in a cluster of ten times the size.
	mostDiskGrowth = 1.5
)

// BenchmarkNewDisk measures what a new disk costs in a settled cluster. Kubernetes is simulated too, so the full size takes minutes.
func BenchmarkNewDisk(b *testing.B) {
	var medians []time.Duration
	size := scaled(b, 100, newDisks)
	for _, nodes := range []int{size, 10 * size} {
		b.Run(fmt.Sprint("nodes=", nodes), func(b *testing.B) {
			r := newSettledRig(b, nodes)
			medians = append(medians, r.measureNewDisks(r.nodes[:newDisks], osdsPerNode*nodes))
			if len(medians) < 2 {
				return
			}
			growth := medians[1].Seconds() / medians[0].Seconds()
			if b.ReportMetric(growth, "growth"); growth > mostDiskGrowth {
				b.Errorf("a new disk took %s of CPU, which is %.2f times the %s in the smaller cluster", medians[1], growth, medians[0])
			}
		})
	}
}

// newSettledRig has the operator find OSDs that Ceph and the disks already have, so all objects are the operator's own.
func newSettledRig(b *testing.B, nodes int) *rig {
	world, kubeconfig := sim.Serve(b)
	r := &rig{World: world, b: b}
	for i := range nodes {
		r.nodes = append(r.nodes, fmt.Sprint("n", i+1))
		r.AddNode(r.nodes[i], func(node *corev1.Node) { node.Status.Addresses[0].Address = "192.0.2.100" })
	}
	r.startOperator(kubeconfig, anyCallRate)
	r.createCluster(sim.Namespace, sim.NewSpec(func(spec *cephv1.ClusterSpec) {
		spec.CrashCollector.Disable, spec.Monitoring.MetricsDisabled = false, false
	}))
	r.awaitReady(0)

	selectDisks := r.AddOSDDisks(osdsPerNode, r.nodes...)
	r.Ceph().With(r.seedOSDs)
	r.Crash(func(p *sim.Process) error {
		if id, err := strconv.Atoi(p.Pod.Labels[osdpod.LabelID]); err == nil && id < osdsPerNode*nodes {
			<-p.Ctx.Done() // its daemon runs already
		}
		return nil
	})
	r.Dawdle(3 * time.Second)
	sim.Cluster{World: r.World, Namespace: sim.Namespace}.Edit(selectDisks)
	r.awaitReady(osdsPerNode * nodes)
	r.settled()
	r.Dawdle(0)
	return r
}

// seedOSDs makes all at one stroke, since the simulated Ceph looks at every OSD after each change.
func (r *rig) seedOSDs(s *cephtest.State) {
	admin := s.Users[ceph.AdminEntity]
	for id := range osdsPerNode * len(r.nodes) {
		host, name := r.nodes[id/osdsPerNode], fmt.Sprintf("sd%c", 'b'+id%osdsPerNode)
		d := &cephtest.Daemon{
			Type: "osd", ID: strconv.Itoa(id), UUID: uuid.NewString(), Version: s.Daemons["mon.a"].Version,
			Location: map[string]string{"root": "default", "host": host},
		}
		s.Daemons[d.Entity()], s.OSDMap.OSDs[id] = d, &cephtest.OSD{UUID: d.UUID, In: true}
		s.Users[d.Entity()] = ceph.User{
			Entity: d.Entity(), Key: sim.Must(ceph.NewKey(sim.Must(ceph.KeyTypeOf(admin.Key)))),
			Caps: ceph.Caps{"mon": "allow profile osd", "mgr": "allow profile osd", "osd": "allow *"},
		}
		r.Disks(host).SetUdev(name, "E:ID_SERIAL="+host+name)
		r.Disks(host).WriteLabel(name, disk.Label{UUID: d.UUID, Role: disk.RoleData, Size: sim.DiskSize, FSID: s.FSID, ID: id, Ready: true})
	}
}

// measureNewDisks gives each node a disk in turn, and returns the median CPU until the cluster is Ready with it.
// It also reports the mean with the lull after each, which leaves out neither a late pass nor a garbage collection.
func (r *rig) measureNewDisks(nodes []string, osds int) time.Duration {
	r.usage(true)
	defer r.profile()()
	var each []usage
	first := r.usage(false)
	for i, node := range nodes {
		before, began := r.usage(false), time.Now()
		r.addDisk(node)
		r.awaitReady(osds + i + 1)
		u := r.usage(false).since(before)
		each = append(each, u)
		fmt.Printf("osd.%d: %s of CPU in %s, with %d passes and %d garbage collections\n",
			osds+i, u.CPU.Round(time.Millisecond), time.Since(began).Round(time.Second), u.Passes, u.Collections)
		time.Sleep(lull)
	}
	all := r.usage(false).since(first)
	slices.SortFunc(each, func(a, b usage) int { return cmp.Compare(a.CPU, b.CPU) })
	median := each[len(each)/2]
	r.report("", median)
	mean := all.CPU / time.Duration(len(each))
	for unit, value := range map[string]float64{
		"ns/op": 0, "passes": float64(median.Passes), "mean-with-lull-cpu-s": mean.Seconds(), "heap-MiB": r.usage(true).LiveHeapMiB,
	} {
		r.b.ReportMetric(value, unit)
	}
	return median.CPU
}

func (r *rig) addDisk(name string) {
	r.Disks(name).Add("sdz", sim.DiskSize)
	r.Disks(name).SetUdev("sdz", "E:ID_SERIAL="+name+"sdz")
	node, _, err := r.Kube.Nodes.Live(r.Ctx, "", name)
	must(r.b, err)
	_, err = r.Kube.Nodes.Patch(r.Ctx, node, func(n *corev1.Node) {
		metav1.SetMetaDataAnnotation(&n.ObjectMeta, osd.AnnotationRescan, "1")
	})
	must(r.b, err)
}
