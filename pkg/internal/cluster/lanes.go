// Package cluster runs one CephCluster: it accepts the spec, orders the steps, and writes the status.
package cluster

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/addon/csidriver"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/config"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/drain"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/encryption"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/external"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/mgr"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/mon"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/osdremoval"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// Lane is a list of steps that run in order. Lanes run side by side, so a slow one holds up no other.
type Lane string

// The lanes.
const (
	// LaneMons is run by the cluster queue and by the mon-health queue, under the mutex on mon scheduling.
	LaneMons        Lane = "mons"
	LaneMgrs        Lane = "mgrs"
	LaneConfig      Lane = "config"
	LaneOSDs        Lane = "osds"
	LaneDrains      Lane = "drains"
	LaneFencing     Lane = "fencing"
	LanePassphrases Lane = "passphrases"
	LaneLifecycle   Lane = "lifecycle"
	LaneRollout     Lane = "rollout"
)

// SideLanes are the lanes that follow each pass of the cluster queue.
var SideLanes = []Lane{LaneDrains, LaneFencing, LaneOSDs, LaneMgrs, LaneConfig, LaneLifecycle, LaneRollout, LanePassphrases}

func (o *Orchestrators) lanes() map[Lane][]step {
	return map[Lane][]step{
		LaneMons: {{condition: mon.Condition, sync: o.Mons.Sync, gatesReady: true}},
		LaneMgrs: {
			{condition: "Mgrs", sync: o.mgrs.Sync, needs: needsCeph, gatesReady: true},
			{condition: "MgrModules", sync: o.mgrs.SyncModules, needs: needsIdentity},
			{condition: "Dashboard", sync: mgr.SyncDashboard, needs: needsIdentity},
		},
		LaneConfig: {
			{condition: "Capacity", sync: checkCapacity, needs: needsCeph, scope: localAndExternal, gatesReady: true},
			{condition: "Pools", sync: o.Pools, needs: needsCeph},
			{condition: "CephConfig", sync: config.Sync, needs: needsCeph},
			{condition: "CSI", sync: o.syncCSI, needs: needsIdentity, scope: localAndExternal},
			{condition: csidriver.Condition, sync: o.checkDriver, scope: localAndExternal},
			{condition: "Monitoring", sync: o.monitoring.Sync, needs: needsIdentity, scope: localAndExternal},
			{condition: "NodeDaemons", sync: o.NodeDaemons.Sync, needs: needsIdentity, scope: localAndExternal},
		},
		LaneOSDs: {
			// Removals go before provisioning, which then sees the holds of the same pass.
			{condition: osdremoval.Condition, sync: o.syncRemovals},
			{condition: pass.ConditionOSDs, sync: o.osds.Sync, gatesReady: true},
		},
		LaneDrains:      {{condition: drain.Condition, sync: o.drains.Reconcile}},
		LaneFencing:     {{condition: "Fencing", sync: o.fencing.Sync, needs: needsIdentity, scope: localAndExternal}},
		LanePassphrases: {{condition: encryption.Condition, sync: o.encryption.Sync, needs: needsIdentity}},
		LaneLifecycle: {
			{condition: "External", sync: external.Sync, needs: needsNothing, scope: externalOnly, gatesReady: true},
			{condition: "Volumes", sync: o.volumes.Sync, needs: needsIdentity},
			{condition: "Keys", sync: o.syncKeys, needs: needsCeph, gatesReady: true},
		},
		LaneRollout: {{condition: conditionRollout, sync: o.syncRollout, needs: needsIdentity, scope: localAndExternal, gatesReady: true}},
	}
}

// allSteps describes the steps, in the order in which status looks for what to name first.
var allSteps = sync.OnceValue(func() []step {
	steps := []step{
		{condition: conditionAccepted, scope: localAndExternal, gatesReady: true},
		{condition: conditionImage, scope: localAndExternal, gatesReady: true},
	}
	for _, lane := range []Lane{LaneMons, LaneLifecycle, LaneMgrs, LaneOSDs, LaneConfig, LaneRollout, LaneDrains, LaneFencing,
		LanePassphrases} {
		steps = append(steps, new(Orchestrators).lanes()[lane]...)
	}
	return slices.Clip(steps)
})

