package storage_test

import (
	"errors"
	"maps"
	"slices"
	"testing"

	"github.com/ceph/go-ceph/rgw/admin"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw/rgwtest"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/rgwzone"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
	"github.com/corvid-operator/corvid/pkg/internal/storage/objectstore"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

const storeName = "my-store"

func createStore(w *sim.World, edits ...func(*cephv1.ObjectStoreSpec)) handle[*cephv1.CephObjectStore] {
	obj := &cephv1.CephObjectStore{ObjectMeta: named(storeName), Spec: cephv1.ObjectStoreSpec{
		MetadataPool: oneCopy(), DataPool: oneCopy(), Gateway: cephv1.GatewaySpec{Port: 80},
	}}
	for _, edit := range edits {
		edit(&obj.Spec)
	}
	return create(w, kinds.ObjectStores.In(w.Kube), obj, func(s *cephv1.CephObjectStore) []cephv1.Condition { return s.Status.Conditions })
}

func createUser(w *sim.World, namespace, name string, edits ...func(*cephv1.ObjectStoreUserSpec)) handle[*cephv1.CephObjectStoreUser] {
	obj := &cephv1.CephObjectStoreUser{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name},
		Spec:       cephv1.ObjectStoreUserSpec{Store: storeName, ClusterNamespace: sim.Namespace},
	}
	for _, edit := range edits {
		edit(&obj.Spec)
	}
	return create(w, kinds.ObjectUsers.In(w.Kube), obj,
		func(u *cephv1.CephObjectStoreUser) []cephv1.Condition { return u.Status.Conditions })
}

func editStore(w *sim.World, edit func(*rgwtest.State)) { w.Store(sim.Namespace, storeName).With(edit) }

func inStore[T any](w *sim.World, read func(*rgwtest.State) T) (value T) {
	editStore(w, func(s *rgwtest.State) { value = read(s) })
	return value
}

func storeUsers(w *sim.World) []string {
	users := inStore(w, func(s *rgwtest.State) []string { return slices.Sorted(maps.Keys(s.Users)) })
	return slices.DeleteFunc(users, func(uid string) bool { return uid == rgwzone.AdminUser })
}

func storeUser(w *sim.World, uid string) admin.User {
	return inStore(w, func(s *rgwtest.State) admin.User { return *s.Users[uid] })
}

// ownerOfKey names the user as whom the key in a Secret acts.
func ownerOfKey(w *sim.World, access string) string {
	return inStore(w, func(s *rgwtest.State) string {
		if user := s.UserWithKey(access); user != nil {
			return user.ID
		}
		return ""
	})
}

func TestStoreSurvivesKills(t *testing.T) {
	sim.KillAfterEachWrite(t, func(w *sim.World, arm func()) {
		connect(w, nil)
		clean := leavesNothing(w)
		arm()
		store := createStore(w).ready()
		expect(w, "endpoint", store.get().Status.Info["endpoint"], "http://rook-ceph-rgw-my-store.rook-ceph.svc:80")
		expect(w, "admin keys", len(storeUser(w, rgwzone.AdminUser).Keys), 2)
		store.remove()
		expect(w, "the realm is there", inStore(w, func(s *rgwtest.State) bool { return s.Made["realm"] }), false)
		clean()
	})
}

