package fsmirror

import (
	"context"
	"errors"
	"maps"
	"path"
	"reflect"
	"slices"
	"time"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/apis/validation"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
	"github.com/corvid-operator/corvid/pkg/internal/storage/mirrorcheck"
)

// foundByChecks are the warnings that stand from one check to the next.
var foundByChecks = []pass.Reason{
	mirrorcheck.ReasonPeerUnreachable, mirrorcheck.ReasonBadToken, mirrorcheck.ReasonNoDaemon, ReasonNoDirectory,
}

// check keeps the status of mirroring current. failure is that of the set-up in this pass, if any.
func (m *mirroring) check(ctx context.Context, failure error) {
	status, timing := &m.obj.Status, m.obj.Spec.StatusCheck
	if !m.spec.Enabled || timing.Mirror.Disabled {
		status.MirroringStatus, status.SnapshotScheduleStatus, status.MirroringLag = nil, nil, nil
		return
	}
	if status.MirroringStatus == nil {
		status.MirroringStatus = &cephv1.FilesystemMirroringStatus{}
	}
	last := &status.MirroringStatus.MirroringCheck
	recovered := failure == nil &&
		slices.ContainsFunc(status.Warnings, func(w cephv1.Warning) bool { return w.Reason == string(ReasonPending) })
	switch due := m.changed || recovered || status.ObservedGeneration != m.obj.Generation || mirrorcheck.DueIn(timing, *last) <= 0; {
	case due && (m.fs.Mirroring == nil || m.fs.Count(ceph.MDSActive) == 0):
		status.MirroringLag = mirrorcheck.Aged(status.MirroringLag)
		mirrorcheck.Stamp(last, false, failure)
	case due:
		m.measure(ctx)
	default:
		for _, warning := range status.Warnings {
			if reason := pass.Reason(warning.Reason); slices.Contains(foundByChecks, reason) {
				m.warnOnce(pass.Report{}.Warn(reason, "%s", warning.Message))
			}
		}
	}
	m.report = mirrorcheck.WarnIfBehind(m.report, status.MirroringLag, "see whether its snapshots are taken, and the log of Deployment "+
		kinds.FSMirror.App()).RetryIn(max(mirrorcheck.DueIn(timing, *last), time.Second))
}

// measure goes on without the mgr, which the lag does not need.
func (m *mirroring) measure(ctx context.Context) {
	status := &m.obj.Status
	daemons, daemonsErr := m.Ceph.FSMirrorDaemons(ctx)
	reports, changed := sliceutil.Map(daemons, daemonStatus), false
	if daemonsErr == nil {
		changed = !reflect.DeepEqual(status.MirroringStatus.DaemonsStatus, reports)
		status.MirroringStatus.DaemonsStatus = reports
	}
	dirs, err := m.Ceph.MirroredDirs(ctx, m.metadataPool)
	schedules := m.readSchedules(ctx, dirs)
	if err == nil {
		err = m.measureLag(ctx, dirs, schedules)
	}
	if err != nil {
		status.MirroringLag = mirrorcheck.Aged(status.MirroringLag)
	} else if len(m.peers()) > 0 && len(dirs) == 0 {
		m.report = m.report.Warn(ReasonNoDirectory,
			"nothing is copied until a directory is named; run: ceph fs snapshot mirror add %s PATH", m.obj.Name)
	}
	if len(m.peers()) > 0 && len(daemons) == 0 {
		if resources, err := kinds.FilesystemMirrors.In(m.Kube).List(ctx, m.Namespace, nil); err == nil && len(resources) == 0 {
			m.report = m.report.Warn(mirrorcheck.ReasonNoDaemon,
				"nothing is copied until cephfs-mirror runs; create a CephFilesystemMirror")
		}
	}
	mirrorcheck.Stamp(&status.MirroringStatus.MirroringCheck, changed, errors.Join(daemonsErr, err))
}

func daemonStatus(d ceph.FSMirrorDaemon) cephv1.FilesystemMirrorDaemon {
	daemon := cephv1.FilesystemMirrorDaemon{DaemonID: d.ID}
	for _, fs := range d.Filesystems {
		mirrored := cephv1.MirroredFilesystem{FilesystemID: fs.ID, Name: fs.Name, DirectoryCount: fs.Directories}
		for _, peer := range fs.Peers {
			mirrored.Peers = append(mirrored.Peers, cephv1.FilesystemPeerStatus{
				UUID: peer.UUID,
				Remote: cephv1.FilesystemPeerRemote{
					ClientName: peer.Remote.User, ClusterName: peer.Remote.Site, FSName: peer.Remote.Filesystem,
				},
				Stats: cephv1.FilesystemPeerStats{FailureCount: peer.Stats.Failures, RecoveryCount: peer.Stats.Recoveries},
			})
		}
		daemon.Filesystems = append(daemon.Filesystems, mirrored)
	}
	return daemon
}

