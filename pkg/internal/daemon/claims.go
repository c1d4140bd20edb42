package daemon

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// GrowthRetry is how long a refusal to grow a claim is believed, so that it does not cost a write in every pass.
const GrowthRetry = 10 * time.Minute

// ClaimGrower remembers the API server's last refusal for each claim, by name.
type ClaimGrower struct {
	refused pass.Table[string, growthRefusal]
}

type growthRefusal struct {
	message string
	size    resource.Quantity
	until   time.Time
}

// Grow raises a bound claim's request to size, unless it is paused. It never shrinks one.
// If the API server refuses, as for a StorageClass that allows no expansion, it returns the server's words.
func (g *ClaimGrower) Grow(
	ctx context.Context, c *pass.Cluster, claim *corev1.PersistentVolumeClaim, size resource.Quantity,
) (string, error) {
	if claim.Status.Phase != corev1.ClaimBound || kube.Paused(claim) || size.Cmp(*claim.Spec.Resources.Requests.Storage()) <= 0 {
		return "", nil
	}
	earlier := g.refused.Get(claim.Name)
	if earlier.size.Equal(size) && time.Now().Before(earlier.until) {
		return earlier.message, nil
	}
	_, err := c.Kube.Claims.Patch(ctx, claim, func(grown *corev1.PersistentVolumeClaim) {
		grown.Spec.Resources.Requests = corev1.ResourceList{corev1.ResourceStorage: size.DeepCopy()}
	})
	if !apierrors.IsForbidden(err) && !apierrors.IsInvalid(err) {
		return "", err
	}
	g.refused.Set(claim.Name, growthRefusal{err.Error(), size.DeepCopy(), time.Now().Add(GrowthRetry)})
	return err.Error(), nil
}
