package notify

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/apis/objectbucket/v1alpha1"
	"github.com/corvid-operator/corvid/pkg/apis/validation"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw/holder"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

const (
	// intended is the stamp of a notification that is recorded as corvid's, and not yet put.
	intended = "intended"

	recheckPending = 10 * time.Second
	recheckRefused = time.Minute
)

var defaultEvents = []string{"s3:ObjectCreated:*", "s3:ObjectRemoved:*"}

// Bucket is a claim's bucket, in one pass over the claim.
type Bucket struct {
	Store   guard.Store
	Claim   *v1alpha1.ObjectBucketClaim
	Binding *v1alpha1.ObjectBucket
	// Owner owns the bucket, and Key is that of the claim's user.
	Owner string
	Key   rgw.Key
}

// about starts a claim's warning of a notification.
func about(id string) string { return "notification " + id + ": " }

func warningOf(obj *v1alpha1.ObjectBucketClaim, id string) cephv1.Warning {
	warning, _ := sliceutil.Find(obj.Status.Warnings, func(w cephv1.Warning) bool { return strings.HasPrefix(w.Message, about(id)) })
	return warning
}

func (b *Bucket) name() string { return b.Binding.Spec.Endpoint.BucketName }
func (b *Bucket) user() string { return b.Binding.Spec.AdditionalState[holder.StateUser] }

// Follow gives the bucket the notifications for which its claim has labels. What fails is only a warning, as the bucket serves on.
func (b *Bucket) Follow(ctx context.Context) (pass.Report, error) {
	report := pass.Done("")
	for _, key := range slices.Sorted(maps.Keys(b.Claim.Labels)) {
		if id, is := strings.CutPrefix(key, cephv1.NotificationLabelPrefix); is && b.Claim.Labels[key] != id {
			report = report.Warn(ReasonRefused, "the label %s has no effect; give it the value %s", key, id)
		}
	}
	ids := holder.Concerning(b.Claim, b.Binding)
	if len(ids) == 0 {
		return report, nil
	}
	ns, err := readResources(ctx, b.Store.Kube, b.Claim.Namespace)
	if err != nil {
		return report, err
	}
	for _, id := range ids {
		switch one, err := b.follow(ctx, ns, id); {
		case kube.IsStale(err) || ctx.Err() != nil:
			return report, err
		case rgw.IsBadInput(err) || rgw.Is(err, "AccessDenied"):
			report = report.Warn(ReasonRefused, "%s%v; correct the notification's events, or the bucket's policy", about(id), err).
				RetryIn(recheckRefused)
		case err != nil:
			report = report.Warn(ReasonPending, "%s%v; this is being retried", about(id), err).RetryIn(recheckPending)
		case one.State == pass.StateBlocked:
			report = report.Warn(ReasonRefused, "%s%s", about(id), one.Message).RetryIn(recheckRefused)
		case !one.IsDone():
			report = report.Warn(ReasonPending, "%s%s", about(id), one.Message).RetryIn(one.Retry)
		}
	}
	return report, nil
}

func (b *Bucket) follow(ctx context.Context, ns namespace, id string) (pass.Report, error) {
	want := ns.aim(claim{b.Claim, b.Binding}, id)
	switch {
	case !want.hold.IsDone():
		return want.hold, nil
	case want.stamp == "":
		return pass.Done(""), b.detach(ctx, id)
	case b.Owner != b.user():
		return pass.Blocked(ReasonRefused, "bucket %s is only lent to the claim, and its events are its owner's; remove the label",
			b.name()), nil
	}
	notification := ns.notifications[id]
	// The gateway says whose the topic is. A status could have been copied from another namespace.
	topic, err := b.Store.Gateway.Topic(ctx, notification.Spec.Topic)
	if err != nil || topic.Namespace() != b.Claim.Namespace {
		return pass.Waiting(ReasonPending, "the bucket's store has no topic %s of this namespace; see the CephBucketTopic's status",
			notification.Spec.Topic).RetryIn(recheckPending), err
	}
	return b.attach(ctx, wanted(notification, topic.ARN), topic, want.stamp)
}

func (b *Bucket) attach(ctx context.Context, want rgw.Notification, topic rgw.Topic, stamp string) (pass.Report, error) {
	gateway, id := b.Store.Gateway, want.ID
	have, err := gateway.Notifications(ctx, b.Key, b.name())
	have = slices.DeleteFunc(have, func(n rgw.Notification) bool { return n.ID != id })
	toTopic := func(n rgw.Notification) bool { return n.TopicARN == want.TopicARN }
	recorded := holder.Attached(b.Binding)[id]
	switch {
	case err != nil || recorded == stamp && len(have) == 1 && have[0].Equal(want):
		return pass.Done(""), err
	case recorded == "" && len(have) > 0 && !slices.ContainsFunc(have, toTopic):
		return pass.Blocked(ReasonRefused, "bucket %s has one of this id for another topic, which corvid did not make; "+
			"remove that, or use another name", b.name()), nil
	case !topic.Admits(b.user()):
		return pass.Waiting(ReasonPending, "the topic is yet to let the claim's user in").RetryIn(recheckPending), nil
	}
	if recorded == "" {
		if err := b.record(ctx, id, intended); err != nil {
			return pass.Report{}, err
		}
	}
	// A gateway would keep the one for the old topic beside the new.
	if len(have) > 1 || len(have) == 1 && !toTopic(have[0]) {
		if err := guard.RemoveNotification(ctx, b.Store, b.Claim, b.Key, id); err != nil {
			return pass.Report{}, err
		}
	}
	if err := gateway.PutNotification(ctx, b.Key, b.name(), want); err != nil {
		return pass.Report{}, err
	}
	return pass.Done(""), b.record(ctx, id, stamp)
}

func (b *Bucket) detach(ctx context.Context, id string) error {
	if holder.Attached(b.Binding)[id] == "" {
		return nil
	}
	if b.Owner == b.user() {
		if err := guard.RemoveNotification(ctx, b.Store, b.Claim, b.Key, id); err != nil {
			return err
		}
	}
	return b.record(ctx, id, "")
}

// DetachAll is for a bucket that outlives its claim. The receiver's namespace has no say in it any more.
func (b *Bucket) DetachAll(ctx context.Context) error {
	for id := range holder.Attached(b.Binding) {
		if err := b.detach(ctx, id); err != nil {
			return err
		}
	}
	return nil
}

func (b *Bucket) record(ctx context.Context, id, stamp string) error {
	binding, err := kinds.Buckets.In(b.Store.Kube).Patch(ctx, b.Binding,
		func(next *v1alpha1.ObjectBucket) { holder.SetAttached(next, id, stamp) })
	if err == nil {
		b.Binding = binding
	}
	return err
}

func wanted(obj *cephv1.CephBucketNotification, topicARN string) rgw.Notification {
	n, filter := rgw.Notification{ID: obj.Name, TopicARN: topicARN, Events: sliceutil.Union(obj.Spec.Events)}, obj.Spec.Filter
	if len(n.Events) == 0 {
		n.Events = defaultEvents
	}
	for _, rule := range filter.KeyFilters {
		// A gateway drops a rule that says nothing.
		if rule.Value != "" {
			n.Key = append(n.Key, rgw.FilterRule(rule))
		}
	}
	for _, rule := range filter.MetadataFilters {
		n.Metadata = append(n.Metadata, rgw.FilterRule{Name: validation.MetadataRuleName(rule.Name), Value: rule.Value})
	}
	for _, rule := range filter.TagFilters {
		n.Tags = append(n.Tags, rgw.FilterRule(rule))
	}
	return n
}
