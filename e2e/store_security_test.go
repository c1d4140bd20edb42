package e2e

import (
	"context"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	vault "github.com/hashicorp/vault/api"
	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/encrypt"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/e2e/harness"
	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

const securedStoreManifest = `
apiVersion: ceph.rook.io/v1
kind: CephObjectStore
metadata: {name: objects}
spec:
  metadataPool: {replicated: {size: 1}}
  dataPool: {replicated: {size: 1}}
  gateway: {port: 80, securePort: 443, sslCertificateRef: gateway-tls, caBundleRef: keystone-ca}
  auth:
    keystone: {url: %q, serviceUserSecretName: keystone, acceptedRoles: [member], implicitTenants: swift}
  protocols:
    s3: {authUseKeystone: true}
    swift: {accountInUrl: true, urlPrefix: openstack}
  security:
    tlsGroups: [P-384, P-256]
    kms:
      tokenSecretName: vault-token
      connectionDetails: {KMS_PROVIDER: vault, VAULT_ADDR: %q, VAULT_SECRET_ENGINE: kv, VAULT_BACKEND_PATH: ceph}
    s3:
      tokenSecretName: vault-token
      connectionDetails: {KMS_PROVIDER: vault, VAULT_ADDR: %q, VAULT_SECRET_ENGINE: transit,
        VAULT_CACERT: vault-tls, VAULT_CLIENT_CERT: vault-tls, VAULT_CLIENT_KEY: vault-tls}
---
apiVersion: ceph.rook.io/v1
kind: CephObjectStoreUser
metadata: {name: app}
spec: {store: objects}`

// gatewayPolicy is the one in docs/object-security.md.
const gatewayPolicy = `
path "ceph/data/*" { capabilities = ["read"] }
path "transit/keys/*" { capabilities = ["create", "update", "delete"] }
path "transit/datakey/plaintext/*" { capabilities = ["update"] }
path "transit/decrypt/*" { capabilities = ["update"] }`

// securedStore is a store with Vault, Keystone and Ceph's dashboard around it.
type securedStore struct {
	storageRig
	vault    labVault
	keystone labKeystone
	// front is Keystone's.
	front  tlsFront
	roots  *x509.CertPool
	tokens []string
}

// TestStoreSecurity ends with a flapping OSD, which needs no cluster of its own.
func TestStoreSecurity(t *testing.T) {
	lab := harness.New(t, harness.Options{Budget: 25 * time.Minute})
	c := lab.Cluster(harness.Small)
	c.Spec.CephConfig["global"]["osd_pool_default_pg_autoscale_mode"], c.Spec.CephConfig["global"]["osd_pool_default_pg_num"] = "off", "4"
	c.Spec.Dashboard, c.Spec.Storage.FlappingRestartIntervalHours = cephv1.DashboardSpec{Enabled: true, NoSSL: true}, 24
	c.Create()
	s := &securedStore{storageRig: storageRig{lab, c}, vault: startLabVault(lab), keystone: startLabKeystone(lab)}
	s.create()
	lab.Step("objects are encrypted with keys from Vault", s.encrypts)
	lab.Step("Keystone's users are let in, and nobody else", s.admitsKeystonesUsers)
	lab.Step("only the listed TLS groups are taken", s.limitsTLSGroups)
	lab.Step("the dashboard manages the store, until it may not", s.servesTheDashboard)
	lab.Step("a silent Keystone and a sealed Vault hold up nothing else", s.outlivesItsServers)
	lab.Step("a revoked token is named, and a new one is taken and renewed", s.takesANewToken)
	lab.Step("no credential is seen", s.showsNoCredential)
	lab.Step("an OSD that flaps is kept down", func() { flappingOSDIsHeld(lab, c) })
}

func (s *securedStore) putSecret(name string, data map[string]string) {
	manifest, err := json.Marshal(corev1.Secret{
		TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Secret"}, ObjectMeta: metav1.ObjectMeta{Name: name}, StringData: data,
	})
	s.Must(err)
	s.Apply(string(manifest))
}

func (s *securedStore) newToken(period string) {
	token, err := s.vault.Auth().Token().Create(&vault.TokenCreateRequest{Policies: []string{"gateways"}, Period: period})
	s.Must(err)
	s.tokens = append(s.tokens, token.Auth.ClientToken)
	s.putSecret("vault-token", map[string]string{"token": token.Auth.ClientToken})
}

func (s *securedStore) create() {
	s.Must(s.vault.Sys().Mount("transit", &vault.MountInput{Type: "transit"}))
	s.Must(s.vault.Sys().PutPolicy("gateways", gatewayPolicy))
	_, err := s.vault.KVv2("ceph").Put(s.Ctx, "photos",
		map[string]any{"key": base64.StdEncoding.EncodeToString([]byte((rand.Text() + rand.Text())[:32]))})
	s.Must(err)
	vaultFront := startTLSFront(s.Lab, "vault", s.vault.Address(), tls.RequireAndVerifyClientCert)
	s.front, s.roots = startTLSFront(s.Lab, "keystone", s.keystone.url, tls.NoClientCert), s.createCertificate("gateway-tls")
	s.putSecret("vault-tls", map[string]string{"cert": vaultFront.cert, "key": vaultFront.key})
	s.putSecret("keystone-ca", map[string]string{"cabundle": s.front.cert})
	s.putSecret("keystone", map[string]string{
		"OS_USERNAME": "admin", "OS_PASSWORD": s.keystone.password, "OS_PROJECT_NAME": "admin",
		"OS_USER_DOMAIN_NAME": "Default", "OS_PROJECT_DOMAIN_NAME": "Default",
	})
	s.c.WaitFor("the cluster is Ready", 6*time.Minute, func(s cephv1.ClusterStatus) bool { return s.Phase == cephv1.PhaseReady })
	s.newToken("1h")
	s.Apply(fmt.Sprintf(securedStoreManifest, s.front.url, s.vault.Address(), vaultFront.url))
	s.ready("cephobjectstores/objects", "cephobjectstoreusers/app")
	s.Must(s.app().MakeBucket(s.Ctx, "photos", minio.MakeBucketOptions{}))
}

func (s *securedStore) client(access, secret string) *minio.Client {
	return s.s3("rook-ceph-rgw-objects."+s.Namespace+".svc:443", access, secret, s.roots)
}

func (s *securedStore) app() *minio.Client {
	const secret = "rook-ceph-object-user-objects-app"
	return s.client(s.secret(secret, "AccessKey"), s.secret(secret, "SecretKey"))
}

func (s *securedStore) serviceIP(name string) string {
	return strings.TrimSpace(s.Kubectl("get", "service", name, "-o", "jsonpath={.spec.clusterIP}"))
}

// awaitWarnings waits until the store is Ready with one warning for each text.
func (s *securedStore) awaitWarnings(texts ...string) {
	s.T.Helper()
	s.Eventually(fmt.Sprintf("the store's warnings say %q", texts), 3*time.Minute, func() error {
		store, err := s.Corvid.CephV1().CephObjectStores(s.Namespace).Get(s.Ctx, "objects", metav1.GetOptions{})
		says := func(w cephv1.Warning, text string) bool { return strings.Contains(w.Message, text) }
		if err == nil && (store.Status.Phase != cephv1.PhaseReady || !slices.EqualFunc(store.Status.Warnings, texts, says)) {
			err = fmt.Errorf("it is %s (%s), with %+v", store.Status.Phase, store.Status.Message, store.Status.Warnings)
		}
		return err
	})
}

var plainText = strings.Repeat("for nobody's eyes. ", 100)

func (s *securedStore) readsBack(names ...string) error {
	ctx, cancel := context.WithTimeout(s.Ctx, 20*time.Second)
	defer cancel()
	for _, name := range names {
		object, err := s.app().GetObject(ctx, "photos", name, minio.GetObjectOptions{})
		if err != nil {
			return err
		}
		if text, err := io.ReadAll(object); err != nil || string(text) != plainText {
			return errors.Join(fmt.Errorf("%s does not read back", name), err)
		}
	}
	return nil
}

func (s *securedStore) encrypts() {
	kms, err := encrypt.NewSSEKMS("photos", nil)
	s.Must(err)
	const pool = "objects.rgw.buckets.data"
	for name, encryption := range map[string]encrypt.ServerSide{"plain": nil, "sse-kms": kms, "sse-s3": encrypt.NewSSE()} {
		_, err := s.app().PutObject(s.Ctx, "photos", name, strings.NewReader(plainText), int64(len(plainText)),
			minio.PutObjectOptions{ServerSideEncryption: encryption})
		if err == nil {
			err = s.readsBack(name)
		}
		if err != nil {
			s.T.Errorf("%s: %v", name, err)
		}
	}
	seen := 0
	for object := range strings.FieldsSeq(s.c.Tool("rados", "-p", pool, "ls")) {
		s.c.Tool("rados", "-p", pool, "get", object, "out")
		stored, err := os.ReadFile(filepath.Join(s.c.ClientDir(), "out"))
		s.Must(err)
		if seen++; len(stored) != len(plainText) || strings.Contains(string(stored), "nobody") != strings.HasSuffix(object, "_plain") {
			s.T.Errorf("RADOS has %d bytes in %s: %.40q", len(stored), object, stored)
		}
	}
	s.expect("the objects in RADOS", fmt.Sprint(seen), "3")
	s.awaitWarnings()
}

func (s *securedStore) admitsKeystonesUsers() {
	project, ec2 := s.keystone.addUser("alice", "member")
	otherProject, otherEC2 := s.keystone.addUser("bob", "reader")
	swift := func(method, project, path, body, token string) string {
		status, _, reply := httpCall(method, "http://"+s.serviceIP("rook-ceph-rgw-objects")+"/openstack/v1/AUTH_"+project+path, body,
			"X-Auth-Token", token)
		if status == http.StatusOK {
			return reply
		}
		return fmt.Sprint(status)
	}
	token := s.keystone.token("alice")
	s.expect("a new container", swift(http.MethodPut, project, "/box", "", token), "201")
	s.expect("a new object", swift(http.MethodPut, project, "/box/note", "hello", token), "201")
	s.expect("with a token", swift(http.MethodGet, project, "/box/note", "", token), "hello")
	s.expect("with no token", swift(http.MethodGet, project, "/box/note", "", ""), "401")
	s.expect("with a made-up token", swift(http.MethodGet, project, "/box/note", "", "made-up"), "401")
	s.expect("without the role", swift(http.MethodPut, otherProject, "/box", "", s.keystone.token("bob")), "401")

	alice := s.client(ec2.Access, ec2.Secret)
	s.Must(alice.MakeBucket(s.Ctx, "alices", minio.MakeBucketOptions{}))
	s.put(alice, "alices", "hello")
	s.expect("S3 with Keystone's key", s.get(alice, "alices"), "hello")
	for who, client := range map[string]*minio.Client{
		"a wrong secret": s.client(ec2.Access, "wrong"), "a user without the role": s.client(otherEC2.Access, otherEC2.Secret),
	} {
		if _, err := client.ListBuckets(s.Ctx); minio.ToErrorResponse(err).StatusCode != http.StatusForbidden {
			s.T.Errorf("S3 with %s: %v", who, err)
		}
	}
}

func (s *securedStore) limitsTLSGroups() {
	for _, version := range []uint16{tls.VersionTLS12, tls.VersionTLS13} {
		for group, taken := range map[tls.CurveID]bool{tls.CurveP384: true, tls.X25519: false} {
			// Under TLS 1.2 a client must also list the curve of the certificate, P-256, so only what is chosen counts.
			groups := []tls.CurveID{group}
			if version == tls.VersionTLS12 {
				groups = append(groups, tls.CurveP256)
			}
			conn, err := tls.Dial("tcp", s.serviceIP("rook-ceph-rgw-objects")+":443", &tls.Config{
				RootCAs: s.roots, ServerName: "rook-ceph-rgw-objects." + s.Namespace + ".svc",
				MaxVersion: version, CurvePreferences: groups,
			})
			var chosen tls.CurveID
			if err == nil {
				chosen = conn.ConnectionState().CurveID
				s.Must(conn.Close())
			}
			if taken && err != nil || !taken && chosen == group {
				s.T.Errorf("%s with %v chose %v: %v", tls.VersionName(version), groups, chosen, err)
			}
		}
	}
}

func (s *securedStore) servesTheDashboard() {
	api := "http://" + s.serviceIP("rook-ceph-mgr-dashboard") + ":7000/api"
	headers := []string{"Content-Type", "application/json", "Accept", "application/vnd.ceph.api.v1.0+json"}
	s.Eventually("the dashboard lists the store's users", 2*time.Minute, func() error {
		_, _, reply := httpCall(http.MethodPost, api+"/auth",
			fmt.Sprintf(`{"username": "admin", "password": %q}`, s.secret("rook-ceph-dashboard-password", "password")), headers...)
		var login struct{ Token string }
		if json.Unmarshal([]byte(reply), &login) != nil || login.Token == "" {
			return fmt.Errorf("the login gave %s", reply)
		}
		status, _, reply := httpCall(http.MethodGet, api+"/rgw/user", "", append(headers, "Authorization", "Bearer "+login.Token)...)
		if status != http.StatusOK || !strings.Contains(reply, `"app"`) {
			return fmt.Errorf("%d %s", status, reply)
		}
		return nil
	})
	key := func(part string) string {
		return strings.TrimSpace(s.c.Ceph("config", "get", "mgr", "mgr/dashboard/RGW_API_"+part+"_KEY"))
	}
	dashboard := s.client(key("ACCESS"), key("SECRET"))
	_, err := dashboard.ListBuckets(s.Ctx)
	s.Must(err)
	s.Kubectl("patch", "cephobjectstore", "objects", "--type=merge", "-p", `{"spec": {"gateway": {"dashboardEnabled": false}}}`)
	s.ready("cephobjectstores/objects")
	if _, err := dashboard.ListBuckets(s.Ctx); minio.ToErrorResponse(err).StatusCode != http.StatusForbidden {
		s.T.Errorf("the dashboard's key gave %v", err)
	}
}

func (s *securedStore) outlivesItsServers() {
	func() {
		s.front.frozen.Store(true)
		defer s.front.frozen.Store(false)
		s.Must(s.vault.Sys().Seal())
		defer s.vault.unseal()
		s.Apply("{apiVersion: ceph.rook.io/v1, kind: CephObjectStoreUser, metadata: {name: late}, spec: {store: objects}}")
		s.ready("cephobjectstoreusers/late")
		s.Must(s.readsBack("plain"))
		if s.readsBack("sse-kms") == nil {
			s.T.Error("an encrypted object is read without Vault")
		}
		s.awaitWarnings("is sealed", "is sealed", "does not answer")
	}()
	s.awaitWarnings()
	s.Must(s.readsBack("sse-kms", "sse-s3"))
}

func (s *securedStore) takesANewToken() {
	s.Must(s.vault.Auth().Token().RevokeTree(s.tokens[0]))
	s.awaitWarnings("Secret vault-token has not expired", "Secret vault-token has not expired")
	s.newToken("100s")
	s.Eventually("encrypted objects read back", 4*time.Minute, func() error { return s.readsBack("sse-kms", "sse-s3") })
	s.awaitWarnings()
	s.Eventually("the token is renewed", 3*time.Minute, func() error {
		token, err := s.vault.Auth().Token().Lookup(s.tokens[1])
		if err == nil && token.Data["last_renewal"] == nil {
			err = fmt.Errorf("it has %v seconds left", token.Data["ttl"])
		}
		return err
	})
}

func (s *securedStore) showsNoCredential() {
	for where, text := range map[string]string{
		"the objects":        s.Kubectl("get", "cephobjectstores,configmaps,deployments,events,pods", "-o", "json"),
		"the operator's log": s.OperatorLog(), "the mons' options": s.c.Ceph("config", "dump"),
		"the gateway's log": s.Kubectl("logs", "deployment/rook-ceph-rgw-objects-a"),
	} {
		if slices.ContainsFunc(append(s.tokens, s.keystone.password), func(secret string) bool { return strings.Contains(text, secret) }) {
			s.T.Errorf("a token or the password is in %s", where)
		}
	}
}

func flappingOSDIsHeld(lab *harness.Lab, c *harness.Cluster) {
	c.Ceph("tell", "osd.0", "config", "set", "osd_max_markdown_count", "0")
	c.Ceph("osd", "down", "0")
	c.WaitFor("status says why osd.0 is down", 3*time.Minute, func(s cephv1.ClusterStatus) bool {
		return strings.Contains(s.Message, "flappingRestartIntervalHours")
	})
	// Three failures of the liveness probe would take less.
	lab.Consistently("the OSD stays down, and its container is not restarted again", 110*time.Second, func() error {
		if status := c.Pods("app=rook-ceph-osd")[0].Status.ContainerStatuses[0]; status.RestartCount != 1 || status.State.Running == nil {
			return fmt.Errorf("its container is %+v", status)
		}
		return nil
	})
	c.WaitForCeph("osd.0 is down", time.Minute, func(s harness.CephStatus) bool { return s.OSDMap.Up == 0 })
	lab.DeletePod(c.Pods("app=rook-ceph-osd")[0])
	c.WaitForCeph("osd.0 is up", 3*time.Minute, func(s harness.CephStatus) bool { return s.OSDMap.Up == 1 })
}
