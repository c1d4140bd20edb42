package harness

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// The lab has no image of ceph-csi-operator, whose objects the chart installs all the same.
const rookOperatorValues = `
image: {repository: %s, tag: %s}
allowLoopDevices: true
resources: {limits: {memory: 2Gi}}
ceph-csi-operator: {controllerManager: {replicas: 0, manager: {image: {repository: lab.invalid/ceph-csi-operator}}}}`

// HasRook tells whether the lab has been given Rook.
func HasRook() bool { return os.Getenv("CORVID_LAB_ROOK") != "" }

// RookFile is a path in the folder that holds Rook's program, charts and examples. Without one, the test is skipped.
func RookFile(t testing.TB, path ...string) string {
	if !HasRook() {
		t.Skip("needs Rook: name the folder with its program, charts and examples in CORVID_LAB_ROOK")
	}
	return filepath.Join(append([]string{os.Getenv("CORVID_LAB_ROOK")}, path...)...)
}

// HelmRooksChart installs or upgrades one of Rook's charts, as a release of the same name.
func (l *Lab) HelmRooksChart(chart string, values ...string) {
	l.T.Helper()
	home := l.T.TempDir()
	args := []string{"upgrade", "--install", chart, RookFile(l.T, "charts", chart), "--namespace", l.Namespace}
	for i, text := range values {
		file := filepath.Join(home, fmt.Sprint(i, ".yaml"))
		l.Must(os.WriteFile(file, []byte(text), 0o600))
		args = append(args, "--values", file)
	}
	helm := exec.CommandContext(l.Ctx, l.Run("tool", "helm"), args...)
	helm.Env = []string{"HOME=" + home, "KUBECONFIG=" + l.Kubeconfig()}
	l.Output(helm)
	l.Logf("installed the chart %s", chart)
}

// CephImageForRook adds to the Ceph image what Rook cannot do without.
func (l *Lab) CephImageForRook() string {
	l.T.Helper()
	exporter := os.Getenv("CORVID_LAB_EXPORTER")
	if exporter == "" {
		l.T.Skip("Rook needs the program ceph-exporter: name it in CORVID_LAB_EXPORTER")
	}
	// Rook prepares no disk unless dmsetup runs, and the lab's nodes have no device-mapper.
	dmsetup := filepath.Join(l.T.TempDir(), "dmsetup")
	l.Must(os.WriteFile(dmsetup, []byte("#!/bin/sh\n"), 0o755))
	return l.Run("ceph-with", l.Namespace, dmsetup, exporter)
}

// CRDsOf names the CRDs of the API groups that match a pattern.
func (l *Lab) CRDsOf(groups string) []string {
	return regexp.MustCompile(`(?m)^.*\.(`+groups+`)$`).FindAllString(l.Kubectl("get", "crds", "-o", "name"), -1)
}

// InstallRook installs Rook's operator chart in the test's namespace, with Rook's own CRDs. It needs Alone and NoOperator.
// The next test puts corvid's CRDs back.
func (l *Lab) InstallRook(values ...string) {
	l.T.Helper()
	repository, tag, _ := strings.Cut(l.Run("image-of", l.Namespace, RookFile(l.T, "rook")), ":")
	if crds := l.CRDsOf(`ceph\.rook\.io|objectbucket\.io|csi\.ceph\.io`); len(crds) > 0 {
		l.Kubectl(append([]string{"delete", "--timeout=1m"}, crds...)...)
	}
	l.test.Cleanup(func() {
		if crds := l.CRDsOf(`csi\.ceph\.io`); len(crds) > 0 {
			l.Kubectl(append([]string{"delete", "--wait=false"}, crds...)...)
		}
		l.Kubectl("delete", "clusterroles,clusterrolebindings", "--selector", "app.kubernetes.io/managed-by=Helm")
	})
	l.HelmRooksChart("rook-ceph", append([]string{fmt.Sprintf(rookOperatorValues, repository, tag)}, values...)...)
	l.WaitForCRDs()
}

// RunRook is InstallRook for a test in which Rook is the operator: the harness's other helpers then speak of Rook's pod.
func (l *Lab) RunRook() {
	l.T.Helper()
	l.InstallRook("nodeSelector: {kubernetes.io/hostname: " + HomeNode + "}")
	l.OperatorNamespace, l.operatorSelector = l.Namespace, "app=rook-ceph-operator"
	l.WaitForOperator()
}
