package disk

import (
	"path/filepath"
	"slices"
	"strings"
)

// Group is the volume group that a disk belongs to. It has no name if the disk is ready for LVM and in no group.
type Group struct {
	Name string `json:"name,omitempty"`
	// Disks counts its members, and Volumes its logical volumes. Untagged counts those of them that are not Ceph's.
	Disks    int `json:"disks,omitempty"`
	Volumes  int `json:"volumes,omitempty"`
	Untagged int `json:"untagged,omitempty"`
	// Size, Free and Extent are in bytes.
	Size   uint64 `json:"size,omitempty"`
	Free   uint64 `json:"free,omitempty"`
	Extent uint64 `json:"extent,omitempty"`
	// Clusters has the fsids that its volumes and Removed name.
	Clusters []string `json:"clusters,omitempty"`
	// Removed are the OSDs whose data volumes were removed from it. Their room makes no new OSD until the disk is wiped.
	Removed []Label `json:"removed,omitempty"`
	// Slots is how many OSDs share the disk. It is noted when the disk first grows.
	Slots int `json:"slots,omitempty"`
}

// LogicalVolume is what LVM says of a Disk whose name is then "group/volume". If it has ceph-volume's tags,
// it is listed even while inactive, the Disk's Label is made from them, and its dm-crypt device is not listed.
type LogicalVolume struct {
	UUID string `json:"uuid"`
	// On names the disks of its group.
	On []string `json:"on"`
	// Device is the kernel's name for it while it is active.
	Device    string `json:"device,omitempty"`
	Tagged    bool   `json:"tagged,omitempty"`
	Encrypted bool   `json:"encrypted,omitempty"`
	// Unfinished is set from the volume's creation until its OSD is made.
	Unfinished bool `json:"unfinished,omitempty"`
	// Tags stay on the node, since one of them is a key.
	Tags map[string]string `json:"-"`
}

// VolumeType is ceph-volume's word for a role.
func (r Role) VolumeType() string {
	return map[Role]string{RoleData: "block", RoleDB: "db", RoleWAL: "wal"}[r]
}

// RoleOfVolume is the reverse of VolumeType.
func RoleOfVolume(volumeType string) Role {
	return map[string]Role{"block": RoleData, "db": RoleDB, "wal": RoleWAL}[volumeType]
}

// IsOSDVolume reports whether the device is a logical volume with ceph-volume's tags.
func (d Disk) IsOSDVolume() bool { return d.LV != nil && d.LV.Tagged }

// MadeForOSD is false for a volume that an admin made and then gave to an OSD. Such a one is never removed.
func (d Disk) MadeForOSD() bool {
	group, volume, _ := strings.Cut(d.Name, "/")
	return d.IsOSDVolume() && IsCephGroup(group) && strings.HasPrefix(volume, "osd-"+d.Label.Role.VolumeType()+"-")
}

// IsCephGroup reports whether a group is named as ceph-volume and corvid name theirs.
func IsCephGroup(name string) bool {
	id, named := strings.CutPrefix(name, "ceph-")
	return named && isUUID(id)
}

// NewPV returns the LVM id for a disk that a cluster takes for an OSD. It starts as the fsid does,
// so that the disk is known for the cluster's from the first write on, before it has a group.
func NewPV(fsid, random string) string { return pvPrefix(fsid) + pvPrefix(random) }

func pvPrefix(id string) string {
	return (strings.ReplaceAll(id, "-", "") + strings.Repeat("0", 16))[:16]
}

// TakenBy reports whether the cluster itself gave the disk to LVM.
func (d Disk) TakenBy(fsid string) bool { return fsid != "" && strings.HasPrefix(d.PV, pvPrefix(fsid)) }

// DedicatedTo reports whether a disk belongs to LVM and holds nothing but a cluster's volumes, so that more can be cut from it.
func (d Disk) DedicatedTo(fsid string) bool {
	switch g := d.Group; {
	case g == nil || d.Error != "" || len(d.Partitions) > 0:
		return false
	case g.Name == "":
		return g.Disks == 0 && d.TakenBy(fsid)
	default:
		return IsCephGroup(g.Name) && g.Disks == 1 && g.Untagged == 0 &&
			!slices.ContainsFunc(g.Clusters, func(other string) bool { return other != fsid })
	}
}

// VolumesOn returns the OSDs' logical volumes in a disk's group.
func VolumesOn(d Disk, disks []Disk) (volumes []Disk) {
	if d.Group == nil {
		return nil
	}
	for _, volume := range disks {
		if volume.IsOSDVolume() && slices.Contains(volume.LV.On, d.Name) {
			volumes = append(volumes, volume)
		}
	}
	return volumes
}

// Mapping is a device of the kernel's device-mapper.
type Mapping struct {
	// Device is the kernel's name, such as dm-3, and Number its major:minor.
	Device, Number string
	Name, UUID     string
	Holders        []string
	// Dead is set once the devices under it have gone, as after a disk is pulled.
	Dead bool
}

// Mappings lists the mapped devices, whether or not Dev has their nodes.
func (h Host) Mappings() (mappings []Mapping) {
	class, held := filepath.Join(h.Sys, "class/block"), map[string]bool{}
	for _, device := range names(class, ".") {
		dir := filepath.Join(class, device)
		holders := names(dir, "holders")
		for _, holder := range holders {
			held[holder] = true
		}
		if name := attribute(dir, "dm/name"); name != "" {
			mappings = append(mappings, Mapping{
				Device: device, Number: attribute(dir, "dev"), Name: name, UUID: attribute(dir, "dm/uuid"), Holders: holders,
			})
		}
	}
	for i := range mappings {
		mappings[i].Dead = !held[mappings[i].Device]
	}
	return mappings
}

// Holders names the devices that are built on the one whose node in Dev has this name.
func (h Host) Holders(name string) []string {
	if dir, ok := h.sysDir(name); ok {
		return names(dir, "holders")
	}
	return nil
}
