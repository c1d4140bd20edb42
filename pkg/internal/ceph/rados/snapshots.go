package rados

import (
	"context"
	"fmt"
	"path"
	"strings"
	"syscall"
	"time"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
)

const mirrorMark = "ceph.mirror.info"

// ListSnapshots implements ceph.MirroredFiles.
func (c *conn) ListSnapshots(ctx context.Context, filesystem string, dirs []string) (map[string][]ceph.DirSnapshot, error) {
	return mounted(ctx, c, "list snapshots", filesystem, func(ctx context.Context, m *mount) (map[string][]ceph.DirSnapshot, error) {
		byDir := map[string][]ceph.DirSnapshot{}
		for _, dir := range dirs {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			var err error
			if byDir[dir], err = m.snapshotsOf(dir); err != nil && !hasCode(err, syscall.ENOENT, syscall.ENOTDIR) {
				return nil, err
			}
		}
		return byDir, nil
	})
}

// snapshotNames leaves out those of the directories above, which are listed as _name_inode.
func (m *mount) snapshotNames(dir string) (names []string, err error) {
	err = m.eachEntry(path.Join(dir, snapshotDir), func(name string, _ bool) bool {
		if !strings.HasPrefix(name, "_") {
			names = append(names, name)
		}
		return true
	})
	return names, err
}

func (m *mount) snapshotsOf(dir string) (snapshots []ceph.DirSnapshot, err error) {
	names, err := m.snapshotNames(dir)
	for _, name := range names {
		born, err := m.attribute(path.Join(dir, snapshotDir, name), "ceph.snap.btime")
		if hasCode(err, syscall.ENOENT, syscall.ESTALE) {
			continue // pruned since it was listed
		} else if err != nil {
			return nil, err
		}
		var seconds, nanoseconds int64
		if _, err := fmt.Sscanf(born, "%d.%d", &seconds, &nanoseconds); err != nil {
			return nil, fmt.Errorf("read the time %q of snapshot %s: %w", born, name, err)
		}
		snapshots = append(snapshots, ceph.DirSnapshot{Name: name, Taken: time.Unix(seconds, nanoseconds)})
	}
	return snapshots, err
}

// EditMirrorMark implements ceph.MirroredFiles.
func (c *conn) EditMirrorMark(ctx context.Context, filesystem string, edit func(string) string) error {
	_, err := mounted(ctx, c, "edit "+mirrorMark, filesystem, func(_ context.Context, m *mount) (none struct{}, err error) {
		mark, err := m.attribute("/", mirrorMark)
		if err != nil && !hasCode(err, syscall.ENODATA) {
			return none, err
		}
		if next := edit(mark); next != mark {
			return none, m.setAttribute("/", mirrorMark, next)
		}
		return none, nil
	})
	return err
}
