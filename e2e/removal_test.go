package e2e

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/e2e/harness"
	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

// TestHotPlugAndRemoval is scenario O4, then the rest of a disk's life. Pools have two copies, on n1 and n2.
func TestHotPlugAndRemoval(t *testing.T) {
	lab := harness.New(t, harness.Options{Budget: 10 * time.Minute, Settings: map[string]string{
		"ROOK_ENABLE_DISCOVERY_DAEMON": "true", "DISCOVER_AGENT_NODE_AFFINITY": corev1.LabelHostname + "=n1",
	}})
	c := lab.Cluster(harness.Size{Mons: 1, Mgrs: 1, OSDs: 2})
	blank, used := lab.AddDisk("n1"), lab.AddDisk("n1")
	for _, d := range []*harness.Disk{blank, used} {
		d.Unplug()
		c.Spec.Storage.Nodes[0].Devices = append(c.Spec.Storage.Nodes[0].Devices, cephv1.Device{Name: d.ByID()})
	}
	lab.Output(exec.CommandContext(lab.Ctx, "mkfs.ext4", "-q", used.File(), "64M"))
	before := removalHeadOf(lab, used)
	c.Create()
	c.WaitReady()
	c.WriteData()
	drainWaitForClean(c, 2)
	running := c.Pods("app=rook-ceph-osd")

	plugged := time.Now()
	blank.Plug()
	used.Plug()
	c.WaitForCeph("a third OSD", 2*time.Minute, func(s harness.CephStatus) bool { return s.OSDMap.Up == 3 })
	lab.Logf("hot-plug: the OSD was up %s after its disk was attached", time.Since(plugged).Round(100*time.Millisecond))
	c.WaitFor("the used disk's outcome", time.Minute, func(s cephv1.ClusterStatus) bool {
		return slices.ContainsFunc(s.Storage.Disks.Problems, func(p cephv1.DiskProblem) bool { return p.Reason == "HasFilesystem" })
	})
	listed := lab.Kubectl("get", "configmap", "local-device-n1", "-n", lab.OperatorNamespace, "-o", "jsonpath={.data.devices}")
	table := lab.CLI("disks")
	lab.Logf("corvid disks:\n%s", table)
	if !strings.Contains(listed, used.ByID()) || !strings.Contains(table, "ext4") || !bytes.Equal(before, removalHeadOf(lab, used)) {
		t.Errorf("the used disk was written, or is not listed in %s", listed)
	}
	for _, pod := range running {
		if !slices.ContainsFunc(c.Pods("app=rook-ceph-osd"), func(now corev1.Pod) bool { return now.UID == pod.UID }) {
			t.Errorf("pod %s was restarted", pod.Name)
		}
	}
	drainWaitForClean(c, 3)

	only := drainOSDPods(c, "n2")[0].Labels["ceph-osd-id"]
	removalRefuses(lab, "nowhere to go", "osd", "remove", only, "--yes")
	lab.CLI("osd", "remove", only, "--cancel")

	// Otherwise the copies that osd.2 took over may still be current on its neighbour, and it is empty at once.
	c.WriteData()
	removalSetRecovery(lab, c, "osd set")
	lab.CLI("osd", "remove", "2", "--yes", "--no-wait")
	c.WaitForCeph("osd.2 out", time.Minute, func(s harness.CephStatus) bool { return s.OSDMap.In == 2 })
	lab.Logf("%s", c.WaitForReason("Removing", time.Minute).Message)
	removalRefuses(lab, "belongs to osd.2", "disks", "wipe", "n1", blank.ByID(), "--yes")
	lab.CLI("osd", "remove", "2", "--cancel")
	removalSetRecovery(lab, c, "osd unset")
	drainWaitForClean(c, 3)

	lab.Logf("%s", lab.CLI("osd", "remove", "2", "--yes", "--timeout=3m"))
	drainWaitForClean(c, 2)
	c.WaitFor("the purged disk's outcome", time.Minute, func(s cephv1.ClusterStatus) bool {
		return slices.ContainsFunc(s.Storage.Disks.Problems, func(p cephv1.DiskProblem) bool { return p.Reason == "Purged" })
	})
	if left := lab.Kubectl("get", "deployments,secrets", "-o", "name"); strings.Contains(left, "rook-ceph-osd-2") {
		t.Errorf("objects of osd.2 are left:\n%s", left)
	}
	c.CheckData()

	lab.Logf("%s", lab.CLI("disks", "wipe", "n1", blank.ByID(), "--yes"))
	drainWaitForClean(c, 3)
	removalReplace(lab, c, blank)
	c.CheckData()
}

// removalReplace replaces osd.2, with its own wiped disk for the new one.
func removalReplace(lab *harness.Lab, c *harness.Cluster, disk *harness.Disk) {
	var before, after drainOSDMap
	lab.Must(c.Query(&before, "osd dump"))
	lab.Kubectl("annotate", "deployment", "rook-ceph-osd-2", "osd.rook.io/replace=yes-really-replace-osd-2")
	c.WaitForReason("ReadyForSwap", 3*time.Minute)
	lab.CLI("disks", "wipe", disk.Node, disk.ByID(), "--yes")
	drainWaitForClean(c, 3)
	lab.Must(c.Query(&after, "osd dump"))
	if after.OSDs[2].ID != 2 || after.OSDs[2].UUID == before.OSDs[2].UUID {
		lab.T.Errorf("the OSDs went from %+v to %+v", before.OSDs, after.OSDs)
	}
}

func removalSetRecovery(lab *harness.Lab, c *harness.Cluster, command string) {
	for _, flag := range []string{"norecover", "nobackfill"} {
		lab.Must(c.Query(nil, command, "key", flag))
	}
}

func removalRefuses(lab *harness.Lab, want string, args ...string) {
	output, err := lab.CLICommand(args...).CombinedOutput()
	if err == nil || !strings.Contains(string(output), want) {
		lab.Must(fmt.Errorf("corvid %v gave %v, and should have said %q:\n%s", args, err, want, output))
	}
	lab.Logf("%s", output)
}

func removalHeadOf(lab *harness.Lab, disk *harness.Disk) []byte {
	file, err := os.Open(disk.File())
	lab.Must(err)
	head, err := io.ReadAll(io.LimitReader(file, 8<<20))
	lab.Must(err)
	lab.Must(file.Close())
	return head
}
