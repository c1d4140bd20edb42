package bucket

import (
	"context"

	"github.com/corvid-operator/corvid/pkg/apis/objectbucket/v1alpha1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw/holder"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
	"github.com/corvid-operator/corvid/pkg/internal/storage/objectstore"
)

func deleteClaim(ctx context.Context, p *storage.Pass, obj *v1alpha1.ObjectBucketClaim) (report pass.Report, err error) {
	objectstore.Forget(p, obj)
	c := &claim{Pass: p, obj: obj}
	if c.binding, err = findBinding(ctx, kinds.Buckets.In(c.Kube).Live, obj); c.binding == nil || !holder.Binds(c.binding, obj) {
		return pass.Done(""), err
	}
	if c.class, _, err = c.Kube.StorageClasses.Get(ctx, "", c.binding.Spec.StorageClassName); err != nil || c.storeName() == "" {
		return pass.Done(""), err
	}
	if c.store, _, err = kinds.ObjectStores.In(c.Kube).Live(ctx, c.Namespace, c.storeName()); c.store == nil {
		return pass.Done(""), err
	}
	if c.gateway, report, err = objectstore.Open(ctx, p, c.store); c.gateway == nil {
		return report, err
	}
	if c.isGrant() {
		err = c.dropGrant(ctx)
	} else {
		err = guard.DestroyBucket(ctx, c.guarded(), obj)
	}
	if err != nil {
		return objectstore.Held(err)
	}
	if err := c.dropNotifications(ctx); err != nil {
		return objectstore.Held(err)
	}
	if err := c.retain(ctx); err != nil {
		return pass.Report{}, err
	}
	return pass.Done(""), guard.RevokeClaimUser(ctx, c.guarded(), obj)
}

func (c *claim) guarded() guard.Store { return objectstore.Guarded(c.Pass, c.store, c.gateway) }

// dropNotifications is for a bucket that stays.
func (c *claim) dropNotifications(ctx context.Context) error {
	if len(holder.Attached(c.binding)) == 0 {
		return nil
	}
	bucket, err := c.gateway.Bucket(ctx, c.bucketName())
	if err != nil || bucket.Owner != c.userID() {
		return err
	}
	user, _, err := c.gateway.User(ctx, bucket.Owner)
	if len(user.Keys) == 0 {
		return err
	}
	notified := c.notified(bucket, user.Keys[0])
	err = notified.DetachAll(ctx)
	c.binding = notified.Binding
	return err
}

// dropGrant leaves a grant that a copy of the claim has too.
func (c *claim) dropGrant(ctx context.Context) error {
	bindings, err := kinds.Buckets.In(c.Kube).ListLive(ctx, "", nil)
	if err != nil {
		return err
	}
	for _, other := range c.sharing(bindings, c.bucketName()) {
		if other.Spec.AdditionalState[holder.StateUser] == c.userID() {
			return nil
		}
	}
	bucket, err := c.gateway.Bucket(ctx, c.bucketName())
	if err != nil || bucket.Owner == "" || bucket.Owner == c.userID() {
		return err
	}
	return c.setGrant(ctx, bucket, false)
}

func release(ctx context.Context, client *kube.Client, obj *v1alpha1.ObjectBucketClaim) error {
	if err := guard.DeleteSecret(ctx, client, secretMaker(obj), obj.Name); err != nil {
		return err
	}
	configMap, found, err := client.ConfigMaps.Live(ctx, obj.Namespace, obj.Name)
	if found && isOutput(obj, configMap) {
		err = removeProtected(ctx, client.ConfigMaps, configMap)
	}
	if err != nil {
		return err
	}
	binding, err := findBinding(ctx, kinds.Buckets.In(client).Live, obj)
	if binding == nil || !holder.Binds(binding, obj) {
		return err
	}
	return removeProtected(ctx, kinds.Buckets.In(client), binding)
}
