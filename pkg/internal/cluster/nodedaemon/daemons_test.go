package nodedaemon

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes/fake"
	"pgregory.net/rapid"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	clientfake "github.com/corvid-operator/corvid/pkg/client/clientset/versioned/fake"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/settings"
)

func clusterWith(spec cephv1.ClusterSpec) *pass.Cluster {
	return &pass.Cluster{
		Namespace: "ns", Object: &cephv1.CephCluster{}, Spec: &spec, Settings: settings.Default(), Image: pass.Image{Name: "debian"},
		Kube: kube.NewClient(kube.Clientsets{Core: fake.NewClientset(), Rook: clientfake.NewSimpleClientset()}),
	}
}

func TestUnionOfTolerations(t *testing.T) {
	toleration := rapid.Custom(func(t *rapid.T) corev1.Toleration {
		return corev1.Toleration{
			Key:               rapid.SampledFrom([]string{"a", "b"}).Draw(t, "key"),
			Operator:          rapid.SampledFrom([]corev1.TolerationOperator{"", "Equal", "Exists"}).Draw(t, "operator"),
			TolerationSeconds: rapid.Ptr(rapid.Int64Range(0, 2), true).Draw(t, "seconds"),
		}
	})
	union := func(tolerations []corev1.Toleration) []corev1.Toleration {
		var pods []*corev1.Pod
		for pair := range slices.Chunk(tolerations, 2) {
			pods = append(pods, &corev1.Pod{Spec: corev1.PodSpec{Tolerations: pair}})
		}
		return unionOfTolerations(pods)
	}
	rapid.Check(t, func(t *rapid.T) {
		all := rapid.SliceOf(toleration).Draw(t, "all")
		got := union(all)
		if diff := cmp.Diff(got, union(rapid.Permutation(all).Draw(t, "shuffled"))); diff != "" {
			t.Fatalf("the order matters:\n%s", diff)
		}
		for _, one := range all {
			same := slices.DeleteFunc(slices.Clone(got), func(other corev1.Toleration) bool { return compareTolerations(one, other) != 0 })
			if len(same) != 1 || secondsOf(same[0]) < secondsOf(one) {
				t.Fatalf("%v is covered by %v", one, same)
			}
		}
	})
}

func TestExporterPod(t *testing.T) {
	c := clusterWith(cephv1.ClusterSpec{
		Network: cephv1.NetworkSpec{DualStack: true},
		Monitoring: cephv1.MonitoringSpec{
			Exporter: cephv1.ExporterSpec{Port: 9000, PerfCountersPrioLimit: new(int64(0)), HostNetwork: new(true)},
		},
	})
	deployment := roles[1].describe(c, &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: "n1"}}, nil, "key").Deployment(c)
	selector := map[string]string{"app": "rook-ceph-exporter", "kubernetes.io/hostname": "n1", "node_name": "n1"}
	if diff := cmp.Diff(selector, deployment.Spec.Selector.MatchLabels); diff != "" || deployment.Name != "rook-ceph-exporter-n1" {
		t.Errorf("%s has a selector that is not Rook's:\n%s", deployment.Name, diff)
	}
	pod := deployment.Spec.Template.Spec
	const want = "run -- ceph-exporter --sock-dir /run/ceph --port 9000 --prio-limit 0 --stats-period 5 --addrs ::"
	if args := strings.Join(pod.Containers[0].Args, " "); args != want || !pod.HostNetwork ||
		pod.Containers[0].Ports[0].ContainerPort != 9000 {
		t.Errorf("the pod runs %q, with ports %v and hostNetwork %t", args, pod.Containers[0].Ports, pod.HostNetwork)
	}
}

func TestImageWithoutExporterGivesAWarning(t *testing.T) {
	c := clusterWith(cephv1.ClusterSpec{CrashCollector: cephv1.CrashCollectorSpec{Disable: true}})
	report, err := new(Orchestrator).Sync(t.Context(), c)
	if err != nil || !report.IsDone() || len(report.Warnings) != 1 || report.Warnings[0].Reason != ReasonNoExporter || roles[1].wanted(c) {
		t.Errorf("got %+v, %v", report, err)
	}
}
