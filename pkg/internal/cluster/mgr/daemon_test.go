package mgr

import (
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/settings"
)

func clusterWith(spec cephv1.ClusterSpec) *pass.Cluster {
	return &pass.Cluster{Namespace: "ns", Object: &cephv1.CephCluster{}, Spec: &spec, Settings: settings.Default()}
}

func template(spec cephv1.ClusterSpec) corev1.PodTemplateSpec {
	c := clusterWith(spec)
	return describe(c, "a", "key", 7000).Deployment(c).Spec.Template
}

func TestPod(t *testing.T) {
	limits := corev1.ResourceList{corev1.ResourceMemory: resource.MustParse("64Mi")}
	pod := template(cephv1.ClusterSpec{
		Resources: map[string]corev1.ResourceRequirements{"mgr-sidecar": {Limits: limits}},
		HealthCheck: cephv1.HealthCheckSpec{
			LivenessProbe: map[string]cephv1.ProbeSpec{"mgr": {Probe: &corev1.Probe{PeriodSeconds: 42}}},
			StartupProbe:  map[string]cephv1.ProbeSpec{"mgr": {Disabled: true}},
		},
	})
	main, sidecar := pod.Spec.Containers[0], pod.Spec.Containers[1]
	for what, holds := range map[string]bool{
		"starts as active if alone": pod.Labels["mgr_role"] == "active",
		"else starts as standby":    template(cephv1.ClusterSpec{Mgr: cephv1.MgrSpec{Count: 2}}).Labels["mgr_role"] == "standby",
		"asks to be scraped":        pod.Annotations["prometheus.io/port"] == "9283",
		"advertises its pod's IP":   slices.Contains(main.Args, "--public-addr=$(ROOK_POD_IP)"),
		"has the user's probes":     main.LivenessProbe.PeriodSeconds == 42 && main.StartupProbe == nil,
		"limits its sidecar":        sidecar.Name == "watch-active" && sidecar.Resources.Limits.Memory().Equal(*limits.Memory()),
		"gives its sidecar no key": !slices.ContainsFunc(sidecar.VolumeMounts,
			func(m corev1.VolumeMount) bool { return m.Name == "keyring" }),
		"leaves an unreachable node": *pod.Spec.Tolerations[0].TolerationSeconds == 5,
		"repels nothing when alone":  pod.Spec.Affinity.PodAntiAffinity == nil,
	} {
		if !holds {
			t.Errorf("want a pod that %s", what)
		}
	}
}

func TestAntiAffinity(t *testing.T) {
	zoned := template(cephv1.ClusterSpec{Mgr: cephv1.MgrSpec{Count: 2}, Mon: cephv1.MonSpec{Zones: []cephv1.MonZoneSpec{{Name: "z"}}}})
	required := zoned.Spec.Affinity.PodAntiAffinity.RequiredDuringSchedulingIgnoredDuringExecution
	if required[0].TopologyKey != corev1.LabelTopologyZone {
		t.Errorf("with zones: %v", required)
	}
	rules := template(cephv1.ClusterSpec{Mgr: cephv1.MgrSpec{Count: 2, AllowMultiplePerNode: true}}).Spec.Affinity.PodAntiAffinity
	if len(rules.RequiredDuringSchedulingIgnoredDuringExecution) > 0 ||
		rules.PreferredDuringSchedulingIgnoredDuringExecution[0].PodAffinityTerm.TopologyKey != corev1.LabelHostname {
		t.Errorf("with allowMultiplePerNode: %v", rules)
	}
}

func TestHostNetworkOverride(t *testing.T) {
	for _, host := range []bool{true, false} {
		pod := template(cephv1.ClusterSpec{Network: cephv1.NetworkSpec{HostNetwork: !host}, Mgr: cephv1.MgrSpec{HostNetwork: &host}}).Spec
		if pod.HostNetwork != host || strings.Contains(strings.Join(pod.Containers[0].Args, " "), "--public-addr") == host {
			t.Errorf("mgr.hostNetwork is %t: the pod has %t and %v", host, pod.HostNetwork, pod.Containers[0].Args)
		}
	}
}

func TestMultusAnnotations(t *testing.T) {
	const annotation = "k8s.v1.cni.cncf.io/networks"
	for selector, public := range map[string]string{
		"front":                               `{"name":"front","namespace":"ns"}`,
		"nets/front":                          `{"name":"front","namespace":"nets"}`,
		`{"name":"front","namespace":"nets"}`: `{"name":"front","namespace":"nets"}`,
	} {
		spec := cephv1.ClusterSpec{
			Network: cephv1.NetworkSpec{Provider: "multus", Selectors: map[string]string{"public": selector, "cluster": "back"}},
		}
		c := clusterWith(spec)
		if pod := template(spec); pod.Annotations[annotation] != "["+public+"]" ||
			slices.Contains(pod.Spec.Containers[0].Args, "--public-addr=$(ROOK_POD_IP)") {
			t.Errorf("%s: the mgr has %s and %v", selector, pod.Annotations[annotation], pod.Spec.Containers[0].Args)
		}
		for kind, want := range map[daemon.Kind]string{
			daemon.Mon: "[" + public + "]", daemon.OSD: "[" + public + `,{"name":"back","namespace":"ns"}]`, daemon.CrashCollector: "",
		} {
			if got := daemon.New(c, kind, "a").Deployment(c).Spec.Template.Annotations[annotation]; got != want {
				t.Errorf("%s: the %s has %s, want %s", selector, kind, got, want)
			}
		}
	}
}
