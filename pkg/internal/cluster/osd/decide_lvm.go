package osd

import (
	"cmp"
	"slices"

	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdjob"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// LVM keeps the first MiB of a disk, and deals out the rest in extents.
const lvmHeader, lvmExtent = 1 << 20, 4 << 20

// room is what LVM has to give on a disk in all, and what is left of that.
func room(d disk.Disk) (size, free uint64) {
	if d.Group != nil && d.Group.Name != "" {
		return d.Group.Size, d.Group.Free
	}
	size = (d.Size - min(d.Size, lvmHeader)) / lvmExtent * lvmExtent
	return size, size
}

// fits allows for an estimate of LVM's own needs that was a little low when the first volumes were cut.
func fits(size, free uint64) bool { return free >= size/100*99 }

func (v *decision) useLVM() {
	if size, _ := room(v.disk); v.volumes == nil {
		v.volumes = &osdjob.Volumes{DataSize: size / uint64(v.config.osds()), Class: v.config.classOf(v.disk)}
	}
}

// decideGroup decides about each OSD on a disk that belongs to LVM, and about the room that is left.
func (f *clusterFacts) decideGroup(s survey, c choice) (decisions []decision) {
	open := c.disk.DedicatedTo(f.fsid)
	for _, volume := range disk.VolumesOn(c.disk, s.disks) {
		v, label := decision{choice: c}, *volume.Label
		switch {
		case f.ours(volume):
			v = f.decideOSD(s, choice{volume, c.config})
		case label.FSID != f.fsid || !f.unfinished(s, label):
			v.Outcome, open = f.labelOutcome(s, label), false
		case c.disk.Volume != "":
			v.Outcome = backsVolume(c.disk)
		default:
			v.uuid = label.UUID
			v = s.decideFree(v)
		}
		decisions = append(decisions, v)
	}
	for _, osd := range c.disk.Group.Removed {
		v := decision{choice: c, Outcome: purged(osd)}
		if osd.FSID != f.fsid {
			v.Outcome = f.labelOutcome(s, osd)
		}
		// A removal that was cut short has left both the note and the volume.
		if !slices.ContainsFunc(decisions, func(v decision) bool { return v.uuid == osd.UUID }) {
			decisions = append(decisions, v)
		}
	}
	count := max(c.config.osds(), 1)
	switch size, free := room(c.disk); {
	case len(decisions) > 0 && (!open || c.disk.Volume != ""):
		return decisions
	case c.disk.Volume != "":
		return []decision{{choice: c, Outcome: backsVolume(c.disk)}}
	case len(decisions) > 0:
		// Raising osdsPerDevice changes nothing for a disk that is full.
		return f.decideSlots(s, c, decisions, min(count-len(decisions), int((free+size/100)/max(size/uint64(count), 1))))
	}
	return f.decideSlots(s, c, nil, count)
}

// predecessor is a destroyed OSD, whose id is kept for a replacement.
type predecessor struct {
	uuid string
	id   int
}

// predecessorOn tells whether a device holds the database of an OSD that was destroyed to be replaced. That Ceph
// lacks the OSD is not enough: it must be keeping its id, or have given that to the replacement.
func (f *clusterFacts) predecessorOn(s survey, d disk.Disk) (p predecessor, ok bool) {
	if d.Label == nil || d.Label.Role != disk.RoleDB || d.Volume != "" || len(d.Holders) > 0 || d.LUKS != nil && !d.IsOSDVolume() {
		return p, false
	}
	p = predecessor{d.Label.UUID, d.Label.ID}
	osd := f.deployed[p.uuid]
	switch _, known := f.inCeph[p.uuid]; {
	case known || f.inCeph == nil || d.IsOSDVolume() && (d.Label.FSID != f.fsid || d.LV.Unfinished) || osd != nil && osd.toRebuild():
		return p, false
	case osd != nil:
		p.id = osd.id
	case !d.IsOSDVolume():
		p.id = -1 // a raw database's label has none
	}
	return p, f.destroyed[p.id] || slices.ContainsFunc(s.intents, func(i intent) bool { return i.Replaces == p.uuid })
}

// placeDatabases gives each new OSD that is to have one its room on a metadata device, or refuses it.
func (f *clusterFacts) placeDatabases(s survey, decisions []decision) {
	var order []string
	users := map[string][]*decision{}
	for i := range decisions {
		if v := &decisions[i]; v.action == format && v.config[keyMetadata] != "" {
			d, _ := findDisk(s.disks, v.config[keyMetadata])
			if users[d.Name] == nil {
				order = append(order, d.Name)
			}
			users[d.Name] = append(users[d.Name], v)
		}
	}
	for _, name := range order {
		d, _ := findDisk(s.disks, name)
		fresh := f.reuseDatabases(s, d, users[name])
		f.cutDatabases(s, d, fresh, s.expectedOn(d, decisions))
	}
}

// reuseDatabases serves the OSDs whose database was begun, or was their predecessor's, and returns the others.
func (f *clusterFacts) reuseDatabases(s survey, d disk.Disk, users []*decision) (fresh []*decision) {
	spare := slices.DeleteFunc(append(disk.VolumesOn(d, s.disks), d), func(d disk.Disk) bool {
		_, ok := f.predecessorOn(s, d)
		return !ok || s.onClaim
	})
	promisedTo := func(d disk.Disk) string {
		i, _ := sliceutil.Find(s.intents, func(i intent) bool { return i.Replaces == d.Label.UUID })
		if !slices.ContainsFunc(users, func(v *decision) bool { return v.uuid == i.UUID }) {
			return ""
		}
		return i.UUID
	}
	for _, v := range users {
		db, found := s.begun(v.uuid, disk.RoleDB)
		i := slices.IndexFunc(spare, func(d disk.Disk) bool { return v.uuid != "" && promisedTo(d) == v.uuid })
		if _, registered := f.inCeph[v.uuid]; i < 0 && !registered {
			i = slices.IndexFunc(spare, func(d disk.Disk) bool { return promisedTo(d) == "" })
		}
		if !found && i >= 0 {
			db, found = spare[i], true
			v.replaces, _ = f.predecessorOn(s, db)
			spare = slices.Delete(spare, i, i+1)
		}
		if !found {
			fresh = append(fresh, v)
			continue
		}
		if v.db = db.Name; db.LV != nil {
			v.useLVM()
		} else if v.volumes != nil { // the device was a raw OSD's alone, and stays this one's
			v.volumes.DBSize, _ = room(db)
		}
	}
	return fresh
}

// expectedOn counts the OSDs that are listed with a metadata device and cannot be made yet, so that room is kept for them.
func (s survey) expectedOn(d disk.Disk, decisions []decision) (count int) {
	for _, device := range s.Devices {
		c := s.Config.with(device.Config)
		data, _ := findDisk(s.disks, cmp.Or(device.FullPath, device.Name))
		db, found := findDisk(s.disks, c[keyMetadata])
		if found && db.Name == d.Name && data.Name != d.Name && !slices.ContainsFunc(decisions, func(v decision) bool {
			return v.Device == data.Name && (v.action == format || v.Reason == CauseOSD)
		}) {
			count += c.osds()
		}
	}
	return count
}

// cutDatabases gives a lone OSD all of a blank device, with no LVM unless its data needs that. Others get logical volumes.
func (f *clusterFacts) cutDatabases(s survey, d disk.Disk, fresh []*decision, expected int) {
	size, free := room(d)
	shares := uint64(max(len(fresh)+expected, 1))
	even := min(size/(shares+uint64(len(disk.VolumesOn(d, s.disks)))), free/shares)
	if have := disk.VolumesOn(d, s.disks); len(have) > 0 {
		// A listed disk that is missing may be one that has its database here already.
		even = max(even, min(have[0].Size, free/uint64(max(len(fresh), 1))))
	}
	for _, v := range fresh {
		wanted := v.config[keyMetadata]
		if d.DedicatedTo(f.fsid) && d.Volume == "" && d.Name != v.disk.Name {
			v.db = d.Name
		} else if name, why, ok := s.ownMetadataDevice(*v, wanted, disk.RoleDB); ok {
			v.db = name
		} else {
			v.refuse(why)
			continue
		}
		switch need := cmp.Or(v.config.dbSize(), even); {
		case s.onClaim:
		case d.Type == disk.TypeLVM && len(fresh) > 1:
			v.refuse(waitsFor(wanted, outcome(CauseUnsupported, "is a logical volume, and serves one OSD: name a disk instead")))
		case d.Type == disk.TypeLVM && d.LV != nil:
			v.useLVM()
		case v.volumes == nil && d.Group == nil && shares == 1 && v.config.dbSize() == 0:
		case need < minMetadataSize || !fits(need, free):
			v.refuse(waitsFor(wanted, outcome(CauseTooSmall, "has %d MiB left, and the database needs %d MiB: name another, or lower %s",
				free>>20, max(need, minMetadataSize)>>20, keyDBSize)))
		default:
			v.useLVM()
			v.volumes.DBSize, free = need, free-min(need, free)
		}
	}
}
