package keystore_test

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"
	"time"

	vault "github.com/hashicorp/vault/api"
	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corefake "k8s.io/client-go/kubernetes/fake"

	rookfake "github.com/corvid-operator/corvid/pkg/client/clientset/versioned/fake"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/keystore"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdkey"
)

const (
	namespace = "rook-ceph"
	entry     = osdkey.Prefix + "data-0"
)

// operator is the operator's Caller on a fake API server.
type operator struct {
	keystore.InCluster
	accountToken string
}

func newOperator() *operator {
	client := kube.NewClient(kube.Clientsets{Core: corefake.NewSimpleClientset(), Rook: rookfake.NewSimpleClientset()})
	return &operator{InCluster: keystore.InCluster{Kube: client, Namespace: namespace}}
}

func (o *operator) AccountToken(context.Context) (string, error) { return o.accountToken, nil }

func (o *operator) put(t *testing.T, name string, data map[string]string) {
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name}, Data: map[string][]byte{}}
	for key, value := range data {
		secret.Data[key] = []byte(value)
	}
	ok(t, o.Kube.Secrets.DeleteNamed(t.Context(), namespace, name))
	must(o.Kube.Secrets.Create(t.Context(), secret))
}

func (o *operator) open(details map[string]string, tokenSecret string) osdkey.Store {
	return must(keystore.Open(osdkey.PlaceFor(details, tokenSecret), o))
}

func holds(t *testing.T, store osdkey.Store, want string) {
	t.Helper()
	if got, err := store.Get(t.Context(), entry); got != want || err != nil {
		t.Errorf("the entry is %q (%v), want %q", got, err, want)
	}
}

func getError(t *testing.T, store osdkey.Store) error {
	_, err := store.Get(t.Context(), entry)
	return err
}

// behaves is what every store must do. meanwhile sees the entry while it exists.
func behaves(t *testing.T, store osdkey.Store, meanwhile func(passphrase string)) {
	t.Helper()
	first, second := osdkey.New(), osdkey.New()
	holds(t, store, "")
	ok(t, store.Create(t.Context(), entry, first))
	fails(t, store.Create(t.Context(), entry, second), "exists")
	holds(t, store, first)
	ok(t, store.Replace(t.Context(), entry, second))
	holds(t, store, second)
	meanwhile(second)
	for range 2 {
		ok(t, store.Delete(t.Context(), entry))
		holds(t, store, "")
	}
}

// fetches plays the init container, whose files come from the Secrets.
func fetches(t *testing.T, o *operator, place osdkey.Place, want string) {
	t.Helper()
	credentials, dir := t.TempDir(), t.TempDir()
	for _, source := range append(place.Sources(), osdkey.CredentialSource{Credential: entry, Secret: entry, Key: keystore.SecretKey}) {
		ok(t, os.WriteFile(filepath.Join(credentials, string(source.Credential)), []byte(must(o.Credential(t.Context(), source))), 0o600))
	}
	ok(t, os.WriteFile(filepath.Join(credentials, string(osdkey.AccountToken)), []byte(o.accountToken), 0o600))
	store := must(keystore.Open(place, keystore.InPod(credentials)))
	ok(t, keystore.Fetch(t.Context(), store, "data-0", osdkey.Slots, dir))
	if held := must(osdkey.ReadDir(dir)); held[osdkey.Current] != want || held.Rotating() {
		t.Errorf("the pod has %q, want %q alone", held[osdkey.Current], want)
	}
	fails(t, keystore.Fetch(t.Context(), store, "other", osdkey.Slots, dir), "no entry")
}

func TestSecrets(t *testing.T) {
	o := newOperator()
	behaves(t, o.open(nil, ""), func(passphrase string) {
		secret, _, err := o.Kube.Secrets.Live(t.Context(), namespace, entry)
		if err != nil || string(secret.Data["dmcrypt-key"]) != passphrase || secret.Labels["pvc_name"] != "data-0" ||
			len(secret.OwnerReferences) > 0 {
			t.Errorf("the Secret is %v (%v)", secret, err)
		}
	})
	o.put(t, entry, nil)
	fails(t, getError(t, o.open(nil, "")), "has nothing")
}

