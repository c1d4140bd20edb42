package osdremoval_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/osdremoval"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdpod"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

func confirm(spec *cephv1.ClusterSpec) {
	spec.Storage.Migration.Confirmation = osdremoval.MigrationConfirmation
}

// migration takes one OSD to or from encryption, beside one that the spec leaves alone. Pools have one copy.
type migration struct {
	onClaim, encrypt bool
}

var migrations = []migration{{true, true}, {true, false}, {false, true}, {false, false}}

func (m migration) set(encrypted bool) func(*cephv1.ClusterSpec) {
	return func(spec *cephv1.ClusterSpec) {
		if !m.onClaim {
			spec.Storage.Nodes[0].Config = map[string]string{"encryptedDevice": fmt.Sprint(encrypted)}
			return
		}
		var data cephv1.VolumeClaimTemplate
		data.Spec.Resources.Requests = corev1.ResourceList{corev1.ResourceStorage: resource.MustParse("10Gi")}
		spec.Storage.StorageClassDeviceSets = []cephv1.StorageClassDeviceSet{
			{Name: "set", Count: 1, Portable: true, Encrypted: encrypted, VolumeClaimTemplates: []cephv1.VolumeClaimTemplate{data}},
		}
	}
}

func oneCopy(spec *cephv1.ClusterSpec) {
	spec.CephConfig = map[string]map[string]string{"global": {"osd_pool_default_size": "1"}}
}

func (m migration) start(w *sim.World) subject {
	edits := []func(*cephv1.ClusterSpec){oneCopy, sim.InVault, m.set(!m.encrypt)}
	if !m.onClaim {
		edits = slices.Insert(edits, 0, w.AddOSDDisks(1, "n1"))
	}
	s := start(w, edits...)
	s.Edit(w.AddOSDDisks(1, "n2"))
	w.Until("there are two OSDs", func() bool { return s.Pods()[osdremoval.DeploymentName(1)] != "" })
	w.Sleep(15 * time.Second)
	return s
}

// run calls meanwhile again and again until the new OSD is up.
func (m migration) run(s subject, meanwhile func()) {
	s.T.Helper()
	other, claims := s.Pods()[osdremoval.DeploymentName(1)], sim.Must(s.Kube.Claims.ListLive(s.Ctx, s.Namespace, nil))
	s.Edit(func(spec *cephv1.ClusterSpec) {
		m.set(m.encrypt)(spec)
		confirm(spec)
	})
	s.Until("osd.0 is destroyed", func() bool { meanwhile(); return s.entry().UUID != s.uuid })
	s.Until("another osd.0 is up", func() bool { meanwhile(); return s.entry().Up })
	// The fake Ceph gives a reused id its PGs before it boots, which with one copy counts as an outage. Unsafe stays.
	s.Ceph().With(func(state *cephtest.State) { state.Outages = 0 })
	s.settle("another osd.0 runs as the spec wants it", func() bool {
		osd, d := s.entry(), s.deployment()
		return osd.Up && osd.In && osd.UUID != s.uuid && d != nil && osdremoval.UUIDOf(d) == osd.UUID && osdpod.Encrypted(d) == m.encrypt
	})
	now := sim.Must(s.Kube.Claims.ListLive(s.Ctx, s.Namespace, nil))
	if s.Pods()[osdremoval.DeploymentName(1)] != other || len(now) != len(claims) || m.onClaim && now[0].UID != claims[0].UID {
		s.T.Error("the other OSD was restarted, or the claim was not kept")
	}
	s.Ceph().With(func(state *cephtest.State) {
		if len(state.OSDMap.OSDs) != 2 {
			s.T.Errorf("Ceph has %d OSDs", len(state.OSDMap.OSDs))
		}
	})
	if pending := s.Object().Status.Storage.OSD.MigrationStatus.Pending; pending != 0 {
		s.T.Errorf("%d migrations are pending", pending)
	}
	if !m.onClaim {
		m.checkVolumes(s)
	}
}

