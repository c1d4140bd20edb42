// Package fit works out whether a Deployment's next pod could start, while its present one still runs.
// What it cannot know, such as affinity between pods, it lets pass.
package fit

import (
	"cmp"
	"context"
	"fmt"
	"maps"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// Check tries one change after another. Each that passes is counted against the nodes and quotas,
// so daemons that restart together are not promised the same room. It reads each thing once: do not keep it.
type Check struct {
	c *pass.Cluster

	keys      map[source][]string
	nodes     []*corev1.Node
	liveNodes map[string]*corev1.Node
	podsOn    map[string][]*corev1.Pod
	quotas    *corev1.ResourceQuotaList
}

// New returns a Check that has read nothing yet.
func New(c *pass.Cluster) *Check {
	return &Check{c: c, keys: map[source][]string{}, liveNodes: map[string]*corev1.Node{}, podsOn: map[string][]*corev1.Pod{}}
}

// Change is a new pod template for a Deployment.
type Change struct {
	Have *appsv1.Deployment
	Next *corev1.PodTemplateSpec
	// ServesNobody excuses a node that is gone or tainted, if that bars the present template too.
	ServesNobody bool
}

// Obstacle returns what would keep the next pods from starting and how to mend it, or "". It writes nothing.
func (k *Check) Obstacle(ctx context.Context, change Change) (string, error) {
	pod := change.pod()
	if why, err := k.missingSource(ctx, &pod.Spec); why != "" || err != nil {
		return why, err
	}
	verdict, err := k.admit(ctx, pod)
	if verdict.refusal != "" || err != nil {
		return verdict.refusal, err
	}
	if why, err := k.chargeQuotas(ctx, change, verdict); why != "" || err != nil {
		return why, err
	}
	return k.place(ctx, change, verdict.pod)
}

func (change Change) replicas() int { return int(*cmp.Or(change.Have.Spec.Replicas, new(int32(1)))) }

// replaces is false for a pod that only a Check has placed.
func (change Change) replaces(pod *corev1.Pod) bool {
	return pod.Spec.NodeName != "" && pod.Namespace == change.Have.Namespace &&
		labels.SelectorFromValidatedSet(change.Have.Spec.Selector.MatchLabels).Matches(labels.Set(pod.Labels))
}

// pod is what a ReplicaSet would make. It has an owner, since policies often refuse bare pods.
func (change Change) pod() *corev1.Pod {
	template, have := change.Next.DeepCopy(), change.Have
	for _, containers := range [][]corev1.Container{template.Spec.InitContainers, template.Spec.Containers} {
		for i, c := range containers {
			containers[i].Resources.Requests = withDefaults(c.Resources.Requests, c.Resources.Limits)
		}
	}
	owner := metav1.OwnerReference{APIVersion: "apps/v1", Kind: "ReplicaSet", Name: have.Name, UID: have.UID, Controller: new(true)}
	return &corev1.Pod{Spec: template.Spec, ObjectMeta: metav1.ObjectMeta{
		Namespace: have.Namespace, Name: have.Name + "-next", OwnerReferences: []metav1.OwnerReference{owner},
		Labels: kube.Merged(template.Labels), Annotations: template.Annotations,
	}}
}

func withDefaults(requests, limits corev1.ResourceList) corev1.ResourceList {
	all := corev1.ResourceList{}
	maps.Copy(all, limits)
	maps.Copy(all, requests)
	return all
}

// livePods are whole. The cache, and lists made through it, drop the containers' resources.
func (k *Check) livePods(ctx context.Context, namespace string, opts metav1.ListOptions) ([]*corev1.Pod, error) {
	list, err := k.c.Kube.Core.CoreV1().Pods(namespace).List(ctx, opts)
	if err != nil {
		return nil, fmt.Errorf("list pods: %w", err)
	}
	var pods []*corev1.Pod
	for i := range list.Items {
		if !kube.PodEnded(&list.Items[i]) {
			pods = append(pods, &list.Items[i])
		}
	}
	return pods, nil
}
