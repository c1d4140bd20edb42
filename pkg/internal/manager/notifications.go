package manager

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/cache"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/apis/objectbucket/v1alpha1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw/holder"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/storage/notify"
)

// wireNotifications has a namespace's topics, notifications and labelled claims wake one another, and its users wake its topics.
func (m *Manager) wireNotifications(queues map[*kinds.Info]storageQueue) {
	namespaces := addQueue(m, "bucketnotification-namespaces", 1, func(ctx context.Context, namespace string) (time.Duration, error) {
		concerned, err := notify.Concerned(ctx, m.kube, namespace)
		for kind, names := range concerned {
			for _, name := range names {
				queues[kind].Add(cache.NewObjectName(namespace, name))
			}
		}
		return 0, err
	})
	for _, kind := range []*kinds.Info{kinds.BucketTopics.Info, kinds.BucketNotifications.Info, kinds.ObjectUsers.Info} {
		queues[kind].loop.OnChange(func(before, after metav1.Object) { namespaces.soon(cmp.Or(after, before).GetNamespace()) })
	}
	claims := queues[kinds.BucketClaims.Info]
	claims.loop.OnChange(func(before, after metav1.Object) {
		had, has := notificationLabels(before), notificationLabels(after)
		if before != nil && after != nil && !maps.Equal(had, has) {
			claims.Add(cache.MetaObjectToName(after))
		}
		if len(had)+len(has) > 0 {
			namespaces.soon(cmp.Or(after, before).GetNamespace())
		}
	})
	kinds.Buckets.In(m.kube).OnChange(func(before, after *v1alpha1.ObjectBucket) {
		if slices.ContainsFunc([]*v1alpha1.ObjectBucket{before, after}, func(b *v1alpha1.ObjectBucket) bool {
			return b != nil && len(holder.Attached(b)) > 0
		}) && cmp.Or(after, before).Spec.ClaimRef != nil {
			namespaces.soon(cmp.Or(after, before).Spec.ClaimRef.Namespace)
		}
	})
}

func notificationLabels(claim metav1.Object) map[string]string {
	if claim == nil {
		return nil
	}
	labels := maps.Clone(claim.GetLabels())
	maps.DeleteFunc(labels, func(key, _ string) bool { return !strings.HasPrefix(key, cephv1.NotificationLabelPrefix) })
	return labels
}
