package e2e

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	signer "github.com/aws/aws-sdk-go-v2/aws/signer/v4"
	"github.com/minio/minio-go/v7"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/e2e/harness"
)

// notifyRig has the store "objects", and in it the claim "photos" with a bucket of that name.
type notifyRig struct {
	storageRig
	web        *bucketEvents
	webAddress string
	rabbit     *labRabbit
}

const (
	notifyGateway = "rook-ceph-rgw-objects.svc:80"
	topicARN      = "arn:aws:sns:objects::"
	photosClaim   = "objectbucketclaims/photos"
)

func newNotifyRig(t *testing.T, release string) notifyRig {
	lab := harness.New(t, harness.Options{ExtraNamespaces: []string{"team"}, Budget: 20 * time.Minute})
	c := lab.Cluster(harness.Small)
	c.Spec.CephVersion.Image = lab.CephImage(release)
	c.Spec.CephConfig["global"]["osd_pool_default_pg_autoscale_mode"], c.Spec.CephConfig["global"]["osd_pool_default_pg_num"] = "off", "8"
	c.Create()
	r := notifyRig{storageRig{lab, c}, &bucketEvents{}, fmt.Sprint(receiverHost, ":", unusedPort(lab, receiverHost)), startLabRabbit(lab)}
	r.web.serveHTTP(lab, r.webAddress)
	c.WaitReady()
	r.Apply(`
apiVersion: ceph.rook.io/v1
kind: CephObjectStore
metadata: {name: objects}
spec:
  metadataPool: {replicated: {size: 1}}
  dataPool: {replicated: {size: 1}}
  gateway: {port: 80, rgwConfig: {rgw_thread_pool_size: "32"}}`)
	r.bucketClass("retain", "Retain", "")
	r.ready("cephobjectstores/objects", r.claim("photos", "retain", "bucketName: photos"))
	return r
}

// TestNotificationsAndAccounts has a real gateway send events to a web server and to RabbitMQ, and serve an account.
func TestNotificationsAndAccounts(t *testing.T) {
	r := newNotifyRig(t, "20")
	r.Step("an account's root user makes a user who can use a bucket", r.accountAndIAM)
	r.Step("a restored account is found again", r.restoredAccount)
	r.Step("an account is deleted only when empty, or by force", r.deletedAccount)
	r.Step("events pass the filters to a web server", r.toTheWeb)
	r.Step("no tenant reaches another's topic", r.otherTenant)
	r.Step("a persistent topic waits for its receiver", r.lateReceiver)
	r.Step("events reach RabbitMQ", r.toRabbit)
	r.Step("only corvid's notifications are taken off", r.takenOff)
}

// TestCeph18Notifications is for the release that copies a topic into each notification, and has no accounts.
func TestCeph18Notifications(t *testing.T) {
	r := newNotifyRig(t, "18")
	r.Step("an account is refused", func() {
		r.Apply(teamAccount)
		r.await("cephobjectstoreaccounts/team", "AccountsUnavailable", "need Ceph 19")
		r.delete("cephobjectstoreaccounts/team")
		r.gone("cephobjectstoreaccounts/team")
	})
	r.Step("events pass the filters to a web server", r.toTheWeb)
	r.Step("events reach RabbitMQ", r.toRabbit)
	r.Step("only corvid's notifications are taken off", r.takenOff)
}

func (r notifyRig) topicManifest(name, spec string) string {
	return fmt.Sprintf(`
apiVersion: ceph.rook.io/v1
kind: CephBucketTopic
metadata: {name: %s}
spec: {objectStoreName: objects, objectStoreNamespace: %s, %s}`, name, r.Namespace, spec)
}

func (r notifyRig) topic(name, spec string) string {
	r.Apply(r.topicManifest(name, spec))
	return "cephbuckettopics/" + name
}

// notify returns once the claim's bucket has the notification.
func (r notifyRig) notify(name, spec string) {
	r.T.Helper()
	r.Apply(fmt.Sprintf("{apiVersion: ceph.rook.io/v1, kind: CephBucketNotification, metadata: {name: %s}, spec: {%s}}", name, spec))
	r.Kubectl("label", "--overwrite", photosClaim, "bucket-notification-"+name+"="+name)
	r.await("cephbucketnotifications/"+name, "Settled", "claim photos")
}

func (r notifyRig) keyIn(secret, access, key string) aws.Credentials {
	return aws.Credentials{AccessKeyID: r.secret(secret, access), SecretAccessKey: r.secret(secret, key)}
}

