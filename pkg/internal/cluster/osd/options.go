package osd

import (
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

var storeOption = regexp.MustCompile(`^(bluestore|bluefs|bdev)_[a-z0-9_]+$`)

// optionKey names an option in the mons' store.
type optionKey struct {
	Who  string `json:"who"`
	Name string `json:"name"`
}

func optionKeyFor(section, name string) optionKey {
	return optionKey{strings.TrimSpace(section), strings.Join(strings.Fields(strings.ReplaceAll(name, "-", " ")), "_")}
}

// specOptions is package config's record of the options that it has set from the spec. It is only read here.
var specOptions = kube.Record[struct {
	Options []optionKey `json:"options"`
}]{Name: "corvid-ceph-config", Version: 1}

// storeOptions returns the options that mkfs reads, by section. They are fixed for an OSD's life, so
// the spec's count even if they have not reached the mons yet. Orders are public, so none comes from a Secret.
func (p *provisioner) storeOptions(ctx context.Context) (map[string]map[string]string, error) {
	private, err := p.maybeSecret(ctx)
	if err != nil {
		return nil, err
	}
	dump, err := p.Ceph.ConfigDump(ctx)
	if err != nil {
		return nil, err
	}
	options, stored := map[string]map[string]string{}, map[optionKey]string{}
	add := func(k optionKey, value string) {
		options[k.Who] = kube.Merged(options[k.Who], map[string]string{k.Name: value})
	}
	for _, option := range dump {
		k := optionKey{option.Who(), option.Name}
		if stored[k] = option.Value; storeOption.MatchString(k.Name) && !slices.Contains(private, k) {
			add(k, option.Value)
		}
	}
	for _, section := range slices.Sorted(maps.Keys(p.Spec.CephConfig)) {
		for _, name := range slices.Sorted(maps.Keys(p.Spec.CephConfig[section])) {
			k, value := optionKeyFor(section, name), p.Spec.CephConfig[section][name]
			if !storeOption.MatchString(k.Name) {
				continue
			}
			// Only storing an option has the mons check its name and value. Package config reports a refusal.
			if have, present := stored[k]; !present || have != value {
				if err := p.Ceph.ConfigSet(ctx, k.Who, k.Name, value); ceph.IsRefusal(err) {
					continue
				} else if err != nil {
					return nil, err
				}
			}
			add(k, value)
		}
	}
	return options, nil
}

// maybeSecret lists the options whose stored value may be a Secret's: those that the spec takes from one,
// and those that an earlier spec has set, since a value stays with the mons for a moment after an edit.
func (p *provisioner) maybeSecret(ctx context.Context) ([]optionKey, error) {
	earlier, err := specOptions.Load(ctx, p.Kube, p.Namespace)
	if err != nil {
		return nil, err
	}
	keys := slices.Clone(earlier.Value.Options)
	for section, refs := range p.Spec.CephConfigFromSecret {
		for name := range refs {
			keys = append(keys, optionKeyFor(section, name))
		}
	}
	return keys, nil
}

func optionsFor(options map[string]map[string]string, class string) map[string]string {
	merged := map[string]string{}
	for _, who := range []string{"global", "global/class:" + class, "osd", "osd/class:" + class} {
		maps.Copy(merged, options[who])
	}
	return merged
}
