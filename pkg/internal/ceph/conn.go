// Package ceph talks to a Ceph cluster: typed commands and replies over a small Conn interface,
// and the formats that Ceph's tools share (versions, keys, keyrings, addresses).
package ceph

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// DefaultTimeout bounds a call whose Target names no timeout.
const DefaultTimeout = 15 * time.Second

// Conn is a connection to a cluster's mons. It is safe for concurrent use.
type Conn interface {
	// Command sends one JSON command with its input buffer. Ceph's refusal is an *Error, and may come
	// with output. A command that timed out or was cancelled may still happen.
	Command(ctx context.Context, command, input []byte) ([]byte, error)
	// Close ends the connection. It does not block, and may be called beside calls in flight.
	Close()
}

// Dialer connects to a cluster, or fails within the target's timeout.
type Dialer func(ctx context.Context, t Target) (Conn, error)

// Target says which cluster to reach, and as whom.
type Target struct {
	FSID    string   // if set, any other cluster is refused
	Mons    []string // host:port
	User    string   // with or without "client."
	Key     string
	Timeout time.Duration // for connecting, and for each call
}

// String describes the target without its key.
func (t Target) String() string { return fmt.Sprintf("%s at %v", t.Entity(), t.Mons) }

// GoString keeps the key out of %#v.
func (t Target) GoString() string { return t.String() }

// Entity is the user's full name, such as client.admin.
func (t Target) Entity() string { return ClientEntity(t.User) }

// CallTimeout is Timeout, or its default.
func (t Target) CallTimeout() time.Duration {
	if t.Timeout <= 0 {
		return DefaultTimeout
	}
	return t.Timeout
}

// Validate names what would keep a connection from being tried.
func (t Target) Validate() error {
	if len(t.Mons) == 0 {
		return errors.New("no mon address is known")
	}
	if _, err := MonHost(t.Mons); err != nil {
		return err
	}
	if err := ValidateEntity(t.Entity()); err != nil {
		return err
	}
	if _, err := KeyTypeOf(t.Key); err != nil {
		return fmt.Errorf("key of %s: %w", t.Entity(), err)
	}
	return nil
}
