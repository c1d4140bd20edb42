package cephtest

import (
	"bytes"
	"encoding/binary"
	"slices"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
)

func appendInts(out []byte, values ...int) []byte {
	for _, value := range values {
		out = binary.LittleEndian.AppendUint32(out, uint32(value))
	}
	return out
}

// crushNames encodes the names of the bucket types, numbered from 0, and of the buckets, from -1 down. The lowest id comes first.
func crushNames(buckets []string) []byte {
	out := appendInts(nil, len(crushLevels))
	for i, name := range crushLevels {
		out = append(appendInts(out, i, len(name)), name...)
	}
	out = appendInts(out, len(buckets))
	for i, name := range slices.Backward(buckets) {
		out = append(appendInts(out, -1-i, len(name)), name...)
	}
	return out
}

// encodeCrushMap returns a binary CRUSH map that has names and nothing else.
func encodeCrushMap(buckets []string) []byte {
	const magic = 0x00010000
	return appendInts(append(appendInts(nil, magic, 0, 0, 0), crushNames(buckets)...), 0)
}

// decodeAddedRule reads a map of encodeCrushMap that has gained one rule.
func decodeAddedRule(encoded []byte, buckets []string) (name string, steps []ceph.CrushStep, ok bool) {
	// The rule follows four words of header, and one each for its presence, its length and its mask.
	const stepsAt, stepSize, nameHeader = 7 * 4, 3 * 4, 3 * 4
	rule, ruleNames, found := bytes.Cut(encoded, crushNames(buckets))
	if !found || len(rule) < stepsAt || len(ruleNames) < nameHeader {
		return "", nil, false
	}
	words := make([][3]int32, (len(rule)-stepsAt)/stepSize)
	_, err := binary.Decode(rule[stepsAt:], binary.LittleEndian, words)
	for _, step := range words {
		switch op, first, second := step[0], int(step[1]), step[2]; op {
		case 1:
			steps = append(steps, ceph.TakeStep(buckets[-1-first], ""))
		case 2:
			steps = append(steps, ceph.ChooseStep(first, crushLevels[second]))
		case 4:
			steps = append(steps, ceph.EmitStep())
		case 6:
			steps = append(steps, ceph.ChooseLeafStep(first, crushLevels[second]))
		default:
			return "", nil, false
		}
	}
	return string(ruleNames[nameHeader:]), steps, err == nil
}
