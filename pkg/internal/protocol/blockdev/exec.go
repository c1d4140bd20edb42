// Package blockdev reads and opens the layers between a disk and BlueStore, with LVM's and cryptsetup's programs.
// What makes or removes a layer is in guard/onhost.
package blockdev

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
)

// Command is one run of a program. Keys go in Stdin, never in Args.
type Command struct {
	Program string
	Args    []string
	Stdin   string
}

// Exec runs a command to its end, and returns its standard output, which is in no error and no log.
type Exec func(context.Context, Command) (string, error)

// Stack is a node's devices with the means to work on them.
type Stack struct {
	Host disk.Host
	Exec Exec
}

// Local is the Stack of the node that the pod runs on.
func Local() Stack { return Stack{Host: disk.Local(), Exec: Run} }

const (
	// commandTimeout keeps a dying disk from holding up the others for ever.
	commandTimeout = 3 * time.Minute
	maxMessage     = 600
)

// Run is the real Exec.
func Run(ctx context.Context, c Command) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, commandTimeout)
	defer cancel()
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, c.Program, c.Args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = strings.NewReader(c.Stdin), &stdout, &stderr, time.Second
	// Waiting for the node's udev would need its IPC namespace. With a home, LVM's shell would keep a history.
	cmd.Env = append(os.Environ(), "DM_DISABLE_UDEV=1", "LVM_SUPPRESS_FD_WARNINGS=1", "LC_ALL=C", "HOME=/nonexistent")
	if err := cmd.Run(); err != nil {
		what := strings.Join(slices.Concat([]string{c.Program}, c.Args[:min(1, len(c.Args))]), " ")
		if errors.Is(ctx.Err(), context.DeadlineExceeded) {
			return "", fmt.Errorf("%s did not finish within %s: check the node's load and its kernel log", what, commandTimeout)
		}
		return "", fmt.Errorf("%s: %w: %s", what, err, complaint(stderr.String()))
	}
	return stdout.String(), nil
}

func complaint(stderr string) string {
	var lines []string
	for line := range strings.Lines(stderr) {
		routine := strings.Contains(line, "DM_DISABLE_UDEV") || strings.Contains(line, "backed up")
		if line = strings.TrimSpace(line); line != "" && !routine {
			lines = append(lines, line)
		}
	}
	text := strings.Join(lines[max(0, len(lines)-3):], "; ")
	return strings.ToValidUTF8(text[max(0, len(text)-maxMessage):], "")
}

func (s Stack) run(ctx context.Context, stdin, program string, args ...string) error {
	_, err := s.Exec(ctx, Command{Program: program, Args: args, Stdin: stdin})
	return err
}
