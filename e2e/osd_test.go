package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/corvid-operator/corvid/e2e/harness"
	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

const osdSelector = "app=rook-ceph-osd"

type osdFacts struct {
	ID      int
	Host    string `json:"hostname"`
	Device  string `json:"bluestore_bdev_partition_path"`
	Size    string `json:"bluestore_bdev_size"`
	OwnDB   string `json:"bluefs_dedicated_db"`
	PodName string `json:"pod_name"`
}

func osdMetadata(lab *harness.Lab, c *harness.Cluster) (facts []osdFacts) {
	lab.Must(c.Query(&facts, "osd metadata"))
	return facts
}

func osdsUp(c *harness.Cluster, all, up int) {
	c.WaitForCeph(fmt.Sprintf("%d of %d OSDs up", up, all), 2*time.Minute, func(s harness.CephStatus) bool {
		return s.OSDMap.OSDs == all && s.OSDMap.Up == up
	})
}

func TestOSDsOnHostDisks(t *testing.T) {
	lab := harness.New(t, harness.Options{})
	c := lab.Cluster(harness.Small)
	first, second, metadata, used := c.Disks[0], lab.AddDisk("n1"), lab.AddDisk("n1"), lab.AddDisk("n1")
	lab.Output(exec.Command("mkfs.ext4", "-q", "-E", "lazy_itable_init=1,lazy_journal_init=1", used.Path))
	node := &c.Spec.Storage.Nodes[0]
	node.Devices = append(node.Devices, cephv1.Device{Name: used.Name()}, cephv1.Device{Name: "nosuchdisk"}, cephv1.Device{
		FullPath: second.ByID(),
		Config:   map[string]string{"metadataDevice": metadata.Name(), "deviceClass": "fast", "primaryAffinity": "0.5"},
	})
	c.Create()
	c.WaitReady()
	osdsUp(c, 2, 2)
	c.WriteData()

	disks := c.Get().Status.Storage.Disks
	for device, reason := range map[string]string{used.Name(): "HasFilesystem", "nosuchdisk": "Missing"} {
		if !slices.ContainsFunc(disks.Problems, func(p cephv1.DiskProblem) bool { return p.Device == device && p.Reason == reason }) ||
			disks.OSDs != 2 {
			t.Errorf("status does not give %s as %s beside two OSDs: %+v", device, reason, disks)
		}
	}
	before := osdMetadata(lab, c)
	for _, osd := range before {
		var listed map[string]struct {
			ID   int    `json:"osd_id"`
			FSID string `json:"ceph_fsid"`
		}
		lab.Must(json.Unmarshal([]byte(lab.Exec(osd.PodName, "osd", "ceph-volume", "--log-path=/tmp", "raw", "list", osd.Device)), &listed))
		for _, found := range listed {
			if found.ID != osd.ID || found.FSID != c.Get().Status.Ceph.FSID {
				t.Errorf("ceph-volume takes osd.%d for %+v", osd.ID, found)
			}
		}
		if len(listed) != 1 || (osd.OwnDB == "1") != (osd.Device == second.Path) {
			t.Errorf("ceph-volume lists %v for %+v", listed, osd)
		}
	}
	if tree := c.Ceph("osd", "tree"); !strings.Contains(tree, "fast") || !strings.Contains(tree, "0.50000") {
		t.Errorf("the class or the primary affinity is missing:\n%s", tree)
	}

	lab.Logf("O2: the disks swap names")
	lab.Kubectl("label", "deployment", "-l", osdSelector, "ceph.rook.io/do-not-reconcile=true")
	lab.Kubectl("scale", "deployment", "-l", osdSelector, "--replicas=0")
	lab.Kubectl("wait", "pod", "-l", osdSelector, "--for=delete", "--timeout=90s")
	osdsUp(c, 2, 0)
	first.SwapNames(second)
	lab.Kubectl("label", "deployment", "-l", osdSelector, "ceph.rook.io/do-not-reconcile-")
	osdsUp(c, 2, 2)
	if after := osdMetadata(lab, c); after[0].Device != before[1].Device || after[1].Device != before[0].Device {
		t.Errorf("the OSDs were on %+v and are on %+v", before, after)
	}
	c.CheckData()

	lab.Logf("the Deployments are lost")
	lab.Kubectl("delete", "deployment", "-l", osdSelector)
	osdsUp(c, 2, 0)
	osdsUp(c, 2, 2)
	c.CheckData()
	lab.Output(exec.Command("e2fsck", "-n", "-f", used.Path))
}

