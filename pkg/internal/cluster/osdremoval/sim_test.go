package osdremoval_test

import (
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/osdremoval"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

// subject is osd.0 of a cluster whose pools have three copies.
type subject struct {
	sim.Cluster
	uuid, node string
}

func start(w *sim.World, edits ...func(*cephv1.ClusterSpec)) subject {
	s := subject{Cluster: w.Create(append(edits, func(spec *cephv1.ClusterSpec) { spec.Mon.Count = 1 })...)}
	s.WaitReady()
	w.Sleep(10 * time.Second)
	s.uuid, s.node = osdremoval.UUIDOf(s.deployment()), s.deployment().Spec.Template.Spec.NodeSelector[corev1.LabelHostname]
	w.Ceph().With(func(state *cephtest.State) { state.Outages = 0 })
	return s
}

func onFourHosts(w *sim.World) func(*cephv1.ClusterSpec) {
	return w.AddOSDDisks(1, "n1", "n2", "n3", "n4")
}

func (s subject) deployment() *appsv1.Deployment {
	d, _, err := s.Kube.Deployments.Live(s.Ctx, s.Namespace, osdremoval.DeploymentName(0))
	return sim.Must(d, err)
}

func (s subject) annotate(key, value string) {
	sim.Must(s.Kube.Deployments.PatchAnyVersion(s.Ctx, s.deployment(), func(d *appsv1.Deployment) {
		if metav1.SetMetaDataAnnotation(&d.ObjectMeta, key, value); value == "" {
			delete(d.Annotations, key)
		}
	}))
}

func (s subject) ask()    { s.annotate(osdremoval.RemoveAnnotation, osdremoval.Confirmation(0)) }
func (s subject) cancel() { s.annotate(osdremoval.RemoveAnnotation, "") }

// entry is the zero OSD if id 0 is free.
func (s subject) entry() (osd cephtest.OSD) {
	s.Ceph().With(func(state *cephtest.State) {
		if found := state.OSDMap.OSDs[0]; found != nil {
			osd = *found
		}
	})
	return osd
}

func (s subject) linger(pgs int) {
	s.Ceph().With(func(state *cephtest.State) { state.Removals().Lingering = map[int]int{0: pgs} })
}

func (s subject) killDisk() {
	s.Crash(func(p *sim.Process) error {
		if p.Env("ROOK_OSD_UUID") == s.uuid {
			return errors.New("the disk has failed")
		}
		return nil
	})
	for _, pod := range s.PodsWith("rook-ceph-osd") {
		if pod.Labels["ceph-osd-id"] == "0" {
			s.Evict(pod)
		}
	}
	s.Until("it is down", func() bool { return !s.entry().Up })
}

// settle waits until no removal is under way, and checks that none did harm.
func (s subject) settle(what string, holds func() bool) {
	s.T.Helper()
	s.Until(what, func() bool {
		return holds() && len(sim.Must(osdremoval.Record.LoadLive(s.Ctx, s.Kube, s.Namespace)).Value) == 0
	})
	s.Operator.SetFaults(sim.Faults{})
	s.Sleep(time.Minute)
	if !holds() || slices.Contains(s.Objects(s.Namespace), "configmaps/corvid-osd-holds") {
		s.T.Errorf("it did not stay so that %s: %v\n%s", what, s.Objects(s.Namespace), s.Describe())
	}
	s.Ceph().With(func(state *cephtest.State) {
		if unsafe := state.Removals().Unsafe; len(unsafe) > 0 || state.Outages > 0 {
			s.T.Errorf("OSDs %v were purged while needed, and there were %d outages", unsafe, state.Outages)
		}
	})
}

func (s subject) wantRemoved() {
	s.T.Helper()
	s.settle("osd.0 is gone", func() bool {
		left := slices.ContainsFunc(s.Objects(s.Namespace), func(name string) bool { return strings.Contains(name, "/rook-ceph-osd-0") })
		return s.entry().UUID == "" && !left
	})
}

func (s subject) wantKept() {
	s.T.Helper()
	s.settle("osd.0 is up and in", func() bool { osd := s.entry(); return osd.UUID == s.uuid && osd.Up && osd.In })
}

func TestRemovalSurvivesAKillAfterEachWrite(t *testing.T) {
	sim.KillAfterEachWrite(t, func(w *sim.World, arm func()) {
		s := start(w, onFourHosts(w))
		others := s.Pods()
		delete(others, osdremoval.DeploymentName(0))
		s.linger(7)
		arm()
		s.ask()
		w.Until("status shows the draining", func() bool {
			message, _ := s.Reason(osdremoval.ReasonRemoving)
			return strings.Contains(message, "7 PGs")
		})
		if w.Sleep(time.Minute); !s.entry().Up || s.entry().In {
			w.T.Fatalf("while it holds data, the OSD is %+v", s.entry())
		}
		s.linger(0)
		s.wantRemoved()
		if label := w.Disks(s.node).InspectOne("sdb").Label; label == nil || label.UUID != s.uuid || !maps.Equal(others, s.Pods()) {
			w.T.Errorf("the disk has label %+v, and the pods are %v", label, s.Pods())
		}
	})
}

func TestAnOSDWhoseDataTheMgrHasNotHeardOfIsKept(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		s := start(w, onFourHosts(w))
		s.linger(7)
		for _, phase := range []struct {
			unreported bool
			says       string
		}{{true, "report anew"}, {false, "7 PGs"}} {
			w.Ceph().With(func(state *cephtest.State) { state.Removals().Unreported = phase.unreported })
			s.ask()
			w.Sleep(time.Minute)
			if message, _ := s.Reason(osdremoval.ReasonRemoving); !s.entry().Up || !strings.Contains(message, phase.says) {
				w.T.Fatalf("the OSD is %+v, and status says %q", s.entry(), message)
			}
		}
		s.linger(0)
		s.wantRemoved()
	})
}

