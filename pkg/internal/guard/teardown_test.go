package guard_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

func refusedWith(t *testing.T, err error, objection string) {
	t.Helper()
	if refusal, refused := guard.Refused(err); !refused || !strings.Contains(refusal.Objection, objection) {
		t.Errorf("got %v, want a refusal that says %q", err, objection)
	}
}

// heldCluster returns a pass over a cluster that its finalizer holds, in a world whose operator has stopped.
func heldCluster(w *sim.World, namespace string, phrase bool) *pass.Cluster {
	const fsid = "5c1d5e0a-7f0b-4c58-9a3e-2b6f1d0c8e47"
	w.Operator.Stop()
	w.Sleep(time.Second)
	sim.Must(w.Kube.Secrets.Create(w.Ctx, sim.Must(identity.NewCredentials(fsid, ceph.AES)).Secret(namespace)))
	c := w.CreateIn(namespace)
	c.EditObject(func(object *cephv1.CephCluster) {
		if object.Finalizers = []string{"example.test/held"}; phrase {
			object.Spec.CleanupPolicy.Confirmation = cephv1.DestroyDataConfirmation
		}
	})
	return &pass.Cluster{
		Namespace: namespace, Object: c.Object(), Kube: w.Kube, FSID: fsid, Operator: pass.Operator{Namespace: sim.OperatorNamespace},
	}
}

func TestOnlyTheConfirmedOwnerIsErased(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		first, twin := heldCluster(w, "first", false), heldCluster(w, "a-copy", true)
		refuse := func(c *pass.Cluster, objection string) {
			t.Helper()
			refusedWith(t, guard.StartErasing(w.Ctx, c, c.FSID, []*batchv1.Job{{ObjectMeta: c.Meta("erase")}}), objection)
			secrets := sim.Must(w.Kube.Secrets.ListLive(w.Ctx, c.Namespace, nil))
			refusedWith(t, guard.ForgetCluster(w.Ctx, c, c.FSID, guard.Remains{Secrets: secrets}), objection)
		}
		refuse(twin, "not being deleted")
		sim.Must(0, errors.Join(w.Kube.Clusters.Delete(w.Ctx, first.Object), w.Kube.Clusters.Delete(w.Ctx, twin.Object)))
		refuse(first, "no cleanupPolicy.confirmation")
		refuse(twin, "belongs to CephCluster first/first")
		_, err := guard.EditMonStore(w.Ctx, twin, &corev1.Pod{ObjectMeta: twin.Meta("store")})
		refusedWith(t, err, "only a copy")
	})
}

func TestTheLastCopyOfAnIdentityStays(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := heldCluster(w, sim.Namespace, false)
		sim.Must(w.Kube.Secrets.Create(w.Ctx, &corev1.Secret{ObjectMeta: metav1.ObjectMeta{
			Namespace: sim.OperatorNamespace, Name: guard.KeptIdentityName(c.FSID),
			Labels: map[string]string{guard.LabelKeptFor: c.Namespace},
		}}))
		sim.Must(0, w.Kube.Secrets.DeleteNamed(w.Ctx, c.Namespace, identity.SecretName))
		refusedWith(t, guard.DropKeptIdentity(w.Ctx, c), "missing or being deleted")

		secret, _, err := w.Kube.Secrets.Live(w.Ctx, c.Namespace, identity.SecretName)
		sim.Must(0, errors.Join(err,
			guard.SaveCopies(w.Ctx, w.Kube, c.Namespace, []byte(`{"secrets":[{"metadata":{"name":"rook-ceph-mon"}}]}`))))
		refusedWith(t, guard.RemoveFinalizers(w.Ctx, w.Kube, w.Kube.Secrets, secret), "holds no copy")
		refusedWith(t, guard.SaveCopies(w.Ctx, w.Kube, c.Namespace, []byte(`{}`)), "saved rook-ceph-mon")
		refusedWith(t, guard.DropCopies(w.Ctx, w.Kube, c.Namespace), "only lasting copy")
	})
}

func TestACopyOfAClaimDoesNotReleaseItsVolume(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := heldCluster(w, sim.Namespace, true)
		sim.Must(0, w.Kube.Clusters.Delete(w.Ctx, c.Object))
		newClaim := func(name string) *corev1.PersistentVolumeClaim {
			claim := &corev1.PersistentVolumeClaim{ObjectMeta: c.Meta(name), Spec: corev1.PersistentVolumeClaimSpec{VolumeName: "pv"}}
			return sim.Must(w.Kube.Claims.Create(w.Ctx, claim))
		}
		claim := newClaim("data")
		volume := sim.Must(w.Kube.Volumes.Create(w.Ctx, &corev1.PersistentVolume{
			ObjectMeta: metav1.ObjectMeta{Name: "pv"},
			Spec: corev1.PersistentVolumeSpec{
				PersistentVolumeReclaimPolicy: corev1.PersistentVolumeReclaimDelete,
				ClaimRef:                      &corev1.ObjectReference{Namespace: c.Namespace, Name: claim.Name, UID: claim.UID},
			},
		}))
		sim.Must(guard.KeepVolume(w.Ctx, c, volume, claim))
		expect := func(when string, want corev1.PersistentVolumeReclaimPolicy) {
			t.Helper()
			if volume = sim.Must(w.Kube.Volumes.ListLive(w.Ctx, "", nil))[0]; volume.Spec.PersistentVolumeReclaimPolicy != want {
				t.Errorf("%s the policy is %s", when, volume.Spec.PersistentVolumeReclaimPolicy)
			}
		}
		forget := func(claim *corev1.PersistentVolumeClaim) {
			sim.Must(0, guard.ForgetCluster(w.Ctx, c, "", guard.Remains{Claims: []*corev1.PersistentVolumeClaim{claim}}))
		}
		forget(newClaim("copy"))
		expect("after a copy of the claim was deleted", corev1.PersistentVolumeReclaimRetain)
		forget(claim)
		expect("after the claim was deleted", corev1.PersistentVolumeReclaimDelete)

		// A pass that still sees the claim does not undo that, unless the deletion turns out not to have happened.
		sim.Must(guard.KeepVolume(w.Ctx, c, volume, claim))
		expect("just after the release", corev1.PersistentVolumeReclaimDelete)
		w.Sleep(2 * time.Minute)
		sim.Must(guard.KeepVolume(w.Ctx, c, volume, claim))
		expect("with the claim still there", corev1.PersistentVolumeReclaimRetain)
	})
}
