package mon_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/mon"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

func TestI1ALostSecretIsNeverReplaced(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := settled(w)
		pods := r.Pods()
		backup := r.credentials().Secret(r.Namespace)
		r.must(r.Kube.Secrets.Delete(w.Ctx, get(r, r.Kube.Secrets, identity.SecretName)))
		r.expect(mon.ReasonIdentityDeleting, "Secret rook-ceph-mon")

		r.must(r.Kube.Secrets.RemoveFinalizer(w.Ctx, get(r, r.Kube.Secrets, identity.SecretName), identity.Finalizer))
		w.Operator.Start()
		r.expect(mon.ReasonIdentityLost, "Secret rook-ceph-mon", "Restore")
		w.Sleep(5 * time.Minute)
		equal(t, "the Secret exists", has(r, r.Kube.Secrets, identity.SecretName), false)

		sim.Must(r.Kube.Secrets.Create(w.Ctx, backup))
		r.waitMons("a", "b", "c")
		equal(t, "pods", r.Pods(), pods)
	})
}

// loseKubernetes leaves only what the hosts hold, and stops the operator.
func (r rig) loseKubernetes(but ...string) {
	r.Operator.Stop()
	for _, object := range r.Objects(r.Namespace) {
		switch kind, name, _ := strings.Cut(object, "/"); {
		case slices.ContainsFunc(but, func(prefix string) bool { return strings.HasPrefix(object, prefix) }):
		case kind == "secrets":
			destroy(r, r.Kube.Secrets, name)
		case kind == "configmaps":
			destroy(r, r.Kube.ConfigMaps, name)
		case kind == "services":
			destroy(r, r.Kube.Services, name)
		case kind == "deployments":
			destroy(r, r.Kube.Deployments, name)
		case kind == "persistentvolumeclaims":
			destroy(r, r.Kube.Claims, name)
		case kind == "cephclusters":
			destroy(r, r.Kube.Clusters, name)
		}
	}
	r.Sleep(time.Minute)
}

func TestI1EachTraceAloneProvesThatAClusterExists(t *testing.T) {
	for kept, named := range map[string]string{
		"configmaps/rook-ceph-mon-endpoints": "ConfigMap rook-ceph-mon-endpoints",
		"deployments/rook-ceph-mgr":          "Deployment rook-ceph-mgr-a",
		"persistentvolumeclaims/":            "claim rook-ceph-mon-a",
		"cephclusters/":                      "in status",
	} {
		t.Run(named, func(t *testing.T) {
			sim.Run(t, func(w *sim.World) {
				r := settled(w, onClaims)
				r.loseKubernetes(kept)
				if r.Object() == nil {
					create(w, onClaims)
				}
				w.Operator.Start()
				r.expect(mon.ReasonIdentityLost, named)
				w.Sleep(time.Minute)
				equal(t, "the Secret exists", has(r, r.Kube.Secrets, identity.SecretName), false)
			})
		})
	}
}

func TestI2AFailedReadIsNotAnAbsence(t *testing.T) {
	for _, failing := range []string{"", "secrets", "configmaps", "nodes", "deployments"} {
		t.Run("reads of "+failing, func(t *testing.T) {
			sim.Run(t, func(w *sim.World) {
				r := settled(w)
				pods, secret := r.Pods(), get(r, r.Kube.Secrets, identity.SecretName)
				w.Operator.SetFaults(sim.Faults{Fail: func(c sim.Call) error {
					if c.Verb != "ceph" && !c.Write && strings.HasPrefix(c.Resource, failing) {
						return apierrors.NewTimeoutError("the API server is unwell", 0)
					}
					return nil
				}})
				w.Operator.Writes()
				w.Sleep(time.Minute)
				w.Operator.Start()
				w.Sleep(4 * time.Minute)
				w.Operator.SetFaults(sim.Faults{})
				w.Sleep(time.Minute)
				r.waitMons("a", "b", "c")
				if writes := w.Operator.Writes(); len(writes) > 0 {
					t.Errorf("the operator wrote %v", writes)
				}
				equal(t, "pods", r.Pods(), pods)
				equal(t, "Secret", get(r, r.Kube.Secrets, identity.SecretName), secret)
			})
		})
	}
}

