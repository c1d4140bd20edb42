package rbdmirror

import (
	"cmp"
	"context"
	"reflect"
	"slices"
	"strings"
	"time"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/apis/validation"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
	"github.com/corvid-operator/corvid/pkg/internal/storage/mirrorcheck"
)

// check renews the status when that is due, or when the spec, the mode or the peers have changed.
func (s *space) check(ctx context.Context) {
	if s.checks.Mirror.Disabled {
		*s.status = cephv1.RBDMirroringStatus{}
		return
	}
	info := cmp.Or(s.status.MirroringInfo, &cephv1.MirroringInfo{})
	next := infoOf(s.info, info.MirroringCheck)
	changed := s.info.Mode != "" && !reflect.DeepEqual(info, next)
	if changed || s.resource.ObservedGeneration != s.generation || mirrorcheck.DueIn(s.checks, info.MirroringCheck) <= 0 {
		var err error
		if s.info.Mode == "" {
			err = s.refresh(ctx)
		}
		if err == nil {
			info = infoOf(s.info, info.MirroringCheck)
		}
		mirrorcheck.Stamp(&info.MirroringCheck, changed, err)
		s.status.MirroringInfo = info
		s.checkImages(ctx, s.checkSchedules(ctx), err)
	} else {
		for _, w := range s.resource.Warnings {
			if reason := pass.Reason(w.Reason); reason == ReasonImageFails || reason == ReasonTwoPrimaries {
				s.warn(reason, "%s", w.Message)
			}
		}
	}
	s.report = mirrorcheck.WarnIfBehind(s.report, s.status.MirroringLag, "see corvid mirror status "+s.Pool).
		RetryIn(max(mirrorcheck.DueIn(s.checks, info.MirroringCheck), time.Second))
}

func infoOf(info ceph.MirrorInfo, check cephv1.MirroringCheck) *cephv1.MirroringInfo {
	return &cephv1.MirroringInfo{
		MirroringCheck: check, Mode: info.Mode, SiteName: info.Site,
		Peers: sliceutil.Map(info.Peers, func(p ceph.MirrorPeer) cephv1.MirroringPeer {
			return cephv1.MirroringPeer{UUID: p.UUID, Direction: p.Direction, SiteName: p.Site, MirrorUUID: p.MirrorUUID,
				ClientName: p.Client}
		}),
	}
}

// mostLevels bounds the status, where each of thousands of images may have a schedule.
const mostLevels = 100

func (s *space) checkSchedules(ctx context.Context) ceph.MirrorSchedules {
	all, err := s.Ceph.MirrorSchedules(ctx, s.Pool)
	status := cmp.Or(s.status.SnapshotScheduleStatus, &cephv1.RBDScheduleStatus{})
	var shown []cephv1.RBDSchedules
	for _, level := range all.Levels() {
		pool, namespace, image := level.Parts()
		if (s.level == s.PoolLevel() || namespace == s.Namespace || namespace == "-") && len(shown) < mostLevels {
			shown = append(shown, cephv1.RBDSchedules{Pool: pool, Namespace: namespace, Image: image, Items: all[level]})
		}
	}
	mirrorcheck.Stamp(&status.MirroringCheck, !reflect.DeepEqual(shown, status.SnapshotSchedules), err)
	if s.status.SnapshotScheduleStatus = status; err == nil {
		status.SnapshotSchedules = shown
	}
	return all
}

func (s *space) checkImages(ctx context.Context, schedules ceph.MirrorSchedules, err error) {
	var found ceph.MirrorStatus
	if err == nil && !s.info.HasImages() {
		s.status.MirroringStatus, s.status.MirroringLag = nil, nil
		return
	} else if err == nil {
		found, err = s.Ceph.MirrorStatus(ctx, s.ImageSpace)
	}
	health := cmp.Or(s.status.MirroringStatus, &cephv1.MirroringHealth{})
	mirrorcheck.Stamp(&health.MirroringCheck, health.Summary == nil || *health.Summary != found.Summary, err)
	if s.status.MirroringStatus = health; err != nil {
		s.status.MirroringLag = mirrorcheck.Aged(s.status.MirroringLag)
		return
	}
	health.Summary = &found.Summary
	var copies []mirrorcheck.Copy
	var failing, doubled []string
	var why string
	for _, image := range found.Images {
		copies = append(copies, CopyOf(image, schedules.Of(s.Image(image.Name)), time.Now()))
		if report, fails := sliceutil.Find(append(image.Peers, image.SiteReport), ceph.SiteReport.Failed); fails {
			failing, why = append(failing, image.Name), cmp.Or(why, report.Description)
		}
		if image.HoldsPrimary() && slices.ContainsFunc(image.Peers, ceph.SiteReport.HoldsPrimary) {
			doubled = append(doubled, image.Name)
		}
	}
	s.status.MirroringLag = mirrorcheck.Lag(s.status.MirroringLag, copies)
	if len(doubled) > 0 {
		s.warn(ReasonTwoPrimaries, "the images %s are primary at both sites; at the site whose writes are to be dropped, run: "+
			"corvid mirror demote %s --resync", pass.Some(doubled), s.Pool)
	}
	if len(failing) > 0 {
		next := "see corvid mirror status " + s.Pool + ", and the log of rbd-mirror at the site of the copy"
		if strings.Contains(why, "split-brain") {
			next = "at the site of the copy, run: corvid mirror demote " + s.Pool + " --resync"
		}
		s.warn(ReasonImageFails, "the images %s are not being copied (%s); %s", pass.Some(failing), why, next)
	}
}

// CopyOf says how far behind an image's copy is, at whichever site that is. Of several it takes the oldest.
func CopyOf(image ceph.MirroredImage, schedules []cephv1.RBDSchedule, now time.Time) mirrorcheck.Copy {
	var every time.Duration
	for _, schedule := range schedules {
		if timing, err := validation.ParseRBDSchedule(schedule); err == nil {
			every = pass.Sooner(every, timing.Every)
		}
	}
	worst := mirrorcheck.Copy{Name: image.Name}
	for _, report := range append([]ceph.SiteReport{image.SiteReport}, image.Peers...) {
		if age, overdue, known := behind(report, every, now); known {
			worst.Known, worst.Age, worst.Overdue = true, max(worst.Age, age), max(worst.Overdue, overdue)
		}
	}
	return worst
}

// behind reads one site's report. every is the time between snapshots, or 0 if this site has no schedule for the image.
func behind(report ceph.SiteReport, every time.Duration, now time.Time) (age, overdue time.Duration, known bool) {
	var silence time.Duration
	if !report.Up() {
		silence = now.Sub(report.Updated())
	}
	_, replay := report.Replay()
	switch age = now.Sub(time.Unix(replay.Copied, 0)); {
	case replay.EntriesBehind != nil:
		age = silence + time.Duration(replay.SecondsToGo)*time.Second
		return age, age, *replay.EntriesBehind == 0 || replay.SecondsToGo > 0
	case replay.Copied == 0:
		return 0, 0, false
	case every > 0:
		return age, age - every, true
	case replay.Newest > replay.Copied:
		return age, now.Sub(time.Unix(replay.Newest, 0)), true
	}
	return age, silence, true
}
