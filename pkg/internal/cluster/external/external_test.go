package external_test

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/external"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/image"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

const healthInterval = 45 * time.Second

var squid = ceph.Version{Major: 19, Minor: 2, Patch: 3}

// remote is a Ceph that runs elsewhere.
type remote struct {
	*sim.World
	*cephtest.Cluster
	target ceph.Target
}

func newRemote(w *sim.World) remote {
	cluster, target := cephtest.Running(w.T, cephtest.Shape{Version: squid, Mons: 3, Mgrs: 3, Hosts: 3, OSDsPerHost: 1})
	w.SetCeph("elsewhere", cluster)
	return remote{w, cluster, target}
}

func (r remote) limitedUser() ceph.User {
	user := ceph.User{Entity: "client.healthchecker", Key: cephtest.MustKey(r.T, ceph.AES), Caps: ceph.Caps{"mon": "allow r"}}
	r.With(func(s *cephtest.State) { s.Users[user.Entity] = user })
	return user
}

func meta(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: sim.Namespace, Name: name}
}

func (r remote) putSecret(name string, data map[string]string) {
	secret := &corev1.Secret{ObjectMeta: meta(name), Data: map[string][]byte{}}
	for key, value := range data {
		secret.Data[key] = []byte(value)
	}
	sim.Must(r.Kube.Secrets.Apply(r.Ctx, secret))
}

func (r remote) importUser(user, key string) {
	r.putSecret(identity.SecretName, map[string]string{
		"fsid": r.target.FSID, "ceph-username": user, "ceph-secret": key, "mon-secret": "mon-secret", "admin-secret": "admin-secret",
	})
}

func (r remote) importMon() {
	sim.Must(r.Kube.ConfigMaps.Create(r.Ctx, &corev1.ConfigMap{
		ObjectMeta: meta(identity.EndpointsName),
		Data:       map[string]string{"data": "a=" + r.target.Mons[0], "mapping": "{}", "maxMonId": "2"},
	}))
}

func externally(spec *cephv1.ClusterSpec) {
	*spec = cephv1.ClusterSpec{External: cephv1.ExternalSpec{Enable: true}}
}

func (r remote) connect(edits ...func(*cephv1.ClusterSpec)) sim.Cluster {
	r.importUser(r.target.User, r.target.Key)
	r.importMon()
	c := r.Create(slices.Insert(edits, 0, externally)...)
	c.WaitReady()
	return c
}

func (r remote) replaceMon(old, name, address string) {
	start := cephtest.MonStart{Member: cephtest.Member{Name: name, Address: address}, Version: squid, FSID: r.target.FSID}
	r.With(func(s *cephtest.State) {
		s.MonMap.Members = slices.DeleteFunc(s.MonMap.Members, func(m cephtest.Member) bool { return m.Name == old })
		start.Keyring = ceph.Keyring{s.Users[ceph.MonEntity]}
	})
	sim.Must(0, r.StartMon(start))
}

func (r remote) requirePublished(want map[string]string) {
	r.T.Helper()
	if got := sim.Must(identity.LoadEndpoints(r.Ctx, r.Kube, sim.Namespace)).Mons; !maps.Equal(got, want) {
		r.T.Errorf("the endpoints are %v, want %v", got, want)
	}
	csi := sim.Must(r.Kube.Core.CoreV1().ConfigMaps(sim.Namespace).
		Get(r.Ctx, "rook-ceph-csi-config", metav1.GetOptions{})).Data["csi-cluster-config-json"]
	for _, address := range want {
		if strings.Count(csi, `"`+address+`"`) != 1 || strings.Count(csi, ":6789") != len(want) {
			r.T.Errorf("ceph-csi has %s, want %v", csi, want)
		}
	}
}