func (r notifyRig) claimKey() aws.Credentials {
	return r.keyIn("photos", "AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY")
}

func (r notifyRig) as(key aws.Credentials) *minio.Client {
	return r.s3(notifyGateway, key.AccessKeyID, key.SecretAccessKey, nil)
}

func (r notifyRig) upload(object string, options minio.PutObjectOptions) {
	r.T.Helper()
	_, err := r.as(r.claimKey()).PutObject(r.Ctx, "photos", object, strings.NewReader("x"), 1, options)
	r.Must(err)
}

// call signs a request to the gateway's plain port, and returns the reply's body.
func (r notifyRig) call(key aws.Credentials, method, target, body string) string {
	r.T.Helper()
	service, err := r.Kube.CoreV1().Services(r.Namespace).Get(r.Ctx, "rook-ceph-rgw-objects", metav1.GetOptions{})
	r.Must(err)
	ctx, cancel := context.WithTimeout(r.Ctx, time.Minute)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, method, "http://"+service.Spec.ClusterIP+target, strings.NewReader(body))
	r.Must(err)
	digest := fmt.Sprintf("%x", sha256.Sum256([]byte(body)))
	request.Header.Set("X-Amz-Content-Sha256", digest)
	r.Must(signer.NewSigner().SignHTTP(ctx, key, request, digest, "s3", "default", time.Now()))
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
	r.Must(err)
	reply, err := io.ReadAll(response.Body)
	r.Must(err)
	r.Must(response.Body.Close())
	return string(reply)
}

// xmlValues returns the text of each element of this name.
func xmlValues(document, element string) (values []string) {
	for _, match := range regexp.MustCompile("<"+element+">([^<]*)<").FindAllStringSubmatch(document, -1) {
		values = append(values, match[1])
	}
	slices.Sort(values)
	return values
}

// byHand puts a notification as an application would, and returns the code of a refusal.
func (r notifyRig) byHand(key aws.Credentials, bucket, id, topic string) string {
	body := "<NotificationConfiguration><TopicConfiguration><Id>" + id + "</Id><Topic>" + topicARN + topic + "</Topic>" +
		"<Event>s3:ObjectRemoved:*</Event></TopicConfiguration></NotificationConfiguration>"
	return strings.Join(xmlValues(r.call(key, http.MethodPut, "/"+bucket+"?notification=", body), "Code"), "")
}

func (r notifyRig) hasNotifications(want ...string) {
	r.T.Helper()
	r.Eventually(fmt.Sprint("the bucket has the notifications ", want), time.Minute, func() error {
		if got := xmlValues(r.call(r.claimKey(), http.MethodGet, "/photos?notification=", ""), "Id"); !slices.Equal(got, want) {
			return fmt.Errorf("it has %v", got)
		}
		return nil
	})
}

