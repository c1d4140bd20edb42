package rados

/*
#include <stdlib.h>

static int mds_create(void *f, void **mount, void *cluster) { return ((int (*)(void **, void *))f)(mount, cluster); }
static int mds_call(void *f, void *mount) { return ((int (*)(void *))f)(mount); }
static int mds_command(void *f, void *mount, char *mds, char *command, char **out, size_t *outlen, char **message, size_t *messagelen) {
	return ((int (*)(void *, char *, char **, size_t, char *, size_t, char **, size_t *, char **, size_t *))f)(
		mount, mds, &command, 1, "", 0, out, outlen, message, messagelen);
}
*/
import "C"

import (
	"context"
	"fmt"
	"strconv"
	"syscall"
	"unsafe"

	librados "github.com/ceph/go-ceph/rados"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
)

var _ ceph.Teller = (*conn)(nil)

// Tell implements ceph.Teller.
func (c *conn) Tell(ctx context.Context, daemonType, id string, command []byte) ([]byte, error) {
	const name = "tell"
	return call(ctx, c, name, func(cluster *librados.Conn) (output []byte, err error) {
		var message string
		switch osd, notNumber := strconv.Atoi(id); {
		case daemonType == "mon":
			output, message, err = cluster.MonCommandTarget(id, [][]byte{command})
		case daemonType == "mgr":
			output, message, err = cluster.MgrCommand([][]byte{command})
		case daemonType == "osd" && notNumber == nil:
			output, message, err = cluster.OsdCommand(osd, [][]byte{command})
		case daemonType == "mds":
			// libcephfs waits for ever, so an MDS that hangs must not be given one slot after another.
			if _, busy := c.mounted.LoadOrStore("mds/"+id, true); busy {
				return nil, ceph.NewError(name, syscall.ETIMEDOUT, "the last command has no answer yet")
			}
			defer c.mounted.Delete("mds/" + id)
			output, message, err = tellMDS(cluster, id, command)
		default:
			err = fmt.Errorf("there is no way to %s.%s", daemonType, id)
		}
		return output, translate(name, message, err)
	})
}

// tellMDS needs a client of libcephfs, but no mount.
func tellMDS(cluster *librados.Conn, id string, command []byte) (output []byte, message string, err error) {
	lib, err := loadLibcephfs()
	if err != nil {
		return nil, "", err
	}
	var client unsafe.Pointer
	if err := resultOf(C.mds_create(lib.create, &client, unsafe.Pointer(cluster.Cluster()))); err != nil {
		return nil, "", err
	}
	defer C.mds_call(lib.release, client)
	if err := resultOf(C.mds_call(lib.initialise, client)); err != nil {
		return nil, "", err
	}
	mds, text := C.CString(id), C.CString(string(command))
	var out, note *C.char
	var outLength, noteLength C.size_t
	defer func() {
		for _, buffer := range []*C.char{mds, text, out, note} {
			C.free(unsafe.Pointer(buffer))
		}
	}()
	code := C.mds_command(lib.mdsCommand, client, mds, text, &out, &outLength, &note, &noteLength)
	return C.GoBytes(unsafe.Pointer(out), C.int(outLength)), C.GoStringN(note, C.int(noteLength)), resultOf(code)
}
