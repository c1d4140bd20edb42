package blocktest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/google/uuid"

	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
)

// The key slots lie in the header's second block, as JSON.
const slotsAt, slotsSize = 4096, 4096

type wrongPassphrase struct{}

func (wrongPassphrase) Error() string { return "no key available with this passphrase" }

func (wrongPassphrase) ExitCode() int { return 2 }

// ErrWrongPassphrase has cryptsetup's exit code for that.
var ErrWrongPassphrase error = wrongPassphrase{}

// Slots returns the passphrases of a LUKS device, by key slot.
func Slots(path string) (slots map[int]string, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	block := make([]byte, slotsSize)
	_, err = file.ReadAt(block, slotsAt)
	if err := errors.Join(err, file.Close()); err != nil {
		return nil, err
	}
	err = json.Unmarshal(bytes.TrimRight(block, "\x00"), &slots)
	return slots, err
}

// SetSlots replaces them.
func SetSlots(path string, slots map[int]string) error {
	text, err := json.Marshal(slots)
	return errors.Join(err, writeField(path, slotsAt, slotsSize, string(text)))
}

func writeField(path string, offset int64, size int, text string) error {
	if len(text) >= size {
		return fmt.Errorf("%q is too long for its field", text)
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	_, err = file.WriteAt(append([]byte(text), make([]byte, size-len(text))...), offset)
	return errors.Join(err, file.Close())
}

func writeLabels(path string, c call) error {
	return errors.Join(writeField(path, 24, 48, c.flag("--label")), writeField(path, 208, 48, c.flag("--subsystem")))
}

func (n *Node) cryptsetup(c call, stdin string) error {
	path := c.operands[0]
	if c.command == "luksFormat" {
		return errors.Join(writeField(path, 0, 24, "LUKS\xba\xbe\x00\x02"), writeField(path, 168, 40, uuid.NewString()),
			writeLabels(path, c), SetSlots(path, map[int]string{0: stdin}))
	}
	d := disk.Probe(path, disk.Disk{})
	if d.LUKS == nil {
		return fmt.Errorf("device %s is not a valid LUKS device", path)
	}
	if c.command == "config" {
		return writeLabels(path, c)
	}
	slots, err := Slots(path)
	if err != nil {
		return err
	}
	if c.command == "luksAddKey" || c.command == "luksRemoveKey" {
		return changeSlots(path, c, slots, stdin)
	}
	volumeKey, keyFile := "volume key of "+d.LUKS.UUID, c.flag("--master-key-file")
	if c.command == "open" { // as cryptsetup 2.8, which does not read the file by its old flag
		keyFile = c.flag("--volume-key-file")
	}
	if given, _ := os.ReadFile(keyFile); string(given) != volumeKey && !slices.Contains(slices.Collect(maps.Values(slots)), stdin) {
		return ErrWrongPassphrase
	}
	switch below := filepath.Base(path); {
	case c.command == "luksDump":
		return os.WriteFile(keyFile, []byte(volumeKey), 0o400)
	case c.command != "open":
		return fmt.Errorf("the fake has no cryptsetup %s", c.command)
	case c.has("--test-passphrase"):
		return nil
	case len(n.Holders(below)) > 0:
		return fmt.Errorf("cannot use device %s which is in use", path)
	default:
		return n.mapOnto(below, c.operands[1], "CRYPT-LUKS2-"+d.LUKS.UUID, n.contents(d.LUKS.UUID), int64(d.Size)-disk.LUKSHeaderSize)
	}
}