func TestStoreFollowsItsSpec(t *testing.T) {
	run(t, func(c sim.Cluster) {
		w := c.World
		options := func() map[string]string {
			return inCeph(w, func(s *cephtest.State) map[string]string { return maps.Clone(s.Config["client.rgw.my.store.a"]) })
		}
		w.Crash(func(p *sim.Process) error {
			if p.Pod.Labels["app"] == objectstore.JobApp {
				return errors.New("no route to the mons")
			}
			return nil
		})
		store := createStore(w, func(s *cephv1.ObjectStoreSpec) {
			s.Gateway.RGWConfigFromSecret = map[string]corev1.SecretKeySelector{
				"rgw-ldap-secret": {LocalObjectReference: corev1.LocalObjectReference{Name: "ldap"}, Key: "k"},
			}
		})
		store.await(objectstore.ReasonJobFailed, "no route to the mons")
		w.Crash(nil)
		store.await(objectstore.ReasonSecretMissing, "Secret ldap")
		putSecret(w, sim.Namespace, "ldap", "k", "hunter2")
		store.ready()
		expect(w, "option", options()["rgw_ldap_secret"], "hunter2")
		isQuiet(w)

		const deployment = "rook-ceph-rgw-my-store-a"
		before := c.Pods()[deployment]
		store.edit(func(s *cephv1.CephObjectStore) { s.Spec.Gateway.RGWConfigFromSecret = nil })
		store.ready()
		expect(w, "option and pod", []string{options()["rgw_ldap_secret"], c.Pods()[deployment]}, []string{"", before})
		store.edit(func(s *cephv1.CephObjectStore) { s.Spec.Gateway.RGWCommandFlags = map[string]string{"debug_rgw": "5"} })
		w.Until("the gateway has restarted", func() bool { return !slices.Contains([]string{"", before}, c.Pods()[deployment]) })

		editStore(w, func(s *rgwtest.State) { delete(s.Users, rgwzone.AdminUser) })
		w.Until("the admin user is back", func() bool {
			return ownerOfKey(w, secretData(w, sim.Namespace, "corvid-rgw-admin-my-store", "accessKey")) == rgwzone.AdminUser
		})

		store.edit(func(s *cephv1.CephObjectStore) { s.Spec.Zone.Name = "east" })
		store.await(objectstore.ReasonWaitingForSite, "no CephObjectZone east")
	})
}

func TestStoreDeletionIsHeld(t *testing.T) {
	run(t, func(c sim.Cluster) {
		w := c.World
		store := createStore(w).ready()
		user := createUser(w, sim.Namespace, "alice").ready()
		editStore(w, func(s *rgwtest.State) { s.AddBucket("photos", "alice") })
		store.delete()
		store.await(storage.ReasonHasDependents, "CephObjectStoreUser rook-ceph/alice")
		user.delete()
		user.await(storage.ReasonHasDependents, "photos")
		editStore(w, func(s *rgwtest.State) { s.Buckets["photos"].Owner = rgwzone.AdminUser })
		user.gone()
		store.await(storage.ReasonHasDependents, "the buckets photos")

		// With no gateway to ask, the Job finds the bucket, and the gateway is brought back.
		if err := w.Kube.Deployments.DeleteNamed(w.Ctx, sim.Namespace, "rook-ceph-rgw-my-store-a"); err != nil {
			t.Fatal(err)
		}
		store.await(objectstore.ReasonSettingUp)
		store.await(storage.ReasonHasDependents, "the buckets photos")
		w.Until("the gateway is back", func() bool { return c.Pods()["rook-ceph-rgw-my-store-a"] != "" })
		expect(w, "the pool is there", hasPool(w, "my-store.rgw.buckets.data"), true)

		editStore(w, func(s *rgwtest.State) { clear(s.Buckets) })
		store.gone()
		expect(w, "the pool is there", hasPool(w, "my-store.rgw.buckets.data"), false)
	})
}

func TestStoreIsPreservedAndAdopted(t *testing.T) {
	run(t, func(c sim.Cluster) {
		w := c.World
		store := createStore(w, func(s *cephv1.ObjectStoreSpec) { s.PreservePoolsOnDelete = true }).ready()
		editStore(w, func(s *rgwtest.State) { s.AddUser("by-hand") })
		store.remove()
		expect(w, "the pool is there", hasPool(w, "my-store.rgw.buckets.data"), true)
		createStore(w).ready()
		expect(w, "users", storeUsers(w), []string{"by-hand"})
		expect(w, "admin keys", len(storeUser(w, rgwzone.AdminUser).Keys), 2)
	})
}

func TestExternalGateway(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := connect(w, ceph.Caps{"mon": "allow r"})
		store := createStore(w, func(s *cephv1.ObjectStoreSpec) {
			*s = cephv1.ObjectStoreSpec{Gateway: cephv1.GatewaySpec{
				Port: 80, ExternalRGWEndpoints: []cephv1.GatewayEndpoint{{Hostname: sim.ExternalGateway}},
			}}
		})
		store.await(objectstore.ReasonSecretMissing, "rgw-admin-ops-user")
		var key admin.UserKeySpec
		w.Store("", sim.ExternalGateway).With(func(s *rgwtest.State) {
			ops := s.AddUser("ops")
			key, ops.Caps = ops.Keys[0], []admin.UserCapSpec{{Type: "users", Perm: "*"}, {Type: "buckets", Perm: "*"}}
		})
		putSecret(w, sim.Namespace, "rgw-admin-ops-user", "accessKey", key.AccessKey)
		putSecret(w, sim.Namespace, "rgw-admin-ops-user", "secretKey", key.SecretKey)
		store.ready()
		user := createUser(w, sim.Namespace, "alice").ready()
		expect(w, "endpoint", secretData(w, sim.Namespace, "rook-ceph-object-user-my-store-alice", "Endpoint"), "http://gateway.invalid:80")
		expect(w, "daemons", deploymentsOf(c, "rook-ceph-rgw"), nil)
		user.remove()
		store.remove()
		expect(w, "the user's Secret", secretData(w, sim.Namespace, "rgw-admin-ops-user", "accessKey"), key.AccessKey)
	})
}

