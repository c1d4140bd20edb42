package rgw

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/ceph/go-ceph/rgw/admin"
)

// NoOperations is the OpMask that allows nothing.
const NoOperations = "<none>"

// Profile is what can be set on a user in one call.
type Profile struct {
	ID, DisplayName string
	// MaxBuckets is 0 for any number, and -1 for none.
	MaxBuckets int
	// OpMask is such as "read, write, delete", or NoOperations. Empty leaves it as it is.
	OpMask string
	// Account is the id of the account that the user is in, if any. Giving a user one cannot be undone.
	Account string
}

// User is a user of a store.
type User struct {
	Profile
	Quota Quota
	// Caps gives "read", "write" or "*" by area.
	Caps map[string]string
	// Keys leaves out those of subusers.
	Keys []Key
	// IsRoot is set for the root user of an account.
	IsRoot bool
}

func userOf(u admin.User) User {
	user := User{
		Profile: Profile{ID: u.ID, DisplayName: u.DisplayName, OpMask: u.OpMask, Account: u.AccountID},
		Quota:   quotaOf(u.UserQuota), Caps: map[string]string{}, IsRoot: u.Type == "root",
	}
	if u.MaxBuckets != nil {
		user.MaxBuckets = *u.MaxBuckets
	}
	for _, c := range u.Caps {
		user.Caps[c.Type] = c.Perm
	}
	user.Keys = keysOf(u.Keys)
	return user
}

func keysOf(specs []admin.UserKeySpec) (keys []Key) {
	for _, key := range specs {
		if !strings.Contains(key.User, ":") {
			keys = append(keys, Key{Access: key.AccessKey, Secret: key.SecretKey})
		}
	}
	return keys
}

// User looks a user up.
func (g *Gateway) User(ctx context.Context, uid string) (user User, found bool, err error) {
	u, err := g.api.GetUser(ctx, admin.User{ID: uid})
	return userOf(u), err == nil, unless("NoSuchUser", clean("look up user "+uid, err))
}

// ActsAs reports whether the client's own key is the user's. A realm's system user may have any name, and needs no caps.
func (g *Gateway) ActsAs(user User) bool { return slices.Contains(user.Keys, g.key) }

// IsPrivileged reports whether a user is a system user or an admin, who needs no caps to reach everything. go-ceph reads neither flag.
func (g *Gateway) IsPrivileged(ctx context.Context, uid string) (bool, error) {
	// Some releases quote the flags.
	flags, err := getJSON[struct{ System, Admin json.RawMessage }](ctx, g, "look up user "+uid,
		"/admin/user?"+url.Values{"format": {"json"}, "uid": {uid}}.Encode())
	return string(bytes.Trim(flags.System, `"`)) == "true" || string(bytes.Trim(flags.Admin, `"`)) == "true", err
}

func (p Profile) spec(generateKey bool) admin.User {
	return admin.User{
		ID: p.ID, DisplayName: p.DisplayName, MaxBuckets: &p.MaxBuckets, OpMask: p.OpMask, AccountID: p.Account, GenerateKey: &generateKey,
	}
}

// CreateUser makes a user.
func (g *Gateway) CreateUser(ctx context.Context, profile Profile, generateKey bool) (User, error) {
	u, err := g.api.CreateUser(ctx, profile.spec(generateKey))
	return userOf(u), clean("create user "+profile.ID, err)
}

// SetProfile changes a user, unless it is so already.
func (g *Gateway) SetProfile(ctx context.Context, user User, profile Profile) error {
	if user.Profile == profile {
		return nil
	}
	_, err := g.api.ModifyUser(ctx, profile.spec(false))
	return clean("change user "+user.ID, err)
}

// SetUserQuota limits all that a user stores, unless it is so limited already.
func (g *Gateway) SetUserQuota(ctx context.Context, user User, quota Quota) error {
	if user.Quota == quota {
		return nil
	}
	return clean("set the quota of user "+user.ID, g.api.SetUserQuota(ctx, quota.spec(user.ID)))
}

// SetCaps makes these the user's only admin caps.
func (g *Gateway) SetCaps(ctx context.Context, user User, caps map[string]string) (err error) {
	beyond := func(these, those map[string]string) string {
		var list []string
		for _, area := range slices.Sorted(maps.Keys(these)) {
			if these[area] != those[area] {
				list = append(list, area+"="+these[area])
			}
		}
		return strings.Join(list, ";")
	}
	if surplus := beyond(user.Caps, caps); surplus != "" {
		_, err = g.api.RemoveUserCap(ctx, user.ID, surplus)
	}
	if missing := beyond(caps, user.Caps); missing != "" && err == nil {
		_, err = g.api.AddUserCap(ctx, user.ID, missing)
	}
	return clean("set the capabilities of user "+user.ID, err)
}

// GenerateKey has the gateway make one more key for the user, and returns it.
func (g *Gateway) GenerateKey(ctx context.Context, user User) (Key, error) {
	all, err := g.api.CreateKey(ctx, admin.UserKeySpec{UID: user.ID, KeyType: "s3", GenerateKey: new(true)})
	if err != nil {
		return Key{}, clean("make a key for user "+user.ID, err)
	}
	for _, key := range keysOf(*all) {
		if !slices.Contains(user.Keys, key) {
			return key, nil
		}
	}
	return Key{}, errors.New("the gateway made no key for user " + user.ID)
}

// AnyKey returns the preferred key if the user has it, or else another, which it makes if need be.
func (g *Gateway) AnyKey(ctx context.Context, user User, preferredAccess string) (Key, error) {
	if len(user.Keys) == 0 {
		return g.GenerateKey(ctx, user)
	}
	return user.Keys[max(0, slices.IndexFunc(user.Keys, func(key Key) bool { return key.Access == preferredAccess }))], nil
}

// RemoveUser removes a user. The gateway refuses while the user has buckets.
func (g *Gateway) RemoveUser(ctx context.Context, uid string) error {
	return unless("NoSuchUser", clean("remove user "+uid, g.api.RemoveUser(ctx, admin.User{ID: uid})))
}
