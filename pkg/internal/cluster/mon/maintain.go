package mon

import (
	"context"
	"errors"
	"fmt"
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
	o, err := r.observe(ctx)
	if err != nil {
		return pass.Report{}, err
	}
	seen := &r.memory.lastReading
	o.unheardSince, seen.checked = seen.unheardSince(o.now), o.now
	if o.quorum == nil && o.paused == "" {
		if published, err := r.publishSurvivors(ctx, o); published {
			return again, err
		}
	}
	var keysErr error
	if o.quorum != nil && o.paused == "" {
		if !r.atRest(o) {
			if err := r.readQuorum(ctx, &o); err != nil {
				r.Log.WithError(err).Debug("The mons did not answer")
				return pass.Waiting(pass.ReasonWaitingForCeph, "Waiting for the mons to answer; they may be holding an election").
					RetryIn(lookAgain), nil
			}
		}
		if o = o.followMonmap(); len(o.members) == 0 {
			return pass.Blocked(ReasonIdentityDamaged,
				"None of the monmap's mons (%s) is in ConfigMap %s or has a Deployment: restore a newer copy of it",
				strings.Join(o.quorum.In(), ", "), identity.EndpointsName), nil
		}
		if err := r.saveState(ctx, o); err != nil {
			return pass.Report{}, err
		}
		seen.answered, keysErr = r.View.At, r.followKeys(ctx)
	}
	if err := r.keep(ctx, &o); err != nil {
		return pass.Report{}, err
	}
	// A failure in this upkeep must not hold up a failover.
	notGrown, claimErr := r.growClaims(ctx, o)
	upkeepErr := errors.Join(keysErr, claimErr, cleaner{r}.sweep(ctx, o), r.keepBudget(ctx, o),
		identity.PublishSlices(ctx, r.Cluster, r.endpoints))
	report, mending, err := r.mendStretch(ctx, o)
	if !mending {
		report, err = r.act(ctx, o, decide(o))
	}
	if err == nil && report.IsDone() && o.paused == "" {
		report, err = r.stretch(ctx, o)
	}
	if notGrown != "" {
		report = report.Warn(ReasonMonClaimNotGrown, "%s", notGrown)
	}
	return r.addWarnings(report, o), errors.Join(err, upkeepErr)
}

// atRest reports whether the watcher's reading calls for no write. Anything else is decided from a fresh one.
func (r *run) atRest(o observed) bool {
	next := o.followMonmap()
	return next.state.Change == nil && len(next.unlisted) == 0 && len(cleaner{r}.leftovers(next)) == 0 &&
		kube.Hash(next.state) == r.storedHash && next.endpoints().Equal(r.endpoints) &&
		!slices.ContainsFunc(next.members, func(m member) bool { return !m.deployed || !m.HostNetwork && !r.hasService(m.mon) }) &&
		decide(next).do == doNothing && (!r.policy.IsStretched() || o.quorum.StretchMode)
}

func (r *run) readQuorum(ctx context.Context, o *observed) error {
	ctx, cancel := context.WithTimeout(ctx, readTimeout)
	defer cancel()
	quorum, err := r.Ceph.Quorum(ctx)
	o.quorum, o.now = &quorum, time.Now()
	return err
}

// saveState stores the record first, so that a mon is on the retired list before it leaves the endpoints.
func (r *run) saveState(ctx context.Context, o observed) error {
	r.stored.Value = o.state
	if err := r.save(ctx); err != nil {
		return err
	}
	r.endpoints = o.endpoints()
	return identity.SaveEndpoints(ctx, r.Cluster, r.endpoints)
}

func (r *run) addWarnings(report pass.Report, o observed) pass.Report {
	for _, m := range o.members {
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
	if o.quorum == nil {
		// A founding plan in a cluster that has answered before may have been put back with the identity.
		if ceph.IsDenied(r.CephError) && (o.state.Bootstrap == nil || r.Object.Status.Ceph.FSID == r.FSID) {
			report = pass.Worst(reportRefusedKey(), report)
		}
		if report.Reason == ReasonMonStoresLost && r.Object.Status.Ceph.FSID == "" {
			report.Message += planLostHint
		}
		if r.CephError != nil && report.Reason == pass.ReasonWaitingForCeph {
			report.Message += " (" + r.CephError.Error() + ")"
		}
		return report.RetryIn(restoreDelay)
	}
	if strays := o.strays(); len(strays) > 0 && o.paused == "" {
		report = report.Warn(ReasonStrayMon, "Deployment %s is of a mon that is not in the monmap, and may be from a backup. "+
			"If it does not join, delete it, and the Service and the claim of that name", pass.Some(strays))
		if report.Reason == ReasonMonUnplaceable {
			report.Message += fmt.Sprintf(". Deployment %s of a former mon may be taking a node: delete it. "+
				"Either it or ConfigMap %s is from a backup", pass.Some(strays), RecordName)
		}
	}
	if unknownMons := o.unknownMons(); len(unknownMons) > 0 && o.paused == "" {
		report = report.Warn(ReasonUnknownMon, "The monmap holds mons that corvid does not run: %s. List them in mon.externalMonIDs, "+
			"or they are removed once they stay out of quorum past the timeout", pass.Some(unknownMons))
	}
	return report
}
