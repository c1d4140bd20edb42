package cephtest

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"syscall"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
)

// Placements are the CRUSH rules and the erasure-code profiles.
type Placements struct {
	Rules    map[string]ceph.CrushRule
	Profiles map[string]map[string]string
	lastID   int
}

// Placements returns the cluster's rules and profiles.
func (s *State) Placements() *Placements {
	p := extension[Placements](s)
	if p.Rules == nil {
		p.Rules = map[string]ceph.CrushRule{"replicated_rule": {
			Name: "replicated_rule", Type: ceph.TypeReplicated, Steps: simpleSteps("default", "", "host"),
		}}
		p.Profiles = map[string]map[string]string{"default": {"k": "2", "m": "2", "plugin": "isa"}}
	}
	return p
}

func simpleSteps(root, class, domain string) []ceph.CrushStep {
	return []ceph.CrushStep{ceph.TakeStep(root, class), ceph.ChooseLeafStep(0, domain), ceph.EmitStep()}
}

func init() {
	register("osd crush rule dump", handler{run: ruleDump})
	register("osd crush rule rm", handler{write: true, run: ruleRemove})
	register("osd crush rule create-replicated", handler{write: true, run: func(s *State, r request) (any, error) {
		return nil, s.addRule(r, r.text("name"), ceph.TypeReplicated, simpleSteps(r.text("root"), r.text("class"), r.text("type")))
	}})
	register("osd crush rule create-erasure", handler{write: true, run: func(s *State, r request) (any, error) {
		p := s.Placements().Profiles[r.text("profile")]
		steps := simpleSteps(p["crush-root"], p["crush-device-class"], p["crush-failure-domain"])
		if each := count(p["crush-osds-per-failure-domain"]); each > 1 {
			steps = slices.Replace(steps, 1, 2, ceph.CrushStep{Op: "choosemsr", Num: count(p["crush-num-failure-domains"]),
				Type: steps[1].Type},
				ceph.CrushStep{Op: "choosemsr", Num: each, Type: "osd"})
		}
		return nil, s.addRule(r, r.text("name"), ceph.TypeErasure, steps)
	}})
	register("osd getcrushmap", handler{run: func(s *State, _ request) (any, error) {
		return encodeCrushMap(s.takeable()), nil
	}})
	register("osd setcrushmap", handler{write: true, run: setCrushMap})
	register("osd erasure-code-profile get", handler{run: func(s *State, r request) (any, error) {
		if profile := s.Placements().Profiles[r.text("name")]; profile != nil {
			return profile, nil
		}
		return nil, r.fail(syscall.ENOENT, "unknown erasure code profile '%s'", r.text("name"))
	}})
	register("osd erasure-code-profile set", handler{write: true, run: profileSet})
	register("osd erasure-code-profile rm", handler{write: true, run: func(s *State, r request) (any, error) {
		for _, pool := range s.OSDMap.Pools {
			if pool.ErasureCodeProfile == r.text("name") {
				return nil, r.fail(syscall.EBUSY, "%s pool(s) are using the erasure code profile", pool.Name)
			}
		}
		delete(s.Placements().Profiles, r.text("name"))
		return nil, nil
	}})
}

// takeable lists the buckets, each also with every device class that an OSD has.
func (s *State) takeable() []string {
	var names []string
	for bucket := range s.tree() {
		names = append(names, bucket)
		for _, id := range s.osdIDs() {
			names = append(names, bucket+"~"+cmp.Or(s.Share(id).Class, "hdd"))
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (s *State) addRule(r request, name string, ruleType int, steps []ceph.CrushStep) error {
	p := s.Placements()
	if _, exists := p.Rules[name]; exists {
		return nil
	}
	rule := ceph.CrushRule{ID: p.lastID + 1, Name: name, Type: ruleType, Steps: steps}
	switch root, class, domain := rule.Placement(); {
	case s.tree()[root] == nil:
		return r.fail(syscall.ENOENT, "root item %s does not exist", root)
	case !slices.Contains(s.takeable(), steps[0].Item):
		return r.fail(syscall.EINVAL, "device class %s does not exist", class)
	case !slices.Contains(crushLevels, domain):
		return r.fail(syscall.EINVAL, "unknown type %s", domain)
	}
	p.lastID, p.Rules[name] = rule.ID, rule
	s.OSDMap.CrushVersion++
	return nil
}

// setCrushMap takes only the rule that was added to what getcrushmap gave.
func setCrushMap(s *State, r request) (any, error) {
	if prior := r.number("prior_version"); prior != s.OSDMap.CrushVersion {
		return nil, r.fail(syscall.EPERM, "prior_version %d != crush version %d", prior, s.OSDMap.CrushVersion)
	}
	name, steps, ok := decodeAddedRule(r.input, s.takeable())
	if !ok {
		return nil, r.fail(syscall.EINVAL, "Failed to parse crushmap")
	}
	return nil, s.addRule(r, name, ceph.TypeReplicated, steps)
}

func ruleDump(s *State, _ request) (any, error) {
	rules := []object{}
	for _, name := range slices.Sorted(maps.Keys(s.Placements().Rules)) {
		rule, steps := s.Placements().Rules[name], []object{}
		for _, step := range rule.Steps {
			steps = append(steps, object{"op": step.Op, "item_name": step.Item, "num": step.Num, "type": step.Type})
		}
		rules = append(rules, object{"rule_id": rule.ID, "rule_name": name, "type": rule.Type, "steps": steps})
	}
	return rules, nil
}

func ruleRemove(s *State, r request) (any, error) {
	rule, exists := s.Placements().Rules[r.text("name")]
	for _, pool := range s.OSDMap.Pools {
		if exists && pool.CrushRule == rule.ID {
			return nil, r.fail(syscall.EBUSY, "crush rule %s (%d) is in use", rule.Name, rule.ID)
		}
	}
	delete(s.Placements().Rules, rule.Name)
	s.OSDMap.CrushVersion += bit(exists)
	return nil, nil
}

func profileSet(s *State, r request) (any, error) {
	profile := map[string]string{"plugin": "isa"}
	for _, pair := range r.list("profile") {
		key, value, _ := strings.Cut(pair, "=")
		profile[key] = value
	}
	if have := s.Placements().Profiles[r.text("name")]; have != nil && !maps.Equal(have, profile) {
		return nil, r.fail(syscall.EPERM, "will not override erasure code profile %s", r.text("name"))
	}
	s.Placements().Profiles[r.text("name")] = profile
	return nil, nil
}
