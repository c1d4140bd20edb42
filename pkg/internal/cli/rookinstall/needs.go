package rookinstall

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	storagev1 "k8s.io/api/storage/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/corvid-operator/corvid/pkg/internal/cluster/takeover"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

type apiKind struct {
	name     string
	resource schema.GroupVersionResource
}

func kindOf(version schema.GroupVersion, name, resource string) apiKind {
	return apiKind{name, version.WithResource(resource)}
}

var (
	csiOperatorAPI = schema.GroupVersion{Group: "csi.ceph.io", Version: "v1"}

	crdKind = kindOf(schema.GroupVersion{Group: "apiextensions.k8s.io", Version: "v1"},
		"CustomResourceDefinition", "customresourcedefinitions")
	constraintsKind = kindOf(schema.GroupVersion{Group: "security.openshift.io", Version: "v1"},
		"SecurityContextConstraints", "securitycontextconstraints")
	namespaceKind      = kindOf(corev1.SchemeGroupVersion, "Namespace", "namespaces")
	accountKind        = kindOf(corev1.SchemeGroupVersion, "ServiceAccount", "serviceaccounts")
	configMapKind      = kindOf(corev1.SchemeGroupVersion, "ConfigMap", "configmaps")
	secretKind         = kindOf(corev1.SchemeGroupVersion, "Secret", "secrets")
	serviceKind        = kindOf(corev1.SchemeGroupVersion, "Service", "services")
	deploymentKind     = kindOf(appsv1.SchemeGroupVersion, "Deployment", "deployments")
	daemonSetKind      = kindOf(appsv1.SchemeGroupVersion, "DaemonSet", "daemonsets")
	roleKind           = kindOf(rbacv1.SchemeGroupVersion, "Role", "roles")
	bindingKind        = kindOf(rbacv1.SchemeGroupVersion, "RoleBinding", "rolebindings")
	clusterRoleKind    = kindOf(rbacv1.SchemeGroupVersion, "ClusterRole", "clusterroles")
	clusterBindingKind = kindOf(rbacv1.SchemeGroupVersion, "ClusterRoleBinding", "clusterrolebindings")
	driverKind         = kindOf(storagev1.SchemeGroupVersion, "CSIDriver", "csidrivers")
	classKind          = kindOf(storagev1.SchemeGroupVersion, "StorageClass", "storageclasses")

	csiOperatorKinds = []apiKind{
		kindOf(csiOperatorAPI, "Driver", "drivers"), kindOf(csiOperatorAPI, "OperatorConfig", "operatorconfigs"),
		kindOf(csiOperatorAPI, "CephConnection", "cephconnections"), kindOf(csiOperatorAPI, "ClientProfile", "clientprofiles"),
	}
)

// object is the metadata of an object of any kind.
type object struct {
	kind apiKind
	metav1.Object
}

type objectName struct{ kind, namespace, name string }

func (o object) key() objectName { return objectName{o.kind.name, o.GetNamespace(), o.GetName()} }

func (o object) String() string {
	return o.kind.name + " " + strings.TrimPrefix(o.GetNamespace()+"/"+o.GetName(), "/")
}

// collector gathers objects, and the errors that it meets.
type collector struct {
	client  *kube.Client
	objects []object
	err     error
}

// add takes the objects that pass a test. A kind that the server does not know has none.
func (c *collector) add(ctx context.Context, kind apiKind, namespace string, wanted func(object) bool) {
	list, err := c.client.Metadata.Resource(kind.resource).Namespace(namespace).List(ctx, metav1.ListOptions{})
	if err != nil {
		if !apierrors.IsNotFound(err) {
			c.err = errors.Join(c.err, fmt.Errorf("list %s: %w", kind.resource.Resource, err))
		}
		return
	}
	for i := range list.Items {
		if found := (object{kind, &list.Items[i]}); wanted(found) {
			c.objects = append(c.objects, found)
		}
	}
}

func all(object) bool { return true }

func isCephGroup(group string) bool {
	return slices.Contains([]string{"ceph.rook.io", "objectbucket.io", csiOperatorAPI.Group}, group)
}

