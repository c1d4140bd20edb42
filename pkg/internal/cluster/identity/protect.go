package identity

import (
	"context"
	"errors"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// Protect gives the Secret and the ConfigMap their finalizer and frees them of
// owners. It names those that the finalizer alone still keeps.
func Protect(ctx context.Context, c *pass.Cluster) (deleting []string, err error) {
	protect := func(obj metav1.Object) {
		kube.MergeMetadata(obj, new(annotated(c, protectedMeta(c.Namespace, obj.GetName()))))
	}
	secret, found, secretErr := c.Kube.Secrets.Get(ctx, c.Namespace, SecretName)
	if found {
		if secret.DeletionTimestamp != nil {
			deleting = append(deleting, secretObject)
		}
		secretErr = guard.AmendSecret(ctx, c.Kube, secret, func(next *corev1.Secret) {
			protect(next)
			if isLegacy(next) && text(next, keySecret) == "" {
				next.Data[keyUser], next.Data[keySecret] = []byte(ceph.AdminEntity), next.Data[keyLegacyAdmin]
			}
		})
	}
	endpoints, found, endpointsErr := c.Kube.ConfigMaps.Get(ctx, c.Namespace, EndpointsName)
	if found {
		if endpoints.DeletionTimestamp != nil {
			deleting = append(deleting, endpointsObject)
		}
		_, endpointsErr = c.Kube.ConfigMaps.Patch(ctx, endpoints, func(next *corev1.ConfigMap) { protect(next) })
	}
	return deleting, errors.Join(secretErr, endpointsErr)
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
