package csidriver

import (
	"context"
	"errors"
	"fmt"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// relabelPause lets the DaemonSet controller hear of the pods' new label. Else it would start a second plugin beside each.
const relabelPause = 5 * time.Second

// succeed clears the way for our workloads, and stops no node plugin. The predecessor's DaemonSet goes and leaves its pods, which
// get our label. Ours then adopts them, so that Kubernetes keeps to one on each node while update replaces them.
func (d *driver) succeed(ctx context.Context, want *appsv1.DaemonSet) (pass.Report, error) {
	old, namespace, objects := d.record.Predecessor, d.record.Namespace, d.Kube.Driver
	waiting := pass.Waiting(ReasonTakingOver, "Taking the pods of %s over from DaemonSet %s/%s", d.name, namespace, old.DaemonSet)
	set, found, err := objects.DaemonSets.Live(ctx, namespace, old.DaemonSet)
	if err != nil {
		return waiting, err
	}
	if found && set.UID == old.UID {
		if objection, err := d.checkPlacement(ctx, set, want); !objection.IsDone() || err != nil {
			return objection, err
		}
		return waiting.RetryIn(time.Second), d.orphan(ctx, set)
	}
	pods, err := objects.Pods.ListLive(ctx, namespace, old.Selector)
	for _, pod := range pods {
		if metav1.GetControllerOfNoCopy(pod) == nil && pod.Labels[kube.LabelApp] != d.kind.plugin() {
			d.memory.relabelled = time.Time{}
			_, patchErr := objects.Pods.PatchAnyVersion(ctx, pod, func(next *corev1.Pod) { next.Labels[kube.LabelApp] = d.kind.plugin() })
			err = errors.Join(err, patchErr)
		}
	}
	if err != nil {
		return waiting, err
	}
	if d.memory.relabelled.IsZero() {
		d.memory.relabelled = time.Now()
	}
	if left := relabelPause - time.Since(d.memory.relabelled); left > 0 {
		return waiting.RetryIn(left), nil
	}
	for _, name := range old.Controllers {
		err = errors.Join(err, deleteTheirs(ctx, objects.Deployments, namespace, name))
	}
	for _, name := range old.Helpers {
		err = errors.Join(err, deleteTheirs(ctx, objects.DaemonSets, namespace, name))
	}
	return pass.Report{}, err
}

func (d *driver) orphan(ctx context.Context, set *appsv1.DaemonSet) error {
	if set.DeletionTimestamp != nil {
		return nil
	}
	err := d.Kube.Core.AppsV1().DaemonSets(set.Namespace).Delete(ctx, set.Name, metav1.DeleteOptions{
		Preconditions: metav1.NewUIDPreconditions(string(set.UID)), PropagationPolicy: new(metav1.DeletePropagationOrphan),
	})
	if err != nil {
		return fmt.Errorf("delete DaemonSet %s and keep its pods: %w", set.Name, err)
	}
	return nil
}

func deleteTheirs[T kube.Object](ctx context.Context, resource *kube.Resource[T], namespace, name string) error {
	obj, found, err := resource.Live(ctx, namespace, name)
	if !found || obj.GetLabels()[kube.LabelDriver] != "" {
		return err
	}
	return resource.Delete(ctx, obj)
}
