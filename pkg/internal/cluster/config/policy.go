package config

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// Ceph keeps ratios as float32.
const ratioTolerance = 1e-6

func wantsMuted(c *pass.Cluster, code string) bool {
	return c.Spec.HealthCheck.MuteHealthWarning[code].Policy == "mute"
}

func staleMutes(c *pass.Cluster) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(c.Spec.HealthCheck.MuteHealthWarning)), func(code string) bool {
		return wantsMuted(c, code) == slices.Contains(c.View.Health.Muted, code)
	})
}

// syncMutes returns Ceph's refusals. A code that leaves the spec stays as it is.
func syncMutes(ctx context.Context, c *pass.Cluster) (refused []string, err error) {
	for _, code := range staleMutes(c) {
		if wantsMuted(c, code) {
			err = c.Ceph.MuteHealth(ctx, code)
		} else {
			err = c.Ceph.UnmuteHealth(ctx, code)
		}
		if ceph.IsRefusal(err) {
			refused = append(refused, fmt.Sprintf("muteHealthWarning %q is rejected (%v)", code, err))
		} else if err != nil {
			return refused, err
		}
	}
	return refused, nil
}

type ratio struct {
	kind  ceph.Ratio
	field string
	want  *float64
	// usual is Ceph's default.
	have, usual float64
}

func (r ratio) effective() float64 {
	if r.want != nil {
		return *r.want
	}
	return r.have
}

// ratios lists the three from lowest to highest.
func ratios(c *pass.Cluster) []ratio {
	spec, osds := &c.Spec.Storage, &c.View.OSDs
	return []ratio{
		{ceph.NearFullRatio, "nearFullRatio", spec.NearFullRatio, osds.NearFullRatio, 0.85},
		{ceph.BackfillFullRatio, "backfillFullRatio", spec.BackfillFullRatio, osds.BackfillFullRatio, 0.9},
		{ceph.FullRatio, "fullRatio", spec.FullRatio, osds.FullRatio, 0.95},
	}
}

func staleRatios(c *pass.Cluster) []ratio {
	return slices.DeleteFunc(ratios(c), func(r ratio) bool { return math.Abs(r.effective()-r.have) < ratioTolerance })
}

// syncRatios returns Ceph's refusals. A ratio that the spec leaves out stays as it is.
func syncRatios(ctx context.Context, c *pass.Cluster) (refused []string, err error) {
	for _, r := range staleRatios(c) {
		if err := c.Ceph.SetRatio(ctx, r.kind, *r.want); ceph.IsRefusal(err) {
			refused = append(refused, fmt.Sprintf("storage.%s = %g is rejected (%v)", r.field, *r.want, err))
		} else if err != nil {
			return refused, err
		}
	}
	return refused, nil
}

// unlistedPolicy names the mutes and ratios that have left the spec or were set by hand, which corvid cannot tell apart.
func unlistedPolicy(c *pass.Cluster) (names []string) {
	for _, code := range c.View.Health.Muted {
		if _, listed := c.Spec.HealthCheck.MuteHealthWarning[code]; !listed {
			names = append(names, "the mute of "+code)
		}
	}
	for _, r := range ratios(c) {
		if r.want == nil && math.Abs(r.have-r.usual) > ratioTolerance {
			names = append(names, fmt.Sprintf("storage.%s at %.3g", r.field, r.have))
		}
	}
	return names
}

// ratioDisorder names a ratio of the spec that is on the wrong side of its neighbour, or returns "".
func ratioDisorder(all []ratio) string {
	for i, higher := range all[1:] {
		lower := all[i]
		if (lower.want != nil || higher.want != nil) && lower.effective() > higher.effective()+ratioTolerance {
			return fmt.Sprintf("%s (%.3g) is above %s (%.3g)", lower.field, lower.effective(), higher.field, higher.effective())
		}
	}
	return ""
}
