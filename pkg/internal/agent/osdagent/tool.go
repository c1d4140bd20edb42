// Package osdagent is what runs in the pods of OSDs and of their prepare Jobs.
package osdagent

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
)

// Tool runs one of Ceph's programs to its end.
type Tool func(ctx context.Context, program string, args ...string) error

// maxMessage keeps the failures of a whole shelf of disks well within a ConfigMap.
const maxMessage = 600

// runTool copies the program's output to the log, and ends an error with its last lines.
func runTool(ctx context.Context, program string, args ...string) error {
	var output bytes.Buffer
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Stdout = io.MultiWriter(os.Stderr, &output)
	cmd.Stderr = cmd.Stdout
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("%s: %w: %s", program, err, lastWords(output.String()))
	}
	return nil
}

// lastWords returns the end of Ceph's output, without colours, times and thread ids.
func lastWords(output string) string {
	lines := strings.Split(strings.TrimSpace(output), "\n")
	lines = lines[max(0, len(lines)-3):]
	for i, line := range lines {
		if _, text, ok := strings.Cut(line, " -1 "); ok {
			line = text
		}
		lines[i] = strings.TrimSpace(strings.NewReplacer("\x1b[0;31m", "", "\x1b[0m", "").Replace(line))
	}
	text := strings.Join(lines, "; ")
	return strings.ToValidUTF8(text[max(0, len(text)-maxMessage):], "")
}
