package ceph

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
)

// CrushTree is the hierarchy in which OSDs sit, and the rules that place data in it.
type CrushTree struct {
	// Levels gives the height of each bucket type: 0 for osd, 1 for host, and so on.
	Levels  map[string]int
	Buckets map[int]Bucket
	// Classes has each OSD's device class.
	Classes map[int]string

	steps  map[int][]crushTreeStep // by rule
	byName map[string]int
}

// Bucket is a host, a rack or another inner node of the hierarchy. Its id is negative.
type Bucket struct {
	ID    int          `json:"id"`
	Name  string       `json:"name"`
	Type  string       `json:"type_name"`
	Items []BucketItem `json:"items"`
}

// BucketItem is a bucket's child: an OSD if its id is 0 or more.
type BucketItem struct {
	ID     int   `json:"id"`
	Weight int64 `json:"weight"` // 65536 stands for 1
}

// Shadow reports whether the bucket is Ceph's copy of another for one device class.
func (b Bucket) Shadow() bool { return strings.Contains(b.Name, "~") }

// Spread is one part of a rule: below bucket Root, no two copies share a bucket of Type.
type Spread struct {
	Root int
	Type string
	// Count is how many buckets of Type the part picks. 0 means the pool's size, and less that many fewer.
	Count int
}

type crushTreeStep struct {
	Op       string `json:"op"`
	Item     int    `json:"item"`
	ItemName string `json:"item_name"`
	Num      int    `json:"num"`
	Type     string `json:"type"`
}

type crushDevice struct {
	ID    int    `json:"id"`
	Class string `json:"class"`
}

// crushLists are those of the last CRUSH map that a connection has read.
type crushLists struct {
	devices longList[crushDevice]
	buckets longList[Bucket]
}

// CrushTree reads the CRUSH map in its JSON form. Successive trees share their buckets' items, so nobody may change those.
func (c *Client) CrushTree(ctx context.Context) (CrushTree, error) {
	text, err := c.send(ctx, "osd crush dump", nil, nil)
	if err != nil {
		return CrushTree{}, err
	}
	last, lists := cmp.Or(c.lastCrush.Load(), &crushLists{}), &crushLists{}
	if rest, ok := withoutLongLists(text, map[string]listReader{
		"devices": last.devices.into(&lists.devices), "buckets": last.buckets.into(&lists.buckets),
	}); ok {
		text = rest
		c.lastCrush.Store(lists)
	} else {
		lists = &crushLists{}
	}
	r, err := decode[struct {
		Types []struct {
			ID   int    `json:"type_id"`
			Name string `json:"name"`
		} `json:"types"`
		Devices []crushDevice `json:"devices"`
		Buckets []Bucket      `json:"buckets"`
		Rules   []struct {
			ID    int             `json:"rule_id"`
			Steps []crushTreeStep `json:"steps"`
		} `json:"rules"`
	}]("osd crush dump", text)
	if err != nil {
		return CrushTree{}, err
	}
	if len(r.Types) == 0 {
		return CrushTree{}, errors.New("the reply to ceph osd crush dump lacks its bucket types")
	}
	r.Devices, r.Buckets = append(lists.devices.entries, r.Devices...), append(lists.buckets.entries, r.Buckets...)
	m := CrushTree{
		Levels: map[string]int{}, Buckets: make(map[int]Bucket, len(r.Buckets)), Classes: make(map[int]string, len(r.Devices)),
		steps: map[int][]crushTreeStep{}, byName: make(map[string]int, len(r.Buckets)),
	}
	for _, device := range r.Devices {
		m.Classes[device.ID] = device.Class
	}
	for _, kind := range r.Types {
		m.Levels[kind.Name] = kind.ID
	}
	for _, bucket := range r.Buckets {
		m.Buckets[bucket.ID], m.byName[bucket.Name] = bucket, bucket.ID
	}
	for _, rule := range r.Rules {
		m.steps[rule.ID] = rule.Steps
	}
	return m, nil
}

// Spreads returns the parts of a rule. A step that picks a single child of each bucket chosen
// before it spreads nothing further, so "3 racks, then 1 host in each" spreads across racks.
func (m CrushTree) Spreads(rule int) []Spread {
	var spreads []Spread
	var part Spread
	for _, step := range m.steps[rule] {
		switch {
		case step.Op == "take":
			part = Spread{Root: step.Item}
		case step.Op == "emit" && part.Type != "":
			spreads = append(spreads, part)
		case !strings.HasPrefix(step.Op, "choose"):
		case part.Type == "":
			part.Type, part.Count = step.Type, step.Num
		case step.Num != 1:
			part.Type, part.Count = step.Type, max(part.Count, 0)*max(step.Num, 0)
		}
	}
	return spreads
}

// Walk visits an item and what lies below it, as far down as visit returns true.
func (m CrushTree) Walk(id int, visit func(BucketItem) bool) {
	seen := map[int]bool{}
	for todo := []BucketItem{{ID: id, Weight: 1}}; len(todo) > 0; todo = todo[1:] {
		if item := todo[0]; !seen[item.ID] && visit(item) {
			seen[item.ID] = true
			todo = append(todo, m.Buckets[item.ID].Items...)
		}
	}
}

// OSDsUnder lists the OSDs below a bucket, in order.
func (m CrushTree) OSDsUnder(bucket int) []int {
	var ids []int
	m.Walk(bucket, func(item BucketItem) bool {
		if item.ID >= 0 {
			ids = append(ids, item.ID)
		}
		return true
	})
	slices.Sort(ids)
	return ids
}

// Parent finds the bucket that holds an OSD or another bucket.
func (m CrushTree) Parent(id int) (Bucket, bool) {
	for _, bucket := range m.Buckets {
		if !bucket.Shadow() && slices.ContainsFunc(bucket.Items, func(item BucketItem) bool { return item.ID == id }) {
			return bucket, true
		}
	}
	return Bucket{}, false
}
