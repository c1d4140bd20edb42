package keys_test

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/keys"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

func generation(n uint32) func(*cephv1.ClusterSpec) {
	return func(spec *cephv1.ClusterSpec) {
		spec.Security.Cephx.Daemon.KeyRotationPolicy, spec.Security.Cephx.Daemon.KeyGeneration = "KeyGeneration", n
	}
}

func image(version string) func(*cephv1.ClusterSpec) {
	return func(spec *cephv1.ClusterSpec) { spec.CephVersion.Image = sim.Image(version) }
}

func oneMon(spec *cephv1.ClusterSpec) { spec.Mon.Count = 1 }

func settled(c sim.Cluster) sim.Cluster {
	c.T.Helper()
	c.WaitReady()
	c.Sleep(5 * time.Second)
	c.WaitReady()
	return c
}

func users(c sim.Cluster) (all map[string]ceph.User) {
	c.Ceph().With(func(s *cephtest.State) { all = maps.Clone(s.Users) })
	return all
}

func ciphers(c sim.Cluster) (have ceph.Ciphers) {
	c.Ceph().With(func(s *cephtest.State) { have = s.MonMap.Ciphers })
	return have
}

func awaitGeneration(c sim.Cluster, n uint32) {
	c.T.Helper()
	c.Until("the rotation has ended", func() bool { return c.Object().Status.Cephx.Admin.KeyGeneration == n })
	settled(c)
}

// requireRotated checks that every key but those of CSI and of the spared is new, and is the only one that its user has.
func requireRotated(c sim.Cluster, before map[string]ceph.User, keyType ceph.KeyType, spared ...string) {
	c.T.Helper()
	after := users(c)
	for entity, old := range before {
		stays := strings.HasPrefix(entity, "client.csi-") || slices.Contains(spared, entity)
		now := after[entity]
		if (now.Key == old.Key) != stays || now.Retiring != "" || !maps.Equal(now.Caps, old.Caps) ||
			!stays && sim.Must(ceph.KeyTypeOf(now.Key)) != keyType {
			c.T.Errorf("%s: same key %v, two keys %v, caps %v", entity, now.Key == old.Key, now.Retiring != "", now.Caps)
		}
	}
	stored := sim.Must(identity.LoadCredentials(c.Ctx, c.Kube, c.Namespace))
	if stored.Key != after[ceph.AdminEntity].Key || stored.MonKey != after[ceph.MonEntity].Key {
		c.T.Error("the Secret's keys are not Ceph's")
	}
}

func TestRotationSurvivesAKillAfterEachWrite(t *testing.T) {
	sim.KillAfterEachWrite(t, func(w *sim.World, arm func()) {
		c := settled(w.Create(oneMon, w.AddOSDDisks(1, "n1")))
		before := users(c)
		arm()
		c.Edit(generation(2))
		awaitGeneration(c, 2)
		requireRotated(c, before, ceph.AES256K)
	})
}

func TestRotationUnderFaultsRestartsEachDaemonOnceAndLosesNothing(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := settled(w.Create(w.AddOSDDisks(1, "n1", "n2", "n3"), generation(3), func(spec *cephv1.ClusterSpec) {
			spec.CrashCollector.Disable = false
		}))
		before, pods := users(c), c.Pods()
		got := c.Object().Status.Cephx.OSD
		if got != (cephv1.CephxStatus{KeyGeneration: 3, KeyCephVersion: "20.2.4-0", KeyType: "aes256k"}) {
			w.T.Errorf("a new cluster has %+v", got)
		}
		w.Ceph().With(func(s *cephtest.State) { s.Outages, s.QuorumLosses = 0, 0 })
		w.Operator.SetFaults(sim.Faults{Seed: 7, FailRate: 0.01, Lag: time.Second})
		c.Edit(generation(4))
		awaitGeneration(c, 4)
		requireRotated(c, before, ceph.AES256K)
		for name, uid := range c.Pods() {
			if pods[name] == uid {
				w.T.Errorf("%s did not restart", name)
			}
		}
		for _, d := range sim.Must(w.Kube.Deployments.List(w.Ctx, c.Namespace, map[string]string{"app": "rook-ceph-osd"})) {
			if d.Generation != 2 {
				w.T.Errorf("%s is at generation %d", d.Name, d.Generation)
			}
		}
		w.Ceph().With(func(s *cephtest.State) {
			if s.Outages+s.QuorumLosses > 0 {
				w.T.Errorf("%d outages, %d losses of quorum", s.Outages, s.QuorumLosses)
			}
		})
	})
}

func TestTheDaemonsOfStorageAreRotatedToo(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := settled(w.Create(oneMon, w.AddOSDDisks(1, "n1", "n2", "n3")))
		meta, pool := metav1.ObjectMeta{Namespace: c.Namespace, Name: "my"}, cephv1.PoolSpec{Replicated: cephv1.ReplicatedSpec{Size: 3}}
		sim.Must(kinds.Filesystems.In(w.Kube).Create(w.Ctx, &cephv1.CephFilesystem{ObjectMeta: meta, Spec: cephv1.FilesystemSpec{
			MetadataPool: cephv1.NamedPoolSpec{PoolSpec: pool}, DataPools: []cephv1.NamedPoolSpec{{PoolSpec: pool}},
			MetadataServer: cephv1.MetadataServerSpec{ActiveCount: 1, ActiveStandby: true},
		}}))
		sim.Must(kinds.ObjectStores.In(w.Kube).Create(w.Ctx, &cephv1.CephObjectStore{
			ObjectMeta: meta, Spec: cephv1.ObjectStoreSpec{MetadataPool: pool, DataPool: pool, Gateway: cephv1.GatewaySpec{Port: 80}},
		}))
		w.Until("they run", func() bool { return w.Ceph().Registered("mds", "my-b") && w.Ceph().Registered("rgw", "rgw.my.a") })
		before := users(settled(c))
		c.Edit(generation(2))
		awaitGeneration(c, 2)
		requireRotated(c, before, ceph.AES256K)
	})
}

