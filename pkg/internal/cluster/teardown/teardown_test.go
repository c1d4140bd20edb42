package teardown_test

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/mon"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/teardown"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

func destroy(spec *cephv1.ClusterSpec) {
	spec.CleanupPolicy.Confirmation = cephv1.DestroyDataConfirmation
}

func oneMon(spec *cephv1.ClusterSpec) { spec.Mon.Count = 1 }

func quickFailover(spec *cephv1.ClusterSpec) { spec.HealthCheck.DaemonHealth.Mon.Timeout = "20s" }

func ready(w *sim.World, edits ...func(*cephv1.ClusterSpec)) (c sim.Cluster, fsid string) {
	c = w.Create(edits...)
	c.WaitReady()
	return c, sim.Must(identity.LoadCredentials(w.Ctx, w.Kube, c.Namespace)).FSID
}

func awaitGone(c sim.Cluster) {
	c.T.Helper()
	c.Until("the CephCluster is gone", func() bool { return c.Object() == nil })
	c.Sleep(5 * time.Second)
}

func blank(w *sim.World, node string) bool { return sim.Must(w.Disks(node).Inspect())[0].Blank() }

func addVolume(w *sim.World, name string, source corev1.PersistentVolumeSource) (remove func()) {
	volumes := w.Kube.Core.CoreV1().PersistentVolumes()
	volume := &corev1.PersistentVolume{
		ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: corev1.PersistentVolumeSpec{PersistentVolumeSource: source},
	}
	sim.Must(volumes.Create(w.Ctx, volume, metav1.CreateOptions{}))
	return func() { sim.Must(0, volumes.Delete(w.Ctx, name, metav1.DeleteOptions{})) }
}

func csiOf(clusterID string) corev1.PersistentVolumeSource {
	return corev1.PersistentVolumeSource{CSI: &corev1.CSIPersistentVolumeSource{
		Driver: "rook-ceph.rbd.csi.ceph.com", VolumeAttributes: map[string]string{"clusterID": clusterID},
	}}
}

func addPool(w *sim.World) *cephv1.CephBlockPool {
	pool := &cephv1.CephBlockPool{ObjectMeta: metav1.ObjectMeta{Namespace: sim.Namespace, Name: "replicapool"}}
	pool.Spec.Replicated.Size = 3
	return sim.Must(kinds.BlockPools.In(w.Kube).Create(w.Ctx, pool))
}

func requireAll(t *testing.T, message string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(message, part) {
			t.Errorf("%q does not say %q", message, part)
		}
	}
}

func TestD1AMistakenDeletionIsHeldAndUndone(t *testing.T) {
	for name, foreground := range map[string]bool{"background": false, "foreground": true} {
		t.Run(name, func(t *testing.T) {
			sim.Run(t, func(w *sim.World) {
				disks := w.AddOSDDisks(1, "n1", "n2", "n3")
				c, fsid := ready(w, disks, destroy, quickFailover)
				addPool(w)
				addVolume(w, "pv-1", csiOf(c.Namespace))
				before := c.Pods()
				if c.Delete(); foreground {
					w.DeleteDependents(c.Object().UID)
				}
				requireAll(w.T, c.WaitReason(teardown.ReasonHasDependents), "CephBlockPool replicapool", "pv-1", "ERASED", "To undo it")
				if w.Sleep(time.Minute); !maps.Equal(before, c.Pods()) || c.Object().Status.Phase != cephv1.PhaseDeleting {
					w.T.Fatalf("pods were %v and are %v\n%s", before, c.Pods(), w.Describe())
				}
				failOverMonA(c)

				before = c.Pods()
				w.Operator.Stop()
				c.EditObject(func(object *cephv1.CephCluster) { object.Finalizers = nil })
				w.Sleep(time.Minute)
				w.Operator.Start()
				c, again := ready(w, disks)
				if w.Sleep(time.Minute); again != fsid || !maps.Equal(before, c.Pods()) || len(w.Erasures()) > 0 {
					w.T.Errorf("fsid %s became %s; pods were %v and are %v; erasures: %v", fsid, again, before, c.Pods(), w.Erasures())
				}
			})
		})
	}
}

func failOverMonA(c sim.Cluster) {
	c.Crash(func(p *sim.Process) error {
		if p.Pod.Labels["mon"] == "a" {
			return errors.New("its store is corrupt")
		}
		return nil
	})
	for _, pod := range sim.Must(c.Kube.Pods.List(c.Ctx, c.Namespace, map[string]string{"mon": "a"})) {
		sim.Must(0, c.Kube.Pods.Delete(c.Ctx, pod))
	}
	c.Until("mon d has replaced mon a", func() (replaced bool) {
		c.Ceph().With(func(s *cephtest.State) { replaced = s.Member("a") == nil && slices.Contains(s.Quorum, "d") })
		return replaced
	})
	c.Sleep(30 * time.Second)
}

