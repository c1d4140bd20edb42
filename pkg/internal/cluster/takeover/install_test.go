package takeover_test

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/apitest"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/rookmade"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

// operatorChart has the shape of what Rook's operator chart installs. A name that ends in "-goes" is the operator's alone.
const operatorChart = `---
# Source: a template that gave nothing
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: system-goes, namespace: rook-ceph}}
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: rook-ceph-mgr}}
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: csi-operator, namespace: rook-ceph}}
---
# Source: roles.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: rook-ceph-mgr
  namespace: rook-ceph # a comment
  annotations: {argocd.argoproj.io/sync-options: "ServerSideApply=true,Prune=confirm"}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: rook-ceph-mgr, namespace: rook-ceph},
 roleRef: {kind: Role, name: rook-ceph-mgr}, subjects: [{kind: ServiceAccount, name: rook-ceph-mgr}]}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: rook-ceph-osd}}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: rook-ceph-osd},
 roleRef: {kind: ClusterRole, name: rook-ceph-osd}, subjects: [{kind: ServiceAccount, name: rook-ceph-osd, namespace: rook-ceph}]}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: global-goes}}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: global-goes},
 roleRef: {kind: ClusterRole, name: global-goes}, subjects: [{kind: ServiceAccount, name: system-goes, namespace: rook-ceph}]}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: csi-operator, namespace: rook-ceph}, spec: {selector: {matchLabels: {a: b}},
 template: {metadata: {labels: {a: b}}, spec: {serviceAccountName: csi-operator,
   containers: [{name: manager, image: example.test/ceph-csi-operator}]}}}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: operator-goes, namespace: rook-ceph}, spec: {
 selector: {matchLabels: {app: rook-ceph-operator}}, template: {metadata: {labels: {app: rook-ceph-operator}}, spec: {
   serviceAccountName: system-goes, hostNetwork: true, containers: [{name: operator, image: example.test/rook, env: [
     {name: ROOK_CUSTOM_HOSTNAME_LABEL, value: example.test/host}, {name: ROOK_HOSTPATH_REQUIRES_PRIVILEGED, value: "true"},
     {name: ROOK_ENFORCE_HOST_NETWORK, value: "true"}, {name: ROOK_UNREACHABLE_NODE_TOLERATION_SECONDS, value: "5"}]}]}}}}
`

// oldCRD is in the manifest as a chart without Helm's annotation would have it.
const oldCRD = `---
{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: cephclusters.ceph.rook.io}}
`

// installation is a cluster under a Rook that Helm installed. No operator runs.
type installation struct{ stage }

func newInstallation(t *testing.T) installation {
	s := installation{stage{T: t, server: apitest.Start(t)}}
	s.kube = kube.NewClient(sim.Must(kube.Connect(s.server.Admin)))
	s.server.Kubectl(t, "create", "namespace", namespace)
	s.apply(rookmade.Small.YAML)
	s.apply(operatorChart)
	s.onChart("annotate", "meta.helm.sh/release-name=rook", "meta.helm.sh/release-namespace=rook-ceph")
	s.storeRelease(9, "")
	s.storeRelease(10, operatorChart+oldCRD)
	return s
}

func (s installation) kubectl(stdin string, args ...string) string {
	s.Helper()
	out, err := s.server.TryKubectl(stdin, append([]string{"-n", namespace}, args...)...)
	if err != nil {
		s.Fatalf("kubectl %v: %s", args, out)
	}
	return out
}

func (s installation) apply(text string) {
	s.Helper()
	s.kubectl("---\n"+text, "apply", "--validate=false", "-f", "-")
}

func (s installation) onChart(verb string, args ...string) {
	s.Helper()
	s.kubectl(operatorChart, append([]string{verb, "-f", "-"}, args...)...)
}

// storeRelease stores it away from its objects, as Flux does.
func (s installation) storeRelease(revision int, manifest string) {
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	release := map[string]string{"name": "rook", "namespace": namespace, "manifest": manifest, "other": "stays"}
	sim.Must(0, errors.Join(json.NewEncoder(packer).Encode(release), packer.Close()))
	sim.Must(s.kube.Core.CoreV1().Secrets("default").Create(s.Context(), &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{
			Name:   fmt.Sprint("sh.helm.release.v1.rook.v", revision),
			Labels: map[string]string{"owner": "helm", "name": "rook", "version": fmt.Sprint(revision)},
		},
		Data: map[string][]byte{"release": base64.StdEncoding.AppendEncode(nil, packed.Bytes())},
	}, createOptions))
}

