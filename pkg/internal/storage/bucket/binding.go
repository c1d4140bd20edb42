package bucket

import (
	"cmp"
	"context"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/apis/objectbucket/v1alpha1"
	"github.com/corvid-operator/corvid/pkg/apis/validation"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw/holder"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/kube/naming"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
	"github.com/corvid-operator/corvid/pkg/internal/storage/objectstore"
)

const maxBucketName = 63

// bindingNames are Rook's name, and one for when that is taken: claims a-b/c and a/b-c have the same.
func bindingNames(obj *v1alpha1.ObjectBucketClaim) []string {
	plain := naming.NameWithin(220, "obc-%s", obj.Namespace+"-"+obj.Name)
	return []string{plain, plain + "-" + naming.HashText(obj.Namespace + "/" + obj.Name)[:16]}
}

type getBinding func(ctx context.Context, namespace, name string) (*v1alpha1.ObjectBucket, bool, error)

// findBinding returns the ObjectBucket that names this claim or a namesake. The claim's own objectBucketName is never
// believed, since its author could name anybody's.
func findBinding(ctx context.Context, get getBinding, obj *v1alpha1.ObjectBucketClaim) (*v1alpha1.ObjectBucket, error) {
	for _, name := range bindingNames(obj) {
		binding, found, err := get(ctx, "", name)
		if err != nil {
			return nil, err
		}
		if found && holder.Names(binding, obj) {
			return binding, nil
		}
	}
	return nil, nil
}

func (c *claim) bucketName() string { return c.binding.Spec.Endpoint.BucketName }
func (c *claim) userID() string     { return c.binding.Spec.AdditionalState[holder.StateUser] }

// owner returns the bucketOwner that the claim asks for now, if any.
func (c *claim) owner() string { return c.obj.Spec.AdditionalConfig[holder.ConfigOwner] }

// withOwner returns config with this bucketOwner, or with none for "".
func withOwner(config map[string]string, owner string) map[string]string {
	if config = kube.Merged(config, map[string]string{holder.ConfigOwner: owner}); owner == "" {
		delete(config, holder.ConfigOwner)
	}
	return config
}

func (c *claim) isGrant() bool {
	if c.binding != nil && c.binding.Spec.AdditionalState[holder.StateAccess] != "" {
		return c.binding.Spec.AdditionalState[holder.StateAccess] == holder.AccessGranted
	}
	return c.parameter("bucketName") != ""
}

// wantedBucket returns the name that the class and the claim ask for. A generated one is the same at every pass.
func (c *claim) wantedBucket() string {
	name := cmp.Or(c.parameter("bucketName"), c.obj.Spec.BucketName)
	if prefix, suffix := c.obj.Spec.GenerateBucketName, "-"+string(c.obj.UID); name == "" && prefix != "" {
		name = strings.TrimRight(prefix[:min(len(prefix), maxBucketName-len(suffix))], ".") + suffix
	}
	return name
}

// bind makes the ObjectBucket, or brings its endpoint up to date.
func (c *claim) bind(ctx context.Context) (report pass.Report, err error) {
	if c.binding == nil {
		return c.createBinding(ctx)
	}
	if name := c.obj.Spec.BucketName; name != "" && name != c.bucketName() && !c.isGrant() {
		report = report.Warn(storage.ReasonCannotChange,
			"spec.bucketName: the claim keeps its bucket %s, which cannot be renamed", c.bucketName())
	}
	if class := c.binding.Spec.StorageClassName; class != c.obj.Spec.StorageClassName {
		report = report.Warn(storage.ReasonCannotChange, "spec.storageClassName: the claim keeps the bucket %s that class %s gave it; "+
			"restore the field, or make another claim", c.bucketName(), class)
	}
	if owner := c.owner(); owner != "" && owner != c.userID() {
		return pass.Blocked(storage.ReasonCannotChange,
			"spec.additionalConfig.bucketOwner: bucket %s belongs to %s; restore the field, or make another claim",
			c.bucketName(), c.userID()), nil
	}
	endpoint := objectstore.Advertised(c.store)
	c.binding, err = kinds.Buckets.In(c.Kube).Patch(ctx, c.binding, func(b *v1alpha1.ObjectBucket) {
		// Rook leaves it to the class, which may be deleted or replaced, to say whether the bucket is only lent.
		if state := b.Spec.AdditionalState; state != nil && state[holder.StateAccess] == "" && c.class != nil {
			if state[holder.StateAccess] = holder.AccessMade; c.isGrant() {
				state[holder.StateAccess] = holder.AccessGranted
			}
			if c.owner() != "" {
				b.Spec.Endpoint.AdditionalConfig = withOwner(b.Spec.Endpoint.AdditionalConfig, c.owner())
			}
		}
		b.Spec.ClaimRef.UID, b.Spec.Endpoint.BucketHost, b.Spec.Endpoint.BucketPort = c.obj.UID, endpoint.Host, endpoint.Port
	})
	return report, err
}

