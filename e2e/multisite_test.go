package e2e

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/corvid-operator/corvid/e2e/harness"
	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

// The Service stands for an ingress: the lab has no DNS by which one site could find the other's own.
const zoneFront = `
apiVersion: v1
kind: Service
metadata: {name: front}
spec: {selector: {rook_object_store: objects}, ports: [{port: 80, targetPort: 8080}]}
`

const zoneSiteManifest = `
apiVersion: ceph.rook.io/v1
kind: CephObjectRealm
metadata: {name: %[1]s}
spec: {%[4]s}
---
apiVersion: ceph.rook.io/v1
kind: CephObjectZoneGroup
metadata: {name: %[2]s}
spec: {realm: %[1]s}
---
apiVersion: ceph.rook.io/v1
kind: CephObjectZone
metadata: {name: %[3]s}
spec: {zoneGroup: %[2]s, %[5]s}
`

const zonePoolsOfOne = "metadataPool: {replicated: {size: 1}}, dataPool: {replicated: {size: 1}}"

// zoneSite is one of two clusters, with a zone of its name in the realm earth.
type zoneSite struct {
	*harness.Cluster
	lab  *harness.Lab
	name string
}

func newZoneSite(lab *harness.Lab, name, suffix string) zoneSite {
	c := lab.Cluster(harness.Small)
	c.Namespace += suffix
	c.Spec.Monitoring.MetricsDisabled = true
	for option, value := range map[string]string{
		"osd_pool_default_pg_autoscale_mode": "off", "osd_pool_default_pg_num": "8", "rgw_thread_pool_size": "32",
		"rgw_data_log_num_shards": "8", "rgw_md_log_max_shards": "8", "rgw_data_log_window": "3",
		"rgw_data_sync_poll_interval": "3", "rgw_meta_sync_poll_interval": "3",
	} {
		c.Spec.CephConfig["global"][option] = value
	}
	c.Create()
	s := zoneSite{c, lab, name}
	s.apply(zoneFront)
	return s
}

func (s zoneSite) kubectl(args ...string) string {
	return s.lab.Kubectl(append([]string{"--namespace", s.Namespace}, args...)...)
}

func (s zoneSite) apply(manifest string) {
	cmd := s.lab.KubectlCommand("--namespace", s.Namespace, "apply", "-f", "-")
	cmd.Stdin = strings.NewReader("---\n" + manifest) // kubectl takes what starts with a brace for JSON
	s.lab.Output(cmd)
}

func (s zoneSite) create(kind, name, spec string) {
	s.apply(fmt.Sprintf("{apiVersion: ceph.rook.io/v1, kind: %s, metadata: {name: %s}, spec: {%s}}", kind, name, spec))
}

func (s zoneSite) patch(resource, spec string) {
	s.kubectl("patch", resource, "--type=merge", "-p", `{"spec":`+spec+`}`)
}

func (s zoneSite) address(service string) string {
	svc, err := s.lab.Kube.CoreV1().Services(s.Namespace).Get(s.lab.Ctx, service, metav1.GetOptions{})
	s.lab.Must(err)
	return svc.Spec.ClusterIP + ":80"
}

func (s zoneSite) join(realmSpec, pools string) {
	s.apply(fmt.Sprintf(zoneSiteManifest, "earth", "europe", s.name, realmSpec,
		pools+`, customEndpoints: ["http://`+s.address("front")+`"]`))
}

// awaitStatus waits until the status of "plural/name" speaks of its spec, and passes the check.
func (s zoneSite) awaitStatus(resource, what string, holds func(cephv1.ObjectZoneStatus) bool) {
	s.lab.T.Helper()
	plural, name, _ := strings.Cut(resource, "/")
	s.lab.Eventually(s.name+": "+resource+" "+what, 4*time.Minute, func() error {
		raw, err := s.lab.Dynamic.Resource(storageResource(plural)).Namespace(s.Namespace).Get(s.lab.Ctx, name, metav1.GetOptions{})
		if err != nil {
			return err
		}
		var status cephv1.ObjectZoneStatus
		text, err := json.Marshal(raw.Object["status"])
		s.lab.Must(err)
		s.lab.Must(json.Unmarshal(text, &status))
		if ready := cephv1.FindCondition(status.Conditions, cephv1.ConditionReady); ready == nil ||
			ready.ObservedGeneration != raw.GetGeneration() || !holds(status) {
			return fmt.Errorf("it says %q, with %+v and %+v", status.Message, status.Warnings, status.Sync)
		}
		return nil
	})
}

