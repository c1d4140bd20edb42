package cluster

import (
	"context"

	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

func drainSteps() []step { return nil }

func reserveOSDs(context.Context, *pass.Cluster) (refusal string, err error) { return "", nil }
