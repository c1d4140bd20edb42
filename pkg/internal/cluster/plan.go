package cluster

import (
	"context"

	"github.com/corvid-operator/corvid/pkg/internal/cluster/config"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/mon"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/rollout"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// Plan returns what the steps would change in a pass from Preview, and the daemons that would
// restart, in order. It writes nothing.
func Plan(ctx context.Context, c *pass.Cluster, storage StorageDaemons) (changes []pass.Change, restarts []daemon.Daemon, err error) {
	o := &Orchestrators{Storage: storage}
	for _, plan := range o.planners(c) {
		found, err := plan(ctx, c)
		if err != nil {
			return nil, nil, err
		}
		changes = append(changes, found...)
	}
	if c.FSID == "" {
		return changes, nil, nil
	}
	daemons, err := o.Daemons(ctx, c)
	if err != nil {
		return nil, nil, err
	}
	restarts, err = rollout.Due(ctx, c, daemons)
	return changes, restarts, err
}

type planner func(context.Context, *pass.Cluster) ([]pass.Change, error)

func (o *Orchestrators) planners(c *pass.Cluster) []planner {
	switch {
	case c.Spec.External.Enable:
		return nil
	case c.Ceph == nil:
		return []planner{mon.Plan, o.osds.Plan}
	}
	return []planner{mon.Plan, o.mgrs.Plan, o.osds.Plan, config.Plan}
}