func (s zoneSite) await(resource, reason, says string) {
	s.lab.T.Helper()
	s.awaitStatus(resource, "gives "+reason+" "+says, func(status cephv1.ObjectZoneStatus) bool {
		ready := cephv1.FindCondition(status.Conditions, cephv1.ConditionReady)
		return ready.Reason == reason && strings.Contains(ready.Message, says)
	})
}

func (s zoneSite) awaitSync(want string) {
	s.lab.T.Helper()
	s.awaitStatus("cephobjectzones/"+s.name, "has "+want, func(status cephv1.ObjectZoneStatus) bool {
		var states []string
		for _, log := range status.Sync {
			states = append(states, fmt.Sprint(log.Source, " ", log.Log, " ", log.State))
		}
		return strings.Join(states, ", ") == want
	})
}

func (s zoneSite) zone() cephv1.ObjectZoneStatus {
	zone, err := s.lab.Corvid.CephV1().CephObjectZones(s.Namespace).Get(s.lab.Ctx, s.name, metav1.GetOptions{})
	s.lab.Must(err)
	return zone.Status
}

func (s zoneSite) remove(resources ...string) {
	s.kubectl(append([]string{"delete", "--timeout=3m"}, resources...)...)
}

func (s zoneSite) secret(name, key string) string {
	secret, err := s.lab.Kube.CoreV1().Secrets(s.Namespace).Get(s.lab.Ctx, name, metav1.GetOptions{})
	s.lab.Must(err)
	return string(secret.Data[key])
}

func (s zoneSite) setRealmKey(access, secret string) {
	s.apply(fmt.Sprintf("{apiVersion: v1, kind: Secret, metadata: {name: earth-keys}, stringData: {access-key: %q, secret-key: %q}}",
		access, secret))
}

func (s zoneSite) admin(args ...string) string {
	return s.Tool("radosgw-admin", append(args, "--rgw-realm=earth", "--rgw-zonegroup=europe", "--rgw-zone="+s.name)...)
}

func (s zoneSite) epoch() string {
	var period struct {
		ID    string
		Epoch int
	}
	s.lab.Must(json.Unmarshal([]byte(s.admin("period", "get")), &period))
	return fmt.Sprint(period)
}

func (s zoneSite) gateways(store string) (names []string) {
	for _, pod := range s.Pods("app=rook-ceph-rgw,rook_object_store=" + store) {
		names = append(names, pod.Name)
	}
	return names
}

// zoneClient is one user at one site.
type zoneClient struct {
	*minio.Client
	site zoneSite
}

func (s zoneSite) client(store, access, secret string) zoneClient {
	client, err := minio.New(s.address("rook-ceph-rgw-"+store), &minio.Options{Creds: credentials.NewStaticV4(access, secret, "")})
	s.lab.Must(err)
	return zoneClient{client, s}
}

func (c zoneClient) put(bucket, name string) {
	text := "the text of " + name
	c.site.lab.Eventually(c.site.name+" takes "+name, time.Minute, func() error {
		_, err := c.PutObject(c.site.lab.Ctx, bucket, name, strings.NewReader(text), int64(len(text)), minio.PutObjectOptions{})
		return err
	})
}

func (c zoneClient) read(bucket, name string) error {
	object, err := c.GetObject(c.site.lab.Ctx, bucket, name, minio.GetObjectOptions{})
	if err != nil {
		return err
	}
	text, err := io.ReadAll(object)
	if err == nil && string(text) != "the text of "+name {
		err = fmt.Errorf("%s holds %q", name, text)
	}
	return err
}

func (c zoneClient) awaitObject(bucket, name string) {
	c.site.lab.T.Helper()
	c.site.lab.Eventually(c.site.name+" has "+name, 3*time.Minute, func() error { return c.read(bucket, name) })
}

// zonePair is the two sites, with the user alice at each.
type zonePair struct {
	*harness.Lab
	east, west     zoneSite
	atEast, atWest zoneClient
}

const (
	eastCaughtUp = "west data CaughtUp"
	westCaughtUp = "east metadata CaughtUp, east data CaughtUp"
	zoneStore    = "cephobjectstores/objects"
)

