// Package osdkey says where the passphrases of encrypted OSDs are kept, and how a pod is given them.
// It links no key store's library, so the agent may use it.
package osdkey

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Store keeps passphrases by name. A store that cannot answer returns an error, and never "not found".
// Only package guard may replace or delete.
type Store interface {
	// Get returns "" if the store has no such entry.
	Get(ctx context.Context, name string) (string, error)
	// Create fails if the entry exists.
	Create(ctx context.Context, name, passphrase string) error
	Replace(ctx context.Context, name, passphrase string) error
	// Delete is no error for an entry that is absent.
	Delete(ctx context.Context, name string) error
}

// Prefix and the name of an OSD's data claim make the name of its entry, in any store.
const Prefix = "rook-ceph-osd-encryption-key-"

// MonPrefix starts the config-keys under which ceph-volume has the mons keep the passphrases of OSDs on hosts.
const MonPrefix = "dm-crypt/osd/"

// MonKey is the config-key of one OSD on a host.
func MonKey(uuid string) string { return MonPrefix + uuid + "/luks" }

// ExportedSecret is the Secret in which an identity export carries those, by UUID.
const ExportedSecret = "corvid-osd-passphrases"

// New makes a passphrase. It is the base64 of 256 bits, which every KMIP server takes as an AES key.
func New() string {
	key := make([]byte, 32)
	_, _ = rand.Read(key) // it never fails
	return base64.StdEncoding.EncodeToString(key)
}

// Fingerprint stands for a passphrase without revealing it.
func Fingerprint(passphrase string) string {
	sum := sha256.Sum256([]byte("corvid passphrase\n" + passphrase))
	return hex.EncodeToString(sum[:8])
}

// Slot is the part that a passphrase plays for its claim, and the name of its file in Dir.
type Slot string

// Next and Previous exist only during a rotation.
const (
	Current  Slot = "current"
	Next     Slot = "next"
	Previous Slot = "previous"
)

// Slots lists them all.
var Slots = []Slot{Current, Next, Previous}

// Entry names the slot's entry in a store.
func (s Slot) Entry(claim string) string {
	if s == Current {
		return Prefix + claim
	}
	return Prefix + claim + "-" + string(s)
}

const (
	// Dir is where a pod has its passphrases, in memory.
	Dir = "/etc/corvid-passphrase"
	// Path is the file with the passphrase that opens an OSD's claims.
	Path = Dir + "/" + string(Current)
)

// Passphrases are those of one claim. A slot without an entry is "".
type Passphrases map[Slot]string

// Load reads a claim's entries.
func Load(ctx context.Context, store Store, claim string) (Passphrases, error) {
	held := Passphrases{}
	for _, slot := range Slots {
		var err error
		if held[slot], err = store.Get(ctx, slot.Entry(claim)); err != nil {
			return nil, err
		}
	}
	return held, nil
}

// ReadDir reads the files that a pod was given.
func ReadDir(dir string) (Passphrases, error) {
	held := Passphrases{}
	for _, slot := range Slots {
		text, err := os.ReadFile(filepath.Join(dir, string(slot)))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		held[slot] = string(text)
	}
	return held, nil
}

// Fingerprint changes whenever one of the passphrases does.
func (p Passphrases) Fingerprint() string {
	return Fingerprint(fmt.Sprintf("%q %q %q", p[Current], p[Next], p[Previous]))
}

// Rotating reports whether a rotation has begun and not ended.
func (p Passphrases) Rotating() bool { return p[Next] != "" || p[Previous] != "" }

// Pending reports whether the next passphrase has yet to become the current one.
func (p Passphrases) Pending() bool { return p[Next] != "" && p[Next] != p[Current] }

// Obsolete returns the passphrase that must no longer open the disks, or "".
func (p Passphrases) Obsolete() string {
	if p[Previous] == p[Current] || p[Previous] == p[Next] {
		return ""
	}
	return p[Previous]
}

// String keeps the passphrases out of a log or an error that formats them by mistake.
func (p Passphrases) String() string { return "passphrases " + p.Fingerprint() }

const (
	// RotationApp is the app label of the Jobs that make a disk's key slots agree with the store.
	RotationApp = "corvid-osd-passphrase"
	// AnnotationPassphrases, on such a Job, is the Fingerprint of the Passphrases for which it runs.
	AnnotationPassphrases = "corvid/passphrases"
)
