package mon_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/mon"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

func (r rig) editDeployment(id string, change func(*appsv1.Deployment)) {
	sim.Must(r.Kube.Deployments.PatchAnyVersion(r.Ctx, get(r, r.Kube.Deployments, mon.ObjectName(id)), change))
}

func (r rig) requestFailover(id string) {
	r.editDeployment(id, func(d *appsv1.Deployment) { metav1.SetMetaDataAnnotation(&d.ObjectMeta, mon.AnnotationFailover, "now") })
}

// crash has these mons fail whenever they start.
func (r rig) crash(ids ...string) {
	r.Crash(func(p *sim.Process) error {
		if p.Pod.Labels[kube.LabelApp] == daemon.Mon.App() && slices.Contains(ids, p.Flag("id")) {
			return errors.New("the disk is full")
		}
		return nil
	})
}

func TestM1AFailoverSurvivesAKillAfterEachWrite(t *testing.T) {
	sim.KillAfterEachWrite(t, func(w *sim.World, arm func()) {
		r := settled(w, onClaims)
		w.Operator.AfterEachWrite(func(c sim.Call) {
			if !has(r, r.Kube.Claims, mon.ObjectName("a")) && !slices.Contains(r.quorum(), "d") {
				w.T.Errorf("after %v the old mon's data is gone, and the new mon is not in quorum", c)
			}
		})
		arm()
		w.Cut(r.nodeOf("a"))
		r.waitMons("b", "c", "d")
		r.checkQuorumHeld()
		csi := get(r, r.Kube.ConfigMaps, "rook-ceph-mon-endpoints").Data["csi-cluster-config-json"]
		equal(w.T, "CSI's monitors", csi, `[{"clusterID":"rook-ceph","monitors":["`+strings.Join(r.endpoints().Addresses(), `","`)+`"]}]`)
	})
}

func TestALiveReplacementSurvivesAKillAfterEachWrite(t *testing.T) {
	sim.KillAfterEachWrite(t, func(w *sim.World, arm func()) {
		r := settled(w)
		w.Operator.AfterEachWrite(func(c sim.Call) {
			if in := r.quorum(); len(in) < 3 {
				w.T.Errorf("after %v only %v are in quorum", c, in)
			}
		})
		arm()
		r.requestFailover("a")
		r.waitMons("b", "c", "d")
	})
}

func TestM2MonsOnTheHostNetworkNeverShareAnAddress(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		w.DeleteNode("n4")
		r := settled(w, hostNetwork)
		home := r.nodeOf("a")
		w.Operator.AfterEachWrite(func(c sim.Call) {
			if addresses := r.endpoints().Addresses(); len(slices.Compact(slices.Sorted(slices.Values(addresses)))) != len(addresses) {
				t.Errorf("after %v the published addresses are %v", c, addresses)
			}
		})
		r.crash("a")
		r.restart("a")
		r.expect(mon.ReasonMonUnplaceable, "another eligible node", "Node "+home)
		w.Operator.Start()
		w.Sleep(5 * time.Minute)
		equal(t, "monmap", r.monmap(), []string{"a", "b", "c"})

		w.AddNode("n5")
		r.waitMons("b", "c", "d")
		equal(t, "the successor's node", r.nodeOf("d"), "n5")
		r.checkQuorumHeld()
	})
}

