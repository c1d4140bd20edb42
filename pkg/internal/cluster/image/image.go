// Package image learns what a Ceph image holds by running it, and decides whether the cluster may use it.
package image

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/task"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/kube/naming"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/cephpod"
)

const (
	// PodName is the pod that runs an image, and its label app.
	PodName = "rook-ceph-detect-version"

	container        = "inspect"
	annotationInputs = "corvid/inputs"
	// A pod that failed or never finished is replaced after this long.
	podLifetime = 15 * time.Minute
)

const (
	// ReasonInspectingImage means that a pod is running the image to learn its Ceph version.
	ReasonInspectingImage pass.Reason = "InspectingImage"
	// ReasonImagePullFailed means that the image cannot be pulled.
	ReasonImagePullFailed pass.Reason = "ImagePullFailed"
	// ReasonImageNotRun means that the pod that inspects the image fits no node, or failed.
	ReasonImageNotRun pass.Reason = "ImageNotRun"
	// ReasonImageRefused means that the image's Ceph version cannot run this cluster.
	ReasonImageRefused pass.Reason = "ImageRefused"
	// ReasonImageRollback warns that the image is an earlier patch than daemons are running.
	ReasonImageRollback pass.Reason = "ImageRollback"
	// ReasonUnsupportedVersion warns that allowUnsupported has let an untested Ceph release in.
	ReasonUnsupportedVersion pass.Reason = "UnsupportedVersion"
)

// Inspect runs the spec's image. The result is known once the report is done.
func Inspect(ctx context.Context, c *pass.Cluster) (pass.Image, pass.Report, error) {
	name, want := c.Spec.CephVersion.Image, inspector(c)
	waiting := pass.Waiting(ReasonInspectingImage, "Running image %s in pod %s to learn its Ceph version", name, PodName)
	run, err := task.StartPod(ctx, c, want)
	if err != nil {
		return pass.Image{}, waiting, err
	}
	found, succeeded, err := task.Result[cephpod.ImageReport](run, container)
	pod, left := run.Pods[0], podLifetime-run.Age()
	evicted := pod.DeletionTimestamp != nil || run.Failed() && pod.Status.Reason != ""
	switch {
	case run.Outdated(want, annotationInputs) || !succeeded && (left <= 0 || evicted):
		return pass.Image{}, waiting, run.Discard(ctx)
	case !succeeded:
		return pass.Image{}, pass.Worst(waiting, explain(pod, name)).RetryIn(left), nil
	case err != nil:
		return pass.Image{}, pass.Blocked(ReasonImageNotRun,
			"Pod %s gave no readable report (%v); delete it to run it again", PodName, err), nil
	}
	version, err := ceph.ParseVersion(found.Version)
	if err != nil {
		return pass.Image{}, pass.Blocked(ReasonImageRefused, "Image %s: %v; name a Ceph release in spec.cephVersion.image", name, err), nil
	}
	return pass.Image{Name: name, Version: version, UID: found.UID, GID: found.GID, HasExporter: found.HasExporter}, pass.Done(""), nil
}

// Forget removes the inspecting pod, once its findings are stored or no longer wanted.
func Forget(ctx context.Context, c *pass.Cluster) error {
	pod, found, err := c.Kube.Pods.Get(ctx, c.Namespace, PodName)
	if !found {
		return err
	}
	return c.Kube.Pods.ForceDelete(ctx, pod)
}

// It runs where a mon may, but neither repels mons nor takes their resources.
func inspector(c *pass.Cluster) *corev1.Pod {
	in, mons := daemon.InputsFor(c, "cmdreporter"), daemon.InputsFor(c, string(daemon.Mon)).Placement
	in.Placement.NodeAffinity, in.Placement.Tolerations = mons.NodeAffinity, mons.Tolerations
	in.Placement.PodAffinity, in.Placement.PodAntiAffinity, in.Placement.TopologySpreadConstraints = nil, nil, nil
	in.Resources = c.Spec.Resources["cmd-reporter"]
	pod := daemon.Task(c, PodName, container, in)
	pod.Agent("inspect-image")
	pod.Annotations[annotationInputs] = naming.HashText(in.Hash() + c.Operator.Image + kube.Hash(c.AccountPullSecrets))
	return pod.Bare(PodName)
}

func explain(pod *corev1.Pod, name string) pass.Report {
	trouble, found := kube.PodTrouble(pod)
	switch {
	case !found:
		return pass.Done("")
	case trouble.ImagePull():
		fix := "correct spec.cephVersion.image"
		if trouble.Container == daemon.AgentContainer {
			name, fix = trouble.Image, "it is the operator's own, and every Ceph pod copies the agent from it"
		}
		return pass.Blocked(ReasonImagePullFailed, "Image %s cannot be pulled (%s); %s, or put its pull secret in namespace %s",
			name, trouble, fix, pod.Namespace)
	case trouble.Unschedulable():
		return pass.Blocked(ReasonImageNotRun, "Pod %s, which runs under the mon placement, fits no node (%s); "+
			"correct spec.placement, or add a node",
			pod.Name, trouble.Message)
	default:
		return pass.Blocked(ReasonImageNotRun, "Image %s did not run (%s); correct spec.cephVersion.image", name, trouble.Message)
	}
}
