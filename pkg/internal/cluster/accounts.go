package cluster

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/corvid-operator/corvid/pkg/internal/cluster/osd"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdjob"
)

// ensureAccounts makes a bare namespace enough. An account may carry an admin's
// pull secrets, and running pods hold its tokens, so it has no owner and is never rewritten.
func ensureAccounts(ctx context.Context, c *pass.Cluster) error {
	c.AccountPullSecrets = map[string][]corev1.LocalObjectReference{}
	// Nothing can be made in a namespace that is being deleted, and status must still say what holds it.
	for _, name := range []string{daemon.DefaultAccount, daemon.OSDAccount, daemon.MgrAccount, daemon.RGWAccount} {
		account, err := c.Kube.ServiceAccounts.Ensure(ctx, &corev1.ServiceAccount{ObjectMeta: c.Meta(name)})
		if err != nil {
			return kube.IgnoreTerminatingNamespace(err)
		}
		c.AccountPullSecrets[name] = account.ImagePullSecrets
	}
	if err := dropWideOSDBinding(ctx, c); err != nil {
		return err
	}
	_, err := c.Kube.ConfigMaps.Ensure(ctx,
		&corev1.ConfigMap{ObjectMeta: c.Meta(daemon.OverrideName), Data: map[string]string{"config": ""}})
	return kube.IgnoreTerminatingNamespace(err)
}

// dropWideOSDBinding deletes the binding by which an earlier corvid let prepare Jobs update any ConfigMap,
// once they have a narrow one or none is left.
func dropWideOSDBinding(ctx context.Context, c *pass.Cluster) error {
	wide, found, err := c.Kube.RoleBindings.Get(ctx, c.Namespace, "corvid-osd")
	if !found || kube.Paused(wide) {
		return err
	}
	_, narrowed, err := c.Kube.RoleBindings.Get(ctx, c.Namespace, osd.JobRole)
	if err != nil {
		return err
	}
	jobs, err := c.Kube.Jobs.List(ctx, c.Namespace, labels.Set{kube.LabelApp: osdjob.App})
	if err != nil || len(jobs) > 0 && !narrowed {
		return err
	}
	return c.Kube.RoleBindings.Delete(ctx, wide)
}
