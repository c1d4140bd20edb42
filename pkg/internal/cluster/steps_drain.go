package cluster

import (
	"context"
	"errors"

	"github.com/corvid-operator/corvid/pkg/internal/cluster/discovery"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/drain"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/osdremoval"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

func drainSteps() []step { return []step{{condition: drain.Condition, sync: drain.Reconcile}} }

// removalSteps go before provisioning, which then sees the holds of the same pass.
func removalSteps() []step {
	return []step{{condition: osdremoval.Condition, sync: func(ctx context.Context, c *pass.Cluster) (pass.Report, error) {
		removals, removalErr := osdremoval.Reconcile(ctx, c)
		warning, err := discovery.Check(ctx, c)
		return pass.Worst(removals, warning), errors.Join(removalErr, err)
	}}}
}

func reserveOSDs(ctx context.Context, c *pass.Cluster) (refusal string, err error) {
	return drain.Reserve(ctx, c)
}
