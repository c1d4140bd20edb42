package osdagent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/blockdev"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/cephpod"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdkey"
)

func (a Activator) stack() blockdev.Stack { return blockdev.Stack{Host: a.Host, Exec: a.Exec} }

// layered is one of an OSD's devices, with the name that its dm-crypt device is to have if it is encrypted.
type layered struct {
	disk.Part
	mapper string
}

// openLayers returns the OSD's devices as BlueStore sees them: above any logical volume and LUKS.
func (a Activator) openLayers(ctx context.Context, devices *Devices) (parts []disk.Part, err error) {
	if parts = disk.PartsOf(a.Data, a.DB, a.WAL); !a.LVM && a.Passphrase == nil {
		return parts, nil
	}
	a.stack().RemoveDead(ctx)
	var below []layered
	for _, part := range parts {
		below = append(below, layered{part, blockdev.ClaimMapper(a.UUID, part.Role)})
	}
	if a.LVM {
		if below, err = a.activateVolumes(ctx); err != nil {
			return nil, err
		}
	}
	passphrase := sync.OnceValues(func() (string, error) { return a.Passphrase(ctx) })
	parts = nil
	for _, l := range below {
		if d := a.Host.InspectOne(strings.TrimPrefix(l.Name, "/dev/")); d.LUKS != nil {
			device, err := a.unlock(ctx, d, l.mapper, passphrase, devices)
			if err != nil {
				return nil, fmt.Errorf("open the %q device of osd.%d: %w", l.Role, a.ID, err)
			}
			l.Name = "/dev/" + device
		}
		parts = append(parts, l.Part)
	}
	return parts, nil
}

// activateVolumes goes by the tags alone, since Rook's record of the devices may be partial or wrong.
func (a Activator) activateVolumes(ctx context.Context) (parts []layered, err error) {
	disks, err := a.stack().Inspect(ctx)
	if err != nil {
		return nil, err
	}
	var tags map[string]string
	const unknown = "a place that its tags name"
	for _, part := range disk.PartsOf(cmp.Or(a.Data, unknown), cmp.Or(a.DB, unknown), cmp.Or(a.WAL, unknown)) {
		found := slices.DeleteFunc(slices.Clone(disks), func(d disk.Disk) bool {
			return d.Label == nil || d.Label.UUID != a.UUID || d.Label.Role != part.Role || len(d.Holders) > 0
		})
		id := tags[blockdev.TagVolumeUUID(part.Role)]
		switch {
		case len(found) == 0 && part.Role != disk.RoleData && id == "":
			continue
		case len(found) == 0:
			return nil, errors.Join(a.missing(part), unreadableMembers(disks))
		case len(found) > 1:
			return nil, a.twice(found)
		}
		d := found[0]
		if part.Name = d.Path(); d.LV != nil {
			device, err := a.stack().Activate(ctx, d)
			if err != nil {
				return nil, err
			}
			part.Name, id = "/dev/"+device, d.LV.UUID
		}
		if part.Role == disk.RoleData && d.IsOSDVolume() {
			tags = d.LV.Tags
			a.growVolume(ctx, d, disks)
		}
		parts = append(parts, layered{part, id})
	}
	return parts, nil
}

func unreadableMembers(disks []disk.Disk) error {
	if i := slices.IndexFunc(disks, func(d disk.Disk) bool { return d.PV != "" && d.Error != "" }); i >= 0 {
		return fmt.Errorf("it may be on %s, which cannot be read: %s", disks[i].Path(), disks[i].Error)
	}
	return nil
}

func (a Activator) growVolume(ctx context.Context, volume disk.Disk, disks []disk.Disk) {
	member := disks[slices.IndexFunc(disks, func(d disk.Disk) bool { return d.Name == volume.LV.On[0] })]
	if err := a.stack().Grow(ctx, volume, member); err != nil {
		a.Log.WithError(err).Warn("the OSD's volume could not grow into its larger disk")
	}
}

// unlock uses a mapping that a pod of Rook's has left, unless the device has outgrown it. Otherwise it opens the device with
// the volume key, which it keeps for the container's next start: by then the passphrase may be rotated, or its store sealed.
func (a Activator) unlock(ctx context.Context, d disk.Disk, name string, passphrase func() (string, error), to *Devices) (string, error) {
	mapping, open, err := a.stack().Opened(d.Name)
	if err != nil {
		return "", err
	}
	keyFile := filepath.Join(a.KeyDir, path.Base("/"+d.LUKS.UUID))
	if _, err = os.Stat(keyFile); errors.Is(err, fs.ErrNotExist) {
		var text string
		if text, err = passphrase(); err == nil {
			err = a.stack().SaveVolumeKey(ctx, d.Name, text, keyFile)
		}
	}
	switch {
	case err != nil && open: // it is not tethered, since it may be the last way to the data
		a.Log.WithError(err).Error("the device is open now, and would not open again")
		return mapping.Device, nil
	case err != nil:
		return "", err
	case !open || a.Host.InspectOne(mapping.Device).Size+2*disk.LUKSHeaderSize < d.Size:
		if err := a.stack().Close(ctx, d.Name); err != nil {
			return "", err
		}
		if mapping, err = a.stack().Open(ctx, d, name, blockdev.Key{VolumeKeyFile: keyFile}); err != nil {
			return "", err
		}
	}
	tether, err := a.stack().Tether(ctx, mapping)
	if err == nil {
		to.Tethers = append(to.Tethers, tether)
	}
	return mapping.Device, err
}

func deliveredPassphrase(context.Context) (string, error) {
	text, err := os.ReadFile(osdkey.Path)
	if err != nil {
		return "", fmt.Errorf("the pod was given no passphrase: %w", err)
	}
	return string(text), nil
}

// passphraseFromMons asks as ceph-volume does. The key in the volume's tags is not used, since Rook rotates past it.
func (a Activator) passphraseFromMons(ctx context.Context) (string, error) {
	keyring := path.Join(cephpod.KeyringDir, cephpod.LockboxFile)
	if _, err := os.Stat(keyring); err != nil {
		return "", fmt.Errorf("the OSD is encrypted, and the operator has found no config-key %s in the mons: "+
			"restore it from the identity export", osdkey.MonKey(a.UUID))
	}
	text, err := a.Exec(ctx, blockdev.Command{Program: "ceph", Args: []string{
		"config-key", "get", osdkey.MonKey(a.UUID), "--name", ceph.LockboxEntity(a.UUID), "--keyring", keyring,
		"--mon-host", os.Getenv("ROOK_CEPH_MON_HOST"), "--connect-timeout", "150",
	}})
	if err != nil {
		return "", fmt.Errorf("ask the mons for the passphrase: %w", err)
	}
	return strings.TrimSpace(text), nil
}