func TestM3AMonThatDoesNotJoinIsUndone(t *testing.T) {
	for name, entersMonmap := range map[string]bool{"it never joins": false, "it dies in the monmap": true} {
		t.Run(name, func(t *testing.T) {
			sim.Run(t, func(w *sim.World) {
				r := settled(w, onClaims)
				r.crash("d")
				w.Cut(r.nodeOf("a"))
				r.expect(mon.ReasonStartingMons, "mon d", "the disk is full")
				if entersMonmap {
					address := get(r, r.Kube.Services, mon.ObjectName("d")).Spec.ClusterIP + ":6789"
					w.Ceph().With(func(s *cephtest.State) {
						s.MonMap.Members = append(s.MonMap.Members, cephtest.Member{Name: "d", Address: address})
					})
				}
				r.expect(mon.ReasonMonDidNotJoin, "Mon d", "the disk is full", "was undone")
				w.Sleep(30 * time.Second)
				equal(t, "monmap", r.monmap(), []string{"b", "c"})
				equal(t, "published", r.endpoints().IDs(), []string{"b", "c"})
				for _, object := range r.Objects(r.Namespace) {
					if strings.Contains(object, mon.ObjectName("d")) || strings.Contains(object, mon.ObjectName("e")+"-canary") {
						t.Errorf("%s exists during the back-off", object)
					}
				}
				equal(t, "the old mon's claim exists", has(r, r.Kube.Claims, mon.ObjectName("a")), true)
				r.waitMons("b", "c", "e")
				r.checkQuorumHeld()
			})
		})
	}
}

func TestTheFailoverClockSurvivesARestart(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := settled(w, timeout(""))
		w.Cut(r.nodeOf("a"))
		r.expect(mon.ReasonMonOutOfQuorum, "mon a")
		equal(t, "outOfQuorum", r.endpoints().OutOfQuorum, []string{"a"})
		w.Sleep(9 * time.Minute)
		w.Operator.Start()
		w.Sleep(45 * time.Second)
		equal(t, "monmap before ten minutes", r.monmap(), []string{"a", "b", "c"})
		w.Sleep(45 * time.Second)
		equal(t, "monmap after ten minutes", r.monmap(), []string{"b", "c", "d"})
	})
}

func TestAMonIsReplacedAtOnceIfItCannotReturn(t *testing.T) {
	for name, lose := range map[string]func(rig){
		"its node is deleted": func(r rig) { r.DeleteNode(r.nodeOf("a")) },
		"its store is gone": func(r rig) {
			r.MonStores().Remove(r.nodeOf("a") + ":/var/lib/rook/mon-a/data")
			r.restart("a")
		},
	} {
		t.Run(name, func(t *testing.T) {
			sim.Run(t, func(w *sim.World) {
				r := settled(w, timeout("24h"))
				lose(r)
				r.waitMons("b", "c", "d")
				r.checkQuorumHeld()
			})
		})
	}
}

func TestNoMonIsReplacedWhileFailoverIsOff(t *testing.T) {
	for name, turnOff := range map[string]func(rig){
		"timeout 0": func(r rig) { r.Edit(timeout("0")) },
		"disabled":  func(r rig) { r.Edit(func(s *cephv1.ClusterSpec) { s.HealthCheck.DaemonHealth.Mon.Disabled = true }) },
		"a floating mon": func(r rig) {
			r.Edit(func(s *cephv1.ClusterSpec) {
				s.Mon.FloatingMon = cephv1.FloatingMonSpec{Name: "c", ConfigMapName: "drbd"}
			})
		},
		"paused": func(r rig) {
			r.editDeployment("b", func(d *appsv1.Deployment) { d.Labels[kube.LabelPaused] = "" })
		},
	} {
		t.Run(name, func(t *testing.T) {
			sim.Run(t, func(w *sim.World) {
				r := settled(w)
				turnOff(r)
				w.Cut(r.nodeOf("a"))
				w.Sleep(12 * time.Minute)
				equal(t, "monmap", r.monmap(), []string{"a", "b", "c"})
				equal(t, "highest name", r.endpoints().MaxID, 2)
			})
		})
	}
}

func TestAMonThatReturnsBeforeItsSuccessorIsPlacedStays(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		w.DeleteNode("n4")
		r := settled(w)
		home := r.nodeOf("a")
		w.Cut(home)
		r.expect(mon.ReasonMonUnplaceable, "Replacing mon a with mon d")
		w.Heal(home)
		r.waitMons("a", "b", "c")
	})
}

