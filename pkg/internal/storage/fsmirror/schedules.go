package fsmirror

import (
	"context"
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/corvid-operator/corvid/pkg/apis/validation"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
)

const (
	// keepAll is a count of retention under which nothing is pruned.
	keepAll       = 99999
	minutesOption = "mgr/snap_schedule/allow_m_granularity"
)

// periodsOfCeph is all that Ceph finds in a retention. That is nothing in "h 24", which Rook's example has and Rook passes on whole.
var periodsOfCeph = regexp.MustCompile(`\d+[nmhdwMy]`)

// wantedDir is what the spec asks of one directory.
type wantedDir struct {
	schedules []schedule
	retention ceph.Retention
}

// wantedDirs also has the directories in which corvid has something left. complete is false if an entry of the spec cannot be
// read, and so may stand for anything.
func (m *mirroring) wantedDirs() (dirs map[string]*wantedDir, complete bool) {
	dirs, complete = map[string]*wantedDir{}, true
	dir := func(path string) *wantedDir {
		if dirs[path] == nil {
			dirs[path] = &wantedDir{retention: ceph.Retention{}}
		}
		return dirs[path]
	}
	for _, entry := range m.spec.SnapshotSchedules {
		if timing, err := validation.ParseFSSchedule(entry); err != nil {
			complete = false
		} else {
			dir(entry.Path).schedules = append(dir(entry.Path).schedules, schedule{entry.Path, entry.Interval, timing.Start})
		}
	}
	_, underRook := storage.ReadyUnderRook(&m.obj.Status.ResourceStatus)
	for _, entry := range m.spec.SnapshotRetention {
		switch counts, err := validation.ParseFSRetention(entry); {
		case err != nil:
			complete = false
		case underRook && !periodsOfCeph.MatchString(entry.Duration):
			m.report = m.report.Warn(ReasonScheduleInactive, "the retention %q of %s had no effect under Rook, and would now delete "+
				"older snapshots; if that is meant, write it as %s", entry.Duration, entry.Path, ceph.Retention(counts))
		default:
			maps.Copy(dir(entry.Path).retention, counts)
		}
	}
	for _, own := range m.owned.Schedules {
		dir(own.Path)
	}
	for _, own := range m.owned.Retention {
		dir(own.Path)
	}
	return dirs, complete
}

func scheduleOf(s ceph.SnapSchedule) schedule { return schedule{s.Path, s.Interval, s.Start} }

// satisfies takes 24h for 1d, as Ceph does, and any start for none.
func (s schedule) satisfies(wanted schedule) bool {
	return validation.FSInterval(s.Interval) == validation.FSInterval(wanted.Interval) && (wanted.Start == "" || wanted.Start == s.Start)
}

func (m *mirroring) syncSchedules(ctx context.Context) error {
	dirs, complete := m.wantedDirs()
	if !complete {
		m.report = m.report.Warn(ReasonScheduleInactive,
			"an entry of spec.mirroring cannot be read, so no schedule is removed and no retention changes; "+
				"correct the one that the SpecWarning names")
	}
	if len(dirs) == 0 {
		return nil
	}
	if err := m.needModules(ctx, scheduleModule); err != nil {
		return err
	}
	var errs []error
	for _, path := range slices.Sorted(maps.Keys(dirs)) {
		errs = append(errs, m.syncDir(ctx, path, dirs[path], complete))
	}
	return errors.Join(errs...)
}

// syncDir removes schedules last, since Ceph hides the retention of a directory that has none.
func (m *mirroring) syncDir(ctx context.Context, path string, wanted *wantedDir, mayRemove bool) error {
	have, err := m.Ceph.SnapSchedules(ctx, m.obj.Name, path)
	if err != nil {
		return err
	}
	m.owned.Schedules = slices.DeleteFunc(m.owned.Schedules, func(own schedule) bool {
		return own.Path == path && !slices.Contains(sliceutil.Map(have, scheduleOf), own)
	})
	for _, want := range wanted.schedules {
		found, exists := sliceutil.Find(have, func(s ceph.SnapSchedule) bool { return scheduleOf(s).satisfies(want) })
		switch {
		case !exists:
			added, err := m.addSchedule(ctx, want)
			if err != nil {
				return err
			}
			mayRemove = mayRemove && added
			if have, err = m.Ceph.SnapSchedules(ctx, m.obj.Name, path); err != nil {
				return err
			}
		case m.inherits && !slices.Contains(m.owned.Schedules, scheduleOf(found)):
			m.owned.Schedules = append(m.owned.Schedules, scheduleOf(found))
		case !found.Active:
			m.report = m.report.Warn(ReasonScheduleInactive, "Ceph has paused the snapshots of %s, as it does if the directory is "+
				"missing; once it is there, run: ceph fs snap-schedule activate %[1]q --fs %s", path, m.obj.Name)
		}
	}
	surplus := slices.DeleteFunc(slices.Clone(have), func(s ceph.SnapSchedule) bool {
		return !mayRemove || !slices.Contains(m.owned.Schedules, scheduleOf(s)) ||
			slices.ContainsFunc(wanted.schedules, scheduleOf(s).satisfies)
	})
	if len(surplus) == len(have) {
		if len(wanted.retention) > 0 && len(wanted.schedules) == 0 {
			m.report = m.report.Warn(ReasonScheduleInactive, "%s has a retention and no schedule; add one, or remove the retention", path)
		}
		wanted.retention = nil
	}
	if len(have) == 0 {
		m.owned.Retention = slices.DeleteFunc(m.owned.Retention, func(own rule) bool { return own.Path == path })
	} else if err := m.syncRetention(ctx, path, have[0].Retention, wanted.retention, mayRemove); err != nil {
		return err
	}
	for _, s := range surplus {
		m.note("Removing a snapshot schedule", path+" "+s.Interval)
		if err := m.Ceph.RemoveSnapSchedule(ctx, m.obj.Name, s); err != nil {
			return err
		}
		m.owned.Schedules = slices.DeleteFunc(m.owned.Schedules, func(own schedule) bool { return own == scheduleOf(s) })
	}
	return m.save(ctx)
}

