// Package mon bootstraps a cluster's mons, keeps them in quorum, and grows, shrinks and replaces them.
//
// A pass observes, lets decide pick one step, and performs it. Every change is stored in a
// record before it begins, so any later pass in any later process finishes or undoes it.
package mon

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// maxRounds bounds the steps that one pass takes in a row when none of them has anything to wait for.
const maxRounds = 6

// longestRest bounds how long the mons go without a whole pass, should the cluster's queue be stuck.
const longestRest = time.Minute

// again is the report of a step after which the next can be decided at once.
var again = pass.Waiting(ReasonChangingMons, "The mons are changing").RetryIn(lookAgain)

// Orchestrator keeps one cluster's mons. The mutex on mon scheduling guards it.
type Orchestrator struct {
	// Failovers counts those begun, for the metrics.
	Failovers atomic.Int64
	// silentSince is since when the mons have not answered.
	silentSince time.Time
	// provenKeys stands for the identity's keys as Ceph last confirmed them.
	provenKeys  string
	lastReading lastReading
	// rested is set while the last pass found nothing to do.
	rested         *rest
	stretchRefusal stretchRefusal
	claims         daemon.ClaimGrower
}

// run is one round of a pass, with what it has read.
type run struct {
	*pass.Cluster
	memory *Orchestrator
	policy policy
	stored *kube.Stored[state]
	// storedHash is that of the record as last read or written.
	storedHash  string
	objects     objects
	credentials identity.Credentials
	endpoints   identity.Endpoints
	// keyringRefusal is why a keyring does not follow the credentials.
	keyringRefusal *guard.Refusal
}

// Sync gives a new cluster its identity and first mons, and takes the next step for an existing one.
// The caller holds c.Memory.MonScheduling.
func (o *Orchestrator) Sync(ctx context.Context, c *pass.Cluster) (report pass.Report, err error) {
	for range maxRounds {
		r := &run{Cluster: new(*c), memory: o, policy: policyOf(c)}
		if report, err = r.sync(ctx); err != nil || report.Message != again.Message {
			break
		}
	}
	deleting, protectErr := identity.Protect(ctx, c)
	for _, object := range deleting {
		report = report.Warn(ReasonIdentityDeleting, "%s has been deleted, and only its finalizer keeps it. "+
			"The cluster cannot live without it: run corvid recover undelete", object)
	}
	if o.rested = nil; err == nil && protectErr == nil && report.IsDone() && c.View != nil {
		o.rested = &rest{time.Now(), c.View.Quorum.Epoch, c.View.Quorum.ElectionEpoch}
	}
	return report, errors.Join(err, protectErr)
}

// rest is when, and at which epochs, the mons were found settled.
type rest struct {
	at                   time.Time
	epoch, electionEpoch int
}

// StillSettled stands in for a periodic Sync while the quorum is the one that a recent pass found whole. A change in Kubernetes
// starts a pass of its own. The caller holds c.Memory.MonScheduling.
func (o *Orchestrator) StillSettled(c *pass.Cluster) bool {
	last := o.rested
	if last == nil || time.Since(last.at) >= longestRest || c.View == nil ||
		c.View.Quorum.Epoch != last.epoch || c.View.Quorum.ElectionEpoch != last.electionEpoch {
		return false
	}
	o.lastReading = lastReading{answered: c.View.At, checked: time.Now()}
	return true
}

// load reads the record and the mons' objects.
func (r *run) load(ctx context.Context) (err error) {
	if r.stored, err = record.Load(ctx, r.Kube, r.Namespace); err != nil {
		return err
	}
	r.storedHash = kube.Hash(r.stored.Value)
	r.objects, err = listObjects(ctx, r.Cluster)
	return err
}

func (r *run) sync(ctx context.Context) (report pass.Report, err error) {
	if err := r.load(ctx); err != nil {
		return report, err
	}
	var secretErr, endpointsErr error
	if r.credentials, secretErr = identity.LoadCredentials(ctx, r.Kube, r.Namespace); secretErr == nil {
		r.FSID, secretErr = r.credentials.FSID, r.credentials.CheckManaged()
	}
	r.endpoints, endpointsErr = identity.LoadEndpoints(ctx, r.Kube, r.Namespace)
	for _, err := range []error{secretErr, endpointsErr} {
		if identity.IsDamaged(err) {
			return pass.Blocked(ReasonIdentityDamaged,
				"The %v. Nothing is changed until it is put right by hand or from a backup", err), nil
		}
		if err != nil && !identity.IsAbsent(err) {
			return report, err
		}
	}
	return r.route(ctx, secretErr == nil, endpointsErr == nil)
}

// route tells a cluster that exists from one that is new, and from one that has lost part of its identity.
func (r *run) route(ctx context.Context, hasSecret, hasEndpoints bool) (pass.Report, error) {
	plan := r.stored.Value.Bootstrap
	// Rook stores an identity with this mark before it deploys the first mon.
	neverDeployed := hasEndpoints && r.endpoints.MaxID == -1 && len(r.endpoints.Mons) == 0
	switch {
	case hasSecret && plan != nil && plan.FSID != r.FSID:
		return again, bootstrap{run: r}.dropPlan(ctx)
	case hasSecret && len(r.endpoints.Mons) > 0:
		return r.maintain(ctx)
	case hasSecret && !hasEndpoints && len(r.objects.deployments) > 0:
		return r.rebuildEndpoints(ctx)
	case hasSecret && plan == nil && !neverDeployed:
		return r.reportNoEndpoints(hasEndpoints), nil
	}
	return bootstrap{r, hasSecret, hasEndpoints}.step(ctx)
}

func (r *run) save(ctx context.Context) error {
	err := r.stored.Save(ctx)
	if err == nil {
		r.storedHash = kube.Hash(r.stored.Value)
	}
	return err
}

// confirmRecord guards a step that cannot be undone against a stale cache.
func (r *run) confirmRecord(ctx context.Context) error {
	live, err := record.LoadLive(ctx, r.Kube, r.Namespace)
	if err == nil && kube.Hash(live.Value) != r.storedHash {
		return errors.New("ConfigMap " + RecordName + " has changed since it was read")
	}
	return err
}
