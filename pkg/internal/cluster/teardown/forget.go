package teardown

import (
	"context"
	"errors"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// forget deletes what would bring the erased cluster back, or keep a new one from being made.
func forget(ctx context.Context, c *pass.Cluster) error {
	if err := identity.Release(ctx, c.Kube, c.Namespace); err != nil {
		return err
	}
	mons := labels.Set{kube.LabelApp: daemon.Mon.App(), kube.LabelCluster: c.Namespace}
	return errors.Join(
		deleteLive(ctx, c, c.Kube.Jobs, cleanupLabels(c), func(*batchv1.Job) bool { return true }),
		deleteLive(ctx, c, c.Kube.Claims, nil, isOurClaim),
		deleteLive(ctx, c, c.Kube.Services, mons, func(*corev1.Service) bool { return true }),
		deleteLive(ctx, c, c.Kube.Secrets, nil, isClusterSecret),
		deleteLive(ctx, c, c.Kube.ConfigMaps, nil, isClusterConfigMap))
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
