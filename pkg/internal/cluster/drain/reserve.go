package drain

import (
	"context"
	"time"

	policyv1 "k8s.io/api/policy/v1"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// reservation is long enough for a stop that the gate has decided to show in pods and in Ceph.
const reservation = 30 * time.Second

// Reserve shuts the budget for a moment, so that the caller may stop running OSDs with no
// eviction beside it. If a drain came first it returns why the caller must wait.
func (dr *Orchestrator) Reserve(ctx context.Context, c *pass.Cluster) (refusal string, err error) {
	if why, err := whyUnguarded(ctx, c); why != "" || err != nil {
		return "", err
	}
	if c.Ceph == nil {
		return "Ceph does not answer", nil
	}
	live, err := readLive(ctx, c)
	if err != nil || live.budget != nil && kube.Paused(live.budget) {
		return "", err
	}
	o, err := dr.observe(ctx, c, live)
	if err != nil {
		return "", err
	}
	if refusal := drainUnderWay(o, live.budget); refusal != "" {
		return refusal, nil
	}
	next := o.State.shut()
	if next.ShutUntil.Sub(o.Now) < reservation*2/3 {
		next.ShutUntil = o.Now.Add(reservation).UTC().Truncate(time.Second)
	}
	return "", write(ctx, c, live.budget, next)
}

// UnderWay says which drain or maintenance the budget has let begin, or "".
func UnderWay(ctx context.Context, c *pass.Cluster) (string, error) {
	budget, _, err := c.Kube.Budgets.Live(ctx, c.Namespace, BudgetName)
	if err != nil {
		return "", err
	}
	state, err := StateOf(budget)
	return drainUnderWay(observed{State: state}, budget), err
}

func drainUnderWay(o observed, budget *policyv1.PodDisruptionBudget) string {
	if o.State.inDrain() {
		return o.State.Domain.String() + " is being drained: bring its nodes back, and let PGs recover"
	}
	if o.State.Maintenance != "" {
		return "node " + o.State.Maintenance + " is in maintenance: run `corvid maintenance leave " + o.State.Maintenance + "`"
	}
	if budget != nil && len(budget.Status.DisruptedPods) > 0 {
		return "an OSD is being evicted"
	}
	// Ceph may not have noticed yet, and would then let a second domain stop.
	for _, d := range o.OSDs {
		if d.PodGone && d.Up && !d.Runs {
			return osdNames([]osd{d}) + " is up in Ceph, but its pod has stopped"
		}
		if d.PodGone && d.leaving() && d.EverUp && !o.excuses(d) {
			return d.Domain.String() + " is being drained: bring its nodes back, and let PGs recover"
		}
	}
	return ""
}
