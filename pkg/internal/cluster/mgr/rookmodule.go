package mgr

import (
	"context"
	"slices"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

const (
	orchestratorOption = "mgr/orchestrator/orchestrator"
	// These ClusterRoles are in install.yaml.
	namespaceRole = "corvid-mgr-rook-module"
	clusterRole   = "corvid-mgr-rook-module-cluster"
)

// rookModuleBarred names the releases on which Rook, too, keeps the module off.
func rookModuleBarred(v ceph.Version) bool {
	return v.AtLeast(ceph.Tentacle, 2, 2) && !v.AtLeast(ceph.Tentacle, 2, 5)
}

func wantsRookModule(c *pass.Cluster) bool {
	return listed(c.Spec, rookModule).Enabled && !rookModuleBarred(c.Image.Version)
}

func syncOrchestrator(ctx context.Context, c *pass.Cluster, options map[string]string) error {
	chosen := options[orchestratorOption] == rookModule
	switch {
	case listed(c.Spec, rookModule).Name == "" || configured(c.Spec, orchestratorOption):
		return nil
	case wantsRookModule(c) && !chosen && slices.Contains(c.View.Mgr.Modules, rookModule):
		return c.Ceph.SetOrchestrator(ctx, rookModule)
	case !wantsRookModule(c) && chosen:
		return c.Ceph.ConfigRemove(ctx, optionSection, orchestratorOption)
	}
	return nil
}

// syncRookAccess gives the mgrs' ServiceAccount the module's roles for as long as the spec enables it.
func (o *Orchestrator) syncRookAccess(ctx context.Context, c *pass.Cluster) (pass.Report, error) {
	var report pass.Report
	if !wantsRookModule(c) {
		if listed(c.Spec, rookModule).Enabled {
			report = report.Warn(ReasonModuleRefused,
				"module \"rook\" is kept off on Ceph 20.2.2 to 20.2.4; use another release, or take it out of spec.mgr.modules")
		}
		return report, RevokeAccess(ctx, c)
	}
	binding := daemon.Binding(c.Meta(namespaceRole), "ClusterRole", daemon.MgrAccount)
	local, err := c.Kube.RoleBindings.Apply(ctx, binding)
	if err != nil {
		return report, err
	}
	return o.clusterBinding.Do(string(local.UID), func() (pass.Report, error) {
		meta := metav1.ObjectMeta{Name: clusterBindingName(c), Labels: map[string]string{kube.LabelCluster: c.Namespace}}
		role := rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "ClusterRole", Name: clusterRole}
		_, err := clusterBindings(c).Ensure(ctx, &rbacv1.ClusterRoleBinding{ObjectMeta: meta, RoleRef: role, Subjects: binding.Subjects})
		return report, err
	})
}

// RevokeAccess removes the rook module's bindings. The one in the namespace is cached, so it stands
// for both: it is made first and removed last.
func RevokeAccess(ctx context.Context, c *pass.Cluster) error {
	local, found, err := c.Kube.RoleBindings.Get(ctx, c.Namespace, namespaceRole)
	// The namespace's deletion may have taken the local one.
	if err != nil || !found && (c.Object.DeletionTimestamp == nil || !wantsRookModule(c)) {
		return err
	}
	if err := clusterBindings(c).DeleteNamed(ctx, "", clusterBindingName(c)); err != nil || !found {
		return err
	}
	return c.Kube.RoleBindings.Delete(ctx, local)
}

func clusterBindingName(c *pass.Cluster) string { return namespaceRole + "-" + c.Namespace }

func clusterBindings(c *pass.Cluster) *kube.Resource[*rbacv1.ClusterRoleBinding] {
	return kube.NewResource(c.Kube.Core, kube.Kind[*rbacv1.ClusterRoleBinding]{},
		kube.ClusterWide(c.Kube.Core.RbacV1().ClusterRoleBindings))
}
