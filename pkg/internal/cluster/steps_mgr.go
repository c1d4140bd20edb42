package cluster

import (
	"context"

	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

func mgrSteps() []step { return nil }

func configSteps() []step { return nil }

func mgrDaemons(context.Context, *pass.Cluster) ([]daemon.Daemon, error) { return nil, nil }

func nodeDaemons(context.Context, *pass.Cluster) ([]daemon.Daemon, error) { return nil, nil }
