package cli

import (
	"os"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/teardown"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

var keptHere = map[string]string{guard.LabelKeptFor: testNamespace}

func keptVolume(name, claim, fsid string) *corev1.PersistentVolume {
	return &corev1.PersistentVolume{
		ObjectMeta: metav1.ObjectMeta{Name: name, Labels: keptHere, Annotations: map[string]string{
			"corvid/kept": `{"version":1,"fsid":"` + fsid + `","reclaimPolicy":"Delete","claimLabels":{"app":"rook-ceph-mon"}}`,
		}},
		Spec: corev1.PersistentVolumeSpec{ClaimRef: &corev1.ObjectReference{Namespace: testNamespace, Name: claim, UID: "gone"}},
	}
}

func TestK11KeptVolumesAreBoundAgain(t *testing.T) {
	file := exportOf(t, readyCluster())
	kept := &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: "corvid-system", Name: guard.KeptIdentityName(testFSID), Labels: keptHere,
		},
		Data: map[string][]byte{teardown.KeptKey: sim.Must(os.ReadFile(file))},
	}
	secret := sim.Must(identity.NewCredentials(testFSID, ceph.AES)).Secret(testNamespace)
	for _, command := range [][]string{{"recover", "namespace"}, {"recover", "volumes"}, {"identity", "import", "-f", file}} {
		command = append(command, "-n", testNamespace, "--yes")
		r := newRig(t, runningOperator(), kept, secret, keptVolume("ours", "mon-a", testFSID), keptVolume("earlier", "mon-b", "another"))
		r.run(command...).want(t, 0)
		claims, volumes := sim.Must(r.Kube.Claims.ListLive(t.Context(), "", nil)), sim.Must(r.Kube.Volumes.ListLive(t.Context(), "", nil))
		if len(claims) != 1 || claims[0].Name != "mon-a" || claims[0].Spec.VolumeName != "ours" ||
			claims[0].Labels["app"] != "rook-ceph-mon" {
			t.Errorf("%v made the claims %v", command, claims)
		}
		earlier, ours := volumes[0].Spec.ClaimRef, volumes[1].Spec.ClaimRef
		if ours.UID != "" || ours.Name != "mon-a" || earlier.UID != "gone" {
			t.Errorf("after %v the volumes are reserved for %v and %v", command, ours, earlier)
		}

		taken := &corev1.PersistentVolumeClaim{ObjectMeta: named("mon-a")}
		newRig(t, runningOperator(), kept, secret, keptVolume("ours", "mon-a", testFSID), taken).
			run(command...).want(t, 1, "has taken the name mon-a")
	}
	newRig(t, runningOperator()).run("recover", "namespace", "-n", testNamespace).want(t, 1, "keeps no such identity")
}

func TestK11ADeletedNamespaceComesBackWithNoExport(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		d := newDisaster(w)
		before := d.identity()
		w.DeleteNamespace(sim.Namespace)
		w.Until("the namespace is empty", func() bool { return len(w.Objects(sim.Namespace)) == 0 })
		d.run("recover", "namespace", "--yes").want(t, 1, "still being deleted")
		w.EndNamespaceDeletion(sim.Namespace)
		d.runInterrupted("recover", "namespace")
		d.WaitReady()
		d.checkIdentity(before)
	})
}
