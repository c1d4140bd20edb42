package cluster

import (
	"context"

	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/storage/filesystem"
	"github.com/corvid-operator/corvid/pkg/internal/storage/objectstore"
)

func storageDaemons(ctx context.Context, c *pass.Cluster) ([]daemon.Daemon, error) {
	servers, err := filesystem.Daemons(ctx, c)
	if err != nil {
		return nil, err
	}
	gateways, err := objectstore.Daemons(ctx, c)
	return append(servers, gateways...), err
}
