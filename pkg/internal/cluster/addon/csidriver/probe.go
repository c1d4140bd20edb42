package csidriver

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/task"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/csipod"
)

const (
	probeContainer = "inspect"
	// A pod that failed or never finished is replaced after this long.
	probeLifetime = 15 * time.Minute
)

// inspectImage is done once the record describes the wanted image. Until then the driver's pods stay as they are.
func (d *driver) inspectImage(ctx context.Context) (pass.Report, error) {
	name := d.config.Images.Plugin
	if d.record.Image.Name == name {
		return pass.Report{}, nil
	}
	for _, other := range d.records {
		if other.Image.Name == name {
			d.record.Image = other.Image
			return pass.Report{}, d.saveRecord(ctx)
		}
	}
	pullSecrets, err := d.pullSecrets(ctx)
	if err != nil {
		return pass.Report{}, err
	}
	want := d.probe(pullSecrets[d.kind.controllerAccount()])
	d.probes = append(d.probes, want.Name)
	waiting := pass.Waiting(ReasonStarting, "Running image %s in pod %s/%s to learn its version", name, want.Namespace, want.Name)
	pod, err := d.Kube.Driver.Pods.Ensure(ctx, want)
	if err != nil {
		return waiting, err
	}
	run := &task.Task{Object: pod, Pods: []*corev1.Pod{pod}}
	found, succeeded, err := task.Result[csipod.ImageReport](run, probeContainer)
	left, evicted := probeLifetime-run.Age(), run.Failed() && pod.Status.Reason != ""
	switch why := run.Explain(); {
	case !succeeded && (left <= 0 || evicted || pod.DeletionTimestamp != nil):
		return waiting, d.Kube.Driver.Pods.ForceDelete(ctx, pod)
	case !succeeded && why != "":
		return pass.Blocked(ReasonImageNotRun, "The CSI driver's image, which ROOK_CSI_CEPH_IMAGE names, did not run: %s",
			why).RetryIn(left), nil
	case !succeeded:
		return waiting.RetryIn(left), nil
	case err != nil || !slices.Contains(found.Flags, "drivername"):
		return pass.Blocked(ReasonImageNotRun, "Image %s holds no ceph-csi that corvid can run; correct ROOK_CSI_CEPH_IMAGE", name), nil
	}
	d.record.Image = image{Name: name, ImageReport: found}
	return pass.Report{}, d.saveRecord(ctx)
}

// probe runs where the controller may. Its name changes with all that could keep it from running.
func (d *driver) probe(pullSecrets []corev1.LocalObjectReference) *corev1.Pod {
	const agentVolume = "corvid-agent"
	container := func(name, image string, policy corev1.PullPolicy, command ...string) []corev1.Container {
		return []corev1.Container{{
			Name: name, Image: image, ImagePullPolicy: policy, Command: command, SecurityContext: unprivileged(),
			VolumeMounts: []corev1.VolumeMount{{Name: agentVolume, MountPath: "/corvid"}},
			Resources:    d.config.Controller.Resources[d.kind.plugin()],
		}}
	}
	spec := corev1.PodSpec{
		RestartPolicy: corev1.RestartPolicyNever, AutomountServiceAccountToken: new(false), EnableServiceLinks: new(false),
		ServiceAccountName: d.kind.controllerAccount(), ImagePullSecrets: pullSecrets, HostNetwork: d.settings.EnforceHostNetwork,
		Tolerations: d.config.Controller.Tolerations, Affinity: affinity(d.config.Controller), SecurityContext: daemon.DefaultSeccomp(),
		InitContainers: container(daemon.AgentContainer, d.Operator.Image, d.Operator.PullPolicy,
			daemon.AgentInImage, "agent", "install", daemon.AgentPath),
		Containers: container(probeContainer, d.config.Images.Plugin, d.config.PullPolicy, daemon.AgentPath, "agent", "inspect-csi"),
		Volumes:    []corev1.Volume{{Name: agentVolume, VolumeSource: corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{}}}},
	}
	shared := spec
	shared.ServiceAccountName = ""
	name := fmt.Sprintf("%s-%.8s", kube.DriverProbeApp, kube.Hash(shared))
	pod := &corev1.Pod{ObjectMeta: d.kind.meta(d.record.Namespace, name), Spec: spec}
	pod.Labels[kube.LabelApp], pod.Labels[labelProbeFor] = kube.DriverProbeApp, d.record.Cluster
	return pod
}

// labelProbeFor has the record's cluster, which tells an operator its own pods.
const labelProbeFor = "corvid/cluster"

// dropProbes deletes the pods that no driver waits for.
func (w *world) dropProbes(ctx context.Context) error {
	pods, err := w.Kube.Driver.Pods.List(ctx, "", labels.Set{kube.LabelApp: kube.DriverProbeApp})
	for _, pod := range pods {
		if !slices.Contains(w.probes, pod.Name) && w.watches(pod.Labels[labelProbeFor]) {
			err = errors.Join(err, w.Kube.Driver.Pods.ForceDelete(ctx, pod))
		}
	}
	return err
}
