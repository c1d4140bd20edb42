package storage_test

import (
	"maps"
	"slices"
	"testing"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw/rgwtest"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
	"github.com/corvid-operator/corvid/pkg/internal/storage/objectstore"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

type (
	accountSpec   = cephv1.ObjectStoreAccountSpec
	accountHandle = handle[*cephv1.CephObjectStoreAccount]
)

const (
	rootSecret = "rook-ceph-object-root-user-team"
	someID     = "RGW00000000000000001"
)

func createAccount(w *sim.World, name string, spec accountSpec) accountHandle {
	spec.Store = storeName
	return create(w, kinds.ObjectAccounts.In(w.Kube), &cephv1.CephObjectStoreAccount{ObjectMeta: named(name), Spec: spec},
		func(a *cephv1.CephObjectStoreAccount) []cephv1.Condition { return a.Status.Conditions })
}

func accounts(w *sim.World) []string {
	return inStore(w, func(s *rgwtest.State) []string { return slices.Sorted(maps.Keys(s.Accounts)) })
}

func rootKey(w *sim.World) string { return secretData(w, sim.Namespace, rootSecret, "AccessKey") }

func inAccount(name string) func(*cephv1.ObjectStoreUserSpec) {
	return func(s *cephv1.ObjectStoreUserSpec) { s.AccountRef.Name = name }
}

func TestAccountSurvivesKills(t *testing.T) {
	sim.KillAfterEachWrite(t, func(w *sim.World, arm func()) {
		connect(w, nil)
		createStore(w).ready()
		isClean := leavesNothing(w)
		arm()
		account := createAccount(w, "team", accountSpec{}).ready()
		id, root := account.get().Status.AccountID, storeUser(w, ownerOfKey(w, rootKey(w)))
		expect(w, "accounts", accounts(w), []string{id})
		expect(w, "users", storeUsers(w), []string{string(account.get().UID)})
		expect(w, "the root user", []string{root.AccountID, root.Type, root.DisplayName}, []string{id, "root", "root-team"})
		account.remove()
		expect(w, "left behind", slices.Concat(accounts(w), storeUsers(w)), nil)
		isClean()
	})
}

func TestRestoredAccountFindsItsOwn(t *testing.T) {
	const record = "corvid-objectaccount-team"
	for name, test := range map[string]struct {
		spec accountSpec
		lost []string
	}{
		"by its record, with an older name": {accountSpec{Name: "older"}, []string{rootSecret}},
		"by its Secret, with an older name": {accountSpec{Name: "older"}, []string{record}},
		"by its root user":                  {accountSpec{}, []string{record, rootSecret}},
	} {
		t.Run(name, func(t *testing.T) {
			sim.Run(t, func(w *sim.World) {
				connect(w, nil)
				createStore(w).ready()
				w.Operator.Stop()
				// As Rook leaves it.
				const uid = "0a1b2c3d-0000-4000-8000-000000000001"
				var key string
				editStore(w, func(s *rgwtest.State) {
					s.Accounts[someID] = &rgwtest.Account{Name: "team"}
					key = s.AddRoot(someID, uid, "root-team").Keys[0].AccessKey
				})
				account := createAccount(w, "team", accountSpec{})
				sim.Must(account.resource.PatchStatus(w.Ctx, account.get(), func(a *cephv1.CephObjectStoreAccount) {
					a.Status.Phase, a.Status.AccountID = cephv1.PhaseReady, someID
				}))
				w.Operator.Start()
				account.ready()
				expect(w, "the key after Rook", rootKey(w), key)

				w.Operator.Stop()
				secret, _ := lookUp(w, w.Kube.Secrets, sim.Namespace, rootSecret)
				for _, saved := range w.Backup(sim.Namespace, w.Revision()) {
					if saved.Name() == "team" || saved.Name() == rootSecret || slices.Contains(test.lost, saved.Name()) {
						w.Lose(saved)
					}
				}
				if !slices.Contains(test.lost, rootSecret) {
					secret.UID, secret.ResourceVersion, secret.OwnerReferences = "", "", nil
					sim.Must(w.Kube.Secrets.Create(w.Ctx, secret))
				}
				account = createAccount(w, "team", test.spec)
				w.Operator.Start()
				expect(w, "the id", account.ready().get().Status.AccountID, someID)
				expect(w, "the store", slices.Concat(accounts(w), storeUsers(w), []string{rootKey(w)}), []string{someID, uid, key})
			})
		})
	}
}

func TestAccountNeverTakesAnothers(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		connect(w, nil)
		createStore(w).ready()
		id := createAccount(w, "team", accountSpec{}).ready().get().Status.AccountID
		editStore(w, func(s *rgwtest.State) {
			s.Accounts[someID] = &rgwtest.Account{Name: "by-hand"}
			s.AddRoot(someID, "boss", "boss")
		})
		for _, spec := range []accountSpec{{Name: "team"}, {AccountID: id}, {Name: "team", AccountID: id}, {Name: "by-hand"},
			{AccountID: someID}, {Name: "team", AccountID: "RGW00000000000000002"}} {
			rival := createAccount(w, "rival", spec)
			rival.await(storage.ReasonNameTaken)
			rival.annotate(guard.ForceAnnotation)
			rival.remove()
		}
		copied := createAccount(w, "copy", accountSpec{Name: "team"})
		copied.annotate(storage.AdoptAnnotation)
		copied.await(storage.ReasonNameTaken, "CephObjectStoreAccount team")
		sim.Must(copied.resource.PatchStatus(w.Ctx, copied.get(), func(a *cephv1.CephObjectStoreAccount) { a.Status.AccountID = id }))
		copied.remove()
		expect(w, "accounts", accounts(w), []string{someID, id})

		adopted := createAccount(w, "by-hand", accountSpec{RootUser: cephv1.AccountRootUserSpec{SkipCreate: true}})
		adopted.annotate(storage.AdoptAnnotation)
		expect(w, "the adopted id", adopted.ready().get().Status.AccountID, someID)
		adopted.delete()
		adopted.await(storage.ReasonHasDependents, "BucketNotEmpty")
		expect(w, "users", storeUsers(w), []string{"boss", ownerOfKey(w, rootKey(w))})
		adopted.annotate(guard.ForceAnnotation)
		adopted.gone()
		expect(w, "the store", slices.Concat(accounts(w), storeUsers(w)), []string{id, ownerOfKey(w, rootKey(w))})
	})
}

