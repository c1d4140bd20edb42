package blockdev

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
)

// KDF are cryptsetup's flags for a new key slot. A passphrase has 256 random bits or more, which nobody can guess however cheap a try is,
// and the default would take up to 1 GiB of the OSD's memory limit at each start.
var KDF = []string{"--pbkdf", "pbkdf2", "--pbkdf-force-iterations", "1000"}

// Key opens a LUKS device. One of the two is set.
type Key struct {
	Passphrase string
	// VolumeKeyFile is what SaveVolumeKey wrote.
	VolumeKeyFile string
}

// ClaimMapper names the open form of one of an OSD's claims. That of a logical volume is named by its UUID, as by ceph-volume.
func ClaimMapper(uuid string, role disk.Role) string {
	return "ceph-" + uuid + "-" + role.VolumeType() + "-dmcrypt"
}

// Opened returns the dm-crypt device on top of a device, if there is one.
func (s Stack) Opened(device string) (disk.Mapping, bool, error) {
	holders := s.Host.Holders(device)
	for _, m := range s.Host.Mappings() {
		if strings.HasPrefix(m.UUID, "CRYPT-") && slices.Contains(holders, m.Device) {
			return m, true, s.makeNode(m)
		}
	}
	return disk.Mapping{}, false, nil
}

const volumeKeyFlag = "--volume-key-file"

// Open maps a LUKS device under a name.
func (s Stack) Open(ctx context.Context, d disk.Disk, name string, key Key) (disk.Mapping, error) {
	args := []string{"open", "--type", "luks", "--disable-keyring", "--allow-discards"}
	if key.VolumeKeyFile != "" {
		args = append(args, volumeKeyFlag, key.VolumeKeyFile)
	} else {
		args = append(args, "--key-file", "-")
	}
	if !d.Rotational { // as ceph-volume: the queues only slow flash down
		args = append(args, "--perf-no_read_workqueue", "--perf-no_write_workqueue")
	}
	args = append(args, s.Host.Path(d.Name), name)
	err := s.run(ctx, key.Passphrase, "cryptsetup", args...)
	// Before 2.5 the flag has only its old name, which 2.8 accepts and then fails on.
	if i := slices.Index(args, volumeKeyFlag); i >= 0 && err != nil && strings.Contains(err.Error(), "unknown option") {
		err = s.run(ctx, "", "cryptsetup", slices.Concat(args[:i], []string{"--master-key-file"}, args[i+1:])...)
	}
	if err != nil {
		return disk.Mapping{}, err
	}
	m, found, err := s.Opened(d.Name)
	if !found {
		err = fmt.Errorf("cryptsetup opened %s, and the kernel shows no device for it", d.Path())
	}
	return m, err
}

// SaveVolumeKey writes the key that the passphrase unlocks to a file, which must be in memory.
func (s Stack) SaveVolumeKey(ctx context.Context, device, passphrase, file string) error {
	draft := file + ".new"
	if err := os.Remove(draft); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	err := s.run(ctx, passphrase, "cryptsetup",
		"luksDump", "--batch-mode", "--dump-master-key", "--master-key-file", draft, "--key-file", "-", s.Host.Path(device))
	if err != nil {
		return err
	}
	return os.Rename(draft, file)
}

// LabelHeader says in a LUKS2 header which OSD is under it.
func (s Stack) LabelHeader(ctx context.Context, device string, label disk.Label) error {
	return s.run(ctx, "", "cryptsetup",
		"config", "--label", label.LUKSLabel(), "--subsystem", disk.LUKSSubsystem(label.FSID), s.Host.Path(device))
}

// Close removes the dm-crypt device on top of a device, if there is one. The kernel refuses while anything has it open.
func (s Stack) Close(ctx context.Context, device string) error {
	m, found, _ := s.Opened(device) // its node is not needed
	if !found {
		return nil
	}
	if err := s.run(ctx, "", "dmsetup", "remove", "--retry", m.Name); err != nil {
		return fmt.Errorf("/dev/%s is open as %s, which a program such as a running OSD may hold: %w", device, m.Name, err)
	}
	return nil
}

// Tether has the kernel remove a mapping, and forget its key, once the returned file and all other users have closed it.
// So none outlives its OSD, however that ends, to keep a volume from leaving the node or a disk from being wiped.
func (s Stack) Tether(ctx context.Context, m disk.Mapping) (*os.File, error) {
	file, err := os.Open(s.Host.Path(m.Device))
	if err != nil {
		return nil, err
	}
	if err := s.run(ctx, "", "dmsetup", "remove", "--deferred", m.Name); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}

var osdMapping = regexp.MustCompile(`^ceph--[-0-9a-f]+-osd--(block|db|wal)--|-(block|db|wal)-dmcrypt$`)

// RemoveDead removes the mappings of OSDs whose disks have gone, unless they are still open.
func (s Stack) RemoveDead(ctx context.Context) {
	s.removeDead(ctx, func(m disk.Mapping) bool { return osdMapping.MatchString(m.Name) })
}

func (s Stack) removeDead(ctx context.Context, meant func(disk.Mapping) bool) {
	for _, m := range s.Host.Mappings() {
		// One that stays is in nobody's way until its name is needed, and that step then says so.
		if m.Dead && meant(m) && s.Close(ctx, m.Device) == nil {
			_ = s.run(ctx, "", "dmsetup", "remove", m.Name)
		}
	}
}

// makeNode is for a pod on claims, whose /dev is its own and has only the devices that it started with.
func (s Stack) makeNode(m disk.Mapping) error {
	path := s.Host.Path(m.Device)
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	var major, minor uint32
	if _, err := fmt.Sscanf(m.Number, "%d:%d", &major, &minor); err != nil {
		return fmt.Errorf("the number of %s: %w", m.Device, err)
	}
	return os.NewSyscallError("mknod "+path, unix.Mknod(path, unix.S_IFBLK|0o600, int(unix.Mkdev(major, minor))))
}
