package storage_test

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/apis/objectbucket/v1alpha1"
	"github.com/corvid-operator/corvid/pkg/apis/validation"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw/rgwtest"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/rgwzone"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
	"github.com/corvid-operator/corvid/pkg/internal/storage/notify"
	"github.com/corvid-operator/corvid/pkg/internal/storage/objectstore"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

func createTopic(w *sim.World, namespace, name string, edits ...func(*cephv1.BucketTopicSpec)) handle[*cephv1.CephBucketTopic] {
	obj := &cephv1.CephBucketTopic{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name}, Spec: cephv1.BucketTopicSpec{
		ObjectStoreName: storeName, ObjectStoreNamespace: sim.Namespace,
		Endpoint: cephv1.TopicEndpointSpec{HTTP: &cephv1.HTTPEndpointSpec{URI: "http://" + namespace + ".invalid/hook"}},
	}}
	for _, edit := range edits {
		edit(&obj.Spec)
	}
	return create(w, kinds.BucketTopics.In(w.Kube), obj, func(t *cephv1.CephBucketTopic) []cephv1.Condition { return t.Status.Conditions })
}

func createNotification(w *sim.World, namespace, name, topic string) handle[*cephv1.CephBucketNotification] {
	obj := &cephv1.CephBucketNotification{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name}, Spec: cephv1.BucketNotificationSpec{Topic: topic},
	}
	return create(w, kinds.BucketNotifications.In(w.Kube), obj,
		func(n *cephv1.CephBucketNotification) []cephv1.Condition { return n.Status.Conditions })
}

// ask makes these the only notifications for which a claim has labels.
func ask(claim handle[*v1alpha1.ObjectBucketClaim], ids ...string) {
	claim.edit(func(c *v1alpha1.ObjectBucketClaim) {
		c.Labels = map[string]string{}
		for _, id := range ids {
			c.Labels[cephv1.NotificationLabelPrefix+id] = id
		}
	})
	claim.w.Sleep(5 * time.Second)
}

// sent lists a bucket's notifications as id>topic.
func sent(w *sim.World, bucket string) (all []string) {
	for _, n := range bucketNamed(w, bucket).Notifications {
		all = append(all, n.ID+">"+strings.TrimPrefix(n.TopicARN, rgwtest.TopicARN("")))
	}
	slices.Sort(all)
	return all
}

func topics(w *sim.World) []string {
	return inStore(w, func(s *rgwtest.State) []string { return slices.Sorted(maps.Keys(s.Topics)) })
}

func topicNamed(w *sim.World, name string) *rgwtest.Topic {
	return inStore(w, func(s *rgwtest.State) *rgwtest.Topic { return s.Topics[name] })
}

func addNotification(w *sim.World, bucket, id, topic string) {
	editStore(w, func(s *rgwtest.State) {
		b := s.Buckets[bucket]
		b.Notifications = append(slices.Clone(b.Notifications), rgw.Notification{ID: id, TopicARN: rgwtest.TopicARN(topic)})
	})
}

func TestTopicAndNotificationSurviveKills(t *testing.T) {
	sim.KillAfterEachWrite(t, func(w *sim.World, arm func()) {
		withBuckets(w)
		claim := createClaim(w, "app", "data", claimSpec{StorageClassName: "delete", BucketName: "data"}).ready()
		addNotification(w, "data", "mine", "other")
		arm()
		topic, notification := createTopic(w, "app", "events"), createNotification(w, "app", "new", "events")
		ask(claim, "new")
		notification.await(pass.ReasonSettled, "claim data")
		expect(w, "topics", topics(w), []string{"events"})
		expect(w, "notifications", sent(w, "data"), []string{"mine>other", "new>events"})
		notification.remove()
		topic.remove()
		expect(w, "left behind", slices.Concat(topics(w), sent(w, "data")), []string{"mine>other"})
	})
}

