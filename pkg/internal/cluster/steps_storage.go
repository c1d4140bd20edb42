package cluster

import (
	"context"

	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

func storageDaemons(context.Context, *pass.Cluster) ([]daemon.Daemon, error) { return nil, nil }
