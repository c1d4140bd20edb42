package ceph

import (
	"maps"
	"slices"
)

// Rules returns the map's rules, with the steps that AddRule knows.
func (m *CrushMap) Rules() []CrushRule {
	ops := crushNames{}
	for name, op := range crushOps {
		ops[op] = name
	}
	var rules []CrushRule
	for _, id := range slices.Sorted(maps.Keys(m.ruleNames)) {
		if id < 0 || int(id) >= len(m.rules) || m.rules[id] == nil {
			continue
		}
		r := &crushReader{rest: m.rules[id]}
		count := r.int()
		rule := CrushRule{ID: int(id), Name: m.ruleNames[id], Type: int(r.take(4)[1])}
		r.times(count, func() {
			switch op, first, second := ops[r.int()], r.int(), r.int(); op {
			case "take":
				rule.Steps = append(rule.Steps, TakeStep(m.itemNames[first], ""))
			case "emit":
				rule.Steps = append(rule.Steps, EmitStep())
			case "choose_firstn", "chooseleaf_firstn":
				rule.Steps = append(rule.Steps, CrushStep{Op: op, Num: int(first), Type: m.types[second]})
			}
		})
		rules = append(rules, rule)
	}
	return rules
}

// emptyCrushMap returns a map with these type and bucket names and nothing else.
func emptyCrushMap(types, buckets []string) *CrushMap {
	m := &CrushMap{types: crushNames{}, itemNames: crushNames{}, ruleNames: crushNames{}}
	for i, name := range types {
		m.types[int32(i)] = name
	}
	for i, name := range buckets {
		m.itemNames[int32(-1-i)] = name
	}
	return m
}
