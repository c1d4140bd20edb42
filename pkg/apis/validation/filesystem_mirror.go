package validation

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

// FilesystemMirror checks a CephFilesystemMirror.
func FilesystemMirror(mirror *cephv1.CephFilesystemMirror) Findings {
	var fs Findings
	fs.nameFitsLabel(mirror.Name)
	fs.storageDaemon("spec", mirror.Spec.Placement, mirror.Spec.Resources)
	fs.labels("spec.labels", mirror.Spec.Labels)
	fs.annotations("spec.annotations", mirror.Spec.Annotations)
	return fs
}

// filesystemMirroring only warns of a schedule or a retention, so that a slip there stops no MDS from being kept.
func (fs *Findings) filesystemMirroring(spec cephv1.FilesystemSpec) {
	const at = "spec.mirroring"
	m := spec.Mirroring
	if !m.Enabled {
		if len(m.Peers.SecretNames)+len(m.SnapshotSchedules)+len(m.SnapshotRetention) > 0 {
			fs.warn(at+".enabled", "the peers and schedules have no effect while it is false", "set it, or remove them")
		}
		return
	}
	fs.peerSecrets(at+".peers", m.Peers)
	for i, schedule := range m.SnapshotSchedules {
		if _, err := ParseFSSchedule(schedule); err != nil {
			fs.warn(indexed(at+".snapshotSchedules", i), err.Error()+", so the entry has no effect",
				"write a path like /, an interval like 4h or 1d, and a startTime like 2030-01-31T02:00:00")
		}
	}
	for i, retention := range m.SnapshotRetention {
		if _, err := ParseFSRetention(retention); err != nil {
			fs.warn(indexed(at+".snapshotRetention", i), err.Error()+", so the entry has no effect",
				"write a path like /, and a duration like 24h7d")
		}
	}
	fs.mirrorCheck(spec.StatusCheck)
}

// FSTiming is what a schedule of a directory's snapshots means, however it is spelt.
type FSTiming struct {
	Every time.Duration
	// Start is in UTC and in Ceph's spelling, or empty.
	Start string
}

var (
	fsInterval  = lazyRegexp(`^([1-9]\d{0,4})([mhdwMy])$`)
	fsRetention = lazyRegexp(`([1-9]\d{0,3})([nmhdwMy])`)
	// periodFirst is the form of Ceph's command with two arguments.
	periodFirst = lazyRegexp(`^([nmhdwMy]) +(\d+)$`)

	errRelativePath = errors.New("the path does not start with a slash")
)

// FSInterval returns the length of an interval such as 4h, or 0 if it is none. A month and a year are as long as Ceph has them.
func FSInterval(interval string) time.Duration {
	const day, longest = 24 * time.Hour, 100 * 365 * 24 * time.Hour
	match := fsInterval().FindStringSubmatch(interval)
	if match == nil {
		return 0
	}
	count, _ := strconv.Atoi(match[1]) // it has at most five digits
	unit := map[string]time.Duration{"m": time.Minute, "h": time.Hour, "d": day, "w": 7 * day, "M": 30 * day, "y": 365 * day}[match[2]]
	if time.Duration(count) > longest/unit {
		return 0
	}
	return time.Duration(count) * unit
}

// ParseFSSchedule reads an entry of a filesystem's snapshotSchedules.
func ParseFSSchedule(schedule cephv1.SnapshotSchedule) (FSTiming, error) {
	timing := FSTiming{Every: FSInterval(schedule.Interval)}
	switch {
	case !strings.HasPrefix(schedule.Path, "/"):
		return timing, errRelativePath
	case timing.Every == 0:
		return timing, fmt.Errorf("%q is not an interval", schedule.Interval)
	case schedule.StartTime == "":
		return timing, nil
	}
	for _, clock := range []string{"", "T15:04", "T15:04Z07:00", "T15:04:05", "T15:04:05Z07:00"} {
		if start, err := time.Parse(time.DateOnly+clock, strings.Replace(schedule.StartTime, " ", "T", 1)); err == nil {
			timing.Start = start.UTC().Format("2006-01-02T15:04:05")
			return timing, nil
		}
	}
	return timing, fmt.Errorf("%q is not a date and a time", schedule.StartTime)
}

// ParseFSRetention reads an entry of a filesystem's snapshotRetention, such as 24h7d or "h 24". It gives each period's count.
func ParseFSRetention(retention cephv1.SnapshotRetention) (map[string]int, error) {
	if !strings.HasPrefix(retention.Path, "/") {
		return nil, errRelativePath
	}
	text, counts := periodFirst().ReplaceAllString(strings.TrimSpace(retention.Duration), "${2}${1}"), map[string]int{}
	parts := fsRetention().FindAllStringSubmatch(text, -1)
	for _, part := range parts {
		counts[part[2]], _ = strconv.Atoi(part[1]) // it has at most four digits
	}
	if len(counts) == 0 || len(counts) != len(parts) || strings.TrimSpace(fsRetention().ReplaceAllString(text, "")) != "" {
		return nil, fmt.Errorf("%q is not a retention", retention.Duration)
	}
	return counts, nil
}
