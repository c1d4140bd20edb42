package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/e2e/harness"
)

// TestRelease runs the main job with nothing but what "make release" put in $CORVID_E2E_RELEASE.
func TestRelease(t *testing.T) {
	dist := os.Getenv("CORVID_E2E_RELEASE")
	if dist == "" {
		t.Skip("set CORVID_E2E_RELEASE to the directory of a release built on the lab's Ceph image")
	}
	lab := harness.New(t, harness.Options{Alone: true, NoOperator: true})
	outside := t.TempDir()
	run := func(dir, program string, args ...string) string {
		cmd := exec.CommandContext(lab.Ctx, program, args...)
		cmd.Dir, cmd.Env = dir, append(os.Environ(), "HOME="+outside)
		return lab.Output(cmd)
	}
	released := func(pattern string) string {
		files, err := filepath.Glob(filepath.Join(dist, pattern))
		if err != nil || len(files) != 1 {
			t.Fatalf("want one %s in %s, have %v (%v)", pattern, dist, files, err)
		}
		return files[0]
	}
	run(dist, "sha256sum", "--check", "SHA256SUMS")
	run(outside, "tar", "-xzf", released("corvid-*-linux-"+runtime.GOARCH+".tar.gz"))
	lab.Run("load", released("corvid-*-image.oci.tar"))

	operator, err := lab.Kube.CoreV1().Namespaces().Get(lab.Ctx, lab.OperatorNamespace, metav1.GetOptions{})
	lab.Must(err)
	operator.Labels["pod-security.kubernetes.io/enforce"] = "restricted"
	_, err = lab.Kube.CoreV1().Namespaces().Update(lab.Ctx, operator, metav1.UpdateOptions{})
	lab.Must(err)

	// The lab already has the CRDs and roles of other tests, which Helm is told to take over.
	helm := lab.Run("tool", "helm")
	run(outside, helm, "install", "corvid", released("corvid-*.tgz"), "--namespace", lab.OperatorNamespace,
		"--take-ownership", "--force-conflicts", "--set", "settings.ROOK_CEPH_ALLOW_LOOP_DEVICES=true")
	lab.WaitForOperator()

	c := lab.Cluster(harness.Small)
	c.Create()
	run(outside, "./corvid", "wait", "--namespace", lab.Namespace, "--timeout", "3m")
	c.WriteData()

	before := c.WaitUntilSettled()
	run(outside, helm, "uninstall", "corvid", "--namespace", lab.OperatorNamespace)
	lab.Eventually("the operator has gone", time.Minute, func() error {
		if pods := lab.OperatorPods(); len(pods) > 0 {
			return fmt.Errorf("%s remains", pods[0].Name)
		}
		return nil
	})
	if diff := cmp.Diff(before, c.Versions()); diff != "" {
		t.Errorf("uninstalling changed the cluster's objects:\n%s", diff)
	}
	if c.Get().DeletionTimestamp != nil {
		t.Error("uninstalling deleted the CephCluster")
	}
	c.CheckData()
}
