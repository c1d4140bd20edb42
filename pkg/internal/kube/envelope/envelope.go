// Package envelope puts a version around what corvid stores, so that no release misreads what a later one wrote.
package envelope

import (
	"encoding/json"
	"errors"
	"fmt"
)

// ErrNewer means that a record has a later format than this program knows.
var ErrNewer = errors.New("a newer corvid wrote it")

// Check refuses a version past the newest that the caller reads.
func Check(version, newest int) error {
	if version > newest {
		return fmt.Errorf("%w, in format version \"%d\": run that corvid again", ErrNewer, version)
	}
	return nil
}

// Decode reads a JSON object that has its version under the key "version". Any error but ErrNewer means damage.
func Decode[T any](text string, newest int) (record T, err error) {
	var head sealed[json.RawMessage]
	if err = json.Unmarshal([]byte(text), &head); err == nil {
		err = Check(head.Version, newest)
	}
	if err == nil {
		err = json.Unmarshal([]byte(text), &record)
	}
	return record, err
}

type sealed[T any] struct {
	Version int `json:"version"`
	Value   *T  `json:"value"`
}

// Seal encodes a value that has no version of its own.
func Seal[T any](value *T, version int) (string, error) {
	text, err := json.Marshal(sealed[T]{version, value})
	return string(text), err
}

// Open decodes what Seal made.
func Open[T any](text string, newest int) (*T, error) {
	record, err := Decode[sealed[T]](text, newest)
	if err != nil {
		return nil, err
	}
	return record.Value, nil
}
