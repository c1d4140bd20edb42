package onhost

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"sync"

	"github.com/google/uuid"

	"github.com/corvid-operator/corvid/pkg/internal/protocol/blockdev"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
)

// cutting has the OSDs that share a disk take turns, so that one alone makes its group. It is keyed by the disk's path.
var cutting sync.Map

// makeOnLVM writes what `ceph-volume lvm prepare` would. A volume has its OSD's UUID and the tag TagUnfinished from the very write
// that makes it, so after a kill at any step another attempt knows what is its own, to finish or to remove.
func (o newOSD) makeOnLVM(ctx context.Context) error {
	parts := disk.PartsOf(o.Data, o.DB, "")
	volumes, mappers := make([]disk.Disk, len(parts)), make([]string, len(parts))
	for i, part := range parts {
		var err error
		if volumes[i], err = o.volumeFor(ctx, part); err != nil {
			return err
		}
	}
	for i, part := range parts {
		var err error
		if volumes[i], err = o.stack().Retag(ctx, volumes[i], o.tags(part.Role, volumes...)); err != nil {
			return err
		}
		if parts[i].Name, err = o.stack().Activate(ctx, volumes[i]); err != nil {
			return err
		}
		mappers[i] = volumes[i].LV.UUID
		if err := o.startVolume(ctx, parts[i]); err != nil {
			return err
		}
	}
	var err error
	if o.Encrypt {
		err = o.mkfsInside(ctx, parts, mappers)
	} else {
		err = o.mkfs(ctx, parts)
	}
	// The OSD is finished when its data volume says so, which therefore comes last.
	for _, volume := range slices.Backward(volumes) {
		if err == nil {
			err = o.stack().Change(ctx, volume.LV.On, "lvchange", "--deltag", blockdev.TagUnfinished+"=1", volume.Name)
		}
	}
	return err
}

// tags are ceph-volume's. Those that name the OSD's volumes can be given only once these exist.
func (o newOSD) tags(role disk.Role, volumes ...disk.Disk) map[string]string {
	tags := map[string]string{
		blockdev.TagUUID: o.UUID, blockdev.TagID: strconv.Itoa(o.ID), blockdev.TagFSID: o.fsid, blockdev.TagType: role.VolumeType(),
		blockdev.TagUnfinished: "1",
	}
	if len(volumes) == 0 {
		return tags
	}
	maps.Copy(tags, map[string]string{
		"ceph.cluster_name": "ceph", "ceph.crush_device_class": o.LVM.Class, "ceph.osdspec_affinity": "", "ceph.objectstore": "bluestore",
		"ceph.vdo": "0", "ceph.with_tpm": "0", blockdev.TagEncrypted: "0", blockdev.TagLockbox: "",
	})
	if o.Encrypt {
		tags[blockdev.TagEncrypted], tags[blockdev.TagLockbox] = "1", o.secrets.Lockbox
	}
	for _, volume := range volumes {
		tags["ceph."+volume.Label.Role.VolumeType()+"_device"] = volume.Path()
		tags[blockdev.TagVolumeUUID(volume.Label.Role)] = volume.LV.UUID
	}
	return tags
}

// startVolume clears what an earlier use of the room has left, and writes the first block.
func (o newOSD) startVolume(ctx context.Context, part disk.Part) error {
	if err := o.stack().Close(ctx, part.Name); err != nil {
		return err
	}
	return withDevice(o.Host.Path(part.Name), func(device *disk.Device) error {
		if err := zeroSignatures(device); err != nil {
			return err
		}
		if o.Encrypt {
			return o.writeHeader(ctx, device, "--subsystem", disk.LUKSSubsystem(o.UUID))
		}
		return writeLabel(device, o.label(part.Role, device.Size))
	})
}

// volumeFor returns the logical volume for a part, tagged as this OSD's.
func (o newOSD) volumeFor(ctx context.Context, part disk.Part) (disk.Disk, error) {
	seen, err := o.seen(part.Name)
	if err != nil {
		return seen, err
	}
	if seen.LV != nil {
		return o.takeVolume(ctx, seen, part.Role)
	}
	turn, _ := cutting.LoadOrStore(o.Host.Path(part.Name), new(sync.Mutex))
	turn.(*sync.Mutex).Lock()
	defer turn.(*sync.Mutex).Unlock()
	for range 4 { // a member, a group, a volume, and the look that finds it
		disks, err := o.stack().Look(ctx, part.Name)
		if err != nil {
			return seen, err
		}
		for _, volume := range disk.VolumesOn(disks[0], disks) {
			if volume.Label.UUID == o.UUID && volume.Label.Role == part.Role {
				return volume, o.proveUnfinished(volume)
			}
		}
		if err := o.cutNext(ctx, disks[0], part.Role); err != nil {
			return seen, err
		}
	}
	return seen, fmt.Errorf("LVM does not show the volume that it made on /dev/%s", part.Name)
}

