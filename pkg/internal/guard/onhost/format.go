package onhost

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"time"

	"golang.org/x/sys/unix"

	"github.com/corvid-operator/corvid/pkg/internal/protocol/blockdev"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdjob"
)

// Formatter makes OSDs on the devices that one prepare Job has reported, and erases those that it is told to.
type Formatter struct {
	Host disk.Host
	// Tool runs one of Ceph's programs to its end, and Exec those of LVM and cryptsetup.
	Tool func(ctx context.Context, program string, args ...string) error
	Exec blockdev.Exec
	// Seen are the devices as they were reported.
	Seen []disk.Disk
	// OnClaims is set if the devices are the OSD's own volumes. Otherwise Volumes are the node's PersistentVolumes.
	OnClaims bool
	Volumes  []disk.Volume
	// Recipient opens the orders' secrets.
	Recipient osdjob.Recipient
}

func (f Formatter) stack() blockdev.Stack { return blockdev.Stack{Host: f.Host, Exec: f.Exec} }

// Format makes one OSD.
//
// Proof, while a device is held exclusively: it is the one that was reported, backs no PersistentVolume, and is blank,
// is a new volume with no known format on it, or holds only the unfinished start of this very OSD or the database of
// the destroyed one that it replaces. A logical volume is cut only from the free room of a disk that has this cluster's alone.
func (f Formatter) Format(ctx context.Context, fsid string, order osdjob.Format) error {
	secrets, err := f.Recipient.Open(order.Secrets)
	if err != nil {
		return err
	}
	if order.Encrypt && secrets.Passphrase == "" {
		return errors.New("the order to encrypt came with no passphrase")
	}
	o := newOSD{Formatter: f, Format: order, fsid: fsid, secrets: secrets}
	build := o.makeRaw
	if order.LVM != nil {
		build = o.makeOnLVM
	}
	for tries := 1; ctx.Err() == nil; tries++ {
		// The label's write makes udev probe the device, and lock it meanwhile.
		if err := build(ctx); err == nil || tries == mkfsTries || !lockFailure.MatchString(err.Error()) {
			return err
		}
		time.Sleep(time.Duration(tries) * 200 * time.Millisecond)
	}
	return ctx.Err()
}

// newOSD is one order being carried out.
type newOSD struct {
	Formatter
	osdjob.Format
	fsid    string
	secrets osdjob.Secrets
}

// label is that of an unfinished OSD.
func (o newOSD) label(role disk.Role, size uint64) disk.Label {
	return disk.Label{UUID: o.UUID, FSID: o.fsid, Role: role, Size: size}
}

const mkfsTries = 5

// lockFailure is how Ceph words EWOULDBLOCK and EBUSY.
var lockFailure = regexp.MustCompile(`\(11\) Resource temporarily unavailable|\(16\) Device or resource busy`)

func (o newOSD) makeRaw(ctx context.Context) error {
	parts := disk.PartsOf(o.Data, o.DB, o.WAL)
	if o.Encrypt {
		return o.makeOnEncryptedClaims(ctx, parts)
	}
	if err := o.claim(parts); err != nil {
		return err
	}
	return o.mkfs(ctx, parts)
}

// claim makes the first write to an OSD's devices: an unfinished BlueStore label with its UUID. All are
// checked and written while held exclusively. From then on they look taken to everyone else, and a
// later attempt can tell that whatever is on them is its own.
func (o newOSD) claim(parts []disk.Part) (err error) {
	var devices []*disk.Device
	defer func() {
		for _, device := range devices {
			err = errors.Join(err, device.Close())
		}
	}()
	for _, part := range parts {
		device, err := o.holdBlank(part.Name, part.Name)
		if err != nil {
			return err
		}
		devices = append(devices, device)
	}
	for i, device := range devices {
		if err := writeLabel(device, o.label(parts[i].Role, device.Size)); err != nil {
			return err
		}
	}
	return nil
}

// holdBlank holds a device that may be formatted. A logical volume was seen under another name than its device's.
func (o newOSD) holdBlank(name, seenAs string) (*disk.Device, error) {
	device, err := HoldDevice(o.Host.Path(name))
	if err != nil {
		return nil, err
	}
	if err := prove("format /dev/"+seenAs, o.stillBlank(name, seenAs, device), o.backsNoVolume(name)); err != nil {
		return nil, errors.Join(err, device.Close())
	}
	return device, nil
}

