package rados

import (
	"context"
	"path"
	"strings"
	"syscall"

	librados "github.com/ceph/go-ceph/rados"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
)

const snapshotDir = ".snap"

// SurveyFiles implements ceph.Objects.
func (c *conn) SurveyFiles(ctx context.Context, filesystem string, limit int, wanted func(string) bool) (ceph.Files, error) {
	const name = "mount"
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	return call(ctx, c, name, func(cluster *librados.Conn) (ceph.Files, error) {
		// No timeout ends a request to an MDS, so retries would take up every slot.
		if _, stuck := c.mounted.LoadOrStore(filesystem, true); stuck {
			return ceph.Files{}, ceph.NewError(name, syscall.ETIMEDOUT, "the MDSs of "+filesystem+" have not answered an earlier request")
		}
		defer c.mounted.Delete(filesystem)
		m, err := mountRoot(cluster, filesystem)
		if err != nil {
			return ceph.Files{}, translate(name, "filesystem "+filesystem, err)
		}
		defer m.close()
		files, err := m.survey(ctx, limit, wanted)
		return files, translate("list files", "filesystem "+filesystem, err)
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
		// A directory also lists the snapshots of those above it, as _name_inode.
		err = m.eachEntry(path.Join(dir, snapshotDir), func(name string, _ bool) bool {
			if !strings.HasPrefix(name, "_") {
				files.Snapshots = append(files.Snapshots, path.Join(dir, snapshotDir, name))
			}
			return true
		})
		if err != nil {
			return files, err
		}
	}
	if files.Count, err = m.total("ceph.dir.rfiles"); err == nil {
		files.Bytes, err = m.total("ceph.dir.rbytes")
	}
	return files, err
}
