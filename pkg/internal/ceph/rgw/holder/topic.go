package holder

import (
	"maps"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/apis/objectbucket/v1alpha1"
	"github.com/corvid-operator/corvid/pkg/apis/validation"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// stateNotification, with an id after it, is the key of a binding's state for a notification that is corvid's own.
const stateNotification = "corvid/notification/"

// StoreOfTopic returns the store that the topic was made in, or else the one that its spec names.
func StoreOfTopic(obj *cephv1.CephBucketTopic) types.NamespacedName {
	if namespace, name, made := strings.Cut(obj.Status.Info[InfoStore], "/"); made {
		return types.NamespacedName{Namespace: namespace, Name: name}
	}
	return types.NamespacedName{Namespace: obj.Spec.ObjectStoreNamespace, Name: obj.Spec.ObjectStoreName}
}

// Rivals returns the resources of other namespaces that have had the topic too, as Rook let them.
func Rivals(topics []*cephv1.CephBucketTopic, obj *cephv1.CephBucketTopic) []*cephv1.CephBucketTopic {
	return slices.DeleteFunc(slices.Clone(topics), func(other *cephv1.CephBucketTopic) bool {
		return other.Name != obj.Name || other.Namespace == obj.Namespace ||
			StoreOfTopic(other) != StoreOfTopic(obj) || other.Status.ARN == ""
	})
}

// HasTopic reports whether the gateway's topic is the resource's alone: corvid has marked it so, or Rook made it for no other.
func HasTopic(topics []*cephv1.CephBucketTopic, obj *cephv1.CephBucketTopic, topic rgw.Topic) bool {
	return topic.Namespace() == obj.Namespace ||
		topic.ARN != "" && topic.Namespace() == "" && obj.Status.ARN != "" && len(Rivals(topics, obj)) == 0
}

// Asked returns the notifications for which a claim has the label, sorted.
func Asked(claim metav1.Object) (names []string) {
	for key, value := range claim.GetLabels() {
		if value != "" && key == cephv1.NotificationLabelPrefix+value {
			names = append(names, value)
		}
	}
	slices.Sort(names)
	return names
}

// Attached returns the notifications that corvid has put on a binding's bucket, or is about to. Each has a stamp of what was put.
func Attached(binding *v1alpha1.ObjectBucket) map[string]string {
	stamps := map[string]string{}
	for key, stamp := range binding.Spec.AdditionalState {
		if id, is := strings.CutPrefix(key, stateNotification); is {
			stamps[id] = stamp
		}
	}
	return stamps
}

// SetAttached records a notification's stamp, or forgets the notification for "".
func SetAttached(binding *v1alpha1.ObjectBucket, id, stamp string) {
	if binding.Spec.AdditionalState[stateNotification+id] = stamp; stamp == "" {
		delete(binding.Spec.AdditionalState, stateNotification+id)
	}
}

// Concerning returns the notifications that a claim asks for or still has, sorted.
func Concerning(claim metav1.Object, binding *v1alpha1.ObjectBucket) []string {
	return sliceutil.Union(Asked(claim), slices.Collect(maps.Keys(Attached(binding))))
}

// Publishers returns who, besides its namespace's claims, may attach a bucket to the topic: the namespace's users, and
// those that the topic's annotation names.
func Publishers(obj *cephv1.CephBucketTopic, users []*cephv1.CephObjectStoreUser) []string {
	uids := validation.TopicPublishers(obj)
	for _, user := range users {
		if user.Namespace == obj.Namespace && StoreOfUser(user) == StoreOfTopic(obj) && HasUser(user) {
			uids = append(uids, user.Name)
		}
	}
	return uids
}
