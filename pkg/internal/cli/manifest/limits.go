package manifest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"

	"k8s.io/apimachinery/pkg/api/resource"
)

// The limits of every file that a user gives to a command. Within them, reading one takes less than 1 GiB.
const (
	MaxSize = 64 << 20
	// MaxObjects is the most Kubernetes objects in a file.
	MaxObjects = 100_000
	// YAML takes several times the memory of JSON for each value.
	maxYAMLValues, maxJSONValues = 500_000, 2_000_000
	// maxObjectValues is more than fit in the 1.5 MiB that etcd stores of one object.
	maxObjectValues = 200_000
	// maxExpansion is the most that a file's aliases may stand for.
	maxExpansion = 16 << 20
)

var (
	errTooLarge       = fmt.Errorf("the file is larger than %d MiB; check that it is the right one", MaxSize>>20)
	ErrTooManyObjects = fmt.Errorf("the file has more than %d objects; split it", MaxObjects)
)

// isJSON is false for a list at the top, which kubectl reads as YAML.
func isJSON(text []byte) bool {
	return bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) && json.Valid(text)
}

// CheckLimits refuses a text by its size and its count of values, before any parser has built them.
func CheckLimits(text []byte) error {
	values, most, format := 0, maxYAMLValues, "YAML"
	switch {
	case len(text) > MaxSize:
		return errTooLarge
	case isJSON(text):
		values, most, format = jsonValues(text), maxJSONValues, "JSON"
	default:
		// No value but the first comes without one of these. Those in strings and comments count too.
		for _, mark := range []string{"\n", ",", "[", "{", "- ", "? ", "\u0085", "\u2028", "\u2029"} {
			values += bytes.Count(text, []byte(mark))
		}
	}
	if values > most {
		return fmt.Errorf("the file has more than %d values, which is the limit for %s; check that it is the right one, or split it", most,
			format)
	}
	return nil
}

func jsonValues(text []byte) (values int) {
	for i, inString := 0, false; i < len(text); i++ {
		switch c := text[i]; {
		case inString && c == '\\':
			i++
		case c == '"':
			inString = !inString
		case !inString && (c == ',' || c == '[' || c == '{'):
			values++
		}
	}
	return values
}

// hugeNumber matches a string or a number that would take for ever to parse if it were a quantity.
var hugeNumber = regexp.MustCompile(`"\s*[-+]?[0-9.]*(?:[eE][-+]?[0-9]{3,}|[0-9.]{64}[\w+-]*)\s*"|` +
	`:\s*-?[0-9.]+[eE][-+]?[0-9]{3,}|:\s*-?[0-9.]{64,}`)

// CheckObject refuses one object's JSON that is not safe to decode. empty returns a new value of its Go type.
func CheckObject[T any](text []byte, empty func() T) error {
	if jsonValues(text) > maxObjectValues {
		return fmt.Errorf("an object has more than %d values, which is more than Kubernetes stores", maxObjectValues)
	}
	if !hugeNumber.Match(text) {
		return nil
	}
	// A hash can look the same, so the decoder is asked: it fails on a spoilt one only where the type has a quantity.
	spoilt := hugeNumber.ReplaceAllFunc(text, func(match []byte) []byte {
		if match[0] == ':' {
			return []byte(":true")
		}
		return []byte(`"!"`)
	})
	if errors.Is(json.Unmarshal(spoilt, empty()), resource.ErrFormatWrong) {
		return errors.New("a quantity has more than 63 digits or an exponent beyond 99; write one such as 4Gi")
	}
	return nil
}
