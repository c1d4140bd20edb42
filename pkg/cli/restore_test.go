package cli

import (
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	clienttesting "k8s.io/client-go/testing"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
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
	r := newRig(t)
	// An API server drops the status of an object that it creates.
	r.rook.PrependReactor("create", "*", func(action clienttesting.Action) (bool, runtime.Object, error) {
		reflect.ValueOf(action.(clienttesting.CreateAction).GetObject()).Elem().FieldByName("Status").SetZero()
		return false, nil, nil
	})
	importInto(t, r, exportOf(t, readyCluster(), saved...))
	for _, want := range saved {
		resource := cephv1.SchemeGroupVersion.WithResource(strings.ToLower(reflect.TypeOf(want).Elem().Name()) + "s")
		got, err := r.rook.Tracker().Get(resource, testNamespace, "app")
		if diff := cmp.Diff(want, got, cmpopts.EquateEmpty(), cmpopts.IgnoreTypes(metav1.TypeMeta{})); err != nil || diff != "" {
			t.Errorf("%v (-saved +restored):\n%s", err, diff)
		}
	}
}
