package osd

import (
	"context"
	"maps"
	"regexp"
	"slices"

	"github.com/corvid-operator/corvid/pkg/internal/daemon/options"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

var storeOption = regexp.MustCompile(`^(bluestore|bluefs|bdev)_[a-z0-9_]+$`)

// storeOptions returns the options that mkfs reads, by section. They are fixed for an OSD's life, so
// the spec's count even if they have not reached the mons yet. Orders are public, so none comes from a Secret.
func (p *preparer) storeOptions(ctx context.Context) (map[string]map[string]string, error) {
	private, err := p.maybeSecret(ctx)
	if err != nil {
		return nil, err
	}
	wanted := options.Wanted{}
	for _, section := range slices.Sorted(maps.Keys(p.Spec.CephConfig)) {
		for _, name := range slices.Sorted(maps.Keys(p.Spec.CephConfig[section])) {
			if k := options.NewKey(section, name); storeOption.MatchString(k.Name) {
				wanted[k] = options.Value{Text: p.Spec.CephConfig[section][name]}
			}
		}
	}
	// Only storing an option has the mons check its name and value. Package config records it, and reports a refusal.
	store, err := options.Sync(ctx, p.Cluster, wanted, nil)
	if err != nil {
		return nil, err
	}
	bySection := map[string]map[string]string{}
	add := func(k options.Key, value string) {
		bySection[k.Who] = kube.Merged(bySection[k.Who], map[string]string{k.Name: value})
	}
	for k, value := range store.Stored {
		if storeOption.MatchString(k.Name) && !slices.Contains(private, k) {
			add(k, value)
		}
	}
	for k, value := range wanted {
		if !slices.Contains(store.Failed, k) {
			add(k, value.Text)
		}
	}
	return bySection, nil
}

// maybeSecret lists the options whose stored value may be a Secret's: those that the spec takes from one,
// and those that an earlier spec has set, since a value stays with the mons for a moment after an edit.
func (p *preparer) maybeSecret(ctx context.Context) ([]options.Key, error) {
	earlier, err := options.LoadClusterRecord(ctx, p.Cluster)
	if err != nil {
		return nil, err
	}
	keys := slices.Clone(earlier.Owned())
	for section, refs := range p.Spec.CephConfigFromSecret {
		for name := range refs {
			keys = append(keys, options.NewKey(section, name))
		}
	}
	return keys, nil
}

func optionsFor(bySection map[string]map[string]string, class string) map[string]string {
	merged := map[string]string{}
	for _, who := range []string{"global", "global/class:" + class, "osd", "osd/class:" + class} {
		maps.Copy(merged, bySection[who])
	}
	return merged
}
