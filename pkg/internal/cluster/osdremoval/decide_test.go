package osdremoval

import (
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdpod"
)

func TestNextStep(t *testing.T) {
	draining, stopping := Removal{Goal: Remove, Phase: Draining}, Removal{Goal: Remove, Phase: Stopping}
	swapping, retired := Removal{Goal: Replace, Phase: Destroyed}, Removal{Goal: Retire, Phase: Stopping}
	for name, tc := range map[string]struct {
		observed
		want step
	}{
		"asked":                     {observed{Asked: Remove, Present: true, Up: true, In: true}, stepBegin},
		"nowhere to go":             {observed{Asked: Remove, Present: true, Up: true, In: true, NoRoom: true}, stepNoRoom},
		"an old request":            {observed{Asked: Remove}, stepNothing},
		"a leftover Deployment":     {observed{Asked: Remove, HasDeployment: true}, stepBegin},
		"marked in meanwhile":       {observed{Asked: Remove, Stored: stopping, Present: true, In: true, Safe: true}, stepMarkOut},
		"data is moving":            {observed{Asked: Remove, Stored: draining, Present: true, Up: true}, stepAwaitData},
		"dead, data is recovering":  {observed{Asked: Remove, Stored: draining, Present: true}, stepAwaitData},
		"empty":                     {observed{Asked: Remove, Stored: draining, Present: true, Up: true, Safe: true}, stepBeginStopping},
		"still up":                  {observed{Asked: Remove, Stored: stopping, Present: true, Up: true, Safe: true}, stepStop},
		"took data again":           {observed{Asked: Remove, Stored: stopping, Present: true, Up: true}, stepDrainAgain},
		"down":                      {observed{Asked: Remove, Stored: stopping, Present: true, Safe: true}, stepPurge},
		"cancelled when stopped":    {observed{Stored: stopping, Present: true, Safe: true}, stepCancel},
		"cancelled after the purge": {observed{Stored: stopping}, stepCleanUp},
		"cancelled, purged by hand": {observed{Stored: draining}, stepForget},
		"replacement waits":         {observed{Stored: swapping, Destroyed: true}, stepAwaitSwap},
		"replacement has the id":    {observed{Asked: Replace, Stored: swapping}, stepCleanUp},
		"replacement given up":      {observed{Asked: Remove, Stored: swapping, Destroyed: true}, stepChangeGoal},
		"and its id freed": {
			observed{Asked: Remove, Stored: Removal{Goal: Remove, Phase: Destroyed}, Destroyed: true}, stepPurge,
		},
		"idle but needed":            {observed{Asked: Retire, Present: true}, stepNothing},
		"retired, never purged":      {observed{Asked: Retire, Stored: retired, Present: true, Safe: true}, stepRetire},
		"retired and marked in":      {observed{Stored: retired, Present: true, In: true}, stepForget},
		"idle does not mean removal": {observed{Asked: Retire, Stored: stopping, Present: true, Safe: true}, stepCancel},
	} {
		if got := nextStep(tc.observed); got != tc.want {
			t.Errorf("%s: got step %d, want %d", name, got, tc.want)
		}
	}
}

