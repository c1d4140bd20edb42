package ceph

import (
	"context"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// MDS states that corvid tells apart.
const (
	MDSActive        = "up:active"
	MDSStandbyReplay = "up:standby-replay"
	MDSStandby       = "up:standby"
)

// FSMap is the cluster's filesystems and its idle MDSs.
type FSMap struct {
	Filesystems []Filesystem
	Standbys    []MDS
}

// Filesystem is one filesystem's MDS map.
type Filesystem struct {
	Name         string `json:"fs_name"`
	MetadataPool int    `json:"metadata_pool"`
	DataPools    []int  `json:"data_pools"`
	MaxMDS       int    `json:"max_mds"`
	// Ranks includes those that are stopping or have no daemon.
	Ranks          []int `json:"in"`
	StandbysWanted int   `json:"standby_count_wanted"`
	Flags          struct {
		Joinable      bool `json:"joinable"`
		StandbyReplay bool `json:"allow_standby_replay"`
	} `json:"flags_state"`
	Daemons map[string]MDS `json:"info"`

	// ID is never used again for another filesystem of the cluster.
	ID int `json:"-"`
	// Mirroring is nil unless it is enabled.
	Mirroring *FSMirroring `json:"-"`
}

// MDS is a daemon that the mons know.
type MDS struct {
	Name  string `json:"name"`
	GID   int64  `json:"gid"`
	Rank  int    `json:"rank"`
	State string `json:"state"`
}

// HoldsRank reports whether clients depend on the daemon.
func (m MDS) HoldsRank() bool { return m.State != MDSStandby && m.State != MDSStandbyReplay }

// Count returns how many of the filesystem's daemons are in a state.
func (f Filesystem) Count(state string) int {
	n := 0
	for _, mds := range f.Daemons {
		if mds.State == state {
			n++
		}
	}
	return n
}

// UsesPool reports whether the pool holds the filesystem's metadata or data.
func (f Filesystem) UsesPool(id int) bool {
	return f.MetadataPool == id || slices.Contains(f.DataPools, id)
}

// Filesystem finds a filesystem by name.
func (m FSMap) Filesystem(name string) (Filesystem, bool) {
	return sliceutil.Find(m.Filesystems, func(fs Filesystem) bool { return fs.Name == name })
}

// MDS finds a daemon by name, whichever filesystem it serves.
func (m FSMap) MDS(name string) (MDS, bool) {
	all := slices.Clone(m.Standbys)
	for _, fs := range m.Filesystems {
		all = slices.AppendSeq(all, maps.Values(fs.Daemons))
	}
	return sliceutil.Find(all, func(mds MDS) bool { return mds.Name == name })
}

// FSMap reads the filesystem map.
func (c *Client) FSMap(ctx context.Context) (FSMap, error) {
	reply, err := query[struct {
		Standbys    []MDS `json:"standbys"`
		Filesystems []struct {
			ID        int          `json:"id"`
			Map       Filesystem   `json:"mdsmap"`
			Mirroring *FSMirroring `json:"mirror_info"`
		} `json:"filesystems"`
	}](ctx, c, "fs dump", nil)
	m := FSMap{Standbys: reply.Standbys}
	for _, fs := range reply.Filesystems {
		fs.Map.ID, fs.Map.Mirroring = fs.ID, fs.Mirroring
		m.Filesystems = append(m.Filesystems, fs.Map)
	}
	return m, err
}

// CreateFilesystem makes a filesystem. It is never forced, so Ceph refuses a metadata pool that holds objects.
func (c *Client) CreateFilesystem(ctx context.Context, name, metadataPool, dataPool string) error {
	return c.do(ctx, "fs new", args{"fs_name": name, "metadata": metadataPool, "data": dataPool})
}

// AddDataPool lets a filesystem store files in one more pool.
func (c *Client) AddDataPool(ctx context.Context, fs, pool string) error {
	return c.do(ctx, "fs add_data_pool", args{"fs_name": fs, "pool": pool})
}

// SetFilesystem changes one setting, such as max_mds.
func (c *Client) SetFilesystem(ctx context.Context, fs, name, value string) error {
	return c.do(ctx, "fs set", args{"fs_name": fs, "var": name, "val": value})
}

// IsHeldByMDSHealth reports whether Ceph wants a change of max_mds confirmed, as it does from release 20 while an MDS of
// any filesystem has a health warning.
func IsHeldByMDSHealth(err error) bool {
	return IsDenied(err) && strings.Contains(err.Error(), "health warnings are present")
}

// ConfirmMaxMDS sets max_mds whatever the MDSs' health.
func (c *Client) ConfirmMaxMDS(ctx context.Context, fs string, ranks int) error {
	return c.do(ctx, "fs set", args{"fs_name": fs, "var": "max_mds", "val": strconv.Itoa(ranks), "yes_i_really_mean_it": true})
}

// RemoveFilesystem takes a filesystem down and forgets it. Its pools stay.
func (c *Client) RemoveFilesystem(ctx context.Context, fs string) error {
	if err := c.do(ctx, "fs fail", args{"fs_name": fs, "yes_i_really_mean_it": true}); err != nil && !IsNotFound(err) {
		return err
	}
	return c.do(ctx, "fs rm", args{"fs_name": fs, "yes_i_really_mean_it": true})
}

// Files is what a filesystem holds.
type Files struct {
	// Paths are those of its first files, of any type but directories. Snapshots are paths too.
	Paths, Snapshots []string
	// Count and Bytes are the MDSs' totals, which trail the writes by some seconds.
	Count, Bytes uint64
}

// mgrsOwn matches what the mgr's volumes module keeps for itself, and its trash.
var mgrsOwn = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^/volumes/((_deleting|_index|_legacy)(/|$)|[_$][^/]*\.meta$)`)
})

// StoredFiles returns what users keep in a filesystem. It asks the MDSs, since only they know of a file that is
// empty or not yet flushed.
func (c *Client) StoredFiles(ctx context.Context, fs string) (Files, error) {
	objects, err := c.objects()
	if err != nil {
		return Files{}, err
	}
	return objects.SurveyFiles(ctx, fs, listLimit, func(path string) bool { return !mgrsOwn().MatchString(path) })
}

// SubvolumeGroups lists a filesystem's groups. The mgr mounts the filesystem for this, so an MDS must be active.
func (c *Client) SubvolumeGroups(ctx context.Context, fs string) ([]string, error) {
	groups, err := c.volumeNames(ctx, "fs subvolumegroup ls", args{"vol_name": fs})
	// Some releases list the mgr's own directories.
	return slices.DeleteFunc(groups, func(group string) bool {
		return slices.Contains([]string{"_nogroup", "_index", "_legacy", "_deleting"}, group)
	}), err
}

// Subvolumes lists the subvolumes of a group, or with no group those outside any.
func (c *Client) Subvolumes(ctx context.Context, fs, group string) ([]string, error) {
	a := args{"vol_name": fs}
	if group != "" {
		a["group_name"] = group
	}
	return c.volumeNames(ctx, "fs subvolume ls", a)
}

// CreateSubvolumeGroup makes a group.
func (c *Client) CreateSubvolumeGroup(ctx context.Context, fs, group string) error {
	return c.tellMgr(ctx, "fs subvolumegroup create", args{"vol_name": fs, "group_name": group}, nil)
}

func (c *Client) volumeNames(ctx context.Context, prefix string, a args) ([]string, error) {
	entries, err := queryMgr[[]struct{ Name string }](ctx, c, prefix, a)
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name)
	}
	slices.Sort(names)
	return names, err
}
