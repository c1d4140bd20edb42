package objectstore

import (
	"cmp"
	"context"
	"fmt"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw/holder"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/kube/naming"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
)

const (
	// ReasonWaitingForAccount means that the CephObjectStoreAccount which a user names is missing or not ready.
	ReasonWaitingForAccount pass.Reason = "WaitingForAccount"
	// ReasonNoAccounts means that the store's gateways are older than Ceph 19, or do not let the operator manage accounts.
	ReasonNoAccounts pass.Reason = "AccountsUnavailable"
)

const (
	labelAccount    = "cephObjectStoreAccountName"
	longestIAMName  = 64
	longestLabel    = 63
	accountsRelease = 19
)

// AccountKind describes CephObjectStoreAccount to the loop.
func AccountKind() storage.Kind[*cephv1.CephObjectStoreAccount] {
	return storage.Kind[*cephv1.CephObjectStoreAccount]{
		// With one worker, no two resources can record one account side by side.
		Resource: kinds.ObjectAccounts, Queue: "objectaccount", Workers: 1,
		FailurePhase: cephv1.PhaseReconcileFailed,
		Lasting:      lastingOfAccount,
		Sync:         syncAccount,
		Delete:       deleteAccount,
		Release: func(ctx context.Context, client *kube.Client, obj *cephv1.CephObjectStoreAccount) error {
			record, err := holder.AccountRecord(obj).Load(ctx, client, obj.Namespace)
			if err != nil {
				return err
			}
			return record.Delete(ctx)
		},
	}
}

// account is one pass over one CephObjectStoreAccount.
type account struct {
	*storage.Pass
	obj     *cephv1.CephObjectStoreAccount
	store   *cephv1.CephObjectStore
	gateway *rgw.Gateway
	record  *kube.Stored[holder.AccountNotes]
	// key is that in the root user's Secret, if there is one.
	key rgw.Key
}

func cut(text string, length int) string { return text[:min(len(text), length)] }

func (a *account) name() string { return cmp.Or(a.obj.Spec.Name, a.obj.Name) }

func (a *account) rootName() string {
	return cmp.Or(a.obj.Spec.RootUser.DisplayName, cut("root-"+a.obj.Name, longestIAMName))
}

func (a *account) secretName() string {
	return naming.NameWithin(253, "rook-ceph-object-root-user-%s", a.obj.Name)
}

// accountIDOf derives an id from a resource's UID as Rook does: its last 12 hex digits and its first 2, in decimal.
func accountIDOf(uid string) string {
	n, err := strconv.ParseUint(uid[max(0, len(uid)-12):]+cut(uid, 2), 16, 56)
	if err != nil {
		return accountIDOf(naming.HashText(uid))
	}
	return fmt.Sprintf("RGW%017d", n)
}

func (a *account) secretMaker() guard.Maker {
	return guard.Maker{Kind: kinds.ObjectAccounts.Kind, Object: a.obj, Recognises: func(secret *corev1.Secret) bool {
		return secret.Labels[labelAccount] == a.labels()[labelAccount]
	}}
}

func (a *account) labels() map[string]string {
	value := func(text string) string { return naming.LabelValue(cut(text, longestLabel)) }
	return map[string]string{
		labelAccount: value(a.obj.Name), "cephObjectStoreName": value(a.store.Name), "cephObjectStoreNamespace": a.store.Namespace,
	}
}

// openAccount returns nil, with a report, while the store cannot be asked.
func openAccount(
	ctx context.Context, p *storage.Pass, obj *cephv1.CephObjectStoreAccount, store *cephv1.CephObjectStore,
) (*account, pass.Report, error) {
	gateway, report, err := Open(ctx, p, store)
	if gateway == nil {
		return nil, report, err
	}
	a := &account{Pass: p, obj: obj, store: store, gateway: gateway}
	if a.record, err = holder.AccountRecord(obj).Load(ctx, p.Kube, obj.Namespace); err != nil {
		return nil, report, err
	}
	// A record that does not fit is left from a namesake whose finalizer was removed.
	notes := a.record.Value
	if notes.Store != store.Name || obj.Spec.AccountID != "" && notes.ID != obj.Spec.AccountID && notes.ID != obj.Status.AccountID {
		a.record.Value = holder.AccountNotes{}
	}
	return a, report, nil
}

