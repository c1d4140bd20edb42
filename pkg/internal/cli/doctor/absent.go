package doctor

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/cli/inspect"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/drain"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/mgr"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/mon"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/osd"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
)

// absentDaemon is a daemon that does not serve. Ready is set if only Ceph misses it.
type absentDaemon struct {
	inspect.DaemonState
	node string
}

func names(daemons []absentDaemon) string {
	return pass.Some(sliceutil.Map(daemons, func(d absentDaemon) string { return d.Name }))
}

// absentDaemons takes the best of each daemon's pods, since the one on a dead node lingers beside its successor.
func (f *facts) absentDaemons() (absent []absentDaemon) {
	var order []string
	best := map[string]inspect.DaemonState{}
	for _, d := range f.Daemons {
		have, seen := best[d.Name]
		if !seen {
			order = append(order, d.Name)
		}
		if !seen || d.Ready || !have.Ready && have.State == "Terminating" {
			best[d.Name] = d
		}
	}
	for _, name := range order {
		if d := best[name]; !d.Kind.IsNodeDaemon() && (!d.Ready || f.missedByCeph(d)) && !f.leaving(d) {
			absent = append(absent, absentDaemon{f.betweenFailures(d), f.nodeOf(d)})
		}
	}
	return absent
}

// betweenFailures keeps a pod that fails again and again from looking as if it were starting, while it makes its next try.
func (f *facts) betweenFailures(d inspect.DaemonState) inspect.DaemonState {
	if d.State != "Starting" && d.State != "NotReady" {
		return d
	}
	for _, s := range slices.Concat(d.Pod.Status.InitContainerStatuses, d.Pod.Status.ContainerStatuses) {
		last := s.LastTerminationState.Terminated
		if !s.Ready && s.RestartCount > 1 && last != nil && last.ExitCode != 0 && f.now.Sub(last.FinishedAt.Time) < 2*patience {
			d.State = "CrashLoopBackOff"
			d.Message = strings.TrimSuffix(fmt.Sprintf("container %s keeps exiting with %d: %s", s.Name, last.ExitCode, last.Message), ": ")
		}
	}
	return d
}

func (f *facts) missedByCeph(d inspect.DaemonState) bool {
	if f.view == nil {
		return false
	}
	if id, isOSD := osdID(d.Name); isOSD {
		entry, known := f.view.OSDs.OSD(id)
		return known && !entry.Up
	}
	return d.Kind == kinds.Mon && slices.Contains(f.view.Quorum.Out(), strings.TrimPrefix(d.Name, "mon."))
}

// leaving reports an OSD that a removal has stopped, or that Ceph no longer has. Status tells of those.
func (f *facts) leaving(d inspect.DaemonState) bool {
	id, isOSD := osdID(d.Name)
	entry, known := f.osdMap().OSD(id)
	return isOSD && f.view != nil && (!known || entry.Destroyed() || !entry.In && d.State == "Stopped")
}

// take accounts for the absent daemons that pass a test, and returns them.
func (f *facts) take(match func(absentDaemon) bool) (taken []absentDaemon) {
	f.absent = slices.DeleteFunc(f.absent, func(d absentDaemon) bool {
		if match(d) {
			taken = append(taken, d)
		}
		return match(d)
	})
	return taken
}

// takeByNode is take, with the daemons of each node together.
func (f *facts) takeByNode(match func(absentDaemon) bool) [][]absentDaemon {
	byNode := map[string][]absentDaemon{}
	for _, d := range f.take(match) {
		byNode[d.node] = append(byNode[d.node], d)
	}
	return sliceutil.Map(slices.Sorted(maps.Keys(byNode)), func(node string) []absentDaemon { return byNode[node] })
}

func osdsAmong(daemons []absentDaemon) (ids []int) {
	for _, d := range daemons {
		if id, isOSD := osdID(d.Name); isOSD {
			ids = append(ids, id)
		}
	}
	return ids
}

