package objectstore

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"
	"unicode/utf8"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/apis/validation"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw/holder"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/kube/naming"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/rgwzone"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
)

const (
	userKind       = "CephObjectStoreUser"
	userRecordKind = storage.ObjectUserRecord

	defaultMaxBuckets = 1000
	// Secrets outside a cluster's namespace are not watched.
	recheckKeys = time.Minute
)

// UserKind describes CephObjectStoreUser to the loop.
func UserKind() storage.Kind[*cephv1.CephObjectStoreUser] {
	return storage.Kind[*cephv1.CephObjectStoreUser]{
		Resource: kinds.ObjectUsers, Queue: "objectuser",
		FailurePhase: cephv1.PhaseReconcileFailed,
		ClusterOf: func(_ context.Context, env *storage.Env, u *cephv1.CephObjectStoreUser) (string, error) {
			return env.Scope.Within(holder.StoreOfUser(u).Namespace), nil
		},
		Lasting: lastingOfUser,
		Sync:    syncUser,
		Delete:  deleteUser,
		Release: func(ctx context.Context, client *kube.Client, u *cephv1.CephObjectStoreUser) error {
			return storage.DeleteRecord(ctx, client, userRecordKind, userRecordKey(u))
		},
	}
}

// userRecordKey puts the record beside the store, where the user's author cannot forge it.
func userRecordKey(obj *cephv1.CephObjectStoreUser) metav1.Object {
	return &metav1.ObjectMeta{Namespace: holder.StoreOfUser(obj).Namespace, Name: obj.Namespace + "." + obj.Name}
}

func syncUser(ctx context.Context, p *storage.Pass, obj *cephv1.CephObjectStoreUser) (pass.Report, error) {
	store, report, err := admitUser(ctx, p, obj)
	if err != nil || !report.IsDone() {
		return report, err
	}
	keys, report, err := givenKeys(ctx, p.Kube, obj)
	if err != nil || !report.IsDone() {
		return report, err
	}
	gateway, report, err := Open(ctx, p, store)
	if gateway == nil {
		return report, err
	}
	u := &storeUser{Pass: p, obj: obj, store: store, gateway: gateway, keys: keys}
	return Try(p, obj, store, kube.Hash(keys), func() (pass.Report, error) { return u.sync(ctx) })
}

// storeUser is one pass over one CephObjectStoreUser.
type storeUser struct {
	*storage.Pass
	obj     *cephv1.CephObjectStoreUser
	store   *cephv1.CephObjectStore
	gateway *rgw.Gateway
	// keys are those that the spec gives.
	keys []rgw.Key
	// account is the id of the one that the user is to be in, if any.
	account string
}

func (u *storeUser) sync(ctx context.Context) (pass.Report, error) {
	user, _, err := u.gateway.User(ctx, u.obj.Name)
	if err != nil {
		return pass.Report{}, err
	}
	record, err := storage.LoadRecord(ctx, u.Kube, userRecordKind, userRecordKey(u.obj))
	if err != nil {
		return pass.Report{}, err
	}
	var report pass.Report
	if u.account, report, err = u.accountOfUser(ctx, user); err != nil || !report.IsDone() {
		return report, err
	}
	current, report, err := u.take(ctx, user, record.Value.Owns)
	if err != nil || !report.IsDone() {
		return report, err
	}
	report, caps := pass.Done("user %s is ready", u.obj.Name), capsOf(u.obj.Spec.Capabilities)
	if len(caps) > 0 && !validation.MayAdminister(u.store, u.obj.Namespace) {
		why := "spec.capabilities are withheld, since they reach all users of the store; " +
			validation.HowToAdminister(u.store, u.obj.Namespace)
		report, caps = pass.Done("user %s is ready, but %s", u.obj.Name, why).Warn(ReasonCapabilitiesWithheld, "%s", why), nil
	}
	key, err := u.ensure(ctx, user, caps, current.Access)
	if u.account != "" && rgw.IsNameTaken(err) {
		return pass.Blocked(storage.ReasonNameTaken, "account %s has another user of this name; set another spec.displayName", u.account),
			nil
	}
	if err == nil {
		err = guard.WriteSecret(ctx, u.Kube, u.secretMaker(), userSecret(u.obj, u.store, key))
	}
	// Beside its store, a resource may take any user, and needs no proof.
	if err == nil && u.obj.Namespace != u.store.Namespace {
		record.Value.Owns = u.ownership(key)
		err = record.Save(ctx)
	}
	if err != nil {
		return report, err
	}
	storage.SetInfo(&u.obj.Status.ResourceStatus, holder.InfoSecret, holder.UserSecret(u.obj))
	if err := u.gateway.CheckArrived(ctx, u.obj.Name, key); err != nil {
		return report, err
	}
	if u.account != "" {
		storage.SetInfo(&u.obj.Status.ResourceStatus, holder.InfoAccount, u.account)
	}
	if len(u.keys) > 0 {
		report = report.RetryIn(recheckKeys)
	}
	return report, nil
}