func (m migration) checkVolumes(s subject) {
	var holding []string
	for _, d := range sim.Must(s.Stack("n1").Stack().Inspect(s.Ctx)) {
		if d.Label != nil && d.Label.UUID == s.entry().UUID && (d.LV != nil && d.LV.Encrypted && !d.LV.Unfinished) == m.encrypt {
			holding = append(holding, d.Name)
		} else if d.LV != nil {
			s.T.Errorf("the volume %s is left", d.Name)
		}
	}
	if len(holding) == 0 {
		s.T.Error("no device holds the new OSD")
	}
}

// One migration meets all the kills, since a world for each would take minutes.
func TestOperatorKilledAtEachStepOfAMigration(t *testing.T) {
	for _, m := range migrations {
		t.Run(fmt.Sprintf("%+v", m), func(t *testing.T) {
			sim.Run(t, func(w *sim.World) {
				s := m.start(w)
				var mutex sync.Mutex
				kills := map[string]int{}
				w.Operator.AfterEachWrite(func(call sim.Call) {
					mutex.Lock()
					defer mutex.Unlock()
					// A write that each new process repeats has to be let through in the end.
					limit := map[string]int{"configmaps": 20, "deployments": 6, "jobs": 6, "events": -1,
						"cephclusters/status": -1}[call.Resource]
					if kills[call.String()] <= limit {
						kills[call.String()]++
						w.Operator.Start()
					}
				})
				m.run(s, func() {})
				mutex.Lock()
				defer mutex.Unlock()
				for _, step := range []string{"osd out", "osd destroy-actual", "osd new"} {
					if kills[sim.Call{Verb: "ceph", Resource: step}.String()] == 0 {
						t.Errorf("it was not killed after %s, only after %v", step, kills)
					}
				}
			})
		})
	}
}

// The Job dies after the first two writes of each kind.
func TestJobKilledAtEachStepOfAMigration(t *testing.T) {
	for _, m := range migrations {
		t.Run(fmt.Sprintf("%+v", m), func(t *testing.T) {
			sim.Run(t, func(w *sim.World) {
				s := m.start(w)
				var mutex sync.Mutex
				var killedAfter []string
				times := map[string]int{}
				w.AfterEachJobWrite(func(p *sim.Process, write string) error {
					mutex.Lock()
					defer mutex.Unlock()
					if p.Flag("configmap") == "corvid-osd-node-n2" { // the other OSD's, which a rescan starts too
						return nil
					}
					if times[write]++; times[write] > 2 {
						return nil
					}
					killedAfter = append(killedAfter, write)
					return sim.ErrJobKilled
				})
				rescans := 0
				m.run(s, func() { // a rescan spares the wait between two tries
					mutex.Lock()
					kills := len(killedAfter)
					mutex.Unlock()
					if kills > rescans {
						rescans = kills
						s.EditObject(func(o *cephv1.CephCluster) {
							metav1.SetMetaDataAnnotation(&o.ObjectMeta, "corvid/rescan",
								fmt.Sprint(kills))
						})
					}
				})
				mutex.Lock()
				defer mutex.Unlock()
				if !slices.Contains(killedAfter, "half of mkfs") || !slices.Contains(killedAfter, "mkfs") {
					t.Errorf("it was killed only after %v", killedAfter)
				}
			})
		})
	}
}

func TestMigrationTakesOneOSDAtATimeAndOnlyThoseOfTheSpec(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		s := start(w, w.AddOSDDisks(1, "n1", "n2", "n3", "n4"))
		w.Operator.AfterEachWrite(func(sim.Call) {
			w.Ceph().With(func(state *cephtest.State) {
				away := 0
				for _, osd := range state.OSDMap.OSDs {
					if !osd.Up || !osd.In {
						away++
					}
				}
				if away > 1 {
					t.Errorf("%d OSDs are away at once", away)
				}
			})
		})
		s.Edit(func(spec *cephv1.ClusterSpec) {
			spec.Storage.Nodes, spec.Storage.Config = spec.Storage.Nodes[:3], map[string]string{"encryptedDevice": "true"}
		})
		if w.Sleep(90 * time.Second); s.entry().UUID != s.uuid || !s.entry().In {
			t.Fatal("an OSD was migrated without the confirmation")
		}
		s.Edit(confirm)
		w.Until("three are pending", func() bool { return s.Object().Status.Storage.OSD.MigrationStatus.Pending == 3 })
		s.settle("none is pending", func() bool { return s.Object().Status.Storage.OSD.MigrationStatus.Pending == 0 })
		for _, d := range sim.Must(w.Kube.Deployments.ListLive(w.Ctx, s.Namespace, map[string]string{"app": osdpod.App})) {
			if osdpod.Encrypted(d) != (osdpod.Host(d) != "n4") {
				t.Errorf("%s on %s is encrypted: %t", d.Name, osdpod.Host(d), osdpod.Encrypted(d))
			}
		}
	})
}

