package onhost

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"strings"

	"github.com/corvid-operator/corvid/pkg/internal/protocol/monpod"
)

// withStore calls work while no mon can open the store.
func withStore(dir string, work func(*os.Root) error) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	held := holds{root}
	defer held.release()
	if err := held.store(root, "."); err != nil {
		return err
	}
	return work(root)
}

// CheckStoreIsFree fails with ErrHeld if a mon runs on the store.
func CheckStoreIsFree(dir string) error { return withStore(dir, func(*os.Root) error { return nil }) }

// ReplaceMonKeyring replaces the key with which a mon joins the others.
//
// Proof: no mon runs on the store, and the store is marked as this cluster's.
func ReplaceMonKeyring(dir, fsid, keyring string) error {
	return withStore(dir, func(root *os.Root) error {
		err := prove("replace the keyring in "+dir, func() (string, error) {
			mark, err := root.ReadFile(monpod.FSIDFile)
			if strings.TrimSpace(string(mark)) != fsid {
				return "it is not a store of cluster " + fsid, err
			}
			return "", err
		})
		if err != nil {
			return err
		}
		const draft = "keyring.new"
		file, err := root.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
		if err != nil {
			return err
		}
		_, err = file.WriteString(keyring)
		if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
			return err
		}
		return root.Rename(draft, "keyring")
	})
}

// InjectMonmap replaces a store's monmap with a file's. cephMon runs ceph-mon on the store, with one more flag.
//
// Proof: no mon runs on the store, and a copy of its database lies beside it.
func InjectMonmap(dir, backup, monmap string, cephMon func(flag string) error) error {
	err := withStore(dir, func(root *os.Root) error {
		return prove("replace the monmap in "+dir, func() (string, error) {
			_, err := root.Stat(path.Join(backup, "CURRENT"))
			if errors.Is(err, fs.ErrNotExist) || backup == monpod.Database {
				return backup + " is not a copy of its database; move that away, and run the command again", nil
			}
			return "", err
		})
	})
	if err != nil {
		return err
	}
	// ceph-mon takes the lock itself.
	return cephMon("--inject-monmap=" + monmap)
}
