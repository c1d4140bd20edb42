package foreign

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

func TestMergeOwnsItsFieldsAndNoOthers(t *testing.T) {
	type fields = map[string]any
	pruned := Set("spec.newer", "x")
	pruned.Optional = true
	want := Object{Fields: []Field{Set("spec.options", map[string]int{"a": 1}), Set("spec.gone", []string(nil)), pruned}}
	have := &unstructured.Unstructured{Object: fields{"spec": fields{"options": fields{"b": int64(2)}, "gone": "x", "theirs": true}}}

	changed, err := want.mergeInto(have)
	merged := fields{"options": fields{"a": int64(1)}, "newer": "x", "theirs": true}
	if diff := cmp.Diff(merged, have.Object["spec"]); diff != "" || !changed || err != nil {
		t.Fatalf("changed %t, error %v, spec (-want +got):\n%s", changed, err, diff)
	}
	unstructured.RemoveNestedField(have.Object, "spec", "newer")
	if changed, err := want.mergeInto(have); changed || err != nil {
		t.Errorf("a field that the CRD prunes would be written for ever: %v", err)
	}
}
