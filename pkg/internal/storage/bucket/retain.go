package bucket

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/apis/objectbucket/v1alpha1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw/holder"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/kube/naming"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
)

// stateGenerated is the generateBucketName of the claim that a bucket was retained from.
const stateGenerated = "corvid/generateBucketName"

func (c *claim) fullName() string { return c.obj.Namespace + "/" + c.obj.Name }

func (c *claim) retainedName() string {
	unique := naming.HashText(c.fullName() + " " + holder.NameOf(c.store).String() + " " + c.bucketName())[:16]
	return naming.NameWithin(220, "retained-%s", c.obj.Namespace+"-"+c.obj.Name) + "-" + unique
}

// retain leaves a released ObjectBucket for a bucket that outlives its claim. It names the claim in its state and has no
// claimRef, so it holds up no deletion. Only an admin can write one, and deleting it costs no data.
func (c *claim) retain(ctx context.Context) error {
	spec := c.binding.Spec.DeepCopy()
	if spec.ReclaimPolicy != corev1.PersistentVolumeReclaimRetain || c.isGrant() {
		return nil
	}
	bucket, err := c.gateway.Bucket(ctx, c.bucketName())
	if err != nil || bucket.Owner == "" || bucket.Owner != c.userID() {
		return err
	}
	spec.ClaimRef, spec.AdditionalState = nil, kube.Merged(spec.AdditionalState, map[string]string{
		holder.StateRetainedFor: c.fullName(), holder.StateMarker: bucket.Marker, stateGenerated: c.obj.Spec.GenerateBucketName,
		holder.StateStore: c.store.Name, holder.StateStoreNamespace: c.store.Namespace,
	})
	buckets := kinds.Buckets.In(c.Kube)
	// One may be left from an earlier bucket of this name.
	if err := buckets.DeleteNamed(ctx, "", c.retainedName()); err != nil {
		return err
	}
	retained, err := buckets.Create(ctx, &v1alpha1.ObjectBucket{
		ObjectMeta: metav1.ObjectMeta{Name: c.retainedName(), Labels: c.binding.Labels}, Spec: *spec,
	})
	if apierrors.IsAlreadyExists(err) {
		return storage.ErrBusy
	} else if err != nil {
		return err
	}
	_, err = buckets.PatchStatus(ctx, retained, func(b *v1alpha1.ObjectBucket) { b.Status.Phase = v1alpha1.PhaseReleased })
	return err
}

// findRetained returns the record of the bucket that an earlier claim of this namespace and name asked for as this one
// does, if the store still has that very bucket. Of several, it takes the latest.
func (c *claim) findRetained(ctx context.Context) (*v1alpha1.ObjectBucket, error) {
	all, err := kinds.Buckets.In(c.Kube).List(ctx, "", nil)
	if err != nil || c.isGrant() {
		return nil, err
	}
	asked := c.obj.Spec
	records := slices.DeleteFunc(slices.Clone(all), func(b *v1alpha1.ObjectBucket) bool {
		state, endpoint := b.Spec.AdditionalState, b.Spec.Endpoint
		sameBucket := asked.BucketName == endpoint.BucketName || asked.BucketName == "" && asked.GenerateBucketName == state[stateGenerated]
		return state[holder.StateRetainedFor] != c.fullName() || holder.StoreOfBinding(b) != holder.NameOf(c.store) || !sameBucket ||
			endpoint.AdditionalConfig[holder.ConfigOwner] != c.owner()
	})
	slices.SortFunc(records, func(a, b *v1alpha1.ObjectBucket) int { return b.CreationTimestamp.Compare(a.CreationTimestamp.Time) })
	for _, record := range records {
		bucket, err := c.gateway.Bucket(ctx, record.Spec.Endpoint.BucketName)
		if err != nil {
			return nil, err
		}
		if state := record.Spec.AdditionalState; bucket.Owner == state[holder.StateUser] && bucket.Marker == state[holder.StateMarker] {
			return record, nil
		}
	}
	return nil, nil
}

// takeBack has a new binding go on from a retained one, so that settings which the claim no longer has are removed.
func takeBack(binding, retained *v1alpha1.ObjectBucket) {
	was := retained.Spec.DeepCopy()
	binding.Spec.Endpoint.AdditionalConfig = was.Endpoint.AdditionalConfig
	binding.Spec.AdditionalState[holder.StateMarker] = was.AdditionalState[holder.StateMarker]
	if access := was.AdditionalState[holder.StateAccess]; access != "" {
		binding.Spec.AdditionalState[holder.StateAccess] = access
	}
}

// forgetRetained follows the binding that has taken the record's place.
func (c *claim) forgetRetained(ctx context.Context) (pass.Report, error) {
	return pass.Done(""), kinds.Buckets.In(c.Kube).DeleteNamed(ctx, "", c.retainedName())
}