// uninstalled returns the names of what Helm would delete.
func (s installation) uninstalled() (names []string) {
	secret := sim.Must(s.kube.Core.CoreV1().Secrets("default").Get(s.Context(), "sh.helm.release.v1.rook.v10", metav1.GetOptions{}))
	var release map[string]string
	unpacked := sim.Must(gzip.NewReader(base64.NewDecoder(base64.StdEncoding, bytes.NewReader(secret.Data["release"]))))
	if sim.Must(0, json.NewDecoder(unpacked).Decode(&release)); release["other"] != "stays" {
		s.Errorf("the release has become %v", release)
	}
	for document := range strings.SplitSeq(release["manifest"], "\n---\n") {
		var object metav1.PartialObjectMetadata
		sim.Must(0, yaml.Unmarshal([]byte(document), &object))
		if object.Name != "" && object.Annotations["helm.sh/resource-policy"] != "keep" {
			names = append(names, object.Name)
		}
	}
	return names
}

// refused runs adopt for real, which must name each of texts and leave Rook running.
func (s installation) refused(texts ...string) string {
	s.Helper()
	out, err := s.run("adopt", "--yes", "--timeout=1s")
	if err == nil || !strings.Contains(err.Error(), "obstacles") || s.replicas() != "1" {
		s.Fatalf("adopt ended with %v, and Rook has %s replicas:\n%s", err, s.replicas(), out)
	}
	s.says(out, texts...)
	return out
}

func (s installation) says(out string, texts ...string) {
	s.Helper()
	for _, text := range texts {
		if !strings.Contains(out, text) {
			s.Errorf("the output lacks %q:\n%s", text, out)
		}
	}
}

func (s installation) replicas() string {
	return s.kubectl("", "get", "deployment", "operator-goes", "-o", "jsonpath={.spec.replicas}")
}

// follow gives a shell each kubectl command that the output ends a line with.
func (s installation) follow(out string) {
	s.Helper()
	bin := s.TempDir()
	sim.Must(0, os.Symlink(os.Getenv("CORVID_KUBECTL"), filepath.Join(bin, "kubectl")))
	for _, match := range regexp.MustCompile(`(?m): (kubectl .*)$`).FindAllStringSubmatch(out, -1) {
		shell := exec.Command("/bin/sh", "-ec", match[1])
		shell.Env = []string{"PATH=" + bin, "HOME=" + bin, "KUBECONFIG=" + s.server.AdminKubeconfig}
		if said, err := shell.CombinedOutput(); err != nil {
			s.Errorf("%s: %s", match[1], said)
		}
	}
}

func (s installation) addKind(group, version, kind string) {
	plural := strings.ToLower(kind) + "s"
	s.apply(fmt.Sprintf(`{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: %[4]s.%[1]s},
spec: {group: %[1]s, scope: Namespaced, names: {kind: %[3]s, plural: %[4]s}, versions: [{name: %[2]s, served: true, storage: true,
  schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]}}`, group, version, kind, plural))
	s.server.WaitForCRDs(s.T)
}

// The steps share one server, and each clears the obstacle that it has shown.
func TestAdoptOfARookThatHelmInstalled(t *testing.T) {
	s := newInstallation(t)
	step := func(name string, test func(installation)) {
		if !t.Run(name, func(t *testing.T) { test(installation{stage{t, s.server, s.kube}}) }) {
			t.FailNow()
		}
	}
	step("corvid must run", func(s installation) {
		s.refused("nothing would take over, since the operator is not running")
		markOperatorReady(s.T, s.server)
	})
	step("P4 settings come from the environment too, and the ConfigMap wins", installation.testSettings)
	step("P5 networks", installation.testNetworks)
	step("P7 pull secrets", installation.testPullSecrets)
	step("P18 Rook's CRDs yield only to force", installation.testCRDs)
	step("Flux and Argo CD must be suspended", installation.testReconcilers)
	step("P29 Rook stops, and what must stay is kept", installation.testLeaving)
	step("a release whose Deployment was deleted is made safe too", installation.testLeavingWithoutADeployment)
}

