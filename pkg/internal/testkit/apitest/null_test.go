package apitest_test

import (
	"encoding/json"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"

	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/apitest"
)

var (
	plainApply = []string{"apply", "--dry-run=server", "-o", "json", "-f", "-"}
	// Some versions of kubectl drop nulls from a plain apply, and none does from a create.
	waysToApply = [][]string{plainApply, append(slices.Clone(plainApply), "--server-side"), append([]string{"create"}, plainApply[1:]...)}
)

func manifestOf(kind *kinds.Entry, spec string) string {
	return `{"apiVersion": "` + kind.GroupVersion.String() + `", "kind": "` + kind.Kind +
		`", "metadata": {"name": "n"}, "spec": ` + spec + "}"
}

func TestKeysWithNoValue(t *testing.T) {
	s := apitest.Start(t)
	t.Run("mean the same as no key", func(t *testing.T) { testNullIsAbsent(t, s) })
	t.Run("weaken no check", func(t *testing.T) { testNullWeakensNothing(t, s) })
	t.Run("wherever Rook takes them", func(t *testing.T) { testRooksNullablePaths(t, s) })
}

func testNullIsAbsent(t *testing.T, s *apitest.Server) {
	for _, test := range []struct{ kind, with, without string }{
		{"CephCluster", `{"annotations": null, "placement": null, "network": null, "external": null, "disruptionManagement": null}`, `{}`},
		{"CephCluster", `{"dashboard": {"ssl": null}, "disruptionManagement": {"managePodBudgets": null}}`, `{}`},
		{"CephCluster", `{"network": {"ipFamily": null}, "logCollector": {"maxLogSize": null}, "mgr": {"modules": null}}`, `{}`},
		{"CephCluster", `{"storage": {"nodes": [{"name": "a", "config": null}]}}`, `{"storage": {"nodes": [{"name": "a"}]}}`},
		{"CephCluster", `{"resources": {"mon": {"limits": null}}, "placement": {"all": {"tolerations": null}}}`,
			`{"resources": {"mon": {}}, "placement": {"all": {}}}`},
		{"CephBlockPool", `{"compressionMode": null, "replicated": {"size": 1, "requireSafeReplicaSize": null}}`,
			`{"replicated": {"size": 1}}`},
		{"ObjectBucketClaim", `{"storageClassName": "a", "additionalConfig": null}`, `{"storageClassName": "a"}`},
	} {
		kind := kinds.Named(test.kind)
		specOf := func(text string) any {
			object := kind.New()
			if err := json.Unmarshal([]byte(text), object); err != nil {
				t.Fatalf("%v: %s", err, text)
			}
			return reflect.ValueOf(object).Elem().FieldByName("Spec").Interface()
		}
		for _, how := range waysToApply {
			out, err := s.TryKubectl(manifestOf(kind, test.with), how...)
			if err != nil {
				t.Errorf("%v of %s: %s", how, test.with, out)
			} else if got, want := specOf(out), specOf(manifestOf(kind, test.without)); !reflect.DeepEqual(got, want) {
				t.Errorf("%v of %s is read as\n%+v\nwant\n%+v", how, test.with, got, want)
			}
		}
	}
}

func testNullWeakensNothing(t *testing.T, s *apitest.Server) {
	cluster := kinds.Named("CephCluster")
	for _, how := range waysToApply {
		for spec, want := range map[string]string{
			`{"network": {"ipFamily": "IPv5"}}`: `Unsupported value: "IPv5"`,
			`{"placement": {"all": {"nodeAffinity": ` +
				`{"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": null}}}}}`: "nodeSelectorTerms",
		} {
			if out, err := s.TryKubectl(manifestOf(cluster, spec), how...); err == nil || !strings.Contains(out, want) {
				t.Errorf("%v of %s gave (%v) %s, want a refusal with %s", how, spec, err, out, want)
			}
		}
		out, err := s.TryKubectl(manifestOf(cluster, `{"resources": {"mon": {"limits": {"memory": null}}}}`), how...)
		if err == nil && strings.Contains(out, `"memory": null`) {
			t.Errorf("%v stores a limit that would be read as 0:\n%s", how, out)
		}
	}
}

func testRooksNullablePaths(t *testing.T, s *apitest.Server) {
	text, err := os.ReadFile(apitest.Repo(t, "../shared/rook-nullable.txt"))
	if err != nil {
		t.Skip("the list of Rook's nullable paths is not beside the checkout")
	}
	schemas := map[string]*apiextensionsv1.JSONSchemaProps{}
	for _, kind := range kinds.All() {
		var crd apiextensionsv1.CustomResourceDefinition
		served := s.Kubectl(t, "get", "crd", kind.GroupVersionResource().GroupResource().String(), "-o", "json")
		if err := yaml.Unmarshal([]byte(served), &crd); err != nil {
			t.Fatal(err)
		}
		schemas[kind.Kind] = crd.Spec.Versions[0].Schema.OpenAPIV3Schema
	}
	var objects []string
	for line := range strings.Lines(string(text)) {
		kind, path, _ := strings.Cut(strings.TrimSpace(line), "\t")
		if path, inSpec := strings.CutPrefix(path, "spec."); inSpec && schemas[kind] != nil {
			keys := strings.Split(strings.ReplaceAll(path, "[]", ".[]"), ".")
			spec := must(json.Marshal(withNull(schemas[kind].Properties["spec"], keys)))
			object := manifestOf(kinds.Named(kind), string(spec))
			// The scale subresource, which Rook's CRD has too, takes no null. Only a plain apply drops it first.
			if path != "gateway.instances" {
				objects = append(objects, object)
			} else if out, err := s.TryKubectl(object, "create", "--dry-run=server", "-f", "-"); err != nil {
				t.Errorf("%s with no value: %s", path, out)
			}
		}
	}
	for _, how := range waysToApply {
		if out, err := s.TryKubectl(strings.Join(objects, "\n"), append(slices.Clone(how), "-o", "name")...); err != nil {
			t.Errorf("%v of %d objects:\n%s", how, len(objects), out)
		}
	}
}

// withNull returns the least value that fits the schema and has null at the path. A nil path means no null.
func withNull(s apiextensionsv1.JSONSchemaProps, path []string) any {
	switch {
	case path != nil && len(path) == 0:
		return nil
	case len(s.Enum) > 0:
		return s.Enum[0]
	case s.Type == "array" && path != nil:
		return []any{withNull(*s.Items.Schema, path[1:])}
	case s.Type == "array":
		return []any{withNull(*s.Items.Schema, nil)}
	case s.Type != "object":
		return map[string]any{"string": "a", "integer": 1, "boolean": true}[s.Type]
	}
	object := map[string]any{}
	for _, key := range s.Required {
		object[key] = withNull(s.Properties[key], nil)
	}
	if path != nil {
		object[path[0]] = withNull(s.Properties[path[0]], path[1:])
	}
	return object
}