// ErrTooSoon means that a lane did not run, because its pause has not ended. That is neither a failure nor a success.
var ErrTooSoon = errors.New("the lane ran a moment ago")

const (
	pausePerOSD  = time.Millisecond
	longestPause = 5 * time.Second
	// routinePause is for the lanes that ask Ceph the same things whatever the event was.
	routinePause = time.Second
)

// Pause is the least time between two rounds of work that looks at every OSD. Both the cost of a round
// and the number of events grow with the cluster, so without it their product would grow with its square.
func (r Reading) Pause() time.Duration {
	if r.View == nil {
		return 0
	}
	return min(time.Duration(len(r.View.OSDs.OSDs))*pausePerOSD, longestPause)
}

// urgent lanes keep the cluster reachable, stop evictions when an OSD fails, or keep a lost node from writing.
func (l Lane) urgent() bool {
	return l == LaneMons || l == LaneMgrs || l == LaneDrains || l == LaneFencing
}

// pauseLeft is how long a lane has yet to wait. After a quiet spell it runs at once. The lanes of the OSDs and of the gate
// pause only for what they last had to look at.
func (r *Runner) pauseLeft(lane Lane) time.Duration {
	if lane.urgent() {
		return 0
	}
	pause, last := r.Watcher.Reading().Pause(), r.lastRun.Get(lane)
	switch lane {
	case LaneOSDs:
		pause = min(pause, time.Duration(r.osds.Visited())*pausePerOSD)
	case LaneRollout:
		pause = min(pause, time.Duration(r.surveyed.Load())*pausePerOSD)
	default:
		// A rollout's options should be in Ceph before its first mon has stopped.
		if last.routine && r.surveyed.Load() == 0 && last.under == r.circumstances() {
			pause = max(pause, routinePause)
		}
	}
	return pause - time.Since(last.ended)
}

// laneRun is a lane's last run. It was routine unless it failed, or asked to go on at once.
type laneRun struct {
	ended   time.Time
	under   circumstances
	routine bool
}

// circumstances are what a lane acts on without delay when it changes.
type circumstances struct {
	generation            int64
	identified, connected bool
}

func (r *Runner) circumstances() (now circumstances) {
	// With fails only while nothing runs.
	_ = r.With(func(c *pass.Cluster) error {
		now = circumstances{c.Object.Generation, c.FSID != "", c.Ceph != nil}
		return nil
	})
	return now
}

// Conditions of the steps that this package runs itself.
const (
	conditionAccepted cephv1.ConditionType = "Accepted"
	conditionImage    cephv1.ConditionType = "Image"
	conditionRollout  cephv1.ConditionType = "Rollout"
	conditionTeardown cephv1.ConditionType = "Teardown"
)

// step is one component's part of a pass, with a condition of its own.
type step struct {
	condition cephv1.ConditionType
	sync      func(context.Context, *pass.Cluster) (pass.Report, error)
	needs     need
	scope     scope
	// gatesReady keeps the cluster from being Ready until the step is done.
	gatesReady bool
}

// need is what must be there before a step is called.
type need int

const (
	needsNothing need = iota
	// needsIdentity means that FSID is set and, in a local cluster, that Image is known.
	needsIdentity
	// needsCeph means that Ceph and View are set as well.
	needsCeph
)

type scope int

const (
	localOnly scope = iota
	externalOnly
	localAndExternal
)

func (s step) appliesTo(spec *cephv1.ClusterSpec) bool {
	return s.scope == localAndExternal || (s.scope == externalOnly) == spec.External.Enable
}

func (s step) run(ctx context.Context, c *pass.Cluster) (pass.Report, error) {
	identified := c.FSID != "" && (c.Image.Known() || c.Spec.External.Enable)
	if s.needs >= needsIdentity && !identified || s.needs == needsCeph && c.Ceph == nil {
		return pass.Waiting(pass.ReasonWaitingForCeph, "Waiting for the mons"), nil
	}
	return s.sync(ctx, c)
}
