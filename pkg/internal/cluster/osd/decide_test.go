package osd

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	"pgregory.net/rapid"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
)

const diskSize = 12 << 30

func blank(name string) disk.Disk { return disk.Disk{Name: name, Type: disk.TypeDisk, Size: diskSize} }

func edited(name string, edit func(*disk.Disk)) disk.Disk {
	d := blank(name)
	edit(&d)
	return d
}

func labelled(name string, label disk.Label) disk.Disk {
	return edited(name, func(d *disk.Disk) { d.Content = disk.Content{Signature: disk.SignatureBlueStore, Label: &label} })
}

func osdLabel(uuid string, id int) disk.Label {
	return disk.Label{UUID: uuid, FSID: "ours", Role: disk.RoleData, ID: id, Ready: true}
}

func listing(names ...string) (devices []cephv1.Device) {
	for _, name := range names {
		devices = append(devices, cephv1.Device{Name: name})
	}
	return devices
}

func testFacts() *clusterFacts {
	return &clusterFacts{
		fsid: "ours", filters: filters{}, deployed: map[string]*instance{"running": {id: 0}},
		held: map[string]string{"held": "it is being removed"}, onClaims: map[string]bool{"claimed": true},
		inCeph: map[string]ceph.OSD{
			"running": {ID: 0, Up: true}, "lost": {ID: 1}, "held": {ID: 2}, "claimed": {ID: 3}, "begun": {ID: 4, State: []string{"new"}},
		},
	}
}

func TestSelection(t *testing.T) {
	disks := []disk.Disk{
		blank("sda"), edited("sdb", func(d *disk.Disk) { d.Links = []string{"/dev/disk/by-id/wwn-1"} }), blank("nvme0n1"),
		edited("sdc1", func(d *disk.Disk) { d.Type = disk.TypePartition }),
		edited("loop0", func(d *disk.Disk) { d.Type = disk.TypeLoop }), edited("dm-0", func(d *disk.Disk) { d.Type = disk.TypeLVM }),
	}
	type s = cephv1.Selection
	for name, c := range map[string]struct {
		cluster, node s
		want          string
	}{
		"nothing":                        {want: ""},
		"all but loops and volumes":      {cluster: s{UseAllDevices: new(true)}, want: "sda sdb nvme0n1 sdc1"},
		"a node opts out":                {s{UseAllDevices: new(true)}, s{UseAllDevices: new(false)}, ""},
		"the filter all":                 {node: s{DeviceFilter: "all"}, want: "sda sdb nvme0n1 sdc1"},
		"a filter is unanchored":         {node: s{DeviceFilter: "d[bc]"}, want: "sdb sdc1"},
		"a node's filter beats the rest": {s{DeviceFilter: "sda", UseAllDevices: new(true)}, s{DeviceFilter: "nvme"}, "nvme0n1"},
		"an inherited list beats it":     {s{Devices: listing("sda")}, s{DeviceFilter: "nvme"}, "sda"},
		"name filter beats path filter":  {s{DeviceFilter: "sda"}, s{DevicePathFilter: "wwn"}, "sda"},
		"a path filter sees links":       {node: s{DevicePathFilter: "by-id/wwn|^/dev/nvme"}, want: "sdb nvme0n1"},
		"a list takes any spelling once": {
			node: s{Devices: listing("/dev/disk/by-id/wwn-1", "sdb", "/dev/loop0", "dm-0", "sdz")}, want: "sdb loop0 dm-0 !sdz",
		},
		"fullpath beats name": {node: s{Devices: []cephv1.Device{{Name: "sda", FullPath: "/dev/sdb"}}}, want: "sdb"},
	} {
		chosen, missing, err := selectionFor(&cephv1.StorageSpec{Selection: c.cluster}, cephv1.StorageNode{Selection: c.node}, true).
			choose(disks, filters{})
		var got []string
		for _, choice := range chosen {
			got = append(got, choice.disk.Name)
		}
		for _, name := range missing {
			got = append(got, "!"+name)
		}
		if err != nil || strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %v (%v), want %s", name, got, err, c.want)
		}
	}
}

