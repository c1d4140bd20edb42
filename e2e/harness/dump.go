package harness

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// dump saves what explains a failure. A part that cannot be read is saved as its error.
func (l *Lab) dump() {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	dir := Repo("bin", "e2e-failures", l.Namespace)
	save := func(name, text string, err error) {
		if err != nil {
			text += "\n" + err.Error()
		}
		if err := os.MkdirAll(dir, 0o755); err != nil {
			l.T.Error(err)
		} else if err := os.WriteFile(filepath.Join(dir, name), []byte(text+"\n"), 0o644); err != nil {
			l.T.Error(err)
		}
	}
	namespaces, err := l.namespacesOf(ctx, l.Namespace)
	if err != nil {
		l.T.Error(err)
	}
	for _, namespace := range namespaces {
		l.dumpNamespace(ctx, namespace, save)
	}
	for _, c := range l.clusters {
		out, err := output(c.ToolCommand(ctx, "timeout", "8", "sh", "-c", "ceph status && ceph health detail && ceph osd tree"))
		save(c.Namespace+".ceph.txt", out, err)
	}
	l.Logf("objects, events and logs are in %s", dir)
}

func (l *Lab) dumpNamespace(ctx context.Context, namespace string, save func(name, text string, err error)) {
	kinds := "deployments,daemonsets,jobs,pods,services,configmaps,pvc,pdb"
	cephKinds, err := l.cephKinds()
	if err != nil {
		l.T.Error(err)
	}
	for _, kind := range cephKinds {
		kinds += "," + kind.Resource
	}
	objects, err := output(labCommand(ctx, "kubectl", "-n", namespace, "get", kinds, "-o", "yaml"))
	save(namespace+".objects.yaml", objects, err)
	events, err := output(labCommand(ctx, "kubectl", "-n", namespace, "events"))
	save(namespace+".events.txt", events, err)

	client := l.Kube.CoreV1().Pods(namespace)
	pods, err := client.List(ctx, metav1.ListOptions{})
	if err != nil {
		l.T.Error(err)
		return
	}
	l.T.Logf("pods in %s:\n%s", namespace, describePods(pods.Items))
	for _, pod := range pods.Items {
		for _, container := range containerStatuses(pod) {
			for suffix, previous := range map[string]bool{".log": false, ".previous.log": true} {
				if previous && container.RestartCount == 0 {
					continue
				}
				limited, cancel := context.WithTimeout(ctx, 3*time.Second) // its node may be cut off
				log, err := client.GetLogs(pod.Name, &corev1.PodLogOptions{Container: container.Name, Previous: previous}).DoRaw(limited)
				cancel()
				if len(log) > 0 {
					save(pod.Name+"."+container.Name+suffix, string(log), err)
				}
			}
		}
	}
}

func containerStatuses(pod corev1.Pod) []corev1.ContainerStatus {
	return slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses)
}

func describePods(pods []corev1.Pod) string {
	var lines []string
	for _, pod := range pods {
		line := fmt.Sprintf("%s on %q: %s, ready=%t", pod.Name, pod.Spec.NodeName, pod.Status.Phase, PodReady(pod))
		for _, container := range containerStatuses(pod) {
			if waiting := container.State.Waiting; waiting != nil {
				line += fmt.Sprintf("; %s waits: %s %s", container.Name, waiting.Reason, waiting.Message)
			}
			for _, end := range []*corev1.ContainerStateTerminated{container.State.Terminated, container.LastTerminationState.Terminated} {
				if end != nil && end.ExitCode != 0 {
					line += fmt.Sprintf("; %s exited %d: %.300s", container.Name, end.ExitCode, end.Message)
					break
				}
			}
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}
