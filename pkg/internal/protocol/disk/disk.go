// Package disk finds a node's block devices and tells what they hold.
package disk

import (
	"cmp"
	"regexp"
	"slices"
)

// Type is a kind of block device, in the words of lsblk.
type Type string

// The types of device that are listed.
const (
	TypeDisk      Type = "disk"
	TypePartition Type = "part"
	TypeLoop      Type = "loop"
	TypeLVM       Type = "lvm"
	TypeCrypt     Type = "crypt"
	TypeMultipath Type = "mpath"
	TypeLinear    Type = "linear"
	TypeRAID      Type = "raid"
)

// MinSize is the smallest device that can hold an OSD's data. It is ceph-volume's limit too.
const MinSize = 5 << 30

// Disk is a block device at one moment. Its JSON form is stored.
type Disk struct {
	// Name is the kernel's name, such as sdb. It may be another after a reboot.
	Name string `json:"name"`
	Type Type   `json:"type"`
	// KernelName is set where the device was looked at under another name, as a claim's is.
	KernelName string `json:"kernelName,omitempty"`
	// Parent names the disk that a partition is on.
	Parent string `json:"parent,omitempty"`
	// Links are the other paths under /dev that lead to the device, sorted.
	Links      []string `json:"links,omitempty"`
	Size       uint64   `json:"size"`
	Rotational bool     `json:"rotational,omitempty"`
	ReadOnly   bool     `json:"readOnly,omitempty"`
	USB        bool     `json:"usb,omitempty"`
	Vendor     string   `json:"vendor,omitempty"`
	Model      string   `json:"model,omitempty"`
	Serial     string   `json:"serial,omitempty"`
	// PrintedSerial is the one on a SCSI disk's sticker, for people. Serial is often its WWN.
	PrintedSerial string `json:"printedSerial,omitempty"`
	WWN           string `json:"wwn,omitempty"`
	// Sequence changes whenever other media take the name. Linux has it from 5.15.
	Sequence string `json:"sequence,omitempty"`
	// Partitions and Holders name the devices that are built on this one.
	Partitions []string `json:"partitions,omitempty"`
	Holders    []string `json:"holders,omitempty"`

	Content
	// Group and LV are set by package blockdev, for a member of LVM and for a logical volume.
	Group *Group         `json:"group,omitempty"`
	LV    *LogicalVolume `json:"lv,omitempty"`
	// Busy is set if the device is mounted or otherwise held. BlueStore, LUKS and LVM devices are not tried,
	// because the attempt could make a starting OSD fail.
	Busy bool `json:"busy,omitempty"`
	// Volume names the PersistentVolume that the device backs, in whole or in part. See MarkVolumes.
	Volume string `json:"volume,omitempty"`
	// Error says why the device could not be read.
	Error string `json:"error,omitempty"`
}

// Path is the device's path on its node.
func (d Disk) Path() string { return "/dev/" + d.Name }

// Paths returns the device's path and all its links.
func (d Disk) Paths() []string { return slices.Concat([]string{d.Path()}, d.Links) }

// Blank reports whether the device holds nothing and nothing is using it.
func (d Disk) Blank() bool {
	return d.Signature == "" && d.Label == nil && d.Error == "" && !d.Busy && len(d.Partitions) == 0 && len(d.Holders) == 0
}

// OutgrowsLabels reports whether an OSD's data device has grown past a place for one more copy of its label.
func (d Disk) OutgrowsLabels() bool {
	return d.Label != nil && d.Label.Role == RoleData && len(LabelOffsets(d.Size)) > len(LabelOffsets(d.Label.Size))
}

// SameMedia reports whether two sightings are of one piece of hardware under one name.
func (d Disk) SameMedia(other Disk) bool {
	return d.Name == other.Name && d.Size == other.Size && d.Serial == other.Serial &&
		d.WWN == other.WWN && d.Sequence == other.Sequence
}

// OtherPath reports whether two devices lead to one disk by different paths. The partitions of a disk have
// its WWN and its path. USB has no second paths, and its enclosures give many disks one WWN. So do some makers,
// whose disks then differ in their serial numbers.
func (d Disk) OtherPath(other Disk) bool {
	return d.HasWWN() && d.WWN == other.WWN && !d.USB && cmp.Or(d.Parent, d.Name) != cmp.Or(other.Parent, other.Name) &&
		d.attached() && other.attached() && (d.Serial == other.Serial || d.Serial == "" || other.Serial == "")
}

// HasWWN is false for a WWN of zeros too, as in 0x0000 or eui.0000.
func (d Disk) HasWWN() bool { return !noWWN.MatchString(d.WWN) }

var noWWN = regexp.MustCompile(`^(0x|[a-z]+\.)?[0-]*$`)

// attached reports whether the device is hardware, and not mapped onto some.
func (d Disk) attached() bool { return d.Type == TypeDisk || d.Type == TypePartition }

// Part is one of an OSD's devices.
type Part struct {
	Role Role
	// Link is its name in the OSD's directory, and Name its name under /dev.
	Link, Name string
}

// PartsOf lists the devices that an OSD has, the data first.
func PartsOf(data, db, wal string) []Part {
	all := []Part{{RoleData, "block", data}, {RoleDB, "block.db", db}, {RoleWAL, "block.wal", wal}}
	return slices.DeleteFunc(all, func(p Part) bool { return p.Name == "" })
}

// The agent's commands that `corvid disks wipe` runs.
const (
	LookCommand = "look-at-disk"
	WipeCommand = "wipe-disk"
)

// SightingVersion is that of Sighting's JSON, which passes between a CLI and an agent of other builds.
const SightingVersion = 1

// Sighting is a device at one moment.
type Sighting struct {
	Version int  `json:"version"`
	Disk    Disk `json:"disk"`
	// Partitions go with the disk, and so do the logical volumes of OSDs, which are listed here too.
	Partitions []Disk `json:"partitions,omitempty"`
}

// All returns the device and its partitions.
func (s Sighting) All() []Disk { return slices.Concat([]Disk{s.Disk}, s.Partitions) }