func (u *storeUser) ownership(key rgw.Key) storage.Ownership {
	return storage.UserWithKey(u.store.Name+"/"+u.obj.Name, key.Access)
}

func (u *storeUser) secretMaker() guard.Maker {
	return guard.Maker{Kind: userKind, Object: u.obj, Recognises: func(secret *corev1.Secret) bool {
		return secret.Labels["user"] == naming.LabelValue(u.obj.Name) && secret.Labels[LabelStore] == naming.LabelValue(u.store.Name)
	}}
}

// take records that the user is the resource's, if it may be, and returns the key in its Secret. user is zero if there is none.
func (u *storeUser) take(ctx context.Context, user rgw.User, owns storage.Ownership) (current rgw.Key, report pass.Report, err error) {
	obj := u.obj
	secret, found, err := u.Kube.Secrets.Get(ctx, obj.Namespace, holder.UserSecret(obj))
	if found {
		current = rgw.Key{Access: string(secret.Data["AccessKey"]), Secret: string(secret.Data["SecretKey"])}
	}
	had := holder.HasUser(obj)
	proven := slices.ContainsFunc(user.Keys, func(key rgw.Key) bool { return key == current || u.ownership(key) == owns })
	switch {
	case err != nil:
		return current, report, err
	case found && !u.secretMaker().Made(secret):
		return current, notOurSecret(secret.Name, "user"), nil
	case user.ID != "" && !had && !proven && obj.Namespace != u.store.Namespace:
		return current, pass.Blocked(storage.ReasonNameTaken, "store %s already has a user %s, whose keys only a resource in namespace %s "+
			"may take; choose another name", u.store.Name, obj.Name, u.store.Namespace), nil
	}
	storage.SetInfo(&obj.Status.ResourceStatus, holder.InfoStore, holder.NameOf(u.store).String())
	storage.SetInfo(&obj.Status.ResourceStatus, holder.InfoUID, string(obj.UID))
	if !had {
		return current, pass.Waiting(storage.ReasonRecording, "user %s is about to be set up", obj.Name).RetryIn(time.Millisecond), nil
	}
	return current, pass.Done(""), nil
}

func notOurSecret(name, kind string) pass.Report {
	return pass.Blocked(storage.ReasonNameTaken, "Secret %s exists and is not this %s's; delete it, or choose another name", name, kind)
}

// admitUser returns the user's store, if the user may be in it.
func admitUser(ctx context.Context, p *storage.Pass, obj *cephv1.CephObjectStoreUser) (*cephv1.CephObjectStore, pass.Report, error) {
	home := holder.StoreOfUser(obj)
	namespace, name := home.Namespace, home.Name
	if namespace != obj.StoreNamespace() || name != obj.Spec.Store {
		return nil, pass.Blocked(storage.ReasonCannotChange,
			"spec.store: the user is in store %s/%s and cannot move; restore the field, or make another user", namespace, name), nil
	}
	store, found, err := kinds.ObjectStores.In(p.Kube).Get(ctx, namespace, name)
	switch {
	case !found:
		return nil, pass.Waiting(ReasonWaitingForStore,
			"there is no CephObjectStore %s/%s; create it, or correct spec.store", namespace, name), err
	case !store.AllowsUsersIn(obj.Namespace):
		return nil, pass.Blocked(storage.ReasonInvalidSpec,
			"CephObjectStore %s/%s takes no users from namespace %s; add it to the store's allowUsersInNamespaces",
			namespace, name, obj.Namespace), nil
	case store.DeletionTimestamp != nil && !holder.HasUser(obj):
		return nil, pass.Blocked(ReasonWaitingForStore, "CephObjectStore %s/%s is being deleted; use another", namespace, name), nil
	}
	if report, err := notSystemUser(ctx, p.Kube, store, obj.Name); err != nil || !report.IsDone() {
		return nil, report, err
	}
	users, err := kube.ListIn(ctx, kinds.ObjectUsers.In(p.Kube).List, p.Scope)
	if rival := holder.OfUser(users, home, obj.Name); rival != nil && rival.Namespace != obj.Namespace {
		return nil, pass.Blocked(storage.ReasonNameTaken, "user %s belongs to the CephObjectStoreUser in namespace %s; choose another name",
			obj.Name, rival.Namespace), nil
	}
	return store, pass.Done(""), err
}

