// Package onhost is guard for the agent: every act that destroys or overwrites a node's disk or a mon's store. It asks
// neither Kubernetes nor Ceph. Its proof is what the disk or store itself says, read while no other process can hold it.
package onhost

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"time"

	"golang.org/x/sys/unix"

	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/monpod"
)

// Refusal is the error of an act whose proof does not hold. Nothing was changed.
type Refusal struct {
	// Act is what was not done, such as "erase /dev/sdb".
	Act string
	// Objection names the cause and the way on.
	Objection string
}

func (r *Refusal) Error() string { return fmt.Sprintf("refusing to %s: %s", r.Act, r.Objection) }

// A check is one part of a proof. It returns "" if it holds. A failed read is an error, and never a proof.
type check func() (objection string, err error)

// prove runs the checks in order, and the first to object refuses the act.
func prove(act string, checks ...check) error {
	for _, holds := range checks {
		switch objection, err := holds(); {
		case err != nil:
			return fmt.Errorf("check whether it is safe to %s: %w", act, err)
		case objection != "":
			return &Refusal{Act: act, Objection: objection}
		}
	}
	return nil
}

// ErrHeld means that another process has locked a device or a store.
var ErrHeld = errors.New("locked by a program, such as a running mon or OSD; stop that first")

// HoldDevice opens a device for writing, unless it is mounted or in use. No OSD can start on it until it is closed.
// An older BlueStore does not open its devices exclusively, and only locks them.
func HoldDevice(name string) (*disk.Device, error) {
	device, err := disk.OpenExclusive(name)
	if err != nil {
		return nil, err
	}
	if err := lockDevice(device.File); err != nil {
		return nil, errors.Join(err, device.Close())
	}
	return device, nil
}

// holds are the files that an act keeps open, so that no daemon starts under it.
type holds []io.Closer

func (h *holds) release() {
	for _, file := range *h {
		_ = file.Close() // whatever was written has been synced
	}
	*h = nil
}

// store locks the mon's store in a directory. A database with no lock file has never been opened, or is half removed.
func (h *holds) store(root *os.Root, dir string) error {
	file, err := root.OpenFile(path.Join(dir, monpod.Database, "LOCK"), os.O_RDWR, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	*h = append(*h, file)
	return lockStore(file)
}

// lockStore takes the lock that RocksDB holds on a database's LOCK.
func lockStore(file *os.File) error {
	return explainLock(file, unix.FcntlFlock(file.Fd(), unix.F_OFD_SETLK, &unix.Flock_t{Type: unix.F_WRLCK}))
}

// lockDevice takes both of Linux's locks, which do not see each other. BlueStore has used either.
func lockDevice(file *os.File) error {
	if err := lockStore(file); err != nil {
		return err
	}
	for tries := 1; ; tries++ {
		err := unix.Flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB)
		// udev shares this lock for as long as it probes a device, which on a busy node is seconds. BlueStore does not share it.
		shared := errors.Is(err, unix.EAGAIN) && unix.Flock(int(file.Fd()), unix.LOCK_SH|unix.LOCK_NB) == nil
		if !errors.Is(err, unix.EAGAIN) || tries >= 5 && !shared || tries == 300 {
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
