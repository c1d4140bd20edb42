package bucket

import (
	"cmp"
	"context"
	"strconv"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/corvid-operator/corvid/pkg/apis/objectbucket/v1alpha1"
	"github.com/corvid-operator/corvid/pkg/apis/validation"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw/holder"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
	"github.com/corvid-operator/corvid/pkg/internal/storage/notify"
)

func (c *claim) provision(ctx context.Context) (pass.Report, error) {
	user, notes, err := c.ensureUser(ctx)
	if err != nil || !notes.IsDone() {
		return notes, err
	}
	key, err := c.gateway.AnyKey(ctx, user, c.outputs.key().Access)
	if err != nil {
		return notes, err
	}
	bucket, report, err := c.ensureBucket(ctx, key)
	if err != nil || !report.IsDone() {
		return report, err
	}
	if bucket.Owner == user.ID {
		err = c.configure(ctx, bucket, key)
	} else {
		err = c.setGrant(ctx, bucket, true)
	}
	if err == nil {
		err = c.writeOutputs(ctx, key)
	}
	if err == nil {
		c.binding, err = kinds.Buckets.In(c.Kube).PatchStatus(ctx, c.binding, func(b *v1alpha1.ObjectBucket) {
			b.Status.Phase = v1alpha1.PhaseBound
		})
	}
	if err != nil {
		return report, err
	}
	report, err = c.notified(bucket, key).Follow(ctx)
	return pass.Worst(pass.Done("bucket %s is ready", bucket.Name), notes, report), err
}

func (c *claim) notified(bucket rgw.Bucket, key rgw.Key) *notify.Bucket {
	return &notify.Bucket{Store: c.guarded(), Claim: c.obj, Binding: c.binding, Owner: bucket.Owner, Key: key}
}

func (c *claim) ensureUser(ctx context.Context) (rgw.User, pass.Report, error) {
	user, exists, err := c.gateway.User(ctx, c.userID())
	ownUser, privileged := holder.MadeFor(c.binding, c.obj, user), false
	if exists && !ownUser && !validation.MayAdminister(c.store, c.obj.Namespace) {
		privileged, err = c.gateway.IsPrivileged(ctx, user.ID)
	}
	switch {
	case err != nil:
		return user, pass.Report{}, err
	case !ownUser && !exists:
		return user, pass.Blocked(storage.ReasonInvalidSpec,
			"spec.additionalConfig.bucketOwner: store %s has no user %s; create a CephObjectStoreUser",
			c.store.Name, c.userID()), nil
	case user.Account != "":
		return user, pass.Blocked(storage.ReasonInvalidSpec, "user %s is in account %s, and so owns no bucket; "+
			"name another bucketOwner, or make the bucket with that user's key", user.ID, user.Account), nil
	case privileged:
		return user, pass.Blocked(storage.ReasonInvalidSpec, "spec.additionalConfig.bucketOwner: user %s administers store %s, "+
			"so its key is not for namespace %s; make a claim with another", user.ID, c.store.Name, c.obj.Namespace), nil
	case len(user.Caps) > 0 && !validation.MayAdminister(c.store, c.obj.Namespace):
		return user, pass.Blocked(storage.ReasonInvalidSpec, "user %s has admin capabilities, so its key is not for namespace %s; "+
			"take them away, or %s", user.ID, c.obj.Namespace, validation.HowToAdminister(c.store, c.obj.Namespace)), nil
	case !ownUser:
		report, config := pass.Done(""), c.obj.Spec.AdditionalConfig
		if config["maxSize"]+config["maxObjects"] != "" {
			report = report.Warn(storage.ReasonSpecWarning,
				"maxSize and maxObjects do not apply to a bucketOwner; use bucketMaxSize and bucketMaxObjects")
		}
		return user, report, nil
	case !exists:
		profile := rgw.Profile{ID: c.userID(), DisplayName: c.userID(), MaxBuckets: 1}
		if c.isGrant() {
			profile.MaxBuckets = -1
		}
		if user, err = c.gateway.CreateUser(ctx, profile, true); err != nil {
			return user, pass.Report{}, err
		}
	}
	return user, pass.Done(""), c.gateway.SetUserQuota(ctx, user, quotaOf(c.obj, "maxSize", "maxObjects"))
}

// quotaOf reads two keys that validation has passed.
func quotaOf(obj *v1alpha1.ObjectBucketClaim, sizeKey, objectsKey string) rgw.Quota {
	quota := rgw.Unlimited()
	if size, err := resource.ParseQuantity(obj.Spec.AdditionalConfig[sizeKey]); err == nil {
		quota.MaxBytes = size.Value()
	}
	if objects, err := strconv.ParseInt(obj.Spec.AdditionalConfig[objectsKey], 10, 64); err == nil {
		quota.MaxObjects = objects
	}
	return quota
}

