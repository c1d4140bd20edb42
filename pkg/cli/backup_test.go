package cli

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/apis/objectbucket/v1alpha1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw/holder"
	"github.com/corvid-operator/corvid/pkg/internal/cluster"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

const testFSID = "5c1d5e0a-7f0b-4c58-9a3e-2b6f1d0c8e47"

func named(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: testNamespace, Name: name}
}

// exportOf exports a cluster that has these objects, and returns the file.
func exportOf(t *testing.T, object *cephv1.CephCluster, objects ...runtime.Object) string {
	t.Helper()
	endpoints := identity.Endpoints{Mons: map[string]string{"a": "192.0.2.1:6789"}}
	objects = append(objects, object, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: testNamespace}},
		sim.Must(identity.NewCredentials(testFSID, ceph.AES)).Secret(testNamespace), endpoints.ConfigMap(testNamespace))
	file := filepath.Join(t.TempDir(), "identity")
	newRig(t, objects...).run("identity", "export", "-f", file).want(t, 0, testFSID)
	return file
}

func importInto(t *testing.T, r *rig, file string) {
	t.Helper()
	r.run("identity", "import", "-f", file, "--yes").want(t, 0, "Imported")
}

func TestTheExportOpensEncryptedOSDs(t *testing.T) {
	object := readyCluster()
	object.Spec.Security.KMS = cephv1.KMSSpec{TokenSecretName: "token", ConnectionDetails: map[string]string{"VAULT_CACERT": "vault-ca"}}
	want := []string{"rook-ceph-mon", "rook-ceph-osd-encryption-key-set-data-0", "token", "vault-ca"}
	objects := []runtime.Object{&corev1.Secret{ObjectMeta: named("unrelated")}}
	for _, name := range want[1:] {
		objects = append(objects, &corev1.Secret{ObjectMeta: named(name)})
	}
	r := newRig(t)
	importInto(t, r, exportOf(t, object, objects...))
	var got []string
	for _, secret := range sim.Must(r.Kube.Secrets.ListLive(t.Context(), testNamespace, nil)) {
		got = append(got, secret.Name)
	}
	if !slices.Equal(got, want) {
		t.Errorf("the Secrets %v came back, want %v", got, want)
	}
}

func TestK13BucketsComeBackToTheirClaims(t *testing.T) {
	var objects []runtime.Object
	for app, home := range map[string]string{"app": testNamespace, "stranger": "elsewhere"} {
		bucket := &v1alpha1.ObjectBucket{ObjectMeta: metav1.ObjectMeta{Name: "obc-" + app + "-photos"}}
		bucket.Spec.ClaimRef = &corev1.ObjectReference{Namespace: app, Name: "photos", UID: "old"}
		bucket.Spec.Endpoint.BucketName = "photos-123"
		bucket.Spec.AdditionalState = map[string]string{holder.StateStoreNamespace: home}
		objects = append(objects, bucket, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: app}},
			&v1alpha1.ObjectBucketClaim{ObjectMeta: metav1.ObjectMeta{Namespace: app, Name: "photos", UID: "old"}})
	}
	r := newRig(t)
	importInto(t, r, exportOf(t, readyCluster(), objects...))
	buckets := sim.Must(kinds.Buckets.In(r.Kube).ListLive(t.Context(), "", nil))
	claims := sim.Must(kinds.BucketClaims.In(r.Kube).ListLive(t.Context(), "", nil))
	if len(buckets) != 1 || len(claims) != 1 || claims[0].Namespace != "app" {
		t.Fatalf("got the buckets %v and the claims %v", buckets, claims)
	}
	if spec := buckets[0].Spec; spec.Endpoint.BucketName != "photos-123" || spec.ClaimRef.UID != "" {
		t.Errorf("the bucket is not free for its claim: %+v", spec)
	}
	sim.Must(r.core.CoreV1().Namespaces().Get(t.Context(), "app", metav1.GetOptions{}))
}

func TestTheCommandPicksTheClusterThatTheOperatorRuns(t *testing.T) {
	older, managed := readyCluster(), readyCluster()
	older.Name, managed.CreationTimestamp, managed.Finalizers = "older", metav1.Unix(100, 0), []string{cluster.Finalizer}
	newRig(t, older, managed).run("status").want(t, 0, testNamespace+"/"+managed.Name)
}

func TestK21AReportIsPrivateWhateverWasThere(t *testing.T) {
	file := filepath.Join(t.TempDir(), "report.tar.gz")
	sim.Must(0, errors.Join(os.WriteFile(file, nil, 0o644), os.Chmod(file, 0o644)))
	reportRig(t).run("report", "-n", testNamespace, "--file", file).want(t, 0, "Wrote")
	if mode := sim.Must(os.Stat(file)).Mode().Perm(); mode != 0o600 {
		t.Errorf("the report's mode is %o", mode)
	}
}
