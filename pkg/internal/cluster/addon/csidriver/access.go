package csidriver

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// accessLifetime is how long a deleted account or binding may go unnoticed.
const accessLifetime = 5 * time.Minute

// grant binds one of the fixed ClusterRoles of install.yaml.
type grant struct {
	role     string
	accounts []string
	// local confines it to the driver's namespace.
	local, wanted bool
}

func (d *driver) grants() []grant {
	controller, node := []string{d.kind.controllerAccount()}, []string{d.kind.nodeAccount()}
	both := slices.Concat(controller, node)
	return []grant{
		{role: "corvid-csi-controller", accounts: controller, wanted: true},
		{role: "corvid-csi-leases", accounts: controller, wanted: true, local: true},
		{role: "corvid-csi-node", accounts: node, wanted: true},
		{role: "corvid-csi-secrets", accounts: node, wanted: d.kind.native &&
			(d.config.Encryption || slices.ContainsFunc(d.volumes[d.name], d.needsOtherSecrets))},
		{role: "corvid-csi-key-stores", accounts: both, wanted: d.config.Encryption},
		{role: "corvid-csi-addons", accounts: both, wanted: d.config.Addons, local: true},
		{role: "corvid-csi-addons-reviews", accounts: both, wanted: d.config.Addons},
	}
}

// rbdNodeSecret is the one Secret that the role corvid-csi-node lets a node plugin read.
const rbdNodeSecret = "rook-csi-rbd-node"

// needsOtherSecrets reports whether a node plugin fetches another Secret for a volume. A kubelet hands it the key for a mount,
// but not a key store's credentials, nor RBD's key when the plugin maps NBD volumes again or looks up their limits.
func (d *driver) needsOtherSecrets(volume *corev1.PersistentVolume) bool {
	source := volume.Spec.CSI
	return isTrue(source.VolumeAttributes["encrypted"]) || source.VolumeAttributes["encryptionKMSID"] != "" ||
		d.kind.block && source.NodeStageSecretRef != nil && source.NodeStageSecretRef.Name != rbdNodeSecret
}

func (d *driver) grantAccess(ctx context.Context) error {
	key := fmt.Sprint(d.record.Namespace, d.grants(), d.config.Liveness, d.config.LivenessPort, d.record.AsFound)
	_, err := d.memory.access.get(d.world, key, accessLifetime, func() (struct{}, error) { return struct{}{}, d.setAccess(ctx, true) })
	return err
}

// setAccess makes or deletes the bindings, and the Service for metrics. The accounts stay: they may carry an admin's pull secrets.
func (d *driver) setAccess(ctx context.Context, runs bool) error {
	namespace, objects := d.record.Namespace, d.Kube.Driver
	var errs []error
	for _, name := range []string{d.kind.controllerAccount(), d.kind.nodeAccount()} {
		if runs {
			_, err := objects.Accounts.Ensure(ctx, &corev1.ServiceAccount{ObjectMeta: d.kind.meta(namespace, name)})
			errs = append(errs, err)
		}
	}
	for _, g := range d.grants() {
		role := rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "ClusterRole", Name: g.role}
		subjects := sliceutil.Map(g.accounts, func(account string) rbacv1.Subject {
			return rbacv1.Subject{Kind: rbacv1.ServiceAccountKind, Namespace: namespace, Name: account}
		})
		name := g.role + "-" + d.kind.name
		if g.local {
			binding := &rbacv1.RoleBinding{ObjectMeta: d.kind.meta(namespace, name), RoleRef: role, Subjects: subjects}
			errs = append(errs, keepIf(ctx, runs && g.wanted, objects.Bindings, binding))
		} else {
			binding := &rbacv1.ClusterRoleBinding{ObjectMeta: d.kind.meta("", name+"-"+namespace), RoleRef: role, Subjects: subjects}
			errs = append(errs, keepIf(ctx, runs && g.wanted, objects.ClusterBindings, binding))
		}
	}
	if !runs || !d.record.AsFound {
		errs = append(errs, keepIf(ctx, runs && d.config.Liveness, objects.Services, d.metricsService()))
	}
	return errors.Join(errs...)
}

func keepIf[T kube.Object](ctx context.Context, wanted bool, resource *kube.Resource[T], obj T) error {
	if wanted {
		_, err := resource.Apply(ctx, obj)
		return err
	}
	have, found, err := resource.Get(ctx, obj.GetNamespace(), obj.GetName())
	if !found || kube.Paused(have) || have.GetLabels()[kube.LabelDriver] == "" {
		return err
	}
	return resource.Delete(ctx, have)
}

func (d *driver) metricsService() *corev1.Service {
	service := &corev1.Service{ObjectMeta: d.kind.meta(d.record.Namespace, d.kind.metrics()), Spec: corev1.ServiceSpec{
		Selector: map[string]string{labelContains: d.kind.metrics()},
		Ports:    []corev1.ServicePort{{Name: "csi-http-metrics", Port: 8080, TargetPort: intstr.FromInt32(d.config.LivenessPort)}},
	}}
	service.Labels[kube.LabelApp] = "csi-metrics"
	return service
}

func (t driverType) meta(namespace, name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: namespace, Name: name, Labels: map[string]string{kube.LabelDriver: t.name}}
}
