package mgr

import (
	"context"
	"slices"

	appsv1 "k8s.io/api/apps/v1"

	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// removeExtras removes the mgrs beyond mgr.count. Its report is done, and may carry a warning.
func removeExtras(ctx context.Context, c *pass.Cluster, existing []*appsv1.Deployment) (pass.Report, error) {
	var report pass.Report
	wanted := wantedIDs(c.Spec)
	wantedOneRuns := slices.ContainsFunc(wanted, func(id string) bool { return c.View.Mgr.GID(id) != 0 })
	for _, id := range allIDs[len(wanted):] {
		deployment, _ := sliceutil.Find(existing, func(d *appsv1.Deployment) bool { return d.Name == deploymentName(id) })
		_, hasKey, err := c.Kube.Secrets.Get(ctx, c.Namespace, keyring(id).Secret)
		switch {
		case err != nil:
			return report, err
		case deployment == nil && !hasKey, deployment != nil && kube.Paused(deployment):
		case deployment != nil && !wantedOneRuns && c.View.Mgr.GID(id) != 0:
			report = report.Warn(ReasonMgrRemovalHeld, "mgr %s is beyond mgr.count, and stays until one of %s runs", id, pass.Some(wanted))
		default:
			if err := remove(ctx, c, id, deployment); err != nil {
				return report, err
			}
		}
	}
	return report, nil
}

func remove(ctx context.Context, c *pass.Cluster, id string, deployment *appsv1.Deployment) error {
	if err := guard.RemoveDaemon(ctx, c, deploymentName(id), keyring(id).Entity); err != nil {
		return err
	}
	if deployment != nil {
		c.Announce(ctx, ReasonMgrRemoved, "Removed mgr "+id+" and its key, as mgr.count asks")
	}
	mgrs, err := c.Ceph.MgrMap(ctx)
	if err != nil || mgrs.GID(id) == 0 {
		return err
	}
	// The mons would wait half a minute for its beacons. With no key it cannot come back.
	return c.Ceph.DropMgr(ctx, id)
}
