package storage_test

import (
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw/rgwtest"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

func TestT9ARetainedBucketComesBackThroughKills(t *testing.T) {
	sim.KillAfterEachWrite(t, func(w *sim.World, arm func()) {
		withBuckets(w)
		addClass(w, "retain", corev1.PersistentVolumeReclaimRetain, "")
		spec := claimSpec{StorageClassName: "retain", GenerateBucketName: "photos"}
		claim := createClaim(w, "app", "data", spec).ready()
		name := claim.get().Spec.BucketName
		arm()
		claim.remove()
		claim = createClaim(w, "app", "data", spec).ready()
		expect(w, "buckets", buckets(w), []string{name})
		expect(w, "the claim acts as the owner", claimUser(claim), bucketNamed(w, name).Owner)
		expect(w, "ObjectBuckets", len(sim.Must(kinds.Buckets.In(w.Kube).List(w.Ctx, "", nil))), 1)
	})
}

func TestT9NoOtherClaimGetsARetainedBucket(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		withBuckets(w)
		addClass(w, "retain", corev1.PersistentVolumeReclaimRetain, "")
		spec := claimSpec{StorageClassName: "retain", BucketName: "kept"}
		createClaim(w, "a-b", "c", spec).ready().remove()
		// The first has the same name for its ObjectBucket and its user.
		for _, other := range [][2]string{{"a", "b-c"}, {"a-b", "d"}, {"x", "c"}} {
			claim := createClaim(w, other[0], other[1], spec)
			claim.await(storage.ReasonNameTaken)
			claim.remove()
		}
		createClaim(w, "a-b", "c", claimSpec{StorageClassName: "delete", BucketName: "another"}).ready().remove()
		createClaim(w, "a-b", "c", spec).ready().remove()
		expect(w, "buckets", buckets(w), []string{"kept"})

		// Nor does the claim get a later bucket of that name.
		editStore(w, func(s *rgwtest.State) { s.AddBucket("kept", s.AddUser("stranger").ID) })
		createClaim(w, "a-b", "c", spec).await(storage.ReasonNameTaken)
	})
}

func TestT11AClaimWithNoClassGetsOneEvent(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		withBuckets(w)
		sim.Must(w.Kube.StorageClasses.Create(w.Ctx, &storagev1.StorageClass{
			ObjectMeta: metav1.ObjectMeta{Name: "theirs"}, Provisioner: "example.test/bucket",
		}))
		w.Sleep(time.Second)
		foreign := createClaim(w, "app", "foreign", claimSpec{StorageClassName: "theirs", BucketName: "foreign"})
		lost := createClaim(w, "app", "lost", claimSpec{StorageClassName: "later", BucketName: "lost"})
		w.Sleep(time.Second)
		addClass(w, "unrelated", corev1.PersistentVolumeReclaimDelete, "")
		w.Sleep(time.Minute)
		expect(w, "Events", events(w, "app"), []string{"lost: there is no StorageClass later; create it, or correct spec.storageClassName"})
		expect(w, "the other's claim is touched", len(foreign.get().Finalizers)+len(foreign.get().Status.Conditions), 0)
		addClass(w, "later", corev1.PersistentVolumeReclaimDelete, "")
		lost.ready()
	})
}
