package daemon

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

// WhyRefused says why the API server takes no pod of a Deployment, or returns "".
func WhyRefused(deployment *appsv1.Deployment) string {
	for _, condition := range deployment.Status.Conditions {
		if condition.Type == appsv1.DeploymentReplicaFailure && condition.Status == corev1.ConditionTrue {
			return ExplainRefusal(deployment.Namespace, condition.Message)
		}
	}
	return ""
}

// WhyTemplateRefused is WhyRefused for a Job or a DaemonSet, of whose refused pods Kubernetes speaks only in Events.
// It offers the API server such a pod in a dry run.
func WhyTemplateRefused(ctx context.Context, client *kube.Client, namespace string, owner *metav1.OwnerReference,
	template *corev1.PodTemplateSpec,
) (string, error) {
	pod := &corev1.Pod{ObjectMeta: *template.ObjectMeta.DeepCopy(), Spec: *template.Spec.DeepCopy()}
	// Policies often refuse a pod without an owner. To block the owner's deletion would take a further right.
	owner.BlockOwnerDeletion = nil
	pod.Namespace, pod.Name, pod.OwnerReferences = namespace, owner.Name, []metav1.OwnerReference{*owner}
	_, err := client.Core.CoreV1().Pods(namespace).Create(ctx, pod, metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}})
	if IsPodRefusal(err) {
		return ExplainRefusal(namespace, strings.TrimPrefix(err.Error(), fmt.Sprintf("pods %q is forbidden: ", pod.Name))), nil
	}
	return "", err
}

// IsPodRefusal tells an answer about the pod from a failed call, and from one that the caller may not make.
func IsPodRefusal(err error) bool {
	status, answered := errors.AsType[*apierrors.StatusError](err)
	return answered && !strings.Contains(err.Error(), `cannot create resource "pods"`) &&
		slices.Contains([]int32{http.StatusBadRequest, http.StatusForbidden, http.StatusUnprocessableEntity}, status.Status().Code)
}

// ExplainRefusal adds the next step to the API server's refusal of a pod.
func ExplainRefusal(namespace, message string) string {
	switch {
	case strings.Contains(message, "violates PodSecurity"):
		return fmt.Sprintf("Pod Security refuses Ceph's pods, which need host paths; run: kubectl label --overwrite namespace %s "+
			"pod-security.kubernetes.io/enforce=privileged", namespace)
	case strings.Contains(message, "unable to validate against any security context constraint"):
		return "no security context constraint of OpenShift admits Ceph's pods; apply corvid's openshift.yaml, and run: " +
			"oc adm policy add-scc-to-group corvid system:serviceaccounts:" + namespace
	case strings.Contains(message, "failed quota: ") && strings.Contains(message, "must specify"):
		return message + "; set those resources in the spec, or give the namespace a LimitRange with defaults"
	case strings.Contains(message, "exceeded quota: "):
		return message + "; raise the quota, or ask for less"
	}
	return message
}
