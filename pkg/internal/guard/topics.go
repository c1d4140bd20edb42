package guard

import (
	"context"
	"slices"
	"strings"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/apis/objectbucket/v1alpha1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw/holder"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// RemoveTopic removes the topic of a deleted CephBucketTopic, with the events in its queue. One that is not the resource's
// stays, and that is no error.
//
// Proof: the resource is being deleted, and the topic is its alone. Unless the deletion is forced, no bucket of those who may
// publish still sends to it: those events would go to whoever next makes a topic of that name.
func RemoveTopic(ctx context.Context, s Store, obj *cephv1.CephBucketTopic) error {
	topic, err := s.Gateway.Topic(ctx, obj.Name)
	if topic.ARN == "" || topic.IsElsewhere(s.Zone) {
		return err
	}
	topics, err := kube.ListIn(ctx, kinds.BucketTopics.In(s.Kube).ListLive, s.Scope)
	if err != nil || !holder.HasTopic(topics, obj, topic) {
		return err
	}
	unused := func() (string, error) {
		buckets, err := s.senders(ctx, obj, topic)
		if len(buckets) > 0 {
			return "the buckets " + pass.Some(buckets) + " send to it; remove their notifications, " + OrForce, nil
		}
		return "", err
	}
	act := "remove topic " + obj.Name
	forced, err := proveDeleted(ctx, act, s.Kube, kinds.BucketTopics, obj, nil)
	if err == nil {
		err = proveNoData(act, "the topic", forced, unused)
	}
	if err != nil {
		return err
	}
	return s.Gateway.RemoveTopic(ctx, topic)
}

// senders lists the buckets that have a notification for the topic, among those of its publishers and those that its
// namespace has claimed or retained.
func (s Store) senders(ctx context.Context, obj *cephv1.CephBucketTopic, topic rgw.Topic) (senders []string, err error) {
	users, err := kinds.ObjectUsers.In(s.Kube).ListLive(ctx, obj.Namespace, nil)
	if err != nil {
		return nil, err
	}
	bindings, err := kinds.Buckets.In(s.Kube).ListLive(ctx, "", nil)
	if err != nil {
		return nil, err
	}
	uids := holder.Publishers(obj, users)
	for _, b := range bindings {
		claimed := b.Spec.ClaimRef != nil && b.Spec.ClaimRef.Namespace == obj.Namespace
		retained := strings.HasPrefix(b.Spec.AdditionalState[holder.StateRetainedFor], obj.Namespace+"/")
		if (claimed || retained) && holder.StoreOfBinding(b) == s.Name {
			uids = append(uids, b.Spec.AdditionalState[holder.StateUser])
		}
	}
	for _, uid := range sliceutil.Union(uids) {
		buckets, err := s.sendersOf(ctx, uid, topic)
		if err != nil {
			return nil, err
		}
		senders = append(senders, buckets...)
	}
	return senders, nil
}

func (s Store) sendersOf(ctx context.Context, uid string, topic rgw.Topic) (senders []string, err error) {
	user, _, err := s.Gateway.User(ctx, uid)
	if len(user.Keys) == 0 {
		return nil, err
	}
	buckets, err := s.Gateway.BucketsOf(ctx, uid)
	for _, bucket := range buckets {
		notifications, err := s.Gateway.Notifications(ctx, user.Keys[0], bucket)
		// A user in an account sees buckets that it has no say in.
		if err != nil && !rgw.Is(err, "AccessDenied", "NoSuchBucket", "UserSuspended") {
			return nil, err
		}
		if slices.ContainsFunc(notifications, func(n rgw.Notification) bool { return n.TopicARN == topic.ARN }) {
			senders = append(senders, bucket)
		}
	}
	return senders, err
}

// RemoveNotification takes the notifications of one id off a claim's bucket, after which their events are lost. Those that
// corvid did not make, or that a copy of the claim has too, stay, and that is no error.
//
// Proof: the claim's ObjectBucket lists the id as corvid's, and no other of the same bucket does. No claim, topic or notification
// is being deleted because its CRD is.
func RemoveNotification(ctx context.Context, s Store, claim *v1alpha1.ObjectBucketClaim, key rgw.Key, id string) error {
	own, others, err := s.bindingsOf(ctx, claim)
	if own == nil || holder.Attached(own)[id] == "" {
		return err
	}
	bucket := own.Spec.Endpoint.BucketName
	if slices.ContainsFunc(others, func(other *v1alpha1.ObjectBucket) bool {
		return other.Spec.Endpoint.BucketName == bucket && holder.Attached(other)[id] != ""
	}) {
		return nil
	}
	for _, kind := range []*kinds.Info{kinds.BucketNotifications.Info, kinds.BucketTopics.Info, kinds.BucketClaims.Info} {
		crd := kind.GroupVersionResource().GroupResource().String()
		if err := prove("remove notification "+id, definitionStays(ctx, s.Kube, crd)); err != nil {
			return err
		}
	}
	notifications, err := s.Gateway.Notifications(ctx, key, bucket)
	for _, n := range notifications {
		if n.ID == id && err == nil {
			err = s.Gateway.RemoveNotification(ctx, key, bucket, id)
		}
	}
	return err
}
