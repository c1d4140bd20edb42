package rados

import (
	"context"
	"path"
	"syscall"

	librados "github.com/ceph/go-ceph/rados"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
)

const snapshotDir = ".snap"

// mounted is call for work on one filesystem. The work's context ends when the caller stops waiting.
func mounted[T any](ctx context.Context, c *conn, name, filesystem string, work func(context.Context, *mount) (T, error)) (T, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	return call(ctx, c, "mount", func(cluster *librados.Conn) (result T, err error) {
		// No timeout ends a request to an MDS, so retries would take up every slot.
		if _, stuck := c.mounted.LoadOrStore(filesystem, true); stuck {
			return result, ceph.NewError("mount", syscall.ETIMEDOUT, "the MDSs of "+filesystem+" have not answered an earlier request")
		}
		defer c.mounted.Delete(filesystem)
		m, err := mountRoot(cluster, filesystem)
		if err != nil {
			return result, translate("mount", "filesystem "+filesystem, err)
		}
		defer m.close()
		result, err = work(ctx, m)
		return result, translate(name, "filesystem "+filesystem, err)
	})
}

// SurveyFiles implements ceph.Objects.
func (c *conn) SurveyFiles(ctx context.Context, filesystem string, limit int, wanted func(string) bool) (ceph.Files, error) {
	return mounted(ctx, c, "list files", filesystem, func(ctx context.Context, m *mount) (ceph.Files, error) {
		return m.survey(ctx, limit, wanted)
	})
}

func (m *mount) survey(ctx context.Context, limit int, wanted func(string) bool) (files ceph.Files, err error) {
	for dirs := []string{"/"}; len(dirs) > 0 && len(files.Paths) < limit; dirs = dirs[1:] {
		if err := ctx.Err(); err != nil {
			return files, err
		}
		dir := dirs[0]
		err := m.eachEntry(dir, func(name string, isDir bool) bool {
			switch entry := path.Join(dir, name); {
			case !wanted(entry):
			case isDir:
				dirs = append(dirs, entry)
			default:
				files.Paths = append(files.Paths, entry)
			}
			return len(files.Paths) < limit
		})
		if err != nil {
			return files, err
		}
		snapshots, err := m.snapshotNames(dir)
		if err != nil {
			return files, err
		}
		for _, name := range snapshots {
			files.Snapshots = append(files.Snapshots, path.Join(dir, snapshotDir, name))
		}
	}
	if files.Count, err = m.total("ceph.dir.rfiles"); err == nil {
		files.Bytes, err = m.total("ceph.dir.rbytes")
	}
	return files, err
}
