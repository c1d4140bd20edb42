package validation

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/validation"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

// RBDMirror checks a CephRBDMirror.
func RBDMirror(mirror *cephv1.CephRBDMirror) Findings {
	var fs Findings
	fs.nameFitsLabel(mirror.Name)
	const mostDaemons = 100
	if count := mirror.Spec.Count; count < 1 || count > mostDaemons {
		fs.refuse("spec.count", fmt.Sprintf("%d is out of range", count), fmt.Sprintf("use 1 to %d", mostDaemons))
	}
	fs.peerSecrets("spec.peers", mirror.Spec.Peers)
	fs.storageDaemon("spec", mirror.Spec.Placement, mirror.Spec.Resources)
	return fs
}

func (fs *Findings) nameFitsLabel(name string) {
	if len(name) > validation.LabelValueMaxLength {
		fs.refuse("metadata.name", "it is too long for a label", fmt.Sprintf("use at most %d characters", validation.LabelValueMaxLength))
	}
}

func asksForMirroring(m cephv1.MirroringSpec) bool {
	return m.Enabled || m.Mode != "" || len(m.SnapshotSchedules)+len(m.Peers.SecretNames) > 0
}

func (fs *Findings) poolMirroring(pool *cephv1.CephBlockPool) {
	const at = "spec.mirroring"
	m := pool.Spec.Mirroring
	switch {
	case !m.Enabled:
		if len(m.SnapshotSchedules)+len(m.Peers.SecretNames) > 0 {
			fs.warn(at+".enabled", "the peers and schedules have no effect while it is false", "set it, or remove them")
		}
		return
	case !HoldsImages(pool) && pool.Spec.IsErasureCoded():
		// Images whose data is here are mirrored with the pool that lists them, as Rook's users expect.
		fs.warn(at, "an erasure-coded pool lists no images, so it has no effect here", "mirror the StorageClass's replicated pool")
		return
	case !HoldsImages(pool):
		*fs = append(*fs, unkeptPromise(at, "a pool that is not for RBD images has no second copy"))
		return
	case m.Mode == "":
		fs.refuse(at+".mode", "it is missing", "use image, or pool to mirror all images that have a journal")
	}
	fs.peerSecrets(at+".peers", m.Peers)
	fs.rbdSchedules(at, m.SnapshotSchedules)
	fs.mirrorCheck(pool.Spec.StatusCheck)
}

func (fs *Findings) mirrorCheck(check cephv1.StatusCheckSpec) {
	if interval := check.Mirror.Interval; interval != "" && interval.Or(-1) < 0 {
		fs.warn("spec.statusCheck.mirror.interval", fmt.Sprintf("%q is not a length of time", interval), "write it like 60s")
	}
	fs.ignored(check.Mirror.Timeout != "", "spec.statusCheck.mirror.timeout")
}

func (fs *Findings) peerSecrets(at string, peers cephv1.MirroringPeersSpec) {
	for i, name := range peers.SecretNames {
		if len(validation.IsDNS1123Subdomain(name)) > 0 {
			fs.refuse(fmt.Sprintf("%s.secretNames[%d]", at, i), "it is not the name of a Secret", "name the Secret that holds the token")
		}
	}
}

func (fs *Findings) rbdSchedules(at string, schedules []cephv1.SnapshotSchedule) {
	for i, schedule := range schedules {
		at := fmt.Sprintf("%s.snapshotSchedules[%d]", at, i)
		if _, err := ParseRBDSchedule(cephv1.RBDSchedule{Interval: schedule.Interval, StartTime: schedule.StartTime}); err != nil {
			fs.refuse(at, err.Error(), "write an interval like 5m, 4h or 1d, and a startTime like 14:00:00-05:00")
		}
		fs.ignored(schedule.Path != "", at+".path")
	}
}

// RBDTiming is what a schedule of mirror snapshots means, however it is spelt.
type RBDTiming struct {
	Every time.Duration
	// Start is the time of day in UTC, or negative if there is none.
	Start time.Duration
}

var rbdInterval = lazyRegexp(`^(\d{1,5})([dhm]?)$`)

// ParseRBDSchedule reads a schedule as a spec or Ceph spells it.
func ParseRBDSchedule(schedule cephv1.RBDSchedule) (RBDTiming, error) {
	match := rbdInterval().FindStringSubmatch(schedule.Interval)
	if match == nil {
		return RBDTiming{}, fmt.Errorf("%q is not an interval", schedule.Interval)
	}
	count, err := strconv.Atoi(match[1])
	if err != nil || count == 0 {
		return RBDTiming{}, errors.New("an interval of zero would stop the mgr's scheduler")
	}
	unit := map[string]time.Duration{"d": 24 * time.Hour, "h": time.Hour, "m": time.Minute, "": time.Minute}[match[2]]
	timing := RBDTiming{Every: time.Duration(count) * unit, Start: -1}
	if schedule.StartTime == "" {
		return timing, nil
	}
	for _, date := range []string{"", time.DateOnly + "T"} {
		for _, clock := range []string{"15:04", time.TimeOnly} {
			for _, zone := range []string{"", "Z07:00", "Z0700", "Z07"} {
				if start, err := time.Parse(date+clock+zone, strings.Replace(schedule.StartTime, " ", "T", 1)); err == nil {
					timing.Start = time.Duration(start.UTC().Hour())*time.Hour + time.Duration(start.UTC().Minute())*time.Minute
					return timing, nil
				}
			}
		}
	}
	return RBDTiming{}, fmt.Errorf("%q is not a time of day", schedule.StartTime)
}

// HoldsImages reports whether a pool lists RBD images, and so can be mirrored.
func HoldsImages(pool *cephv1.CephBlockPool) bool {
	return pool.Spec.IsReplicated() && !strings.HasPrefix(pool.PoolName(), ".") &&
		(pool.Spec.Application == "" || pool.Spec.Application == "rbd")
}

func (fs *Findings) namespaceMirroring(m *cephv1.RadosNamespaceMirroringSpec) {
	const at = "spec.mirroring"
	if m == nil {
		return
	}
	if remote := m.RemoteNamespace; remote != nil && *remote != cephv1.ImplicitRadosNamespace {
		fs.word(at+".remoteNamespace", *remote)
	}
	fs.rbdSchedules(at, m.SnapshotSchedules)
	if m.Mode == "pool" && len(m.SnapshotSchedules) > 0 {
		fs.warn(at+".snapshotSchedules", "the mode pool mirrors by journal, and takes no snapshots", "remove them, or use the mode image")
	}
}
