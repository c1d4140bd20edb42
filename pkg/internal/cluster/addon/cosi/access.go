package cosi

import (
	"context"
	"errors"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

const (
	accountName = "objectstorage-provisioner"
	role        = "corvid-cosi"
	leasesRole  = role + "-leases"
)

// bindingName is the same wherever the driver runs, so the binding can be found once its resource has gone, with no finalizer.
func (a *Addon) bindingName() string { return role + "-" + a.Operator.Namespace }

func (a *Addon) grantAccess(ctx context.Context, driver *cephv1.CephCOSIDriver) (*corev1.ServiceAccount, error) {
	a.unbound = false
	account, err := a.Kube.Driver.Accounts.Ensure(ctx, &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{
		Namespace: driver.Namespace, Name: accountName, Labels: map[string]string{daemon.LabelPartOf: kinds.COSIApp},
	}})
	if err != nil {
		return nil, err
	}
	leases := metav1.ObjectMeta{Namespace: driver.Namespace, Name: leasesRole}
	leases.OwnerReferences = kube.OwnedBy(kinds.COSIDrivers.Kind, driver)
	if _, err := a.Kube.RoleBindings.Apply(ctx, daemon.Binding(leases, "ClusterRole", accountName)); err != nil {
		return nil, err
	}
	_, err = a.Kube.Driver.ClusterBindings.Apply(ctx, &rbacv1.ClusterRoleBinding{
		ObjectMeta: metav1.ObjectMeta{Name: a.bindingName()},
		RoleRef:    rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "ClusterRole", Name: role},
		Subjects:   []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Namespace: driver.Namespace, Name: accountName}},
	})
	return account, err
}

// revokeAccess takes away the rights that reach beyond the driver's namespace.
func (a *Addon) revokeAccess(ctx context.Context) error {
	if a.unbound {
		return nil
	}
	err := a.Kube.Driver.ClusterBindings.DeleteNamed(ctx, "", a.bindingName())
	a.unbound = err == nil
	return err
}

// removeAccount leaves one that somebody else made, or that carries pull secrets.
func (a *Addon) removeAccount(ctx context.Context, namespace string) error {
	account, found, err := a.Kube.Driver.Accounts.Get(ctx, namespace, accountName)
	if found && IsDriver(account) && len(account.ImagePullSecrets) == 0 {
		err = a.Kube.Driver.Accounts.Delete(ctx, account)
	}
	return errors.Join(err, a.Kube.RoleBindings.DeleteNamed(ctx, namespace, leasesRole))
}
