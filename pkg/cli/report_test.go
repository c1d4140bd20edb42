package cli

import (
	"archive/tar"
	"compress/gzip"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	corescheme "k8s.io/client-go/kubernetes/scheme"
	clienttesting "k8s.io/client-go/testing"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
)

func reportRig(t *testing.T, objects ...runtime.Object) *rig {
	t.Helper()
	all := runtime.NewScheme()
	if err := errors.Join(corescheme.AddToScheme(all), cephv1.AddToScheme(all)); err != nil {
		t.Fatal(err)
	}
	r := newRig(t, objects...)
	r.Kube.Dynamic = newDynamicFake(all, objects...)
	r.newPodsGet(corev1.PodStatus{Phase: corev1.PodRunning})
	return r
}

// unpackedReport returns each file's name and content, one after the other.
func (r *rig) unpackedReport() string {
	r.t.Helper()
	name := filepath.Join(r.t.TempDir(), "report.tar.gz")
	r.run("report", "--file", name).want(r.t, 0, "Wrote")
	file, err := os.Open(name)
	if err != nil {
		r.t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	plain, err := gzip.NewReader(file)
	var all strings.Builder
	for archive := tar.NewReader(plain); err == nil; {
		var header *tar.Header
		if header, err = archive.Next(); err == nil {
			all.WriteString("\n" + header.Name + "\n")
			_, err = io.Copy(&all, archive)
		}
	}
	if !errors.Is(err, io.EOF) {
		r.t.Fatal(err)
	}
	return all.String()
}

func inBase64(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }

func TestReportHoldsNoKeyOrPassword(t *testing.T) {
	admin, unknownKey, dashboard := cephtest.MustKey(t, ceph.AES256K), cephtest.MustKey(t, ceph.AES), `p"a<s>s\w0rd-&-more`
	secrets := []string{
		admin, unknownKey, dashboard, "in-the-spec", "in-ceph-conf", "set-by-hand", "in-a-url", "of-a-claim", "of-a-user", "in-the-env",
	}
	const fsid = "3f1c7a52-0000-4000-8000-000000000001"
	meta := func(name string) metav1.ObjectMeta { return metav1.ObjectMeta{Namespace: testNamespace, Name: name} }

	cluster, crashing := readyCluster(), crashingDaemon("osd", "0", "n1")
	cluster.Spec.CephConfig = map[string]map[string]string{
		"global": {"rgw_keystone_admin_password": "in-the-spec", "osd_max_backfills": "33"},
	}
	cluster.Spec.Dashboard.PrometheusEndpoint = "https://ann:in-a-url@prometheus.example.test"
	cluster.Status.Ceph.FSID = fsid
	pod := crashing[1].(*corev1.Pod)
	pod.Spec.Containers[0].Env = []corev1.EnvVar{{Name: "VAULT_TOKEN", Value: "in-the-env"}}
	pod.Status.ContainerStatuses[0].LastTerminationState.Terminated.Message = "bad login " + dashboard + " of-a-claim of-a-user"
	monSecret := &corev1.Secret{ObjectMeta: meta(identity.SecretName), Data: map[string][]byte{
		"ceph-secret": []byte(admin), "fsid": []byte(fsid), "password": []byte(dashboard),
	}}
	monSecret.Annotations = map[string]string{corev1.LastAppliedConfigAnnotation: inBase64(admin)}
	r := reportRig(t, append(crashing, cluster, runningOperator(), monEndpoints(), monSecret,
		&corev1.Secret{
			ObjectMeta: metav1.ObjectMeta{Namespace: "app", Name: "bucket", Labels: map[string]string{"bucket-provisioner": "x"}},
			Data:       map[string][]byte{"AWS_SECRET_ACCESS_KEY": []byte("of-a-claim")},
		},
		&corev1.Secret{
			ObjectMeta: metav1.ObjectMeta{
				Namespace: "app", Name: "user",
				Labels: map[string]string{"app": "rook-ceph-rgw", "rook_cluster": "app", "rook_object_store": "s"},
			},
			Data: map[string][]byte{"SecretKey": []byte("of-a-user")},
		},
		&corev1.ConfigMap{
			ObjectMeta: meta("rook-config-override"), Data: map[string]string{"config": "[global]\nrgw ldap secret = in-ceph-conf\n"},
		},
		&corev1.Event{
			ObjectMeta: meta("event"),
			Message:    fmt.Sprint("saw ", unknownKey, " ", inBase64(unknownKey), " ", inBase64(dashboard), " set-by-hand"),
		},
	)...)
	r.Exec = func(_ context.Context, _ *corev1.Pod, command session.PodCommand) error {
		_, err := io.WriteString(command.Out, `[{"name": "mgr/alerts/smtp_password", "value": "set-by-hand"}]`)
		return err
	}

	report := r.unpackedReport()
	for _, secret := range secrets {
		if strings.Contains(report, secret) || strings.Contains(report, inBase64(secret)) {
			t.Errorf("the report holds %q", secret)
		}
	}
	for _, want := range []string{
		fsid, `osd_max_backfills: "33"`, "bad login <removed>", "ceph-secret: <removed>", "ceph/config-dump.yaml", "status.yaml",
		"objects/rook-ceph/events.yaml", "objects/corvid-system/deployments.yaml", "logs/rook-ceph/rook-ceph-osd-0-x/osd.previous.log",
	} {
		if !strings.Contains(report, want) {
			t.Errorf("the report lacks %q", want)
		}
	}
}

func TestReportSaysWhatItLacks(t *testing.T) {
	r := reportRig(t, readyCluster(), monEndpoints())
	asked := 0
	r.Exec = func(_ context.Context, _ *corev1.Pod, command session.PodCommand) error {
		asked++
		_, err := io.WriteString(command.ErrOut, "timed out")
		return errors.Join(err, session.ExitCode(1))
	}
	report := r.unpackedReport()
	if !strings.Contains(report, "ceph status: exit code 1 timed out") ||
		!strings.Contains(report, "operator is not installed") || asked != 1 {
		t.Errorf("Ceph was asked %d times for:\n%s", asked, report)
	}
}

func TestNoReportWithoutKnowingTheSecrets(t *testing.T) {
	r := reportRig(t, readyCluster())
	r.core.PrependReactor("list", "secrets", func(clienttesting.Action) (bool, runtime.Object, error) {
		return true, nil, apierrors.NewForbidden(corev1.Resource("secrets"), "", errors.New("no"))
	})
	name := filepath.Join(t.TempDir(), "report.tar.gz")
	r.run("report", "--file", name).wantOneLineError(t, "cannot tell which values to strike out")
	if _, err := os.Stat(name); err == nil {
		t.Error("a file was written")
	}
}
