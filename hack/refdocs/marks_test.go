package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/apis/validation"
)

// staysOut are the features that corvid does not have.
var staysOut = []string{
	"CephCluster spec.mon.floatingMon",
	"CephCluster spec.network.multiClusterService",
	"CephNVMeOFGateway spec",
}

// noEffectInRook are the fields that do nothing under Rook either.
var noEffectInRook = slices.Concat([]string{
	"CephBlockPool spec.mirroring.snapshotSchedules[].path",
	"CephBlockPool spec.statusCheck.mirror.timeout",
	"CephBlockPoolRadosNamespace spec.mirroring.snapshotSchedules[].path",
	"CephCluster spec.cleanupPolicy.deleteDataDirOnHosts",
	"CephCluster spec.disruptionManagement.machineDisruptionBudgetNamespace",
	"CephCluster spec.disruptionManagement.manageMachineDisruptionBudgets",
	"CephCluster spec.disruptionManagement.pgHealthCheckTimeout",
	"CephCluster spec.healthCheck.daemonHealth.osd.timeout",
	"CephCluster spec.healthCheck.daemonHealth.status.timeout",
	"CephNFS spec.rados",
	"CephObjectStore spec.auth.keystone.revocationInterval",
	"CephObjectStore spec.security.keyRotation",
},
	each([]string{"CephCluster spec.storage", "CephCluster spec.storage.nodes[]"}, "directories", "volumeClaimTemplates"),
	each([]string{
		"CephCluster spec.mon.volumeClaimTemplate", "CephCluster spec.mon.zones[].volumeClaimTemplate",
		"CephCluster spec.mon.stretchCluster.zones[].volumeClaimTemplate",
		"CephCluster spec.storage.storageClassDeviceSets[].volumeClaimTemplates[]",
	}, "metadata.finalizers", "metadata.namespace"),
	// These concern RBD images, and such a pool has none. Rook turns on the mirroring of images there, which copies nothing.
	each([]string{
		"CephFilesystem spec.metadataPool", "CephFilesystem spec.dataPools[]",
		"CephObjectStore spec.metadataPool", "CephObjectStore spec.dataPool",
		"CephObjectZone spec.metadataPool", "CephObjectZone spec.dataPool",
	}, "enableRBDStats", "mirroring", "statusCheck"),
)

func each(parents []string, fields ...string) (paths []string) {
	for _, parent := range parents {
		for _, field := range fields {
			paths = append(paths, parent+"."+field)
		}
	}
	return paths
}

// allMarks also returns the type of each kind's spec.
func allMarks(t *testing.T) (map[string]marks, map[string]reflect.Type) {
	const rooksKinds = 21
	t.Chdir("../..")
	crds, err := readCRDs()
	if err != nil || len(crds) != rooksKinds {
		t.Fatalf("there are %d CRDs (%v), want %d", len(crds), err, rooksKinds)
	}
	all, specs := map[string]marks{}, map[string]reflect.Type{}
	for _, crd := range crds {
		kind := crd.Spec.Names.Kind
		obj, err := newObject(crd)
		if err == nil {
			all[kind], err = marksOf(crd)
		}
		if err != nil {
			t.Fatal(err)
		}
		specs[kind] = reflect.ValueOf(obj).Elem().FieldByName("Spec").Type()
	}
	return all, specs
}

func TestOnlyTheListedFieldsAreNotActedOn(t *testing.T) {
	var got []string
	all, _ := allMarks(t)
	for kind, found := range all {
		for path := range found {
			got = append(got, kind+" "+path)
		}
	}
	want := slices.Concat(staysOut, noEffectInRook)
	if diff := cmp.Diff(slices.Sorted(slices.Values(want)), slices.Sorted(slices.Values(got))); diff != "" {
		t.Errorf("the fields that are not acted on (-listed +found):\n%s", diff)
	}
}

func TestOnlyAzuresAndIBMsKeyStoresAreNotActedOn(t *testing.T) {
	for provider, want := range map[string]bool{"vault": false, "kmip": false, "azure-kv": true, "ibmkeyprotect": true} {
		cluster := &cephv1.CephCluster{}
		cluster.Spec.Security.KMS.ConnectionDetails = map[string]string{"KMS_PROVIDER": provider}
		if got := slices.ContainsFunc(validation.Cluster(cluster), func(f validation.Finding) bool { return f.NotActedOn }); got != want {
			t.Errorf("%s is not acted on: %t", provider, got)
		}
	}
}

// A field that no validator marks and no code reads would be ignored in silence. This goes by a field's name alone.
func TestEveryOtherFieldIsRead(t *testing.T) {
	all, specs := allMarks(t)
	read := selectorsIn(t, "pkg/internal", "pkg/apis/ceph", "pkg/apis/objectbucket")
	var walk func(kind, path string, goType reflect.Type)
	walk = func(kind, path string, goType reflect.Type) {
		switch goType.Kind() {
		case reflect.Pointer:
			walk(kind, path, goType.Elem())
		case reflect.Slice:
			walk(kind, path+"[]", goType.Elem())
		case reflect.Map:
			walk(kind, path+".*", goType.Elem())
		case reflect.Struct:
			for field := range goType.Fields() {
				name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
				inner := strings.TrimSuffix(path+"."+name, ".")
				marked := func(marked string) bool { return isWithin(inner, marked) }
				switch {
				case !strings.Contains(goType.PkgPath(), "/corvid/") || name == "-":
				case slices.ContainsFunc(slices.Collect(maps.Keys(all[kind])), marked):
				case !field.Anonymous && !read[field.Name]:
					t.Errorf("nothing reads %s %s", kind, inner)
				default:
					walk(kind, inner, field.Type)
				}
			}
		}
	}
	delete(specs, "ObjectBucket") // corvid writes it
	for kind, spec := range specs {
		walk(kind, "spec", spec)
	}
}

func selectorsIn(t *testing.T, roots ...string) map[string]bool {
	names := map[string]bool{}
	for _, root := range roots {
		err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return err
			case entry.Name() == "testkit" || entry.Name() == "cli":
				return filepath.SkipDir
			case !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") || strings.HasPrefix(entry.Name(), "zz_"):
				return nil
			}
			file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
			for node := range ast.Preorder(file) {
				if selector, is := node.(*ast.SelectorExpr); is {
					names[selector.Sel.Name] = true
				}
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return names
}

func TestARowShowsItsMarks(t *testing.T) {
	m := marks{"spec.pool.mirroring": {Unkept: true}, "spec.rados": {}}
	for path, want := range map[string]string{
		"spec.pool": " **Not acted on:** `mirroring`.", "spec.rados.pool": " **Not acted on.**", "spec.radosNamespace": "",
		"spec.pool.mirroring": " **Not acted on.** Asking for it keeps the resource from being Ready.",
	} {
		if got := m.note(path, false); got != want {
			t.Errorf("%s: got %q, want %q", path, got, want)
		}
	}
}
