package takeover

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

const (
	rookOperatorApp = "rook-ceph-operator"
	ownNamespaceKey = "ROOK_CURRENT_NAMESPACE_ONLY"
)

// Operator is an installation of Rook's operator.
type Operator struct {
	Namespace string
	// Deployments are those that want a pod. Pods are the names of those that have not ended.
	Deployments []*appsv1.Deployment
	Pods        []string
	// Everywhere is set if it watches all namespaces.
	Everywhere bool
}

// Watches reports whether the operator manages the clusters of a namespace.
func (o Operator) Watches(namespace string) bool { return o.Everywhere || o.Namespace == namespace }

// RookOperators asks the server for the operators that run, or are about to, and that watch a namespace.
func RookOperators(ctx context.Context, client *kube.Client, namespace string) ([]*Operator, error) {
	options := metav1.ListOptions{LabelSelector: kube.LabelApp + "=" + rookOperatorApp}
	deployments, err := client.Core.AppsV1().Deployments("").List(ctx, options)
	if err != nil {
		return nil, fmt.Errorf("look for Rook's operator: %w", err)
	}
	pods, err := client.Core.CoreV1().Pods("").List(ctx, options)
	if err != nil {
		return nil, fmt.Errorf("look for Rook's operator: %w", err)
	}
	var operators []*Operator
	note := func(namespace string, spec corev1.PodSpec) *Operator {
		i := slices.IndexFunc(operators, func(o *Operator) bool { return o.Namespace == namespace })
		if i < 0 {
			i, operators = len(operators), append(operators, &Operator{Namespace: namespace})
		}
		operators[i].Everywhere = operators[i].Everywhere || envSaysEverywhere(spec)
		return operators[i]
	}
	for _, d := range deployments.Items {
		if d.Spec.Replicas == nil || *d.Spec.Replicas > 0 {
			operator := note(d.Namespace, d.Spec.Template.Spec)
			operator.Deployments = append(operator.Deployments, &d)
		}
	}
	for _, pod := range pods.Items {
		if !kube.PodEnded(&pod) {
			operator := note(pod.Namespace, pod.Spec)
			operator.Pods = append(operator.Pods, pod.Name)
		}
	}
	for _, operator := range operators {
		if err := operator.readSettings(ctx, client); err != nil {
			return nil, err
		}
	}
	return slices.DeleteFunc(operators, func(o *Operator) bool { return !o.Watches(namespace) }), nil
}

// readSettings lets the ConfigMap beat the environment, as it does in Rook.
func (o *Operator) readSettings(ctx context.Context, client *kube.Client) error {
	settings, found, err := client.SettingsMaps.Live(ctx, o.Namespace, kube.SettingsName)
	if !found {
		return err
	}
	if value, set := settings.Data[ownNamespaceKey]; set {
		o.Everywhere = !isTrue(value)
	}
	return nil
}

// envSaysEverywhere takes a value that it cannot read for the wider of the two.
func envSaysEverywhere(pod corev1.PodSpec) bool {
	return slices.ContainsFunc(pod.Containers, func(c corev1.Container) bool {
		return slices.ContainsFunc(c.Env, func(v corev1.EnvVar) bool { return v.Name == ownNamespaceKey && !isTrue(v.Value) })
	})
}

func isTrue(text string) bool {
	value, err := strconv.ParseBool(text)
	return err == nil && value
}
