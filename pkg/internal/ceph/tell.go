package ceph

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
)

// Teller sends a command to one daemon, as `ceph tell` does. A Conn may offer it.
type Teller interface {
	// Tell takes the types mon, osd and mds.
	Tell(ctx context.Context, daemonType, id string, command []byte) ([]byte, error)
}

// ask is query for a command without arguments that one daemon answers.
func ask[T any](ctx context.Context, c *Client, daemonType, id, prefix string) (reply T, err error) {
	teller, ok := c.conn.(Teller)
	if !ok {
		return reply, errors.New("this connection to Ceph cannot reach single daemons")
	}
	command, err := json.Marshal(args{"prefix": prefix, "format": "json"})
	if err != nil {
		return reply, err
	}
	output, err := teller.Tell(ctx, daemonType, id, command)
	if err != nil {
		return reply, fmt.Errorf("%s.%s: %w", daemonType, id, err)
	}
	return decode[T](prefix, output)
}
