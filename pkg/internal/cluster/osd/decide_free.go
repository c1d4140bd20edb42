package osd

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// decideFree decides about room that holds nothing of value. placeDatabases has the last word on its metadata device.
func (s survey) decideFree(v decision) decision {
	if why := s.whyNoOSD(v.choice); why != "" {
		v.Outcome = outcome(CauseUnsupported, "%s", why)
		return v
	}
	if count := uint64(v.config.osds()); v.disk.Group == nil && v.disk.Size/count < disk.MinSize && count > 1 {
		v.Outcome = outcome(CauseTooSmall, "has %d MiB, and each of its %d OSDs needs %d MiB: lower %s",
			v.disk.Size>>20, count, disk.MinSize>>20, keyPerDevice)
		return v
	}
	if s.wal != "" {
		var ok bool
		if v.wal, v.Outcome, ok = s.ownMetadataDevice(v, s.wal, disk.RoleWAL); !ok {
			return v
		}
	}
	if !s.onClaim && (v.config.encrypted() || v.config.osds() > 1 || v.disk.Group != nil || v.disk.LV != nil) {
		v.useLVM()
	}
	v.action, v.Outcome = format, s.pendingUnlessFailed(v.disk, "is being prepared")
	return v
}

func (s survey) pendingUnlessFailed(d disk.Disk, message string) Outcome {
	if failure := s.failures[d.Name]; failure != "" {
		return outcome(CausePreparationFailed, "could not be prepared, and will be tried again: %s", failure)
	}
	return outcome(CausePending, "%s", message)
}

// whyNoOSD says why a disk gets no new OSD even if it is blank.
func (s survey) whyNoOSD(c choice) string {
	why := cmp.Or(s.refusal, c.config.refusal(), s.typeRefusal(c.disk), s.usbRefusal(c.disk))
	switch {
	case why != "" || s.onClaim:
	case c.disk.Type == disk.TypeLVM && c.config.osds() > 1:
		return "is a logical volume, which holds one OSD: give it the config " + keyPerDevice + `: "1"`
	case c.disk.Type == disk.TypeLVM && c.disk.LV == nil && c.config.encrypted():
		return "is a logical volume that LVM does not report, so it cannot be tagged for encryption: list a disk instead"
	}
	return why
}

func (s survey) typeRefusal(d disk.Disk) string {
	switch {
	case s.onClaim:
	case d.Type == disk.TypeLoop && !s.AllowLoop:
		return "is a loop device: set ROOK_CEPH_ALLOW_LOOP_DEVICES to true in the operator's settings to allow it"
	case d.Type == disk.TypeRAID:
		return "is a software RAID: give Ceph its disks instead"
	}
	return ""
}

// usbRefusal protects the backup disk that somebody plugs in. ceph-volume takes no USB disk, so a listing that Rook
// has passed over is no consent either.
func (s survey) usbRefusal(d disk.Disk) string {
	if !d.USB || s.onClaim {
		return ""
	}
	why := "is a USB disk, which no filter selects: list it under devices if it is to be an OSD"
	for _, name := range s.listed() {
		if _, found := findDisk([]disk.Disk{d}, name); found && !slices.Contains(s.listedUnderRook, name) {
			return ""
		} else if found {
			why = "is a USB disk, which Rook passed over: if it is to be an OSD, list it by another name than " + name +
				", such as its link in /dev/disk/by-id"
		}
	}
	return why
}

// ownMetadataDevice finds a device that is to hold nothing but this OSD's database or log.
func (s survey) ownMetadataDevice(v decision, wanted string, role disk.Role) (name string, why Outcome, ok bool) {
	if begun, found := s.begun(v.uuid, role); found {
		return begun.Name, Outcome{}, true
	}
	d, found := findDisk(s.disks, wanted)
	why, blocked := obstacle(d, minMetadataSize)
	switch {
	case !found:
		why = missingDisk
	case d.Name == v.disk.Name:
		why = outcome(CauseUnsupported, "is the same disk: name another, or none")
	case d.Label != nil:
		why = outcome(CauseUnsupported, "serves OSD %s and has no room for another: name another device, with %s if it is to be shared",
			d.Label.UUID, keyDBSize)
	case s.typeRefusal(d) != "":
		why = outcome(CauseUnsupported, "%s", s.typeRefusal(d))
	case !blocked:
		return d.Name, Outcome{}, true
	}
	return "", waitsFor(wanted, why), false
}

