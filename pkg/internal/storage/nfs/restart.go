package nfs

import (
	"context"
	"slices"

	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// daemons offers the cluster's NFS servers to the restart gate.
func daemons(ctx context.Context, c *pass.Cluster) (all []daemon.Daemon, err error) {
	objects, err := kinds.NFSes.In(c.Kube).List(ctx, c.Namespace, nil)
	for _, obj := range objects {
		if kube.Paused(obj) || len(kinds.NFSes.Validate(obj).Errors()) > 0 {
			continue
		}
		g := group{c, obj}
		files, report, err := g.readFiles(ctx)
		if err != nil {
			return nil, err
		}
		// The resource's status says what is missing; a restart would only stop a server that works.
		if !report.IsDone() {
			continue
		}
		for _, s := range g.wanted() {
			d, err := g.describe(ctx, s, files)
			if err != nil {
				return nil, err
			}
			d.MayStop = func(ctx context.Context) (string, error) { return g.whyNotStop(ctx, s) }
			d.Serving = func(ctx context.Context) (bool, error) { return g.serves(ctx, s) }
			if d.Inputs.Key != "" {
				all = append(all, d)
			}
		}
	}
	return all, err
}

func (g group) serves(ctx context.Context, s server) (bool, error) {
	pods, err := g.Kube.Pods.List(ctx, g.Namespace, map[string]string{labelGroup: s.group, "instance": s.letters()})
	return slices.ContainsFunc(pods, kube.PodServes), err
}

// whyNotStop keeps a server that works until it could come back, with its clients' locks.
func (g group) whyNotStop(ctx context.Context, s server) (string, error) {
	// The next pod reads the Kerberos block once, as it starts.
	if g.obj.Status.ObservedGeneration != g.obj.Generation {
		return "CephNFS " + g.obj.Name + " has yet to be brought up to date", nil
	}
	if serves, err := g.serves(ctx, s); err != nil || !serves ||
		g.Spec.SkipUpgradeChecks || g.Spec.ContinueUpgradeAfterChecksEvenIfNotHealthy {
		return "", err
	}
	for _, other := range g.wanted() {
		if serves, err := g.serves(ctx, other); err != nil || !serves {
			return "it would not start again while Deployment " + other.name() + " is down; see the status of CephNFS " + s.group, err
		}
	}
	if grace, err := g.Ceph.NFSGrace(ctx, s.group); err != nil || grace.InForce {
		return "clients are still reclaiming their locks after the last restart", err
	}
	return "", nil
}
