package ceph

import (
	"context"
	"encoding/json"
	"strconv"
)

// GroupSpec names a subvolume group.
type GroupSpec struct{ Filesystem, Name string }

func (g GroupSpec) String() string { return g.Filesystem + "/" + g.Name }

func (g GroupSpec) with(more args) args {
	more["vol_name"], more["group_name"] = g.Filesystem, g.Name
	return more
}

// Group is a subvolume group's directory.
type Group struct {
	DataPool string
	// Quota is 0 for none.
	Quota, Used    uint64
	UID, GID, Mode int
}

// Group reads a subvolume group. If it is absent, the error satisfies IsNotFound.
func (c *Client) Group(ctx context.Context, g GroupSpec) (Group, error) {
	reply, err := queryMgr[struct {
		DataPool       string          `json:"data_pool"`
		Quota          json.RawMessage `json:"bytes_quota"`
		Used           uint64          `json:"bytes_used"`
		UID, GID, Mode int
	}](ctx, c, "fs subvolumegroup info", g.with(args{}))
	// No quota is the word infinite.
	quota, _ := strconv.ParseUint(string(reply.Quota), 10, 64)
	return Group{DataPool: reply.DataPool, Quota: quota, Used: reply.Used, UID: reply.UID, GID: reply.GID, Mode: reply.Mode & 0o7777}, err
}

// SetGroupPool gives a group's new subvolumes another data pool. The command would reset the directory's owner and mode, so
// it is given those that the group has.
func (c *Client) SetGroupPool(ctx context.Context, g GroupSpec, have Group, pool string) error {
	return c.tellMgr(ctx, "fs subvolumegroup create", g.with(args{
		"pool_layout": pool, "uid": have.UID, "gid": have.GID, "mode": strconv.FormatInt(int64(have.Mode), 8),
	}), nil)
}

// SetGroupQuota takes 0 for none. Ceph refuses less than the group holds.
func (c *Client) SetGroupQuota(ctx context.Context, g GroupSpec, bytes uint64) error {
	size := "infinite"
	if bytes > 0 {
		size = strconv.FormatUint(bytes, 10)
	}
	return c.tellMgr(ctx, "fs subvolumegroup resize", g.with(args{"new_size": size, "no_shrink": true}), nil)
}

// PinGroup sets one of a group's three pins: export, distributed or random. The mgr has no way to read them.
func (c *Client) PinGroup(ctx context.Context, g GroupSpec, pin, value string) error {
	return c.tellMgr(ctx, "fs subvolumegroup pin", g.with(args{"pin_type": pin, "pin_setting": value}), nil)
}

// RemoveGroup removes a group that holds nothing. One that is absent is no error.
func (c *Client) RemoveGroup(ctx context.Context, g GroupSpec) error {
	return c.tellMgr(ctx, "fs subvolumegroup rm", g.with(args{"force": true}), nil)
}

// DestroySubvolume removes a subvolume with its snapshots, or stops and removes an unfinished clone. While a clone is being
// made from one of the snapshots, the error satisfies IsBusy.
func (c *Client) DestroySubvolume(ctx context.Context, g GroupSpec, name string) error {
	// Ceph refuses this for all but an unfinished clone.
	if err := c.tellMgr(ctx, "fs clone cancel", g.with(args{"clone_name": name}), nil); IsTimeout(err) {
		return err
	}
	snapshots, err := c.volumeNames(ctx, "fs subvolume snapshot ls", g.with(args{"sub_name": name}))
	// A cancelled clone is not ready for that question, and has none.
	if err != nil && !IsBusy(err) && !IsNotFound(err) {
		return err
	}
	for _, snapshot := range snapshots {
		which := g.with(args{"sub_name": name, "snap_name": snapshot, "force": true})
		if err := c.tellMgr(ctx, "fs subvolume snapshot rm", which, nil); err != nil {
			return err
		}
	}
	return c.tellMgr(ctx, "fs subvolume rm", g.with(args{"sub_name": name, "force": true}), nil)
}
