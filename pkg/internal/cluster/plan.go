package cluster

import (
	"context"

	"github.com/corvid-operator/corvid/pkg/internal/cluster/config"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/mgr"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/mon"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/osd"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/rollout"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// Plan returns what the steps would change in a pass from Preview, and the daemons that would
// restart, in order. It writes nothing.
func Plan(ctx context.Context, c *pass.Cluster, storage StorageDaemons) (changes []pass.Change, restarts []daemon.Daemon, err error) {
	for _, plan := range planners(c) {
		found, err := plan(ctx, c)
		if err != nil {
			return nil, nil, err
		}
		changes = append(changes, found...)
	}
	if c.FSID == "" {
		return changes, nil, nil
	}
	daemons, err := storage.andOwn(ctx, c)
	if err != nil {
		return nil, nil, err
	}
	restarts, err = rollout.Due(ctx, c, daemons)
	return changes, restarts, err
}

type planner func(context.Context, *pass.Cluster) ([]pass.Change, error)

func planners(c *pass.Cluster) []planner {
	switch {
	case c.Spec.External.Enable:
		return nil
	case c.Ceph == nil:
		return []planner{mon.Plan, osd.Plan}
	}
	return []planner{mon.Plan, mgr.Plan, osd.Plan, config.Plan}
}