func TestNotificationFollowsItsSpecAndLabel(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		withBuckets(w)
		addClass(w, "retain", corev1.PersistentVolumeReclaimRetain, "")
		claim := createClaim(w, "app", "data", claimSpec{StorageClassName: "retain", BucketName: "data"}).ready()
		notification := createNotification(w, "app", "new", "first")
		ask(claim, "new", "typo")
		notification.await(notify.ReasonWaitingForTopic, "no CephBucketTopic first")
		expect(w, "the claim's warnings", len(claim.ready().get().Status.Warnings), 2)
		first := createTopic(w, "app", "first").ready()
		second := createTopic(w, "app", "second").ready()
		ask(claim, "new")
		expect(w, "the claim's warnings", claim.get().Status.Warnings, nil)

		notification.edit(func(n *cephv1.CephBucketNotification) {
			n.Spec = cephv1.BucketNotificationSpec{Topic: "second", Events: []string{"s3:ObjectCreated:Put"}}
			n.Spec.Filter = cephv1.NotificationFilterSpec{
				KeyFilters:      []cephv1.NotificationKeyFilterRule{{Name: "prefix", Value: "<a&b>"}, {Name: "suffix"}},
				MetadataFilters: []cephv1.NotificationFilterRule{{Name: "Color", Value: "blue"}},
				TagFilters:      []cephv1.NotificationFilterRule{{Name: "project", Value: "brown"}},
			}
		})
		notification.await(pass.ReasonSettled, "topic second")
		expect(w, "notifications", bucketNamed(w, "data").Notifications, []rgw.Notification{{
			ID: "new", TopicARN: rgwtest.TopicARN("second"), Events: []string{"s3:ObjectCreated:Put"},
			Key:      []rgw.FilterRule{{Name: "prefix", Value: "<a&b>"}},
			Metadata: []rgw.FilterRule{{Name: "x-amz-meta-color", Value: "blue"}},
			Tags:     []rgw.FilterRule{{Name: "project", Value: "brown"}},
		}})
		isQuiet(w)

		notification.edit(func(n *cephv1.CephBucketNotification) { n.Spec.Events = []string{"s3:ObjectRestore:*"} })
		notification.await(notify.ReasonRefused, "ObjectBucketClaim data", "InvalidArgument")
		expect(w, "after a refused edit", sent(w, "data"), []string{"new>second"})
		notification.edit(func(n *cephv1.CephBucketNotification) { n.Spec = cephv1.BucketNotificationSpec{Topic: "first"} })
		notification.await(pass.ReasonSettled, "topic first")
		editStore(w, func(s *rgwtest.State) { s.Buckets["data"].Notifications = nil })
		w.Sleep(11 * time.Minute)
		expect(w, "after it was removed by hand", sent(w, "data"), []string{"new>first"})
		ask(claim)
		expect(w, "without the label", sent(w, "data"), nil)

		ask(claim, "new")
		addNotification(w, "data", "mine", "first")
		first.delete()
		first.await(storage.ReasonHasDependents, "the buckets data send to it")
		expect(w, "while its topic goes", sent(w, "data"), []string{"mine>first"})
		first.annotate("rook.io/force-deletion")
		first.gone()

		notification.edit(func(n *cephv1.CephBucketNotification) { n.Spec.Topic = "second" })
		notification.await(pass.ReasonSettled, "claim data")
		claim.remove()
		expect(w, "on a retained bucket", sent(w, "data"), []string{"mine>first"})
		addNotification(w, "data", "late", "second")
		second.delete()
		second.await(storage.ReasonHasDependents, "the buckets data send to it")
	})
}