func TestAMonThatReturnsAtTheLastMomentHasHadNoFailover(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := settled(w, func(s *cephv1.ClusterSpec) { s.HealthCheck.DaemonHealth.Mon.Timeout = "10m" })
		home, cut := r.nodeOf("a"), time.Now()
		w.Cut(home)
		w.Sleep(9 * time.Minute)
		w.Until("a place is sought", func() bool { return has(r, r.Kube.Services, mon.ObjectName("d")) })
		w.Sleep(5 * time.Second)
		equal(w.T, "a successor that has started", has(r, r.Kube.Deployments, mon.ObjectName("d")), false)
		equal(w.T, "the timeout has ended", time.Since(cut) > 10*time.Minute+10*time.Second, false)
		w.Heal(home)
		r.waitMons("a", "b", "c")
		w.Until("the successor's Service is gone", func() bool { return !has(r, r.Kube.Services, mon.ObjectName("d")) })
		for _, event := range sim.Must(w.Kube.Core.CoreV1().Events(sim.Namespace).List(w.Ctx, metav1.ListOptions{})).Items {
			equal(w.T, "a failover was announced", event.Reason == string(mon.ReasonMonFailover), false)
		}
	})
}

func TestWithNoQuorumNothingChanges(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := settled(w)
		lost := []string{r.nodeOf("a"), r.nodeOf("b")}
		w.Cut(lost[0])
		w.Cut(lost[1])
		w.Sleep(time.Second)
		r.Edit(count(1))
		r.expect(mon.ReasonNoQuorum, "mon a on node "+lost[0], "mon b on node "+lost[1], "corvid recover quorum")
		destroy(r, r.Kube.Deployments, mon.ObjectName("b"))
		w.Sleep(12 * time.Minute)
		equal(t, "published", r.endpoints().IDs(), []string{"a", "b", "c"})
		equal(t, "b's Deployment is back", has(r, r.Kube.Deployments, mon.ObjectName("b")), true)
		r.Edit(count(3))
		w.Heal(lost[0])
		w.Heal(lost[1])
		r.waitMons("a", "b", "c")
	})
}

func TestI4AMonKeepsItsIPOrIsReplaced(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := settled(w, timeout("24h"))
		address := r.endpoints().Mons["a"]
		destroy(r, r.Kube.Services, mon.ObjectName("a"))
		w.Sleep(20 * time.Second)
		ip := get(r, r.Kube.Services, mon.ObjectName("a")).Spec.ClusterIP
		equal(t, "address", ip+":6789", address)
		r.waitMons("a", "b", "c")

		w.Operator.Stop()
		destroy(r, r.Kube.Services, mon.ObjectName("a"))
		sim.Must(r.Kube.Services.Create(w.Ctx,
			&corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: "other", Name: "thief"}, Spec: corev1.ServiceSpec{ClusterIP: ip}}))
		home := r.nodeOf("b")
		w.Cut(home)
		w.Sleep(time.Minute)
		w.Operator.Start()
		r.expect(mon.ReasonMonAddressTaken, mon.ObjectName("a"), ip)
		w.Sleep(2 * time.Minute)
		equal(t, "with no quorum", r.endpoints().Mons["a"], address)
		equal(t, "highest name", r.endpoints().MaxID, 2)
		w.Heal(home)
		r.waitMons("b", "c", "d")
	})
}

func TestTheBudgetFollowsTheMons(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		w.AddNode("n5")
		r := settled(w, count(5), timeout("24h"), func(s *cephv1.ClusterSpec) { s.DisruptionManagement.ManagePodBudgets = true })
		allows := func(n int) {
			t.Helper()
			w.Until("the budget follows", func() bool { return get(r, r.Kube.Budgets, mon.BudgetName).Spec.MaxUnavailable.IntValue() == n })
		}
		allows(2)
		w.Cut("n5")
		allows(1)
		w.Heal("n5")
		allows(2)
		r.Edit(count(3))
		allows(1)
		r.Edit(count(1))
		w.Until("the budget is gone", func() bool { return !has(r, r.Kube.Budgets, mon.BudgetName) })
	})
}
