package cluster

import (
	"context"
	"errors"

	"github.com/corvid-operator/corvid/pkg/internal/cluster/addon/csidriver"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/addon/discovery"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/config"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/csi"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/drain"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/encryption"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/fencing"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/keys"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/mgr"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/mon"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/monitoring"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/nodedaemon"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/osd"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/osdremoval"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/takeover"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/teardown"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/rollout"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// Orchestrators do not import each other. What needs several of them is joined here.

// StorageDaemons lists the daemons of a cluster's storage resources, such as MDSs and gateways. It changes nothing.
type StorageDaemons func(context.Context, *pass.Cluster) ([]daemon.Daemon, error)

// Orchestrators are those of one cluster, with what each keeps between passes.
type Orchestrators struct {
	Storage StorageDaemons
	// Pools looks after the cluster's pools as a whole, which takes the storage layer.
	Pools func(context.Context, *pass.Cluster) (pass.Report, error)
	// Driver serves all clusters.
	Driver      *csidriver.Addon
	Mons        mon.Orchestrator
	NodeDaemons nodedaemon.Orchestrator

	takeover   takeover.Orchestrator
	mgrs       mgr.Orchestrator
	osds       osd.Orchestrator
	encryption encryption.Orchestrator
	drains     drain.Orchestrator
	fencing    fencing.Orchestrator
	csi        csi.Orchestrator
	monitoring monitoring.Orchestrator
	volumes    teardown.VolumeKeeper
	gate       rollout.Orchestrator
}

// Daemons lists every daemon that the cluster should have now.
func (o *Orchestrators) Daemons(ctx context.Context, c *pass.Cluster) ([]daemon.Daemon, error) {
	if !c.Image.Known() {
		return nil, nil
	}
	sources := []func(context.Context, *pass.Cluster) ([]daemon.Daemon, error){o.Storage, nodedaemon.Daemons}
	if !c.Spec.External.Enable {
		sources = append(sources, mon.Daemons, mgr.Daemons, o.osds.Daemons)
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

func (o *Orchestrators) syncRollout(ctx context.Context, c *pass.Cluster) (pass.Report, error) {
	daemons, err := o.Daemons(ctx, c)
	if err != nil {
		return pass.Report{}, err
	}
	report, err := o.gate.Sync(ctx, c, daemons, rollout.Peers{OptionsPending: config.HoldsRestart, ReserveOSDs: o.drains.Reserve})
	orphans, orphansErr := reportOrphans(ctx, c, daemons)
	return pass.Worst(report, orphans), errors.Join(err, orphansErr)
}

// syncKeys also notes the hosts in use, which is too small a job for a condition of its own.
func (o *Orchestrators) syncKeys(ctx context.Context, c *pass.Cluster) (pass.Report, error) {
	noteErr := teardown.NoteHosts(ctx, c)
	report, err := keys.Sync(ctx, c, o)
	return report, errors.Join(err, noteErr)
}

func (o *Orchestrators) syncRemovals(ctx context.Context, c *pass.Cluster) (pass.Report, error) {
	removals, removalErr := osdremoval.Reconcile(ctx, c, &o.osds)
	warning, err := discovery.Check(ctx, c)
	return pass.Worst(removals, warning), errors.Join(removalErr, err)
}

func (o *Orchestrators) syncCSI(ctx context.Context, c *pass.Cluster) (pass.Report, error) {
	return o.csi.Sync(ctx, c, o.Driver.Namespaces())
}

func (o *Orchestrators) checkDriver(_ context.Context, c *pass.Cluster) (pass.Report, error) {
	return o.Driver.Check(c.Namespace)
}

// withdraw takes back what a cluster has put outside its namespace, or would not be collected with it.
func withdraw(ctx context.Context, c *pass.Cluster) error {
	return errors.Join(fencing.Withdraw(ctx, c), csi.Withdraw(ctx, c), mgr.RevokeAccess(ctx, c), nodedaemon.Withdraw(ctx, c))
}
