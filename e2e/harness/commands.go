package harness

import (
	"bytes"
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// Repo is the path of a file in the checkout. Tests run in e2e.
func Repo(path ...string) string {
	root, err := filepath.Abs("..")
	if err != nil {
		root = ".."
	}
	return filepath.Join(append([]string{root}, path...)...)
}

func labCommand(ctx context.Context, args ...string) *exec.Cmd {
	return exec.CommandContext(ctx, Repo("e2e", "lab", "lab"), args...)
}

// output runs a command and returns what it printed. An error includes its standard error.
func output(cmd *exec.Cmd) (string, error) {
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = &stdout, &stderr, time.Second
	err := cmd.Run()
	if err != nil {
		err = fmt.Errorf("%s %s: %w\n%s", filepath.Base(cmd.Path), strings.Join(cmd.Args[1:], " "), err, stderr.Bytes())
	}
	return strings.TrimSpace(stdout.String()), err
}

// Output runs a command that must succeed, and returns what it printed.
func (l *Lab) Output(cmd *exec.Cmd) string {
	l.T.Helper()
	out, err := output(cmd)
	if err != nil {
		l.T.Fatalf("%v%s", err, out)
	}
	return out
}

// Run runs e2e/lab/lab.
func (l *Lab) Run(args ...string) string {
	l.T.Helper()
	return l.Output(labCommand(l.Ctx, args...))
}

// KubectlCommand prepares a kubectl command in the test's namespace.
func (l *Lab) KubectlCommand(args ...string) *exec.Cmd {
	return labCommand(l.Ctx, append([]string{"kubectl", "--namespace", l.Namespace}, args...)...)
}

// Kubectl runs kubectl in the test's namespace.
func (l *Lab) Kubectl(args ...string) string {
	l.T.Helper()
	return l.Output(l.KubectlCommand(args...))
}

// Apply applies YAML in the test's namespace.
func (l *Lab) Apply(manifest string) {
	l.T.Helper()
	cmd := l.KubectlCommand("apply", "--server-side", "--force-conflicts", "--validate=strict", "-f", "-")
	cmd.Stdin = strings.NewReader("---\n" + manifest) // kubectl takes text that starts with a brace for JSON
	l.Output(cmd)
}

// Exec runs a command in a container of a pod in the test's namespace.
func (l *Lab) Exec(pod, container string, command ...string) string {
	l.T.Helper()
	return l.Kubectl(append([]string{"exec", pod, "-c", container, "--"}, command...)...)
}

// CLICommand prepares a run of the corvid command in the test's namespace.
func (l *Lab) CLICommand(args ...string) *exec.Cmd {
	common := []string{"--kubeconfig", l.Kubeconfig(), "--namespace", l.Namespace}
	return exec.CommandContext(l.Ctx, filepath.Join(l.build, "corvid"), append(common, args...)...)
}

// CLI runs the corvid command in the test's namespace.
func (l *Lab) CLI(args ...string) string {
	l.T.Helper()
	return l.Output(l.CLICommand(args...))
}

// WaitForCRDs waits until all are served. kubectl fails, and does not wait, at one that has no conditions yet.
func (l *Lab) WaitForCRDs() {
	l.T.Helper()
	l.Eventually("the CRDs are established", time.Minute, func() error {
		_, err := output(l.KubectlCommand("wait", "--for=condition=Established", "crds", "--all"))
		return err
	})
}
