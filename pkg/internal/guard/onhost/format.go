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

	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdjob"
)

// Formatter makes OSDs on the devices that one prepare Job has reported.
type Formatter struct {
	Host disk.Host
	// Tool runs one of Ceph's programs to its end.
	Tool func(ctx context.Context, program string, args ...string) error
	// Seen are the devices as they were reported.
	Seen []disk.Disk
	// OnClaims is set if the devices are the OSD's own volumes. Otherwise Volumes are the node's PersistentVolumes.
	OnClaims bool
	Volumes  []disk.Volume
}

// Format makes one OSD.
//
// Proof, while all its devices are held exclusively: each is the one that was reported, backs no PersistentVolume,
// and is blank, is a new volume with no known format on it, or holds only the unfinished start of this very OSD.
func (f Formatter) Format(ctx context.Context, fsid string, order osdjob.Format) error {
	for tries := 1; ; tries++ {
		// The label's write makes udev probe the device, and lock it meanwhile.
		if err := f.formatOnce(ctx, fsid, order); err == nil || tries == mkfsTries || !lockFailure.MatchString(err.Error()) {
			return err
		}
		time.Sleep(time.Duration(tries) * 200 * time.Millisecond)
	}
}

const mkfsTries = 5

// lockFailure is how Ceph words EWOULDBLOCK and EBUSY.
var lockFailure = regexp.MustCompile(`\(11\) Resource temporarily unavailable|\(16\) Device or resource busy`)

func (f Formatter) formatOnce(ctx context.Context, fsid string, order osdjob.Format) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	parts := disk.PartsOf(order.Data, order.DB, order.WAL)
	if err := f.claim(parts, disk.Label{UUID: order.UUID, FSID: fsid}, order.NewVolumes); err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "osd-")
	if err != nil {
		return err
	}
	return errors.Join(f.mkfs(ctx, dir, fsid, order), os.RemoveAll(dir))
}

// claim makes the first write to an OSD's devices: an unfinished BlueStore label with its UUID. All are
// checked and written while held exclusively. From then on they look taken to everyone else, and a
// later attempt can tell that whatever is on them is its own.
func (f Formatter) claim(parts []disk.Part, label disk.Label, newVolumes []string) (err error) {
	var devices []*disk.Device
	defer func() {
		for _, device := range devices {
			err = errors.Join(err, device.Close())
		}
	}()
	for _, part := range parts {
		device, err := HoldDevice(f.Host.Path(part.Name))
		if err != nil {
			return err
		}
		devices = append(devices, device)
		blank := f.stillBlank(part.Name, device, label.UUID, f.OnClaims && slices.Contains(newVolumes, part.Name))
		if err := prove("format /dev/"+part.Name, blank, f.backsNoVolume(part.Name)); err != nil {
			return err
		}
	}
	for i, device := range devices {
		label.Role, label.Size = parts[i].Role, device.Size
		if err := writeLabel(device, label); err != nil {
			return err
		}
	}
	return nil
}

func (f Formatter) stillBlank(name string, device *disk.Device, uuid string, isNew bool) check {
	return func() (string, error) {
		switch d := f.Host.InspectHeld(name, device); {
		case d.Error != "":
			return "", errors.New(d.Error)
		case !slices.ContainsFunc(f.Seen, d.SameMedia):
			return "it is no longer the disk that was inspected", nil
		case len(d.Partitions) > 0 || len(d.Holders) > 0: // our own unfinished label can survive partitioning
			return "it has gained partitions or holders", nil
		case d.Signature == disk.SignatureUnknown && isNew:
		case d.Signature != "" && (d.Label == nil || d.Label.UUID != uuid || d.Label.Ready):
			return fmt.Sprintf("it is no longer blank (%s)", d.Signature), nil
		}
		return "", nil
	}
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

// mkfs needs neither the mons nor a key: the options come with the order, and the key stays off the disk.
func (f Formatter) mkfs(ctx context.Context, dir, fsid string, order osdjob.Format) error {
	for _, part := range disk.PartsOf(order.Data, order.DB, order.WAL) {
		if err := os.Symlink(f.Host.Path(part.Name), filepath.Join(dir, part.Link)); err != nil {
			return err
		}
	}
	var args []string
	for _, option := range slices.Sorted(maps.Keys(order.Options)) {
		// As defaults they yield to ceph.conf, as the mons' options would.
		args = append(args, "--default-"+option+"="+order.Options[option])
	}
	// No option may lead mkfs to a device that was not checked.
	args = append(args, "--bluestore-block-path=", "--bluestore-block-db-path=", "--bluestore-block-wal-path=",
		"--bluestore-block-db-create=false", "--bluestore-block-wal-create=false")
	// Even mkfs forks unless it is kept in the foreground, and the child would outlive a kill.
	return f.Tool(ctx, "ceph-osd", append(args,
		"--mkfs", "--foreground", "--no-mon-config", "--osd-objectstore=bluestore", "--log-to-file=false", "--admin-socket=",
		"--id", strconv.Itoa(order.ID), "--fsid="+fsid, "--osd-uuid="+order.UUID, "--osd-data="+dir)...)
}
