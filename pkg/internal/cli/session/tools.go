package session

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
)

// RunTool implements ceph.Tools in the connection's pod. The key of another cluster goes through standard input.
func (c *podConn) RunTool(ctx context.Context, call ceph.ToolCall) ([]byte, error) {
	var out, errOut bytes.Buffer
	command := PodCommand{Argv: slices.Concat(c.monPodEnv, []string{"env", "TZ=UTC"}), Out: &out, ErrOut: &errOut}
	var flags []string
	if len(call.Input) > 0 {
		command.In = bytes.NewReader(call.Input)
	}
	if call.As != nil {
		var err error
		if flags, err = call.As.ToolFlags("-"); err != nil {
			return nil, err
		}
		command.Argv, command.In = append(command.Argv, "CEPH_ARGS="), strings.NewReader(call.As.Key)
	}
	command.Argv = append(command.Argv, call.Argv(flags...)...)
	err := c.session.Exec(ctx, c.pod, command)
	if code, exited := errors.AsType[ExitCode](err); exited {
		return nil, call.Failure(int(code), errOut.String())
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", call.Command, err)
	}
	return out.Bytes(), nil
}
