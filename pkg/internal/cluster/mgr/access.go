package mgr

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

const (
	sidecarRole = "corvid-mgr-pods"
	// wideBinding, from earlier releases, covers every pod of the namespace.
	wideBinding = "corvid-mgr"
)

// syncSidecarAccess lets the mgrs' account read and label their pods, and no others. RBAC can say that only by name.
func syncSidecarAccess(ctx context.Context, c *pass.Cluster) error {
	pods, err := c.Kube.Pods.List(ctx, c.Namespace, peers(c.Namespace))
	if err != nil {
		return err
	}
	_, made, err := c.Kube.Roles.Get(ctx, c.Namespace, sidecarRole)
	// The first pods come one by one, and need nothing until they run.
	if err == nil && (made || len(pods) >= len(wantedIDs(c.Spec)) || slices.ContainsFunc(pods, daemon.MainRuns)) {
		if _, err = c.Kube.Roles.Apply(ctx, &rbacv1.Role{ObjectMeta: c.OwnedMeta(sidecarRole), Rules: sidecarRules(pods)}); err == nil {
			_, err = c.Kube.RoleBindings.Apply(ctx, daemon.Binding(c.OwnedMeta(sidecarRole), "Role", daemon.MgrAccount))
		}
	}
	if err != nil {
		return err
	}
	// Every sidecar asks for its own pod by name, so the Role is enough for the running ones too.
	return c.Kube.RoleBindings.DeleteNamed(ctx, c.Namespace, wideBinding)
}

func sidecarRules(pods []*corev1.Pod) []rbacv1.PolicyRule {
	if len(pods) == 0 { // a rule with no names would cover all
		return nil
	}
	rule := rbacv1.PolicyRule{APIGroups: []string{""}, Resources: []string{"pods"}, Verbs: []string{"get", "list", "watch", "patch"}}
	rule.ResourceNames = sliceutil.Map(pods, (*corev1.Pod).GetName)
	return []rbacv1.PolicyRule{rule}
}
