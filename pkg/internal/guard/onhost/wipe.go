package onhost

import (
	"errors"
	"fmt"
	"reflect"

	"golang.org/x/sys/unix"

	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
)

// edge is how much is zeroed at each end. It covers every signature that package disk knows.
const edge = 4 << 20

// WipeDisk removes the labels and signatures of a disk that an admin has confirmed.
//
// Proof: no process holds the disk or one of its partitions, and it holds just what the admin was shown.
func WipeDisk(host disk.Host, seen disk.Disk, partitions []disk.Disk) (err error) {
	for _, partition := range partitions {
		device, err := HoldDevice(host.Path(partition.Name))
		if err != nil {
			return err
		}
		// The kernel lets nobody hold both a disk and its partition.
		if err := device.Close(); err != nil {
			return err
		}
	}
	device, err := HoldDevice(host.Path(seen.Name))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, device.Close()) }()
	err = prove("wipe "+seen.Name, func() (string, error) {
		content, err := device.Content()
		if !reflect.DeepEqual(content, seen.Content) || device.Size != seen.Size {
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
