package storage_test

import (
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/apis/objectbucket/v1alpha1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw/rgwtest"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
	"github.com/corvid-operator/corvid/pkg/internal/storage/objectstore"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

// lose removes an object behind the operator's back, and returns it.
func lose[T kube.Object](w *sim.World, resource *kube.Resource[T], namespace, name string) T {
	obj, _ := lookUp(w, resource, namespace, name)
	if err := resource.Delete(w.Ctx, sim.Must(resource.Patch(w.Ctx, obj, func(o T) { o.SetFinalizers(nil) }))); err != nil {
		w.T.Fatal(err)
	}
	return obj
}

// bindAs makes an ObjectBucket with this spec for a claim.
func bindAs(h handle[*v1alpha1.ObjectBucketClaim], spec v1alpha1.ObjectBucketSpec) {
	spec.ClaimRef = &corev1.ObjectReference{Namespace: h.namespace, Name: h.name}
	meta := metav1.ObjectMeta{Name: "obc-" + h.namespace + "-" + h.name}
	sim.Must(kinds.Buckets.In(h.w.Kube).Create(h.w.Ctx, &v1alpha1.ObjectBucket{ObjectMeta: meta, Spec: spec}))
	h.edit(func(c *v1alpha1.ObjectBucketClaim) { c.Finalizers = []string{"objectbucket.io/finalizer"} })
}

// rooksBinding makes a user and a bucket as Rook does for a claim, and returns the spec of their ObjectBucket.
func rooksBinding(w *sim.World, user, bucket string, policy corev1.PersistentVolumeReclaimPolicy) v1alpha1.ObjectBucketSpec {
	editStore(w, func(s *rgwtest.State) { s.AddUser(user).MaxBuckets = new(1); s.AddBucket(bucket, user) })
	return v1alpha1.ObjectBucketSpec{
		StorageClassName: "delete", ReclaimPolicy: policy, Endpoint: v1alpha1.Endpoint{BucketName: bucket},
		AdditionalState: map[string]string{"cephUser": user, "objectStoreName": storeName, "objectStoreNamespace": sim.Namespace},
	}
}

func TestLastingRefusalIsNotTriedAgain(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		withBuckets(w)
		var claim handle[*v1alpha1.ObjectBucketClaim]
		for _, name := range []string{"admin", "swift", "auth", "192.0.2.1"} {
			claim = createClaim(w, "app", name, claimSpec{StorageClassName: "delete", BucketName: name})
			claim.await(objectstore.ReasonGatewayRefused, "bucket "+name)
		}
		w.Sleep(5 * time.Second)
		w.Operator.Calls()
		w.Sleep(3 * time.Minute)
		expect(w, "writes", w.Operator.Writes(), nil)
		expect(w, "users", storeUsers(w), nil)
		claim.edit(func(c *v1alpha1.ObjectBucketClaim) { c.Spec.BucketName = "mended" })
		claim.ready()
		expect(w, "buckets", buckets(w), []string{"mended"})
	})
}

// The gateway is the judge of names that the spec of a store does not reserve.
func TestBareRefusalOfTheGatewayLasts(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		connect(w, nil)
		createStore(w, func(s *cephv1.ObjectStoreSpec) { s.Protocols.Swift = &cephv1.SwiftSpec{URLPrefix: new("other")} }).ready()
		addClass(w, "delete", corev1.PersistentVolumeReclaimDelete, "")
		claim := createClaim(w, "app", "data", claimSpec{StorageClassName: "delete", BucketName: "swift"})
		claim.await(objectstore.ReasonGatewayRefused, "MethodNotAllowed")
		w.Sleep(2 * time.Minute)
		expect(w, "attempts", len(requests(w, "PUT /swift")), 1)
	})
}

