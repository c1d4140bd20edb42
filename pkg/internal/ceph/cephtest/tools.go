package cephtest

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
)

var _ ceph.Tools = (*conn)(nil)

// toolRun is one run of rbd or rados, on a pool that exists.
type toolRun struct {
	ceph.ToolCall
	*State
	space ceph.ImageSpace
	pool  *poolMirroring
	*Mirroring
}

// flag returns the value of --name=value or of --name value.
func flag(call ceph.ToolCall, name string) (value string, set bool) {
	for i, arg := range call.Flags {
		if value, set := strings.CutPrefix(arg, "--"+name+"="); set {
			return value, true
		} else if arg == "--"+name {
			return strings.Join(call.Flags[i+1:min(i+2, len(call.Flags))], ""), true
		}
	}
	return "", false
}

func (r toolRun) fail(errno syscall.Errno, message string) error {
	return ceph.NewError(r.Command, errno, message)
}

// tool answers one command. Its reply is as that of a handler.
type tool struct {
	write bool
	run   func(toolRun) (any, error)
}

var tools = map[string]tool{}

type neighbours struct{ all []*Cluster }

// Link lets the programs that run for either cluster reach the other.
func Link(a, b *Cluster) {
	for _, pair := range [][2]*Cluster{{a, b}, {b, a}} {
		pair[0].With(func(s *State) { extension[neighbours](s).all = append(extension[neighbours](s).all, pair[1]) })
	}
}

// dialNeighbour connects to the linked cluster that has one of the target's mons and, if it names one, its fsid.
func (n *conn) dialNeighbour(ctx context.Context, target ceph.Target) (*conn, error) {
	var all []*Cluster
	n.cluster.Read(func(s *State) { all = slices.Clone(extension[neighbours](s).all) })
	for _, other := range all {
		var meant bool
		other.Read(func(s *State) { meant = s.reachable(target.Mons) && (target.FSID == "" || target.FSID == s.FSID) })
		if !meant {
			continue
		}
		remote, err := other.Dial(ctx, target)
		if err != nil {
			return nil, err
		}
		return remote.(*conn), nil
	}
	return nil, ceph.NewError("rbd", syscall.ETIMEDOUT, "couldn't connect to the cluster!")
}

func (n *conn) RunTool(ctx context.Context, call ceph.ToolCall) (output []byte, err error) {
	if target := call.As; target != nil {
		remote, err := n.dialNeighbour(ctx, *target)
		if err != nil {
			return nil, err
		}
		call.As = nil
		return remote.RunTool(ctx, call)
	}
	if call.Command == importCommand {
		return nil, n.importToken(ctx, call)
	}
	t, known := tools[call.Command]
	if !known {
		return nil, ceph.NewError(call.Command, syscall.EINVAL, "command not known to cephtest")
	}
	return n.runTool(ctx, call, t)
}

func (n *conn) runTool(ctx context.Context, call ceph.ToolCall, t tool) (output []byte, err error) {
	var space ceph.ImageSpace
	if space.Pool, _ = flag(call, "pool"); space.Pool == "" {
		space.Pool = call.Operands[0]
	}
	space.Namespace, _ = flag(call, "namespace")
	logged := Call{At: time.Now(), User: n.target.Entity(), Prefix: call.Command, Command: strings.Join(call.Argv(), " "), Write: t.write}
	if n.hook.Before != nil {
		if err := n.hook.Before(logged); err != nil {
			return nil, err
		}
	}
	var reply any
	ready := func(s *State) bool {
		return s.HasQuorum() && (s.OSDMap.Pools[space.Pool] == nil || s.PoolIsActive(space.Pool))
	}
	err = n.when(ctx, call.Command, ready, func(s *State) (err error) {
		switch {
		case s.Failures[call.Command] != nil:
			return s.Failures[call.Command]
		case !s.hasSpace(space):
			return ceph.NewError(call.Command, syscall.ENOENT, "error opening "+space.String())
		}
		reply, err = t.run(toolRun{call, s, space, s.poolMirroring(space.Pool), s.Mirroring(space)})
		n.cluster.calls = append(n.cluster.calls, logged)
		if output, _ = reply.([]byte); output == nil && reply != nil && err == nil {
			if output, err = json.Marshal(reply); err != nil {
				return fmt.Errorf("encode the reply to %s: %w", call.Command, err)
			}
		}
		return err
	})
	if err != nil || n.hook.After == nil {
		return output, err
	}
	return output, n.hook.After(logged)
}

func (s *State) namespacesOf(pool string) (names []string) {
	for _, key := range s.PoolData(pool).Objects["/rbd_namespace"] {
		names = append(names, strings.TrimPrefix(key, "name_"))
	}
	return names
}

func (s *State) hasSpace(space ceph.ImageSpace) bool {
	return s.OSDMap.Pools[space.Pool] != nil && (space.Namespace == "" || slices.Contains(s.namespacesOf(space.Pool), space.Namespace))
}
