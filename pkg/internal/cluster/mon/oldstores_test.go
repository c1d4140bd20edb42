package mon_test

import (
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/cluster"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/mon"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/monpod"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

func dataDir(dir string) edit { return func(s *cephv1.ClusterSpec) { s.DataDirHostPath = dir } }

func TestAnotherClustersStoreIsNotToBeRemoved(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		w.DeleteNode("n4")
		w.CreateIn("first", count(1)).WaitReady()
		r := create(w, dataDir("/var/lib/rook/"))
		r.expect(cluster.ReasonDataDirInUse, "CephCluster first/first", "another dataDirHostPath")
		if message, _ := r.Reason(cluster.ReasonDataDirInUse); strings.Contains(message, "remove") {
			t.Errorf("status says: %s", message)
		}

		const place = "n3:/srv/second/mon-f/data"
		w.MonStores().Put(place, monpod.Seed{FSID: "old"})
		r.Edit(dataDir("/srv/second"))
		r.expect(mon.ReasonOldMonStore, "/srv/second/mon-f/data", "remove")
		w.MonStores().Remove(place)
		r.waitMons("a", "b", "c")
	})
}

func TestAClaimWithAnOldStoreIsNeverDeleted(t *testing.T) {
	noAddress := func(s *cephv1.ClusterSpec) { s.Network.AddressRanges.Public = []string{"203.0.113.192/26"} }
	sim.Run(t, func(w *sim.World) {
		w.Operator.AfterEachWrite(func(c sim.Call) {
			if c.Resource != "persistentvolumeclaims" {
				return
			}
			if claim, found, _ := w.Kube.Claims.Live(w.Ctx, sim.Namespace, mon.ObjectName("a")); found && claim.DeletionTimestamp == nil {
				w.MonStores().Put(string(claim.UID)+":/data", monpod.Seed{FSID: "old"})
			} else {
				t.Errorf("after %v the claim is gone", c)
			}
		})
		r := create(w, count(1), onClaims, hostNetwork, noAddress)
		r.expect(mon.ReasonOldMonStore, "claim rook-ceph-mon-a")
		w.Sleep(2 * time.Minute)

		// Nor is the store forgotten with the node that it was found on.
		w.EditNode("n1", func(n *corev1.Node) {
			metav1.SetMetaDataAnnotation(&n.ObjectMeta, sim.AnnotationInterfaces, "203.0.113.201")
		})
		w.Sleep(2 * time.Minute)
		w.DeleteNode("n1")
		w.Sleep(5 * time.Second)
		r.Edit(func(s *cephv1.ClusterSpec) { s.Network.AddressRanges.Public = nil })
		w.Sleep(time.Minute)
		r.expect(mon.ReasonOldMonStore, "claim rook-ceph-mon-a")
		equal(t, "stores", len(w.MonStores().Places()), 1)
	})
}

// blockedByClaim is a new cluster whose only mon has found a store on its claim, at the place returned.
func blockedByClaim(w *sim.World) (r rig, place string) {
	w.Operator.AfterEachWrite(func(sim.Call) {
		if claim, found, _ := w.Kube.Claims.Live(w.Ctx, sim.Namespace, mon.ObjectName("a")); found && place == "" {
			place = string(claim.UID) + ":/data"
			w.MonStores().Put(place, monpod.Seed{FSID: "old"})
		}
	})
	r = create(w, count(1), onClaims)
	r.expect(mon.ReasonOldMonStore, "claim rook-ceph-mon-a")
	return r, place
}

func TestAnOldStoreOnAClaimOutlastsTheTemplate(t *testing.T) {
	for name, remove := range map[string]func(rig, string){
		"the claim is deleted":  func(r rig, _ string) { r.must(r.Kube.Claims.DeleteNamed(r.Ctx, r.Namespace, mon.ObjectName("a"))) },
		"the volume is emptied": func(r rig, place string) { r.MonStores().Remove(place) },
	} {
		t.Run(name, func(t *testing.T) {
			sim.Run(t, func(w *sim.World) {
				r, place := blockedByClaim(w)
				r.Edit(func(s *cephv1.ClusterSpec) { s.Mon.VolumeClaimTemplate = nil })
				w.Sleep(2 * time.Minute)
				r.expect(mon.ReasonOldMonStore, "claim rook-ceph-mon-a")
				equal(w.T, "an identity exists", has(r, r.Kube.Secrets, identity.SecretName), false)

				remove(r, place)
				r.waitMons("a")
			})
		})
	}
}

func TestACanaryLetsGoOfADeletedClaim(t *testing.T) {
	const protection = "kubernetes.io/pvc-protection"
	sim.Run(t, func(w *sim.World) {
		r, _ := blockedByClaim(w)
		name := mon.ObjectName("a")
		r.must(r.Kube.Claims.Delete(r.Ctx, sim.Must(r.Kube.Claims.AddFinalizer(r.Ctx, get(r, r.Kube.Claims, name), protection))))
		r.Until("no pod uses the claim", func() bool { return !has(r, r.Kube.Pods, name+"-canary") })
		r.must(r.Kube.Claims.RemoveFinalizer(r.Ctx, get(r, r.Kube.Claims, name), protection))
		r.waitMons("a")
	})
}
