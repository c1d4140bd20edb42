package rados

import (
	"context"
	"maps"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
)

func (r *recorder) ListSnapshots(ctx context.Context, filesystem string, dirs []string) (map[string][]ceph.DirSnapshot, error) {
	r.note()
	return r.objects.ListSnapshots(ctx, filesystem, dirs)
}

func (r *recorder) EditMirrorMark(ctx context.Context, filesystem string, edit func(string) string) error {
	r.note()
	return r.objects.EditMirrorMark(ctx, filesystem, edit)
}

// filesystemMirroring runs on the filesystem "fs", which has an MDS.
func (c *contract) filesystemMirroring() {
	ctx := c.Context()
	mirroring := func() *ceph.FSMirroring {
		fsMap, err := c.FSMap(ctx)
		must(c.T, err)
		c.expect(fsMap.Filesystems[0].ID > 0, "a filesystem has an id", fsMap)
		return fsMap.Filesystems[0].Mirroring
	}
	must(c.T, c.ConfirmMaxMDS(ctx, "fs", 1))
	source, seen := ceph.MirrorSource{FSID: c.target.FSID, FilesystemID: 7}, ceph.MirrorSource{}
	for _, step := range [][2]ceph.MirrorSource{{{}, source}, {source, {}}, {}} {
		err := c.EditMirrorSource(ctx, "fs", func(have ceph.MirrorSource) ceph.MirrorSource { seen = have; return step[1] })
		c.expect(err == nil && seen == step[0], "a filesystem's mark", seen, err)
	}
	snapshots, err := c.DirSnapshots(ctx, "fs", []string{"/", "/nowhere"})
	c.expect(err == nil && len(snapshots["/"])+len(snapshots["/nowhere"]) == 0, "there are no snapshots", snapshots, err)

	c.expect(mirroring() == nil, "a new filesystem is not mirrored")
	must(c.T, c.EnableModule(ctx, "mirroring", false))
	must(c.T, c.EnableModule(ctx, "snap_schedule", false))
	// A command that reaches the mgr as it restarts is answered only by the timeout.
	impatient := c.target
	impatient.Timeout = ceph.DefaultTimeout / 5
	conn, err := c.dial(ctx, impatient)
	must(c.T, err)
	defer conn.Close()
	c.eventually("the modules to load", func() error { _, err := ceph.NewClient(conn).SnapSchedules(ctx, "fs", "/"); return err })
	must(c.T, c.EnableFSMirroring(ctx, "fs"))
	const uuid = "0b0e4ba2-86a4-4c47-a1f0-6c9a8a1d2f10"
	peer, access := ceph.FSPeer{User: "client.mirror", Site: "b", Filesystem: "other"}, ceph.FSPeerAccess{Key: "k", MonHost: "m"}
	must(c.T, c.AddFSPeer(ctx, "fs", uuid, peer, access))
	stored, err := c.FSPeerAccess(ctx, "fs", uuid)
	c.expect(mirroring().Peers[uuid].Remote == peer && stored == access, "a peer", mirroring(), err)
	daemons, err := c.FSMirrorDaemons(ctx)
	c.expect(err == nil && len(daemons) == 0, "no mirror daemon runs", daemons, err)
	dirs, err := c.MirroredDirs(ctx, "metadata")
	c.expect(err == nil && len(dirs) == 0, "no directory is mirrored", dirs, err)
	for range 2 {
		must(c.T, c.RemoveFSPeer(ctx, "fs", uuid))
	}
	c.expect(len(mirroring().Peers) == 0, "the peer has gone", mirroring())
	must(c.T, c.DisableFSMirroring(ctx, "fs"))
	c.expect(mirroring() == nil, "mirroring is off")
	c.snapSchedules()
}

func (c *contract) snapSchedules() {
	ctx := c.Context()
	const start = "2090-01-02T03:04:05"
	c.expect(ceph.IsNotFound(c.AddSnapRetention(ctx, "fs", "/", ceph.Retention{"h": 2})), "retention needs a schedule")
	c.expect(ceph.IsNotFound(c.AddSnapSchedule(ctx, "fs", "/", "1m", "")), "minutes are not allowed by default")
	must(c.T, c.AddSnapSchedule(ctx, "fs", "/", "1h", start))
	must(c.T, c.AddSnapRetention(ctx, "fs", "/", ceph.Retention{"h": 24, "d": 7}))
	c.expect(c.AddSnapRetention(ctx, "fs", "/", ceph.Retention{"h": 2}) != nil, "a period has one count")
	must(c.T, c.RemoveSnapRetention(ctx, "fs", "/", ceph.Retention{"d": 7}))
	schedules, err := c.SnapSchedules(ctx, "fs", "/")
	if err != nil || len(schedules) != 1 {
		c.Fatalf("the schedules: %+v, %v", schedules, err)
	}
	s := schedules[0]
	c.expect(s.Path == "/" && s.Interval == "1h" && s.Start == start && s.Active && maps.Equal(s.Retention, ceph.Retention{"h": 24}),
		"a schedule", s)
	must(c.T, c.RemoveSnapSchedule(ctx, "fs", s))
	schedules, err = c.SnapSchedules(ctx, "fs", "/")
	c.expect(err == nil && len(schedules) == 0, "the schedule has gone", schedules, err)
}
