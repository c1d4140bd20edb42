package mon

import (
	"context"
	"errors"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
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

func newClaim(c *pass.Cluster, m mon) *corev1.PersistentVolumeClaim {
	template := policyOf(c).claimTemplate(m.Node.Zone)
	claim := &corev1.PersistentVolumeClaim{ObjectMeta: c.Meta(ObjectName(m.ID)), Spec: *template.Spec.DeepCopy()}
	claim.Labels = kube.Merged(template.Metadata.Labels, selector(c.Namespace, m.ID))
	claim.Annotations = kube.Merged(template.Metadata.Annotations)
	claim.Spec.VolumeMode = new(corev1.PersistentVolumeFilesystem)
	claim.Spec.Resources.Requests = corev1.ResourceList{corev1.ResourceStorage: claimSize(template)}
	if len(claim.Spec.AccessModes) == 0 {
		claim.Spec.AccessModes = []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce}
	}
	return claim
}

// growClaims follows a template that has grown, and returns a warning about the claims that cannot.
func (r *run) growClaims(ctx context.Context, o observed) (warning string, err error) {
	var warnings []string
	var errs []error
	for _, m := range o.members {
		claim, template := r.objects.claims[m.ID], r.policy.claimTemplate(m.Node.Zone)
		if claim == nil || template == nil {
			continue
		}
		size := claimSize(template)
		refusal, err := r.memory.claims.Grow(ctx, r.Cluster, claim, size)
		if errs = append(errs, err); refusal != "" {
			warnings = append(warnings, fmt.Sprintf("Claim %s cannot grow to %s: %s. Allow expansion in its StorageClass, "+
				"or run corvid mon failover %s", claim.Name, &size, refusal, m.ID))
		}
	}
	return strings.Join(warnings, ". "), errors.Join(errs...)
}
