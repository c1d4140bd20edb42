package osd_test

import (
	"fmt"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/labels"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/osd"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

func TestO1LeavingTheSpecRemovesNothing(t *testing.T) {
	onNode := func(edit func(*corev1.Node)) func(sim.Cluster) { return func(c sim.Cluster) { c.EditNode("n4", edit) } }
	for why, leave := range map[string]func(sim.Cluster){
		"is cordoned":   onNode(func(n *corev1.Node) { n.Spec.Unschedulable = true }),
		"has the taint": onNode(func(n *corev1.Node) { n.Spec.Taints = []corev1.Taint{{Key: "k", Effect: corev1.TaintEffectNoSchedule}} }),
		"is not in the spec": func(c sim.Cluster) {
			c.Edit(func(s *cephv1.ClusterSpec) { s.Storage.Nodes = s.Storage.Nodes[1:] })
		},
		"has its disk excluded": func(c sim.Cluster) {
			c.Edit(func(s *cephv1.ClusterSpec) { s.Storage.Nodes[0].DeviceFilter = "^nvme" })
		},
	} {
		t.Run(why, func(t *testing.T) {
			sim.Run(t, func(w *sim.World) {
				c := w.Create(oneMon, w.AddOSDDisks(1, "n4", "n2", "n3"), func(s *cephv1.ClusterSpec) {
					s.Storage.Nodes[0].Resources.Limits = corev1.ResourceList{corev1.ResourceMemory: resource.MustParse("4096Mi")}
				})
				c.WaitReady()
				uuids, pods, storage, untouched := waitUp(w, 3), osdPods(c), c.Object().Spec.Storage, unchanged(w, "n4", "sdb")
				check := func() {
					w.Sleep(15 * time.Minute)
					c.WaitReady()
					expect(w, "OSDs", uuids, waitUp(w, 3))
					expect(w, "pods", pods, osdPods(c))
					expect(w, "keys", 3, len(sim.Must(w.Kube.Secrets.List(w.Ctx, sim.Namespace, labels.Set{"app": "rook-ceph-osd"}))))
					untouched()
				}
				leave(c)
				w.Operator.Start()
				if why != "is cordoned" {
					mentions(w, c.WaitReason(osd.ReasonNotSelected), "node n4 "+why, "corvid osd remove")
				}
				check()
				if _, warned := c.Reason(osd.ReasonNotSelected); warned && why == "is cordoned" {
					w.T.Error("maintenance is taken for a change of the spec")
				}

				w.EditNode("n4", func(n *corev1.Node) { n.Spec = corev1.NodeSpec{} })
				c.Edit(func(s *cephv1.ClusterSpec) { s.Storage = storage })
				check()
				if message, found := c.Reason(osd.ReasonNotSelected); found {
					w.T.Errorf("the warning stays: %s", message)
				}
			})
		})
	}
}

func TestO2DisksSwapNames(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := w.Create(oneMon, w.AddOSDDisks(2, "n4"))
		uuids := waitUp(w, 2)
		w.Cut("n4")
		w.Sleep(10 * time.Second)
		w.Disks("n4").Swap("sdb", "sdc")
		untouched := unchanged(w, "n4", "sdb", "sdc")
		w.Heal("n4")
		rescan(w, "n4")
		w.Sleep(time.Minute)
		c.WaitReady()
		expect(w, "OSDs", uuids, waitUp(w, 2))
		untouched()
	})
}

func TestRestartNeverFormatsABlankDiskUnderTheOldName(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := w.Create(oneMon, w.AddOSDDisks(1, "n4"))
		uuids := waitUp(w, 1)
		c.WaitReady()
		w.Disks("n4").Remove("sdb")
		w.Disks("n4").Add("sdb", sim.DiskSize)
		untouched := unchanged(w, "n4", "sdb")
		deleteOSDPods(w)
		w.Sleep(5 * time.Minute)
		mentions(w, c.WaitReason(osd.ReasonDown), "osd.0", "no disk holds")
		untouched()

		rescan(w, "n4")
		w.Sleep(time.Minute)
		if made := onDisks(w, "n4"); len(made) != 1 || made[1] == "" || made[1] == uuids[0] {
			w.T.Errorf("the blank disk should be a new osd.1, and is %v", made)
		}
	})
}

func TestO3PurgedDiskAndReusedID(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := w.Create(oneMon, w.AddOSDDisks(1, "n4"))
		old := waitUp(w, 1)[0]
		c.WaitReady()
		untouched := unchanged(w, "n4", "sdb")
		w.Ceph().With(func(s *cephtest.State) {
			delete(s.OSDMap.OSDs, 0)
			delete(s.Users, "osd.0")
		})
		mentions(w, waitProblem(c, "sdb", osd.CausePurged), "wipe it", "exclude it")
		mentions(w, c.WaitReason(osd.ReasonPurged), "rook-ceph-osd-0")

		w.Disks("n4").Add("sdc", sim.DiskSize)
		rescan(w, "n4")
		if now := waitUp(w, 1)[0]; now == old || now != w.Disks("n4").InspectOne("sdc").Label.UUID {
			w.T.Errorf("osd.0 was %s and is %s", old, now)
		}
		c.WaitReady()
		waitProblem(c, "sdb", osd.CausePurged)
		untouched()
	})
}

func TestReplacementTakesTheDestroyedIDOfItsOwnNode(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := w.Create(oneMon, w.AddOSDDisks(1, "n4"))
		waitUp(w, 1)
		w.Ceph().With(func(s *cephtest.State) {
			s.OSDMap.OSDs[0].Destroyed = true
			delete(s.Users, "osd.0")
		})
		c.Edit(w.AddOSDDisks(1, "n3"))
		w.Sleep(time.Minute)
		w.Disks("n4").Remove("sdb")
		w.Disks("n4").Add("sdc", sim.DiskSize)
		w.Disks("n4").Add("sdd", sim.DiskSize)
		rescan(w, "n4")
		uuids := waitUp(w, 3)
		expect(w, "the OSDs on n4", map[int]string{0: uuids[0], 2: uuids[2]}, onDisks(w, "n4"))
	})
}

