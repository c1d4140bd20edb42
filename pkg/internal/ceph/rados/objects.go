package rados

// #cgo LDFLAGS: -lrados
// #include <rados/librados.h>
import "C"

import (
	"context"
	"errors"
	"syscall"

	librados "github.com/ceph/go-ceph/rados"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
)

// rbdValidated is what librbd keeps in rbd_info once it has found a pool fit for images. Linking librbd would cost
// every operator memory, so corvid writes and reads its few objects itself, and the contract holds them to the rbd tool.
const rbdValidated = "overwrite validated"

var _ ceph.Objects = (*conn)(nil)

// inPool is call for work on one pool.
func inPool[T any](ctx context.Context, c *conn, name, pool string, work func(*librados.IOContext) (T, error)) (T, error) {
	return call(ctx, c, name, func(cluster *librados.Conn) (result T, err error) {
		// An older map may lack the pool, or have an earlier one of its name.
		if err := cluster.WaitForLatestOSDMap(); err != nil {
			return result, translate(name, "", err)
		}
		ioctx, err := cluster.OpenIOContext(pool)
		if err != nil {
			return result, translate(name, "open pool "+pool, err)
		}
		defer ioctx.Destroy()
		// A write to a full pool then fails at once, where it would wait for room.
		C.rados_set_pool_full_try(C.rados_ioctx_t(ioctx.Pointer()))
		result, err = work(ioctx)
		return result, translate(name, "pool "+pool, err)
	})
}

// OmapKeys implements ceph.Objects.
func (c *conn) OmapKeys(ctx context.Context, object ceph.Object, prefix string, limit int) ([]string, error) {
	return inPool(ctx, c, "listomapkeys", object.Pool, func(ioctx *librados.IOContext) (keys []string, err error) {
		ioctx.SetNamespace(object.Namespace)
		if _, err := ioctx.Stat(object.Name); errors.Is(err, librados.ErrNotFound) {
			return nil, nil
		} else if err != nil {
			return nil, err
		}
		// An OSD gives about a thousand at a time.
		for after, had := "", -1; err == nil && had < len(keys) && len(keys) < limit; {
			had = len(keys)
			err = ioctx.ListOmapValues(object.Name, after, prefix, int64(limit-had), func(key string, _ []byte) {
				keys, after = append(keys, key), key
			})
		}
		return keys, err
	})
}

// FindObjects implements ceph.Objects.
func (c *conn) FindObjects(ctx context.Context, pool string, limit int, match func(ceph.Object) bool) ([]ceph.Object, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	return inPool(ctx, c, "list objects", pool, func(ioctx *librados.IOContext) (objects []ceph.Object, err error) {
		ioctx.SetNamespace(librados.AllNamespaces)
		iter, err := ioctx.Iter()
		if err != nil {
			return nil, err
		}
		defer iter.Close()
		for len(objects) < limit && iter.Next() {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			if object := (ceph.Object{Pool: pool, Namespace: iter.Namespace(), Name: iter.Value()}); match(object) {
				objects = append(objects, object)
			}
		}
		return objects, iter.Err()
	})
}

// InitRBD implements ceph.Objects. Left to the first images, this step can deadlock when several are made at once.
func (c *conn) InitRBD(ctx context.Context, pool string) error {
	_, err := inPool(ctx, c, "rbd pool init", pool, func(ioctx *librados.IOContext) (none struct{}, err error) {
		info := make([]byte, len(rbdValidated))
		n, err := ioctx.Read("rbd_info", info, 0)
		if (err != nil && !errors.Is(err, librados.ErrNotFound)) || string(info[:n]) == rbdValidated {
			return none, err
		}
		if err := enableImageSnapshots(ioctx); err != nil {
			return none, err
		}
		if err := ioctx.Create("rbd_trash", librados.CreateIdempotent); err != nil {
			return none, err
		}
		return none, ioctx.WriteFull("rbd_info", []byte(rbdValidated))
	})
	return err
}

// enableImageSnapshots makes and removes a self-managed snapshot, after which Ceph refuses the pool snapshots
// that would rule out those of images. go-ceph has no call for this.
func enableImageSnapshots(ioctx *librados.IOContext) error {
	handle := C.rados_ioctx_t(ioctx.Pointer())
	var snapshot C.rados_snap_t
	code := C.rados_ioctx_selfmanaged_snap_create(handle, &snapshot)
	if code == 0 {
		code = C.rados_ioctx_selfmanaged_snap_remove(handle, snapshot)
	}
	if code < 0 {
		return errno(code)
	}
	return nil
}

// errno is a result of librados in the form that translate reads.
type errno int

func (e errno) Error() string  { return syscall.Errno(-e).Error() }
func (e errno) ErrorCode() int { return int(e) }
