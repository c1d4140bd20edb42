package apitest_test

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/yaml"

	"github.com/corvid-operator/corvid/pkg/internal/testkit/apitest"
)

// render returns what one template of the chart gives.
func render(t *testing.T, template string, flags ...string) string {
	t.Helper()
	helm := exec.CommandContext(t.Context(), os.Getenv("CORVID_HELM"), append([]string{
		"template", "corvid", apitest.Repo(t, "charts/corvid"), "--namespace=default", "--set=image.repository=corvid",
		"--show-only=templates/" + template,
	}, flags...)...)
	var complaints strings.Builder
	helm.Env, helm.Stderr = []string{"HOME=" + t.TempDir()}, &complaints
	text, err := helm.Output()
	if err != nil {
		t.Fatalf("helm: %v: %s", err, &complaints)
	}
	return string(text)
}

// admitted returns the objects of one kind, once the API server has taken them all in a dry run.
func admitted[T any](t *testing.T, s *apitest.Server, text, kind string) (objects []T) {
	t.Helper()
	if out, err := s.TryKubectl(text, "apply", "--server-side", "--force-conflicts", "--dry-run=server", "-f", "-"); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	for document := range strings.SplitSeq(text, "\n---\n") {
		var object T
		if !strings.Contains(document, "\nkind: "+kind+"\n") {
			continue
		} else if err := yaml.Unmarshal([]byte(document), &object); err != nil {
			t.Fatal(err)
		}
		objects = append(objects, object)
	}
	return objects
}

func testChart(t *testing.T, s *apitest.Server) {
	if os.Getenv("CORVID_HELM") == "" {
		t.Skip("needs helm: name it in CORVID_HELM")
	}
	operator := func(flags ...string) corev1.PodTemplateSpec {
		return admitted[appsv1.Deployment](t, s, render(t, "operator.yaml", flags...), "Deployment")[0].Spec.Template
	}
	privileged := corev1.EnvVar{Name: "ROOK_HOSTPATH_REQUIRES_PRIVILEGED", Value: "true"}
	const openShift = "--api-versions=security.openshift.io/v1"

	pod := operator("--set=hostNetwork=true,ports.metrics=9180,ports.health=9181,podAnnotations.networks=front")
	container := pod.Spec.Containers[0]
	if !pod.Spec.HostNetwork || pod.Spec.DNSPolicy != corev1.DNSClusterFirstWithHostNet || pod.Annotations["networks"] != "front" ||
		container.Ports[0].ContainerPort != 9180 || container.Ports[1].ContainerPort != 9181 ||
		container.Args[0] != "--health-address=:9181" ||
		!slices.Contains(container.Env, corev1.EnvVar{Name: "ROOK_OPERATOR_METRICS_BIND_ADDRESS", Value: ":9180"}) ||
		slices.Contains(container.Env, privileged) {
		t.Errorf("on the host's network the operator is %+v", pod)
	}

	// restricted-v2 assigns the ids, and refuses a pod that names others.
	pod = operator(openShift)
	ofPod, ofContainer := pod.Spec.SecurityContext, pod.Spec.Containers[0].SecurityContext
	if ofPod.RunAsUser != nil || ofPod.RunAsGroup != nil || ofPod.FSGroup != nil || ofContainer.RunAsUser != nil ||
		!slices.Contains(pod.Spec.Containers[0].Env, privileged) {
		t.Errorf("on OpenShift the operator is %+v", pod)
	}
	if text := render(t, "openshift.yaml", openShift, "--set=openshift.namespaces={a,b}"); !strings.Contains(text,
		"groups:\n- system:serviceaccounts:a\n- system:serviceaccounts:b\n") {
		t.Errorf("the constraints are\n%s", text)
	}

	policies := admitted[networkingv1.NetworkPolicy](t, s, render(t, "networkpolicies.yaml", "--set=networkPolicies.enabled=true",
		"--set=networkPolicies.namespaces={default},networkPolicies.cephFrom[0].ipBlock.cidr=192.0.2.0/24"), "NetworkPolicy")
	for app, ports := range map[string]map[int32]bool{
		"rook-ceph-mon": {3300: true, 6789: true, 22: false}, "rook-ceph-osd": {6800: true, 7568: true, 9283: false},
		"rook-ceph-mgr": {6800: true, 8443: true, 9283: true, 8003: false}, "rook-ceph-exporter": {9926: true, 6800: false},
		"rook-ceph-rgw": {8080: true}, "rook-ceph-nfs": {2049: true}, "rook-ceph-osd-prepare": {6800: false},
	} {
		for port, want := range ports {
			if got := portIsOpen(policies, app, port); got != want {
				t.Errorf("port %d of %s is open: %t, want %t", port, app, got, want)
			}
		}
	}
}

// portIsOpen reports whether the policies let anybody reach a port of a cluster's pod.
func portIsOpen(policies []networkingv1.NetworkPolicy, app string, port int32) bool {
	selected := false
	for _, policy := range policies {
		selector, err := metav1.LabelSelectorAsSelector(&policy.Spec.PodSelector)
		if err != nil || !selector.Matches(labels.Set{"app": app}) {
			continue
		}
		selected = true
		for _, rule := range policy.Spec.Ingress {
			for _, open := range rule.Ports {
				if port == open.Port.IntVal || open.EndPort != nil && port > open.Port.IntVal && port <= *open.EndPort {
					return true
				}
			}
		}
	}
	return !selected
}
