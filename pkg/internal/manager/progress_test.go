package manager

import (
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func TestOnlyAPodsWayUpIsGathered(t *testing.T) {
	pending := &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{OwnerReferences: []metav1.OwnerReference{{Kind: "ReplicaSet", Controller: new(true)}}},
		Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: "mgr"}}},
		Status:     corev1.PodStatus{Phase: corev1.PodPending, ContainerStatuses: []corev1.ContainerStatus{{Name: "mgr"}}},
	}
	ready := func(p *corev1.Pod) {
		p.Status.Conditions = []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue}}
	}
	for name, test := range map[string]struct {
		change   func(*corev1.Pod)
		gathered bool
	}{
		"scheduled": {func(p *corev1.Pod) { p.Spec.NodeName = "n1" }, true},
		"has an IP": {func(p *corev1.Pod) { p.Status.PodIP = "192.0.2.1" }, true},
		"running":   {func(p *corev1.Pod) { p.Status.ContainerStatuses[0].State.Running = &corev1.ContainerStateRunning{} }, false},
		"ready":     {ready, false},
		"evicted":   {func(p *corev1.Pod) { p.Status.Phase = corev1.PodFailed }, false},
		"ended": {func(p *corev1.Pod) {
			p.Status.ContainerStatuses[0].State.Terminated = &corev1.ContainerStateTerminated{}
		}, false},
		"restarted":  {func(p *corev1.Pod) { p.Status.ContainerStatuses[0].RestartCount = 1 }, false},
		"deleted":    {func(p *corev1.Pod) { p.DeletionTimestamp = new(metav1.Now()) }, false},
		"relabelled": {func(p *corev1.Pod) { p.Labels = map[string]string{"mgr_role": "active"} }, false},
		"a canary":   {func(p *corev1.Pod) { p.OwnerReferences[0].Kind, p.Spec.NodeName = "CephCluster", "n1" }, false},
	} {
		after := pending.DeepCopy()
		test.change(after)
		if got := podProgressed(pending, after); got != test.gathered {
			t.Errorf("%s: gathered is %t", name, got)
		}
	}
	wasReady := pending.DeepCopy()
	ready(wasReady)
	if podProgressed(wasReady, pending) {
		t.Error("a pod that is no longer ready is gathered")
	}
}

func TestOnlyADeploymentsCountingIsGathered(t *testing.T) {
	for name, test := range map[string]struct {
		after    appsv1.Deployment
		gathered bool
	}{
		"has a pod": {appsv1.Deployment{Status: appsv1.DeploymentStatus{Replicas: 1}}, true},
		"ready":     {appsv1.Deployment{Status: appsv1.DeploymentStatus{Replicas: 1, ReadyReplicas: 1}}, false},
		"edited":    {appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Generation: 2}}, false},
		"annotated": {appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Annotations: map[string]string{"corvid/inputs": "1"}}}, false},
		"made anew": {appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{UID: "other"}}, false},
	} {
		if got := deploymentProgressed(&appsv1.Deployment{}, &test.after); got != test.gathered {
			t.Errorf("%s: gathered is %t", name, got)
		}
	}
}

func TestAJobsEndIsNotGathered(t *testing.T) {
	active := &batchv1.Job{Status: batchv1.JobStatus{Active: 1}}
	for name, test := range map[string]struct {
		after    batchv1.JobStatus
		gathered bool
	}{
		"running":         {batchv1.JobStatus{Active: 1, Ready: new(int32(1))}, true},
		"its pod is gone": {batchv1.JobStatus{}, false},
		"succeeded":       {batchv1.JobStatus{Succeeded: 1}, false},
		"out of time":     {batchv1.JobStatus{Active: 1, Conditions: []batchv1.JobCondition{{Type: batchv1.JobFailureTarget}}}, false},
	} {
		if got := jobProgressed(active, &batchv1.Job{Status: test.after}); got != test.gathered {
			t.Errorf("%s: gathered is %t", name, got)
		}
	}
}
