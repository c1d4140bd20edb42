package blockdev

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/google/uuid"

	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
)

// The tags that ceph-volume gives a logical volume.
const (
	TagUUID      = "ceph.osd_fsid"
	TagID        = "ceph.osd_id"
	TagFSID      = "ceph.cluster_fsid"
	TagType      = "ceph.type"
	TagEncrypted = "ceph.encrypted"
	TagLockbox   = "ceph.cephx_lockbox_secret"
)

// corvid's own tags. A finished OSD has none of them.
const (
	// TagUnfinished is on a logical volume from its creation until its OSD is made.
	TagUnfinished = "corvid.v1.unfinished"
	tagRemoved    = "corvid.v1.removed"
	tagSlots      = "corvid.v1.slots"
)

// TagVolumeUUID has, on an OSD's data volume, the id of the volume or the partition that plays a role.
func TagVolumeUUID(role disk.Role) string { return "ceph." + role.VolumeType() + "_uuid" }

// RemovedTag notes on a group that an OSD's data has left it.
func RemovedTag(osd disk.Label) string {
	return fmt.Sprintf("%s=%s/%d/%s", tagRemoved, osd.FSID, osd.ID, osd.UUID)
}

// groupReport is one entry of `lvm fullreport`. That of the members which are in no group has no VG.
type groupReport struct {
	VG []struct {
		Name   string `json:"vg_name"`
		UUID   string `json:"vg_uuid"`
		Size   uint64 `json:"vg_size,string"`
		Free   uint64 `json:"vg_free,string"`
		Extent uint64 `json:"vg_extent_size,string"`
		Tags   string `json:"vg_tags"`
	} `json:"vg"`
	PV []struct {
		UUID  string `json:"pv_uuid"`
		InUse string `json:"pv_in_use"`
	} `json:"pv"`
	LV []volumeReport `json:"lv"`
}

type volumeReport struct {
	Name string `json:"lv_name"`
	UUID string `json:"lv_uuid"`
	Size uint64 `json:"lv_size,string"`
	Tags string `json:"lv_tags"`
}

var reportArgs = strings.Fields("--readonly --reportformat json --units b --nosuffix " +
	"--configreport vg -o vg_name,vg_uuid,vg_size,vg_free,vg_extent_size,vg_tags --configreport pv -o pv_uuid,pv_in_use " +
	"--configreport lv -o lv_name,lv_uuid,lv_size,lv_tags --configreport pvseg -o pv_uuid --configreport seg -o lv_uuid")

// Groups is what LVM says of some disks.
type Groups struct {
	members  []string
	reports  []groupReport
	mappings []disk.Mapping
	err      error
}

// Inspect is the Host's, with what LVM says merged in.
func (s Stack) Inspect(ctx context.Context) ([]disk.Disk, error) {
	disks, err := s.Host.Inspect()
	return s.ReadGroups(ctx, disks).Merge(disks), err
}

// Look reads just these disks, and adds the OSDs' volumes that are on them. It does not read the volumes.
func (s Stack) Look(ctx context.Context, names ...string) ([]disk.Disk, error) {
	var disks []disk.Disk
	for _, name := range names {
		d := s.Host.InspectOne(name)
		if d.Error != "" {
			return nil, fmt.Errorf("read /dev/%s: %s", name, d.Error)
		}
		disks = append(disks, d)
	}
	groups := s.ReadGroups(ctx, disks)
	return groups.Merge(disks), groups.err
}

