package cluster

import (
	"context"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/mon"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

func monSteps() []step {
	return []step{{condition: mon.Condition, sync: mon.Sync, gatesReady: true}}
}

func monDaemons(ctx context.Context, c *pass.Cluster) ([]daemon.Daemon, error) {
	return mon.Daemons(ctx, c)
}

// connection says how to reach Ceph. It is not found while the identity is absent or damaged, which a step reports.
func connection(ctx context.Context, c *pass.Cluster) (target ceph.Target, found bool, err error) {
	target, err = identity.Target(ctx, c.Kube, c.Namespace)
	if identity.IsAbsent(err) || identity.IsDamaged(err) {
		return ceph.Target{}, false, nil
	}
	return target, err == nil, err
}