func TestReadRequests(t *testing.T) {
	const id = "0e8f6a52-5b0c-4d0e-9a51-0c6f1f0f7a03"
	type set = map[string]string
	for name, tc := range map[string]struct {
		cluster, annotations, labels set
		goal                         Goal
		problem                      string
	}{
		"nothing":        {},
		"remove":         {annotations: set{RemoveAnnotation: Confirmation(3)}, goal: Remove},
		"replace":        {annotations: set{ReplaceAnnotation: "yes-really-replace-osd-3"}, goal: Replace},
		"by the cluster": {cluster: set{ClusterAnnotation(3): id}, goal: Remove},
		"another id":     {annotations: set{RemoveAnnotation: Confirmation(4)}, problem: "yes-really-remove-osd-3"},
		"paused": {
			annotations: set{RemoveAnnotation: Confirmation(3)}, labels: set{kube.LabelPaused: ""}, problem: kube.LabelPaused,
		},
		"replace a claim": {
			annotations: set{ReplaceAnnotation: "yes-really-replace-osd-3"}, labels: set{osdpod.LabelClaim: "c"}, problem: "on a claim",
		},
		"no UUID":        {cluster: set{ClusterAnnotation(3): "true"}, problem: "hold its UUID"},
		"another's UUID": {cluster: set{ClusterAnnotation(4): id}, problem: "UUID of osd.3"},
	} {
		deployment := &appsv1.Deployment{}
		deployment.Annotations, deployment.Labels = tc.annotations, kube.Merged(tc.labels, set{osdpod.LabelID: "3"})
		deployment.Spec.Template.Spec.Containers = []corev1.Container{{Env: []corev1.EnvVar{{Name: "ROOK_OSD_UUID", Value: id}}}}
		targets, problems := readRequests(tc.cluster, []*appsv1.Deployment{deployment})
		problem := strings.Join(problems, "; ")
		if targets[id].goal != tc.goal || (problem == "") != (tc.problem == "") || !strings.Contains(problem, tc.problem) {
			t.Errorf("%s: got goal %q and problems %q", name, targets[id].goal, problem)
		}
	}
}

// Such a Deployment could never be stopped, since nothing ties it to the request.
func TestADeploymentWithoutAUUIDIsNamedAsTheObstacle(t *testing.T) {
	deployment := &appsv1.Deployment{}
	deployment.Name, deployment.Labels = DeploymentName(3), map[string]string{osdpod.LabelID: "3"}
	targets, problems := readRequests(map[string]string{ClusterAnnotation(3): "0e8f6a52-5b0c-4d0e-9a51-0c6f1f0f7a03"},
		[]*appsv1.Deployment{deployment})
	if len(targets) > 0 || len(problems) != 1 || !strings.Contains(problems[0], "ROOK_OSD_UUID") {
		t.Errorf("got %v and %q", targets, problems)
	}
}

func TestNoRoom(t *testing.T) {
	const nearlyFull = cephtest.OSDSizeKiB * 8 / 10
	for name, tc := range map[string]struct {
		hosts, perHost int
		arrange        func(*cephtest.State)
		want           string
	}{
		"a spare host":       {4, 1, func(*cephtest.State) {}, ""},
		"a sibling":          {3, 2, func(*cephtest.State) {}, ""},
		"last of its host":   {3, 1, func(*cephtest.State) {}, "needs OSDs in 3 of type host, and only 2"},
		"the sibling is out": {3, 2, func(s *cephtest.State) { s.OSDMap.OSDs[1].In = false }, "only 2"},
		"the spare weighs 0": {4, 1, func(s *cephtest.State) { s.OSDMap.OSDs[3].Weightless = true }, "only 2"},
		"spread across OSDs": {2, 2, func(s *cephtest.State) { s.OSDMap.Pools[".mgr"].FailureDomain = "osd" }, ""},
		"the sibling is full": {
			3, 2, func(s *cephtest.State) { s.Removals().UsedKiB = map[int]uint64{0: nearlyFull, 1: nearlyFull} }, "backfillfull",
		},
		"other hosts have room": {
			4, 2, func(s *cephtest.State) { s.Removals().UsedKiB = map[int]uint64{0: nearlyFull, 1: nearlyFull} }, "",
		},
	} {
		cluster, target := cephtest.Running(t, cephtest.Shape{Mgrs: 1, Hosts: tc.hosts, OSDsPerHost: tc.perHost})
		cluster.With(tc.arrange)
		l, client := layout{}, cluster.Client(t, target)
		var err error
		if l.osdMap, err = client.OSDMap(t.Context()); err == nil {
			err = l.readRest(t.Context(), client)
		}
		if got := l.noRoom(0); err != nil || (got == "") != (tc.want == "") || !strings.Contains(got, tc.want) {
			t.Errorf("%s: got %q, error %v", name, got, err)
		}
	}
}
