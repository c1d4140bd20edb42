// Package takeover keeps corvid away from a cluster that Rook still runs, and makes one that Rook has left safe to own.
package takeover

import (
	"context"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/retry"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// The reasons of a takeover.
const (
	// ReasonRookIsRunning means that Rook's operator watches the cluster, so corvid changes nothing, not even status. It is an Event.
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
	// remindAfter is less than the hour for which Kubernetes keeps an Event.
	remindAfter = 45 * time.Minute
)

// Orchestrator takes one cluster over. Only the cluster queue uses it.
type Orchestrator struct {
	clearAt, announcedAt time.Time
	// released is the CephCluster whose objects have been freed of Rook's owner references.
	released types.UID
}

// StandBack reports whether Rook runs, and when to ask again. Status is Rook's too, so only an Event says why corvid waits.
func (o *Orchestrator) StandBack(ctx context.Context, c *pass.Cluster) (rookRuns bool, again time.Duration, err error) {
	// A Rook that comes back touches the cluster, and the pass that follows must not be the last for a while.
	if left := trustFor - time.Since(o.clearAt); left > 0 && o.released == c.Object.UID {
		return false, left, nil
	}
	operators, err := RookOperators(ctx, c.Kube, c.Namespace)
	if err != nil {
		return false, 0, err
	}
	if len(operators) == 0 {
		o.clearAt, o.announcedAt = time.Now(), time.Time{}
		return false, 0, nil
	}
	if time.Since(o.announcedAt) > remindAfter {
		*o = Orchestrator{announcedAt: time.Now()}
		c.Announce(ctx, ReasonRookIsRunning, operators[0].WhyCorvidWaits(c.Namespace))
	}
	return true, recheck, nil
}

// Sync is done once the cluster is corvid's to manage. Call it only if StandBack has found no Rook.
func (o *Orchestrator) Sync(ctx context.Context, c *pass.Cluster) (pass.Report, error) {
	// Rook gives a CephCluster a finalizer and a status before it makes anything.
	if len(c.Object.Finalizers) == 0 && c.Object.Status.Phase == "" && c.FSID == "" {
		o.released = c.Object.UID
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
		if err := forgetReplacedPods(ctx, c); err != nil {
			return pass.Report{}, err
		}
		if len(released) > 0 {
			c.Announce(ctx, ReasonTakenOver, "Took the cluster over from Rook. "+
				"Deleting a resource no longer makes Kubernetes delete its daemons, keys or claims")
		}
		o.released = c.Object.UID
	}
	return pass.Done("The cluster is corvid's"), nil
}

func deletedUnderRook(ctx context.Context, c *pass.Cluster) (bool, error) {
	if c.Object.DeletionTimestamp == nil {
		return false, nil
	}
	secret, found, err := c.Kube.Secrets.Live(ctx, c.Namespace, identity.SecretName)
	return found && slices.ContainsFunc(secret.OwnerReferences, kube.IsRookOwner), err
}

// conditionAccepted is one that Rook never writes.
const conditionAccepted cephv1.ConditionType = "Accepted"

// ResetProgress drops what corvid said before the cluster went back to Rook, which Progress would take for news.
// Call it while Rook still runs.
func ResetProgress(ctx context.Context, client *kube.Client, namespace, name string) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		cluster, found, err := client.Clusters.Live(ctx, namespace, name)
		if found {
			_, err = client.Clusters.PatchStatus(ctx, cluster, func(next *cephv1.CephCluster) {
				next.Status.Conditions = slices.DeleteFunc(next.Status.Conditions,
					func(c cephv1.Condition) bool { return c.Type == conditionAccepted })
			})
		}
		return err
	})
}

// Progress reads from a cluster's status whether corvid has taken it over and found it well.
func Progress(cluster *cephv1.CephCluster) (state string, done bool) {
	status := cluster.Status
	// Rook leaves its own phase behind.
	accepted := cephv1.FindCondition(status.Conditions, conditionAccepted)
	if accepted == nil {
		return "Waiting for corvid's operator to take the cluster", false
	}
	return status.Message, accepted.Status == corev1.ConditionTrue &&
		(status.Phase == cephv1.PhaseReady || status.Phase == cephv1.PhaseConnected)
}
