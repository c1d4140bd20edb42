package onhost

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/corvid-operator/corvid/pkg/internal/protocol/blockdev"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/cleanupjob"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdjob"
)

// Erase makes a device blank, or removes a logical volume. A disk whose last volume goes is made blank too.
//
// Proof: the device holds just what was reported, backs no PersistentVolume, and no process has it open.
// That nobody needs what it holds is for the operator to prove.
func (f Formatter) Erase(ctx context.Context, fsid string, order osdjob.Erase) error {
	seen, err := f.seen(order.Disk)
	if err != nil {
		return err
	}
	stack, name := f.stack(), seen.Name
	if seen.LV != nil {
		if name, err = stack.Activate(ctx, seen); err != nil {
			return err
		}
	}
	if err := prove("erase "+seen.Path(), f.backsNoVolume(name)); err != nil {
		return err
	}
	switch {
	case seen.Group != nil:
		return dissolveGroup(ctx, stack, name, func(d disk.Disk) bool { return d.PV == seen.PV })
	case !seen.IsOSDVolume():
		device, err := holdAsSeen(ctx, stack, f.Host.Path(name), seen)
		if err != nil {
			return err
		}
		discard(device)
		return errors.Join(sanitize(cleanupjob.Sanitize{}, device), device.Close())
	}
	if order.Remember {
		member, err := f.seen(seen.LV.On[0])
		if err == nil {
			err = stack.Change(ctx, seen.LV.On, "vgchange", "--addtag", blockdev.RemovedTag(*seen.Label), member.Group.Name)
		}
		if err != nil {
			return err
		}
	}
	if err := eraseVolume(ctx, stack, seen); err != nil || !seen.MadeForOSD() {
		return err
	}
	return dissolveGroup(ctx, stack, seen.LV.On[0], func(d disk.Disk) bool {
		return len(d.Group.Removed) == 0 || seen.Label.FSID != fsid && d.DedicatedTo(seen.Label.FSID)
	})
}

// CheckUnused fails if a process has open another device of the same OSD, another path to the device, or another volume of its disk.
// Holding the device itself shows none of those. Call it before the first erasure, while all are still as they were reported.
func (f Formatter) CheckUnused(ctx context.Context, order osdjob.Erase) error {
	seen, err := f.seen(order.Disk)
	if err != nil {
		return err
	}
	for _, d := range f.Seen {
		// A multipath device speaks for its paths.
		isPath := slices.ContainsFunc(f.Seen, func(above disk.Disk) bool {
			return slices.Contains(d.Holders, above.Name) && usedTogether(above, d)
		})
		if inactive := d.LV != nil && d.LV.Device == ""; d.Name == seen.Name || inactive || isPath || !usedTogether(d, seen) {
			continue
		}
		name := d.Name
		if d.LV != nil {
			name = d.LV.Device
		}
		device, err := holdAsSeen(ctx, f.stack(), f.Host.Path(name), d)
		if err == nil {
			err = device.Close()
		}
		if err != nil {
			return fmt.Errorf("%s is spared while %s is in use: %w", seen.Path(), d.Path(), err)
		}
	}
	return nil
}

func usedTogether(a, b disk.Disk) bool {
	return a.Label != nil && b.Label != nil && a.Label.UUID == b.Label.UUID ||
		a.LUKS != nil && b.LUKS != nil && a.LUKS.UUID == b.LUKS.UUID ||
		a.IsOSDVolume() && b.IsOSDVolume() && slices.Equal(a.LV.On, b.LV.On)
}

