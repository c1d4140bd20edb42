package harness

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"time"

	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

func resources(group, version string, names ...string) (list []schema.GroupVersionResource) {
	for _, name := range names {
		list = append(list, schema.GroupVersionResource{Group: group, Version: version, Resource: name})
	}
	return list
}

var (
	workloads = slices.Concat(
		resources("apps", "v1", "deployments", "replicasets", "daemonsets"),
		resources("batch", "v1", "cronjobs", "jobs"))
	finalized = slices.Concat(
		resources("objectbucket.io", "v1alpha1", "objectbucketclaims"),
		resources("snapshot.storage.k8s.io", "v1", "volumesnapshots"),
		resources("", "v1", "secrets", "configmaps"))
	clusterWide = slices.Concat(
		resources("", "v1", "persistentvolumes", "nodes"),
		resources("storage.k8s.io", "v1", "storageclasses", "csidrivers", "volumeattachments"),
		resources("snapshot.storage.k8s.io", "v1", "volumesnapshotclasses", "volumesnapshotcontents"),
		resources("objectbucket.io", "v1alpha1", "objectbuckets"),
		resources(rbacv1.GroupName, "v1", "clusterrolebindings", "clusterroles"))
)

// IgnoreMissing drops the error for an object that is not there.
func IgnoreMissing(err error) error {
	if apierrors.IsNotFound(err) {
		return nil
	}
	return err
}

func (l *Lab) namespacesOf(ctx context.Context, owner string) (names []string, err error) {
	list, err := l.Kube.CoreV1().Namespaces().List(ctx, metav1.ListOptions{LabelSelector: OwnerLabel + "=" + owner})
	if err != nil {
		return nil, err
	}
	for _, namespace := range list.Items {
		names = append(names, namespace.Name)
	}
	return names, nil
}

// remove clears away all that an owner has on the lab, with no help from its operator.
func (l *Lab) remove(ctx context.Context, owner string) error {
	alone := exists(filepath.Join(l.ownerDir(owner), aloneMarker))
	if _, err := output(labCommand(ctx, "guest", "down", owner)); err != nil {
		return err
	}
	if alone {
		if _, err := output(labCommand(ctx, "mend")); err != nil {
			return err
		}
	}
	namespaces, err := l.namespacesOf(ctx, owner)
	if err != nil {
		return err
	}
	l.unmountVolumes(ctx, namespaces)
	errs := []error{poll(ctx, 90*time.Second, func() error { return l.removePods(ctx, namespaces) })}
	for _, namespace := range namespaces {
		errs = append(errs, l.removeNamespace(ctx, namespace))
	}
	errs = append(errs, l.removeClusterWide(ctx, owner, namespaces, alone))
	if alone {
		errs = append(errs, poll(ctx, time.Minute, func() error { return l.nodesReady(ctx) }))
		for _, node := range Nodes {
			errs = append(errs, l.editNode(ctx, node, resetNode))
		}
	}
	_, err = output(labCommand(ctx, "release", owner))
	return errors.Join(append(errs, err)...)
}

// removePods is called until it finds nothing, since a dying operator may still make something.
func (l *Lab) removePods(ctx context.Context, namespaces []string) error {
	var errs []error
	all := metav1.ListOptions{}
	for _, namespace := range namespaces {
		for _, kind := range workloads {
			background := metav1.DeleteOptions{PropagationPolicy: new(metav1.DeletePropagationBackground)}
			errs = append(errs, l.Dynamic.Resource(kind).Namespace(namespace).DeleteCollection(ctx, background, all))
		}
		client := l.Kube.CoreV1().Pods(namespace)
		pods, err := client.List(ctx, all)
		if err != nil {
			return err
		}
		for _, pod := range pods.Items {
			if pod.Spec.NodeName == GuestNode {
				errs = append(errs, IgnoreMissing(client.Delete(ctx, pod.Name, *metav1.NewDeleteOptions(0))))
			} else if grace := pod.DeletionGracePeriodSeconds; grace == nil || *grace > 1 {
				errs = append(errs, IgnoreMissing(client.Delete(ctx, pod.Name, *metav1.NewDeleteOptions(1))))
			}
		}
		errs = append(errs, noPods(pods.Items))
	}
	return errors.Join(errs...)
}

