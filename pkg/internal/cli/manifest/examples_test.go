package manifest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// kubectl delete -f would take the namespace, and with it all that a cluster's deletion keeps.
func TestK11NoExampleHoldsANamespace(t *testing.T) {
	paths, err := filepath.Glob("../../../../manifests/examples/*.yaml")
	if err != nil || len(paths) == 0 {
		t.Fatalf("found %v, %v", paths, err)
	}
	for _, path := range paths {
		if text, err := os.ReadFile(path); err != nil || strings.Contains(string(text), "kind: Namespace") {
			t.Errorf("%s holds a Namespace, or cannot be read: %v", path, err)
		}
	}
}
