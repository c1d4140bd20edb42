package cephtest

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

var crushLevels = []string{"osd", "host", "chassis", "rack", "row", "pdu", "pod", "room", "datacenter", "zone", "region", "root"}

func init() {
	register("osd crush dump", handler{run: crushDump})
}

type treeBucket struct {
	id    int
	level string
	items map[int]int // id to weight
}

// tree builds the buckets, by name, from the OSDs' locations. So a bucket goes with its last OSD.
func (s *State) tree() map[string]*treeBucket {
	buckets := map[string]*treeBucket{"default": {id: -1, level: "root", items: map[int]int{}}}
	for _, id := range s.osdIDs() {
		osd := s.OSDMap.OSDs[id]
		if osd.Location == nil {
			continue
		}
		child, weight := id, 65536*bit(!osd.Weightless)
		for _, level := range crushLevels[1:] {
			name := osd.Location[level]
			if level == "root" {
				name = cmp.Or(name, "default")
			}
			if name == "" {
				continue
			}
			if buckets[name] == nil {
				buckets[name] = &treeBucket{id: -1 - len(buckets), level: level, items: map[int]int{}}
			}
			buckets[name].items[child] += weight
			child = buckets[name].id
		}
	}
	return buckets
}

// crushDump makes up a rule of one step for a pool whose FailureDomain a test has set by hand.
func crushDump(s *State, _ request) (any, error) {
	types, devices, buckets, rules := []object{}, []object{}, []object{}, []object{}
	for id, name := range crushLevels {
		types = append(types, object{"type_id": id, "name": name})
	}
	for _, id := range s.osdIDs() {
		devices = append(devices, object{"id": id, "name": "osd." + strconv.Itoa(id), "class": cmp.Or(s.Share(id).Class, "hdd")})
	}
	tree := s.tree()
	for _, name := range slices.Sorted(maps.Keys(tree)) {
		bucket, items := tree[name], []object{}
		for _, id := range slices.Sorted(maps.Keys(bucket.items)) {
			items = append(items, object{"id": id, "weight": bucket.items[id]})
		}
		buckets = append(buckets, object{"id": bucket.id, "name": name, "type_name": bucket.level, "items": items})
	}
	steps := map[int][]ceph.CrushStep{}
	for _, rule := range s.Placements().Rules {
		steps[rule.ID] = rule.Steps
	}
	for _, name := range slices.Sorted(maps.Keys(s.OSDMap.Pools)) {
		pool, ruled := s.OSDMap.Pools[name], Pool{}
		ruled.follow(ceph.CrushRule{Steps: steps[pool.CrushRule]})
		if ruled.FailureDomain == "" || pool.FailureDomain != "" && pool.FailureDomain != ruled.FailureDomain {
			steps[pool.CrushRule] = simpleSteps("default", "", cmp.Or(pool.FailureDomain, "host"))
		}
	}
	for _, id := range slices.Sorted(maps.Keys(steps)) {
		rules = append(rules, object{"rule_id": id, "steps": sliceutil.Map(steps[id], func(step ceph.CrushStep) object {
			shown := object{"op": step.Op, "item_name": step.Item, "num": step.Num, "type": step.Type}
			if root, _, _ := strings.Cut(step.Item, "~"); tree[root] != nil {
				shown["item"] = tree[root].id
			}
			return shown
		})})
	}
	return object{"types": types, "devices": devices, "buckets": buckets, "rules": rules}, nil
}
