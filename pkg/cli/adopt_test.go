package cli

import (
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	metadatafake "k8s.io/client-go/metadata/fake"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

func TestAdoptFirstListsUsersThatLoseCapabilities(t *testing.T) {
	user := func(namespace string, caps *cephv1.UserCapabilities) *cephv1.CephObjectStoreUser {
		return &cephv1.CephObjectStoreUser{
			ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: "u"},
			Spec:       cephv1.ObjectStoreUserSpec{Store: "s", ClusterNamespace: testNamespace, Capabilities: caps},
		}
	}
	store := &cephv1.CephObjectStore{ObjectMeta: metav1.ObjectMeta{
		Namespace: testNamespace, Name: "s", Annotations: map[string]string{"corvid/admin-namespaces": "ops"},
	}}
	all := &cephv1.UserCapabilities{Users: "*"}
	r := newRig(t, readyCluster(), store, user("team", all), user("ops", all), user(testNamespace, all), user("plain", nil))
	r.Kube.Metadata = metadatafake.NewSimpleMetadataClient(metadatafake.NewTestScheme())
	got := r.run("adopt", "--dry-run")
	want := "S3 users that would lose their admin capabilities:\n  - CephObjectStoreUser team/u: to keep them, " +
		"have an admin add team to the annotation corvid/admin-namespaces of CephObjectStore rook-ceph/s\nCephCluster "
	if !strings.HasPrefix(got.out, want) {
		t.Errorf("the output does not start with %q:\n%s%s", want, got.out, got.errOut)
	}
}

func TestAdoptListsNotificationsThatWouldChange(t *testing.T) {
	topic := func(namespace string) *cephv1.CephBucketTopic {
		return &cephv1.CephBucketTopic{
			ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: "t"}, Status: cephv1.BucketTopicStatus{ARN: "arn:aws:sns:s::t"},
			Spec: cephv1.BucketTopicSpec{ObjectStoreName: "s", ObjectStoreNamespace: testNamespace},
		}
	}
	notification := &cephv1.CephBucketNotification{ObjectMeta: metav1.ObjectMeta{Namespace: "a", Name: "n"}}
	notification.Spec.Topic, notification.Spec.Filter.TagFilters = "t", []cephv1.NotificationFilterRule{{Name: "k", Value: "v"}}
	r := newRig(t, readyCluster(), runningOperator(), rookPod(), topic("a"), topic("b"), notification)
	r.Kube.Metadata = metadatafake.NewSimpleMetadataClient(metadatafake.NewTestScheme())
	r.run("adopt", "--dry-run").want(t, 1, "CephBucketTopic a/t: namespace b has one", "CephBucketNotification a/n: its metadataFilters")
}

func rookPod() *corev1.Pod {
	return &corev1.Pod{ObjectMeta: metav1.ObjectMeta{
		Namespace: testNamespace, Name: "rook-1", Labels: map[string]string{"app": "rook-ceph-operator"},
	}}
}

func TestP30StatusSaysThatRookRuns(t *testing.T) {
	newRig(t, readyCluster(), runningOperator(), rookPod()).run("status").
		want(t, 0, "Phase:    Ready", "Takeover (RookIsRunning)", "corvid adopt -n rook-ceph")
}

func TestP29ARookThatCannotBeStoppedIsAnObstacle(t *testing.T) {
	r := newRig(t, readyCluster(), runningOperator(), rookPod())
	r.Kube.Metadata = metadatafake.NewSimpleMetadataClient(metadatafake.NewTestScheme())
	r.run("adopt", "--dry-run").want(t, 1, "pod rook-ceph/rook-1, which belongs to no Deployment")
}
