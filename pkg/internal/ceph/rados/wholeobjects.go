package rados

import (
	"bytes"
	"context"
	"errors"
	"syscall"
	"time"

	librados "github.com/ceph/go-ceph/rados"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
)

const (
	// mostOmapKeys is more than NFS-Ganesha reads of its grace database.
	mostOmapKeys = 1024
	// A watcher that has died is waited for this long. It reads the object afresh when it is back.
	notifyTimeout = 2 * time.Second
)

// ReadObject implements ceph.WholeObjects.
func (c *conn) ReadObject(ctx context.Context, object ceph.Object) (ceph.Content, error) {
	return inPool(ctx, c, "read "+object.Name, object.Pool, func(ioctx *librados.IOContext) (ceph.Content, error) {
		ioctx.SetNamespace(object.Namespace)
		stat, err := ioctx.Stat(object.Name)
		for size := 2*stat.Size + 4096; err == nil; size *= 2 {
			var content ceph.Content
			if content, err = readUpTo(ioctx, object.Name, size); err == nil && uint64(len(content.Data)) < size {
				return content, nil
			}
		}
		if errors.Is(err, librados.ErrNotFound) {
			err = nil
		}
		return ceph.Content{}, err
	})
}

// readUpTo reads the data and the omap of one version.
func readUpTo(ioctx *librados.IOContext, name string, size uint64) (content ceph.Content, err error) {
	op, buffer := librados.CreateReadOp(), make([]byte, size)
	defer op.Release()
	read, omap := op.Read(0, buffer), op.GetOmapValues("", "", mostOmapKeys)
	if err := op.Operate(ioctx, name, librados.OperationNoFlag); err != nil {
		return content, err
	}
	if omap.More() {
		return content, errno(-int(syscall.E2BIG))
	}
	content = ceph.Content{Data: buffer[:read.BytesRead], Omap: map[string][]byte{}}
	for {
		entry, err := omap.Next()
		if err != nil {
			return content, err
		}
		if entry == nil {
			content.Version, err = ioctx.GetLastVersion()
			return content, err
		}
		content.Omap[entry.Key] = entry.Value
	}
}

// SwapObject implements ceph.WholeObjects.
func (c *conn) SwapObject(ctx context.Context, object ceph.Object, old, next ceph.Content, notify bool) error {
	_, err := inPool(ctx, c, "write "+object.Name, object.Pool, func(ioctx *librados.IOContext) (none struct{}, err error) {
		ioctx.SetNamespace(object.Namespace)
		op := librados.CreateWriteOp()
		defer op.Release()
		if old.Version == 0 {
			op.Create(librados.CreateExclusive)
		} else {
			op.AssertExists()
			op.AssertVersion(old.Version)
		}
		if len(next.Data) > 0 && !bytes.Equal(old.Data, next.Data) {
			op.WriteFull(next.Data)
		}
		if len(old.Omap) > 0 {
			op.CleanOmap()
		}
		if len(next.Omap) > 0 {
			op.SetOmap(next.Omap)
		}
		err = op.Operate(ioctx, object.Name, librados.OperationNoFlag)
		if hasCode(err, syscall.EEXIST, syscall.ENOENT, syscall.ERANGE, syscall.EOVERFLOW) {
			return none, errno(-int(syscall.EAGAIN))
		}
		if err == nil && notify {
			_, _, _ = ioctx.NotifyWithTimeout(object.Name, nil, notifyTimeout)
		}
		return none, err
	})
	return err
}

func hasCode(err error, errnos ...syscall.Errno) bool {
	err = translate("", "", err)
	for _, wanted := range errnos {
		if errors.Is(err, wanted) {
			return true
		}
	}
	return false
}
