package teardown_test

import (
	"slices"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/teardown"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

func onClaims(spec *cephv1.ClusterSpec) {
	var claim cephv1.VolumeClaimTemplate
	claim.Spec.AccessModes = []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce}
	claim.Spec.Resources.Requests = corev1.ResourceList{corev1.ResourceStorage: resource.MustParse("10Gi")}
	spec.Mon.VolumeClaimTemplate = claim.DeepCopy()
	claim.Spec.VolumeMode = new(corev1.PersistentVolumeBlock)
	spec.Storage.StorageClassDeviceSets = []cephv1.StorageClassDeviceSet{
		{Name: "set", Count: 1, VolumeClaimTemplates: []cephv1.VolumeClaimTemplate{claim}},
	}
}

// provision gives each claim the volume that a StorageClass with the usual reclaim policy would.
func provision(c sim.Cluster) {
	for _, claim := range sim.Must(c.Kube.Claims.ListLive(c.Ctx, c.Namespace, nil)) {
		sim.Must(c.Kube.Core.CoreV1().PersistentVolumes().Create(c.Ctx, &corev1.PersistentVolume{
			ObjectMeta: metav1.ObjectMeta{Name: claim.Spec.VolumeName},
			Spec: corev1.PersistentVolumeSpec{
				PersistentVolumeReclaimPolicy: corev1.PersistentVolumeReclaimDelete,
				ClaimRef:                      &corev1.ObjectReference{Namespace: claim.Namespace, Name: claim.Name, UID: claim.UID},
			},
		}, metav1.CreateOptions{}))
	}
	c.Sleep(3 * time.Minute)
}

// retained names the claims whose volumes would outlive them.
func retained(w *sim.World) (claims []string) {
	for _, volume := range sim.Must(w.Kube.Core.CoreV1().PersistentVolumes().List(w.Ctx, metav1.ListOptions{})).Items {
		if volume.Spec.PersistentVolumeReclaimPolicy == corev1.PersistentVolumeReclaimRetain {
			claims = append(claims, volume.Spec.ClaimRef.Name)
		}
	}
	return claims
}

func TestK11VolumesGoOnlyWithThePhrase(t *testing.T) {
	deleteNamespace := func(c sim.Cluster) { c.DeleteNamespace(c.Namespace) }
	for name, test := range map[string]struct {
		phrase bool
		remove func(sim.Cluster)
	}{
		"the namespace":                  {false, deleteNamespace},
		"the cluster":                    {false, sim.Cluster.Delete},
		"the namespace, with the phrase": {true, deleteNamespace},
		"the cluster, with the phrase":   {true, sim.Cluster.Delete},
	} {
		t.Run(name, func(t *testing.T) {
			sim.Run(t, func(w *sim.World) {
				c, fsid := ready(w, oneMon, onClaims)
				if provision(c); len(retained(w)) != 2 {
					w.T.Fatalf("only the volumes of %v are retained", retained(w))
				}
				want := 2
				if test.phrase {
					c.Edit(destroy)
					want = 0
				}
				test.remove(c)
				awaitGone(c)
				keys := slices.Contains(w.Objects(sim.OperatorNamespace), "secrets/corvid-kept-"+fsid)
				if len(retained(w)) != want || keys == test.phrase {
					w.T.Errorf("the volumes of %v are retained; the keys are kept: %t", retained(w), keys)
				}
			})
		})
	}
}

func TestK11NoNewClusterIsMadeOverKeptVolumes(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c, _ := ready(w, oneMon, onClaims)
		provision(c)
		w.Operator.Stop()
		w.LoseKubernetes()
		w.Operator.Start()
		requireAll(w.T, w.Create(oneMon, onClaims).WaitReason(teardown.ReasonVolumesKept), "pvc-uid-", "corvid recover namespace")
		if claims := sim.Must(w.Kube.Claims.ListLive(w.Ctx, c.Namespace, nil)); len(claims) > 0 {
			w.T.Errorf("claim %s was made", claims[0].Name)
		}
	})
}

func TestTheKeptKeysGoWhenTheClusterIsBack(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c, fsid := ready(w, oneMon)
		kept := func() bool { return slices.Contains(w.Objects(sim.OperatorNamespace), "secrets/corvid-kept-"+fsid) }
		c.Delete()
		if awaitGone(c); !kept() {
			w.T.Fatal("the keys were not kept")
		}
		ready(w, oneMon)
		w.Until("the kept keys are gone", func() bool { return !kept() })
	})
}