// holdAsSeen holds a device, or a logical volume, that still has what it was seen with. It first closes an OSD's dm-crypt
// device, which fails while that is in use.
func holdAsSeen(ctx context.Context, stack blockdev.Stack, path string, seen disk.Disk) (*disk.Device, error) {
	name, same := seen.Name, true
	if seen.IsOSDVolume() {
		now, err := stack.Reread(ctx, seen)
		if err == nil {
			name, err = stack.Activate(ctx, now)
		}
		if err == nil && now.LV.Device == "" { // so far only its tags have been read
			now, err = stack.Reread(ctx, seen)
		}
		if err != nil {
			return nil, err
		}
		path, same = stack.Host.Path(name), now.IsOSDVolume() && *now.Label == *seen.Label
	} else if seen.LV != nil {
		name = seen.LV.Device
	}
	if err := closeIfCephs(ctx, stack, name, seen); err != nil {
		return nil, err
	}
	device, err := HoldDevice(path)
	if err != nil {
		return nil, err
	}
	err = prove("erase "+path, func() (objection string, err error) {
		if !seen.IsOSDVolume() {
			var content disk.Content
			content, err = device.Content()
			same = sameContent(content, seen.Content)
		}
		if !same {
			objection = "it no longer holds what it held a moment ago"
		}
		return objection, err
	})
	if err != nil {
		return nil, errors.Join(err, device.Close())
	}
	return device, nil
}

// closeIfCephs leaves alone the dm-crypt devices of others, which keep a disk in use.
func closeIfCephs(ctx context.Context, stack blockdev.Stack, name string, seen disk.Disk) error {
	if seen.IsOSDVolume() || seen.LUKS != nil && (seen.LUKS.Owner != "" || seen.Label != nil) {
		return stack.Close(ctx, name)
	}
	return nil
}

// sameContent goes by the header of a LUKS device, whose label may have come from another device's tags.
func sameContent(now, seen disk.Content) bool {
	switch {
	case seen.LUKS != nil:
		return now.LUKS != nil && *now.LUKS == *seen.LUKS && (now.Label == nil || reflect.DeepEqual(now.Label, seen.Label))
	case seen.Label != nil:
		return now.Label != nil && *now.Label == *seen.Label
	}
	return now == seen
}

// eraseVolume takes the tags last, so that a volume whose erasure was cut short is still known as its OSD's.
func eraseVolume(ctx context.Context, stack blockdev.Stack, seen disk.Disk) error {
	device, err := holdAsSeen(ctx, stack, "", seen)
	if err != nil {
		return err
	}
	discard(device)
	if err := errors.Join(sanitize(cleanupjob.Sanitize{}, device), device.Close()); err != nil {
		return err
	}
	return dropVolume(ctx, stack, seen)
}

// dropVolume removes a volume that has been erased, or only its tags if an admin made it.
func dropVolume(ctx context.Context, stack blockdev.Stack, volume disk.Disk) error {
	if volume.MadeForOSD() {
		return stack.Change(ctx, volume.LV.On, "lvremove", "--yes", volume.Name)
	}
	_, err := stack.Retag(ctx, volume, nil)
	return err
}

// dissolveGroup makes a disk blank if it is all of a group that has no volume, and meant says so.
func dissolveGroup(ctx context.Context, stack blockdev.Stack, name string, meant func(disk.Disk) bool) error {
	disks, err := stack.Look(ctx, name)
	if err != nil {
		return err
	}
	member := disks[0]
	if member.Group == nil || member.Group.Volumes > 0 || member.Group.Disks > 1 || !meant(member) {
		return nil
	}
	// The kernel refuses the hold if a volume has been made meanwhile.
	device, err := holdAsSeen(ctx, stack, stack.Host.Path(name), member)
	if err != nil {
		return err
	}
	// One write takes LVM's label with all its old metadata, which pvremove would leave, keys and all.
	return errors.Join(overwrite(device, zeros{}, 0, min(edge, int64(device.Size))), device.Close())
}

// discard lets flash and thin volumes forget an OSD's data, of which an erasure overwrites only the start. Others refuse it.
func discard(device *disk.Device) {
	const start, piece = 2 * disk.LUKSHeaderSize, 1 << 30
	// In pieces, because not every kernel lets a signal end one.
	for offset := uint64(start); offset+disk.LabelSize <= device.Size; offset += piece {
		span := [2]uint64{offset, min(piece, device.Size-offset) &^ (disk.LabelSize - 1)}
		if _, _, errno := unix.Syscall(unix.SYS_IOCTL, device.Fd(), unix.BLKDISCARD, uintptr(unsafe.Pointer(&span))); errno != 0 {
			return
		}
	}
}
