package rgw

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"

	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgwmeta"
)

// IsRefusal reports whether the gateway answered, and refused.
func IsRefusal(err error) bool {
	_, refused := errors.AsType[*Error](err)
	return refused
}

// MakeSystemUser gives a user every right in the store, and one more key. It edits the user's metadata, which takes the cap
// metadata=*, since only a system user may ask for that flag outright.
func (g *Gateway) MakeSystemUser(ctx context.Context, uid string, key Key) error {
	call, target := "make "+uid+" a system user", "/admin/metadata/user?"+url.Values{"format": {"json"}, "key": {uid}}.Encode()
	metadata, err := g.send(ctx, call, http.MethodGet, target, nil)
	if err == nil {
		metadata, err = rgwmeta.WithKeys(metadata, uid, func(access string) bool { return access == key.Access }, key)
	}
	var entry, user rgwmeta.Fields
	if err != nil || json.Unmarshal(metadata, &entry) != nil || json.Unmarshal(entry["data"], &user) != nil {
		return err // WithKeys has checked the form
	}
	user["system"] = json.RawMessage("true")
	entry["data"] = rgwmeta.Encode(user)
	if _, err = g.send(ctx, call, http.MethodPut, target, rgwmeta.Encode(entry)); Is(err, "BucketAlreadyExists") {
		return &Error{Call: call, Code: "KeyExists", Message: "another user has that access key"}
	}
	return err
}

// TakesAsAdmin reports whether a key opens the admin API.
func (g *Gateway) TakesAsAdmin(ctx context.Context, key Key) (bool, error) {
	other, err := New(g.endpoint, key, g.client.Transport)
	if err == nil {
		_, _, err = other.User(ctx, "dashboard")
	}
	if IsRefusal(err) {
		return false, nil
	}
	return err == nil, err
}
