package apitest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Repo is the path of a file of the checkout.
func Repo(t testing.TB, path string) string {
	t.Helper()
	dir, err := os.Getwd()
	must(t, err)
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return filepath.Join(dir, path)
		}
	}
	t.Fatal("the test does not run inside the checkout")
	return ""
}

// TryKubectl runs kubectl as the admin, and returns all that it printed.
func (s *Server) TryKubectl(stdin string, args ...string) (string, error) {
	cmd := exec.Command(os.Getenv("CORVID_KUBECTL"), args...)
	cmd.Stdin, cmd.Env = strings.NewReader(stdin), []string{"HOME=" + s.dir, "KUBECONFIG=" + s.AdminKubeconfig}
	out, err := cmd.CombinedOutput()
	return strings.TrimSpace(string(out)), err
}

// Kubectl is TryKubectl for a run that must succeed.
func (s *Server) Kubectl(t testing.TB, args ...string) string {
	t.Helper()
	out, err := s.TryKubectl("", args...)
	if err != nil {
		t.Fatalf("kubectl %s: %v\n%s", strings.Join(args, " "), err, out)
	}
	return out
}
