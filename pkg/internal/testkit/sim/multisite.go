package sim

import (
	"context"
	"errors"
	"net/http"

	"github.com/corvid-operator/corvid/pkg/internal/agent/rgwagent"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw/rgwtest"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgwmeta"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/rgwzone"
)

const siteDomain = ".site.invalid"

// SiteEndpoint is where a zone answers that is outside Kubernetes, at the site of its own name.
func SiteEndpoint(zone string) string { return "http://" + zone + siteDomain }

// Sites has the realms of CephObjectZones. A cluster's site is named after its namespace.
func (w *World) Sites() *rgwtest.Sites { return State[rgwtest.Sites](w) }

// Transport reaches the world's gateways with no faults.
func (w *World) Transport() http.RoundTripper {
	unhindered := func(Call) error { return nil }
	return gatewayTransport{w, Hooks{Before: unhindered, After: unhindered}}
}

// RunAtSite runs the agent's own code against a site's radosgw-admin.
func (w *World) RunAtSite(ctx context.Context, site string, request rgwzone.Request, key rgwmeta.Key) (rgwzone.Result, error) {
	peers := rgwagent.Peers{
		Transport: w.Transport(),
		Import: func(_ context.Context, pulled rgwagent.Pulled) error {
			w.Sites().Import(site, pulled.Realm.Name, pulled.Period)
			return nil
		},
	}
	request.Version = rgwzone.Version
	return rgwagent.RunZoneRequest(ctx, func(_ context.Context, input []byte, _ string, args ...string) ([]byte, error) {
		return w.Sites().Admin(site, input, args...)
	}, peers, request, key)
}

func runSiteJob(p *Process, request rgwzone.Request) error {
	secret, found, err := p.World.Kube.Secrets.Get(p.Ctx, p.Pod.Namespace, rgwzone.RealmSecret(request.Realm))
	if !found || p.Flag("realm-key") == "" {
		return errors.Join(errors.New("the realm's key is missing"), err)
	}
	key := rgwmeta.Key{Access: string(secret.Data[rgwzone.RealmAccessKey]), Secret: string(secret.Data[rgwzone.RealmSecretKey])}
	result, err := p.World.RunAtSite(p.Ctx, p.Pod.Namespace, request, key)
	noteZone(p, request.Zone)
	if err != nil {
		return err
	}
	return Report(p, p.Pod.Spec.Containers[0].Name, result)
}

// noteZone shows in .rgw.root whether the site has a zone.
func noteZone(p *Process, name string) {
	var made bool
	p.World.Sites().With(p.Pod.Namespace, func(site *rgwtest.Site) { made = site.Zones[name] != nil })
	p.Ceph().With(func(s *cephtest.State) {
		if s.OSDMap.Pools[".rgw.root"] == nil {
			return
		}
		objects := s.PoolData(".rgw.root").Objects
		if objects["/zone_names."+name] = nil; !made {
			delete(objects, "/zone_names."+name)
		}
	})
}
