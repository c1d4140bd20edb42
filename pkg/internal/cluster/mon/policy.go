package mon

import (
	"cmp"
	"path"
	"slices"
	"time"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

const defaultTimeout = 10 * time.Minute

// policy is what the spec and the settings want of the mons.
type policy struct {
	cephv1.MonSpec
	// timeout is how long a mon may be out of quorum; 0 means for ever.
	timeout     time.Duration
	hostNetwork bool
	network     cephv1.NetworkSpec
	dataDir     string
}

func policyOf(c *pass.Cluster) policy {
	check := c.Spec.HealthCheck.DaemonHealth.Mon
	p := policy{MonSpec: c.Spec.Mon, timeout: check.Timeout.Or(defaultTimeout), hostNetwork: c.HostNetwork(), network: c.Spec.Network}
	p.dataDir = path.Clean(c.Spec.DataDirHostPath)
	if c.Settings.MonOutTimeout != nil {
		p.timeout = *c.Settings.MonOutTimeout
	}
	if check.Disabled {
		p.timeout = 0
	}
	if p.IsStretched() {
		p.ExternalMonIDs = nil
	}
	return p
}

// lead is how long before a mon's timeout ends a place is sought for its successor.
func (p policy) lead() time.Duration { return min(p.timeout/6, 15*time.Second) }

// isExternal also holds for a floating mon that Rook made, whose objects are not corvid's to touch.
func (p policy) isExternal(id string) bool {
	return slices.Contains(p.ExternalMonIDs, id) || id == p.FloatingMon.Name
}

func (p policy) zone(name string) (cephv1.MonZoneSpec, bool) {
	return sliceutil.Find(p.WantedZones(), func(zone cephv1.MonZoneSpec) bool { return zone.Name == name })
}

func (p policy) onePerNode(m mon) bool { return m.HostNetwork || !p.AllowMultiplePerNode }

func (p policy) isArbiter(zoneName string) bool {
	zone, _ := p.zone(zoneName)
	return p.IsStretched() && zone.Arbiter
}

func (p policy) claimTemplate(zoneName string) *cephv1.VolumeClaimTemplate {
	zone, _ := p.zone(zoneName)
	return cmp.Or(zone.VolumeClaimTemplate, p.VolumeClaimTemplate)
}

// nextZone returns the first zone with the fewest mons, or "" if there are no zones. An arbiter zone takes one.
func (p policy) nextZone(mons []mon) string {
	best, fewest := "", 0
	for _, zone := range p.WantedZones() {
		n := population(mons, zone.Name)
		if (best == "" || n < fewest) && (n == 0 || !p.isArbiter(zone.Name)) {
			best, fewest = zone.Name, n
		}
	}
	return best
}

// overfull reports whether the mons would be better spread with one fewer in the zone.
func (p policy) overfull(mons []mon, zone string) bool {
	if len(p.WantedZones()) == 0 {
		return false
	}
	_, listed := p.zone(zone)
	n := population(mons, zone)
	return !listed || p.isArbiter(zone) && n > 1 || n > population(mons, p.nextZone(mons))+1
}

func population(mons []mon, zone string) (n int) {
	for _, m := range mons {
		if m.Node.Zone == zone {
			n++
		}
	}
	return n
}

// newPendingMon returns an unplaced mon as the spec wants it.
func (p policy) newPendingMon(id, zone string) pendingMon {
	template := p.claimTemplate(zone)
	type terms struct {
		Claim                  *cephv1.VolumeClaimTemplate
		HostNetwork, Msgr2Only bool
		Family                 string
		Ranges                 []string
	}
	m := pendingMon{
		mon:   mon{ID: id, Node: identity.Node{Zone: zone}, HostNetwork: p.hostNetwork, OnClaim: template != nil},
		Terms: kube.Hash(terms{template, p.hostNetwork, p.network.RequiresMsgr2(), p.network.IPFamily, p.network.AddressRanges.Public}),
	}
	if !m.OnClaim {
		m.DataDir = p.dataDir
	}
	return m
}

// moved reports whether the pending mon's canary has searched a directory that the spec no longer names.
func (p policy) moved(r pendingMon) bool { return !r.OnClaim && r.DataDir != p.dataDir }

// outdated reports whether the spec has changed, since the pending mon was named, in a way that it cannot follow.
func (p policy) outdated(r pendingMon) bool {
	_, listed := p.zone(r.Node.Zone)
	return p.moved(r) || listed != (r.Node.Zone != "") || listed != (len(p.WantedZones()) > 0) ||
		r.Terms != p.newPendingMon(r.ID, r.Node.Zone).Terms
}
