// Package mgr runs a cluster's mgrs, and configures their modules and the dashboard.
package mgr

import (
	"context"
	"errors"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
	appsv1 "k8s.io/api/apps/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/rollout"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// Reasons that this package's steps give.
const (
	// ReasonNoActiveMgr means that no mgr is active yet.
	ReasonNoActiveMgr pass.Reason = "NoActiveMgr"
	// ReasonMgrNotRunning means that a mgr's pod cannot be scheduled, or is failing.
	ReasonMgrNotRunning pass.Reason = "MgrNotRunning"
	// ReasonMgrRemoved means that a mgr beyond mgr.count was removed with its key.
	ReasonMgrRemoved pass.Reason = "MgrRemoved"
	// ReasonMgrRemovalHeld means that a mgr beyond mgr.count stays until one that is wanted runs.
	ReasonMgrRemovalHeld pass.Reason = "MgrRemovalHeld"
	// ReasonModuleRefused means that a mgr module cannot be turned on, turned off or configured as the spec asks.
	ReasonModuleRefused pass.Reason = "ModuleRefused"
	// ReasonModulesChanging means that the mgrs are reloading after a change of modules.
	ReasonModulesChanging pass.Reason = "ModulesChanging"
	// ReasonDashboardStarting means that the dashboard is enabled and does not serve yet.
	ReasonDashboardStarting pass.Reason = "DashboardStarting"
	// ReasonDashboardWithoutTLS warns that a dashboard stays on plain HTTP, as it was before the spec left ssl out.
	ReasonDashboardWithoutTLS pass.Reason = "DashboardWithoutTLS"
	// ReasonPasswordMissing means that the dashboard's Secret holds no password.
	ReasonPasswordMissing pass.Reason = "DashboardPasswordMissing"
)

const budgetName = "rook-ceph-mgr-pdb"

// Orchestrator runs one cluster's mgrs, from one lane.
type Orchestrator struct {
	unlabelledActive unlabelledActive
	alwaysOn         alwaysOn
	clusterBinding   pass.Pace
}

// Sync runs the wanted mgrs and keeps their role labels true. It is done once a mgr is active.
func (o *Orchestrator) Sync(ctx context.Context, c *pass.Cluster) (pass.Report, error) {
	existing, err := c.Kube.Deployments.List(ctx, c.Namespace, peers(c.Namespace))
	if err != nil {
		return pass.Report{}, err
	}
	// Labels come first: a failover must not wait for anything else here to work.
	retry, roleErr := o.syncRoles(ctx, c)
	roleErr = errors.Join(roleErr, handOver(ctx, c), syncSidecarAccess(ctx, c))
	deployments, err := start(ctx, c, len(existing) == 0)
	if err != nil {
		return pass.Report{}, errors.Join(err, roleErr)
	}
	removal, removalErr := removeExtras(ctx, c, existing)
	report, reportErr := explain(ctx, c, deployments)
	return pass.Worst(report, removal).RetryIn(retry), errors.Join(roleErr, removalErr, reportErr, syncBudget(ctx, c))
}

func start(ctx context.Context, c *pass.Cluster, first bool) ([]*appsv1.Deployment, error) {
	// The mons commit about once a second, and take all that is waiting by then.
	var group errgroup.Group
	for _, id := range wantedIDs(c.Spec) {
		group.Go(func() error { return keyring(id).Sync(ctx, c) })
	}
	if first {
		group.Go(func() error { return enableModulesEarly(ctx, c) })
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	daemons, err := Daemons(ctx, c)
	if err != nil {
		return nil, err
	}
	var deployments []*appsv1.Deployment
	for _, d := range daemons {
		deployment, err := rollout.Ensure(ctx, c, d)
		if err != nil {
			return nil, err
		}
		deployments = append(deployments, deployment)
	}
	return deployments, nil
}

// enableModulesEarly turns on the modules that every image has before the first mgr starts. Later it would restart the mgrs.
func enableModulesEarly(ctx context.Context, c *pass.Cluster) error {
	var errs []error
	if c.Spec.Dashboard.Enabled {
		_, err := configureDashboard(ctx, c, true)
		errs = append(errs, err)
	}
	if !c.Spec.Monitoring.MetricsDisabled && !slices.Contains(c.View.Mgr.Modules, prometheusModule) {
		errs = append(errs, c.Ceph.EnableModule(ctx, prometheusModule, true))
	}
	// A refusal must not keep the mgrs from starting. The modules' own steps will meet and report it.
	return errors.Join(slices.DeleteFunc(errs, ceph.IsRefusal)...)
}

func explain(ctx context.Context, c *pass.Cluster, deployments []*appsv1.Deployment) (pass.Report, error) {
	var troubles []string
	for _, deployment := range deployments {
		why, err := daemon.WhyNotRunning(ctx, c, deployment)
		if err != nil {
			return pass.Report{}, err
		}
		if why != "" {
			troubles = append(troubles, why)
		}
	}
	switch mgrs := c.View.Mgr; {
	case mgrs.Available:
		report := pass.Done("mgr %s is active", mgrs.Active)
		for _, why := range troubles {
			report = report.Warn(ReasonMgrNotRunning, "%s", why)
		}
		return report, nil
	case len(troubles) > 0 && len(troubles) == len(deployments):
		return pass.Blocked(ReasonMgrNotRunning, "no mgr can run: %s", troubles[0]), nil
	default:
		return pass.Waiting(ReasonNoActiveMgr, "waiting for a mgr to become active; if none does, see kubectl -n %s logs -l app=%s",
			c.Namespace, daemon.Mgr.App()), nil
	}
}

func syncBudget(ctx context.Context, c *pass.Cluster) error {
	alone, err := daemon.OnOneNode(ctx, c, daemon.Mon)
	if alone && err == nil {
		alone, err = daemon.OnOneNode(ctx, c, daemon.OSD)
	}
	if err != nil {
		return err
	}
	if len(wantedIDs(c.Spec)) < 2 || alone {
		return c.Kube.Budgets.DeleteNamed(ctx, c.Namespace, budgetName)
	}
	_, err = c.Kube.Budgets.Apply(ctx, &policyv1.PodDisruptionBudget{
		ObjectMeta: c.OwnedMeta(budgetName),
		Spec: policyv1.PodDisruptionBudgetSpec{
			MaxUnavailable: new(intstr.FromInt32(1)),
			Selector:       &metav1.LabelSelector{MatchLabels: map[string]string{kube.LabelApp: daemon.Mgr.App()}},

			UnhealthyPodEvictionPolicy: new(policyv1.AlwaysAllow),
		},
	})
	return err
}

// recheck brings a step back after a change whose effect the watcher may not report.
const recheck = 5 * time.Second

func waitingForMgr(what string) pass.Report {
	return pass.Waiting(ReasonNoActiveMgr, "%s once a mgr is active", what)
}

// removeExtras removes the mgrs beyond mgr.count. Its report is done, and may carry a warning.
func removeExtras(ctx context.Context, c *pass.Cluster, existing []*appsv1.Deployment) (pass.Report, error) {
	var report pass.Report
	wanted := wantedIDs(c.Spec)
	wantedOneRuns := slices.ContainsFunc(wanted, func(id string) bool { return c.View.Mgr.GID(id) != 0 })
	for _, id := range allIDs[len(wanted):] {
		deployment, _ := sliceutil.Find(existing, func(d *appsv1.Deployment) bool { return d.Name == deploymentName(id) })
		_, hasKey, err := c.Kube.Secrets.Get(ctx, c.Namespace, keyring(id).Secret)
		switch {
		case err != nil:
			return report, err
		case deployment == nil && !hasKey, deployment != nil && kube.Paused(deployment):
		case deployment != nil && !wantedOneRuns && c.View.Mgr.GID(id) != 0:
			report = report.Warn(ReasonMgrRemovalHeld, "mgr %s is beyond mgr.count, and stays until one of %s runs", id, pass.Some(wanted))
		default:
			if err := remove(ctx, c, id, deployment); err != nil {
				return report, err
			}
		}
	}
	return report, nil
}

func remove(ctx context.Context, c *pass.Cluster, id string, deployment *appsv1.Deployment) error {
	if err := guard.RemoveDaemon(ctx, c, deploymentName(id), keyring(id).Entity); err != nil {
		return err
	}
	if deployment != nil {
		c.Announce(ctx, ReasonMgrRemoved, "Removed mgr "+id+" and its key, as mgr.count asks")
	}
	mgrs, err := c.Ceph.MgrMap(ctx)
	if err != nil || mgrs.GID(id) == 0 {
		return err
	}
	// The mons would wait half a minute for its beacons. With no key it cannot come back.
	return c.Ceph.DropMgr(ctx, id)
}
