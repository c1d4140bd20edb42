// Package takeover keeps corvid away from a cluster that Rook still runs, and makes one that Rook has left safe to own.
package takeover

import (
	"context"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// The reasons of a takeover.
const (
	// ReasonRookIsRunning means that Rook's operator watches the cluster, so corvid changes nothing.
	ReasonRookIsRunning pass.Reason = "RookIsRunning"
	// ReasonDeletedUnderRook means that the cluster was deleted before corvid had it, so corvid leaves that deletion alone.
	ReasonDeletedUnderRook pass.Reason = "DeletedUnderRook"
	// ReasonTakenOver means that corvid has taken Rook's owner references off the cluster's objects.
	ReasonTakenOver pass.Reason = "TakenOver"
)

const (
	// trustFor is how long the absence of Rook is believed. Looking costs two lists over all namespaces.
	trustFor = 30 * time.Second
	recheck  = 5 * time.Second
)

// Orchestrator takes one cluster over. Only the cluster queue uses it.
type Orchestrator struct {
	clearAt time.Time
	// released is the CephCluster whose objects have been freed of Rook's owner references.
	released types.UID
}

// Sync is done once the cluster is corvid's to manage. While Rook runs it writes nothing.
func (o *Orchestrator) Sync(ctx context.Context, c *pass.Cluster) (pass.Report, error) {
	// A Rook that comes back touches the cluster, and the pass that follows must not be the last for a while.
	retry := trustFor - time.Since(o.clearAt)
	if o.released != c.Object.UID || retry <= 0 {
		operators, err := RookOperators(ctx, c.Kube, c.Namespace)
		if err != nil {
			return pass.Report{}, err
		}
		if len(operators) > 0 {
			*o = Orchestrator{}
			return pass.Blocked(ReasonRookIsRunning, "Rook's operator runs in namespace %s and watches this cluster, "+
				"so corvid leaves it alone; "+
				"to hand it over, run: corvid adopt -n %s", operators[0].Namespace, c.Namespace).RetryIn(recheck), nil
		}
		o.clearAt = time.Now()
	}
	if o.released != c.Object.UID {
		// Stopping Rook is also how its users begin to rescue a cluster that was deleted by mistake.
		if rooks, err := deletedUnderRook(ctx, c); err != nil || rooks {
			return pass.Blocked(ReasonDeletedUnderRook, "The CephCluster was deleted while it was Rook's, so corvid leaves it alone; "+
				"start Rook's operator to finish the deletion, or undo it with corvid recover undelete").RetryIn(trustFor), err
		}
		released, err := Release(ctx, c.Kube, c.Namespace)
		if err != nil {
			return pass.Report{}, err
		}
		if len(released) > 0 {
			c.Announce(ctx, ReasonTakenOver, "Took the cluster over from Rook. "+
				"Deleting a resource no longer makes Kubernetes delete its daemons, keys or claims")
		}
		o.released = c.Object.UID
	}
	return pass.Done("The cluster is corvid's").RetryIn(retry), nil
}

func deletedUnderRook(ctx context.Context, c *pass.Cluster) (bool, error) {
	if c.Object.DeletionTimestamp == nil {
		return false, nil
	}
	secret, found, err := c.Kube.Secrets.Live(ctx, c.Namespace, identity.SecretName)
	return found && slices.ContainsFunc(secret.OwnerReferences, kube.IsRookOwner), err
}

// Progress reads from a cluster's status whether corvid has taken it over and found it well.
func Progress(cluster *cephv1.CephCluster) (state string, done bool) {
	status := cluster.Status
	// Rook leaves its own phase behind, and never writes this condition.
	accepted := cephv1.FindCondition(status.Conditions, "Accepted")
	if accepted == nil || accepted.Reason == string(ReasonRookIsRunning) {
		return "Waiting for corvid's operator to take the cluster; it must be installed and running", false
	}
	return status.Message, accepted.Status == corev1.ConditionTrue &&
		(status.Phase == cephv1.PhaseReady || status.Phase == cephv1.PhaseConnected)
}
