package osd_test

import (
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/osd"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

// withSpareNode runs osd.0 on sdb of n4. The spec also selects the disks of n3, which has none.
func withSpareNode(w *sim.World) (c sim.Cluster, uuids map[int]string) {
	c = w.Create(oneMon, w.AddOSDDisks(1, "n4"), w.AddOSDDisks(0, "n3"))
	uuids = waitUp(w, 1)
	c.WaitReady()
	w.Sleep(10 * time.Second)
	return c, uuids
}

func pinnedTo(w *sim.World) (hosts []string) {
	for _, d := range deployments(w) {
		hosts = append(hosts, d.Spec.Template.Spec.NodeSelector[corev1.LabelHostname])
	}
	return hosts
}

func wantRunningOn(c sim.Cluster, node string, uuids map[int]string) {
	c.T.Helper()
	c.Until("osd.0 is up on "+node, func() (moved bool) {
		c.Ceph().With(func(s *cephtest.State) { moved = s.OSDMap.OSDs[0].Up && s.OSDMap.OSDs[0].Location["host"] == node })
		return moved
	})
	expect(c.World, "OSDs", uuids, waitUp(c.World, 1))
	expect(c.World, "the Deployment's node", []string{node}, pinnedTo(c.World))
}

func wantOneDisk(c sim.Cluster) {
	c.T.Helper()
	c.Until("status counts one disk, and no problem", func() bool {
		disks := c.Object().Status.Storage.Disks
		return disks.Total == 1 && disks.OSDs == 1
	})
}

func TestK6MovedDiskStartsOnItsNewNode(t *testing.T) {
	sim.KillAfterEachWrite(t, func(w *sim.World, arm func()) {
		c, uuids := withSpareNode(w)
		w.Disks("n4").CopyTo("sdb", w.Disks("n3"), "sdf")
		w.Disks("n4").Remove("sdb")
		untouched := unchanged(w, "n3", "sdf")
		deleteOSDPods(w)
		arm()
		rescan(w, "n3")
		wantRunningOn(c, "n3", uuids)
		wantOneDisk(c)
		untouched()
	})
}

func TestK6NothingMovesWhileBothNodesShowTheDisk(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c, uuids := withSpareNode(w)
		w.Disks("n4").CopyTo("sdb", w.Disks("n3"), "sdf")
		rescan(w, "n3")
		mentions(w, waitProblem(c, "sdf", "OnOtherNode"), "osd.0", "node n4", "detach")

		w.Crash(func(p *sim.Process) error {
			if p.Env("ROOK_OSD_UUID") != "" && p.Node.Name == "n4" {
				return errCannotStart
			}
			return nil
		})
		deleteOSDPods(w)
		w.Sleep(15 * time.Minute)
		mentions(w, c.WaitReason(osd.ReasonDown), "osd.0", "node n3", "node n4")
		expect(w, "the node of an OSD that is down", []string{"n4"}, pinnedTo(w))
		must(w, w.Kube.Deployments.Delete(w.Ctx, deployments(w)[0]))
		w.Sleep(time.Minute)
		expect(w, "the node of a Deployment that was lost", []string{"n4"}, pinnedTo(w))

		w.Disks("n4").Remove("sdb")
		wantRunningOn(c, "n3", uuids)
	})
}

// A node that does not answer may still write to a disk that both nodes can reach.
func TestK6DeadNodeMustBeDeclaredDead(t *testing.T) {
	for name, declare := range map[string]func(*sim.World){
		"deleted": func(w *sim.World) { w.DeleteNode("n4") },
		"out of service": func(w *sim.World) {
			w.EditNode("n4", func(n *corev1.Node) {
				n.Spec.Taints = append(n.Spec.Taints, corev1.Taint{Key: corev1.TaintNodeOutOfService, Effect: corev1.TaintEffectNoExecute})
			})
		},
	} {
		t.Run(name, func(t *testing.T) {
			sim.Run(t, func(w *sim.World) {
				c, uuids := withSpareNode(w)
				w.Cut("n4")
				w.Sleep(time.Minute)
				w.Disks("n4").CopyTo("sdb", w.Disks("n3"), "sdf")
				w.Disks("n4").Remove("sdb")
				rescan(w, "n3")
				w.Sleep(5 * time.Minute)
				mentions(w, waitProblem(c, "sdf", "OnOtherNode"), "kubectl taint node n4 "+corev1.TaintNodeOutOfService)
				expect(w, "the Deployment's node", []string{"n4"}, pinnedTo(w))
				declare(w)
				wantRunningOn(c, "n3", uuids)
				if name == "out of service" {
					w.EditNode("n4", func(n *corev1.Node) { n.Spec.Taints = nil })
					w.Heal("n4")
					wantOneDisk(c)
				}
			})
		})
	}
}

func TestK6OldInventoriesMoveNothing(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c, uuids := withSpareNode(w)
		oldDeployment, oldHome, oldSpare := deployments(w)[0], recordOf(w, "n4"), recordOf(w, "n3")
		w.Disks("n4").CopyTo("sdb", w.Disks("n3"), "sdf")
		w.Disks("n4").Remove("sdb")
		deleteOSDPods(w)
		rescan(w, "n3")
		wantRunningOn(c, "n3", uuids)
		wantOneDisk(c)
		moved := deployments(w)[0].UID

		w.Operator.Stop()
		putBack(w, w.Kube.ConfigMaps, oldHome)
		putBack(w, w.Kube.ConfigMaps, oldSpare)
		w.Crash(func(p *sim.Process) error {
			if p.Env("ROOK_OSD_UUID") != "" {
				return errCannotStart
			}
			return nil
		})
		deleteOSDPods(w)
		w.Sleep(time.Minute)
		w.Operator.Start()
		w.Sleep(time.Minute)
		w.Crash(nil)
		wantRunningOn(c, "n3", uuids)
		expect(w, "the Deployment", moved, deployments(w)[0].UID)

		putBack(w, w.Kube.Deployments, oldDeployment)
		w.Sleep(2 * time.Minute)
		wantRunningOn(c, "n3", uuids)
	})
}