// wasBound also goes by the ConfigMap, since a restore drops each status.
func (c *claim) wasBound() bool {
	return c.binding.Status.Phase == v1alpha1.PhaseBound || c.obj.Status.Phase == v1alpha1.PhaseBound || c.outputs.bucket() != ""
}

func (c *claim) ensureBucket(ctx context.Context, key rgw.Key) (rgw.Bucket, pass.Report, error) {
	bucket, err := c.gateway.Bucket(ctx, c.bucketName())
	creating := err == nil && bucket.Owner == "" && !c.wasBound() && !c.isGrant()
	if creating && c.isReserved(bucket.Name) {
		return bucket, reserved(bucket.Name), c.unbind(ctx)
	}
	if creating {
		switch err = c.gateway.CreateBucket(ctx, key, bucket.Name); {
		case rgw.IsBadInput(err):
			return bucket, pass.Report{}, cmp.Or(c.unbind(ctx), err)
		case rgw.Is(err, "AccessDenied", "UserSuspended"):
			return bucket, pass.Blocked(storage.ReasonInvalidSpec, "%v; let user %s make buckets", err, c.userID()), nil
		case err == nil || rgw.Is(err, "BucketAlreadyExists"):
			// Some releases answer with success when another user has just taken the name.
			bucket, err = c.gateway.Bucket(ctx, bucket.Name)
		}
	}
	switch {
	case err != nil:
		return bucket, pass.Report{}, err
	case bucket.Owner == "":
		return bucket, pass.Blocked(storage.ReasonVanished,
			"bucket %s is no longer in store %s; for an empty one, delete this claim and create it again",
			bucket.Name, c.store.Name), nil
	case c.isGrant():
		return bucket, pass.Done(""), nil
	case bucket.Owner == c.userID():
		return bucket, pass.Done(""), c.noteMarker(ctx, bucket, creating)
	case c.wasBound():
		return bucket, nameTaken(bucket.Name), nil
	}
	return bucket, nameTaken(bucket.Name), c.unbind(ctx)
}

// noteMarker records which bucket of a bucketOwner is the claim's. A user made for the claim can have no other.
func (c *claim) noteMarker(ctx context.Context, bucket rgw.Bucket, isNew bool) error {
	spec := c.binding.Spec
	if spec.Endpoint.AdditionalConfig[holder.ConfigOwner] == "" || spec.AdditionalState[holder.StateMarker] != "" && !isNew {
		return nil
	}
	return c.editBinding(ctx, func(b *v1alpha1.ObjectBucket) { b.Spec.AdditionalState[holder.StateMarker] = bucket.Marker })
}

// unbind undoes a claim that could not have its bucket, so that it can ask for another.
func (c *claim) unbind(ctx context.Context) error {
	err := guard.RevokeClaimUser(ctx, c.guarded(), c.obj)
	if err == nil {
		err = removeProtected(ctx, kinds.Buckets.In(c.Kube), c.binding)
	}
	// The refusal was of a name that the claim no longer asks for.
	if err == nil && c.wantedBucket() != c.bucketName() {
		return storage.ErrBusy
	}
	return err
}

// configure applies the claim's settings to its own bucket. The binding remembers which were set, and only those
// are ever removed.
func (c *claim) configure(ctx context.Context, bucket rgw.Bucket, key rgw.Key) error {
	want := c.obj.Spec.AdditionalConfig
	if err := c.noteConfig(ctx, kube.Merged(c.binding.Spec.Endpoint.AdditionalConfig, want)); err != nil {
		return err
	}
	managed := c.binding.Spec.Endpoint.AdditionalConfig
	if managed["bucketMaxSize"]+managed["bucketMaxObjects"] != "" {
		if err := c.gateway.SetBucketQuota(ctx, bucket, quotaOf(c.obj, "bucketMaxSize", "bucketMaxObjects")); err != nil {
			return err
		}
	}
	if managed["bucketPolicy"] != "" {
		if err := c.editPolicy(ctx, key, func(have policy) (policy, error) { return have.replaced(want["bucketPolicy"]) }); err != nil {
			return err
		}
	}
	if managed["bucketLifecycle"] != "" && !storage.IsSettled(kinds.BucketClaims.Status(c.obj), c.obj.Generation) {
		if err := c.gateway.SetLifecycle(ctx, key, bucket.Name, want["bucketLifecycle"]); err != nil {
			return err
		}
	}
	return c.noteConfig(ctx, want)
}

func (c *claim) noteConfig(ctx context.Context, config map[string]string) error {
	config = withOwner(config, c.binding.Spec.Endpoint.AdditionalConfig[holder.ConfigOwner])
	return c.editBinding(ctx, func(b *v1alpha1.ObjectBucket) { b.Spec.Endpoint.AdditionalConfig = config })
}

func (c *claim) editBinding(ctx context.Context, edit func(*v1alpha1.ObjectBucket)) error {
	binding, err := kinds.Buckets.In(c.Kube).Patch(ctx, c.binding, edit)
	if err == nil {
		c.binding = binding
	}
	return err
}
