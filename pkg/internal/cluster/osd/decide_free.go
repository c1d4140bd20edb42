package osd

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// decideFree decides about a disk that holds nothing of value.
func (s survey) decideFree(v decision) decision {
	if why := cmp.Or(s.refusal, v.config.refusal(), s.typeRefusal(v.disk), s.usbRefusal(v.disk)); why != "" {
		v.Outcome = outcome(CauseUnsupported, "%s", why)
		return v
	}
	var ok bool
	if v.db, v.Outcome, ok = s.freeMetadataDevice(v, v.config[keyMetadata], disk.RoleDB); !ok {
		return v
	}
	if v.wal, v.Outcome, ok = s.freeMetadataDevice(v, s.wal, disk.RoleWAL); !ok {
		return v
	}
	v.action, v.Outcome = format, outcome(CausePending, "is being prepared")
	if failure := s.failures[v.disk.Name]; failure != "" {
		v.Outcome = outcome(CausePreparationFailed, "could not be prepared, and will be tried again: %s", failure)
	}
	return v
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

// freeMetadataDevice finds the device for an OSD's database or log, if it is to have one.
func (s survey) freeMetadataDevice(v decision, wanted string, role disk.Role) (name string, why Outcome, ok bool) {
	if wanted == "" {
		return "", Outcome{}, true
	}
	if begun, found := findDisk(s.disks, s.labelled(v.uuid, role)); found && !begun.Label.Ready {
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
		why = outcome(CauseUnsupported, "already serves OSD %s, and corvid cannot share one: "+
			"give each disk a device or a partition of its own", d.Label.UUID)
	case s.typeRefusal(d) != "":
		why = outcome(CauseUnsupported, "%s", s.typeRefusal(d))
	case !blocked:
		return d.Name, Outcome{}, true
	}
	why.Message = "waits for its metadata device " + wanted + ", which " + why.Message
	return "", why, false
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

// writtenBy returns the disks that a decision would format.
func (s survey) writtenBy(v decision) (disks []disk.Disk) {
	if v.action != format {
		return nil
	}
	for _, d := range s.disks {
		if d.Name == v.disk.Name || d.Name == v.db || d.Name == v.wal {
			disks = append(disks, d)
		}
	}
	return disks
}

// refuseSharing refuses all the disks that would share a metadata device or a UUID, rather than favour one.
func refuseSharing(decisions []decision) {
	users := map[string]int{}
	for _, v := range decisions {
		if v.action == format {
			users[v.db]++
			users[v.uuid]++
		}
	}
	delete(users, "")
	for i := range decisions {
		switch v := &decisions[i]; {
		case v.action != format:
		case users[v.uuid] > 1:
			v.action, v.Reason, v.Message = leave, CauseHasData, "has the same unfinished OSD on it as another disk: "+wipeOrExclude
		case users[v.db] > 1:
			v.action, v.Reason = leave, CauseUnsupported
			v.Message = "would share the metadata device " + v.db + ", which needs LVM: give each disk a device or a partition of its own"
		}
	}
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

func (s survey) onAnyDisk(uuid string) bool { return s.labelled(uuid, disk.RoleData) != "" }

func (s survey) hasIntent(uuid string) bool {
	return slices.ContainsFunc(s.intents, func(i intent) bool { return i.UUID == uuid })
}

func (s survey) madeHere(uuid string) bool { return s.hasIntent(uuid) || slices.Contains(s.made, uuid) }
