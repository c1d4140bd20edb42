package bucket

import (
	"context"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/apis/objectbucket/v1alpha1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw/holder"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
)

const (
	keyAccess = "AWS_ACCESS_KEY_ID"
	keySecret = "AWS_SECRET_ACCESS_KEY"
)

// outputs are what the application reads. Each is nil until it is made.
type outputs struct {
	secret    *corev1.Secret
	configMap *corev1.ConfigMap
}

func (o outputs) key() rgw.Key {
	if o.secret == nil {
		return rgw.Key{}
	}
	return rgw.Key{Access: string(o.secret.Data[keyAccess]), Secret: string(o.secret.Data[keySecret])}
}

// bucket is the one that the application has been told of, if any.
func (o outputs) bucket() string {
	if o.configMap == nil {
		return ""
	}
	return o.configMap.Data[holder.BucketNameKey]
}

// isOutput also knows one whose owner reference a restore from backup has dropped.
func isOutput(obj *v1alpha1.ObjectBucketClaim, output metav1.Object) bool {
	return guard.ControlledByNamesake(output, claimKind, obj) ||
		len(output.GetOwnerReferences()) == 0 && output.GetLabels()[labelProvisioner] != ""
}

func secretMaker(obj *v1alpha1.ObjectBucketClaim) guard.Maker {
	return guard.Maker{
		Kind: claimKind, Object: obj, Finalizer: finalizer, Recognises: func(s *corev1.Secret) bool { return isOutput(obj, s) },
	}
}

// readOutputs stops a claim whose outputs are another's, or name another bucket than the one that it would get.
func (c *claim) readOutputs(ctx context.Context) (report pass.Report, err error) {
	o, name := &c.outputs, c.obj.Name
	if o.secret, _, err = c.Kube.Secrets.Get(ctx, c.obj.Namespace, name); err == nil {
		o.configMap, _, err = c.Kube.ConfigMaps.Get(ctx, c.obj.Namespace, name)
	}
	switch told := o.bucket(); {
	case o.secret != nil && !isOutput(c.obj, o.secret) || o.configMap != nil && !isOutput(c.obj, o.configMap):
		return pass.Blocked(storage.ReasonNameTaken, "a Secret or ConfigMap %s exists and is not this claim's; delete it, "+
			"or give the claim another name", name), nil
	case told != "" && c.binding != nil && told != c.bucketName():
		return pass.Blocked(storage.ReasonCannotChange, "ConfigMap %s names the bucket %s, but ObjectBucket %s names %s; "+
			"correct the one that is out of date", name, told, c.binding.Name, c.bucketName()), nil
	case told != "" && c.binding == nil && told != c.wantedBucket():
		return pass.Blocked(storage.ReasonCannotChange, "ConfigMap %s names the bucket %s, and the claim would get another; restore its "+
			"ObjectBucket or set spec.bucketName, or for a new, empty bucket remove BUCKET_NAME from the ConfigMap", name, told), nil
	}
	return pass.Done(""), err
}

func (c *claim) writeOutputs(ctx context.Context, key rgw.Key) error {
	meta := metav1.ObjectMeta{
		Namespace: c.obj.Namespace, Name: c.obj.Name, Labels: c.labels(), Finalizers: []string{finalizer},
		OwnerReferences: kube.OwnedBy(claimKind, c.obj),
	}
	meta.OwnerReferences[0].APIVersion = v1alpha1.SchemeGroupVersion.String()
	if have := c.outputs.secret; have == nil || c.outputs.key() != key || !metav1.IsControlledBy(have, c.obj) {
		if err := guard.WriteSecret(ctx, c.Kube, secretMaker(c.obj), &corev1.Secret{
			ObjectMeta: meta, Type: corev1.SecretTypeOpaque,
			Data: map[string][]byte{keyAccess: []byte(key.Access), keySecret: []byte(key.Secret)},
		}); err != nil {
			return err
		}
	}
	endpoint := c.binding.Spec.Endpoint
	data := map[string]string{
		"BUCKET_HOST": endpoint.BucketHost, "BUCKET_PORT": strconv.Itoa(int(endpoint.BucketPort)),
		holder.BucketNameKey: endpoint.BucketName,
		"BUCKET_REGION":      endpoint.Region, "BUCKET_SUBREGION": endpoint.SubRegion,
	}
	// Apply would read the ConfigMap again, and take one that appeared meanwhile.
	if c.outputs.configMap == nil {
		_, err := c.Kube.ConfigMaps.Create(ctx, &corev1.ConfigMap{ObjectMeta: meta, Data: data})
		return err
	}
	_, err := c.Kube.ConfigMaps.Patch(ctx, c.outputs.configMap, func(m *corev1.ConfigMap) {
		if m.Data = kube.Merged(m.Data, data); !metav1.IsControlledBy(m, c.obj) {
			m.OwnerReferences = meta.OwnerReferences
		}
	})
	return err
}

// removeProtected deletes an object that has our finalizer.
func removeProtected[T interface {
	kube.Object
	*corev1.ConfigMap | *v1alpha1.ObjectBucket
}](ctx context.Context, resource *kube.Resource[T], obj T) error {
	if err := resource.RemoveFinalizer(ctx, obj, finalizer); err != nil {
		return err
	}
	obj.SetFinalizers(nil)
	return resource.Delete(ctx, obj)
}
