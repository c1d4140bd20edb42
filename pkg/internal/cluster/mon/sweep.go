package mon

import (
	"context"
	"errors"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

// cleaner deletes the objects of mons that have left the monmap, or never entered it.
type cleaner struct{ *run }

// leftovers returns the retired mons that have objects whose time has come. A claim waits until the mons are whole again.
func (c cleaner) leftovers(o observed) []string {
	var ids []string
	for _, old := range o.state.Retired {
		has, id := c.objects, old.ID
		if !o.inMonmap(id) && (has.deployments[id] != nil || has.services[id] != nil || len(has.pods[id]) > 0 || c.claimIsDue(o, id)) {
			ids = append(ids, id)
		}
	}
	return ids
}

func (c cleaner) claimIsDue(o observed, id string) bool {
	claim := c.objects.claims[id]
	return claim != nil && claim.DeletionTimestamp == nil && o.whole()
}

// sweep deletes the objects of mons that a fresh reading shows to have left the monmap. Host directories stay.
func (c cleaner) sweep(ctx context.Context, o observed) error {
	if o.quorum == nil || o.paused != "" {
		return nil
	}
	errs := []error{c.deleteRookCanaries(ctx)}
	for _, id := range c.leftovers(o) {
		errs = append(errs, guard.DeleteMonDeployment(ctx, c.Cluster, id), guard.DeleteMonService(ctx, c.Cluster, id))
		for _, pod := range c.objects.pods[id] {
			errs = append(errs, c.releaseStuckPod(ctx, o, pod))
		}
		if c.claimIsDue(o, id) {
			errs = append(errs, guard.DeleteMonClaim(ctx, c.Cluster, id))
		}
	}
	return errors.Join(errs...)
}

// releaseStuckPod ends a retired mon's pod that its kubelet cannot, since it would hold a claim and repel its successor.
func (c cleaner) releaseStuckPod(ctx context.Context, o observed, pod *corev1.Pod) error {
	if pod.DeletionTimestamp == nil {
		return nil
	}
	node, found, err := c.Kube.Nodes.Get(ctx, "", pod.Spec.NodeName)
	if err != nil || found && kube.NodeReady(node) && o.now.Before(pod.DeletionTimestamp.Time) {
		return err
	}
	return c.Kube.Pods.ForceDelete(ctx, pod)
}

func (c cleaner) deleteRookCanaries(ctx context.Context) error {
	canaries, err := c.Kube.Deployments.List(ctx, c.Namespace, labels.Set{kube.LabelApp: daemon.Mon.App(), labelCanary: "true"})
	for _, canary := range canaries {
		err = errors.Join(err, c.Kube.Deployments.Delete(ctx, canary))
	}
	return err
}

// discard deletes what was made for a mon that is not in the monmap.
func (c cleaner) discard(ctx context.Context, unwanted pendingMon) error {
	return errors.Join(
		guard.DeleteMonDeployment(ctx, c.Cluster, unwanted.ID),
		guard.DeleteMonService(ctx, c.Cluster, unwanted.ID),
		c.Kube.Pods.DeleteNamed(ctx, c.Namespace, canaryName(unwanted.ID)),
		c.discardClaim(ctx, unwanted))
}

// discardClaim spares a claim that holds an old store. A stale record could call a working mon unplaced.
func (c cleaner) discardClaim(ctx context.Context, m pendingMon) error {
	if !m.OnClaim || m.onOldClaim() {
		return nil
	}
	if err := c.confirmRecord(ctx); err != nil {
		return err
	}
	return guard.DeleteMonClaim(ctx, c.Cluster, m.ID)
}

// deleteCanaries deletes all canaries but those of some mons.
func (c cleaner) deleteCanaries(ctx context.Context, but ...string) error {
	canaries, err := c.Kube.Pods.List(ctx, c.Namespace, labels.Set{kube.LabelApp: CanaryApp})
	for _, canary := range canaries {
		if !slices.Contains(but, canary.Labels[labelMon]) {
			err = errors.Join(err, c.Kube.Pods.ForceDelete(ctx, canary))
		}
	}
	return err
}
