package monagent

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/guard/onhost"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/monpod"
)

func (s store) owner(ctx context.Context) (fsid string, marked bool, err error) {
	mark, err := os.ReadFile(filepath.Join(s.dir, monpod.FSIDFile))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", false, err
	}
	if fsid = strings.TrimSpace(string(mark)); fsid != "" {
		return fsid, true, nil
	}
	// A store that Rook made has no mark.
	err = s.withScratch(func(scratch string) error {
		found, err := s.extractMonmap(ctx, scratch)
		fsid = found.fsid
		return err
	})
	return fsid, false, err
}

// adopt makes sure that an existing store is this cluster's, which ceph-mon does not check.
func (s store) adopt(ctx context.Context) error {
	if err := onhost.CheckStoreIsFree(s.dir); err != nil {
		return err
	}
	fsid, marked, err := s.owner(ctx)
	if err != nil {
		return err
	}
	if fsid != s.fsid {
		return fmt.Errorf("%s holds the store of cluster %s and not of %s, and is left alone: "+
			"restore that cluster's identity, or move the store away", s.dir, fsid, s.fsid)
	}
	if !marked {
		if err := s.mark(); err != nil {
			return err
		}
	}
	if err := s.refreshKey(); err != nil {
		return err
	}
	return s.own(s.dir)
}

// refreshKey lets a mon in that was down while the mons' key was rotated: it reads the store's copy alone.
func (s store) refreshKey() error {
	mounted, err := os.ReadFile(s.keyring)
	if err != nil {
		return err
	}
	keyring, err := ceph.ParseKeyring(string(mounted))
	if err != nil {
		return err
	}
	own, found := keyring.Find(ceph.MonEntity)
	if !found {
		return fmt.Errorf("%s has no key for %s", s.keyring, ceph.MonEntity)
	}
	text, err := ceph.Keyring{own}.Format()
	if err != nil {
		return err
	}
	return onhost.ReplaceMonKeyring(s.dir, s.fsid, text)
}