// cephKinds asks the server, since the catalogue of kinds is internal to the operator.
func (l *Lab) cephKinds() (list []schema.GroupVersionResource, err error) {
	served, err := l.Kube.Discovery().ServerResourcesForGroupVersion(cephv1.SchemeGroupVersion.String())
	if err != nil {
		return nil, IgnoreMissing(err)
	}
	for _, resource := range served.APIResources {
		if !strings.Contains(resource.Name, "/") {
			list = append(list, cephv1.SchemeGroupVersion.WithResource(resource.Name))
		}
	}
	return list, nil
}

func (l *Lab) removeNamespace(ctx context.Context, namespace string) error {
	cephKinds, err := l.cephKinds()
	errs := []error{err}
	for _, kind := range slices.Concat(cephKinds, finalized) {
		errs = append(errs, l.each(ctx, kind, namespace, func(object unstructured.Unstructured) error {
			return l.dropFinalizers(ctx, kind, object)
		}))
	}
	err = l.Kube.CoreV1().Namespaces().Delete(ctx, namespace, metav1.DeleteOptions{})
	return errors.Join(append(errs, IgnoreMissing(err))...)
}

func (l *Lab) removeClusterWide(ctx context.Context, owner string, namespaces []string, alone bool) error {
	var errs []error
	for _, kind := range clusterWide {
		errs = append(errs, l.each(ctx, kind, "", func(object unstructured.Unstructured) error {
			// Drivers have fixed names, which tests that run side by side share.
			if !belongs(object, owner, namespaces) && (kind.Resource != "csidrivers" || !alone) {
				return nil
			}
			err := l.Dynamic.Resource(kind).Delete(ctx, object.GetName(), metav1.DeleteOptions{})
			if kind.Resource == "persistentvolumes" && !ofDriver(object, owner) {
				return IgnoreMissing(err) // it goes with its claim, after the kubelet has let go of it
			}
			return errors.Join(IgnoreMissing(err), l.dropFinalizers(ctx, kind, object))
		}))
	}
	return errors.Join(errs...)
}

// belongs knows an owner's cluster-wide object by its label, its name, or the namespace that it serves.
func belongs(object unstructured.Unstructured, owner string, namespaces []string) bool {
	if object.GetLabels()[OwnerLabel] == owner || strings.Contains(object.GetName(), owner) || ofDriver(object, owner) {
		return true
	}
	namespace, _, _ := unstructured.NestedString(object.Object, "spec", "claimRef", "namespace")
	if subjects, _, _ := unstructured.NestedSlice(object.Object, "subjects"); len(subjects) > 0 {
		if subject, ok := subjects[0].(map[string]any); ok {
			namespace, _, _ = unstructured.NestedString(subject, "namespace")
		}
	}
	return slices.Contains(namespaces, namespace)
}

func (l *Lab) each(ctx context.Context, kind schema.GroupVersionResource, namespace string,
	do func(unstructured.Unstructured) error) error {
	list, err := l.Dynamic.Resource(kind).Namespace(namespace).List(ctx, metav1.ListOptions{})
	if err != nil {
		return IgnoreMissing(err)
	}
	var errs []error
	for _, object := range list.Items {
		errs = append(errs, do(object))
	}
	return errors.Join(errs...)
}

func (l *Lab) dropFinalizers(ctx context.Context, kind schema.GroupVersionResource, object unstructured.Unstructured) error {
	if len(object.GetFinalizers()) == 0 {
		return nil
	}
	patch := []byte(`{"metadata":{"finalizers":null}}`)
	_, err := l.Dynamic.Resource(kind).Namespace(object.GetNamespace()).Patch(ctx, object.GetName(), types.MergePatchType, patch,
		metav1.PatchOptions{})
	return IgnoreMissing(err)
}
