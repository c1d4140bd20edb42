package storage_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ceph/go-ceph/rgw/admin"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw/rgwtest"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
	"github.com/corvid-operator/corvid/pkg/internal/storage/objectstore"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

const adminNamespaces = "corvid/admin-namespaces"

// openStore gives a store that takes users from every namespace.
func openStore(w *sim.World) handle[*cephv1.CephObjectStore] {
	connect(w, nil)
	return createStore(w, func(s *cephv1.ObjectStoreSpec) { s.AllowUsersInNamespaces = []string{"*"} }).ready()
}

func allUsers(s *cephv1.ObjectStoreUserSpec) { s.Capabilities = &cephv1.UserCapabilities{Users: "*"} }

func keyFrom(w *sim.World, namespace, access, secret string) func(*cephv1.ObjectStoreUserSpec) {
	ref := func(name, value string) *corev1.SecretKeySelector {
		putSecret(w, namespace, name, "k", value)
		return &corev1.SecretKeySelector{LocalObjectReference: corev1.LocalObjectReference{Name: name}, Key: "k"}
	}
	key := cephv1.UserKeySpec{AccessKeyRef: ref("access", access), SecretKeyRef: ref("secret", secret)}
	return func(s *cephv1.ObjectStoreUserSpec) { s.Keys = []cephv1.UserKeySpec{key} }
}

// requests returns the lines of the gateway's log that hold text.
func requests(w *sim.World, text string) []string {
	log := inStore(w, func(s *rgwtest.State) []string { return slices.Clone(s.Log) })
	return slices.DeleteFunc(log, func(line string) bool { return !strings.Contains(line, text) })
}

func TestAdminCapabilitiesNeedTheStoresWord(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		store := openStore(w)
		granted := []admin.UserCapSpec{{Type: "users", Perm: "*"}}
		createUser(w, sim.Namespace, "root", allUsers).ready()
		expect(w, "caps in the store's namespace", storeUser(w, "root").Caps, granted)
		tenant := createUser(w, "team", "tenant", allUsers).ready()
		expect(w, "a tenant's caps", storeUser(w, "tenant").Caps, nil)
		tenant.await(pass.ReasonSettled, adminNamespaces)

		name := func(list string) {
			store.edit(func(s *cephv1.CephObjectStore) { s.Annotations = map[string]string{adminNamespaces: list} })
			w.Sleep(5 * time.Second)
		}
		name("other, team")
		expect(w, "caps in a named namespace", storeUser(w, "tenant").Caps, granted)
		expect(w, "warnings", tenant.get().Status.Warnings, nil)

		// Neither a spec that is refused nor a pause keeps them.
		invalid, paused := createUser(w, "team", "invalid", allUsers).ready(), createUser(w, "team", "paused", allUsers).ready()
		invalid.edit(func(u *cephv1.CephObjectStoreUser) { u.Spec.Keys = []cephv1.UserKeySpec{{}} })
		paused.edit(func(u *cephv1.CephObjectStoreUser) { u.Labels = map[string]string{kube.LabelPaused: "true"} })
		invalid.await(storage.ReasonInvalidSpec)
		name("*")
		for _, uid := range []string{"tenant", "invalid", "paused"} {
			expect(w, "caps of "+uid, storeUser(w, uid).Caps, nil)
		}
		expect(w, "caps in the store's namespace", storeUser(w, "root").Caps, granted)
		isQuiet(w)
	})
}

func TestClaimIsNotHandedAnAdminsKey(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		w.SetSettings(map[string]string{"ROOK_OBC_ALLOW_ADDITIONAL_CONFIG_FIELDS": "bucketOwner"})
		withBuckets(w)
		createUser(w, sim.Namespace, "root", allUsers).ready()
		spec := claimSpec{StorageClassName: "delete", GenerateBucketName: "b", AdditionalConfig: map[string]string{"bucketOwner": "root"}}
		claim := createClaim(w, "app", "data", spec)
		claim.await(storage.ReasonInvalidSpec, adminNamespaces)
		expect(w, "the claim's user", claimUser(claim), "")
		expect(w, "in the store's namespace", claimUser(createClaim(w, sim.Namespace, "data", spec).ready()), "root")
	})
}

