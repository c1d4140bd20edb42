package rados

import (
	"slices"
	"strings"
	"time"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
)

// images holds what corvid knows of librbd's objects to what the rbd tool writes.
func (c *contract) images() {
	ctx := c.Context()
	images, err := c.RBDImages(ctx, "data")
	c.expect(err == nil && len(images) == 0, "a new pool has no image", images, err)
	must(c.T, c.InitRBD(ctx, "data"))
	must(c.T, c.InitRBD(ctx, "data"))
	c.expect(ceph.IsNotFound(c.InitRBD(ctx, "nowhere")), "an absent pool is not prepared")
	objects, err := c.SomeObjects(ctx, "data")
	c.expect(len(objects) == 2 && slices.Contains(objects, ceph.Object{Pool: "data", Name: "rbd_trash"}), "a prepared pool", objects, err)
	found, err := c.FindObjects(ctx, "data", func(o ceph.Object) bool { return o.Name == "rbd_info" })
	c.expect(slices.Equal(found, []ceph.Object{{Pool: "data", Name: "rbd_info"}}), "only the objects that match are found", found, err)
	c.await("the pool's usage to count an object", func(*ceph.View) bool {
		usage, err := c.PoolUsage(ctx, "data")
		return err == nil && usage.Objects > 0
	})
	usages, err := c.PoolUsages(ctx)
	c.expect(usages["data"].Available > 0, "a pool has room", usages, err)
	inactive, err := c.InactivePGs(ctx)
	ofData := func(pg ceph.InactivePG) bool { return pg.Pool() == c.poolID("data") }
	c.expect(err == nil && !slices.ContainsFunc(inactive, ofData), "a pool that took a write has no inactive PG", inactive, err)
	c.addImages("data")
	images, err = c.RBDImages(ctx, "data")
	c.expect(len(images) == 3 && images[0] == "disk" && strings.HasSuffix(images[1], "(in the trash)") && images[2] == "tenant/disk",
		"images are found in every namespace and in the trash", images, err)
	c.rbdNamespaces()
}

// bench needs mon_allow_pool_delete.
func (c *contract) bench() {
	ctx, space := c.Context(), ceph.ImageSpace{Pool: "bench"}
	must(c.T, c.CreatePool(ctx, ceph.NewPool{Name: space.Pool, Rule: "replicated_rule", Size: 1, PGs: 1, FixedPGs: true}))
	must(c.T, c.EnablePoolApplication(ctx, space.Pool, ceph.BenchApplication))
	osds, err := c.OSDMap(ctx)
	pool, _ := osds.Pool(space.Pool)
	c.expect(pool.FixedPGs && pool.IsBench(), "a pool with a tag of our own and no autoscaler", pool, err)
	load := ceph.Load{Write: true, RequestBytes: 4 << 10, Bytes: 1 << 20, Limit: 30 * time.Second}
	_, err = c.BenchImage(ctx, space, "disk", load)
	c.expect(ceph.IsNotFound(err), "an absent image takes no load", err)
	must(c.T, c.CreateImage(ctx, space, "disk", 1<<20))
	done, err := c.BenchImage(ctx, space, "disk", load)
	c.expect(done.Requests == 256, "a load ends after its bytes", done, err)
	for _, write := range []bool{false, true} {
		load = ceph.Load{Write: write, Random: write, RequestBytes: 4 << 10, Bytes: 1 << 50, Limit: 5 * time.Second}
		done, err = c.BenchImage(ctx, space, "disk", load)
		c.expect(done.Requests > 0 && done.PerSecond > 0, "a load that ends at its limit has a result", done, err)
	}
	must(c.T, c.DeletePool(ctx, space.Pool))
}

func (c *contract) poolSettings() {
	ctx := c.Context()
	must(c.T, c.EnablePoolApplication(ctx, "data", "rbd"))
	c.expect(ceph.IsDenied(c.EnablePoolApplication(ctx, "data", "rgw")), "a pool takes no second application")
	must(c.T, c.SetPoolProperty(ctx, "data", "compression_mode", "passive"))
	c.expect(ceph.IsInvalid(c.SetPoolProperty(ctx, "data", "min_size", "9")), "min_size is at most size")
	properties, err := c.PoolProperties(ctx, "data")
	c.expect(properties["compression_mode"] == "passive" && properties["size"] == "1" && properties["crush_rule"] == "replicated_rule",
		"a pool's properties", properties, err)
	must(c.T, c.SetPoolProperty(ctx, "data", "compression_mode", "unset"))
	properties, err = c.PoolProperties(ctx, "data")
	c.expect(err == nil && properties["compression_mode"] == "", "an unset property is left out", properties, err)
	_, err = c.PoolProperties(ctx, "nowhere")
	c.expect(ceph.IsNotFound(err), "an absent pool has no properties", err)
	for _, limit := range []uint64{1 << 30, 0} {
		must(c.T, c.SetPoolQuota(ctx, "data", "max_bytes", limit))
		pools, err := c.PoolDetails(ctx)
		c.expect(err == nil && pools["data"].MaxBytes == limit, "a quota", pools["data"], err)
	}
}

