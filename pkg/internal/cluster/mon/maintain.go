package mon

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// readTimeout is short because the mutex is held, and mons in an election answer nobody.
const readTimeout = 3 * time.Second

// maintain is a pass over a cluster that has its identity.
func (r *run) maintain(ctx context.Context) (pass.Report, error) {
	w, err := r.observe(ctx)
	if err != nil {
		return pass.Report{}, err
	}
	seen := &r.memory.sighting
	w.unheardSince, seen.checked = seen.unheardSince(w.now), w.now
	if w.quorum == nil && w.paused == "" {
		if published, err := r.publishSurvivors(ctx, w); published {
			return again, err
		}
	}
	var keysErr error
	if w.quorum != nil && w.paused == "" {
		if !r.atRest(w) {
			if err := r.readQuorum(ctx, &w); err != nil {
				r.Log.WithError(err).Debug("The mons did not answer")
				return pass.Waiting(pass.ReasonWaitingForCeph, "Waiting for the mons to answer; they may be holding an election").RetryIn(lookAgain), nil
			}
		}
		if w = w.followMonmap(); len(w.members) == 0 {
			return pass.Blocked(ReasonIdentityDamaged, "None of the monmap's mons (%s) is in ConfigMap %s or has a Deployment: restore a newer copy of it",
				strings.Join(w.quorum.In(), ", "), identity.EndpointsName), nil
		}
		if err := r.saveBooks(ctx, w); err != nil {
			return pass.Report{}, err
		}
		seen.answered, keysErr = r.View.At, r.followKeys(ctx)
	}
	if err := r.keep(ctx, &w); err != nil {
		return pass.Report{}, err
	}
	// A failure in this upkeep must not hold up a failover.
	stunted, claimErr := r.growClaims(ctx, w)
	upkeepErr := errors.Join(keysErr, claimErr, r.sweep(ctx, w), r.keepBudget(ctx, w), identity.PublishSlices(ctx, r.Cluster, r.endpoints))
	report, err := r.act(ctx, w, decide(w))
	if err == nil && report.IsDone() && w.paused == "" {
		report, err = r.stretch(ctx, w)
	}
	if stunted != "" {
		report = report.Warn(ReasonMonClaimNotGrown, "%s", stunted)
	}
	return r.addWarnings(report, w), errors.Join(err, upkeepErr)
}

// atRest reports whether the watcher's reading calls for no write. Anything else is decided from a fresh one.
func (r *run) atRest(w world) bool {
	next := w.followMonmap()
	return next.state.Change == nil && len(next.unlisted) == 0 && len(r.leftovers(next)) == 0 &&
		kube.Hash(next.state) == r.storedHash && next.endpoints().Equal(r.endpoints) &&
		!slices.ContainsFunc(next.members, func(m member) bool { return !m.deployed || !m.HostNetwork && !r.hasService(m.mon) }) &&
		decide(next).do == doNothing && (!r.policy.IsStretched() || w.quorum.StretchMode)
}

func (r *run) readQuorum(ctx context.Context, w *world) error {
	ctx, cancel := context.WithTimeout(ctx, readTimeout)
	defer cancel()
	quorum, err := r.Ceph.Quorum(ctx)
	w.quorum, w.now = &quorum, time.Now()
	return err
}

// saveBooks stores the record first, so that a mon is on the retired list before it leaves the endpoints.
func (r *run) saveBooks(ctx context.Context, w world) error {
	r.stored.Value = w.state
	if err := r.save(ctx); err != nil {
		return err
	}
	r.endpoints = w.endpoints()
	return identity.SaveEndpoints(ctx, r.Cluster, r.endpoints)
}

func (r *run) addWarnings(report pass.Report, w world) pass.Report {
	for _, m := range w.members {
		if m.addressLost {
			report = report.Warn(ReasonMonAddressTaken, "Service %s cannot have its IP %s back, and a mon's address never changes. "+
				"Delete the Service that has taken it, or let the mon be replaced once the others hold quorum", ObjectName(m.ID), m.ip())
		}
	}
	if unfit := r.describeUnfit(); unfit != "" {
		report = report.Warn(ReasonNoMonAddress, "%s", unfit)
	}
	if r.keyringRefusal != nil {
		report = report.Warn(guard.ReasonUnsafe, "Secret %s and a keyring disagree: %v. If the keyring is the old one, delete it",
			identity.SecretName, r.keyringRefusal)
	}
	if w.quorum == nil {
		if ceph.IsDenied(r.CephError) && w.state.Founding == nil {
			report = pass.Worst(r.reportRefusedKey(), report)
		}
		if report.Reason == ReasonMonStoresLost && r.Object.Status.Ceph.FSID == "" {
			report.Message += ". If the cluster has never run, ConfigMap " + RecordName + " was put back or lost while it was founded"
		}
		if r.CephError != nil && report.Reason == pass.ReasonWaitingForCeph {
			report.Message += " (" + r.CephError.Error() + ")"
		}
		return report.RetryIn(restoreDelay)
	}
	if strays := w.strays(); len(strays) > 0 && w.paused == "" {
		report = report.Warn(ReasonStrayMon, "Deployment %s is of a mon that is not in the monmap, and may be from a backup. "+
			"If it does not join, delete it, and the Service and the claim of that name", pass.Some(strays))
	}
	if strangers := w.strangers(); len(strangers) > 0 && w.paused == "" {
		report = report.Warn(ReasonUnknownMon, "The monmap holds mons that corvid does not run: %s. List them in mon.externalMonIDs, "+
			"or they are removed once they stay out of quorum past the timeout", pass.Some(strangers))
	}
	return report
}
