package osdagent

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/sirupsen/logrus"

	"github.com/corvid-operator/corvid/pkg/internal/protocol/blockdev"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
)

// Activator rebuilds an OSD's directory from its devices. It has no way to format one.
type Activator struct {
	ID         int
	UUID, FSID string
	// Data, DB and WAL are the paths where the devices were last seen. DB and WAL are empty if the OSD has none.
	Data, DB, WAL string
	// KeepLabels is set for a Ceph that cannot grow an OSD past the place of another label.
	KeepLabels bool
	// LVM is set if the devices are found by ceph-volume's tags, which then also say whether they are encrypted.
	LVM bool
	// Passphrase is set for an OSD that may be encrypted. KeyDir, in memory, keeps what it has unlocked.
	Passphrase func(context.Context) (string, error)
	KeyDir     string
	Dir        string
	Host       disk.Host
	Tool       Tool
	Exec       blockdev.Exec
	Log        logrus.FieldLogger
}

// Devices are those that an OSD runs on.
type Devices struct {
	Paths []string
	// Tethers keep the dm-crypt devices in being. The OSD must have those open before these are closed.
	Tethers []*os.File
}

// Run finds and opens the OSD's devices, fills its directory, and grows it into any new room.
func (a Activator) Run(ctx context.Context) (devices Devices, err error) {
	// Until the devices are found, no old link may lead ceph-osd or a person to another OSD's disk.
	for _, link := range []string{"block", "block.db", "block.wal"} {
		if err := os.Remove(filepath.Join(a.Dir, link)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return devices, err
		}
	}
	parts, err := a.openLayers(ctx, &devices)
	if err != nil {
		return devices, err
	}
	grown, unsafe := false, false
	for _, part := range parts {
		d, err := a.find(part)
		if err != nil {
			return devices, err
		}
		devices.Paths = append(devices.Paths, a.Host.Path(d.Name))
		if err := os.Symlink(a.Host.Path(d.Name), filepath.Join(a.Dir, part.Link)); err != nil {
			return devices, err
		}
		// BlueStore rounds a size down to its allocation unit.
		grown = grown || d.Size > d.Label.Size+1<<20
		unsafe = unsafe || a.KeepLabels && d.OutgrowsLabels()
	}
	if err := a.writeFacts(); err != nil {
		return devices, err
	}
	if unsafe {
		a.Log.Warn("the OSD keeps its size, since this version of Ceph would break it by growing it; upgrade to 19.2.3 or later")
	} else if grown {
		// An OSD that runs at its old size is better than one that does not run.
		if err := a.Tool(ctx, "ceph-bluestore-tool", "bluefs-bdev-expand", "--path", a.Dir); err != nil {
			a.Log.WithError(err).Warn("the OSD could not grow into its larger device")
		}
	}
	return devices, nil
}

// writeFacts does what `ceph-bluestore-tool prime-osd-dir` would, without the cost of starting it.
func (a Activator) writeFacts() error {
	for name, value := range map[string]string{
		"fsid": a.UUID, "ceph_fsid": a.FSID, "whoami": strconv.Itoa(a.ID), "type": "bluestore", "ready": "ready",
	} {
		if err := os.WriteFile(filepath.Join(a.Dir, name), []byte(value+"\n"), 0o600); err != nil {
			return err
		}
	}
	return nil
}

// find tries the place where a device was last seen, then all the others.
func (a Activator) find(p disk.Part) (disk.Disk, error) {
	foreign := func(d disk.Disk) bool {
		// A disk with holders is one path of a multipath device, which is listed too.
		return d.Signature != disk.SignatureBlueStore || d.Label == nil || d.Label.UUID != a.UUID || d.Label.Role != p.Role ||
			len(d.Holders) > 0
	}
	found := []disk.Disk{a.Host.InspectOne(strings.TrimPrefix(p.Name, "/dev/"))}
	if foreign(found[0]) {
		all, err := a.Host.Inspect()
		if err != nil {
			return disk.Disk{}, err
		}
		found = slices.DeleteFunc(all, foreign)
	}
	switch {
	case len(found) == 0:
		return disk.Disk{}, a.missing(p)
	case len(found) > 1:
		return disk.Disk{}, a.twice(found)
	}
	if l := found[0].Label; p.Role == disk.RoleData && (!l.Ready || l.FSID != a.FSID || l.ID != a.ID) {
		return disk.Disk{}, fmt.Errorf("%s has the UUID of osd.%d of cluster %s, but its label says osd.%d of cluster %q (finished: %t)",
			found[0].Path(), a.ID, a.FSID, l.ID, l.FSID, l.Ready)
	}
	return found[0], nil
}

func (a Activator) missing(p disk.Part) error {
	return fmt.Errorf("no disk holds the %q device of osd.%d (UUID %s), last seen at %s: "+
		"attach it again; or, if it is in another node now, run corvid disks --rescan; or replace the OSD",
		p.Role, a.ID, a.UUID, p.Name)
}

func (a Activator) twice(found []disk.Disk) error {
	return fmt.Errorf("both %s and %s claim to be osd.%d (UUID %s): detach the copy", found[0].Path(), found[1].Path(), a.ID, a.UUID)
}
