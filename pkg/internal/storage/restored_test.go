package storage_test

import (
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw/rgwtest"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

// restoreWithoutStatus makes the resource anew as a backup tool does: it has another UID, and the Secrets that the old
// one owned have been collected.
func (h handle[T]) restoreWithoutStatus(create func() handle[T], meanwhile func()) {
	h.w.Operator.Stop()
	defer h.w.Operator.Start()
	old := h.get()
	h.edit(func(obj T) { obj.SetFinalizers(nil) })
	h.remove()
	for _, secret := range sim.Must(h.w.Kube.Secrets.ListLive(h.w.Ctx, h.namespace, nil)) {
		if metav1.IsControlledBy(secret, old) {
			if err := h.w.Kube.Secrets.Delete(h.w.Ctx, secret); err != nil {
				h.w.T.Fatal(err)
			}
		}
	}
	meanwhile()
	create().edit(func(obj T) { obj.SetFinalizers(old.GetFinalizers()) })
}

func TestRestoredClientKeepsItsUserAndTakesNoOther(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		connect(w, nil)
		create := func() handle[*cephv1.CephClient] { return createClient(w, "app") }
		client := create().ready()
		key := cephUser(w, "client.app").Key
		client.restoreWithoutStatus(create, func() {})
		expect(w, "status", client.ready().get().Status.Info["entity"], "client.app")
		expect(w, "the key", secretData(w, sim.Namespace, "rook-ceph-client-app", "userKey"), key)

		others := ceph.User{Entity: "client.app", Key: cephtest.MustKey(t, ceph.AES), Caps: ceph.Caps{"mon": "allow rw"}}
		client.restoreWithoutStatus(create, func() { w.Ceph().With(func(s *cephtest.State) { s.Users[others.Entity] = others }) })
		client.await(storage.ReasonNameTaken, "client.app exists in Ceph")
		client.remove()
		expect(w, "the other's user", cephUser(w, others.Entity), others)
	})
}

func TestRestoredPoolKeepsItsIDAndTakesNoOther(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		connect(w, nil)
		create := func() handle[*cephv1.CephBlockPool] { return createPool(w, "p") }
		p := create().ready()
		id := p.get().Status.PoolID
		p.restoreWithoutStatus(create, func() { w.Ceph().With(func(s *cephtest.State) { delete(s.OSDMap.Pools, "p") }) })
		p.await(storage.ReasonVanished)
		expect(w, "the id in status", p.get().Status.PoolID, id)
		expect(w, "an empty pool took its place", hasPool(w, "p"), false)

		w.Operator.Stop()
		w.Ceph().With(func(s *cephtest.State) { s.AddPool("p", 1).Applications = []string{"rbd"} })
		sim.Must(p.resource.PatchStatus(w.Ctx, p.get(), func(p *cephv1.CephBlockPool) { p.Status = cephv1.BlockPoolStatus{} }))
		p.delete()
		w.Operator.Start()
		p.gone()
		expect(w, "the other's pool is there", hasPool(w, "p"), true)
	})
}

func TestRestoredObjectUserKeepsItsUserAndTakesNoOther(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		openStore(w)
		create := func() handle[*cephv1.CephObjectStoreUser] { return createUser(w, "team", "alice") }
		user := create().ready()
		key := storeUser(w, "alice").Keys[0].SecretKey
		user.restoreWithoutStatus(create, func() {})
		user.ready()
		expect(w, "the key", secretData(w, "team", "rook-ceph-object-user-my-store-alice", "SecretKey"), key)

		user.restoreWithoutStatus(create, func() { editStore(w, func(s *rgwtest.State) { s.AddUser("alice") }) })
		user.await(storage.ReasonNameTaken, "already has a user alice")
		user.remove()
		expect(w, "users", storeUsers(w), []string{"alice"})
		_, recorded := lookUp(w, w.Kube.ConfigMaps, sim.Namespace, "corvid-objectuser-team.alice")
		expect(w, "the record is left", recorded, false)
	})
}