func TestVault(t *testing.T) {
	v, o := startVault(t), newOperator()
	newToken := func(request vault.TokenCreateRequest) string {
		request.Policies = []string{"osds"}
		token := must(v.Auth().Token().Create(&request)).Auth.ClientToken
		o.put(t, "token", map[string]string{"token": token + "\n"})
		return token
	}
	newToken(vault.TokenCreateRequest{})
	o.put(t, "tls", map[string]string{"cert": v.cert, "key": v.key})
	details := func(more ...string) map[string]string {
		all := map[string]string{
			"KMS_PROVIDER": "vault", "VAULT_ADDR": v.Address(), "VAULT_BACKEND_PATH": "two/",
			"VAULT_CACERT": "tls", "VAULT_CLIENT_CERT": "tls", "VAULT_CLIENT_KEY": "tls",
		}
		for i := 0; i < len(more); i += 2 {
			all[more[i]] = more[i+1]
		}
		return all
	}

	t.Run("a gateway's engine is checked", func(t *testing.T) {
		check := func(path, engine string) error {
			_, err := keystore.CheckVault(t.Context(), osdkey.PlaceFor(details("VAULT_BACKEND_PATH", path), "token"), o, engine, nil)
			return err
		}
		ok(t, check("two/data", "kv"))
		fails(t, check("one", "kv"), "version 1")
		fails(t, check("two", "transit"), "not a transit engine")
		fails(t, check("transit", "transit"), "denies access to transit")
	})

	for path, at := range map[string]string{"one": "one/", "two/": "two/data/", "one/ceph": "one/ceph/", "two/ceph": "two/data/ceph/"} {
		t.Run("entries are where Rook has them in "+path, func(t *testing.T) {
			behaves(t, o.open(details("VAULT_BACKEND_PATH", path), "token"), func(passphrase string) {
				fields := must(v.Logical().Read(at + entry)).Data
				if inner, versioned := fields["data"].(map[string]any); versioned {
					fields = inner
				}
				if len(fields) != 1 || fields[entry] != passphrase {
					t.Errorf("Vault has %v", fields)
				}
				fetches(t, o, osdkey.PlaceFor(details("VAULT_BACKEND_PATH", path), "token"), passphrase)
			})
		})
	}

	t.Run("what is not an answer is not absence", func(t *testing.T) {
		fails(t, getError(t, o.open(details("VAULT_BACKEND_PATH", "absent"), "token")), "absent", "engine")
		fails(t, getError(t, o.open(details("VAULT_BACKEND_PATH", "absent", "VAULT_BACKEND", "kv"), "token")), "no handler")
		fails(t, getError(t, o.open(details(), "nowhere")), "Secret nowhere")
		store := o.open(details(), "token")
		ok(t, store.Create(t.Context(), entry, "kept"))
		ok(t, v.KVv2("two").Delete(t.Context(), entry))
		fails(t, getError(t, store), "undelete")
		fails(t, store.Create(t.Context(), entry, "other"), "undelete")
		ok(t, v.KVv2("two").Undelete(t.Context(), entry, []int{1}))
		holds(t, store, "kept")
	})

	t.Run("TLS", func(t *testing.T) {
		fails(t, getError(t, o.open(details("VAULT_CACERT", ""), "token")), "not trusted")
		fails(t, getError(t, o.open(details("VAULT_TLS_SERVER_NAME", "other.invalid"), "token")), "not trusted")
		fails(t, getError(t, o.open(details("VAULT_CLIENT_CERT", "", "VAULT_CLIENT_KEY", ""), "token")), "Vault at")
		holds(t, o.open(details("VAULT_TLS_SERVER_NAME", "keys.invalid"), "token"), "kept")
		holds(t, o.open(details("VAULT_CACERT", "", "VAULT_SKIP_VERIFY", "true"), "token"), "kept")
	})

	t.Run("tokens", func(t *testing.T) {
		store := o.open(details(), "token")
		renewer := store.(keystore.Renewer)
		token := newToken(vault.TokenCreateRequest{TTL: "10h"})
		// A renewal can shorten a token too, which stands in for the passing of time.
		must(v.Auth().Token().Renew(token, 600))
		lease, left := must(renewer.Renew(t.Context())), must(must(v.Auth().Token().Lookup(token)).TokenTTL())
		if time.Until(lease.Limit) < 700*time.Hour || time.Until(lease.Ends) < 9*time.Hour || left < 9*time.Hour {
			t.Errorf("the lease is %+v, and Vault gives the token %s", lease, left)
		}
		newToken(vault.TokenCreateRequest{TTL: "1h", Renewable: new(false)})
		if lease := must(renewer.Renew(t.Context())); lease.Limit != lease.Ends || lease.Ends.IsZero() {
			t.Errorf("the lease of a token that cannot be renewed is %+v", lease)
		}
		newToken(vault.TokenCreateRequest{Period: "1h"})
		if lease := must(renewer.Renew(t.Context())); !lease.Limit.IsZero() || lease.Ends.IsZero() {
			t.Errorf("the lease of a periodic token is %+v", lease)
		}
		ok(t, v.Auth().Token().RevokeTree(newToken(vault.TokenCreateRequest{})))
		fails(t, getError(t, store), "Secret token has not expired")
		newToken(vault.TokenCreateRequest{})
		holds(t, store, "kept")
	})

	t.Run("Kubernetes auth", func(t *testing.T) {
		o.accountToken = enableKubernetesAuth(t, v)
		as := func(role string) map[string]string {
			return details("VAULT_AUTH_METHOD", "kubernetes", "VAULT_AUTH_KUBERNETES_ROLE", role, "VAULT_AUTH_MOUNT_PATH", "k8s")
		}
		store := o.open(as("osds"), "")
		holds(t, store, "kept")
		ok(t, v.Sys().RevokePrefix("auth/k8s"))
		holds(t, store, "kept")
		fetches(t, o, osdkey.PlaceFor(as("osds"), ""), "kept")
		fails(t, getError(t, o.open(as("others"), "")), "bind its role others")
	})

	t.Run("sealed, then down", func(t *testing.T) {
		store := o.open(details(), "token")
		holds(t, store, "kept")
		ok(t, v.Sys().Seal())
		fails(t, getError(t, store), "sealed")
		fails(t, store.Create(t.Context(), entry+"x", "new"), "sealed")
		must(v.Sys().Unseal(v.unsealKey))
		holds(t, store, "kept")
		v.stop()
		fails(t, getError(t, store), "cannot be reached")
	})
}

