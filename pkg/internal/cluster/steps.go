// Package cluster runs one CephCluster: it accepts the spec, orders the steps, and writes the status.
package cluster

import (
	"context"
	"slices"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/config"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/rollout"
)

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

// Lane is a list of steps that run in order. Lanes run side by side, so a slow one holds up no other.
type Lane string

// The lanes.
const (
	// LaneMons is run by the cluster queue and by the mon-health queue, under the mutex on mon scheduling.
	LaneMons      Lane = "mons"
	LaneMgrs      Lane = "mgrs"
	LaneConfig    Lane = "config"
	LaneOSDs      Lane = "osds"
	LaneDrains    Lane = "drains"
	LaneLifecycle Lane = "lifecycle"
	LaneRollout   Lane = "rollout"
)

// SideLanes are the lanes that follow each pass of the cluster queue.
var SideLanes = []Lane{LaneDrains, LaneOSDs, LaneMgrs, LaneConfig, LaneLifecycle, LaneRollout}

func (l Lane) steps() []step {
	switch l {
	case LaneMons:
		return monSteps()
	case LaneMgrs:
		return mgrSteps()
	case LaneConfig:
		return configSteps()
	case LaneOSDs:
		return slices.Concat(removalSteps(), osdSteps())
	case LaneDrains:
		return drainSteps()
	case LaneLifecycle:
		return lifecycleSteps()
	default:
		return []step{{condition: conditionRollout, sync: syncRollout, needs: needsIdentity, scope: localAndExternal, gatesReady: true}}
	}
}

// allSteps is in the order in which status looks for what to name first.
func allSteps() []step {
	steps := []step{
		{condition: conditionAccepted, scope: localAndExternal, gatesReady: true},
		{condition: conditionImage, scope: localAndExternal, gatesReady: true},
	}
	for _, lane := range []Lane{LaneMons, LaneLifecycle, LaneMgrs, LaneOSDs, LaneConfig, LaneRollout, LaneDrains} {
		steps = append(steps, lane.steps()...)
	}
	return steps
}

// Daemons lists every daemon that the cluster should have now. It changes nothing.
func Daemons(ctx context.Context, c *pass.Cluster) ([]daemon.Daemon, error) {
	if !c.Image.Known() {
		return nil, nil
	}
	sources := []func(context.Context, *pass.Cluster) ([]daemon.Daemon, error){storageDaemons, nodeDaemons}
	if !c.Spec.External.Enable {
		sources = append(sources, monDaemons, mgrDaemons, osdDaemons)
	}
	var all []daemon.Daemon
	for _, source := range sources {
		daemons, err := source(ctx, c)
		if err != nil {
			return nil, err
		}
		all = append(all, daemons...)
	}
	return all, nil
}

func syncRollout(ctx context.Context, c *pass.Cluster) (pass.Report, error) {
	daemons, err := Daemons(ctx, c)
	if err != nil {
		return pass.Report{}, err
	}
	return rollout.Sync(ctx, c, daemons, rollout.Options{Hold: c.Unaccepted, OptionsPending: config.HoldsRestart, ReserveOSDs: reserveOSDs})
}
