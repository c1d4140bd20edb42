package objectstore

import (
	"cmp"
	"context"
	"slices"

	"github.com/google/uuid"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw/holder"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
)

// find returns the resource's account, which is zero if it is yet to be made, and the notes to record for it.
func (a *account) find(ctx context.Context) (have rgw.Account, notes holder.AccountNotes, report pass.Report, err error) {
	spec, proven := a.obj.Spec, true
	if have, err = a.remembered(ctx); err == nil && have.ID == "" {
		have, proven, err = a.recognised(ctx)
	}
	if err != nil {
		return have, notes, report, err
	}
	id := cmp.Or(have.ID, spec.AccountID, a.record.Value.ID, a.obj.Status.AccountID, accountIDOf(string(a.obj.UID)))
	switch rival, err := a.rival(ctx, id); {
	case err != nil:
		return have, notes, report, err
	case rival != nil:
		return have, notes, pass.Blocked(storage.ReasonNameTaken, "account %s belongs to CephObjectStoreAccount %s; "+
			"make this resource again with another name and id", id, rival.Name), nil
	case spec.AccountID != "" && spec.AccountID != id:
		return have, notes, pass.Blocked(storage.ReasonCannotChange, "spec.accountID: the account has the id %s, and keeps it; "+
			"remove the field", id), nil
	case !proven && !storage.AsksToAdopt(a.obj):
		return have, notes, pass.Blocked(storage.ReasonNameTaken, "store %s already has the account %s, named %q, and nothing shows that "+
			"it is this resource's; to take it over, annotate the resource with %s=true, or else choose another name and id",
			a.store.Name, id, have.Name, storage.AdoptAnnotation), nil
	}
	notes = holder.AccountNotes{Store: a.store.Name, ID: id}
	if have.ID != "" || a.record.Value.ID == id {
		notes.RootUser, err = a.rootOf(ctx, id)
	}
	if !spec.RootUser.SkipCreate {
		notes.RootUser = cmp.Or(notes.RootUser, string(a.obj.UID))
	}
	return have, notes, pass.Done(""), err
}

// remembered returns the account that the record or the status names, if it exists. Either may be an old copy.
func (a *account) remembered(ctx context.Context) (rgw.Account, error) {
	for _, id := range slices.Compact([]string{a.record.Value.ID, a.obj.Status.AccountID}) {
		if id == "" {
			continue
		}
		if have, err := a.gateway.Account(ctx, id); have.ID != "" || err != nil {
			return have, err
		}
	}
	return rgw.Account{}, nil
}

// recognised looks for the account of a resource that remembers none. It is proven by the key in the resource's Secret, by a spec
// that gives both its id and its name, or by its name together with the root user that a namesake of the resource would have made.
func (a *account) recognised(ctx context.Context) (have rgw.Account, proven bool, err error) {
	if id := a.obj.Spec.AccountID; id != "" {
		have, err = a.gateway.Account(ctx, id)
	} else {
		have, err = a.gateway.AccountNamed(ctx, a.name())
	}
	if err != nil || have.ID == "" && a.key.Access == "" || have.ID == a.obj.Spec.AccountID && have.Name == a.name() {
		return have, true, err
	}
	users, err := a.gateway.AccountUsers(ctx)
	if err != nil {
		return have, false, err
	}
	if root, found := sliceutil.Find(users, a.hasOurKey); found && root.Account == cmp.Or(a.obj.Spec.AccountID, root.Account) {
		have, err = a.gateway.Account(ctx, root.Account)
		return have, true, err
	}
	return have, have.ID == "" || have.Name == a.name() && slices.ContainsFunc(users, func(user rgw.User) bool {
		return user.Account == have.ID && a.isOurRoot(user) && uuid.Validate(user.ID) == nil
	}), nil
}

func (a *account) hasOurKey(user rgw.User) bool {
	return user.IsRoot && slices.Contains(user.Keys, a.key)
}

func (a *account) isOurRoot(user rgw.User) bool {
	return user.IsRoot && user.DisplayName == a.rootName()
}

// rootOf returns the uid of the resource's root user in an account, or "". A root user that was made by hand for an account
// with skipCreate is never taken for it.
func (a *account) rootOf(ctx context.Context, id string) (string, error) {
	notes, skipped := a.record.Value, a.obj.Spec.RootUser.SkipCreate
	if notes.ID == id && (notes.RootUser != "" || skipped) {
		return notes.RootUser, nil
	}
	users, err := a.gateway.AccountUsers(ctx)
	users = slices.DeleteFunc(users, func(user rgw.User) bool { return user.Account != id })
	for _, matches := range []func(rgw.User) bool{
		a.hasOurKey,
		func(user rgw.User) bool { return user.ID == string(a.obj.UID) },
		func(user rgw.User) bool { return a.isOurRoot(user) && !skipped },
	} {
		if root, found := sliceutil.Find(users, matches); found {
			return root.ID, nil
		}
	}
	return "", err
}

// rival returns the other resource that has a better right to an account, or nil.
func (a *account) rival(ctx context.Context, id string) (*cephv1.CephObjectStoreAccount, error) {
	accounts, err := kinds.ObjectAccounts.In(a.Kube).List(ctx, a.obj.Namespace, nil)
	if err != nil {
		return nil, err
	}
	best, err := holder.OfAccount(ctx, a.Kube, accounts, kube.Record[holder.AccountNotes].Load, a.store.Name, id)
	if best == nil || best.Name == a.obj.Name {
		return nil, err
	}
	return best, nil
}

// accountOfUser returns the id of the account that a user is to be in, or "". user is zero if there is none yet.
func (u *storeUser) accountOfUser(ctx context.Context, user rgw.User) (string, pass.Report, error) {
	name := u.obj.Spec.AccountRef.Name
	if name == "" {
		return user.Account, pass.Done(""), nil
	}
	obj, found, err := kinds.ObjectAccounts.In(u.Kube).Get(ctx, u.obj.Namespace, name)
	switch {
	case !found:
		return "", pass.Waiting(ReasonWaitingForAccount, "there is no CephObjectStoreAccount %s; create it, or correct spec.accountRef",
			name), err
	case obj.Spec.Store != u.store.Name:
		return "", pass.Blocked(storage.ReasonInvalidSpec,
			"spec.accountRef: CephObjectStoreAccount %s is in store %s, and the user in %s; "+
				"name an account of the user's store", name, obj.Spec.Store, u.store.Name), nil
	case user.Account != "" && user.Account == obj.Status.AccountID:
	case obj.DeletionTimestamp != nil:
		return "", pass.Blocked(ReasonWaitingForAccount, "CephObjectStoreAccount %s is being deleted; use another", name), nil
	case !storage.IsSettled(&obj.Status.ResourceStatus, obj.Generation) || obj.Status.AccountID == "":
		return "", pass.Waiting(ReasonWaitingForAccount, "CephObjectStoreAccount %s is not ready; see its status", name), nil
	case user.Account != "":
		return "", pass.Blocked(storage.ReasonCannotChange, "spec.accountRef: the user is in account %s, and cannot leave it; "+
			"restore the field, or make another user", user.Account), nil
	case user.ID != "":
		return "", pass.Blocked(storage.ReasonCannotChange, "spec.accountRef: user %s exists, and in an account it would lose its buckets "+
			"and its permissions for good; remove the field, or move it with: radosgw-admin user modify --uid=%[1]s --account-id=%s",
			user.ID, obj.Status.AccountID), nil
	}
	return obj.Status.AccountID, pass.Done(""), nil
}