func (c *contract) erasurePool() {
	ctx, profile := c.Context(), map[string]string{"k": "2", "m": "1", "crush-root": "default", "crush-failure-domain": "osd"}
	must(c.T, c.CreateErasureCodeProfile(ctx, "ec", profile))
	must(c.T, c.CreateErasureCodeProfile(ctx, "ec", profile))
	profile["k"] = "3"
	c.expect(ceph.IsDenied(c.CreateErasureCodeProfile(ctx, "ec", profile)), "a profile does not change")
	stored, err := c.ErasureCodeProfile(ctx, "ec")
	c.expect(stored["k"] == "2" && stored["m"] == "1" && stored["plugin"] != "", "a profile", stored, err)
	must(c.T, c.CreateErasureRule(ctx, "ec", "ec"))
	root, _, domain := c.rule("ec").Placement()
	c.expect(c.rule("ec").Type == ceph.TypeErasure && root == "default" && domain == "osd", "the profile's rule", c.rule("ec"))
	must(c.T, c.CreatePool(ctx, ceph.NewPool{Name: "ec", Rule: "ec", Profile: "ec", PGs: 1}))
	pools, err := c.PoolDetails(ctx)
	c.expect(pools["ec"].Erasure() && pools["ec"].Size == 3 && pools["ec"].ErasureCodeProfile == "ec", "the pool", pools["ec"], err)
	c.expect(ceph.IsBusy(c.RemoveErasureCodeProfile(ctx, "ec")), "a profile in use stays")
	profile["m"] = "2"
	must(c.T, c.CreateErasureCodeProfile(ctx, "wide", profile))
	must(c.T, c.CreatePool(ctx, ceph.NewPool{Name: "wide", Rule: "ec", Profile: "wide", PGs: 1}))
	osds, err := c.OSDMap(ctx)
	narrow, _ := osds.Pool("ec")
	wide, _ := osds.Pool("wide")
	c.expect(narrow.MinSize == 2 && wide.MinSize == 4, "min_size is k for 2+1, and k+1 for 3+2", narrow, wide, err)

	must(c.T, c.ConfigSet(ctx, "mon", "mon_allow_pool_delete", "true"))
	must(c.T, c.DeletePool(ctx, "wide"))
	must(c.T, c.RemoveErasureCodeProfile(ctx, "wide"))
	must(c.T, c.DeletePool(ctx, "ec"))
	must(c.T, c.RemoveErasureCodeProfile(ctx, "ec"))
	_, err = c.ErasureCodeProfile(ctx, "ec")
	c.expect(ceph.IsNotFound(err), "a removed profile is not found", err)
}

func (c *contract) poolsAndFilesystems() {
	ctx := c.Context()
	must(c.T, c.ConfigSet(ctx, "global", "mon_allow_pool_size_one", "true"))
	for _, name := range []string{"metadata", "files", "more"} {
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
	c.bench()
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
	verdict, err := c.MDSOKToStop(ctx, "a")
	c.expect(err == nil && !verdict.OK && verdict.Reason != "", "the only MDS may not stop", verdict, err)
	must(c.T, c.AddDataPool(ctx, "fs", "more"))
	c.expect(ceph.IsInvalid(c.AddDataPool(ctx, "fs", "more")), "a pool is not added twice")
	fsMap, err := c.FSMap(ctx)
	c.expect(len(fsMap.Filesystems) == 1 && len(fsMap.Filesystems[0].DataPools) == 2, "a data pool is added once", fsMap, err)
	c.expect(ceph.IsBusy(c.DeletePool(ctx, "more")), "a filesystem's pool stays")
	c.eventually("the mgr to see the filesystem", func() error { return c.CreateSubvolumeGroup(ctx, "fs", "csi") })
	must(c.T, c.CreateSubvolumeGroup(ctx, "fs", "csi"))
	files, err := c.StoredFiles(ctx, "fs")
	c.expect(err == nil && len(files.Paths)+len(files.Snapshots) == 0 && files.Count+files.Bytes == 0, "a new one is empty", files, err)
	_, err = c.StoredFiles(ctx, "other")
	c.expect(err != nil, "a missing filesystem does not read as an empty one")
	c.subvolumeGroup(fsMap.Filesystems[0])
	c.addSubvolume(c.conn, "fs", "csi", "volume")
	c.filesystemMirroring()
	groups, err := c.SubvolumeGroups(ctx, "fs")
	c.expect(slices.Equal(groups, []string{"csi"}), "the groups", groups, err)
	for group, want := range map[string][]string{"csi": {"volume"}, "": nil} {
		subvolumes, err := c.Subvolumes(ctx, "fs", group)
		c.expect(err == nil && slices.Equal(subvolumes, want), "the subvolumes of a group", group, subvolumes, err)
	}

	_, err = c.conn.Command(ctx, []byte(`{"prefix":"fs fail","fs_name":"fs","yes_i_really_mean_it":true}`), nil)
	must(c.T, err)
	c.expect(!active(nil), "a failed filesystem has no MDS")
	must(c.T, c.SetFilesystem(ctx, "fs", "joinable", "true"))
	c.await("the MDS to come back", active)
	must(c.T, c.RemoveFilesystem(ctx, "fs"))
	c.stop("mds", "a")
}

func (c *contract) poolID(name string) int {
	pools, err := c.PoolDetails(c.Context())
	must(c.T, err)
	return pools[name].ID
}
