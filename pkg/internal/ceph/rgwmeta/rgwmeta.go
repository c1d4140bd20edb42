// Package rgwmeta edits the JSON in which a gateway keeps its users and zones. It links no client, so the agent can use it.
package rgwmeta

import (
	"encoding/json"
	"fmt"
	"slices"
)

// Key is an S3 key.
type Key struct{ Access, Secret string }

// Fields is a JSON object whose other members must come through unchanged.
type Fields map[string]json.RawMessage

// WithKeys puts keys in a user's metadata, in place of those whose access key is replaced.
func WithKeys(metadata []byte, uid string, replaced func(access string) bool, added ...Key) ([]byte, error) {
	var entry, user Fields
	var keys []Fields
	if json.Unmarshal(metadata, &entry) != nil || json.Unmarshal(entry["data"], &user) != nil ||
		json.Unmarshal(user["keys"], &keys) != nil {
		return nil, fmt.Errorf("the metadata of user %s has an unknown form", uid)
	}
	keys = slices.DeleteFunc(keys, func(old Fields) bool {
		var access string
		return json.Unmarshal(old["access_key"], &access) == nil && replaced(access)
	})
	for _, key := range added {
		keys = append(keys, Fields{
			"user": Encode(uid), "access_key": Encode(key.Access), "secret_key": Encode(key.Secret), "active": json.RawMessage("true"),
		})
	}
	user["keys"] = Encode(keys)
	entry["data"] = Encode(user)
	return Encode(entry), nil
}

// Encode is for text, and for JSON that has just been decoded, neither of which can fail.
func Encode[T string | Fields | []Fields](value T) json.RawMessage {
	encoded, _ := json.Marshal(value)
	return encoded
}