func TestMultisite(t *testing.T) {
	lab := harness.New(t, harness.Options{ExtraNamespaces: []string{"b"}, Budget: 25 * time.Minute})
	p := &zonePair{Lab: lab, east: newZoneSite(lab, "east", ""), west: newZoneSite(lab, "west", "-b")}
	if !lab.Step("join", p.join) || !lab.Step("copy both ways", p.copyBothWays) {
		return
	}
	lab.Step("claim in the second zone", p.claim)
	lab.Step("account and topic in the second zone", p.accountAndTopic)
	lab.Step("take over", p.takeOver)
	lab.Step("fall behind", p.fallBehind)
	if lab.Step("be cut off and catch up", p.catchUp) {
		lab.Step("fail over and retire", p.retire)
	}
	lab.Step("hand over a store's own zone", p.convert)
}

// join gives the second zone shared pools, so that both kinds of layout are seen to copy.
func (p *zonePair) join() {
	p.east.WaitReady()
	p.east.join("", zonePoolsOfOne)
	p.east.create("CephObjectStore", "objects", "zone: {name: east}, gateway: {port: 80}")
	p.west.WaitReady()
	p.west.create("CephBlockPool", "shared", "replicated: {size: 1}, application: rgw")
	p.west.setRealmKey("WRONG", "wrong")
	p.west.join(`pull: {endpoint: "http://`+p.east.address("front")+`"}`, "sharedPools: {metadataPoolName: shared, dataPoolName: shared}")
	p.west.create("CephObjectStore", "objects", "zone: {name: west}, gateway: {port: 80}")
	p.east.await(zoneStore, "Settled", "")
	p.west.await("cephobjectrealms/earth", "RealmKeyRefused", "copy Secret earth-keys")
	p.west.setRealmKey(p.east.secret("earth-keys", "access-key"), p.east.secret("earth-keys", "secret-key"))
	p.west.await("cephobjectzones/west", "Settled", "master zone is east")
	p.west.await(zoneStore, "Settled", "")
}

func (p *zonePair) copyBothWays() {
	const secret = "rook-ceph-object-user-objects-alice"
	p.west.create("CephObjectStoreUser", "alice", "store: objects, quotas: {maxObjects: 4321}")
	p.west.await("cephobjectstoreusers/alice", "Settled", "")
	access, key := p.west.secret(secret, "AccessKey"), p.west.secret(secret, "SecretKey")
	p.atEast, p.atWest = p.east.client("objects", access, key), p.west.client("objects", access, key)
	p.Must(p.atWest.MakeBucket(p.Ctx, "notes", minio.MakeBucketOptions{}))
	if !strings.Contains(p.east.admin("user", "info", "--uid=alice"), `"max_objects": 4321`) {
		p.T.Error("the quota of a user of the second zone is not at the master")
	}
	p.atEast.put("notes", "eastern")
	p.atWest.put("notes", "western")
	p.atWest.awaitObject("notes", "eastern")
	p.atEast.awaitObject("notes", "western")
	p.west.awaitSync(westCaughtUp)
	p.east.awaitSync(eastCaughtUp)
	p.Logf("%s", p.west.kubectl("get", "cephobjectzones"))
}

func (p *zonePair) claim() {
	p.west.apply(fmt.Sprintf(`
{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: %[1]s},
  provisioner: %[1]s.ceph.rook.io/bucket, parameters: {objectStoreName: objects}}
---
{apiVersion: objectbucket.io/v1alpha1, kind: ObjectBucketClaim, metadata: {name: photos},
  spec: {storageClassName: %[1]s, bucketName: photos}}`,
		p.west.Namespace))
	p.west.await("objectbucketclaims/photos", "Settled", "")
	access, key := p.west.secret("photos", "AWS_ACCESS_KEY_ID"), p.west.secret("photos", "AWS_SECRET_ACCESS_KEY")
	atEast, atWest := p.east.client("objects", access, key), p.west.client("objects", access, key)
	atWest.put("photos", "cat")
	atEast.awaitObject("photos", "cat")
	p.west.remove("objectbucketclaims/photos")
	for _, client := range []zoneClient{atEast, atWest} {
		p.Eventually(client.site.name+" has neither the claim's key nor its bucket", time.Minute, func() error {
			if _, err := client.ListBuckets(p.Ctx); minio.ToErrorResponse(err).Code != "InvalidAccessKeyId" {
				return fmt.Errorf("the key gives: %w", err)
			}
			if strings.Contains(client.site.admin("metadata", "list", "bucket"), "photos") {
				return errors.New("the bucket is there")
			}
			return nil
		})
	}
}

