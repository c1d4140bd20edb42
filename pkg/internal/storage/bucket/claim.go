// Package bucket is the bucket provisioner: it turns an ObjectBucketClaim into a bucket, a user, an ObjectBucket,
// and a ConfigMap and a Secret for the application.
package bucket

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	storagev1 "k8s.io/api/storage/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/apis/objectbucket/v1alpha1"
	"github.com/corvid-operator/corvid/pkg/apis/validation"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw/holder"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/settings"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
	"github.com/corvid-operator/corvid/pkg/internal/storage/objectstore"
)

const (
	claimKind         = "ObjectBucketClaim"
	finalizer         = "objectbucket.io/finalizer"
	labelProvisioner  = "bucket-provisioner"
	provisionerSuffix = "ceph.rook.io/bucket"
)

// ReasonNoStorageClass is that of an Event on a claim whose StorageClass does not exist.
const ReasonNoStorageClass pass.Reason = "NoStorageClass"

// Kind describes ObjectBucketClaim to the loop.
func Kind() storage.Kind[*v1alpha1.ObjectBucketClaim] {
	return storage.Kind[*v1alpha1.ObjectBucketClaim]{
		Resource: kinds.BucketClaims, Queue: "bucketclaim", Workers: storage.ManyWorkers,
		Finalizer: finalizer,
		ClusterOf: clusterOf,
		Unserved:  whyUnserved,
		Labels:    claimLabels,
		Pools:     poolsOf,
		Sync:      syncClaim,
		Delete:    deleteClaim,
		Release:   release,
	}
}

// classCluster returns the namespace of the cluster that serves a StorageClass, or "" if the class is not ours.
func classCluster(s settings.Settings, class *storagev1.StorageClass) string {
	named := class.Parameters["objectStoreNamespace"]
	switch {
	case s.BucketPrefix != "":
		if class.Provisioner == s.BucketPrefix+"."+provisionerSuffix {
			return cmp.Or(named, s.BucketPrefix)
		}
	case s.BucketsByNamespace:
		if namespace, ours := strings.CutSuffix(class.Provisioner, "."+provisionerSuffix); ours && !strings.Contains(namespace, ".") {
			return namespace
		}
	case class.Provisioner == provisionerSuffix:
		return named
	}
	return ""
}

// clusterOf goes by the ObjectBucket once there is one, since the class may have been deleted or replaced.
func clusterOf(ctx context.Context, env *storage.Env, obj *v1alpha1.ObjectBucketClaim) (string, error) {
	binding, err := findBinding(ctx, kinds.Buckets.In(env.Kube).Get, obj)
	if err != nil {
		return "", err
	}
	if binding != nil && binding.Spec.AdditionalState[holder.StateStoreNamespace] != "" {
		return env.Scope.Within(binding.Spec.AdditionalState[holder.StateStoreNamespace]), nil
	}
	if obj.Spec.StorageClassName != "" {
		class, found, err := env.Kube.StorageClasses.Get(ctx, "", obj.Spec.StorageClassName)
		if err != nil {
			return "", err
		}
		if found {
			return env.Scope.Within(classCluster(env.Settings(), class)), nil
		}
	}
	// With neither there is nothing in Ceph to undo, and any namespace without a cluster lets the finalizer go.
	if obj.DeletionTimestamp != nil && cephv1.FindCondition(obj.Status.Conditions, cephv1.ConditionReady) != nil {
		return obj.Namespace, nil
	}
	return "", nil
}

// whyUnserved speaks only of a claim that no provisioner can take.
func whyUnserved(ctx context.Context, client *kube.Client, obj *v1alpha1.ObjectBucketClaim) (pass.Report, error) {
	name := obj.Spec.StorageClassName
	switch {
	case obj.Status.Phase == v1alpha1.PhaseBound || obj.DeletionTimestamp != nil:
		return pass.Done(""), nil
	case name == "":
		return pass.Blocked(ReasonNoStorageClass, "the claim names no StorageClass; set spec.storageClassName"), nil
	}
	if _, found, err := client.StorageClasses.Get(ctx, "", name); found || err != nil {
		return pass.Done(""), err
	}
	return pass.Blocked(ReasonNoStorageClass, "there is no StorageClass %s; create it, or correct spec.storageClassName", name), nil
}

// poolsOf returns those of the store in which the claim has its bucket.
func poolsOf(ctx context.Context, client *kube.Client, obj *v1alpha1.ObjectBucketClaim) ([]string, error) {
	binding, err := findBinding(ctx, kinds.Buckets.In(client).Get, obj)
	if binding == nil || holder.StoreOfBinding(binding).Namespace == "" {
		return nil, err
	}
	name := holder.StoreOfBinding(binding)
	store, found, err := kinds.ObjectStores.In(client).Get(ctx, name.Namespace, name.Name)
	if !found {
		return nil, err
	}
	return objectstore.PoolNames(ctx, client, store)
}

