package pool

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

const (
	// ReasonPlacementDiffers warns that a pool is not placed as its spec says.
	ReasonPlacementDiffers pass.Reason = "PlacementDiffers"

	defaultDomain = "host"
	// multiStep is the step of a rule that puts several chunks in one failure domain.
	multiStep = "choosemsr"
	// stretchRule is made when the mons enter stretch mode.
	stretchRule = "default_stretch_cluster_rule"
)

// shape is where a rule puts a pool's data.
type shape struct {
	Erasure             bool
	Root, Class, Domain string
	// SecondClass holds all copies but the first.
	SecondClass string
	// PerDomain copies go to different buckets of type SubDomain in each domain.
	PerDomain int
	SubDomain string
	// Domains is their number, for an erasure-coded pool with several chunks in each.
	Domains int `json:",omitempty"`
}

func wantedShape(cluster *cephv1.ClusterSpec, spec cephv1.PoolSpec) shape {
	s := shape{
		Erasure: spec.IsErasureCoded(),
		Root:    cmp.Or(spec.CrushRoot, cluster.Storage.Config["crushRoot"], "default"),
		Class:   spec.DeviceClass,
		Domain:  cmp.Or(spec.FailureDomain, defaultDomain),
	}
	if r := spec.Replicated; r.HybridStorage != nil && !s.Erasure {
		s.Class, s.SecondClass = r.HybridStorage.PrimaryDeviceClass, r.HybridStorage.SecondaryDeviceClass
	} else if r.ReplicasPerFailureDomain > 1 && !s.Erasure {
		s.PerDomain, s.SubDomain = r.ReplicasPerFailureDomain, cmp.Or(r.SubFailureDomain, defaultDomain)
	} else if code := spec.ErasureCoded; code.CrushOSDsPerFailureDomain > 1 {
		s.Domains, s.PerDomain, s.SubDomain = code.CrushNumFailureDomains, code.CrushOSDsPerFailureDomain, "osd"
	}
	return s
}

// Steps returns a rule that places data as that of a new pool with this spec would, unless a rule is named for it.
func Steps(cluster *cephv1.ClusterSpec, spec cephv1.PoolSpec) []ceph.CrushStep {
	return wantedShape(cluster, spec).steps()
}

// Copies returns the number of copies or chunks that a spec asks for.
func Copies(spec cephv1.PoolSpec) int {
	return cmp.Or(spec.ErasureCoded.DataChunks+spec.ErasureCoded.CodingChunks, spec.Replicated.Size)
}

func shapeOf(rule ceph.CrushRule) shape {
	s := shape{Erasure: rule.Type != ceph.TypeReplicated}
	s.Root, s.Class, s.Domain = rule.Placement()
	takes, choices := 0, 0
	for _, step := range rule.Steps {
		if step.Op == "take" {
			if takes++; takes == 2 {
				_, s.SecondClass, _ = strings.Cut(step.Item, "~")
			}
		} else if strings.HasPrefix(step.Op, "choose") && takes == 1 && (!s.Erasure || step.Op == multiStep) {
			if choices++; choices == 2 {
				s.PerDomain, s.SubDomain = step.Num, step.Type
			} else if s.Erasure {
				s.Domains = step.Num
			}
		}
	}
	return s
}

// steps returns a rule of this shape. That of an erasure-coded pool is made by Ceph, and places data alike.
func (s shape) steps() []ceph.CrushStep {
	take, emit := ceph.TakeStep(s.Root, s.Class), ceph.EmitStep()
	switch {
	case s.SecondClass != "":
		return []ceph.CrushStep{
			take, ceph.ChooseLeafStep(1, s.Domain), emit, ceph.TakeStep(s.Root, s.SecondClass), ceph.ChooseLeafStep(0, s.Domain), emit,
		}
	case s.Domains > 0:
		return []ceph.CrushStep{take, {Op: multiStep, Num: s.Domains, Type: s.Domain},
			{Op: multiStep, Num: s.PerDomain, Type: s.SubDomain}, emit}
	case s.PerDomain > 1:
		return []ceph.CrushStep{take, ceph.ChooseStep(0, s.Domain), ceph.ChooseLeafStep(s.PerDomain, s.SubDomain), emit}
	}
	return []ceph.CrushStep{take, ceph.ChooseLeafStep(0, s.Domain), emit}
}

func (s shape) String() string {
	return fmt.Sprintf("root %s, failure domain %s, device class %s", s.Root, s.Domain, cmp.Or(s.Class, "any"))
}

