package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime"
	clienttesting "k8s.io/client-go/testing"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/cli/preflight"
	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

func writeTemp(t *testing.T, name, text string) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return file
}

func (res result) wantOneLineError(t *testing.T, text string) {
	t.Helper()
	res.want(t, 1, text)
	if res.out != "" || strings.Count(res.errOut, "\n") != 1 || !strings.HasPrefix(res.errOut, "corvid: ") {
		t.Errorf("want one line on standard error alone, got %q and %q", res.out, res.errOut)
	}
}

func statusThroughKubeconfig(t *testing.T, kubeconfig string) result {
	t.Helper()
	t.Setenv("KUBERNETES_SERVICE_HOST", "")
	return runApp(t.Context(), session.NewApp(), strings.NewReader(""), "--kubeconfig", writeTemp(t, "config", kubeconfig), "status")
}

func kubeconfigFor(server string) string {
	return fmt.Sprintf(`{"current-context": "c", "contexts": [{"name": "c", "context": {"cluster": "c"}}],
		"clusters": [{"name": "c", "cluster": {"server": %q}}]}`, server)
}

func TestServerFailuresAreOneClearLine(t *testing.T) {
	for code, want := range map[int]string{
		http.StatusUnauthorized: "does not accept your credentials",
		http.StatusForbidden:    "permission denied",
		http.StatusNotFound:     "install corvid",
	} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			http.Error(w, `User "ann" cannot list resource "cephclusters"`, code)
		}))
		statusThroughKubeconfig(t, kubeconfigFor(server.URL)).wantOneLineError(t, want)
		server.Close()
	}
	// A server that hangs up keeps its port, so nobody else can be behind it.
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	defer server.Close()
	statusThroughKubeconfig(t, kubeconfigFor(strings.Replace(server.URL, "http:", "https:", 1))).
		wantOneLineError(t, "cannot reach the Kubernetes API server")
}

func TestAnEmptyKubeconfigGivesNoConnection(t *testing.T) {
	t.Setenv("KUBERNETES_SERVICE_HOST", "")
	a := session.NewApp()
	*a.KubeFlags.KubeConfig = writeTemp(t, "config", "")
	if _, err := a.Connect(); err == nil || !strings.Contains(err.Error(), "no Kubernetes is configured") {
		t.Errorf("got %v", err)
	}
}

func TestFindingTheCluster(t *testing.T) {
	newRig(t).run("status").wantOneLineError(t, "no CephCluster in any namespace")
	newRig(t, readyCluster()).run("status").want(t, 0, "rook-ceph/main")
	newRig(t, readyCluster()).run("status", "-n", "other").wantOneLineError(t, "no CephCluster in namespace other")

	other := readyCluster()
	other.Namespace = "other"
	r := newRig(t, readyCluster(), other)
	r.run("status").wantOneLineError(t, "namespaces other, rook-ceph; choose one with -n")
	r.run("-n", "other", "status").want(t, 0, "other/main")
	r.ContextNamespace = "other"
	r.run("status").want(t, 0, "other/main")

	r.rook.PrependReactor("list", "cephclusters", func(action clienttesting.Action) (bool, runtime.Object, error) {
		return action.GetNamespace() == "", nil, apierrors.NewForbidden(cephv1.Resource("cephclusters"), "", errors.New("not everywhere"))
	})
	r.run("status").want(t, 0, "other/main")
}

func TestMistypedCommandsFail(t *testing.T) {
	r := newRig(t)
	r.run("stauts").wantOneLineError(t, `did you mean "status"`)
	r.run("debug", "frobnicate").wantOneLineError(t, "see corvid debug --help")
	r.run("status", "-o", "xml").wantOneLineError(t, "use json or yaml")
	r.run("validate", "cluster.yaml").wantOneLineError(t, "-f cluster.yaml")
	r.run().want(t, 0, "Available Commands")
}

