package ceph

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// Placement says how many of a pool's copies or chunks a rule finds room for.
type Placement struct {
	// Size is how many the pool wants, and Copies how many the worst of its PGs gets.
	Size, Copies int

	lack string
}

// Short reports whether some PGs can never be clean.
func (p Placement) Short() bool { return p.Copies < p.Size }

// String completes a sentence about a pool that is Short: "needs 6 hosts, and 4 have OSDs".
func (p Placement) String() string {
	return cmp.Or(p.lack, fmt.Sprintf("has a rule that places only %d of its %d copies", p.Copies, p.Size))
}

// Steps returns those of a rule, or nil if the map has no such rule.
func (m CrushTree) Steps(rule int) []CrushStep {
	return sliceutil.Map(m.steps[rule], func(s crushTreeStep) CrushStep {
		return CrushStep{Op: s.Op, Item: s.ItemName, Num: s.Num, Type: s.Type}
	})
}

// PlacePool is Place for a pool that exists, on the OSDs that are in. A rule that is newer than the tree counts as having room.
func (m CrushTree) PlacePool(pool Pool, osds OSDMap) Placement {
	steps := m.Steps(pool.CrushRule)
	if steps == nil {
		return Placement{Size: pool.Size, Copies: pool.Size}
	}
	return m.Place(steps, pool.Size, osds.In())
}

// In returns a test for the OSDs that Ceph puts data on.
func (m OSDMap) In() func(osd int) bool {
	return func(id int) bool {
		at, found := slices.BinarySearchFunc(m.OSDs, id, func(osd OSD, id int) int { return osd.ID - id })
		return found && m.OSDs[at].In
	}
}

// Place follows a rule, which need not exist yet, over the usable OSDs that have weight. With nil, all are usable.
func (m CrushTree) Place(steps []CrushStep, size int, usable func(osd int) bool) Placement {
	p := Placement{Size: size}
	for _, part := range m.parts(steps) {
		part.size, part.usable = size, usable
		copies := part.copies(part.root, part.choices)
		if p.Copies += copies; p.lack == "" {
			p.lack = part.lack(copies)
		}
	}
	p.Copies = min(p.Copies, size)
	return p
}

// OSDsFor lists, in order, the OSDs with weight that a rule may choose.
func (m CrushTree) OSDsFor(steps []CrushStep) (ids []int) {
	for _, part := range m.parts(steps) {
		ids = append(ids, part.below(part.root, "osd")...)
	}
	return sliceutil.Union(ids)
}

// rulePart is the steps from a take to its emit.
type rulePart struct {
	tree            CrushTree
	rootName, class string
	root            int
	choices         []CrushStep
	size            int
	usable          func(osd int) bool
}

// noBucket stands for a root that the map lacks.
const noBucket = -1 << 31

func (m CrushTree) parts(steps []CrushStep) (parts []rulePart) {
	for _, step := range steps {
		if step.Op == "take" {
			part := rulePart{tree: m, root: noBucket}
			part.rootName, part.class, _ = strings.Cut(step.Item, "~")
			if id, found := m.byName[part.rootName]; found {
				part.root = id
			}
			parts = append(parts, part)
		} else if strings.HasPrefix(step.Op, "choose") && len(parts) > 0 {
			last := &parts[len(parts)-1]
			last.choices = append(last.choices, step)
		}
	}
	return parts
}

// below lists the items of a type under a bucket that hold an OSD which can take data.
func (p rulePart) below(bucket int, level string) (ids []int) {
	for _, item := range p.tree.Buckets[bucket].Items {
		switch isOSD := item.ID >= 0; {
		case item.Weight <= 0:
		case isOSD && level == "osd" && p.takes(item.ID), !isOSD && p.tree.Buckets[item.ID].Type == level && p.holdsOSD(item.ID):
			ids = append(ids, item.ID)
		case !isOSD:
			ids = append(ids, p.below(item.ID, level)...)
		}
	}
	return ids
}

func (p rulePart) takes(osd int) bool {
	return (p.class == "" || p.tree.Classes[osd] == p.class) && (p.usable == nil || p.usable(osd))
}

