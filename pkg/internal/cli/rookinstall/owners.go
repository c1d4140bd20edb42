// Package rookinstall looks at how Rook's operator is installed: what stands in the way of stopping it, and how it can be
// removed without what the cluster still needs.
package rookinstall

import (
	"context"
	"fmt"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/kube/foreign"
)

// tool is a kind of thing that applies objects, and deletes them once they leave its source.
type tool string

const (
	helm          tool = "Helm release"
	fluxHelm      tool = "Flux HelmRelease"
	fluxKustomize tool = "Flux Kustomization"
	argo          tool = "Argo CD Application"
)

// owner has applied an object. An Application's namespace is empty if it is Argo CD's own.
type owner struct {
	tool            tool
	namespace, name string
}

func (o owner) String() string {
	return string(o.tool) + " " + strings.TrimPrefix(o.namespace+"/"+o.name, "/")
}

// ownersOf reads the marks that each tool leaves. The owner itself may be in another Kubernetes.
func ownersOf(object metav1.Object) []owner {
	labels, annotations := object.GetLabels(), object.GetAnnotations()
	return slices.DeleteFunc([]owner{
		{fluxHelm, labels["helm.toolkit.fluxcd.io/namespace"], labels["helm.toolkit.fluxcd.io/name"]},
		{fluxKustomize, labels["kustomize.toolkit.fluxcd.io/namespace"], labels["kustomize.toolkit.fluxcd.io/name"]},
		applicationOf(object),
		{helm, annotations["meta.helm.sh/release-namespace"], annotations["meta.helm.sh/release-name"]},
	}, func(o owner) bool { return o.name == "" })
}

func applicationOf(object metav1.Object) owner {
	name, _, _ := strings.Cut(object.GetAnnotations()["argocd.argoproj.io/tracking-id"], ":")
	if name == "" {
		name = object.GetLabels()["argocd.argoproj.io/instance"]
	}
	// Argo CD 2 tracks by a label that charts set too.
	applied := func(entry metav1.ManagedFieldsEntry) bool { return strings.HasPrefix(entry.Manager, "argocd") }
	if name == "" && slices.ContainsFunc(object.GetManagedFields(), applied) {
		name = object.GetLabels()["app.kubernetes.io/instance"]
	}
	if namespace, name, qualified := strings.Cut(name, "_"); qualified {
		return owner{argo, namespace, name}
	}
	return owner{argo, "", name}
}

func versionsOf(group, resource string, versions ...string) (served []schema.GroupVersionResource) {
	for _, version := range versions {
		served = append(served, schema.GroupVersionResource{Group: group, Version: version, Resource: resource})
	}
	return served
}

// reconcilers are the tools that apply again by themselves.
var reconcilers = map[tool][]schema.GroupVersionResource{
	fluxHelm:      versionsOf("helm.toolkit.fluxcd.io", "helmreleases", "v2", "v2beta2", "v2beta1"),
	fluxKustomize: versionsOf("kustomize.toolkit.fluxcd.io", "kustomizations", "v1", "v1beta2"),
	argo:          versionsOf("argoproj.io", "applications", "v1alpha1"),
}

// reconciles reports whether the owner would apply its source again. It is not found if it is gone, or in another Kubernetes.
func (o owner) reconciles(ctx context.Context, client *kube.Client) (active, found bool, err error) {
	for _, resource := range reconcilers[o.tool] {
		objects, err := foreign.Kind{Resource: resource, Name: string(o.tool)}.Named(ctx, client.Dynamic, o.namespace, o.name)
		if err := foreign.IgnoreNoCRD(err); err != nil && !apierrors.IsForbidden(err) {
			return false, false, err
		}
		if len(objects) > 0 {
			return slices.ContainsFunc(objects, o.tool.isActive), true, nil
		}
	}
	return false, false, nil
}

func (t tool) isActive(object unstructured.Unstructured) bool {
	if t != argo {
		suspended, _, _ := unstructured.NestedBool(object.Object, "spec", "suspend")
		return !suspended
	}
	automated, _, _ := unstructured.NestedMap(object.Object, "spec", "syncPolicy", "automated")
	return automated != nil && automated["enabled"] != false
}

func (o owner) howToSuspend() string {
	switch o.tool {
	case fluxHelm:
		return command("flux", "suspend", "helmrelease", o.name, "-n", o.namespace)
	case fluxKustomize:
		return command("flux", "suspend", "kustomization", o.name, "-n", o.namespace)
	}
	return command("argocd", "app", "set", o.application(), "--sync-policy", "none")
}

func (o owner) application() string { return strings.TrimPrefix(o.namespace+"/"+o.name, "/") }

// howToLeave is for the tools that apply from Git.
func (o owner) howToLeave() string {
	const files = "Take Rook's operator, its CRDs and its RBAC out of the source of %s. Leave the cluster's resources there. Then run: %s"
	switch o.tool {
	case fluxHelm:
		return fmt.Sprintf("Take %s out of Git, and leave it suspended until it is gone, so that Flux uninstalls nothing", o)
	case fluxKustomize:
		return fmt.Sprintf(files, o, command("flux", "resume", "kustomization", o.name, "-n", o.namespace))
	}
	return fmt.Sprintf(files, o, command("argocd", "app", "sync", o.application(), "--prune"))
}

// command quotes for a shell each word that needs it.
func command(words ...string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_./=,:"
	quoted := slices.Clone(words)
	for i, word := range words {
		if word == "" || strings.Trim(word, plain) != "" {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
