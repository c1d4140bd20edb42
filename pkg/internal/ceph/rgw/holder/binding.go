package holder

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/types"

	"github.com/corvid-operator/corvid/pkg/apis/objectbucket/v1alpha1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw"
)

// An ObjectBucket, here called the binding, is a claim's intent: it is stored before anything is made in Ceph,
// and only an admin can change it. These are keys of its additionalState.
const (
	StateUser           = "cephUser"
	StateStore          = "objectStoreName"
	StateStoreNamespace = "objectStoreNamespace"
	// StateAccess says how the claim came by its bucket. Rook leaves it out.
	StateAccess = "corvid/access"
	// StateMarker is the gateway's id of a bucketOwner's bucket, which that user may remove and make again.
	StateMarker = "corvid/marker"
	// StateRetainedFor, on an ObjectBucket that has outlived its claim, is the namespace/name of the claim that may have it back.
	StateRetainedFor = "corvid/retainedFor"
)

// Values of StateAccess.
const (
	// AccessMade is a bucket made for the claim.
	AccessMade = "made"
	// AccessGranted is a bucket that a StorageClass lends.
	AccessGranted = "granted"
	// AccessFound is a bucket that the claim's bucketOwner had already.
	AccessFound = "found"
)

const (
	// ConfigOwner, in a claim's additionalConfig, names a user that exists. The binding's copy of it never changes.
	ConfigOwner = "bucketOwner"
	// BucketNameKey names the bucket in a claim's ConfigMap.
	BucketNameKey = "BUCKET_NAME"
)

var (
	uuid = regexp.MustCompile(`^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$`)
	// oldRookUser is how early releases of Rook named a claim's user.
	oldRookUser = regexp.MustCompile(`^ceph-user-[A-Za-z0-9]{8}$`)
)

// StoreOfBinding returns the store that has the binding's bucket.
func StoreOfBinding(binding *v1alpha1.ObjectBucket) types.NamespacedName {
	state := binding.Spec.AdditionalState
	return types.NamespacedName{Namespace: state[StateStoreNamespace], Name: state[StateStore]}
}

// ClaimOf names a binding's claim, and the binding too, since that may be all that is left.
func ClaimOf(binding *v1alpha1.ObjectBucket) string {
	return fmt.Sprintf("ObjectBucketClaim %s/%s (ObjectBucket %s)",
		binding.Spec.ClaimRef.Namespace, binding.Spec.ClaimRef.Name, binding.Name)
}

// Names reports whether the binding is that of the claim or of a namesake.
func Names(binding *v1alpha1.ObjectBucket, claim *v1alpha1.ObjectBucketClaim) bool {
	ref := binding.Spec.ClaimRef
	return ref != nil && ref.Namespace == claim.Namespace && ref.Name == claim.Name
}

// Binds reports whether the binding is that of this very claim.
func Binds(binding *v1alpha1.ObjectBucket, claim *v1alpha1.ObjectBucketClaim) bool {
	return Names(binding, claim) && (binding.Spec.ClaimRef.UID == "" || binding.Spec.ClaimRef.UID == claim.UID)
}

// Others returns the bindings that other claims have in a store.
func Others(bindings []*v1alpha1.ObjectBucket, store types.NamespacedName, claim *v1alpha1.ObjectBucketClaim) []*v1alpha1.ObjectBucket {
	return slices.DeleteFunc(slices.Clone(bindings), func(other *v1alpha1.ObjectBucket) bool {
		// Early releases of Rook left it to the class to name the store.
		byClass := StoreOfBinding(other).Name == "" && other.Spec.StorageClassName == claim.Spec.StorageClassName
		return other.Spec.ClaimRef == nil || Names(other, claim) || StoreOfBinding(other) != store && !byClass
	})
}

// UserPrefix starts the name of a user that is made for the claim.
func UserPrefix(claim *v1alpha1.ObjectBucketClaim) string {
	return "obc-" + claim.Namespace + "-" + claim.Name + "-"
}

// MadeFor reports whether the binding's user was made for the claim, and is not a bucketOwner that others may use.
// The claim's author can edit its spec, which therefore counts only until a binding of Rook's has been adopted,
// and never against a user that only a claim can have.
func MadeFor(binding *v1alpha1.ObjectBucket, claim *v1alpha1.ObjectBucketClaim, user rgw.User) bool {
	state := binding.Spec.AdditionalState
	id := state[StateUser]
	suffix, prefixed := strings.CutPrefix(id, UserPrefix(claim))
	switch {
	case prefixed && (suffix == string(claim.UID) || uuid.MatchString(suffix)), oldRookUser.MatchString(id) && user.MaxBuckets == 1:
		return true
	case id == binding.Spec.Endpoint.AdditionalConfig[ConfigOwner],
		id == claim.Spec.AdditionalConfig[ConfigOwner] && state[StateAccess] == "":
		return false
	}
	return prefixed || strings.HasPrefix(id, "ceph-user-")
}
