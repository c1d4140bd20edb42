package guard

import (
	"context"
	"fmt"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/apis/objectbucket/v1alpha1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw/holder"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// Store is an object store to act in.
type Store struct {
	Kube *kube.Client
	// Scope is the namespaces that its users may be in, or "" alone for all.
	Scope   []string
	Name    types.NamespacedName
	Gateway *rgw.Gateway
	// Zone is the CephObjectZone that it names, if any.
	Zone string
}

// bindingsOf reads the claim's own ObjectBucket, which is nil if it has none, and those of the store's other claims.
func (s Store) bindingsOf(
	ctx context.Context, claim *v1alpha1.ObjectBucketClaim,
) (own *v1alpha1.ObjectBucket, others []*v1alpha1.ObjectBucket, err error) {
	all, err := kinds.Buckets.In(s.Kube).ListLive(ctx, "", nil)
	own, _ = sliceutil.Find(all, func(b *v1alpha1.ObjectBucket) bool { return holder.Binds(b, claim) })
	return own, holder.Others(all, s.Name, claim), err
}

func (s Store) holderOf(ctx context.Context, uid string) (*cephv1.CephObjectStoreUser, error) {
	users, err := kube.ListIn(ctx, kinds.ObjectUsers.In(s.Kube).ListLive, s.Scope)
	return holder.OfUser(users, s.Name, uid), err
}

// DestroyBucket removes the bucket of a deleted claim, with its objects. A bucket that is retained, or is not the claim's
// alone, stays, and that is no error.
//
// Proof: the claim is being deleted. Its ObjectBucket says Delete, and that the bucket was made for it. The gateway has
// this very bucket under the claim's user. The application was told of no other bucket, and no other claim has this one.
func DestroyBucket(ctx context.Context, s Store, claim *v1alpha1.ObjectBucketClaim) error {
	own, others, err := s.bindingsOf(ctx, claim)
	if own == nil || own.Spec.ReclaimPolicy != corev1.PersistentVolumeReclaimDelete {
		return err
	}
	bucket, err := s.Gateway.Bucket(ctx, own.Spec.Endpoint.BucketName)
	if err != nil || !madeBy(own, bucket) {
		return err
	}
	var borrowers []string
	for _, other := range others {
		switch {
		case other.Spec.Endpoint.BucketName != bucket.Name:
		case other.Spec.AdditionalState[holder.StateUser] == bucket.Owner:
			// One is a copy of the other, and the bucket goes with the last.
			return nil
		default:
			borrowers = append(borrowers, holder.ClaimOf(other))
		}
	}
	retain := "set the reclaimPolicy of ObjectBucket " + own.Name + " to Retain"
	unshared := func() (string, error) {
		if len(borrowers) > 0 {
			return fmt.Sprintf("it is lent to %s; delete those first, or %s", pass.Some(borrowers), retain), nil
		}
		return "", nil
	}
	agreed := func() (string, error) {
		config, found, err := s.Kube.ConfigMaps.Live(ctx, claim.Namespace, claim.Name)
		if found && !slices.Contains([]string{"", bucket.Name}, config.Data[holder.BucketNameKey]) {
			return fmt.Sprintf("ConfigMap %s names the bucket %s; correct it, or %s",
				claim.Name, config.Data[holder.BucketNameKey], retain), nil
		}
		return "", err
	}
	act := "remove bucket " + bucket.Name
	if _, err := proveDeleted(ctx, act, s.Kube, kinds.BucketClaims, claim, nil); err != nil {
		return err
	}
	if err := prove(act, unshared, agreed); err != nil {
		return err
	}
	return s.Gateway.DestroyBucket(ctx, bucket.Name)
}

func madeBy(binding *v1alpha1.ObjectBucket, bucket rgw.Bucket) bool {
	state := binding.Spec.AdditionalState
	switch {
	case bucket.Owner == "" || bucket.Owner != state[holder.StateUser]:
		return false
	case state[holder.StateAccess] == holder.AccessGranted || state[holder.StateAccess] == holder.AccessFound:
		return false
	case state[holder.StateMarker] != "":
		return state[holder.StateMarker] == bucket.Marker
	}
	// A bucketOwner may have made the bucket itself, while the claim was waiting.
	return binding.Spec.Endpoint.AdditionalConfig[holder.ConfigOwner] == "" || binding.Status.Phase == v1alpha1.PhaseBound
}

// RevokeClaimUser removes a claim's user. One that must stay, as the owner of a bucket, gets a key that nobody has seen.
// A user that was not made for the claim, or that another claim or a CephObjectStoreUser has too, is left as it is.
//
// Proof: the user is the claim's alone, and the claim is being deleted or has never had its bucket.
func RevokeClaimUser(ctx context.Context, s Store, claim *v1alpha1.ObjectBucketClaim) error {
	own, others, err := s.bindingsOf(ctx, claim)
	if own == nil {
		return err
	}
	uid := own.Spec.AdditionalState[holder.StateUser]
	user, exists, err := s.Gateway.User(ctx, uid)
	hasUser := func(other *v1alpha1.ObjectBucket) bool { return other.Spec.AdditionalState[holder.StateUser] == uid }
	if !exists || !holder.MadeFor(own, claim, user) || slices.ContainsFunc(others, hasUser) {
		return err
	}
	if resource, err := s.holderOf(ctx, uid); resource != nil || err != nil {
		return err
	}
	buckets, err := s.Gateway.BucketsOf(ctx, uid)
	if err != nil {
		return err
	}
	if len(buckets) > 0 || own.Status.Phase == v1alpha1.PhaseBound {
		if _, err := proveDeleted(ctx, "revoke the key of user "+uid, s.Kube, kinds.BucketClaims, claim, nil); err != nil {
			return err
		}
	}
	if len(buckets) == 0 {
		return s.Gateway.RemoveUser(ctx, uid)
	}
	key, err := s.Gateway.GenerateKey(ctx, user)
	if err != nil {
		return err
	}
	user.Keys = append(user.Keys, key)
	return s.Gateway.SetKeys(ctx, user, key)
}

// RemoveStoreUser removes the user of a deleted CephObjectStoreUser. One that is not the resource's stays, and that is no error.
//
// Proof: the resource is being deleted, no other has a better right to the user, and the user owns no bucket.
func RemoveStoreUser(ctx context.Context, s Store, obj *cephv1.CephObjectStoreUser) error {
	if resource, err := s.holderOf(ctx, obj.Name); resource == nil || resource.UID != obj.UID {
		return err
	}
	user, exists, err := s.Gateway.User(ctx, obj.Name)
	// The operator needs its own user, and so do the zones of a realm.
	if !exists || s.Gateway.ActsAs(user) {
		return err
	}
	ownsNothing := func() (string, error) {
		// The gateway would list the buckets of its account, which stay.
		if user.Account != "" {
			return "", nil
		}
		buckets, err := s.Gateway.BucketsOf(ctx, obj.Name)
		if len(buckets) > 0 {
			return "it owns the buckets " + pass.Some(buckets) + "; remove them, or link them to another user", nil
		}
		return "", err
	}
	act := "remove user " + obj.Name
	if _, err := proveDeleted(ctx, act, s.Kube, kinds.ObjectUsers, obj, nil); err != nil {
		return err
	}
	if err := prove(act, ownsNothing); err != nil {
		return err
	}
	return s.Gateway.RemoveUser(ctx, obj.Name)
}

// SetStoreUserKeys makes the keys that a CephObjectStoreUser gives the only ones of its user.
//
// Proof, if a key would stop working: the resource still has the spec that was read, and the best right to the user.
func SetStoreUserKeys(ctx context.Context, s Store, obj *cephv1.CephObjectStoreUser, user rgw.User, keys []rgw.Key) error {
	entitled := func() (string, error) {
		resource, err := s.holderOf(ctx, user.ID)
		switch {
		case resource == nil || resource.UID != obj.UID:
			return "the user is not this resource's; choose another name", err
		case resource.Generation != obj.Generation:
			return "the spec has changed, and is being read again", nil
		}
		return "", nil
	}
	if slices.ContainsFunc(user.Keys, func(old rgw.Key) bool { return !slices.Contains(keys, old) }) {
		if err := prove("replace the keys of user "+user.ID, entitled); err != nil {
			return err
		}
	}
	return s.Gateway.SetKeys(ctx, user, keys...)
}

// StartZoneRemoval creates the Job that removes a store's zone, and with it every user and key. Unless it is forced,
// the Job itself looks for buckets first.
//
// Proof: the store is being deleted without preserving its pools, and no older one has its zone. It has no user or claim,
// and no gateway through which a bucket could appear.
func StartZoneRemoval(ctx context.Context, c *pass.Cluster, scope []string, store *cephv1.CephObjectStore, job *batchv1.Job) error {
	ours := func() (string, error) {
		stores, err := kube.ListIn(ctx, kinds.ObjectStores.In(c.Kube).ListLive, scope)
		if err != nil {
			return "", err
		}
		older, err := holder.OlderStore(ctx, stores, c.Kube.Clusters.ListLive, c.FSID, store)
		if older != nil {
			return "it belongs to CephObjectStore " + holder.NameOf(older).String(), nil
		} else if err != nil {
			return "", err
		}
		site, err := SiteNamed(ctx, c.Kube, store.Namespace, store.Name)
		if site != "" {
			return "it belongs to " + site, nil
		}
		return "", err
	}
	unused := func() (string, error) {
		users, err := kube.ListIn(ctx, kinds.ObjectUsers.In(c.Kube).ListLive, scope)
		if err != nil {
			return "", err
		}
		bindings, err := kinds.Buckets.In(c.Kube).ListLive(ctx, "", nil)
		if names := holder.Dependents(store, users, bindings); len(names) > 0 {
			return "it is used by " + pass.Some(names) + "; delete them first", nil
		}
		return "", err
	}
	unserved := func() (string, error) {
		deployments, err := c.Kube.Deployments.ListLive(ctx, c.Namespace, map[string]string{holder.LabelStore: store.Name})
		if len(deployments) > 0 {
			return "Deployment " + deployments[0].Name + " still serves it; delete that Deployment", nil
		}
		return "", err
	}
	act := "remove zone " + store.Name
	preserves := func(live *cephv1.CephObjectStore) bool { return live.Spec.PreservePoolsOnDelete }
	if _, err := proveDeleted(ctx, act, c.Kube, kinds.ObjectStores, store, preserves); err != nil {
		return err
	}
	if err := prove(act, ours, unused, unserved); err != nil {
		return err
	}
	_, err := c.Kube.Jobs.Create(ctx, job)
	return err
}
