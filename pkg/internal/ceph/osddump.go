package ceph

import "context"

// askEpochFrom is the number of OSDs from which it pays to ask first whether the map has changed.
const askEpochFrom = 64

// osdDump is the last OSD map that a connection has read.
type osdDump struct {
	OSDMap
	list longList[osdReply]
}

// OSDMap reads the OSD map as it is now. Callers share it, so nobody may change one.
func (c *Client) OSDMap(ctx context.Context) (OSDMap, error) {
	var last osdDump
	if known := c.lastOSDs.Load(); known != nil {
		last = *known
	}
	if len(last.OSDs) >= askEpochFrom {
		// The mons answer this from the same committed map as a dump, and the map of an epoch never changes.
		stat, err := query[epochReply](ctx, c, "osd stat", nil)
		if err != nil {
			return OSDMap{}, err
		} else if stat.Epoch == last.Epoch {
			return last.OSDMap, nil
		}
	}
	text, err := c.send(ctx, "osd dump", nil, nil)
	if err != nil {
		return OSDMap{}, err
	}
	next, err := last.next(text)
	if err == nil {
		c.lastOSDs.Store(&next)
	}
	return next.OSDMap, err
}

func (d osdDump) next(text []byte) (next osdDump, err error) {
	if rest, ok := withoutLongLists(text, map[string]listReader{
		"osds": d.list.into(&next.list),
		// Nobody reads these.
		"osd_xinfo": nil, "pg_temp": nil, "pg_upmap": nil, "pg_upmap_items": nil, "pg_upmap_primaries": nil,
	}); ok {
		text = rest
	} else {
		next.list = longList[osdReply]{}
	}
	next.OSDMap, err = decodeOSDMap(text, next.list.entries)
	return next, err
}
