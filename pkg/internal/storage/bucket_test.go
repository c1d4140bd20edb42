package storage_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/apis/objectbucket/v1alpha1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw/rgwtest"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

type claimSpec = v1alpha1.ObjectBucketClaimSpec

func addClass(w *sim.World, name string, policy corev1.PersistentVolumeReclaimPolicy, lends string) {
	sim.Must(w.Kube.StorageClasses.Create(w.Ctx, &storagev1.StorageClass{
		ObjectMeta: metav1.ObjectMeta{Name: name}, Provisioner: "rook-ceph.ceph.rook.io/bucket", ReclaimPolicy: &policy,
		Parameters: map[string]string{"objectStoreName": storeName, "bucketName": lends},
	}))
}

// withBuckets gives a store and the class "delete".
func withBuckets(w *sim.World) {
	connect(w, nil)
	createStore(w).ready()
	addClass(w, "delete", corev1.PersistentVolumeReclaimDelete, "")
}

func createClaim(w *sim.World, namespace, name string, spec claimSpec) handle[*v1alpha1.ObjectBucketClaim] {
	obj := &v1alpha1.ObjectBucketClaim{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name}, Spec: spec}
	return create(w, kinds.BucketClaims.In(w.Kube), obj,
		func(c *v1alpha1.ObjectBucketClaim) []cephv1.Condition { return c.Status.Conditions })
}

func buckets(w *sim.World) []string {
	return inStore(w, func(s *rgwtest.State) []string { return slices.Sorted(maps.Keys(s.Buckets)) })
}

func bucketNamed(w *sim.World, name string) rgwtest.Bucket {
	return inStore(w, func(s *rgwtest.State) rgwtest.Bucket {
		bucket := *s.Buckets[name]
		bucket.Documents = maps.Clone(bucket.Documents)
		return bucket
	})
}

// claimUser names the user as whom a claim's Secret acts.
func claimUser(h handle[*v1alpha1.ObjectBucketClaim]) string {
	return ownerOfKey(h.w, secretData(h.w, h.namespace, h.name, "AWS_ACCESS_KEY_ID"))
}

func TestClaimSurvivesKills(t *testing.T) {
	sim.KillAfterEachWrite(t, func(w *sim.World, arm func()) {
		withBuckets(w)
		arm()
		claim := createClaim(w, "app", "data", claimSpec{
			StorageClassName: "delete", GenerateBucketName: "data", AdditionalConfig: map[string]string{"maxSize": "1Ki"},
		}).ready()
		config, _ := lookUp(w, w.Kube.ConfigMaps, "app", "data")
		expect(w, "buckets", buckets(w), []string{config.Data["BUCKET_NAME"]})
		expect(w, "users", storeUsers(w), []string{claimUser(claim)})
		expect(w, "owner", bucketNamed(w, config.Data["BUCKET_NAME"]).Owner, claimUser(claim))
		expect(w, "quota", *storeUser(w, claimUser(claim)).UserQuota.MaxSize, 1024)
		expect(w, "phase", claim.get().Status.Phase, v1alpha1.PhaseBound)
		claim.remove()
		expect(w, "left behind", slices.Concat(buckets(w), storeUsers(w), w.Objects("app")), nil)
		expect(w, "ObjectBuckets", len(sim.Must(kinds.Buckets.In(w.Kube).List(w.Ctx, "", nil))), 0)
	})
}

func TestClaimCannotReachAnothersBucket(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		withBuckets(w)
		owner := createClaim(w, "a-b", "c", claimSpec{StorageClassName: "delete", BucketName: "secrets"}).ready()
		// Rook's naming gives this claim the same ObjectBucket.
		thief := createClaim(w, "a", "b-c", claimSpec{StorageClassName: "delete", BucketName: "secrets", ObjectBucketName: "obc-a-b-c"})
		thief.await(storage.ReasonNameTaken, "bucket secrets")
		expect(w, "the thief's user", claimUser(thief), "")
		thief.edit(func(c *v1alpha1.ObjectBucketClaim) {
			c.Spec.AdditionalConfig = map[string]string{"bucketOwner": claimUser(owner)}
		})
		thief.await(storage.ReasonInvalidSpec, "bucketOwner")

		thief.edit(func(c *v1alpha1.ObjectBucketClaim) { c.Spec.BucketName, c.Spec.AdditionalConfig = "own", nil })
		thief.ready().remove()
		expect(w, "buckets", buckets(w), []string{"secrets"})
		expect(w, "users", storeUsers(w), []string{claimUser(owner)})

		putSecret(w, "app", "taken", "password", "x")
		createClaim(w, "app", "taken", claimSpec{StorageClassName: "delete", BucketName: "taken"}).await(storage.ReasonNameTaken, "Secret")
		const keyring = "rook-ceph-osd-7-keyring"
		createClaim(w, sim.Namespace, keyring, claimSpec{StorageClassName: "delete", BucketName: "x-7"}).
			await(storage.ReasonNameTaken, "the operator")
		isQuiet(w)
	})
}

