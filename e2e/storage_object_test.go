package e2e

import (
	"bytes"
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/ceph/go-ceph/rgw/admin"
	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"
	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"

	"github.com/corvid-operator/corvid/e2e/harness"
	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/apis/objectbucket/v1alpha1"
	"github.com/corvid-operator/corvid/pkg/client/clientset/versioned"
)

func (r storageRig) createCertificate(name string) *x509.CertPool {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	r.Must(err)
	template := &x509.Certificate{
		DNSNames: []string{"rook-ceph-rgw-objects." + r.Namespace + ".svc"}, NotBefore: time.Now().Add(-time.Hour),
		NotAfter: time.Now().Add(time.Hour),
	}
	der, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	r.Must(err)
	keyDER, err := x509.MarshalPKCS8PrivateKey(key)
	r.Must(err)
	cert := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})
	_, err = r.Kube.CoreV1().Secrets(r.Namespace).Create(r.Ctx, &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Name: name}, Type: corev1.SecretTypeTLS,
		Data: map[string][]byte{
			corev1.TLSCertKey: cert, corev1.TLSPrivateKeyKey: pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: keyDER}),
		},
	}, metav1.CreateOptions{})
	r.Must(err)
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(cert)
	return roots
}

// s3 stands in for the DNS that the lab lacks, by looking up the Service that the endpoint names.
func (r storageRig) s3(endpoint, access, secret string, roots *x509.CertPool) *minio.Client {
	name, _, _ := strings.Cut(endpoint, ".")
	service, err := r.Kube.CoreV1().Services(r.Namespace).Get(r.Ctx, name, metav1.GetOptions{})
	r.Must(err)
	_, port, err := net.SplitHostPort(endpoint)
	r.Must(err)
	client, err := minio.New(endpoint, &minio.Options{
		Creds: credentials.NewStaticV4(access, secret, ""), Secure: port == "443", MaxRetries: 1,
		Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots},
			DialContext: func(ctx context.Context, network, _ string) (net.Conn, error) {
				return new(net.Dialer).DialContext(ctx, network, net.JoinHostPort(service.Spec.ClusterIP, port))
			}},
	})
	r.Must(err)
	return client
}

// claimed uses nothing but a claim's ConfigMap and Secret.
func (r storageRig) claimed(claim string, roots *x509.CertPool) (client *minio.Client, bucket string) {
	config, err := r.Kube.CoreV1().ConfigMaps(r.Namespace).Get(r.Ctx, claim, metav1.GetOptions{})
	r.Must(err)
	endpoint := net.JoinHostPort(config.Data["BUCKET_HOST"], config.Data["BUCKET_PORT"])
	return r.s3(endpoint, r.secret(claim, "AWS_ACCESS_KEY_ID"), r.secret(claim, "AWS_SECRET_ACCESS_KEY"), roots), config.Data["BUCKET_NAME"]
}

func (r storageRig) put(client *minio.Client, bucket, text string) {
	r.T.Helper()
	_, err := client.PutObject(r.Ctx, bucket, "greeting", strings.NewReader(text), int64(len(text)), minio.PutObjectOptions{})
	r.Must(err)
}

// get returns the object's text, or the code of the refusal.
func (r storageRig) get(client *minio.Client, bucket string) string {
	object, err := client.GetObject(r.Ctx, bucket, "greeting", minio.GetObjectOptions{})
	var text []byte
	if err == nil {
		text, err = io.ReadAll(object)
	}
	if err != nil {
		return minio.ToErrorResponse(err).Code
	}
	return string(text)
}

func (r storageRig) expect(what, got, want string) {
	r.T.Helper()
	if got != want {
		r.T.Errorf("%s: got %q, want %q", what, got, want)
	}
}

