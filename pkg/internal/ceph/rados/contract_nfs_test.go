package rados

import (
	"context"
	"slices"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
)

func (r *recorder) ReadObject(ctx context.Context, object ceph.Object) (ceph.Content, error) {
	r.note()
	return r.objects.ReadObject(ctx, object)
}

func (r *recorder) SwapObject(ctx context.Context, object ceph.Object, old, next ceph.Content, notify bool) error {
	r.note()
	return r.objects.SwapObject(ctx, object, old, next, notify)
}

func (c *contract) nfs() {
	ctx, raw := c.Context(), c.calls.objects
	object := func(name string) ceph.Object { return ceph.Object{Pool: ceph.NFSPool, Namespace: "g", Name: name} }
	read := func(name string) ceph.Content {
		content, err := raw.ReadObject(ctx, object(name))
		must(c.T, err)
		return content
	}
	must(c.T, c.CreatePool(ctx, ceph.NewPool{Name: ceph.NFSPool, PGs: 1}))
	must(c.T, raw.SwapObject(ctx, object("export-1"), ceph.Content{}, ceph.Content{Data: []byte("EXPORT {}")}, false))
	const exportLine, kerberosLine = "%url \"rados://.nfs/g/export-1\"\n\n", "%url \"rados://.nfs/g/kerberos\"\n\n"
	count, err := c.EnsureNFSIndex(ctx, "g", "NFS_KRB5 {}")
	index := read("conf-nfs.g")
	c.expect(count == 1 && string(index.Data) == kerberosLine+exportLine, "a new index lists what is there", count, string(index.Data), err)
	_, err = c.EnsureNFSIndex(ctx, "g", "")
	c.expect(string(read("conf-nfs.g").Data) == exportLine && read("kerberos").Version == 0, "Kerberos goes, and the export stays", err)
	for _, old := range []ceph.Content{{}, index} {
		err := raw.SwapObject(ctx, object("conf-nfs.g"), old, index, false)
		c.expect(ceph.IsBusy(err), "a write over a version that has passed is refused", err)
	}
	exports, err := c.NFSExports(ctx, "g")
	c.expect(slices.Equal(exports, []string{"export-1"}), "the exports", exports, err)

	must(c.T, c.JoinNFSGrace(ctx, "g", []string{"g.a", "g.b"}))
	restarting := read("grace")
	restarting.Data[0], restarting.Data[8], restarting.Omap["g.b"] = 2, 1, []byte{3}
	must(c.T, raw.SwapObject(ctx, object("grace"), read("grace"), restarting, true))
	grace, err := c.NFSGrace(ctx, "g")
	c.expect(grace.InForce && slices.Equal(grace.Awaited, []string{"g.b"}), "a restart starts a grace period", grace, err)
	must(c.T, c.LeaveNFSGrace(ctx, "g", "g.b"))
	grace, err = c.NFSGrace(ctx, "g")
	c.expect(!grace.InForce && slices.Equal(grace.Members, []string{"g.a"}), "the period ends with the member that needs it", grace, err)

	must(c.T, c.RemoveNFSGroup(ctx, "g"))
	c.expect(read("grace").Version == 0 && read("conf-nfs.g").Version != 0, "an index with exports outlives its group")
	must(c.T, raw.RemoveObject(ctx, object("export-1")))
	must(c.T, c.RemoveNFSGroup(ctx, "g"))
	left, err := c.SomeObjects(ctx, ceph.NFSPool)
	c.expect(err == nil && len(left) == 0, "a group without exports leaves nothing", left, err)

	retry := object("datalog.sync-status.shard.peer.1.retry")
	must(c.T, raw.SwapObject(ctx, retry, ceph.Content{}, ceph.Content{Data: []byte{0}, Omap: map[string][]byte{"bucket": {0}}}, false))
	shards, err := c.RetryingShards(ctx, ceph.NFSPool+":g", "peer", 3)
	c.expect(slices.Equal(shards, []int{1}), "only a shard with a change to retry is named", shards, err)
	must(c.T, raw.RemoveObject(ctx, retry))
	must(c.T, c.ConfigSet(ctx, "mon", "mon_allow_pool_delete", "true"))
	must(c.T, c.DeletePool(ctx, ceph.NFSPool))
	must(c.T, c.ConfigRemove(ctx, "mon", "mon_allow_pool_delete"))
}
