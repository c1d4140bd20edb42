package drain

import (
	"context"
	"strings"
	"time"

	policyv1 "k8s.io/api/policy/v1"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

const rookStateName = "rook-ceph-pdbstatemap"

// removeRookBudgets deletes the budgets that Rook makes for each domain during a drain, once ours
// is in force. Kubernetes evicts no pod that two budgets select.
func (dr *Orchestrator) removeRookBudgets(ctx context.Context, c *pass.Cluster) error {
	if dr.rookBudgetsGone {
		return nil
	}
	budgets, err := c.Kube.Budgets.ListLive(ctx, c.Namespace, nil) // they lack the label that the cache needs
	if err != nil {
		return err
	}
	for _, budget := range budgets {
		if isRookDomainBudget(budget) && !kube.Paused(budget) {
			if err := c.Kube.Budgets.Delete(ctx, budget); err != nil {
				return err
			}
		}
	}
	dr.rookBudgetsGone = true
	return nil
}

func isRookDomainBudget(budget *policyv1.PodDisruptionBudget) bool {
	if budget.Spec.Selector == nil {
		return false
	}
	for key := range budget.Spec.Selector.MatchLabels {
		if kind, ok := strings.CutPrefix(key, "topology-location-"); ok && strings.HasPrefix(budget.Name, BudgetName+"-"+kind+"-") {
			return true
		}
	}
	return false
}

// adoptRookNoout takes over the flag of a drain that began under Rook, which nobody else would clear.
func (dr *Orchestrator) adoptRookNoout(ctx context.Context, c *pass.Cluster, flag noout) (noout, error) {
	rook, found, err := c.Kube.ConfigMaps.Get(ctx, c.Namespace, rookStateName)
	if !found {
		return flag, err
	}
	bucket := rook.Data["draining-failure-domain"]
	if flag.Bucket == "" && bucket != "" && rook.Data["set-no-out"] == "true" {
		since, err := time.Parse(time.RFC3339, rook.Data[bucket+"-noout-last-set-at"])
		if err != nil {
			since = time.Now().UTC().Truncate(time.Second)
		}
		flag = noout{Bucket: bucket, Since: since, Phase: nooutSet}
		if err := dr.saveNoout(ctx, c, flag); err != nil {
			return noout{}, err
		}
	}
	return flag, c.Kube.ConfigMaps.Delete(ctx, rook)
}
