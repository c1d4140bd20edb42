package ceph

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
)

// Versions counts running daemons by type ("mon", "osd", ..., "overall") and then by version banner.
type Versions map[string]map[string]int

// Overall is the type in Versions that sums the others.
const Overall = "overall"

// Of returns the distinct versions that daemons of a type run, oldest first.
// A banner with no version in it, as a development build has, is the zero Version.
func (v Versions) Of(daemonType string) []Version {
	distinct := map[Version]bool{}
	for banner := range v[daemonType] {
		distinct[versionOrZero(banner)] = true
	}
	return slices.SortedFunc(maps.Keys(distinct), Version.Compare)
}

// Count returns how many daemons of a type run a version.
func (v Versions) Count(daemonType string, version Version) int {
	total := 0
	for banner, count := range v[daemonType] {
		if versionOrZero(banner) == version {
			total += count
		}
	}
	return total
}

func versionOrZero(banner string) Version {
	version, err := ParseVersion(banner)
	if err != nil {
		return Version{}
	}
	return version
}

// Versions reads which versions are running. OSDs that are down are not counted.
func (c *Client) Versions(ctx context.Context) (Versions, error) {
	return query[Versions](ctx, c, "versions", nil)
}

// DaemonVersions returns, by daemon id, the version with which each "mon", "mgr", "osd" or "mds" last
// started. A daemon that is down may be listed; one that never started is not.
func (c *Client) DaemonVersions(ctx context.Context, daemonType string) (map[string]Version, error) {
	if !slices.Contains([]string{"mon", "mgr", "osd", "mds"}, daemonType) {
		return nil, fmt.Errorf("the mons keep no metadata for daemons of type %q", daemonType)
	}
	daemons, err := query[[]struct {
		ID      *int   `json:"id"`
		Name    string `json:"name"`
		Version string `json:"ceph_version"`
	}](ctx, c, daemonType+" metadata", nil)
	if err != nil {
		return nil, err
	}
	versions := make(map[string]Version, len(daemons))
	for _, daemon := range daemons {
		if daemon.ID != nil {
			daemon.Name = strconv.Itoa(*daemon.ID)
		}
		if daemon.Version != "" {
			versions[daemon.Name] = versionOrZero(daemon.Version)
		}
	}
	return versions, nil
}