func TestRetainedBucketCanBeLent(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		withBuckets(w)
		addClass(w, "retain", corev1.PersistentVolumeReclaimRetain, "")
		claim := createClaim(w, "app", "data", claimSpec{StorageClassName: "retain", BucketName: "kept"}).ready()
		key := secretData(w, "app", "data", "AWS_ACCESS_KEY_ID")
		claim.remove()
		expect(w, "buckets", buckets(w), []string{"kept"})
		expect(w, "owner of the old key", ownerOfKey(w, key), "")

		addClass(w, "lend", corev1.PersistentVolumeReclaimDelete, "kept")
		first := createClaim(w, "x", "one", claimSpec{StorageClassName: "lend"})
		second := createClaim(w, "y", "two", claimSpec{StorageClassName: "lend"})
		users := []string{claimUser(first.ready()), claimUser(second.ready())}
		granted := func() []string {
			return slices.DeleteFunc(slices.Clone(users), func(user string) bool {
				return !strings.Contains(bucketNamed(w, "kept").Documents["policy"], user)
			})
		}
		expect(w, "granted", granted(), users)
		first.remove()
		expect(w, "granted", granted(), users[1:])
		second.remove()
		expect(w, "documents", bucketNamed(w, "kept").Documents, nil)
	})
}

func TestEditedBucketOwnerDoesNotChangeWhoseTheUserIs(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		w.SetSettings(map[string]string{"ROOK_OBC_ALLOW_ADDITIONAL_CONFIG_FIELDS": "bucketOwner"})
		withBuckets(w)
		addClass(w, "retain", corev1.PersistentVolumeReclaimRetain, "")
		own := createClaim(w, "app", "own", claimSpec{StorageClassName: "retain", BucketName: "kept"}).ready()
		user, key := claimUser(own), secretData(w, "app", "own", "AWS_ACCESS_KEY_ID")
		own.edit(func(c *v1alpha1.ObjectBucketClaim) { c.Spec.AdditionalConfig = map[string]string{"bucketOwner": user} })
		own.ready().remove()
		expect(w, "owner of the old key", ownerOfKey(w, key), "")

		// This user's name looks like one that an old Rook made for a claim.
		const shared = "ceph-user-team"
		editStore(w, func(s *rgwtest.State) { s.AddUser(shared) })
		key = storeUser(w, shared).Keys[0].AccessKey
		guest := createClaim(w, "app", "guest",
			claimSpec{StorageClassName: "delete", BucketName: "guest", AdditionalConfig: map[string]string{"bucketOwner": shared}})
		guest.ready().edit(func(c *v1alpha1.ObjectBucketClaim) { c.Spec.AdditionalConfig = nil })
		guest.ready().remove()
		expect(w, "owner of the shared key", ownerOfKey(w, key), shared)
	})
}