func TestI5MonsReturnOnANewKubernetes(t *testing.T) {
	for name, clusterFirst := range map[string]bool{"identity first": false, "I3 cluster first": true} {
		t.Run(name, func(t *testing.T) {
			sim.Run(t, func(w *sim.World) {
				r := settled(w)
				credentials, endpoints, stores := r.credentials(), r.endpoints(), w.MonStores().Places()
				r.loseKubernetes()
				w.Operator.Start()
				if clusterFirst {
					create(w).expect(mon.ReasonOldMonStore, "mon-a")
				}
				sim.Must(r.Kube.Secrets.Create(w.Ctx, credentials.Secret(r.Namespace)))
				if !clusterFirst {
					create(w)
				}
				r.expect(mon.ReasonIdentityLost, "will not start an empty cluster")
				sim.Must(r.Kube.ConfigMaps.Create(w.Ctx, endpoints.ConfigMap(r.Namespace)))
				r.waitMons("a", "b", "c")
				equal(t, "endpoints", r.endpoints(), endpoints)
				equal(t, "stores", w.MonStores().Places(), stores)
			})
		})
	}
}

func TestMonsThatHaveLostTheirStoresFoundNoEmptyCluster(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := settled(w)
		for _, place := range w.MonStores().Places() {
			w.MonStores().Remove(place)
		}
		for _, id := range r.monmap() {
			r.restart(id)
		}
		r.expect(mon.ReasonMonStoresLost, "a, b, c")
		w.Sleep(5 * time.Minute)
		equal(t, "stores", w.MonStores().Places(), nil)
	})
}

func TestLostEndpointsAreRebuilt(t *testing.T) {
	for name, kind := range map[string]edit{"pod network": count(3), "host network": hostNetwork, "claims": onClaims} {
		t.Run(name, func(t *testing.T) {
			sim.Run(t, func(w *sim.World) {
				r := settled(w, kind)
				pods := r.Pods()
				w.Operator.Stop()
				lost := destroy(r, r.Kube.ConfigMaps, identity.EndpointsName)
				destroy(r, r.Kube.ConfigMaps, mon.RecordName)
				w.Operator.Start()
				r.waitMons("a", "b", "c")
				equal(t, "data", get(r, r.Kube.ConfigMaps, identity.EndpointsName).Data, lost.Data)
				equal(t, "pods", r.Pods(), pods)
			})
		})
	}
}

func TestADamagedValueIsNamedAndKept(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := settled(w)
		for key, damaged := range map[string]string{"data": "a=nowhere", "mapping": "{", "maxMonId": "two"} {
			set := func(value string) {
				sim.Must(r.Kube.ConfigMaps.Patch(w.Ctx, get(r, r.Kube.ConfigMaps, identity.EndpointsName),
					func(c *corev1.ConfigMap) { c.Data[key] = value }))
			}
			good := get(r, r.Kube.ConfigMaps, identity.EndpointsName).Data[key]
			set(damaged)
			r.expect(mon.ReasonIdentityDamaged, `"`+key+`"`, identity.EndpointsName)
			w.Sleep(time.Minute)
			equal(t, key, get(r, r.Kube.ConfigMaps, identity.EndpointsName).Data[key], damaged)
			set(good)
			r.waitMons("a", "b", "c")
		}
		sim.Must(r.Kube.Secrets.Patch(w.Ctx, get(r, r.Kube.Secrets, identity.SecretName), func(s *corev1.Secret) {
			s.Data["mon-secret"] = []byte("AQ")
		}))
		r.expect(mon.ReasonIdentityDamaged, `"mon-secret"`)
	})
}
