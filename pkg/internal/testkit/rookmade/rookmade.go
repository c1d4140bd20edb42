// Package rookmade gives tests the objects of clusters in the form in which Rook stores them.
package rookmade

import (
	_ "embed"
	"errors"
	"io/fs"
	"os"
	"testing"

	"github.com/corvid-operator/corvid/pkg/internal/testkit/apitest"
)

//go:embed small.yaml
var small string

// Cluster is one cluster's objects. The first is its CephCluster.
type Cluster struct {
	YAML string
	// Resources counts the objects of Rook's own kinds, and OSDs the Deployments of OSDs.
	Resources, OSDs int
}

// Small is written by hand.
var Small = Cluster{YAML: small, Resources: 3, OSDs: 1}

// Each runs a test on a small cluster that is written by hand, and on a recorded one if that is beside the checkout.
func Each(t *testing.T, test func(*testing.T, Cluster)) {
	t.Run("small", func(t *testing.T) { test(t, Small) })
	t.Run("recorded", func(t *testing.T) {
		test(t, Cluster{YAML: Shared(t, "rook-made-cluster/objects.yaml"), Resources: 5, OSDs: 4})
	})
}

// Shared reads a file of the directory shared, beside the checkout, or skips the test.
func Shared(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(apitest.Repo(t, "../shared/"+name))
	if errors.Is(err, fs.ErrNotExist) {
		t.Skipf("../shared/%s is not beside the checkout", name)
	} else if err != nil {
		t.Fatal(err)
	}
	return string(text)
}
