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

// leftovers returns the retired mons that have objects whose time has come. A claim waits until the mons are whole again.
func (r *run) leftovers(w world) []string {
	var ids []string
	for _, old := range w.state.Retired {
		o, id := r.objects, old.ID
		if !w.inMonmap(id) && (o.deployments[id] != nil || o.services[id] != nil || len(o.pods[id]) > 0 || r.claimIsDue(w, id)) {
			ids = append(ids, id)
		}
	}
	return ids
}

func (r *run) claimIsDue(w world, id string) bool {
	claim := r.objects.claims[id]
	return claim != nil && claim.DeletionTimestamp == nil && w.whole()
}

// sweep deletes the objects of mons that a fresh reading shows to have left the monmap. Host directories stay.
func (r *run) sweep(ctx context.Context, w world) error {
	if w.quorum == nil || w.paused != "" {
		return nil
	}
	errs := []error{r.deleteRookCanaries(ctx)}
	for _, id := range r.leftovers(w) {
		errs = append(errs, guard.DeleteMonDeployment(ctx, r.Cluster, id), guard.DeleteMonService(ctx, r.Cluster, id))
		for _, pod := range r.objects.pods[id] {
			errs = append(errs, r.releaseStuckPod(ctx, w, pod))
		}
		if r.claimIsDue(w, id) {
			errs = append(errs, guard.DeleteMonClaim(ctx, r.Cluster, id))
		}
	}
	return errors.Join(errs...)
}

// releaseStuckPod ends a retired mon's pod that its kubelet cannot, since it would hold a claim and repel its successor.
func (r *run) releaseStuckPod(ctx context.Context, w world, pod *corev1.Pod) error {
	if pod.DeletionTimestamp == nil {
		return nil
	}
	node, found, err := r.Kube.Nodes.Get(ctx, "", pod.Spec.NodeName)
	if err != nil || found && kube.NodeReady(node) && w.now.Before(pod.DeletionTimestamp.Time) {
		return err
	}
	return r.Kube.Pods.ForceDelete(ctx, pod)
}

func (r *run) deleteRookCanaries(ctx context.Context) error {
	canaries, err := r.Kube.Deployments.List(ctx, r.Namespace, labels.Set{kube.LabelApp: daemon.Mon.App(), labelCanary: "true"})
	for _, canary := range canaries {
		err = errors.Join(err, r.Kube.Deployments.Delete(ctx, canary))
	}
	return err
}

// discard deletes what was made for a mon that is not in the monmap.
func (r *run) discard(ctx context.Context, unwanted recruit) error {
	return errors.Join(
		guard.DeleteMonDeployment(ctx, r.Cluster, unwanted.ID),
		guard.DeleteMonService(ctx, r.Cluster, unwanted.ID),
		r.Kube.Pods.DeleteNamed(ctx, r.Namespace, canaryName(unwanted.ID)),
		r.discardClaim(ctx, unwanted))
}

// discardClaim spares a claim that holds an old store. A stale record could call a working mon unplaced.
func (r *run) discardClaim(ctx context.Context, m recruit) error {
	if !m.OnClaim || m.onOldClaim() {
		return nil
	}
	if err := r.confirmRecord(ctx); err != nil {
		return err
	}
	return guard.DeleteMonClaim(ctx, r.Cluster, m.ID)
}

// deleteCanaries deletes all canaries but those of some mons.
func (r *run) deleteCanaries(ctx context.Context, but ...string) error {
	canaries, err := r.Kube.Pods.List(ctx, r.Namespace, labels.Set{kube.LabelApp: CanaryApp})
	for _, canary := range canaries {
		if !slices.Contains(but, canary.Labels[labelMon]) {
			err = errors.Join(err, r.Kube.Pods.ForceDelete(ctx, canary))
		}
	}
	return err
}
