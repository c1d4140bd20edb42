package csidriver

import (
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func TestPrefix(t *testing.T) {
	one := func(prefix string) []string { return []string{prefix} }
	for name, tc := range map[string]struct {
		prefixes
		want string
	}{
		"the first cluster":           {prefixes{clusters: []string{"old", "new"}}, "old"},
		"the record, once that goes":  {prefixes{recorded: one("old"), clusters: one("new")}, "old"},
		"a class with none":           {prefixes{recorded: one("a"), classes: one(""), clusters: one("a")}, ""},
		"the record, while it's used": {prefixes{recorded: one("b"), classes: []string{"a", "a", "b"}}, "b"},
		"most volumes":                {prefixes{volumes: []string{"a", "b", "b"}, classes: one("c")}, "b"},
		"the setting":                 {prefixes{setting: "s", recorded: one("a"), volumes: one("b")}, "s"},
		"never under a volume":        {prefixes{setting: "s", recorded: one("a"), pinned: one("a")}, "a"},
	} {
		if got := tc.choose(); got != tc.want {
			t.Errorf("%s: got %q, want %q", name, got, tc.want)
		}
	}
}

func TestMountedBy(t *testing.T) {
	now := time.Now()
	volumes := []*corev1.PersistentVolume{{
		ObjectMeta: metav1.ObjectMeta{Name: "pv"},
		Spec:       corev1.PersistentVolumeSpec{ClaimRef: &corev1.ObjectReference{Namespace: "apps", Name: "web-data"}},
	}}
	claim := corev1.VolumeSource{PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: "web-data"}}
	pod := func(namespace string, source corev1.VolumeSource, age time.Duration, status corev1.PodStatus) []corev1.Pod {
		return []corev1.Pod{{
			ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: "web", CreationTimestamp: metav1.NewTime(now.Add(-age))},
			Spec:       corev1.PodSpec{Volumes: []corev1.Volume{{Name: "data", VolumeSource: source}}}, Status: status,
		}}
	}
	running, pending := corev1.PodStatus{Phase: corev1.PodRunning}, corev1.PodStatus{Phase: corev1.PodPending}
	pulling := corev1.PodStatus{
		Phase: corev1.PodPending, Conditions: []corev1.PodCondition{{Type: corev1.PodReadyToStartContainers, Status: corev1.ConditionTrue}},
	}
	for name, tc := range map[string]struct {
		pods     []corev1.Pod
		attached []string
		want     int
	}{
		"a running pod":         {pod("apps", claim, time.Hour, running), nil, 1},
		"an ephemeral volume":   {pod("apps", corev1.VolumeSource{Ephemeral: &corev1.EphemeralVolumeSource{}}, time.Hour, running), nil, 1},
		"another namespace":     {pod("other", claim, time.Hour, running), nil, 0},
		"a pod that is new":     {pod("apps", claim, time.Second, pending), nil, 1},
		"a long pull":           {pod("apps", claim, time.Hour, pulling), nil, 1},
		"a mount that fails":    {pod("apps", claim, time.Hour, pending), []string{"pv"}, 0},
		"an unmount under way":  {nil, []string{"pv"}, 1},
		"a pod that has ended":  {pod("apps", claim, time.Hour, corev1.PodStatus{Phase: corev1.PodSucceeded}), nil, 0},
		"another's attachments": {nil, []string{"other"}, 0},
	} {
		if got := mountedBy(tc.pods, tc.attached, volumes, now); len(got) != tc.want {
			t.Errorf("%s: %d volumes are mounted, want %d", name, len(got), tc.want)
		}
	}
}

func TestGroupSnapshotAPI(t *testing.T) {
	for image, want := range map[string]string{
		"s:v8.0.1": "", "s:v8.2.1": "v1beta1", "r:5000/s:v8.5.0@sha256:1": "v1beta2", "s:v8.10.0": "v1", "s:canary": "", "r:v8.5/s": "",
	} {
		if got := groupSnapshotAPI(image); got != want {
			t.Errorf("%s: got %q, want %q", image, got, want)
		}
	}
}
