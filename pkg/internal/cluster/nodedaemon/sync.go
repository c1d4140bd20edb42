// Package nodedaemon runs the crash collector and the exporter on each node that has one of a cluster's Ceph pods.
//
// Sync, in the cluster's pass, does what all nodes share. SyncNode does the rest, from the node queue.
package nodedaemon

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strconv"
	"time"

	"golang.org/x/sync/errgroup"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// Reasons that Sync gives.
const (
	// ReasonClusterStarting means that node daemons wait until a new cluster is Ready, for at most two minutes.
	ReasonClusterStarting pass.Reason = "ClusterStarting"
	// ReasonNotRunning means that a crash collector's or an exporter's pod cannot be scheduled, or is failing.
	ReasonNotRunning pass.Reason = "NodeDaemonNotRunning"
	// ReasonNotMade means that the operator cannot write the Deployment of a crash collector or an exporter.
	ReasonNotMade pass.Reason = "NodeDaemonNotMade"
	// ReasonNoExporter means that the Ceph image has no ceph-exporter, so none is run.
	ReasonNoExporter pass.Reason = "NoExporterInImage"
	// ReasonKeyDenied means that an external cluster's user may not make the node daemons' keys.
	ReasonKeyDenied pass.Reason = "NodeDaemonKeyDenied"
)

const (
	prunerName = "rook-ceph-crashcollector-pruner"
	// headStart is how long a new cluster that is not Ready has its nodes to itself.
	headStart = 2 * time.Minute
	readyPoll = 3 * time.Second
)

// Sync makes the keys and the pruner, and reports node daemons that cannot run.
func (o *Orchestrator) Sync(ctx context.Context, c *pass.Cluster) (pass.Report, error) {
	if !c.Image.Known() {
		return pass.Done("an external cluster with no image has no node daemons"), syncCrashUser(ctx, c)
	}
	report, keyErr := syncKeys(ctx, c)
	trouble, err := explain(ctx, c)
	report = pass.Worst(report, o.reportFailures(c), trouble)
	if c.Counters() == pass.CountersFromMgr {
		report = report.Warn(ReasonNoExporter, "image %s has no ceph-exporter, so only the mgr can export the daemons' performance "+
			"counters, which burdens it in a large cluster", c.Image.Name)
	}
	return report, errors.Join(keyErr, err, syncPruner(ctx, c))
}

// syncCrashUser makes the user where the external cluster's key allows it, as Rook does.
func syncCrashUser(ctx context.Context, c *pass.Cluster) error {
	if c.Spec.CrashCollector.Disable || c.Ceph == nil {
		return nil
	}
	if err := crashKeyring.Sync(ctx, c); !ceph.IsDenied(err) {
		return err
	}
	return nil
}

