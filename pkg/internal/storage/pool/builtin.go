package pool

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
)

// ReasonBuiltInMoved means that one of Ceph's own pools was given a rule that fits the cluster and the other pools.
const ReasonBuiltInMoved pass.Reason = "BuiltInPoolMoved"

const (
	// cephsRule is the rule of a pool that Ceph makes for itself.
	cephsRule   = "replicated_rule"
	recheckOSDs = 5 * time.Second
)

// SyncBuiltIn is the CephCluster's step for its pools as a whole. It places Ceph's own pools, which hold a few megabytes
// and have no spec, where they hinder no other. It warns of each pool that has fewer copies than it should, or is not autoscaled.
func SyncBuiltIn(ctx context.Context, c *pass.Cluster) (pass.Report, error) {
	layout, err := c.Layout(ctx)
	if err != nil {
		return pass.Report{}, err
	}
	report := pass.Done("Every pool can be placed")
	if storage.OSDsAreComing(ctx, c) {
		// No event says that the last has come.
		if len(layout.Short)+len(layout.Overlaps) > 0 {
			report = report.RetryIn(recheckOSDs)
		}
	} else if moved, err := placeBuiltIn(ctx, c, layout); err != nil {
		return report, err
	} else if moved {
		if layout, err = c.LiveLayout(ctx); err != nil {
			return report, err
		}
	}
	verdict := storage.JudgePools(ctx, c, layout, sliceutil.Map(layout.OSDs.Pools, func(p ceph.Pool) string { return p.Name }))
	if len(layout.Short) > 0 {
		report.Message = c.NeverClean(ctx)
	}
	if verdict.Reason == storage.ReasonPoolUnplaceable {
		report = report.Warn(verdict.Reason, "%s", verdict.Message)
	}
	for _, warning := range verdict.Warnings {
		if warning.Reason == storage.ReasonPoolUndersized || warning.Reason == storage.ReasonRootsOverlap {
			report.Warnings = append(report.Warnings, warning)
		}
	}
	return report, nil
}

func placeBuiltIn(ctx context.Context, c *pass.Cluster, layout *pass.Layout) (moved bool, err error) {
	if c.Spec.Mon.IsStretched() {
		return false, nil
	}
	declared, err := kinds.BlockPools.In(c.Kube).List(ctx, c.Namespace, nil)
	if err != nil {
		return false, err
	}
	var unshaped []ceph.Pool
	othersRoots := map[string]bool{}
	for _, pool := range layout.OSDs.Pools {
		declares := func(p *cephv1.CephBlockPool) bool { return p.PoolName() == pool.Name }
		if builtIn[pool.Name] != "" && !slices.ContainsFunc(declared, declares) {
			unshaped = append(unshaped, pool)
		} else if !pool.MayBeBench() {
			othersRoots[ceph.Root(layout.Tree.Steps(pool.CrushRule))] = true
		}
	}
	if othersRoots[""] {
		return false, nil
	}
	for _, pool := range unshaped {
		have := shapeOf(ceph.CrushRule{Type: ceph.TypeReplicated, Steps: layout.Tree.Steps(pool.CrushRule)})
		if pool.Erasure || !slices.Equal(have.steps(), layout.Tree.Steps(pool.CrushRule)) {
			continue
		}
		if best := bestShape(layout.Tree, pool, have, slices.Sorted(maps.Keys(othersRoots))); best != have {
			done, err := moveBuiltIn(ctx, c, pool, have, best)
			if moved = moved || done; err != nil {
				return moved, err
			}
		}
	}
	return moved, nil
}

// bestShape weighs, in this order: room for all copies, no clash with the roots of other pools, a root that they use,
// the wider failure domain, and staying put. OSDs that are out count, so that a failure moves nothing.
func bestShape(tree ceph.CrushTree, pool ceph.Pool, have shape, othersRoots []string) shape {
	if have.SecondClass != "" || have.PerDomain > 0 {
		return have
	}
	domains := []string{have.Domain}
	// Ceph makes this one across hosts, even where there is only one.
	if pool.Name == ".mgr" && (have.Domain == "osd" || have.Domain == defaultDomain) {
		domains = []string{defaultDomain}
		if tree.Place(shape{Root: have.Root, Domain: defaultDomain}.steps(), 2, nil).Copies == 1 {
			domains = append(domains, "osd")
		}
	}
	var candidates []shape
	for _, class := range append([]string{have.Class, ""}, sliceutil.Union(slices.Collect(maps.Values(tree.Classes)))...) {
		for _, domain := range domains {
			s := shape{Root: have.Root, Class: class, Domain: domain}
			if class == have.Class || class == "" || slices.Contains(othersRoots, ceph.Root(s.steps())) {
				candidates = append(candidates, s)
			}
		}
	}
	cost := func(s shape) []int {
		root, clashes := ceph.Root(s.steps()), 0
		for _, other := range othersRoots {
			clashes += bit(tree.RootsOverlap(root, other))
		}
		// Fewer clashes gain nothing: the autoscaler stops for one.
		clashes = min(clashes, 1)
		alone := len(othersRoots) > 0 && !slices.Contains(othersRoots, root)
		return []int{-tree.Place(s.steps(), pool.Size, nil).Copies, clashes, bit(alone), bit(s.Domain == "osd")}
	}
	return slices.MinFunc(candidates, func(a, b shape) int { return slices.Compare(cost(a), cost(b)) })
}

func bit(set bool) int {
	if set {
		return 1
	}
	return 0
}

// moveBuiltIn leaves a pool on a rule that neither Ceph nor corvid gave it, since that is an admin's choice.
func moveBuiltIn(ctx context.Context, c *pass.Cluster, pool ceph.Pool, from, to shape) (moved bool, err error) {
	s, err := observe(ctx, c)
	if err != nil || s.pools[pool.Name].CrushRule != pool.CrushRule {
		return false, err
	}
	old, _ := sliceutil.Find(s.rules, func(rule ceph.CrushRule) bool { return rule.ID == pool.CrushRule })
	if old.Name != cephsRule && !slices.Contains(ruleNames(pool.Name, from), old.Name) {
		return false, nil
	}
	rule, exists := pickRule(s.rules, pool.Name, to, true)
	if !exists {
		if err := c.Ceph.CreateReplicatedRule(ctx, rule, to.Root, to.Domain, to.Class); err != nil {
			return false, err
		}
	}
	if err := c.Ceph.SetPoolProperty(ctx, pool.Name, "crush_rule", rule); err != nil {
		return false, err
	}
	c.Announce(ctx, ReasonBuiltInMoved, fmt.Sprintf("Pool %s now has the rule %s (%s), to fit the OSDs and the other pools; "+
		"to place it yourself, make a CephBlockPool whose spec.name is %[1]s", pool.Name, rule, to))
	return true, removeFormerRules(ctx, c, s, pool.Name, rule)
}
