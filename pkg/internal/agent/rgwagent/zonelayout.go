package rgwagent

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgwmeta"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/rgwzone"
)

// layout is where a zone keeps things, from `zone get`.
type layout struct {
	ID         string    `json:"id"`
	RealmID    string    `json:"realm_id"`
	SystemKey  storedKey `json:"system_key"`
	DomainRoot string    `json:"domain_root"`
	Placements []struct {
		Name  string `json:"key"`
		Pools struct {
			Index   string `json:"index_pool"`
			NonEC   string `json:"data_extra_pool"`
			Classes map[string]struct {
				Data string `json:"data_pool"`
			} `json:"storage_classes"`
		} `json:"val"`
	} `json:"placement_pools"`
}

func (l layout) placement(name string) (rgwzone.Placement, bool) {
	for _, p := range l.Placements {
		if p.Name == name {
			found := rgwzone.Placement{Name: name, Index: p.Pools.Index, NonEC: p.Pools.NonEC, Data: map[string]string{}}
			for class, pools := range p.Pools.Classes {
				found.Data[class] = pools.Data
			}
			return found, true
		}
	}
	return rgwzone.Placement{}, false
}

func poolOf(location string) string {
	pool, _, _ := strings.Cut(location, ":")
	return pool
}

// moved says what the setup would point at other pools, which would hide the data in the present ones.
func (l layout) moved(store string, setup *rgwzone.Setup) string {
	type location struct{ what, have, want string }
	locations := []location{{"its metadata", l.DomainRoot, setup.SharedMetadata}}
	if setup.OwnPools {
		locations[0].want = store + ".rgw.meta"
	}
	for _, want := range setup.Placements {
		have, _ := l.placement(want.Name)
		locations = append(locations, location{"the index of " + want.Name, have.Index, want.Index},
			location{"the uploads of " + want.Name, have.NonEC, want.NonEC})
		for _, class := range slices.Sorted(maps.Keys(want.Data)) {
			locations = append(locations, location{"class " + class + " of " + want.Name, have.Data[class], want.Data[class]})
		}
	}
	for _, l := range locations {
		if l.have != "" && l.want != "" && poolOf(l.have) != poolOf(l.want) {
			return fmt.Sprintf("zone %s keeps %s in pool %s, and Ceph cannot move that to %s; restore the spec, or make a new store",
				store, l.what, poolOf(l.have), poolOf(l.want))
		}
	}
	return ""
}

func (z zone) layOut(ctx context.Context, setup *rgwzone.Setup, fresh bool) (refusal string, err error) {
	if fresh && setup.SharedMetadata != "" {
		if err := z.shareMetadata(ctx, setup.SharedMetadata); err != nil {
			return "", err
		}
	}
	have, err := read[layout](ctx, z, "zone", "get")
	if err != nil {
		return "", err
	}
	if refusal := have.moved(z.name, setup); refusal != "" && !fresh {
		return refusal, nil
	}
	for _, want := range setup.Placements {
		if err := z.place(ctx, have, want, fresh); err != nil {
			return "", err
		}
	}
	return "", nil
}

// metadataPools returns the zone's settings that name a pool, apart from its placements.
func metadataPools(config rgwmeta.Fields) map[string]string {
	pools := map[string]string{}
	for name, raw := range config {
		var location string
		if (name == "domain_root" || strings.HasSuffix(name, "_pool")) && json.Unmarshal(raw, &location) == nil {
			pools[name] = location
		}
	}
	return pools
}

// shareMetadata turns each store.rgw.log:gc into pool:store.log.gc.
func (z zone) shareMetadata(ctx context.Context, pool string) error {
	config, err := read[rgwmeta.Fields](ctx, z, "zone", "get")
	if err != nil {
		return err
	}
	for name, location := range metadataPools(config) {
		if rest, own := strings.CutPrefix(location, z.name+".rgw."); own {
			config[name] = rgwmeta.Encode(pool + ":" + z.name + "." + strings.ReplaceAll(rest, ":", "."))
		} else if _, namespace, shared := strings.Cut(location, ":"); shared {
			config[name] = rgwmeta.Encode(pool + ":" + namespace)
		}
	}
	_, err = z.admin(ctx, rgwmeta.Encode(config), "zone", "set")
	return err
}

func (z zone) place(ctx context.Context, l layout, want rgwzone.Placement, fresh bool) error {
	have, _ := l.placement(want.Name)
	others := slices.DeleteFunc(slices.Sorted(maps.Keys(want.Data)), func(class string) bool { return class == rgwzone.Standard })
	for _, class := range append([]string{rgwzone.Standard}, others...) {
		if have.Data[class] != "" && !fresh {
			continue
		}
		target := []string{"placement", "add", "--placement-id=" + want.Name, "--storage-class=" + class}
		if err := z.do(ctx, append([]string{"zonegroup"}, target...)...); err != nil {
			return err
		}
		pools := []string{"--data-pool=" + want.Data[class]}
		if class == rgwzone.Standard {
			pools = append(pools, "--index-pool="+want.Index, "--data-extra-pool="+want.NonEC)
		}
		if err := z.do(ctx, slices.Concat([]string{"zone"}, target, pools)...); err != nil {
			return err
		}
	}
	return nil
}
