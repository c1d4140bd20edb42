package osd

import (
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdpod"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/rookmade"
)

func TestReadsTheOSDsOfARookMadeCluster(t *testing.T) { rookmade.Each(t, readsTheOSDs) }

func readsTheOSDs(t *testing.T, made rookmade.Cluster) {
	read := 0
	for document := range strings.SplitSeq(made.YAML, "\n---\n") {
		var d appsv1.Deployment
		if !strings.Contains(document, "\nkind: Deployment\n") || !strings.Contains(document, osdpod.LabelID) {
			continue
		}
		if err := yaml.Unmarshal([]byte(document), &d); err != nil {
			t.Fatal(err)
		}
		osd, err := readInstance(&d)
		if read++; err != nil || osd.keepsRookPod || osd.location["host"] != osd.host || !strings.HasPrefix(osd.layout.Data, "/dev/loop") {
			t.Fatalf("%s: got %+v (%v)", d.Name, osd, err)
		}
		for label, value := range osd.labels(osd.class) {
			if d.Labels[label] != value {
				t.Errorf("%s: label %s would be %q, and Rook's is %q", d.Name, label, value, d.Labels[label])
			}
		}
	}
	if read != made.OSDs {
		t.Errorf("read %d OSDs, want %d", read, made.OSDs)
	}
}

func TestWhatTheAgentCannotStartKeepsRooksPod(t *testing.T) {
	for name, c := range map[string]struct {
		env          map[string]string
		keepsRookPod bool
	}{
		"raw":     {nil, false},
		"LVM":     {map[string]string{osdpod.EnvMode: "lvm"}, false},
		"no UUID": {map[string]string{osdpod.EnvUUID: ""}, true},
	} {
		main := corev1.Container{Args: []string{osdpod.FlagLocation + "root=default host=n1"}}
		for name, value := range kube.Merged(map[string]string{
			osdpod.EnvMode: "raw", osdpod.EnvUUID: "u", osdpod.EnvData: "/dev/sdb",
		}, c.env) {
			main.Env = append(main.Env, corev1.EnvVar{Name: name, Value: value})
		}
		var d appsv1.Deployment
		d.Labels = map[string]string{kube.LabelApp: "rook-ceph-osd", osdpod.LabelID: "7"}
		d.Spec.Template.Spec = corev1.PodSpec{
			NodeSelector: map[string]string{corev1.LabelHostname: "n1"}, Containers: []corev1.Container{main},
			InitContainers: []corev1.Container{{Name: "activate", Env: []corev1.EnvVar{{Name: osdpod.EnvDB, Value: "/dev/sdc"}}}},
		}
		if osd, err := readInstance(&d); err != nil || osd.keepsRookPod != c.keepsRookPod || osd.id != 7 || osd.layout.DB != "/dev/sdc" {
			t.Errorf("%s: got %+v (%v)", name, osd, err)
		}
	}
}
