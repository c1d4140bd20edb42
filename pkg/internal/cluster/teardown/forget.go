package teardown

import (
	"context"
	"errors"
	"slices"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// forget deletes what would bring the erased cluster back, or keep a new one from being made.
func forget(ctx context.Context, c *pass.Cluster, fsid string) error {
	mons := labels.Set{kube.LabelApp: daemon.Mon.App(), kube.LabelCluster: c.Namespace}
	err := errors.Join(
		identity.Release(ctx, c.Kube, c.Namespace),
		deleteLive(ctx, c, c.Kube.Jobs, cleanupLabels(c), func(*batchv1.Job) bool { return true }),
		deleteLive(ctx, c, c.Kube.Services, mons, func(*corev1.Service) bool { return true }))
	claims, claimsErr := listLive(ctx, c, c.Kube.Claims, IsDaemonsClaim)
	secrets, secretsErr := listLive(ctx, c, c.Kube.Secrets, isClusterSecret)
	configMaps, configMapsErr := listLive(ctx, c, c.Kube.ConfigMaps, isClusterConfigMap)
	if err := errors.Join(err, claimsErr, secretsErr, configMapsErr); err != nil {
		return err
	}
	return guard.ForgetCluster(ctx, c, fsid, guard.Remains{Claims: claims, Secrets: secrets, ConfigMaps: configMaps})
}

func listLive[T kube.Object](ctx context.Context, c *pass.Cluster, resource *kube.Resource[T], wanted func(T) bool) ([]T, error) {
	objects, err := resource.ListLive(ctx, c.Namespace, nil)
	return slices.DeleteFunc(objects, func(object T) bool { return !wanted(object) }), err
}

func isClusterSecret(secret *corev1.Secret) bool {
	name := secret.Name
	return name == identity.SecretName || secret.Type == kube.SecretType &&
		(name == daemon.MonHostSecret || name == "rook-ceph-dashboard-password" || strings.HasPrefix(name, "rook-csi-") ||
			strings.HasPrefix(name, "rook-ceph-") && strings.HasSuffix(name, "-keyring"))
}

func isClusterConfigMap(configMap *corev1.ConfigMap) bool {
	return configMap.Name == identity.EndpointsName ||
		strings.HasPrefix(configMap.Name, "corvid-") && configMap.Labels[kube.LabelCluster] != "" && configMap.Name != planRecord.Name
}