// addSchedule names the start that Ceph would pick, so that the record can tell this schedule from others.
func (m *mirroring) addSchedule(ctx context.Context, s schedule) (added bool, err error) {
	if s.Start == "" {
		s.Start = time.Now().UTC().Format(time.DateOnly) + "T00:00:00"
	}
	if strings.HasSuffix(s.Interval, "m") {
		options, err := m.Ceph.ConfigDump(ctx)
		if err != nil {
			return false, err
		}
		if !slices.ContainsFunc(options, func(o ceph.ConfigOption) bool { return o.Name == minutesOption && o.Value == "true" }) {
			m.report = m.report.Warn(ReasonScheduleInactive, "Ceph takes no interval in minutes, such as the %s of %s; use hours, or set "+
				"%s to true under mgr in the CephCluster's spec.cephConfig", s.Interval, s.Path, minutesOption)
			return false, nil
		}
	}
	m.owned.Schedules = append(m.owned.Schedules, s)
	if err := m.save(ctx); err != nil {
		return false, err
	}
	m.note("Adding a snapshot schedule", s.Path+" "+s.Interval)
	return true, m.Ceph.AddSnapSchedule(ctx, m.obj.Name, s.Path, s.Interval, s.Start)
}

// syncRetention changes only corvid's own rules. Ceph prunes by whatever rules it has at a snapshot, and a count cannot be
// changed in one step, so one more rule keeps every snapshot meanwhile.
func (m *mirroring) syncRetention(ctx context.Context, path string, have, wanted ceph.Retention, mayChange bool) error {
	m.owned.Retention = slices.DeleteFunc(m.owned.Retention, func(own rule) bool {
		return own.Path == path && have[own.Period] != own.Count
	})
	add, remove, stopgap := ceph.Retention{}, ceph.Retention{}, ceph.Retention{}
	for _, period := range slices.Sorted(maps.Keys(have)) {
		r := rule{path, period, have[period]}
		switch ours := slices.Contains(m.owned.Retention, r); {
		case r.Count == wanted[period]:
			if m.inherits && !ours {
				m.owned.Retention = append(m.owned.Retention, r)
			}
		case ours && r.Count == keepAll && wanted[period] == 0:
			stopgap[period] = keepAll
		case ours && mayChange:
			remove[period] = r.Count
		case !ours && wanted[period] != 0:
			m.report = m.report.Warn(ReasonScheduleInactive, "%s keeps the retention %d%s, which corvid did not set; for the spec's, "+
				"run: ceph fs snap-schedule retention remove %[1]q %[2]d%[3]s --fs %s", path, r.Count, period, m.obj.Name)
		}
	}
	for period, count := range wanted {
		// Part of a retention would prune what the rest is meant to keep.
		if mayChange && (have[period] == 0 || remove[period] != 0) {
			add[period] = count
		}
	}
	var raise ceph.Retention
	if free, found := sliceutil.Find([]string{"n", "m"}, func(p string) bool { return have[p]+wanted[p] == 0 }); found &&
		len(stopgap) == 0 && len(add) > 0 && len(remove) > 0 {
		raise = ceph.Retention{free: keepAll}
		stopgap = raise
	}
	for _, step := range []struct {
		counts ceph.Retention
		adds   bool
	}{{raise, true}, {remove, false}, {add, true}, {stopgap, false}} {
		if err := m.changeRetention(ctx, path, step.counts, step.adds); err != nil {
			return err
		}
	}
	return nil
}

func (m *mirroring) changeRetention(ctx context.Context, path string, counts ceph.Retention, adds bool) error {
	if len(counts) == 0 {
		return nil
	}
	m.note("Changing the retention of snapshots", path+" "+counts.String())
	if !adds {
		err := guard.RemoveSnapRetention(ctx, m.Cluster, m.obj, path, counts)
		if err == nil {
			m.owned.Retention = slices.DeleteFunc(m.owned.Retention, func(r rule) bool {
				return r.Path == path && counts[r.Period] == r.Count
			})
		}
		return err
	}
	for _, period := range slices.Sorted(maps.Keys(counts)) {
		m.owned.Retention = append(m.owned.Retention, rule{path, period, counts[period]})
	}
	if err := m.save(ctx); err != nil {
		return err
	}
	return guard.AddSnapRetention(ctx, m.Cluster, m.obj, path, counts)
}