func TestEmptyOpMaskAllowsNothing(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		openStore(w)
		createUser(w, "team", "alice", func(s *cephv1.ObjectStoreUserSpec) { s.OpMask = []string{} }).ready()
		expect(w, "empty", storeUser(w, "alice").OpMask, "<none>")
		isQuiet(w)
		createUser(w, "team", "bob").ready()
		expect(w, "left out", storeUser(w, "bob").OpMask, "read, write, delete")
	})
}

func TestGivenKeysAreInNoURL(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		openStore(w)
		createUser(w, "team", "alice", keyFrom(w, "team", "ALICE", "hunter2")).ready()
		putSecret(w, "team", "secret", "k", "hunter3")
		w.Until("the secret is replaced", func() bool { return storeUser(w, "alice").Keys[0].SecretKey == "hunter3" })
		expect(w, "keys", len(storeUser(w, "alice").Keys), 1)
		createUser(w, "other", "bob", keyFrom(w, "other", "ALICE", "hunter4")).await(objectstore.ReasonGatewayRefused, "KeyExists")
		expect(w, "the key's owner", ownerOfKey(w, "ALICE"), "alice")
		expect(w, "requests with a secret", requests(w, "hunter"), nil)
	})
}

// restoreUser makes a user anew with the status that a backup holds.
func restoreUser(w *sim.World, namespace string, backup *cephv1.CephObjectStoreUser) handle[*cephv1.CephObjectStoreUser] {
	w.Operator.Stop()
	defer w.Operator.Start()
	user := createUser(w, namespace, backup.Name)
	user.edit(func(u *cephv1.CephObjectStoreUser) { u.Finalizers = backup.Finalizers })
	sim.Must(kinds.ObjectUsers.In(w.Kube).PatchStatus(w.Ctx, user.get(), func(u *cephv1.CephObjectStoreUser) {
		u.Status.Info = backup.Status.Info
	}))
	return user
}

func TestOldStatusOfAUserCostsNoKey(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		openStore(w)
		first := createUser(w, "team", "alice").ready()
		backup := first.get()
		restoreUser(w, "drill", backup).remove()
		expect(w, "users after a copy was deleted", storeUsers(w), []string{"alice"})

		first.remove()
		editStore(w, func(s *rgwtest.State) { s.AddUser("alice") })
		restored := restoreUser(w, "team", backup)
		restored.await(storage.ReasonNameTaken, "already has a user alice")
		restored.remove()
		expect(w, "users", storeUsers(w), []string{"alice"})
	})
}

func TestObjectKindsLeaveAnothersSecret(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		connect(w, nil)
		const adminSecret = "corvid-rgw-admin-my-store"
		putSecret(w, sim.Namespace, adminSecret, "password", "x")
		store := createStore(w)
		store.await(storage.ReasonNameTaken, adminSecret)
		store.remove()
		expect(w, "the other Secret", secretData(w, sim.Namespace, adminSecret, "password"), "x")
	})
	sim.Run(t, func(w *sim.World) {
		openStore(w)
		editStore(w, func(s *rgwtest.State) { s.AddUser("alice") })
		key, meta := storeUser(w, "alice").Keys[0], named("rook-ceph-object-user-my-store-alice")
		meta.OwnerReferences = []metav1.OwnerReference{{APIVersion: "example.com/v1", Kind: "Vault", Name: "v", UID: "v"}}
		sim.Must(w.Kube.Secrets.Create(w.Ctx, &corev1.Secret{
			ObjectMeta: meta, Data: map[string][]byte{"AccessKey": []byte(key.AccessKey), "SecretKey": []byte(key.SecretKey)},
		}))
		createUser(w, sim.Namespace, "alice").await(storage.ReasonNameTaken, meta.Name)
		expect(w, "the endpoint", secretData(w, sim.Namespace, meta.Name, "Endpoint"), "")
	})
}
