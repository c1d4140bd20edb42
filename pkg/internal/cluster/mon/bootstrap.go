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
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// bootstrap makes a new cluster: its first mons, and its identity.
type bootstrap struct {
	*run
	// hasSecret and hasEndpoints say which parts of the identity are stored already.
	hasSecret, hasEndpoints bool
}

// step places a new cluster's mons, all at once, and then stores its identity.
func (b bootstrap) step(ctx context.Context) (pass.Report, error) {
	if report, err := b.checkTraces(ctx, false); err != nil || !report.IsDone() {
		return report, err
	}
	if err := b.planFirstMons(ctx); err != nil {
		return pass.Report{}, err
	}
	if report, err := b.placeFirstMons(ctx); err != nil || !report.IsDone() {
		return report, err
	}
	if !b.Image.Known() {
		return pass.Waiting(ReasonStartingMons, "The mons are placed, and start once the Ceph image's version is known"), nil
	}
	if report, err := b.checkTraces(ctx, true); err != nil || !report.IsDone() {
		return report, err
	}
	if !b.hasSecret {
		if report, err := b.createIdentity(ctx); err != nil || !report.IsDone() {
			return report, err
		}
	}
	if err := b.save(ctx); err != nil {
		return pass.Report{}, err
	}
	s := b.stored.Value
	endpoints := endpointsOf(monsOf(s.Bootstrap.Mons), s.NamesUsed)
	if b.hasEndpoints {
		return again, identity.SaveEndpoints(ctx, b.Cluster, endpoints)
	}
	return again, identity.CreateEndpoints(ctx, b.Cluster, endpoints)
}

func monsOf(pending []pendingMon) []mon {
	return sliceutil.Map(pending, func(m pendingMon) mon { return m.mon })
}

// planFirstMons names the first mons. Until they are published, it follows a spec that is being corrected.
func (b bootstrap) planFirstMons(ctx context.Context) error {
	s := &b.stored.Value
	if s.Bootstrap == nil {
		s.Bootstrap = &bootstrapPlan{}
		if b.hasSecret {
			s.Bootstrap.FSID = b.FSID
		}
	}
	// Those that have a home, or have found an old store, are the last to be dropped.
	slices.SortStableFunc(s.Bootstrap.Mons, func(x, y pendingMon) int {
		return cmp.Or(cmp.Compare(len(y.OldStores), len(x.OldStores)), cmp.Compare(min(len(y.Host), 1), min(len(x.Host), 1)))
	})
	var kept []pendingMon
	var renewed []string
	for i, m := range s.Bootstrap.Mons {
		wanted := i < b.policy.WantedCount()
		suits := !b.policy.outdated(m) && !b.policy.overfull(append(monsOf(kept), m.mon), m.Node.Zone)
		held, err := b.heldByOldStore(ctx, m)
		if err != nil {
			return err
		}
		if wanted && (suits || held) {
			kept = append(kept, m)
			continue
		}
		if err := (cleaner{b.run}).discard(ctx, m); err != nil {
			return err
		}
		if wanted {
			renewed = append(renewed, m.ID)
		} else if !m.onOldClaim() { // a retired mon's claim is deleted
			s.retire(mon{ID: m.ID})
		}
	}
	for len(kept)+len(renewed) < b.policy.WantedCount() {
		renewed = append(renewed, b.freeName())
	}
	for _, id := range renewed {
		kept = append(kept, b.policy.newPendingMon(id, b.policy.nextZone(monsOf(kept))))
	}
	slices.SortFunc(kept, func(x, y pendingMon) int { return cmp.Compare(identity.MonIndex(x.ID), identity.MonIndex(y.ID)) })
	s.Bootstrap.Mons = kept
	return b.save(ctx)
}

