package operate

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/drain"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

func previewMaintenance(ctx context.Context, s *session.Session, name string) error {
	if _, err := s.RequireNode(ctx, name); err != nil {
		return err
	}
	if err := noOtherMaintenance(s, name); err != nil {
		return err
	}
	pods, err := podsToEvict(ctx, s, name)
	if err != nil {
		return err
	}
	objection, err := operatorsObjection(ctx, s, name)
	if err == nil && objection == "" {
		objection, err = budgetsObjection(ctx, s, pods)
	}
	if err != nil {
		return fmt.Errorf("check whether Ceph can spare node %s: %w", name, err)
	}
	if objection != "" {
		return fmt.Errorf("node %s cannot be taken away now: %s", name, objection)
	}
	s.Say("Ceph can spare node %s now.", name)
	steps := []string{"have the operator check again, and set noout on the node's failure domain", "cordon node " + name}
	for _, pod := range pods {
		steps = append(steps, "evict "+pod.Name)
	}
	_, err = s.Confirm(ctx, session.Consent{DryRun: true}, name, steps...)
	return err
}

func operatorsObjection(ctx context.Context, s *session.Session, node string) (string, error) {
	if kube.Paused(s.Cluster) {
		return s.HoldUp(ctx), nil
	}
	c, err := s.AsOperator(ctx)
	if err != nil {
		return "", err
	}
	if err := s.ObserveCeph(ctx, c); err != nil {
		return "", err
	}
	defer c.Ceph.Close()
	objection, err := drain.Preview(ctx, c, node)
	if operator := s.OperatorState(ctx); objection == "" && operator.State == session.OperatorDown {
		objection = "Ceph could spare it, but " + operator.Message
	}
	return objection, err
}

// budgetsObjection leaves out the OSDs' budget, which the operator opens when it grants the request.
func budgetsObjection(ctx context.Context, s *session.Session, pods []*corev1.Pod) (string, error) {
	budgets, err := s.Kube.Budgets.ListLive(ctx, s.Namespace, nil)
	for _, budget := range budgets {
		selector, err := metav1.LabelSelectorAsSelector(budget.Spec.Selector)
		// One that expects no pod has not been worked out yet.
		if err != nil || budget.Name == drain.BudgetName || budget.Status.DisruptionsAllowed > 0 || budget.Status.ExpectedPods == 0 {
			continue
		}
		for _, pod := range pods {
			if kube.PodServes(pod) && selector.Matches(labels.Set(pod.Labels)) {
				return fmt.Sprintf("PodDisruptionBudget %s would not let pod %s go; bring its other pods back first", budget.Name,
					pod.Name), nil
			}
		}
	}
	return "", err
}
