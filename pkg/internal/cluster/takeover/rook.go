package takeover

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"sync"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

const (
	// RookOperatorApp is the label app of the operator's pods. Its Deployment has this name, and no such label.
	RookOperatorApp = "rook-ceph-operator"
	ownNamespaceKey = "ROOK_CURRENT_NAMESPACE_ONLY"
)

// Operator is an installation of Rook's operator.
type Operator struct {
	Namespace   string
	Deployments []*appsv1.Deployment
	// Pods are those that have not ended.
	Pods []*corev1.Pod
	// Settings are its environment, and over that its ConfigMap. A variable that is not given as text is empty.
	Settings map[string]string
}

// Everywhere reports whether the operator watches all namespaces. A value that cannot be read is taken for the wider of the two.
func (o *Operator) Everywhere() bool {
	value, set := o.Settings[ownNamespaceKey]
	ownOnly, _ := strconv.ParseBool(value)
	return set && !ownOnly
}

// Watches reports whether the operator manages the clusters of a namespace.
func (o *Operator) Watches(namespace string) bool { return o.Everywhere() || o.Namespace == namespace }

// Wanted returns the Deployments that are not scaled to 0.
func (o *Operator) Wanted() []*appsv1.Deployment {
	return slices.DeleteFunc(slices.Clone(o.Deployments), func(d *appsv1.Deployment) bool {
		return d.Spec.Replicas != nil && *d.Spec.Replicas == 0
	})
}

// Runs reports whether the operator runs, or is about to.
func (o *Operator) Runs() bool { return len(o.Pods)+len(o.Wanted()) > 0 }

// WhyCorvidWaits explains ReasonRookIsRunning for the cluster of a namespace.
func (o *Operator) WhyCorvidWaits(namespace string) string {
	return fmt.Sprintf("Rook's operator runs in namespace %s and watches this cluster, so corvid leaves it alone; "+
		"to hand it over, run: corvid adopt -n %s", o.Namespace, namespace)
}

// RookOperators asks the server for the operators that run, or are about to, and that watch a namespace.
// One that was renamed counts once it has a pod.
func RookOperators(ctx context.Context, client *kube.Client, namespace string) ([]*Operator, error) {
	operators, err := findOperators(ctx, client, byName)
	return slices.DeleteFunc(operators, func(o *Operator) bool { return !o.Runs() || !o.Watches(namespace) }), err
}

// InstalledOperators also finds those that are stopped or renamed, at the cost of listing every Deployment.
func InstalledOperators(ctx context.Context, client *kube.Client, namespace string) ([]*Operator, error) {
	operators, err := findOperators(ctx, client, metav1.ListOptions{})
	return slices.DeleteFunc(operators, func(o *Operator) bool { return !o.Watches(namespace) }), err
}

var byName = metav1.ListOptions{FieldSelector: "metadata.name=" + RookOperatorApp}

func findOperators(ctx context.Context, client *kube.Client, among metav1.ListOptions) ([]*Operator, error) {
	deployments, err := client.Core.AppsV1().Deployments("").List(ctx, among)
	if err != nil {
		return nil, fmt.Errorf("look for Rook's operator: %w", err)
	}
	pods, err := client.Core.CoreV1().Pods("").List(ctx, metav1.ListOptions{LabelSelector: kube.LabelApp + "=" + RookOperatorApp})
	if err != nil {
		return nil, fmt.Errorf("look for Rook's operator: %w", err)
	}
	var operators []*Operator
	note := func(namespace string, pod corev1.PodSpec) *Operator {
		i := slices.IndexFunc(operators, func(o *Operator) bool { return o.Namespace == namespace })
		if i < 0 {
			i, operators = len(operators), append(operators, &Operator{Namespace: namespace, Settings: map[string]string{}})
		}
		for _, container := range pod.Containers {
			for _, variable := range container.Env {
				operators[i].Settings[variable.Name] = variable.Value
			}
		}
		return operators[i]
	}
	for _, d := range deployments.Items {
		if d.Spec.Template.Labels[kube.LabelApp] == RookOperatorApp {
			operator := note(d.Namespace, d.Spec.Template.Spec)
			operator.Deployments = append(operator.Deployments, &d)
		}
	}
	for _, pod := range pods.Items {
		if !kube.PodEnded(&pod) {
			operator := note(pod.Namespace, pod.Spec)
			operator.Pods = append(operator.Pods, &pod)
		}
	}
	for _, operator := range operators {
		settings, found, err := client.SettingsMaps.Live(ctx, operator.Namespace, kube.SettingsName)
		if err != nil {
			return nil, err
		} else if found {
			maps.Copy(operator.Settings, settings.Data)
		}
	}
	return operators, nil
}

// Lookout tells any number of workers whether a namespace is Rook's, and asks the server only every few seconds.
type Lookout struct {
	mu        sync.Mutex
	looked    time.Time
	operators []*Operator
}

// RookRuns reports whether a running Rook watches the namespace.
func (l *Lookout) RookRuns(ctx context.Context, client *kube.Client, namespace string) (bool, error) {
	l.mu.Lock()
	defer l.mu.Unlock() // so that a thousand resources share one look
	if time.Since(l.looked) >= recheck {
		operators, err := findOperators(ctx, client, byName)
		if err != nil {
			return false, err
		}
		l.operators, l.looked = operators, time.Now()
	}
	return slices.ContainsFunc(l.operators, func(o *Operator) bool { return o.Runs() && o.Watches(namespace) }), nil
}