func (b bootstrap) placeFirstMons(ctx context.Context) (pass.Report, error) {
	firstMons, before := b.stored.Value.Bootstrap.Mons, b.stored.Value.withoutNodes()
	var report pass.Report
	var errs []error
	for i := range firstMons {
		m := &firstMons[i]
		if err := b.leaveLostNode(ctx, m); err != nil || m.placed() {
			errs = append(errs, err, b.dropOutdatedCanary(ctx, *m))
			continue
		}
		p := placer{run: b.run, pending: m, bootstrapping: true}
		for _, other := range firstMons {
			if other.ID != m.ID && other.Host != "" {
				p.taken = append(p.taken, other.Host)
			}
		}
		progress, err := p.place(ctx)
		if m.placed() && b.policy.outdated(*m) { // its old store has just gone, so it can follow the spec
			progress = again
		}
		if progress.State == pass.StateWaiting {
			progress.Message = "Canaries are finding nodes for the first mons"
		}
		report, errs = pass.Worst(report, progress), append(errs, err)
	}
	if blocked := b.reportOldStores(ctx, firstMons); !blocked.IsDone() {
		report = blocked
	}
	// A canary keeps the news of its node, so that alone can wait until the identity is made.
	if report.State != pass.StateBlocked && errors.Join(errs...) == nil && before == b.stored.Value.withoutNodes() {
		return report, nil
	}
	return report, errors.Join(append(errs, b.save(ctx))...)
}

// withoutNodes stands for a founding's state, but for the nodes that canaries have found free.
func (s *state) withoutNodes() string {
	rest, plan := *s, *s.Bootstrap
	rest.Bootstrap, plan.Mons = &plan, slices.Clone(plan.Mons)
	for i := range plan.Mons {
		plan.Mons[i].Host, plan.Mons[i].Node = "", identity.Node{}
	}
	return kube.Hash(rest)
}

// leaveLostNode lets a mon that has not started look elsewhere once its node has been deleted.
func (b bootstrap) leaveLostNode(ctx context.Context, m *pendingMon) error {
	if m.Host == "" {
		return nil
	}
	_, found, err := b.Kube.Nodes.Get(ctx, "", m.Host)
	if err == nil && !found {
		if err = (cleaner{b.run}).discardClaim(ctx, *m); err == nil {
			fresh := b.policy.newPendingMon(m.ID, m.Node.Zone)
			if m.onOldClaim() { // the volume may outlive the node
				fresh.OnClaim, fresh.Terms, fresh.OldStores = true, m.Terms, m.OldStores
			}
			*m = fresh
		}
	}
	return err
}

// dropOutdatedCanary keeps a placed mon's canary from repelling the others under rules that the spec has dropped.
func (b bootstrap) dropOutdatedCanary(ctx context.Context, m pendingMon) error {
	canary, found, err := b.Kube.Pods.Get(ctx, b.Namespace, canaryName(m.ID))
	if !found || canary.Annotations[annotationCanaryRules] == canaryRules(b.Cluster, m.mon) {
		return err
	}
	return b.Kube.Pods.ForceDelete(ctx, canary)
}

func (b bootstrap) keyType() ceph.KeyType {
	return daemon.KeyType(b.Spec.Security.Cephx, b.Image.Version.BestKeyType())
}

// createIdentity stores the fsid in the record before the Secret, so that a later pass knows that Secret for its own.
func (b bootstrap) createIdentity(ctx context.Context) (pass.Report, error) {
	if !b.Image.Version.Supports(b.keyType()) {
		return pass.Blocked(ReasonStartingMons, "Ceph %s has no %s keys: change security.cephx.daemon.keyType, or use a newer image",
			b.Image.Version, b.keyType()), nil
	}
	plan := b.stored.Value.Bootstrap
	plan.FSID = cmp.Or(plan.FSID, uuid.NewString())
	if err := b.save(ctx); err != nil {
		return pass.Report{}, err
	}
	credentials, err := identity.NewCredentials(plan.FSID, b.keyType())
	if err == nil {
		err = identity.CreateCredentials(ctx, b.Cluster, credentials)
	}
	if err == nil {
		b.Announce(ctx, ReasonIdentityCreated,
			fmt.Sprintf("A new cluster has the fsid %s. Back its identity up with corvid identity export", plan.FSID))
	}
	return pass.Report{}, err
}

// dropPlan makes way for an identity that an admin has restored. Claims stay: they may be the restored ones.
func (b bootstrap) dropPlan(ctx context.Context) error {
	if err := b.confirmRecord(ctx); err != nil {
		return err
	}
	errs := []error{cleaner{b.run}.deleteCanaries(ctx)}
	for _, m := range b.stored.Value.Bootstrap.Mons {
		if service := b.objects.services[m.ID]; service != nil && service.Spec.ClusterIP == m.ip() && !b.isPublished(m.ip()) {
			errs = append(errs, guard.DeleteMonService(ctx, b.Cluster, m.ID))
		}
	}
	if err := errors.Join(errs...); err != nil {
		return err
	}
	b.stored.Value = state{NamesUsed: b.stored.Value.NamesUsed}
	return b.save(ctx)
}