func TestMigrationWaitsForTheKeyStoreAndStopsWithoutItsConfirmation(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		m := migration{onClaim: true, encrypt: true}
		s := m.start(w)
		s.Edit(w.AddOSDDisks(1, "n3"))
		w.Sleep(time.Minute)
		w.Ceph().With(func(state *cephtest.State) { // so that an OSD which is marked in before it is up takes no PG down
			state.OSDMap.Pools[".mgr"].Size, state.Outages = 2, 0
		})
		w.KeyStore().Fail(errors.New("it is sealed"))
		s.linger(7)
		s.Edit(m.set(true))
		s.Edit(confirm)
		if message := s.WaitReason(osdremoval.ReasonMigrating); !strings.Contains(message, "sealed") || !s.entry().In {
			t.Errorf("the OSD is %+v: %s", s.entry(), message)
		}
		w.KeyStore().Fail(nil)
		w.Until("it drains", func() bool { return !s.entry().In })
		w.KeyStore().Fail(errors.New("it is sealed"))
		s.linger(0)
		w.Until("it is kept", func() bool {
			message, _ := s.Reason(osdremoval.ReasonMigrating)
			return strings.Contains(message, "is kept because") && strings.Contains(message, "sealed")
		})
		s.Edit(func(spec *cephv1.ClusterSpec) { spec.Storage.Migration.Confirmation = "" })
		s.wantKept()
	})
}

func TestALostDiskIsReplacedWithNoRoom(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		s := start(w, w.AddOSDDisks(1, "n1", "n2", "n3"))
		override := func(state string) { w.Ceph().With(func(s *cephtest.State) { s.PGOverride = state }) }
		s.annotate(osdremoval.ReplaceAnnotation, osdremoval.ReplaceConfirmation(0))
		if message := s.WaitReason(osdremoval.ReasonNoRoom); !strings.Contains(message, "osd replace 0 --lost") {
			t.Errorf("status says %q", message)
		}
		s.annotate(osdremoval.LostAnnotation, osdremoval.LostConfirmation(0))
		if w.Sleep(90 * time.Second); !s.entry().Up || !s.entry().In {
			t.Fatalf("a disk that works was given up: %+v", s.entry())
		}
		for _, state := range []string{"active+recovery_unfound+degraded", "down", "stale+active+clean"} {
			override(state)
			s.killDisk()
			if w.Sleep(90 * time.Second); s.entry().UUID != s.uuid {
				t.Fatalf("it was destroyed while PGs were %s", state)
			}
		}
		override("")
		s.WaitReason(osdremoval.ReasonReadyForSwap)
		override("active+undersized+degraded+remapped+backfilling")
		w.Disks(s.node).Add("sdc", sim.DiskSize)
		w.EditNode(s.node, func(n *corev1.Node) { metav1.SetMetaDataAnnotation(&n.ObjectMeta, "corvid/rescan", "1") })
		w.Sleep(90 * time.Second)
		if message := s.WaitReason(osdremoval.ReasonBackfilling); !strings.Contains(message, "PGs are backfilling") {
			t.Errorf("status says %q", message)
		}
		override("")
		w.Ceph().With(func(state *cephtest.State) { state.Removals().Unsafe, state.Outages = nil, 0 }) // both were asked for
		s.settle("another osd.0 runs", func() bool {
			return s.entry().Up &&
				s.deployment().Annotations[osdremoval.ReplacedAnnotation] != ""
		})
	})
}
