package osd

import (
	"context"
	"maps"
	"regexp"
	"slices"

	"github.com/corvid-operator/corvid/pkg/internal/daemon/options"
)

var storeOption = regexp.MustCompile(`^(bluestore|bluefs|bdev)_[a-z0-9_]+$`)

// storeOptions returns the options that mkfs reads. They are fixed for an OSD's life, so
// the spec's count even if they have not reached the mons yet. Orders are public, so none comes from a Secret.
func (p *preparer) storeOptions(ctx context.Context) (map[options.Key]string, error) {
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
	usable := maps.Collect(maps.All(store.Stored))
	maps.DeleteFunc(usable, func(k options.Key, _ string) bool {
		return !storeOption.MatchString(k.Name) || slices.Contains(private, k)
	})
	for k, value := range wanted {
		if !slices.Contains(store.Failed, k) {
			usable[k] = value.Text
		}
	}
	addSafeDefaults(usable, p.Image.Version)
	return usable, nil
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

func optionsFor(usable map[options.Key]string, class string) map[string]string {
	merged := map[string]string{}
	for _, who := range []string{"global", "global/class:" + class, "osd", "osd/class:" + class} {
		for k, value := range usable {
			if k.Who == who {
				merged[k.Name] = value
			}
		}
	}
	return merged
}
