package rados

// #include <stdlib.h>
// #include <rados/librados.h>
import "C"

import (
	"context"
	"errors"
	"unsafe"

	librados "github.com/ceph/go-ceph/rados"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
)

var _ ceph.RBDIndex = (*conn)(nil)

// CallRBD implements ceph.RBDIndex.
func (c *conn) CallRBD(ctx context.Context, object ceph.Object, method string, input []byte) error {
	_, err := inPool(ctx, c, "rbd "+method, object.Pool, func(ioctx *librados.IOContext) (none struct{}, err error) {
		ioctx.SetNamespace(object.Namespace)
		name, class, function, in := C.CString(object.Name), C.CString("rbd"), C.CString(method), (*C.char)(C.CBytes(input))
		op := C.rados_create_write_op()
		defer func() {
			C.rados_release_write_op(op)
			for _, buffer := range []*C.char{name, class, function, in} {
				C.free(unsafe.Pointer(buffer))
			}
		}()
		C.rados_write_op_exec(op, class, function, in, C.size_t(len(input)), nil)
		return none, resultOf(C.rados_write_op_operate(op, C.rados_ioctx_t(ioctx.Pointer()), name, nil, 0))
	})
	return err
}

// ReadStart implements ceph.RBDIndex.
func (c *conn) ReadStart(ctx context.Context, object ceph.Object, length int) ([]byte, error) {
	return inPool(ctx, c, "read", object.Pool, func(ioctx *librados.IOContext) ([]byte, error) {
		ioctx.SetNamespace(object.Namespace)
		data := make([]byte, length)
		n, err := ioctx.Read(object.Name, data, 0)
		return data[:n], err
	})
}

// RemoveObject implements ceph.RBDIndex.
func (c *conn) RemoveObject(ctx context.Context, object ceph.Object) error {
	_, err := inPool(ctx, c, "remove", object.Pool, func(ioctx *librados.IOContext) (none struct{}, err error) {
		ioctx.SetNamespace(object.Namespace)
		if err := ioctx.Delete(object.Name); !errors.Is(err, librados.ErrNotFound) {
			return none, err
		}
		return none, nil
	})
	return err
}
