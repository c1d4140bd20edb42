// Package rados implements ceph.Conn with librados. It is the only package that needs cgo.
package rados

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"syscall"
	"time"

	librados "github.com/ceph/go-ceph/rados"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
)

// maxCalls bounds the calls inside librados, each of which holds a thread until it returns.
const maxCalls = 64

type conn struct {
	cluster *librados.Conn
	target  ceph.Target
	timeout time.Duration
	slots   chan struct{}
	closed  chan struct{}

	mu    sync.Mutex // orders a new call against Close
	calls sync.WaitGroup

	mounted sync.Map // the names of the filesystems that are being surveyed
}

// Command implements ceph.Conn. The mons pass on the commands that belong to the mgr.
func (c *conn) Command(ctx context.Context, command, input []byte) ([]byte, error) {
	var header struct{ Prefix string }
	if err := json.Unmarshal(command, &header); err != nil {
		return nil, fmt.Errorf("read the command's prefix: %w", err)
	}
	return call(ctx, c, header.Prefix, func(cluster *librados.Conn) ([]byte, error) {
		output, message, err := cluster.MonCommandWithInputBuffer(command, input)
		return output, translate(header.Prefix, message, err)
	})
}

// call runs blocking work on the cluster handle. The caller is released by its context, the timeout or
// Close; the work then runs on until librados gives up, and the handle outlives it.
func call[T any](ctx context.Context, c *conn, name string, work func(*librados.Conn) (T, error)) (T, error) {
	type result struct {
		value T
		err   error
	}
	var none T
	if err := ctx.Err(); err != nil {
		return none, fmt.Errorf("ceph %s: %w", name, err)
	}
	deadline := time.NewTimer(c.timeout)
	defer deadline.Stop()
	done := make(chan result, 1)
	for slots := c.slots; ; {
		select {
		case slots <- struct{}{}:
			slots = nil
			c.start(func() {
				value, err := work(c.cluster)
				done <- result{value, err}
			})
		case r := <-done:
			return r.value, r.err
		case <-ctx.Done():
			return none, fmt.Errorf("ceph %s: %w", name, ctx.Err())
		case <-deadline.C:
			return none, ceph.NewError(name, syscall.ETIMEDOUT, fmt.Sprintf("no answer within %v", c.timeout))
		case <-c.closed:
			return none, fmt.Errorf("ceph %s: %w", name, ceph.ErrClosed)
		}
	}
}

// start runs work in the slot that the caller took, unless the connection is closed.
func (c *conn) start(work func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.isClosed() {
		return
	}
	c.calls.Go(func() {
		defer func() { <-c.slots }()
		work()
	})
}

func (c *conn) isClosed() bool {
	select {
	case <-c.closed:
		return true
	default:
		return false
	}
}

// Close implements ceph.Conn. The handle is freed once the last call has left librados.
func (c *conn) Close() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.isClosed() {
		return
	}
	close(c.closed)
	go func() {
		c.calls.Wait()
		c.cluster.Shutdown()
	}()
}

// translate turns an error of go-ceph, which carries a negative errno, into a *ceph.Error.
func translate(name, message string, err error) error {
	if err == nil {
		return nil
	}
	var coded interface{ ErrorCode() int }
	if !errors.As(err, &coded) {
		return fmt.Errorf("ceph %s: %w", name, err)
	}
	code := coded.ErrorCode()
	return ceph.NewError(name, syscall.Errno(max(code, -code)), message)
}
