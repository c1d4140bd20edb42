package rgwagent

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgwmeta"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/rgwzone"
)

// storedKey is an rgwmeta.Key as a zone or a user has it.
type storedKey struct {
	Access string `json:"access_key"`
	Secret string `json:"secret_key"`
}

// newSystemUser stands in for `user create`, which would make a further key that can do anything.
const newSystemUser = `{"data": {"user_id": %s, "display_name": %s, "system": true, "type": "rgw", "keys": [],
	"max_buckets": 1000, "op_mask": "read, write, delete"}}`

// ensureSystemUser only ever adds a key, since another site may still use an earlier one.
func (z zone) ensureSystemUser(ctx context.Context, key rgwmeta.Key) (result rgwzone.Result, err error) {
	uid := rgwzone.SystemUser(z.realm)
	entry := fmt.Appendf(nil, newSystemUser, rgwmeta.Encode(uid), rgwmeta.Encode(z.realm+".user"))
	users, err := read[[]string](ctx, z, "metadata", "list", "user")
	if slices.Contains(users, uid) {
		entry, err = z.admin(ctx, nil, "metadata", "get", "user:"+uid)
	}
	if err != nil {
		return result, err
	}
	var user struct {
		Data struct {
			System json.RawMessage
			Keys   []storedKey
		}
	}
	switch err := json.Unmarshal(entry, &user); {
	case err != nil:
		return result, fmt.Errorf("the metadata of user %s has an unknown form", uid)
	case !bytes.Contains(user.Data.System, []byte("true")):
		return refusef("user %s exists and is not a system user; remove it, or run radosgw-admin user modify --system", uid), nil
	case slices.Contains(user.Data.Keys, storedKey(key)):
		return result, nil
	case slices.ContainsFunc(user.Data.Keys, func(have storedKey) bool { return have.Access == key.Access }):
		return refusef("user %s has the access key of Secret %s with another secret key, which other sites may be using; "+
			"restore the Secret, or change both of its keys", uid, rgwzone.RealmSecret(z.realm)), nil
	}
	if entry, err = rgwmeta.WithKeys(entry, uid, func(string) bool { return false }, key); err == nil {
		_, err = z.admin(ctx, entry, "metadata", "put", "user:"+uid)
	}
	// Another user has the key: a realm that was made by hand has its system user under any name.
	if err != nil && strings.Contains(err.Error(), "(17) File exists") {
		return result, nil
	}
	return result, err
}