func (s installation) testSettings() {
	s.apply(`{apiVersion: v1, kind: ConfigMap, metadata: {name: rook-ceph-operator-config},
data: {ROOK_ENFORCE_HOST_NETWORK: "False", ROOK_LOG_LEVEL: DEBUG, ROOK_ENABLE_DISCOVERY_DAEMON: "true", ROOK_CSI_ENABLE_NFS: "false"}}`)
	out := s.refused("values of ROOK_CUSTOM_HOSTNAME_LABEL, ROOK_HOSTPATH_REQUIRES_PRIVILEGED differ",
		`ROOK_ENABLE_DISCOVERY_DAEMON="true"`)
	if strings.Contains(out, "ROOK_LOG_LEVEL") || strings.Contains(out, "ROOK_CSI") {
		s.Errorf("it names a setting that does not matter:\n%s", out)
	}
	s.follow(out)
	s.adopt("--dry-run")

	// Rook's default is not corvid's.
	s.apply(`{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: buckets}, provisioner: ceph.rook.io/bucket}`)
	s.follow(s.refused("values of ROOK_OBC_WATCH_OPERATOR_NAMESPACE differ"))
	s.adopt("--dry-run")
}

func (s installation) testNetworks() {
	s.kubectl("", "patch", "cephcluster", "rook-ceph", "--type=merge", "-p",
		`{"spec": {"network": {"provider": "multus", "selectors": {"public": "fast"}, "addressRanges": {"public": ["192.0.2.0/24"]}}}}`)
	s.says(s.adopt("--dry-run"), "Rook's operator is on the host's network", "rook-ceph/rook-ceph uses Multus")
}

func (s installation) testPullSecrets() {
	s.apply(`{apiVersion: v1, kind: ServiceAccount, metadata: {name: default}, imagePullSecrets: [{name: private}]}`)
	s.follow(s.refused("rook-ceph/rook-ceph-default, which lacks their pull secret private", "rook-ceph/rook-ceph-mgr, which"))
	s.adopt("--dry-run")
}

func (s installation) testCRDs() {
	ours := string(sim.Must(os.ReadFile(apitest.Repo(s.T, "manifests/crds/ceph.rook.io_cephclients.yaml"))))
	rooks := strings.ReplaceAll(ours, " warnings:", " others:")
	s.kubectl(rooks, "apply", "--server-side", "--force-conflicts", "--field-manager=helm", "-f", "-")
	if out, err := s.server.TryKubectl(ours, "apply", "--server-side", "-f", "-"); err == nil || !strings.Contains(out, "conflict") {
		s.Errorf("a plain apply gave %s", out)
	}
	s.refused("The CRDs of CephClient are not corvid's")
	page := string(sim.Must(os.ReadFile(apitest.Repo(s.T, "docs/from-rook.md"))))
	documented := regexp.MustCompile(`install\.yaml \| kubectl (apply .*)`).FindStringSubmatch(page)[1]
	s.kubectl(ours, strings.Fields(documented)...)
	s.adopt("--dry-run")
}

func (s installation) testReconcilers() {
	s.onChart("label", "helm.toolkit.fluxcd.io/name=rook", "helm.toolkit.fluxcd.io/namespace=rook-ceph")
	s.says(s.adopt("--dry-run"), "Flux HelmRelease rook-ceph/rook has applied Rook, and cannot be read")
	s.kubectl("", "label", "crd", "cephclusters.ceph.rook.io",
		"kustomize.toolkit.fluxcd.io/name=crds", "kustomize.toolkit.fluxcd.io/namespace=rook-ceph")
	s.kubectl("", "annotate", "serviceaccount", "system-goes",
		"argocd.argoproj.io/tracking-id=common:/ServiceAccount:rook-ceph/system-goes")
	s.addKind("helm.toolkit.fluxcd.io", "v2beta2", "HelmRelease")
	s.addKind("kustomize.toolkit.fluxcd.io", "v1", "Kustomization")
	s.addKind("argoproj.io", "v1alpha1", "Application")
	const owners = `{apiVersion: helm.toolkit.fluxcd.io/v2beta2, kind: HelmRelease, metadata: {name: rook}, spec: {suspend: %[1]t}}
---
{apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: crds}, spec: {suspend: %[1]t}}
---
{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: common}, spec: {syncPolicy: {automated: %[2]s}}}`
	s.apply(fmt.Sprintf(owners, false, "{}"))
	s.refused("flux suspend helmrelease rook -n rook-ceph", "flux suspend kustomization crds -n rook-ceph",
		"argocd app set common --sync-policy none")
	s.apply(fmt.Sprintf(owners, true, "{enabled: false}"))
}

