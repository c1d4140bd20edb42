package ceph

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// The major releases that corvid runs.
const (
	Reef     = 18
	Squid    = 19
	Tentacle = 20
)

var releaseNames = map[int]string{
	12: "luminous", 13: "mimic", 14: "nautilus", 15: "octopus", 16: "pacific", 17: "quincy",
	Reef: "reef", Squid: "squid", Tentacle: "tentacle", 21: "umbrella",
}

// Version is a Ceph version. The zero value means unknown.
type Version struct{ Major, Minor, Patch, Build int }

const versionPattern = `(\d{1,4})\.(\d{1,4})\.(\d{1,4})(?:-(\d{1,9}))?(?:\D|$)`

var (
	versionBanner = regexp.MustCompile(`ceph version ` + versionPattern)
	bareVersion   = regexp.MustCompile(`^` + versionPattern)
)

// ParseVersion reads the output of `ceph --version`, or a bare version such as 20.2.4 or 20.2.4-0.
func ParseVersion(text string) (Version, error) {
	match := versionBanner.FindStringSubmatch(text)
	if match == nil {
		match = bareVersion.FindStringSubmatch(strings.TrimSpace(text))
	}
	if match == nil {
		return Version{}, fmt.Errorf("no Ceph version in %.80q", text)
	}
	var parts [4]int
	for i, digits := range match[1:] {
		number, err := strconv.Atoi(cmp.Or(digits, "0"))
		if err != nil {
			return Version{}, fmt.Errorf("version %q: %w", match[0], err)
		}
		parts[i] = number
	}
	return Version{parts[0], parts[1], parts[2], parts[3]}, nil
}

// String has the form 20.2.4-0, as in status and labels.
func (v Version) String() string {
	return fmt.Sprintf("%d.%d.%d-%d", v.Major, v.Minor, v.Patch, v.Build)
}

// MarshalText stores a version as its String.
func (v Version) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// UnmarshalText reads whatever ParseVersion does.
func (v *Version) UnmarshalText(text []byte) (err error) {
	*v, err = ParseVersion(string(text))
	return err
}

// IsZero reports whether the version is unknown.
func (v Version) IsZero() bool { return v == Version{} }

// Supported reports whether the release is one of those that corvid runs, Reef to Tentacle.
func (v Version) Supported() bool { return v.Major >= Reef && v.Major <= Tentacle }

// Compare returns -1, 0 or 1 as v is older than, the same as or newer than other.
func (v Version) Compare(other Version) int {
	return cmp.Or(cmp.Compare(v.Major, other.Major), cmp.Compare(v.Minor, other.Minor),
		cmp.Compare(v.Patch, other.Patch), cmp.Compare(v.Build, other.Build))
}

// AtLeast reports whether v is major.minor.patch or newer.
func (v Version) AtLeast(major, minor, patch int) bool {
	return v.Compare(Version{Major: major, Minor: minor, Patch: patch}) >= 0
}

// Release is the name of the major release, such as "tentacle", or "" if corvid does not know it.
func (v Version) Release() string { return releaseNames[v.Major] }

// ReleaseMajor returns the number of a named release, or 0 if corvid does not know it.
func ReleaseMajor(name string) int {
	for major, known := range releaseNames {
		if known == name {
			return major
		}
	}
	return 0
}

// SupportsAES256K reports whether this version can read keys of type aes256k.
func (v Version) SupportsAES256K() bool {
	return v.AtLeast(Tentacle, 2, 4) || v.Major == Squid && v.AtLeast(Squid, 2, 6)
}

// Supports reports whether this version can read keys of a type.
func (v Version) Supports(t KeyType) bool { return t == AES || t == AES256K && v.SupportsAES256K() }

// BestKeyType is the strongest key type that this version can read.
func (v Version) BestKeyType() KeyType {
	if v.SupportsAES256K() {
		return AES256K
	}
	return AES
}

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
