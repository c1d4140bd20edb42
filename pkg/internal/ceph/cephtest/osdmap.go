package cephtest

import (
	"maps"
	"slices"
	"strconv"
	"syscall"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
)

// OSDMap is the OSDs, pools and flags. Any change to it raises its epoch.
type OSDMap struct {
	Epoch             int `json:"-"`
	OSDs              map[int]*OSD
	Pools             map[string]*Pool
	LastPoolID        int
	Flags             map[string]bool
	BucketFlags       map[string][]string
	CrushVersion      int
	FullRatio         float64
	BackfillFullRatio float64
	NearFullRatio     float64
	RequireOSDRelease string
	MinCompatClient   string
	StretchMode       bool
	DeadZone          string `json:",omitempty"` // set in degraded stretch mode
}

// OSD is one entry of the OSD map. Up and UpFrom follow from its daemon, and so does Location if unset.
type OSD struct {
	UUID       string
	Up, In     bool
	UpFrom     int
	Destroyed  bool
	Weightless bool // it holds no placement group
	Location   map[string]string
	DB, WAL    string // the metadata devices that it last booted with, which a test sets
	Fullness   string // nearfull, backfillfull or full, which a test sets

	gid     uint64
	renewed bool // it has taken a destroyed id, and has not booted since
}

// Pool is one pool of the OSD map.
type Pool struct {
	ceph.Pool
	FailureDomain string // host if empty
}

func newOSDMap() OSDMap {
	return OSDMap{
		OSDs: map[int]*OSD{}, Pools: map[string]*Pool{}, BucketFlags: map[string][]string{}, CrushVersion: 1,
		Flags:     map[string]bool{"pglog_hardlimit": true, "purged_snapdirs": true, "recovery_deletes": true, "sortbitwise": true},
		FullRatio: float64(float32(0.95)), BackfillFullRatio: float64(float32(0.9)), NearFullRatio: float64(float32(0.85)),
		MinCompatClient: "luminous",
	}
}

func init() {
	register("osd dump", handler{run: osdDump})
	register("osd stat", handler{run: func(s *State, _ request) (any, error) { return object{"epoch": s.OSDMap.Epoch}, nil }})
	register("osd require-osd-release", handler{write: true, run: requireOSDRelease})
}

// AddOSD returns the id of the OSD with a UUID, giving a new one the lowest free id as `osd new` does.
func (s *State) AddOSD(uuid string) int {
	for id, osd := range s.OSDMap.OSDs {
		if osd.UUID == uuid {
			return id
		}
	}
	id := 0
	for s.OSDMap.OSDs[id] != nil {
		id++
	}
	s.OSDMap.OSDs[id] = &OSD{UUID: uuid, In: true}
	delete(s.metadata, "osd."+strconv.Itoa(id))
	return id
}

// AddPool makes a replicated pool of 32 placement groups.
func (s *State) AddPool(name string, size int) *Pool {
	s.OSDMap.LastPoolID++
	pool := &Pool{Pool: ceph.Pool{ID: s.OSDMap.LastPoolID, Name: name, Size: size, MinSize: size - size/2, PGNum: 32}}
	s.OSDMap.Pools[name] = pool
	return pool
}

func (s *State) osdIDs() []int { return slices.Sorted(maps.Keys(s.OSDMap.OSDs)) }

func (s *State) settleOSDs() {
	up := 0
	for id, osd := range s.OSDMap.OSDs {
		d := s.Daemons["osd."+strconv.Itoa(id)]
		osd.Up = d != nil && d.GID != 0 && !osd.Destroyed && (d.UUID == "" || d.UUID == osd.UUID) &&
			d.Version.Major >= ceph.ReleaseMajor(s.OSDMap.RequireOSDRelease)
		if !osd.Up {
			continue
		}
		up++
		// An OSD that boots on another host takes its CRUSH entry along.
		moved := osd.gid != 0 && osd.gid != d.GID && osd.Location["host"] != d.Location["host"]
		if osd.gid != d.GID {
			osd.gid, osd.UpFrom, osd.renewed = d.GID, s.OSDMap.Epoch+1, false
		}
		if (osd.Location == nil || moved) && d.Location != nil {
			osd.Location = d.Location
			s.OSDMap.CrushVersion++
		}
	}
	// A mgr makes its own pool once there are enough OSDs. The real one has a single placement group;
	// this one has more, so that every OSD matters to ok-to-stop.
	if size := s.defaultPoolSize(); s.MgrMap.Active != "" && up >= size && s.OSDMap.Pools[".mgr"] == nil {
		s.AddPool(".mgr", size).Applications = []string{"mgr"}
	}
	s.settlePools()
}

