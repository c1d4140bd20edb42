package objectstore

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/apis/validation"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
	"github.com/corvid-operator/corvid/pkg/internal/storage/rgw"
)

const (
	userKind = "CephObjectStoreUser"
	// infoStore in status.info names the store in which the user is known to be the resource's own.
	infoStore = "store"

	defaultMaxBuckets = 1000
	// Secrets outside a cluster's namespace are not watched.
	recheckKeys = time.Minute
)

// UserKind describes CephObjectStoreUser to the loop.
func UserKind() storage.Kind[*cephv1.CephObjectStoreUser] {
	return storage.Kind[*cephv1.CephObjectStoreUser]{
		Name:         userKind,
		FailurePhase: cephv1.PhaseReconcileFailed,
		Resource:     func(c *kube.Client) *kube.Resource[*cephv1.CephObjectStoreUser] { return c.ObjectUsers },
		Status:       func(u *cephv1.CephObjectStoreUser) *cephv1.ResourceStatus { return &u.Status.ResourceStatus },
		ClusterOf: func(_ context.Context, env *storage.Env, u *cephv1.CephObjectStoreUser) (string, error) {
			namespace, _ := homeOf(u)
			return env.Scope.Within(namespace), nil
		},
		Validate: validation.ObjectStoreUser,
		Sync: func(ctx context.Context, p *storage.Pass, u *cephv1.CephObjectStoreUser) (pass.Report, error) {
			return Explain(syncUser(ctx, p, u))
		},
		Delete: deleteUser,
	}
}

// homeOf returns the store that the user was made in, or else the one that its spec names.
func homeOf(obj *cephv1.CephObjectStoreUser) (namespace, store string) {
	if namespace, store, made := strings.Cut(obj.Status.Info[infoStore], "/"); made {
		return namespace, store
	}
	return obj.StoreNamespace(), obj.Spec.Store
}

func userSecretName(obj *cephv1.CephObjectStoreUser) string {
	return kube.NameWithin(253, "rook-ceph-object-user-%s", obj.Spec.Store+"-"+obj.Name)
}

func ownsUser(obj *cephv1.CephObjectStoreUser) bool {
	return obj.Status.Info[infoStore] != "" || obj.Status.Info["secretName"] == userSecretName(obj)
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
	user, exists, err := gateway.User(ctx, obj.Name)
	if err != nil {
		return report, err
	}
	secret, found, err := p.Kube.Secrets.Get(ctx, obj.Namespace, userSecretName(obj))
	if err != nil {
		return report, err
	}
	current := rgw.Key{}
	if found {
		current = rgw.Key{Access: string(secret.Data["AccessKey"]), Secret: string(secret.Data["SecretKey"])}
	}
	switch proven := slices.Contains(user.Keys, current); {
	case found && !proven && !storage.Owns(userKind, obj, secret):
		return pass.Blocked(storage.ReasonNameTaken, "Secret %s exists and is not this user's; delete it, or choose another name", secret.Name), nil
	case exists && !proven && !ownsUser(obj) && obj.Namespace != store.Namespace:
		return pass.Blocked(storage.ReasonNameTaken, "store %s already has a user %s, whose keys only a resource in namespace %s may take; "+
			"choose another name", store.Name, obj.Name, store.Namespace), nil
	case obj.Status.Info[infoStore] == "":
		madeByRook := ownsUser(obj)
		storage.SetInfo(&obj.Status.ResourceStatus, infoStore, store.Namespace+"/"+store.Name)
		if !madeByRook {
			return pass.Waiting(storage.ReasonRecording, "user %s is about to be set up", obj.Name).RetryIn(time.Millisecond), nil
		}
	}
	key, err := ensureUser(ctx, gateway, obj, user, keys, current.Access)
	if err != nil {
		return report, err
	}
	if _, err := p.Kube.Secrets.Apply(ctx, userSecret(obj, store, key)); err != nil {
		return report, err
	}
	storage.SetInfo(&obj.Status.ResourceStatus, "secretName", userSecretName(obj))
	if report = pass.Done("user %s is ready", obj.Name); len(keys) > 0 {
		report = report.RetryIn(recheckKeys)
	}
	return report, nil
}

// admitUser returns the user's store, if the user may be in it.
func admitUser(ctx context.Context, p *storage.Pass, obj *cephv1.CephObjectStoreUser) (*cephv1.CephObjectStore, pass.Report, error) {
	namespace, name := homeOf(obj)
	if namespace != obj.StoreNamespace() || name != obj.Spec.Store {
		return nil, pass.Blocked(storage.ReasonCannotChange, "spec.store: the user is in store %s/%s and cannot move; restore the field, or make another user", namespace, name), nil
	}
	store, found, err := p.Kube.ObjectStores.Get(ctx, namespace, name)
	switch {
	case !found:
		return nil, pass.Waiting(ReasonWaitingForStore, "there is no CephObjectStore %s/%s; create it, or correct spec.store", namespace, name), err
	case !store.AllowsUsersIn(obj.Namespace):
		return nil, pass.Blocked(storage.ReasonInvalidSpec, "CephObjectStore %s/%s takes no users from namespace %s; add it to the store's allowUsersInNamespaces",
			namespace, name, obj.Namespace), nil
	case store.DeletionTimestamp != nil && !ownsUser(obj):
		return nil, pass.Blocked(ReasonWaitingForStore, "CephObjectStore %s/%s is being deleted; use another", namespace, name), nil
	}
	rival, err := rivalOf(ctx, p, obj)
	if rival != nil {
		return nil, pass.Blocked(storage.ReasonNameTaken, "user %s belongs to the CephObjectStoreUser in namespace %s; choose another name", obj.Name, rival.Namespace), nil
	}
	return store, pass.Done(""), err
}