func TestRemovalWithStaleCachesAndFailedCalls(t *testing.T) {
	for seed := range uint64(2) {
		sim.Run(t, func(w *sim.World) {
			s := start(w, onFourHosts(w))
			w.Operator.SetFaults(sim.Faults{Seed: seed, FailRate: 0.15, Lag: 5 * time.Second})
			s.ask()
			s.wantRemoved()
		})
	}
}

// The cancellation comes after each of the removal's writes in turn, and the operator's cache hears of it late.
func TestCancellingWorksUntilThePurge(t *testing.T) {
	for n, purged := 1, false; !purged && !t.Failed(); n++ {
		t.Run("write "+strconv.Itoa(n), func(t *testing.T) {
			sim.Run(t, func(w *sim.World) {
				s, writes := start(w, onFourHosts(w)), make(chan sim.Call, 1000)
				w.Operator.SetFaults(sim.Faults{Lag: 3 * time.Second})
				w.Operator.AfterEachWrite(func(call sim.Call) {
					if call.Resource == "events" || call.Resource == "cephclusters/status" || len(writes) >= n {
						return
					}
					if writes <- call; len(writes) == n {
						// Runs differ in their count of writes, so this one may be past the Deployment's deletion.
						if purged = s.entry().UUID == ""; s.deployment() != nil {
							s.cancel()
						}
					}
				})
				s.ask()
				w.Until("it is cancelled", func() bool { return len(writes) == n })
				if purged {
					s.wantRemoved()
				} else {
					s.wantKept()
				}
			})
		})
	}
}

func TestCancellingSurvivesAKillAfterEachWrite(t *testing.T) {
	sim.KillAfterEachWrite(t, func(w *sim.World, arm func()) {
		s := start(w, onFourHosts(w))
		w.Ceph().With(func(state *cephtest.State) { state.PGOverride = "active+undersized" })
		s.ask()
		w.Until("it is stopped, and not purged", func() bool {
			message, _ := s.Reason(osdremoval.ReasonRemoving)
			return strings.Contains(message, "is kept because")
		})
		arm()
		s.cancel()
		s.wantKept()
	})
}

func TestDataWithNowhereToGo(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		s := start(w, w.AddOSDDisks(1, "n1", "n2", "n3"))
		s.ask()
		if message := s.WaitReason(osdremoval.ReasonNoRoom); !strings.Contains(message, "pool .mgr") || !s.entry().In {
			w.T.Errorf("the OSD is %+v: %s", s.entry(), message)
		}
		s.Edit(w.AddOSDDisks(1, "n4"))
		s.wantRemoved()
	})
}

func TestOfTwoRequestsOnlyOneHasRoom(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		s := start(w, onFourHosts(w))
		w.Operator.Stop()
		s.ask()
		s.EditObject(func(o *cephv1.CephCluster) {
			w.Ceph().With(func(state *cephtest.State) {
				metav1.SetMetaDataAnnotation(&o.ObjectMeta, osdremoval.ClusterAnnotation(1), state.OSDMap.OSDs[1].UUID)
			})
		})
		w.Operator.Start()
		s.wantRemoved()
		if message := s.WaitReason(osdremoval.ReasonNoRoom); !strings.Contains(message, "osd.1") {
			w.T.Errorf("status says %q", message)
		}
	})
}

