package apitest_test

import (
	"strings"
	"testing"
	"time"

	"github.com/corvid-operator/corvid/pkg/internal/testkit/apitest"
)

// TestInstall shares one server, which takes seconds to start, among its parts.
func TestInstall(t *testing.T) {
	s := apitest.Start(t)
	t.Run("plain apply", func(t *testing.T) { testPlainApply(t, s) })
	t.Run("schema", func(t *testing.T) { testSchema(t, s) })
	t.Run("chart", func(t *testing.T) { testChart(t, s) })
	t.Run("RBAC", func(t *testing.T) { testRBAC(t, s) })
}

func testPlainApply(t *testing.T, s *apitest.Server) {
	install := apitest.Repo(t, "manifests/install.yaml")
	s.Kubectl(t, "delete", "crd", "--all")
	// The warning would be for the operator's pod.
	s.Kubectl(t, "label", "namespace", "corvid-system", "pod-security.kubernetes.io/warn=restricted")
	s.Kubectl(t, "-n", "corvid-system", "delete", "deployment", "--all")
	if out := s.Kubectl(t, "apply", "-f", install); strings.Contains(out, "PodSecurity") {
		t.Errorf("the operator does not meet the restricted level:\n%s", out)
	}
	s.WaitForCRDs(t)
	s.Kubectl(t, "apply", "--server-side", "-f", install)
}

func testSchema(t *testing.T, s *apitest.Server) {
	const head = "apiVersion: ceph.rook.io/v1\nkind: CephCluster\nmetadata: {name: a}\n"
	for spec, want := range map[string]string{
		`{mon: {count: 3}, storage: {useAllDevices: false}}`: `"useAllDevices": false`,
		`{cephConfig: {"osd.*": {osd_max_scrubs: "2"}}}`:     `"osd_max_scrubs": "2"`,

		`{storage: {storageClassDeviceSets: [{name: a, count: 1, volumeClaimTemplates: [{metadata: {name: wal}}]}]}}`: `"name": "wal"`,
		`{mon: {count: three}}`:                        `spec.mon.count in body must be of type integer`,
		`{logCollector: {maxLogSize: "5e8"}}`:          `"maxLogSize": "5e8"`,
		`{logCollector: {maxLogSize: "1e-999999999"}}`: `spec.logCollector.maxLogSize in body should match`,
		`{mon: {cuont: 3}}`:                            `unknown field "spec.mon.cuont"`,
	} {
		out, err := s.TryKubectl(head+"spec: "+spec, "create", "--dry-run=server", "-o", "json", "-f", "-")
		if !strings.Contains(out, want) {
			t.Errorf("the spec %s gave (%v)\n%s\nwant %s", spec, err, out, want)
		}
	}
	if out, err := s.TryKubectl(head+"spec: {}\nstatus: {phase: Ready}", "create", "-o", "json", "-f", "-"); err != nil ||
		strings.Contains(out, "Ready") {
		t.Errorf("status is not a subresource (%v):\n%s", err, out)
	}
	if out := s.Kubectl(t, "get", "cephclusters"); !strings.Contains(out, "MONCOUNT") || !strings.Contains(out, "HEALTH") {
		t.Errorf("Rook's columns are missing:\n%s", out)
	}
	if out := s.Kubectl(t, "explain", "cephcluster.spec.mon.count"); strings.Contains(out, "<empty>") {
		t.Errorf("the field has no description:\n%s", out)
	}
}

func testRBAC(t *testing.T, s *apitest.Server) {
	asOperator := func(command string) (string, error) {
		return s.TryKubectl("", append([]string{"--kubeconfig", s.OperatorKubeconfig, "-n", "default"}, strings.Fields(command)...)...)
	}
	if out, err := asOperator("create rolebinding own --clusterrole corvid-cosi-leases --serviceaccount default:own"); err != nil {
		t.Errorf("the operator may not bind its own role: %s", out)
	}
	for _, command := range []string{
		"create rolebinding admin --clusterrole cluster-admin --serviceaccount default:osd",
		"create clusterrolebinding admin --clusterrole cluster-admin --serviceaccount default:osd",
		"create role more --verb create --resource pods/exec",
		"create clusterrole more --verb get --resource pods",
		"delete crd cephclusters.ceph.rook.io",
		"delete namespace corvid-system",
	} {
		if out, _ := asOperator(command); !strings.Contains(out, "forbidden") {
			t.Errorf("the operator was not forbidden to %s: %s", command, out)
		}
	}
	s.Kubectl(t, "create", "clusterrolebinding", "plugin", "--clusterrole", "corvid-csi-node", "--user", "plugin")
	pluginMay := func(verb, object string) bool {
		_, err := s.TryKubectl("", "auth", "can-i", "--as", "plugin", verb, object)
		return err == nil
	}
	// The authorizer learns of the binding through an informer.
	for deadline := time.Now().Add(time.Minute); !pluginMay("get", "secret/rook-csi-rbd-node"); time.Sleep(100 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("a node plugin may not read its own key")
		}
	}
	if pluginMay("get", "secret/rook-ceph-mon") || pluginMay("list", "secrets") || pluginMay("watch", "secrets") {
		t.Error("a node plugin may read other Secrets")
	}
	for role := range strings.FieldsSeq(s.Kubectl(t, "get", "clusterroles", "-o", "name")) {
		if strings.Contains(role, "/corvid-") {
			if rules := s.Kubectl(t, "get", role, "-o", "jsonpath={.rules}"); strings.Contains(rules, "*") ||
				strings.Contains(rules, "escalate") {
				t.Errorf("%s has a wildcard or escalate: %s", role, rules)
			}
		}
	}
}
