package rbdmirror

import (
	"context"
	"fmt"
	"slices"
	"time"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/apis/validation"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
	"github.com/corvid-operator/corvid/pkg/internal/storage/mirrorcheck"
)

// Warnings about RBD mirroring.
const (
	// ReasonFailed means that a step of RBD mirroring failed, and is being retried. The rest goes on.
	ReasonFailed pass.Reason = "MirroringFailed"
	// ReasonKept means that mirroring stays as it is, against the spec, because something still depends on it.
	ReasonKept pass.Reason = "MirroringKept"
	// ReasonPeerNotReady means that a peer answers, and cannot be mirrored with as it is.
	ReasonPeerNotReady pass.Reason = "PeerNotReady"
	// ReasonPoolNotMirrored means that mirroring is asked for within a pool that has it off.
	ReasonPoolNotMirrored pass.Reason = "PoolNotMirrored"
	// ReasonImageFails means that an rbd-mirror daemon cannot copy an image.
	ReasonImageFails pass.Reason = "ImageNotCopied"
	// ReasonTwoPrimaries means that an image takes writes at both sites.
	ReasonTwoPrimaries pass.Reason = "TwoPrimaries"
)

const (
	// budget leaves a pass the time to write its status.
	budget = 90 * time.Second
	// No event announces a change in a peer, in its Secret or in this cluster's key.
	recheckSettled = time.Minute
	recheckTrouble = 15 * time.Second
)

// space is one pass over the mirroring of a pool or a RADOS namespace.
type space struct {
	*storage.Pass
	ceph.ImageSpace
	level      ceph.ScheduleLevel
	generation int64
	checks     cephv1.StatusCheckSpec
	resource   *cephv1.ResourceStatus
	status     *cephv1.RBDMirroringStatus

	ledger *ledger
	info   ceph.MirrorInfo
	report pass.Report
}

// run makes the pass. What fails in it becomes a warning, so that the resource stays Ready.
// sync reports whether the resource has any mirroring to speak of.
func (s *space) run(ctx context.Context, sync func(context.Context) (bool, error)) pass.Report {
	ctx, cancel := context.WithTimeout(ctx, budget)
	defer cancel()
	s.report = pass.Done("%s is mirrored as the spec asks", s.ImageSpace)
	mirrored, err := sync(ctx)
	if !mirrored {
		*s.status = cephv1.RBDMirroringStatus{}
		mirrorcheck.SetCondition(s.resource, s.generation, false, s.report)
		if err != nil {
			s.Log.WithError(err).WithField("pool", s.ImageSpace).Debug("Cannot look for what is left of mirroring")
			return s.report.RetryIn(recheckTrouble)
		}
		return s.report
	}
	s.note(err)
	s.check(ctx)
	retry := recheckSettled
	if slices.ContainsFunc(s.report.Warnings, func(w pass.Warning) bool { return mayPassSoon[w.Reason] }) {
		retry = recheckTrouble
	}
	mirrorcheck.SetCondition(s.resource, s.generation, true, s.report)
	return s.report.RetryIn(retry)
}

var mayPassSoon = map[pass.Reason]bool{ReasonFailed: true, ReasonPeerNotReady: true, ReasonPoolNotMirrored: true}

// IsAboutImages tells a warning about single images from one about the mirroring itself.
func IsAboutImages(reason pass.Reason) bool {
	return reason == ReasonImageFails || reason == ReasonTwoPrimaries || reason == mirrorcheck.ReasonBehind
}

// note turns the error of a step into a warning.
func (s *space) note(err error) {
	if _, refused := guard.Refused(err); refused {
		s.warn(ReasonKept, "%v", err)
	} else if err != nil {
		s.warn(ReasonFailed, "the mirroring of %s is not as the spec asks: %v; this is being retried", s.ImageSpace, err)
	}
}

func (s *space) warn(reason pass.Reason, format string, args ...any) {
	s.report = s.report.Warn(reason, format, args...)
}

func (s *space) refresh(ctx context.Context) (err error) {
	s.info, err = s.Ceph.MirrorInfo(ctx, s.ImageSpace)
	return err
}