func (s *State) defaultPoolSize() int {
	if size, err := strconv.Atoi(s.Config["global"]["osd_pool_default_size"]); err == nil && size > 0 {
		return size
	}
	return 3
}

func (o *OSD) states() []string {
	return enabled(map[string]bool{"exists": true, "up": o.Up, "new": o.isNew(), "destroyed": o.Destroyed, o.Fullness: o.Fullness != ""})
}

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}

func osdDump(s *State, _ request) (any, error) {
	m := s.OSDMap
	osds, pools := []object{}, []object{}
	for _, id := range s.osdIDs() {
		o := m.OSDs[id]
		osds = append(osds, object{"osd": id, "uuid": o.UUID, "up": bit(o.Up), "in": bit(o.In), "up_from": o.UpFrom, "state": o.states()})
	}
	for _, p := range slices.SortedFunc(maps.Values(m.Pools), func(a, b *Pool) int { return a.ID - b.ID }) {
		applications := object{}
		for _, name := range p.Applications {
			applications[name] = object{}
		}
		pools = append(pools, object{
			"pool": p.ID, "pool_name": p.Name, "type": 1 + 2*bit(p.Erasure), "size": p.Size, "min_size": p.MinSize,
			"crush_rule": p.CrushRule, "pg_num": p.PGNum, "erasure_code_profile": p.ErasureCodeProfile,
			"application_metadata": applications, "quota_max_bytes": p.MaxBytes, "quota_max_objects": p.MaxObjects,
			"flags_names": p.flags(), "pg_autoscale_mode": map[bool]string{true: "off", false: "on"}[p.FixedPGs],
		})
	}
	blocked, ranges := s.blocklists()
	return object{
		"blocklist": blocked, "range_blocklist": ranges,
		"epoch": m.Epoch, "fsid": s.FSID, "osds": osds, "pools": pools, "flags_set": enabled(m.Flags), "crush_node_flags": m.BucketFlags,
		"crush_version": m.CrushVersion, "full_ratio": m.FullRatio, "backfillfull_ratio": m.BackfillFullRatio,
		"nearfull_ratio":      m.NearFullRatio,
		"require_osd_release": m.RequireOSDRelease, "require_min_compat_client": m.MinCompatClient,
		"stretch_mode": object{"stretch_mode_enabled": m.StretchMode, "degraded_stretch_mode": bit(m.DeadZone != "")},
	}, nil
}

func requireOSDRelease(s *State, r request) (any, error) {
	release := r.text("release")
	major := ceph.ReleaseMajor(release)
	switch {
	case major == 0:
		return nil, r.fail(syscall.EINVAL, "unrecognized release %s", release)
	case release == s.OSDMap.RequireOSDRelease:
		return nil, nil
	case major < ceph.ReleaseMajor(s.OSDMap.RequireOSDRelease):
		return nil, r.fail(syscall.EPERM, "require_osd_release cannot be lowered once it has been set")
	case major > s.MonMap.MinRelease:
		return nil, r.fail(syscall.EPERM, "not all mons are %s", release)
	}
	for id, osd := range s.OSDMap.OSDs {
		if osd.Up && s.metadata["osd."+strconv.Itoa(id)].Major < major {
			return nil, r.fail(syscall.EPERM, "not all up OSDs have the features of %s", release)
		}
	}
	s.OSDMap.RequireOSDRelease = release
	return nil, nil
}
