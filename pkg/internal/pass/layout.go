package pass

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
)

// Layout is where the CRUSH map lets each pool put its data. Passes share it, so nobody may change one.
type Layout struct {
	OSDs ceph.OSDMap
	Tree ceph.CrushTree
	// Short has the pools whose PGs can never be clean, by name.
	Short map[string]ceph.Placement
	// Overlaps has the pools that Ceph's autoscaler leaves alone, by root.
	Overlaps map[string][]string

	pools  map[string]int
	readAt time.Time
}

// Pool finds a pool by name.
func (l *Layout) Pool(name string) (pool ceph.Pool, found bool) {
	if at, found := l.pools[name]; found {
		return l.OSDs.Pools[at], true
	}
	return pool, false
}

// Unplaceable reports whether a pool has room for fewer copies than it needs to serve clients.
func (l *Layout) Unplaceable(name string) bool {
	pool, _ := l.Pool(name)
	placement, short := l.Short[name]
	return short && placement.Copies < pool.MinSize
}

// Layout returns that of the latest OSD map which this process has read. The cluster must be connected.
func (c *Cluster) Layout(ctx context.Context) (*Layout, error) {
	if known := c.Memory.layout.Load(); known != nil && !known.readAt.Before(c.View.At) && known.OSDs.Epoch >= c.View.OSDs.Epoch {
		return known, nil
	}
	return c.layoutOf(ctx, c.View.OSDs, c.View.At)
}

// LiveLayout is Layout for a caller that may have just changed a pool.
func (c *Cluster) LiveLayout(ctx context.Context) (*Layout, error) {
	began := time.Now()
	osds, err := c.Ceph.OSDMap(ctx)
	if err != nil {
		return nil, err
	}
	return c.layoutOf(ctx, osds, began)
}

// CrushTree returns the CRUSH map that goes with an OSD map, which is read again only when it has changed.
func (c *Cluster) CrushTree(ctx context.Context, osds ceph.OSDMap) (ceph.CrushTree, error) {
	known := c.Memory.crush.Load()
	if known != nil && known.version == osds.CrushVersion &&
		!slices.ContainsFunc(osds.Pools, func(pool ceph.Pool) bool { return known.Steps(pool.CrushRule) == nil }) {
		return known.CrushTree, nil
	}
	// A new version starts several lanes at once.
	tree, err, _ := c.Memory.crushReads.Do(strconv.Itoa(osds.CrushVersion), func() (any, error) {
		tree, err := c.Ceph.CrushTree(ctx)
		if err == nil {
			c.Memory.crush.Store(&crushReading{tree, osds.CrushVersion})
		}
		return tree, err
	})
	return tree.(ceph.CrushTree), err
}

type crushReading struct {
	ceph.CrushTree
	version int
}

func (c *Cluster) layoutOf(ctx context.Context, osds ceph.OSDMap, readAt time.Time) (*Layout, error) {
	known := c.Memory.layout.Load()
	if known != nil && known.OSDs.Epoch == osds.Epoch {
		return known, nil
	}
	tree, err := c.CrushTree(ctx, osds)
	if err != nil {
		return nil, err
	}
	l := &Layout{
		OSDs: osds, Tree: tree, Short: map[string]ceph.Placement{}, Overlaps: tree.Overlaps(osds.Pools),
		pools: make(map[string]int, len(osds.Pools)), readAt: readAt,
	}
	// Most pools have a rule of their own, and few shapes between them.
	byShape := map[string]ceph.Placement{}
	for at, pool := range osds.Pools {
		shape := fmt.Sprint(tree.Steps(pool.CrushRule), pool.Size)
		if _, placed := byShape[shape]; !placed {
			byShape[shape] = tree.PlacePool(pool, osds)
		}
		if l.pools[pool.Name] = at; byShape[shape].Short() {
			l.Short[pool.Name] = byShape[shape]
		}
	}
	c.Memory.layout.CompareAndSwap(known, l)
	return l, nil
}

