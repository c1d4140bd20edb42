package fit

import (
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	podresource "k8s.io/component-helpers/resource"

	"github.com/corvid-operator/corvid/pkg/internal/daemon"
)

var exceededQuota = regexp.MustCompile(`exceeded quota: ([^,]+),`)

// admission is the API server's answer to a dry run.
type admission struct {
	// pod has what admission adds, such as a priority and default requests, unless a quota refused it.
	pod     *corev1.Pod
	refusal string
	// fullQuota has no room for the pod beside the one that it replaces.
	fullQuota string
}

func (k *Check) admit(ctx context.Context, pod *corev1.Pod) (admission, error) {
	admitted, err := k.c.Kube.Core.CoreV1().Pods(pod.Namespace).Create(ctx, pod, metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}})
	if err == nil {
		return admission{pod: admitted}, nil
	}
	if !daemon.IsPodRefusal(err) {
		return admission{}, fmt.Errorf("create pod %s as a dry run: %w", pod.Name, err)
	}
	// Quotas come last in admission, so all else has let the pod in.
	if match := exceededQuota.FindStringSubmatch(err.Error()); match != nil {
		return admission{pod: pod, fullQuota: match[1]}, nil
	}
	why := daemon.ExplainRefusal(pod.Namespace, err.Error())
	if why == err.Error() {
		why = fmt.Sprintf("the API server refuses it (%s); correct the spec, or what the refusal names", why)
	}
	return admission{refusal: why}, nil
}

// chargeQuotas does the sum that a dry run gets wrong, as it counts the old pods too.
func (k *Check) chargeQuotas(ctx context.Context, change Change, verdict admission) (string, error) {
	if k.quotas == nil {
		quotas, err := k.c.Kube.Core.CoreV1().ResourceQuotas(k.c.Namespace).List(ctx, metav1.ListOptions{})
		if err != nil {
			return "", fmt.Errorf("list ResourceQuotas: %w", err)
		}
		k.quotas = quotas
	}
	if len(k.quotas.Items) == 0 {
		return "", nil
	}
	old, err := k.livePods(ctx, k.c.Namespace, metav1.ListOptions{LabelSelector: metav1.FormatLabelSelector(change.Have.Spec.Selector)})
	if err != nil {
		return "", err
	}
	charged := k.quotas.DeepCopy()
	for _, quota := range charged.Items {
		// Whether a quota's scopes take in the pod is known only if it has said so.
		if (len(quota.Spec.Scopes) > 0 || quota.Spec.ScopeSelector != nil) && quota.Name != verdict.fullQuota {
			continue
		}
		for _, name := range slices.Sorted(maps.Keys(quota.Status.Used)) {
			wanted := charge(name, slices.Repeat([]*corev1.Pod{verdict.pod}, change.replicas()))
			used, hard := quota.Status.Used[name], quota.Status.Hard[name]
			used.Sub(charge(name, old))
			used.Add(wanted)
			if !wanted.IsZero() && used.Cmp(hard) > 0 {
				return fmt.Sprintf("it would take %s to %s, and ResourceQuota %s allows %s; raise the quota, or ask for less",
					name, &used, quota.Name, &hard), nil
			}
			quota.Status.Used[name] = used
		}
	}
	k.quotas = charged
	return "", nil
}

// charge is what pods count for under one name of a quota.
func charge(name corev1.ResourceName, pods []*corev1.Pod) (sum resource.Quantity) {
	if name == corev1.ResourcePods || name == "count/pods" {
		return *resource.NewQuantity(int64(len(pods)), resource.DecimalSI)
	}
	amounts := podresource.PodRequests
	bare, isLimit := strings.CutPrefix(string(name), "limits.")
	if isLimit {
		amounts = podresource.PodLimits
	}
	for _, pod := range pods {
		sum.Add(amounts(pod, podresource.PodResourcesOptions{})[corev1.ResourceName(strings.TrimPrefix(bare, "requests."))])
	}
	return sum
}
