package cleanup

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/uuid"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/guard/onhost"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/kube/naming"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/blockdev"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/cleanupjob"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk/disktest"
)

const (
	ours   = "11111111-1111-4111-8111-111111111111"
	theirs = "22222222-2222-4222-8222-222222222222"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// addOSD gives the node a data disk with every copy of its label, and a DB disk.
func addOSD(node *disktest.Node, name, fsid string, size int64) {
	id := uuid.NewString()
	node.Add(name, size)
	label := must(disk.Label{UUID: id, Role: disk.RoleData, FSID: fsid, Size: uint64(size), Ready: true}.Encode())
	for _, offset := range disk.LabelOffsets(uint64(size)) {
		node.Write(name, offset, label)
	}
	node.Add(name+"db", 1<<20)
	node.WriteLabel(name+"db", disk.Label{UUID: id, Role: disk.RoleDB, Size: 1 << 20})
}

func blankDisks(node *disktest.Node) (names []string) {
	for _, d := range must(node.Inspect()) {
		if d.Blank() {
			names = append(names, d.Name)
		}
	}
	return names
}

func TestOnlyThisClustersDisksAreErased(t *testing.T) {
	node := disktest.NewNode(t)
	addOSD(node, "sdb", ours, 11<<30)
	addOSD(node, "sdc", theirs, 11<<30)
	node.Add("sdd", 1<<20)
	node.WriteFilesystem("sdd")
	digests := func() []string { return []string{node.Digest("sdc"), node.Digest("sdcdb"), node.Digest("sdd")} }
	before := digests()
	for _, erased := range []int{2, 0} {
		result := must(Run(t.Context(), cleanupjob.Order{FSID: ours, HostDisks: true}, blockdev.Stack{Host: node.Host}))
		if result.Disks != erased {
			t.Errorf("erased %d disks, want %d", result.Disks, erased)
		}
	}
	if blank := blankDisks(node); !slices.Equal(blank, []string{"sdb", "sdbdb"}) || !slices.Equal(before, digests()) {
		t.Errorf("blank: %v; the others were %v and are %v", blank, before, digests())
	}
}

func TestMethods(t *testing.T) {
	const size, secretAt = 12 << 20, 11 << 20
	secret := []byte("a user's data")
	for _, s := range []cleanupjob.Sanitize{{}, {Random: true}, {Complete: true}, {Complete: true, Random: true, Passes: 2}} {
		node := disktest.NewNode(t)
		addOSD(node, "sdb", ours, size)
		node.Write("sdb", secretAt, secret)
		order := cleanupjob.Order{FSID: ours, Devices: []string{node.Path("sdb"), node.Path("sdbdb")}, Sanitize: s}
		must(Run(t.Context(), order, blockdev.Stack{Host: node.Host}))
		content := must(os.ReadFile(node.Path("sdb")))
		zeroed := !slices.ContainsFunc(content[1<<20:2<<20], func(b byte) bool { return b != 0 })
		if len(content) != size || bytes.Contains(content, secret) == s.Complete || zeroed == s.Random || len(blankDisks(node)) != 2 {
			t.Errorf("%+v: %d bytes, secret kept %v, zeroed %v, blank %v", s, len(content), bytes.Contains(content, secret), zeroed,
				blankDisks(node))
		}
	}
}

func TestADiskThatChangedOrIsAnotherClustersIsNotErased(t *testing.T) {
	node := disktest.NewNode(t)
	addOSD(node, "sdb", theirs, 1<<20)
	actual := *disk.Probe(node.Path("sdb"), disk.Disk{}).Label
	for _, seen := range []disk.Label{{UUID: uuid.NewString(), Role: disk.RoleData, FSID: ours}, actual} {
		_, err := onhost.EraseCluster(t.Context(), onhost.Erasure{
			Order: cleanupjob.Order{FSID: ours}, OSDs: [][]onhost.Part{{{Path: node.Path("sdb"), Label: seen}}},
		})
		if _, refused := errors.AsType[*onhost.Refusal](err); !refused || len(blankDisks(node)) > 0 {
			t.Errorf("got %v, and blank disks %v", err, blankDisks(node))
		}
	}
}

func TestAnOrderNeedsAClusterAndANamespace(t *testing.T) {
	node := disktest.NewNode(t)
	addOSD(node, "sdb", "", 1<<20)
	for _, order := range []cleanupjob.Order{{HostDisks: true}, {FSID: uuid.Nil.String()}, {FSID: ours, DataDir: t.TempDir()},
		{FSID: ours, DataDir: t.TempDir(), Namespace: ".."}} {
		if _, err := Run(t.Context(), order, blockdev.Stack{Host: node.Host}); err == nil || len(blankDisks(node)) > 0 {
			t.Errorf("%+v: got %v, and blank disks %v", order, err, blankDisks(node))
		}
	}
}

func TestOnlyThisClustersDirectoriesAreRemoved(t *testing.T) {
	ourKey, theirKey, osd := must(ceph.NewKey(ceph.AES)), must(ceph.NewKey(ceph.AES)), uuid.NewString()
	keyring := func(key string) string { return must(ceph.Keyring{{Entity: ceph.MonEntity, Key: key}}.Format()) }
	doomed := map[string]string{
		"mon-a/data/ceph_fsid": ours + "\n", "mon-a/data/store.db/1.sst": "",
		"mon-b/data/keyring": keyring(ourKey), "rook-ceph-mon0/data/keyring": keyring(ourKey),
		"ns/log/x.log": "", "ns/" + ours + "_" + osd + "/keyring": "",
	}
	kept := map[string]string{
		"mon-c/data/ceph_fsid": theirs, "mon-c/data/keyring": keyring(ourKey), "mon-d/data/keyring": keyring(theirKey),
		"mon-e/data/store.db/1.sst":             "",
		"ns/" + theirs + "_" + osd + "/keyring": "", "other/log/x.log": "", "exporter/ceph-mon.c.asok": "", "notes.txt": "",
	}
	dir := t.TempDir()
	for name, text := range kube.Merged(doomed, kept) {
		must(0, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
		must(0, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	must(0, os.Symlink("../other", filepath.Join(dir, "ns", "link")))
	must(Run(t.Context(), cleanupjob.Order{FSID: ours, Namespace: "ns", MonKeyID: naming.HashText(ourKey), DataDir: dir}, blockdev.Stack{}))
	left := map[string]string{}
	must(0, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			left[name] = string(must(os.ReadFile(filepath.Join(dir, name))))
		}
		return err
	}))
	if diff := cmp.Diff(kept, left); diff != "" {
		t.Error(diff)
	}
}

func TestArgsReadBack(t *testing.T) {
	want := cleanupjob.Order{
		FSID: ours, Namespace: "ns", MonKeyID: "id", DataDir: "/data", HostDisks: true, Devices: []string{"/dev/a,b", "/dev/c"},
		Sanitize: cleanupjob.Sanitize{Complete: true, Random: true, Passes: 3},
	}
	var got cleanupjob.Order
	if err := Flags(&got).Parse(want.Args()[1:]); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
