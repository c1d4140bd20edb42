package objectstore

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"net/http"
	"slices"
	"strings"
	"time"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgwmeta"
	"github.com/corvid-operator/corvid/pkg/internal/kube/naming"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
)

const (
	// silenceLasts spares other passes the wait for an endpoint that has just failed to answer.
	silenceLasts = 10 * time.Second
	// answerLasts is how long an endpoint that has answered is called without a probe.
	answerLasts  = 2 * time.Second
	probeTimeout = 5 * time.Second
	// checkTimeout bounds the reading of one zone's log.
	checkTimeout = 15 * time.Second
)

var errPeerSilent = errors.New("cannot be reached")

// proxyFailures are what an Ingress or a load balancer answers while a zone's gateways are down.
var proxyFailures = []int{http.StatusBadGateway, http.StatusServiceUnavailable, http.StatusGatewayTimeout}

// realmView is a realm as one of its gateways has it, with the way to the other zones.
type realmView struct {
	*storage.Pass
	local  *rgw.Gateway
	realm  string
	period rgwmeta.Period
	group  rgwmeta.Zonegroup
	self   rgwmeta.Zone

	key       rgw.Key
	transport http.RoundTripper
}

func openRealm(ctx context.Context, p *storage.Pass, store *cephv1.CephObjectStore, local *rgw.Gateway) (*realmView, error) {
	at, _, err := siteOfStore(ctx, p.Kube, store)
	if err != nil {
		return nil, err
	}
	r := &realmView{Pass: p, local: local, realm: at.realm, transport: p.Transport}
	if r.period, err = local.Period(ctx, at.realm); err != nil {
		return nil, err
	}
	var found bool
	if r.group, r.self, found = r.period.Named(at.zone); !found {
		return nil, fmt.Errorf("the period of realm %s has no zone %s", at.realm, at.zone)
	}
	if r.key, _, err = readRealmKey(ctx, p.Cluster, at.realm); err == nil && r.transport == nil {
		r.transport, err = peerTransport(ctx, p, store)
	}
	return r, err
}

// caBundle returns the further authorities that a store's gateways trust.
func caBundle(ctx context.Context, c *pass.Cluster, store *cephv1.CephObjectStore) (string, pass.Report, error) {
	if name := store.Spec.Gateway.CABundleRef; name != "" {
		return secretValue(ctx, c.Kube, c.Namespace, "spec.gateway.caBundleRef", name, "cabundle")
	}
	return "", pass.Done(""), nil
}

// peerTransport trusts what the store's gateways do when they call other zones.
func peerTransport(ctx context.Context, p *storage.Pass, store *cephv1.CephObjectStore) (*http.Transport, error) {
	bundle, _, err := caBundle(ctx, p.Cluster, store)
	if err != nil {
		return nil, err
	}
	id, trusts := store.Namespace+"/"+store.Name+"/peers", naming.HashText(bundle)
	kept := p.Gateways.Connections.Get(id)
	if kept.Trusts != trusts {
		roots, err := x509.SystemCertPool()
		if err != nil {
			return nil, err
		}
		roots.AppendCertsFromPEM([]byte(bundle))
		kept = storage.Connections{Trusts: trusts, Transport: &http.Transport{
			DialContext:         (&net.Dialer{Timeout: 5 * time.Second}).DialContext,
			TLSClientConfig:     &tls.Config{RootCAs: roots, MinVersion: tls.VersionTLS12},
			MaxIdleConnsPerHost: 8, IdleConnTimeout: 30 * time.Second,
		}}
		p.Gateways.Connections.Set(id, kept)
	}
	return kept.Transport, nil
}

// peer returns a client of another zone, at the endpoint that has least lately failed to answer.
func (r *realmView) peer(zone rgwmeta.Zone) (*rgw.Gateway, error) {
	if len(zone.Endpoints) == 0 {
		return nil, fmt.Errorf("zone %s has no endpoint", zone.Name)
	}
	silent := &r.Memory.SilentPeers
	failedAt := func(endpoint string) (at time.Time) {
		if last := silent.Get(endpoint); last.Err != nil {
			at = last.Since
		}
		return at
	}
	endpoint := slices.MinFunc(zone.Endpoints, func(a, b string) int { return failedAt(a).Compare(failedAt(b)) })
	return rgw.New(strings.TrimSuffix(endpoint, "/"), r.key, peerWay{r.transport, silent, zone.Name, endpoint})
}

// peerWay names the zone in each failure, and keeps a zone that hangs from holding the workers that all stores share.
type peerWay struct {
	http.RoundTripper
	// silent has each endpoint's last outcome. One without an error was an answer.
	silent         *pass.Table[string, pass.Silence]
	zone, endpoint string
}

func (w peerWay) RoundTrip(request *http.Request) (*http.Response, error) {
	last := w.silent.Get(w.endpoint)
	if last.Err != nil {
		if time.Since(last.Since) < silenceLasts {
			return nil, last.Err
		}
		// No other pass waits for this one's probe.
		w.silent.Set(w.endpoint, pass.Silence{Since: time.Now(), Err: last.Err})
	}
	if last.Err != nil || time.Since(last.Since) > answerLasts {
		if err := w.probe(request.Context()); err != nil {
			return nil, err
		}
	}
	return w.send(request)
}

// probe comes before a call that may rightly take long, such as the removal of a bucket.
func (w peerWay) probe(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, w.endpoint, http.NoBody)
	if err != nil {
		return err
	}
	response, err := w.send(request)
	if err != nil {
		return err
	}
	return response.Body.Close()
}

func (w peerWay) send(request *http.Request) (*http.Response, error) {
	response, err := w.RoundTripper.RoundTrip(request)
	if err == nil && slices.Contains(proxyFailures, response.StatusCode) {
		_ = response.Body.Close() // only the status counts
		err = fmt.Errorf("it answers with status %d", response.StatusCode)
	}
	if err == nil {
		w.silent.Set(w.endpoint, pass.Silence{Since: time.Now()})
		return response, nil
	}
	// The local port differs from one call to the next.
	if failed, is := errors.AsType[*net.OpError](err); is {
		err = failed.Err
	}
	err = fmt.Errorf("zone %s at %s %w: %w", w.zone, w.endpoint, errPeerSilent, err)
	if !errors.Is(err, context.Canceled) {
		w.silent.Set(w.endpoint, pass.Silence{Since: time.Now(), Err: err})
	}
	return nil, err
}

// hasCopied reports whether another zone is known to have applied all of this one's data log.
func (r *realmView) hasCopied(ctx context.Context, other rgwmeta.Zone) bool {
	ctx, cancel := context.WithTimeout(ctx, checkTimeout)
	defer cancel()
	peer, err := r.peer(other)
	if err != nil {
		return false
	}
	position, err := peer.Position(ctx, rgw.DataLog, r.self.ID)
	if err != nil || position.Markers == nil {
		return false
	}
	backlog, err := r.local.Backlog(ctx, position)
	return err == nil && len(backlog.Shards) == 0
}