func (r storageRig) bucketClass(suffix, policy, parameters string) {
	r.Apply(fmt.Sprintf(`
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: %[1]s-%[2]s}
provisioner: %[1]s.ceph.rook.io/bucket
reclaimPolicy: %[3]s
parameters: {objectStoreName: objects, %[4]s}`, r.Namespace, suffix, policy, parameters))
}

func (r storageRig) claim(name, class, spec string) string {
	r.Apply(fmt.Sprintf(`
apiVersion: objectbucket.io/v1alpha1
kind: ObjectBucketClaim
metadata: {name: %s}
spec: {storageClassName: %s-%s, %s}`, name, r.Namespace, class, spec))
	return "objectbucketclaims/" + name
}

func (r storageRig) object(roots *x509.CertPool) {
	r.SetSettings(map[string]string{"ROOK_OBC_ALLOW_ADDITIONAL_CONFIG_FIELDS": "maxSize,bucketMaxObjects,bucketLifecycle"})
	r.ready("cephobjectstores/objects")
	r.bucketClass("delete", "Delete", "")
	r.bucketClass("retain", "Retain", "")
	r.bucketClass("lend", "Delete", "bucketName: kept")
	scratch := r.claim("scratch", "delete", `generateBucketName: scratch, additionalConfig: {maxSize: 1Gi, bucketMaxObjects: "9",
  bucketLifecycle: '{"Rules":[{"ID":"old","Status":"Enabled","Prefix":"","Expiration":{"Days":3}}]}'}`)
	kept := r.claim("kept", "retain", "bucketName: kept")
	r.ready(scratch, kept)
	scratchClient, scratchBucket := r.claimed("scratch", roots)
	r.put(scratchClient, scratchBucket, "hello")
	r.expect("the claim's own object", r.get(scratchClient, scratchBucket), "hello")
	lifecycle, err := scratchClient.GetBucketLifecycle(r.Ctx, scratchBucket)
	r.Must(err)
	r.expect("the lifecycle", fmt.Sprint(lifecycle.Rules[0].Expiration.Days), "3")
	keptClient, _ := r.claimed("kept", roots)
	r.put(keptClient, "kept", "precious")
	r.expect("another claim's object", r.get(scratchClient, "kept"), "AccessDenied")
	thief := r.claim("thief", "delete", "bucketName: kept")
	r.await(thief, "NameTaken", "bucket kept")
	if log := r.Kubectl("logs", "deployment/rook-ceph-rgw-objects-a", "-c", "ops-log"); !strings.Contains(log, "greeting") {
		r.T.Errorf("the operations log lacks the object: %.500s", log)
	}

	r.delete(scratch, kept, thief)
	r.gone(scratch, kept, thief)
	r.expect("a deleted claim's key", r.get(keptClient, "kept"), "InvalidAccessKeyId")
	borrower := r.claim("borrower", "lend", "")
	r.ready(borrower)
	borrowerClient, _ := r.claimed("borrower", roots)
	r.expect("the retained object", r.get(borrowerClient, "kept"), "precious")

	r.delete("cephobjectstores/objects")
	r.await("cephobjectstores/objects", "ObjectHasDependents", "borrower")
	r.delete(borrower)
	r.await("cephobjectstores/objects", "ObjectHasDependents", "holds the buckets kept;")
	r.c.Tool("radosgw-admin", "bucket", "rm", "--bucket=kept", "--purge-objects", "--rgw-realm=objects", "--rgw-zonegroup=objects",
		"--rgw-zone=objects")
	r.gone("cephobjectstores/objects")
}

