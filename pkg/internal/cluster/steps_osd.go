package cluster

import (
	"context"

	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

func osdSteps() []step { return nil }

func osdDaemons(context.Context, *pass.Cluster) ([]daemon.Daemon, error) { return nil, nil }
