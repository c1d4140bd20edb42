package monitoring_test

import (
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	monitoringv1 "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/dynamic"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/monitoring"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

func with(spec cephv1.MonitoringSpec) func(*cephv1.ClusterSpec) {
	return func(s *cephv1.ClusterSpec) { s.Mon.Count, s.Monitoring = 1, spec }
}

func settle(c sim.Cluster) sim.Cluster {
	c.T.Helper()
	c.WaitReady()
	c.Sleep(70 * time.Second)
	return c
}

func monitors(w *sim.World) dynamic.ResourceInterface {
	return w.Kube.Dynamic.Resource(monitoringv1.SchemeGroupVersion.WithResource("servicemonitors")).Namespace(sim.Namespace)
}

func service(w *sim.World, name string) *corev1.Service {
	return sim.Must(w.Kube.Core.CoreV1().Services(sim.Namespace).Get(w.Ctx, name, metav1.GetOptions{}))
}

// expectScraped checks that a ServiceMonitor leads to the port of the Service of its name.
func expectScraped(w *sim.World, name string, interval monitoringv1.Duration, port, target int32) {
	w.T.Helper()
	var monitor monitoringv1.ServiceMonitor
	stored := sim.Must(monitors(w).Get(w.Ctx, name, metav1.GetOptions{}))
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(stored.Object, &monitor); err != nil {
		w.T.Fatal(err)
	}
	found := sim.Must(w.Kube.Services.List(w.Ctx, monitor.Spec.NamespaceSelector.MatchNames[0], monitor.Spec.Selector.MatchLabels))
	if len(found) != 1 || found[0].Name != name || found[0].Spec.Ports[0].Port != port ||
		found[0].Spec.Ports[0].TargetPort.IntVal != target {
		w.T.Fatalf("ServiceMonitor %s selects %v", name, found)
	}
	want := []monitoringv1.Endpoint{{
		Port: found[0].Spec.Ports[0].Name, Path: "/metrics", Interval: interval, HonorLabels: true,
		RelabelConfigs: []monitoringv1.RelabelConfig{{Action: "replace", TargetLabel: "cluster", Replacement: new(sim.Namespace)}},
	}}
	if diff := cmp.Diff(want, monitor.Spec.Endpoints); diff != "" || monitor.Labels["team"] != "rook" {
		w.T.Errorf("ServiceMonitor %s has the labels %v and endpoints (-want +got):\n%s", name, monitor.Labels, diff)
	}
}

func TestServiceMonitorsFollowTheirCRD(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := settle(w.Create(with(cephv1.MonitoringSpec{Enabled: true})))
		c.WaitReason(monitoring.ReasonNoServiceMonitorCRD)
		w.InstallCRDs("monitoring.coreos.com")
		if _, still := settle(c).Reason(monitoring.ReasonNoServiceMonitorCRD); still {
			w.T.Error("status still asks for the CRD")
		}
		edited := sim.Must(monitors(w).Get(w.Ctx, "rook-ceph-mgr", metav1.GetOptions{}))
		edited.Object["spec"] = map[string]any{"jobLabel": "theirs"}
		sim.Must(monitors(w).Update(w.Ctx, edited, metav1.UpdateOptions{}))
		settle(c)
		expectScraped(w, "rook-ceph-mgr", "10s", 9283, 9283)
		expectScraped(w, "rook-ceph-exporter", "10s", 9926, 9926)
		stored := sim.Must(monitors(w).Get(w.Ctx, "rook-ceph-mgr", metav1.GetOptions{}))
		if label, _, err := unstructured.NestedString(stored.Object, "spec", "jobLabel"); label != "theirs" {
			w.T.Errorf("a field of the admin's was dropped: %v", err)
		}
		w.Operator.Writes()
		w.Sleep(5 * time.Minute)
		if writes := w.Operator.Writes(); len(writes) > 0 {
			w.T.Errorf("a settled cluster was written to: %v", writes)
		}
	})
}

func TestKilledWhileSwitchingMonitoring(t *testing.T) {
	sim.KillAfterEachWrite(t, func(w *sim.World, arm func()) {
		w.InstallCRDs("monitoring.coreos.com")
		c := settle(w.Create(with(cephv1.MonitoringSpec{MetricsDisabled: true, Port: 9000})))
		arm()
		c.Edit(with(cephv1.MonitoringSpec{Enabled: true, Port: 9000, Interval: "1.5s"}))
		settle(c)
		expectScraped(w, "rook-ceph-mgr", "1500ms", 9283, 9000)
		w.Ceph().With(func(s *cephtest.State) {
			want := map[string]string{"mgr/prometheus/server_port": "9000", "mgr/prometheus/scrape_interval": "1.500000"}
			if !s.MgrMap.Modules["prometheus"] || !maps.Equal(s.Config["mgr"], want) {
				w.T.Errorf("Ceph has the modules %v and the options %v", s.MgrMap.Modules, s.Config["mgr"])
			}
		})
		c.Edit(with(cephv1.MonitoringSpec{Port: 9000}))
		if left := sim.Must(monitors(settle(c).World).List(w.Ctx, metav1.ListOptions{})).Items; len(left) > 0 {
			w.T.Errorf("%d ServiceMonitors are left", len(left))
		}
	})
}

func TestUsersOwnObjects(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		w.InstallCRDs("monitoring.coreos.com")
		theirs := &unstructured.Unstructured{}
		theirs.SetGroupVersionKind(monitoringv1.SchemeGroupVersion.WithKind("ServiceMonitor"))
		theirs.SetName("rook-ceph-mgr")
		sim.Must(monitors(w).Create(w.Ctx, theirs, metav1.CreateOptions{}))
		sim.Must(w.Kube.Services.Create(w.Ctx, &corev1.Service{
			ObjectMeta: metav1.ObjectMeta{Namespace: sim.Namespace, Name: "public", Labels: map[string]string{"app": "rook-ceph-mgr"}},
			Spec:       corev1.ServiceSpec{Selector: map[string]string{"app": "rook-ceph-mgr", "ceph_daemon_id": "b"}},
		}))
		c := settle(w.Create(with(cephv1.MonitoringSpec{})))
		selector := service(w, "public").Spec.Selector
		if !maps.Equal(selector, map[string]string{"app": "rook-ceph-mgr", "mgr_role": "active"}) {
			w.T.Errorf("an older Rook's selector became %v", selector)
		}
		if !slices.Contains(c.Objects(c.Namespace), "servicemonitors/rook-ceph-mgr") {
			w.T.Error("the user's ServiceMonitor was deleted")
		}
	})
}
