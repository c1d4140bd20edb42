package rgw

import (
	"context"
	"net/http"
	"net/url"
	"slices"

	"github.com/ceph/go-ceph/rgw/admin"

	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgwmeta"
)

// SetKeys makes these the user's only keys. It adds before it removes.
func (g *Gateway) SetKeys(ctx context.Context, user User, keys ...Key) error {
	if slices.ContainsFunc(keys, func(key Key) bool { return !slices.Contains(user.Keys, key) }) {
		if err := g.addKeys(ctx, user.ID, keys); err != nil {
			return err
		}
	}
	for _, old := range user.Keys {
		if !slices.ContainsFunc(keys, func(key Key) bool { return key.Access == old.Access }) {
			if err := g.api.RemoveKey(ctx, admin.UserKeySpec{UID: user.ID, KeyType: "s3", AccessKey: old.Access}); err != nil {
				return clean("remove a key of user "+user.ID, err)
			}
		}
	}
	return nil
}

// addKeys edits the user's metadata, which takes the cap metadata=*. The call that is made for keys has them in its URL,
// which the gateway and any proxy log.
func (g *Gateway) addKeys(ctx context.Context, uid string, keys []Key) error {
	call, target := "add a key to user "+uid, "/admin/metadata/user?"+url.Values{"format": {"json"}, "key": {uid}}.Encode()
	metadata, err := g.send(ctx, g.key, call, http.MethodGet, target, nil)
	if err != nil {
		return err
	}
	replaced := func(access string) bool {
		return slices.ContainsFunc(keys, func(key Key) bool { return key.Access == access })
	}
	if metadata, err = rgwmeta.WithKeys(metadata, uid, replaced, keys...); err != nil {
		return err
	}
	// The gateway has one name for all that exists already.
	if _, err = g.send(ctx, g.key, call, http.MethodPut, target, metadata); Is(err, "BucketAlreadyExists") {
		return &Error{Call: call, Code: "KeyExists", Message: "another user has that access key"}
	}
	return err
}
