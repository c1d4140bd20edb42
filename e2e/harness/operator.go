package harness

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

// Pods lists the pods of a namespace that match a label selector.
func (l *Lab) Pods(namespace, selector string) []corev1.Pod {
	l.T.Helper()
	pods, err := l.Kube.CoreV1().Pods(namespace).List(l.Ctx, metav1.ListOptions{LabelSelector: selector})
	l.Must(err)
	return pods.Items
}

// PodReady tells whether a pod is ready and not being deleted.
func PodReady(pod corev1.Pod) bool {
	for _, condition := range pod.Status.Conditions {
		if condition.Type == corev1.PodReady {
			return condition.Status == corev1.ConditionTrue && pod.DeletionTimestamp == nil
		}
	}
	return false
}

// PodEnded reports whether all of a pod's containers have stopped for good.
func PodEnded(pod corev1.Pod) bool {
	return pod.Status.Phase == corev1.PodSucceeded || pod.Status.Phase == corev1.PodFailed
}

// OperatorPods lists the operator's pods.
func (l *Lab) OperatorPods() []corev1.Pod {
	l.T.Helper()
	return l.Pods(l.OperatorNamespace, l.operatorSelector)
}

// WaitForOperator returns the operator's pod once it is ready.
func (l *Lab) WaitForOperator() (pod corev1.Pod) {
	l.T.Helper()
	l.Eventually("the operator is ready", 2*time.Minute, func() error {
		pods := l.OperatorPods()
		for _, pod = range pods {
			if PodReady(pod) && (l.OperatorImage == "" || pod.Spec.Containers[0].Image == l.OperatorImage) {
				return nil
			}
		}
		return fmt.Errorf("its pods:\n%s", describePods(pods))
	})
	return pod
}

// ScaleOperator sets how many operators run, and does not wait.
func (l *Lab) ScaleOperator(replicas int) {
	l.T.Helper()
	patch := fmt.Appendf(nil, `{"spec":{"replicas":%d}}`, replicas)
	_, err := l.Kube.AppsV1().Deployments(l.OperatorNamespace).Patch(l.Ctx, operatorName, types.MergePatchType, patch,
		metav1.PatchOptions{})
	l.Must(err)
}

// SpreadOperators runs that many operators, away from HomeNode so that their nodes can be cut.
func (l *Lab) SpreadOperators(replicas int) {
	l.T.Helper()
	l.StopOperator()
	l.Kubectl("--namespace", l.OperatorNamespace, "patch", "deployment", operatorName, "--type=merge", "--patch", fmt.Sprintf(`
spec:
  replicas: %d
  template:
    spec:
      nodeSelector: null
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms: [{matchExpressions: [{key: %s, operator: NotIn, values: [%s]}]}]`, replicas, corev1.LabelHostname, HomeNode))
	l.WaitForOperator()
}

// StopOperator shuts the operator down cleanly, and returns when it has gone.
func (l *Lab) StopOperator() {
	l.T.Helper()
	l.ScaleOperator(0)
	l.Eventually("the operator has stopped", time.Minute, func() error { return noPods(l.OperatorPods()) })
}

// StartOperator undoes StopOperator.
func (l *Lab) StartOperator() {
	l.T.Helper()
	l.ScaleOperator(1)
	l.WaitForOperator()
}

// KillOperator sends SIGKILL, and returns when a new process is ready.
func (l *Lab) KillOperator() {
	l.T.Helper()
	killed := l.WaitForOperator()
	container := killed.Status.ContainerStatuses[0]
	l.Signal(killed, syscall.SIGKILL)
	if container.RestartCount > 1 {
		l.DeletePod(killed) // waiting out the lease is now quicker than the kubelet's back-off
	}
	l.Eventually("the operator is back", 2*time.Minute, func() error {
		pods := l.OperatorPods()
		for _, pod := range pods {
			if PodReady(pod) && pod.Status.ContainerStatuses[0].ContainerID != container.ContainerID {
				return nil
			}
		}
		return fmt.Errorf("its pods:\n%s", describePods(pods))
	})
}

// DeletePod deletes a pod with a second's grace, and does not wait.
func (l *Lab) DeletePod(pod corev1.Pod) {
	l.T.Helper()
	l.Must(IgnoreMissing(l.Kube.CoreV1().Pods(pod.Namespace).Delete(l.Ctx, pod.Name, *metav1.NewDeleteOptions(1))))
}

// Processes finds the machine's process ids for a pod's first container, by its cgroup.
func (l *Lab) Processes(pod corev1.Pod) (pids []int) {
	l.T.Helper()
	var id string
	for _, status := range pod.Status.ContainerStatuses {
		if status.Name == pod.Spec.Containers[0].Name {
			_, id, _ = strings.Cut(status.ContainerID, "://")
		}
	}
	if id == "" {
		return nil
	}
	files, err := filepath.Glob("/proc/[0-9]*/cgroup")
	l.Must(err)
	for _, file := range files {
		if cgroups, err := os.ReadFile(file); err == nil && strings.Contains(string(cgroups), "/pod"+string(pod.UID)+"/"+id) {
			pid, err := strconv.Atoi(filepath.Base(filepath.Dir(file)))
			l.Must(err)
			pids = append(pids, pid)
		}
	}
	return pids
}

// Signal signals the processes of a pod's first container. SIGSTOP freezes it, and SIGCONT thaws it.
func (l *Lab) Signal(pod corev1.Pod, signal syscall.Signal) {
	l.T.Helper()
	pids := l.Processes(pod)
	if len(pids) == 0 {
		l.T.Fatalf("pod %s has no process", pod.Name)
	}
	for _, pid := range pids {
		if err := syscall.Kill(pid, signal); err != syscall.ESRCH {
			l.Must(err)
		}
	}
}

// OperatorLog is what the operator's present pod has logged.
func (l *Lab) OperatorLog() string {
	l.T.Helper()
	log, err := l.Kube.CoreV1().Pods(l.OperatorNamespace).GetLogs(l.WaitForOperator().Name, &corev1.PodLogOptions{}).DoRaw(l.Ctx)
	l.Must(err)
	return string(log)
}

func noPods(pods []corev1.Pod) error {
	if len(pods) > 0 {
		return fmt.Errorf("pods remain:\n%s", describePods(pods))
	}
	return nil
}

// OperatorSockets lists the operator's TCP connections, as ss prints them.
func (l *Lab) OperatorSockets() string {
	l.T.Helper()
	return l.Kubectl("--namespace", l.OperatorNamespace, "exec", "deployment/"+operatorName, "--", "ss", "-tn")
}
