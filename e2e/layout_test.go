package e2e

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/corvid-operator/corvid/e2e/harness"
	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

// guestOSDWait is how long an OSD may take to be made or started under emulation.
const guestOSDWait = 8 * time.Minute

// guestOSDs is a cluster with one plain OSD on n1. Each layout on the guest has a device class, and a pool of that name on it.
type guestOSDs struct {
	*harness.Cluster
	lab   *harness.Lab
	guest *harness.Guest
}

func startGuestOSDs(t *testing.T, budget time.Duration) guestOSDs {
	lab := harness.New(t, harness.Options{Guest: true, Budget: budget})
	c := guestOSDs{lab.Cluster(harness.Small), lab, lab.Guest()}
	c.AllowGuestOSDs()
	c.Spec.Storage.Nodes[0].Config = map[string]string{"deviceClass": "plain"}
	c.Spec.Storage.Nodes = append(c.Spec.Storage.Nodes, cephv1.StorageNode{Name: harness.GuestNode})
	c.Spec.CephConfig["global"]["mon_osd_down_out_interval"] = "3600"
	c.Create()
	c.WaitReady()
	c.fill("plain", 1)
	// The mgr's own pool must not come to depend on the guest.
	lab.Eventually("the mgr's pool", time.Minute, func() error {
		return c.Query(nil, "osd pool set", "pool", ".mgr", "var", "crush_rule", "val", "plain")
	})
	return c
}

// list makes these the guest's devices.
func (c guestOSDs) list(config map[string]string, names ...string) {
	c.Edit(func(s *cephv1.ClusterSpec) {
		node := &s.Storage.Nodes[1]
		for _, name := range names {
			node.Devices = slices.DeleteFunc(node.Devices, func(d cephv1.Device) bool { return d.Name == name })
			if config != nil {
				node.Devices = append(node.Devices, cephv1.Device{Name: name, Config: config})
			}
		}
	})
}

// waitUp returns the ids of a class's OSDs, once there are so many and all are up.
func (c guestOSDs) waitUp(class string, count int) (ids []int) {
	c.lab.T.Helper()
	message := ""
	c.lab.Eventually(fmt.Sprintf("%d OSDs of class %s are up", count, class), guestOSDWait, func() error {
		status := c.Get().Status
		if now := fmt.Sprint(status.Message, status.Storage.Disks.Problems); now != message {
			message = now
			c.lab.Logf("  %s", message)
		}
		var osdMap drainOSDMap
		err := cmp.Or(c.Query(&ids, "osd crush class ls-osd", "class", class), c.Query(&osdMap, "osd dump"))
		up := 0
		for _, osd := range osdMap.OSDs {
			if osd.Up == 1 && slices.Contains(ids, osd.ID) {
				up++
			}
		}
		for _, pod := range c.Pods("app=rook-ceph-osd") {
			if slices.ContainsFunc(pod.Status.ContainerStatuses, func(s corev1.ContainerStatus) bool { return s.RestartCount > 5 }) {
				c.lab.T.Fatalf("pod %s keeps failing: %s", pod.Name, message)
			}
		}
		if err == nil && up != count {
			err = fmt.Errorf("%d are up: %s", up, message)
		}
		return err
	})
	return ids
}

func (c guestOSDs) uuidOf(id int) string {
	var osdMap drainOSDMap
	c.lab.Must(c.Query(&osdMap, "osd dump"))
	for _, osd := range osdMap.OSDs {
		if osd.ID == id {
			return osd.UUID
		}
	}
	return ""
}

const guestMarker = "corvid-plain-text-marker "

var guestPayload = bytes.Repeat([]byte(guestMarker), 8000)

// fill makes a class's pool and writes the marker to it.
func (c guestOSDs) fill(class string, copies int) {
	c.lab.T.Helper()
	c.lab.Must(c.Query(nil, "osd crush rule create-replicated", "name", class, "root", "default", "type", "osd", "class", class))
	c.lab.Must(c.Query(nil, "osd pool create", "pool", class, "pg_num", 2, "rule", class, "size", copies, "autoscale_mode", "off"))
	c.lab.Must(c.Query(nil, "osd pool application enable", "pool", class, "app", "e2e"))
	c.put(class)
}

func (c guestOSDs) put(pool string) {
	c.lab.T.Helper()
	c.lab.Must(os.WriteFile(filepath.Join(c.ClientDir(), "payload"), guestPayload, 0o644))
	c.Tool("rados", "-p", pool, "put", "marked", "payload")
}

