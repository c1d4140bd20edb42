package osdagent

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sirupsen/logrus"

	"github.com/corvid-operator/corvid/pkg/internal/guard/onhost"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/cephpod"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk/disktest"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdjob"
)

const (
	size  = 12 << 30
	fsid  = "11111111-0000-0000-0000-000000000000"
	mine  = "aaaaaaaa-0000-0000-0000-000000000000"
	other = "bbbbbbbb-0000-0000-0000-000000000000"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func finished(uuid string, id int) disk.Label {
	return disk.Label{UUID: uuid, FSID: fsid, Role: disk.RoleData, Size: size, ID: id, Ready: true}
}

type toolLog [][]string

func (l *toolLog) run(_ context.Context, program string, args ...string) error {
	*l = append(*l, append([]string{program}, args...))
	return nil
}

func TestFormatChecksEveryDeviceJustBeforeWriting(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*disktest.Node)
		want   string
	}{
		"a filesystem":           {func(n *disktest.Node) { n.WriteFilesystem("sdb") }, "no longer blank (ext4)"},
		"one on the DB device":   {func(n *disktest.Node) { n.WriteFilesystem("sdc") }, "refusing to format /dev/sdc"},
		"a local volume":         {func(n *disktest.Node) { n.Link("/mnt/x", "/dev/sdc") }, "backs PersistentVolume theirs"},
		"a mapped volume":        {func(n *disktest.Node) { n.MapBlockVolume("sdb", "pv") }, "backs PersistentVolume pv"},
		"no view of the mounts":  {func(n *disktest.Node) { must(t, os.Remove(n.Init+"/mountinfo")) }, "may back a PersistentVolume"},
		"another OSD":            {func(n *disktest.Node) { n.WriteLabel("sdb", disk.Label{UUID: other}) }, "no longer blank"},
		"this OSD, finished":     {func(n *disktest.Node) { n.WriteLabel("sdb", finished(mine, 3)) }, "no longer blank"},
		"a partition":            {func(n *disktest.Node) { n.AddPartition("sdb", "sdb1", 1<<20) }, "partitions"},
		"other media, same name": {func(n *disktest.Node) { n.SetAttribute("sdb", "diskseq", "9") }, "no longer the disk"},
	} {
		node, tools := disktest.NewNode(t), toolLog{}
		node.Add("sdb", size)
		node.Add("sdc", size)
		seen, err := node.Inspect()
		must(t, err)
		c.change(node)
		before := node.Digest("sdb") + node.Digest("sdc")

		volumes := []disk.Volume{{Name: "theirs", Paths: []string{"/mnt/x"}}}
		err = onhost.Formatter{Host: node.Host, Tool: tools.run, Seen: seen, Volumes: volumes}.
			Format(t.Context(), fsid, osdjob.Format{UUID: mine, ID: 3, Data: "sdb", DB: "sdc"})
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", name, err, c.want)
		}
		if len(tools) > 0 || node.Digest("sdb")+node.Digest("sdc") != before {
			t.Errorf("%s: a disk was written; tools run: %v", name, tools)
		}
	}
}

func TestFormatResumesOverItsOwnRemains(t *testing.T) {
	node, tools := disktest.NewNode(t), toolLog{}
	node.Add("sdb", size)
	remains, err := disk.Label{UUID: mine, Role: disk.RoleData}.Encode()
	must(t, err)
	node.Write("sdb", 0, remains)
	node.Write("sdb", 1<<30, remains)
	seen, err := node.Inspect()
	must(t, err)

	order := osdjob.Format{UUID: mine, ID: 3, Data: "sdb", Options: map[string]string{"bluestore_min_alloc_size": "8192"}}
	must(t, onhost.Formatter{Host: node.Host, Tool: tools.run, Seen: seen}.Format(t.Context(), fsid, order))
	if got := node.InspectOne("sdb").Label; got == nil || *got != (disk.Label{UUID: mine, FSID: fsid, Role: disk.RoleData, Size: size}) {
		t.Errorf("the disk is claimed as %+v", got)
	}
	if len(tools) != 1 || !slices.Contains(tools[0], "--osd-uuid="+mine) || !slices.Contains(tools[0], "--foreground") ||
		!slices.Contains(tools[0], "--default-bluestore_min_alloc_size=8192") {
		t.Errorf("ran %v", tools)
	}
	node.Write("sdb", 0, make([]byte, disk.LabelSize))
	if left := node.InspectOne("sdb"); !left.Blank() {
		t.Errorf("a copy of the old label is left: %+v", left)
	}
}

