package inspect

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
)

const (
	// usageTimeout keeps status quick while the mons have no quorum.
	usageTimeout = 10 * time.Second
	mostPools    = 10
	barWidth     = 20
)

// Usage is the part of status that comes from Ceph.
type Usage struct {
	// Pools are sorted with the fullest first.
	Pools []PoolUsage `json:"pools"`
	// FullestOSD and IO are left out while no mgr is active.
	FullestOSD *FullestOSD `json:"fullestOSD,omitempty"`
	IO         *ClientIO   `json:"io,omitempty"`
	Recovery   *Recovery   `json:"recovery,omitempty"`
}

// PoolUsage is in the bytes that clients see, without copies.
type PoolUsage struct {
	Name   string `json:"name"`
	Stored uint64 `json:"storedBytes"`
	// Available is what can be added before an OSD is full or the quota is reached. Pools on the same OSDs share it.
	Available uint64 `json:"availableBytes"`
	Quota     uint64 `json:"quotaBytes,omitempty"`
	Objects   uint64 `json:"objects"`
	Full      bool   `json:"full,omitempty"`
}

func (p PoolUsage) share() float64 {
	if p.Full {
		return 1
	}
	return float64(p.Stored) / float64(max(p.Stored+p.Available, 1))
}

type FullestOSD struct {
	Name        string `json:"name"`
	Node        string `json:"node,omitempty"`
	UsedPercent int    `json:"usedPercent"`
	// FullPercent is where writes stop.
	FullPercent int `json:"fullPercent"`
}

type ClientIO struct {
	ReadBytes  uint64 `json:"readBytesPerSecond"`
	WriteBytes uint64 `json:"writeBytesPerSecond"`
	Reads      uint64 `json:"readsPerSecond"`
	Writes     uint64 `json:"writesPerSecond"`
}

// Recovery counts the copies of objects.
type Recovery struct {
	Missing   uint64 `json:"missing"`
	Misplaced uint64 `json:"misplaced"`
	Total     uint64 `json:"total"`
	Bytes     uint64 `json:"bytesPerSecond"`
	// SecondsLeft is at the present rate, and left out while nothing moves.
	SecondsLeft uint64 `json:"secondsLeft,omitempty"`
}

// RecoveryOf returns nil if every copy is in its place.
func RecoveryOf(a ceph.Activity) *Recovery {
	left := a.Degraded + a.Misplaced
	if left == 0 {
		return nil
	}
	r := &Recovery{Missing: a.Degraded, Misplaced: a.Misplaced, Total: max(a.DegradedTotal, a.MisplacedTotal, left),
		Bytes: a.RecoveredBytes}
	if a.RecoveredObjects > 0 {
		r.SecondsLeft = (left + a.RecoveredObjects - 1) / a.RecoveredObjects
	}
	return r
}

func (r Recovery) String() string {
	whole := r.Total - r.Missing - r.Misplaced
	filled, pace := int(whole*barWidth/r.Total), "nothing is moving"
	if r.SecondsLeft > 0 {
		left := time.Duration(r.SecondsLeft) * time.Second
		if left > 10*time.Minute {
			left = left.Round(time.Minute)
		}
		pace = fmt.Sprintf("%s/s, about %s left", humanize.IBytes(r.Bytes), strings.Replace(left.String(), "m0s", "m", 1))
	}
	return fmt.Sprintf("[%s%s] %d%% of copies in place (%d missing, %d to move), %s", strings.Repeat("#", filled),
		strings.Repeat("-", barWidth-filled), whole*100/r.Total, r.Missing, r.Misplaced, pace)
}

// usageReader keeps one connection through the rounds of a watch.
type usageReader struct {
	*session.Session
	client *ceph.Client
}

func (r *usageReader) close() {
	if r.client != nil {
		r.client.Close()
		r.client = nil
	}
}

// overview does not ask an external cluster, since that takes a pod of its own.
func (r *usageReader) overview(ctx context.Context) Overview {
	o := ReadOverview(ctx, r.Session)
	if o.Ceph.FSID == "" || r.Cluster.Spec.External.Enable {
		return o
	}
	ctx, cancel := context.WithTimeout(ctx, usageTimeout)
	defer cancel()
	var err error
	if o.Usage, err = r.read(ctx, o.Daemons); err != nil {
		o.Unread = append(o.Unread, "the pools' use, I/O and recovery: "+session.OneLine(session.Explain(err)))
		r.close()
	}
	return o
}

