package cluster

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/config"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/teardown"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// Finalizer holds a CephCluster until it is torn down.
const Finalizer = "cephcluster.ceph.rook.io"

const rangesRetry = 10 * time.Second

// Reconcile is the cluster queue's pass. It decides whether and with what spec
// and image the cluster runs, lets the other lanes start, and then runs the mons'.
func (r *Runner) Reconcile(ctx context.Context, object *cephv1.CephCluster) (time.Duration, error) {
	c := r.newPass(object)
	retry, running, err := r.prepare(ctx, c)
	if !running {
		return retry, err
	}
	r.publish(c)
	r.Accepted()
	monRetry, monErr := r.Run(ctx, LaneMons)
	return pass.Sooner(retry, monRetry), cmp.Or(err, monErr)
}

// prepare fills c in, and reports whether the steps may run. After a failed
// call the other queues go on with what was accepted before.
func (r *Runner) prepare(ctx context.Context, c *pass.Cluster) (retry time.Duration, running bool, err error) {
	stop := func(report pass.Report, err error) (time.Duration, bool, error) {
		if err == nil {
			r.Suspend()
		}
		return report.Retry, false, r.report(c, conditionAccepted, report, err)
	}
	rookRuns, lookAgain, err := r.takeover.StandBack(ctx, c)
	if err != nil {
		return stop(pass.Report{}, err)
	}
	if r.reports.mute(rookRuns); rookRuns {
		r.Suspend()
		return lookAgain, false, nil
	}
	if kube.Paused(c.Object) {
		return stop(pass.Blocked(ReasonPaused,
			"The CephCluster has the label %s, so nothing is changed and no mon fails over; remove it to go on", kube.LabelPaused), nil)
	}
	a, err := loadAcceptance(ctx, c, r.validated.of(c.Object), &r.accepted)
	if err != nil {
		return stop(pass.Report{}, err)
	}
	owner, err := r.findOwner(ctx, c)
	if err != nil {
		return stop(pass.Report{}, err)
	}
	isCopy := owner.Namespace != c.Namespace
	if isCopy {
		r.Suspend()
	} else if connecting := r.connect(c, a.target); connecting {
		return 0, false, nil
	}
	ownership, err := r.takeover.Sync(ctx, c)
	if err != nil || !ownership.IsDone() {
		return stop(ownership, err)
	}
	if err := recordOwner(ctx, c, owner); err != nil {
		return stop(pass.Report{}, err)
	}
	if isCopy {
		if err := teardown.StopCopiedDaemons(ctx, c, owner.Namespace); err != nil {
			return stop(pass.Report{}, err)
		}
	}
	switch {
	case isCopy && c.Object.DeletionTimestamp == nil:
		return stop(reportCopy(owner), nil)
	case isCopy:
		return 0, false, r.deleteCopy(ctx, c)
	case c.Object.DeletionTimestamp != nil:
		var held bool
		if retry, held, err = r.delete(ctx, c); !held {
			return retry, false, err
		}
	}
	if !a.usable {
		return stop(a.report.RetryIn(retry), nil)
	}
	place, err := r.checkPlace(ctx, c, owner)
	if err != nil || !place.IsDone() {
		return stop(place, err)
	}
	if err := r.claim(ctx, c); err != nil {
		return stop(pass.Report{}, err)
	}
	image, imageErr := a.acceptImage(ctx, c)
	if err := a.save(ctx, c); err != nil {
		return stop(pass.Report{}, err)
	}
	ranges, err := config.DetectRanges(ctx, c)
	// A new cluster waits, or its daemons would listen on the pod network. One that runs must go on, whatever has failed here.
	if c.FSID == "" && (err != nil || !ranges.IsDone()) {
		return stop(pass.Worst(a.report, ranges), err)
	} else if err != nil {
		ranges = ranges.Warn(pass.ReasonCallFailed, "%s", failure(c.Namespace, err).Message).RetryIn(rangesRetry)
	}
	_ = r.report(c, conditionAccepted, pass.Worst(a.report, place, ranges, pass.Promises(r.validated.of(c.Object)), r.warnOfAddons()), nil)
	return image.RetryIn(retry).RetryIn(lookAgain).RetryIn(ranges.Retry).Retry, true, r.report(c, conditionImage, image, imageErr)
}

// warnOfAddons gives a place in status to work that belongs to no cluster.
func (r *Runner) warnOfAddons() (report pass.Report) {
	if r.AddonFailures == nil {
		return report
	}
	failures := r.AddonFailures.All()
	for _, name := range slices.Sorted(maps.Keys(failures)) {
		report = report.Warn(pass.ReasonCallFailed, "the operator's work on %s fails, and is being retried: %s", name, failures[name])
	}
	return report
}

// connect aims the watcher. After a restart it reports that the first answer is
// still to come, so that a healthy cluster is not taken for a lost one.
func (r *Runner) connect(c *pass.Cluster, target ceph.Target) bool {
	if len(target.Mons) == 0 {
		return false
	}
	target.Timeout = c.Settings.CommandTimeout
	r.Watcher.Aim(target)
	r.readCeph(c)
	return c.View == nil && c.CephError == nil && c.Object.Status.Ceph.FSID != ""
}

// claim adds what a cluster needs before any pod of it can run.
func (r *Runner) claim(ctx context.Context, c *pass.Cluster) error {
	if c.Object.DeletionTimestamp == nil {
		if _, err := c.Kube.Clusters.AddFinalizer(ctx, c.Object, Finalizer); err != nil {
			return err
		}
	}
	return ensureAccounts(ctx, c)
}

func (r *Runner) deleteCopy(ctx context.Context, c *pass.Cluster) error {
	if err := teardown.DropCopy(ctx, c, withdraw); err != nil {
		return r.report(c, conditionTeardown, pass.Report{}, err)
	}
	return c.Kube.Clusters.RemoveFinalizer(ctx, c.Object, Finalizer)
}

// delete reports whether something holds the cluster, which must then be kept running.
func (r *Runner) delete(ctx context.Context, c *pass.Cluster) (retry time.Duration, held bool, err error) {
	report, err := teardown.Check(ctx, c)
	if err != nil || !report.IsDone() {
		return report.Retry, err == nil, r.report(c, conditionTeardown, report, err)
	}
	if atWork := r.publish(nil); atWork > 0 {
		return busyRetry, false, nil
	}
	if report, err = teardown.Run(ctx, c, withdraw); err != nil || !report.IsDone() {
		return report.Retry, false, r.report(c, conditionTeardown, report, err)
	}
	return 0, false, c.Kube.Clusters.RemoveFinalizer(ctx, c.Object, Finalizer)
}
