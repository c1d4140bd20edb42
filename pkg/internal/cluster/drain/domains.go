package drain

import (
	"context"
	"slices"
	"strconv"
	"sync"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

const (
	hostType = "host"
	osdType  = "osd"
)

// domains maps OSD ids to failure domains.
type domains map[int]Domain

// of makes an OSD that is in no host a domain of its own.
func (d domains) of(id int) Domain {
	if domain, ok := d[id]; ok {
		return domain
	}
	return Domain{Type: osdType, Name: "osd." + strconv.Itoa(id)}
}

// domainCache saves reading the CRUSH map in every pass.
type domainCache struct {
	sync.Mutex
	crushVersion int
	rules        []int
	domains      domains
}

func (dr *Orchestrator) domainsOf(ctx context.Context, c *pass.Cluster, osdMap ceph.OSDMap) (domains, error) {
	rules := sliceutil.Map(osdMap.Pools, func(pool ceph.Pool) int { return pool.CrushRule })
	cache := &dr.domains
	cache.Lock()
	known, current := cache.domains, cache.crushVersion == osdMap.CrushVersion && slices.Equal(cache.rules, rules)
	cache.Unlock()
	if known != nil && current {
		return known, nil
	}
	crush, err := c.CrushTree(ctx, osdMap)
	if err != nil {
		return nil, err
	}
	known = findDomains(crush, rules)
	cache.Lock()
	defer cache.Unlock()
	cache.crushVersion, cache.rules, cache.domains = osdMap.CrushVersion, rules, known
	return known, nil
}

// findDomains puts each OSD in its bucket of the lowest type across which any of the rules
// spreads data, or in its host if it has no such bucket.
func findDomains(crush ceph.CrushTree, rules []int) domains {
	found := make(domains, len(crush.Classes))
	for _, kind := range slices.Compact([]string{hostType, lowestType(crush, rules)}) {
		for _, bucket := range crush.Buckets {
			if bucket.Type == kind && !bucket.Shadow() {
				for _, id := range crush.OSDsUnder(bucket.ID) {
					found[id] = Domain{Type: kind, Name: bucket.Name}
				}
			}
		}
	}
	return found
}

// lowestType is never below the host, since a drain takes a whole node. Whether a pool that
// spreads across OSDs can bear that is Ceph's to say, when a domain is opened.
func lowestType(crush ceph.CrushTree, rules []int) string {
	lowest := ""
	for _, id := range rules {
		for _, spread := range crush.Spreads(id) {
			if lowest == "" || crush.Levels[spread.Type] < crush.Levels[lowest] {
				lowest = spread.Type
			}
		}
	}
	if crush.Levels[lowest] <= crush.Levels[hostType] {
		return hostType
	}
	return lowest
}
