package osd

import (
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
)

const someGroup = "ceph-11111111-0000-4000-8000-000000000000"

func sized(name string, gib uint64) disk.Disk {
	return edited(name, func(d *disk.Disk) { d.Size = gib<<30 + lvmHeader })
}

// groupOn returns a disk of 100 GiB that belongs to LVM, and a volume of 20 GiB on it for each label.
func groupOn(name string, labels ...disk.Label) []disk.Disk {
	member := sized(name, 100)
	member.Signature, member.PV = disk.SignatureLVM, "x"
	member.Group = &disk.Group{Name: someGroup, Disks: 1, Volumes: len(labels), Size: 100 << 30, Free: uint64(100-20*len(labels)) << 30}
	var volumes []disk.Disk
	for _, label := range labels {
		volume := disk.Disk{Name: someGroup + "/osd-" + label.Role.VolumeType() + "-" + label.UUID, Type: disk.TypeLVM, Size: 20 << 30}
		volume.Label, volume.LV = &label, &disk.LogicalVolume{On: []string{name}, Tagged: true}
		volume.LV.Unfinished = label.Role == disk.RoleData && !label.Ready
		member.Holders, member.Group.Clusters = append(member.Holders, volume.Name), append(member.Group.Clusters, label.FSID)
		volumes = append(volumes, volume)
	}
	return append(volumes, member)
}

func TestLayouts(t *testing.T) {
	db := func(uuid string, id int) disk.Label {
		return disk.Label{UUID: uuid, FSID: "ours", ID: id, Role: disk.RoleDB}
	}
	two := []disk.Disk{sized("sdb", 100), sized("sdc", 100)}
	withDB := config{keyMetadata: "fast"}
	own := disk.Disk{Name: "vg/lv", Type: disk.TypeLVM, Size: 50 << 30, LV: &disk.LogicalVolume{On: []string{"vda"}}}
	theirs := disk.Label{UUID: "x", FSID: "theirs", Role: disk.RoleData, Ready: true}
	for name, c := range map[string]struct {
		listed []string
		config config
		disks  []disk.Disk
		want   []string
	}{
		"a device of its own stays raw": {
			[]string{"sdb"}, withDB, append(two, sized("fast", 60)), []string{"sdb raw+fast"},
		},
		"a shared device is divided": {
			[]string{"sdb", "sdc"}, withDB, append(two, sized("fast", 60)), []string{"sdb 100+30", "sdc 100+30"},
		},
		"room is kept for a listed disk": {
			[]string{"sdb", "sdx", "sdy"}, withDB, append(two, sized("fast", 60)), []string{"sdb 100+20", "sdx Missing", "sdy Missing"},
		},
		"a size that fits once": {
			[]string{"sdb", "sdc"}, config{keyMetadata: "fast", keyDBSize: "40960"}, append(two, sized("fast", 60)),
			[]string{"sdb 100+40", "sdc TooSmall"},
		},
		"two OSDs, each with a database": {
			[]string{"sdb"}, config{keyMetadata: "fast", keyPerDevice: "2"}, append(two, sized("fast", 60)),
			[]string{"sdb 50+30", "sdb 50+30"},
		},
		"shares that are too small": {
			[]string{"sdb"}, config{keyPerDevice: "2"}, []disk.Disk{sized("sdb", 9)}, []string{"sdb TooSmall", "sdb TooSmall"},
		},
		"an admin's volume": {[]string{"vg/lv"}, nil, []disk.Disk{own}, []string{"vg/lv 49+0"}},
		"it serves one database": {
			[]string{"sdb", "sdc"}, config{keyMetadata: "vg/lv"}, append(two, own), []string{"sdb Unsupported", "sdc Unsupported"},
		},
		"another cluster's device": {
			[]string{"sdb"}, withDB, append(groupOn("fast", theirs), two...), []string{"sdb InUse"},
		},
		"a destroyed OSD's database": {
			[]string{"sdb"}, withDB, append(groupOn("fast", db("running", 0), db("old", 9)), two...), []string{"sdb 100+0 after old"},
		},
		"one that Ceph merely lacks is left": {
			[]string{"sdb"}, config{keyMetadata: "fast", keyDBSize: "1024"}, append(groupOn("fast", db("gone", 7)), two...),
			[]string{"sdb 100+1"},
		},
		"so is its data": {[]string{"sdb"}, nil, groupOn("sdb", osdLabel("gone", 7)), []string{"sdb Purged"}},
		"unless on request": {
			[]string{"sdb"}, nil, groupOn("sdb", osdLabel("removed", 7)), []string{"sdb Pending", "erase removed"},
		},
		"never a live OSD": {[]string{"sdb"}, nil, groupOn("sdb", osdLabel("running", 0)), []string{"sdb OSD"}},
		"an unfinished mark on an OSD that has run": {
			nil, nil, groupOn("sdb", disk.Label{UUID: "lost", FSID: "ours", Role: disk.RoleData}), nil,
		},
		"another cluster's unfinished volume": {
			nil, nil, groupOn("sdb", disk.Label{UUID: "x", FSID: "theirs", Role: disk.RoleData}), nil,
		},
		"our own": {
			nil, nil, groupOn("sdb", disk.Label{UUID: "x", FSID: "ours", Role: disk.RoleData}), []string{"erase x"},
		},
	} {
		f := testFacts()
		lost := f.inCeph["lost"]
		lost.UpFrom = 3
		f.inCeph["lost"], f.destroyed, f.removed = lost, map[int]bool{9: true}, map[string]bool{"removed": true, "running": true}
		wanted := selection{Devices: listing(c.listed...), Config: c.config}
		decisions, err := f.decide(survey{selection: wanted, disks: slices.Clone(c.disks)})
		var got []string
		for _, v := range decisions {
			text := v.Device + " " + string(v.Reason)
			switch {
			case v.action == erase:
				text = "erase " + v.erasure.UUID
			case v.action == format && v.volumes == nil:
				text = v.Device + " raw+" + v.db
			case v.action == format:
				text = fmt.Sprintf("%s %d+%d", v.Device, v.volumes.DataSize>>30, v.volumes.DBSize>>30)
			}
			if v.replaces.uuid != "" {
				text += " after " + v.replaces.uuid
			}
			got = append(got, text)
		}
		if diff := cmp.Diff(c.want, got); diff != "" || err != nil {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}
