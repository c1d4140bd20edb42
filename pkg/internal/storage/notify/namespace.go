package notify

import (
	"context"
	"maps"
	"slices"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/apis/objectbucket/v1alpha1"
	"github.com/corvid-operator/corvid/pkg/apis/validation"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw/holder"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
)

// namespace is what the caches have of one tenant. Nothing in it refers to another namespace's claims or topics.
type namespace struct {
	topics        map[string]*cephv1.CephBucketTopic
	notifications map[string]*cephv1.CephBucketNotification
	claims        []claim
}

// claim is one that has a bucket.
type claim struct {
	obj     *v1alpha1.ObjectBucketClaim
	binding *v1alpha1.ObjectBucket
}

func byName[T kube.Object](ctx context.Context, list kube.Lister[T], namespace string) (map[string]T, error) {
	objects, err := list(ctx, namespace, nil)
	named := map[string]T{}
	for _, obj := range objects {
		named[obj.GetName()] = obj
	}
	return named, err
}

// readResources leaves out the claims.
func readResources(ctx context.Context, client *kube.Client, name string) (ns namespace, err error) {
	if ns.topics, err = byName(ctx, kinds.BucketTopics.In(client).List, name); err == nil {
		ns.notifications, err = byName(ctx, kinds.BucketNotifications.In(client).List, name)
	}
	return ns, err
}

func readNamespace(ctx context.Context, client *kube.Client, name string) (namespace, error) {
	ns, err := readResources(ctx, client, name)
	if err != nil || len(ns.topics)+len(ns.notifications) == 0 {
		return ns, err
	}
	claims, err := byName(ctx, kinds.BucketClaims.In(client).List, name)
	if err != nil {
		return ns, err
	}
	bindings, err := kinds.Buckets.In(client).List(ctx, "", nil)
	for _, binding := range bindings {
		if ref := binding.Spec.ClaimRef; ref != nil && claims[ref.Name] != nil && holder.Binds(binding, claims[ref.Name]) {
			ns.claims = append(ns.claims, claim{claims[ref.Name], binding})
		}
	}
	return ns, err
}

// sendsTo returns a test of whether a notification names a topic.
func (ns namespace) sendsTo(topic string) func(id string) bool {
	return func(id string) bool { return ns.notifications[id] != nil && ns.notifications[id].Spec.Topic == topic }
}

// claimsWith returns the claims on whose buckets corvid has put a notification that matches.
func (ns namespace) claimsWith(matches func(id string) bool) []claim {
	return slices.DeleteFunc(slices.Clone(ns.claims), func(c claim) bool {
		return !slices.ContainsFunc(slices.Collect(maps.Keys(holder.Attached(c.binding))), matches)
	})
}

func namesOf(claims []claim) string {
	var names []string
	for _, c := range claims {
		names = append(names, c.obj.Name)
	}
	return pass.Some(names)
}

func stillAttached(claims []claim) pass.Report {
	return pass.Waiting(ReasonPending, "notifications are being taken off the buckets of the claims %s; if this lasts, see their status",
		namesOf(claims))
}

// aim is what should become of one notification on one claim's bucket.
type aim struct {
	// stamp is that of what should be there, or "" if nothing should.
	stamp string
	// hold is not done while it must stay as it is. Neither a missing resource nor a faulty edit takes one off a bucket.
	hold pass.Report
}

func (ns namespace) aim(c claim, id string) aim {
	notification := ns.notifications[id]
	switch {
	case !slices.Contains(holder.Asked(c.obj), id) || notification != nil && notification.DeletionTimestamp != nil:
		return aim{}
	case notification == nil:
		return aim{hold: pass.Waiting(ReasonPending, "there is no such CephBucketNotification; create it, or remove the claim's label")}
	case kube.Paused(notification) || len(validation.BucketNotification(notification).Errors()) > 0:
		return aim{hold: pass.Waiting(ReasonPending, "the CephBucketNotification is paused or invalid; see its status")}
	}
	topic := ns.topics[notification.Spec.Topic]
	if topic != nil && topic.DeletionTimestamp != nil {
		return aim{}
	}
	if report := usable(topic, notification.Spec.Topic); !report.IsDone() {
		return aim{hold: report}
	}
	if theirs, ours := holder.StoreOfTopic(topic), holder.StoreOfBinding(c.binding); theirs != ours && ours.Name != "" {
		return aim{hold: pass.Blocked(ReasonRefused, "topic %s is in store %s, and the bucket in %s; use a topic of the bucket's store",
			topic.Name, theirs, ours)}
	}
	// Ceph 18 copies the topic into the notification, so each change of the topic counts.
	return aim{stamp: kube.Hash([]string{
		kube.Hash(notification.Spec), string(topic.UID), kube.Hash(topic.Generation), kube.Hash(topic.Status.Secrets),
	})[:16]}
}

// usable is done for a topic that corvid has set up as its spec stands. Rook's Ready does not say whose the topic is.
func usable(topic *cephv1.CephBucketTopic, name string) pass.Report {
	switch {
	case topic == nil:
		return pass.Waiting(ReasonWaitingForTopic, "there is no CephBucketTopic %s in this namespace; create it, or correct spec.topic",
			name)
	case topic.DeletionTimestamp != nil:
		return pass.Waiting(ReasonWaitingForTopic, "CephBucketTopic %s is being deleted; name another in spec.topic", name)
	case !storage.IsSettled(&topic.Status.ResourceStatus, topic.Generation) || topic.Status.Info[holder.InfoStore] == "":
		return pass.Waiting(ReasonWaitingForTopic, "CephBucketTopic %s is not ready; see its status", name)
	}
	return pass.Done("")
}

// isBehind reports whether the claim's pass has something to do or to say about a notification.
func (ns namespace) isBehind(c claim, id string) bool {
	want := ns.aim(c, id)
	if !want.hold.IsDone() {
		return warningOf(c.obj, id).Message != about(id)+want.hold.Message
	}
	return holder.Attached(c.binding)[id] != want.stamp || warningOf(c.obj, id).Message != ""
}

// Concerned names the resources of a namespace that a change in another of them may concern.
func Concerned(ctx context.Context, client *kube.Client, name string) (map[*kinds.Info][]string, error) {
	ns, err := readNamespace(ctx, client, name)
	concerned := map[*kinds.Info][]string{
		kinds.BucketTopics.Info:        slices.Collect(maps.Keys(ns.topics)),
		kinds.BucketNotifications.Info: slices.Collect(maps.Keys(ns.notifications)),
	}
	for _, c := range ns.claims {
		if slices.ContainsFunc(holder.Concerning(c.obj, c.binding), func(id string) bool { return ns.isBehind(c, id) }) {
			concerned[kinds.BucketClaims.Info] = append(concerned[kinds.BucketClaims.Info], c.obj.Name)
		}
	}
	return concerned, err
}
