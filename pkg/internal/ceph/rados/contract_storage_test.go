package rados

import (
	"slices"
	"strings"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
)

// poolsAndFilesystems needs the pool "data", on an OSD that is up.
func (c *contract) poolsAndFilesystems() {
	ctx := c.Context()
	must(c.T, c.InitRBD(ctx, "data"))
	found, err := c.FindObjects(ctx, "data", func(o ceph.Object) bool { return o.Name == "rbd_info" })
	c.expect(slices.Equal(found, []ceph.Object{{Pool: "data", Name: "rbd_info"}}), "only the objects that match are found", found, err)
	c.await("the pool's usage to count an object", func(*ceph.View) bool {
		usage, err := c.PoolUsage(ctx, "data")
		return err == nil && usage.Objects > 0
	})

	must(c.T, c.ConfigSet(ctx, "global", "mon_allow_pool_size_one", "true"))
	for _, name := range []string{"metadata", "files"} {
		must(c.T, c.CreatePool(ctx, ceph.NewPool{Name: name, Rule: "replicated_rule", Size: 2, PGs: 1}))
		c.expect(ceph.IsDenied(c.SetPoolProperty(ctx, name, "size", "1")), "a plain change leaves no pool with one copy")
		must(c.T, c.KeepOneCopy(ctx, name))
	}
	pools, err := c.PoolDetails(ctx)
	c.expect(pools["files"].Size == 1 && pools["files"].Flags != "" && !pools["files"].AtQuota(), "a pool's details", pools["files"], err)
	c.filesystem()

	err = c.DeletePool(ctx, "files")
	c.expect(ceph.IsDenied(err) && strings.Contains(err.Error(), "mon_allow_pool_delete"), "no pool goes by default", err)
	must(c.T, c.ConfigSet(ctx, "global", "mon_allow_pool_delete", "false"))
	must(c.T, c.ConfigSet(ctx, "mon", "mon_allow_pool_delete", "true"))
	must(c.T, c.DeletePool(ctx, "files"))
	must(c.T, c.DeletePool(ctx, "files"))
	must(c.T, c.ConfigRemove(ctx, "mon", "mon_allow_pool_delete"))
	c.expect(ceph.IsDenied(c.DeletePool(ctx, "metadata")), "the bar is back at once")
}

func (c *contract) filesystem() {
	ctx := c.Context()
	active := func(*ceph.View) bool {
		fsMap, err := c.FSMap(ctx)
		fs, _ := fsMap.Filesystem("fs")
		return err == nil && fs.Flags.Joinable && fs.Count(ceph.MDSActive) == 1
	}
	must(c.T, c.CreateFilesystem(ctx, "fs", "metadata", "files"))
	mds, err := c.EnsureUser(ctx, "mds.a", ceph.Caps{"mon": "allow profile mds", "osd": "allow *", "mds": "allow"}, "")
	must(c.T, err)
	c.startMDS(mds)
	c.await("an active MDS", active)
	files, err := c.StoredFiles(ctx, "fs")
	c.expect(err == nil && len(files.Paths)+len(files.Snapshots) == 0 && files.Count+files.Bytes == 0, "a new one is empty", files, err)
	_, err = c.StoredFiles(ctx, "other")
	c.expect(err != nil, "a missing filesystem does not read as an empty one")

	_, err = c.conn.Command(ctx, []byte(`{"prefix":"fs fail","fs_name":"fs","yes_i_really_mean_it":true}`), nil)
	must(c.T, err)
	c.expect(!active(nil), "a failed filesystem has no MDS")
	must(c.T, c.SetFilesystem(ctx, "fs", "joinable", "true"))
	c.await("the MDS to come back", active)
	must(c.T, c.RemoveFilesystem(ctx, "fs"))
	c.stop("mds", "a")
}
