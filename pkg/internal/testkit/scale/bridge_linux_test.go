package scale

import (
	"context"
	"errors"
	"net"
	"net/rpc"
	"sync"
	"syscall"
	"testing"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
)

// Bridge carries the operator's Ceph calls over a Unix socket, so that simulating Ceph costs the operator's process nothing.
type Bridge struct {
	ctx  context.Context
	dial ceph.Dialer

	mu    sync.Mutex
	conns []ceph.Conn
}

// BridgeRequest is one command on a connection.
type BridgeRequest struct {
	Conn           int
	Command, Input []byte
}

// BridgeReply is the answer to either call.
type BridgeReply struct {
	Conn    int
	Output  []byte
	Refusal *ceph.Error
}

func (b *Bridge) Dial(target ceph.Target, reply *BridgeReply) error {
	conn, err := b.dial(b.ctx, target)
	if reply.Refusal = asRefusal(err); err == nil {
		b.mu.Lock()
		defer b.mu.Unlock()
		reply.Conn, b.conns = len(b.conns), append(b.conns, conn)
	}
	return nil
}

func (b *Bridge) Command(request BridgeRequest, reply *BridgeReply) error {
	b.mu.Lock()
	conn := b.conns[request.Conn]
	b.mu.Unlock()
	output, err := conn.Command(b.ctx, request.Command, request.Input)
	if err == nil {
		output = atRealSize(request.Command, output)
	}
	reply.Output, reply.Refusal = output, asRefusal(err)
	return nil
}

func asRefusal(err error) *ceph.Error {
	if refusal, ok := errors.AsType[*ceph.Error](err); ok || err == nil {
		return refusal
	}
	return ceph.NewError("bridge", syscall.EIO, err.Error())
}

func serveBridge(b *testing.B, socket string, dial ceph.Dialer) {
	server := rpc.NewServer()
	must(b, server.Register(&Bridge{ctx: b.Context(), dial: dial}))
	listener, err := net.Listen("unix", socket)
	must(b, err)
	b.Cleanup(func() { must(b, listener.Close()) })
	go func() {
		if conn, err := listener.Accept(); err == nil {
			server.ServeConn(conn)
		}
	}()
}

type bridgeConn struct {
	client *rpc.Client
	id     int
}

func (c bridgeConn) dial(ctx context.Context, target ceph.Target) (ceph.Conn, error) {
	reply, err := callBridge(ctx, c.client, "Bridge.Dial", target)
	if err != nil {
		return nil, err
	}
	return bridgeConn{c.client, reply.Conn}, nil
}

func (c bridgeConn) Command(ctx context.Context, command, input []byte) ([]byte, error) {
	reply, err := callBridge(ctx, c.client, "Bridge.Command", BridgeRequest{c.id, command, input})
	return reply.Output, err
}

// Close has nothing to free: a simulated connection holds no resource.
func (bridgeConn) Close() {}

func callBridge[Request any](ctx context.Context, client *rpc.Client, method string, request Request) (BridgeReply, error) {
	var reply BridgeReply
	select {
	case <-ctx.Done():
		return BridgeReply{}, ctx.Err()
	case call := <-client.Go(method, request, &reply, nil).Done:
		if reply.Refusal != nil {
			return reply, reply.Refusal
		}
		return reply, call.Error
	}
}
