package cluster

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// The roles are fixed ClusterRoles from install.yaml, which the operator may bind by name.
var accounts = []struct{ name, role string }{
	{daemon.DefaultAccount, ""},
	{daemon.OSDAccount, "corvid-osd"},
	{daemon.MgrAccount, ""},
	{daemon.RGWAccount, "corvid-rgw"},
}

// ensureAccounts makes a bare namespace enough. An account may carry an admin's
// pull secrets, and running pods hold its tokens, so it has no owner and is never rewritten.
func ensureAccounts(ctx context.Context, c *pass.Cluster) error {
	for _, account := range accounts {
		_, err := c.Kube.ServiceAccounts.Ensure(ctx, &corev1.ServiceAccount{ObjectMeta: c.Meta(account.name)})
		if err == nil && account.role != "" {
			_, err = c.Kube.RoleBindings.Apply(ctx, &rbacv1.RoleBinding{
				ObjectMeta: c.Meta(account.role),
				RoleRef:    rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "ClusterRole", Name: account.role},
				Subjects:   []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Namespace: c.Namespace, Name: account.name}},
			})
		}
		if err != nil {
			return unlessTerminating(err)
		}
	}
	_, err := c.Kube.ConfigMaps.Ensure(ctx, &corev1.ConfigMap{ObjectMeta: c.Meta(daemon.OverrideName), Data: map[string]string{"config": ""}})
	return unlessTerminating(err)
}

// Nothing can be made in a namespace that is being deleted, and status must still say what holds it.
func unlessTerminating(err error) error {
	if apierrors.HasStatusCause(err, corev1.NamespaceTerminatingCause) {
		return nil
	}
	return err
}
