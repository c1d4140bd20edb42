package ceph

import (
	"bytes"
	"context"
	"strconv"
	"strings"
)

// Usage is a pool's line of `ceph df`. It trails the writes by some seconds.
type Usage struct {
	// Bytes is what clients have stored, and RawBytes what that takes with its copies.
	Bytes    uint64 `json:"stored"`
	RawBytes uint64 `json:"bytes_used"`
	Objects  uint64 `json:"objects"`
	// Available is what clients can add before the first OSD is full. It takes no account of a quota.
	Available uint64 `json:"max_avail"`
}

// PoolUsages returns every pool's usage, by name. The mons answer it.
func (c *Client) PoolUsages(ctx context.Context) (map[string]Usage, error) {
	reply, err := query[struct {
		Pools []struct {
			Name  string `json:"name"`
			Stats Usage  `json:"stats"`
		} `json:"pools"`
	}](ctx, c, "df", nil)
	usages := make(map[string]Usage, len(reply.Pools))
	for _, pool := range reply.Pools {
		usages[pool.Name] = pool.Stats
	}
	return usages, err
}

// PoolUsage returns what a pool stores.
func (c *Client) PoolUsage(ctx context.Context, name string) (Usage, error) {
	usages, err := c.PoolUsages(ctx)
	return usages[name], err
}

// InactivePG is a placement group that serves no client.
type InactivePG struct {
	ID    string `json:"pgid"`
	State string `json:"state"`
}

// Pool returns the id of the group's pool.
func (pg InactivePG) Pool() int {
	pool, _, _ := strings.Cut(pg.ID, ".")
	id, _ := strconv.Atoi(pool) // no pool has the id 0
	return id
}

// InactivePGs lists the inactive PGs that last said they were active over a minute ago. An idle one seldom says so, and is
// then listed from the moment at which it starts to peer. It needs a mgr.
func (c *Client) InactivePGs(ctx context.Context) ([]InactivePG, error) {
	const prefix = "pg dump_stuck"
	if err := c.requireMgr(ctx); err != nil {
		return nil, err
	}
	output, err := c.send(ctx, prefix, args{"stuckops": []string{"inactive", "stale"}, "threshold": 60}, nil)
	if err != nil || len(bytes.TrimSpace(output)) == 0 {
		return nil, err
	}
	reply, err := decode[struct {
		Stuck []InactivePG `json:"stuck_pg_stats"`
	}](prefix, output)
	return reply.Stuck, err
}
