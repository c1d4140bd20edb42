package rgwagent

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgwmeta"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/rgwzone"
)

// maxBuckets keeps a Result within a termination message.
const maxBuckets = 20

func (z zone) checkLapse(removal *rgwzone.Removal) error {
	if !removal.NotAfter.IsZero() && time.Now().After(removal.NotAfter) {
		return fmt.Errorf("the order to remove zone %s lapsed at %s; if it is new, check this node's clock",
			z.name, removal.NotAfter.Format(time.RFC3339))
	}
	return nil
}

func (z zone) remove(ctx context.Context, removal *rgwzone.Removal) (result rgwzone.Result, err error) {
	if err := z.checkLapse(removal); err != nil {
		return result, err
	}
	exists, err := z.existing(ctx)
	// A zone outside the store's realm is not the store's.
	if err != nil || !exists["realm"] {
		return result, err
	}
	if exists["zone"] {
		if result, err = z.checkBuckets(ctx); err != nil || len(result.Buckets) > 0 && !removal.Force {
			return result, err
		}
		result.Buckets = nil
	}
	if removal.CheckOnly {
		return result, nil
	}
	if exists["zone"] {
		if err := z.purge(ctx, removal.Purge); err != nil {
			return result, err
		}
	}
	for _, step := range [][2]string{{"zone", "delete"}, {"zonegroup", "delete"}, {"realm", "rm"}} {
		if !exists[step[0]] {
			continue
		}
		if err := z.do(ctx, step[0], step[1]); err != nil {
			return result, err
		}
	}
	return result, nil
}

func (z zone) checkBuckets(ctx context.Context) (rgwzone.Result, error) {
	current, err := read[rgwmeta.Period](ctx, z, "period", "get")
	if err != nil || current.MasterZone == "" {
		return rgwzone.Result{}, err
	}
	buckets, err := read[[]string](ctx, z, "bucket", "list")
	slices.Sort(buckets)
	return rgwzone.Result{Buckets: buckets[:min(len(buckets), maxBuckets)], Checked: len(buckets) == 0}, err
}

// purge empties the zone's own namespaces in shared pools.
func (z zone) purge(ctx context.Context, shared []string) error {
	if len(shared) == 0 {
		return nil
	}
	config, err := read[rgwmeta.Fields](ctx, z, "zone", "get")
	if err != nil {
		return err
	}
	have, err := read[layout](ctx, z, "zone", "get")
	if err != nil {
		return err
	}
	locations := slices.Collect(maps.Values(metadataPools(config)))
	for _, entry := range have.Placements {
		placement, _ := have.placement(entry.Name)
		locations = slices.AppendSeq(append(locations, placement.Index, placement.NonEC), maps.Values(placement.Data))
	}
	for _, location := range locations {
		if pool, namespace, _ := strings.Cut(location, ":"); slices.Contains(shared, pool) && strings.HasPrefix(namespace, z.name+".") {
			if err := z.purgeNamespace(ctx, pool, namespace); err != nil {
				return err
			}
		}
	}
	return nil
}

func (z zone) objectsIn(ctx context.Context, pool, namespace string) ([]string, error) {
	listing, err := z.run(ctx, nil, "rados", "--pool="+pool, "--namespace="+namespace, "ls")
	return strings.FieldsFunc(string(listing), func(r rune) bool { return r == '\n' }), err
}

func (z zone) purgeNamespace(ctx context.Context, pool, namespace string) error {
	const batch = 200
	scope := []string{"--pool=" + pool, "--namespace=" + namespace}
	names, err := z.objectsIn(ctx, pool, namespace)
	if err != nil {
		return err
	}
	for some := range slices.Chunk(names, batch) {
		if _, err := z.run(ctx, nil, "rados", slices.Concat(scope, []string{"rm", "--"}, some)...); err != nil {
			return err
		}
	}
	return nil
}
