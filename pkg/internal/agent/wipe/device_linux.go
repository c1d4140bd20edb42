package wipe

import (
	"fmt"

	"golang.org/x/sys/unix"

	"github.com/corvid-operator/corvid/pkg/internal/agent/disk"
)

// lock takes the lock that BlueStore holds on each of its devices.
func lock(device *disk.Device) error { return unix.Flock(int(device.Fd()), unix.LOCK_EX|unix.LOCK_NB) }

func forgetPartitions(device *disk.Device) error {
	if err := unix.IoctlSetInt(int(device.Fd()), unix.BLKRRPART, 0); err != nil {
		return fmt.Errorf("%s is wiped, but the kernel still lists its partitions; run partprobe or reboot: %w", device.Name(), err)
	}
	return nil
}