// rivalOf returns a resource in another namespace that has the better right to the user.
func rivalOf(ctx context.Context, p *storage.Pass, obj *cephv1.CephObjectStoreUser) (*cephv1.CephObjectStoreUser, error) {
	users, err := storage.ListAll(ctx, p.Kube.ObjectUsers, p.Scope)
	namespace, store := homeOf(obj)
	for _, other := range users {
		if otherNamespace, otherStore := homeOf(other); other.Name != obj.Name || other.Namespace == obj.Namespace || otherNamespace != namespace || otherStore != store {
			continue
		}
		if ownsUser(other) && (!ownsUser(obj) || storage.Precedes(other, obj)) {
			return other, nil
		}
	}
	return nil, err
}

func givenKeys(ctx context.Context, client *kube.Client, obj *cephv1.CephObjectStoreUser) (keys []rgw.Key, report pass.Report, err error) {
	for i, ref := range obj.Spec.Keys {
		var halves [2]string
		for j, from := range []*corev1.SecretKeySelector{ref.AccessKeyRef, ref.SecretKeyRef} {
			if halves[j], report, err = secretValue(ctx, client, obj.Namespace, fmt.Sprintf("spec.keys[%d]", i), from.Name, from.Key); err != nil || !report.IsDone() {
				return nil, report, err
			}
		}
		keys = append(keys, rgw.Key{Access: halves[0], Secret: halves[1]})
	}
	return keys, pass.Done(""), nil
}

// ensureUser makes the user as the spec wants it, and returns the key for its Secret. user is zero if there is none.
func ensureUser(ctx context.Context, gateway *rgw.Gateway, obj *cephv1.CephObjectStoreUser, user rgw.User, keys []rgw.Key, current string) (key rgw.Key, err error) {
	profile, quota := profileOf(obj)
	if user.ID == "" {
		if user, err = gateway.CreateUser(ctx, profile, len(keys) == 0); err != nil {
			return key, err
		}
	}
	if err := cmp.Or(
		gateway.SetProfile(ctx, user, profile), gateway.SetUserQuota(ctx, user, quota), gateway.SetCaps(ctx, user, capsOf(obj.Spec.Capabilities)),
	); err != nil {
		return key, err
	}
	if len(keys) > 0 {
		return keys[0], gateway.SetKeys(ctx, user, keys...)
	}
	return gateway.AnyKey(ctx, user, current)
}

func userSecret(obj *cephv1.CephObjectStoreUser, store *cephv1.CephObjectStore, key rgw.Key) *corev1.Secret {
	secret := &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: obj.Namespace, Name: userSecretName(obj), OwnerReferences: kube.OwnedBy(userKind, obj),
			Labels: map[string]string{
				kube.LabelApp: daemon.RGW.App(), "user": kube.LabelValue(obj.Name), kube.LabelCluster: obj.Namespace, LabelStore: kube.LabelValue(store.Name),
			},
		},
		Type: kube.SecretType,
		Data: map[string][]byte{"AccessKey": []byte(key.Access), "SecretKey": []byte(key.Secret), "Endpoint": []byte(Advertised(store).URL())},
	}
	if name := store.Spec.Gateway.SSLCertificateRef; name != "" {
		secret.Data["SSLCertSecretName"] = []byte(name)
	}
	return secret
}

func deleteUser(ctx context.Context, p *storage.Pass, obj *cephv1.CephObjectStoreUser) (pass.Report, error) {
	namespace, name := homeOf(obj)
	store, found, err := p.Kube.ObjectStores.Live(ctx, namespace, name)
	if !found || !ownsUser(obj) {
		return pass.Done(""), err
	}
	if rival, err := rivalOf(ctx, p, obj); rival != nil || err != nil {
		return pass.Done(""), err
	}
	gateway, report, err := Open(ctx, p, store)
	if gateway == nil {
		return report, err
	}
	if _, exists, err := gateway.User(ctx, obj.Name); !exists {
		return pass.Done(""), err
	}
	buckets, err := gateway.BucketsOf(ctx, obj.Name)
	if len(buckets) > 0 || err != nil {
		return pass.Blocked(storage.ReasonHasDependents, "user %s owns the buckets %s; remove them, or link them to another user", obj.Name, pass.Some(buckets)), err
	}
	return pass.Done(""), gateway.RemoveUser(ctx, obj.Name)
}