// ReadGroups runs LVM if any of the disks is a member, and lets it open no others. A failure becomes the members' Error.
func (s Stack) ReadGroups(ctx context.Context, disks []disk.Disk) (g Groups) {
	for _, d := range disks {
		// A path of a multipath device shows what that holds, and a logical volume what its guest has made.
		repeated := slices.ContainsFunc(disks, func(above disk.Disk) bool {
			return above.PV == d.PV && slices.Contains(d.Holders, above.Name)
		})
		if d.PV != "" && d.Type != disk.TypeLVM && !repeated {
			g.members = append(g.members, d.Name)
		}
	}
	if len(g.members) == 0 {
		return g
	}
	var reply struct{ Report []groupReport }
	output, err := s.Exec(ctx, Command{Program: "lvm", Args: s.lvmArgs(g.members, "fullreport", reportArgs)})
	if err == nil {
		if err = json.Unmarshal([]byte(output), &reply); err != nil {
			err = fmt.Errorf("LVM's report cannot be read: %w", err)
		}
	}
	g.reports, g.mappings, g.err = reply.Report, s.Host.Mappings(), err
	return g
}

// Merge gives the members their Group, and lists logical volumes as disk.LogicalVolume describes.
func (g Groups) Merge(disks []disk.Disk) []disk.Disk {
	disks = slices.Clone(disks)
	for i, d := range disks {
		if disks[i].Holders = slices.Clone(d.Holders); g.err != nil && slices.Contains(g.members, d.Name) {
			disks[i].Error = g.err.Error()
		}
	}
	for _, report := range g.reports {
		disks = g.mergeGroup(disks, report)
	}
	for _, data := range disks {
		if data.IsOSDVolume() && data.LV.Encrypted && data.Label.Role == disk.RoleData {
			labelPartitions(disks, data)
		}
	}
	return withoutOSDsMappers(disks)
}

func (g Groups) mergeGroup(disks []disk.Disk, report groupReport) []disk.Disk {
	group := &disk.Group{Disks: len(report.PV), Volumes: len(report.LV)}
	var members []int
	var on []string
	for _, pv := range report.PV {
		for i, d := range disks {
			if d.PV != withoutDashes(pv.UUID) || !slices.Contains(g.members, d.Name) {
				continue
			}
			if disks[i].Group = group; len(report.VG) == 0 && pv.InUse == "" {
				disks[i].Group = &disk.Group{}
			}
			members, on = append(members, i), append(on, d.Name)
		}
	}
	if len(report.VG) == 0 || len(members) == 0 {
		return disks
	}
	vg := report.VG[0]
	group.Name, group.Size, group.Free, group.Extent = vg.Name, vg.Size, vg.Free, vg.Extent
	readGroupTags(group, vg.Tags)
	for _, lv := range report.LV {
		volume, at := g.describe(vg.Name+"/"+lv.Name, "LVM-"+withoutDashes(vg.UUID+lv.UUID), lv, disks, disks[members[0]])
		if volume.LV.On = on; volume.IsOSDVolume() {
			group.Clusters = append(group.Clusters, volume.Label.FSID)
		} else {
			group.Untagged++
		}
		for i := range disks {
			holders := &disks[i].Holders
			if j := slices.Index(*holders, volume.LV.Device); j >= 0 {
				(*holders)[j] = volume.Name
			} else if volume.IsOSDVolume() && slices.Contains(members, i) {
				*holders = append(*holders, volume.Name)
			}
		}
		if at >= 0 {
			disks[at] = volume
		} else if volume.IsOSDVolume() {
			disks = append(disks, volume)
		}
	}
	group.Clusters = slices.Compact(slices.Sorted(slices.Values(group.Clusters)))
	return disks
}

// describe also returns where the disks have the volume's device, or -1.
func (g Groups) describe(name, mapperUUID string, lv volumeReport, disks []disk.Disk, member disk.Disk) (volume disk.Disk, at int) {
	volume, at = disk.Disk{Type: disk.TypeLVM, Rotational: member.Rotational, Volume: member.Volume}, -1
	facts := &disk.LogicalVolume{UUID: lv.UUID, Tags: parseTags(lv.Tags)}
	if i := slices.IndexFunc(g.mappings, func(m disk.Mapping) bool { return m.UUID == mapperUUID && !m.Dead }); i >= 0 {
		facts.Device = g.mappings[i].Device
		if at = slices.IndexFunc(disks, func(d disk.Disk) bool { return d.Name == facts.Device }); at >= 0 {
			volume = disks[at]
		}
		links := slices.Concat(volume.Links, []string{"/dev/" + facts.Device, "/dev/mapper/" + g.mappings[i].Name})
		volume.Links = slices.Compact(slices.Sorted(slices.Values(links)))
	}
	volume.Name, volume.Size, volume.LV, volume.USB = name, lv.Size, facts, member.USB
	label, tagged := labelOf(facts.Tags, lv.Size)
	unfinished := facts.Tags[TagUnfinished] != ""
	if tagged && (unfinished || !reused(volume.Content, label)) {
		volume.Label, facts.Tagged, facts.Unfinished, facts.Encrypted = &label, true, unfinished, facts.Tags[TagEncrypted] == "1"
	}
	return volume, at
}

