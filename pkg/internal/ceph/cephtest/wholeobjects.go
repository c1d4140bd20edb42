package cephtest

import (
	"context"
	"maps"
	"slices"
	"syscall"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
)

// Read returns an object by "namespace/name". Objects says which exist, and one that was not stored with Write is empty.
func (d *PoolData) Read(path string) ceph.Content {
	if _, exists := d.Objects[path]; !exists {
		return ceph.Content{}
	}
	content := d.Contents[path]
	return ceph.Content{Version: max(content.Version, 1), Data: slices.Clone(content.Data), Omap: maps.Clone(content.Omap)}
}

// Write stores an object under a new version.
func (d *PoolData) Write(path string, content ceph.Content) {
	if d.Contents == nil {
		d.Contents = map[string]ceph.Content{}
	}
	content.Version = max(d.Contents[path].Version, 1) + 1
	d.Contents[path], d.Objects[path] = content, slices.Sorted(maps.Keys(content.Omap))
}

func (n *conn) ReadObject(ctx context.Context, o ceph.Object) (content ceph.Content, err error) {
	err = n.inPool(ctx, "read "+o.Name, o.Pool, false, func(data *PoolData) { content = data.Read(o.Namespace + "/" + o.Name) })
	return content, err
}

func (n *conn) SwapObject(ctx context.Context, o ceph.Object, old, next ceph.Content, _ bool) error {
	name, path, changed := "write "+o.Name, o.Namespace+"/"+o.Name, false
	err := n.inPool(ctx, name, o.Pool, true, func(data *PoolData) {
		if changed = data.Read(path).Version != old.Version; !changed {
			data.Write(path, next)
		}
	})
	if err == nil && changed {
		return ceph.NewError(name, syscall.EAGAIN, "pool "+o.Pool)
	}
	return err
}