func TestNoTenantReachesAnothersTopicOrBucket(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		connect(w, nil)
		createStore(w, func(s *cephv1.ObjectStoreSpec) { s.AllowUsersInNamespaces = []string{"*"} }).ready()
		addClass(w, "delete", corev1.PersistentVolumeReclaimDelete, "")
		addClass(w, "lend", corev1.PersistentVolumeReclaimDelete, "ours")
		topic := createTopic(w, "app", "events").ready()
		createNotification(w, "app", "new", "events")
		ours := createClaim(w, "app", "data", claimSpec{StorageClassName: "delete", BucketName: "ours"}).ready()
		ask(ours, "new")

		rival := createTopic(w, "other", "events")
		rival.await(storage.ReasonNameTaken, "namespace app")
		theirs := createClaim(w, "other", "data", claimSpec{StorageClassName: "delete", BucketName: "theirs"}).ready()
		createNotification(w, "other", "new", "events").await(notify.ReasonWaitingForTopic)
		ask(theirs, "new")
		rival.remove()
		expect(w, "the other's notifications", sent(w, "theirs"), nil)
		expect(w, "the receiver", topicNamed(w, "events").Attributes["push-endpoint"], "http://app.invalid/hook")

		createTopic(w, "other", "spy").ready()
		spy := createNotification(w, "other", "spy", "spy")
		ask(createClaim(w, "other", "lent", claimSpec{StorageClassName: "lend"}).ready(), "spy")
		spy.await(notify.ReasonRefused, "only lent")
		expect(w, "notifications of the lent bucket", sent(w, "ours"), []string{"new>events"})

		createUser(w, "app", "friend").ready()
		createUser(w, "other", "stranger").ready()
		admitted := func() []string {
			w.Sleep(5 * time.Second)
			return slices.DeleteFunc([]string{claimUser(ours), claimUser(theirs), "friend", "stranger"}, func(uid string) bool {
				return !topicNamed(w, "events").Admits(uid)
			})
		}
		expect(w, "who may publish", admitted(), []string{claimUser(ours), "friend"})
		topic.edit(func(t *cephv1.CephBucketTopic) {
			t.Annotations = map[string]string{validation.PublishersAnnotation: "stranger"}
		})
		expect(w, "who may publish", admitted(), []string{claimUser(ours), "friend", "stranger"})
	})
}

func TestTopicsAndNotificationsThatExistAreAdopted(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		withBuckets(w)
		claim := createClaim(w, "app", "data", claimSpec{StorageClassName: "delete", BucketName: "data"}).ready()
		w.Operator.Stop()
		editStore(w, func(s *rgwtest.State) {
			for name, owner := range map[string]string{"rooks": rgwzone.AdminUser, "admins": rgwzone.AdminUser, "users": "somebody"} {
				s.Topics[name] = &rgwtest.Topic{Owner: owner, Attributes: map[string]string{
					"push-endpoint": "http://app.invalid/hook", "ca-location": "/ca", "max_retries": "3",
				}}
			}
		})
		addNotification(w, "data", "old", "rooks")
		addNotification(w, "data", "taken", "users")
		// Rook let both have the topic, and the later one had it last.
		loser, winner := createTopic(w, "aaa", "rooks"), createTopic(w, "app", "rooks")
		for _, h := range []handle[*cephv1.CephBucketTopic]{loser, winner} {
			sim.Must(h.resource.PatchStatus(w.Ctx, h.get(), func(t *cephv1.CephBucketTopic) {
				t.Status.Phase, t.Status.ARN = cephv1.PhaseReady, rgwtest.TopicARN("rooks")
			}))
		}
		old, taken := createNotification(w, "app", "old", "rooks"), createNotification(w, "app", "taken", "rooks")
		ask(claim, "old", "taken")
		w.Operator.Start()
		old.await(pass.ReasonSettled, "claim data")
		taken.await(notify.ReasonRefused, "corvid did not make")
		loser.await(storage.ReasonNameTaken, "namespace app")
		loser.remove()
		taken.remove()
		expect(w, "notifications", sent(w, "data"), []string{"old>rooks", "taken>users"})
		kept := topicNamed(w, "rooks").Attributes
		expect(w, "what was set by hand", []string{kept["ca-location"], kept["max_retries"]}, []string{"/ca", "3"})
		if slices.ContainsFunc(inStore(w, func(s *rgwtest.State) []string { return slices.Clone(s.Log) }),
			func(line string) bool { return strings.HasPrefix(line, "DELETE") }) {
			w.T.Error("something was removed on the way")
		}

		for namespace, name := range map[string]string{"app": "admins", sim.Namespace: "users"} {
			refused := createTopic(w, namespace, name)
			refused.await(storage.ReasonNameTaken)
			refused.remove()
		}
		createTopic(w, sim.Namespace, "admins").ready()
		expect(w, "topics", topics(w), []string{"admins", "rooks", "users"})

		w.Operator.Stop()
		sim.Must(winner.resource.PatchStatus(w.Ctx, winner.get(),
			func(t *cephv1.CephBucketTopic) { t.Status = cephv1.BucketTopicStatus{} }))
		w.Operator.Start()
		expect(w, "the ARN after a restore", winner.ready().get().Status.ARN, rgwtest.TopicARN("rooks"))
	})
}

