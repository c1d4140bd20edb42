package pool

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
)

// AddLasting adds those of a pool's fields that no later edit takes back.
func AddLasting(lasting storage.Lasting, path string, spec cephv1.PoolSpec) {
	const fixed = ", since a pool's coding is fixed when it is made"
	if code := spec.ErasureCoded; code.Algorithm != "" {
		lasting[path+".erasureCoded.algorithm"] = "the pool keeps the plugin " + code.Algorithm + fixed
	}
	if unit := spec.ErasureCoded.StripeUnit; unit != nil && unit.Value() != defaultStripeUnit {
		lasting[path+".erasureCoded.stripeUnit"] = "the pool keeps its stripe unit of " + unit.String() + fixed
	}
	at := path + ".parameters."
	for name, value := range spec.Parameters {
		if !isResettable(name) && name != "size" && (name != "allow_ec_overwrites" || !spec.IsErasureCoded()) {
			lasting[at+name] = fmt.Sprintf("the pool keeps %s=%.64s, which Ceph has no value to unset", name, value)
		}
	}
	if mode := spec.Parameters["pg_autoscale_mode"]; mode == "" || mode == "on" {
		lasting[at+"pg_num"], lasting[at+"pgp_num"] = "", ""
	}
	if rule := spec.Parameters["crush_rule"]; rule != "" {
		lasting[at+"crush_rule"] = fmt.Sprintf("the pool keeps the rule %.64s, since only enableCrushUpdates moves its data", rule)
	} else if spec.EnableCrushUpdates {
		lasting[at+"crush_rule"] = ""
	}
}

const defaultStripeUnit = 4096

// checkStripeUnit covers the one part of the coding that a profile may leave out. It only warns, since such a pool was Ready before.
func checkStripeUnit(ctx context.Context, c *pass.Cluster, want Want, have ceph.PoolDetail) (pass.Report, error) {
	report, unit := pass.Done(""), want.Spec.ErasureCoded.StripeUnit
	if unit == nil || unit.Value() == defaultStripeUnit {
		return report, nil
	}
	profile, err := c.Ceph.ErasureCodeProfile(ctx, have.ErasureCodeProfile)
	if _, set := profile["stripe_unit"]; !set && err == nil {
		report = report.Warn(storage.ReasonCannotChange,
			"%s.erasureCoded.stripeUnit: pool %s keeps the stripe unit that it was made with, "+
				"which Ceph cannot change; remove the field, or copy the data to a new pool", want.Path, want.Name)
	}
	return report, err
}

// followShared gives a shared pool more copies if its only user asks for them. It never takes any away, and warns of the rest.
func followShared(ctx context.Context, c *pass.Cluster, s state, want Want, have ceph.PoolDetail) (pass.Report, error) {
	report, size := pass.Done(""), want.Spec.Replicated.Size
	declared, err := kinds.BlockPools.In(c.Kube).List(ctx, c.Namespace, nil)
	if err != nil || slices.ContainsFunc(declared, func(p *cephv1.CephBlockPool) bool { return p.PoolName() == want.Name }) {
		return report, err
	}
	if want.Sole && size > have.Size {
		if err := c.Ceph.SetPoolProperty(ctx, want.Name, "size", strconv.Itoa(size)); err != nil {
			return report, err
		}
		have.Size = size
	}
	rule, _ := sliceutil.Find(s.rules, func(rule ceph.CrushRule) bool { return rule.ID == have.CrushRule })
	current, wanted := shapeOf(rule), wantedShape(c.Spec, want.Spec)
	if have.Size < size || want.Sole && (have.Size > size || current.Root != wanted.Root || current.Domain != wanted.Domain) {
		report = report.Warn(ReasonPlacementDiffers, "%s: pool %s keeps its %d copies and its rule (%s), since other "+
			"resources may share it; "+
			"to change it, make a CephBlockPool whose spec.name is %[2]s", want.Path, want.Name, have.Size, current)
	}
	return report, nil
}