func TestEveryDiskHasAnOutcome(t *testing.T) {
	with := func(edit func(*disk.Disk)) disk.Disk { return edited("sdb", edit) }
	for name, c := range map[string]struct {
		disk   disk.Disk
		config config
		reason Cause
		action action
	}{
		"blank":              {blank("sdb"), nil, CausePending, format},
		"absent":             {blank("sdx"), nil, CauseMissing, leave},
		"filesystem":         {with(func(d *disk.Disk) { d.Signature = "xfs" }), nil, CauseHasFilesystem, leave},
		"mounted":            {with(func(d *disk.Disk) { d.Signature, d.Busy = "xfs", true }), nil, CauseInUse, leave},
		"partitions":         {with(func(d *disk.Disk) { d.Partitions = []string{"sdb1"} }), nil, CauseHasPartitions, leave},
		"unknown data":       {with(func(d *disk.Disk) { d.Signature = disk.SignatureUnknown }), nil, CauseHasData, leave},
		"small":              {with(func(d *disk.Disk) { d.Size = 1 << 30 }), nil, CauseTooSmall, leave},
		"read-only":          {with(func(d *disk.Disk) { d.ReadOnly = true }), nil, CauseReadOnly, leave},
		"unreadable":         {with(func(d *disk.Disk) { d.Error = "EIO" }), nil, CauseUnreadable, leave},
		"loop":               {with(func(d *disk.Disk) { d.Type = disk.TypeLoop }), nil, CauseUnsupported, leave},
		"encrypted":          {blank("sdb"), config{keyEncrypted: "true"}, CausePending, format},
		"no OSDs":            {blank("sdb"), config{keyPerDevice: "0"}, CauseUnsupported, leave},
		"size in words":      {blank("sdb"), config{keyDBSize: "2G"}, CauseUnsupported, leave},
		"class with a space": {blank("sdb"), config{keyClass: "a b"}, CauseUnsupported, leave},
		"weight NaN":         {blank("sdb"), config{keyWeight: "NaN"}, CauseUnsupported, leave},
		"no metadata device": {blank("sdb"), config{keyMetadata: "sdm"}, CauseMissing, leave},
		"running":            {labelled("sdb", osdLabel("running", 0)), nil, CauseOSD, leave},
		"lost":               {labelled("sdb", osdLabel("lost", 1)), nil, CauseOSD, deploy},
		"held":               {labelled("sdb", osdLabel("held", 2)), nil, CauseOSD, leave},
		"a claim's volume":   {labelled("sdb", osdLabel("claimed", 3)), nil, CauseOSD, leave},
		"purged, id reused":  {labelled("sdb", osdLabel("gone", 1)), nil, CausePurged, leave},
		"another cluster's": {
			labelled("sdb", disk.Label{UUID: "x", FSID: "theirs", Role: disk.RoleData, Ready: true}), nil, CauseOtherCluster, leave,
		},
		"theirs, unfinished":  {labelled("sdb", disk.Label{UUID: "x", FSID: "theirs", Role: disk.RoleData}), nil, CauseOtherCluster, leave},
		"ours, unfinished":    {labelled("sdb", disk.Label{UUID: "begun", Role: disk.RoleData}), nil, CausePending, format},
		"unfinished, has run": {labelled("sdb", disk.Label{UUID: "lost", FSID: "ours", Role: disk.RoleData}), nil, CauseHasData, leave},
		"a stray DB":          {labelled("sdb", disk.Label{UUID: "x", Role: disk.RoleDB}), nil, CauseHasData, leave},
	} {
		got, err := testFacts().decide(survey{selection: selection{Devices: listing("sdb"), Config: c.config}, disks: []disk.Disk{c.disk}})
		if err != nil || len(got) != 1 || got[0].Reason != c.reason || got[0].action != c.action || got[0].Device != "sdb" {
			t.Errorf("%s: got %+v (%v)", name, got, err)
		}
	}
}