func (r notifyRig) toTheWeb() {
	endpoint := fmt.Sprintf(`endpoint: {http: {uri: "http://%s/hook?a=1&b=2"`, r.webAddress)
	// Rook, or an admin, has been here.
	operator := r.keyIn("corvid-rgw-admin-objects", "accessKey", "secretKey")
	r.call(operator, http.MethodPost, "/",
		"Action=CreateTopic&Name=web&ca-location=/by/hand&max_retries=77&push-endpoint=http://"+r.webAddress)
	r.expect("a notification from before", r.byHand(r.claimKey(), "photos", "blue", "web"), "")
	r.ready(r.topic("web", `opaqueData: "so & so...", `+endpoint+"}}"))
	r.notify("blue", `topic: web, events: ["s3:ObjectCreated:Put"], filter: {
  keyFilters: [{name: prefix, value: "a&b/"}, {name: suffix, value: .png}, {name: regex, value: '[^0-9]+'}],
  metadataFilters: [{name: Color, value: blue}], tagFilters: [{name: project, value: sky}]}`)
	upload := func(object, color, project string) {
		r.upload(object, minio.PutObjectOptions{
			UserMetadata: map[string]string{"color": color}, UserTags: map[string]string{"project": project},
		})
	}
	for _, heldBack := range [][3]string{
		{"c/prefix.png", "blue", "sky"}, {"a&b/suffix.jpg", "blue", "sky"}, {"a&b/regex1.png", "blue", "sky"},
		{"a&b/metadata.png", "red", "sky"}, {"a&b/tag.png", "blue", "sea"},
	} {
		upload(heldBack[0], heldBack[1], heldBack[2])
	}
	upload("a&b/good.png", "blue", "sky")
	r.Must(r.as(r.claimKey()).RemoveObject(r.Ctx, "photos", "a&b/good.png", minio.RemoveObjectOptions{}))
	r.web.expect(r.Lab, "blue a&b/good.png so & so...")

	r.topic("web", "opaqueData: edited, "+endpoint+", sendCloudEvents: true}}")
	r.ready("cephbuckettopics/web")
	r.notify("blue", "topic: web")
	r.upload("any", minio.PutObjectOptions{})
	r.web.expect(r.Lab, "blue any edited1.0")
	r.expect("the ARN", r.Kubectl("get", "cephbuckettopics/web", "-o", "jsonpath={.status.ARN}"), topicARN+"web")
	kept := r.call(operator, http.MethodPost, "/", "Action=GetTopic&TopicArn="+topicARN+"web")
	if !strings.Contains(kept, "ca-location=/by/hand") || !regexp.MustCompile(`<MaxRetries>77<|max_retries=77`).MatchString(kept) {
		r.T.Errorf("what was set by hand is lost: %s", kept)
	}

	// The gateway's form of a notification is recognised as the one that was put.
	writes := func() int {
		log := r.Kubectl("logs", "deployment/rook-ceph-rgw-objects-a", "-c", "rgw")
		return strings.Count(log, `"PUT /photos?notification`)
	}
	before := writes()
	r.Kubectl("annotate", photosClaim, "look=again")
	r.Consistently("no notification is put again", 5*time.Second, func() error {
		if now := writes(); now != before || now == 0 {
			return fmt.Errorf("the gateway has logged %d writes, after %d", now, before)
		}
		return nil
	})
}

func (r notifyRig) otherTenant() {
	team := r.Namespace + "-team"
	command := r.KubectlCommand("apply", "-n", team, "-f", "-")
	command.Stdin = strings.NewReader(r.topicManifest("web", fmt.Sprintf(`endpoint: {http: {uri: "http://%s/theirs"}}`, r.webAddress)) + `
---
apiVersion: objectbucket.io/v1alpha1
kind: ObjectBucketClaim
metadata: {name: theirs}
spec: {bucketName: theirs, storageClassName: ` + r.Namespace + "-retain}")
	r.Output(command)
	r.awaitIn(team, "cephbuckettopics/web", "NameTaken", "belongs to namespace "+r.Namespace)
	r.awaitIn(team, "objectbucketclaims/theirs", "Settled", "")
	secret, err := r.Kube.CoreV1().Secrets(team).Get(r.Ctx, "theirs", metav1.GetOptions{})
	r.Must(err)
	theirs := aws.Credentials{
		AccessKeyID: string(secret.Data["AWS_ACCESS_KEY_ID"]), SecretAccessKey: string(secret.Data["AWS_SECRET_ACCESS_KEY"]),
	}
	r.expect("another tenant's notification for the topic", r.byHand(theirs, "theirs", "x", "web"), "AccessDenied")
	r.Kubectl("annotate", "cephbuckettopics/web", "corvid/publishers=*")
	r.Eventually("the annotation lets anybody in", time.Minute, func() error {
		if code := r.byHand(theirs, "theirs", "x", "web"); code != "" {
			return fmt.Errorf("the gateway says %s", code)
		}
		return nil
	})
	r.call(theirs, http.MethodDelete, "/theirs?notification=x", "")
	r.Kubectl("delete", "-n", team, "cephbuckettopics/web", "--timeout=1m")

	r.call(theirs, http.MethodPost, "/", "Action=CreateTopic&Name=own")
	r.await(r.topic("own", fmt.Sprintf(`endpoint: {http: {uri: "http://%s"}}`, r.webAddress)), "NameTaken", "another user")
	r.delete("cephbuckettopics/own")
	r.gone("cephbuckettopics/own")
	r.expect("the tenant's own topic", fmt.Sprint(xmlValues(r.call(theirs, http.MethodPost, "/", "Action=ListTopics"), "Name")), "[own]")
}

