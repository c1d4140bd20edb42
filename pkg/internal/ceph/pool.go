package ceph

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// PoolDetail is what `osd pool ls detail` says of a pool.
type PoolDetail struct {
	ID                 int    `json:"pool_id"`
	Name               string `json:"pool_name"`
	Type               int    `json:"type"`
	Size               int    `json:"size"`
	CrushRule          int    `json:"crush_rule"`
	ErasureCodeProfile string `json:"erasure_code_profile"`
	MaxBytes           uint64 `json:"quota_max_bytes"`
	MaxObjects         uint64 `json:"quota_max_objects"`
	Flags              string `json:"flags_names"`
	Snapshots          []struct {
		Name string `json:"name"`
	} `json:"pool_snaps"`
	ApplicationMetadata map[string]map[string]string `json:"application_metadata"`
}

// Pool and rule types, as Ceph numbers them.
const (
	TypeReplicated = 1
	TypeErasure    = 3
)

// Erasure reports whether the pool is erasure-coded.
func (p PoolDetail) Erasure() bool { return p.Type == TypeErasure }

// AtQuota reports whether the pool takes no more writes because of a quota.
func (p PoolDetail) AtQuota() bool { return slices.Contains(strings.Split(p.Flags, ","), "full_quota") }

// Applications returns the pool's application tags, sorted.
func (p PoolDetail) Applications() []string { return slices.Sorted(maps.Keys(p.ApplicationMetadata)) }

// PoolDetails returns every pool, by name.
func (c *Client) PoolDetails(ctx context.Context) (map[string]PoolDetail, error) {
	pools, err := query[[]PoolDetail](ctx, c, "osd pool ls", args{"detail": "detail"})
	byName := make(map[string]PoolDetail, len(pools))
	for _, pool := range pools {
		byName[pool.Name] = pool
	}
	return byName, err
}

// NewPool describes a pool to create: replicated with a Size, or erasure-coded with a Profile.
type NewPool struct {
	Name, Rule, Profile string
	Size                int
	// PGs is both the first number of PGs and the autoscaler's floor. Zero leaves them to Ceph.
	PGs int
	// FixedPGs turns the autoscaler off.
	FixedPGs bool
}

// CreatePool makes a pool. One that exists is left as it is.
func (c *Client) CreatePool(ctx context.Context, pool NewPool) error {
	a := args{"pool": pool.Name, "pool_type": "replicated", "rule": pool.Rule, "size": pool.Size}
	if pool.Profile != "" {
		a = args{"pool": pool.Name, "pool_type": "erasure", "rule": pool.Rule, "erasure_code_profile": pool.Profile}
	}
	if pool.PGs > 0 {
		a["pg_num"], a["pg_num_min"] = pool.PGs, pool.PGs
	}
	if pool.FixedPGs {
		a["autoscale_mode"] = "off"
	}
	// Without this, Ceph answers with success and makes nothing.
	if strings.HasPrefix(pool.Name, ".") {
		a["yes_i_really_mean_it"] = true
	}
	return c.do(ctx, "osd pool create", a)
}

// DeletePool destroys a pool and its data. One that is gone is no error.
func (c *Client) DeletePool(ctx context.Context, name string) error {
	return c.do(ctx, "osd pool delete", args{"pool": name, "pool2": name, "yes_i_really_really_mean_it": true})
}

// PoolProperties returns a pool's properties as text. Options that are unset are left out.
func (c *Client) PoolProperties(ctx context.Context, pool string) (map[string]string, error) {
	raw, err := query[map[string]json.RawMessage](ctx, c, "osd pool get", args{"pool": pool, "var": "all"})
	properties := make(map[string]string, len(raw))
	for name, value := range raw {
		properties[name] = strings.Trim(string(value), `"`)
	}
	return properties, err
}

// SetPoolProperty changes one property of a pool. Ceph refuses a size of 1: see KeepOneCopy.
func (c *Client) SetPoolProperty(ctx context.Context, pool, name, value string) error {
	return c.do(ctx, "osd pool set", args{"pool": pool, "var": name, "val": value})
}

// KeepOneCopy drops all copies of a replicated pool but one.
func (c *Client) KeepOneCopy(ctx context.Context, pool string) error {
	return c.do(ctx, "osd pool set", args{"pool": pool, "var": "size", "val": "1", "yes_i_really_mean_it": true})
}

// SetPoolQuota sets max_bytes or max_objects. Zero lifts the limit.
func (c *Client) SetPoolQuota(ctx context.Context, pool, field string, limit uint64) error {
	return c.do(ctx, "osd pool set-quota", args{"pool": pool, "field": field, "val": strconv.FormatUint(limit, 10)})
}

// EnablePoolApplication tags a pool. Ceph refuses a second application.
func (c *Client) EnablePoolApplication(ctx context.Context, pool, application string) error {
	return c.do(ctx, "osd pool application enable", args{"pool": pool, "app": application})
}

// ErasureCodeProfile returns a profile. If there is none, the error satisfies IsNotFound.
func (c *Client) ErasureCodeProfile(ctx context.Context, name string) (map[string]string, error) {
	return query[map[string]string](ctx, c, "osd erasure-code-profile get", args{"name": name})
}

// CreateErasureCodeProfile makes a profile. Ceph refuses to change one that exists.
func (c *Client) CreateErasureCodeProfile(ctx context.Context, name string, profile map[string]string) error {
	var pairs []string
	for _, key := range slices.Sorted(maps.Keys(profile)) {
		pairs = append(pairs, key+"="+profile[key])
	}
	return c.do(ctx, "osd erasure-code-profile set", args{"name": name, "profile": pairs})
}

// RemoveErasureCodeProfile removes a profile. While a pool uses it, the error satisfies IsBusy.
func (c *Client) RemoveErasureCodeProfile(ctx context.Context, name string) error {
	return c.do(ctx, "osd erasure-code-profile rm", args{"name": name})
}
