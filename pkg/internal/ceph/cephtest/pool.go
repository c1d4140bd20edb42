package cephtest

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
)

// PoolData is what a pool has beyond the OSD map's outline of it.
type PoolData struct {
	// Properties include the quotas max_bytes and max_objects.
	Properties map[string]string
	Snapshots  []string
	// Objects has each object's omap keys, by "namespace/name".
	Objects map[string][]string
	// Contents has those of them that were stored with Write.
	Contents map[string]ceph.Content `json:",omitempty"`
	// Bytes is what the pool's statistics say that it stores.
	Bytes uint64
}

type poolsData struct{ byID map[int]*PoolData }

// PoolData returns the data of a pool that exists.
func (s *State) PoolData(name string) *PoolData {
	all, id := extension[poolsData](s), s.OSDMap.Pools[name].ID
	if all.byID == nil {
		all.byID = map[int]*PoolData{}
	}
	if all.byID[id] == nil {
		all.byID[id] = &PoolData{Properties: map[string]string{}, Objects: map[string][]string{}}
	}
	return all.byID[id]
}

var poolProperties = []string{
	"allow_ec_overwrites", "bulk", "compression_algorithm", "compression_mode", "nodelete", "pg_autoscale_mode", "pg_num", "pg_num_min",
	"target_size_bytes", "target_size_ratio",
}

func init() {
	register("osd pool ls", handler{run: poolList})
	register("osd pool create", handler{write: true, run: poolCreate})
	register("osd pool delete", handler{write: true, run: poolDelete})
	register("osd pool get", handler{run: onPool(func(s *State, pool *Pool, _ request) (any, error) {
		reply := object{"pool": pool.Name, "size": pool.Size, "min_size": pool.MinSize, "pg_autoscale_mode": "on"}
		for name, rule := range s.Placements().Rules {
			if rule.ID == pool.CrushRule {
				reply["crush_rule"] = name
			}
		}
		for name, value := range s.PoolData(pool.Name).Properties {
			reply[name] = value
		}
		return reply, nil
	})})
	register("osd pool set", handler{write: true, run: onPool(poolSet)})
	register("osd pool set-quota", handler{write: true, run: onPool(func(s *State, pool *Pool, r request) (any, error) {
		s.PoolData(pool.Name).setProperty(r.text("field"), r.text("val"))
		return nil, nil
	})})
	register("osd pool application enable", handler{write: true, run: onPool(func(_ *State, pool *Pool, r request) (any, error) {
		if len(pool.Applications) > 0 && !slices.Contains(pool.Applications, r.text("app")) {
			return nil, r.fail(syscall.EPERM, "Are you SURE? Pool '%s' already has an enabled application", pool.Name)
		}
		pool.Applications = []string{r.text("app")}
		return nil, nil
	})})
	register("auth add", handler{write: true, run: authAdd})
}

func (d *PoolData) setProperty(name, value string) {
	if d.Properties[name] = value; value == "0" || value == "unset" || name == "pg_autoscale_mode" && value == "on" {
		delete(d.Properties, name)
	}
}

func onPool(run func(*State, *Pool, request) (any, error)) func(*State, request) (any, error) {
	return func(s *State, r request) (any, error) {
		pool := s.OSDMap.Pools[r.text("pool")]
		if pool == nil {
			return nil, r.fail(syscall.ENOENT, "unrecognized pool '%s'", r.text("pool"))
		}
		return run(s, pool, r)
	}
}

func poolList(s *State, _ request) (any, error) {
	pools := []object{}
	for name, pool := range s.OSDMap.Pools {
		data, applications, snapshots := s.PoolData(name), object{}, []object{}
		for _, application := range pool.Applications {
			applications[application] = object{}
		}
		for _, snapshot := range data.Snapshots {
			snapshots = append(snapshots, object{"name": snapshot})
		}
		pools = append(pools, object{
			"pool_id": pool.ID, "pool_name": name, "type": 1 + 2*bit(pool.Erasure), "size": pool.Size, "crush_rule": pool.CrushRule,
			"erasure_code_profile": pool.ErasureCodeProfile, "application_metadata": applications, "pool_snaps": snapshots,
			"quota_max_bytes": count(data.Properties["max_bytes"]), "quota_max_objects": count(data.Properties["max_objects"]),
			"flags_names": pool.flags(),
		})
	}
	return pools, nil
}

// count reads what is not a number as zero.
func count(text string) int {
	n, _ := strconv.Atoi(text)
	return n
}

