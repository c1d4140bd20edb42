package cli

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"syscall"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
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

// borrowCeph is connectCeph for a command that must make no object. It asks from the pod of a mon, whose
// keyring holds the admin's key too. Only an external cluster, which has no such pod, gets a tools pod.
func (s *session) borrowCeph(ctx context.Context) (*ceph.Client, error) {
	if s.dialCeph != nil || s.cluster.Spec.External.Enable {
		return s.connectCeph(ctx)
	}
	monHost, err := s.monHost(ctx)
	if err != nil {
		return nil, err
	}
	pods, err := s.kube.Pods.ListLive(ctx, s.namespace, labels.Set{kube.LabelApp: daemon.Mon.App()})
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(pods, func(pod *corev1.Pod) bool { return podIsReady(pod) && pod.Labels["mon_canary"] == "" })
	if i < 0 {
		return nil, errors.New("no mon is running")
	}
	return ceph.NewClient(&podConn{session: s, pod: pods[i], borrowedWith: []string{
		"env", "CEPH_USER=client.admin", "CEPH_ARGS=--keyring=" + daemon.KeyringPath + " --mon-host=" + monHost,
	}}), nil
}

// podConn is a ceph.Conn that runs one process in a pod for each command.
type podConn struct {
	session *session
	pod     *corev1.Pod
	// borrowedWith gives a process in a daemon's pod the environment of a tools pod. It is nil in a tools pod.
	borrowedWith []string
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
	// The program times its own calls out, but its node may be dead.
	ctx, cancel := context.WithTimeout(ctx, 3*ceph.DefaultTimeout)
	defer cancel()
	var out, errOut bytes.Buffer
	err = c.session.exec(ctx, c.pod, podCommand{
		argv: slices.Concat(c.borrowedWith, []string{"python3", "-c", cephConnProgram}),
		in:   bytes.NewReader(request), out: &out, errOut: &errOut,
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

func (c *podConn) Close() {
	if c.borrowedWith == nil {
		c.session.removePod(context.Background(), c.pod)
	}
}
