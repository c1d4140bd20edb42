package validation

import (
	"cmp"
	"fmt"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

var (
	accountID   = lazyRegexp(`^RGW\d{17}$`)
	accountName = lazyRegexp(`^[a-zA-Z0-9 ._-]*$`)
	iamUserName = lazyRegexp(`^[\w+=,.@-]*$`)
)

// ObjectStoreAccount checks a CephObjectStoreAccount.
func ObjectStoreAccount(account *cephv1.CephObjectStoreAccount) Findings {
	var fs Findings
	spec := account.Spec
	if spec.Store == "" {
		fs.refuse("spec.store", "no store is named", "name a CephObjectStore of this namespace")
	}
	fs.objectName("spec.store", spec.Store)
	if spec.AccountID != "" && !accountID().MatchString(spec.AccountID) {
		fs.refuse("spec.accountID", fmt.Sprintf("%q is not an account's id", spec.AccountID), "write RGW and 17 digits, or remove it")
	}
	if !accountName().MatchString(spec.Name) {
		fs.refuse("spec.name", fmt.Sprintf("%q is not an account's name", spec.Name), "use letters, digits, spaces and ._-")
	}
	fs.iamUserName("spec.rootUser.displayName", spec.RootUser.DisplayName)
	if spec.RootUser.SkipCreate && spec.RootUser.DisplayName != "" {
		fs.warn("spec.rootUser.displayName", "skipCreate leaves no root user to have it", "remove one of them")
	}
	return fs
}

func (fs *Findings) iamUserName(at, name string) {
	if len(name) > 64 || !iamUserName().MatchString(name) {
		fs.refuse(at, fmt.Sprintf("%q cannot name a user in an account", name), "set it to at most 64 letters, digits and _+=,.@-")
	}
}

func (fs *Findings) accountRef(user *cephv1.CephObjectStoreUser) {
	if user.Spec.AccountRef.Name == "" {
		return
	}
	fs.objectName("spec.accountRef.name", user.Spec.AccountRef.Name)
	fs.iamUserName("spec.displayName", cmp.Or(user.Spec.DisplayName, user.Name))
	if user.StoreNamespace() != user.Namespace {
		fs.refuse("spec.accountRef", "an account takes only users of its store's namespace",
			"create the user in namespace "+user.StoreNamespace())
	}
	if user.Spec.Quotas != nil {
		fs.warn("spec.quotas", "the account's quotas count for its users, in place of their own",
			"remove it, and use radosgw-admin quota set --quota-scope=account")
	}
}