func (p *zonePair) accountAndTopic() {
	const account, topic, secret = "cephobjectstoreaccounts/team", "cephbuckettopics/news", "rook-ceph-object-root-user-team"
	p.west.create("CephObjectStoreAccount", "team", "store: objects")
	p.west.create("CephBucketTopic", "news", fmt.Sprintf("objectStoreName: objects, objectStoreNamespace: %s, endpoint: {http: {uri: %q}}",
		p.west.Namespace, "http://"+p.west.address("front")))
	p.west.await(account, "Settled", "")
	for _, site := range []zoneSite{p.east, p.west} {
		_, err := site.client("objects", p.west.secret(secret, "AccessKey"), p.west.secret(secret, "SecretKey")).ListBuckets(p.Ctx)
		p.Must(err)
	}
	p.west.await(topic, "Settled", "")
	held := func() string { return p.east.admin("account", "list") + p.east.admin("topic", "list") }
	if have := held(); !strings.Contains(have, `"RGW`) || !strings.Contains(have, "news") {
		p.T.Errorf("the master lacks the account or the topic: %s", have)
	}
	p.west.remove(account, topic)
	if have := held(); strings.Contains(have, `"RGW`) || strings.Contains(have, "news") {
		p.T.Errorf("the master still has the account or the topic: %s", have)
	}
}

// takeOver makes the master's resources anew, with all that corvid knew of them gone.
func (p *zonePair) takeOver() {
	epoch, pods := p.east.epoch(), p.east.gateways("objects")
	for _, resource := range []string{"cephobjectzones/east", "cephobjectzonegroups/europe", "cephobjectrealms/earth"} {
		p.east.kubectl("label", resource, "ceph.rook.io/do-not-reconcile=true")
		p.east.kubectl("patch", resource, "--type=merge", "-p", `{"metadata":{"finalizers":null}}`)
		p.east.remove(resource)
	}
	p.east.remove("configmaps/corvid-zone-east", "configmaps/corvid-realm-earth")
	p.east.join("", zonePoolsOfOne)
	p.east.await("cephobjectzones/east", "Settled", "master zone is east")
	p.east.await(zoneStore, "Settled", "")
	if now, running := p.east.epoch(), p.east.gateways("objects"); now != epoch || !slices.Equal(running, pods) {
		p.T.Errorf("the period went from %s to %s, and the gateways from %s to %s", epoch, now, pods, running)
	}
}

func (p *zonePair) fallBehind() {
	// A gateway that looks at the other's log only once a minute trails a steady writer, while both answer.
	p.west.patch(zoneStore, `{"gateway":{"rgwConfig":{"rgw_data_sync_poll_interval":"60"}}}`)
	p.west.await(zoneStore, "Settled", "")
	before := time.Now().Truncate(time.Second)
	p.west.awaitStatus("cephobjectzones/west", "dates the first object that it lacks", func(status cephv1.ObjectZoneStatus) bool {
		_, err := p.atEast.PutObject(p.Ctx, "notes", "steady", strings.NewReader("x"), 1, minio.PutObjectOptions{})
		// Left alone, the operator would look once a minute too, and perhaps always just after the gateway.
		poke := fmt.Appendf(nil, `{"metadata":{"annotations":{"poke":"%d"}}}`, time.Now().Unix()/10)
		if err == nil {
			zones := p.Corvid.CephV1().CephObjectZones(p.west.Namespace)
			_, err = zones.Patch(p.Ctx, "west", types.MergePatchType, poke, metav1.PatchOptions{})
		}
		data, lag := status.Sync[1], status.MirroringLag
		return err == nil && data.State == cephv1.ZoneSyncBehind && !data.Since.Time.Before(before) && lag.Seconds > 0 &&
			lag.Worst == "zone east's data"
	})
}

