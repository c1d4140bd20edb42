package ceph

import (
	"context"
	"errors"
	"slices"
	"strconv"
)

// StopVerdict is Ceph's answer to whether daemons may stop. A refusal is a verdict, not an error.
type StopVerdict struct {
	OK     bool
	Reason string // why not
	OSDs   []int  // for OSDs that may stop: those asked about, and any that may stop with them; sorted
}

// MonOKToStop asks whether a quorum would remain without these mons.
func (c *Client) MonOKToStop(ctx context.Context, names ...string) (StopVerdict, error) {
	return stopVerdict(c.do(ctx, "mon ok-to-stop", args{"ids": names}))
}

// MDSOKToStop asks whether every filesystem would stay available without these daemons.
func (c *Client) MDSOKToStop(ctx context.Context, names ...string) (StopVerdict, error) {
	return stopVerdict(c.do(ctx, "mds ok-to-stop", args{"ids": names}))
}

// OSDOKToStop asks whether all data would stay available without these OSDs. If limit is above their
// number, Ceph adds neighbours that may stop with them, up to that many in all.
func (c *Client) OSDOKToStop(ctx context.Context, ids []int, limit int) (StopVerdict, error) {
	names := make([]string, len(ids))
	for i, id := range ids {
		names[i] = strconv.Itoa(id)
	}
	reply, err := queryMgr[struct {
		OK   bool  `json:"ok_to_stop"`
		OSDs []int `json:"osds"`
	}](ctx, c, "osd ok-to-stop", args{"ids": names, "max": max(limit, len(ids))})
	if err != nil {
		return stopVerdict(err)
	}
	if !reply.OK {
		return StopVerdict{Reason: "Ceph did not confirm that the OSDs may stop"}, nil
	}
	slices.Sort(reply.OSDs)
	return StopVerdict{OK: true, OSDs: reply.OSDs}, nil
}

func stopVerdict(err error) (StopVerdict, error) {
	if refusal, ok := errors.AsType[*Error](err); ok && IsBusy(err) {
		return StopVerdict{Reason: refusal.Message}, nil
	}
	if errors.Is(err, ErrNoMgr) {
		return StopVerdict{Reason: err.Error()}, nil
	}
	return StopVerdict{OK: err == nil}, err
}
