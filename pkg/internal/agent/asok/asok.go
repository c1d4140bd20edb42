// Package asok talks to a Ceph daemon's admin socket, which needs no key.
package asok

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"path/filepath"
	"strings"
	"time"
)

const (
	defaultTimeout = 10 * time.Second
	maxReply       = 16 << 20
)

// Ask runs a command without arguments, and returns its reply.
func Ask(ctx context.Context, socket, prefix string) ([]byte, error) {
	conn, err := new(net.Dialer).DialContext(ctx, "unix", socket)
	if err != nil {
		return nil, err
	}
	defer func() { _ = conn.Close() }()
	deadline, ok := ctx.Deadline()
	if !ok {
		deadline = time.Now().Add(defaultTimeout)
	}
	if err := conn.SetDeadline(deadline); err != nil {
		return nil, err
	}
	reply, err := exchange(conn, prefix)
	if err != nil {
		return nil, fmt.Errorf("ask %s for %q: %w", socket, prefix, err)
	}
	return reply, nil
}

func exchange(conn io.ReadWriter, prefix string) ([]byte, error) {
	request, err := json.Marshal(map[string]string{"prefix": prefix, "format": "json"})
	if err != nil {
		return nil, err
	}
	if _, err := conn.Write(append(request, 0)); err != nil {
		return nil, err
	}
	var size uint32
	if err := binary.Read(conn, binary.BigEndian, &size); err != nil {
		return nil, err
	}
	if size > maxReply {
		return nil, fmt.Errorf("a reply of %d bytes is too long", size)
	}
	reply := make([]byte, size)
	if _, err := io.ReadFull(conn, reply); err != nil {
		return nil, err
	}
	// The protocol has no status code: a failure is this word in the reply's place.
	if text, failed := strings.CutPrefix(string(reply), "ERROR: "); failed {
		return nil, &Refusal{Message: strings.TrimSpace(text)}
	}
	return reply, nil
}

// Refusal is the answer of a daemon that is alive and would not run the command.
type Refusal struct{ Message string }

func (r *Refusal) Error() string { return r.Message }

// Sockets lists those that a daemon's processes may have. Gateways share a name, so each adds two numbers to its
// socket's, and one that was killed leaves its socket behind.
func Sockets(socket string) []string {
	// A pattern that is malformed matches nothing.
	numbered, _ := filepath.Glob(strings.TrimSuffix(socket, ".asok") + ".[0-9]*.asok")
	return append(numbered, socket)
}

// TellAll runs a command on every process of a daemon, and fails only if none answers.
func TellAll(ctx context.Context, socket, prefix string) (err error) {
	answered := false
	for _, path := range Sockets(socket) {
		_, failure := Ask(ctx, path, prefix)
		answered, err = answered || failure == nil, errors.Join(err, failure)
	}
	if answered {
		return nil
	}
	return err
}
