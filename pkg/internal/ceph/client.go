package ceph

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"sync"
	"sync/atomic"
	"time"
)

// Client sends typed commands over a Conn. It is safe for concurrent use.
type Client struct {
	conn Conn
	// Timed, if set before the first command, is told how long each took.
	Timed func(time.Duration)

	newUsers  userQueue
	lastOSDs  atomic.Pointer[osdDump]
	lastCrush atomic.Pointer[crushLists]
}

// NewClient wraps a connection.
func NewClient(conn Conn) *Client {
	return &Client{conn: conn, newUsers: userQueue{turn: make(chan struct{}, 1)}}
}

// Close closes the connection.
func (c *Client) Close() { c.conn.Close() }

// args are a command's named arguments. Mons write them to the audit log, so a secret goes in the input buffer.
type args map[string]any

// send runs a command with an input buffer and returns its raw output.
func (c *Client) send(ctx context.Context, prefix string, a args, input []byte) ([]byte, error) {
	fields := args{"prefix": prefix, "format": "json"}
	maps.Copy(fields, a)
	command, err := json.Marshal(fields)
	if err != nil {
		return nil, fmt.Errorf("encode ceph %s: %w", prefix, err)
	}
	if c.Timed != nil {
		defer func(began time.Time) { c.Timed(time.Since(began)) }(time.Now())
	}
	return c.conn.Command(ctx, command, input)
}

// do runs a command whose output is of no interest.
func (c *Client) do(ctx context.Context, prefix string, a args) error {
	_, err := c.send(ctx, prefix, a, nil)
	return err
}

// query runs a command and decodes its JSON reply.
func query[T any](ctx context.Context, c *Client, prefix string, a args) (T, error) {
	output, err := c.send(ctx, prefix, a, nil)
	if err != nil {
		var none T
		return none, err
	}
	return decode[T](prefix, output)
}

func decode[T any](prefix string, output []byte) (T, error) {
	var reply T
	err := json.Unmarshal(output, &reply)
	if _, notJSON := errors.AsType[*json.SyntaxError](err); notJSON {
		err = json.Unmarshal(nonFiniteAsNull(output), &reply)
	}
	if err != nil {
		return reply, fmt.Errorf("read the reply to ceph %s: %w", prefix, err)
	}
	return reply, nil
}

var stringOrNonFinite = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`"(?:[^"\\]|\\.)*"|-?(?:inf|nan)`)
})

// nonFiniteAsNull makes JSON of a reply with a bare inf or nan, which early releases of Ceph 18 print
// for a pool's read balance.
func nonFiniteAsNull(output []byte) []byte {
	return stringOrNonFinite().ReplaceAllFunc(output, func(token []byte) []byte {
		if token[0] == '"' {
			return token
		}
		return []byte("null")
	})
}

// requireMgr goes before a command that a mgr answers. With no mgr the mons would hold that command
// past our timeout, and run it whenever one came up.
func (c *Client) requireMgr(ctx context.Context) error {
	stat, err := c.mgrStat(ctx)
	if err == nil && !stat.Available {
		return ErrNoMgr
	}
	return err
}

// queryMgr is query for a command that a mgr answers.
func queryMgr[T any](ctx context.Context, c *Client, prefix string, a args) (reply T, err error) {
	if err := c.requireMgr(ctx); err != nil {
		return reply, err
	}
	return query[T](ctx, c, prefix, a)
}
