package cephtest

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
)

// Call is one command, as hooks and the log see it.
type Call struct {
	At      time.Time
	User    string
	Prefix  string
	Command string // the JSON, without the input buffer
	Write   bool
	Err     error // unset in Hook.Before
}

// Hook watches the commands of one Dialer's connections. Either function may be nil. Both run
// without the cluster's lock.
type Hook struct {
	Before func(Call) error // an error fails the call, which does not happen
	After  func(Call) error // an error replaces the reply of a call that has happened
}

type conn struct {
	cluster  *Cluster
	target   ceph.Target
	hook     Hook
	caps     ceph.Caps // those of the session, which outlive a change of the user
	election int       // the election after which the session began
	closed   chan struct{}
	close    sync.Once
}

// Dial is a ceph.Dialer. Until one of the target's mons is in a quorum it blocks, up to the timeout.
func (c *Cluster) Dial(ctx context.Context, t ceph.Target) (ceph.Conn, error) {
	return c.Dialer(Hook{})(ctx, t)
}

// Dialer is Dial with a hook on every command.
func (c *Cluster) Dialer(hook Hook) ceph.Dialer {
	return func(ctx context.Context, t ceph.Target) (ceph.Conn, error) {
		if err := t.Validate(); err != nil {
			return nil, err
		}
		n := &conn{cluster: c, target: t, hook: hook, closed: make(chan struct{})}
		err := n.when(ctx, "connect", func(s *State) bool { return s.reachable(t.Mons) }, func(s *State) error {
			if !n.authenticate(s) {
				return ceph.NewError("connect", syscall.EACCES, "")
			}
			if t.FSID != "" && !strings.EqualFold(t.FSID, s.FSID) {
				return fmt.Errorf("%w: their fsid is %s, not %s", ceph.ErrWrongCluster, s.FSID, t.FSID)
			}
			return nil
		})
		if err != nil {
			return nil, fmt.Errorf("%v: %w", t, err)
		}
		return n, nil
	}
}

func (n *conn) authenticate(s *State) bool {
	if !s.accepts(n.target.Entity(), n.target.Key) {
		return false
	}
	n.caps, n.election = s.Users[n.target.Entity()].Caps, s.ElectionEpoch
	return true
}

// when runs f under the cluster's lock as soon as ready holds.
func (n *conn) when(ctx context.Context, name string, ready func(*State) bool, f func(*State) error) error {
	deadline := time.NewTimer(n.target.CallTimeout())
	defer deadline.Stop()
	for {
		if err := ctx.Err(); err != nil {
			return fmt.Errorf("ceph %s: %w", name, err)
		}
		select {
		case <-n.closed:
			return fmt.Errorf("ceph %s: %w", name, ceph.ErrClosed)
		default:
		}
		changed, err := n.cluster.try(ready, f)
		if changed == nil {
			return err
		}
		select {
		case <-changed:
		case <-ctx.Done():
		case <-n.closed:
		case <-deadline.C:
			return ceph.NewError(name, syscall.ETIMEDOUT, fmt.Sprintf("no answer within %v", n.target.CallTimeout()))
		}
	}
}

// try runs f if ready holds, and otherwise returns the channel to wait on.
func (c *Cluster) try(ready func(*State) bool, f func(*State) error) (<-chan struct{}, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !ready(&c.state) {
		return c.changed, nil
	}
	return nil, f(&c.state)
}

func (n *conn) Command(ctx context.Context, command, input []byte) ([]byte, error) {
	r, err := parseRequest(command, input)
	if err != nil {
		return nil, err
	}
	h := handlers[r.prefix]
	call := Call{At: time.Now(), User: n.target.Entity(), Prefix: r.prefix, Command: string(command), Write: h.write}
	if n.hook.Before != nil {
		if err := n.hook.Before(call); err != nil {
			return nil, err
		}
	}
	var output []byte
	err = n.when(ctx, r.prefix, func(s *State) bool { return n.answerable(s, h) }, func(s *State) error {
		if n.allowed(h, r) {
			output, call.Err = h.answer(s, r)
		} else {
			call.Err = r.fail(syscall.EACCES, "access denied")
		}
		n.cluster.calls = append(n.cluster.calls, call)
		if h.write {
			n.cluster.settle()
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if n.hook.After != nil {
		if err := n.hook.After(call); err != nil {
			return nil, err
		}
	}
	return output, call.Err
}

// answerable is false without a quorum. It is also false for a client whose key was replaced: an
// election ends its session, and it then hunts for ever for a mon that will take the old key.
func (n *conn) answerable(s *State, h handler) bool {
	return s.HasQuorum() && (n.election == s.ElectionEpoch || n.authenticate(s)) && (!h.mgr || s.MgrMap.Active != "")
}

// allowed knows two kinds of user: those who may do everything, and those who may read all but secrets.
// A mirroring peer may also read the site's name.
func (n *conn) allowed(h handler, r request) bool {
	family, _, _ := strings.Cut(r.prefix, " ")
	if n.caps["mon"] == "profile rbd-mirror-peer" && r.prefix == "config-key get" && r.text("key") == "rbd/mirror/site_name" {
		return true
	}
	return n.caps["mon"] == "allow *" || !h.write && !slices.Contains([]string{"auth", "config-key"}, family)
}

func (n *conn) Close() { n.close.Do(func() { close(n.closed) }) }