func TestAHeldRolloutLocksNobodyOut(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := settled(w.Create(w.AddOSDDisks(1, "n1", "n2", "n3")))
		before := users(c)
		w.Crash(func(p *sim.Process) error {
			if p.Pod.Labels["mgr"] != "" {
				return errors.New("out of memory")
			}
			return nil
		})
		w.Operator.Writes()
		c.Edit(generation(2))
		w.Sleep(time.Minute)
		writes := slices.DeleteFunc(w.Operator.Writes(), func(c sim.Call) bool { return c.Name != "rook-ceph-osd-0-keyring" })
		if len(writes) != 1 {
			w.T.Errorf("the Secret of osd.0 was written %d times", len(writes))
		}
		if message := c.WaitReason(keys.ReasonRotating); !strings.Contains(message, "osd.0") ||
			users(c)["osd.0"].Retiring != before["osd.0"].Key {
			w.T.Errorf("status says %q, or the running osd.0 has lost its key", message)
		}
		w.Crash(nil)
		awaitGeneration(c, 2)
		requireRotated(c, before, ceph.AES256K)
	})
}

func TestADaemonThatMayNotRestartKeepsItsKeyAndHoldsNothingUp(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := settled(w.Create(oneMon, w.AddOSDDisks(1, "n1")))
		before := users(c)
		osd := sim.Must(w.Kube.Deployments.List(w.Ctx, c.Namespace, map[string]string{"app": "rook-ceph-osd"}))[0]
		osd.Labels[kube.LabelPaused] = "true"
		sim.Must(w.Kube.Deployments.Update(w.Ctx, osd))
		settled(c).Edit(generation(2))
		awaitGeneration(c, 2)
		requireRotated(c, before, ceph.AES256K, "osd.0")
		if message := c.WaitReason(keys.ReasonNotRotated); !strings.Contains(message, "osd.0") ||
			c.Object().Status.Cephx.OSD.KeyGeneration != 1 {
			w.T.Errorf("status says %q and %+v", message, c.Object().Status.Cephx.OSD)
		}
	})
}

func TestNoKeyChangesWhileAMonIsOut(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := settled(w.Create())
		before := users(c)
		node := sim.Must(identity.LoadEndpoints(w.Ctx, w.Kube, c.Namespace)).Nodes["c"].Name
		w.Cut(node)
		w.Sleep(time.Second)
		c.Edit(generation(2))
		w.Sleep(20 * time.Second)
		c.WaitReason(keys.ReasonRotationHeld)
		requireRotated(c, before, "", slices.Collect(maps.Keys(before))...)
		w.Heal(node)
		awaitGeneration(c, 2)
	})
}

func TestFromReefToStrongKeysOnly(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := settled(w.Create(image("18.2.7"), w.AddOSDDisks(1, "n1")))
		before := users(c)
		c.Edit(generation(2))
		awaitGeneration(c, 2)
		requireRotated(c, before, ceph.AES, ceph.MonEntity)
		if c.WaitReason(keys.ReasonNotRotated); c.Object().Status.Cephx.Mon.KeyGeneration != 1 {
			w.T.Errorf("status has %+v for a key that stayed", c.Object().Status.Cephx.Mon)
		}

		before = users(c)
		c.Edit(image("20.2.4"))
		settled(c).WaitReason(keys.ReasonWeakKeys)
		w.Until("the mons prefer aes256k", func() bool {
			return ciphers(c).Service == ceph.AES256K && ciphers(c).Preferred == ceph.AES256K
		})
		c.Edit(func(spec *cephv1.ClusterSpec) {
			spec.Security.Cephx.Daemon.KeyType, spec.Security.Cephx.AllowedCiphers = "aes256k", []string{"aes256k"}
		})
		w.Until("the new type is in use", func() bool { return c.Object().Status.Cephx.Mon.KeyType == "aes256k" })
		requireRotated(settled(c), before, ceph.AES256K)
		if message := c.WaitReason(keys.ReasonCipherInUse); !strings.Contains(message, "client.csi-") || len(ciphers(c).Allowed) != 2 {
			w.T.Errorf("status says %q, with the ciphers %v", message, ciphers(c))
		}
		c.Edit(func(spec *cephv1.ClusterSpec) {
			spec.Security.Cephx.CSI.CephxSpec = cephv1.CephxSpec{KeyRotationPolicy: "KeyGeneration", KeyGeneration: 2, KeyType: "aes256k"}
		})
		w.Until("aes is forbidden", func() bool { return slices.Equal(ciphers(c).Allowed, []ceph.KeyType{ceph.AES256K}) })
		settled(c)
	})
}

func TestTheGenerationOutlivesTheCephCluster(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := settled(w.Create(oneMon))
		before := users(c)
		c.Delete()
		w.Until("it is gone", func() bool { return c.Object() == nil })
		awaitGeneration(w.Create(oneMon, generation(2)), 2)
		requireRotated(c, before, ceph.AES256K)
	})
}