func TestClaimConfiguresItsBucket(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		withBuckets(w)
		claim := createClaim(w, "app", "data", claimSpec{StorageClassName: "delete", BucketName: "data",
			AdditionalConfig: map[string]string{
				"bucketMaxObjects": "3", "bucketPolicy": `{"Statement":{"Sid":"mine"}}`,
				"bucketLifecycle": `{"Rules":[{"ID":"a<b","Status":"Enabled","Expiration":{"Days":2}}]}`,
			}})
		claim.await(storage.ReasonInvalidSpec, "ROOK_OBC_ALLOW_ADDITIONAL_CONFIG_FIELDS")
		w.SetSettings(map[string]string{"ROOK_OBC_ALLOW_ADDITIONAL_CONFIG_FIELDS": "bucketMaxObjects,bucketPolicy,bucketLifecycle"})
		claim.ready()
		expect(w, "documents", bucketNamed(w, "data").Documents, map[string]string{
			"policy": `{"Statement":[{"Sid":"mine"}]}`,
			"lifecycle": `<LifecycleConfiguration xmlns="http://s3.amazonaws.com/doc/2006-03-01/"><Rule><Expiration><Days>2</Days>` +
				`</Expiration><ID>a&lt;b</ID><Status>Enabled</Status></Rule></LifecycleConfiguration>`,
		})
		expect(w, "quota", *bucketNamed(w, "data").Quota.MaxObjects, 3)
		claim.edit(func(c *v1alpha1.ObjectBucketClaim) { c.Spec.AdditionalConfig = nil })
		claim.ready()
		expect(w, "documents", bucketNamed(w, "data").Documents, nil)
		expect(w, "the quota is on", *bucketNamed(w, "data").Quota.Enabled, false)

		addClass(w, "lend", corev1.PersistentVolumeReclaimDelete, "data")
		borrower := createClaim(w, "x", "one", claimSpec{StorageClassName: "lend"}).ready()
		claim.delete()
		claim.await(storage.ReasonHasDependents, "x/one")
		borrower.remove()
		claim.gone()
	})
}

func TestRooksClaimIsAdopted(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		withBuckets(w)
		w.Operator.Stop()
		claim := createClaim(w, "app", "data", claimSpec{StorageClassName: "delete", GenerateBucketName: "data", BucketName: "data-123"})
		const user = "obc-app-data-old"
		editStore(w, func(s *rgwtest.State) { s.AddUser(user); s.AddBucket("data-123", user) })
		key := storeUser(w, user).Keys[0].AccessKey
		sim.Must(kinds.Buckets.In(w.Kube).Create(w.Ctx, &v1alpha1.ObjectBucket{ObjectMeta: metav1.ObjectMeta{Name: "obc-app-data"},
			Spec: v1alpha1.ObjectBucketSpec{
				StorageClassName: "delete", ReclaimPolicy: corev1.PersistentVolumeReclaimDelete,
				Endpoint:        v1alpha1.Endpoint{BucketName: "data-123"},
				ClaimRef:        &corev1.ObjectReference{Namespace: "app", Name: "data", UID: claim.get().UID},
				AdditionalState: map[string]string{"cephUser": user, "objectStoreName": storeName, "objectStoreNamespace": sim.Namespace},
			}}))
		w.Operator.Start()
		claim.ready()
		expect(w, "key", secretData(w, "app", "data", "AWS_ACCESS_KEY_ID"), key)
		expect(w, "users and buckets", append(storeUsers(w), buckets(w)...), []string{user, "data-123"})

		// What the class meant is remembered, whatever takes its name.
		if err := w.Kube.StorageClasses.DeleteNamed(w.Ctx, "", "delete"); err != nil {
			t.Fatal(err)
		}
		addClass(w, "delete", corev1.PersistentVolumeReclaimDelete, "other")
		claim.remove()
		expect(w, "users and buckets", append(storeUsers(w), buckets(w)...), nil)
	})
}

func TestAllKindsBearFailedCallsAndStaleCaches(t *testing.T) {
	for seed := range uint64(2) {
		sim.Run(t, func(w *sim.World) {
			start(w)
			clean := leavesNothing(w)
			addClass(w, "delete", corev1.PersistentVolumeReclaimDelete, "")
			w.Operator.SetFaults(sim.Faults{Seed: seed, FailRate: 0.02, Lag: 2 * time.Second})
			pool, client, fs, store := createPool(w, "p"), createClient(w, "app"), createFilesystem(w), createStore(w)
			user := createUser(w, sim.Namespace, "alice")
			var claims []handle[*v1alpha1.ObjectBucketClaim]
			for i := range 4 {
				claims = append(claims, createClaim(w, "app", fmt.Sprint("c", i),
					claimSpec{StorageClassName: "delete", GenerateBucketName: "bucket"}))
			}
			for _, claim := range claims {
				claim.ready()
			}
			user.ready()
			expect(w, "users and buckets", []int{len(storeUsers(w)), len(buckets(w))}, []int{5, 4})
			pool.ready().remove()
			client.ready().remove()
			fs.ready().remove()
			store.delete()
			user.remove()
			for _, claim := range claims {
				claim.remove()
			}
			store.gone()
			clean()
		})
	}
}
