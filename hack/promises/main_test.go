package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var release = map[string]string{
	"go.mod":          "module example.invalid/m\n",
	"pkg/apis/a.go":   "package apis\ntype Spec struct{ Count int }\n",
	"pkg/client/c.go": "package client\nfunc New() {}\n",
	"manifests/crds/k.yaml": `spec: {names: {kind: K}, versions: [{name: v1, schema: {openAPIV3Schema: {type: object, properties: {` +
		`size: {type: integer}, modes: {type: array, items: {type: string, enum: [fast, safe]}}}}}}]}`,
	"docs/reference/commands.md": "## corvid wait\n  -o, --output string   The form\n      --yes             Do not ask\n",
	"docs/reference/reasons.md":  "| Reason | Meaning |\n| `Settled` | See `Other`. |\n",
	"docs/reference/settings.md": "| `ONE`, `TWO` | unset |\n",
}

func writeTree(t *testing.T, edits *strings.Replacer) string {
	t.Helper()
	root := t.TempDir()
	for name, text := range release {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(edits.Replace(text)), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

func TestLossesAreNamedAndAdditionsAreNot(t *testing.T) {
	before := writeTree(t, strings.NewReplacer())
	after := writeTree(t, strings.NewReplacer(
		"Count int", "Count *int; Added bool", "size:", "added:", "fast", "quick", "-o, ", "    ", "--yes", "--added",
		"Settled", "Added", "TWO", "ADDED", "Other", "Another"))
	breaks, err := apiBreaks(before, after)
	if err != nil {
		t.Fatal(err)
	}
	lost, err := lostPromises(before, after)
	if err != nil {
		t.Fatal(err)
	}
	want := []string{
		"go ./pkg/apis.Spec.Count: changed from int to *int", "command corvid wait --yes", "command corvid wait -o, --output",
		`field K/v1 .modes[] = "fast"`, "field K/v1 .size integer", "reason Settled", "setting TWO",
	}
	if diff := cmp.Diff(want, append(breaks, lost...)); diff != "" {
		t.Error(diff)
	}
}
