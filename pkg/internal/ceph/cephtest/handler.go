package cephtest

import (
	"encoding/json"
	"fmt"
	"syscall"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
)

// handler answers one command prefix. Its reply is sent as it is if it is a []byte, as nothing if it is
// nil, and else as JSON. It runs under the cluster's lock.
type handler struct {
	write bool // it may change the cluster
	mgr   bool // a mgr answers it, so with none it waits
	run   func(s *State, r request) (any, error)
}

var handlers = map[string]handler{}

// register adds a command. Files call it in init.
func register(prefix string, h handler) {
	if _, taken := handlers[prefix]; taken {
		panic("cephtest: two handlers for " + prefix)
	}
	handlers[prefix] = h
}

// object is a JSON object in a reply. Replies share no types with the parsers that they test.
type object = map[string]any

// request is one command. An argument that is absent, or of another JSON type, reads as zero.
type request struct {
	prefix string
	args   map[string]json.RawMessage
	input  []byte
}

func parseRequest(command, input []byte) (request, error) {
	r := request{input: input}
	if err := json.Unmarshal(command, &r.args); err != nil {
		return r, fmt.Errorf("read the command: %w", err)
	}
	r.prefix = r.text("prefix")
	return r, nil
}

func argument[T any](r request, name string) T {
	var value, zero T
	if json.Unmarshal(r.args[name], &value) != nil {
		return zero
	}
	return value
}

func (r request) text(name string) string   { return argument[string](r, name) }
func (r request) list(name string) []string { return argument[[]string](r, name) }
func (r request) number(name string) int    { return argument[int](r, name) }

// fail is Ceph's refusal of this request.
func (r request) fail(errno syscall.Errno, format string, a ...any) error {
	return ceph.NewError(r.prefix, errno, fmt.Sprintf(format, a...))
}

func (h handler) answer(s *State, r request) ([]byte, error) {
	if err := s.Failures[r.prefix]; err != nil {
		return nil, err
	}
	if h.run == nil {
		return nil, r.fail(syscall.EINVAL, "command not known to cephtest")
	}
	reply, refusal := h.run(s, r)
	if raw, ok := reply.([]byte); ok || reply == nil {
		return raw, refusal
	}
	output, err := json.Marshal(reply)
	if err != nil {
		return nil, fmt.Errorf("encode the reply to %s: %w", r.prefix, err)
	}
	return output, refusal
}
