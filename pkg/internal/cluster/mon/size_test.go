package mon_test

import (
	"errors"
	"maps"
	"slices"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/mon"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

func shareNodes(s *cephv1.ClusterSpec) { s.Mon.AllowMultiplePerNode = true }

func TestGrowingSurvivesAKillAfterEachWrite(t *testing.T) {
	sim.KillAfterEachWrite(t, func(w *sim.World, arm func()) {
		r := settled(w, count(1))
		before := r.Pods()
		arm()
		r.Edit(count(2))
		r.waitMons("a", "b")
		r.checkQuorumHeld()
		after := r.Pods()
		maps.DeleteFunc(after, func(name, _ string) bool { return before[name] == "" })
		equal(w.T, "pods that ran before", after, before)
	})
}

func TestShrinkingSurvivesAKillAfterEachWrite(t *testing.T) {
	sim.KillAfterEachWrite(t, func(w *sim.World, arm func()) {
		r := settled(w, onClaims)
		arm()
		r.Edit(count(1))
		r.waitMons("a")
		r.checkQuorumHeld()
	})
}

func TestStatusWarnsOfTheWindowWithTwoMons(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := settled(w, count(1))
		r.crash("b")
		r.Edit(count(3))
		r.expect(mon.ReasonStartingMons, "mon b", "writes stop")
		r.waitMons("a", "c", "d")
		r.checkQuorumHeld()
	})
}

func TestM4AMonThatFailsIsTheNextToGo(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		w.AddNode("n5")
		r := settled(w, count(5), timeout("24h"))
		home := r.nodeOf("a")
		w.Operator.AfterEachWrite(func(c sim.Call) {
			if c.Resource == "mon rm" {
				w.Cut(home)
				w.Ceph().Stop("mon", "a")
			}
			if monmap := r.monmap(); len(monmap) < 3 {
				t.Errorf("the monmap is down to %v", monmap)
			}
		})
		r.Edit(count(3))
		r.waitMons("b", "c", "d")
		r.checkQuorumHeld()
	})
}

func TestM5NamesGoOnAfterQuorumIsRestoredByHand(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := settled(w, shareNodes)
		r.Edit(count(6))
		r.waitMons("a", "b", "c", "d", "e", "f")
		w.Operator.Stop()
		for _, id := range []string{"a", "c", "d", "e", "f"} {
			destroy(r, r.Kube.Deployments, mon.ObjectName(id))
		}
		w.Sleep(time.Minute)
		w.Ceph().With(func(s *cephtest.State) { s.MonMap.Members = []cephtest.Member{*s.Member("b")} })
		r.Edit(count(3))
		w.Operator.AfterEachWrite(func(c sim.Call) {
			if has(r, r.Kube.Deployments, mon.ObjectName("a")) {
				t.Errorf("after %v a mon that left the monmap has a Deployment again", c)
			}
			if has(r, r.Kube.Deployments, mon.ObjectName("h")) && !slices.Contains(r.quorum(), "g") {
				t.Errorf("after %v two mons are joining at once", c)
			}
		})
		w.Operator.Start()
		r.waitMons("b", "g", "h")
	})
}

func TestMonsOfAnotherKindAreReplacedOneAtATime(t *testing.T) {
	for name, edits := range map[string][2]edit{
		"onto claims":           {count(3), onClaims},
		"off claims":            {onClaims, func(s *cephv1.ClusterSpec) { s.Mon.VolumeClaimTemplate = nil }},
		"onto the host network": {count(3), hostNetwork},
	} {
		t.Run(name, func(t *testing.T) {
			sim.Run(t, func(w *sim.World) {
				w.DeleteNode("n4")
				r := settled(w, edits[0])
				w.Operator.AfterEachWrite(func(c sim.Call) {
					if monmap := r.monmap(); len(monmap) < 3 || len(monmap) > 4 {
						t.Errorf("after %v the monmap is %v", c, monmap)
					}
				})
				r.Edit(edits[1])
				r.waitMons("d", "e", "f")
				r.checkQuorumHeld()
			})
		})
	}
}

