package onhost

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"golang.org/x/sys/unix"

	"github.com/corvid-operator/corvid/pkg/internal/protocol/blockdev"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
)

func (o newOSD) makeOnEncryptedClaims(ctx context.Context, parts []disk.Part) error {
	if !o.OnClaims {
		return errors.New("an encrypted OSD on a host must be on LVM, whose tags say where its key is")
	}
	if err := o.claim(parts); err != nil {
		return err
	}
	var mappers []string
	for _, part := range parts {
		device, err := o.holdBlank(part.Name, part.Name)
		if err != nil {
			return err
		}
		flags := []string{"--subsystem", disk.LUKSSubsystem(o.fsid), "--label", o.label(part.Role, 0).LUKSLabel()}
		if err := errors.Join(o.writeHeader(ctx, device, flags...), device.Close()); err != nil {
			return err
		}
		mappers = append(mappers, blockdev.ClaimMapper(o.UUID, part.Role))
	}
	if err := o.mkfsInside(ctx, parts, mappers); err != nil {
		return err
	}
	finished := o.label(disk.RoleData, 0)
	finished.ID, finished.Ready = o.ID, true
	return o.stack().LabelHeader(ctx, o.Data, finished)
}

// writeHeader has cryptsetup make a LUKS header in a file, and copies that with its first block last. Killed while it
// formats a device itself, cryptsetup leaves noise there that nobody could tell from somebody's data.
func (o newOSD) writeHeader(ctx context.Context, device *disk.Device, flags ...string) (err error) {
	header, err := os.CreateTemp("", "luks-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, header.Close(), os.Remove(header.Name())) }()
	if err := header.Truncate(disk.LUKSHeaderSize + 1<<20); err != nil {
		return err
	}
	sector := "512"
	// This is cryptsetup's own choice for a device. A plain file has no answer.
	if physical, _ := unix.IoctlGetUint32(int(device.Fd()), unix.BLKPBSZGET); physical >= 4096 && device.Size%4096 == 0 {
		sector = "4096"
	}
	args := slices.Concat([]string{
		"luksFormat", "--batch-mode", "--type", "luks2", "--key-size", "512", "--sector-size", sector, "--key-file", "-",
		"--offset", fmt.Sprint(disk.LUKSHeaderSize / 512),
	}, blockdev.KDF, flags, []string{header.Name()})
	if _, err := o.Exec(ctx, blockdev.Command{Program: "cryptsetup", Args: args, Stdin: o.secrets.Passphrase}); err != nil {
		return err
	}
	for _, span := range [][2]int64{{disk.LabelSize, disk.LUKSHeaderSize}, {0, disk.LabelSize}} {
		if err := overwrite(device, io.NewSectionReader(header, span[0], span[1]-span[0]), span[0], span[1]); err != nil {
			return err
		}
	}
	return nil
}

// mkfsInside opens the parts, whose headers are new, makes the store in them and closes them.
func (o newOSD) mkfsInside(ctx context.Context, parts []disk.Part, mappers []string) (err error) {
	inside := slices.Clone(parts)
	for i, part := range parts {
		defer func() { err = errors.Join(err, o.stack().Close(ctx, part.Name)) }()
		mapping, err := o.stack().Open(ctx, o.Host.InspectOne(part.Name), mappers[i], blockdev.Key{Passphrase: o.secrets.Passphrase})
		if err != nil {
			return err
		}
		inside[i].Name = mapping.Device
		if err := o.stamp(inside[i]); err != nil {
			return err
		}
	}
	return o.mkfs(ctx, inside)
}

// stamp gives the label of an unfinished OSD to a device that lies within one that is the OSD's already.
func (o newOSD) stamp(part disk.Part) error {
	return withDevice(o.Host.Path(part.Name), func(device *disk.Device) error {
		return writeLabel(device, o.label(part.Role, device.Size))
	})
}
