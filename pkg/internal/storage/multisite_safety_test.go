package storage_test

import (
	"testing"

	corev1 "k8s.io/api/core/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw/holder"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw/rgwtest"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
	"github.com/corvid-operator/corvid/pkg/internal/storage/objectstore"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

func TestRealmsSystemUserIsNeitherHandedOutNorRemoved(t *testing.T) {
	const system = "earth-system-user"
	sim.Run(t, func(w *sim.World) {
		w.SetSettings(map[string]string{"ROOK_OBC_ALLOW_ADDITIONAL_CONFIG_FIELDS": "bucketOwner"})
		connect(w, nil)
		createWest(w, "").ready()
		addClass(w, "delete", corev1.PersistentVolumeReclaimDelete, "")
		claim := createClaim(w, "app", "data", claimSpec{
			StorageClassName: "delete", BucketName: "data", AdditionalConfig: map[string]string{"bucketOwner": system},
		})
		claim.await(storage.ReasonInvalidSpec, "administers store")
		expect(w, "the claim's key", secretData(w, "app", "data", "AWS_ACCESS_KEY_ID"), "")
		claim.remove()

		w.Sites().Store(sim.Namespace, "earth").With(func(s *rgwtest.State) { s.System[s.AddUser("by-hand").ID] = true })
		createClaim(w, "app", "other", claimSpec{
			StorageClassName: "delete", BucketName: "other", AdditionalConfig: map[string]string{"bucketOwner": "by-hand"},
		}).await(storage.ReasonInvalidSpec, "administers store")

		// Rook lets a resource stand for that user.
		w.Operator.Stop()
		user := createUser(w, sim.Namespace, system)
		sim.Must(user.resource.PatchStatus(w.Ctx, user.get(), func(u *cephv1.CephObjectStoreUser) {
			u.Status.Info = map[string]string{holder.InfoSecret: holder.UserSecret(u)}
		}))
		w.Operator.Start()
		user.await(storage.ReasonNameTaken, "call each other")
		user.remove()
		access := realmKey(w).Access
		expect(w, "the realm's key works", inRealm(w, func(s *rgwtest.State) bool { return s.UserWithKey(access) != nil }), true)
	})
}

func TestZoneWhoseRealmIsUnknownKeepsItsPools(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		connect(w, nil)
		west := createWest(w, "").ready()
		west.givePoolsUp()
		west.store.remove()
		w.Operator.Stop()
		sim.Must(west.zone.resource.PatchStatus(w.Ctx, west.zone.get(), func(z *cephv1.CephObjectZone) { z.Status.Info = nil }))
		west.zone.edit(func(z *cephv1.CephObjectZone) { z.Spec.ZoneGroup = "asia" })
		west.zone.annotate(guard.ForceAnnotation)
		west.zone.delete()
		w.Operator.Start()
		west.zone.await(objectstore.ReasonWaitingForSite, "no CephObjectZoneGroup asia")
		expect(w, "the data pool is there",
			inCeph(w, func(s *cephtest.State) bool { return s.OSDMap.Pools["west.rgw.buckets.data"] != nil }), true)
		west.zone.edit(func(z *cephv1.CephObjectZone) { z.Spec.ZoneGroup = "europe" })
		west.zone.gone()
	})
}
