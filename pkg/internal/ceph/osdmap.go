package ceph

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// OSDMap is the cluster's OSDs, pools and flags.
type OSDMap struct {
	Epoch             int
	OSDs              []OSD  // by id
	Pools             []Pool // by id
	Flags             []string
	BucketFlags       map[string][]string // CRUSH bucket to its flags, such as noout
	CrushVersion      int
	FullRatio         float64 // the ratios are float32 in Ceph: compare with a tolerance
	BackfillFullRatio float64
	NearFullRatio     float64
	RequireOSDRelease string
	MinCompatClient   string // require_min_compat_client
	StretchMode       bool
	StretchDegraded   bool
}

// OSD is one entry of the OSD map.
type OSD struct {
	ID     int
	UUID   string
	Up, In bool
	UpFrom int      // the epoch at which it last booted; 0 if it never has
	State  []string // such as exists, up, new, destroyed, noout
}

// Destroyed reports whether the OSD's id is kept for a replacement.
func (o OSD) Destroyed() bool { return slices.Contains(o.State, "destroyed") }

// Pool is one pool of the OSD map.
type Pool struct {
	ID                 int
	Name               string
	Erasure            bool
	Size, MinSize      int
	CrushRule          int
	PGNum              int
	ErasureCodeProfile string
	Applications       []string // sorted
	// MaxBytes and MaxObjects are quotas, or 0.
	MaxBytes, MaxObjects uint64
	// Full means that writes have stopped, for a quota or a full OSD.
	Full, AtQuota, NearFull bool
	// FixedPGs is set if the autoscaler is off.
	FixedPGs bool
}

// OSD finds an OSD by id.
func (m OSDMap) OSD(id int) (OSD, bool) {
	return sliceutil.Find(m.OSDs, func(osd OSD) bool { return osd.ID == id })
}

// OSDsChangedSince returns the earlier and the present entries of the OSDs that differ between two maps.
func (m OSDMap) OSDsChangedSince(earlier OSDMap) (were, are []OSD) {
	return sliceutil.Changes(earlier.OSDs, m.OSDs, func(a, b OSD) int { return a.ID - b.ID }, func(a, b *OSD) bool {
		return a.ID == b.ID && a.UUID == b.UUID && a.Up == b.Up && a.In == b.In && a.UpFrom == b.UpFrom && slices.Equal(a.State, b.State)
	})
}

// Pool finds a pool by name.
func (m OSDMap) Pool(name string) (Pool, bool) {
	return sliceutil.Find(m.Pools, func(pool Pool) bool { return pool.Name == name })
}

type osdMapReply struct {
	Epoch             int                 `json:"epoch"`
	Flags             []string            `json:"flags_set"`
	BucketFlags       map[string][]string `json:"crush_node_flags"`
	CrushVersion      int                 `json:"crush_version"`
	FullRatio         float64             `json:"full_ratio"`
	BackfillFullRatio float64             `json:"backfillfull_ratio"`
	NearFullRatio     float64             `json:"nearfull_ratio"`
	RequireOSDRelease string              `json:"require_osd_release"`
	MinCompatClient   string              `json:"require_min_compat_client"`
	Stretch           struct {
		Enabled  bool `json:"stretch_mode_enabled"`
		Degraded int  `json:"degraded_stretch_mode"`
	} `json:"stretch_mode"`
	OSDs  []osdReply `json:"osds"`
	Pools []struct {
		ID           int                 `json:"pool"`
		Name         string              `json:"pool_name"`
		Type         int                 `json:"type"`
		Size         int                 `json:"size"`
		MinSize      int                 `json:"min_size"`
		CrushRule    int                 `json:"crush_rule"`
		PGNum        int                 `json:"pg_num"`
		Profile      string              `json:"erasure_code_profile"`
		Applications map[string]struct{} `json:"application_metadata"`
		MaxBytes     uint64              `json:"quota_max_bytes"`
		MaxObjects   uint64              `json:"quota_max_objects"`
		Flags        string              `json:"flags_names"`
		Autoscale    string              `json:"pg_autoscale_mode"`
	} `json:"pools"`
}

type osdReply struct {
	ID     int      `json:"osd"`
	UUID   string   `json:"uuid"`
	Up     int      `json:"up"`
	In     int      `json:"in"`
	UpFrom int      `json:"up_from"`
	State  []string `json:"state"`
}

