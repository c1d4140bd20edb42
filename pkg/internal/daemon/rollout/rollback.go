package rollout

import (
	"context"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/rollout/fit"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// rollBackAfter outlasts a slow stop and a hiccup of the registry, and ends well before Ceph moves an OSD's data.
const rollBackAfter = 2 * time.Minute

// attempt changes when another try could end differently.
func (t target) attempt(c *pass.Cluster) string {
	return kube.Hash([]string{inputsHash(t.Daemon), t.have.Annotations[AnnotationRestart], c.Operator.Image})
}

func (t target) wasRolledBack() bool { return t.rolledBack != nil }

func (g *gate) halted(t target) pass.Report {
	return pass.Blocked(ReasonRolledBack, "%s; %s went back to its last working pod, since the new one never ran: %s. "+
		"No daemon is stopped until you correct the spec, or try again with corvid restart %[2]s",
		g.progress(t.Kind, 0), t, t.rolledBack.Cause)
}

// rollBack gives a daemon its last working pod again if the new one is stuck and has never run. It reports whether it wrote.
func (g *gate) rollBack(ctx context.Context, t target) (bool, error) {
	if t.stopped == nil || t.stopped.Working == nil || t.due || skipsFit(g.c) {
		return false, nil
	}
	ran, err := g.hasRun(ctx, t)
	working := t.stopped.Working
	switch {
	case err != nil:
		return false, err
	case ran && working.Template.Spec.Containers[0].Image != cephImage(t.have):
		// A newer Ceph may have converted the store, and a later pod would not show that it ran.
		return true, g.forgetWorkingPod(ctx, t)
	case ran || time.Since(t.stopped.Since) < rollBackAfter:
		return false, nil
	}
	cause, err := daemon.WhyNotRunning(ctx, g.c, t.have)
	if cause == "" || err != nil {
		return false, err
	}
	// If the old pod could not start either, as on a node that was cordoned since, the new one is not to blame.
	if why, err := fit.New(g.c).Obstacle(ctx, fit.Change{Have: t.have, Next: &working.Template}); why != "" || err != nil {
		return false, err
	}
	next := t.have.DeepCopy()
	next.Spec.Template = *working.Template.DeepCopy()
	metav1.SetMetaDataAnnotation(&next.Spec.Template.ObjectMeta, annotationBatch, t.stopped.Batch)
	next.Annotations[annotationInputs], next.Labels[daemon.LabelCephVersion] = working.Inputs, working.CephVersion
	if err := writeNote(next, annotationRolledBack, &rolledBack{Attempt: t.attempt(g.c), Cause: cause}); err != nil {
		return false, err
	}
	g.c.Log.WithField("deployment", t.Name).Warn("Going back to a daemon's last working pod")
	return true, g.update(ctx, next)
}

func (g *gate) forgetWorkingPod(ctx context.Context, t target) error {
	next, still := t.have.DeepCopy(), *t.stopped
	still.Working = nil
	if err := writeNote(next, annotationStopped, &still); err != nil {
		return err
	}
	return g.refresh(g.c.Kube.Deployments.PatchAnyVersion(ctx, t.have, func(d *appsv1.Deployment) { d.Annotations = next.Annotations }))
}

// hasRun reports whether anything of Ceph's has started from the Deployment's present template.
func (g *gate) hasRun(ctx context.Context, t target) (bool, error) {
	pods, err := g.c.Kube.Pods.List(ctx, g.c.Namespace, t.have.Spec.Selector.MatchLabels)
	present := slices.DeleteFunc(slices.Clone(pods), func(pod *corev1.Pod) bool {
		return pod.Annotations[annotationBatch] != t.stopped.Batch || pod.DeletionTimestamp != nil
	})
	if slices.ContainsFunc(present, t.startedIn) || err != nil {
		return err == nil, err
	}
	// The pod that ran may have gone while the operator was down. The controller's verdict on the last
	// template lingers until it has made a pod from this one.
	return len(present) > 0 && time.Since(t.stopped.Since) >= rollBackAfter &&
		slices.ContainsFunc(t.have.Status.Conditions, func(c appsv1.DeploymentCondition) bool {
			return c.Type == appsv1.DeploymentProgressing && c.Reason == "NewReplicaSetAvailable"
		}), nil
}

// startedIn passes over the containers that admission has added, such as a service mesh's.
func (t target) startedIn(pod *corev1.Pod) bool {
	own := slices.Concat(t.have.Spec.Template.Spec.InitContainers, t.have.Spec.Template.Spec.Containers)
	statuses := slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses)
	return slices.ContainsFunc(statuses, func(s corev1.ContainerStatus) bool {
		return s.Name != daemon.AgentContainer && slices.ContainsFunc(own, func(c corev1.Container) bool { return c.Name == s.Name }) &&
			(s.State.Running != nil || s.State.Terminated != nil || s.LastTerminationState.Terminated != nil)
	})
}