func (c guestOSDs) check(pool string) {
	c.lab.T.Helper()
	c.Tool("rados", "-p", pool, "get", "marked", "read-"+pool)
	file := filepath.Join(c.ClientDir(), "read-"+pool)
	got, err := os.ReadFile(file)
	if c.lab.Must(cmp.Or(err, os.Remove(file))); !bytes.Equal(got, guestPayload) {
		c.lab.T.Errorf("pool %s gives back %d other bytes", pool, len(got))
	}
}

func (c guestOSDs) dropPool(pool string) {
	c.lab.Must(c.Query(nil, "config set", "who", "mon", "name", "mon_allow_pool_delete", "value", "true"))
	c.lab.Eventually("the pool has gone", time.Minute, func() error {
		return c.Query(nil, "osd pool rm", "pool", pool, "pool2", pool, "yes_i_really_really_mean_it", true)
	})
}

// stop ends an OSD's pod, and keeps the operator from starting it.
func (c guestOSDs) stop(id int) {
	name := fmt.Sprint("rook-ceph-osd-", id)
	c.lab.Kubectl("label", "deployment", name, "ceph.rook.io/do-not-reconcile=true")
	c.lab.Kubectl("scale", "deployment", name, "--replicas=0")
	c.lab.Kubectl("wait", "pod", "-l", fmt.Sprint("ceph-osd-id=", id), "--for=delete", "--timeout=3m")
}

func (c guestOSDs) volumes() []string {
	return slices.Sorted(slices.Values(strings.Fields(c.guest.Run("sh", "-c", "lvs --noheadings -o lv_name 2>/dev/null"))))
}

func (c guestOSDs) waitVolumes(count int) {
	c.lab.T.Helper()
	c.lab.Eventually(fmt.Sprint(count, " logical volumes"), guestOSDWait, func() error {
		time.Sleep(5 * time.Second)
		if have := c.volumes(); len(have) != count {
			return fmt.Errorf("the guest has %v", have)
		}
		return nil
	})
}

// fileHasMarker searches all that was ever written to a sparse disk.
func fileHasMarker(lab *harness.Lab, path string) bool {
	file, err := os.Open(path)
	lab.Must(err)
	defer func() { lab.Must(file.Close()) }()
	for end := int64(0); ; {
		start, err := file.Seek(end, unix.SEEK_DATA)
		if errors.Is(err, unix.ENXIO) {
			return false
		}
		lab.Must(err)
		end, err = file.Seek(start, unix.SEEK_HOLE)
		lab.Must(err)
		end = min(end, start+64<<20)
		data, err := io.ReadAll(io.NewSectionReader(file, start, end-start))
		if lab.Must(err); bytes.Contains(data, []byte(guestMarker)) {
			return true
		}
	}
}

