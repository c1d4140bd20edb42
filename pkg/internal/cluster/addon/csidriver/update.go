package csidriver

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/sirupsen/logrus"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

const (
	// annotationRestart is set by `kubectl rollout restart`.
	annotationRestart = "kubectl.kubernetes.io/restartedAt"
	// proving is how long a new plugin must have run before the next one is restarted.
	proving = 10 * time.Second
)

// outdated reports whether the admin has asked for something that the pod lacks.
func outdated(pod *corev1.Pod, set *appsv1.DaemonSet, keepRooks bool) bool {
	return slices.ContainsFunc([]string{annotationInputs, annotationRestart}, func(key string) bool {
		if key == annotationInputs && keepRooks && pod.Annotations[key] == "" {
			return false
		}
		want := set.Spec.Template.Annotations[key]
		return want != "" && pod.Annotations[key] != want
	})
}

// update restarts outdated node plugins, a few at a time, and halts at one that does not come back.
func (d *driver) update(ctx context.Context, set *appsv1.DaemonSet, pods []*corev1.Pod) (pass.Report, error) {
	due, awaited := d.sortOut(set, pods)
	switch {
	case len(due) == 0:
		return pass.Report{}, nil
	case d.config.OnDelete || kube.Paused(set):
		return pass.Report{}.Warn(ReasonUpdateHeld, "The plugins of %s have older settings on nodes %s, and corvid is told "+
			"to restart none; drain each node, and delete its pod of DaemonSet %s/%s",
			d.name, pass.Some(nodesOf(due)), set.Namespace, set.Name), nil
	case set.Status.ObservedGeneration < set.Generation:
		// Until then, a deleted pod might come back as it was.
		return pass.Waiting(ReasonUpdating, "Updating the node plugins of %s", d.name), nil
	}
	limit, _ := intstr.GetScaledValueFromIntOrPercent(&d.config.MaxUnavailable, len(pods), true)
	room := limit - len(awaited) - max(0, int(set.Status.DesiredNumberScheduled)-len(pods))
	var held []string
	var example *corev1.PersistentVolume
	waiting := false
	for _, pod := range due {
		// A plugin that is down serves nobody, so its restart costs nothing.
		up := d.pluginRuns(pod) && d.registered[d.name][pod.Spec.NodeName]
		if up && room <= 0 {
			waiting = true
			continue
		}
		fragile, err := d.fragileMounts(ctx, pod)
		if err != nil {
			return pass.Report{}, err
		}
		if len(fragile) > 0 {
			if held = append(held, pod.Spec.NodeName); example == nil {
				example = fragile[0]
			}
			continue
		}
		logrus.WithField("node", pod.Spec.NodeName).Infof("Restarting the node plugin of %s", d.name)
		if err := d.Kube.Driver.Pods.Delete(ctx, pod); err != nil {
			return pass.Report{}, err
		}
		room, waiting = room-1, true
	}
	return d.describeUpdate(waiting, awaited, held, example), nil
}

// sortOut returns the pods that are due a restart, and those that have had one and are not back yet. Dead nodes are passed over.
func (d *driver) sortOut(set *appsv1.DaemonSet, pods []*corev1.Pod) (due, awaited []*corev1.Pod) {
	keepRooks := d.keepsRooksPlugins()
	for _, pod := range pods {
		status, _ := d.pluginStatus(pod)
		switch {
		case pod.Spec.NodeName != "" && !d.nodeReady(pod.Spec.NodeName):
		case pod.DeletionTimestamp != nil:
			awaited = append(awaited, pod)
		case outdated(pod, set, keepRooks):
			due = append(due, pod)
		case d.lacksRBD(pod):
		case !d.serves(pod) || status.State.Running != nil && time.Since(status.State.Running.StartedAt.Time) < proving:
			awaited = append(awaited, pod)
		}
	}
	return due, awaited
}

func (d *driver) describeUpdate(waiting bool, awaited []*corev1.Pod, held []string, example *corev1.PersistentVolume) (report pass.Report) {
	if waiting {
		report = pass.Waiting(ReasonUpdating, "Updating the node plugins of %s", d.name).RetryIn(proving / 2)
		for _, pod := range awaited {
			if pod.DeletionTimestamp == nil && !d.serves(pod) && time.Since(pod.CreationTimestamp.Time) > startPatience {
				report = pass.Blocked(ReasonUpdating, "The update of the node plugins of %s has halted, since pod %s does not work; "+
					"see kubectl -n %s describe pod %[2]s, and correct the settings", d.name, pod.Name, pod.Namespace)
			}
		}
	}
	if len(held) == 0 {
		return report
	}
	user := "volume " + example.Name
	if claim := example.Spec.ClaimRef; claim != nil {
		user = fmt.Sprintf("claim %s/%s", claim.Namespace, claim.Name)
	}
	return report.Warn(ReasonUpdateHeld, "The plugins of %s keep their older settings on nodes %s, since a restart would cut off mounts "+
		"that they serve (FUSE or NBD), such as that of %s; each is updated once it has none, so drain them when it suits",
		d.name, pass.Some(slices.Sorted(slices.Values(held))), user)
}

func nodesOf(pods []*corev1.Pod) (nodes []string) {
	for _, pod := range pods {
		nodes = append(nodes, pod.Spec.NodeName)
	}
	slices.Sort(nodes)
	return nodes
}
