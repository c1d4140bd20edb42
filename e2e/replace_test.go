package e2e

import (
	"bufio"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/e2e/harness"
	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

// sharedDB is two encrypted disks of the guest, with their databases on a third.
type sharedDB struct {
	lab        *harness.Lab
	c          *harness.Cluster
	db, pulled *harness.GuestDisk
}

func draftSharedDB(lab *harness.Lab, c *harness.Cluster) sharedDB {
	g := lab.Guest()
	s := sharedDB{lab, c, g.Plug(harness.NVMe, "fast"), g.Plug(harness.SCSI, "slowpulled")}
	g.Plug(harness.SCSI, "slowkept")
	c.Spec.Storage.Nodes = append(c.Spec.Storage.Nodes, cephv1.StorageNode{
		Name: harness.GuestNode, Selection: cephv1.Selection{DeviceFilter: "^sd"},
		Config: map[string]string{"metadataDevice": s.db.ByID(), "encryptedDevice": "true"},
	})
	return s
}

// replace pulls a disk and replaces it, and returns the new one's passphrase from an export.
func (s sharedDB) replace() string {
	lab, c, g, db, pulled := s.lab, s.c, s.lab.Guest(), s.db, s.pulled
	volumesOn := func(disk *harness.GuestDisk, field string) []string {
		return strings.Fields(g.Run("sh", "-c", `pvs --noheadings -o "$0" "$1" 2>/dev/null`, field, disk.ByID()))
	}
	tag := func(tags, name string) string {
		_, rest, _ := strings.Cut(tags, "ceph."+name+"=")
		return strings.Split(rest, ",")[0]
	}
	old, databases := volumesOn(pulled, "lv_tags")[0], volumesOn(db, "lv_uuid")
	id := tag(old, "osd_id")

	name := "/dev/" + pulled.Name()
	pulled.Unplug()
	// An idle OSD would not miss its disk for a long while.
	lab.DeletePod(c.Pods("app=rook-ceph-osd,ceph-osd-id=" + id)[0])
	c.WaitForCeph("the OSD is down", 4*time.Minute, func(s harness.CephStatus) bool { return s.OSDMap.Up == vaultTestOSDs-1 })
	said := replaceUntil(lab, "You can change the disk", id, "--yes")
	if !strings.Contains(said, name+" (model QEMU") || !strings.Contains(said, "slowpulled") || strings.Contains(said, "also holds") {
		lab.T.Error("the command does not name the pulled disk alone")
	}
	fresh := g.Plug(harness.SCSI, "slownew")
	replaceUntil(lab, "has been replaced", id)

	allClean(c, vaultTestOSDs)
	c.CheckData()
	now := volumesOn(fresh, "lv_tags")[0]
	if tag(now, "osd_id") != id || tag(now, "osd_fsid") == tag(old, "osd_fsid") || tag(now, "encrypted") != "1" ||
		tag(now, "db_uuid") != tag(old, "db_uuid") || len(databases) != 2 || len(volumesOn(db, "lv_uuid")) != 2 {
		lab.T.Errorf("osd.%s did not keep its id and its database volume %s; the device had %v, and has %v",
			id, tag(old, "db_uuid"), databases, volumesOn(db, "lv_uuid"))
	}

	passphrase := exportedPassphrase(lab, tag(now, "osd_fsid"))
	if _, err := g.Feed(passphrase, "cryptsetup", "open", "--test-passphrase", "--key-file", "-", tag(now, "block_device")); err != nil {
		lab.T.Errorf("the export does not open the new disk: %v", err)
	}
	return passphrase
}

// TestLostDiskWithNoRoom replaces a disk whose copies Ceph can make nowhere else.
func TestLostDiskWithNoRoom(t *testing.T) {
	lab := harness.New(t, harness.Options{Budget: 10 * time.Minute})
	c := lab.Cluster(harness.Size{Mons: 1, Mgrs: 1, OSDs: 2})
	// The new disk may get the old one's kernel name, and must not be selected by it.
	c.Spec.Storage.Nodes[1].Devices = []cephv1.Device{{Name: c.Disks[1].ByID()}}
	c.Create()
	c.WaitReady()
	c.WriteData()
	allClean(c, 2)
	pod := drainOSDPods(c, "n2")[0]
	id := pod.Labels["ceph-osd-id"]
	c.Disks[1].Unplug()
	lab.DeletePod(pod)
	c.WaitForCeph("the OSD is down", 2*time.Minute, func(s harness.CephStatus) bool { return s.OSDMap.Up == 1 })

	removalRefuses(lab, "osd replace "+id+" --lost", "osd", "replace", id, "--yes")
	replaceUntil(lab, "You can change the disk", id, "--lost", "--yes")
	fresh := lab.AddDisk("n2")
	replaceUntil(lab, "It does not select "+fresh.Path, id)
	c.Edit(func(spec *cephv1.ClusterSpec) { spec.Storage.Nodes[1].Devices = []cephv1.Device{{Name: fresh.ByID()}} })
	replaceUntil(lab, "has been replaced", id)
	allClean(c, 2)
	c.CheckData()
	if now := drainOSDPods(c, "n2")[0].Labels["ceph-osd-id"]; now != id {
		t.Errorf("the new disk is osd.%s, and the old one was osd.%s", now, id)
	}
}

// replaceUntil runs corvid osd replace, and interrupts it once it has said something. It returns all that it said.
func replaceUntil(lab *harness.Lab, want string, args ...string) (said string) {
	cmd := lab.CLICommand(slices.Concat([]string{"osd", "replace", "--timeout=7m"}, args)...)
	output, err := cmd.StdoutPipe()
	lab.Must(err)
	cmd.Stderr = cmd.Stdout
	lab.Must(cmd.Start())
	defer func() { _, _ = cmd.Process.Signal(os.Interrupt), cmd.Wait() }()
	for lines := bufio.NewScanner(output); lines.Scan(); {
		lab.Logf("osd replace: %s", lines.Text())
		if said += lines.Text() + "\n"; strings.Contains(lines.Text(), want) {
			return said
		}
	}
	lab.T.Fatalf("corvid osd replace %v ended without saying %q", args, want)
	return said
}

func exportedPassphrase(lab *harness.Lab, uuid string) string {
	file := filepath.Join(lab.T.TempDir(), "export")
	lab.CLI("identity", "export", "--file", file)
	text, err := os.ReadFile(file)
	lab.Must(err)
	var export struct{ Secrets []corev1.Secret }
	lab.Must(json.Unmarshal(text, &export))
	for _, secret := range export.Secrets {
		if secret.Name == "corvid-osd-passphrases" && len(secret.Data[uuid]) > 0 {
			return string(secret.Data[uuid])
		}
	}
	lab.T.Fatalf("the export has no passphrase for %s", uuid)
	return ""
}
