package csi

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/kube/foreign"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// The kinds of ceph-csi-operator. A cluster's objects are named after its namespace.
var (
	operatorAPI     = schema.GroupVersion{Group: "csi.ceph.io", Version: "v1"}
	cephConnections = foreign.Kind{Resource: operatorAPI.WithResource("cephconnections"), Name: "CephConnection"}
	clientProfiles  = foreign.Kind{Resource: operatorAPI.WithResource("clientprofiles"), Name: "ClientProfile"}
)

const (
	// labelAreaOf has the cluster's namespace, on the profile of an Area.
	labelAreaOf = "corvid/cluster"
	// finalizerGrace is how long ceph-csi-operator has to let a profile go. It may be stopped, or have lost the connection.
	finalizerGrace = time.Minute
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
	errs := []error{err, profileErr}
	for _, namespace := range namespaces {
		errs = append(errs, syncAreaProfiles(ctx, c, want, namespace))
	}
	return namespaces, errors.Join(errs...)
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

// syncAreaProfiles keeps a ClientProfile for each Area beside a CephConnection.
func syncAreaProfiles(ctx context.Context, c *pass.Cluster, want access, namespace string) error {
	existing, err := clientProfiles.List(ctx, c.Kube.Dynamic, namespace)
	if err != nil {
		return foreign.IgnoreNoCRD(err)
	}
	var errs []error
	for _, area := range want.Areas {
		profile := foreign.Object{
			ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: area.ClusterID, Labels: map[string]string{labelAreaOf: c.Namespace}},
			Fields:     append(profileFields(want), areaFields(area)...),
		}
		have, found := sliceutil.Find(existing, func(u unstructured.Unstructured) bool { return u.GetName() == area.ClusterID })
		switch {
		case len(validation.IsDNS1123Subdomain(area.ClusterID)) > 0: // no object can have this name
		case !found:
			errs = append(errs, clientProfiles.Create(ctx, c.Kube.Dynamic, profile))
		case connectionOf(have) == c.Namespace:
			errs = append(errs, clientProfiles.Update(ctx, c.Kube.Dynamic, &have, profile))
		}
	}
	existing = slices.DeleteFunc(existing, func(u unstructured.Unstructured) bool { return u.GetLabels()[labelAreaOf] != c.Namespace })
	unused, err := unusedIDs(ctx, c, want, sliceutil.Map(existing, func(u unstructured.Unstructured) string { return u.GetName() }))
	for _, have := range existing {
		if slices.Contains(unused, have.GetName()) {
			errs = append(errs, clientProfiles.Delete(ctx, c.Kube.Dynamic, &have))
		}
	}
	return errors.Join(append(errs, err)...)
}

func areaFields(a Area) (fields []foreign.Field) {
	for path, value := range map[string]string{
		"spec.rbd.radosNamespace": a.RadosNamespace, "spec.cephFs.subVolumeGroup": a.SubvolumeGroup,
		"spec.cephFs.radosNamespace": a.MetadataNamespace,
	} {
		if value != "" {
			fields = append(fields, foreign.Set(path, value))
		}
	}
	return fields
}

func connectionOf(profile unstructured.Unstructured) string {
	name, _, _ := unstructured.NestedString(profile.Object, "spec", "cephConnectionRef", "name")
	return name
}

// removeOperatorObjects deletes the connection last, since ceph-csi-operator lets a profile go only while it can load that.
func removeOperatorObjects(ctx context.Context, c *pass.Cluster) error {
	profiles, err := everywhere(c, func(namespace string) ([]unstructured.Unstructured, error) {
		return clientProfiles.List(ctx, c.Kube.Dynamic, namespace)
	})
	errs := []error{foreign.IgnoreNoCRD(err)}
	for _, profile := range profiles {
		if connectionOf(profile) == c.Namespace && !kube.Paused(&profile) {
			errs = append(errs, removeProfile(ctx, c, &profile))
		}
	}
	if err := errors.Join(errs...); err != nil {
		return err
	}
	connections, err := findObjects(ctx, c, cephConnections)
	for _, connection := range connections {
		errs = append(errs, cephConnections.Delete(ctx, c.Kube.Dynamic, &connection))
	}
	return errors.Join(append(errs, foreign.IgnoreNoCRD(err))...)
}

// removeProfile fails until the profile has gone.
func removeProfile(ctx context.Context, c *pass.Cluster, profile *unstructured.Unstructured) error {
	if deleted := profile.GetDeletionTimestamp(); deleted != nil && time.Since(deleted.Time) > finalizerGrace {
		return clientProfiles.DropFinalizers(ctx, c.Kube.Dynamic, profile)
	}
	if err := clientProfiles.Delete(ctx, c.Kube.Dynamic, profile); err != nil || len(profile.GetFinalizers()) == 0 {
		return err
	}
	return fmt.Errorf("ClientProfile %s/%s: %w", profile.GetNamespace(), profile.GetName(), kube.ErrTerminating)
}