func syncAccount(ctx context.Context, p *storage.Pass, obj *cephv1.CephObjectStoreAccount) (pass.Report, error) {
	store, found, err := kinds.ObjectStores.In(p.Kube).Get(ctx, obj.Namespace, obj.Spec.Store)
	switch {
	case !found:
		return pass.Waiting(ReasonWaitingForStore, "there is no CephObjectStore %s/%s; create it", obj.Namespace, obj.Spec.Store), err
	case store.DeletionTimestamp != nil && obj.Status.AccountID == "":
		return pass.Blocked(ReasonWaitingForStore, "CephObjectStore %s/%s is being deleted; use another", obj.Namespace, store.Name), nil
	case !store.Spec.IsExternal() && p.Image.Known() && p.Image.Version.Major < accountsRelease:
		return pass.Blocked(ReasonNoAccounts, "accounts need Ceph %d, and store %s runs %d; upgrade the cluster",
			accountsRelease, store.Name, p.Image.Version.Major), nil
	}
	a, report, err := openAccount(ctx, p, obj, store)
	if a == nil {
		return report, err
	}
	switch report, err = a.sync(ctx); {
	case isMember(store) && rgw.Is(err, "InvalidAccessKeyId"):
		return notArrived(store, err), nil
	case rgw.Is(err, "AccessDenied", "MethodNotAllowed", "NoSuchBucket"):
		return pass.Blocked(ReasonNoAccounts, "%v; the gateways need Ceph 19.2.3 or later, and the operator's user there the caps "+
			"accounts=*;metadata=read", err), nil
	case rgw.IsNameTaken(err):
		return pass.Blocked(storage.ReasonNameTaken, "%v; the account has another user %s, so choose another spec.rootUser.displayName",
			err, a.rootName()), nil
	case rgw.IsBadInput(err):
		return pass.Blocked(ReasonGatewayRefused, "%v; correct the spec", err), nil
	}
	return report, err
}

func (a *account) sync(ctx context.Context) (pass.Report, error) {
	secret, found, err := a.Kube.Secrets.Get(ctx, a.obj.Namespace, a.secretName())
	switch {
	case err != nil:
		return pass.Report{}, err
	case found && a.secretMaker().Made(secret):
		a.key = rgw.Key{Access: string(secret.Data["AccessKey"]), Secret: string(secret.Data["SecretKey"])}
	case found && !a.obj.Spec.RootUser.SkipCreate:
		return notOurSecret(secret.Name, "account"), nil
	}
	have, notes, report, err := a.find(ctx)
	if err != nil || !report.IsDone() {
		return report, err
	}
	if have.Name != a.name() {
		if other, err := a.gateway.AccountNamed(ctx, a.name()); other.ID != "" || err != nil {
			return pass.Blocked(storage.ReasonNameTaken, "account %s has the name %q; choose another spec.name", other.ID, a.name()), err
		}
	}
	a.record.Value = notes
	if err := a.record.Save(ctx); err != nil {
		return report, err
	}
	if err := a.gateway.SetAccount(ctx, have, rgw.Account{ID: notes.ID, Name: a.name()}); err != nil {
		return report, err
	}
	a.obj.Status.AccountID = notes.ID
	if a.obj.Spec.RootUser.SkipCreate {
		return pass.Done("account %s is ready, with no root user", notes.ID), a.dropRoot(ctx)
	}
	if report, err := a.keepRoot(ctx); err != nil || !report.IsDone() {
		return report, err
	}
	return pass.Done("account %s is ready", notes.ID), nil
}

