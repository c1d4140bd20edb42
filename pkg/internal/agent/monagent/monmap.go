package monagent

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/corvid-operator/corvid/pkg/internal/guard/onhost"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/monpod"
)

var (
	fsidLine   = regexp.MustCompile(`(?m)^fsid (\S+)$`)
	memberLine = regexp.MustCompile(`(?m)^\d+: \S+ mon\.([^\s;]+)`)
)

// monmap is a store's monmap, taken out into a file.
type monmap struct {
	file, fsid string
	mons       []string
}

// offline runs ceph-mon on the stopped store. It runs as root, since the store may not be ours to hand over.
func (s store) offline(ctx context.Context, action string) error {
	_, err := s.run(ctx, "ceph-mon", "--id=offline", "--foreground", "--no-mon-config", "--log-file=", "--mon-data="+s.dir, action)
	return err
}

func (s store) extractMonmap(ctx context.Context, scratch string) (monmap, error) {
	m := monmap{file: filepath.Join(scratch, "monmap")}
	if err := s.offline(ctx, "--extract-monmap="+m.file); err != nil {
		return m, err
	}
	printed, err := s.run(ctx, "monmaptool", "--print", m.file)
	if err != nil {
		return m, err
	}
	match := fsidLine.FindStringSubmatch(printed)
	if match == nil {
		return m, errors.New("monmaptool prints no fsid for the store's monmap")
	}
	m.fsid = match[1]
	for _, member := range memberLine.FindAllStringSubmatch(printed, -1) {
		m.mons = append(m.mons, member[1])
	}
	return m, nil
}

// isolate makes a mon the only one of its monmap. It can be run again, and keeps its first copy of the store.
func (s store) isolate(ctx context.Context, id, backup string) error {
	if _, err := os.Stat(filepath.Join(s.dir, monpod.Database)); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%w: choose another mon", monpod.ErrNoStore)
	}
	if err := onhost.CheckStoreIsFree(s.dir); err != nil {
		return err
	}
	return s.withScratch(func(scratch string) error {
		if err := s.backUp(scratch, backup); err != nil {
			return fmt.Errorf("save a copy of the store: %w", err)
		}
		m, err := s.extractMonmap(ctx, scratch)
		switch {
		case err != nil:
			return err
		case m.fsid != s.fsid:
			return fmt.Errorf("the store is of cluster %s and not of %s", m.fsid, s.fsid)
		case !slices.Contains(m.mons, id):
			return fmt.Errorf("mon %s is not in its own monmap, so it never joined: choose another mon", id)
		case len(m.mons) == 1:
			return nil
		}
		args := []string{m.file}
		for _, other := range slices.DeleteFunc(m.mons, func(name string) bool { return name == id }) {
			args = append(args, "--rm", other)
		}
		if _, err := s.run(ctx, "monmaptool", args...); err != nil {
			return err
		}
		return onhost.InjectMonmap(s.dir, backup, m.file, func(flag string) error { return s.offline(ctx, flag) })
	})
}

// backUp gives the copy its name last, so that a copy that has a name is whole.
func (s store) backUp(scratch, name string) error {
	if !filepath.IsLocal(name) || name != filepath.Base(name) || name == "." || name == monpod.Database {
		return fmt.Errorf("%q is not a name for a new directory", name)
	}
	target, partial := filepath.Join(s.dir, name), filepath.Join(scratch, "copy")
	if _, err := os.Stat(target); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	// The copy holds every key of the cluster.
	if err := os.Mkdir(partial, 0o700); err != nil {
		return err
	}
	if err := os.CopyFS(partial, os.DirFS(filepath.Join(s.dir, monpod.Database))); err != nil {
		return err
	}
	err := filepath.WalkDir(partial, func(path string, _ fs.DirEntry, err error) error { return errors.Join(err, flush(path)) })
	if err != nil {
		return err
	}
	return errors.Join(os.Rename(partial, target), flush(s.dir))
}