// readSchedules fills in their status. If they cannot be read, it returns the last that were.
func (m *mirroring) readSchedules(ctx context.Context, mirrored []string) []cephv1.FilesystemScheduleStatus {
	status := m.obj.Status.SnapshotScheduleStatus
	if !slices.Contains(m.View.Mgr.Modules, scheduleModule) {
		m.obj.Status.SnapshotScheduleStatus = nil
		return nil
	} else if status == nil {
		status = &cephv1.FilesystemSchedulesStatus{}
		m.obj.Status.SnapshotScheduleStatus = status
	}
	listed := sliceutil.Map(m.spec.SnapshotSchedules, func(s cephv1.SnapshotSchedule) string { return s.Path })
	var all []cephv1.FilesystemScheduleStatus
	for _, dir := range sliceutil.Union([]string{"/"}, listed, mirrored) {
		schedules, err := m.Ceph.SnapSchedules(ctx, m.obj.Name, dir)
		if err != nil {
			mirrorcheck.Stamp(&status.MirroringCheck, false, err)
			return status.SnapshotSchedules
		}
		for _, s := range schedules {
			all = append(all, cephv1.FilesystemScheduleStatus{
				FS: m.obj.Name, Subvol: s.Subvol, Path: s.Path, RelPath: s.RelPath, Schedule: s.Interval,
				Retention: cephv1.FilesystemScheduleHistory{
					Active: s.Active, Start: s.Start, Created: s.Created, First: s.First, Last: s.Last, LastPruned: s.LastPruned,
					CreatedCount: s.CreatedCount, PrunedCount: s.PrunedCount,
				},
			})
		}
	}
	mirrorcheck.Stamp(&status.MirroringCheck, !slices.Equal(status.SnapshotSchedules, all), nil)
	status.SnapshotSchedules = all
	return all
}

// measureLag compares the snapshots on both sides, so it holds whether or not a daemon runs, and whoever built its pod.
func (m *mirroring) measureLag(ctx context.Context, dirs []string, schedules []cephv1.FilesystemScheduleStatus) error {
	peers := m.peers()
	if len(peers) == 0 {
		m.obj.Status.MirroringLag = nil
		return nil
	}
	originals, err := m.Ceph.DirSnapshots(ctx, m.obj.Name, dirs)
	if err != nil {
		return err
	}
	var copies []mirrorcheck.Copy
	for _, id := range slices.Sorted(maps.Keys(peers)) {
		theirs := m.copiesAt(ctx, id, peers[id], dirs)
		for _, dir := range dirs {
			if len(originals[dir]) == 0 && awaitsFirstSnapshot(schedules, dir) {
				continue
			}
			c := mirrorcheck.Copy{}
			if theirs != nil {
				c = lagOf(originals[dir], theirs[dir], shortestInterval(schedules, dir), time.Now())
			}
			c.Name = dir
			copies = append(copies, c)
		}
	}
	m.obj.Status.MirroringLag = mirrorcheck.Lag(m.obj.Status.MirroringLag, copies)
	return nil
}

// awaitsFirstSnapshot is true for a directory whose schedule has not come round yet, which may take days.
func awaitsFirstSnapshot(schedules []cephv1.FilesystemScheduleStatus, dir string) bool {
	return slices.ContainsFunc(schedules, func(s cephv1.FilesystemScheduleStatus) bool {
		return path.Clean(s.Path) == dir && s.Retention.Active && s.Retention.CreatedCount == 0
	})
}

// shortestInterval is 0 for a directory with no schedule.
func shortestInterval(schedules []cephv1.FilesystemScheduleStatus, dir string) (shortest time.Duration) {
	for _, s := range schedules {
		if path.Clean(s.Path) == dir {
			shortest = pass.Sooner(shortest, validation.FSInterval(s.Schedule))
		}
	}
	return shortest
}

// lagOf takes a directory's snapshots here and at a peer, oldest first. A copy is overdue for as long as a snapshot has
// awaited it, or as a schedule has failed to take one.
func lagOf(originals, copies []ceph.DirSnapshot, interval time.Duration, now time.Time) (c mirrorcheck.Copy) {
	pending := originals
	if len(copies) > 0 {
		// The original of the last copy may have been pruned.
		newest := copies[len(copies)-1]
		if original, found := sliceutil.Find(originals, func(s ceph.DirSnapshot) bool { return s.Name == newest.Name }); found &&
			!original.Taken.After(newest.Taken.Add(clockSkew)) {
			newest = original
		}
		pending = slices.DeleteFunc(slices.Clone(originals), func(s ceph.DirSnapshot) bool { return !s.Taken.After(newest.Taken) })
		c.Known, c.Age = true, max(now.Sub(newest.Taken), 0)
	}
	if c.Known && interval > 0 {
		c.Overdue = max(c.Age-interval, 0)
	}
	if len(pending) > 0 {
		c.Overdue = max(c.Overdue, now.Sub(pending[0].Taken))
	}
	return c
}

// clockSkew is how far two sites' clocks may differ before a snapshot is taken for a new one of an old name.
const clockSkew = time.Minute
