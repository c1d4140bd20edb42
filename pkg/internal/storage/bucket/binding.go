package bucket

import (
	"cmp"
	"context"
	"strings"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/apis/objectbucket/v1alpha1"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
	"github.com/corvid-operator/corvid/pkg/internal/storage/objectstore"
)

// An ObjectBucket, here called the binding, is the claim's intent: it is stored before anything is made in Ceph,
// and only an admin can change it. These are keys of its additionalState.
const (
	stateUser = "cephUser"
	// stateAccess says how the claim came by its bucket. Rook leaves it out.
	stateAccess = "corvid/access"

	// accessMade is a bucket made for the claim.
	accessMade = "made"
	// accessGranted is a bucket that a StorageClass lends.
	accessGranted = "granted"
	// accessFound is a bucket that the claim's bucketOwner had already.
	accessFound = "found"

	// configOwner, in a claim's additionalConfig, names a user that exists. The binding's copy of it never changes.
	configOwner = "bucketOwner"

	maxBucketName = 63
)

// bindingNames are Rook's name, and one for when that is taken: claims a-b/c and a/b-c have the same.
func bindingNames(obj *v1alpha1.ObjectBucketClaim) []string {
	plain := kube.NameWithin(220, "obc-%s", obj.Namespace+"-"+obj.Name)
	return []string{plain, plain + "-" + kube.HashText(obj.Namespace + "/" + obj.Name)[:16]}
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
		if found && binding.Spec.ClaimRef != nil && binding.Spec.ClaimRef.Namespace == obj.Namespace && binding.Spec.ClaimRef.Name == obj.Name {
			return binding, nil
		}
	}
	return nil, nil
}

func boundTo(binding *v1alpha1.ObjectBucket, obj *v1alpha1.ObjectBucketClaim) bool {
	return binding.Spec.ClaimRef.UID == "" || binding.Spec.ClaimRef.UID == obj.UID
}

func (c *claim) bucketName() string { return c.binding.Spec.Endpoint.BucketName }
func (c *claim) userID() string     { return c.binding.Spec.AdditionalState[stateUser] }

func (c *claim) userPrefix() string { return "obc-" + c.obj.Namespace + "-" + c.obj.Name + "-" }

// ownUser reports whether the user was made for this claim, and is not a bucketOwner that others may use.
// The claim's author can edit its spec, which therefore counts only until a binding of Rook's has been adopted.
func (c *claim) ownUser() bool {
	user, binding := c.userID(), c.binding.Spec
	switch {
	case user == c.userPrefix()+string(c.obj.UID):
		return true
	case user == binding.Endpoint.AdditionalConfig[configOwner], user == c.owner() && binding.AdditionalState[stateAccess] == "":
		return false
	}
	return strings.HasPrefix(user, c.userPrefix()) || strings.HasPrefix(user, "ceph-user-")
}

// owner returns the bucketOwner that the claim asks for now, if any.
func (c *claim) owner() string { return c.obj.Spec.AdditionalConfig[configOwner] }

// withOwner returns config with this bucketOwner, or with none for "".
func withOwner(config map[string]string, owner string) map[string]string {
	if config = kube.Merged(config, map[string]string{configOwner: owner}); owner == "" {
		delete(config, configOwner)
	}
	return config
}

