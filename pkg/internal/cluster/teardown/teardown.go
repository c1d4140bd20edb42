// Package teardown ends a deleted cluster. It needs neither Ceph nor, unless data is to be erased, a new pod.
package teardown

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// The reasons of a deletion. The first two are Rook's.
const (
	// ReasonHasDependents means that a deleted cluster is kept running for the resources or volumes that use it.
	ReasonHasDependents pass.Reason = "ObjectHasDependents"
	// ReasonHasNoDependents means that nothing holds a deleted cluster.
	ReasonHasNoDependents pass.Reason = "ObjectHasNoDependents"
	// ReasonStopping means that a deleted cluster's pods have yet to stop.
	ReasonStopping pass.Reason = "StoppingDaemons"
	// ReasonErasing means that Jobs are erasing a deleted cluster's directories and disks.
	ReasonErasing pass.Reason = "ErasingData"
	// ReasonErased means that a node's or a claim's share of a deleted cluster is erased.
	ReasonErased pass.Reason = "DataErased"
	// ReasonNotErased means that a node or a claim keeps its share of a deleted cluster.
	ReasonNotErased pass.Reason = "DataNotErased"
	// ReasonNodeUnreachable means that a node that is to be erased is not ready.
	ReasonNodeUnreachable pass.Reason = "NodeUnreachable"
	// ReasonCleanupFailed means that a cleanup Job cannot run or has failed, and is being retried.
	ReasonCleanupFailed pass.Reason = "CleanupFailed"
)

// recheck is the wait for changes that no informer of ours reports.
const recheck = 5 * time.Second

// Run takes a cluster down once Check is done, and is done when the finalizer may go.
// withdraw removes what the cluster has published outside its namespace.
func Run(ctx context.Context, c *pass.Cluster, withdraw func(context.Context, *pass.Cluster) error) (pass.Report, error) {
	report, err := run(ctx, c)
	if err == nil && report.IsDone() {
		err = errors.Join(withdraw(ctx, c), releaseKeys(ctx, c))
	}
	return withBlockedCondition(c, report, corev1.ConditionFalse, ReasonHasNoDependents, "Nothing depends on the cluster"), err
}

// DropCopy is Run for a CephCluster whose fsid is another's. It has no data, so nothing holds it and nothing is erased.
func DropCopy(ctx context.Context, c *pass.Cluster, withdraw func(context.Context, *pass.Cluster) error) error {
	return errors.Join(stopDaemons(ctx, c, false), withdraw(ctx, c), releaseKeys(ctx, c))
}

// leaveWithNamespace erases nothing: that needs new pods, which a namespace that is going refuses.
func leaveWithNamespace(ctx context.Context, c *pass.Cluster, namespace *corev1.Namespace) error {
	if !c.Object.Spec.CleanupPolicy.DestroysData() || c.Spec.External.Enable {
		return keepIdentity(ctx, c, namespace)
	}
	if err := guard.ForgetCluster(ctx, c, cmp.Or(c.FSID, c.Object.Status.Ceph.FSID), guard.Remains{}); err != nil {
		return err
	}
	if c.Spec.Mon.VolumeClaimTemplate != nil {
		return nil
	}
	return keepIdentity(ctx, c, namespace) // of the mons that stay on their hosts
}

func run(ctx context.Context, c *pass.Cluster) (pass.Report, error) {
	namespace, err := getNamespace(ctx, c)
	if err != nil {
		return pass.Report{}, err
	}
	if namespace.DeletionTimestamp != nil {
		return pass.Done("The namespace is being deleted"), leaveWithNamespace(ctx, c, namespace)
	}
	plan, err := loadPlan(ctx, c)
	if err == nil && plan == nil {
		err = keepIdentity(ctx, c, namespace)
	}
	if err != nil {
		return pass.Report{}, err
	}
	if err := stopDaemons(ctx, c, plan != nil); err != nil {
		return pass.Report{}, err
	}
	pods, err := remainingPods(ctx, c)
	if err != nil {
		return pass.Report{}, err
	}
	if plan == nil {
		return awaitPods(ctx, c, pods)
	}
	// Until it has done with a foreground deletion, the garbage collector would delete our Jobs too.
	if slices.Contains(c.Object.Finalizers, metav1.FinalizerDeleteDependents) {
		return pass.Waiting(ReasonStopping, "Waiting for Kubernetes to delete the objects that the CephCluster owns").RetryIn(recheck), nil
	}
	if report, err := erase(ctx, c, plan, pods); err != nil || !report.IsDone() {
		return report, err
	}
	if err := forget(ctx, c, plan.Value.FSID); err != nil {
		return pass.Report{}, err
	}
	return pass.Done("The cluster's data is erased"), plan.Delete(ctx)
}