func (r storageRig) sharedPools() {
	const user, store, pool = "cephobjectstoreusers/alice", "cephobjectstores/lodger", "cephblockpools/shared"
	const secret = "rook-ceph-object-user-lodger-alice"
	r.ready(store, user)
	client := r.s3(strings.TrimPrefix(r.secret(secret, "Endpoint"), "http://"), r.secret(secret, "AccessKey"),
		r.secret(secret, "SecretKey"), nil)
	r.Must(client.MakeBucket(r.Ctx, "notes", minio.MakeBucketOptions{}))
	r.put(client, "notes", "hello")
	r.expect("the user's object", r.get(client, "notes"), "hello")
	r.c.Tool("rados", "-p", "shared", "-N", "lodger.meta.users.uid", "stat", "alice")

	r.delete(user, store, pool)
	r.await(user, "ObjectHasDependents", "notes")
	r.await(pool, "ObjectHasDependents", "lodger")
	r.Must(client.RemoveObject(r.Ctx, "notes", "greeting", minio.RemoveObjectOptions{}))
	r.Must(client.RemoveBucket(r.Ctx, "notes"))
	r.gone(user, store, pool)
}

// TestObjectTenants holds a real gateway to what users and claims from another namespace may and may not have.
func TestObjectTenants(t *testing.T) {
	r := newStorageRig(t, harness.Options{ExtraNamespaces: []string{"team"}, Budget: 8 * time.Minute})
	r.Apply(`
apiVersion: ceph.rook.io/v1
kind: CephObjectStore
metadata: {name: objects}
spec:
  metadataPool: {replicated: {size: 1}}
  dataPool: {replicated: {size: 1}}
  allowUsersInNamespaces: ["*"]
  gateway: {port: 80, rgwConfig: {rgw_thread_pool_size: "32"}}`)
	r.bucketClass("delete", "Delete", "")
	r.ready("cephobjectstores/objects")
	r.tenantUser()
	r.refusedClaims()

	const store, data = "cephobjectstores/objects", "objects.rgw.buckets.data"
	r.c.Tool("rados", "-p", data, "create", "by-hand")
	r.delete(store)
	r.await(store, "ObjectHasDependents", "by-hand")
	r.c.Tool("rados", "-p", data, "rm", "by-hand")
	r.gone(store)
	if pools := r.c.Ceph("osd", "pool", "ls"); strings.Contains(pools, "objects.rgw") {
		t.Errorf("pools are left: %s", pools)
	}
}

// awaitIn is await for a resource in another namespace.
func (r storageRig) awaitIn(namespace, resource, reason, says string) {
	r.T.Helper()
	const ready = `{.status.conditions[?(@.type=="Ready")]`
	r.Eventually(resource+" gives "+reason, time.Minute, func() error {
		got := r.Kubectl("get", "-n", namespace, resource, "-o",
			"jsonpath={.metadata.generation}|"+ready+".observedGeneration}|"+ready+".reason}|{.status.message}")
		if parts := strings.SplitN(got, "|", 4); parts[0] != parts[1] || parts[2] != reason || !strings.Contains(parts[3], says) {
			return errors.New(got)
		}
		return nil
	})
}

// adminAPI returns the code with which the gateway answers a request for the operator's own key.
func (r storageRig) adminAPI(access, secret string) string {
	service, err := r.Kube.CoreV1().Services(r.Namespace).Get(r.Ctx, "rook-ceph-rgw-objects", metav1.GetOptions{})
	r.Must(err)
	api, err := admin.New("http://"+service.Spec.ClusterIP, access, secret, &http.Client{
		Transport: &http.Transport{}, Timeout: time.Minute,
	})
	r.Must(err)
	if _, err := api.GetUser(r.Ctx, admin.User{ID: "rgw-admin-ops-user"}); err != nil {
		code, _, _ := strings.Cut(err.Error(), " ")
		return code
	}
	return "OK"
}