func (s installation) testLeaving() {
	uid := s.kubectl("", "get", "deployment", "operator-goes", "-o", "jsonpath={.metadata.uid}")
	s.apply(`{apiVersion: v1, kind: Service, spec: {ports: [{port: 80}]}, metadata: {name: csi-metrics,
  ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: operator-goes, uid: ` + uid + `}]}}`)
	// The cluster was corvid's once before, and its status still says so.
	accept := func() {
		s.kubectl("", "patch", "cephcluster", "rook-ceph", "--subresource=status", "--type=merge", "-p",
			`{"status": {"phase": "Ready", "conditions": [{"type": "Accepted", "status": "True", "reason": "Settled"}]}}`)
	}
	accept()
	all := s.uninstalled()
	if s.says(s.adopt("--dry-run"), "scale Deployment rook-ceph/operator-goes to 0"); !slices.Equal(all, s.uninstalled()) {
		s.Error("a dry run changed the release")
	}
	if _, err := s.run("adopt", "--yes", "--timeout=2s"); err == nil || !strings.Contains(err.Error(), "timed out") || s.replicas() != "0" {
		s.Fatalf("with no operator at work, adopt ended with %v, and Rook has %s replicas", err, s.replicas())
	}

	accept()
	s.says(s.adopt("--yes"), "Take Flux HelmRelease rook-ceph/rook out of Git", "Run: helm uninstall rook -n default",
		"flux resume kustomization crds", "argocd app sync common --prune")
	want := slices.DeleteFunc(all, func(name string) bool { return !strings.HasSuffix(name, "-goes") })
	if got := s.uninstalled(); len(want) != 4 || !slices.Equal(got, want) {
		s.Errorf("Helm would delete %v, want %v", got, want)
	}
	for _, kept := range []string{"crd/cephblockpools.ceph.rook.io", "namespace/rook-ceph", "clusterrole/rook-ceph-osd"} {
		s.says(s.kubectl("", "get", kept, "-o", "jsonpath={.metadata.annotations}"),
			`"helm.sh/resource-policy":"keep"`, `"kustomize.toolkit.fluxcd.io/prune":"disabled"`, `Prune=false,Delete=false"`)
	}
	s.says(s.kubectl("", "get", "role/rook-ceph-mgr", "-o", "json"), `"ServerSideApply=true,Prune=false,Delete=false"`)
	others := s.kubectl("", "get", "clusterrole/global-goes", "secret/rook-ceph-mon", "-o", "jsonpath={..annotations}")
	if strings.Contains(others, "resource-policy") {
		s.Errorf("too much is kept: %s", others)
	}
	if owners := s.kubectl("", "get", "service/csi-metrics", "-o", "jsonpath={.metadata.ownerReferences}"); owners != "" {
		s.Errorf("the Service would go with %s", owners)
	}
}

func (s installation) testLeavingWithoutADeployment() {
	want := s.uninstalled()
	sim.Must(0, s.kube.Core.CoreV1().Secrets("default").Delete(s.Context(), "sh.helm.release.v1.rook.v10", metav1.DeleteOptions{}))
	s.storeRelease(10, operatorChart+oldCRD)
	s.kubectl("", "delete", "deployment", "operator-goes")
	s.apply(`{apiVersion: v1, kind: ServiceAccount, metadata: {name: rook-ceph-system,
  annotations: {meta.helm.sh/release-name: rook, meta.helm.sh/release-namespace: rook-ceph}}}`)
	s.says(s.adopt("--yes"), "Run: helm uninstall rook -n default")
	if got := s.uninstalled(); !slices.Equal(got, want) {
		s.Errorf("Helm would delete %v, want %v", got, want)
	}
}