func TestX1TheMonmapIsFollowedAndNeverChanged(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := newRemote(w)
		c := r.connect()
		mons := map[string]string{"a": r.target.Mons[0], "b": r.target.Mons[1], "c": r.target.Mons[2]}
		for _, move := range [][3]string{{"a", "d", mons["a"]}, {"b", "e", "192.0.2.5:6789"}, {"c", "f", "192.0.2.6:6789"}} {
			r.replaceMon(move[0], move[1], move[2])
			delete(mons, move[0])
			mons[move[1]] = move[2]
			w.Sleep(healthInterval)
			r.requirePublished(mons)
		}
		r.Stop("mon", "d")
		r.Stop("mon", "e")
		w.Sleep(15 * time.Minute)
		message := c.WaitReason(external.ReasonUnreachable)
		if !strings.Contains(message, "192.0.2.1:6789, 192.0.2.5:6789, 192.0.2.6:6789") {
			w.T.Errorf("status says %q", message)
		}
		r.requirePublished(mons)
		r.replaceMon("", "d", mons["d"])
		c.WaitReady()
		for _, write := range r.Writes() {
			if !strings.HasPrefix(write.Prefix, "auth ") {
				w.T.Errorf("the operator sent %s", write.Command)
			}
		}
	})
}

func TestX2TheActiveMgrComesFirst(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := newRemote(w)
		r.connect(func(spec *cephv1.ClusterSpec) {
			spec.Monitoring.Enabled = true
			spec.Monitoring.ExternalMgrEndpoints = []corev1.EndpointAddress{{IP: "192.0.2.101"}, {IP: "192.0.2.102"}, {IP: "192.0.2.103"}}
		})
		expect := func(when string, want ...string) {
			w.Sleep(healthInterval)
			slice := sim.Must(w.Kube.Core.DiscoveryV1().EndpointSlices(sim.Namespace).
				Get(w.Ctx, "rook-ceph-mgr-external", metav1.GetOptions{}))
			if len(slice.Endpoints) != 1 || !slices.Equal(slice.Endpoints[0].Addresses, want) {
				w.T.Errorf("%s: got %v, want %v", when, slice.Endpoints, want)
			}
		}
		expect("at first", "192.0.2.101", "192.0.2.102", "192.0.2.103")
		r.With(func(s *cephtest.State) { s.FailMgr("a") })
		expect("after a failover", "192.0.2.102", "192.0.2.101", "192.0.2.103")
		r.With(func(s *cephtest.State) { s.Failures["mgr stat"] = errors.New("no answer") })
		w.Operator.Start()
		expect("while the query fails", "192.0.2.102", "192.0.2.101", "192.0.2.103")
	})
}

func TestEachMissingOrWrongInputIsNamed(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := newRemote(w)
		user := r.limitedUser()
		c := w.Create(externally)
		says := func(text string) {
			w.T.Helper()
			w.Until("status says "+text, func() bool {
				status := c.Object().Status
				return status.Phase == cephv1.PhaseConnecting && strings.Contains(status.Message, text)
			})
		}
		says("Secret rook-ceph-mon does not exist")
		r.importUser(user.Entity, "admin-secret")
		says("rook-ceph-operator-creds")
		r.putSecret(identity.OperatorCredsName, map[string]string{"userID": "healthchecker", "userKey": cephtest.MustKey(w.T, ceph.AES)})
		says("ConfigMap rook-ceph-mon-endpoints does not exist")
		r.importMon()
		says("refuse client.healthchecker")
		r.putSecret(identity.OperatorCredsName, map[string]string{"userID": "healthchecker", "userKey": user.Key})
		c.WaitReady()
		w.Sleep(time.Minute)
		w.Operator.Writes()
		if w.Sleep(10 * time.Minute); len(c.Pods()) > 0 || c.Object().Status.Ceph.FSID != r.target.FSID {
			w.T.Errorf("pods %v, status %+v", c.Pods(), c.Object().Status.Ceph)
		}
		if writes := w.Operator.Writes(); len(writes) > 0 {
			w.T.Errorf("at rest it wrote %v", writes)
		}
	})
}