// without completes a finding with what the absence of some daemons means. Its severity can only rise.
func (f *facts) without(daemons []absentDaemon, finding Finding) Finding {
	has := func(kind kinds.DaemonType) bool {
		return slices.ContainsFunc(daemons, func(d absentDaemon) bool { return d.Kind == kind })
	}
	var effects []string
	add := func(severity Severity, effect string, codes []string, repeats ...pass.Reason) {
		finding.Severity, effects = worst(finding.Severity, severity), append(effects, effect)
		finding.HealthChecks, finding.repeats = append(finding.HealthChecks, codes...), append(finding.repeats, repeats...)
	}
	if has(kinds.Mon) {
		severity, effect := f.quorumEffect()
		add(severity, effect, []string{"MON_DOWN"}, mon.ReasonMonOutOfQuorum)
	}
	if has(kinds.OSD) {
		severity, effect := f.dataEffect(osdsAmong(daemons))
		codes := []string{"OSD_DOWN", "PG_DEGRADED", "PG_AVAILABILITY", "OSD_SLOW_PING_TIME_BACK", "OSD_SLOW_PING_TIME_FRONT", "SLOW_OPS"}
		for _, level := range slices.Sorted(maps.Keys(f.tree.Levels)) {
			codes = append(codes, "OSD_"+strings.ToUpper(level)+"_DOWN")
		}
		add(severity, effect, slices.DeleteFunc(codes, func(code string) bool { return code == "OSD_OSD_DOWN" }),
			osd.ReasonDown, drain.ReasonRecovering, storage.ReasonPoolInactive)
	}
	if has(kinds.Mgr) {
		effect := "Another mgr is active."
		if f.view == nil || f.view.Mgr.Active == "" {
			effect = "Clients do not need a mgr, but without one there are no metrics, no new CephFS volumes and no safe restarts."
		}
		add(Note, effect, []string{"MGR_DOWN"}, mgr.ReasonMgrNotRunning, mgr.ReasonNoActiveMgr)
	}
	if has(kinds.MDS) {
		severity, effect := Note, "The filesystem is served, with one MDS fewer to fall back on."
		if f.raised("MDS_ALL_DOWN") || f.raised("FS_DEGRADED") {
			severity, effect = Critical, "Clients of the filesystem wait for an MDS. Its data is safe."
		}
		add(severity, effect,
			[]string{"MDS_ALL_DOWN", "FS_DEGRADED", "FS_WITH_FAILED_MDS", "MDS_INSUFFICIENT_STANDBY", "MDS_UP_LESS_THAN_MAX"},
			storage.ReasonDaemonFailing, storage.ReasonDaemonStarting)
	}
	if len(effects) == 0 {
		add(Note, "What it serves is not served, unless another daemon of its kind runs. The data is safe.", nil,
			storage.ReasonDaemonFailing, storage.ReasonDaemonStarting)
	}
	finding.Effect = strings.TrimSpace(strings.Join(effects, " "))
	return finding
}

// mons counts those that are in quorum, or if Ceph could not be asked those that run.
func (f *facts) mons() (working, all int) {
	if f.view != nil {
		return len(f.view.Quorum.In()), len(f.view.Quorum.Mons)
	}
	ready := map[string]bool{}
	for _, d := range f.Daemons {
		if d.Kind == kinds.Mon {
			ready[d.Name] = ready[d.Name] || d.Ready
		}
	}
	for _, is := range ready {
		if is {
			working++
		}
	}
	return working, len(ready)
}

func (f *facts) quorumLost() bool {
	working, all := f.mons()
	return f.cephFailure != nil && all > 0 && 2*working <= all
}

func (f *facts) quorumEffect() (Severity, string) {
	working, all := f.mons()
	switch spare := working - all/2 - 1; {
	case f.Ceph.FSID == "":
		return Note, "The cluster is not made until most of its mons run."
	case f.quorumLost():
		return Critical, "The mons have no quorum, so all I/O stops. The data is safe."
	case spare > 0:
		return Note, fmt.Sprintf("%d of %d mons hold quorum.", working, all)
	}
	return Note, fmt.Sprintf("%d of %d mons hold quorum, and the loss of one more would stop all I/O.", working, all)
}

