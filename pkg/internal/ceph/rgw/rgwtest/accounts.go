package rgwtest

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/ceph/go-ceph/rgw/admin"

	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw"
)

// Account is one account. Its users and buckets have its id.
type Account struct {
	Name  string
	Roles []string
}

// AddRoot makes a root user of an account, with one key.
func (s *State) AddRoot(account, uid, displayName string) *admin.User {
	user := s.AddUser(uid)
	user.AccountID, user.DisplayName, user.Type = account, displayName, "root"
	return user
}

func (s *State) accountNamed(name string) string {
	for id, account := range s.Accounts {
		if account.Name == name {
			return id
		}
	}
	return ""
}

// member returns a user of an account with this display name, or any for "".
func (s *State) member(account, displayName string) *admin.User {
	for _, user := range s.Users {
		if account != "" && user.AccountID == account && user.DisplayName == cmp.Or(displayName, user.DisplayName) {
			return user
		}
	}
	return nil
}

// ownerFor returns who owns the buckets of a user.
func (s *State) ownerFor(uid string) string {
	if user := s.Users[uid]; user != nil && user.AccountID != "" {
		return user.AccountID
	}
	return uid
}

func (s *State) adminAccount(method string, query url.Values) reply {
	name := query.Get("name")
	id := cmp.Or(query.Get("id"), s.accountNamed(name))
	switch account := s.Accounts[id]; {
	case method == http.MethodPost && (account != nil || s.accountNamed(name) != ""):
		return refuse("AccountAlreadyExists")
	case method == http.MethodPost:
		s.Accounts[id] = &Account{Name: name}
	case account == nil:
		return refuse("NoSuchKey")
	case method == http.MethodPut && cmp.Or(s.accountNamed(name), id) != id:
		return refuse("BucketAlreadyExists")
	case method == http.MethodPut:
		account.Name = name
	case method == http.MethodDelete && (s.member(id, "") != nil || len(s.bucketsOf(id))+len(account.Roles) > 0):
		return refuse("BucketNotEmpty")
	case method == http.MethodDelete:
		delete(s.Accounts, id)
		return reply{}
	}
	return answer(rgw.Account{ID: id, Name: s.Accounts[id].Name})
}

// iam knows only roles with no policies.
func (s *State) iam(caller *admin.User, action string, form url.Values) reply {
	account := s.Accounts[caller.AccountID]
	if caller.Type != "root" || account == nil {
		return refuseAction(http.StatusForbidden, "AccessDenied", "")
	}
	var members strings.Builder
	switch action {
	case "ListRoles":
		for _, role := range account.Roles {
			members.WriteString("<member><RoleName>" + role + "</RoleName></member>")
		}
	case "DeleteRole":
		account.Roles = slices.DeleteFunc(account.Roles, func(role string) bool { return role == form.Get("RoleName") })
	}
	return result(action, "<Items>"+members.String()+"</Items>")
}
