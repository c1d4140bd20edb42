package cli

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"syscall"

	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
)

//go:embed cephconn.py
var cephConnProgram string

// connectCeph returns the operator's own Ceph client, carried through a tools pod. Close removes the pod.
func (s *session) connectCeph(ctx context.Context) (*ceph.Client, error) {
	if s.dialCeph != nil {
		conn, err := s.dialCeph(ctx)
		return ceph.NewClient(conn), err
	}
	pod, err := s.startTools(ctx)
	if err != nil {
		return nil, err
	}
	return ceph.NewClient(&podConn{session: s, pod: pod}), nil
}

// podConn is a ceph.Conn that runs one process in a tools pod for each command.
type podConn struct {
	session *session
	pod     *corev1.Pod
}

type cephRequest struct {
	Command        string `json:"command"`
	Input          []byte `json:"input,omitempty"`
	TimeoutSeconds int    `json:"timeoutSeconds"`
}

type cephReply struct {
	Errno   syscall.Errno `json:"errno"`
	Output  []byte        `json:"output"`
	Message string        `json:"message"`
}

func (c *podConn) Command(ctx context.Context, command, input []byte) ([]byte, error) {
	var named struct{ Prefix string }
	request, err := json.Marshal(cephRequest{Command: string(command), Input: input, TimeoutSeconds: int(ceph.DefaultTimeout.Seconds())})
	if err := errors.Join(err, json.Unmarshal(command, &named)); err != nil {
		return nil, err
	}
	var out, errOut bytes.Buffer
	err = c.session.exec(ctx, c.pod, podCommand{
		argv: []string{"python3", "-c", cephConnProgram}, in: bytes.NewReader(request), out: &out, errOut: &errOut,
	})
	if _, failed := errors.AsType[exitCode](err); failed {
		return nil, ceph.NewError(named.Prefix, syscall.EIO, errOut.String())
	}
	if err != nil {
		return nil, err
	}
	var reply cephReply
	if err := json.Unmarshal(out.Bytes(), &reply); err != nil {
		return nil, fmt.Errorf("read the reply to ceph %s: %w", named.Prefix, err)
	}
	if reply.Errno != 0 {
		return reply.Output, ceph.NewError(named.Prefix, reply.Errno, reply.Message)
	}
	return reply.Output, nil
}

func (c *podConn) Close() { c.session.removePod(context.Background(), c.pod) }
