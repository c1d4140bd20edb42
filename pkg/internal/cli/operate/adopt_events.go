package operate

import (
	"context"
	"fmt"
	"slices"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw/holder"
	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/takeover"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
)

// changedEvents lists the topics and notifications, in any namespace, that corvid serves otherwise than Rook.
func changedEvents(ctx context.Context, s *session.Session, surveys []takeover.Survey) (lines []string, err error) {
	topics, err := kinds.BucketTopics.In(s.Kube).ListLive(ctx, "", nil)
	if err != nil {
		return nil, err
	}
	topics = slices.DeleteFunc(topics, func(topic *cephv1.CephBucketTopic) bool {
		home := topic.Spec.ObjectStoreNamespace
		return !slices.ContainsFunc(surveys, func(survey takeover.Survey) bool { return survey.Namespace == home })
	})
	for _, topic := range topics {
		if rivals := holder.Rivals(topics, topic); len(rivals) > 0 {
			lines = append(lines, fmt.Sprintf("CephBucketTopic %s/%s: namespace %s has one of this name too, and only one keeps it; "+
				"give each its own name", topic.Namespace, topic.Name, rivals[0].Namespace))
		}
	}
	notifications, err := kinds.BucketNotifications.In(s.Kube).ListLive(ctx, "", nil)
	for _, n := range notifications {
		isItsTopic := func(topic *cephv1.CephBucketTopic) bool {
			return topic.Namespace == n.Namespace && topic.Name == n.Spec.Topic
		}
		if filter := n.Spec.Filter; len(filter.MetadataFilters)+len(filter.TagFilters) > 0 && slices.ContainsFunc(topics, isItsTopic) {
			lines = append(lines, fmt.Sprintf("CephBucketNotification %s/%s: its metadataFilters and tagFilters, which Rook ignores, "+
				"would hold events back; to go on getting those, remove them", n.Namespace, n.Name))
		}
	}
	return lines, err
}