func TestAnImageMayNotBeNewerThanTheCluster(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := newRemote(w).connect()
		c.Edit(func(spec *cephv1.ClusterSpec) {
			spec.CephVersion.Image, spec.DataDirHostPath = sim.Image("20.2.4"), "/var/lib/rook"
		})
		if message := c.WaitReason(image.ReasonImageRefused); !strings.Contains(message, squid.String()) {
			w.T.Errorf("status says %q", message)
		}
		c.Edit(func(spec *cephv1.ClusterSpec) { spec.CephVersion.Image = sim.Image("19.2.3") })
		c.WaitReady()
		w.Sleep(time.Minute)
		for _, name := range []string{
			"secrets/rook-ceph-config", "configmaps/rook-config-override", "secrets/rook-ceph-crash-collector-keyring",
		} {
			if !slices.Contains(w.Objects(c.Namespace), name) {
				w.T.Errorf("%s is missing", name)
			}
		}
	})
}

func TestAnAdminKeyMakesPools(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := newRemote(w)
		r.connect()
		pool := &cephv1.CephBlockPool{ObjectMeta: meta("replicapool")}
		pool.Spec.Replicated.Size = 3
		sim.Must(kinds.BlockPools.In(w.Kube).Create(w.Ctx, pool))
		w.Until("the pool is ready", func() bool {
			return sim.Must(kinds.BlockPools.In(w.Kube).List(w.Ctx, sim.Namespace, nil))[0].Status.Phase == cephv1.PhaseReady
		})
	})
}

func TestDeletionRemovesOnlyOurOwnObjects(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := newRemote(w)
		r.putSecret("rook-csi-rbd-node", map[string]string{"userID": "supplied", "userKey": r.target.Key})
		c := r.connect(func(spec *cephv1.ClusterSpec) { spec.CleanupPolicy.Confirmation = cephv1.DestroyDataConfirmation })
		w.Sleep(time.Minute)
		if !slices.Contains(w.Objects(c.Namespace), "secrets/rook-csi-rbd-provisioner") {
			w.T.Fatalf("with an admin key the CSI users are made, but there is only %v", w.Objects(c.Namespace))
		}
		writes := len(r.Writes())
		c.Delete()
		w.Until("the CephCluster is gone", func() bool { return c.Object() == nil })
		w.Sleep(time.Minute)
		secrets := slices.DeleteFunc(w.Objects(c.Namespace), func(name string) bool { return !strings.HasPrefix(name, "secrets/") })
		if !slices.Equal(secrets, []string{"secrets/rook-ceph-mon", "secrets/rook-csi-rbd-node"}) || len(r.Writes()) != writes ||
			len(w.Erasures()) > 0 {
			w.T.Errorf("left %v, sent %v, erased %v", secrets, r.Writes()[writes:], w.Erasures())
		}
		sim.Must(identity.Load(w.Ctx, w.Kube, c.Namespace))
	})
}

func TestAnAdminKeyMakesTheCrashUserWithoutAnImage(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := newRemote(w).connect(func(spec *cephv1.ClusterSpec) { spec.CephVersion.Image, spec.CrashCollector.Disable = "", false })
		w.Until("the crash collector has its keyring", func() bool {
			return slices.Contains(w.Objects(c.Namespace), "secrets/rook-ceph-crash-collector-keyring")
		})
	})
}

func TestAClusterThatForbidsAESKeysIsExplained(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		cluster, target := cephtest.Running(w.T, cephtest.Shape{Version: ceph.Version{Major: 20, Minor: 2, Patch: 4}, Mons: 1, Mgrs: 1})
		w.SetCeph("elsewhere", cluster)
		c := remote{w, cluster, target}.connect(func(spec *cephv1.ClusterSpec) { spec.Security.Cephx.CSI.KeyType = "aes" })
		csi := func() *cephv1.Condition { return cephv1.FindCondition(c.Object().Status.Conditions, "CSI") }
		w.Until("status names the field", func() bool { return csi() != nil && strings.Contains(csi().Message, "csi.keyType to aes256k") })
		c.Edit(func(spec *cephv1.ClusterSpec) { spec.Security.Cephx.CSI.KeyType = "" })
		w.Until("the users are made, with the type that Ceph allows", func() bool { return csi().Status == corev1.ConditionTrue })
	})
}