func (p rulePart) holdsOSD(bucket int) bool {
	return slices.ContainsFunc(p.tree.Buckets[bucket].Items, func(item BucketItem) bool {
		return item.Weight > 0 && (item.ID >= 0 && p.takes(item.ID) || item.ID < 0 && p.holdsOSD(item.ID))
	})
}

func (p rulePart) count(choice CrushStep) int {
	if choice.Num <= 0 {
		return max(p.size+choice.Num, 0)
	}
	return choice.Num
}

// copies is how many OSDs the choices give below a bucket, for the PG that draws the poorest buckets.
func (p rulePart) copies(bucket int, choices []CrushStep) (sum int) {
	if len(choices) == 0 {
		return 1
	}
	each := sliceutil.Map(p.below(bucket, choices[0].Type), func(id int) int { return p.copies(id, choices[1:]) })
	// A multi-step retry rule draws again where a bucket falls short.
	if slices.Sort(each); choices[0].Op == "choosemsr" {
		slices.Reverse(each)
	}
	for _, copies := range each[:min(len(each), p.count(choices[0]))] {
		sum += copies
	}
	return sum
}

// lack says what the part is short of, or returns "".
func (p rulePart) lack(copies int) string {
	if len(p.choices) == 0 {
		return ""
	}
	first, perDomain := p.choices[0], 1
	for _, choice := range p.choices[1:] {
		perDomain *= max(p.count(choice), 1)
	}
	domains := min(p.count(first), (p.size+perDomain-1)/perDomain)
	if copies >= min(domains*perDomain, p.size) {
		return ""
	}
	where := ""
	if p.class != "" {
		where = " of class " + p.class
	}
	if p.rootName != "default" {
		where += " under " + p.rootName
	}
	if perDomain > 1 {
		return fmt.Sprintf("needs %s with %s each, and the OSDs%s give some of its PGs only %d of %d copies",
			several(domains, first.Type), several(perDomain, p.choices[len(p.choices)-1].Type), where, copies, p.size)
	}
	have, verb := len(p.below(p.root, first.Type)), "have OSDs"
	switch {
	case first.Type == "osd":
		return fmt.Sprintf("needs %s%s, and has %d", several(domains, first.Type), where, have)
	case have == 1:
		verb = "has OSDs"
	}
	return fmt.Sprintf("needs %s, and %d %s%s", several(domains, first.Type), have, verb, where)
}

func several(n int, level string) string {
	if level == "osd" {
		level = "OSD"
	}
	if n != 1 && !strings.HasSuffix(level, "s") {
		level += "s"
	}
	return fmt.Sprintf("%d %s", n, level)
}

// Root is where a rule starts, as the autoscaler sees it: "default", or "default~ssd" for one device class.
func Root(steps []CrushStep) string {
	take, _ := sliceutil.Find(steps, func(step CrushStep) bool { return step.Op == "take" })
	return take.Item
}

// RootsOverlap reports whether two different roots share an OSD.
func (m CrushTree) RootsOverlap(a, b string) bool {
	if a == b {
		return false
	}
	ofB := m.OSDsFor([]CrushStep{{Op: "take", Item: b}})
	return slices.ContainsFunc(m.OSDsFor([]CrushStep{{Op: "take", Item: a}}), func(id int) bool {
		_, shared := slices.BinarySearch(ofB, id)
		return shared
	})
}

// Overlaps returns the names of the pools on each root that shares an OSD with another pool's root. Ceph's
// autoscaler leaves all of those alone. The passing pool of corvid bench does not count.
func (m CrushTree) Overlaps(pools []Pool) map[string][]string {
	byRoot := map[string][]string{}
	for _, pool := range pools {
		if root := Root(m.Steps(pool.CrushRule)); root != "" && !pool.MayBeBench() {
			byRoot[root] = append(byRoot[root], pool.Name)
		}
	}
	roots := slices.Collect(maps.Keys(byRoot))
	maps.DeleteFunc(byRoot, func(root string, _ []string) bool {
		return !slices.ContainsFunc(roots, func(other string) bool { return m.RootsOverlap(root, other) })
	})
	return byRoot
}
