package scale

import (
	"fmt"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

// The targets. A benchmark that misses one fails.
const (
	mostGrowth    = 12 // for ten times the size
	mostMiB       = 400
	mostStatusKiB = 64 // etcd's limit is 1,536
	// mostLater allows for where in the mon check's interval a failure falls.
	mostLater = 6 * time.Second
)

const osdsPerNode = 5

type measures struct {
	bootstrap, oneNode usage
	failoverLate       time.Duration
}

// tenfold measures a size and ten times that, and checks how the cost of the bootstrap grows.
func tenfold(b *testing.B, unit string, size int, measure func(*testing.B, int) measures) (small, large measures, both bool) {
	var results []measures
	for _, n := range []int{size, 10 * size} {
		b.Run(fmt.Sprintf("%s=%d", unit, n), func(b *testing.B) {
			results = append(results, measure(b, n))
			b.ReportMetric(0, "ns/op")
		})
	}
	if len(results) != 2 {
		return small, large, false
	}
	small, large = results[0], results[1]
	if s, l := small.bootstrap, large.bootstrap; l.CPU > mostGrowth*s.CPU || l.Calls > mostGrowth*s.Calls || l.PeakMiB > mostMiB {
		b.Errorf("ten times the size took %.1f times the CPU and %.1f times the calls, and %.0f MiB",
			l.CPU.Seconds()/s.CPU.Seconds(), float64(l.Calls)/float64(s.Calls), l.PeakMiB)
	}
	return small, large, true
}

func (r *rig) measureBootstrap(osdsEach int) usage {
	statusKiB := float64(r.awaitReady(osdsEach)) / 1024
	u := r.settled()
	r.report("", u)
	r.b.ReportMetric(u.PeakMiB, "peak-MiB")
	r.b.ReportMetric(statusKiB, "status-KiB")
	if statusKiB > mostStatusKiB {
		r.b.Errorf("status reached %.0f KiB", statusKiB)
	}
	return u
}

func BenchmarkLargeCluster(b *testing.B) {
	small, large, both := tenfold(b, "nodes", scaled(b, 100, 4), func(b *testing.B, nodes int) (m measures) {
		r := newRig(b, nodes)
		r.addCluster(sim.Namespace, osdsPerNode, r.nodes)
		m.bootstrap = r.measureBootstrap(osdsPerNode * nodes)
		m.oneNode = r.measureNewDisk(osdsPerNode*nodes + 1)
		m.failoverLate = r.measureFailover()
		return m
	})
	// The count varies a little with how many states status happens to show.
	if both && large.oneNode.Calls > 2*small.oneNode.Calls {
		b.Errorf("a change of one node took %d calls, against %d in the smaller cluster", large.oneNode.Calls, small.oneNode.Calls)
	}
	if both && large.failoverLate > small.failoverLate+mostLater {
		b.Errorf("a failover began %s after its timeout, against %s in the smaller cluster", large.failoverLate, small.failoverLate)
	}
}

func (r *rig) measureNewDisk(osds int) usage {
	before := r.usage(false)
	r.addDisk("n1")
	r.awaitReady(osds)
	u := r.settled().since(before)
	r.report("one-node-", u)
	return u
}

// measureFailover returns how long after the timeout a pod for a new mon exists.
func (r *rig) measureFailover() time.Duration {
	r.Ceph().Stop("mon", "c")
	due := time.Now().Add(monTimeout)
	r.until("a failover begins", func() (bool, string) {
		pods, err := r.Kube.Pods.ListLive(r.Ctx, sim.Namespace, labels.Set{"mon": "d"})
		must(r.b, err)
		return len(pods) > 0, "mon d has no pod"
	})
	late := time.Since(due)
	r.b.ReportMetric(late.Seconds(), "failover-late-s")
	return late
}

func BenchmarkManyClusters(b *testing.B) {
	const nodesEach = 3
	tenfold(b, "clusters", scaled(b, 5, 1), func(b *testing.B, clusters int) measures {
		r := newRig(b, nodesEach*clusters)
		for i := range clusters {
			r.addCluster(fmt.Sprint("ceph-", i), 1, r.nodes[nodesEach*i:][:nodesEach])
		}
		return measures{bootstrap: r.measureBootstrap(nodesEach)}
	})
}