func givenKeys(ctx context.Context, client *kube.Client, obj *cephv1.CephObjectStoreUser) (keys []rgw.Key, report pass.Report, err error) {
	for i, ref := range obj.Spec.Keys {
		var halves [2]string
		for j, from := range []*corev1.SecretKeySelector{ref.AccessKeyRef, ref.SecretKeyRef} {
			halves[j], report, err = secretValue(ctx, client, obj.Namespace, fmt.Sprintf("spec.keys[%d]", i), from.Name, from.Key)
			if err != nil || !report.IsDone() {
				return nil, report, err
			}
		}
		if !utf8.ValidString(halves[0]) || !utf8.ValidString(halves[1]) {
			return nil, pass.Blocked(storage.ReasonInvalidSpec, "spec.keys[%d]: the key is not text; correct its Secret", i), nil
		}
		keys = append(keys, rgw.Key{Access: halves[0], Secret: halves[1]})
	}
	return keys, pass.Done(""), nil
}

// ensure makes the user as the spec wants it, and returns the key for its Secret.
func (u *storeUser) ensure(ctx context.Context, user rgw.User, caps map[string]string, current string) (key rgw.Key, err error) {
	gateway := u.gateway
	profile, quota := profileOf(u.obj)
	profile.Account = u.account
	if user.ID == "" {
		if user, err = gateway.CreateUser(ctx, profile, len(u.keys) == 0); err != nil {
			return key, err
		}
	}
	err = cmp.Or(gateway.SetProfile(ctx, user, profile), gateway.SetUserQuota(ctx, user, quota), gateway.SetCaps(ctx, user, caps))
	switch {
	case err != nil:
		return key, err
	case len(u.keys) == 0:
		return gateway.AnyKey(ctx, user, current)
	}
	return u.keys[0], u.setKeys(ctx, user)
}

// setKeys gives the operator's own user the cap that this takes, once a store first needs it.
func (u *storeUser) setKeys(ctx context.Context, user rgw.User) error {
	store := Guarded(u.Pass, u.store, u.gateway)
	denied := guard.SetStoreUserKeys(ctx, store, u.obj, user, u.keys)
	switch {
	case !rgw.Is(denied, "AccessDenied"):
		return denied
	case u.store.Spec.IsExternal():
		return fmt.Errorf("%w; for spec.keys, give the user in Secret %s the cap metadata=*", denied, externalAdminSecret)
	}
	operator, exists, err := u.gateway.User(ctx, rgwzone.AdminUser)
	if !exists {
		return cmp.Or(err, denied)
	}
	if err := u.gateway.SetCaps(ctx, operator, kube.Merged(operator.Caps, map[string]string{"metadata": "*"})); err != nil {
		return err
	}
	return guard.SetStoreUserKeys(ctx, store, u.obj, user, u.keys)
}

func userSecret(obj *cephv1.CephObjectStoreUser, store *cephv1.CephObjectStore, key rgw.Key) *corev1.Secret {
	return keySecret(store, key, metav1.ObjectMeta{
		Namespace: obj.Namespace, Name: holder.UserSecret(obj), OwnerReferences: kube.OwnedBy(userKind, obj),
		Labels: map[string]string{
			kube.LabelApp: daemon.RGW.App(), "user": naming.LabelValue(obj.Name),
			kube.LabelCluster: obj.Namespace, LabelStore: naming.LabelValue(store.Name),
		},
	})
}

// keySecret has all that an application needs to reach a store.
func keySecret(store *cephv1.CephObjectStore, key rgw.Key, meta metav1.ObjectMeta) *corev1.Secret {
	secret := &corev1.Secret{
		ObjectMeta: meta, Type: kube.SecretType,
		Data: map[string][]byte{
			"AccessKey": []byte(key.Access), "SecretKey": []byte(key.Secret), "Endpoint": []byte(Advertised(store).URL()),
		},
	}
	if name := store.Spec.Gateway.SSLCertificateRef; name != "" {
		secret.Data["SSLCertSecretName"] = []byte(name)
	}
	return secret
}

func deleteUser(ctx context.Context, p *storage.Pass, obj *cephv1.CephObjectStoreUser) (pass.Report, error) {
	Forget(p, obj)
	home := holder.StoreOfUser(obj)
	store, found, err := kinds.ObjectStores.In(p.Kube).Live(ctx, home.Namespace, home.Name)
	if !found || !holder.HasUser(obj) {
		return pass.Done(""), err
	}
	gateway, report, err := Open(ctx, p, store)
	if gateway == nil {
		return report, err
	}
	return Held(guard.RemoveStoreUser(ctx, Guarded(p, store, gateway), obj))
}
