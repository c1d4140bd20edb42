package disk_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk/disktest"
)

const size = 12 << 30

// captured is what `ceph-osd --mkfs` was told when it wrote the labels in testdata.
var captured = disk.Label{
	UUID: "aaaaaaaa-2222-3333-4444-555555555555", FSID: "11111111-2222-3333-4444-555555555555",
	Role: disk.RoleData, Size: size, ID: 3, Ready: true,
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func capturedLabel(t *testing.T, release string) []byte {
	block, err := os.ReadFile("testdata/" + release + ".label")
	must(t, err)
	return block
}

func inspect(t *testing.T, node *disktest.Node) map[string]disk.Disk {
	disks, err := node.Inspect()
	must(t, err)
	byName := map[string]disk.Disk{}
	for _, d := range disks {
		byName[d.Name] = d
	}
	return byName
}

func TestLabelsThatCephWrote(t *testing.T) {
	for _, release := range []string{"ceph-18", "ceph-20"} {
		if got, err := disk.ParseLabel(capturedLabel(t, release)); err != nil || got != captured {
			t.Errorf("%s: got %+v, %v", release, got, err)
		}
	}
}

func TestDamagedLabelIsNeverMisread(t *testing.T) {
	sound, err := captured.Encode()
	must(t, err)
	rapid.Check(t, func(t *rapid.T) {
		block := bytes.Clone(sound)
		block[rapid.IntRange(0, 255).Draw(t, "at")] ^= rapid.Byte().Draw(t, "flip")
		block = block[:rapid.IntRange(0, len(block)).Draw(t, "length")]
		got, err := disk.ParseLabel(block)
		if err == nil && got != captured || err != nil && bytes.Equal(block, sound) {
			t.Fatalf("got %+v, %v", got, err)
		}
	})
}

func TestContent(t *testing.T) {
	label := string(capturedLabel(t, "ceph-20"))
	bluestore := disk.Content{Signature: disk.SignatureBlueStore, Label: &captured}
	unfinished := disk.Label{UUID: captured.UUID, FSID: captured.FSID, Role: disk.RoleData, Size: size}
	block, err := unfinished.Encode()
	must(t, err)
	begun := string(block[:510])
	for name, c := range map[string]struct {
		writes map[int64]string
		want   disk.Content
	}{
		"zeros":               {},
		"new flash":           {writes: map[int64]string{0: string(bytes.Repeat([]byte{0xff}, 1<<20))}},
		"xfs":                 {map[int64]string{0: "XFSB"}, disk.Content{Signature: "xfs"}},
		"one stray byte":      {map[int64]string{disk.HeadSize - 1: "x"}, disk.Content{Signature: "unknown"}},
		"backup GPT alone":    {map[int64]string{size - 512: "EFI PART"}, disk.Content{Signature: "gpt"}},
		"RAID at the end":     {map[int64]string{size - 8192: "\xfc\x4e\x2b\xa9"}, disk.Content{Signature: "linux_raid_member"}},
		"OSD":                 {map[int64]string{0: label}, bluestore},
		"first label wiped":   {map[int64]string{10 << 30: label}, bluestore},
		"first label damaged": {map[int64]string{0: label[:100], 1 << 30: label}, bluestore},
		"only label damaged":  {map[int64]string{0: label[:100]}, disk.Content{Signature: disk.SignatureBlueStore}},
		"xfs over an OSD":     {map[int64]string{0: "XFSB", 1 << 30: label}, disk.Content{Signature: "xfs"}},

		"killed mkfs": {
			map[int64]string{0: begun, 4096: "BlueFS"}, disk.Content{Signature: disk.SignatureBlueStore, Label: &unfinished},
		},
		"partitioned after that": {map[int64]string{0: begun, 510: "\x55\xaa"}, disk.Content{Signature: "dos"}},
		"RAID after that":        {map[int64]string{0: begun, 4096: "\xfc\x4e\x2b\xa9"}, disk.Content{Signature: "linux_raid_member"}},
		"raw data after that":    {map[int64]string{0: "data", 1 << 30: begun}, disk.Content{Signature: "unknown"}},
	} {
		node := disktest.NewNode(t)
		node.Add("sdb", size)
		for offset, data := range c.writes {
			node.Write("sdb", offset, []byte(data))
		}
		got := inspect(t, node)["sdb"]
		if diff := cmp.Diff(c.want, got.Content); diff != "" || usable(got) != (c.want.Signature == "") {
			t.Errorf("%s: usable %t\n%s", name, usable(got), diff)
		}
	}
}

func TestInspect(t *testing.T) {
	node := disktest.NewNode(t)
	node.Add("sda", size)
	node.SetAttribute("sda", "queue/rotational", "1")
	node.Write("sda", 512, []byte("EFI PART"))
	node.AddPartition("sda", "sda1", 1024)
	node.Add("sdb", size)
	node.SetUdev("sdb", "S:disk/by-id/wwn-1\nE:ID_SERIAL=S1\nE:ID_BUS=usb\n")
	node.SetAttribute("sdb", "holders/dm-0", "")
	node.Add("dm-0", size)
	node.SetAttribute("dm-0", "dm/uuid", "mpath-36")
	must(t, os.Mkdir(filepath.Join(node.Dev, "mapper"), 0o755))
	must(t, os.Symlink("../dm-0", filepath.Join(node.Dev, "mapper/mpatha")))
	node.Add("rbd0", size)
	node.Add("loop0", 0)
	must(t, os.Remove(node.Add("vda", size)))

	want := map[string]disk.Disk{
		"sda": {
			Name: "sda", Type: "disk", Size: size, Rotational: true, Partitions: []string{"sda1"}, Content: disk.Content{Signature: "gpt"},
		},
		"sda1": {Name: "sda1", Type: "part", Size: 1024, Rotational: true, Parent: "sda"},
		"sdb": {
			Name: "sdb", Type: "disk", Size: size, Serial: "S1", USB: true, Links: []string{"/dev/disk/by-id/wwn-1"},
			Holders: []string{"dm-0"},
		},
		"dm-0": {Name: "dm-0", Type: "mpath", Size: size, Links: []string{"/dev/mapper/mpatha"}},
	}
	if diff := cmp.Diff(want, inspect(t, node)); diff != "" {
		t.Error(diff)
	}
	node.PlainFiles = false
	if got := inspect(t, node); len(got) > 0 {
		t.Errorf("plain files were taken for devices: %v", got)
	}
}

func TestPhantomPartitionOfAnOSDIsNotBlank(t *testing.T) {
	node := disktest.NewNode(t)
	node.Add("sdb", size)
	node.WriteLabel("sdb", captured)
	node.AddPartition("sdb", "sdb2", size/2)
	if got := inspect(t, node)["sdb2"]; got.Blank() || got.Label != nil {
		t.Errorf("got %+v", got)
	}
}

func TestStaleSignatureOnADiskHidesNoOSDOnItsPartition(t *testing.T) {
	node := disktest.NewNode(t)
	node.Add("sdb", size)
	node.WriteFilesystem("sdb")
	node.AddPartition("sdb", "sdb1", size/2)
	node.WriteLabel("sdb1", captured)
	if got := inspect(t, node)["sdb1"].Label; got == nil || *got != captured {
		t.Errorf("got %+v", got)
	}
}

// usable reports whether a device could become an OSD, if a spec selected it.
func usable(d disk.Disk) bool {
	return d.Blank() && d.Volume == "" && !d.ReadOnly && d.Size >= disk.MinSize
}
