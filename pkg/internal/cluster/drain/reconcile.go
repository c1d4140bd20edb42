package drain

import (
	"context"
	"errors"

	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// Orchestrator guards one cluster's drains. Reserve may run beside Reconcile, and shares only the domains with it.
type Orchestrator struct {
	domains domainCache
	roster  roster
	// noout is what Ceph holds, or nil if that is unknown.
	noout           *noout
	rookBudgetsGone bool
}

// Reconcile keeps the OSDs' disruption budget, and the noout flag of a domain that is being drained.
func (dr *Orchestrator) Reconcile(ctx context.Context, c *pass.Cluster) (pass.Report, error) {
	if why, err := whyUnguarded(ctx, c); err != nil {
		return pass.Report{}, err
	} else if why != "" {
		if err := c.Kube.Budgets.DeleteNamed(ctx, c.Namespace, BudgetName); err != nil {
			return pass.Report{}, err
		}
		_, err := dr.keepNoout(ctx, c, observed{})
		return pass.Done("Drains are not guarded: %s", why), err
	}
	if c.View == nil {
		return withoutCeph(ctx, c)
	}
	if early, err := beforeAnyData(ctx, c); early || err != nil {
		return pass.Done("Drains need no guard yet: the cluster holds no data"), err
	}
	o, d, err := dr.keepBudget(ctx, c)
	if errors.Is(err, errPaused) {
		return pass.Done("PodDisruptionBudget %s is left alone: it has the label %s", BudgetName, kube.LabelPaused), nil
	} else if err != nil {
		return pass.Report{}, err
	}
	if err := dr.removeRookBudgets(ctx, c); err != nil {
		return pass.Report{}, err
	}
	report := describe(o, d)
	if d.Cause == ReasonRecovering || d.Cause == ReasonCannotSpare || d.Cause == ReasonDraining && !o.Clean {
		report = c.NamingShortPools(ctx, report)
	}
	o.State = d.State
	flag, err := dr.keepNoout(ctx, c, o)
	return noteMaintenance(ctx, c, flag.explain(report, o), d.State.Maintenance), err
}

func whyUnguarded(ctx context.Context, c *pass.Cluster) (string, error) {
	switch {
	case c.Object.Annotations[MaintenanceAnnotation] != "":
		return "", nil
	case !c.Spec.DisruptionManagement.WantsPodBudgets():
		return "spec.disruptionManagement.managePodBudgets is off", nil
	}
	if alone, err := daemon.OnOneNode(ctx, c, daemon.OSD); !alone {
		return "", err
	}
	return "all OSDs are on one node, so I/O stops while it is drained", nil
}

// beforeAnyData holds in a new cluster until an OSD has run, and on while others are starting and there is no pool.
func beforeAnyData(ctx context.Context, c *pass.Cluster) (bool, error) {
	osds := c.View.OSDs
	if osds.AnyHasRun() && (len(osds.Pools) > 0 || !osds.AnyIsNew()) || c.Object.Annotations[MaintenanceAnnotation] != "" {
		return false, nil
	}
	_, budgeted, err := c.Kube.Budgets.Get(ctx, c.Namespace, BudgetName)
	return !budgeted, err
}

// withoutCeph leaves a budget as it is, since a connection is lost at every restart of the operator.
func withoutCeph(ctx context.Context, c *pass.Cluster) (pass.Report, error) {
	report := pass.Waiting(pass.ReasonWaitingForCeph, "PodDisruptionBudget %s stays as it is until Ceph answers", BudgetName)
	osds, err := c.Kube.Deployments.List(ctx, c.Namespace, osdLabels)
	if err != nil || len(osds) == 0 {
		return report, err
	}
	shut, err := State{Version: stateVersion, Mode: Shut}.budget(c.Namespace)
	if err == nil {
		_, err = c.Kube.Budgets.Ensure(ctx, shut)
	}
	return report, err
}

var errPaused = errors.New("the budget is paused")

// keepBudget decides from caches whether anything has to change, and live what it changes to.
func (dr *Orchestrator) keepBudget(ctx context.Context, c *pass.Cluster) (observed, decision, error) {
	cached, err := dr.readCached(ctx, c)
	if err != nil {
		return observed{}, decision{}, err
	}
	o, d, err := dr.observeAndDecide(ctx, c, cached)
	if err != nil || !differs(cached.budget, d.State) {
		return o, d, err
	}
	mustShut := d.State.Mode == Shut && o.State.Mode != Shut
	before := o.State
	live, err := readLive(ctx, c)
	if err == nil {
		o, d, err = dr.observeAndDecide(ctx, c, live)
	}
	switch {
	case err == nil:
		err = write(ctx, c, live.budget, d.State)
	case mustShut && !errors.Is(err, errPaused): // shutting is safe on any evidence
		err = errors.Join(err, write(ctx, c, cached.budget, before.shut()))
	}
	return o, d, err
}

func (dr *Orchestrator) observeAndDecide(ctx context.Context, c *pass.Cluster, r reading) (observed, decision, error) {
	if r.budget != nil && kube.Paused(r.budget) {
		return observed{}, decision{}, errPaused
	}
	o, err := dr.observe(ctx, c, r)
	if err != nil {
		return o, decision{}, err
	}
	d := decide(o)
	wanted, refusal := askCeph(ctx, c, o, d.State)
	if refusal != "" {
		d = refuse(o, d, wanted, refusal)
	}
	d.State.EvictUnready = d.State.ShutUntil.IsZero() && onlyCrashes(d.Down)
	return o, d, nil
}

func differs(have *policyv1.PodDisruptionBudget, s State) bool {
	if have == nil {
		return true
	}
	want, err := s.budget(have.Namespace)
	return err != nil || have.Labels[kube.LabelCluster] == "" ||
		have.Annotations[stateAnnotation] != want.Annotations[stateAnnotation] || !equality.Semantic.DeepEqual(have.Spec, want.Spec)
}

// write fails if the budget has changed, or has granted an eviction, since have was read.
func write(ctx context.Context, c *pass.Cluster, have *policyv1.PodDisruptionBudget, s State) error {
	want, err := s.budget(c.Namespace)
	switch {
	case err != nil || !differs(have, s):
		return err
	case have == nil:
		_, err = c.Kube.Budgets.Create(ctx, want)
		return err
	}
	next := have.DeepCopy()
	next.Spec, next.OwnerReferences = want.Spec, nil
	next.Labels, next.Annotations = kube.Merged(have.Labels, want.Labels), kube.Merged(have.Annotations, want.Annotations)
	_, err = c.Kube.Budgets.Update(ctx, next)
	return err
}
