package manifest

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/corvid-operator/corvid/pkg/internal/testkit/rookmade"
)

// schemaAt follows a path in which * is any key of a map and [] any entry of a list.
func schemaAt(s *props, path string) *props {
	for key := range strings.SplitSeq(strings.ReplaceAll(path, "[]", ".[]"), ".") {
		switch field, known := s.Properties[key]; {
		case known:
			s = &field
		case key == "*" && s.AdditionalProperties != nil:
			s = s.AdditionalProperties.Schema
		case key == "[]" && s.Items != nil:
			s = s.Items.Schema
		default:
			return nil
		}
	}
	return s
}

func TestEveryFieldOfRookIsInTheSchema(t *testing.T) {
	// One field of each form that a schema can take.
	expectFields(t, []string{
		"CephCluster\tspec.mon.count\tinteger",
		"CephCluster\tspec.dashboard.ssl\tboolean",
		"CephCluster\tspec.cephConfig.*.*\tstring",
		"CephCluster\tspec.storage.nodes[].devices[].name\tstring",
		"CephCluster\tspec.network.provider\t" + `string ""|"host"|"multus"`,
		"CephCluster\tspec.placement.*.tolerations\t[]core/v1.Toleration",
		"CephBlockPool\tspec.replicated.size\tinteger",
		"CephFilesystem\tspec.dataPools[].erasureCoded.stripeUnit\t" + `int-or-string "4Ki"|"16Ki"|"64Ki"|"256Ki"|"1Mi"`,
		"CephObjectStore\tspec.gateway.placement\tobject free-form",
		"CephObjectStoreUser\tspec.keys[].accessKeyRef\tcore/v1.SecretKeySelector",
		"CephClient\tspec.caps.*\tstring",
		"ObjectBucketClaim\tspec.storageClassName\tstring",
	})
	t.Run("the whole list", func(t *testing.T) {
		rows := strings.Split(strings.TrimSpace(rookmade.Shared(t, "rook-fields.tsv")), "\n")[1:]
		if len(rows) < 500 {
			t.Fatalf("only %d fields to compare", len(rows))
		}
		expectFields(t, rows)
	})
	t.Run("the further kinds that corvid acts on", func(t *testing.T) {
		rows := slices.DeleteFunc(strings.Split(rookmade.Shared(t, "rook-fields-more.tsv"), "\n"), func(row string) bool {
			kind, _, _ := strings.Cut(row, "\t")
			_, known := schemas()[kind]
			return !known
		})
		if len(rows) < 100 {
			t.Fatalf("only %d fields to compare", len(rows))
		}
		expectFields(t, rows)
	})
}

// expectFields takes rows of kind, path and type.
func expectFields(t *testing.T, rows []string) {
	for _, row := range rows {
		columns := strings.Split(row, "\t")
		s := schemaAt(schemas()[columns[0]].schema, columns[1])
		if s == nil {
			t.Errorf("missing: %s", row)
			continue
		}
		wantType, detail, _ := strings.Cut(columns[2], " ")
		switch {
		case strings.HasPrefix(wantType, "core/"):
			wantType = "object"
		case strings.HasPrefix(wantType, "[]"):
			wantType = "array"
		}
		if s.Type != wantType && (wantType != "int-or-string" || !s.XIntOrString) {
			t.Errorf("%s: the schema has type %q", row, s.Type)
		}
		var choices []string
		for _, choice := range s.Enum {
			choices = append(choices, string(choice.Raw))
		}
		if detail == "free-form" {
			if s.Type == "object" && s.XPreserveUnknownFields == nil && s.AdditionalProperties == nil {
				t.Errorf("%s: the schema prunes other keys", row)
			}
		} else if got := strings.Join(choices, "|"); got != detail {
			t.Errorf("%s: the schema allows %s", row, got)
		}
	}
}

// leaves lists the values under v that are not zero, as path=value.
func leaves(path string, v any) []string {
	var found []string
	switch v := v.(type) {
	case map[string]any:
		for key, value := range v {
			found = append(found, leaves(child(path, key), value)...)
		}
	case []any:
		for i, value := range v {
			found = append(found, leaves(child(path, strconv.Itoa(i)), value)...)
		}
	default:
		if text, err := json.Marshal(v); err != nil || !slices.Contains([]string{"null", "0", "false", `""`}, string(text)) {
			found = []string{path + "=" + string(text)}
		}
	}
	return found
}

func TestObjectsStoredByRookPassAndKeepTheirValues(t *testing.T) {
	rookmade.Each(t, passAndKeepTheirValues)
}

func passAndKeepTheirValues(t *testing.T, made rookmade.Cluster) {
	values, err := split([]byte(made.YAML))
	if err != nil {
		t.Fatal(err)
	}
	seen := 0
	for i, d := range readChecked(t, made.YAML) {
		if d.Object == nil {
			continue
		}
		seen++
		stored := values[i].content.(map[string]any)
		want := leaves("", stored)
		// Reading drops the status, which the API server holds to the schema all the same.
		d.conform("", stored, schemas()[d.Kind].schema)
		d.decode(stored, d.Object)
		for _, finding := range d.Findings.Errors() {
			if finding.Cause != "unknown key" || !strings.HasPrefix(finding.Path, "status.") {
				t.Errorf("%s: %s", d.Kind, finding)
			}
		}
		kept, err := runtime.DefaultUnstructuredConverter.ToUnstructured(d.Object)
		if err != nil {
			t.Fatal(err)
		}
		if lost := slices.DeleteFunc(want, func(leaf string) bool { return slices.Contains(leaves("", kept), leaf) }); len(lost) > 0 {
			t.Errorf("%s loses %v", d.Kind, lost)
		}
	}
	if seen != made.Resources {
		t.Errorf("checked %d of Rook's %d resources", seen, made.Resources)
	}
}