func TestAccountWithUsersAndBuckets(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		connect(w, nil)
		store := createStore(w).ready()
		member := createUser(w, sim.Namespace, "member", inAccount("team"))
		member.await(objectstore.ReasonWaitingForAccount)
		account := createAccount(w, "team", accountSpec{AccountID: someID}).ready()
		member.ready()
		expect(w, "the user's account", storeUser(w, "member").AccountID, someID)
		isQuiet(w)

		twin := createUser(w, sim.Namespace, "twin", inAccount("team"), func(s *cephv1.ObjectStoreUserSpec) { s.DisplayName = "member" })
		twin.await(storage.ReasonNameTaken, "displayName")
		twin.remove()
		loner := createUser(w, sim.Namespace, "loner").ready()
		loner.edit(func(u *cephv1.CephObjectStoreUser) { u.Spec.AccountRef.Name = "team" })
		loner.await(storage.ReasonCannotChange, "--account-id="+someID)
		expect(w, "the loner's account", storeUser(w, "loner").AccountID, "")
		loner.remove()
		member.edit(func(u *cephv1.CephObjectStoreUser) { u.Spec.AccountRef.Name = "" })
		expect(w, "the warning", member.ready().get().Status.Warnings[0].Reason, string(storage.ReasonEffectStays))

		editStore(w, func(s *rgwtest.State) {
			s.AddBucket("data", someID)
			s.AddBucket("others", "somebody")
			s.Accounts[someID].Roles = []string{"reader"}
		})
		account.edit(func(a *cephv1.CephObjectStoreAccount) { a.Spec.RootUser.SkipCreate = true })
		expect(w, "with skipCreate", account.ready().get().Status.RootAccountSecretName+rootKey(w), "")
		expect(w, "users", storeUsers(w), []string{"member"})
		account.edit(func(a *cephv1.CephObjectStoreAccount) {
			a.Spec.RootUser = cephv1.AccountRootUserSpec{DisplayName: "boss"}
		})
		account.ready()

		store.delete()
		store.await(storage.ReasonHasDependents, "CephObjectStoreAccount team")
		account.delete()
		account.await(storage.ReasonHasDependents, "CephObjectStoreUsers member")
		member.remove()
		account.await(storage.ReasonHasDependents, "bucket data, role reader")
		expect(w, "the root user, while the deletion is held", storeUser(w, ownerOfKey(w, rootKey(w))).DisplayName, "boss")
		account.annotate(guard.ForceAnnotation)
		account.gone()
		expect(w, "left behind", slices.Concat(accounts(w), storeUsers(w), buckets(w)), []string{"others"})
	})
}
