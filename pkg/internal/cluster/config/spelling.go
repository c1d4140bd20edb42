package config

import (
	"math"
	"regexp"
	"strconv"
	"strings"
)

var sizeWithUnit = regexp.MustCompile(`^(\d+(?:\.\d+)?)(?:([KMGTP])i?B?)?$`)

// readsAs guesses whether Ceph would store value as stored. It keeps a plan free of options that are
// only spelled differently; what is written never depends on it.
func readsAs(value, stored string) bool {
	if flag, err := strconv.ParseBool(strings.ToLower(value)); err == nil && stored == strconv.FormatBool(flag) {
		return true
	}
	match := sizeWithUnit.FindStringSubmatch(value)
	have, err := strconv.ParseFloat(stored, 64)
	if match == nil || err != nil {
		return false
	}
	number, err := strconv.ParseFloat(match[1], 64)
	power := 0.0
	if match[2] != "" {
		power = float64(strings.Index("KMGTP", match[2]) + 1)
	}
	// Sizes count in 1024s, and other numbers in 1000s.
	return err == nil && (number*math.Pow(1024, power) == have || number*math.Pow(1000, power) == have)
}