func (c *claim) isGrant() bool {
	if c.binding != nil && c.binding.Spec.AdditionalState[stateAccess] != "" {
		return c.binding.Spec.AdditionalState[stateAccess] == accessGranted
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
		report = report.Warn(storage.ReasonCannotChange, "spec.bucketName: the claim keeps its bucket %s, which cannot be renamed", c.bucketName())
	}
	if owner := c.owner(); owner != "" && owner != c.userID() {
		return pass.Blocked(storage.ReasonCannotChange, "spec.additionalConfig.bucketOwner: bucket %s belongs to %s; restore the field, or make another claim",
			c.bucketName(), c.userID()), nil
	}
	endpoint := objectstore.Advertised(c.store)
	c.binding, err = c.Kube.Buckets.Patch(ctx, c.binding, func(b *v1alpha1.ObjectBucket) {
		// Rook leaves it to the class, which may be deleted or replaced, to say whether the bucket is only lent.
		if state := b.Spec.AdditionalState; state != nil && state[stateAccess] == "" && c.class != nil {
			if state[stateAccess] = accessMade; c.isGrant() {
				state[stateAccess] = accessGranted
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
	name, user := c.wantedBucket(), cmp.Or(c.owner(), c.userPrefix()+string(c.obj.UID))
	if name == "" {
		return pass.Blocked(storage.ReasonInvalidSpec, "neither the claim nor its StorageClass names a bucket; set spec.generateBucketName"), nil
	}
	access, report, err := c.access(ctx, name, user)
	if err != nil || !report.IsDone() {
		return report, err
	}
	endpoint := objectstore.Advertised(c.store)
	binding := &v1alpha1.ObjectBucket{
		ObjectMeta: metav1.ObjectMeta{Name: bindingNames(c.obj)[0], Labels: c.labels(), Finalizers: []string{finalizer}},
		Spec: v1alpha1.ObjectBucketSpec{
			StorageClassName: c.class.Name,
			ReclaimPolicy:    *cmp.Or(c.class.ReclaimPolicy, new(corev1.PersistentVolumeReclaimDelete)),
			ClaimRef:         &corev1.ObjectReference{APIVersion: v1alpha1.SchemeGroupVersion.String(), Kind: claimKind, Namespace: c.obj.Namespace, Name: c.obj.Name, UID: c.obj.UID},
			Endpoint:         v1alpha1.Endpoint{BucketHost: endpoint.Host, BucketPort: endpoint.Port, BucketName: name, AdditionalConfig: withOwner(nil, c.owner())},
			AdditionalState: map[string]string{
				stateUser: user, stateAccess: access, objectstore.StateStore: c.store.Name, objectstore.StateStoreNamespace: c.store.Namespace,
			},
		},
	}
	if _, taken, err := c.Kube.Buckets.Get(ctx, "", binding.Name); err != nil {
		return report, err
	} else if taken {
		// The cache has only now caught up with this claim's own.
		if own, err := findBinding(ctx, c.Kube.Buckets.Live, c.obj); own != nil || err != nil {
			return report, cmp.Or(err, storage.ErrBusy)
		}
		binding.Name = bindingNames(c.obj)[1]
	}
	c.binding, err = c.Kube.Buckets.Create(ctx, binding)
	return report, err
}

// access decides how a new claim may have the bucket, if it may at all.
func (c *claim) access(ctx context.Context, name, user string) (string, pass.Report, error) {
	bucket, err := c.gateway.Bucket(ctx, name)
	if err != nil {
		return "", pass.Report{}, err
	}
	if c.isGrant() && bucket.Owner == "" {
		return "", pass.Blocked(storage.ReasonInvalidSpec, "StorageClass %s lends the bucket %s, which store %s does not have; make it, or correct the class",
			c.class.Name, name, c.store.Name), nil
	}
	if c.isGrant() {
		return accessGranted, pass.Done(""), nil
	}
	bindings, err := c.Kube.Buckets.List(ctx, "", nil)
	taken := bucket.Owner != "" && bucket.Owner != user || len(c.sharing(bindings, name)) > 0
	switch {
	case taken:
		return "", nameTaken(name), nil
	case bucket.Owner != "" && c.owner() != "":
		return accessFound, pass.Done(""), err
	}
	return accessMade, pass.Done(""), err
}

// sharing returns the bindings of other claims that have this bucket.
func (c *claim) sharing(bindings []*v1alpha1.ObjectBucket, bucket string) (others []*v1alpha1.ObjectBucket) {
	for _, other := range bindings {
		state, ref := other.Spec.AdditionalState, other.Spec.ClaimRef
		if other.Spec.Endpoint.BucketName == bucket && ref != nil && (ref.Namespace != c.obj.Namespace || ref.Name != c.obj.Name) &&
			state[objectstore.StateStore] == c.store.Name && state[objectstore.StateStoreNamespace] == c.store.Namespace {
			others = append(others, other)
		}
	}
	return others
}

func nameTaken(bucket string) pass.Report {
	return pass.Blocked(storage.ReasonNameTaken, "bucket %s belongs to somebody else; choose another name, or have an admin lend it "+
		"through a StorageClass with the parameter bucketName", bucket)
}

func (c *claim) labels() map[string]string {
	if c.class == nil {
		return map[string]string{labelProvisioner: c.binding.Labels[labelProvisioner]}
	}
	return classLabels(c.class)
}

func classLabels(class *storagev1.StorageClass) map[string]string {
	return map[string]string{labelProvisioner: kube.LabelValue(strings.ReplaceAll(class.Provisioner, "/", "-"))}
}

func claimLabels(ctx context.Context, client *kube.Client, obj *v1alpha1.ObjectBucketClaim) (map[string]string, error) {
	class, found, err := client.StorageClasses.Get(ctx, "", obj.Spec.StorageClassName)
	if !found {
		return nil, err
	}
	return classLabels(class), nil
}