func TestMetadataDevices(t *testing.T) {
	own := func(name, metadata string) cephv1.Device {
		return cephv1.Device{Name: name, Config: map[string]string{keyMetadata: metadata}}
	}
	disks := []disk.Disk{
		blank("sdb"), blank("sdc"), blank("nvme0"), blank("nvme1"), labelled("nvme2", disk.Label{UUID: "running", Role: disk.RoleDB}),
	}
	for name, c := range map[string]struct {
		selection selection
		want      []string
	}{
		"one each": {
			selection{Devices: []cephv1.Device{own("sdb", "nvme0"), own("sdc", "/dev/nvme1")}}, []string{"sdb+nvme0", "sdc+nvme1"},
		},
		"not data itself": {selection{NameFilter: "sdb|nvme0", Config: config{keyMetadata: "nvme0"}}, []string{"sdb+nvme0"}},
		"shared": {
			selection{NameFilter: "sd", Config: config{keyMetadata: "nvme0"}}, []string{"sdb+nvme0", "sdc+nvme0"},
		},
		"taken":  {selection{Devices: []cephv1.Device{own("sdb", "nvme2")}}, []string{"sdb Unsupported"}},
		"itself": {selection{Devices: []cephv1.Device{own("sdb", "sdb")}}, []string{"sdb Unsupported"}},
	} {
		decisions, err := testFacts().decide(survey{selection: c.selection, disks: disks})
		var got []string
		for _, v := range decisions {
			if v.action == format {
				got = append(got, v.Device+"+"+v.db)
			} else {
				got = append(got, v.Device+" "+string(v.Reason))
			}
		}
		if diff := cmp.Diff(c.want, got); diff != "" || err != nil {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}

func TestADeviceCannotOptOutOfEncryption(t *testing.T) {
	if !(config{keyEncrypted: "true"}).with(map[string]string{keyEncrypted: "false"}).encrypted() ||
		!(config{keyEncrypted: "yes"}).encrypted() {
		t.Error("a plain OSD would be made")
	}
}

func drawDisk(t *rapid.T, name string) disk.Disk {
	d := blank(name)
	d.Busy = rapid.IntRange(0, 9).Draw(t, "busy") == 0
	d.Signature = rapid.SampledFrom([]string{"", "", "ext4", "gpt", disk.SignatureBlueStore, disk.SignatureBlueStore}).Draw(t, "signature")
	if d.Signature == disk.SignatureBlueStore {
		d.Label = &disk.Label{
			UUID: rapid.SampledFrom([]string{"running", "lost", "held", "begun", "intended", "gone"}).Draw(t, "uuid"),
			FSID: rapid.SampledFrom([]string{"ours", "theirs", ""}).Draw(t, "fsid"),
			Role: rapid.SampledFrom([]disk.Role{disk.RoleData, disk.RoleDB}).Draw(t, "role"), Ready: rapid.Bool().Draw(t, "ready"),
		}
	}
	return d
}

func TestOnlyBlankOrUnfinishedDisksAreFormattedAndEachOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := survey{intents: []intent{intentFor("intended", blank("sd0"))}}
		for i := range 4 {
			name := fmt.Sprint("sd", i)
			s.disks = append(s.disks, drawDisk(t, name))
			s.Devices = append(s.Devices, cephv1.Device{Name: name, Config: map[string]string{
				keyMetadata: rapid.SampledFrom([]string{"", "", "sd2", "sd3"}).Draw(t, "metadata"),
			}})
		}
		decisions, err := testFacts().decide(s)
		if err != nil {
			t.Fatal(err)
		}
		used, shared := map[string]bool{}, map[string]bool{}
		for _, v := range decisions {
			if v.action != format {
				continue
			}
			if v.uuid != "" && used[v.uuid] {
				t.Fatalf("two disks would get the UUID %s", v.uuid)
			}
			used[v.uuid] = true
			for _, name := range strings.Fields(v.disk.Name + " " + v.db) {
				d, _ := findDisk(s.disks, name)
				remains := d.Label != nil && !d.Label.Ready && d.Label.UUID == v.uuid && !strings.Contains("running lost held", v.uuid)
				// Only databases on LVM may share a device.
				cut := name == v.db && v.volumes != nil
				if used[name] && (!cut || !shared[name]) || !d.Blank() && !remains {
					t.Fatalf("%s would be formatted: %+v", name, v)
				}
				used[name], shared[name] = true, cut
			}
		}
	})
}