func TestOSDsOnClaims(t *testing.T) {
	lab := harness.New(t, harness.Options{})
	c := lab.Cluster(harness.Size{Mons: 1, Mgrs: 1})
	c.Spec.CephConfig = map[string]map[string]string{"global": {"osd_pool_default_size": "1"}}
	template := func(name string) cephv1.VolumeClaimTemplate {
		return cephv1.VolumeClaimTemplate{Metadata: cephv1.ClaimMetadata{Name: name}, Spec: corev1.PersistentVolumeClaimSpec{
			StorageClassName: new(lab.StorageClass()), VolumeMode: new(corev1.PersistentVolumeBlock),
			Resources: corev1.VolumeResourceRequirements{Requests: corev1.ResourceList{corev1.ResourceStorage: resource.MustParse("10Gi")}},
		}}
	}
	volume := lab.AddBlockVolume("n2")
	c.Spec.Storage.AllowOSDCrushWeightUpdate = true
	c.Spec.Storage.StorageClassDeviceSets = []cephv1.StorageClassDeviceSet{
		{Name: "plain", Count: 1, Portable: true, VolumeClaimTemplates: []cephv1.VolumeClaimTemplate{template("data")}},
	}
	c.Create()
	c.WaitReady()
	osdsUp(c, 1, 1)
	c.WriteData()

	lab.Logf("the volume grows; local volumes have no resizer, so the test plays its part")
	const grown = 20 << 30
	lab.Must(os.Truncate(volume.File(), grown))
	lab.Output(exec.Command("losetup", "--set-capacity", volume.Path))
	claim := strings.TrimSpace(lab.Kubectl("get", "pvc", "-o", "name"))
	lab.Kubectl("patch", claim, "--subresource=status", "--type=merge", "-p", `{"status":{"capacity":{"storage":"20Gi"}}}`)
	lab.Eventually("the OSD and its weight have grown", 2*time.Minute, func() error {
		var df struct {
			Nodes []struct {
				KiB    int64   `json:"kb"`
				Weight float64 `json:"crush_weight"`
			}
		}
		if err := c.Query(&df, "osd df"); err != nil || len(df.Nodes) != 1 || df.Nodes[0].KiB != grown>>10 || df.Nodes[0].Weight < 0.019 {
			return fmt.Errorf("osd df gives %+v (%v)", df, err)
		}
		return nil
	})
	c.CheckData()

	lab.Logf("a second set has metadata and wal claims")
	for range 3 {
		lab.AddBlockVolume("n3")
	}
	c.Edit(func(s *cephv1.ClusterSpec) {
		s.Storage.StorageClassDeviceSets = append(s.Storage.StorageClassDeviceSets, cephv1.StorageClassDeviceSet{
			Name: "split", Count: 1,
			VolumeClaimTemplates: []cephv1.VolumeClaimTemplate{template("data"), template("metadata"), template("wal")},
		})
	})
	osdsUp(c, 2, 2)
	c.WaitReady()
	if facts := osdMetadata(lab, c); facts[0].OwnDB != "0" || facts[1].OwnDB != "1" {
		t.Errorf("only the second OSD should have a database device: %+v", facts)
	}
	if tree := c.Ceph("osd", "tree"); !strings.Contains(tree, "host plain-data-0") || !strings.Contains(tree, "host n3") {
		t.Errorf("a portable OSD's host should be its claim, and another's its node:\n%s", tree)
	}
	c.CheckData()
}