func (c *claim) createBinding(ctx context.Context) (report pass.Report, err error) {
	name := c.wantedBucket()
	if name == "" {
		return pass.Blocked(storage.ReasonInvalidSpec,
			"neither the claim nor its StorageClass names a bucket; set spec.generateBucketName"), nil
	}
	retained, err := c.findRetained(ctx)
	if err != nil {
		return report, err
	} else if retained != nil {
		name = retained.Spec.Endpoint.BucketName
	}
	bucket, err := c.gateway.Bucket(ctx, name)
	if err != nil {
		return report, err
	}
	user, err := c.userFor(ctx, bucket)
	if err != nil {
		return report, err
	} else if retained != nil {
		user = retained.Spec.AdditionalState[holder.StateUser]
	}
	access, report, err := c.access(ctx, bucket, user)
	if err != nil || !report.IsDone() {
		return report, err
	}
	endpoint := objectstore.Advertised(c.store)
	binding := &v1alpha1.ObjectBucket{
		ObjectMeta: metav1.ObjectMeta{Name: bindingNames(c.obj)[0], Labels: c.labels(), Finalizers: []string{finalizer}},
		Spec: v1alpha1.ObjectBucketSpec{
			StorageClassName: c.class.Name,
			ReclaimPolicy:    *cmp.Or(c.class.ReclaimPolicy, new(corev1.PersistentVolumeReclaimDelete)),
			ClaimRef: &corev1.ObjectReference{
				APIVersion: v1alpha1.SchemeGroupVersion.String(), Kind: claimKind,
				Namespace: c.obj.Namespace, Name: c.obj.Name, UID: c.obj.UID,
			},
			Endpoint: v1alpha1.Endpoint{
				BucketHost: endpoint.Host, BucketPort: endpoint.Port, BucketName: name, AdditionalConfig: withOwner(nil, c.owner()),
			},
			AdditionalState: map[string]string{
				holder.StateUser: user, holder.StateAccess: access, holder.StateStore: c.store.Name,
				holder.StateStoreNamespace: c.store.Namespace,
			},
		},
	}
	if retained != nil {
		takeBack(binding, retained)
	}
	if _, taken, err := kinds.Buckets.In(c.Kube).Get(ctx, "", binding.Name); err != nil {
		return report, err
	} else if taken {
		// The cache has only now caught up with this claim's own.
		if own, err := findBinding(ctx, kinds.Buckets.In(c.Kube).Live, c.obj); own != nil || err != nil {
			return report, cmp.Or(err, storage.ErrBusy)
		}
		binding.Name = bindingNames(c.obj)[1]
	}
	c.binding, err = kinds.Buckets.In(c.Kube).Create(ctx, binding)
	return report, err
}

// userFor names the user of a new binding. A claim that was restored without its ObjectBucket gets its old one back,
// if its Secret holds a key of that user.
func (c *claim) userFor(ctx context.Context, bucket rgw.Bucket) (string, error) {
	prefix := holder.UserPrefix(c.obj)
	if c.owner() == "" && !c.isGrant() && (strings.HasPrefix(bucket.Owner, prefix) || strings.HasPrefix(bucket.Owner, "ceph-user-")) {
		if owner, _, err := c.gateway.User(ctx, bucket.Owner); err != nil || slices.Contains(owner.Keys, c.outputs.key()) {
			return bucket.Owner, err
		}
	}
	return cmp.Or(c.owner(), prefix+string(c.obj.UID)), nil
}