func TestD2TheNamespaceIsDeleted(t *testing.T) {
	for name, inUse := range map[string]bool{"no volumes": false, "with volumes": true} {
		t.Run(name, func(t *testing.T) {
			sim.Run(t, func(w *sim.World) {
				c, _ := ready(w, w.AddOSDDisks(1, "n1", "n2", "n3"), destroy)
				addPool(w)
				w.Sleep(time.Minute)
				release := addVolume(w, "pv-1", csiOf(c.Namespace))
				if !inUse {
					release()
				}
				if w.DeleteNamespace(c.Namespace); inUse {
					w.Sleep(time.Minute)
					requireAll(w.T, c.WaitReason(teardown.ReasonHasDependents), "pv-1")
					sim.Must(identity.Load(w.Ctx, w.Kube, c.Namespace))
					release()
				}
				awaitGone(c)
				if left := w.Objects(c.Namespace); len(left) > 0 || len(w.Erasures()) > 0 || blank(w, "n1") {
					w.T.Errorf("left: %v; erasures: %v", left, w.Erasures())
				}
			})
		})
	}
}

func TestOnlyThisClustersVolumesBlock(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c, _ := ready(w, oneMon)
		addVolume(w, "other", csiOf("elsewhere"))
		addVolume(w, "flex", corev1.PersistentVolumeSource{FlexVolume: &corev1.FlexPersistentVolumeSource{
			Driver: "ceph.rook.io/rook-ceph", Options: map[string]string{"clusterNamespace": c.Namespace},
		}})
		c.Delete()
		requireAll(w.T, c.WaitReason(teardown.ReasonHasDependents), "PersistentVolumes flex, ", "nothing more is destroyed")
		c.Edit(func(spec *cephv1.ClusterSpec) { spec.CleanupPolicy.AllowUninstallWithVolumes = true })
		awaitGone(c)
	})
}

func TestApplyingAgainBringsTheSameClusterBack(t *testing.T) {
	sim.KillAfterEachWrite(t, func(w *sim.World, arm func()) {
		disks := w.AddOSDDisks(1, "n1")
		c, fsid := ready(w, oneMon, disks, func(spec *cephv1.ClusterSpec) {
			spec.CleanupPolicy.DeleteDataDirOnHosts = cephv1.DestroyDataConfirmation
		})
		digest := w.Disks("n1").Digest("sdb")
		arm()
		c.Delete()
		awaitGone(c)
		w.Operator.KillAfter(0)
		if len(c.Pods()) > 0 {
			w.T.Errorf("still running: %v", c.Pods())
		}
		_, again := ready(w, oneMon, disks)
		if again != fsid || digest != w.Disks("n1").Digest("sdb") || !w.Ceph().Registered("osd", "0") {
			w.T.Errorf("fsid %s became %s, or the OSD is not the same\n%s", fsid, again, w.Describe())
		}
	})
}

func TestAnOSDThatCorvidCannotBuildWaitsForTheClustersReturn(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		disks := w.AddOSDDisks(1, "n1", "n2")
		c, _ := ready(w, oneMon, disks)
		osds := func() []*appsv1.Deployment {
			return sim.Must(w.Kube.Deployments.ListLive(w.Ctx, c.Namespace, map[string]string{"app": "rook-ceph-osd"}))
		}
		kept := sim.Must(w.Kube.Deployments.PatchAnyVersion(w.Ctx, osds()[0], func(d *appsv1.Deployment) {
			d.Labels["osd-store"] = "bluestore-rdr"
		}))
		c.Delete()
		awaitGone(c)
		if left := osds(); len(left) != 1 || left[0].UID != kept.UID || *left[0].Spec.Replicas != 0 {
			w.T.Fatalf("want %s alone, scaled to 0\n%s", kept.Name, w.Describe())
		}
		ready(w, oneMon, disks)
		if back := osds(); len(back) != 2 || back[0].UID != kept.UID || *back[0].Spec.Replicas != 1 {
			w.T.Errorf("want %s running again beside the other\n%s", kept.Name, w.Describe())
		}
	})
}