// enableKubernetesAuth has Vault ask a stand-in for the API server, and returns the one token that this accepts.
func enableKubernetesAuth(t *testing.T, v realVault) string {
	const account = "system:serviceaccount:" + namespace + ":rook-ceph-osd"
	part := func(text string) string { return base64.RawURLEncoding.EncodeToString([]byte(text)) }
	jwt := part(`{"alg":"RS256"}`) + "." + part(`{"sub":"`+account+`","aud":["vault"],"nbf":1,"iat":1,"exp":4102444800,`+
		`"kubernetes.io":{"namespace":"`+namespace+`","serviceaccount":{"name":"rook-ceph-osd","uid":"1"}}}`) + "." + part("signed")
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var review authenticationv1.TokenReview
		err := json.NewDecoder(r.Body).Decode(&review)
		review.Status = authenticationv1.TokenReviewStatus{
			Authenticated: review.Spec.Token == jwt, Audiences: []string{"vault"},
			User: authenticationv1.UserInfo{Username: account, UID: "1"},
		}
		if err := errors.Join(err, json.NewEncoder(w).Encode(review)); err != nil {
			t.Error(err)
		}
	}))
	t.Cleanup(api.Close)
	ok(t, v.Sys().EnableAuthWithOptions("k8s", &vault.EnableAuthOptions{Type: "kubernetes"}))
	must(v.Logical().Write("auth/k8s/config", map[string]any{
		"kubernetes_host": api.URL, "kubernetes_ca_cert": v.cert, "disable_local_ca_jwt": true,
	}))
	for role, name := range map[string]string{"osds": "rook-ceph-osd", "others": "another"} {
		must(v.Logical().Write("auth/k8s/role/"+role, map[string]any{
			"bound_service_account_names": name, "bound_service_account_namespaces": namespace, "token_policies": "osds",
		}))
	}
	return jwt
}