func TestCompletion(t *testing.T) {
	r := newRig(t, append(daemonObjects("osd", "3", "n1"), readyCluster())...)
	r.run("completion", "bash").want(t, 0, "__start_corvid")
	r.run("__complete", "debug", "start", "").want(t, 0, "osd.3\n")
}

const evenMons = `{apiVersion: ceph.rook.io/v1, kind: CephCluster, metadata: {name: main},
spec: {cephVersion: {image: ceph}, dataDirHostPath: /var/lib/rook, disruptionManagement: {managePodBudgets: true},
  mon: {count: 4}}}`

func writeTree(t *testing.T, files map[string]string) string {
	dir := t.TempDir()
	for name, text := range files {
		name = filepath.Join(dir, name)
		sim.Must(0, errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, []byte(text), 0o600)))
	}
	return dir
}

func TestValidateFindsFilesAsKubectlDoes(t *testing.T) {
	r := newRig(t)
	dir := writeTree(t, map[string]string{"notes.txt": "just words", "below/cluster.yaml": evenMons})
	r.run("validate", "-f", dir).wantOneLineError(t, "no objects")
	r.run("validate", "-R", "-f", dir).want(t, 0, filepath.Join(dir, "below/cluster.yaml")+":3: warning")
	sim.Must(0, os.Symlink("below", filepath.Join(dir, "link")))
	r.run("validate", "-f", filepath.Join(dir, "link")).want(t, 0, "Checked 1 object")

	dir = writeTree(t, map[string]string{
		"cluster.yaml": "---\n" + evenMons, "kustomization.yaml": "namespace: built\nresources: [cluster.yaml]",
	})
	r.run("validate", "-k", dir).want(t, 0, dir+": warning: CephCluster built/main: spec.mon.count: 4 is even")
}

func TestValidateFetchesNothing(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, request *http.Request) {
		t.Errorf("%s was fetched", request.URL)
	}))
	defer server.Close()
	r, path := newRig(t), os.Getenv("PATH")
	r.run("validate", "-f", server.URL+"/cluster.yaml").wantOneLineError(t, "corvid fetches nothing")
	r.run("validate", "-k", server.URL+"/org/repo.git").wantOneLineError(t, "corvid fetches nothing")
	for _, remote := range []string{"resources: [%s/a.yaml]", "resources: [%s/org/repo.git]", "patches: [{path: '%s/a.yaml'}]"} {
		dir := writeTree(t, map[string]string{"kustomization.yaml": fmt.Sprintf(remote, server.URL)})
		r.run("validate", "-k", dir).wantOneLineError(t, "corvid fetches nothing")
	}
	if os.Getenv("PATH") != path {
		t.Error("the PATH is not back, so no kubeconfig's login program would be found")
	}
}

func TestValidate(t *testing.T) {
	r := newRig(t)
	file := writeTemp(t, "cluster.yaml", evenMons)
	r.run("validate", "-f", file).want(t, 0, file+":3: warning: CephCluster main: spec.mon.count: 4 is even", "0 errors, 1 warning")
	r.run("validate", "-f", filepath.Dir(file)).want(t, 0, "Checked 1 object")
	r.run("validate", "-f", file+".missing").wantOneLineError(t, "cluster.yaml.missing")
	r.run("validate", "-f", "-").wantOneLineError(t, "no objects")

	r.stdin = strings.Replace(evenMons, "count", `"co\e[2Junt"`, 1)
	if res := r.run("validate", "-f", "-"); res.code != 1 || strings.Contains(res.out, "\x1b") {
		t.Errorf("got %#v", res)
	}
	res := r.run("validate", "-f", "-", "-o", "json")
	var got preflight.ValidationResult
	if err := json.Unmarshal([]byte(res.out), &got); err != nil || res.code != 1 || got.Errors != 1 || got.Findings[0].Line != 3 {
		t.Errorf("got %+v, %v", res, err)
	}
}
