package onhost

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/corvid-operator/corvid/pkg/internal/protocol/blockdev"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdkey"
)

// mostKeySlots is LUKS2's limit.
const mostKeySlots = 32

// SettleKeySlots makes the current and the next passphrase open each of an OSD's LUKS devices, and takes the obsolete one off.
// It can be killed at any point and run again. It leaves all other slots alone, such as one for an admin's own passphrase.
//
// Proof, for the removal: the current passphrase, which is another, has just opened every device.
func SettleKeySlots(ctx context.Context, exec blockdev.Exec, paths []string, held osdkey.Passphrases) error {
	if held[osdkey.Current] == "" {
		return errors.New("the key store has no current passphrase; restore it")
	}
	for _, path := range paths {
		for _, slot := range []osdkey.Slot{osdkey.Current, osdkey.Next} {
			if err := (keySlots{exec, path}).admit(ctx, held[slot], held); err != nil {
				return err
			}
		}
	}
	if held.Obsolete() == "" {
		return nil
	}
	for _, path := range paths {
		if err := (keySlots{exec, path}).remove(ctx, held.Obsolete()); err != nil {
			return err
		}
	}
	return nil
}

type keySlots struct {
	exec blockdev.Exec
	path string
}

func (k keySlots) cryptsetup(ctx context.Context, stdin string, args ...string) error {
	_, err := k.exec(ctx, blockdev.Command{Program: "cryptsetup", Args: args, Stdin: stdin})
	return err
}

func (k keySlots) opens(ctx context.Context, passphrase string) (bool, error) {
	const wrongPassphrase = 2
	if passphrase == "" {
		return false, nil
	}
	err := k.cryptsetup(ctx, passphrase, "open", "--test-passphrase", "--key-file", "-", k.path)
	var exit interface{ ExitCode() int }
	if errors.As(err, &exit) && exit.ExitCode() == wrongPassphrase {
		return false, nil
	}
	return err == nil, err
}

// admit gives a passphrase a slot, on the authority of any that is held.
func (k keySlots) admit(ctx context.Context, passphrase string, held osdkey.Passphrases) error {
	if opens, err := k.opens(ctx, passphrase); opens || err != nil || passphrase == "" {
		return err
	}
	for _, slot := range osdkey.Slots {
		if opens, err := k.opens(ctx, held[slot]); err != nil {
			return err
		} else if !opens {
			continue
		}
		// Both come on the standard input, so that no file can change between the check and the write.
		err := k.cryptsetup(ctx, held[slot]+passphrase, slices.Concat([]string{"luksAddKey", "--batch-mode"}, blockdev.KDF, []string{
			"--key-file", "-", "--keyfile-size", strconv.Itoa(len(held[slot])), "--new-keyfile-size", strconv.Itoa(len(passphrase)),
			k.path, "-",
		})...)
		if err != nil {
			return err
		}
		if opens, err := k.opens(ctx, passphrase); opens || err != nil {
			return err
		}
		return fmt.Errorf("a passphrase that was just added does not open %s; check the disk", k.path)
	}
	return &Refusal{Act: "change the key slots of " + k.path,
		Objection: "no stored passphrase opens it; put the right one in the key store"}
}

// remove goes on until the passphrase opens nothing, since a rotation of Rook's may have left it in two slots.
func (k keySlots) remove(ctx context.Context, passphrase string) error {
	for range mostKeySlots {
		if opens, err := k.opens(ctx, passphrase); !opens {
			return err
		}
		if err := k.cryptsetup(ctx, passphrase, "luksRemoveKey", "--batch-mode", "--key-file", "-", k.path); err != nil {
			return err
		}
	}
	return fmt.Errorf("the old passphrase still opens %s; check the disk", k.path)
}