func TestReplacementKeepsTheID(t *testing.T) {
	sim.KillAfterEachWrite(t, func(w *sim.World, arm func()) {
		s := start(w, onFourHosts(w))
		s.killDisk()
		arm()
		s.annotate(osdremoval.ReplaceAnnotation, "yes-really-replace-osd-0")
		s.WaitReason(osdremoval.ReasonReadyForSwap)
		if d := s.deployment(); !s.entry().Destroyed || d.Annotations["osd.rook.io/replace-ready-for-swap"] != "true" ||
			*d.Spec.Replicas != 0 {
			w.T.Fatalf("the OSD is %+v, with %v", s.entry(), d.Annotations)
		}
		w.Disks(s.node).Add("sdc", sim.DiskSize)
		w.EditNode(s.node, func(n *corev1.Node) { metav1.SetMetaDataAnnotation(&n.ObjectMeta, "corvid/rescan", "1") })
		s.settle("another osd.0 runs", func() bool {
			osd, d := s.entry(), s.deployment()
			return osd.Up && osd.In && osd.UUID != s.uuid && d != nil && d.Annotations[osdremoval.ReplaceAnnotation] == ""
		})
	})
}

func TestRemoveOSDsIfOutAndSafeToRemove(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		s := start(w, onFourHosts(w), func(spec *cephv1.ClusterSpec) { spec.RemoveOSDsIfOutAndSafeToRemove = true })
		setIn := func(in bool) { w.Ceph().With(func(state *cephtest.State) { state.OSDMap.OSDs[0].In = in }) }
		s.killDisk()
		setIn(false)
		if w.Sleep(55 * time.Minute); s.deployment() == nil {
			w.T.Fatal("a young Deployment was deleted")
		}
		s.WaitReason(osdremoval.ReasonRetired)
		w.Operator.Start()
		if w.Sleep(10 * time.Minute); s.deployment() != nil || s.entry().UUID != s.uuid {
			w.T.Fatalf("the Deployment is back, or the OSD is gone: %+v", s.entry())
		}
		w.Crash(nil)
		setIn(true)
		s.wantKept()
	})
}

func TestRemovalDeletesTheOSDsOwnClaims(t *testing.T) {
	sim.KillAfterEachWrite(t, func(w *sim.World, arm func()) {
		removeFromClaims(w, func(s subject) {
			arm()
			s.ask()
		})
	})
}

func TestClaimsAreFoundWithoutADeployment(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		removeFromClaims(w, func(s subject) {
			w.Operator.Stop()
			if err := w.Kube.Deployments.Delete(w.Ctx, s.deployment()); err != nil {
				w.T.Fatal(err)
			}
			s.EditObject(func(o *cephv1.CephCluster) {
				metav1.SetMetaDataAnnotation(&o.ObjectMeta, osdremoval.ClusterAnnotation(0), s.uuid)
			})
			w.Operator.Start()
		})
	})
}

func removeFromClaims(w *sim.World, ask func(subject)) {
	template := func(name string) (t cephv1.VolumeClaimTemplate) {
		t.Metadata.Name, t.Spec.Resources.Requests = name, corev1.ResourceList{corev1.ResourceStorage: resource.MustParse("10Gi")}
		return t
	}
	s := start(w, func(spec *cephv1.ClusterSpec) {
		spec.Storage.StorageClassDeviceSets = []cephv1.StorageClassDeviceSet{
			{
				Name: "set", Count: 4, Portable: true,
				VolumeClaimTemplates: []cephv1.VolumeClaimTemplate{template("data"), template("metadata")},
			},
		}
	})
	claims := func() []string {
		return slices.DeleteFunc(w.Objects(s.Namespace), func(name string) bool {
			return !strings.HasPrefix(name, "persistentvolumeclaims/")
		})
	}
	want := claims()
	for _, volume := range s.deployment().Spec.Template.Spec.Volumes {
		if claim := volume.PersistentVolumeClaim; claim != nil {
			want = slices.DeleteFunc(want, func(name string) bool { return name == "persistentvolumeclaims/"+claim.ClaimName })
		}
	}
	s.Edit(func(spec *cephv1.ClusterSpec) { spec.Storage.StorageClassDeviceSets[0].Count = 3 })
	ask(s)
	s.wantRemoved()
	if got := claims(); len(want) != 6 || !slices.Equal(got, want) {
		w.T.Errorf("the claims are %v, want %v", got, want)
	}
}
