package cephtest

import (
	"fmt"
	"strings"
)

func init() {
	register("df", handler{run: poolUsage})
	register("pg dump_stuck", handler{mgr: true, run: stuckPGs})
}

func poolUsage(s *State, _ request) (any, error) {
	pools, free := []object{}, len(s.domains("osd"))*(osdBytes-osdBytes/100)
	for name, pool := range s.OSDMap.Pools {
		data := s.PoolData(name)
		pools = append(pools, object{"name": name, "stats": object{
			"stored": data.Bytes, "bytes_used": data.Bytes * uint64(pool.Size), "objects": len(data.Objects), "max_avail": free / pool.Size,
		}})
	}
	return object{"pools": pools}, nil
}

// stuckPGs takes a group for stuck as soon as it is inactive, as Ceph does one that was idle.
func stuckPGs(s *State, _ request) (any, error) {
	stuck := []object{}
	for n, group := range s.placementGroups() {
		if !strings.HasPrefix(group.state(s), "active") {
			stuck = append(stuck, object{"pgid": fmt.Sprintf("%d.%x", group.pool.ID, n), "state": group.state(s)})
		}
	}
	return object{"pg_ready": true, "stuck_pg_stats": stuck}, nil
}

// settlePools gives each pool the quotas and flags that the OSD map shows.
func (s *State) settlePools() {
	fullness := map[string]bool{}
	for _, osd := range s.OSDMap.OSDs {
		fullness[osd.Fullness] = fullness[osd.Fullness] || osd.In
	}
	for name, pool := range s.OSDMap.Pools {
		data := s.PoolData(name)
		pool.MaxBytes, pool.MaxObjects = uint64(count(data.Properties["max_bytes"])), uint64(count(data.Properties["max_objects"]))
		pool.AtQuota = pool.MaxBytes > 0 && data.Bytes >= pool.MaxBytes ||
			pool.MaxObjects > 0 && uint64(len(data.Objects)) >= pool.MaxObjects
		pool.Full, pool.NearFull = pool.AtQuota || fullness["full"], fullness["nearfull"] || fullness["backfillfull"]
		pool.FixedPGs = data.Properties["pg_autoscale_mode"] == "off"
	}
}

func (p *Pool) flags() string {
	return strings.Join(enabled(map[string]bool{"hashpspool": true, "full": p.Full, "full_quota": p.AtQuota, "nearfull": p.NearFull}), ",")
}
