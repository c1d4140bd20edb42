package csidriver

import (
	"maps"
	"slices"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// prefixes are the candidates for the drivers' prefix. "" is one too, as in rbd.csi.ceph.com, except in setting.
type prefixes struct {
	// recorded are those of the drivers that corvid runs, and pinned those of them that have volumes.
	recorded, pinned []string
	setting          string
	// volumes and classes have one for each object.
	volumes, classes []string
	// clusters are namespaces, the oldest cluster's first.
	clusters []string
}

func (p prefixes) choose() string {
	stillNamed, found := sliceutil.Find(p.recorded, func(prefix string) bool { return slices.Contains(p.classes, prefix) })
	switch {
	case len(p.pinned) > 0:
		return p.pinned[0]
	case p.setting != "":
		return p.setting
	case len(p.volumes) > 0:
		return commonest(p.volumes)
	case found:
		return stillNamed
	case len(p.classes) > 0:
		return commonest(p.classes)
	case len(p.recorded) > 0:
		return p.recorded[0]
	case len(p.clusters) > 0:
		return p.clusters[0]
	}
	return ""
}

func commonest(all []string) string {
	counts := map[string]int{}
	for _, one := range all {
		counts[one]++
	}
	return slices.MaxFunc(slices.Sorted(maps.Keys(counts)), func(a, b string) int { return counts[a] - counts[b] })
}

func prefixOf(driver string) string {
	prefix, _, _ := kube.CephDriver(driver)
	return prefix
}

func (w *world) choosePrefix() (report pass.Report) {
	of := func(u use) string { return prefixOf(u.driver) }
	p := prefixes{
		setting: w.settings.CSI.Prefix, volumes: sliceutil.Map(w.claimed, of), classes: sliceutil.Map(w.classes, of), clusters: w.clusters,
	}
	for _, name := range slices.Sorted(maps.Keys(w.records)) {
		if p.recorded = append(p.recorded, prefixOf(name)); len(w.volumes[name]) > 0 {
			p.pinned = append(p.pinned, prefixOf(name))
		}
	}
	if w.prefix = p.choose(); p.setting != "" && p.setting != w.prefix {
		report = report.Warn(ReasonSettingHeld, "CSI_DRIVER_NAME_PREFIX=%s is not in force, because volumes have the prefix %q and "+
			"cannot change it; remove the setting", p.setting, w.prefix)
	}
	return report
}
