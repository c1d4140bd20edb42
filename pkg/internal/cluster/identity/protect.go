package identity

import (
	"context"
	"errors"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// Protect gives the Secret and the ConfigMap their finalizer and frees them of
// owners. It names those that the finalizer alone still keeps.
func Protect(ctx context.Context, c *pass.Cluster) (doomed []string, err error) {
	secretDoomed, secretErr := protect(ctx, c, c.Kube.Secrets, SecretName, func(secret *corev1.Secret) {
		if isLegacy(secret) {
			secret.Data[keyUser], secret.Data[keySecret] = []byte(ceph.AdminEntity), secret.Data[keyLegacyAdmin]
		}
	})
	if secretDoomed {
		doomed = append(doomed, secretObject)
	}
	endpointsDoomed, endpointsErr := protect(ctx, c, c.Kube.ConfigMaps, EndpointsName, func(*corev1.ConfigMap) {})
	if endpointsDoomed {
		doomed = append(doomed, endpointsObject)
	}
	return doomed, errors.Join(secretErr, endpointsErr)
}

func protect[T kube.Object](ctx context.Context, c *pass.Cluster, resource *kube.Resource[T], name string, modernise func(T)) (doomed bool, err error) {
	obj, found, err := resource.Get(ctx, c.Namespace, name)
	if !found {
		return false, err
	}
	want := annotated(c, protectedMeta(c.Namespace, name))
	_, err = resource.Patch(ctx, obj, func(next T) {
		kube.MergeMetadata(next, &want)
		modernise(next)
	})
	return obj.GetDeletionTimestamp() != nil, err
}

func annotated(c *pass.Cluster, meta metav1.ObjectMeta) metav1.ObjectMeta {
	meta.Annotations = c.Spec.Annotations["clusterMetadata"]
	return meta
}

// Release takes the finalizer off both objects. It is the last step of a cluster's deletion.
func Release(ctx context.Context, client *kube.Client, namespace string) error {
	return errors.Join(release(ctx, client.ConfigMaps, namespace, EndpointsName), release(ctx, client.Secrets, namespace, SecretName))
}

func release[T kube.Object](ctx context.Context, resource *kube.Resource[T], namespace, name string) error {
	obj, found, err := resource.Live(ctx, namespace, name)
	if !found {
		return err
	}
	return resource.RemoveFinalizer(ctx, obj, Finalizer)
}
