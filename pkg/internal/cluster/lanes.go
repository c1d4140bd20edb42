package cluster

import (
	"github.com/corvid-operator/corvid/pkg/internal/cluster/config"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/csi"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/drain"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/external"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/mgr"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/mon"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/monitoring"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/nodedaemon"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/osd"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/osdremoval"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/teardown"
)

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

var lanes = map[Lane][]step{
	LaneMons: {{condition: mon.Condition, sync: mon.Sync, gatesReady: true}},
	LaneMgrs: {
		{condition: "Mgrs", sync: mgr.Sync, needs: needsCeph, gatesReady: true},
		{condition: "MgrModules", sync: mgr.SyncModules, needs: needsIdentity},
		{condition: "Dashboard", sync: mgr.SyncDashboard, needs: needsIdentity},
	},
	LaneConfig: {
		{condition: "Capacity", sync: checkCapacity, needs: needsCeph, scope: localAndExternal, gatesReady: true},
		{condition: "CephConfig", sync: config.Sync, needs: needsCeph},
		{condition: "CSI", sync: csi.Sync, needs: needsIdentity, scope: localAndExternal},
		{condition: "Monitoring", sync: monitoring.Sync, needs: needsIdentity, scope: localAndExternal},
		{condition: "NodeDaemons", sync: nodedaemon.Sync, needs: needsIdentity, scope: localAndExternal},
	},
	LaneOSDs: {
		// Removals go before provisioning, which then sees the holds of the same pass.
		{condition: osdremoval.Condition, sync: syncRemovals},
		{condition: "OSDs", sync: osd.Sync, gatesReady: true},
	},
	LaneDrains: {{condition: drain.Condition, sync: drain.Reconcile}},
	LaneLifecycle: {
		{condition: "External", sync: external.Sync, needs: needsNothing, scope: externalOnly, gatesReady: true},
		{condition: "Volumes", sync: teardown.KeepVolumes, needs: needsIdentity},
		{condition: "Keys", syncDaemons: syncKeys, needs: needsCeph, gatesReady: true},
	},
	LaneRollout: {{condition: conditionRollout, syncDaemons: syncRollout, needs: needsIdentity, scope: localAndExternal, gatesReady: true}},
}

// allSteps is in the order in which status looks for what to name first.
func allSteps() []step {
	steps := []step{
		{condition: conditionAccepted, scope: localAndExternal, gatesReady: true},
		{condition: conditionImage, scope: localAndExternal, gatesReady: true},
	}
	for _, lane := range []Lane{LaneMons, LaneLifecycle, LaneMgrs, LaneOSDs, LaneConfig, LaneRollout, LaneDrains} {
		steps = append(steps, lanes[lane]...)
	}
	return steps
}