func TestEncryptedOSD(t *testing.T) {
	c := startGuestOSDs(t, 40*time.Minute)
	lab, g := c.lab, c.guest
	secret, claimed := g.Plug(harness.SCSI, "secret"), g.Plug(harness.SCSI, "claimed")
	var id int

	made := lab.Step("an OSD on a host is encrypted", func() {
		c.list(map[string]string{"encryptedDevice": "true", "deviceClass": "secret"}, secret.ByID())
		id = c.waitUp("secret", 1)[0]
		c.fill("secret", 1)
		if fileHasMarker(lab, secret.File()) || !fileHasMarker(lab, c.Disks[0].File()) {
			lab.T.Error("the marker must be on the plain disk, and not on the encrypted one")
		}
		passphrase := c.Ceph("config-key", "get", "dm-crypt/osd/"+c.uuidOf(id)+"/luks")
		shown := lab.OperatorLog() + lab.Kubectl("get", "cephclusters,deployments,pods,configmaps,events", "-o", "json") +
			lab.Kubectl("logs", "--all-containers", "--tail=-1", "-l", "app in (rook-ceph-osd,rook-ceph-mon)")
		if len(passphrase) < 43 || strings.Contains(shown, passphrase) {
			lab.T.Errorf("the passphrase has %d characters, and must show nowhere", len(passphrase))
		}
	})
	if !made {
		return
	}
	lab.Step("the data is there after a reboot in which the disks change names", func() {
		before := secret.Name()
		g.Reboot(func() { c.Ceph("osd", "down", strconv.Itoa(id)) })
		if secret.Name() == before {
			lab.T.Errorf("the disk is still %s", before)
		}
		c.waitUp("secret", 1)
		c.check("secret")
	})
	conf := fmt.Sprintf("[global]\nfsid = %s\nmon_host = %s\n", c.Get().Status.Ceph.FSID,
		lab.Kubectl("get", "secret", "rook-ceph-config", "-o", "go-template={{.data.mon_host | base64decode}}"))
	_, err := g.Feed(conf, "sh", "-c", "mkdir -p /etc/ceph /var/lib/ceph/bootstrap-osd; cat >/etc/ceph/ceph.conf")
	lab.Must(err)

	lab.Step("ceph-volume starts the OSD that corvid made", func() {
		c.stop(id)
		if open := g.Run("dmsetup", "ls", "--target", "crypt"); open != "" {
			lab.T.Errorf("a stopped OSD is still unlocked: %s", open)
		}
		c.Ceph("osd", "down", strconv.Itoa(id))
		g.Run("ceph-volume", "lvm", "activate", "--no-systemd", strconv.Itoa(id), c.uuidOf(id))
		const start = `ceph-osd -f -i "$0" --osd-crush-update-on-start=false >/var/log/osd.log 2>&1 </dev/null & echo $!`
		pid := g.Run("sh", "-c", start, strconv.Itoa(id))
		defer g.Run("kill", pid)
		c.waitUp("secret", 1)
		c.check("secret")
	})
	lab.Step("corvid's pod starts an OSD that ceph-volume made", func() {
		theirs := g.Plug(harness.SCSI, "theirs")
		keyring := c.Ceph("auth", "get-or-create", "client.bootstrap-osd", "mon", "allow profile bootstrap-osd")
		_, err := g.Feed(keyring+"\n", "sh", "-c", "cat >/var/lib/ceph/bootstrap-osd/ceph.keyring")
		lab.Must(err)
		g.Run("ceph-volume", "lvm", "prepare", "--no-systemd", "--dmcrypt", "--dmcrypt-format-opts=--pbkdf-memory 32768 --iter-time 100",
			"--crush-device-class", "theirs", "--data", "/dev/"+theirs.Name())
		c.list(map[string]string{"deviceClass": "theirs"}, theirs.ByID())
		c.waitUp("theirs", 1)
		c.fill("theirs", 1)
		if c.check("theirs"); fileHasMarker(lab, theirs.File()) {
			lab.T.Error("the marker is on the encrypted disk")
		}

		tagNames := func(d *harness.GuestDisk) (names []string) {
			for tag := range strings.SplitSeq(g.Run("sh", "-c", `pvs --noheadings -o lv_tags "$0" 2>/dev/null`, d.ByID()), ",") {
				name, _, _ := strings.Cut(strings.TrimSpace(tag), "=")
				names = append(names, name)
			}
			return names
		}
		if ours, want := tagNames(secret), tagNames(theirs); !slices.Equal(ours, want) || len(want) < 10 {
			lab.T.Errorf("corvid writes the tags %v, and ceph-volume %v", ours, want)
		}
	})
	lab.Step("an OSD on a claim is encrypted", func() {
		claimed.AddVolume()
		var template cephv1.VolumeClaimTemplate
		template.Metadata.Name, template.Metadata.Annotations = "data", map[string]string{"crushDeviceClass": "claimed"}
		template.Spec.StorageClassName = new(lab.StorageClass())
		template.Spec.Resources.Requests = corev1.ResourceList{corev1.ResourceStorage: resource.MustParse("10Gi")}
		c.Edit(func(s *cephv1.ClusterSpec) {
			s.Storage.StorageClassDeviceSets = []cephv1.StorageClassDeviceSet{
				{Name: "set", Count: 1, Encrypted: true, VolumeClaimTemplates: []cephv1.VolumeClaimTemplate{template}},
			}
		})
		c.waitUp("claimed", 1)
		c.fill("claimed", 1)
		if c.check("claimed"); fileHasMarker(lab, claimed.File()) {
			lab.T.Error("the marker is on the encrypted claim")
		}
	})
}

