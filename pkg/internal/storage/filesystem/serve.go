package filesystem

import (
	"context"
	"slices"

	appsv1 "k8s.io/api/apps/v1"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/rollout"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
)

func deployments(ctx context.Context, client *kube.Client, namespace, filesystem string) ([]*appsv1.Deployment, error) {
	return client.Deployments.List(ctx, namespace, map[string]string{kube.LabelApp: daemon.MDS.App(), LabelFilesystem: filesystem})
}

func budgetName(filesystem string) string { return daemon.MDS.App() + "-" + filesystem }

// serve runs the MDSs of a filesystem that exists.
func (f *filesystem) serve(ctx context.Context) (pass.Report, error) {
	ids := mdsIDs(f.obj)
	configured, err := storage.SetOptions(ctx, f.Cluster, f.record, mdsOptions(f.obj, ids))
	if err != nil {
		return pass.Report{}, err
	}
	report, err := f.runMDSs(ctx, ids)
	return pass.Worst(report, configured), err
}

func (f *filesystem) runMDSs(ctx context.Context, ids []string) (pass.Report, error) {
	server := f.obj.Spec.MetadataServer
	daemons := pass.Done("")
	for _, id := range ids {
		report, err := f.ensureMDS(ctx, id)
		if err != nil {
			return report, err
		}
		daemons = pass.Worst(daemons, report)
	}
	upgrading, err := f.followUpgrade(ctx)
	if err != nil {
		return pass.Report{}, err
	}
	active, standbyReplay := server.ActiveCount, server.ActiveStandby
	if upgrading {
		active, standbyReplay = 1, false
	}
	held, err := f.setRanks(ctx, active, standbyReplay)
	if err != nil {
		return pass.Report{}, err
	}
	minAvailable := server.ActiveCount - 1
	if server.ActiveStandby {
		minAvailable++
	}
	if err := storage.EnsureBudget(ctx, f.Cluster, budgetName(f.obj.Name),
		map[string]string{LabelFilesystem: f.obj.Name}, minAvailable); err != nil {
		return pass.Report{}, err
	}
	if held != "" {
		// No MDS is surplus while the ranks stay.
		return servingReport(f.have, f.have.MaxMDS, daemons, f.settled()).Warn(ReasonRanksHeld, "%s", held).RetryIn(recheckHeld), nil
	}
	report := servingReport(f.have, active, daemons, f.settled())
	if upgrading {
		return report.Warn(ReasonUpgrading,
			"one rank and no standby-replay until all MDSs run the new image; the CephCluster's status shows the progress"), nil
	}
	if !report.IsDone() || !daemons.IsDone() {
		return report, nil
	}
	surplus, err := f.retireOne(ctx, ids)
	return pass.Worst(report, surplus), err
}

// servingReport says whether clients are served. A standby that is missing does not stop them.
func servingReport(fs ceph.Filesystem, active int, daemons pass.Report, settled bool) pass.Report {
	serving := fs.Count(ceph.MDSActive) == active && len(fs.Ranks) == active
	done := pass.Done("filesystem %s is served", fs.Name)
	switch {
	case !fs.Flags.Joinable:
		return pass.Blocked(storage.ReasonCephRefused,
			"filesystem %s was taken down in Ceph; to bring it back, run: ceph fs set %[1]s joinable true", fs.Name)
	case !serving && daemons.IsDone():
		return pass.Waiting(storage.ReasonDaemonStarting,
			"filesystem %s is on its way to %d active MDSs; see ceph fs status", fs.Name, active)
	case !serving || daemons.State == pass.StateWaiting && !settled:
		return daemons
	case daemons.State == pass.StateBlocked:
		return done.Warn(daemons.Reason, "%s", daemons.Message)
	}
	return done
}

func (f *filesystem) ensureMDS(ctx context.Context, id string) (pass.Report, error) {
	keyring := keyringOf(id)
	if err := keyring.Sync(ctx, f.Cluster); err != nil {
		return pass.Report{}, err
	}
	if err := storage.NoteDaemonKey(ctx, f.Cluster, &f.obj.Status.Cephx.Daemon, keyring.Entity); err != nil {
		return pass.Report{}, err
	}
	d, _, err := describe(ctx, f.Cluster, f.obj, id)
	if err != nil {
		return pass.Report{}, err
	}
	deployment, err := rollout.Ensure(ctx, f.Cluster, d)
	if _, known := f.fsMap.MDS(id); known || err != nil {
		return pass.Done(""), err
	}
	return storage.WhyNotUp(ctx, f.Cluster, deployment)
}

// retireOne removes an MDS that is no longer wanted, an idle one before one that has a rank to hand over.
func (f *filesystem) retireOne(ctx context.Context, wanted []string) (pass.Report, error) {
	all, err := deployments(ctx, f.Kube, f.Namespace, f.obj.Name)
	var next *appsv1.Deployment
	var busy bool
	for _, deployment := range all {
		id := deployment.Labels[daemon.LabelID]
		mds, known := f.fsMap.MDS(id)
		if !slices.Contains(wanted, id) && !kube.Paused(deployment) && (next == nil || busy) {
			next, busy = deployment, known && mds.HoldsRank()
		}
	}
	if next == nil {
		return pass.Done(""), err
	}
	id := next.Labels[daemon.LabelID]
	if busy {
		verdict, err := f.Ceph.MDSOKToStop(ctx, id)
		if err != nil || !verdict.OK {
			return pass.Waiting(storage.ReasonRemoving,
				"mds.%s is surplus, and stays until a standby can take its rank: %s", id, verdict.Reason), err
		}
	}
	return pass.Waiting(storage.ReasonRemoving, "surplus MDSs are being removed"), f.removeMDS(ctx, next)
}

func (f *filesystem) removeMDS(ctx context.Context, deployment *appsv1.Deployment) error {
	if kube.Paused(deployment) {
		return nil
	}
	return guard.RemoveDaemon(ctx, f.Cluster, deployment.Name, "mds."+deployment.Labels[daemon.LabelID])
}