// claim is one pass over one ObjectBucketClaim.
type claim struct {
	*storage.Pass
	obj *v1alpha1.ObjectBucketClaim
	// class is nil if it has been deleted, and binding until it is made.
	class   *storagev1.StorageClass
	binding *v1alpha1.ObjectBucket
	store   *cephv1.CephObjectStore
	gateway *rgw.Gateway
	outputs outputs
}

func syncClaim(ctx context.Context, p *storage.Pass, obj *v1alpha1.ObjectBucketClaim) (pass.Report, error) {
	c := &claim{Pass: p, obj: obj}
	if report, err := inOrder(ctx, c.observe, c.admit, c.open, c.readOutputs); err != nil || !report.IsDone() {
		return report, err
	}
	return objectstore.Try(p, obj, c.store, kube.Hash(c.class), func() (pass.Report, error) {
		return inOrder(ctx, c.bind, c.forgetRetained, c.recordNames, c.provision)
	})
}

func inOrder(ctx context.Context, steps ...func(context.Context) (pass.Report, error)) (pass.Report, error) {
	report := pass.Done("")
	for _, step := range steps {
		next, err := step(ctx)
		if report = pass.Worst(next, report); err != nil || !report.IsDone() {
			return report, err
		}
	}
	return report, nil
}

func (c *claim) observe(ctx context.Context) (report pass.Report, err error) {
	if c.binding, err = findBinding(ctx, kinds.Buckets.In(c.Kube).Get, c.obj); err != nil {
		return report, err
	}
	c.class, _, err = c.Kube.StorageClasses.Get(ctx, "", c.obj.Spec.StorageClassName)
	if c.binding == nil && c.class == nil {
		return pass.Waiting(storage.ReasonInvalidSpec, "there is no StorageClass %s; create it", c.obj.Spec.StorageClassName), err
	}
	return pass.Done(""), err
}

func (c *claim) parameter(name string) string {
	if c.class == nil {
		return ""
	}
	return c.class.Parameters[name]
}

func (c *claim) admit(context.Context) (pass.Report, error) {
	for _, key := range slices.Sorted(maps.Keys(c.obj.Spec.AdditionalConfig)) {
		switch {
		case !slices.Contains(c.Settings.BucketConfigFields, key):
			return pass.Blocked(storage.ReasonInvalidSpec,
				"spec.additionalConfig.%s is not allowed; remove it, or have an admin add it to "+
					"the setting ROOK_OBC_ALLOW_ADDITIONAL_CONFIG_FIELDS", key), nil
		case strings.HasPrefix(key, "bucket") && c.isGrant():
			return pass.Blocked(storage.ReasonInvalidSpec,
				"spec.additionalConfig.%s would change a bucket that the StorageClass only lends; remove it", key), nil
		}
	}
	if c.binding != nil && !holder.Binds(c.binding, c.obj) {
		return pass.Blocked(storage.ReasonNameTaken,
			"ObjectBucket %s was made for an earlier claim of this name; to take over its bucket, "+
				"have an admin remove its spec.claimRef.uid, or else choose another name", c.binding.Name), nil
	}
	if c.obj.Namespace == c.Namespace && c.binding == nil && validation.IsOperatorSecret(c.obj.Name) {
		return pass.Blocked(storage.ReasonNameTaken, "the claim's Secret would have a name that the operator uses in namespace %s; "+
			"give the claim another name", c.Namespace), nil
	}
	if c.parameter("endpoint") != "" {
		return pass.Blocked(storage.ReasonInvalidSpec, "StorageClass %s has the parameter endpoint, which corvid does not follow; "+
			"name a CephObjectStore with gateway.externalRgwEndpoints instead", c.class.Name), nil
	}
	return pass.Done(""), nil
}

func (c *claim) storeName() string {
	if c.binding != nil {
		return cmp.Or(c.binding.Spec.AdditionalState[holder.StateStore], c.parameter("objectStoreName"))
	}
	return c.parameter("objectStoreName")
}

func (c *claim) open(ctx context.Context) (report pass.Report, err error) {
	if c.storeName() == "" {
		return pass.Blocked(storage.ReasonInvalidSpec,
			"StorageClass %s names no store; give it the parameter objectStoreName", c.obj.Spec.StorageClassName), nil
	}
	if c.store, _, err = kinds.ObjectStores.In(c.Kube).Get(ctx, c.Namespace, c.storeName()); c.store == nil {
		return pass.Waiting(objectstore.ReasonWaitingForStore,
			"there is no CephObjectStore %s/%s; create it, or correct the StorageClass", c.Namespace, c.storeName()), err
	}
	if c.store.DeletionTimestamp != nil && c.binding == nil {
		return pass.Blocked(objectstore.ReasonWaitingForStore,
			"CephObjectStore %s/%s is being deleted; use another StorageClass", c.Namespace, c.store.Name), nil
	}
	c.gateway, report, err = objectstore.Open(ctx, c.Pass, c.store)
	return report, err
}