func TestRestoredClaimGetsNoNewBucket(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		withBuckets(w)
		generated := claimSpec{StorageClassName: "delete", GenerateBucketName: "data"}
		claim := createClaim(w, "app", "data", generated).ready()
		bucket, user := buckets(w)[0], claimUser(claim)
		expect(w, "names", []string{claim.get().Spec.BucketName, claim.get().Spec.ObjectBucketName}, []string{bucket, "obc-app-data"})

		// The backup has the claim as its author wrote it, its ConfigMap and its Secret.
		restore := func(spec claimSpec) {
			w.Operator.Stop()
			lose(w, kinds.BucketClaims.In(w.Kube), "app", "data")
			lose(w, kinds.Buckets.In(w.Kube), "", "obc-app-data")
			claim = createClaim(w, "app", "data", spec)
			w.Operator.Start()
		}
		restore(generated)
		claim.await(storage.ReasonCannotChange, "ConfigMap data", bucket)
		expect(w, "buckets", buckets(w), []string{bucket})
		claim.edit(func(c *v1alpha1.ObjectBucketClaim) { c.Spec.BucketName = bucket })
		expect(w, "user", claimUser(claim.ready()), user)

		restore(claim.get().Spec)
		editStore(w, func(s *rgwtest.State) { clear(s.Buckets) })
		claim.await(storage.ReasonVanished, bucket)
		expect(w, "buckets", buckets(w), nil)
	})
}

func TestOwnUserAsBucketOwnerIsRevoked(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		withBuckets(w)
		for name, user := range map[string]string{"new": "obc-app-new-0b7e4a52-8f0e-4a55-9d3c-1c2f6f1f8a77", "old": "ceph-user-Xk29fQ7a"} {
			w.Operator.Stop()
			spec := rooksBinding(w, user, name, corev1.PersistentVolumeReclaimRetain)
			spec.Endpoint.AdditionalConfig = map[string]string{"bucketOwner": user}
			claim := createClaim(w, "app", name, claimSpec{StorageClassName: "delete", AdditionalConfig: spec.Endpoint.AdditionalConfig})
			bindAs(claim, spec)
			key := storeUser(w, user).Keys[0].AccessKey
			w.Operator.Start()
			claim.remove()
			expect(w, "owner of the old key", ownerOfKey(w, key), "")
		}
		expect(w, "buckets", buckets(w), []string{"new", "old"})
	})
}

func TestCopyOfAClaimCostsNoBucketAndNoKey(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		withBuckets(w)
		w.Operator.Stop()
		const user = "ceph-user-Xk29fQ7a"
		spec := rooksBinding(w, user, "data", corev1.PersistentVolumeReclaimDelete)
		live := createClaim(w, "app", "data", claimSpec{StorageClassName: "delete"})
		bindAs(live, spec)
		w.Operator.Start()
		live.ready()
		for _, spec.ReclaimPolicy = range []corev1.PersistentVolumeReclaimPolicy{corev1.PersistentVolumeReclaimRetain, spec.ReclaimPolicy} {
			w.Operator.Stop()
			drill := createClaim(w, "drill", "data", live.get().Spec)
			bindAs(drill, spec)
			key := storeUser(w, user).Keys[0].AccessKey
			w.Operator.Start()
			drill.remove()
			expect(w, "bucket and the key's owner", append(buckets(w), ownerOfKey(w, key)), []string{"data", user})
		}
		live.remove()
		expect(w, "left behind", append(buckets(w), storeUsers(w)...), nil)
	})
}

func TestOldObjectBucketCostsNoLaterBucket(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		w.SetSettings(map[string]string{"ROOK_OBC_ALLOW_ADDITIONAL_CONFIG_FIELDS": "bucketOwner"})
		withBuckets(w)
		createUser(w, sim.Namespace, "alice").ready()
		spec := claimSpec{StorageClassName: "delete", BucketName: "data", AdditionalConfig: map[string]string{"bucketOwner": "alice"}}
		claim := createClaim(w, "app", "data", spec).ready()
		backup, _ := lookUp(w, kinds.Buckets.In(w.Kube), "", "obc-app-data")
		claim.remove()
		expect(w, "buckets", buckets(w), nil)

		editStore(w, func(s *rgwtest.State) { s.AddBucket("data", "alice") })
		w.Operator.Stop()
		claim = createClaim(w, "app", "data", spec)
		bindAs(claim, backup.Spec)
		w.Operator.Start()
		claim.ready().remove()
		expect(w, "buckets", buckets(w), []string{"data"})
	})
}
