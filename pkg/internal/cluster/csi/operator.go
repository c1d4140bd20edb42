package csi

import (
	"context"
	"errors"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/corvid-operator/corvid/pkg/internal/kube/foreign"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// The kinds of ceph-csi-operator. A cluster's objects are named after its namespace.
var (
	operatorAPI     = schema.GroupVersion{Group: "csi.ceph.io", Version: "v1"}
	cephConnections = foreign.Kind{Resource: operatorAPI.WithResource("cephconnections"), Name: "CephConnection"}
	clientProfiles  = foreign.Kind{Resource: operatorAPI.WithResource("clientprofiles"), Name: "ClientProfile"}
)

type readAffinity struct {
	Labels []string `json:"crushLocationLabels"`
}

func connectionFields(a access) []foreign.Field {
	var affinity *readAffinity
	if a.AffinityLabels != nil {
		affinity = &readAffinity{a.AffinityLabels}
	}
	return []foreign.Field{foreign.Set("spec.monitors", a.Monitors), foreign.Set("spec.readAffinity", affinity)}
}

func profileFields(a access) []foreign.Field {
	fields := []foreign.Field{
		foreign.Set("spec.cephConnectionRef.name", a.ClusterID),
		foreign.Set("spec.cephFs.kernelMountOptions", optionMap(a.KernelOptions)),
		foreign.Set("spec.cephFs.fuseMountOptions", optionMap(a.FuseOptions)),
	}
	// These came to the CRD one by one.
	for path, u := range map[string]user{
		"spec.rbd.cephCsiSecrets.controllerPublishSecret":    rbdProvisioner,
		"spec.rbd.cephCsiSecrets.nodePublishSecret":          rbdNode,
		"spec.cephFs.cephCsiSecrets.controllerPublishSecret": cephFSProvisioner,
	} {
		field := foreign.Set(path, u.reference(a.ClusterID))
		field.Optional = true
		fields = append(fields, field)
	}
	return fields
}

// syncOperatorObjects returns the namespaces that have the cluster's CephConnection. Without the CRDs it does nothing.
func syncOperatorObjects(ctx context.Context, c *pass.Cluster, want access) ([]string, error) {
	namespaces, err := applyEverywhere(ctx, c, cephConnections, connectionFields(want), nil)
	if len(namespaces) == 0 {
		return nil, err
	}
	// A profile refers to a connection in its own namespace.
	_, profileErr := applyEverywhere(ctx, c, clientProfiles, profileFields(want), namespaces)
	return namespaces, errors.Join(err, profileErr)
}

// applyEverywhere updates the cluster's objects of a kind, and makes those missing in wanted, or in the default namespace if that is nil.
func applyEverywhere(ctx context.Context, c *pass.Cluster, kind foreign.Kind, fields []foreign.Field, wanted []string) ([]string, error) {
	existing, err := findObjects(ctx, c, kind)
	if err != nil {
		return nil, foreign.IgnoreNoCRD(err)
	}
	want := foreign.Object{ObjectMeta: metav1.ObjectMeta{Name: c.Namespace}, Fields: fields}
	var namespaces []string
	var errs []error
	for _, have := range existing {
		namespaces = append(namespaces, have.GetNamespace())
		errs = append(errs, kind.Update(ctx, c.Kube.Dynamic, &have, want))
	}
	if wanted == nil && needsDefault(c, namespaces) {
		wanted = []string{defaultNamespace(c)}
	}
	for _, want.Namespace = range wanted {
		if !slices.Contains(namespaces, want.Namespace) {
			namespaces = append(namespaces, want.Namespace)
			errs = append(errs, kind.Create(ctx, c.Kube.Dynamic, want))
		}
	}
	return namespaces, errors.Join(errs...)
}

func findObjects(ctx context.Context, c *pass.Cluster, kind foreign.Kind) ([]unstructured.Unstructured, error) {
	return everywhere(c, func(namespace string) ([]unstructured.Unstructured, error) {
		return kind.Named(ctx, c.Kube.Dynamic, namespace, c.Namespace)
	})
}

func removeOperatorObjects(ctx context.Context, c *pass.Cluster) error {
	var errs []error
	for _, kind := range []foreign.Kind{clientProfiles, cephConnections} {
		existing, err := findObjects(ctx, c, kind)
		errs = append(errs, foreign.IgnoreNoCRD(err))
		for _, have := range existing {
			errs = append(errs, kind.Delete(ctx, c.Kube.Dynamic, &have))
		}
	}
	return errors.Join(errs...)
}
