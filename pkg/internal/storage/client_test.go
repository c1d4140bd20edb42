package storage_test

import (
	"testing"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

func createClient(w *sim.World, name string, edits ...func(*cephv1.ClientSpec)) handle[*cephv1.CephClient] {
	obj := &cephv1.CephClient{ObjectMeta: named(name), Spec: cephv1.ClientSpec{Caps: map[string]string{"mon": "allow r"}}}
	for _, edit := range edits {
		edit(&obj.Spec)
	}
	return create(w, kinds.CephClients.In(w.Kube), obj, func(c *cephv1.CephClient) []cephv1.Condition { return c.Status.Conditions })
}

func cephUser(w *sim.World, entity string) ceph.User {
	return inCeph(w, func(s *cephtest.State) ceph.User { return s.Users[entity] })
}

func TestClientSurvivesKills(t *testing.T) {
	sim.KillAfterEachWrite(t, func(w *sim.World, arm func()) {
		connect(w, nil)
		clean := leavesNothing(w)
		arm()
		client := createClient(w, "app").ready()
		first := cephUser(w, "client.app").Key
		expect(w, "key", secretData(w, sim.Namespace, "rook-ceph-client-app", "app"), first)
		client.edit(func(c *cephv1.CephClient) {
			c.Spec.Caps["osd"] = "profile rbd"
			c.Spec.Security.Cephx = cephv1.CephxSpec{KeyRotationPolicy: "KeyGeneration", KeyGeneration: 2}
		})
		client.ready()
		user := cephUser(w, "client.app")
		expect(w, "caps", user.Caps, ceph.Caps{"mon": "allow r", "osd": "profile rbd"})
		expect(w, "the key is new", user.Key != first && user.Key == secretData(w, sim.Namespace, "rook-ceph-client-app", "userKey"), true)
		client.remove()

		bare := createClient(w, "bare", func(s *cephv1.ClientSpec) { s.RemoveSecret = true }).ready()
		expect(w, "a user and no Secret",
			cephUser(w, "client.bare").Key != "" && secretData(w, sim.Namespace, "rook-ceph-client-bare", "bare") == "", true)
		bare.remove()
		clean()
	})
}

func TestClientNeverTakesWhatIsNotItsOwn(t *testing.T) {
	run(t, func(c sim.Cluster) {
		w := c.World
		foreign := ceph.User{Entity: "client.backup", Key: cephtest.MustKey(t, ceph.AES), Caps: ceph.Caps{"mon": "allow rw"}}
		w.Ceph().With(func(s *cephtest.State) { s.Users[foreign.Entity] = foreign })
		client := createClient(w, "backup")
		client.await(storage.ReasonNameTaken, "client.backup exists in Ceph")
		client.remove()
		expect(w, "the user", cephUser(w, foreign.Entity), foreign)

		admin := createClient(w, "admin")
		admin.await(storage.ReasonInvalidSpec, "client.admin")
		admin.remove()
		putSecret(w, sim.Namespace, "database", "password", "theirs")
		thief := createClient(w, "thief", func(s *cephv1.ClientSpec) { s.SecretName = "database" })
		thief.await(storage.ReasonNameTaken, "Secret database")
		thief.remove()
		expect(w, "the other's Secret", secretData(w, sim.Namespace, "database", "password"), "theirs")

		client = createClient(w, "backup")
		client.annotate(storage.AdoptAnnotation)
		client.ready()
		expect(w, "the adopted key", secretData(w, sim.Namespace, "rook-ceph-client-backup", "userKey"), foreign.Key)

		twin := createClient(w, "twin", func(s *cephv1.ClientSpec) { s.Name = "backup" })
		twin.annotate(storage.AdoptAnnotation)
		twin.await(storage.ReasonNameTaken, "belongs to CephClient backup")
		twin.remove()
		expect(w, "the key", cephUser(w, foreign.Entity).Key, foreign.Key)

		client.edit(func(c *cephv1.CephClient) { c.Spec.Name = "other" })
		client.await(storage.ReasonCannotChange, "rename")
	})
}

func TestClientIsKnownByItsSecret(t *testing.T) {
	run(t, func(c sim.Cluster) {
		w, key := c.World, cephtest.MustKey(t, ceph.AES)
		w.Ceph().With(func(s *cephtest.State) {
			s.Users["client.app"] = ceph.User{Entity: "client.app", Key: key, Caps: ceph.Caps{"mon": "allow r"}}
		})
		putSecret(w, sim.Namespace, "rook-ceph-client-app", "app", key)
		createClient(w, "app").ready()
		expect(w, "the key", cephUser(w, "client.app").Key, key)
		isQuiet(w)

		if err := w.Kube.Secrets.DeleteNamed(w.Ctx, sim.Namespace, "rook-ceph-client-app"); err != nil {
			t.Fatal(err)
		}
		w.Until("the Secret is back", func() bool { return secretData(w, sim.Namespace, "rook-ceph-client-app", "userKey") == key })

		w.Ceph().With(func(s *cephtest.State) { delete(s.Users, "client.app") })
		w.Operator.Start()
		w.Until("the user is back", func() bool { return cephUser(w, "client.app").Key != "" })
		expect(w, "the revoked key is back", cephUser(w, "client.app").Key == key, false)
	})
}

func TestDeletingACopyOfAClientOnTheSameCephKeepsTheUser(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		connect(w, nil)
		original := createClient(w, "app").ready()
		user := cephUser(w, "client.app")
		in := connectAgain(w, "drill")
		putSecret(w, "drill", "rook-ceph-client-app", "app", user.Key)
		twin := &cephv1.CephClient{ObjectMeta: in("app"), Spec: original.get().Spec}
		create(w, original.resource, twin, original.conditions).ready().remove()
		expect(w, "the user", cephUser(w, "client.app"), user)
		original.remove()
		expect(w, "the key after the last has gone", cephUser(w, "client.app").Key, "")
	})
}