func (a *account) keepRoot(ctx context.Context) (pass.Report, error) {
	notes := a.record.Value
	root, exists, err := a.gateway.User(ctx, notes.RootUser)
	if err == nil && !exists {
		root, err = a.gateway.CreateRootUser(ctx, notes.ID, notes.RootUser, a.rootName())
	}
	if err != nil {
		return pass.Report{}, err
	}
	if root.Account != notes.ID || !root.IsRoot {
		return pass.Blocked(storage.ReasonNameTaken, "user %s is not a root user of account %s; make it one, or remove it", root.ID,
			notes.ID), nil
	}
	profile := root.Profile
	profile.DisplayName = a.rootName()
	if err := a.gateway.SetProfile(ctx, root, profile); err != nil {
		return pass.Report{}, err
	}
	key, err := a.gateway.AnyKey(ctx, root, a.key.Access)
	if err != nil {
		return pass.Report{}, err
	}
	a.obj.Status.RootAccountSecretName = a.secretName()
	err = guard.WriteSecret(ctx, a.Kube, a.secretMaker(), keySecret(a.store, key, metav1.ObjectMeta{
		Namespace: a.obj.Namespace, Name: a.secretName(), Labels: a.labels(),
		OwnerReferences: kube.OwnedBy(kinds.ObjectAccounts.Kind, a.obj),
	}))
	if err != nil {
		return pass.Report{}, err
	}
	return pass.Done(""), a.gateway.CheckArrived(ctx, root.ID, key)
}

func (a *account) dropRoot(ctx context.Context) error {
	if a.record.Value.RootUser != "" {
		if err := guard.RemoveRootUser(ctx, Guarded(a.Pass, a.store, a.gateway), a.obj, a.record.Value); err != nil {
			return err
		}
	}
	if err := guard.DeleteSecret(ctx, a.Kube, a.secretMaker(), a.secretName()); err != nil {
		return err
	}
	a.obj.Status.RootAccountSecretName, a.record.Value.RootUser = "", ""
	return a.record.Save(ctx)
}

func deleteAccount(ctx context.Context, p *storage.Pass, obj *cephv1.CephObjectStoreAccount) (pass.Report, error) {
	store, found, err := kinds.ObjectStores.In(p.Kube).Live(ctx, obj.Namespace, obj.Spec.Store)
	if !found {
		return pass.Done(""), err
	}
	record, err := holder.AccountRecord(obj).LoadLive(ctx, p.Kube, obj.Namespace)
	if err != nil || !record.Found() && obj.Status.AccountID == "" {
		return pass.Done(""), err
	}
	a, report, err := openAccount(ctx, p, obj, store)
	if a == nil {
		return report, err
	}
	have, err := a.remembered(ctx)
	if have.ID == "" {
		return pass.Done(""), err
	}
	if rival, err := a.rival(ctx, have.ID); rival != nil || err != nil {
		return pass.Done(""), err
	}
	root, err := a.rootToDelete(ctx, have.ID)
	if err != nil {
		return report, err
	}
	return pass.Done(""), guard.RemoveAccount(ctx, Guarded(p, store, a.gateway), obj, have.ID, root)
}

// rootToDelete makes a root user for a forced deletion that finds none, since only such a user reaches all of an account.
func (a *account) rootToDelete(ctx context.Context, id string) (rgw.User, error) {
	uid, err := a.rootOf(ctx, id)
	if err != nil {
		return rgw.User{}, err
	}
	uid = cmp.Or(uid, string(a.obj.UID))
	root, exists, err := a.gateway.User(ctx, uid)
	if err != nil || exists || !storage.Forced(a.obj) {
		return root, err
	}
	return a.gateway.CreateRootUser(ctx, id, uid, "corvid-"+string(a.obj.UID))
}

// accountsOf names the accounts that are, or may be, in a store.
func accountsOf(ctx context.Context, client *kube.Client, store *cephv1.CephObjectStore) (names []string, err error) {
	accounts, err := kinds.ObjectAccounts.In(client).ListLive(ctx, store.Namespace, nil)
	for _, obj := range accounts {
		if obj.Spec.Store == store.Name {
			names = append(names, kinds.ObjectAccounts.Kind+" "+obj.Name)
		}
	}
	return names, err
}
