package bucket

import (
	"context"

	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/pkg/apis/objectbucket/v1alpha1"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
	"github.com/corvid-operator/corvid/pkg/internal/storage/objectstore"
	"github.com/corvid-operator/corvid/pkg/internal/storage/rgw"
)

func deleteClaim(ctx context.Context, p *storage.Pass, obj *v1alpha1.ObjectBucketClaim) (report pass.Report, err error) {
	c := &claim{Pass: p, obj: obj}
	// An admin may have changed the reclaim policy a moment ago.
	if c.binding, err = findBinding(ctx, c.Kube.Buckets.Live, obj); c.binding == nil || !boundTo(c.binding, obj) {
		return pass.Done(""), err
	}
	if c.class, _, err = c.Kube.StorageClasses.Get(ctx, "", c.binding.Spec.StorageClassName); err != nil || c.storeName() == "" {
		return pass.Done(""), err
	}
	if c.store, _, err = c.Kube.ObjectStores.Live(ctx, c.Namespace, c.storeName()); c.store == nil {
		return pass.Done(""), err
	}
	if c.gateway, report, err = objectstore.Open(ctx, p, c.store); c.gateway == nil {
		return report, err
	}
	bucket, err := c.gateway.Bucket(ctx, c.bucketName())
	switch {
	case err != nil || bucket.Owner == "":
	case bucket.Owner != c.userID():
		err = c.setGrant(ctx, bucket, false)
	case c.mayDestroy():
		if report, err := c.borrowers(ctx); err != nil || !report.IsDone() {
			return report, err
		}
		c.Log.WithField("bucket", bucket.Name).Info("Deleting a bucket")
		err = c.gateway.DestroyBucket(ctx, bucket.Name)
	}
	if err != nil || !c.ownUser() {
		return pass.Done(""), err
	}
	return pass.Done(""), c.revoke(ctx)
}

func (c *claim) mayDestroy() bool {
	return c.binding.Spec.ReclaimPolicy == corev1.PersistentVolumeReclaimDelete && !c.isGrant() && c.binding.Spec.AdditionalState[stateAccess] != accessFound
}

// borrowers holds a bucket that a StorageClass has lent to other claims.
func (c *claim) borrowers(ctx context.Context) (pass.Report, error) {
	bindings, err := c.Kube.Buckets.List(ctx, "", nil)
	var names []string
	for _, other := range c.sharing(bindings, c.bucketName()) {
		names = append(names, other.Spec.ClaimRef.Namespace+"/"+other.Spec.ClaimRef.Name)
	}
	if len(names) > 0 {
		return pass.Blocked(storage.ReasonHasDependents, "bucket %s is also used by the claims %s; delete them first, or set the reclaimPolicy of "+
			"ObjectBucket %s to Retain", c.bucketName(), pass.Some(names), c.binding.Name), nil
	}
	return pass.Done(""), err
}

// revoke removes the claim's user. One that must stay, as the owner of a bucket, gets a key that nobody has seen.
func (c *claim) revoke(ctx context.Context) error {
	user, exists, err := c.gateway.User(ctx, c.userID())
	if !exists {
		return err
	}
	buckets, err := c.gateway.BucketsOf(ctx, user.ID)
	if err != nil {
		return err
	}
	if len(buckets) == 0 {
		return c.gateway.RemoveUser(ctx, user.ID)
	}
	var key rgw.Key
	if key, err = c.gateway.GenerateKey(ctx, user); err != nil {
		return err
	}
	user.Keys = append(user.Keys, key)
	return c.gateway.SetKeys(ctx, user, key)
}

func release(ctx context.Context, client *kube.Client, obj *v1alpha1.ObjectBucketClaim) error {
	o, err := getOutputs(ctx, client, obj)
	if err == nil && o.secret != nil && isOutput(obj, o.secret) {
		err = removeProtected(ctx, client.Secrets, o.secret)
	}
	if err == nil && o.configMap != nil && isOutput(obj, o.configMap) {
		err = removeProtected(ctx, client.ConfigMaps, o.configMap)
	}
	if err != nil {
		return err
	}
	binding, err := findBinding(ctx, client.Buckets.Live, obj)
	if binding == nil || !boundTo(binding, obj) {
		return err
	}
	return removeProtected(ctx, client.Buckets, binding)
}
