package discovery_test

import (
	"bytes"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/addon/discovery"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

const enable = "ROOK_ENABLE_DISCOVERY_DAEMON"

func startWith(w *sim.World, settings map[string]string) sim.Cluster {
	w.SetSettings(settings)
	c := w.Create(w.AddOSDDisks(1, "n1"), func(spec *cephv1.ClusterSpec) { spec.Mon.Count = 1 })
	c.WaitReady()
	w.Sleep(time.Minute)
	return c
}

func headOf(w *sim.World, path string) []byte {
	device := sim.Must(disk.OpenExclusive(path))
	head := make([]byte, disk.HeadSize)
	sim.Must(device.ReadAt(head, 0))
	if err := device.Close(); err != nil {
		w.T.Fatal(err)
	}
	return head
}

func TestO4(t *testing.T) {
	for name, tc := range map[string]struct {
		announced bool
		within    time.Duration
	}{"on an event": {true, 30 * time.Second}, "on the interval": {false, 10*time.Minute + 30*time.Second}} {
		t.Run(name, func(t *testing.T) {
			sim.Run(t, func(w *sim.World) {
				c := startWith(w, map[string]string{enable: "true", "ROOK_DISCOVER_DEVICES_INTERVAL": "10m"})
				before, node := c.Pods(), w.Disks("n1")
				node.Add("sdc", sim.DiskSize)
				used := node.Add("sdd", sim.DiskSize)
				node.WriteFilesystem("sdd")
				head := headOf(w, used)
				if tc.announced {
					w.AnnounceDisk("n1", "sdc")
				}
				w.Sleep(tc.within)

				after, disks := c.Pods(), c.Object().Status.Storage.Disks
				if after["rook-ceph-osd-1"] == "" || disks.OSDs != 2 {
					w.T.Fatalf("the blank disk is no OSD: %+v\n%s", disks, w.Describe())
				}
				if delete(after, "rook-ceph-osd-1"); !maps.Equal(before, after) {
					w.T.Errorf("pods went from %v to %v", before, after)
				}
				if len(disks.Problems) != 1 || !strings.Contains(disks.Problems[0].Message, "ext4") || !bytes.Equal(head, headOf(w, used)) {
					w.T.Errorf("the used disk was written, or is not explained in %+v", disks)
				}
			})
		})
	}
}

func TestHotplugCanBeDisabled(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		startWith(w, map[string]string{enable: "true", "ROOK_DISABLE_DEVICE_HOTPLUG": "true"})
		path := w.Disks("n1").Add("sdc", sim.DiskSize)
		w.AnnounceDisk("n1", "sdc")
		w.Sleep(10 * time.Minute)
		list, _, err := w.Kube.DeviceMaps.Live(w.Ctx, sim.OperatorNamespace, "local-device-n1")
		if err != nil || !strings.Contains(list.Data["devices"], "sdc") || !disk.Probe(path, disk.Disk{}).Blank() {
			w.T.Errorf("the disk was used, or is not listed: %v", err)
		}
	})
}

func TestObjectsFollowTheSettingsAndTheNodes(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := startWith(w, map[string]string{enable: "true"})
		has := func(object string) bool { return slices.Contains(w.Objects(sim.OperatorNamespace), object) }
		w.Operator.Writes()
		w.Sleep(11 * time.Minute)
		writes := w.Operator.Writes()
		if message, warned := c.Reason(discovery.ReasonNotRunning); warned || len(writes) > 0 || !has("configmaps/local-device-n4") {
			w.T.Errorf("discovery is not at rest: %s %v %v", message, writes, w.Objects(sim.OperatorNamespace))
		}
		w.DeleteNode("n4")
		w.Until("the node's list is gone", func() bool { return !has("configmaps/local-device-n4") && has("configmaps/local-device-n3") })

		w.SetSettings(map[string]string{enable: "true", "DISCOVER_AGENT_NODE_AFFINITY": "no=such"})
		c.WaitReason(discovery.ReasonNotRunning)
		w.SetSettings(nil)
		w.Until("all is gone", func() bool { return !has("daemonsets/rook-discover") && !has("configmaps/local-device-n1") })
	})
}
