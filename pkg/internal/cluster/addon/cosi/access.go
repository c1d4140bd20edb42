package cosi

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

const (
	account = "objectstorage-provisioner"
	role    = "corvid-cosi"
)

// bindingName is the same wherever the driver runs, so the binding can be found once its resource has gone, with no finalizer.
func (a *Addon) bindingName() string { return role + "-" + a.Operator.Namespace }

func (a *Addon) grantAccess(ctx context.Context, driver *cephv1.CephCOSIDriver) error {
	a.unbound = false
	_, err := a.Kube.Driver.Accounts.Ensure(ctx, &corev1.ServiceAccount{
		ObjectMeta: metav1.ObjectMeta{Namespace: driver.Namespace, Name: account},
	})
	if err != nil {
		return err
	}
	leases := metav1.ObjectMeta{
		Namespace: driver.Namespace, Name: role + "-leases", OwnerReferences: kube.OwnedBy(kinds.COSIDrivers.Kind, driver),
	}
	if _, err := a.Kube.RoleBindings.Apply(ctx, daemon.Binding(leases, "ClusterRole", account)); err != nil {
		return err
	}
	_, err = a.Kube.Driver.ClusterBindings.Apply(ctx, &rbacv1.ClusterRoleBinding{
		ObjectMeta: metav1.ObjectMeta{Name: a.bindingName()},
		RoleRef:    rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "ClusterRole", Name: role},
		Subjects:   []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Namespace: driver.Namespace, Name: account}},
	})
	return err
}

// revokeAccess leaves the account, which may carry an admin's pull secrets.
func (a *Addon) revokeAccess(ctx context.Context) error {
	if a.unbound {
		return nil
	}
	err := a.Kube.Driver.ClusterBindings.DeleteNamed(ctx, "", a.bindingName())
	a.unbound = err == nil
	return err
}