func (p *zonePair) catchUp() {
	p.atEast.put("notes", "late")
	// The gateway's restart ends the connections that are open between the sites.
	for _, site := range []zoneSite{p.east, p.west} {
		site.patch("services/front", `{"selector":{"rook_object_store":"nothing"}}`)
	}
	p.west.patch(zoneStore, `{"gateway":{"rgwConfig":null}}`)
	p.west.await(zoneStore, "Settled", "")
	p.west.remove("pods/" + p.west.gateways("objects")[0])
	p.atEast.put("notes", "east-alone")
	p.atWest.put("notes", "west-alone")
	p.west.awaitSync("east metadata Unknown, east data Unknown")
	if status := p.west.zone(); status.Phase != cephv1.PhaseReady || !strings.Contains(fmt.Sprint(status.Warnings), "PeerUnreachable") {
		p.T.Errorf("a zone that is cut off says: %+v", status)
	}
	if p.atWest.read("notes", "east-alone") == nil || p.atEast.read("notes", "west-alone") == nil {
		p.T.Fatal("the sites are not cut off")
	}
	doctor, _ := p.CLICommand("--namespace", p.west.Namespace, "doctor").CombinedOutput() // it fails if it finds a fault
	if p.Logf("%s", doctor); !strings.Contains(strings.Join(strings.Fields(string(doctor)), " "), "behind zone east") {
		p.T.Error("corvid doctor does not name the zone that does not answer")
	}

	for _, site := range []zoneSite{p.east, p.west} {
		site.patch("services/front", `{"selector":{"rook_object_store":"objects"}}`)
	}
	p.atWest.awaitObject("notes", "late")
	p.atWest.awaitObject("notes", "east-alone")
	p.atEast.awaitObject("notes", "west-alone")
	p.west.awaitSync(westCaughtUp)
	p.east.awaitSync(eastCaughtUp)
}

func (p *zonePair) retire() {
	const zone = "cephobjectzones/east"
	p.east.patch(zone, `{"preservePoolsOnDelete":false}`)
	p.east.kubectl("delete", "--wait=false", zoneStore, zone, "cephobjectzonegroups/europe", "cephobjectrealms/earth")
	p.east.await(zoneStore, "ObjectHasDependents", "master of west")
	p.west.admin("zone", "modify", "--master")
	p.west.admin("zonegroup", "modify", "--endpoints=http://"+p.west.address("front"))
	p.west.admin("period", "update")
	p.west.admin("period", "commit")
	p.east.await(zone, "ObjectHasDependents", "may hold the only copy")
	p.east.kubectl("annotate", zone, "rook.io/force-deletion=true")
	p.east.remove("--ignore-not-found", zone, "cephobjectrealms/earth")
	if pools := p.east.Ceph("osd", "pool", "ls"); strings.Contains(pools, "east.") {
		p.T.Errorf("the zone has left pools: %s", pools)
	}
	p.west.await("cephobjectzones/west", "Settled", "master zone is west")
	p.west.awaitSync("")
	for _, name := range []string{"eastern", "western", "late", "east-alone", "west-alone"} {
		p.atWest.awaitObject("notes", name)
	}
	p.west.create("CephObjectStoreUser", "bob", "store: objects")
	p.west.await("cephobjectstoreusers/bob", "Settled", "")
}

func (p *zonePair) convert() {
	const store, zone, secret = "cephobjectstores/solo", "cephobjectzones/solo", "rook-ceph-object-user-solo-carol"
	s := p.east
	s.create("CephObjectStore", "solo", zonePoolsOfOne+", gateway: {port: 80}")
	s.create("CephObjectStoreUser", "carol", "store: solo")
	s.await("cephobjectstoreusers/carol", "Settled", "")
	client, pods := s.client("solo", s.secret(secret, "AccessKey"), s.secret(secret, "SecretKey")), s.gateways("solo")
	p.Must(client.MakeBucket(p.Ctx, "old", minio.MakeBucketOptions{}))
	client.put("old", "letter")

	s.apply(fmt.Sprintf(zoneSiteManifest, "solo", "solo", "solo", "", zonePoolsOfOne+", preservePoolsOnDelete: false"))
	s.await(zone, "NameTaken", "spec.zone.name")
	s.create("CephObjectStore", "solo", "zone: {name: solo}, gateway: {port: 80}")
	s.await(zone, "Settled", "master zone is solo")
	s.await(store, "Settled", "")
	p.Must(client.read("old", "letter"))
	if running := s.gateways("solo"); !slices.Equal(running, pods) {
		p.T.Errorf("the gateways went from %s to %s", pods, running)
	}

	p.Must(client.RemoveObject(p.Ctx, "old", "letter", minio.RemoveObjectOptions{}))
	p.Must(client.RemoveBucket(p.Ctx, "old"))
	s.remove("cephobjectstoreusers/carol", store, zone, "cephobjectzonegroups/solo", "cephobjectrealms/solo")
	if left := s.Ceph("osd", "pool", "ls") + s.Tool("radosgw-admin", "realm", "list"); strings.Contains(left, "solo") {
		p.T.Errorf("an empty zone has left: %s", left)
	}
}
