// Package naming fits users' names into objects' names and labels. It links no client, so the agent can use it.
package naming

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"

	"k8s.io/apimachinery/pkg/util/validation"
)

// NameFor puts a node's or a claim's name into format's one %s. If the result
// would pass 63 characters, the name's hash takes its place, as in Rook.
func NameFor(format, name string) string {
	return NameWithin(validation.DNS1035LabelMaxLength, format, name)
}

// NameWithin is NameFor with another limit.
func NameWithin(limit int, format, name string) string {
	if full := fmt.Sprintf(format, name); len(full) <= limit {
		return full
	}
	return fmt.Sprintf(format, HashText(name))
}

// LabelValue returns text, or its hash if a label cannot hold it.
func LabelValue(text string) string {
	if len(validation.IsValidLabelValue(text)) == 0 {
		return text
	}
	return HashText(text)
}

// HashText returns the first 16 bytes of text's SHA-256, in hex.
func HashText(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:16])
}
