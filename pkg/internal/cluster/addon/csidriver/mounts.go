package csidriver

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/go-logr/logr"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/util/version"
	scheduling "k8s.io/component-helpers/scheduling/corev1"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/settings"
)

const (
	// mountPatience is how long a pod that has not started is taken to be mounting. After that the old plugin may be what stops it.
	mountPatience = 2 * time.Minute
	// A node that had mounts is asked again after this long, or when its attachments change.
	mountsLifetime = 3 * time.Minute
)

// mounted returns the volumes that may be mounted on a node, of those that keep picks. An empty answer is always fresh from the server.
func (d *driver) mounted(ctx context.Context, node, purpose string,
	keep func(*corev1.PersistentVolume) bool) ([]*corev1.PersistentVolume, error) {
	var attached []string
	for _, a := range d.attachments[d.name] {
		if name := a.Spec.Source.PersistentVolumeName; a.Spec.NodeName == node && name != nil {
			attached = append(attached, *name)
		}
	}
	key := purpose + "/" + node
	if d.memory.mounts[key] == nil {
		d.memory.mounts[key] = &memo[[]*corev1.PersistentVolume]{}
	}
	volumes, err := d.memory.mounts[key].get(d.world, fmt.Sprint(attached), mountsLifetime, func() ([]*corev1.PersistentVolume, error) {
		candidates := slices.DeleteFunc(slices.Clone(d.volumes[d.name]), func(v *corev1.PersistentVolume) bool { return !keep(v) })
		if len(candidates) == 0 {
			return nil, nil
		}
		pods, err := d.Kube.Core.CoreV1().Pods("").List(ctx,
			metav1.ListOptions{FieldSelector: fields.OneTermEqualSelector("spec.nodeName", node).String()})
		if err != nil {
			return nil, fmt.Errorf("list the pods of node %s: %w", node, err)
		}
		return mountedBy(pods.Items, attached, candidates, time.Now()), nil
	})
	if len(volumes) == 0 {
		delete(d.memory.mounts, key)
	}
	return volumes, err
}

// mountedBy picks the volumes that a node's pods use, and those that are attached with no pod, and so still being unmounted.
func mountedBy(pods []corev1.Pod, attached []string, volumes []*corev1.PersistentVolume, now time.Time) []*corev1.PersistentVolume {
	var mounted []*corev1.PersistentVolume
	// uses is false for a claim whose pods are all stuck before their start.
	uses := map[[2]string]bool{}
	for _, pod := range pods {
		if kube.PodEnded(&pod) {
			continue
		}
		holds := pod.Status.Phase != corev1.PodPending || now.Sub(pod.CreationTimestamp.Time) < mountPatience || hasSandbox(pod)
		for _, volume := range pod.Spec.Volumes {
			claim := [2]string{pod.Namespace, pod.Name + "-" + volume.Name}
			if volume.PersistentVolumeClaim != nil {
				claim[1] = volume.PersistentVolumeClaim.ClaimName
			} else if volume.Ephemeral == nil {
				continue
			}
			uses[claim] = uses[claim] || holds
		}
	}
	for _, volume := range volumes {
		var holds, named bool
		if claim := volume.Spec.ClaimRef; claim != nil {
			holds, named = uses[[2]string{claim.Namespace, claim.Name}]
		}
		if holds || !named && slices.Contains(attached, volume.Name) {
			mounted = append(mounted, volume)
		}
	}
	return mounted
}

// A kubelet makes a pod's sandbox once its volumes are mounted.
func hasSandbox(pod corev1.Pod) bool {
	return pod.Status.PodIP != "" && !pod.Spec.HostNetwork || slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool {
		return c.Type == corev1.PodReadyToStartContainers && c.Status == corev1.ConditionTrue
	})
}

// fragileMounts returns the volumes that would stop working if a node plugin's pod went.
func (d *driver) fragileMounts(ctx context.Context, pod *corev1.Pod) ([]*corev1.PersistentVolume, error) {
	if pod.Spec.NodeName == "" || pod.Spec.HostNetwork && !d.pluginRuns(pod) {
		return nil, nil // ceph-fuse and rbd-nbd have ended with it
	}
	all := !pod.Spec.HostNetwork && !d.record.Legacy.Holders || d.fallsBackToFUSE(pod.Spec.NodeName)
	return d.mounted(ctx, pod.Spec.NodeName, "restart", func(v *corev1.PersistentVolume) bool {
		return all || d.kind.servedInPod(v.Spec.CSI.VolumeAttributes)
	})
}

// pluginRuns takes a pod whose containers have other names for a running one.
func (d *driver) pluginRuns(pod *corev1.Pod) bool {
	status, found := d.pluginStatus(pod)
	return status.State.Running != nil || !found && len(pod.Status.ContainerStatuses) > 0
}

// fallsBackToFUSE reports whether a node's kernel is too old for CephFS's quotas. Its plugin may have been told to mind that.
func (d *driver) fallsBackToFUSE(node string) bool {
	kernel, err := version.ParseGeneric(d.nodes[node].Status.NodeInfo.KernelVersion)
	return d.kind.name == settings.CephFS && err == nil && kernel.LessThan(version.MajorMinor(4, 17))
}

// checkPlacement objects to a template for which Kubernetes would take the plugin off a node that has volumes.
func (d *driver) checkPlacement(ctx context.Context, have, want *appsv1.DaemonSet) (pass.Report, error) {
	before, after := staysOn(have), staysOn(want)
	var losing []string
	for _, name := range slices.Sorted(maps.Keys(d.nodes)) {
		if !before(d.nodes[name]) || after(d.nodes[name]) {
			continue
		}
		volumes, err := d.mounted(ctx, name, "placement", func(*corev1.PersistentVolume) bool { return true })
		if err != nil {
			return pass.Report{}, err
		}
		if len(volumes) > 0 {
			losing = append(losing, name)
		}
	}
	if len(losing) == 0 {
		return pass.Report{}, nil
	}
	return pass.Blocked(ReasonSettingHeld, "The node plugins of %s keep their settings, because the new node affinity or tolerations "+
		"would take the plugin off nodes with mounted volumes: %s; drain those nodes, or correct the settings",
		d.name, pass.Some(losing)), nil
}

// staysOn tells the nodes on which a DaemonSet's pod is left to run, whatever its update strategy.
func staysOn(set *appsv1.DaemonSet) func(*corev1.Node) bool {
	pod := &corev1.Pod{Spec: set.Spec.Template.Spec}
	required := nodeaffinity.GetRequiredNodeAffinity(pod)
	evicts := func(taint *corev1.Taint) bool {
		return taint.Effect == corev1.TaintEffectNoExecute &&
			taint.Key != corev1.TaintNodeNotReady && taint.Key != corev1.TaintNodeUnreachable
	}
	return func(node *corev1.Node) bool {
		matches, _ := required.Match(node)
		_, evicted := scheduling.FindMatchingUntoleratedTaint(logr.Discard(), node.Spec.Taints, pod.Spec.Tolerations, evicts, true)
		return matches && !evicted
	}
}

func isTrue(text string) bool {
	value, err := strconv.ParseBool(text)
	return err == nil && value
}
