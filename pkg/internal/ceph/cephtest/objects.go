package cephtest

import (
	"context"
	"maps"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
)

var _ ceph.Objects = (*conn)(nil)

// PoolIsActive reports whether the pool exists, and all its placement groups serve.
func (s *State) PoolIsActive(name string) bool {
	return s.OSDMap.Pools[name] != nil && !slices.ContainsFunc(s.placementGroups(), func(g placementGroup) bool {
		return g.pool.Name == name && !strings.HasPrefix(g.state(s), "active")
	})
}

// inPool waits, as librados does, until the pool is active.
func (n *conn) inPool(ctx context.Context, name, pool string, write bool, work func(*PoolData)) error {
	call := Call{At: time.Now(), User: n.target.Entity(), Prefix: name, Write: write}
	if n.hook.Before != nil {
		if err := n.hook.Before(call); err != nil {
			return err
		}
	}
	ready := func(s *State) bool { return s.HasQuorum() && (s.OSDMap.Pools[pool] == nil || s.PoolIsActive(pool)) }
	err := n.when(ctx, name, ready, func(s *State) error {
		switch {
		case s.OSDMap.Pools[pool] == nil:
			return ceph.NewError(name, syscall.ENOENT, "open pool "+pool)
		case n.caps["osd"] != "allow *":
			return ceph.NewError(name, syscall.EPERM, "pool "+pool)
		}
		work(s.PoolData(pool))
		return nil
	})
	if err != nil || n.hook.After == nil {
		return err
	}
	return n.hook.After(call)
}

func (n *conn) OmapKeys(ctx context.Context, o ceph.Object, prefix string, limit int) (keys []string, err error) {
	err = n.inPool(ctx, "listomapkeys", o.Pool, false, func(data *PoolData) {
		for _, key := range data.Objects[o.Namespace+"/"+o.Name] {
			if strings.HasPrefix(key, prefix) && len(keys) < limit {
				keys = append(keys, key)
			}
		}
	})
	return keys, err
}

func (n *conn) FindObjects(ctx context.Context, pool string, limit int, match func(ceph.Object) bool) (objects []ceph.Object, err error) {
	err = n.inPool(ctx, "list objects", pool, false, func(data *PoolData) {
		for _, path := range slices.Sorted(maps.Keys(data.Objects)) {
			namespace, name, _ := strings.Cut(path, "/")
			if object := (ceph.Object{Pool: pool, Namespace: namespace, Name: name}); len(objects) < limit && match(object) {
				objects = append(objects, object)
			}
		}
	})
	return objects, err
}

func (n *conn) InitRBD(ctx context.Context, pool string) error {
	return n.inPool(ctx, "rbd pool init", pool, true, func(data *PoolData) {
		for _, name := range []string{"/rbd_info", "/rbd_trash"} {
			data.Objects[name] = slices.Clone(data.Objects[name])
		}
	})
}

// mounted waits, as a mount does, until the filesystem has an active MDS.
func (n *conn) mounted(ctx context.Context, name string, work func(*Filesystem)) error {
	ready := func(s *State) bool {
		fs := s.Filesystems()[name]
		return s.HasQuorum() && (fs == nil || len(fs.Ranks) > 0 && fs.Ranks[0] != 0)
	}
	return n.when(ctx, "mount", ready, func(s *State) error {
		fs := s.Filesystems()[name]
		switch {
		case fs == nil:
			return ceph.NewError("mount", syscall.ENOENT, "filesystem "+name)
		case n.caps["mds"] == "":
			return ceph.NewError("mount", syscall.EPERM, "filesystem "+name)
		}
		work(fs)
		return nil
	})
}

func (n *conn) SurveyFiles(ctx context.Context, name string, limit int, wanted func(string) bool) (files ceph.Files, err error) {
	err = n.mounted(ctx, name, func(fs *Filesystem) {
		for _, path := range slices.Sorted(maps.Keys(fs.Files)) {
			if files.Count, files.Bytes = files.Count+1, files.Bytes+fs.Files[path]; len(files.Paths) < limit && wanted(path) {
				files.Paths = append(files.Paths, path)
			}
		}
		files.Snapshots = slices.Clone(fs.Snapshots)
	})
	return files, err
}
