package all_test

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/corvid-operator/corvid/pkg/apis/validation"
	"github.com/corvid-operator/corvid/pkg/client/clientset/versioned/scheme"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
	"github.com/corvid-operator/corvid/pkg/internal/storage/all"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

// These tests walk the catalogue, so that no step of adding a kind can be forgotten. See CONTRIBUTING.md.

func readAll[T any](t *testing.T, pattern string) (all []T) {
	t.Helper()
	files, _ := filepath.Glob(filepath.Join("../../../../manifests", pattern))
	if len(files) == 0 {
		t.Fatalf("no file matches manifests/%s", pattern)
	}
	for _, file := range files {
		var value T
		text, err := os.ReadFile(file)
		if err == nil {
			err = yaml.Unmarshal(text, &value)
		}
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, value)
	}
	return all
}

func TestTheCatalogueTheSchemeAndTheCRDsAgree(t *testing.T) {
	var entries, crds, entryTypes, schemeTypes []string
	for _, kind := range kinds.All() {
		entries = append(entries, fmt.Sprint(kind.GroupVersion, " ", kind.Kind, " ", kind.Plural, " ", kind.ClusterScoped))
		entryTypes = append(entryTypes, fmt.Sprint(kind.GroupVersion.WithKind(kind.Kind), reflect.TypeOf(kind.New()).Elem()))
	}
	for _, crd := range readAll[apiextensionsv1.CustomResourceDefinition](t, "crds/*.yaml") {
		spec := crd.Spec
		crds = append(crds, fmt.Sprint(spec.Group, "/", spec.Versions[0].Name, " ", spec.Names.Kind, " ", spec.Names.Plural, " ",
			spec.Scope == apiextensionsv1.ClusterScoped))
	}
	for gvk, goType := range scheme.Scheme.AllKnownTypes() {
		if reflect.PointerTo(goType).Implements(reflect.TypeFor[metav1.Object]()) {
			schemeTypes = append(schemeTypes, fmt.Sprint(gvk, goType))
		}
	}
	for _, list := range [][]string{entries, crds, entryTypes, schemeTypes} {
		slices.Sort(list)
	}
	if !slices.Equal(entries, crds) {
		t.Errorf("the catalogue has\n%q\nand the CRDs are\n%q", entries, crds)
	}
	if !slices.Equal(entryTypes, schemeTypes) {
		t.Errorf("the catalogue has\n%q\nand the scheme has\n%q", entryTypes, schemeTypes)
	}
}

func TestEachOfRooksKindsHasOneEntry(t *testing.T) {
	const rooksKinds = 21
	if n := len(kinds.All()); n != rooksKinds {
		t.Errorf("there are %d entries, want %d", n, rooksKinds)
	}
	for _, kind := range kinds.All() {
		if kinds.Named(kind.Kind) != kind {
			t.Errorf("%s has two entries", kind.Kind)
		}
		sameKey := kinds.Where(func(other *kinds.Entry) bool { return other.ExportKey == kind.ExportKey })
		if kind.ExportKey == "" || len(sameKey) > 1 {
			t.Errorf("%s needs an ExportKey of its own", kind.Kind)
		}
	}
}

func TestTheOperatorHasTheRightsForEachKind(t *testing.T) {
	for _, kind := range kinds.All() {
		needs := map[string][]string{kind.Plural: {"get", "list", "watch", "patch"}, kind.Plural + "/status": {"patch"}}
		if kind.Validate != nil {
			needs[kind.Plural+"/finalizers"] = []string{"update"}
		}
		for resource, verbs := range needs {
			for _, verb := range verbs {
				if err := sim.CheckRights(kind.GroupVersion.Group, sim.Call{Verb: verb, Resource: resource}); err != nil {
					t.Error(err)
				}
			}
		}
	}
}

func TestEachStorageKindIsValidatedAndReconciled(t *testing.T) {
	for _, kind := range kinds.All() {
		// Package cluster reconciles the first, the second is written for a claim, and the third is an add-on.
		if kind.Info == kinds.Clusters.Info || kind.Info == kinds.Buckets.Info || kind.Info == kinds.COSIDrivers.Info {
			continue
		}
		own := slices.DeleteFunc(slices.Clone(all.Reconcilers), func(r storage.Reconciler) bool { return r.Info != kind.Info })
		if len(own) != 1 {
			t.Errorf("%s has %d reconcilers", kind.Kind, len(own))
		} else if d := own[0].Daemons; d != nil && (d.List == nil || d.OwnerLabel == "") {
			t.Errorf("the daemons of %s need List and OwnerLabel", kind.Kind)
		}
		if !kind.NeedsCluster() && !slices.ContainsFunc(kind.RefersTo, (*kinds.Info).NeedsCluster) {
			t.Errorf("%s refers to nothing that holds up the deletion of its cluster", kind.Kind)
		}
		if kind.Validate == nil || kind.Status == nil {
			t.Errorf("the entry of %s needs Validate and Status", kind.Kind)
			continue
		}
		bad := kind.New()
		bad.SetName(strings.Repeat("n", 253))
		want, got := kind.Validate(bad), validation.Storage(bad, nil)
		if len(want) == 0 {
			t.Errorf("the validator of %s finds nothing wrong with an empty spec and the longest name", kind.Kind)
		}
		for _, finding := range want {
			if !slices.Contains(got, finding) {
				t.Errorf("validation.Storage needs a case for %s: it does not find %s", kind.Kind, finding)
			}
		}
	}
}
