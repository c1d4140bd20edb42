// Package cosi runs Ceph's driver for the Container Object Storage Interface. One serves all clusters.
package cosi

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/apis/validation"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

const (
	// ReasonInvalidSpec means that validation refused the spec.
	ReasonInvalidSpec pass.Reason = "InvalidSpec"
	// ReasonSpecWarning means that a field is doubtful or has no effect.
	ReasonSpecWarning pass.Reason = "SpecWarning"
	// ReasonWaitingForCluster means that the resource is neither in the operator's namespace nor beside a CephCluster that runs.
	ReasonWaitingForCluster pass.Reason = "WaitingForCluster"
	// ReasonNameTaken means that another CephCOSIDriver came first, or that a Deployment of this name is something else.
	ReasonNameTaken pass.Reason = "NameTaken"
	// ReasonStarting means that the driver's pod is on its way.
	ReasonStarting pass.Reason = "DaemonStarting"
	// ReasonFailing means that the driver's pod cannot run.
	ReasonFailing pass.Reason = "DaemonFailing"
	// ReasonNoCOSI means that the CRDs of the Container Object Storage Interface are not installed.
	ReasonNoCOSI pass.Reason = "COSINotInstalled"

	// No event announces COSI's CRDs, or a deleted binding.
	recheckUnsettled = 30 * time.Second
	recheckSettled   = 5 * time.Minute

	bucketsCRD = "buckets.objectstorage.k8s.io"
)

// Addon runs the driver. Only one pass is made at a time.
type Addon struct {
	Kube     *kube.Client
	Operator pass.Operator
	// Scope is the namespaces that the operator watches, or "" alone for all.
	Scope []string
	// Running reports whether the operator works on a CephCluster in the namespace, which it does not while Rook does.
	Running func(namespace string) bool

	// unbound is set once it is known that no account has the driver's rights, so that an unused add-on makes no calls.
	unbound bool
}

// Sync makes one pass, and says when to make the next.
func (a *Addon) Sync(ctx context.Context) (again time.Duration, err error) {
	drivers, err := kube.ListIn(ctx, kinds.COSIDrivers.In(a.Kube).List, a.Scope)
	if apierrors.IsNotFound(err) { // its CRD is not installed
		return 0, nil
	} else if err != nil {
		return 0, err
	}
	drivers = slices.DeleteFunc(drivers, func(d *cephv1.CephCOSIDriver) bool { return d.DeletionTimestamp != nil })
	slices.SortStableFunc(drivers, func(a, b *cephv1.CephCOSIDriver) int { return a.CreationTimestamp.Compare(b.CreationTimestamp.Time) })
	var first *cephv1.CephCOSIDriver
	var errs []error
	for _, driver := range drivers {
		admitted, err := a.admits(ctx, driver.Namespace)
		if err != nil {
			return 0, err
		}
		if admitted && first == nil {
			first = driver
		}
		next, err := a.syncDriver(ctx, driver, admitted, first)
		again, errs = pass.Sooner(again, next), append(errs, err)
	}
	if first == nil {
		errs = append(errs, a.revokeAccess(ctx))
	}
	return again, errors.Join(errs...)
}

// admits keeps the driver, which may read any Secret, out of the namespaces of tenants.
func (a *Addon) admits(ctx context.Context, namespace string) (bool, error) {
	clusters, err := a.Kube.Clusters.List(ctx, namespace, nil)
	return namespace == a.Operator.Namespace || len(clusters) > 0, err
}

func (a *Addon) syncDriver(ctx context.Context, driver *cephv1.CephCOSIDriver, admitted bool, first *cephv1.CephCOSIDriver) (
	again time.Duration, err error) {
	var report pass.Report
	switch findings := validation.COSIDriver(driver); {
	case kube.Paused(driver):
		return 0, nil
	case !admitted:
		report = pass.Blocked(ReasonWaitingForCluster, "the driver may read every Secret, so it runs only beside a CephCluster or in "+
			"namespace %s; create the resource there", a.Operator.Namespace)
	case driver.Namespace != a.Operator.Namespace && !a.Running(driver.Namespace):
		if driver.Status.ObservedGeneration == driver.Generation && driver.Status.Phase == cephv1.PhaseReady {
			return recheckUnsettled, nil // as when this process has just started
		}
		report = pass.Waiting(ReasonWaitingForCluster, "no CephCluster is running in namespace %s; see its status", driver.Namespace)
	case driver != first:
		report = pass.Blocked(ReasonNameTaken, "CephCOSIDriver %s/%s came first, and one serves all clusters; delete one of the two",
			first.Namespace, first.Name)
		err = a.stop(ctx, driver)
	case len(findings.Errors()) > 0:
		report = pass.Blocked(ReasonInvalidSpec, "%s", findings.Errors())
	default:
		report, err = a.follow(ctx, driver)
		for _, finding := range findings {
			report = report.Warn(ReasonSpecWarning, "%s", finding)
		}
	}
	if kube.IsStale(err) || ctx.Err() != nil {
		return 0, err
	} else if err != nil {
		report = pass.Waiting(pass.ReasonCallFailed, "%v; this is being retried", err)
	}
	if again = recheckUnsettled; report.IsDone() {
		again = recheckSettled
	}
	return again, errors.Join(err, a.writeStatus(ctx, driver, report))
}

