package ceph

import (
	"context"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// Tools runs Ceph's own programs, for what only librbd can do. A Conn may offer it.
type Tools interface {
	// RunTool returns the program's output. Its failure is an *Error. Times in the output are UTC.
	RunTool(ctx context.Context, call ToolCall) ([]byte, error)
}

// ToolCall is one run of rbd or rados.
type ToolCall struct {
	// Command is the program and its subcommand, such as "rbd mirror pool info".
	Command string
	// Flags are of the form --name=value. Operands follow "--", so that none is taken for a flag. Neither holds a key.
	Flags, Operands []string
	Input           []byte
	// As, if set, aims the program at another cluster than the connection's. Such a call has no Input.
	As *Target
	// Limit, if set, is when the program is interrupted. It then has ToolGrace to end, and keeps its own exit code.
	Limit time.Duration
}

// ToolGrace is the time between a program's interruption and its killing.
const ToolGrace = 30 * time.Second

// Argv is the command line, with the flags that say how to reach the cluster.
func (t ToolCall) Argv(connection ...string) []string {
	var limit []string
	if t.Limit > 0 {
		// Without --foreground the signal is sent twice, and rbd dies of the second.
		limit = []string{
			"timeout", "--foreground", "--preserve-status", "--signal=INT", fmt.Sprint("--kill-after=", ToolGrace.Seconds()),
			fmt.Sprint(t.Limit.Seconds()),
		}
	}
	return slices.Concat(limit, strings.Fields(t.Command), connection, t.Flags, []string{"--"}, t.Operands)
}

// ToolFlags aim a program at the target, whose key is in the file.
func (t Target) ToolFlags(keyFile string) ([]string, error) {
	monHost, err := MonHost(t.Mons)
	seconds := strconv.Itoa(int(math.Ceil(t.CallTimeout().Seconds())))
	return []string{
		"--name=" + t.Entity(), "--mon-host=" + monHost, "--conf=/dev/null", "--keyring=/dev/null", "--keyfile=" + keyFile,
		"--client-mount-timeout=" + seconds, "--rados-mon-op-timeout=" + seconds, "--rados-osd-op-timeout=" + seconds,
	}, err
}

// logPrefix is the time, the thread and the level that start a line of librbd's log.
var logPrefix = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\d{4}-\S+ [0-9a-f]+ +-?\d+ (\S*: )*`)
})

// Failure turns a program's exit into an error. rbd exits with an errno. What differs from one run to the next is left out.
func (t ToolCall) Failure(code int, errOut string) error {
	lines := sliceutil.Map(strings.Split(strings.TrimSpace(errOut), "\n"), func(line string) string {
		return strings.TrimPrefix(logPrefix().ReplaceAllString(line, ""), "rbd: ")
	})
	const mostLines = 3
	lines = slices.Compact(lines)
	return NewError(t.Command, syscall.Errno(code), strings.Join(lines[max(0, len(lines)-mostLines):], "; "))
}

func (c *Client) runTool(ctx context.Context, call ToolCall) ([]byte, error) {
	tools, ok := c.conn.(Tools)
	if !ok {
		return nil, errors.New("this connection to Ceph cannot run its programs")
	}
	return tools.RunTool(ctx, call)
}

// rbd runs a subcommand whose output is of no interest.
func (c *Client) rbd(ctx context.Context, subcommand string, flags []string, operands ...string) error {
	_, err := c.runTool(ctx, ToolCall{Command: "rbd " + subcommand, Flags: flags, Operands: operands})
	return err
}

// queryTool runs a program and decodes its JSON.
func queryTool[T any](ctx context.Context, c *Client, command string, flags []string, operands ...string) (reply T, err error) {
	output, err := c.runTool(ctx, ToolCall{Command: command, Flags: append(slices.Clip(flags), "--format=json"), Operands: operands})
	if err != nil {
		return reply, err
	}
	return decode[T](command, output)
}

// Through returns a client of another cluster, for the calls that run a program. They run where this client's do.
func (c *Client) Through(peer Target) *Client { return NewClient(relay{c, peer}) }

type relay struct {
	local *Client
	peer  Target
}

func (r relay) RunTool(ctx context.Context, call ToolCall) ([]byte, error) {
	call.As = &r.peer
	return r.local.runTool(ctx, call)
}

func (relay) Command(context.Context, []byte, []byte) ([]byte, error) {
	return nil, errors.New("a peer takes no commands through another cluster's connection")
}

func (relay) Close() {}
