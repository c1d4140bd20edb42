// Package pool makes and removes Ceph's pools, for every kind that has them, and reconciles CephBlockPools.
package pool

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/apis/validation"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
)

// Want is one wanted pool.
type Want struct {
	Name string
	// Path is the pool's field in its resource.
	Path        string
	Spec        cephv1.PoolSpec
	Application string
	// PGs is the number that a new pool starts with. Zero leaves it to Ceph.
	PGs int
	// Shared marks a pool that several resources ask for. It is made if it is missing, and otherwise left alone, unless Sole
	// says that no other asks for it now.
	Shared, Sole bool
	// SpecChanged is set until the resource's generation has been carried out.
	SpecChanged bool
}

// state is what Ceph had when the pass began.
type state struct {
	pools map[string]ceph.PoolDetail
	rules []ceph.CrushRule
}

func observe(ctx context.Context, c *pass.Cluster) (s state, err error) {
	if s.pools, err = c.Ceph.PoolDetails(ctx); err == nil {
		s.rules, err = c.Ceph.CrushRules(ctx)
	}
	return s, err
}

// Ensure makes the pools, or brings those that exist into line. If any is refused, none is touched.
func Ensure(ctx context.Context, c *pass.Cluster, record *storage.Record, wants ...Want) (pass.Report, error) {
	s, err := observe(ctx, c)
	if err != nil {
		return pass.Report{}, err
	}
	dropped := map[string][]string{}
	for _, want := range wants {
		if report, err := admit(ctx, c, s, want); err != nil || !report.IsDone() {
			return report, err
		}
	}
	if err := guard.KeepOneCopy(ctx, c, s.shrinks(wants)...); err != nil {
		return pass.Report{}, err
	}
	for _, want := range wants {
		dropped[want.Name] = storage.AddOwned(&record.Value.Properties, want.Name, want.resettable())
	}
	if err := storage.Save(ctx, record); err != nil {
		return pass.Report{}, err
	}
	report, err := storage.InParallel(wants, func(want Want) (pass.Report, error) {
		report, err := ensure(ctx, c, s, want, dropped[want.Name])
		if err != nil {
			err = fmt.Errorf("pool %s: %w", want.Name, err)
		}
		return report, err
	})
	if err != nil || !report.IsDone() {
		return report, err
	}
	for _, want := range wants {
		storage.SetOwned(&record.Value.Properties, want.Name, want.resettable())
	}
	return report, storage.Save(ctx, record)
}

// shrinks lists the pools that have more than the one copy that their spec asks for.
func (s state) shrinks(wants []Want) (shrinks []guard.Shrink) {
	for _, want := range wants {
		if want.Spec.Replicated.Size == 1 && s.pools[want.Name].Size > 1 && !want.Shared {
			shrinks = append(shrinks, guard.Shrink{Pool: want.Name, Path: want.Path, Spec: want.Spec.Replicated})
		}
	}
	return shrinks
}

// admit refuses what cannot be done, before anything is changed.
func admit(ctx context.Context, c *pass.Cluster, s state, want Want) (pass.Report, error) {
	if refused := validation.PoolInCluster(want.Path, want.Spec, c.Spec); len(refused) > 0 {
		return pass.Blocked(storage.ReasonInvalidSpec, "%s", refused), nil
	}
	have, exists := s.pools[want.Name]
	if !exists {
		if mons := c.View.Versions.Of("mon"); want.Spec.ErasureCoded.CrushNumFailureDomains > 0 && len(mons) > 0 && mons[0].Major < 19 {
			return pass.Blocked(storage.ReasonInvalidSpec,
				"%s.erasureCoded.crushNumFailureDomains needs Ceph 19; remove it, or upgrade", want.Path), nil
		}
		return storage.HasOSDs(c), nil
	}
	if !servesAs(have, want.Application) {
		return pass.Blocked(storage.ReasonNameTaken, "pool %s exists for %s, not for %s; choose another name",
			want.Name, strings.Join(have.Applications(), " and "), want.Application), nil
	}
	difference, err := fixedDifference(ctx, c, have, want.Spec)
	if difference != "" && !want.Shared {
		return pass.Blocked(storage.ReasonCannotChange,
			"%s: pool %s %s, which Ceph cannot change; restore the spec, or copy the data to a new pool",
			want.Path, want.Name, difference), nil
	}
	return pass.Done(""), err
}

func servesAs(pool ceph.PoolDetail, application string) bool {
	return len(pool.ApplicationMetadata) == 0 || slices.Contains(pool.Applications(), application)
}

// fixedDifference says how a pool differs from the spec in what is fixed when a pool is made.
func fixedDifference(ctx context.Context, c *pass.Cluster, have ceph.PoolDetail, spec cephv1.PoolSpec) (string, error) {
	switch {
	case have.Erasure() && !spec.IsErasureCoded():
		return "is erasure-coded and not replicated", nil
	case !have.Erasure() && spec.IsErasureCoded():
		return "is replicated and not erasure-coded", nil
	case !have.Erasure():
		return "", nil
	}
	profile, err := c.Ceph.ErasureCodeProfile(ctx, have.ErasureCodeProfile)
	if err != nil {
		return "", err
	}
	wanted := coding(spec.ErasureCoded)
	for _, key := range slices.Sorted(maps.Keys(wanted)) {
		if value, set := profile[key]; set && !sameValue(value, wanted[key]) {
			return fmt.Sprintf("is coded with %s=%s and not %s", key, value, wanted[key]), nil
		}
	}
	return "", nil
}

func ensure(ctx context.Context, c *pass.Cluster, s state, want Want, dropped []string) (pass.Report, error) {
	report := pass.Done("")
	have, exists := s.pools[want.Name]
	var err error
	switch {
	case !exists:
		if held := storage.MayAddPool(c, want.Name); !held.IsDone() {
			return held, nil
		}
		have, err = create(ctx, c, s, want)
	case want.Shared:
		report, err = followShared(ctx, c, s, want, have)
	default:
		coding, codingErr := checkStripeUnit(ctx, c, want, have)
		report, err = followPlacement(ctx, c, s, want, have)
		report, err = pass.Worst(report, coding), cmp.Or(err, codingErr)
	}
	if err == nil && len(have.ApplicationMetadata) == 0 {
		err = c.Ceph.EnablePoolApplication(ctx, want.Name, want.Application)
	}
	if err != nil || want.Shared {
		return report, err
	}
	return report, setProperties(ctx, c, want, have, dropped)
}

func create(ctx context.Context, c *pass.Cluster, s state, want Want) (have ceph.PoolDetail, err error) {
	pool := ceph.NewPool{Name: want.Name, Size: want.Spec.Replicated.Size, PGs: want.PGs}
	if want.Spec.IsErasureCoded() {
		pool.Profile = profileName(want.Name)
		if err := ensureProfile(ctx, c, pool.Profile, want.Spec); err != nil {
			return have, err
		}
	}
	if pool.Rule, err = ensureRule(ctx, c, s, want); err != nil {
		return have, err
	}
	c.Log.WithField("pool", want.Name).Info("Creating a pool")
	return have, c.Ceph.CreatePool(ctx, pool)
}
