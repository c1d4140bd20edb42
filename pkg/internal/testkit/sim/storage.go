package sim

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"

	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/pkg/internal/agent/rgwagent"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw/holder"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw/rgwtest"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgwmeta"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/rgwzone"
	"github.com/corvid-operator/corvid/pkg/internal/storage/objectstore"
)

// ExternalGateway is the host under which the store of that name answers, with no pod.
const ExternalGateway = "gateway.invalid"

func init() {
	behaviours[daemon.MDS.App()] = func(p *Process) error { return runKeyed(p, "mds") }
	behaviours[kinds.RBDMirror.App()] = func(p *Process) error { return runKeyed(p, "rbd-mirror") }
	behaviours[daemon.RGW.App()] = runGateway
	behaviours[objectstore.JobApp] = runZoneJob
	newTransport = func(w *World, hooks Hooks) http.RoundTripper { return gatewayTransport{w, hooks} }
}

type objectStores struct{ sync.Map }

// Store returns what the gateways of a CephObjectStore serve.
func (w *World) Store(namespace, name string) *rgwtest.Store {
	store, _ := State[objectStores](w).LoadOrStore(namespace+"/"+name, &rgwtest.Store{})
	return store.(*rgwtest.Store)
}

func runKeyed(p *Process, daemonType string) error {
	keyring, err := p.Keyring()
	if err != nil {
		return err
	}
	d := cephtest.Daemon{Type: daemonType, ID: p.Flag("id")}
	user, found := keyring.Find(d.Entity())
	if !found {
		return fmt.Errorf("the keyring has no key for %s", d.Entity())
	}
	d.Key = user.Key
	return p.RunDaemon(d)
}

func runGateway(p *Process) (err error) {
	if p.World.Sites().HasJoined(p.Pod.Namespace, p.Flag("rgw-zone")) {
		return runKeyed(p, "rgw")
	}
	p.World.Store(p.Pod.Namespace, p.Flag("rgw-zone")).With(func(s *rgwtest.State) {
		if !s.Made["zone"] || !s.Made["period"] {
			err = errors.New("couldn't init storage provider (RADOS)")
		}
	})
	if err != nil {
		return err
	}
	return runKeyed(p, "rgw")
}

// runZoneJob runs the agent's own code against the store's radosgw-admin.
func runZoneJob(p *Process) error {
	var request rgwzone.Request
	if err := json.Unmarshal([]byte(p.Flag("request")), &request); err != nil {
		return err
	}
	if request.Setup == nil && request.Remove == nil {
		return runSiteJob(p, request)
	}
	var key rgwmeta.Key
	for _, volume := range p.Pod.Spec.Volumes {
		if volume.Name == "admin-key" {
			secret, found, err := p.World.Kube.Secrets.Get(p.Ctx, p.Pod.Namespace, volume.Secret.SecretName)
			if !found {
				return errors.Join(errors.New("the admin key is missing"), err)
			}
			key = rgwmeta.Key{Access: string(secret.Data["accessKey"]), Secret: string(secret.Data["secretKey"])}
		}
	}
	store := p.World.Store(p.Pod.Namespace, request.Zone)
	result, err := rgwagent.RunZoneRequest(p.Ctx, func(_ context.Context, input []byte, _ string, args ...string) ([]byte, error) {
		return store.Admin(request.Zone, input, args...)
	}, rgwagent.Peers{}, request, key)
	noteRealm(p, request.Zone)
	if err != nil {
		return err
	}
	return Report(p, p.Pod.Spec.Containers[0].Name, result)
}

// noteRealm shows in .rgw.root whether the store has a realm.
func noteRealm(p *Process, name string) {
	var made bool
	p.World.Store(p.Pod.Namespace, name).With(func(s *rgwtest.State) { made = s.Made["realm"] })
	p.Ceph().With(func(s *cephtest.State) {
		if s.OSDMap.Pools[".rgw.root"] == nil {
			return
		}
		objects := s.PoolData(".rgw.root").Objects
		if objects["/realms_names."+name] = nil; !made {
			delete(objects, "/realms_names."+name)
		}
	})
}

type gatewayTransport struct {
	world *World
	hooks Hooks
}

func (t gatewayTransport) RoundTrip(r *http.Request) (*http.Response, error) {
	call := Call{Verb: "rgw", Resource: r.Method + " " + r.URL.Path, Write: rgwtest.Changes(r)}
	if err := t.hooks.Before(call); err != nil {
		return nil, err
	}
	store := t.world.gatewayAt(r.URL.Hostname())
	if store == nil {
		return nil, errors.New("connection refused")
	}
	recorder := httptest.NewRecorder()
	store.ServeHTTP(recorder, r)
	if recorder.Code == http.StatusOK {
		if err := t.hooks.After(call); err != nil {
			return nil, err
		}
	}
	return recorder.Result(), nil
}

// gatewayAt returns what answers at a Service's address, if a gateway of it runs, or at that of another site.
func (w *World) gatewayAt(host string) http.Handler {
	if host == ExternalGateway {
		return w.Store("", ExternalGateway)
	}
	if zone, elsewhere := strings.CutSuffix(host, siteDomain); elsewhere {
		return w.Sites().Gateway(zone, zone)
	}
	for _, svc := range all[*corev1.Service](w, corev1.Resource("services")) {
		name := svc.Spec.Selector[objectstore.LabelStore]
		if svc.Spec.ClusterIP != host || name == "" {
			continue
		}
		for _, pod := range all[*corev1.Pod](w, pods) {
			if pod.Namespace == svc.Namespace && strings.HasPrefix(pod.Name, svc.Name+"-a-") && pod.Status.Phase == corev1.PodRunning {
				if zone := holder.ZoneIn(pod.Spec.Containers[0].Args); w.Sites().HasJoined(svc.Namespace, zone) {
					return w.Sites().Gateway(svc.Namespace, zone)
				}
				return w.Store(svc.Namespace, name)
			}
		}
	}
	return nil
}
