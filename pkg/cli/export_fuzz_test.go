package cli

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
)

const exportedKey = "AQAAAAAAAAAAABAAAQEBAQEBAQEBAQEBAQEBAQ=="

var exported = identity.Credentials{
	FSID: "0b3c5c1e-6f0e-4d55-9d53-6c7f6f0a1b2c", User: ceph.AdminEntity, Key: exportedKey, MonKey: exportedKey,
}

func smallExport(t testing.TB) string {
	text, err := json.Marshal(map[string]any{
		"corvidFormat": 2, "namespace": testNamespace, "fsid": exported.FSID,
		"secrets":    []*corev1.Secret{exported.Secret(testNamespace)},
		"configMaps": []*corev1.ConfigMap{identity.Endpoints{Mons: map[string]string{"a": "192.0.2.1:6789"}}.ConfigMap(testNamespace)},
		"claims":     []*corev1.PersistentVolumeClaim{{ObjectMeta: metav1.ObjectMeta{Namespace: testNamespace, Name: "mon-a"}}},
		"clusters":   []*cephv1.CephCluster{{ObjectMeta: metav1.ObjectMeta{Namespace: testNamespace, Name: "main"}}},
	})
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func importText(t *testing.T, text string) (*rig, result) {
	file := filepath.Join(t.TempDir(), "identity")
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	r := newRig(t)
	return r, r.run("identity", "import", "-f", file, "--yes")
}

func TestAnExportSavedOnWindowsIsImported(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(smallExport(t) + "\r\n")
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{"\ufeff" + smallExport(t), utf16} {
		r, res := importText(t, text)
		res.want(t, 0, "Imported")
		if got, err := identity.LoadCredentials(t.Context(), r.Kube, testNamespace); got != exported {
			t.Errorf("got %v, %v", got, err)
		}
	}
}

func TestADamagedExportCreatesNothing(t *testing.T) {
	for _, c := range []struct{ from, to, want string }{
		{inBase64(exportedKey), inBase64(exportedKey[:36]), "Secret rook-ceph-mon is damaged"},
		{`"fsid":"0b3c`, `"fsid":"1b3c`, "its keys are of cluster " + exported.FSID},
		{"a=192.0.2.1:6789", "a=192.0.2.1", "ConfigMap rook-ceph-mon-endpoints is damaged"},
		{`"name":"main",`, "", "CephCluster that is empty"},
		{`"corvidFormat":2`, `"corvidFormat":-1`, "is damaged"},
		{`"corvidFormat":2`, "\n\n" + `"corvidFormat":2,`, "line 3 is not valid JSON"},
		{`"corvidFormat":2`, `"corvidFormat":"2"`, `the field "corvidFormat" has a value of the wrong type`},
		{`"name":"main",`, `"name":"main","creationTimestamp":"today",`, "in its list clusters, item 1 is damaged: a time is not written"},
		{`"corvidFormat":2`, `"volumes":{},"corvidFormat":3`, "use a newer corvid"},
		{`"corvidFormat":2`, `"teapots":[{}],"corvidFormat":2`, `the list "teapots"`},
	} {
		t.Run(c.want, func(t *testing.T) {
			r, res := importText(t, strings.Replace(smallExport(t), c.from, c.to, 1))
			res.want(t, 1, c.want)
			if writes := r.writes(); len(writes) > 0 {
				t.Errorf("it wrote %q", writes)
			}
		})
	}
}

func TestUndeleteRefusesADamagedStash(t *testing.T) {
	cluster := readyCluster()
	cluster.DeletionTimestamp, cluster.Finalizers = new(metav1.Now()), []string{identity.Finalizer}
	for _, list := range []string{"secrets", "configMaps", "clusters"} {
		stash := &corev1.Secret{
			ObjectMeta: metav1.ObjectMeta{Namespace: testNamespace, Name: guard.UndeleteSecret},
			Data:       map[string][]byte{guard.UndeleteKey: []byte(`{"corvidFormat":1,"namespace":"rook-ceph","` + list + `":[null]}`)},
		}
		newRig(t, cluster, stash).run("recover", "undelete", "-n", testNamespace, "--yes").
			want(t, 1, "Secret "+guard.UndeleteSecret, "is empty")
	}
}

// FuzzImport holds that a file gives a whole identity or nothing at all.
func FuzzImport(f *testing.F) {
	f.Add(smallExport(f))
	f.Add(`{"corvidFormat":1,"namespace":"a","secrets":[null]}`)
	f.Fuzz(func(t *testing.T, text string) {
		r, res := importText(t, text)
		if said := res.out + res.errOut; strings.Contains(said, exportedKey[16:38]) ||
			strings.Contains(said, inBase64(exportedKey)[20:48]) {
			t.Errorf("the output quotes a key: %s", said)
		}
		if res.code != 0 {
			if writes := r.writes(); len(writes) > 0 {
				t.Errorf("it wrote %q, and then failed: %s", writes, res.errOut)
			}
			return
		}
		secrets, err := r.core.CoreV1().Secrets("").List(t.Context(), metav1.ListOptions{})
		if err != nil || len(secrets.Items) == 0 {
			t.Fatalf("it imported no Secret: %v", err)
		}
		if got, err := identity.Load(t.Context(), r.Kube, secrets.Items[0].Namespace); err != nil ||
			!strings.Contains(strings.ToLower(res.out+res.errOut), got.FSID) {
			t.Errorf("it said %q, and the identity is %v, %v", res.out+res.errOut, got, err)
		}
	})
}
