package rados

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
)

// mirrorBackend does what takes a second cluster, or an admin.
type mirrorBackend interface {
	// mirrorDisk gives the pool the peer "far", which the way leads to, and mirrors the image "disk" by snapshots.
	mirrorDisk(pool string, way ceph.MirrorToken)
}

func (r *realCeph) mirrorDisk(pool string, way ceph.MirrorToken) {
	r.write("peer.key", way.Key)
	r.run("rbd", "--keyring", "keyring", "mirror", "pool", "peer", "add", pool, "client."+way.ClientID+"@far",
		"--remote-mon-host", way.MonHost, "--remote-key-file", "peer.key")
	r.run("rbd", "--keyring", "keyring", "mirror", "image", "enable", pool+"/disk", "snapshot")
}

func (f *fakeCeph) mirrorDisk(pool string, way ceph.MirrorToken) {
	cephtest.Link(f.cluster, f.cluster)
	f.cluster.With(func(s *cephtest.State) {
		m := s.Mirroring(ceph.ImageSpace{Pool: pool})
		m.Peers = []ceph.MirrorPeer{{UUID: "u", Direction: ceph.MirrorBothWays, Site: "far", Client: "client." + way.ClientID}}
		m.Images["disk"] = &cephtest.MirroredImage{GlobalID: "g", Last: ceph.MirrorSnapshot{ID: 1, Complete: true}}
		s.ConfigKeys[ceph.MirrorPeerKey(s.OSDMap.Pools[pool].ID, "u")] = `{"mon_host":"` + way.MonHost + `","key":"` + way.Key + `"}`
	})
}

func (r *recorder) RunTool(ctx context.Context, call ceph.ToolCall) ([]byte, error) {
	r.note()
	return r.conn.(ceph.Tools).RunTool(ctx, call)
}

func (c *contract) mirroring() {
	ctx, pool, tenant := c.Context(), ceph.ImageSpace{Pool: "data"}, ceph.ImageSpace{Pool: "data", Namespace: "tenant"}
	info, err := c.MirrorInfo(ctx, pool)
	c.expect(err == nil && info.Mode == ceph.MirrorDisabled, "a new pool is not mirrored", info, err)
	must(c.T, c.EnableMirroring(ctx, pool, ceph.MirrorImage, ""))
	remote := "tenant"
	if c.version.Major >= ceph.Tentacle {
		remote = ""
	}
	must(c.T, c.EnableMirroring(ctx, tenant, ceph.MirrorImage, remote))
	mirrored, err := c.MirroredNamespaces(ctx, "data")
	c.expect(len(mirrored) == 1 && mirrored[0].ImageSpace == tenant && mirrored[0].Remote == remote, "a mirrored namespace", mirrored, err)
	c.mirrorSchedules(tenant)
	must(c.T, c.StopMirroring(ctx, tenant, ceph.MirrorDisabled))

	token, err := c.OwnMirrorToken(ctx, "ns", "")
	must(c.T, err)
	err = c.ImportMirrorToken(ctx, "data", token, ceph.MirrorReceive)
	c.expect(ceph.IsInvalid(err) && strings.Contains(err.Error(), "local cluster"), "a token is read, and leads to its cluster", err)
	c.backend.(mirrorBackend).mirrorDisk("data", token)
	site, err := c.MirrorSiteName(ctx, token.FSID)
	must(c.T, err)
	info, err = c.MirrorInfo(ctx, pool)
	if len(info.Peers) != 1 || info.Site != site || info.Peers[0].Site != "far" || info.Peers[0].Direction != ceph.MirrorBothWays {
		c.Fatalf("a pool with a peer: got %+v, %v", info, err)
	}
	pools, err := c.PoolDetails(ctx)
	must(c.T, err)
	stored, err := c.StoredMirrorToken(ctx, pools["data"].ID, info.Peers[0])
	c.expect(stored.Key == token.Key && stored.MonHost == token.MonHost && stored.ClientID == token.ClientID, "the way to a peer",
		stored, err)
	target, err := stored.Target()
	must(c.T, err)
	c.mirroredImage(pool.Image("disk"), c.Through(target))
	must(c.T, c.SetMirrorPeer(ctx, "data", info.Peers[0].UUID, "client", "client.other"))
	c.expect(ceph.IsBusy(c.StopMirroring(ctx, pool, ceph.MirrorDisabled)), "a pool with a peer stays mirrored")
	must(c.T, c.RemoveMirrorPeer(ctx, "data", info.Peers[0].UUID))
	_, err = c.StoredMirrorToken(ctx, pools["data"].ID, info.Peers[0])
	c.expect(ceph.IsNotFound(err), "the way goes with the peer", err)
	c.expect(ceph.IsInvalid(c.StopMirroring(ctx, pool, ceph.MirrorDisabled)), "a pool with a mirrored image stays mirrored")
}