func TestUserSurvivesKills(t *testing.T) {
	sim.KillAfterEachWrite(t, func(w *sim.World, arm func()) {
		openStore(w).edit(func(s *cephv1.CephObjectStore) { s.Annotations = map[string]string{adminNamespaces: "team"} })
		arm()
		user := createUser(w, "team", "alice", func(s *cephv1.ObjectStoreUserSpec) {
			s.Quotas, s.Capabilities = &cephv1.UserQuotaSpec{MaxObjects: new(int64(5))}, &cephv1.UserCapabilities{Bucket: "read, write"}
		}).ready()
		have := storeUser(w, "alice")
		expect(w, "keys", len(have.Keys), 1)
		expect(w, "key", secretData(w, "team", "rook-ceph-object-user-my-store-alice", "SecretKey"), have.Keys[0].SecretKey)
		expect(w, "caps", have.Caps, []admin.UserCapSpec{{Type: "buckets", Perm: "*"}})
		expect(w, "quota", *have.UserQuota.MaxObjects, 5)
		user.remove()
		expect(w, "users", storeUsers(w), nil)
	})
}

func TestUserKeysStayWithTheirOwner(t *testing.T) {
	run(t, func(c sim.Cluster) {
		w := c.World
		createStore(w, func(s *cephv1.ObjectStoreSpec) { s.AllowUsersInNamespaces = []string{"team"} }).ready()
		editStore(w, func(s *rgwtest.State) { s.AddUser("by-hand") })
		createUser(w, "outsiders", "bob").await(storage.ReasonInvalidSpec, "allowUsersInNamespaces")
		thief := createUser(w, "team", "by-hand")
		thief.await(storage.ReasonNameTaken)
		thief.remove()

		key := storeUser(w, "by-hand").Keys[0].AccessKey
		owner := createUser(w, sim.Namespace, "by-hand").ready()
		expect(w, "the adopted key", secretData(w, sim.Namespace, "rook-ceph-object-user-my-store-by-hand", "AccessKey"), key)

		putSecret(w, sim.Namespace, "given", "k", "GIVEN")
		ref := &corev1.SecretKeySelector{LocalObjectReference: corev1.LocalObjectReference{Name: "given"}, Key: "k"}
		owner.edit(func(u *cephv1.CephObjectStoreUser) {
			u.Spec.Keys = []cephv1.UserKeySpec{{AccessKeyRef: ref, SecretKeyRef: ref}}
		})
		owner.ready()
		expect(w, "owners of the keys", []string{ownerOfKey(w, "GIVEN"), ownerOfKey(w, key)}, []string{"by-hand", ""})
		isQuiet(w)
	})
}

func TestSilentGatewayAndLodgerHoldTheStore(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := connect(w, nil)
		store := createStore(w).ready()
		editStore(w, func(s *rgwtest.State) { s.AddBucket("photos", rgwzone.AdminUser) })
		lodger := create(w, kinds.ObjectStores.In(w.Kube), &cephv1.CephObjectStore{ObjectMeta: named("lodger"),
			Spec: cephv1.ObjectStoreSpec{
				SharedPools: cephv1.SharedPoolsSpec{MetadataPoolName: "my-store.rgw.meta", DataPoolName: "my-store.rgw.buckets.data"},
			}}, store.conditions)
		before := c.Pods()
		w.Operator.SetFaults(sim.Faults{Fail: func(call sim.Call) error {
			if call.Verb == "rgw" {
				return errors.New("i/o timeout")
			}
			return nil
		}})
		store.delete()
		store.await(storage.ReasonHasDependents, "CephObjectStore lodger")
		lodger.remove()
		store.await(storage.ReasonHasDependents, "the buckets photos")
		expect(w, "pods", c.Pods(), before)
		editStore(w, func(s *rgwtest.State) { clear(s.Buckets) })
		store.gone()
	})
}
