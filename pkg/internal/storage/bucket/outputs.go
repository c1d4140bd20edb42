package bucket

import (
	"context"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/apis/objectbucket/v1alpha1"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
	"github.com/corvid-operator/corvid/pkg/internal/storage/rgw"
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

func (o outputs) accessKey() string {
	if o.secret == nil {
		return ""
	}
	return string(o.secret.Data[keyAccess])
}

func getOutputs(ctx context.Context, client *kube.Client, obj *v1alpha1.ObjectBucketClaim) (o outputs, err error) {
	if o.secret, _, err = client.Secrets.Get(ctx, obj.Namespace, obj.Name); err == nil {
		o.configMap, _, err = client.ConfigMaps.Get(ctx, obj.Namespace, obj.Name)
	}
	return o, err
}

// isOutput also knows one whose owner reference a restore from backup has dropped.
func isOutput(obj *v1alpha1.ObjectBucketClaim, output metav1.Object) bool {
	return storage.Owns(claimKind, obj, output) || len(output.GetOwnerReferences()) == 0 && output.GetLabels()[labelProvisioner] != ""
}

func (c *claim) readOutputs(ctx context.Context) (outputs, pass.Report, error) {
	o, err := getOutputs(ctx, c.Kube, c.obj)
	if o.secret != nil && !isOutput(c.obj, o.secret) || o.configMap != nil && !isOutput(c.obj, o.configMap) {
		return o, pass.Blocked(storage.ReasonNameTaken, "a Secret or ConfigMap %s exists and is not this claim's; delete it, or give the claim another name", c.obj.Name), nil
	}
	return o, pass.Done(""), err
}

func (c *claim) writeOutputs(ctx context.Context, have outputs, key rgw.Key) (err error) {
	meta := metav1.ObjectMeta{
		Namespace: c.obj.Namespace, Name: c.obj.Name, Labels: c.labels(), Finalizers: []string{finalizer}, OwnerReferences: kube.OwnedBy(claimKind, c.obj),
	}
	meta.OwnerReferences[0].APIVersion = v1alpha1.SchemeGroupVersion.String()
	err = write(ctx, c.Kube.Secrets, have.secret, &corev1.Secret{ObjectMeta: meta, Type: corev1.SecretTypeOpaque}, func(s *corev1.Secret) {
		if s.Data == nil {
			s.Data = map[string][]byte{}
		}
		s.Data[keyAccess], s.Data[keySecret] = []byte(key.Access), []byte(key.Secret)
	})
	if err != nil {
		return err
	}
	endpoint := c.binding.Spec.Endpoint
	return write(ctx, c.Kube.ConfigMaps, have.configMap, &corev1.ConfigMap{ObjectMeta: meta}, func(m *corev1.ConfigMap) {
		m.Data = kube.Merged(m.Data, map[string]string{
			"BUCKET_HOST": endpoint.BucketHost, "BUCKET_PORT": strconv.Itoa(int(endpoint.BucketPort)), "BUCKET_NAME": endpoint.BucketName,
			"BUCKET_REGION": endpoint.Region, "BUCKET_SUBREGION": endpoint.SubRegion,
		})
	})
}

// write is Apply for an object that has just been read. Apply would read it again, and take one that appeared meanwhile.
func write[T kube.Object](ctx context.Context, resource *kube.Resource[T], have, empty T, fill func(T)) (err error) {
	var none T
	if have == none {
		fill(empty)
		_, err = resource.Create(ctx, empty)
		return err
	}
	next := have.DeepCopyObject().(T)
	fill(next)
	if !metav1.IsControlledBy(next, &metav1.ObjectMeta{UID: empty.GetOwnerReferences()[0].UID}) {
		next.SetOwnerReferences(empty.GetOwnerReferences())
	}
	if !equality.Semantic.DeepEqual(have, next) {
		_, err = resource.Update(ctx, next)
	}
	return err
}

// removeProtected deletes an object that has our finalizer.
func removeProtected[T kube.Object](ctx context.Context, resource *kube.Resource[T], obj T) error {
	if err := resource.RemoveFinalizer(ctx, obj, finalizer); err != nil {
		return err
	}
	obj.SetFinalizers(nil)
	return resource.Delete(ctx, obj)
}
