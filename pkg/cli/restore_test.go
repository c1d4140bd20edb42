package cli

import (
	"reflect"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	clienttesting "k8s.io/client-go/testing"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/apis/objectbucket/v1alpha1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw/holder"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
)

func TestRestoreKeepsWhatOnlyStatusKnows(t *testing.T) {
	meta := metav1.ObjectMeta{Namespace: testNamespace, Name: "app"}
	facts := cephv1.ResourceStatus{Info: map[string]string{"entity": "client.app"}}
	keys := cephv1.DaemonCephxStatus{Daemon: cephv1.CephxStatus{KeyGeneration: 2}}
	saved := []runtime.Object{
		&cephv1.CephBlockPool{ObjectMeta: meta, Status: cephv1.BlockPoolStatus{ResourceStatus: facts, PoolID: 7}},
		&cephv1.CephFilesystem{ObjectMeta: meta, Status: cephv1.FilesystemStatus{ResourceStatus: facts, Cephx: keys}},
		&cephv1.CephObjectStore{ObjectMeta: meta, Status: cephv1.ObjectStoreStatus{ResourceStatus: facts, Cephx: keys}},
		&cephv1.CephObjectStoreUser{ObjectMeta: meta, Status: cephv1.ObjectStoreUserStatus{ResourceStatus: facts}},
		&cephv1.CephClient{ObjectMeta: meta, Status: cephv1.ClientStatus{ResourceStatus: facts, Cephx: keys.Daemon}},
	}
	r := newRigThatDropsStatus(t)
	importInto(t, r, exportOf(t, readyCluster(), saved...))
	for _, want := range saved {
		got, _, err := kinds.Named(reflect.TypeOf(want).Elem().Name()).In(r.Kube).Live(t.Context(), testNamespace, "app")
		if diff := cmp.Diff(want, got, cmpopts.EquateEmpty(), cmpopts.IgnoreTypes(metav1.TypeMeta{})); err != nil || diff != "" {
			t.Errorf("%v (-saved +restored):\n%s", err, diff)
		}
	}
}

func TestEveryKindSurvivesExportAndImport(t *testing.T) {
	for _, kind := range kinds.All() {
		t.Run(kind.Kind, func(t *testing.T) {
			cluster, others := readyCluster(), []runtime.Object{}
			want := kind.New()
			want.SetNamespace(testNamespace)
			want.SetName("one")
			// Only what belongs to this cluster is saved: a bucket says so itself, and a claim through its bucket.
			bucket := &v1alpha1.ObjectBucket{ObjectMeta: metav1.ObjectMeta{Name: "one"}}
			bucket.Spec.ClaimRef = &corev1.ObjectReference{Namespace: testNamespace, Name: "one"}
			bucket.Spec.AdditionalState = map[string]string{holder.StateStoreNamespace: testNamespace}
			switch kind.Info {
			case kinds.Clusters.Info:
				cluster.Status.Cephx.Admin.KeyGeneration = 2
				want = cluster
			case kinds.Buckets.Info:
				want, others = bucket, append(others, bucket)
			case kinds.BucketClaims.Info:
				others = append(others, want, bucket)
			default:
				kind.Status(want).Info = map[string]string{"owns": "this"}
				others = append(others, want)
			}
			want.SetLabels(map[string]string{"saved": "yes"})

			r := newRigThatDropsStatus(t)
			importInto(t, r, exportOf(t, cluster, others...))
			got, found, err := kind.In(r.Kube).Live(t.Context(), want.GetNamespace(), want.GetName())
			if !found {
				t.Fatalf("it is lost: %v", err)
			}
			if restored, ok := got.(*cephv1.CephCluster); ok {
				cluster.Generation, cluster.Status = restored.Generation, cephv1.ClusterStatus{Cephx: cluster.Status.Cephx}
			}
			if diff := cmp.Diff(want, got, cmpopts.EquateEmpty(), cmpopts.IgnoreTypes(metav1.TypeMeta{})); diff != "" {
				t.Errorf("(-saved +restored):\n%s", diff)
			}
		})
	}
}

// newRigThatDropsStatus creates objects as an API server does.
func newRigThatDropsStatus(t *testing.T) *rig {
	r := newRig(t)
	r.rook.PrependReactor("create", "*", func(action clienttesting.Action) (bool, runtime.Object, error) {
		reflect.ValueOf(action.(clienttesting.CreateAction).GetObject()).Elem().FieldByName("Status").SetZero()
		return false, nil, nil
	})
	return r
}
