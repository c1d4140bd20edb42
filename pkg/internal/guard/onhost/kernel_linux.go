package onhost

import (
	"errors"
	"fmt"
	"os"
	"time"

	"golang.org/x/sys/unix"

	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
)

// lockStore takes the lock that RocksDB holds on a database's LOCK.
func lockStore(file *os.File) error {
	return explainLock(file, unix.FcntlFlock(file.Fd(), unix.F_OFD_SETLK, &unix.Flock_t{Type: unix.F_WRLCK}))
}

// lockDevice takes both of Linux's locks, which do not see each other. BlueStore has used either.
func lockDevice(file *os.File) error {
	if err := lockStore(file); err != nil {
		return err
	}
	// udev shares this lock for as long as it probes a device.
	for tries := 1; ; tries++ {
		if err := unix.Flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB); !errors.Is(err, unix.EAGAIN) || tries == 5 {
			return explainLock(file, err)
		}
		time.Sleep(100 * time.Millisecond)
	}
}

func explainLock(file *os.File, err error) error {
	switch {
	case errors.Is(err, unix.EAGAIN), errors.Is(err, unix.EACCES):
		return fmt.Errorf("%s is %w", file.Name(), ErrHeld)
	case err != nil:
		return fmt.Errorf("lock %s: %w", file.Name(), err)
	}
	return nil
}

func forgetPartitions(device *disk.Device) error {
	if err := unix.IoctlSetInt(int(device.Fd()), unix.BLKRRPART, 0); err != nil {
		return fmt.Errorf("%s is wiped, but the kernel still lists its partitions; run partprobe or reboot: %w", device.Name(), err)
	}
	return nil
}
