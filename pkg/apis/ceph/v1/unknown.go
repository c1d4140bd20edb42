package v1

import (
	"errors"
	"strings"

	"sigs.k8s.io/json"
)

// Rook's schema keeps any key in these objects, so the API server cannot catch a misspelt one. Decoding
// notes such keys, and validation reports them.

// UnmarshalJSON decodes the object and fills UnknownKeys.
func (n *NetworkSpec) UnmarshalJSON(data []byte) (err error) {
	type plain NetworkSpec
	n.UnknownKeys, err = decodeNotingUnknown(data, (*plain)(n))
	return err
}

// UnmarshalJSON decodes the object and fills UnknownKeys.
func (e *ExternalSpec) UnmarshalJSON(data []byte) (err error) {
	type plain ExternalSpec
	e.UnknownKeys, err = decodeNotingUnknown(data, (*plain)(e))
	return err
}

// UnmarshalJSON decodes the object and fills UnknownKeys.
func (p *Placement) UnmarshalJSON(data []byte) (err error) {
	type plain Placement
	p.UnknownKeys, err = decodeNotingUnknown(data, (*plain)(p))
	return err
}

// decodeNotingUnknown returns the object's own unknown keys. Deeper ones are the API server's to prune.
func decodeNotingUnknown[T any](data []byte, into *T) ([]string, error) {
	unknown, err := json.UnmarshalStrict(data, into, json.DisallowUnknownFields)
	var keys []string
	for _, problem := range unknown {
		var field json.FieldError
		if errors.As(problem, &field) && !strings.Contains(field.FieldPath(), ".") {
			keys = append(keys, field.FieldPath())
		}
	}
	return keys, err
}
