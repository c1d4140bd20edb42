package apitest_test

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/image"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/mon"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/cephpod"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/monpod"
)

const namespace, nodeName = "rook-ceph", "n1"

var cephVersion = ceph.Version{Major: ceph.Tentacle, Minor: 2, Patch: 4}

// node stands in for the controllers, scheduler and kubelet of a cluster with one mon and one mgr.
type node struct {
	t    *testing.T
	ctx  context.Context
	kube kubernetes.Interface
	ceph *cephtest.Cluster
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (n node) register() {
	must(n.kube.CoreV1().Nodes().Create(n.ctx, &corev1.Node{
		ObjectMeta: metav1.ObjectMeta{Name: nodeName, Labels: map[string]string{corev1.LabelHostname: nodeName}},
		Status: corev1.NodeStatus{
			Addresses:  []corev1.NodeAddress{{Type: corev1.NodeInternalIP, Address: "192.0.2.1"}},
			Conditions: []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionTrue}},
		},
	}, metav1.CreateOptions{}))
}

// step ignores a write that loses a race with the operator's, since the next step tries again.
func (n node) step() {
	pods := n.kube.CoreV1().Pods(namespace)
	deployments := must(n.kube.AppsV1().Deployments(namespace).List(n.ctx, metav1.ListOptions{})).Items
	deployments = slices.DeleteFunc(deployments, func(d appsv1.Deployment) bool { return *d.Spec.Replicas == 0 })
	running := map[string]bool{}
	for _, pod := range must(pods.List(n.ctx, metav1.ListOptions{})).Items {
		running[pod.Name] = true
		orphan := pod.Spec.RestartPolicy == corev1.RestartPolicyAlways && pod.Labels["app"] != mon.CanaryApp &&
			!slices.ContainsFunc(deployments, func(d appsv1.Deployment) bool { return d.Name == pod.Name })
		var err error
		switch {
		case orphan || pod.DeletionTimestamp != nil:
			err = pods.Delete(n.ctx, pod.Name, *metav1.NewDeleteOptions(0))
		case pod.Spec.NodeName == "":
			err = pods.Bind(n.ctx, &corev1.Binding{
				ObjectMeta: metav1.ObjectMeta{Name: pod.Name}, Target: corev1.ObjectReference{Name: nodeName},
			}, metav1.CreateOptions{})
		case pod.Status.Phase == corev1.PodPending:
			n.run(&pod)
			_, err = pods.UpdateStatus(n.ctx, &pod, metav1.UpdateOptions{})
		}
		if err != nil {
			n.t.Log(err)
		}
	}
	for _, d := range deployments {
		if template := d.Spec.Template; !running[d.Name] {
			template.Name = d.Name
			must(pods.Create(n.ctx, &corev1.Pod{ObjectMeta: template.ObjectMeta, Spec: template.Spec}, metav1.CreateOptions{}))
		}
	}
}

func reported[T any](container string, report T) []corev1.ContainerStatus {
	ended := &corev1.ContainerStateTerminated{Message: string(must(json.Marshal(report)))}
	return []corev1.ContainerStatus{{Name: container, State: corev1.ContainerState{Terminated: ended}}}
}

func (n node) run(pod *corev1.Pod) {
	main, status := pod.Spec.Containers[0], &pod.Status
	status.Phase, status.PodIP = corev1.PodRunning, "203.0.113.1"
	status.Conditions = []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue}}
	switch pod.Labels["app"] {
	case image.PodName:
		status.Phase = corev1.PodSucceeded
		status.ContainerStatuses = reported(main.Name, cephpod.ImageReport{
			Format: 1, Version: cephtest.Banner(cephVersion), UID: 167, GID: 167,
		})
	case mon.CanaryApp:
		status.InitContainerStatuses = reported(mon.SurveyContainer, monpod.Survey{Format: 1})
	case daemon.Mgr.App():
		n.ceph.Start(cephtest.Daemon{Type: "mgr", ID: pod.Labels[daemon.LabelID], Version: cephVersion, Address: status.PodIP})
	case daemon.Mon.App():
		flags := map[string]string{}
		for _, arg := range main.Args {
			name, value, _ := strings.Cut(arg, "=")
			flags[name] = value
		}
		secret := must(n.kube.CoreV1().Secrets(namespace).Get(n.ctx, "rook-ceph-mons-keyring", metav1.GetOptions{}))
		var seed monpod.Seed
		seeds := must(n.kube.CoreV1().ConfigMaps(namespace).Get(n.ctx, monpod.SeedsName, metav1.GetOptions{}))
		if err := json.Unmarshal([]byte(seeds.Data[flags["--id"]]), &seed); err != nil {
			n.t.Fatal(err)
		}
		if err := n.ceph.StartMon(cephtest.MonStart{
			Member: cephtest.Member{Name: flags["--id"], Address: flags["--address"]}, Version: cephVersion,
			FSID: flags["--fsid"], Keyring: must(ceph.ParseKeyring(string(secret.Data["keyring"]))),
			Ciphers: ceph.Ciphers{Allowed: seed.AllowedCiphers, Preferred: seed.Cipher, Service: seed.Cipher},
		}); err != nil {
			n.t.Fatal(err)
		}
	}
}
