package ceph

import (
	"context"
	"fmt"
	"maps"
)

// AuthGet returns a user. If there is none, the error satisfies IsNotFound.
func (c *Client) AuthGet(ctx context.Context, entity string) (User, error) {
	return c.oneUser(ctx, "auth get", entity, args{"entity": entity})
}

// AuthGetOrCreate returns a user, making it if need be. It fails if the user exists with other caps.
// The key type counts only for a new user; leave it empty for Ceph's preferred one.
func (c *Client) AuthGetOrCreate(ctx context.Context, entity string, caps Caps, keyType KeyType) (User, error) {
	if err := ValidateEntity(entity); err != nil {
		return User{}, err
	}
	a := args{"entity": entity, "caps": caps.list()}
	if keyType != "" {
		a["key_type"] = keyType // releases that know only aes ignore it
	}
	return c.oneUser(ctx, "auth get-or-create", entity, a)
}

// EnsureUser returns a user with exactly these caps. An existing user keeps its key, and one that is
// already right causes no write.
func (c *Client) EnsureUser(ctx context.Context, entity string, caps Caps, keyType KeyType) (User, error) {
	user, err := c.AuthGet(ctx, entity)
	if IsNotFound(err) {
		return c.AuthGetOrCreate(ctx, entity, caps, keyType)
	}
	if err != nil || maps.Equal(user.Caps, caps) {
		return user, err
	}
	user.Caps = maps.Clone(caps)
	return user, c.AuthCaps(ctx, entity, caps)
}

func (c *Client) oneUser(ctx context.Context, prefix, entity string, a args) (User, error) {
	users, err := query[Keyring](ctx, c, prefix, a)
	if err != nil {
		return User{}, err
	}
	user, found := users.Find(entity)
	if !found || user.Key == "" {
		return User{}, fmt.Errorf("the reply to ceph %s has no key for %s", prefix, entity)
	}
	return user, nil
}

// AuthImport makes users, or replaces their keys and caps. Each needs caps.
func (c *Client) AuthImport(ctx context.Context, users ...User) error {
	keyring, err := Keyring(users).Format()
	if err != nil {
		return err
	}
	_, err = c.send(ctx, "auth import", nil, []byte(keyring))
	return err
}

// AuthRotate gives a user a second key, of Ceph's preferred type, unless it has one. Both work until the
// new one is first used or AuthCommit is called; Ceph then drops the old one.
func (c *Client) AuthRotate(ctx context.Context, entity string) error {
	return c.do(ctx, "auth get-or-create-pending", args{"entity": entity})
}

// AuthCommit drops the key that a user is retiring. A user with one key is no error.
func (c *Client) AuthCommit(ctx context.Context, entity string) error {
	return c.do(ctx, "auth commit-pending", args{"entity": entity})
}

// AuthCaps replaces a user's caps.
func (c *Client) AuthCaps(ctx context.Context, entity string, caps Caps) error {
	return c.do(ctx, "auth caps", args{"entity": entity, "caps": caps.list()})
}

// AuthRemove removes a user. One that is already gone is no error.
func (c *Client) AuthRemove(ctx context.Context, entity string) error {
	return c.do(ctx, "auth rm", args{"entity": entity})
}

// AuthList returns every user but mon. For a user in rotation it gives the retiring key as Key: ask AuthGet.
func (c *Client) AuthList(ctx context.Context) (Keyring, error) {
	reply, err := query[struct {
		Users Keyring `json:"auth_dump"`
	}](ctx, c, "auth ls", nil)
	return reply.Users, err
}
