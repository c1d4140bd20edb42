package osdremoval_test

import (
	"slices"
	"sync"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/osdremoval"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

func putBack[T kube.Object](w *sim.World, kind *kube.Resource[T], old T) {
	old = old.DeepCopyObject().(T)
	old.SetResourceVersion("")
	old.SetUID("")
	sim.Must(kind.Update(w.Ctx, old))
}

// The successor of a removed OSD has its id, and a claim of the same name.
func TestOldRequestsAndRecordsSpareTheOSDThatHasTheIDNow(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		var data cephv1.VolumeClaimTemplate
		data.Spec.Resources.Requests = corev1.ResourceList{corev1.ResourceStorage: resource.MustParse("10Gi")}
		set := func(name string, count int) func(*cephv1.ClusterSpec) {
			return func(spec *cephv1.ClusterSpec) {
				spec.Storage.StorageClassDeviceSets = append(spec.Storage.StorageClassDeviceSets, cephv1.StorageClassDeviceSet{
					Name: name, Count: count, Portable: true, VolumeClaimTemplates: []cephv1.VolumeClaimTemplate{data},
				})
			}
		}
		s := start(w, set("one", 1))
		s.Edit(set("rest", 3))
		s.WaitReady()
		w.Sleep(time.Minute)
		claimName := s.deployment().Labels["ceph.rook.io/pvc"]
		claimUID := func() types.UID {
			if claim, found, _ := w.Kube.Claims.Live(w.Ctx, s.Namespace, claimName); found && claim.DeletionTimestamp == nil {
				return claim.UID
			}
			return ""
		}
		var mutex sync.Mutex
		var records []*corev1.ConfigMap
		w.Operator.AfterEachWrite(func(call sim.Call) {
			if cm, found, _ := w.Kube.ConfigMaps.Live(w.Ctx, s.Namespace, osdremoval.Record.Name); found && call.Name == cm.Name {
				mutex.Lock()
				defer mutex.Unlock()
				records = append(records, cm)
			}
		})
		oldInventory, _, err := w.Kube.ConfigMaps.Live(w.Ctx, s.Namespace, "corvid-osd-claim-"+claimName)
		sim.Must(oldInventory, err)
		w.Ceph().With(func(state *cephtest.State) { state.Outages = 0 })
		s.ask()
		oldRequest, oldUUID := s.deployment(), s.uuid
		s.settle("another osd.0 runs", func() bool { osd := s.entry(); return osd.Up && osd.In && osd.UUID != oldUUID })
		s.uuid = s.entry().UUID
		successor := claimUID()
		mutex.Lock()
		old := slices.Clone(records)
		mutex.Unlock()
		if successor == "" || len(old) < 3 {
			w.T.Fatalf("the successor's claim is %q, and %d records were seen", successor, len(old))
		}
		wantSpared := func(after string) {
			w.Sleep(time.Minute)
			if got := claimUID(); got != successor {
				w.T.Fatalf("after %s was put back, the claim is %q and not %q", after, got, successor)
			}
			s.wantKept()
		}
		s.EditObject(func(o *cephv1.CephCluster) {
			metav1.SetMetaDataAnnotation(&o.ObjectMeta, osdremoval.ClusterAnnotation(0), oldUUID)
		})
		for _, record := range old {
			putBack(w, w.Kube.ConfigMaps, record)
			wantSpared("a record")
		}
		s.EditObject(func(o *cephv1.CephCluster) { delete(o.Annotations, osdremoval.ClusterAnnotation(0)) })
		putBack(w, w.Kube.Deployments, oldRequest)
		wantSpared("the Deployment")
		w.Operator.Stop()
		putBack(w, w.Kube.Deployments, oldRequest)
		putBack(w, w.Kube.ConfigMaps, oldInventory)
		w.Sleep(time.Minute)
		w.Operator.Start()
		wantSpared("the Deployment with the inventory")
	})
}
