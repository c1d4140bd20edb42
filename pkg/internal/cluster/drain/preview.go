package drain

import (
	"context"
	"errors"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// Preview decides on a request for a node's maintenance as the operator would now, and writes nothing.
// It returns why the request would not be granted, or "".
func Preview(ctx context.Context, c *pass.Cluster, node string) (objection string, err error) {
	asked := *c
	asked.Object = c.Object.DeepCopy()
	asked.Object.Annotations = kube.Merged(c.Object.Annotations, map[string]string{MaintenanceAnnotation: node})
	live, err := readLive(ctx, &asked)
	if err != nil {
		return "", err
	}
	o, d, err := new(Orchestrator).observeAndDecide(ctx, &asked, live)
	switch {
	case errors.Is(err, errPaused):
		return "PodDisruptionBudget " + BudgetName + " has the label " + kube.LabelPaused, nil
	case err != nil || d.State.Maintenance == node:
		return "", err
	}
	return describe(o, d).Message, nil
}