func (r *usageReader) read(ctx context.Context, daemons []DaemonState) (*Usage, error) {
	if r.client == nil {
		client, err := r.ConnectThroughMon(ctx)
		if err != nil {
			return nil, err
		}
		r.client = client
	}
	osdMap, err := r.client.OSDMap(ctx)
	if err != nil {
		return nil, err
	}
	stored, err := r.client.PoolUsages(ctx)
	if err != nil {
		return nil, err
	}
	u := &Usage{Pools: poolUsages(osdMap.Pools, stored)}
	osds, err := r.client.OSDUsages(ctx)
	if err != nil {
		return u, err
	}
	u.FullestOSD = fullest(osds, osdMap, daemons)
	a, err := r.client.Activity(ctx)
	if err == nil {
		u.IO, u.Recovery = &ClientIO{ReadBytes: a.ReadBytes, WriteBytes: a.WriteBytes, Reads: a.Reads, Writes: a.Writes}, RecoveryOf(a)
	}
	return u, err
}

func poolUsages(pools []ceph.Pool, stored map[string]ceph.Usage) []PoolUsage {
	usages := []PoolUsage{}
	for _, pool := range pools {
		use := stored[pool.Name]
		p := PoolUsage{Name: pool.Name, Stored: use.Bytes, Available: use.Available, Quota: pool.MaxBytes, Objects: use.Objects,
			Full: pool.Full}
		if p.Full {
			p.Available = 0
		} else if p.Quota > 0 {
			p.Available = min(p.Available, p.Quota-min(p.Quota, p.Stored))
		}
		usages = append(usages, p)
	}
	slices.SortStableFunc(usages, func(a, b PoolUsage) int { return cmp.Compare(b.share(), a.share()) })
	return usages
}

func fullest(osds map[int]ceph.OSDUsage, osdMap ceph.OSDMap, daemons []DaemonState) *FullestOSD {
	var most ceph.OSDUsage
	for _, id := range slices.Sorted(maps.Keys(osds)) {
		if most.SizeKiB == 0 || osds[id].Fullness() > most.Fullness() {
			most = osds[id]
		}
	}
	if most.SizeKiB == 0 {
		return nil
	}
	osd := &FullestOSD{Name: ceph.OSDEntity(most.ID), UsedPercent: int(100 * most.Fullness()), FullPercent: int(100*osdMap.FullRatio + 0.5)}
	for _, d := range daemons {
		if d.Name == osd.Name {
			osd.Node = cmp.Or(osd.Node, d.Node)
		}
	}
	return osd
}

func (u *Usage) printFields(field func(name, text string)) {
	if osd := u.FullestOSD; osd != nil {
		field("Fullest:", fmt.Sprintf("%s at %d%%; writes stop at %d%%", strings.TrimSuffix(osd.Name+" on "+osd.Node, " on "),
			osd.UsedPercent, osd.FullPercent))
	}
	if io := u.IO; io != nil {
		field("I/O:", fmt.Sprintf("%s/s read in %d op/s, %s/s written in %d op/s",
			humanize.IBytes(io.ReadBytes), io.Reads, humanize.IBytes(io.WriteBytes), io.Writes))
	}
	if u.Recovery != nil {
		field("Recovery:", u.Recovery.String())
	}
}

func (u *Usage) printPools(c *session.Console, all bool) {
	shown := u.Pools
	if len(shown) == 0 {
		return
	} else if !all {
		shown = shown[:min(len(shown), mostPools)]
	}
	rows := [][]string{{"POOL", "STORED", "LEFT", "USED", "QUOTA", "OBJECTS"}}
	for _, p := range shown {
		used, quota := fmt.Sprintf("%d%%", int(100*p.share())), "-"
		if p.Full {
			used = "full"
		}
		if p.Quota > 0 {
			quota = humanize.IBytes(p.Quota)
		}
		rows = append(rows, []string{
			p.Name, humanize.IBytes(p.Stored), humanize.IBytes(p.Available), used, quota, strconv.FormatUint(p.Objects, 10),
		})
	}
	c.Say("")
	c.Table(rows)
	if hidden := len(u.Pools) - len(shown); hidden > 0 {
		c.Say("(%d more with --all)", hidden)
	}
}