func (s *space) setMode(ctx context.Context, mode, remote string) (err error) {
	if s.info.Mode == ceph.MirrorDisabled {
		s.ledger.Enabled = true
	}
	if err := s.ledger.save(ctx, s.Cluster); err != nil {
		return err
	}
	otherRemote := s.info.HasImages() && s.info.Remote != remote
	switch {
	case s.info.Mode == mode && !otherRemote:
		return nil
	case mode == ceph.MirrorInitOnly || otherRemote && s.Namespace == "":
		err = guard.StopMirroring(ctx, s.Cluster, s.ImageSpace, ceph.MirrorInitOnly)
	case otherRemote:
		err = guard.StopMirroring(ctx, s.Cluster, s.ImageSpace, ceph.MirrorDisabled)
	}
	if err == nil && mode != ceph.MirrorInitOnly {
		s.Log.WithField("pool", s.ImageSpace).WithField("mode", mode).Info("Enabling mirroring")
		err = s.Ceph.EnableMirroring(ctx, s.ImageSpace, mode, remote)
	}
	if err != nil {
		return err
	}
	return s.refresh(ctx)
}

func schedulesOf(specs []cephv1.SnapshotSchedule) []cephv1.RBDSchedule {
	return sliceutil.Map(specs, func(s cephv1.SnapshotSchedule) cephv1.RBDSchedule {
		return cephv1.RBDSchedule{Interval: s.Interval, StartTime: s.StartTime}
	})
}

// sameAs matches a schedule however it is spelt.
func sameAs(a cephv1.RBDSchedule) func(cephv1.RBDSchedule) bool {
	timing, err := validation.ParseRBDSchedule(a)
	return func(b cephv1.RBDSchedule) bool {
		other, otherErr := validation.ParseRBDSchedule(b)
		return err == nil && otherErr == nil && timing == other
	}
}

// setSchedules adds those that are missing, and then removes those that corvid added and the spec has dropped.
func (s *space) setSchedules(ctx context.Context, wanted []cephv1.RBDSchedule) error {
	if len(wanted)+len(s.ledger.Schedules) == 0 {
		return nil
	}
	all, err := s.Ceph.MirrorSchedules(ctx, s.Pool)
	if err != nil {
		return err
	}
	have := all[s.level]
	for _, schedule := range wanted {
		if slices.ContainsFunc(have, sameAs(schedule)) {
			continue
		}
		if !slices.ContainsFunc(s.ledger.Schedules, sameAs(schedule)) {
			s.ledger.Schedules = append(s.ledger.Schedules, schedule)
		}
		if err := s.ledger.save(ctx, s.Cluster); err != nil {
			return err
		}
		if err := s.Ceph.AddMirrorSchedule(ctx, s.level, schedule); err != nil {
			return err
		}
		have = append(have, schedule)
	}
	var kept []cephv1.RBDSchedule
	for _, ours := range s.ledger.Schedules {
		if slices.ContainsFunc(wanted, sameAs(ours)) {
			kept = append(kept, ours)
		} else if spelt, found := sliceutil.Find(have, sameAs(ours)); found {
			if err := s.Ceph.RemoveMirrorSchedule(ctx, s.level, spelt); err != nil {
				return err
			}
		}
	}
	s.ledger.Schedules = kept
	return s.ledger.save(ctx, s.Cluster)
}

// adoptFromRook takes for corvid's own what Rook did for the same spec.
func (s *space) adoptFromRook(rookMirrored bool, schedules []cephv1.RBDSchedule) {
	if _, underRook := storage.ReadyUnderRook(s.resource); underRook && rookMirrored && !s.ledger.found() {
		s.ledger.Enabled, s.ledger.Schedules = true, schedules
	}
}

func (s *space) needTentacle(what string) error {
	if osds := s.View.Versions.Of("osd"); len(osds) > 0 && osds[0].Major < ceph.Tentacle {
		return fmt.Errorf("%s needs Ceph 20 on every OSD", what)
	}
	return nil
}
