package e2e

import (
	"path/filepath"
	"testing"

	"github.com/corvid-operator/corvid/e2e/harness"
)

// TestNewKubernetes brings a cluster back with nothing but its exported identity, host directories and disks.
func TestNewKubernetes(t *testing.T) {
	lab := harness.New(t, harness.Options{Alone: true})
	c := lab.Cluster(harness.Size{Mons: 3, Mgrs: 1, OSDs: 1})
	c.Create()
	c.WaitReady()
	c.WriteData()
	file := filepath.Join(t.TempDir(), "identity")
	lab.CLI("identity", "export", "--file", file)

	lab.RebuildKubernetes()
	if left := lab.Kubectl("get", "cephclusters,secrets,deployments", "-o", "name"); left != "" {
		t.Fatalf("the new Kubernetes already has:\n%s", left)
	}
	lab.CLI("identity", "import", "--file", file, "--yes")
	c.WaitReady()
	c.CheckData()
}
