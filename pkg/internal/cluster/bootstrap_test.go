package cluster_test

import (
	"errors"
	"maps"
	"slices"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/mon"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

var fourNodes = []string{"n1", "n2", "n3", "n4"}

func twoMgrs(s *cephv1.ClusterSpec) { s.Mgr.Count = 2 }

func TestBootstrapSurvivesAKillAfterEachWrite(t *testing.T) {
	sim.KillAfterEachWrite(t, func(w *sim.World, arm func()) {
		arm()
		c := w.Create(w.AddOSDDisks(1, fourNodes...), twoMgrs)
		c.WaitReady()
		w.Sleep(30 * time.Second)

		target := sim.Must(identity.Target(w.Ctx, w.Kube, c.Namespace))
		stores := w.MonStores().Places()
		for _, place := range stores {
			if seed, _ := w.MonStores().Get(place); seed.FSID != target.FSID {
				w.T.Errorf("the store in %s has fsid %s, and the Secret %s", place, seed.FSID, target.FSID)
			}
		}
		var hosts []string
		w.Ceph().With(func(s *cephtest.State) {
			if s.FSID != target.FSID || len(s.MonMap.Members) != 3 || len(s.Quorum) != 3 || len(stores) != 3 {
				w.T.Errorf("fsid %s, monmap %v, quorum %v, stores %v", s.FSID, s.MonMap.Members, s.Quorum, stores)
			}
			for _, osd := range s.OSDMap.OSDs {
				if !osd.Up {
					w.T.Errorf("OSD %s is down", osd.UUID)
				}
				hosts = append(hosts, osd.Location["host"])
			}
		})
		if slices.Sort(hosts); !slices.Equal(hosts, fourNodes) {
			w.T.Errorf("OSDs on %v", hosts)
		}
		if pods := c.Pods(); len(pods) != 9 {
			w.T.Errorf("daemons %v", slices.Sorted(maps.Keys(pods)))
		}
	})
}

func TestASettledClusterIsQuietAlsoAcrossARestart(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := w.Create(w.AddOSDDisks(1, fourNodes...), twoMgrs, func(s *cephv1.ClusterSpec) {
			s.CrashCollector.Disable, s.Monitoring.MetricsDisabled, s.DisruptionManagement.ManagePodBudgets = false, false, true
		})
		c.WaitReady()
		w.Sleep(3 * time.Minute)
		pods, status := c.Pods(), c.Object().Status
		if status.Ceph.FSID == "" || status.Ceph.Capacity.BytesTotal == 0 || len(status.Ceph.Versions.OSD) != 1 ||
			status.Version.Version != "20.2.4-0" {
			w.T.Errorf("status %+v", status)
		}
		w.Operator.Calls()
		w.Operator.Start()
		for window := range 6 {
			w.Sleep(2 * time.Minute)
			writes := slices.DeleteFunc(w.Operator.Calls(), func(c sim.Call) bool { return !c.Write })
			if len(writes) > 2 || slices.ContainsFunc(writes, func(c sim.Call) bool { return c.Resource != "cephclusters/status" }) {
				w.T.Errorf("window %d has the writes %v", window, writes)
			}
		}
		if !maps.Equal(pods, c.Pods()) || !slices.Equal(status.Conditions, c.Object().Status.Conditions) {
			w.T.Errorf("pods or conditions changed:\n%s", w.Describe())
		}
	})
}

// Simulated time passes only while the operator waits, so these durations count its waits and not the machine's speed.
func TestS1AClusterWithoutQuorumSlowsNoOther(t *testing.T) {
	converge := func(withBrokenNeighbour bool) (took time.Duration) {
		sim.Run(t, func(w *sim.World) {
			w.SetSettings(map[string]string{"ROOK_RECONCILE_CONCURRENT_CLUSTERS": "1"})
			a := w.CreateIn("a", func(s *cephv1.ClusterSpec) { s.DataDirHostPath = "/var/lib/a" })
			b := w.CreateIn("b")
			a.WaitReady()
			b.WaitReady()
			if withBrokenNeighbour {
				loseTwoMons(a)
			}
			w.Operator.Start()
			began := time.Now()
			b.Edit(twoMgrs)
			w.Until("b has its second mgr", func() bool { return w.CephOf("b").Registered("mgr", "b") })
			took = time.Since(began)
			if withBrokenNeighbour {
				mentions(w.T, a.WaitReason(mon.ReasonNoQuorum), "mon a on node", "mon b on node", "corvid recover quorum")
				if mons := sim.Must(w.Kube.Deployments.List(w.Ctx, "a", labels.Set{kube.LabelApp: "rook-ceph-mon"})); len(mons) != 3 {
					w.T.Errorf("cluster a has %d mons", len(mons))
				}
			}
		})
		return took
	}
	if alone, beside := converge(false), converge(true); beside > alone+time.Second {
		t.Errorf("b took %s alone and %s beside a", alone, beside)
	}
}

func loseTwoMons(c sim.Cluster) {
	doomed := func(pod *corev1.Pod) bool {
		return pod.Namespace == c.Namespace && (pod.Labels["mon"] == "a" || pod.Labels["mon"] == "b")
	}
	c.Crash(func(p *sim.Process) error {
		if doomed(p.Pod) {
			return errors.New("the store is corrupt")
		}
		return nil
	})
	for _, pod := range sim.Must(c.Kube.Pods.List(c.Ctx, c.Namespace, nil)) {
		if doomed(pod) {
			if err := c.Kube.Pods.Delete(c.Ctx, pod); err != nil {
				c.T.Fatal(err)
			}
		}
	}
	c.Sleep(5 * time.Second)
}