// follow runs the driver or stops it, as its strategy says.
func (a *Addon) follow(ctx context.Context, driver *cephv1.CephCOSIDriver) (pass.Report, error) {
	idle, err := a.whyIdle(ctx, driver)
	if err != nil {
		return pass.Report{}, err
	}
	if idle != "" {
		return pass.Done("the driver does not run, since %s", idle),
			errors.Join(a.stop(ctx, driver), a.revokeAccess(ctx), a.removeAccount(ctx, driver.Namespace))
	}
	have, found, err := a.deployment(ctx, driver)
	if err != nil {
		return pass.Report{}, err
	}
	if found && !IsDriver(have) {
		return pass.Blocked(ReasonNameTaken, "Deployment %s is not a COSI driver; give this resource another name", have.Name),
			a.revokeAccess(ctx)
	}
	account, err := a.grantAccess(ctx, driver)
	if err != nil {
		return pass.Report{}, err
	}
	want := newDeployment(driver, kube.PullSecrets(a.Operator.PullSecrets, account.ImagePullSecrets))
	if have, err = a.keep(ctx, want, have); err != nil {
		return pass.Report{}, err
	}
	return a.health(ctx, have)
}

func (a *Addon) whyIdle(ctx context.Context, driver *cephv1.CephCOSIDriver) (string, error) {
	switch cmp.Or(driver.Spec.DeploymentStrategy, cephv1.COSINever) {
	case cephv1.COSINever:
		return "spec.deploymentStrategy is neither Auto nor Always", nil
	case cephv1.COSIAuto:
		if stores, err := kube.ListIn(ctx, kinds.ObjectStores.In(a.Kube).List, a.Scope); len(stores) == 0 {
			return "there is no CephObjectStore", err
		}
	}
	return "", nil
}

func (a *Addon) health(ctx context.Context, deployment *appsv1.Deployment) (pass.Report, error) {
	definitions := a.Kube.Dynamic.Resource(apiextensionsv1.SchemeGroupVersion.WithResource("customresourcedefinitions"))
	if _, err := definitions.Get(ctx, bucketsCRD, metav1.GetOptions{}); apierrors.IsNotFound(err) {
		return pass.Blocked(ReasonNoCOSI, "there is no CRD %s; install COSI's CRDs and its controller", bucketsCRD), nil
	} else if err != nil {
		return pass.Report{}, err
	}
	why := daemon.WhyRefused(deployment)
	pods, err := a.Kube.Pods.List(ctx, deployment.Namespace, deployment.Spec.Selector.MatchLabels)
	for _, pod := range pods {
		if pod.DeletionTimestamp == nil {
			why = cmp.Or(why, daemon.ExplainPod(pod))
		}
	}
	switch status := deployment.Status; {
	case why != "":
		return pass.Blocked(ReasonFailing, "Deployment %s: %s", deployment.Name, why), err
	case status.ObservedGeneration < deployment.Generation || status.UpdatedReplicas == 0 || status.ReadyReplicas == 0:
		return pass.Waiting(ReasonStarting, "Deployment %s is starting", deployment.Name), err
	}
	return pass.Done("the driver %s runs", DriverName), err
}

func (a *Addon) writeStatus(ctx context.Context, driver *cephv1.CephCOSIDriver, report pass.Report) error {
	before := cephv1.FindCondition(driver.Status.Conditions, cephv1.ConditionReady)
	_, err := kinds.COSIDrivers.In(a.Kube).PatchStatus(ctx, driver, func(next *cephv1.CephCOSIDriver) {
		status := &next.Status
		pass.SetReady(&status.Conditions, report, driver.Generation)
		status.Message = cephv1.FindCondition(status.Conditions, cephv1.ConditionReady).Message
		status.ObservedGeneration, status.Warnings = driver.Generation, nil
		status.Phase = map[pass.State]cephv1.Phase{
			pass.StateDone: cephv1.PhaseReady, pass.StateWaiting: cephv1.PhaseProgressing, pass.StateBlocked: cephv1.PhaseFailure,
		}[report.State]
		for _, warning := range report.Warnings {
			status.Warnings = append(status.Warnings, cephv1.Warning{Reason: string(warning.Reason), Message: warning.Message})
		}
	})
	if err == nil && report.State == pass.StateBlocked && (before == nil || before.Reason != string(report.Reason)) {
		a.Kube.Event(ctx, kube.Reference(kinds.COSIDrivers.Kind, driver), corev1.EventTypeWarning, string(report.Reason), report.Message)
	}
	return err
}
