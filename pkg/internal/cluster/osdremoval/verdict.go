package osdremoval

import (
	"context"
	"slices"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
)

// Ceph judges an OSD by the last reports of the placement groups, which are seconds old. To it, an OSD that has just been given
// data holds none. So a drain ends only if the verdict outlasts a new report from every OSD.
// A lost or retired OSD is down already, and has been given nothing since.

// newReports makes sure of one, since the first may have been on its way.
const newReports = 2

func (r remover) judge(ctx context.Context, s *situation) (err error) {
	draining := s.Stored.Phase == Draining && !s.In && !s.Lost
	if !draining {
		delete(r.memory.firstSafe, s.uuid)
	}
	first, waiting := r.memory.firstSafe[s.uuid]
	var reports map[int]uint64
	if waiting { // before the verdict, which then rests on these
		if reports, err = r.c.Ceph.OSDReports(ctx); err != nil {
			return err
		}
	}
	verdict, err := r.c.Ceph.SafeToDestroy(ctx, s.id)
	switch s.Safe, s.unsafe = verdict.OK, verdict.Reason; {
	case err != nil || !draining:
	case !verdict.OK:
		delete(r.memory.firstSafe, s.uuid)
	case waiting:
		s.awaitsReports = slices.ContainsFunc(s.layout.osdMap.OSDs, func(osd ceph.OSD) bool {
			return osd.Up && reports[osd.ID] < first[osd.ID]+newReports
		})
	default:
		s.awaitsReports = true
		if first, err = r.c.Ceph.OSDReports(ctx); err == nil {
			r.memory.firstSafe[s.uuid] = first
		}
	}
	s.Safe = s.Safe && !s.awaitsReports
	return err
}