// reused reports whether a volume has come to hold a raw OSD or a filesystem, which its tags outlast.
func reused(content disk.Content, tagged disk.Label) bool {
	switch content.Signature {
	case "", disk.SignatureUnknown, disk.SignatureLUKS:
		return false
	case disk.SignatureBlueStore:
		return content.Label != nil && content.Label.UUID != tagged.UUID
	}
	return true
}

func labelOf(tags map[string]string, size uint64) (disk.Label, bool) {
	id, err := strconv.Atoi(tags[TagID])
	label := disk.Label{UUID: tags[TagUUID], FSID: tags[TagFSID], ID: id, Role: disk.RoleOfVolume(tags[TagType]), Size: size}
	label.Ready = label.Role == disk.RoleData && tags[TagUnfinished] == ""
	return label, err == nil && label.Role != "" && uuid.Validate(label.UUID) == nil && uuid.Validate(label.FSID) == nil
}

func parseTags(text string) map[string]string {
	tags := map[string]string{}
	for tag := range strings.SplitSeq(text, ",") {
		if name, value, ok := strings.Cut(tag, "="); ok {
			tags[name] = value
		}
	}
	return tags
}

func readGroupTags(group *disk.Group, text string) {
	group.Slots, _ = strconv.Atoi(parseTags(text)[tagSlots])
	for tag := range strings.SplitSeq(text, ",") {
		value, removed := strings.CutPrefix(tag, tagRemoved+"=")
		if parts := strings.Split(value, "/"); removed && len(parts) == 3 {
			id, _ := strconv.Atoi(parts[1])
			group.Removed = append(group.Removed, disk.Label{FSID: parts[0], ID: id, UUID: parts[2], Role: disk.RoleData})
			group.Clusters = append(group.Clusters, parts[0])
		}
	}
}

// labelPartitions labels the encrypted partitions that ceph-volume gave an OSD. Only the tags of its data name them.
func labelPartitions(disks []disk.Disk, data disk.Disk) {
	for _, role := range []disk.Role{disk.RoleDB, disk.RoleWAL} {
		for i, d := range disks {
			if d.LUKS != nil && slices.Contains(d.Links, "/dev/disk/by-partuuid/"+data.LV.Tags[TagVolumeUUID(role)]) {
				disks[i].Label = &disk.Label{UUID: data.Label.UUID, FSID: data.Label.FSID, ID: data.Label.ID, Role: role, Size: d.Size}
			}
		}
	}
}

// withoutOSDsMappers leaves one entry for each part of an encrypted OSD, open or not, so that no filter can select its inside.
func withoutOSDsMappers(disks []disk.Disk) []disk.Disk {
	mappers := map[string]bool{}
	for i, d := range disks {
		if !d.IsOSDVolume() && (d.LUKS == nil || d.Label == nil) {
			continue
		}
		disks[i].Holders = slices.DeleteFunc(d.Holders, func(name string) bool {
			mappers[name] = slices.ContainsFunc(disks, func(m disk.Disk) bool { return m.Name == name && m.Type == disk.TypeCrypt })
			return mappers[name]
		})
	}
	return slices.DeleteFunc(disks, func(d disk.Disk) bool { return mappers[d.Name] })
}

func withoutDashes(id string) string { return strings.ReplaceAll(id, "-", "") }
