// Package nfs reconciles CephNFSes: their servers, and what those share in the pool .nfs. Exports are the mgr's business.
package nfs

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"time"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/rollout"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
)

const (
	// ReasonGracePeriod means that NFS clients cannot open files until those of a restarted server have reclaimed their locks.
	ReasonGracePeriod pass.Reason = "GracePeriod"
	// ReasonFileMissing means that a Secret or a ConfigMap that an NFS server mounts is missing, or lacks a file.
	ReasonFileMissing pass.Reason = "MountedFileMissing"
	// ReasonNoNFSModule warns that exports cannot be made while the mgr's module nfs is off.
	ReasonNoNFSModule pass.Reason = "NoNFSModule"

	// application is also the name of the mgr's module.
	application = "nfs"
	// No event announces the end of a grace period.
	recheckGrace = 3 * time.Second
)

// Kind describes CephNFS to the loop.
func Kind() storage.Kind[*cephv1.CephNFS] {
	return storage.Kind[*cephv1.CephNFS]{
		Resource: kinds.NFSes, Queue: "nfs", Workers: 2,
		Daemons: &storage.Daemons{List: daemons, OwnerLabel: labelGroup},
		Pools: func(context.Context, *kube.Client, *cephv1.CephNFS) ([]string, error) {
			return []string{ceph.NFSPool}, nil
		},
		Sync:    syncGroup,
		Delete:  deleteGroup,
		Release: release,
	}
}

// group is one pass over one CephNFS.
type group struct {
	*pass.Cluster
	obj *cephv1.CephNFS
}

func (g group) wanted() []server {
	servers := make([]server, g.obj.Spec.Server.Active)
	for i := range servers {
		servers[i] = server{g.obj.Name, i}
	}
	return servers
}

func syncGroup(ctx context.Context, p *storage.Pass, obj *cephv1.CephNFS) (pass.Report, error) {
	g := group{p.Cluster, obj}
	if report := storage.CanRunDaemons(g.Cluster); !report.IsDone() {
		return report, nil
	}
	if report, err := g.ensurePool(ctx); err != nil || !report.IsDone() {
		return report, err
	}
	// A mistake in the spec's files must not reach a server that works, nor keep surplus ones running.
	files, report, err := g.readFiles(ctx)
	if err != nil {
		return report, err
	}
	if err := g.retireSurplus(ctx); err != nil || !report.IsDone() {
		return report, err
	}
	exports, err := g.Ceph.EnsureNFSIndex(ctx, obj.Name, kerberosBlock(obj.Spec.Security.Kerberos))
	if err != nil {
		return report, err
	}
	storage.SetInfo(&obj.Status.ResourceStatus, "exports", strconv.Itoa(exports))
	if report, err = g.serve(ctx, files); !slices.Contains(g.View.Mgr.Modules, application) {
		report = report.Warn(ReasonNoNFSModule,
			"no export can be made or changed while the mgr's module nfs is off; enable it in the CephCluster's spec.mgr.modules")
	}
	return report.RetryIn(storage.RecheckDaemons), err
}

// ensurePool makes the pool with Ceph's defaults, unless a CephBlockPool shapes it.
func (g group) ensurePool(ctx context.Context) (pass.Report, error) {
	pools, err := g.Ceph.PoolDetails(ctx)
	if err != nil {
		return pass.Report{}, err
	}
	switch pool, exists := pools[ceph.NFSPool]; {
	case exists && pool.Erasure():
		return pass.Blocked(storage.ReasonCannotChange,
			"pool %s is erasure-coded, and cannot hold the grace database; replace it with a replicated one", ceph.NFSPool), nil
	case exists && len(pool.ApplicationMetadata) > 0:
		return pass.Done(""), nil
	case !exists:
		if report, err := g.mayMakePool(ctx); err != nil || !report.IsDone() {
			return report, err
		}
		g.Log.WithField("pool", ceph.NFSPool).Info("Creating a pool")
		if err := g.Ceph.CreatePool(ctx, ceph.NewPool{Name: ceph.NFSPool}); err != nil {
			return pass.Report{}, err
		}
	}
	return pass.Done(""), g.Ceph.EnablePoolApplication(ctx, ceph.NFSPool, application)
}

