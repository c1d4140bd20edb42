package rados

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
)

// toolTimeout is long, since the status of a pool opens each of its images.
const toolTimeout = time.Minute

// toolSlots bounds the programs that run at once, each of which takes more memory than the operator.
var toolSlots = make(chan struct{}, 3)

var _ ceph.Tools = (*conn)(nil)

// RunTool implements ceph.Tools with the programs of the operator's image.
func (c *conn) RunTool(ctx context.Context, call ceph.ToolCall) ([]byte, error) {
	target, err := c.toolTarget(ctx, call)
	if err != nil {
		return nil, err
	}
	flags, err := target.ToolFlags("/proc/self/fd/3")
	if err != nil {
		return nil, err
	}
	key, err := inMemory(target.Key)
	if err != nil {
		return nil, err
	}
	defer func() { _ = key.Close() }()
	select {
	case toolSlots <- struct{}{}:
		defer func() { <-toolSlots }()
	case <-ctx.Done():
		return nil, fmt.Errorf("%s: %w", call.Command, ctx.Err())
	}
	limited, cancel := context.WithTimeout(ctx, toolTimeout)
	defer cancel()
	argv := call.Argv(append(flags, "--log-to-file=false", "--ms-async-op-threads=1")...)
	cmd := exec.CommandContext(limited, argv[0], argv[1:]...)
	var errOut bytes.Buffer
	cmd.Env, cmd.Stdin, cmd.Stderr, cmd.ExtraFiles = []string{"TZ=UTC"}, bytes.NewReader(call.Input), &errOut, []*os.File{key}
	output, err := cmd.Output()
	exit, exited := errors.AsType[*exec.ExitError](err)
	switch {
	case err == nil:
		return output, nil
	case ctx.Err() != nil:
		return nil, fmt.Errorf("%s: %w", call.Command, ctx.Err())
	case limited.Err() != nil:
		return nil, ceph.NewError(call.Command, syscall.ETIMEDOUT, fmt.Sprintf("no answer within %v", toolTimeout))
	case exited && exit.Exited():
		return nil, call.Failure(exit.ExitCode(), errOut.String())
	}
	return nil, fmt.Errorf("run %s from the operator's image: %w", call.Command, err)
}

// toolTarget asks for the mons, since a connection may outlive all those that it was made with.
func (c *conn) toolTarget(ctx context.Context, call ceph.ToolCall) (ceph.Target, error) {
	if call.As != nil {
		return *call.As, call.As.Validate()
	}
	quorum, err := ceph.NewClient(c).Quorum(ctx)
	target := c.target
	target.Mons = quorum.Addresses()
	return target, err
}

// inMemory makes a file that is on no disk and has no name. Ceph's programs cannot read a key from a pipe.
func inMemory(text string) (*os.File, error) {
	fd, err := unix.MemfdCreate("key", unix.MFD_CLOEXEC)
	if err != nil {
		return nil, fmt.Errorf("make a file for the key: %w", err)
	}
	file := os.NewFile(uintptr(fd), "key")
	if _, err := file.WriteString(text); err != nil {
		return nil, errors.Join(fmt.Errorf("write the key: %w", err), file.Close())
	}
	return file, nil
}
