package cluster

import (
	"context"

	"github.com/corvid-operator/corvid/pkg/internal/cluster/osd"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

func osdSteps() []step { return []step{{condition: "OSDs", sync: osd.Sync, gatesReady: true}} }

func osdDaemons(ctx context.Context, c *pass.Cluster) ([]daemon.Daemon, error) {
	return osd.Daemons(ctx, c)
}