func TestLocate(t *testing.T) {
	got := locate("", "n1.example", map[string]string{
		"topology.kubernetes.io/region": "eu", "topology.kubernetes.io/zone": "r.1",
		"topology.rook.io/rack": "r.1", "topology.rook.io/chassis": "n1.example",
	})
	if want := "root=default host=n1-example rack=r-1 region=eu"; got.String() != want || !cmp.Equal(parseLocation(want), got) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestNextStep(t *testing.T) {
	running := observed{open: true, job: jobRunning, cephReady: true}
	with := func(edit func(*observed)) observed { o := running; edit(&o); return o }
	for name, c := range map[string]struct {
		observed
		want step
	}{
		"settled":                 {observed{cephReady: true}, stepNothing},
		"due before Ceph is up":   {observed{due: true}, stepBegin},
		"backing off":             {observed{due: true, backingOff: true}, stepNothing},
		"an edit ends a back-off": {observed{due: true, backingOff: true, outdated: true}, stepBegin},
		"Rook's Job still runs":   {observed{due: true, job: jobOfRook}, stepAwaitJob},
		"no report yet":           {running, stepAwaitJob},
		"hung":                    {with(func(o *observed) { o.late = true }), stepFail},
		"deleted before a report": {with(func(o *observed) { o.job = jobAbsent }), stepCreateJob},
		"deleted after it":        {with(func(o *observed) { o.job, o.reported = jobAbsent, true }), stepCancel},
		"a long wait for Ceph":    {with(func(o *observed) { o.reported, o.late, o.cephReady = true, true, false }), stepAwaitCeph},
		"an edit before orders":   {with(func(o *observed) { o.reported, o.outdated = true, true }), stepCancel},
		"an edit after orders":    {with(func(o *observed) { o.reported, o.ordered, o.outdated = true, true, true }), stepAwaitJob},
		"done, and the Job gone": {
			with(func(o *observed) { o.reported, o.ordered, o.done, o.job = true, true, true, jobAbsent }), stepAnswer,
		},
	} {
		if got := nextStep(c.observed); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestOSDsThatRookMadeOnLVMAreNeverCalledWipeable(t *testing.T) {
	for uuid, want := range map[string]Cause{"running": CauseOSD, "lost": CauseUnsupported} {
		volume := labelled("dm-0", osdLabel(uuid, testFacts().inCeph[uuid].ID))
		volume.Type = disk.TypeLVM
		member := edited("sdb", func(d *disk.Disk) { d.Signature, d.Holders = "LVM2_member", []string{"dm-0"} })
		decisions, err := testFacts().decide(survey{selection: selection{NameFilter: everything}, disks: []disk.Disk{member, volume}})
		if err != nil || decisions[0].Reason != want || decisions[0].action != leave || decisions[1].action != leave {
			t.Fatalf("%s: got %+v (%v)", uuid, decisions, err)
		}
		node := target{named: true, node: &corev1.Node{}, selection: selection{NameFilter: everything}, decisions: decisions}
		if why := node.whyUnselected(&instance{uuid: uuid}); why != "" {
			t.Errorf("%s is taken for unselected: %s", uuid, why)
		}
	}
}

func TestTwoPathsToOneDiskAreRefused(t *testing.T) {
	numbered := func(name, serial string) disk.Disk {
		return edited(name, func(d *disk.Disk) { d.WWN, d.Serial = "0x1", serial })
	}
	on := func(name, parent, wwn string) disk.Disk {
		return edited(name, func(d *disk.Disk) {
			if d.Parent, d.WWN = parent, wwn; parent != "" {
				d.Type = disk.TypePartition
			}
		})
	}
	for name, c := range map[string]struct {
		a, b    disk.Disk
		config  config
		refused bool
	}{
		"two paths":               {on("sdb", "", "0x1"), on("sdc", "", "0x1"), nil, true},
		"one is for the database": {on("sdb", "", "0x1"), on("sdc", "", "0x1"), config{keyMetadata: "sdc"}, true},
		"a partition on each":     {on("sdb1", "sdb", "0x1"), on("sdc1", "sdc", "0x1"), nil, true},
		"partitions of one path":  {on("sdb1", "sdb", "0x1"), on("sdb2", "sdb", "0x1"), nil, false},
		"two disks":               {on("sdb", "", "0x1"), on("sdc", "", "0x2"), nil, false},
		"a WWN of zeros":          {on("sdb", "", "0x0000"), on("sdc", "", "0x0000"), nil, false},
		"two serials":             {numbered("sdb", "S1"), numbered("sdc", "S2"), nil, false},
		"one serial":              {numbered("sdb", "S1"), numbered("sdc", "S1"), nil, true},
		"no WWN":                  {on("vdb", "", ""), on("vdc", "", ""), nil, false},
	} {
		decisions, err := testFacts().decide(survey{
			selection: selection{NameFilter: everything, Config: c.config}, disks: []disk.Disk{c.a, c.b},
		})
		if err != nil || len(decisions) == 0 {
			t.Fatalf("%s: got %+v (%v)", name, decisions, err)
		}
		for _, v := range decisions {
			explained := strings.Contains(v.Message, c.a.Name) && strings.Contains(v.Message, c.b.Name) &&
				strings.Contains(v.Message, "multipath")
			if (v.action == leave) != c.refused || explained != c.refused {
				t.Errorf("%s: got %+v", name, v)
			}
		}
	}
}
