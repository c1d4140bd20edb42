package rados

/*
#cgo LDFLAGS: -ldl
#include <dirent.h>
#include <dlfcn.h>
#include <stdlib.h>

// Go cannot call through a function pointer. Each of these takes one that dlsym has found.
static int fs_create(void *f, void **mount, void *cluster) { return ((int (*)(void **, void *))f)(mount, cluster); }
static int fs_call(void *f, void *mount) { return ((int (*)(void *))f)(mount); }
static int fs_call_with(void *f, void *mount, void *arg) { return ((int (*)(void *, void *))f)(mount, arg); }
static int fs_opendir(void *f, void *mount, char *path, void **dir) { return ((int (*)(void *, char *, void **))f)(mount, path, dir); }
static int fs_readdir(void *f, void *mount, void *dir, struct dirent *e) { return ((int (*)(void *, void *, void *))f)(mount, dir, e); }
static int fs_getxattr(void *f, void *mount, char *path, char *name, void *value, size_t size) {
	return ((int (*)(void *, char *, char *, void *, size_t))f)(mount, path, name, value, size);
}
static int fs_setxattr(void *f, void *mount, char *path, char *name, void *value, size_t size) {
	return ((int (*)(void *, char *, char *, void *, size_t, int))f)(mount, path, name, value, size, 0);
}
static int fs_removexattr(void *f, void *mount, char *path, char *name) { return ((int (*)(void *, char *, char *))f)(mount, path, name); }
*/
import "C"

import (
	"errors"
	"strconv"
	"sync"
	"unsafe"

	librados "github.com/ceph/go-ceph/rados"
)

// libcephfs holds the few functions that reading a tree or asking an MDS takes. They are seldom needed, so the
// library is loaded then: the operator neither carries it at rest nor needs its headers to be built.
type libcephfs struct {
	create, selectFilesystem, mount, unmount, release, opendir, readdir, closedir, getxattr unsafe.Pointer

	initialise, mdsCommand, setxattr, removexattr unsafe.Pointer
}

var loadLibcephfs = sync.OnceValues(func() (*libcephfs, error) {
	const soname = "libcephfs.so.2"
	file := C.CString(soname)
	defer C.free(unsafe.Pointer(file))
	handle, lib := C.dlopen(file, C.RTLD_NOW), &libcephfs{}
	if handle == nil {
		return nil, errors.New("the operator's image has no usable " + soname + "; build it on a Ceph image")
	}
	for name, function := range map[string]*unsafe.Pointer{
		"ceph_create_from_rados": &lib.create, "ceph_select_filesystem": &lib.selectFilesystem, "ceph_mount": &lib.mount,
		"ceph_unmount": &lib.unmount, "ceph_release": &lib.release, "ceph_getxattr": &lib.getxattr,
		"ceph_opendir": &lib.opendir, "ceph_readdir_r": &lib.readdir, "ceph_closedir": &lib.closedir,
		"ceph_init": &lib.initialise, "ceph_mds_command": &lib.mdsCommand,
		"ceph_setxattr": &lib.setxattr, "ceph_removexattr": &lib.removexattr,
	} {
		symbol := C.CString(name)
		*function = C.dlsym(handle, symbol)
		C.free(unsafe.Pointer(symbol))
		if *function == nil {
			return nil, errors.New(soname + " lacks " + name)
		}
	}
	return lib, nil
})

// mount is one session with a filesystem's MDSs.
type mount struct {
	lib    *libcephfs
	handle unsafe.Pointer
}

func resultOf(code C.int) error {
	if code < 0 {
		return errno(code)
	}
	return nil
}

// mountRoot mounts a filesystem with the connection's key and options.
func mountRoot(cluster *librados.Conn, filesystem string) (*mount, error) {
	lib, err := loadLibcephfs()
	if err != nil {
		return nil, err
	}
	var handle unsafe.Pointer
	if err := resultOf(C.fs_create(lib.create, &handle, unsafe.Pointer(cluster.Cluster()))); err != nil {
		return nil, err
	}
	name, root := unsafe.Pointer(C.CString(filesystem)), unsafe.Pointer(C.CString("/"))
	defer C.free(name)
	defer C.free(root)
	if err = resultOf(C.fs_call_with(lib.selectFilesystem, handle, name)); err == nil {
		err = resultOf(C.fs_call_with(lib.mount, handle, root))
	}
	if err != nil {
		C.fs_call(lib.release, handle)
		return nil, err
	}
	return &mount{lib, handle}, nil
}

func (m *mount) close() {
	C.fs_call(m.lib.unmount, m.handle)
	C.fs_call(m.lib.release, m.handle)
}

// eachEntry calls visit for the entries of a directory, until it returns false.
func (m *mount) eachEntry(path string, visit func(name string, isDir bool) bool) error {
	text := C.CString(path)
	defer C.free(unsafe.Pointer(text))
	var dir unsafe.Pointer
	if err := resultOf(C.fs_opendir(m.lib.opendir, m.handle, text, &dir)); err != nil {
		return err
	}
	defer C.fs_call_with(m.lib.closedir, m.handle, dir)
	var entry C.struct_dirent
	for {
		if code := C.fs_readdir(m.lib.readdir, m.handle, dir, &entry); code <= 0 {
			return resultOf(code)
		}
		if name := C.GoString(&entry.d_name[0]); name != "." && name != ".." && !visit(name, entry.d_type == C.DT_DIR) {
			return nil
		}
	}
}

// attribute reads a short extended attribute.
func (m *mount) attribute(path, attribute string) (string, error) {
	file, name := C.CString(path), C.CString(attribute)
	defer C.free(unsafe.Pointer(file))
	defer C.free(unsafe.Pointer(name))
	var value [128]byte
	size := C.fs_getxattr(m.lib.getxattr, m.handle, file, name, unsafe.Pointer(&value[0]), C.size_t(len(value)))
	if size < 0 {
		return "", errno(size)
	}
	return string(value[:size]), nil
}

// setAttribute removes the attribute if the value is empty.
func (m *mount) setAttribute(path, attribute, value string) error {
	file, name, text := C.CString(path), C.CString(attribute), C.CString(value)
	defer C.free(unsafe.Pointer(file))
	defer C.free(unsafe.Pointer(name))
	defer C.free(unsafe.Pointer(text))
	if value == "" {
		return resultOf(C.fs_removexattr(m.lib.removexattr, m.handle, file, name))
	}
	return resultOf(C.fs_setxattr(m.lib.setxattr, m.handle, file, name, unsafe.Pointer(text), C.size_t(len(value))))
}

// total reads one of the root's recursive statistics, such as ceph.dir.rbytes.
func (m *mount) total(attribute string) (uint64, error) {
	text, err := m.attribute("/", attribute)
	if err != nil {
		return 0, err
	}
	total, err := strconv.ParseInt(text, 10, 64)
	return uint64(max(total, 0)), err
}
