package ceph

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"slices"
	"syscall"
)

const (
	crushMagic    = 0x00010000
	maxCrushRules = 256
)

var crushOps = map[string]int32{"take": 1, "choose_firstn": 2, "emit": 4, "chooseleaf_firstn": 6}

// CrushMap is a binary CRUSH map, opened just far enough to add a rule. All else is kept byte for byte.
// No mon command makes a rule of several steps, and crushtool can add one only through its text, which rounds OSDs' weights.
type CrushMap struct {
	maxBuckets, maxDevices      int32
	buckets, tail               []byte
	rules                       [][]byte // by id; nil where an id is free
	types, itemNames, ruleNames crushNames
}

type crushNames map[int32]string

func (n crushNames) id(name string) (int32, bool) {
	for id, candidate := range n {
		if candidate == name {
			return id, true
		}
	}
	return 0, false
}

// ParseCrushMap reads the output of `osd getcrushmap`.
func ParseCrushMap(encoded []byte) (*CrushMap, error) {
	r := &crushReader{rest: encoded}
	if r.int() != crushMagic {
		return nil, errors.New("the CRUSH map has an unknown format")
	}
	m := &CrushMap{maxBuckets: r.int()}
	maxRules := r.int()
	m.maxDevices = r.int()
	m.buckets = r.span(func() { r.times(m.maxBuckets, r.skipBucket) })
	r.times(maxRules, func() {
		var rule []byte
		if r.int() != 0 {
			rule = r.span(func() { r.take(4 + 12*int(r.int())) })
		}
		m.rules = append(m.rules, rule)
	})
	m.types, m.itemNames, m.ruleNames = r.names(), r.names(), r.names()
	m.tail = r.rest
	// A misreading must never be written back.
	if r.failed || !bytes.Equal(m.Encode(), encoded) {
		return nil, errors.New("the CRUSH map is cut short or has an unknown format")
	}
	return m, nil
}

// AddRule adds a replicated rule under the first free id, unless one has the name already.
func (m *CrushMap) AddRule(name string, steps []CrushStep) (added bool, err error) {
	if _, exists := m.ruleNames.id(name); exists {
		return false, nil
	}
	id := slices.IndexFunc(append(slices.Clone(m.rules), nil), func(rule []byte) bool { return rule == nil })
	if id >= maxCrushRules {
		return false, fmt.Errorf("the CRUSH map has %d rules and room for no more: remove unused ones", maxCrushRules)
	}
	rule := append(appendInts(nil, int32(len(steps))), byte(id), TypeReplicated, 1, 100)
	for _, step := range steps {
		if rule, err = m.appendStep(rule, step); err != nil {
			return false, err
		}
	}
	if id == len(m.rules) {
		m.rules = append(m.rules, nil)
	}
	m.rules[id], m.ruleNames[int32(id)] = rule, name
	return true, nil
}

func (m *CrushMap) appendStep(rule []byte, step CrushStep) ([]byte, error) {
	op, known := crushOps[step.Op]
	switch {
	case !known:
		return nil, fmt.Errorf("unknown CRUSH step %q", step.Op)
	case step.Op == "emit":
		return appendInts(rule, op, 0, 0), nil
	case step.Op == "take":
		item, found := m.itemNames.id(step.Item)
		if !found {
			return nil, NewError("osd setcrushmap", syscall.EINVAL, "the CRUSH map has no such root or device class: "+step.Item)
		}
		return appendInts(rule, op, item, 0), nil
	}
	bucketType, found := m.types.id(step.Type)
	if !found {
		return nil, NewError("osd setcrushmap", syscall.EINVAL, "unknown type "+step.Type)
	}
	return appendInts(rule, op, int32(step.Num), bucketType), nil
}

// Encode returns the input of `osd setcrushmap`.
func (m *CrushMap) Encode() []byte {
	out := append(appendInts(nil, crushMagic, m.maxBuckets, int32(len(m.rules)), m.maxDevices), m.buckets...)
	for _, rule := range m.rules {
		out = append(appendInts(out, int32(min(len(rule), 1))), rule...)
	}
	for _, names := range []crushNames{m.types, m.itemNames, m.ruleNames} {
		out = appendInts(out, int32(len(names)))
		for _, id := range slices.Sorted(maps.Keys(names)) {
			out = append(appendInts(out, id, int32(len(names[id]))), names[id]...)
		}
	}
	return append(out, m.tail...)
}

func appendInts(out []byte, values ...int32) []byte {
	for _, value := range values {
		out = binary.LittleEndian.AppendUint32(out, uint32(value))
	}
	return out
}

// Bucket algorithms, as a binary CRUSH map numbers them.
const (
	bucketAbsent = iota
	bucketUniform
	bucketList
	bucketTree
	bucketStraw
	bucketStraw2
)

// crushReader walks a binary CRUSH map. After a failure it returns zeros.
type crushReader struct {
	rest   []byte
	failed bool
}

func (r *crushReader) take(n int) []byte {
	if r.failed = r.failed || n < 0 || n > len(r.rest); r.failed {
		return make([]byte, 4)
	}
	taken := r.rest[:n:n]
	r.rest = r.rest[n:]
	return taken
}

func (r *crushReader) int() int32 { return int32(binary.LittleEndian.Uint32(r.take(4))) }

func (r *crushReader) times(n int32, read func()) {
	for ; n > 0 && !r.failed; n-- {
		read()
	}
}

// span returns the bytes that read consumes.
func (r *crushReader) span(read func()) []byte {
	start := r.rest
	read()
	n := len(start) - len(r.rest)
	return start[:n:n]
}

func (r *crushReader) skipBucket() {
	algorithm := r.int()
	if algorithm == bucketAbsent {
		return
	}
	r.take(4 + 2 + 1 + 1 + 4) // id, type, algorithm, hash, weight
	items := int(r.int())
	r.take(4 * items)
	switch algorithm {
	case bucketUniform:
		r.take(4)
	case bucketList, bucketStraw:
		r.take(8 * items)
	case bucketTree:
		r.take(4 * int(r.take(1)[0]))
	case bucketStraw2:
		r.take(4 * items)
	default:
		r.failed = true
	}
}

func (r *crushReader) names() crushNames {
	names := crushNames{}
	r.times(r.int(), func() {
		id := r.int()
		names[id] = string(r.take(int(r.int())))
	})
	return names
}