// ruleNames lists the names that a pool's rule of this shape may have, in order of preference.
func ruleNames(pool string, s shape) []string {
	descriptive := strings.TrimSuffix(pool+"_"+s.Domain+"_"+s.Class, "_")
	return []string{pool, descriptive, descriptive + "_" + kube.Hash(s)[:8]}
}

// pickRule returns a rule of the pool's that has the shape, or else the first name that is free.
func pickRule(rules []ceph.CrushRule, pool string, s shape, moving bool) (name string, exists bool) {
	names := ruleNames(pool, s)
	for i, candidate := range names {
		at := slices.IndexFunc(rules, func(rule ceph.CrushRule) bool { return rule.Name == candidate })
		if at >= 0 && shapeOf(rules[at]) == s {
			return candidate, true
		}
		if at < 0 && name == "" && (i > 0 || !moving) {
			name = candidate
		}
	}
	return cmp.Or(name, names[len(names)-1]), false
}

// namedRule returns the rule that something other than the pool's placement fields dictates, if any.
func namedRule(c *pass.Cluster, spec cephv1.PoolSpec) string {
	if c.Spec.Mon.IsStretched() {
		return cmp.Or(spec.Parameters["crush_rule"], stretchRule)
	}
	return spec.Parameters["crush_rule"]
}

func ensureRule(ctx context.Context, c *pass.Cluster, have state, want Want) (string, error) {
	if name := namedRule(c, want.Spec); name != "" {
		return name, nil
	}
	s := wantedShape(c.Spec, want.Spec)
	_, moving := have.pools[want.Name]
	name, exists := pickRule(have.rules, want.Name, s, moving)
	switch {
	case exists:
		return name, nil
	case s.Erasure:
		return name, createErasureRule(ctx, c, name, want)
	case s.SecondClass != "" || s.PerDomain > 1:
		return name, c.Ceph.AddCrushRule(ctx, name, s.steps())
	}
	return name, c.Ceph.CreateReplicatedRule(ctx, name, s.Root, s.Domain, s.Class)
}

// followPlacement moves a pool to the rule that its spec describes. That moves its data, so the spec must allow it.
func followPlacement(ctx context.Context, c *pass.Cluster, s state, want Want, have ceph.PoolDetail) (pass.Report, error) {
	at := slices.IndexFunc(s.rules, func(rule ceph.CrushRule) bool { return rule.ID == have.CrushRule })
	if at < 0 || namedRule(c, want.Spec) != "" {
		return pass.Done(""), nil
	}
	old, wanted := s.rules[at], wantedShape(c.Spec, want.Spec)
	current := shapeOf(old)
	if !want.Spec.EnableCrushUpdates {
		// A rule that was made for the pool follows from an earlier spec, so a field that has been removed counts too.
		if contradicts(want.Spec, wanted, current) || current != wanted && slices.Contains(ruleNames(want.Name, current), old.Name) {
			return pass.Done("").Warn(ReasonPlacementDiffers, "%s: pool %s keeps its rule %s (%s); set enableCrushUpdates to move its data",
				want.Path, want.Name, old.Name, current), nil
		}
		return pass.Done(""), nil
	}
	rule := old.Name
	if current != wanted {
		var err error
		if rule, err = ensureRule(ctx, c, s, want); err != nil {
			return pass.Report{}, err
		}
		c.Log.WithField("pool", want.Name).WithField("rule", rule).Info("Moving a pool to another CRUSH rule")
		if err := c.Ceph.SetPoolProperty(ctx, want.Name, "crush_rule", rule); err != nil {
			return pass.Report{}, err
		}
	}
	return pass.Done(""), removeFormerRules(ctx, c, s, want.Name, rule)
}

// contradicts reports whether a field that the spec sets is not as the rule has it.
func contradicts(spec cephv1.PoolSpec, wanted, current shape) bool {
	return spec.CrushRoot != "" && wanted.Root != current.Root ||
		spec.FailureDomain != "" && wanted.Domain != current.Domain ||
		wanted.Class != "" && (wanted.Class != current.Class || wanted.SecondClass != current.SecondClass) ||
		wanted.PerDomain > 1 && (wanted.PerDomain != current.PerDomain || wanted.SubDomain != current.SubDomain ||
			wanted.Domains != current.Domains)
}

func removeFormerRules(ctx context.Context, c *pass.Cluster, s state, pool, current string) error {
	for _, rule := range s.rules {
		if c.Settings.DeleteUnusedCrushRules && rule.Name != current && slices.Contains(ruleNames(pool, shapeOf(rule)), rule.Name) {
			if err := unlessBusy(c.Ceph.RemoveCrushRule(ctx, rule.Name)); err != nil {
				return err
			}
		}
	}
	return nil
}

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
	s, code := wantedShape(c.Spec, spec), spec.ErasureCoded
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