func waitsFor(metadataDevice string, why Outcome) Outcome {
	why.Message = "waits for its metadata device " + metadataDevice + ", which " + why.Message
	return why
}

// refuseSecondPaths refuses all the OSDs that would write to one disk by two paths. The kernel takes
// those for two disks, so opening one exclusively does not protect the other.
func (s survey) refuseSecondPaths(decisions []decision) {
	var written []disk.Disk
	for _, v := range decisions {
		written = append(written, s.writtenBy(v)...)
	}
	for i := range decisions {
		v := &decisions[i]
		for _, d := range s.writtenBy(*v) {
			if twin, found := sliceutil.Find(written, d.OtherPath); found {
				v.action, v.Reason = leave, CauseUnsupported
				v.Message = fmt.Sprintf("is left alone, because %s and %s are two paths to one disk (WWN %s): "+
					"set up multipath and list its device, or detach one path", d.Name, twin.Name, d.WWN)
				break
			}
		}
	}
}

// writtenBy returns the disks that a decision would format or erase.
func (s survey) writtenBy(v decision) (disks []disk.Disk) {
	if v.action != format && v.action != erase {
		return nil
	}
	for _, d := range s.disks {
		if d.Name == v.disk.Name || d.Name == v.db || d.Name == v.wal {
			disks = append(disks, d)
		}
	}
	return disks
}

// refuseCopies refuses all the disks that would share a UUID, rather than favour one.
func refuseCopies(decisions []decision) {
	users := map[string]int{}
	for _, v := range decisions {
		if v.action == format && v.uuid != "" {
			users[v.uuid]++
		}
	}
	for i := range decisions {
		if v := &decisions[i]; v.action == format && users[v.uuid] > 1 {
			v.refuse(outcome(CauseHasData, "has the same unfinished OSD on it as another disk: %s", wipeOrExclude))
		}
	}
}

func (v *decision) refuse(why Outcome) {
	why.Device = v.Device
	v.action, v.Outcome = leave, why
}

// withoutMetadataDevices drops the disks that the config sets aside for metadata.
func (s survey) withoutMetadataDevices(chosen []choice) []choice {
	var reserved []string
	for _, c := range chosen {
		wanted := c.config[keyMetadata]
		if wanted == "" {
			continue
		}
		// A disk that names itself in its own config stays, to be told so.
		if d, found := findDisk(s.disks, wanted); found && (d.Name != c.disk.Name || wanted == s.Config[keyMetadata]) {
			reserved = append(reserved, d.Name)
		}
	}
	return slices.DeleteFunc(chosen, func(c choice) bool { return slices.Contains(reserved, c.disk.Name) })
}

// labelled names the disk that plays a role for an OSD, if one does.
func (s survey) labelled(uuid string, role disk.Role) string {
	d, _ := sliceutil.Find(s.disks, func(d disk.Disk) bool {
		return d.Label != nil && d.Label.UUID == uuid && d.Label.Role == role && len(d.Holders) == 0
	})
	return d.Name
}

// begun finds the device that an earlier attempt has taken for a part of a new OSD.
func (s survey) begun(uuid string, role disk.Role) (disk.Disk, bool) {
	d, found := findDisk(s.disks, s.labelled(uuid, role))
	return d, found && !d.Label.Ready
}

func (s survey) onAnyDisk(uuid string) bool { return s.labelled(uuid, disk.RoleData) != "" }

func (s survey) hasIntent(uuid string) bool {
	return slices.ContainsFunc(s.intents, func(i intent) bool { return i.UUID == uuid })
}

func (s survey) madeHere(uuid string) bool { return s.hasIntent(uuid) || slices.Contains(s.made, uuid) }