// Withdraw deletes the keyrings that corvid made from an external cluster's users. A local cluster's stay with its data.
func Withdraw(ctx context.Context, c *pass.Cluster) error {
	if !c.Spec.External.Enable {
		return nil
	}
	for _, r := range roles {
		secret, found, err := c.Kube.Secrets.Live(ctx, c.Namespace, r.keyring.Secret)
		if found && secret.Labels[kube.LabelCluster] != "" {
			err = withdrawRole(ctx, c, r)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// withdrawRole does not wait for the garbage collector, which takes the Deployments only after the cluster has gone.
func withdrawRole(ctx context.Context, c *pass.Cluster, r role) error {
	deployments, err := c.Kube.Deployments.ListLive(ctx, c.Namespace, map[string]string{kube.LabelApp: r.kind.App()})
	for _, deployment := range deployments {
		err = errors.Join(err, c.Kube.Deployments.Delete(ctx, deployment))
	}
	if err != nil {
		return err
	}
	return guard.DeleteKeyring(ctx, c.Kube, c.Namespace, r.keyring.Secret)
}

// syncKeys holds the keys back while a new cluster starts. No node daemon is made without one.
func syncKeys(ctx context.Context, c *pass.Cluster) (pass.Report, error) {
	var keyrings []daemon.Keyring
	for _, r := range roles {
		if r.wanted(c) || r.kind == daemon.CrashCollector && c.Spec.CrashCollector.DaysToRetain > 0 {
			keyrings = append(keyrings, r.keyring)
		}
	}
	if len(keyrings) == 0 {
		return pass.Done("no node daemon is wanted"), nil
	}
	if c.Ceph == nil {
		return pass.Waiting(pass.ReasonWaitingForCeph, "the node daemons' keys wait for a connection to the mons"), nil
	}
	if held, err := starting(ctx, c, keyrings[0]); held || err != nil {
		return pass.Waiting(ReasonClusterStarting, "node daemons start after the cluster's own").RetryIn(readyPoll), err
	}
	var group errgroup.Group
	for _, keyring := range keyrings {
		group.Go(func() error { return keyring.Sync(ctx, c) })
	}
	err := group.Wait()
	if c.Spec.External.Enable && ceph.IsDenied(err) {
		return pass.Done("node daemons have no key").Warn(ReasonKeyDenied,
			"the external cluster's user may not make the node daemons' keys; "+
				"set crashCollector.disable and monitoring.metricsDisabled"), nil
	}
	return pass.Done("node daemons follow the cluster's Ceph pods"), err
}

// starting reports whether a new cluster is still on its way to Ready, and has had no node daemons.
func starting(ctx context.Context, c *pass.Cluster, first daemon.Keyring) (bool, error) {
	if c.Spec.External.Enable || time.Since(c.Object.CreationTimestamp.Time) > headStart {
		return false, nil
	}
	if key, err := first.ID(ctx, c); key != "" || err != nil {
		return false, err
	}
	object, found, err := c.LatestObject(ctx)
	return found && object.Status.Phase != cephv1.PhaseReady, err
}

// reportFailures speaks for the node queue, which has no condition of its own.
func (o *Orchestrator) reportFailures(c *pass.Cluster) pass.Report {
	failures := o.Failures.All()
	nodes := slices.Sorted(maps.Keys(failures))
	if len(nodes) == 0 {
		return pass.Report{}
	}
	return pass.Blocked(ReasonNotMade, "the node daemons of %s cannot be made or removed, which is being retried: %s",
		cmp.Or(pass.Some(nodes), "all nodes"), daemon.ExplainRefusal(c.Namespace, failures[nodes[0]]))
}

var refused = &kube.Filter[*appsv1.Deployment]{Picks: func(d *appsv1.Deployment) bool { return daemon.WhyRefused(d) != "" }}

func explain(ctx context.Context, c *pass.Cluster) (pass.Report, error) {
	for _, r := range roles {
		app := map[string]string{kube.LabelApp: r.kind.App()}
		if deployments, err := c.Kube.Deployments.Select(ctx, c.Namespace, app, refused); err != nil {
			return pass.Report{}, err
		} else if len(deployments) > 0 {
			return pass.Blocked(ReasonNotRunning, "Deployment %s: %s", deployments[0].Name, daemon.WhyRefused(deployments[0])), nil
		}
		if pods, err := c.Kube.Pods.Select(ctx, c.Namespace, app, daemon.InTrouble); err != nil {
			return pass.Report{}, err
		} else if len(pods) > 0 {
			return pass.Blocked(ReasonNotRunning, "%s", daemon.ExplainPod(pods[0])), nil
		}
	}
	return pass.Report{}, nil
}

func syncPruner(ctx context.Context, c *pass.Cluster) error {
	days := c.Spec.CrashCollector.DaysToRetain
	if days <= 0 {
		return c.Kube.CronJobs.DeleteNamed(ctx, c.Namespace, prunerName)
	}
	pod := daemon.Task(c, prunerName, "ceph-crash-pruner", daemon.InputsFor(c, string(daemon.CrashCollector)))
	pod.Agent("run", "--", "ceph", "crash", "prune", strconv.Itoa(days))
	pod.MountConfig()
	useKeyring(pod, crashKeyring, crashKeyringDir)
	cronJob := &batchv1.CronJob{ObjectMeta: c.OwnedMeta(prunerName), Spec: batchv1.CronJobSpec{
		Schedule: "0 0 * * *", StartingDeadlineSeconds: new(int64(60)), ConcurrencyPolicy: batchv1.ForbidConcurrent,
		// With no mgr the command would wait for ever, and keep later runs from starting.
		JobTemplate: batchv1.JobTemplateSpec{Spec: batchv1.JobSpec{Template: pod.Template(), ActiveDeadlineSeconds: new(int64(600))}},
	}}
	cronJob.Labels = kube.Merged(pod.Labels)
	_, err := c.Kube.CronJobs.Apply(ctx, cronJob)
	return err
}
