package ceph

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
)

// Teller sends a command to one daemon, as `ceph tell` does. A Conn may offer it.
type Teller interface {
	// Tell takes the types mon, osd and mds, and mgr with no id for the active one.
	Tell(ctx context.Context, daemonType, id string, command []byte) ([]byte, error)
}

func (c *Client) tell(ctx context.Context, daemonType, id, prefix string, a args) ([]byte, error) {
	teller, ok := c.conn.(Teller)
	if !ok {
		return nil, errors.New("this connection to Ceph cannot reach single daemons")
	}
	a["prefix"], a["format"] = prefix, "json"
	command, err := json.Marshal(a)
	if err != nil {
		return nil, err
	}
	return teller.Tell(ctx, daemonType, id, command)
}

// ask is query for a command without arguments that one daemon answers.
func ask[T any](ctx context.Context, c *Client, daemonType, id, prefix string) (reply T, err error) {
	output, err := c.tell(ctx, daemonType, id, prefix, args{})
	if err != nil {
		return reply, fmt.Errorf("%s.%s: %w", daemonType, id, err)
	}
	return decode[T](prefix, output)
}

// orderMgr is tellMgr for a module that checks its caller's caps. Passed on by a mon, the command would have the mon's.
func (c *Client) orderMgr(ctx context.Context, prefix string, a args) error {
	if err := c.requireMgr(ctx); err != nil {
		return err
	}
	_, err := c.tell(ctx, "mgr", "", prefix, a)
	return err
}
