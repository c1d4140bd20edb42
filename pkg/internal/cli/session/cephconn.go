package session

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"
	"syscall"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/cephpod"
)

//go:embed cephconn.py
var cephConnProgram string

// ConnectCeph returns the operator's own Ceph client, carried through a tools pod. Close removes the pod.
func (s *Session) ConnectCeph(ctx context.Context) (*ceph.Client, error) {
	if s.DialCeph != nil {
		conn, err := s.DialCeph(ctx)
		return ceph.NewClient(conn), err
	}
	pod, err := s.StartTools(ctx)
	if err != nil {
		return nil, err
	}
	return ceph.NewClient(&podConn{session: s, pod: pod}), nil
}

// ConnectThroughMon is ConnectCeph for a command that only reads, and must make no object. It asks from the pod of a mon,
// whose keyring holds the admin's key too. Only an external cluster, which has no such pod, gets a tools pod.
func (s *Session) ConnectThroughMon(ctx context.Context) (*ceph.Client, error) {
	if s.DialCeph != nil || s.Cluster.Spec.External.Enable {
		return s.ConnectCeph(ctx)
	}
	monHost, err := s.monHost(ctx)
	if err != nil {
		return nil, err
	}
	pods, err := s.Kube.Pods.ListLive(ctx, s.Namespace, labels.Set{kube.LabelApp: daemon.Mon.App()})
	if err != nil {
		return nil, err
	}
	pods = slices.DeleteFunc(pods, func(pod *corev1.Pod) bool { return !kube.PodServes(pod) || pod.Labels["mon_canary"] != "" })
	if len(pods) == 0 {
		return nil, errors.New("no mon is running")
	}
	return ceph.NewClient(&podConn{session: s, pod: pods[0], spares: pods[1:], monPodEnv: []string{
		"env", "CEPH_USER=client.admin", "CEPH_ARGS=--keyring=" + cephpod.KeyringPath + " --mon-host=" + monHost,
	}}), nil
}

// podConn is a ceph.Conn that talks to a process in a pod.
type podConn struct {
	session *Session
	pod     *corev1.Pod
	// spares are the other mons' pods. Kubernetes calls a pod ready for a while after its node has died.
	spares []*corev1.Pod
	// monPodEnv gives a process in a daemon's pod the environment of a tools pod. It is nil in a tools pod.
	monPodEnv []string

	mu sync.Mutex
	// process is nil until the first command, and again after one that got no reply.
	process *cephProcess
}

// cephProcess is one run of cephConnProgram.
type cephProcess struct {
	requests *io.PipeWriter
	replies  *json.Decoder
	stop     func()
}

func (c *podConn) start() *cephProcess {
	ctx, cancel := context.WithCancel(context.Background())
	in, requests := io.Pipe()
	replies, out := io.Pipe()
	end := func(cause error) { in.CloseWithError(cause); out.CloseWithError(cause) }
	pod := c.pod
	go func() {
		var errOut bytes.Buffer
		argv := slices.Concat(c.monPodEnv, []string{"python3", "-c", cephConnProgram})
		err := c.session.Exec(ctx, pod, PodCommand{Argv: argv, In: in, Out: out, ErrOut: &errOut})
		if _, exited := errors.AsType[ExitCode](err); exited || err == nil {
			err = fmt.Errorf("the process in pod %s ended: %s", pod.Name, &errOut)
		}
		end(err)
	}()
	return &cephProcess{requests: requests, replies: json.NewDecoder(replies), stop: func() { end(ceph.ErrClosed); cancel() }}
}

func (c *podConn) exchange(ctx context.Context, request []byte) (reply cephReply, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for {
		if reply, err = c.try(ctx, request); err == nil || ctx.Err() != nil || len(c.spares) == 0 {
			return reply, err
		}
		c.pod, c.spares = c.spares[0], c.spares[1:]
	}
}

func (c *podConn) try(ctx context.Context, request []byte) (reply cephReply, err error) {
	if c.process == nil {
		c.process = c.start()
	}
	// The program times its own calls out, but its node may be dead.
	ctx, cancel := context.WithTimeout(ctx, 3*ceph.DefaultTimeout)
	defer cancel()
	inTime := context.AfterFunc(ctx, c.process.stop)
	if _, err = c.process.requests.Write(append(request, '\n')); err == nil {
		err = c.process.replies.Decode(&reply)
	}
	if !inTime() {
		err = ctx.Err()
	}
	if err != nil {
		c.process.stop()
		c.process = nil
	}
	return reply, err
}

type cephRequest struct {
	Command        string `json:"command"`
	Input          []byte `json:"input,omitempty"`
	TimeoutSeconds int    `json:"timeoutSeconds"`
	// Omap, if set, takes the command's place.
	Omap *omapRequest `json:"omap,omitempty"`
}

type omapRequest struct {
	ceph.Object
	Prefix string `json:"prefix"`
	Limit  int    `json:"limit"`
}

type cephReply struct {
	Errno   syscall.Errno `json:"errno"`
	Output  []byte        `json:"output"`
	Message string        `json:"message"`
}

func (c *podConn) Command(ctx context.Context, command, input []byte) ([]byte, error) {
	var named struct{ Prefix string }
	if err := json.Unmarshal(command, &named); err != nil {
		return nil, err
	}
	return c.send(ctx, named.Prefix, cephRequest{Command: string(command), Input: input})
}

// OmapKeys implements ceph.Omaps.
func (c *podConn) OmapKeys(ctx context.Context, object ceph.Object, prefix string, limit int) (keys []string, err error) {
	output, err := c.send(ctx, "listomapkeys of pool "+object.Pool, cephRequest{Omap: &omapRequest{object, prefix, limit}})
	if err == nil {
		err = json.Unmarshal(output, &keys)
	}
	return keys, err
}

func (c *podConn) send(ctx context.Context, name string, request cephRequest) ([]byte, error) {
	request.TimeoutSeconds = int(ceph.DefaultTimeout.Seconds())
	line, err := json.Marshal(request)
	if err != nil {
		return nil, err
	}
	reply, err := c.exchange(ctx, line)
	if err != nil {
		return nil, fmt.Errorf("ceph %s: %w", name, err)
	}
	if reply.Errno != 0 {
		return reply.Output, ceph.NewError(name, reply.Errno, reply.Message)
	}
	return reply.Output, nil
}

func (c *podConn) Close() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.process != nil {
		c.process.stop()
	}
	if c.monPodEnv == nil {
		c.session.RemovePod(context.Background(), c.pod)
	}
}

// ObserveCeph gives c a client, through a mon, and a view. The caller closes the client.
func (s *Session) ObserveCeph(ctx context.Context, c *pass.Cluster) error {
	client, err := s.ConnectThroughMon(ctx)
	if err != nil {
		return err
	}
	view, err := client.Observe(ctx, nil)
	if err != nil {
		client.Close()
		return err
	}
	c.Ceph, c.View = client, view
	return nil
}
