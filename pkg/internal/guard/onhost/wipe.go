package onhost

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/sys/unix"

	"github.com/corvid-operator/corvid/pkg/internal/protocol/blockdev"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
)

// edge is how much is zeroed at each end. It covers every signature that package disk knows.
const edge = 4 << 20

// WipeDisk removes the labels and signatures of a disk that an admin has confirmed.
//
// Proof: no process holds the disk or one of its partitions or volumes, and it holds just what the admin was shown.
func WipeDisk(ctx context.Context, stack blockdev.Stack, seen disk.Disk, parts []disk.Disk) (err error) {
	host, partitions := stack.Host, slices.DeleteFunc(slices.Clone(parts), disk.Disk.IsOSDVolume)
	volumes := slices.DeleteFunc(slices.Concat(parts, []disk.Disk{seen}), func(d disk.Disk) bool { return !d.IsOSDVolume() })
	for _, d := range slices.Concat(partitions, volumes) {
		var device *disk.Device
		switch {
		case d.IsOSDVolume():
			device, err = holdAsSeen(ctx, stack, "", d)
		case len(d.Holders) > 0: // its volumes speak for it
			continue
		default:
			if err = closeIfCephs(ctx, stack, d.Name, d); err == nil {
				device, err = HoldDevice(host.Path(d.Name))
			}
		}
		if err != nil {
			return err
		}
		// The kernel lets nobody hold both a disk and what is on it.
		if err := device.Close(); err != nil {
			return err
		}
	}
	for _, volume := range volumes {
		if err := eraseVolume(ctx, stack, volume); err != nil {
			return err
		}
	}
	if seen.IsOSDVolume() {
		return nil
	}
	name := seen.Name
	if seen.LV != nil {
		name = seen.LV.Device
	}
	if err := closeIfCephs(ctx, stack, name, seen); err != nil {
		return err
	}
	device, err := HoldDevice(host.Path(name))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, device.Close()) }()
	err = prove("wipe "+seen.Name, func() (string, error) {
		content, err := device.Content()
		if !sameContent(content, seen.Content) || device.Size != seen.Size {
			return "it has changed since it was looked at; try again", err
		}
		return "", err
	})
	if err != nil {
		return err
	}
	if err := zeroSignatures(device); err != nil || len(partitions) == 0 || host.PlainFiles {
		return err
	}
	return forgetPartitions(device)
}

// zeroSignatures does the first block last, so a disk whose wipe was cut short never looks blank.
func zeroSignatures(device *disk.Device) error {
	size := int64(device.Size)
	type span struct{ from, to int64 }
	spans := []span{{max(size-edge, disk.LabelSize), size}}
	for _, offset := range disk.LabelOffsets(device.Size) {
		if offset > 0 {
			spans = append(spans, span{offset, offset + disk.LabelSize})
		}
	}
	for _, s := range append(spans, span{disk.LabelSize, min(edge, size)}, span{0, min(disk.LabelSize, size)}) {
		if s.from >= s.to {
			continue
		}
		if err := overwrite(device, zeros{}, s.from, s.to); err != nil {
			return err
		}
	}
	return nil
}

func forgetPartitions(device *disk.Device) error {
	if err := unix.IoctlSetInt(int(device.Fd()), unix.BLKRRPART, 0); err != nil {
		return fmt.Errorf("%s is wiped, but the kernel still lists its partitions; run partprobe or reboot: %w", device.Name(), err)
	}
	return nil
}
