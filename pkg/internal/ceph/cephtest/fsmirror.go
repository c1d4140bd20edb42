package cephtest

import (
	"cmp"
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
)

// FSMirrorUser is the user of the one cephfs-mirror daemon. It copies nothing: a test puts snapshots on both sides.
const FSMirrorUser = "client.fs-mirror"

// FSMirroring is what mirroring and snapshot schedules add to a filesystem.
type FSMirroring struct {
	Enabled bool
	Peers   map[string]ceph.FSPeer
	// Mark is the root's attribute ceph.mirror.info.
	Mark string
	// Snapshots and Retention are listed by directory.
	Snapshots map[string][]ceph.DirSnapshot
	Retention map[string]ceph.Retention
	Schedules []SnapSchedule
}

// SnapSchedule is one schedule of a directory.
type SnapSchedule struct {
	Path, Interval, Start string
	Paused                bool
}

// Mirror returns that state, which is made on first use.
func (fs *Filesystem) Mirror() *FSMirroring {
	if fs.Mirroring == nil {
		fs.Mirroring = &FSMirroring{
			Peers: map[string]ceph.FSPeer{}, Snapshots: map[string][]ceph.DirSnapshot{}, Retention: map[string]ceph.Retention{},
		}
	}
	return fs.Mirroring
}

// ID stands in for the filesystem's id. Like Ceph's, it is never used twice.
func (fs *Filesystem) ID() int { return fs.Pools[0] }

// withMirrorInfo completes a filesystem's entry in the map.
func (fs *Filesystem) withMirrorInfo(entry object) object {
	if entry["id"] = fs.ID(); fs.Mirroring != nil && fs.Mirroring.Enabled {
		peers := object{}
		for uuid, peer := range fs.Mirroring.Peers {
			peers[uuid] = object{"remote": describePeer(peer)}
		}
		entry["mirror_info"] = object{"peers": peers}
	}
	return entry
}

func describePeer(peer ceph.FSPeer) object {
	return object{"client_name": peer.User, "cluster_name": peer.Site, "fs_name": peer.Filesystem}
}

func init() {
	onMirror := func(argument, module string, run func(*State, *Filesystem, request) (any, error)) handler {
		return handler{write: true, mgr: module != "", run: func(s *State, r request) (any, error) {
			if module != "" && !s.MgrMap.Modules[module] {
				return nil, r.fail(syscall.ENOTSUP, "Module '%s' is not enabled/loaded", module)
			}
			if argument == "" {
				return run(s, nil, r)
			}
			return onFS(argument, run)(s, r)
		}}
	}
	reading := func(h handler) handler { h.write = false; return h }
	register("fs snapshot mirror enable", onMirror("fs_name", "mirroring", func(_ *State, fs *Filesystem, _ request) (any, error) {
		fs.Mirror().Enabled = true
		return nil, nil
	}))
	register("fs mirror disable", onMirror("fs_name", "", func(_ *State, fs *Filesystem, _ request) (any, error) {
		fs.Mirror().Enabled = false
		clear(fs.Mirror().Peers)
		return nil, nil
	}))
	register("fs mirror peer_add", onMirror("fs_name", "", addFSPeer))
	register("fs mirror peer_remove", onMirror("fs_name", "", func(_ *State, fs *Filesystem, r request) (any, error) {
		delete(fs.Mirror().Peers, r.text("uuid"))
		return nil, nil
	}))
	register("fs snapshot mirror daemon status", reading(onMirror("", "mirroring", fsMirrorDaemons)))
	register("fs snap-schedule status", reading(onMirror("fs", "snap_schedule", listSnapSchedules)))
	register("fs snap-schedule add", onMirror("fs", "snap_schedule", addSnapSchedule))
	register("fs snap-schedule remove", onMirror("fs", "snap_schedule", removeSnapSchedule))
	register("fs snap-schedule retention add", onMirror("fs", "snap_schedule", changeRetention))
	register("fs snap-schedule retention remove", onMirror("fs", "snap_schedule", changeRetention))
}

func addFSPeer(_ *State, fs *Filesystem, r request) (any, error) {
	m, peer := fs.Mirror(), ceph.FSPeer{Filesystem: r.text("remote_fs_name")}
	peer.User, peer.Site, _ = strings.Cut(r.text("remote_cluster_spec"), "@")
	if !m.Enabled {
		return nil, r.fail(syscall.EINVAL, "Mirroring not enabled for filesystem '%s'", r.text("fs_name"))
	}
	// Ceph answers with success for a peer that it has under another UUID.
	if !slices.Contains(slices.Collect(maps.Values(m.Peers)), peer) {
		m.Peers[r.text("uuid")] = peer
	}
	return nil, nil
}