func TestOSDLayouts(t *testing.T) {
	c := startGuestOSDs(t, 50*time.Minute)
	lab, g := c.lab, c.guest

	lab.Step("two OSDs on one NVMe are made, removed and wiped", func() {
		nvme := g.Plug(harness.NVMe, "twice")
		c.list(map[string]string{"osdsPerDevice": "2"}, nvme.ByID())
		ids := c.waitUp("nvme", 2)
		c.fill("nvme", 2)
		c.check("nvme")
		lab.Logf("corvid disks:\n%s", lab.CLI("disks"))
		removalRefuses(lab, "belongs to osd.", "disks", "wipe", harness.GuestNode, nvme.ByID(), "--yes")
		c.dropPool("nvme")
		for _, id := range ids {
			lab.CLI("osd", "remove", strconv.Itoa(id), "--yes", "--no-wait")
		}
		c.waitVolumes(0)
		c.WaitFor("the emptied disk's outcome", 3*time.Minute, func(s cephv1.ClusterStatus) bool {
			return slices.ContainsFunc(s.Storage.Disks.Problems, func(p cephv1.DiskProblem) bool { return p.Reason == "Purged" })
		})
		c.list(nil, nvme.ByID())
		lab.CLI("disks", "wipe", harness.GuestNode, nvme.ByID(), "--yes")
		if left := g.Run("wipefs", nvme.ByID()); left != "" {
			lab.T.Errorf("the wiped disk has %s", left)
		}
	})

	db, paths, native := g.Plug(harness.NVMe, "db"), g.Plug(harness.Multipath, "paths"), g.Plug(harness.SCSI4Kn, "native")
	shared := map[string]string{"metadataDevice": db.ByID(), "databaseSizeMB": "2048", "encryptedDevice": "true", "deviceClass": "shared"}
	if lab.Step("a multipath disk and a 4Kn disk share a database device", func() {
		c.list(shared, paths.ByID(), native.ByID())
		for _, id := range c.waitUp("shared", 2) {
			var metadata map[string]any
			lab.Must(c.Query(&metadata, "osd metadata", "id", id))
			if size := fmt.Sprint(metadata["bluefs_db_size"]); size != fmt.Sprint(2<<30-16<<20) {
				lab.T.Errorf("osd.%d has a database of %s bytes", id, size)
			}
		}
		c.fill("shared", 2)
	}) {
		lab.Step("the multipath disk loses a path", func() {
			before := c.Pods("app=rook-ceph-osd")
			paths.LosePath()
			c.put("shared")
			c.check("shared")
			for i, pod := range c.Pods("app=rook-ceph-osd") {
				restarts := pod.Status.ContainerStatuses[0].RestartCount - before[i].Status.ContainerStatuses[0].RestartCount
				if pod.UID != before[i].UID || restarts > 0 {
					lab.T.Errorf("pod %s has restarted", pod.Name)
				}
			}
		})
	}

	lab.Step("an admin's logical volume, and a raw multipath disk that was another cluster's", func() {
		own, old := g.Plug(harness.SCSI, "own"), g.Plug(harness.Multipath, "old")
		const other = "99999999-0000-4000-8000-000000000000"
		g.Run("sh", "-ec", `vgcreate mine "$0"; lvcreate -n data -L 6G mine; vgcreate ceph-$2 "$1"; lvcreate -n osd-block-$2 -l 100%FREE \
			--addtag ceph.osd_fsid=$2 --addtag ceph.cluster_fsid=$2 --addtag ceph.osd_id=1 --addtag ceph.type=block ceph-$2`,
			own.ByID(), old.ByID(), other)
		c.Edit(func(s *cephv1.ClusterSpec) { s.CleanupPolicy.WipeDevicesFromOtherClusters = true })
		c.list(map[string]string{"deviceClass": "odd"}, "/dev/mine/data", old.ByID())
		c.waitUp("odd", 2)
		c.fill("odd", 2)
		c.check("odd")
	})

	lab.Step("cleanup closes and removes all but the admin's volume", func() {
		c.Edit(func(s *cephv1.ClusterSpec) { s.CleanupPolicy.Confirmation = cephv1.DestroyDataConfirmation })
		lab.Kubectl("delete", "cephcluster", c.Name, "--timeout=6m")
		left := g.Run("sh", "-c", "lvs --noheadings -o vg_name,lv_name,lv_tags 2>/dev/null; vgs --noheadings -o vg_name 2>/dev/null")
		if !slices.Equal(strings.Fields(left), []string{"mine", "data", "mine"}) {
			lab.T.Errorf("LVM still has:\n%s", left)
		}
		if mapped := g.Run("dmsetup", "info", "-c", "--noheadings", "-o", "name,uuid"); strings.Contains(mapped, "CRYPT") ||
			strings.Contains(mapped, "ceph--") {
			lab.T.Errorf("mappings are left:\n%s", mapped)
		}
	})
}
