package objectstore

import (
	"context"
	"crypto/rand"
	"net"
	"net/http"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw/holder"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/rgwzone"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
)

// externalAdminSecret is made by the user, for gateways that corvid does not run.
const externalAdminSecret = "rgw-admin-ops-user"

func adminSecret(obj *cephv1.CephObjectStore) string {
	if obj.Spec.IsExternal() {
		return externalAdminSecret
	}
	return "corvid-rgw-admin-" + obj.Name
}

// adminSecretMaker goes by content: the Secret has no owner, as it must outlast a deletion in the foreground.
func adminSecretMaker(obj *cephv1.CephObjectStore) guard.Maker {
	return guard.Maker{Kind: storeKind, Object: obj, Recognises: func(secret *corev1.Secret) bool {
		return strings.HasPrefix(string(secret.Data["accessKey"]), rgwzone.KeyPrefix) ||
			secret.Type == kube.SecretType && len(secret.Data) == 0
	}}
}

func readAdminKey(ctx context.Context, c *pass.Cluster, obj *cephv1.CephObjectStore) (key rgw.Key, found bool, err error) {
	if isMember(obj) {
		at, _, err := siteOfStore(ctx, c.Kube, obj)
		if at.realm == "" {
			return key, false, err
		}
		return readRealmKey(ctx, c, at.realm)
	}
	secret, found, err := c.Kube.Secrets.Get(ctx, c.Namespace, adminSecret(obj))
	if found {
		key = rgw.Key{Access: string(secret.Data["accessKey"]), Secret: string(secret.Data["secretKey"])}
	}
	return key, key.Access != "" && key.Secret != "", err
}

// ensureAdminKey makes the key that the Job gives to the admin user. Deleting its Secret replaces it.
func (s *store) ensureAdminKey(ctx context.Context) (rgw.Key, error) {
	key, found, err := readAdminKey(ctx, s.Cluster, s.obj)
	if found || err != nil {
		return key, err
	}
	key = rgw.Key{Access: (rgwzone.KeyPrefix + rand.Text())[:20], Secret: (rand.Text() + rand.Text())[:40]}
	err = guard.WriteSecret(ctx, s.Kube, adminSecretMaker(s.obj), &corev1.Secret{
		ObjectMeta: s.Meta(adminSecret(s.obj)), Type: kube.SecretType,
		Data: map[string][]byte{"accessKey": []byte(key.Access), "secretKey": []byte(key.Secret)},
	})
	return key, err
}

// Open returns a client of a store that is working, or else a report of why there is none.
func Open(ctx context.Context, p *storage.Pass, obj *cephv1.CephObjectStore) (*rgw.Gateway, pass.Report, error) {
	if obj.Status.Phase != cephv1.PhaseReady && obj.Status.Cephx.Daemon.KeyGeneration == 0 && obj.DeletionTimestamp == nil {
		return nil, storeNotReady(obj), nil
	}
	gateway, report, err := connect(ctx, p, obj)
	if gateway == nil || !isMember(obj) {
		return gateway, report, err
	}
	return followMaster(ctx, p, obj, gateway)
}

func storeNotReady(obj *cephv1.CephObjectStore) pass.Report {
	return pass.Waiting(ReasonWaitingForStore,
		"CephObjectStore %s/%s has no gateway that is ready; see its status", obj.Namespace, obj.Name)
}

// Guarded describes a store to guard.
func Guarded(p *storage.Pass, obj *cephv1.CephObjectStore, gateway *rgw.Gateway) guard.Store {
	return guard.Store{Kube: p.Kube, Scope: p.Scope, Name: holder.NameOf(obj), Gateway: gateway, Zone: obj.Spec.Zone.Name}
}

func connect(ctx context.Context, p *storage.Pass, obj *cephv1.CephObjectStore) (*rgw.Gateway, pass.Report, error) {
	key, found, err := readAdminKey(ctx, p.Cluster, obj)
	switch {
	case !found && obj.Spec.IsExternal():
		return nil, pass.Blocked(ReasonSecretMissing, "Secret %s/%s must hold the accessKey and secretKey of a gateway user "+
			"with the caps buckets=*;users=*; create it", obj.Namespace, externalAdminSecret), err
	case !found:
		return nil, storeNotReady(obj), err
	}
	endpoint, err := dialled(ctx, p.Cluster, obj)
	if endpoint.Host == "" {
		return nil, storeNotReady(obj), err
	}
	cert, report, err := readCertificate(ctx, p.Cluster, obj)
	if err != nil || !report.IsDone() {
		return nil, report, err
	}
	transport := p.Transport
	if transport == nil {
		transport = keptTransport(p, obj, cert)
	}
	gateway, err := rgw.New(endpoint.URL(), key, transport)
	return gateway, report, err
}

// dialled returns the endpoint that the operator uses, which needs no DNS. Its host is empty while no gateway is ready.
func dialled(ctx context.Context, c *pass.Cluster, obj *cephv1.CephObjectStore) (Endpoint, error) {
	if obj.Spec.IsExternal() {
		return bestAt(obj, hosts(obj)[0]), nil
	}
	svc, found, err := c.Kube.Services.Get(ctx, c.Namespace, serviceName(obj))
	if !found {
		return Endpoint{}, err
	}
	pods, err := c.Kube.Pods.List(ctx, c.Namespace, svc.Spec.Selector)
	at := slices.IndexFunc(pods, kube.PodServes)
	switch {
	case at < 0:
		return Endpoint{}, err
	case svc.Spec.ClusterIP != corev1.ClusterIPNone:
		return bestAt(obj, svc.Spec.ClusterIP), nil
	}
	// Rook gives gateways on the host's network a Service with no address.
	endpoint := bestAt(obj, pods[at].Status.PodIP)
	if !endpoint.TLS {
		endpoint.Port = httpPort(obj, pods[at].Spec.HostNetwork)
	}
	return endpoint, nil
}

func keptTransport(p *storage.Pass, obj *cephv1.CephObjectStore, cert certificate) *http.Transport {
	names := append(hostNames(obj), hosts(obj)...)
	trusts := cert.id + kube.Hash(names)
	id := obj.Namespace + "/" + obj.Name
	kept := p.Gateways.Connections.Get(id)
	if kept.Trusts != trusts {
		kept = storage.Connections{Trusts: trusts, Transport: &http.Transport{
			DialContext:     (&net.Dialer{Timeout: 3 * time.Second}).DialContext,
			TLSClientConfig: cert.clientConfig(names), MaxIdleConnsPerHost: 32, IdleConnTimeout: 30 * time.Second,
		}}
		p.Gateways.Connections.Set(id, kept)
	}
	return kept.Transport
}
