package osdagent

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/corvid-operator/corvid/pkg/internal/agent/disk"
	"github.com/corvid-operator/corvid/pkg/internal/osdjob"
)

// part is one of an OSD's devices.
type part struct {
	role disk.Role
	link string // its name in the OSD's directory
	name string // its name under /dev
}

func partsOf(data, db, wal string) []part {
	all := []part{{disk.RoleData, "block", data}, {disk.RoleDB, "block.db", db}, {disk.RoleWAL, "block.wal", wal}}
	return slices.DeleteFunc(all, func(p part) bool { return p.name == "" })
}

func (p Preparer) format(ctx context.Context, fsid string, order osdjob.Format, seen []disk.Disk) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	parts := partsOf(order.Data, order.DB, order.WAL)
	if err := p.claim(parts, disk.Label{UUID: order.UUID, FSID: fsid}, seen); err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "osd-")
	if err != nil {
		return err
	}
	return errors.Join(p.mkfs(ctx, dir, fsid, order), os.RemoveAll(dir))
}

// claim makes the first write to an OSD's devices: an unfinished BlueStore label with its UUID. All are
// checked and written while held exclusively. From then on they look taken to everyone else, and a
// later attempt can tell that whatever is on them is its own.
func (p Preparer) claim(parts []part, label disk.Label, seen []disk.Disk) (err error) {
	var devices []*disk.Device
	defer func() {
		for _, device := range devices {
			err = errors.Join(err, device.Close())
		}
	}()
	for _, part := range parts {
		device, err := disk.OpenExclusive(p.Host.Path(part.name))
		if err != nil {
			return err
		}
		devices = append(devices, device)
		if err := mayFormat(p.Host.InspectHeld(part.name, device), label.UUID, seen); err != nil {
			return fmt.Errorf("/dev/%s was left alone: %w", part.name, err)
		}
	}
	for i, device := range devices {
		label.Role, label.Size = parts[i].role, device.Size
		if err := writeLabel(device, label); err != nil {
			return err
		}
	}
	return nil
}

func mayFormat(d disk.Disk, uuid string, seen []disk.Disk) error {
	switch {
	case d.Error != "":
		return errors.New(d.Error)
	case !slices.ContainsFunc(seen, d.SameMedia):
		return errors.New("it is no longer the disk that was inspected")
	case d.Signature != "" && (d.Label == nil || d.Label.UUID != uuid || d.Label.Ready):
		return fmt.Errorf("it is no longer blank (%s)", d.Signature)
	case len(d.Partitions) > 0 || len(d.Holders) > 0: // our own unfinished label can survive partitioning
		return errors.New("it has gained partitions or holders")
	}
	return nil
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
func (p Preparer) mkfs(ctx context.Context, dir, fsid string, order osdjob.Format) error {
	for _, part := range partsOf(order.Data, order.DB, order.WAL) {
		if err := os.Symlink(p.Host.Path(part.name), filepath.Join(dir, part.link)); err != nil {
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
	return p.Tool(ctx, "ceph-osd", append(args,
		"--mkfs", "--foreground", "--no-mon-config", "--osd-objectstore=bluestore", "--log-to-file=false", "--admin-socket=",
		"--id", strconv.Itoa(order.ID), "--fsid="+fsid, "--osd-uuid="+order.UUID, "--osd-data="+dir)...)
}