func TestLostObjectsComeBack(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		w.EditNode("n4", func(n *corev1.Node) { n.Labels[corev1.LabelTopologyZone] = "z1" })
		c := w.Create(oneMon, w.AddOSDDisks(1, "n4"))
		uuids := waitUp(w, 1)
		c.WaitReady()
		before, untouched := deployments(w)[0], unchanged(w, "n4", "sdb")
		w.EditNode("n4", func(n *corev1.Node) { n.Labels[corev1.LabelTopologyZone] = "z2" })
		c.Edit(func(s *cephv1.ClusterSpec) { s.Storage.Nodes = nil })
		w.Sleep(time.Minute)

		must(w, w.Kube.Deployments.Delete(w.Ctx, before))
		w.Sleep(time.Minute)
		expect(w, "the pod template", before.Spec.Template, deployments(w)[0].Spec.Template)
		pods := osdPods(c)
		must(w, w.Kube.Secrets.DeleteNamed(w.Ctx, sim.Namespace, "rook-ceph-osd-0-keyring"))
		w.Sleep(time.Minute)
		expect(w, "pods after the key's Secret was lost", pods, osdPods(c))
		deleteOSDPods(w)
		w.Sleep(time.Minute)
		expect(w, "OSDs", uuids, waitUp(w, 1))
		untouched()
	})
}

func TestI5KubernetesIsRebuilt(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		nodes := []string{"n1", "n2", "n3"}
		storage, foreign := w.AddOSDDisks(1, nodes...), addUsedDisks(w, "n2")
		w.Create(storage).WaitReady()
		uuids, untouched := waitUp(w, 3), unchanged(w, "n1", "sdb")
		secret, _, err := w.Kube.Secrets.Get(w.Ctx, sim.Namespace, "rook-ceph-mon")
		must(w, err)
		endpoints, _, err := w.Kube.ConfigMaps.Get(w.Ctx, sim.Namespace, "rook-ceph-mon-endpoints")
		must(w, err)

		w.Operator.Stop()
		w.LoseKubernetes()
		w.Sleep(time.Minute)
		expect(w, "objects left", nil, w.Objects(sim.Namespace))
		secret.ResourceVersion, endpoints.ResourceVersion = "", ""
		sim.Must(w.Kube.Secrets.Create(w.Ctx, secret))
		sim.Must(w.Kube.ConfigMaps.Create(w.Ctx, endpoints))
		w.Operator.Start()
		c := w.Create(storage)
		c.WaitReady()

		after, up := inCeph(w)
		expect(w, "OSDs", uuids, after)
		expect(w, "OSDs up at Ready", 3, up)
		expect(w, "the fsid", string(secret.Data["fsid"]), c.Object().Status.Ceph.FSID)
		waitProblem(c, "sdz", osd.CauseOtherCluster)
		untouched()
		foreign()
	})
}

func TestConfigReachesCeph(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		w.EditNode("n4", func(n *corev1.Node) { n.Labels["topology.rook.io/rack"] = "r1" })
		c := w.Create(oneMon, w.AddOSDDisks(1, "n4"), func(s *cephv1.ClusterSpec) {
			s.Storage.Config = map[string]string{
				"crushRoot": "other", "deviceClass": "archive", "primaryAffinity": "0.25", "initialWeight": "2",
			}
			s.Resources = map[string]corev1.ResourceRequirements{
				"osd-archive": {Limits: corev1.ResourceList{corev1.ResourceMemory: resource.MustParse("3Gi")}},
			}
		})
		c.WaitReady()
		main := deployments(w)[0].Spec.Template.Spec.Containers[0]
		expect(w, "the class's memory", "3Gi", main.Resources.Limits.Memory().String())
		mentions(w, fmt.Sprint(main.Args), "--osd-crush-initial-weight=2")
		class := func() (class string) {
			w.Sleep(time.Minute)
			w.Ceph().With(func(s *cephtest.State) { class = s.Share(0).Class })
			return class
		}
		w.Ceph().With(func(s *cephtest.State) {
			expect(w, "the location", map[string]string{"root": "other", "host": "n4", "rack": "r1"}, s.OSDMap.OSDs[0].Location)
			expect(w, "the primary affinity", 0.25, s.Share(0).PrimaryAffinity)
		})
		c.Edit(func(s *cephv1.ClusterSpec) { s.Storage.Config["deviceClass"] = "fast" })
		expect(w, "the class, while updates are not allowed", "archive", class())
		c.Edit(func(s *cephv1.ClusterSpec) { s.Storage.AllowDeviceClassUpdate = true })
		expect(w, "the class", "fast", class())
		c.WaitReady()
		expect(w, "classes in status", []cephv1.DeviceClass{{Name: "fast"}}, c.Object().Status.Storage.DeviceClasses)
	})
}

func TestNextClusterInTheNamespaceInspectsAnew(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		storage := w.AddOSDDisks(1, "n4")
		w.Disks("n4").WriteFilesystem("sdb")
		c := w.Create(oneMon, storage)
		waitProblem(c, "sdb", osd.CauseHasFilesystem)
		c.WaitReady()
		w.Operator.Stop()
		c.EditObject(func(object *cephv1.CephCluster) { object.Finalizers = nil })
		c.Delete()
		w.Disks("n4").Write("sdb", 0, make([]byte, 4096))
		w.Create(oneMon, storage)
		w.Operator.Start()
		waitUp(w, 1)
	})
}