func (r notifyRig) lateReceiver() {
	late, address := &bucketEvents{}, fmt.Sprint(receiverHost, ":", unusedPort(r.Lab, receiverHost))
	endpoint := fmt.Sprintf(`endpoint: {http: {uri: "http://%s"}}`, address)
	topic := r.topic("late", "persistent: true, "+endpoint)
	r.await(topic, "Settled", address+", which does not answer")
	r.notify("blue", "topic: late")
	r.hasNotifications("blue")
	r.upload("queued", minio.PutObjectOptions{})
	r.await(r.topic("late", "opaqueData: edited, persistent: true, "+endpoint), "Settled", "does not answer")
	late.serveHTTP(r.Lab, address)
	late.expect(r.Lab, "blue queued edited")
	r.ready(r.topic("late", endpoint))
	queues := func() string { return r.c.Tool("rados", "-p", "objects.rgw.log", "-N", "notif", "ls") }
	before := queues()
	r.delete(topic)
	r.gone(topic)
	r.hasNotifications()
	if after := queues(); !strings.Contains(before, ":late") || strings.Contains(after, ":late") {
		r.T.Errorf("the queue of a topic that was once persistent did not go with it: %q, then %q", before, after)
	}
}

func (r notifyRig) toRabbit() {
	r.rabbit.consume(r.Lab, "buckets", "rabbit")
	r.Apply(fmt.Sprintf("{apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {user: ceph, password: %q}}",
		r.rabbit.password))
	const login = "userSecretRef: {name: login, key: user}, passwordSecretRef: {name: login, key: password}"
	topic := r.topic("rabbit", fmt.Sprintf(`endpoint: {amqp: {uri: "amqp://%s", exchange: buckets, %s}}`, r.rabbit.address, login))
	r.await(topic, "GatewayNeedsTLS", "securePort")
	r.createCertificate("gateway-tls")
	r.Kubectl("patch", "cephobjectstores/objects", "--type=merge", "-p",
		`{"spec": {"gateway": {"securePort": 443, "sslCertificateRef": "gateway-tls"}}}`)
	r.ready("cephobjectstores/objects", topic)
	r.Kubectl("rollout", "status", "deployment/rook-ceph-rgw-objects-a", "--timeout=2m")
	r.notify("logs", "topic: rabbit, filter: {keyFilters: [{name: suffix, value: .log}]}")
	r.upload("held-back.txt", minio.PutObjectOptions{})
	r.upload("today.log", minio.PutObjectOptions{})
	r.rabbit.expect(r.Lab, "logs today.log ")

	// The lab's gateway is built without Kafka, and only stores such a topic.
	kafka := r.topic("kafka", fmt.Sprintf(`endpoint: {kafka: {uri: "kafka://me:hunter2@%s", useSSL: true}}`, r.webAddress))
	r.ready(kafka)
	for what, text := range map[string]string{
		"the operator's log": r.OperatorLog(), "the gateway's log": r.Kubectl("logs", "deployment/rook-ceph-rgw-objects-a", "-c", "rgw"),
		"Events": r.Kubectl("get", "events", "-o", "yaml"), "ObjectBuckets": r.Kubectl("get", "objectbuckets", "-o", "yaml"),
		"status": r.Kubectl("get", "cephbuckettopics,cephbucketnotifications,objectbucketclaims", "-o", "jsonpath={.items[*].status}"),
	} {
		if strings.Contains(text, "hunter") || text == "" {
			r.T.Errorf("a password is in %s, or there is nothing to search", what)
		}
	}
	r.delete(kafka, topic)
	r.gone(kafka, topic)
	r.Kubectl("label", photosClaim, "bucket-notification-logs-")
}

func (r notifyRig) takenOff() {
	r.notify("blue", "topic: web")
	r.expect("the claim's own notification", r.byHand(r.claimKey(), "photos", "mine", "web"), "")
	r.notify("more", `topic: web, events: ["s3:ObjectLifecycle:Expiration:AbortMultipartUpload"]`)
	r.hasNotifications("blue", "mine", "more")
	r.Kubectl("label", photosClaim, "bucket-notification-more-")
	r.hasNotifications("blue", "mine")

	r.delete(photosClaim)
	r.gone(photosClaim)
	r.ready(r.claim("photos", "retain", "bucketName: photos"))
	r.hasNotifications("mine")
	r.notify("blue", "topic: web")
	r.delete("cephbucketnotifications/blue", "cephbuckettopics/web")
	r.gone("cephbucketnotifications/blue")
	r.await("cephbuckettopics/web", "ObjectHasDependents", "the buckets photos send to it")
	r.hasNotifications("mine")
	r.call(r.claimKey(), http.MethodDelete, "/photos?notification=mine", "")
	r.gone("cephbuckettopics/web")
}
