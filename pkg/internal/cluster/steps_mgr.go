package cluster

import (
	"context"

	"github.com/corvid-operator/corvid/pkg/internal/cluster/config"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/csi"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/mgr"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/monitoring"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/nodedaemon"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

func mgrSteps() []step {
	return []step{
		{condition: "Mgrs", sync: mgr.Sync, needs: needsCeph, gatesReady: true},
		{condition: "MgrModules", sync: mgr.SyncModules, needs: needsIdentity},
		{condition: "Dashboard", sync: mgr.SyncDashboard, needs: needsIdentity},
	}
}

func configSteps() []step {
	return []step{
		{condition: "CephConfig", sync: config.Sync, needs: needsCeph},
		{condition: "CSI", sync: csi.Sync, needs: needsIdentity, scope: localAndExternal},
		{condition: "Monitoring", sync: monitoring.Sync, needs: needsIdentity, scope: localAndExternal},
		{condition: "NodeDaemons", sync: nodedaemon.Sync, needs: needsIdentity, scope: localAndExternal},
	}
}

func mgrDaemons(ctx context.Context, c *pass.Cluster) ([]daemon.Daemon, error) {
	return mgr.Daemons(ctx, c)
}

func nodeDaemons(ctx context.Context, c *pass.Cluster) ([]daemon.Daemon, error) {
	return nodedaemon.Daemons(ctx, c)
}