func TestKMIP(t *testing.T) {
	c, o := newCertificate(t), newOperator()
	address, stop := startKMIP(t, c)
	o.put(t, "kmip", map[string]string{"CA_CERT": c.cert, "CLIENT_CERT": c.cert, "CLIENT_KEY": c.key})
	details := map[string]string{"KMS_PROVIDER": "kmip", "KMIP_ENDPOINT": address, "TLS_SERVER_NAME": "keys.invalid", "READ_TIMEOUT": "120"}
	store, identifier := o.open(details, "kmip"), ""
	behaves(t, store, func(passphrase string) {
		identifier = must(o.Credential(t.Context(), osdkey.CredentialSource{Secret: entry, Key: "dmcrypt-key"}))
		if identifier == "" || identifier == passphrase {
			t.Errorf("the Secret has %q", identifier)
		}
		holds(t, o.open(nil, ""), "") // an identifier is no passphrase
		fetches(t, o, osdkey.PlaceFor(details, "kmip"), passphrase)
	})
	o.put(t, entry, map[string]string{"dmcrypt-key": identifier})
	fails(t, getError(t, store), "no such object")
	ok(t, store.Delete(t.Context(), entry))

	// Nor is a passphrase of Rook's an identifier.
	o.put(t, entry, map[string]string{"dmcrypt-key": base64.StdEncoding.EncodeToString(make([]byte, 128))})
	holds(t, store, "")
	fails(t, store.Create(t.Context(), entry, osdkey.New()), "another key store")
	ok(t, o.open(nil, "").Delete(t.Context(), entry))

	ok(t, store.Create(t.Context(), entry, osdkey.New()))
	o.put(t, "stranger", map[string]string{"CA_CERT": newCertificate(t).cert, "CLIENT_CERT": c.cert, "CLIENT_KEY": c.key})
	fails(t, getError(t, o.open(details, "stranger")), "not trusted")
	stop()
	fails(t, getError(t, store), "cannot be reached")
	fails(t, store.Delete(t.Context(), entry), "cannot be reached")
	if _, found, _ := o.Kube.Secrets.Live(t.Context(), namespace, entry); !found {
		t.Error("the identifier was deleted while its object could not be")
	}
}

func TestASilentServerIsWaitedForOnce(t *testing.T) {
	listener, o := must(net.Listen("tcp", "127.0.0.1:0")), newOperator()
	o.put(t, "token", map[string]string{"token": "t"})
	store := must(keystore.Open(osdkey.Place{
		Provider: osdkey.Vault, Address: "http://" + listener.Addr().String(), TokenSecret: "token", Path: "secret", TimeoutSeconds: 1,
	}, o))
	fails(t, getError(t, store), "does not answer")
	ok(t, listener.Close())
	fails(t, getError(t, store), "does not answer") // a second try would have been refused
}

func TestUnsupportedStoresAreRefusedByName(t *testing.T) {
	for _, provider := range []string{"azure-kv", "ibmkeyprotect"} {
		_, err := keystore.Open(osdkey.PlaceFor(map[string]string{"KMS_PROVIDER": provider}, ""), newOperator())
		fails(t, err, provider, "does not support")
	}
}
