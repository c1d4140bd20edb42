package cli

import (
	"cmp"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/corvid-operator/corvid/pkg/internal/cli/disks"
	"github.com/corvid-operator/corvid/pkg/internal/cli/inspect"
	"github.com/corvid-operator/corvid/pkg/internal/cli/preflight"
)

// jsonKeys lists a value of this type, and all below it, as "path type".
func jsonKeys(path string, t reflect.Type) []string {
	switch kind := t.Kind(); {
	case kind == reflect.Pointer:
		return jsonKeys(path, t.Elem())
	case kind == reflect.String, t == reflect.TypeFor[time.Time]():
		return []string{path + " string"}
	case kind == reflect.Bool:
		return []string{path + " boolean"}
	case reflect.Zero(t).CanInt(), reflect.Zero(t).CanUint():
		return []string{path + " integer"}
	case kind == reflect.Slice:
		return append([]string{path + " array"}, jsonKeys(path+"[]", t.Elem())...)
	case kind == reflect.Map:
		return append([]string{path + " object"}, jsonKeys(path+".*", t.Elem())...)
	case kind != reflect.Struct:
		return []string{path + " " + kind.String()}
	}
	keys := []string{path + " object"}
	for field := range t.Fields() {
		switch name, _, _ := strings.Cut(field.Tag.Get("json"), ","); {
		case field.Anonymous && name == "":
			keys = append(keys, jsonKeys(path, field.Type)[1:]...)
		case field.IsExported() && name != "-":
			keys = append(keys, jsonKeys(path+"."+cmp.Or(name, field.Name), field.Type)...)
		}
	}
	return keys
}

// Scripts read these, so a key may be added, but never lost or given another type. wait prints what status does.
func TestTheJSONKeepsTheKeysOfTheLastRelease(t *testing.T) {
	now := slices.Concat(
		jsonKeys("status", reflect.TypeFor[inspect.Overview]()),
		jsonKeys("validate", reflect.TypeFor[preflight.ValidationResult]()),
		jsonKeys("plan", reflect.TypeFor[preflight.Plan]()),
		jsonKeys("disks", reflect.TypeFor[[]disks.Row]()),
		jsonKeys("report-index", reflect.TypeFor[inspect.ReportIndex]()),
	)
	released, err := os.ReadFile("testdata/released-json-keys.txt")
	if err != nil || len(released) == 0 {
		t.Fatalf("no keys to compare with: %v", err)
	}
	for line := range strings.Lines(string(released)) {
		if key := strings.TrimSpace(line); !slices.Contains(now, key) {
			t.Errorf("lost or retyped: %s", key)
		}
	}
}
