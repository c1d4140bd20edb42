package mon

import (
	"context"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/resource"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

func claimSize(template *cephv1.VolumeClaimTemplate) resource.Quantity {
	if size, given := template.Spec.Resources.Requests[corev1.ResourceStorage]; given {
		return size
	}
	if size, given := template.Spec.Resources.Limits[corev1.ResourceStorage]; given {
		return size
	}
	return resource.MustParse("10Gi")
}

func (r *run) claim(m mon) *corev1.PersistentVolumeClaim {
	template := r.policy.claimTemplate(m.Node.Zone)
	claim := &corev1.PersistentVolumeClaim{ObjectMeta: r.Meta(ObjectName(m.ID)), Spec: *template.Spec.DeepCopy()}
	claim.Labels = kube.Merged(template.Metadata.Labels, selector(r.Namespace, m.ID))
	claim.Annotations = kube.Merged(template.Metadata.Annotations)
	claim.Spec.VolumeMode = new(corev1.PersistentVolumeFilesystem)
	claim.Spec.Resources.Requests = corev1.ResourceList{corev1.ResourceStorage: claimSize(template)}
	if len(claim.Spec.AccessModes) == 0 {
		claim.Spec.AccessModes = []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce}
	}
	return claim
}

// growthRetry keeps a StorageClass that allows no expansion from costing a write in every pass.
const growthRetry = 5 * time.Minute

// refusedGrowth is the API server's last refusal. The mutex on mon scheduling guards it.
type refusedGrowth struct {
	message string
	size    resource.Quantity
	at      time.Time
}

// growClaims follows a template that has grown, and returns a warning if it cannot. A claim never shrinks.
func (r *run) growClaims(ctx context.Context, w world) (warning string, err error) {
	refused := pass.Memo[refusedGrowth](r.Memory)
	for _, m := range w.members {
		claim, template := r.objects.claims[m.ID], r.policy.claimTemplate(m.Node.Zone)
		if claim == nil || template == nil || claim.Status.Phase != corev1.ClaimBound || kube.Paused(claim) {
			continue
		}
		size := claimSize(template)
		if claim.Spec.Resources.Requests.Storage().Cmp(size) >= 0 {
			continue
		}
		if refused.size.Equal(size) && w.now.Sub(refused.at) < growthRetry {
			return refused.message, nil
		}
		_, err := r.Kube.Claims.Patch(ctx, claim, func(next *corev1.PersistentVolumeClaim) {
			next.Spec.Resources.Requests = corev1.ResourceList{corev1.ResourceStorage: size}
		})
		if apierrors.IsForbidden(err) || apierrors.IsInvalid(err) {
			warning = fmt.Sprintf("Claim %s cannot grow to %s: %v. Allow expansion in its StorageClass, or run corvid mon failover %s", claim.Name, &size, err, m.ID)
			*refused = refusedGrowth{warning, size, w.now}
			return warning, nil
		}
		if err != nil {
			return "", err
		}
	}
	return "", nil
}
