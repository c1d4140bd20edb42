package wipe

import (
	"strings"
	"testing"

	"github.com/google/uuid"
	"golang.org/x/sys/unix"

	"github.com/corvid-operator/corvid/pkg/internal/protocol/blockdev"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk/disktest"
)

const testSize = 12 << 30

func look(t *testing.T, node *disktest.Node, device string) disk.Sighting {
	t.Helper()
	seen, err := Look(t.Context(), blockdev.Stack{Host: node.Host}, device)
	if err != nil {
		t.Fatal(err)
	}
	return seen
}

func TestWipeLeavesABlankDisk(t *testing.T) {
	label, err := disk.Label{UUID: uuid.NewString(), Role: disk.RoleData}.Encode()
	if err != nil {
		t.Fatal(err)
	}
	for name, content := range map[string]map[int64][]byte{
		"label and copies": {0: label, 1 << 30: label, 10 << 30: label},
		"both GPT headers": {512: []byte("EFI PART"), testSize - 512: []byte("EFI PART")},
		"VMFS":             {2 << 20: []byte("\x5e\xf1\xab\x2f")},
	} {
		node := disktest.NewNode(t)
		node.Add("sda", testSize)
		node.Add("sdb", testSize)
		node.SetUdev("sdb", "S:disk/by-id/b\n")
		node.WriteFilesystem("sda")
		for offset, data := range content {
			node.Write("sdb", offset, data)
		}
		seen := look(t, node, "/dev/disk/by-id/b")
		if err := Wipe(t.Context(), blockdev.Stack{Host: node.Host}, seen); err != nil {
			t.Fatal(err)
		}
		if seen.Disk.Blank() || !look(t, node, "sdb").Disk.Blank() || look(t, node, "sda").Disk.Signature != "ext4" {
			t.Errorf("%s: sdb went from %+v to %+v", name, seen.Disk, look(t, node, "sdb").Disk)
		}
	}
}

func TestWipeRefuses(t *testing.T) {
	for want, meanwhile := range map[string]func(*disktest.Node){
		"has changed since": func(n *disktest.Node) { n.WriteLabel("sdb", disk.Label{UUID: uuid.NewString()}) },
		"sdb has changed":   func(n *disktest.Node) { n.SetAttribute("sdb", "diskseq", "9") },
		"in use by dm-0":    func(n *disktest.Node) { n.SetAttribute("sdb", "holders/dm-0", "") },
		"locked by a program": func(n *disktest.Node) {
			device, err := disk.OpenExclusive(n.Path("sdb"))
			if err != nil || unix.FcntlFlock(device.Fd(), unix.F_OFD_SETLK, &unix.Flock_t{Type: unix.F_WRLCK}) != nil {
				t.Fatal("cannot lock the test's own file", err)
			}
			t.Cleanup(func() { _ = device.Close() })
		},
	} {
		node := disktest.NewNode(t)
		path := node.Add("sdb", testSize)
		node.WriteFilesystem("sdb")
		seen := look(t, node, "sdb")
		meanwhile(node)
		err := Wipe(t.Context(), blockdev.Stack{Host: node.Host}, seen)
		if err == nil || !strings.Contains(err.Error(), want) || disk.Probe(path, disk.Disk{}).Blank() {
			t.Errorf("got %v, want %q and an untouched disk", err, want)
		}
	}
}

func TestAPhantomPartitionOfAnOSDIsRefused(t *testing.T) {
	node := disktest.NewNode(t)
	node.Add("sdb", testSize)
	node.WriteLabel("sdb", disk.Label{UUID: uuid.NewString()})
	node.AddPartition("sdb", "sdb2", 1<<30)
	if _, err := Look(t.Context(), blockdev.Stack{Host: node.Host}, "sdb2"); err == nil ||
		!strings.Contains(err.Error(), "only looks like a partition") {
		t.Errorf("got %v", err)
	}
}
