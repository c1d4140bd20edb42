package cluster

import (
	"context"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

func monSteps() []step { return nil }

func monDaemons(context.Context, *pass.Cluster) ([]daemon.Daemon, error) { return nil, nil }

// connection says how to reach Ceph. It is not found while the identity is absent or damaged, which a step reports.
func connection(context.Context, *pass.Cluster) (target ceph.Target, found bool, err error) {
	return ceph.Target{}, false, nil
}