func (c *contract) mirrorSchedules(tenant ceph.ImageSpace) {
	ctx, hourly := c.Context(), cephv1.RBDSchedule{Interval: "60m", StartTime: "14:00"}
	c.eventually("the mgr to take a schedule", func() error { return c.AddMirrorSchedule(ctx, tenant.PoolLevel(), hourly) })
	must(c.T, c.AddMirrorSchedule(ctx, tenant.Level(), cephv1.RBDSchedule{Interval: "5m"}))
	all, err := c.MirrorSchedules(ctx, "data")
	c.expect(slices.Equal(all.Of(tenant.Image("disk")), []cephv1.RBDSchedule{{Interval: "5m"}}) &&
		slices.Equal(all[tenant.PoolLevel()], []cephv1.RBDSchedule{{Interval: "1h",
			StartTime: "14:00:00"}}), "schedules by level", all, err)
	for level, schedules := range all {
		must(c.T, c.RemoveMirrorSchedule(ctx, level, schedules[0]))
	}
	all, err = c.MirrorSchedules(ctx, "data")
	c.expect(err == nil && len(all) == 0, "schedules are removed as they are listed", all, err)
}

func (c *contract) mirroredImage(disk ceph.ImageSpec, asPeer *ceph.Client) {
	ctx := c.Context()
	status, err := c.MirrorStatus(ctx, disk.Space())
	c.expect(len(status.Images) == 1 && status.Images[0].Name == "disk" && status.Summary.States.Unknown == 1 &&
		status.Summary.Health != "",
		"a mirrored image is listed", status, err)
	report, err := c.ImageReport(ctx, disk)
	c.expect(err == nil && !report.Up(), "no daemon reports", report, err)
	role, err := asPeer.ImageRole(ctx, disk)
	c.expect(role.Primary && role.Mode == "snapshot" && role.GlobalID != "", "a peer's key reads the role", role, err)
	_, err = c.ImageRole(ctx, disk.Space().Image("-none"))
	c.expect(ceph.IsNotFound(err), "an absent image has none", err)
	clients, err := c.ImageClients(ctx, disk)
	c.expect(err == nil && len(clients) == 0, "nobody has the image open", clients, err)
	c.expect(ceph.IsInvalid(c.ResyncImage(ctx, disk)), "a primary is not discarded")
	must(c.T, c.DemoteImage(ctx, disk))
	snapshots, err := c.MirrorSnapshots(ctx, disk)
	last := snapshots.Last()
	c.expect(last.ID > 0 && last.Demoted && last.Complete && last.CopyOf == 0, "a demotion is a snapshot", last, err)
	unlock, err := asPeer.LockPromotion(ctx, disk.Pool, "first", time.Minute)
	must(c.T, err)
	_, err = c.LockPromotion(ctx, disk.Pool, "second", time.Minute)
	c.expect(errors.Is(err, ceph.ErrPromotionLocked), "the lock outlasts the program that took it", err)
	must(c.T, c.PromoteImage(ctx, disk, false))
	must(c.T, unlock(ctx))
}
