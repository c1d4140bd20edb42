package apitest

import (
	"os"
	"path/filepath"
	"testing"
)

// StartControllers runs the real scheduler, and the controllers that turn Deployments and Jobs into
// pods, until the test ends. The programs must lie beside CORVID_APISERVER.
func (s *Server) StartControllers(t testing.TB) {
	t.Helper()
	dir := filepath.Dir(os.Getenv("CORVID_APISERVER"))
	common := []string{
		"--kubeconfig=" + s.AdminKubeconfig, "--leader-elect=false", "--secure-port=0", "--kube-api-qps=1000", "--kube-api-burst=2000",
	}
	s.spawn(t, "scheduler", filepath.Join(dir, "kube-scheduler"), common...)
	s.spawn(t, "controllers", filepath.Join(dir, "kube-controller-manager"),
		append(common, "--controllers=deployment,replicaset,job,garbagecollector,namespace", "--concurrent-namespace-syncs=20")...)
}
