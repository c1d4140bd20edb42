package kinds

import (
	corev1 "k8s.io/api/core/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/apis/objectbucket/v1alpha1"
	"github.com/corvid-operator/corvid/pkg/apis/validation"
	"github.com/corvid-operator/corvid/pkg/client/clientset/versioned"
	bucketclient "github.com/corvid-operator/corvid/pkg/client/clientset/versioned/typed/objectbucket/v1alpha1"
)

// Buckets is the entry of ObjectBucket, which corvid writes for a claim.
var Buckets = add(Resource[*v1alpha1.ObjectBucket]{
	Info: &Info{
		Kind: "ObjectBucket", Plural: "objectbuckets", GroupVersion: v1alpha1.SchemeGroupVersion, ClusterScoped: true, ExportKey: "buckets",
	},
	In: through(versioned.Interface.ObjectbucketV1alpha1,
		func(c bucketclient.ObjectbucketV1alpha1Interface, _ string) bucketclient.ObjectBucketInterface {
			return c.ObjectBuckets()
		}),
})

// BucketClaims is the entry of ObjectBucketClaim. A claim may be in any namespace, and holds up a cluster through its store.
var BucketClaims = add(Resource[*v1alpha1.ObjectBucketClaim]{
	Info: &Info{
		Kind: "ObjectBucketClaim", Plural: "objectbucketclaims", GroupVersion: v1alpha1.SchemeGroupVersion, ExportKey: "bucketClaims",
		RefersTo: []*Info{ObjectStores.Info},
	},
	In:        through(versioned.Interface.ObjectbucketV1alpha1, bucketclient.ObjectbucketV1alpha1Interface.ObjectBucketClaims),
	Validate:  validation.BucketClaim,
	Status:    claimStatus,
	SetStatus: setClaimStatus,
})

// claimStatus gives a claim the phases of the other kinds.
func claimStatus(obj *v1alpha1.ObjectBucketClaim) *cephv1.ResourceStatus {
	have := obj.Status
	status := &cephv1.ResourceStatus{
		Message: have.Message, ObservedGeneration: have.ObservedGeneration, Conditions: have.Conditions, Warnings: have.Warnings,
	}
	ready := cephv1.FindCondition(have.Conditions, cephv1.ConditionReady)
	switch {
	case have.Phase == v1alpha1.PhasePending:
		status.Phase = cephv1.PhaseProgressing
	case have.Phase == v1alpha1.PhaseBound && (ready != nil && ready.Status == corev1.ConditionTrue || len(have.Conditions) == 0):
		status.Phase = cephv1.PhaseReady
	}
	return status
}

// setClaimStatus keeps a claim that was bound so. Applications wait on that phase, and the Ready condition tells the rest.
func setClaimStatus(obj *v1alpha1.ObjectBucketClaim, status *cephv1.ResourceStatus) {
	have := &obj.Status
	have.Message, have.ObservedGeneration = status.Message, status.ObservedGeneration
	have.Conditions, have.Warnings = status.Conditions, status.Warnings
	switch {
	case have.Phase == v1alpha1.PhaseBound || status.Phase == cephv1.PhaseReady:
		have.Phase = v1alpha1.PhaseBound
	case status.Phase == cephv1.PhaseFailure:
		have.Phase = v1alpha1.PhaseFailed
	default:
		have.Phase = v1alpha1.PhasePending
	}
}