// access decides how a new claim may have the bucket, if it may at all.
func (c *claim) access(ctx context.Context, bucket rgw.Bucket, user string) (string, pass.Report, error) {
	name := bucket.Name
	if c.isGrant() && bucket.Owner == "" {
		return "", pass.Blocked(storage.ReasonInvalidSpec,
			"StorageClass %s lends the bucket %s, which store %s does not have; make it, or correct the class",
			c.class.Name, name, c.store.Name), nil
	}
	if c.isGrant() {
		return holder.AccessGranted, pass.Done(""), nil
	}
	bindings, err := kinds.Buckets.In(c.Kube).List(ctx, "", nil)
	taken := bucket.Owner != "" && bucket.Owner != user || len(c.sharing(bindings, name)) > 0
	switch {
	case taken:
		return "", nameTaken(name), nil
	case bucket.Owner == "" && c.isReserved(name):
		return "", reserved(name), nil
	case bucket.Owner != "" && c.owner() != "":
		return holder.AccessFound, pass.Done(""), err
	}
	return holder.AccessMade, pass.Done(""), err
}

// sharing returns the bindings of other claims that have this bucket.
func (c *claim) sharing(bindings []*v1alpha1.ObjectBucket, bucket string) []*v1alpha1.ObjectBucket {
	return slices.DeleteFunc(holder.Others(bindings, holder.NameOf(c.store), c.obj), func(other *v1alpha1.ObjectBucket) bool {
		return other.Spec.Endpoint.BucketName != bucket
	})
}

// isReserved reports whether the gateway would take a request for the bucket for one to another of its APIs.
func (c *claim) isReserved(bucket string) bool {
	swift := "swift"
	if spec := c.store.Spec.Protocols.Swift; spec != nil && spec.URLPrefix != nil {
		swift = strings.Trim(*spec.URLPrefix, "/")
	}
	return slices.Contains([]string{"admin", "auth", swift}, bucket)
}

func reserved(bucket string) pass.Report {
	return pass.Blocked(objectstore.ReasonGatewayRefused, "there can be no bucket %s, since the gateway serves an API under that name; "+
		"choose another spec.bucketName", bucket)
}

// recordNames writes the names into the claim, as Rook does, so that a backup of the claim knows its bucket.
func (c *claim) recordNames(ctx context.Context) (pass.Report, error) {
	named := c.obj.DeepCopy()
	named.Spec.BucketName, named.Spec.ObjectBucketName = cmp.Or(named.Spec.BucketName, c.bucketName()), c.binding.Name
	// A bucket that is lent may have a name that no claim could ask for.
	if len(validation.BucketClaim(named).Errors()) > 0 {
		named.Spec.BucketName = c.obj.Spec.BucketName
	}
	if named.Spec.BucketName == c.obj.Spec.BucketName && named.Spec.ObjectBucketName == c.obj.Spec.ObjectBucketName {
		return pass.Done(""), nil
	}
	_, err := kinds.BucketClaims.In(c.Kube).Patch(ctx, c.obj, func(obj *v1alpha1.ObjectBucketClaim) { obj.Spec = named.Spec })
	// The pass over the new generation goes on from here.
	return pass.Report{}, cmp.Or(err, storage.ErrBusy)
}

func nameTaken(bucket string) pass.Report {
	return pass.Blocked(storage.ReasonNameTaken, "bucket %s belongs to somebody else; choose another name, or have an admin "+
		"restore the claim's ObjectBucket, or lend the bucket through a StorageClass with the parameter bucketName", bucket)
}

func (c *claim) labels() map[string]string {
	if c.class == nil {
		return map[string]string{labelProvisioner: c.binding.Labels[labelProvisioner]}
	}
	return classLabels(c.class)
}

func classLabels(class *storagev1.StorageClass) map[string]string {
	return map[string]string{labelProvisioner: naming.LabelValue(strings.ReplaceAll(class.Provisioner, "/", "-"))}
}

func claimLabels(ctx context.Context, client *kube.Client, obj *v1alpha1.ObjectBucketClaim) (map[string]string, error) {
	class, found, err := client.StorageClasses.Get(ctx, "", obj.Spec.StorageClassName)
	if !found {
		return nil, err
	}
	return classLabels(class), nil
}
