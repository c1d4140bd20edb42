package validation

import (
	"fmt"
	"maps"
	"net/netip"
	"slices"
	"strings"
	"unicode"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

const (
	maxMons      = 9
	maxMgrs      = 5
	maxPriorKeys = 10
)

func (fs *Findings) mons(spec *cephv1.ClusterSpec) {
	mon, count := spec.Mon, spec.Mon.WantedCount()
	switch {
	case count < 0 || count > maxMons:
		fs.refuse("spec.mon.count", fmt.Sprintf("%d is not between 1 and %d", count, maxMons), "use 3, or 5 for a large cluster")
	case count%2 == 0:
		fs.warn("spec.mon.count", fmt.Sprintf("%d is even: it survives no more failures than %d", count, count-1), "use an odd number")
	}
	if spec.Network.IsHost() && mon.AllowMultiplePerNode && count > 1 {
		fs.refuse("spec.mon.allowMultiplePerNode", "on the host network, mons on one node would need the same ports",
			"set it to false, or use the pod network")
	}
	fs.labelKey("spec.mon.failureDomainLabel", mon.FailureDomainLabel)
	fs.claimMetadata("spec.mon.volumeClaimTemplate", mon.VolumeClaimTemplate)
	fs.monZones("spec.mon.zones", mon.Zones)
	if mon.IsStretched() {
		fs.stretchCluster(mon)
	}
	fs.unkept(mon.FloatingMon != cephv1.FloatingMonSpec{}, "spec.mon.floatingMon", "no mon moves when its node fails")
}

func (fs *Findings) monZones(at string, zones []cephv1.MonZoneSpec) {
	names := nameSet{}
	for i, zone := range zones {
		fs.uniqueName(indexed(at, i)+".name", zone.Name, names)
		fs.labelValue(indexed(at, i)+".name", zone.Name)
		fs.claimMetadata(indexed(at, i)+".volumeClaimTemplate", zone.VolumeClaimTemplate)
	}
}

func (fs *Findings) stretchCluster(mon cephv1.MonSpec) {
	const at = "spec.mon.stretchCluster"
	zones := mon.StretchCluster.Zones
	fs.labelKey(at+".failureDomainLabel", mon.StretchCluster.FailureDomainLabel)
	fs.monZones(at+".zones", zones)
	data := slices.DeleteFunc(slices.Clone(zones), func(z cephv1.MonZoneSpec) bool { return z.Arbiter })
	if len(zones) != 3 || len(data) != 2 {
		fs.refuse(at+".zones", fmt.Sprintf("there are %d data zones and %d arbiters", len(data), len(zones)-len(data)),
			"list two data zones, and one with arbiter: true")
	}
	if count := mon.WantedCount(); count != 3 && count != 5 {
		fs.refuse("spec.mon.count", "a stretch cluster needs 3 or 5 mons", "use 5")
	}
	if len(mon.Zones) > 0 {
		fs.warn("spec.mon.zones", "a stretch cluster uses its own zones", "remove it")
	}
	if len(mon.ExternalMonIDs) > 0 {
		fs.warn("spec.mon.externalMonIDs", "a stretch cluster has no external mons", "remove it")
	}
}

// modulesWithOwnField are switched by another field of the spec.
var modulesWithOwnField = map[string]string{
	"dashboard":  "spec.dashboard.enabled",
	"prometheus": "spec.monitoring.metricsDisabled",
	"crash":      "spec.crashCollector.disable",
}

func (fs *Findings) mgrs(mgr cephv1.MgrSpec) {
	if count := mgr.WantedCount(); count < 0 || count > maxMgrs {
		fs.refuse("spec.mgr.count", fmt.Sprintf("%d is not between 1 and %d", count, maxMgrs), "use 2")
	}
	names := nameSet{}
	for i, module := range mgr.Modules {
		at := indexed("spec.mgr.modules", i)
		fs.uniqueName(at+".name", module.Name, names)
		if field, ok := modulesWithOwnField[module.Name]; ok {
			fs.refuse(at+".name", "the module "+module.Name+" has a field of its own", "remove the entry and use "+field)
		}
		if module.Settings.BalancerMode != "" && module.Name != "balancer" {
			fs.warn(at+".settings.balancerMode", "only the module balancer has a mode", "remove it")
		}
	}
}

func (fs *Findings) monitoring(spec *cephv1.ClusterSpec) {
	fs.duration("spec.monitoring.interval", spec.Monitoring.Interval)
	for i, endpoint := range spec.Monitoring.ExternalMgrEndpoints {
		if _, err := netip.ParseAddr(endpoint.IP); err != nil {
			fs.refuse(indexed("spec.monitoring.externalMgrEndpoints", i)+".ip", fmt.Sprintf("%q is not an IP address", endpoint.IP),
				"give the address alone, with no port")
		}
	}
	periods := []string{"hourly", "daily", "weekly", "monthly", "1h", "24h", "1d"}
	if period := spec.LogCollector.Periodicity; period != "" && !slices.Contains(periods, period) {
		fs.refuse("spec.logCollector.periodicity", fmt.Sprintf("%q is not a known period", period),
			"use one of "+strings.Join(periods, ", "))
	}
	if size := spec.LogCollector.MaxLogSize; size != nil && size.Sign() < 0 {
		fs.refuse("spec.logCollector.maxLogSize", "it is negative", "use a size such as 500M")
	}
}

func (fs *Findings) healthChecks(h cephv1.HealthCheckSpec) {
	const at = "spec.healthCheck"
	fs.duration(at+".daemonHealth.mon.interval", h.DaemonHealth.Mon.Interval)
	fs.duration(at+".daemonHealth.mon.timeout", h.DaemonHealth.Mon.Timeout)
	fs.duration(at+".daemonHealth.status.interval", h.DaemonHealth.Status.Interval)
	if h.DaemonHealth.OSD.Interval != "" {
		fs.warn(at+".daemonHealth.osd.interval", "corvid checks OSDs whenever Ceph's map changes, not on a timer", "remove it")
	}
	fs.ignored(h.DaemonHealth.OSD.Timeout != "", at+".daemonHealth.osd.timeout")
	fs.ignored(h.DaemonHealth.Status.Timeout != "", at+".daemonHealth.status.timeout")
	probed := []string{"mon", "mgr", "osd"}
	eachComponent(fs, at+".livenessProbe", h.LivenessProbe, probed, fs.daemonProbe)
	eachComponent(fs, at+".startupProbe", h.StartupProbe, probed, fs.daemonProbe)
	for _, code := range slices.Sorted(maps.Keys(h.MuteHealthWarning)) {
		if h.MuteHealthWarning[code].Policy == "" {
			fs.refuse(at+".muteHealthWarning."+code+".policy", "no policy is given", "use mute or unmute")
		}
	}
}

func (fs *Findings) clusterSecurity(s cephv1.ClusterSecuritySpec) {
	const at = "spec.security"
	fs.cephxGroup(at+".cephx.rbdMirrorPeer", s.Cephx.RBDMirrorPeer, s.Cephx.AllowedCiphers)
	fs.cephxGroup(at+".cephx.daemon", s.Cephx.Daemon, s.Cephx.AllowedCiphers)
	fs.cephxGroup(at+".cephx.csi", s.Cephx.CSI.CephxSpec, s.Cephx.AllowedCiphers)
	if kept := s.Cephx.CSI.KeepPriorKeyCountMax; kept > maxPriorKeys {
		fs.refuse(at+".cephx.csi.keepPriorKeyCountMax", fmt.Sprintf("%d is more than %d", kept, maxPriorKeys), "keep fewer")
	}
}

func (fs *Findings) cephxGroup(at string, group cephv1.CephxSpec, allowed []string) {
	if group.KeyType != "" && len(allowed) > 0 && !slices.Contains(allowed, group.KeyType) {
		fs.refuse(at+".keyType", "the mons would refuse keys of type "+group.KeyType, "add it to spec.security.cephx.allowedCiphers")
	}
	if group.KeyGeneration > 1 && group.KeyRotationPolicy != cephv1.KeyGenerationPolicy {
		fs.warn(at+".keyGeneration", "it rotates nothing under this policy", "set keyRotationPolicy to KeyGeneration")
	}
}

func (fs *Findings) cephConfig(spec *cephv1.ClusterSpec) {
	eachOption(fs, "spec.cephConfig", spec.CephConfig, func(string, string) {})
	eachOption(fs, "spec.cephConfigFromSecret", spec.CephConfigFromSecret, fs.secretKeyRef)
}

// eachOption checks the names of Ceph's options. Whether Ceph knows them is for Ceph to say.
func eachOption[V any](fs *Findings, at string, sections map[string]map[string]V, check func(string, V)) {
	unusable := func(name string) bool {
		return strings.TrimSpace(name) == "" || strings.ContainsFunc(name, unicode.IsControl)
	}
	for _, section := range slices.Sorted(maps.Keys(sections)) {
		for _, option := range slices.Sorted(maps.Keys(sections[section])) {
			if unusable(section) || unusable(option) {
				fs.refuse(at, fmt.Sprintf("section %q or its option %q is blank or holds a control character", section, option),
					"use names such as global and osd_pool_default_size")
				continue
			}
			check(at+"."+section+"."+option, sections[section][option])
		}
	}
}