func (f Formatter) seen(name string) (disk.Disk, error) {
	if i := slices.IndexFunc(f.Seen, func(d disk.Disk) bool { return d.Name == name }); i >= 0 {
		return f.Seen[i], nil
	}
	return disk.Disk{}, fmt.Errorf("the orders name /dev/%s, which this Job did not report", name)
}

func (o newOSD) proveUnfinished(volume disk.Disk) error {
	return prove("format "+volume.Path(), func() (string, error) {
		if !o.mayOverwrite(volume.Label) || volume.Label.FSID != o.fsid {
			return fmt.Sprintf("it holds osd.%d (UUID %s)", volume.Label.ID, volume.Label.UUID), nil
		}
		return "", nil
	})
}

// cutNext takes a disk one step towards having a volume for the OSD.
func (o newOSD) cutNext(ctx context.Context, member disk.Disk, role disk.Role) error {
	on, path := []string{member.Name}, o.Host.Path(member.Name)
	if member.PV == "" {
		device, err := o.holdBlank(member.Name, member.Name)
		if err != nil {
			return err
		}
		if member.Signature != "" {
			err = zeroSignatures(device)
		}
		if err := errors.Join(err, device.Close()); err != nil {
			return err
		}
		// With no --yes, LVM too refuses a disk that is held or has gained a signature.
		return o.stack().Change(ctx, on, "pvcreate", "--uuid", disk.NewPV(o.fsid, uuid.NewString()), "--norestorefile", path)
	}
	dedicated := func() (string, error) {
		if !slices.ContainsFunc(o.Seen, member.SameMedia) || !member.DedicatedTo(o.fsid) {
			return "it is no longer the disk that was inspected, or has volumes that are not this cluster's", nil
		}
		return "", nil
	}
	if err := prove("cut a volume from "+member.Path(), dedicated, o.backsNoVolume(member.Name)); err != nil {
		return err
	}
	group := member.Group
	if group.Name == "" {
		return o.stack().Change(ctx, on, "vgcreate", "ceph-"+uuid.NewString(), path)
	}
	name, size := "osd-block-"+o.UUID, o.LVM.DataSize
	if role != disk.RoleData {
		name, size = "osd-db-"+uuid.NewString(), o.LVM.DBSize
	}
	// The operator can only estimate what LVM keeps for itself.
	if group.Extent == 0 || group.Free < size/100*95 {
		return fmt.Errorf("%s has %d MiB free, and the volume needs %d MiB", member.Path(), group.Free>>20, size>>20)
	}
	extents := strconv.FormatUint(min(size, group.Free)/group.Extent, 10)
	args := []string{"--yes", "--zero", "n", "--wipesignatures", "n", "--extents", extents, "--name", name}
	tags := o.tags(role)
	for _, tag := range slices.Sorted(maps.Keys(tags)) {
		args = append(args, "--addtag", tag+"="+tags[tag])
	}
	return o.stack().Change(ctx, on, "lvcreate", append(args, group.Name)...)
}

// takeVolume takes a volume that exists: an admin's, one that was begun for this OSD, or the database of the OSD that it replaces.
func (o newOSD) takeVolume(ctx context.Context, seen disk.Disk, role disk.Role) (disk.Disk, error) {
	volume, err := o.stack().Reread(ctx, seen)
	if err != nil {
		return volume, err
	}
	name, err := o.stack().Activate(ctx, volume)
	if err != nil {
		return volume, err
	}
	var device *disk.Device
	if !volume.IsOSDVolume() {
		device, err = o.holdBlank(name, seen.Name)
	} else if err = o.proveUnfinished(volume); err == nil {
		device, err = holdAsSeen(ctx, o.stack(), "", volume)
	}
	if err != nil {
		return volume, err
	}
	volume, err = o.stack().Retag(ctx, volume, o.tags(role))
	return volume, errors.Join(err, device.Close())
}