func (g group) mayMakePool(ctx context.Context) (pass.Report, error) {
	if storage.HasServed(&g.obj.Status.ResourceStatus, g.obj.Status.Cephx) {
		return pass.Blocked(storage.ReasonVanished, "pool %s, which held the exports, is no longer in Ceph; "+
			"to start with none, delete this resource and create it again", ceph.NFSPool), nil
	}
	pools, err := kinds.BlockPools.In(g.Kube).List(ctx, g.Namespace, nil)
	if owner, found := sliceutil.Find(pools, func(p *cephv1.CephBlockPool) bool { return p.PoolName() == ceph.NFSPool }); found {
		return pass.Waiting(storage.ReasonWaitingForCluster, "CephBlockPool %s has yet to make pool %s; see its status",
			owner.Name, ceph.NFSPool), nil
	}
	return pass.Worst(storage.HasOSDs(g.Cluster), storage.MayAddPool(g.Cluster, ceph.NFSPool)), err
}

func (g group) serve(ctx context.Context, files string) (pass.Report, error) {
	servers := g.wanted()
	if err := g.Ceph.JoinNFSGrace(ctx, g.obj.Name, sliceutil.Map(servers, server.member)); err != nil {
		return pass.Report{}, err
	}
	grace, err := g.Ceph.NFSGrace(ctx, g.obj.Name)
	if err != nil {
		return pass.Report{}, err
	}
	all := pass.Done("NFS is served by Service %s", pass.Some(sliceutil.Map(servers, server.name)))
	for _, s := range servers {
		report, err := g.ensureServer(ctx, s, files)
		if err != nil {
			return report, err
		}
		if report.State == pass.StateBlocked && len(servers) > 1 && slices.Contains(grace.Awaited, s.member()) {
			report.Message += ". Until it runs, the grace period goes on, and no server lets a client open a file"
		}
		all = pass.Worst(all, report)
	}
	return pass.Worst(all, g.graceReport(grace)), nil
}

func (g group) graceReport(grace ceph.Grace) pass.Report {
	if !grace.InForce {
		return pass.Done("")
	}
	report := pass.Waiting(ReasonGracePeriod,
		"clients cannot open files until those of a restarted server have reclaimed their locks, which takes up to 90 s")
	isStranger := func(member string) bool { _, ours := serverOf(g.obj.Name+".", member); return !ours }
	if stranger, found := sliceutil.Find(grace.Awaited, isStranger); found {
		report.Message += fmt.Sprintf(". That also waits for %q, which is not a server of this resource; if it is gone for good, run: "+
			"ganesha-rados-grace --pool %s --ns %s remove %[1]q", stranger, ceph.NFSPool, g.obj.Name)
	}
	return report.RetryIn(recheckGrace)
}

func (g group) ensureServer(ctx context.Context, s server, files string) (pass.Report, error) {
	keyring := s.keyring()
	if err := keyring.Sync(ctx, g.Cluster); err != nil {
		return pass.Report{}, err
	}
	if err := storage.NoteDaemonKey(ctx, g.Cluster, &g.obj.Status.Cephx.Daemon, keyring.Entity); err != nil {
		return pass.Report{}, err
	}
	d, err := g.describe(ctx, s, files)
	if err != nil {
		return pass.Report{}, err
	}
	if err := g.ensureConfigAndService(ctx, s, d); err != nil {
		return pass.Report{}, err
	}
	deployment, err := rollout.Ensure(ctx, g.Cluster, d)
	if err != nil || deployment.Status.ReadyReplicas > 0 {
		return pass.Done(""), err
	}
	return storage.WhyNotUp(ctx, g.Cluster, deployment)
}

func deleteGroup(ctx context.Context, p *storage.Pass, obj *cephv1.CephNFS) (pass.Report, error) {
	g := group{p.Cluster, obj}
	if err := guard.RemoveNFSGroup(ctx, g.Cluster, obj); err != nil {
		// Clients are served for as long as the deletion is held.
		if _, held := guard.Refused(err); held && len(kinds.NFSes.Validate(obj).Errors()) == 0 {
			if _, err := syncGroup(ctx, p, obj); err != nil {
				g.Log.WithError(err).WithField("nfs", obj.Name).Warn("Could not keep the servers of a held deletion")
			}
		}
		return pass.Report{}, err
	}
	servers, err := serversInKubernetes(ctx, g.Kube, obj)
	for _, s := range servers {
		if err := g.remove(ctx, s); err != nil {
			return pass.Report{}, err
		}
	}
	return pass.Done(""), err
}