func fsMirrorDaemons(s *State, _ *Filesystem, _ request) (any, error) {
	d := s.Daemons[FSMirrorUser]
	if d == nil || d.GID == 0 {
		return []object{}, nil
	}
	filesystems := []object{}
	for _, name := range slices.Sorted(maps.Keys(s.Filesystems())) {
		if fs := s.Filesystems()[name]; fs.Mirroring != nil && fs.Mirroring.Enabled {
			peers := []object{}
			for _, uuid := range slices.Sorted(maps.Keys(fs.Mirroring.Peers)) {
				peers = append(peers, object{"uuid": uuid, "remote": describePeer(fs.Mirroring.Peers[uuid]), "stats": object{}})
			}
			filesystems = append(filesystems, object{"filesystem_id": fs.ID(), "name": name, "peers": peers})
		}
	}
	return []object{{"daemon_id": d.GID, "filesystems": filesystems}}, nil
}

func listSnapSchedules(_ *State, fs *Filesystem, r request) (any, error) {
	found := []object{}
	for _, schedule := range fs.Mirror().Schedules {
		if schedule.Path == r.text("path") {
			found = append(found, object{
				"path": schedule.Path, "rel_path": schedule.Path, "subvol": nil, "schedule": schedule.Interval, "start": schedule.Start,
				"active": !schedule.Paused, "retention": fs.Mirror().Retention[schedule.Path],
			})
		}
	}
	return found, nil
}

func addSnapSchedule(s *State, fs *Filesystem, r request) (any, error) {
	m := fs.Mirror()
	schedule := SnapSchedule{
		Path: r.text("path"), Interval: r.text("snap_schedule"),
		Start: cmp.Or(r.text("start"), time.Now().UTC().Format(time.DateOnly)+"T00:00:00"),
	}
	switch {
	case strings.HasSuffix(schedule.Interval, "m") && s.Config["mgr"]["mgr/snap_schedule/allow_m_granularity"] != "true":
		return nil, r.fail(syscall.ENOENT, "invalid schedule specified - multiplier should be one of h,d,w,M,y")
	case slices.Contains(m.Schedules, schedule):
		return nil, r.fail(syscall.EEXIST, "Found existing schedule")
	}
	m.Schedules = append(m.Schedules, schedule)
	return nil, nil
}

func removeSnapSchedule(_ *State, fs *Filesystem, r request) (any, error) {
	m := fs.Mirror()
	i := slices.IndexFunc(m.Schedules, func(s SnapSchedule) bool {
		return s.Path == r.text("path") && s.Interval == r.text("repeat") && s.Start == r.text("start")
	})
	if i < 0 {
		return nil, r.fail(syscall.ENOENT, "No schedule found")
	}
	m.Schedules = slices.Delete(m.Schedules, i, i+1)
	return nil, nil
}

var retentionPart = regexp.MustCompile(`(\d+)([nmhdwMy])`)

func changeRetention(_ *State, fs *Filesystem, r request) (any, error) {
	m, dir, adding := fs.Mirror(), r.text("path"), strings.HasSuffix(r.prefix, "add")
	parts := retentionPart.FindAllStringSubmatch(r.text("retention_spec_or_period"), -1)
	if len(parts) == 0 || !slices.ContainsFunc(m.Schedules, func(s SnapSchedule) bool { return s.Path == dir }) {
		return nil, r.fail(syscall.ENOENT, "No schedule found for %s, or the retention spec is invalid", dir)
	}
	next := ceph.Retention{}
	maps.Copy(next, m.Retention[dir])
	for _, part := range parts {
		switch period, n := part[2], count(part[1]); {
		case adding && next[period] != 0:
			return nil, r.fail(syscall.EIO, "Retention for %s is already present", period)
		case adding:
			next[period] = n
		case next[period] != n:
			return nil, r.fail(syscall.ENOENT, "Retention for %s: %d was not set for %s", period, n, dir)
		default:
			delete(next, period)
		}
	}
	m.Retention[dir] = next
	return nil, nil
}

func (n *conn) ListSnapshots(ctx context.Context, name string, dirs []string) (map[string][]ceph.DirSnapshot, error) {
	byDir := map[string][]ceph.DirSnapshot{}
	return byDir, n.mounted(ctx, name, func(fs *Filesystem) {
		for _, dir := range dirs {
			byDir[dir] = slices.Clone(fs.Mirror().Snapshots[dir])
		}
	})
}

func (n *conn) EditMirrorMark(ctx context.Context, name string, edit func(string) string) error {
	call := Call{At: time.Now(), User: n.target.Entity(), Prefix: "edit ceph.mirror.info"}
	if n.hook.Before != nil {
		if err := n.hook.Before(call); err != nil {
			return err
		}
	}
	err := n.mounted(ctx, name, func(fs *Filesystem) {
		next := edit(fs.Mirror().Mark)
		call.Write, fs.Mirror().Mark = next != fs.Mirror().Mark, next
	})
	if err != nil || n.hook.After == nil {
		return err
	}
	return n.hook.After(call)
}
