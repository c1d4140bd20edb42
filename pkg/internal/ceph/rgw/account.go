package rgw

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"slices"

	"github.com/ceph/go-ceph/rgw/admin"
)

// Account owns the buckets of its users. Its ID is empty if there is no such account.
type Account struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

// onAccount stands in for go-ceph, which finds no account by its name and drops the cause of a refusal.
func (g *Gateway) onAccount(ctx context.Context, call, method string, query url.Values) (account Account, err error) {
	query.Set("format", "json")
	reply, err := g.send(ctx, call, method, "/admin/account?"+query.Encode(), nil)
	if err == nil && method == http.MethodGet && json.Unmarshal(reply, &account) != nil {
		err = fmt.Errorf("the reply to a call to %s is not that of a gateway's admin API", call)
	}
	return account, err
}

// Account looks an account up.
func (g *Gateway) Account(ctx context.Context, id string) (Account, error) {
	account, err := g.onAccount(ctx, "look up account "+id, http.MethodGet, url.Values{"id": {id}})
	return account, unless("NoSuchKey", err)
}

// AccountNamed looks an account up by its name.
func (g *Gateway) AccountNamed(ctx context.Context, name string) (Account, error) {
	account, err := g.onAccount(ctx, "look up account "+name, http.MethodGet, url.Values{"name": {name}})
	return account, unless("NoSuchKey", err)
}

// SetAccount makes an account or renames it, unless it is so already.
func (g *Gateway) SetAccount(ctx context.Context, have, want Account) (err error) {
	query := url.Values{"id": {want.ID}, "name": {want.Name}}
	if have.ID == "" {
		_, err = g.onAccount(ctx, "create account "+want.ID, http.MethodPost, query)
	} else if have != want {
		_, err = g.onAccount(ctx, "rename account "+want.ID, http.MethodPut, query)
	}
	return err
}

// RemoveAccount removes an account. The gateway refuses, with IsNotEmpty, while anything is in it.
func (g *Gateway) RemoveAccount(ctx context.Context, id string) error {
	_, err := g.onAccount(ctx, "remove account "+id, http.MethodDelete, url.Values{"id": {id}})
	return unless("NoSuchKey", err)
}

// IsNotEmpty reports whether the gateway refused to remove an account for what is in it.
func IsNotEmpty(err error) bool { return Is(err, "BucketNotEmpty", "BucketAlreadyExists") }

// IsNameTaken reports whether the gateway refused a user because another in its account has that display name.
func IsNameTaken(err error) bool { return Is(err, "BucketAlreadyExists", "UserAlreadyExists") }

// CreateRootUser makes a user, with a key, who may do everything in an account.
func (g *Gateway) CreateRootUser(ctx context.Context, account, uid, displayName string) (User, error) {
	u, err := g.api.CreateUser(ctx, admin.User{
		ID: uid, DisplayName: displayName, AccountID: account, AccountRoot: new(true), GenerateKey: new(true),
	})
	return userOf(u), clean("create the root user "+displayName, err)
}

// AccountUsers returns the users that are in any account. It costs a call for each user of the store.
func (g *Gateway) AccountUsers(ctx context.Context) (users []User, err error) {
	uids, err := g.api.GetUsers(ctx)
	if err != nil {
		return nil, clean("list the users", err)
	}
	for _, uid := range slices.Sorted(slices.Values(*uids)) {
		user, _, err := g.User(ctx, uid)
		if err != nil {
			return nil, err
		}
		if user.ID = uid; user.Account != "" {
			users = append(users, user)
		}
	}
	return users, nil
}
