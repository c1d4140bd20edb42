package storage_test

import (
	"testing"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw/rgwtest"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

const storeDataPool = storeName + ".rgw.buckets.data"

func dropPools(w *sim.World, names ...string) {
	w.Ceph().With(func(s *cephtest.State) {
		for _, name := range names {
			delete(s.OSDMap.Pools, name)
		}
	})
}

func hasRealm(w *sim.World) bool {
	return inStore(w, func(s *rgwtest.State) bool { return s.Made["realm"] })
}

func TestLostPoolsOfAStoreAreNamed(t *testing.T) {
	const index = storeName + ".rgw.buckets.index"
	sim.Run(t, func(w *sim.World) {
		store := openStore(w)
		dropPools(w, index)
		store.await(storage.ReasonVanished, index)
		expect(w, "the pool is there", hasPool(w, index), false)
	})
	// Neither a status nor a record says that this one has served.
	sim.Run(t, func(w *sim.World) {
		openStore(w)
		w.Operator.Stop()
		lose(w, kinds.ObjectStores.In(w.Kube), sim.Namespace, storeName)
		lose(w, w.Kube.ConfigMaps, sim.Namespace, "corvid-objectstore-"+storeName)
		dropPools(w, index, storeDataPool)
		store := createStore(w)
		w.Operator.Start()
		store.await(storage.ReasonVanished, index, storeDataPool)
		expect(w, "the pool is there", hasPool(w, storeDataPool), false)
		store.remove()
		createStore(w).ready()
	})
}

func TestStoredObjectsHoldTheStore(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		store := openStore(w)
		editStore(w, func(s *rgwtest.State) {
			s.AddBucket("photos", "somebody")
			s.Buckets["photos"].Objects, s.Buckets["photos"].Bytes = 7, 3<<20
		})
		w.Ceph().With(func(s *cephtest.State) {
			objects := s.PoolData(storeDataPool).Objects
			for _, name := range []string{"/by-hand", "/zone.4137.1_orphan", "/zone.4137.1__shadow_.awaits-the-collector_1"} {
				objects[name] = nil
			}
		})
		store.delete()
		w.Sleep(30 * time.Second)
		held := store.get().Status.Message
		editStore(w, func(s *rgwtest.State) { clear(s.Buckets) })
		store.await(storage.ReasonHasDependents, storeDataPool, "by-hand", "orphan")
		expect(w, "the realm is there", hasRealm(w), true)
		expect(w, "the message about buckets", held,
			"store my-store holds the buckets photos; 7 objects of 3.0 MiB would be lost; remove them, "+guard.OrForce+
				". To keep the resource instead, run: corvid recover undelete -n rook-ceph")
		w.Ceph().With(func(s *cephtest.State) {
			delete(s.PoolData(storeDataPool).Objects, "/by-hand")
			delete(s.PoolData(storeDataPool).Objects, "/zone.4137.1_orphan")
		})
		store.gone()
		expect(w, "the pool is there", hasPool(w, storeDataPool), false)
	})
}

func TestOldJobRemovesNoZone(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		store := openStore(w)
		var backup *batchv1.Job
		w.Operator.AfterEachWrite(func(call sim.Call) {
			if call.Verb == "create" && call.Resource == "jobs" && backup == nil {
				backup, _ = lookUp(w, w.Kube.Jobs, sim.Namespace, "corvid-rgw-zone-"+storeName)
			}
		})
		store.annotate(guard.ForceAnnotation)
		store.remove()
		createStore(w).ready()
		w.Operator.Stop()
		w.Sleep(20 * time.Minute)
		sim.Must(w.Kube.Jobs.Create(w.Ctx, &batchv1.Job{ObjectMeta: metav1.ObjectMeta{
			Namespace: backup.Namespace, Name: backup.Name, Labels: backup.Labels,
		}, Spec: backup.Spec}))
		w.Sleep(time.Minute)
		expect(w, "the Job ran", len(w.PodsWith("corvid-rgw-zone")) > 0, true)
		expect(w, "the realm is there", hasRealm(w), true)
	})
}

// connectAgain makes a second external cluster of the same Ceph, and returns what names an object in its namespace.
func connectAgain(w *sim.World, namespace string) func(name string) metav1.ObjectMeta {
	w.SetCeph(namespace, w.Ceph())
	secret, _ := lookUp(w, w.Kube.Secrets, sim.Namespace, "rook-ceph-mon")
	endpoints, _ := lookUp(w, w.Kube.ConfigMaps, sim.Namespace, "rook-ceph-mon-endpoints")
	in := func(name string) metav1.ObjectMeta { return metav1.ObjectMeta{Namespace: namespace, Name: name} }
	sim.Must(w.Kube.Secrets.Create(w.Ctx, &corev1.Secret{ObjectMeta: in(secret.Name), Data: secret.Data}))
	sim.Must(w.Kube.ConfigMaps.Create(w.Ctx, &corev1.ConfigMap{ObjectMeta: in(endpoints.Name), Data: endpoints.Data}))
	cluster := sim.Must(w.Kube.Clusters.List(w.Ctx, sim.Namespace, nil))[0]
	w.CreateIn(namespace, func(s *cephv1.ClusterSpec) { *s = *cluster.Spec.DeepCopy() }).WaitReady()
	return in
}

func TestCopyOfAStoreOnTheSameCephTouchesNothing(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		original := openStore(w)
		in := connectAgain(w, "drill")

		twin := create(w, kinds.ObjectStores.In(w.Kube), &cephv1.CephObjectStore{ObjectMeta: in(storeName), Spec: original.get().Spec},
			original.conditions)
		w.Sleep(time.Minute)
		reason := cephv1.FindCondition(twin.get().Status.Conditions, cephv1.ConditionReady).Reason
		expect(w, "the copy's reason", reason, string(storage.ReasonNameTaken))
		twin.remove()
		expect(w, "the pool is there", hasPool(w, storeDataPool), true)
		expect(w, "the gateway has its key", cephUser(w, "client.rgw.my.store.a").Key != "", true)
	})
}
