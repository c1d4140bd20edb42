package cluster

import (
	"context"
	"slices"

	appsv1 "k8s.io/api/apps/v1"

	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

var ofStorageResources = &kube.Filter[*appsv1.Deployment]{Picks: func(d *appsv1.Deployment) bool {
	entry, _ := kinds.DaemonOfApp(d.Labels[kube.LabelApp])
	return entry.RunsFor != nil && d.Labels[daemon.LabelPartOf] != ""
}}

// reportOrphans names the Deployments whose storage resource does not exist. They are kept, since a restore may yet bring it back.
func reportOrphans(ctx context.Context, c *pass.Cluster, wanted []daemon.Daemon) (report pass.Report, err error) {
	deployments, err := c.Kube.Deployments.Select(ctx, c.Namespace, nil, ofStorageResources)
	for _, have := range deployments {
		entry, _ := kinds.DaemonOfApp(have.Labels[kube.LabelApp])
		owner := have.Labels[daemon.LabelPartOf]
		if slices.ContainsFunc(wanted, func(d daemon.Daemon) bool { return d.Name == have.Name }) {
			continue
		}
		if _, found, err := kinds.Named(entry.RunsFor.Kind).In(c.Kube).Live(ctx, c.Namespace, owner); err != nil {
			return report, err
		} else if !found {
			report = report.Warn(ReasonDaemonOrphaned, "Deployment %s belongs to %s %s, which does not exist. "+
				"Restore that, or run: kubectl -n %s delete deployment %[1]s", have.Name, entry.RunsFor.Kind, owner, c.Namespace)
		}
	}
	return report, err
}
