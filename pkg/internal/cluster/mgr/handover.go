package mgr

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// handOver promotes a standby once the active mgr's process has ended, be it for a restart, a drain or a crash. A mgr does not
// tell the mons that it stops, so they would wait for its return, or half a minute.
//
// Sooner would be worse: a failed mgr starts itself anew, and for that moment it is deaf to the kubelet's signal.
func handOver(ctx context.Context, c *pass.Cluster) error {
	ended := func(mgrs ceph.MgrMap, list kube.Lister[*corev1.Pod]) (bool, error) {
		if len(mgrs.Standbys) == 0 || !slices.Contains(wantedIDs(c.Spec), mgrs.Active) {
			return false, nil
		}
		pods, err := list(ctx, c.Namespace, labels.Merge(peers(c.Namespace), labels.Set{daemon.LabelID: mgrs.Active}))
		return err == nil && !slices.ContainsFunc(pods, daemon.MainRuns), err
	}
	if gone, err := ended(c.View.Mgr, c.Kube.Pods.List); !gone {
		return err
	}
	// An admin who has paused it may be running it by hand.
	deployment, found, err := c.Kube.Deployments.Get(ctx, c.Namespace, deploymentName(c.View.Mgr.Active))
	if !found || kube.Paused(deployment) {
		return err
	}
	mgrs, err := c.Ceph.MgrMap(ctx)
	if err != nil || mgrs.ActiveGID != c.View.Mgr.ActiveGID {
		return err
	}
	if gone, err := ended(mgrs, c.Kube.Pods.ListLive); !gone {
		return err
	}
	c.Log.WithField("mgr", mgrs.Active).Info("Handing a stopped mgr's role to a standby")
	return c.Ceph.DropMgr(ctx, mgrs.Active)
}