func TestBrokerLoginsStaySecret(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		withBuckets(w)
		ref := func(name string) *corev1.SecretKeySelector {
			return &corev1.SecretKeySelector{LocalObjectReference: corev1.LocalObjectReference{Name: name}, Key: "value"}
		}
		kafka := createTopic(w, "app", "kafka", func(s *cephv1.BucketTopicSpec) {
			s.OpaqueData, s.Persistent = "wait... & see.", true
			s.Endpoint = cephv1.TopicEndpointSpec{Kafka: &cephv1.KafkaEndpointSpec{
				URI: "kafka://broker", UseSSL: true, UserSecretRef: ref("user"), PasswordSecretRef: ref("password"),
			}}
		})
		kafka.await(objectstore.ReasonSecretMissing, "Secret user")
		putSecret(w, "app", "user", "value", "me")
		putSecret(w, "app", "password", "value", "hunter\n")
		kafka.await(storage.ReasonInvalidSpec, "line break")
		putSecret(w, "app", "password", "value", "hunter &@..")
		kafka.await(notify.ReasonNeedsTLS, "securePort")
		editStore(w, func(s *rgwtest.State) { s.Cleartext = true })
		kafka.await(pass.ReasonSettled, "kafka://broker, which does not answer")
		expect(w, "the warning", kafka.get().Status.Warnings[0].Reason, string(notify.ReasonSilent))
		have := maps.Clone(topicNamed(w, "kafka").Attributes)
		delete(have, "Policy")
		expect(w, "attributes", have, map[string]string{
			"push-endpoint": "kafka://broker", "user-name": "me", "password": "hunter%20%26%40..", "use-ssl": "true", "verify-ssl": "true",
			"mechanism": "PLAIN", "kafka-ack-level": "broker", "persistent": "true", "OpaqueData": "wait... & see.",
			"corvid-namespace": "app",
		})

		amqp := createTopic(w, "app", "amqp", func(s *cephv1.BucketTopicSpec) {
			s.Endpoint = cephv1.TopicEndpointSpec{AMQP: &cephv1.AMQPEndpointSpec{
				URI: "amqp://me:hunter0@rabbit.invalid/v", Exchange: "x", AckLevel: "routeable", PasswordSecretRef: ref("password"),
			}}
		}).ready()
		w.Listen("broker." + sim.Namespace + ".svc:9092")
		putSecret(w, "app", "password", "value", "hunter/2")
		w.Sleep(70 * time.Second)
		have = topicNamed(w, "amqp").Attributes
		expect(w, "after a new password", []string{have["push-endpoint"], have["amqp-ack-level"]},
			[]string{"amqp://me:hunter%2F2@rabbit.invalid/v", "routable"})
		expect(w, "warnings once the broker answers", kafka.get().Status.Warnings, nil)
		isQuiet(w)

		events := sim.Must(w.Kube.Core.CoreV1().Events("app").List(w.Ctx, metav1.ListOptions{}))
		shown := string(sim.Must(json.Marshal(events))) + string(sim.Must(json.Marshal([]cephv1.BucketTopicStatus{
			kafka.get().Status, amqp.get().Status,
		}))) + inStore(w, func(s *rgwtest.State) string { return strings.Join(s.Log, "\n") })
		if strings.Contains(shown, "hunter") || len(events.Items) == 0 {
			w.T.Errorf("a password is in status, an Event or a URL, or there was no Event: %s", shown)
		}
	})
}
