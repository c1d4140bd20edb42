package ceph

import (
	"context"
	"maps"
	"reflect"
	"slices"
	"time"
)

const (
	// versionsMaxAge is how long versions are trusted while no map moves.
	versionsMaxAge = 30 * time.Second
	// versionsSettle is how long after a map moved they are read at every poll: a daemon's
	// metadata is stored a moment after the map that shows it.
	versionsSettle = 10 * time.Second
)

// View is one reading of a cluster. Successive views share memory, so nobody may change one.
type View struct {
	At       time.Time // when the reading began
	FSID     string
	Quorum   Quorum
	Mgr      MgrMap
	OSDs     OSDMap
	FSEpoch  int // moves when a filesystem or an MDS changes
	PGs      PGs
	Health   Health
	Capacity Capacity
	Versions Versions
	// Peering means that the only PGs which serve no client are peering, and that this began less than PeeringGrace ago.
	Peering bool

	movedAt, versionsAt, servedAt time.Time
	warnings                      warningHistory
}

// Capacity is raw space in bytes.
type Capacity struct{ Total, Used, Available uint64 }

type epochReply struct {
	Epoch int `json:"epoch"`
}

type statusReply struct {
	FSID          string      `json:"fsid"`
	Health        healthReply `json:"health"`
	ElectionEpoch int         `json:"election_epoch"`
	MonMap        epochReply  `json:"monmap"`
	OSDMap        epochReply  `json:"osdmap"`
	FSMap         epochReply  `json:"fsmap"`
	MgrMap        struct {
		Available bool `json:"available"`
	} `json:"mgrmap"`
	PGMap struct {
		Count     int    `json:"num_pgs"`
		Total     uint64 `json:"bytes_total"`
		Used      uint64 `json:"bytes_used"`
		Available uint64 `json:"bytes_avail"`
		States    []struct {
			Name  string `json:"state_name"`
			Count int    `json:"count"`
		} `json:"pgs_by_state"`
	} `json:"pgmap"`
}

func (c *Client) status(ctx context.Context) (statusReply, error) {
	return query[statusReply](ctx, c, "status", nil)
}

func (r statusReply) pgs() PGs {
	pgs := PGs{Total: r.PGMap.Count, States: map[string]int{}, Stale: !r.MgrMap.Available}
	for _, state := range r.PGMap.States {
		pgs.States[state.Name] += state.Count
	}
	return pgs
}

// Observe reads the cluster. It takes from previous, which may be nil, the maps whose epochs have not
// moved, so at rest it costs two small commands. The mons answer all of it: no mgr is needed.
func (c *Client) Observe(ctx context.Context, previous *View) (*View, error) {
	began := time.Now()
	status, err := c.status(ctx)
	if err != nil {
		return nil, err
	}
	var v View
	if previous != nil && previous.FSID == status.FSID {
		v = *previous
	}
	v.At, v.FSID, v.PGs = began, status.FSID, status.pgs()
	v.Capacity = Capacity{Total: status.PGMap.Total, Used: status.PGMap.Used, Available: status.PGMap.Available}
	if v.Health, err = status.Health.health(); err != nil {
		return nil, err
	}
	v.notePeering(previous)
	v.warnings = v.warnings.steady(&v.Health, began)
	if err := c.refreshMaps(ctx, &v, status); err != nil {
		return nil, err
	}
	if began.Sub(v.movedAt) < versionsSettle || began.Sub(v.versionsAt) >= versionsMaxAge {
		if v.Versions, err = c.Versions(ctx); err != nil {
			return nil, err
		}
		v.versionsAt = began
	}
	return &v, nil
}

func (c *Client) refreshMaps(ctx context.Context, v *View, status statusReply) error {
	mgr, err := c.mgrStat(ctx)
	if err != nil {
		return err
	}
	first := v.movedAt.IsZero()
	if first || v.Quorum.Epoch != status.MonMap.Epoch || v.Quorum.ElectionEpoch != status.ElectionEpoch {
		v.movedAt = v.At
		if v.Quorum, err = c.Quorum(ctx); err != nil {
			return err
		}
	}
	if first || v.Mgr.Epoch != mgr.Epoch {
		v.movedAt = v.At
		if v.Mgr, err = c.MgrMap(ctx); err != nil {
			return err
		}
	}
	if first || v.OSDs.Epoch != status.OSDMap.Epoch {
		v.movedAt = v.At
		if v.OSDs, err = c.OSDMap(ctx); err != nil {
			return err
		}
	}
	if v.FSEpoch != status.FSMap.Epoch {
		v.movedAt, v.FSEpoch = v.At, status.FSMap.Epoch
	}
	return nil
}

// Differs reports whether something that an orchestrator acts on has moved. Time, capacity, scrubbing,
// counts within a PG state or a health message, and epochs that changed nothing we read do not count.
func (v *View) Differs(previous *View) bool {
	if v == nil || previous == nil {
		return v != previous
	}
	were, are := v.OSDs.OSDsChangedSince(previous.OSDs)
	return len(were)+len(are) > 0 || v.FSID != previous.FSID || v.FSEpoch != previous.FSEpoch ||
		!reflect.DeepEqual(v.Quorum, previous.Quorum) ||
		!reflect.DeepEqual(v.Mgr.significant(), previous.Mgr.significant()) ||
		!reflect.DeepEqual(v.OSDs.significant(), previous.OSDs.significant()) ||
		!reflect.DeepEqual(v.Versions, previous.Versions) ||
		v.Peering != previous.Peering || v.PGs.Stale != previous.PGs.Stale || !maps.Equal(v.PGs.kinds(), previous.PGs.kinds()) ||
		!v.Health.sameChecks(previous.Health)
}

func (m MgrMap) significant() MgrMap {
	m.Epoch = 0
	return m
}

// significant leaves out the OSDs too, which have a quicker comparison.
func (m OSDMap) significant() OSDMap {
	m.Epoch, m.OSDs, m.Pools = 0, nil, slices.Clone(m.Pools)
	for i := range m.Pools {
		m.Pools[i].PGNum = 0 // the autoscaler moves it in many small steps
	}
	return m
}

func (h Health) sameChecks(other Health) bool {
	return h.Status == other.Status && slices.Equal(h.Muted, other.Muted) &&
		maps.EqualFunc(h.Checks, other.Checks, func(a, b HealthCheck) bool { return a.Severity == b.Severity })
}