// poolsWhere returns the pools that have a PG which passes a test.
func (f *facts) poolsWhere(match func(ceph.PG) bool) (pools []ceph.Pool) {
	found := map[int]bool{}
	for _, pg := range f.pgs {
		found[pg.Pool()] = found[pg.Pool()] || match(pg)
	}
	return slices.DeleteFunc(slices.Clone(f.osdMap().Pools), func(pool ceph.Pool) bool { return !found[pool.ID] })
}

func poolNames(pools []ceph.Pool) string {
	return english.PluralWord(len(pools), "pool", "") + " " + pass.Some(sliceutil.Map(pools, func(p ceph.Pool) string { return p.Name }))
}

// dataEffect says what the absence of some OSDs means for the pools that may use them.
func (f *facts) dataEffect(osds []int) (Severity, string) {
	if f.view == nil {
		return Note, ""
	}
	if f.view.PGs.Stale {
		return Note, "With no mgr, Ceph cannot say which data lacks a copy."
	}
	elsewhere := func(pool ceph.Pool) bool {
		usable := f.tree.OSDsFor(f.tree.Steps(pool.CrushRule))
		return f.placement(pool).Copies < pool.MinSize ||
			!slices.ContainsFunc(osds, func(id int) bool { return slices.Contains(usable, id) })
	}
	// Each group peers for a moment when an OSD goes, which is no outage.
	stopped := slices.DeleteFunc(f.poolsWhere(func(pg ceph.PG) bool { return !pg.Serves() && !passing(pg) }), elsewhere)
	degraded := slices.DeleteFunc(f.poolsWhere(func(pg ceph.PG) bool { return pg.Is("degraded") || pg.Is("undersized") }), elsewhere)
	for _, pool := range stopped {
		f.blamed[pool.Name] = true
	}
	switch isUp := func(id int) bool { entry, _ := f.view.OSDs.OSD(id); return entry.Up }; {
	case len(stopped) > 0:
		return Critical, fmt.Sprintf("Clients hang on part of %s, which has too few copies left. Erase no disk.", poolNames(stopped))
	case len(degraded) > 0:
		return Note, fmt.Sprintf("Clients are served, but some data in %s lacks a copy.", poolNames(degraded))
	case !f.view.PGs.Clean() || slices.ContainsFunc(osds, isUp):
		return Note, "Ceph has yet to settle which data lacks a copy."
	}
	return Note, "Clients are served, and all data has its copies."
}

// passing reports a state that every group goes through when it is made, or when its OSDs change.
func passing(pg ceph.PG) bool {
	return pg.Is("peering") || pg.Is("activating") || pg.Is("creating") && !pg.Is("incomplete") || pg.Is("unknown") || pg.Is("stale")
}

// giveUp is the way to do without some OSDs for good. It comes after each milder step, and only while no data depends on them.
func (f *facts) giveUp(osds []int, condition string) (steps []Step) {
	if severity, _ := f.dataEffect(osds); len(osds) == 0 || f.view == nil || severity == Critical {
		return nil
	}
	stays := func(id int) bool { return !slices.Contains(osds, id) && f.view.OSDs.In()(id) }
	short := slices.DeleteFunc(slices.Clone(f.view.OSDs.Pools), func(pool ceph.Pool) bool {
		return f.placement(pool).Short() || !f.tree.Place(f.tree.Steps(pool.CrushRule), pool.Size, stays).Short()
	})
	do := condition + ", remove its OSD. Ceph first makes the missing copies elsewhere:"
	if len(short) > 0 {
		do = fmt.Sprintf("%s, add a new disk to spec.storage, since the others cannot hold every copy of %s. Then remove the old OSD:",
			condition, poolNames(short))
	}
	for _, id := range osds {
		steps, do = append(steps, Step{do, f.corvid("osd", "remove", fmt.Sprint(id))}), "And the next:"
	}
	return steps
}
