package keystore

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdkey"
)

// InPod is the Caller that has its credentials, and any Secrets of entries, as files in this directory.
type InPod string

// Credential implements Caller.
func (dir InPod) Credential(ctx context.Context, source osdkey.CredentialSource) (string, error) {
	return dir.Get(ctx, string(source.Credential))
}

// AccountToken implements Caller.
func (dir InPod) AccountToken(ctx context.Context) (string, error) {
	return dir.Get(ctx, string(osdkey.AccountToken))
}

// Secrets implements Caller.
func (dir InPod) Secrets(osdkey.Provider) osdkey.Store { return dir }

// Get reads a file.
func (dir InPod) Get(_ context.Context, name string) (string, error) {
	text, err := os.ReadFile(filepath.Join(string(dir), name))
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return string(text), err
}

var errReadOnly = errors.New("a pod changes no passphrase")

// Create fails.
func (InPod) Create(context.Context, string, string) error { return errReadOnly }

// Replace fails.
func (InPod) Replace(context.Context, string, string) error { return errReadOnly }

// Delete fails.
func (InPod) Delete(context.Context, string) error { return errReadOnly }

// Fetch writes a claim's passphrases to files in dir.
func Fetch(ctx context.Context, store osdkey.Store, claim string, slots []osdkey.Slot, dir string) error {
	for _, slot := range slots {
		passphrase, err := store.Get(ctx, slot.Entry(claim))
		if err != nil {
			return err
		}
		if passphrase == "" && slot == osdkey.Current {
			return fmt.Errorf("the key store has no entry %s; restore it, or correct spec.security.kms", slot.Entry(claim))
		}
		if err := os.WriteFile(filepath.Join(dir, string(slot)), []byte(passphrase), 0o600); err != nil {
			return err
		}
	}
	return nil
}