func TestClaimsGrowWithTheirTemplate(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := settled(w, count(1), onClaims)
		size := func() string {
			return get(r, r.Kube.Claims, mon.ObjectName("a")).Spec.Resources.Requests.Storage().String()
		}
		equal(t, "default size", size(), "10Gi")
		for _, asked := range []string{"20Gi", "5Gi"} {
			r.Edit(func(s *cephv1.ClusterSpec) {
				s.Mon.VolumeClaimTemplate.Spec.Resources.Requests = corev1.ResourceList{corev1.ResourceStorage: resource.MustParse(asked)}
			})
			r.waitMons("a")
			equal(t, "size after asking for "+asked, size(), "20Gi")
		}
	})
}

func TestAMonIsReplacedInItsOwnZone(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		labelNodes(w, corev1.LabelTopologyZone, map[string]string{"n1": "z3", "n2": "z2", "n3": "z1", "n4": "z2"})
		r := settled(w, func(s *cephv1.ClusterSpec) {
			s.Mon.Zones = []cephv1.MonZoneSpec{{Name: "z1"}, {Name: "z2"}, {Name: "z3"}}
		})
		equal(t, "nodes", []string{r.nodeOf("a"), r.nodeOf("b"), r.nodeOf("c")}, []string{"n3", "n2", "n1"})
		w.Cut("n2")
		r.waitMons("a", "c", "d")
		equal(t, "the successor's home", r.endpoints().Nodes["d"].Name+" "+r.endpoints().Nodes["d"].Zone, "n4 z2")
		w.Ceph().With(func(s *cephtest.State) { equal(t, "location", s.Member("d").Location, map[string]string{"zone": "z2"}) })
	})
}

func TestAnExternalMonIsPublishedWhileInQuorumAndNeverRemoved(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := settled(w, func(s *cephv1.ClusterSpec) { s.Mon.ExternalMonIDs = []string{"ext"} })
		stored := r.credentials()
		r.must(w.Ceph().StartMon(cephtest.MonStart{
			Member: cephtest.Member{Name: "ext", Address: "192.0.2.9:6789"},
			FSID:   stored.FSID, Version: sim.Must(ceph.ParseVersion("20.2.4")),
			Keyring: ceph.Keyring{{Entity: ceph.MonEntity, Key: stored.MonKey}},
		}))
		w.Sleep(time.Minute)
		equal(t, "published", r.endpoints().IDs(), []string{"a", "b", "c", "ext"})
		equal(t, "external", r.endpoints().External, []string{"ext"})
		w.Ceph().Stop("mon", "ext")
		w.Sleep(5 * time.Minute)
		equal(t, "published", r.endpoints().IDs(), []string{"a", "b", "c"})
		equal(t, "monmap", r.monmap(), []string{"a", "b", "c", "ext"})
		equal(t, "highest name", r.endpoints().MaxID, 2)
	})
}

func TestACorrectedSpecReachesAMonThatHasNotJoined(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := settled(w, count(1))
		w.Crash(func(p *sim.Process) error {
			if p.Flag("id") == "b" && p.Pod.Annotations["memory"] != "enough" {
				return errors.New("out of memory")
			}
			return nil
		})
		r.Edit(count(2))
		r.expect(mon.ReasonStartingMons, "mon b", "out of memory")
		r.Edit(func(s *cephv1.ClusterSpec) { s.Annotations = map[string]map[string]string{"mon": {"memory": "enough"}} })
		r.waitMons("a", "b")
	})
}

func TestASecondMonThatRunsAndCannotJoinIsCalledOffByTheCount(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := settled(w, count(1))
		w.Crash(func(p *sim.Process) error {
			if p.Flag("id") == "b" {
				<-p.Ctx.Done()
			}
			return p.Ctx.Err()
		})
		r.Edit(count(2))
		r.expect(mon.ReasonStartingMons, "Mon b runs", "set mon.count to 1")
		r.Edit(count(1))
		r.waitMons("a")
		r.checkQuorumHeld()
	})
}