// decodeOSDMap is given the OSDs that have been taken out of the text.
func decodeOSDMap(text []byte, osds []osdReply) (OSDMap, error) {
	r, err := decode[osdMapReply]("osd dump", text)
	if err != nil {
		return OSDMap{}, err
	}
	if r.OSDs == nil || r.Pools == nil { // an odd reply must not read as a cluster with no data
		return OSDMap{}, errors.New("the reply to ceph osd dump lacks its list of OSDs or of pools")
	}
	m := OSDMap{
		Epoch: r.Epoch, Flags: r.Flags, BucketFlags: r.BucketFlags, CrushVersion: r.CrushVersion,
		FullRatio: r.FullRatio, BackfillFullRatio: r.BackfillFullRatio, NearFullRatio: r.NearFullRatio,
		RequireOSDRelease: r.RequireOSDRelease, MinCompatClient: r.MinCompatClient,
		StretchMode: r.Stretch.Enabled, StretchDegraded: r.Stretch.Degraded != 0,
	}
	m.OSDs = slices.Grow(m.OSDs, len(osds)+len(r.OSDs))
	for _, o := range append(osds, r.OSDs...) {
		m.OSDs = append(m.OSDs, OSD{ID: o.ID, UUID: o.UUID, Up: o.Up != 0, In: o.In != 0, UpFrom: o.UpFrom, State: o.State})
	}
	m.OSDs = slices.Clip(m.OSDs)
	for _, p := range r.Pools {
		flagged := func(flag string) bool { return slices.Contains(strings.Split(p.Flags, ","), flag) }
		m.Pools = append(m.Pools, Pool{
			ID: p.ID, Name: p.Name, Erasure: p.Type == TypeErasure, Size: p.Size, MinSize: p.MinSize, CrushRule: p.CrushRule,
			PGNum: p.PGNum, ErasureCodeProfile: p.Profile, Applications: slices.Sorted(maps.Keys(p.Applications)),
			MaxBytes: p.MaxBytes, MaxObjects: p.MaxObjects, FixedPGs: p.Autoscale == "off",
			Full: flagged("full"), AtQuota: flagged("full_quota"), NearFull: flagged("nearfull") || flagged("backfillfull"),
		})
	}
	return m, nil
}

// RequireOSDRelease bars OSDs older than the named release, for good. Ceph refuses while one is up.
func (c *Client) RequireOSDRelease(ctx context.Context, release string) error {
	return c.do(ctx, "osd require-osd-release", args{"release": release})
}

// SetNoout keeps the OSDs below a CRUSH bucket from being marked out when they are down.
func (c *Client) SetNoout(ctx context.Context, bucket string) error {
	return c.do(ctx, "osd set-group", args{"flags": "noout", "who": []string{bucket}})
}

// UnsetNoout undoes SetNoout. For a bucket that does not exist the error is one of IsInvalid.
func (c *Client) UnsetNoout(ctx context.Context, bucket string) error {
	return c.do(ctx, "osd unset-group", args{"flags": "noout", "who": []string{bucket}})
}

// Ratio names one of the OSD map's limits on how full an OSD may be.
type Ratio string

// The ratios, from lowest to highest.
const (
	NearFullRatio     Ratio = "nearfull"
	BackfillFullRatio Ratio = "backfillfull"
	FullRatio         Ratio = "full"
)

// SetRatio sets a limit, from 0 to 1.
func (c *Client) SetRatio(ctx context.Context, ratio Ratio, value float64) error {
	return c.do(ctx, "osd set-"+string(ratio)+"-ratio", args{"ratio": value})
}

// RequireClientRelease bars clients older than the named release. Ceph refuses while one is connected.
func (c *Client) RequireClientRelease(ctx context.Context, release string) error {
	return c.do(ctx, "osd set-require-min-compat-client", args{"version": release})
}

// OSDMetadataDevices returns where an OSD had its separate database and log when it last booted. A path is
// empty if there was no such device, and "unknown" if Ceph did not record it.
func (c *Client) OSDMetadataDevices(ctx context.Context, id int) (db, wal string, err error) {
	reply, err := query[struct {
		HasDB  string `json:"bluefs_dedicated_db"`
		HasWAL string `json:"bluefs_dedicated_wal"`
		DB     string `json:"bluefs_db_partition_path"`
		WAL    string `json:"bluefs_wal_partition_path"`
	}](ctx, c, "osd metadata", args{"id": id})
	if IsNotFound(err) {
		return "", "", nil
	}
	if reply.HasDB == "1" {
		db = cmp.Or(reply.DB, "unknown")
	}
	if reply.HasWAL == "1" {
		wal = cmp.Or(reply.WAL, "unknown")
	}
	return db, wal, err
}