// NeverClean names the pools for whose PGs it is no use waiting, with the way out. It is "" if there are none, or that is unknown.
func (c *Cluster) NeverClean(ctx context.Context) string {
	if c.View == nil {
		return ""
	}
	layout, err := c.Layout(ctx)
	if err != nil || len(layout.Short) == 0 {
		return ""
	}
	var pools []string
	for _, name := range slices.Sorted(maps.Keys(layout.Short)) {
		pools = append(pools, fmt.Sprintf("pool %s %s", name, layout.Short[name]))
	}
	const shown = 3
	if len(pools) > shown {
		pools = append(pools[:shown], fmt.Sprintf("%d more pools are short too", len(pools)-shown))
	}
	return "Some PGs can never be clean: " + strings.Join(pools, "; ") +
		". Add OSDs, bring back those that are out, or ask for fewer copies"
}

// NamingShortPools adds NeverClean to a report that waits for clean PGs.
func (c *Cluster) NamingShortPools(ctx context.Context, report Report) Report {
	if never := c.NeverClean(ctx); never != "" {
		report.Message += ". " + never
	}
	return report
}

// recent is an answer of Ceph's that many passes need, and that none can do without for long.
type recent[T any] struct{ latest atomic.Pointer[answer[T]] }

type answer[T any] struct {
	value T
	at    time.Time
}

// get keeps the last answer through a failure, since figures that are missing must hold nothing up.
func (r *recent[T]) get(ctx context.Context, c *Cluster, maxAge time.Duration, ask func(context.Context) (T, error)) T {
	var next answer[T]
	if last := r.latest.Load(); last != nil && time.Since(last.at) < maxAge {
		return last.value
	} else if last != nil {
		next = *last
	}
	if value, err := ask(ctx); err != nil {
		c.Log.WithError(err).Debug("Ceph gave no figures for its pools")
	} else {
		next.value = value
	}
	next.at = time.Now()
	r.latest.Store(&next)
	return next.value
}

// PoolUsages returns what each pool stored a few seconds ago, by name.
func (c *Cluster) PoolUsages(ctx context.Context) map[string]ceph.Usage {
	return c.Memory.usages.get(ctx, c, 5*time.Second, c.Ceph.PoolUsages)
}

// inactivity is what successive lists of inactive PGs have shown.
type inactivity struct {
	// since is when each PG was first listed.
	since map[string]time.Time
	pools map[int]bool
}

// HasInactivePGs reports whether some of a pool's PGs serve no client, other than by peering for a moment.
func (c *Cluster) HasInactivePGs(ctx context.Context, pool int) bool {
	last := c.Memory.inactive.latest.Load()
	if _, raised := c.View.Health.Checks[ceph.CheckPGAvailability]; !raised || c.View.PGs.Serving() {
		if last == nil || !last.at.IsZero() {
			c.Memory.inactive.latest.Store(&answer[inactivity]{})
		}
		return false
	}
	return c.Memory.inactive.get(ctx, c, 15*time.Second, func(ctx context.Context) (inactivity, error) {
		pgs, err := c.Ceph.InactivePGs(ctx)
		next := inactivity{since: map[string]time.Time{}, pools: map[int]bool{}}
		// The view hides the check while peering is all that is wrong and has just begun, so here it has lasted.
		lasted := !slices.ContainsFunc(pgs, func(pg ceph.InactivePG) bool { return !ceph.IsPeering(pg.State) })
		for _, pg := range pgs {
			// A new process takes Ceph's word, so that a restart calls no broken pool Ready.
			var since time.Time
			if last != nil {
				var listed bool
				if since, listed = last.value.since[pg.ID]; !listed {
					since = time.Now()
				}
			}
			if next.since[pg.ID] = since; lasted || !ceph.IsPeering(pg.State) || time.Since(since) >= ceph.PeeringGrace/2 {
				next.pools[pg.Pool()] = true
			}
		}
		return next, err
	}).pools[pool]
}
