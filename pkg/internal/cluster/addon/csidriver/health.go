package csidriver

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

const (
	// startPatience is how long a node plugin may take to register, the pull of its image included.
	startPatience = 2 * time.Minute
	// podsPatience is how long a DaemonSet may have no pod at all.
	podsPatience = 15 * time.Second
)

func (d *driver) health(ctx context.Context, set *appsv1.DaemonSet, plugins []*corev1.Pod) (pass.Report, error) {
	controller, err := d.controllerHealth(ctx)
	if err != nil {
		return controller, err
	}
	if len(plugins) > 0 {
		return pass.Worst(controller, d.nodeHealth(plugins)), nil
	}
	none, err := d.explainNoPlugins(ctx, set)
	return pass.Worst(controller, none), err
}

func (d *driver) controllerHealth(ctx context.Context) (pass.Report, error) {
	deployment, found, err := d.Kube.Driver.Deployments.Get(ctx, d.record.Namespace, d.kind.controller())
	if !found {
		return pass.Report{}, err
	}
	pods, err := d.pods(ctx, d.kind.controller())
	var why string
	for _, pod := range pods {
		if trouble := daemon.ExplainPod(pod); trouble != "" && pod.DeletionTimestamp == nil {
			why = trouble
		}
	}
	for _, c := range deployment.Status.Conditions {
		if c.Type == appsv1.DeploymentReplicaFailure && c.Status == corev1.ConditionTrue {
			why = daemon.ExplainRefusal(deployment.Namespace, c.Message)
		}
	}
	switch serves := slices.ContainsFunc(pods, kube.PodServes); {
	case serves && why != "":
		return pass.Report{}.Warn(ReasonNotRunning, "A replica of the controller of %s does not run: %s", d.name, why), err
	case serves:
		return pass.Report{}, err
	case why != "":
		return pass.Blocked(ReasonNotRunning, "No volume of %s can be made or attached: %s", d.name, why), err
	}
	return pass.Waiting(ReasonStarting, "Waiting for a pod of Deployment %s/%s", deployment.Namespace, deployment.Name), err
}

func (d *driver) nodeHealth(plugins []*corev1.Pod) (report pass.Report) {
	var withoutRBD, unregistered []*corev1.Pod
	for _, pod := range plugins {
		status, _ := d.pluginStatus(pod)
		_, troubled := kube.PodTrouble(pod)
		switch left := startPatience - time.Since(pod.CreationTimestamp.Time); {
		case pod.DeletionTimestamp != nil || pod.Spec.NodeName != "" && !d.nodeReady(pod.Spec.NodeName) || d.serves(pod):
		case d.lacksRBD(pod):
			withoutRBD = append(withoutRBD, pod)
		case left > 0 && !troubled && status.RestartCount == 0:
			report = pass.Worst(report, pass.Waiting(ReasonStarting, "Waiting for the plugins of %s to register", d.name).RetryIn(left))
		default:
			unregistered = append(unregistered, pod)
		}
	}
	if len(withoutRBD) > 0 {
		report = report.Warn(ReasonKernelLacksRBD, "No RBD volume can be mounted on nodes %s, whose kernels cannot load the module rbd; "+
			"install the kernel's extra modules there, or keep the plugin off them with CSI_RBD_PLUGIN_NODE_AFFINITY",
			pass.Some(nodesOf(withoutRBD)))
	}
	if len(unregistered) > 0 {
		report = report.Warn(ReasonNotRegistered, "No volume of %s can be mounted on nodes %s, where its plugin is not registered: %s",
			d.name, pass.Some(slices.DeleteFunc(nodesOf(unregistered), func(n string) bool { return n == "" })), d.cause(unregistered[0]))
	}
	return report
}

// cause keeps to words that do not change while a container crashes again and again.
func (d *driver) cause(pod *corev1.Pod) string {
	status, _ := d.pluginStatus(pod)
	switch trouble, troubled := kube.PodTrouble(pod); {
	case trouble.ImagePull() || trouble.Unschedulable():
		return daemon.ExplainPod(pod)
	case troubled || status.RestartCount > 0:
		return fmt.Sprintf("pod %s is failing; see kubectl -n %s logs --all-containers %[1]s", pod.Name, pod.Namespace)
	}
	return fmt.Sprintf("if the kubelet's directory there is not %s, set ROOK_CSI_KUBELET_DIR_PATH; else see kubectl -n %s describe pod %s",
		d.config.KubeletDir, pod.Namespace, pod.Name)
}

func (d *driver) pluginStatus(pod *corev1.Pod) (corev1.ContainerStatus, bool) {
	return sliceutil.Find(pod.Status.ContainerStatuses, func(s corev1.ContainerStatus) bool { return s.Name == d.kind.plugin() })
}

func (d *driver) serves(pod *corev1.Pod) bool {
	return kube.PodServes(pod) && d.registered[d.name][pod.Spec.NodeName]
}

// lacksRBD reads the last words of a plugin, which ends at once if it cannot load the module.
func (d *driver) lacksRBD(pod *corev1.Pod) bool {
	status, _ := d.pluginStatus(pod)
	return d.kind.block && !d.serves(pod) &&
		slices.ContainsFunc([]corev1.ContainerState{status.State, status.LastTerminationState}, func(s corev1.ContainerState) bool {
			return s.Terminated != nil && strings.Contains(s.Terminated.Message, "modprobe")
		})
}

// explainNoPlugins offers the API server the pod, since Kubernetes gives its refusal only in Events.
func (d *driver) explainNoPlugins(ctx context.Context, set *appsv1.DaemonSet) (pass.Report, error) {
	waiting := pass.Waiting(ReasonStarting, "Waiting for the pods of DaemonSet %s/%s", set.Namespace, set.Name)
	if left := podsPatience - time.Since(set.CreationTimestamp.Time); left > 0 {
		return waiting.RetryIn(left), nil
	}
	if set.Status.DesiredNumberScheduled == 0 && set.Status.ObservedGeneration == set.Generation {
		return pass.Report{}.Warn(ReasonNotRegistered, "No volume of %s can be mounted, since no node suits its plugin; "+
			"correct the node affinity and tolerations in the settings", d.name), nil
	}
	refusal, err := d.memory.refusal.get(d.world, set.ResourceVersion, time.Minute, func() (string, error) {
		owner := metav1.NewControllerRef(set, appsv1.SchemeGroupVersion.WithKind("DaemonSet"))
		return daemon.WhyTemplateRefused(ctx, d.Kube, set.Namespace, owner, &set.Spec.Template)
	})
	if refusal != "" {
		return pass.Blocked(ReasonNotRunning, "DaemonSet %s/%s can make no pod: %s", set.Namespace, set.Name, refusal), nil
	}
	return waiting, err
}
