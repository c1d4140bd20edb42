package cluster

import (
	"context"
	"errors"
	"sync/atomic"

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
	removals   osdremoval.Orchestrator
	encryption encryption.Orchestrator
	drains     drain.Orchestrator
	fencing    fencing.Orchestrator
	csi        csi.Orchestrator
	monitoring monitoring.Orchestrator
	volumes    teardown.VolumeKeeper
	hosts      teardown.HostKeeper
	gate       rollout.Orchestrator
	// surveyed is the number of daemons that the gate last looked at, or 0 if it is idle.
	surveyed atomic.Int64
}

// Daemons lists every daemon that the cluster should have now.
func (o *Orchestrators) Daemons(ctx context.Context, c *pass.Cluster) ([]daemon.Daemon, error) {
	return o.daemons(ctx, c, true)
}

// daemons leaves out, unless all are asked for, the kinds of which there may be thousands.
func (o *Orchestrators) daemons(ctx context.Context, c *pass.Cluster, all bool) (daemons []daemon.Daemon, err error) {
	local := !c.Spec.External.Enable
	for _, source := range []struct {
		list   StorageDaemons
		wanted bool
	}{{o.Storage, true}, {nodedaemon.Daemons, all}, {mon.Daemons, local}, {mgr.Daemons, local}, {o.osds.Daemons, local && all}} {
		if !source.wanted || !c.Image.Known() {
			continue
		}
		some, err := source.list(ctx, c)
		if err != nil {
			return nil, err
		}
		daemons = append(daemons, some...)
	}
	return daemons, nil
}

// forGate keeps the OSDs and the node daemons from the gate for as long as it has nothing to do for any daemon.
func (o *Orchestrators) forGate(ctx context.Context, c *pass.Cluster) (daemons []daemon.Daemon, leftOut rollout.Standing, err error) {
	if !c.Image.Known() {
		return nil, leftOut, nil
	}
	if leftOut, err = o.NodeDaemons.Standing(ctx, c); err == nil && !c.Spec.External.Enable {
		var osds rollout.Standing
		osds, err = o.osds.Standing(ctx, c)
		leftOut.Add(osds)
	}
	if err != nil {
		return nil, leftOut, err
	}
	if leftOut.Restless == 0 {
		if daemons, err = o.daemons(ctx, c, false); err != nil {
			return nil, leftOut, err
		}
		if idle, err := rollout.Idle(ctx, c, daemons); idle || err != nil {
			o.surveyed.Store(0)
			return daemons, leftOut, err
		}
	}
	daemons, err = o.Daemons(ctx, c)
	o.surveyed.Store(int64(len(daemons)))
	return daemons, rollout.Standing{}, err
}

func (o *Orchestrators) syncRollout(ctx context.Context, c *pass.Cluster) (pass.Report, error) {
	daemons, leftOut, err := o.forGate(ctx, c)
	if err != nil {
		return pass.Report{}, err
	}
	report, err := o.gate.Sync(ctx, c, daemons, rollout.Peers{OptionsPending: config.HoldsRestart, ReserveOSDs: o.drains.Reserve})
	orphans, orphansErr := reportOrphans(ctx, c, daemons)
	return pass.Worst(leftOut.CountIn(report), orphans), errors.Join(err, orphansErr)
}

// syncKeys also notes the hosts in use, which is too small a job for a condition of its own.
func (o *Orchestrators) syncKeys(ctx context.Context, c *pass.Cluster) (pass.Report, error) {
	noteErr := o.hosts.Sync(ctx, c)
	report, err := keys.Sync(ctx, c, o)
	return report, errors.Join(err, noteErr)
}

func (o *Orchestrators) syncRemovals(ctx context.Context, c *pass.Cluster) (pass.Report, error) {
	removals, removalErr := o.removals.Reconcile(ctx, c, &o.osds)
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