func activator(t *testing.T, node *disktest.Node, tools *toolLog) Activator {
	return Activator{ID: 3, UUID: mine, FSID: fsid, Data: "/dev/sdb", Dir: t.TempDir(), Host: node.Host, Tool: tools.run, Log: logrus.New()}
}

func TestO2ActivationFollowsTheUUID(t *testing.T) {
	node, tools := disktest.NewNode(t), toolLog{}
	for name, label := range map[string]disk.Label{
		"sdb": finished(other, 3), "sdc": {UUID: mine, Role: disk.RoleDB, Size: size}, "sdd": finished(mine, 3),
	} {
		node.Add(name, size)
		node.WriteLabel(name, label)
	}
	a := activator(t, node, &tools)
	a.DB = "/dev/sdd"
	must(t, os.Symlink(node.Path("sdb"), filepath.Join(a.Dir, "block")))
	must(t, os.Symlink(node.Path("sdb"), filepath.Join(a.Dir, "block.wal")))

	_, err := a.Run(t.Context())
	must(t, err)
	for link, want := range map[string]string{"block": node.Path("sdd"), "block.db": node.Path("sdc"), "block.wal": ""} {
		if got, _ := os.Readlink(filepath.Join(a.Dir, link)); got != want {
			t.Errorf("%s leads to %q, want %q", link, got, want)
		}
	}
	if id, err := os.ReadFile(filepath.Join(a.Dir, "whoami")); err != nil || string(id) != "3\n" || len(tools) > 0 {
		t.Errorf("whoami is %q (%v); ran %v", id, err, tools)
	}

	node.Resize("sdd", 2*size)
	_, err = a.Run(t.Context())
	if err != nil || len(tools) != 1 || tools[0][1] != "bluefs-bdev-expand" {
		t.Errorf("on a grown disk ran %v (%v)", tools, err)
	}
}

func TestActivationRefuses(t *testing.T) {
	foreign := finished(mine, 3)
	foreign.FSID = other
	for name, c := range map[string]struct {
		labels map[string]disk.Label
		want   string
	}{
		"a blank disk under its name": {nil, "no disk holds"},
		"another OSD with its id":     {map[string]disk.Label{"sdb": finished(other, 3)}, "no disk holds"},
		"two copies":                  {map[string]disk.Label{"sdc": finished(mine, 3), "sdd": finished(mine, 3)}, "detach the copy"},
		"another cluster's":           {map[string]disk.Label{"sdb": foreign}, "its label says"},
		"an unfinished one":           {map[string]disk.Label{"sdb": {UUID: mine, FSID: fsid, Role: disk.RoleData}}, "finished: false"},
	} {
		node, tools := disktest.NewNode(t), toolLog{}
		for _, name := range []string{"sdb", "sdc", "sdd"} {
			node.Add(name, size)
			if label, ok := c.labels[name]; ok {
				node.WriteLabel(name, label)
			}
		}
		before := node.Digest("sdb")
		_, err := activator(t, node, &tools).Run(t.Context())
		if err == nil || !strings.Contains(err.Error(), c.want) || len(tools) > 0 || node.Digest("sdb") != before {
			t.Errorf("%s: got %v, want %q; ran %v", name, err, c.want, tools)
		}
	}
}

func TestLastWords(t *testing.T) {
	output := "noise\nmore\n2026-12-25T09:02:22.804+0000 7f0a -1 bdev write failed\n" +
		"2026-12-25T09:02:22.805+0000 7f0a -1 \x1b[0;31m ** ERROR: (5) EIO\x1b[0m\n"
	if got, want := lastWords(output), "more; bdev write failed; ** ERROR: (5) EIO"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestP19TheThreadCacheIsSizedUnlessThePodDoes(t *testing.T) {
	for set, want := range map[string]string{"": "134217728", "1024": "1024"} {
		t.Setenv(cephpod.EnvThreadCache, set)
		if err := sizeThreadCache(); err != nil || os.Getenv(cephpod.EnvThreadCache) != want {
			t.Errorf("with %q the OSD gets %q (%v), want %s", set, os.Getenv(cephpod.EnvThreadCache), err, want)
		}
	}
}