func (r storageRig) tenantUser() {
	const access, first, second = "TENANTACCESSKEY", "first+hunter/<&>", "second-hunter"
	team := r.Namespace + "-team"
	// apply returns once the user has the reason at its new generation.
	apply := func(name, secret, more, reason string) {
		r.T.Helper()
		command := r.KubectlCommand("apply", "-n", team, "-f", "-")
		command.Stdin = strings.NewReader(fmt.Sprintf(`
apiVersion: v1
kind: Secret
metadata: {name: %[1]s-key}
stringData: {access: %[2]s, secret: %[3]q}
---
apiVersion: ceph.rook.io/v1
kind: CephObjectStoreUser
metadata: {name: %[1]s}
spec:
  store: objects
  clusterNamespace: %[4]s
  keys: [{accessKeyRef: {name: %[1]s-key, key: access}, secretKeyRef: {name: %[1]s-key, key: secret}}]
  %[5]s`, name, access, secret, r.Namespace, more))
		r.Output(command)
		r.awaitIn(team, "cephobjectstoreusers/"+name, reason, "")
	}
	s3 := func(secret string) *minio.Client { return r.s3("rook-ceph-rgw-objects.svc:80", access, secret, nil) }

	apply("tenant", first, `capabilities: {users: "*", buckets: "*"}`, "Settled")
	r.Must(s3(first).MakeBucket(r.Ctx, "notes", minio.MakeBucketOptions{}))
	r.put(s3(first), "notes", "hello")
	r.awaitIn(team, "cephobjectstoreusers/tenant", "Settled", "corvid/admin-namespaces")
	r.expect("the admin API, for a tenant", r.adminAPI(access, first), "AccessDenied")
	for _, step := range [][2]string{{"corvid/admin-namespaces=" + team, "OK"}, {"corvid/admin-namespaces-", "AccessDenied"}} {
		r.Kubectl("annotate", "cephobjectstores/objects", step[0])
		r.Eventually("the admin API answers "+step[1], time.Minute, func() error {
			if got := r.adminAPI(access, first); got != step[1] {
				return errors.New(got)
			}
			return nil
		})
	}

	apply("tenant", first, "opMask: []", "Settled")
	r.expect("a read with an empty opMask", r.get(s3(first), "notes"), "AccessDenied")
	r.expect("a write with an empty opMask",
		minio.ToErrorResponse(s3(first).MakeBucket(r.Ctx, "more", minio.MakeBucketOptions{})).Code, "AccessDenied")
	r.expect("the mask as the gateway spells it", fmt.Sprint(strings.Contains(r.c.Tool("radosgw-admin", "user", "info", "--uid=tenant",
		"--rgw-realm=objects", "--rgw-zonegroup=objects", "--rgw-zone=objects"), `"op_mask": "<none>"`)), "true")
	apply("tenant", second, "", "Settled")
	r.expect("the replaced key", r.get(s3(first), "notes"), "SignatureDoesNotMatch")
	apply("rival", "third-hunter", "", "GatewayRefused")
	r.expect("the new key, after another user asked for it", r.get(s3(second), "notes"), "hello")

	log := r.Kubectl("logs", "deployment/rook-ceph-rgw-objects-a")
	if !strings.Contains(log, "PUT /admin/metadata/user?format=json&key=tenant") {
		r.T.Errorf("the gateway's log does not show the call that set the key: %.2000s", log)
	}
	operators := r.secret("corvid-rgw-admin-objects", "secretKey")
	for line := range strings.Lines(log) {
		if strings.Contains(line, "hunter") || strings.Contains(line, operators) {
			r.T.Errorf("the gateway's log has a secret: %s", line)
		}
	}
	r.Must(s3(second).RemoveObject(r.Ctx, "notes", "greeting", minio.RemoveObjectOptions{}))
	r.Must(s3(second).RemoveBucket(r.Ctx, "notes"))
	r.Kubectl("delete", "-n", team, "cephobjectstoreusers", "--all", "--timeout=1m")
}