// findNeeds lists what the clusters depend on and may have come with Rook's operator. The namespaces are theirs and its.
func findNeeds(ctx context.Context, client *kube.Client, namespaces []string, corvidNamespace string) ([]object, error) {
	c := &collector{client: client}
	c.add(ctx, crdKind, "", func(o object) bool { _, group, _ := strings.Cut(o.GetName(), "."); return isCephGroup(group) })
	c.add(ctx, namespaceKind, "", func(o object) bool { return slices.Contains(namespaces, o.GetName()) })
	c.add(ctx, constraintsKind, "", func(o object) bool { return strings.Contains(o.GetName(), "ceph") })
	c.add(ctx, driverKind, "", func(o object) bool { return kube.IsCephDriver(o.GetName()) })
	classes, err := client.StorageClasses.ListLive(ctx, "", nil)
	c.err = errors.Join(c.err, err)
	for _, class := range classes {
		if kube.IsCephDriver(class.Provisioner) || servesBuckets(class) {
			c.objects = append(c.objects, object{classKind, class})
		}
	}
	for _, kind := range kinds.All() {
		c.add(ctx, apiKind{kind.Kind, kind.GroupVersionResource()}, "", all)
	}
	accounts := sets.New[objectName]()
	for _, namespace := range namespaces {
		for _, kind := range append([]apiKind{secretKind}, csiOperatorKinds...) {
			c.add(ctx, kind, namespace, all)
		}
		c.add(ctx, configMapKind, namespace, func(o object) bool {
			return o.GetName() != kube.SettingsName || namespace == corvidNamespace
		})
		for _, name := range c.addWorkloads(ctx, namespace) {
			accounts.Insert(objectName{accountKind.name, namespace, name})
		}
		c.add(ctx, accountKind, namespace, func(o object) bool { return accounts.Has(o.key()) })
	}
	c.addRights(ctx, accounts)
	return c.objects, c.err
}

// IsCSIOperator knows ceph-csi-operator by its image, since its manifests and charts name it differently.
func IsCSIOperator(d *appsv1.Deployment) bool {
	return d.Spec.Template.Labels["control-plane"] == "ceph-csi-op-controller-manager" ||
		slices.ContainsFunc(d.Spec.Template.Spec.Containers, func(c corev1.Container) bool {
			return strings.Contains(c.Image, "ceph-csi-operator")
		})
}

// addWorkloads adds ceph-csi-operator, which Rook's chart brings, and returns the accounts of all pods that are to run on.
func (c *collector) addWorkloads(ctx context.Context, namespace string) []string {
	accounts := []string{daemon.DefaultAccount, daemon.MgrAccount, daemon.OSDAccount, daemon.RGWAccount}
	note := func(labels map[string]string, pod corev1.PodSpec) {
		if app := labels[kube.LabelApp]; app != takeover.RookOperatorApp && app != "rook-discover" {
			accounts = append(accounts, pod.ServiceAccountName)
		}
	}
	deployments, deploymentsErr := c.client.Deployments.ListLive(ctx, namespace, nil)
	for _, d := range deployments {
		if note(d.Spec.Template.Labels, d.Spec.Template.Spec); IsCSIOperator(d) {
			c.objects = append(c.objects, object{deploymentKind, d})
		}
	}
	pods, err := c.client.Pods.ListLive(ctx, namespace, nil)
	for _, pod := range pods {
		if !kube.PodEnded(pod) {
			note(pod.Labels, pod.Spec)
		}
	}
	c.err = errors.Join(c.err, deploymentsErr, err)
	return accounts
}

// addRights adds the accounts' bindings and roles. Pods that Rook built use them until they restart.
func (c *collector) addRights(ctx context.Context, accounts sets.Set[objectName]) {
	roles := sets.New[objectName]()
	note := func(binding object, subjects []rbacv1.Subject, role rbacv1.RoleRef) {
		if !slices.ContainsFunc(subjects, func(s rbacv1.Subject) bool {
			return accounts.Has(objectName{s.Kind, cmp.Or(s.Namespace, binding.GetNamespace()), s.Name})
		}) {
			return
		}
		c.objects = append(c.objects, binding)
		if role.Kind == roleKind.name {
			roles.Insert(objectName{role.Kind, binding.GetNamespace(), role.Name})
		} else {
			roles.Insert(objectName{role.Kind, "", role.Name})
		}
	}
	bindings, bindingsErr := c.client.RoleBindings.ListLive(ctx, "", nil)
	for _, b := range bindings {
		note(object{bindingKind, b}, b.Subjects, b.RoleRef)
	}
	clusterBindings, err := c.client.Driver.ClusterBindings.ListLive(ctx, "", nil)
	for _, b := range clusterBindings {
		note(object{clusterBindingKind, b}, b.Subjects, b.RoleRef)
	}
	c.err = errors.Join(c.err, bindingsErr, err)
	for _, kind := range []apiKind{roleKind, clusterRoleKind} {
		c.add(ctx, kind, "", func(o object) bool { return roles.Has(o.key()) })
	}
}

// findDependents lists what Kubernetes would delete with an operator's Deployment: the CSI driver and its configuration.
func findDependents(ctx context.Context, client *kube.Client, operator *appsv1.Deployment) ([]object, error) {
	c := &collector{client: client}
	for _, kind := range append([]apiKind{configMapKind, secretKind, serviceKind, deploymentKind, daemonSetKind}, csiOperatorKinds...) {
		c.add(ctx, kind, operator.Namespace, func(o object) bool {
			return slices.ContainsFunc(o.GetOwnerReferences(), func(ref metav1.OwnerReference) bool { return ref.UID == operator.UID })
		})
	}
	return c.objects, c.err
}
