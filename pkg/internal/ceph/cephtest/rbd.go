package cephtest

import (
	"context"
	"maps"
	"slices"
	"strings"
	"syscall"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
)

var _ ceph.RBDIndex = (*conn)(nil)

func init() {
	register("rbd task add remove", handler{write: true, mgr: true, run: removeImage("image_spec", "rbd_directory", "name_")})
	register("rbd task add trash remove", handler{write: true, mgr: true, run: removeImage("image_id_spec", "rbd_trash", "id_")})
}

// AddImage lists an image in a pool that exists. Its id is its name.
func (s *State) AddImage(image ceph.ImageSpec) {
	objects, list := s.PoolData(image.Pool).Objects, image.Namespace+"/rbd_directory"
	objects[list] = append(objects[list], "name_"+image.Name)
}

func dropKey(objects map[string][]string, object, key string) bool {
	at := slices.Index(objects[object], key)
	if at >= 0 {
		objects[object] = slices.Delete(objects[object], at, at+1)
	}
	return at >= 0
}

// removeImage finishes the mgr's task at once.
func removeImage(argument, list, prefix string) func(*State, request) (any, error) {
	return func(s *State, r request) (any, error) {
		parts := strings.Split(r.text(argument), "/")
		pool, namespace, name := parts[0], strings.Join(parts[1:len(parts)-1], ""), parts[len(parts)-1]
		if s.OSDMap.Pools[pool] == nil || !dropKey(s.PoolData(pool).Objects, namespace+"/"+list, prefix+name) {
			return nil, r.fail(syscall.ENOENT, "Image %s does not exist", r.text(argument))
		}
		return nil, nil
	}
}

func (n *conn) CallRBD(ctx context.Context, o ceph.Object, method string, input []byte) error {
	var errno syscall.Errno
	err := n.inPool(ctx, "rbd "+method, o.Pool, true, func(data *PoolData) {
		errno = callRBD(data.Objects, o.Namespace+"/"+o.Name, method, input)
	})
	if err == nil && errno != 0 {
		return ceph.NewError("rbd "+method, errno, "pool "+o.Pool)
	}
	return err
}

func callRBD(objects map[string][]string, object, method string, input []byte) syscall.Errno {
	keys, exists := objects[object]
	switch key := "name_" + string(input[min(4, len(input)):]); {
	case method == "namespace_add" && slices.Contains(keys, key):
		return syscall.EEXIST
	case method == "namespace_add":
		objects[object] = append(keys, key)
	case method == "namespace_remove":
		if !dropKey(objects, object, key) {
			return syscall.ENOENT
		}
	case method != "dir_state_set":
		return syscall.EOPNOTSUPP
	case input[0] == 0:
		objects[object] = keys
	case !exists:
		return syscall.ENOENT
	case slices.ContainsFunc(keys, func(key string) bool { return strings.HasPrefix(key, "name_") }):
		return syscall.EBUSY
	}
	return 0
}

// ReadStart knows only the objects that hold an image's id.
func (n *conn) ReadStart(ctx context.Context, o ceph.Object, _ int) (start []byte, err error) {
	err = n.inPool(ctx, "read", o.Pool, false, func(data *PoolData) {
		if name := strings.TrimPrefix(o.Name, "rbd_id."); slices.Contains(data.Objects[o.Namespace+"/rbd_directory"], "name_"+name) {
			start = append([]byte{byte(len(name)), 0, 0, 0}, name...)
		}
	})
	if err == nil && start == nil {
		return nil, ceph.NewError("read", syscall.ENOENT, "pool "+o.Pool)
	}
	return start, err
}

func (n *conn) RemoveObject(ctx context.Context, o ceph.Object) error {
	return n.inPool(ctx, "remove", o.Pool, true, func(data *PoolData) {
		maps.DeleteFunc(data.Objects, func(path string, _ []string) bool { return path == o.Namespace+"/"+o.Name })
	})
}