func TestCleanupMakesRoomForANewCluster(t *testing.T) {
	sim.KillAfterEachWrite(t, func(w *sim.World, arm func()) {
		disks := w.AddOSDDisks(1, "n2")
		c, fsid := ready(w, oneMon, disks, destroy)
		if len(w.Erasures()) > 0 {
			w.T.Fatal("erased before the deletion")
		}
		arm()
		c.Delete()
		awaitGone(c)
		w.Operator.KillAfter(0)
		if !blank(w, "n2") || len(w.MonStores().Places()) > 0 {
			w.T.Fatalf("stores %v or the disk remain after %v", w.MonStores().Places(), w.Erasures())
		}
		w.SetCeph(c.Namespace, cephtest.New())
		if _, next := ready(w, oneMon, disks); next == fsid {
			w.T.Error("the new cluster has the old fsid")
		}
	})
}

func TestCleanupUnderFaultsReachesFormerMonsAndClaims(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c, _ := ready(w, destroy, quickFailover, func(spec *cephv1.ClusterSpec) {
			var claim cephv1.VolumeClaimTemplate
			claim.Spec.VolumeMode = new(corev1.PersistentVolumeBlock)
			claim.Spec.AccessModes = []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce}
			claim.Spec.Resources.Requests = corev1.ResourceList{corev1.ResourceStorage: resource.MustParse("10Gi")}
			spec.Storage.StorageClassDeviceSets = []cephv1.StorageClassDeviceSet{
				{Name: "set", Count: 1, VolumeClaimTemplates: []cephv1.VolumeClaimTemplate{claim}},
			}
		})
		volume := string(sim.Must(w.Kube.Claims.List(w.Ctx, c.Namespace, nil))[0].UID)
		failOverMonA(c)
		w.Operator.SetFaults(sim.Faults{Seed: 1, FailRate: 0.02, Lag: 2 * time.Second})
		c.Delete()
		awaitGone(c)
		claims := sim.Must(w.Kube.Claims.List(w.Ctx, c.Namespace, nil))
		if !blank(w, volume) || len(w.MonStores().Places()) > 0 || len(claims) > 0 {
			w.T.Errorf("stores %v, %d claims or the volume's OSD remain after %v", w.MonStores().Places(), len(claims), w.Erasures())
		}
	})
}

func TestCleanupNamesWhatItCannotErase(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c, _ := ready(w, oneMon, w.AddOSDDisks(1, "n2", "n3"), destroy)
		w.Crash(func(p *sim.Process) error {
			if p.Node.Name == "n2" {
				return errors.New("the device is in use")
			}
			return nil
		})
		w.Cut("n3")
		w.Sleep(time.Minute)
		c.Delete()
		requireAll(w.T, c.WaitReason(teardown.ReasonCleanupFailed), "node n2", "the device is in use")
		w.Crash(nil)
		w.Until("n2 is erased at the next try", func() bool { return blank(w, "n2") })
		requireAll(w.T, c.WaitReason(teardown.ReasonNodeUnreachable), "node n3", teardown.AnnotationSkip+"=n3")
		c.EditObject(func(object *cephv1.CephCluster) {
			object.Annotations = map[string]string{teardown.AnnotationSkip: "n3"}
		})
		if awaitGone(c); blank(w, "n3") {
			w.T.Error("the skipped node was erased")
		}
	})
}

func TestACanaryStopsWithTheDaemons(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c, _ := ready(w, oneMon, w.AddOSDDisks(1, "n3"), destroy)
		w.Cut("n3")
		w.Sleep(time.Minute)
		w.Crash(func(p *sim.Process) error {
			if p.Pod.Labels["app"] == mon.CanaryApp {
				<-p.Ctx.Done()
			}
			return nil
		})
		c.Edit(func(spec *cephv1.ClusterSpec) { spec.Mon.Count = 3 })
		w.Until("a canary runs", func() bool { return len(w.PodsWith(mon.CanaryApp)) > 0 })
		c.Delete()
		c.WaitReason(teardown.ReasonNodeUnreachable)
		if w.Sleep(time.Minute); len(w.PodsWith(mon.CanaryApp)) > 0 {
			w.T.Errorf("the canary still runs\n%s", w.Describe())
		}
	})
}

func TestTakingTheConfirmationBackStopsTheCleanup(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c, _ := ready(w, oneMon, w.AddOSDDisks(1, "n3"), destroy)
		w.Cut("n3")
		w.Sleep(time.Minute)
		c.Delete()
		c.WaitReason(teardown.ReasonNodeUnreachable)
		c.Edit(func(spec *cephv1.ClusterSpec) { spec.CleanupPolicy.Confirmation = "" })
		w.Sleep(10 * time.Second)
		w.Heal("n3")
		if awaitGone(c); blank(w, "n3") {
			w.T.Error("the disk was erased")
		}
	})
}