func poolCreate(s *State, r request) (any, error) {
	name := r.text("pool")
	if s.OSDMap.Pools[name] != nil || strings.HasPrefix(name, ".") && !argument[bool](r, "yes_i_really_mean_it") {
		return nil, nil
	}
	rule, exists := s.Placements().Rules[cmp.Or(r.text("rule"), "replicated_rule")]
	if !exists {
		return nil, r.fail(syscall.ENOENT, "specified rule %s doesn't exist", r.text("rule"))
	}
	pool := s.AddPool(name, cmp.Or(r.number("size"), s.defaultPoolSize()))
	// Few, since each is worked out at every change.
	pool.PGNum = 2
	if profile := s.Placements().Profiles[r.text("erasure_code_profile")]; profile != nil {
		pool.Erasure, pool.ErasureCodeProfile = true, r.text("erasure_code_profile")
		k, m := count(profile["k"]), count(profile["m"])
		pool.Size, pool.MinSize = k+m, k+min(1, m-1)
	}
	if mode := r.text("autoscale_mode"); mode != "" {
		s.PoolData(name).setProperty("pg_autoscale_mode", mode)
	}
	pool.follow(rule)
	return nil, nil
}

// follow spreads the pool over the rule's innermost level.
func (p *Pool) follow(rule ceph.CrushRule) {
	p.CrushRule = rule.ID
	for _, step := range rule.Steps {
		p.FailureDomain = cmp.Or(step.Type, p.FailureDomain)
	}
}

func poolSet(s *State, pool *Pool, r request) (any, error) {
	switch name, value := r.text("var"), r.text("val"); {
	case name == "size" && value == "1" && !argument[bool](r, "yes_i_really_mean_it"):
		return nil, r.fail(syscall.EPERM, "WARNING: setting pool size 1 could lead to data loss")
	case name == "size":
		pool.Size, pool.MinSize = count(value), count(value)-count(value)/2
	case name == "min_size" && (count(value) < 1 || count(value) > pool.Size):
		return nil, r.fail(syscall.EINVAL, "pool min_size must be between 1 and size, which is set to %d", pool.Size)
	case name == "min_size":
		pool.MinSize = count(value)
	case name == "crush_rule" && s.Placements().Rules[value].Name == "":
		return nil, r.fail(syscall.ENOENT, "crush rule %s does not exist", value)
	case name == "crush_rule":
		pool.follow(s.Placements().Rules[value])
	case slices.Contains(poolProperties, name):
		s.PoolData(pool.Name).setProperty(name, value)
	default:
		return nil, r.fail(syscall.EINVAL, "unrecognized variable '%s'", name)
	}
	return nil, nil
}

func poolDelete(s *State, r request) (any, error) {
	pool := s.OSDMap.Pools[r.text("pool")]
	if pool == nil {
		return nil, nil
	}
	for _, fs := range s.Filesystems() {
		if slices.Contains(fs.Pools, pool.ID) {
			return nil, r.fail(syscall.EBUSY, "pool '%s' is in use by CephFS", pool.Name)
		}
	}
	if cmp.Or(s.Config["mon"]["mon_allow_pool_delete"], s.Config["global"]["mon_allow_pool_delete"]) != "true" {
		return nil, r.fail(syscall.EPERM, "pool deletion is disabled; you must first set the mon_allow_pool_delete config option to true")
	}
	if s.PoolData(pool.Name).Properties["nodelete"] == "true" {
		return nil, r.fail(syscall.EPERM, "pool deletion is disabled; you must unset nodelete flag for the pool first")
	}
	delete(s.OSDMap.Pools, pool.Name)
	return nil, nil
}

func authAdd(s *State, r request) (any, error) {
	caps, err := r.caps()
	if err != nil {
		return nil, err
	}
	keyring, err := ceph.ParseKeyring(string(r.input))
	user, found := keyring.Find(r.text("entity"))
	if err != nil || !found {
		return nil, r.fail(syscall.EINVAL, "key for %s not found in provided keyring", r.text("entity"))
	}
	if have, exists := s.Users[user.Entity]; exists && have.Key != user.Key {
		return nil, r.fail(syscall.EEXIST, "entity %s exists but key does not match", user.Entity)
	} else if exists && !maps.Equal(have.Caps, caps) {
		return nil, r.fail(syscall.EINVAL, "entity %s exists but caps do not match", user.Entity)
	}
	user.Caps = caps
	s.Users[user.Entity] = user
	return nil, nil
}
