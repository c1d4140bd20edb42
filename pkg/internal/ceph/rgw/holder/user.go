// Package holder says which resource has a store, one of its users or one of its buckets. The loops ask it of their
// caches, and guard of what it has just read.
package holder

import (
	"cmp"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/kube/naming"
)

// Keys of a CephObjectStoreUser's status.info.
const (
	// InfoStore names the store in which the user is known to be the resource's own.
	InfoStore = "store"
	// InfoUID is the resource for which that was found. A status that a restore puts on another proves nothing.
	InfoUID = "uid"
	// InfoAccount is the id of the account that the user is in.
	InfoAccount = "account"
	// InfoSecret is all that Rook records.
	InfoSecret = "secretName"
)

// Recorded returns the user's status.info, unless that was written for another resource.
func Recorded(obj *cephv1.CephObjectStoreUser) map[string]string {
	if uid := obj.Status.Info[InfoUID]; uid != "" && uid != string(obj.UID) {
		return nil
	}
	return obj.Status.Info
}

// StoreOfUser returns the store that the user was made in, or else the one that its spec names.
func StoreOfUser(obj *cephv1.CephObjectStoreUser) types.NamespacedName {
	if namespace, name, made := strings.Cut(Recorded(obj)[InfoStore], "/"); made {
		return types.NamespacedName{Namespace: namespace, Name: name}
	}
	return types.NamespacedName{Namespace: obj.StoreNamespace(), Name: obj.Spec.Store}
}

// UserSecret returns the name of the Secret with the user's key.
func UserSecret(obj *cephv1.CephObjectStoreUser) string {
	return naming.NameWithin(253, "rook-ceph-object-user-%s", obj.Spec.Store+"-"+obj.Name)
}

// HasUser reports whether the resource has made or adopted the gateway's user of its name.
func HasUser(obj *cephv1.CephObjectStoreUser) bool {
	return Recorded(obj)[InfoStore] != "" || Recorded(obj)[InfoSecret] == UserSecret(obj)
}

// OfUser returns the resource with the best right to a user of a store, or nil.
func OfUser(users []*cephv1.CephObjectStoreUser, store types.NamespacedName, uid string) *cephv1.CephObjectStoreUser {
	users = slices.DeleteFunc(slices.Clone(users), func(u *cephv1.CephObjectStoreUser) bool {
		return u.Name != uid || StoreOfUser(u) != store || !HasUser(u)
	})
	if len(users) == 0 {
		return nil
	}
	return slices.MinFunc(users, func(a, b *cephv1.CephObjectStoreUser) int { return byAge(a, b) })
}

func byAge(a, b metav1.Object) int {
	return cmp.Or(a.GetCreationTimestamp().Compare(b.GetCreationTimestamp().Time), cmp.Compare(a.GetNamespace(), b.GetNamespace()))
}
