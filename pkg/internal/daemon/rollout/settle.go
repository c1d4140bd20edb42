package rollout

import (
	"context"
	"slices"
	"time"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

const (
	// Ceph takes about this long to notice that a mon or an OSD has gone and to
	// update its PG figures. Before then, its ok-to-stop may speak of the past.
	cephLag = 10 * time.Second
	// settlePoll is short, since no event says that the PG figures have been renewed.
	settlePoll = 250 * time.Millisecond
	// stoppingFor is how long after its last stop a rollout counts as under way. One that has halted may stay so for days.
	stoppingFor = 10 * time.Minute
)

// UnderWay reports whether the gate has lately stopped a daemon, and has more to do.
func UnderWay(ctx context.Context, c *pass.Cluster) (bool, error) {
	last, err := recentBatch(ctx, c)
	return !last.Started.IsZero(), err
}

// UpgradingOSDs reports whether OSDs that have got a new Ceph may be away or peering. An election would then hold up their PGs.
func UpgradingOSDs(ctx context.Context, c *pass.Cluster) (bool, error) {
	last, err := recentBatch(ctx, c)
	return last.upgradesOSDs(), err
}

// recentBatch is zero unless the gate has lately stopped one.
func recentBatch(ctx context.Context, c *pass.Cluster) (batch, error) {
	stored, err := batchRecord.Load(ctx, c.Kube, c.Namespace)
	if err != nil || time.Since(stored.Value.Started) >= stoppingFor {
		return batch{}, err
	}
	return stored.Value, nil
}

func (b batch) upgradesOSDs() bool { return b.Upgrade && b.Kind == daemon.OSD }

// upgradedOSDsMayPeer holds back the end of an upgrade, at which the mons change their map and so elect.
func (g *gate) upgradedOSDsMayPeer(ctx context.Context) (bool, error) {
	last := g.stored.Value
	if !last.upgradesOSDs() || g.c.Ceph == nil || time.Since(last.Returned) >= cephLag {
		return false, nil
	}
	osds, err := g.c.Ceph.OSDMap(ctx)
	if err != nil {
		return false, err
	}
	peered, err := g.pgsHaveSeenThemReturn(ctx, osds, last.Stopped)
	return !peered, err
}

// cephHasCaughtUp reports whether Ceph's ok-to-stop takes the last batch into account. Without proof of that, it waits out cephLag.
func (g *gate) cephHasCaughtUp(ctx context.Context, kind daemon.Kind) (bool, error) {
	last := g.stored.Value
	if last.Kind != kind || kind != daemon.Mon && kind != daemon.OSD || time.Since(last.Started) >= cephLag {
		return true, nil
	}
	if len(last.Stopped) == 0 {
		return false, nil
	}
	if kind == daemon.Mon && !g.monsCommit(ctx, last.Stopped[0]) {
		return false, nil
	}
	now, err := readCeph(ctx, g.c, kind)
	if err != nil {
		return false, err
	}
	unchanged := func(m member) bool {
		life := now.incarnation(named(kind, m.ID))
		return life == 0 || life == m.Incarnation
	}
	switch {
	case slices.ContainsFunc(last.Stopped, unchanged):
		return false, nil
	case kind == daemon.Mon:
		return true, nil
	}
	return g.pgsHaveSeenThemReturn(ctx, now.osds, last.Stopped)
}

// monsCommit makes the next reading of the quorum true. The mons list a dead one until its lease has run out, but commit
// nothing without it, unless they have held an election.
func (g *gate) monsCommit(ctx context.Context, restarted member) bool {
	ctx, cancel := context.WithTimeout(ctx, recheck)
	defer cancel()
	return g.c.Ceph.Log(ctx, "corvid has restarted mon."+restarted.ID) == nil
}

// pgsHaveSeenThemReturn rules out figures from before the stop, which are clean, and from during it, which are not.
func (g *gate) pgsHaveSeenThemReturn(ctx context.Context, osds ceph.OSDMap, stopped []member) (bool, error) {
	if pgs, err := g.c.Ceph.PGs(ctx); err != nil || !pgs.Clean() {
		return false, err
	}
	for _, m := range stopped {
		osd, _ := osds.OSD(named(daemon.OSD, m.ID).osdID())
		if renewed, err := g.c.Ceph.PGsReportedSince(ctx, osd.ID, osd.UpFrom); err != nil || !renewed {
			return false, err
		}
	}
	return true, nil
}
