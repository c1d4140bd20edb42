package mon

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// found places a new cluster's mons, all at once, and then stores its identity.
func (r *run) found(ctx context.Context, hasSecret, hasEndpoints bool) (pass.Report, error) {
	if report, err := r.checkTraces(ctx, hasSecret, false); err != nil || !report.IsDone() {
		return report, err
	}
	if err := r.planFounding(ctx, hasSecret); err != nil {
		return pass.Report{}, err
	}
	if report, err := r.placeFounders(ctx); err != nil || !report.IsDone() {
		return report, err
	}
	if !r.Image.Known() {
		return pass.Waiting(ReasonStartingMons, "The mons are placed, and start once the Ceph image's version is known"), nil
	}
	if report, err := r.checkTraces(ctx, hasSecret, true); err != nil || !report.IsDone() {
		return report, err
	}
	if !hasSecret {
		if report, err := r.mint(ctx); err != nil || !report.IsDone() {
			return report, err
		}
	}
	s := r.stored.Value
	endpoints := endpointsOf(monsOf(s.Founding.Mons), s.NamesUsed)
	if hasEndpoints {
		return again, identity.SaveEndpoints(ctx, r.Cluster, endpoints)
	}
	return again, identity.CreateEndpoints(ctx, r.Cluster, endpoints)
}

func monsOf(recruits []recruit) []mon {
	mons := make([]mon, len(recruits))
	for i, m := range recruits {
		mons[i] = m.mon
	}
	return mons
}

// planFounding names the first mons. Until they are published, it follows a spec that is being corrected.
func (r *run) planFounding(ctx context.Context, hasSecret bool) error {
	s := &r.stored.Value
	if s.Founding == nil {
		s.Founding = &founding{}
		if hasSecret {
			s.Founding.FSID = r.FSID
		}
	}
	// Those that have a home, or have found an old store, are the last to be dropped.
	slices.SortStableFunc(s.Founding.Mons, func(a, b recruit) int {
		return cmp.Or(cmp.Compare(len(b.OldStores), len(a.OldStores)), cmp.Compare(min(len(b.Host), 1), min(len(a.Host), 1)))
	})
	var kept []recruit
	var renewed []string
	for i, m := range s.Founding.Mons {
		wanted := i < r.policy.WantedCount()
		suits := !r.policy.outdated(m) && !r.policy.overfull(append(monsOf(kept), m.mon), m.Node.Zone)
		held, err := r.heldByOldStore(ctx, m)
		if err != nil {
			return err
		}
		if wanted && (suits || held) {
			kept = append(kept, m)
			continue
		}
		if err := r.discard(ctx, m); err != nil {
			return err
		}
		if wanted {
			renewed = append(renewed, m.ID)
		} else if !m.onOldClaim() { // a retired mon's claim is deleted
			s.retire(mon{ID: m.ID})
		}
	}
	for len(kept)+len(renewed) < r.policy.WantedCount() {
		renewed = append(renewed, r.freeName())
	}
	for _, id := range renewed {
		kept = append(kept, r.policy.newRecruit(id, r.policy.nextZone(monsOf(kept))))
	}
	slices.SortFunc(kept, func(a, b recruit) int { return cmp.Compare(identity.MonIndex(a.ID), identity.MonIndex(b.ID)) })
	s.Founding.Mons = kept
	return r.save(ctx)
}

func (r *run) placeFounders(ctx context.Context) (pass.Report, error) {
	founders := r.stored.Value.Founding.Mons
	var report pass.Report
	var errs []error
	for i := range founders {
		m := &founders[i]
		if err := r.leaveLostNode(ctx, m); err != nil || m.placed() {
			errs = append(errs, err, r.dropOutdatedCanary(ctx, *m))
			continue
		}
		s := search{founding: true}
		for _, other := range founders {
			if other.ID != m.ID && other.Host != "" {
				s.taken = append(s.taken, other.Host)
			}
		}
		progress, err := r.place(ctx, m, s)
		if m.placed() && r.policy.outdated(*m) { // its old store has just gone, so it can follow the spec
			progress = again
		}
		if progress.State == pass.StateWaiting {
			progress.Message = "Canaries are finding nodes for the first mons"
		}
		report, errs = pass.Worst(report, progress), append(errs, err)
	}
	if blocked := r.reportOldStores(ctx, founders); !blocked.IsDone() {
		report = blocked
	}
	return report, errors.Join(append(errs, r.save(ctx))...)
}

// leaveLostNode lets a mon that has not started look elsewhere once its node has been deleted.
func (r *run) leaveLostNode(ctx context.Context, m *recruit) error {
	if m.Host == "" {
		return nil
	}
	_, found, err := r.Kube.Nodes.Get(ctx, "", m.Host)
	if err == nil && !found {
		if err = r.discardClaim(ctx, *m); err == nil {
			fresh := r.policy.newRecruit(m.ID, m.Node.Zone)
			if m.onOldClaim() { // the volume may outlive the node
				fresh.OnClaim, fresh.Terms, fresh.OldStores = true, m.Terms, m.OldStores
			}
			*m = fresh
		}
	}
	return err
}

// dropOutdatedCanary keeps a placed mon's canary from repelling the others under rules that the spec has dropped.
func (r *run) dropOutdatedCanary(ctx context.Context, m recruit) error {
	canary, found, err := r.Kube.Pods.Get(ctx, r.Namespace, canaryName(m.ID))
	if !found || canary.Annotations[annotationCanaryRules] == r.canaryRules(m.mon) {
		return err
	}
	return r.Kube.Pods.ForceDelete(ctx, canary)
}

func (r *run) keyType() ceph.KeyType {
	return daemon.KeyType(r.Spec.Security.Cephx, r.Image.Version.BestKeyType())
}

// mint stores the fsid in the record before the Secret, so that a later pass knows that Secret for its own.
func (r *run) mint(ctx context.Context) (pass.Report, error) {
	if !r.Image.Version.Supports(r.keyType()) {
		return pass.Blocked(ReasonStartingMons, "Ceph %s has no %s keys: change security.cephx.daemon.keyType, or use a newer image", r.Image.Version, r.keyType()), nil
	}
	plan := r.stored.Value.Founding
	plan.FSID = cmp.Or(plan.FSID, uuid.NewString())
	if err := r.save(ctx); err != nil {
		return pass.Report{}, err
	}
	credentials, err := identity.NewCredentials(plan.FSID, r.keyType())
	if err == nil {
		err = identity.CreateCredentials(ctx, r.Cluster, credentials)
	}
	if err == nil {
		r.Announce(ctx, ReasonIdentityCreated, fmt.Sprintf("A new cluster has the fsid %s. Back its identity up with corvid identity export", plan.FSID))
	}
	return pass.Report{}, err
}

// dropFounding makes way for an identity that an admin has restored. Claims stay: they may be the restored ones.
func (r *run) dropFounding(ctx context.Context) error {
	if err := r.confirmRecord(ctx); err != nil {
		return err
	}
	errs := []error{r.deleteCanaries(ctx)}
	for _, m := range r.stored.Value.Founding.Mons {
		if service := r.objects.services[m.ID]; service != nil && service.Spec.ClusterIP == m.ip() && !r.isPublished(m.ip()) {
			errs = append(errs, guard.DeleteMonService(ctx, r.Cluster, m.ID))
		}
	}
	if err := errors.Join(errs...); err != nil {
		return err
	}
	r.stored.Value = state{NamesUsed: r.stored.Value.NamesUsed}
	return r.save(ctx)
}