func (o newOSD) stillBlank(name, seenAs string, device *disk.Device) check {
	return func() (string, error) {
		d := o.Host.InspectHeld(name, device)
		switch d.Name = seenAs; {
		case d.Error != "":
			return "", errors.New(d.Error)
		case !slices.ContainsFunc(o.Seen, d.SameMedia):
			return "it is no longer the disk that was inspected", nil
		case len(d.Partitions) > 0 || len(d.Holders) > 0: // our own unfinished label can survive partitioning
			return "it has gained partitions or holders", nil
		case d.Signature == disk.SignatureUnknown && o.OnClaims && slices.Contains(o.NewVolumes, name):
		case d.Signature != "" && !o.mayOverwrite(d.Label):
			return fmt.Sprintf("it is no longer blank (%s)", d.Signature), nil
		}
		return "", nil
	}
}

func (o newOSD) mayOverwrite(l *disk.Label) bool {
	return l != nil && (l.UUID == o.UUID && !l.Ready || o.Replaces != "" && l.UUID == o.Replaces && l.Role == disk.RoleDB)
}

// withDevice calls work while it holds a device.
func withDevice(path string, work func(*disk.Device) error) error {
	device, err := HoldDevice(path)
	if err != nil {
		return err
	}
	return errors.Join(work(device), device.Close())
}

func (f Formatter) backsNoVolume(name string) check {
	return func() (string, error) {
		if f.OnClaims {
			return "", nil
		}
		disks, err := f.Host.List()
		f.Host.MarkVolumes(disks, f.Volumes)
		for _, d := range disks {
			switch {
			case d.Name != name:
			case d.Volume != "":
				return "it backs PersistentVolume " + d.Volume, nil
			case d.Error != "":
				return "", errors.New(d.Error)
			}
		}
		return "", err
	}
}

// writeLabel also clears the copies that a killed mkfs may have left, which Ceph would prefer.
func writeLabel(device *disk.Device, label disk.Label) error {
	block, err := label.Encode()
	if err != nil {
		return err
	}
	for _, offset := range disk.LabelOffsets(device.Size) {
		if _, err := device.WriteAt(block, offset); err != nil {
			return err
		}
		if err := device.Sync(); err != nil {
			return err
		}
		clear(block)
	}
	return nil
}

// mkfs needs neither the mons nor a key: the options come with the order. A raw OSD's key stays off the disk.
func (o newOSD) mkfs(ctx context.Context, parts []disk.Part) (err error) {
	dir, err := os.MkdirTemp("", "osd-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	for _, part := range parts {
		if err := os.Symlink(o.Host.Path(part.Name), filepath.Join(dir, part.Link)); err != nil {
			return err
		}
	}
	var args []string
	for _, option := range slices.Sorted(maps.Keys(o.Options)) {
		// As defaults they yield to ceph.conf, as the mons' options would.
		args = append(args, "--default-"+option+"="+o.Options[option])
	}
	if o.secrets.OSDKey != "" {
		fd, err := unix.MemfdCreate("osd-key", unix.MFD_CLOEXEC)
		if err != nil {
			return os.NewSyscallError("memfd_create", err)
		}
		file := os.NewFile(uintptr(fd), "the OSD's key")
		defer func() { _ = file.Close() }() // it is only memory
		if _, err := file.WriteString(o.secrets.OSDKey); err != nil {
			return err
		}
		args = append(args, fmt.Sprintf("--keyfile=/proc/%d/fd/%d", os.Getpid(), fd))
	}
	// No option may lead mkfs to a device that was not checked.
	args = append(args, "--bluestore-block-path=", "--bluestore-block-db-path=", "--bluestore-block-wal-path=",
		"--bluestore-block-db-create=false", "--bluestore-block-wal-create=false")
	// Ceph 18 waits out this poll, of 250 ms, each time that it closes a device, which is most of the time that mkfs takes.
	args = append(args, "--bdev-aio-poll-ms=5")
	// Even mkfs forks unless it is kept in the foreground, and the child would outlive a kill.
	return o.Tool(ctx, "ceph-osd", append(args,
		"--mkfs", "--foreground", "--no-mon-config", "--osd-objectstore=bluestore", "--log-to-file=false", "--admin-socket=",
		"--id", strconv.Itoa(o.ID), "--fsid="+o.fsid, "--osd-uuid="+o.UUID, "--osd-data="+dir)...)
}
