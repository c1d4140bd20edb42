package pool

import (
	"context"
	"strconv"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

func profileName(pool string) string { return pool + "_ecprofile" }

// coding returns the part of an erasure-code profile that decides how data is written.
func coding(code cephv1.ErasureCodedSpec) map[string]string {
	profile := map[string]string{"k": strconv.Itoa(code.DataChunks), "m": strconv.Itoa(code.CodingChunks)}
	if code.Algorithm != "" {
		profile["plugin"] = code.Algorithm
	}
	if code.StripeUnit != nil {
		profile["stripe_unit"] = strconv.FormatInt(code.StripeUnit.Value(), 10)
	}
	return profile
}

// ensureProfile makes a profile that no pool uses yet, replacing one left by an earlier attempt.
func ensureProfile(ctx context.Context, c *pass.Cluster, name string, spec cephv1.PoolSpec) error {
	s, code := wantedShape(c, spec), spec.ErasureCoded
	profile := kube.Merged(coding(code), map[string]string{"crush-root": s.Root, "crush-failure-domain": s.Domain})
	if s.Class != "" {
		profile["crush-device-class"] = s.Class
	}
	if code.CrushNumFailureDomains > 0 {
		profile["crush-num-failure-domains"] = strconv.Itoa(code.CrushNumFailureDomains)
		profile["crush-osds-per-failure-domain"] = strconv.Itoa(code.CrushOSDsPerFailureDomain)
	}
	err := c.Ceph.CreateErasureCodeProfile(ctx, name, profile)
	if !ceph.IsDenied(err) {
		return err
	}
	if err := c.Ceph.RemoveErasureCodeProfile(ctx, name); err != nil {
		return err
	}
	return c.Ceph.CreateErasureCodeProfile(ctx, name, profile)
}

// Ceph makes such a rule only from a profile. A pool's own cannot change, so a moved pool borrows another.
func createErasureRule(ctx context.Context, c *pass.Cluster, name string, want Want) error {
	if err := ensureProfile(ctx, c, profileName(name), want.Spec); err != nil {
		return err
	}
	if err := c.Ceph.CreateErasureRule(ctx, name, profileName(name)); err != nil || name == want.Name {
		return err
	}
	return c.Ceph.RemoveErasureCodeProfile(ctx, profileName(name))
}
