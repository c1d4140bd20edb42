package osdremoval

import (
	"context"
	"fmt"
	"slices"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
)

// layout is where data may go.
type layout struct {
	osdMap ceph.OSDMap
	crush  ceph.CrushTree
	usages map[int]ceph.OSDUsage
}

// readRest reads what the OSD map does not tell.
func (l *layout) readRest(ctx context.Context, client *ceph.Client) (err error) {
	if l.crush, err = client.CrushTree(ctx); err == nil {
		l.usages, err = client.OSDUsages(ctx)
	}
	return err
}

// noRoom says why an OSD's data has nowhere to go, or returns "". It errs toward "": a removal
// that is let through and cannot finish only waits, and can be cancelled.
func (l layout) noRoom(id int) string {
	in := map[int]bool{}
	for _, osd := range l.osdMap.OSDs {
		in[osd.ID] = osd.In && osd.ID != id
	}
	for _, pool := range l.osdMap.Pools {
		for _, spread := range l.crush.Spreads(pool.CrushRule) {
			if why := l.noRoomIn(pool, spread, id, in); why != "" {
				return why
			}
		}
	}
	return ""
}

func (l layout) noRoomIn(pool ceph.Pool, spread ceph.Spread, id int, in map[int]bool) string {
	var siblings, all []int
	concerned, left := false, 0
	for _, members := range l.groups(spread) {
		own := slices.Contains(members, id)
		members = slices.DeleteFunc(members, func(member int) bool { return !in[member] })
		if own {
			concerned, siblings = true, members
		}
		if len(members) > 0 {
			left++
			all = append(all, members...)
		}
	}
	needed := min(spread.Count, pool.Size)
	if needed <= 0 {
		needed += pool.Size
	}
	switch {
	case !concerned:
		return ""
	case left < needed:
		return fmt.Sprintf("pool %s needs OSDs in %d of type %s, and only %d would have any", pool.Name, needed, spread.Type, left)
	case left == needed && len(siblings) > 0: // every other domain has its copy already
		all = siblings
	}
	if l.usages[id].UsedKiB > l.freeKiB(all) {
		return fmt.Sprintf("the OSDs that could take its part of pool %s would pass the backfillfull ratio", pool.Name)
	}
	return ""
}

// groups lists the OSDs of each failure domain that have any weight.
func (l layout) groups(spread ceph.Spread) [][]int {
	var groups [][]int
	l.crush.Walk(spread.Root, func(item ceph.BucketItem) bool {
		if item.ID < 0 && l.crush.Buckets[item.ID].Type != spread.Type || item.ID >= 0 && spread.Type != "osd" {
			return true
		}
		var members []int
		l.crush.Walk(item.ID, func(below ceph.BucketItem) bool {
			if below.ID >= 0 && below.Weight > 0 && item.Weight > 0 {
				members = append(members, below.ID)
			}
			return true
		})
		groups = append(groups, members)
		return false
	})
	return groups
}

func (l layout) freeKiB(ids []int) uint64 {
	var free uint64
	for _, id := range ids {
		usage := l.usages[id]
		if limit := uint64(float64(usage.SizeKiB) * l.osdMap.BackfillFullRatio); limit > usage.UsedKiB {
			free += limit - usage.UsedKiB
		}
	}
	return free
}
