package e2e

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/corvid-operator/corvid/e2e/harness"
	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

const blockVolumeUser = `
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: theirs, namespace: %[1]s}
spec: {volumeName: %[2]s, storageClassName: %[3]s, volumeMode: Block, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: Pod
metadata: {name: theirs, namespace: %[1]s}
spec:
  terminationGracePeriodSeconds: 0
  containers: [{name: c, image: "%[4]s", command: [sleep, "3600"], volumeDevices: [{name: v, devicePath: /dev/theirs}]}]
  volumes: [{name: v, persistentVolumeClaim: {claimName: theirs}}]
`

func waitForDiskProblem(lab *harness.Lab, c *harness.Cluster, disk *harness.Disk, reason, mention string) {
	lab.Eventually("status gives "+disk.Name()+" as "+reason, 3*time.Minute, func() error {
		problems := c.Get().Status.Storage.Disks.Problems
		for _, p := range problems {
			if p.Node == disk.Node && p.Device == disk.Name() && p.Reason == reason && strings.Contains(p.Message, mention) {
				return nil
			}
		}
		return fmt.Errorf("the problems are %+v", problems)
	})
}

func TestVolumesAreSparedAndAMovedDiskIsFollowed(t *testing.T) {
	lab := harness.New(t, harness.Options{})
	c := lab.Cluster(harness.Small)
	own, direct := c.Disks[0], lab.AddBlockVolume("n2")
	linked, linkedVolume, _ := lab.AddLinkedBlockVolume("n2")
	mapped, mappedVolume, link := lab.AddLinkedBlockVolume("n2")
	lab.Apply(fmt.Sprintf(blockVolumeUser, lab.Namespace, mappedVolume, lab.StorageClass(), lab.CephImage("20")))
	lab.Kubectl("wait", "pod/theirs", "--for=condition=Ready", "--timeout=3m")
	lab.Must(os.Remove(link)) // now only the kubelet's mapping tells, as with a CSI volume

	c.Spec.Storage.Nodes = append(c.Spec.Storage.Nodes, cephv1.StorageNode{Name: "n2", Selection: cephv1.Selection{
		Devices: []cephv1.Device{{FullPath: direct.ByID()}, {Name: linked.Name()}, {Name: mapped.Name()}, {FullPath: own.ByID()}},
	}})
	c.Create()
	c.WaitReady()
	osdsUp(c, 1, 1)
	c.WriteData()

	lab.Logf("K15: blank disks that back volumes")
	waitForDiskProblem(lab, c, direct, "BacksVolume", "PersistentVolume")
	waitForDiskProblem(lab, c, linked, "BacksVolume", linkedVolume)
	waitForDiskProblem(lab, c, mapped, "BacksVolume", mappedVolume)

	lab.Logf("K6: both nodes show the OSD")
	twin := lab.AddDisk("n2")
	lab.Output(exec.Command("dd", "if="+own.Path, "of="+twin.Path, "bs=4096", "count=1", "conv=fsync"))
	c.Edit(func(s *cephv1.ClusterSpec) {
		s.Storage.Nodes[1].Devices = append(s.Storage.Nodes[1].Devices, cephv1.Device{FullPath: twin.ByID()})
	})
	waitForDiskProblem(lab, c, twin, "OnOtherNode", "node n1")
	twin.Unplug()

	lab.Logf("K6: the disk moves")
	own.Unplug()
	lab.Kubectl("delete", "pod", "-l", osdSelector)
	osdsUp(c, 1, 0)
	own.MoveTo("n2")
	lab.Kubectl("annotate", "cephcluster", "--all", "corvid/rescan=moved")
	osdsUp(c, 1, 1)
	if facts := osdMetadata(lab, c); len(facts) != 1 || facts[0].ID != 0 || facts[0].Device != own.Path {
		t.Errorf("the OSDs are %+v, and the disk is %s", facts, own.Path)
	}
	if where := c.Ceph("osd", "find", "0"); !strings.Contains(where, `"host": "n2"`) {
		t.Errorf("Ceph finds the OSD at %s", where)
	}
	c.CheckData()
	for _, disk := range []*harness.Disk{direct, linked, mapped} {
		if head := lab.Output(exec.Command("head", "-c", "65536", disk.Path)); !bytes.Equal([]byte(head), make([]byte, 65536)) {
			t.Errorf("%s was written", disk.Path)
		}
	}
}