func (r storageRig) refusedClaims() {
	photos := r.claim("photos", "delete", "generateBucketName: photos")
	r.ready(photos)
	client, bucket := r.claimed("photos", nil)
	r.put(client, bucket, "hello")
	r.expect("the claim's bucketName", strings.TrimSpace(r.Kubectl("get", photos, "-o", "jsonpath={.spec.bucketName}")), bucket)
	// This one has a tail, which outlives its bucket until the garbage collector comes.
	_, err := client.PutObject(r.Ctx, bucket, "large", bytes.NewReader(make([]byte, 5<<20)), 5<<20, minio.PutObjectOptions{})
	r.Must(err)

	claims := []string{photos}
	for name, bucket := range map[string]string{"admin": "admin", "swift": "swift", "dots": "two..dots"} {
		claims = append(claims, r.claim(name, "delete", "bucketName: "+bucket))
		r.await(claims[len(claims)-1], "GatewayRefused", "bucket "+bucket)
	}
	tries := func() string {
		return fmt.Sprint(strings.Count(r.Kubectl("logs", "deployment/rook-ceph-rgw-objects-a"), `"PUT /two..dots `))
	}
	r.Consistently("the refused bucket was asked for once", 35*time.Second, func() error {
		if n := tries(); n != "1" {
			return errors.New(n + " times")
		}
		return nil
	})
	for _, name := range []string{"admin", "auth", "swift"} {
		err := client.MakeBucket(r.Ctx, name, minio.MakeBucketOptions{})
		r.expect("the gateway's own answer to bucket "+name, fmt.Sprint(minio.ToErrorResponse(err).StatusCode), "405")
	}
	r.expect("the claim's object", r.get(client, bucket), "hello")
	r.delete(claims...)
	r.gone(claims...)
}

// BenchmarkClientsAndClaims applies 200 CephClients and 200 bucket claims at once, and times them until all are ready.
func BenchmarkClientsAndClaims(b *testing.B) {
	const each = 200
	r := newStorageRig(b, harness.Options{Budget: 10 * time.Minute})
	r.Apply(`
apiVersion: ceph.rook.io/v1
kind: CephObjectStore
metadata: {name: objects}
spec: {metadataPool: {replicated: {size: 1}}, dataPool: {replicated: {size: 1}}, gateway: {port: 80}}`)
	r.bucketClass("delete", "Delete", "")
	r.ready("cephobjectstores/objects")
	config := rest.CopyConfig(r.Config)
	config.QPS, config.RateLimiter = -1, nil
	api, err := versioned.NewForConfig(config)
	r.Must(err)
	clients, claims := api.CephV1().CephClients(r.Namespace), api.ObjectbucketV1alpha1().ObjectBucketClaims(r.Namespace)

	began, cpu := time.Now(), r.OperatorUsage().CPU
	var applying errgroup.Group
	applying.SetLimit(16)
	for i := range each {
		meta := metav1.ObjectMeta{Name: fmt.Sprint("app-", i)}
		applying.Go(func() error {
			_, err := clients.Create(r.Ctx, &cephv1.CephClient{
				ObjectMeta: meta, Spec: cephv1.ClientSpec{Caps: map[string]string{"mon": "allow r"}},
			}, metav1.CreateOptions{})
			if err == nil {
				_, err = claims.Create(r.Ctx, &v1alpha1.ObjectBucketClaim{
					ObjectMeta: meta,
					Spec:       v1alpha1.ObjectBucketClaimSpec{StorageClassName: r.Namespace + "-delete", GenerateBucketName: "app"},
				}, metav1.CreateOptions{})
			}
			return err
		})
	}
	r.Must(applying.Wait())
	for _, kind := range []struct{ plural, phase string }{{"cephclients", "Ready"}, {"objectbucketclaims", "Bound"}} {
		r.AwaitPhase(storageResource(kind.plural), kind.phase, each)
		b.ReportMetric(time.Since(began).Seconds(), "s-to-"+kind.plural)
	}
	b.ReportMetric((r.OperatorUsage().CPU - cpu).Seconds(), "operator-cpu-s")
	b.ReportMetric(0, "ns/op")
	client, bucket := r.claimed(fmt.Sprint("app-", each-1), nil)
	r.put(client, bucket, "hello")
	r.expect("the last claim's object", r.get(client, bucket), "hello")
}
