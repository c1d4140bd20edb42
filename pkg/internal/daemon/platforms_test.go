package daemon

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"github.com/corvid-operator/corvid/pkg/internal/kinds"
)

func TestAPodPullsWithTheOperatorsSecretsAndItsAccounts(t *testing.T) {
	type secrets = []corev1.LocalObjectReference
	c := clusterWith(t, "")
	c.AccountPullSecrets = map[string]secrets{DefaultAccount: {{Name: "ceph"}, {Name: "corvid"}}, OSDAccount: {{Name: "osds"}}}
	if listed := New(c, Mon, "a").Deployment(c).Spec.Template.Spec.ImagePullSecrets; len(listed) > 0 {
		t.Errorf("the pod lists %v, so Kubernetes would not add what the account gains later", listed)
	}
	before := New(c, Mon, "a").Inputs.Hash()
	c.Operator.PullSecrets = secrets{{Name: "corvid"}}
	prepare := Task(c, "app", "provision", InputsFor(c, "prepareosd"))
	prepare.UseAccount(OSDAccount)
	got := []secrets{
		New(c, Mon, "a").Deployment(c).Spec.Template.Spec.ImagePullSecrets, prepare.Job("job").Spec.Template.Spec.ImagePullSecrets,
	}
	if diff := cmp.Diff([]secrets{{{Name: "corvid"}, {Name: "ceph"}}, {{Name: "corvid"}, {Name: "osds"}}}, got); diff != "" {
		t.Error(diff)
	}
	if New(c, Mon, "a").Inputs.Hash() != before {
		t.Error("a pull secret restarts the daemon")
	}
}

func TestCephIsToldOnlyOfAMemoryLimitThatItCanUse(t *testing.T) {
	for resources, want := range map[string]string{
		"{}": "CORVID_MEMORY_LIMIT", "{limits: {memory: 1Gi}}": "CORVID_MEMORY_LIMIT", "{limits: {memory: 1120Mi}}": "POD_MEMORY_LIMIT",
	} {
		c := clusterWith(t, "resources: {osd: "+resources+"}")
		env := slices.DeleteFunc(New(c, OSD, "0").Deployment(c).Spec.Template.Spec.Containers[0].Env, func(e corev1.EnvVar) bool {
			return e.ValueFrom == nil || e.ValueFrom.ResourceFieldRef == nil
		})
		if len(env) != 1 || env[0].Name != want {
			t.Errorf("with %s the limit is in %v, want %s", resources, env, want)
		}
	}
}

func TestAToolStatesALittleOfWhatItsDaemonDoes(t *testing.T) {
	for _, c := range []struct{ spec, daemon, want string }{
		{"", "{}", "{}"},
		{"", "{requests: {cpu: 8}}", "{requests: {cpu: 50m}}"},
		{"", "{limits: {cpu: 20m, memory: 8Gi}}", "{limits: {cpu: 20m, memory: 1Gi}, requests: {cpu: 20m, memory: 128Mi}}"},
		{"resources: {cmd-reporter: {limits: {memory: 3Gi}}}", "{limits: {cpu: 1}}", "{limits: {memory: 3Gi}}"},
	} {
		text := func(resources corev1.ResourceRequirements) string { return string(must(yaml.Marshal(resources))) }
		parse := func(text string) (resources corev1.ResourceRequirements) {
			if err := yaml.Unmarshal([]byte(text), &resources); err != nil {
				t.Fatal(err)
			}
			return resources
		}
		if diff := cmp.Diff(text(parse(c.want)), text(ToolResources(clusterWith(t, c.spec).Spec, parse(c.daemon)))); diff != "" {
			t.Errorf("beside %s:\n%s", c.daemon, diff)
		}
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestACrashedDaemonBesideALiveProxyIsDown(t *testing.T) {
	running := corev1.ContainerState{Running: &corev1.ContainerStateRunning{}}
	c := clusterWith(t, "")
	pods := map[string]*corev1.Pod{"wipe": Task(c, "app", "wipe", Inputs{}).Bare("wipe")}
	// Rook's pods, and those of an earlier corvid, do not say which container is the main one.
	for _, name := range []string{"mon", "osd", "rgw", "nfs-ganesha", "ceph-crash", "rbd-mirror"} {
		pods[name] = &corev1.Pod{Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: name}, {Name: "log-collector"}}}}
	}
	for name, pod := range pods {
		pod.Spec.Containers = slices.Insert(pod.Spec.Containers, 0, corev1.Container{Name: "linkerd-proxy"})
		pod.Status.ContainerStatuses = []corev1.ContainerStatus{{Name: "linkerd-proxy", State: running}, {Name: name}}
		if got := kinds.MainContainer(pod).Name; got != name || MainRuns(pod) {
			t.Errorf("the pod of %s has the main container %s, and runs: %t", name, got, MainRuns(pod))
		}
		pod.Status.ContainerStatuses = []corev1.ContainerStatus{{Name: "linkerd-proxy"}, {Name: name, State: running}}
		if !MainRuns(pod) {
			t.Errorf("%s counts as down while only its proxy is", name)
		}
	}
}
