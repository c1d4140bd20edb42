package cluster

import (
	"cmp"
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// First returns the one of a namespace's CephClusters that runs: that which is
// managed already, else the oldest.
func First(objects []*cephv1.CephCluster) *cephv1.CephCluster {
	rank := func(object *cephv1.CephCluster) int {
		if slices.Contains(object.Finalizers, Finalizer) {
			return 0
		}
		return 1
	}
	return slices.MinFunc(objects, func(a, b *cephv1.CephCluster) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), a.CreationTimestamp.Compare(b.CreationTimestamp.Time), cmp.Compare(a.Name, b.Name))
	})
}

// RefuseDuplicate tells a further CephCluster why nothing is done for it.
func RefuseDuplicate(ctx context.Context, client *kube.Client, duplicate, first *cephv1.CephCluster) error {
	if duplicate.DeletionTimestamp != nil {
		return client.Clusters.RemoveFinalizer(ctx, duplicate, Finalizer)
	}
	report := pass.Blocked(ReasonSecondCluster,
		"Namespace %s already has CephCluster %s, and holds only one; delete this one, and create it in another namespace",
		first.Namespace, first.Name)
	_, err := client.Clusters.PatchStatus(ctx, duplicate, func(next *cephv1.CephCluster) {
		pass.SetCondition(&next.Status.Conditions, report.Condition(conditionAccepted, next.Generation))
		setRunningPhase(next, summary{gate: report})
		setReadiness(next, report)
	})
	if err == nil && duplicate.Status.Message != report.Message {
		client.Event(ctx, kube.Reference("CephCluster", duplicate), corev1.EventTypeWarning, string(report.Reason), report.Message)
	}
	return err
}
