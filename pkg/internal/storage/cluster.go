package storage

import (
	"context"
	"fmt"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// toleratedErrors do not keep storage from being made, and some are mended by making it.
var toleratedErrors = []string{
	"MDS_ALL_DOWN", "MDS_UP_LESS_THAN_MAX", "MGR_MODULE_ERROR", "AUTH_INSECURE_SERVICE_KEY_TYPE", "AUTH_INSECURE_SERVICE_TICKETS",
}

// connect returns a pass, or else a report of why there is none.
func (l *Loop[T]) connect(c *pass.Cluster, namespace string) (*Pass, pass.Report) {
	switch {
	case c == nil:
		return nil, pass.Waiting(ReasonWaitingForCluster, "no CephCluster is running in namespace %s; create one, or see its status",
			namespace)
	case c.Ceph == nil:
		return nil, pass.Waiting(pass.ReasonWaitingForCeph, "the mons of CephCluster %s/%s do not answer yet; see its status",
			namespace, c.Object.Name)
	}
	return &Pass{Cluster: c, Scope: l.env.Scope, Gateways: &l.env.gateways, Transport: l.env.Transport, Dial: l.env.Dial}, pass.Done("")
}

// MayAddPool holds back a new pool while Ceph is in HEALTH_ERR. Nothing else waits for that: daemons have to be kept,
// and a change or a deletion may be the cure.
func MayAddPool(c *pass.Cluster, pool string) pass.Report {
	failing := slices.DeleteFunc(c.View.Health.Errors(), func(code string) bool { return slices.Contains(toleratedErrors, code) })
	if len(failing) > 0 {
		return pass.Waiting(ReasonWaitingForCluster,
			"pool %s is not made while CephCluster %s/%s is in HEALTH_ERR with %s; mend that first",
			pool, c.Namespace, c.Object.Name, strings.Join(failing, ", "))
	}
	return pass.Done("")
}

// clusterIsGone reports whether a deletion must go on without Ceph. A namespace that is being deleted takes
// Ceph's pods with it, and must never cost a pool.
func clusterIsGone(ctx context.Context, client *kube.Client, namespace string, connected bool) (bool, error) {
	ns, err := client.Core.CoreV1().Namespaces().Get(ctx, namespace, metav1.GetOptions{})
	if err != nil && !apierrors.IsNotFound(err) {
		return false, fmt.Errorf("get namespace %s: %w", namespace, err)
	}
	if err == nil && ns.DeletionTimestamp != nil {
		return true, nil
	}
	if connected {
		return false, nil
	}
	// The resources of a copy have nothing of their own in Ceph.
	if owner, err := guard.OwnerRecord.LoadLive(ctx, client, namespace); err != nil || owner.Found() && owner.Value.Namespace != namespace {
		return err == nil, err
	}
	clusters, err := client.Clusters.ListLive(ctx, namespace, nil)
	for _, cluster := range clusters {
		if cluster.DeletionTimestamp == nil || !cluster.Spec.CleanupPolicy.DestroysData() {
			return false, nil
		}
	}
	return err == nil, err
}

// HasOSDs reports whether anything can be stored yet.
func HasOSDs(c *pass.Cluster) pass.Report {
	if slices.ContainsFunc(c.View.OSDs.OSDs, func(osd ceph.OSD) bool { return osd.Up }) {
		return pass.Done("")
	}
	return pass.Waiting(ReasonWaitingForCluster, "CephCluster %s has no OSD that is up; see its status", c.Object.Name)
}

// CanRunDaemons reports whether the cluster has an image for MDSs and gateways.
func CanRunDaemons(c *pass.Cluster) pass.Report {
	switch {
	case c.Spec.CephVersion.Image == "":
		return pass.Blocked(ReasonWaitingForCluster, "CephCluster %s names no image to run daemons from; set its spec.cephVersion.image",
			c.Object.Name)
	case !c.Image.Known():
		return pass.Waiting(ReasonWaitingForCluster, "the image of CephCluster %s has not been checked yet; see its status", c.Object.Name)
	}
	return pass.Done("")
}
