package teardown

import (
	"context"
	"errors"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdjob"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdkey"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdpod"
)

const canaryApp = "rook-ceph-mon-canary"

func ofCluster(c *pass.Cluster) labels.Set { return labels.Set{kube.LabelCluster: c.Namespace} }

// usesData reports whether an object's pods use the cluster's directories or disks.
func usesData[T metav1.Object](object T) bool {
	app := object.GetLabels()[kube.LabelApp]
	d, _ := kinds.DaemonOfApp(app)
	return d.UsesHostData || app == osdjob.App || app == osdkey.RotationApp
}

// deleteLive deletes the objects that the server lists with these labels, if they are goes.
func deleteLive[T kube.Object](ctx context.Context, c *pass.Cluster, resource *kube.Resource[T], match labels.Set,
	goes func(T) bool) error {
	objects, err := resource.ListLive(ctx, c.Namespace, match)
	for _, object := range objects {
		if err == nil && goes(object) {
			err = resource.Delete(ctx, object)
		}
	}
	return err
}

func stopDaemons(ctx context.Context, c *pass.Cluster, erasing bool) error {
	deployments, err := c.Kube.Deployments.ListLive(ctx, c.Namespace, ofCluster(c))
	for _, deployment := range deployments {
		switch {
		case err != nil || !usesData(deployment):
		case !erasing && osdpod.OnlyRookBuilds(deployment):
			// It could not be made again, so it waits for the cluster's return.
			_, err = c.Kube.Deployments.Patch(ctx, deployment, func(d *appsv1.Deployment) { d.Spec.Replicas = new(int32(0)) })
		default:
			err = c.Kube.Deployments.Delete(ctx, deployment)
		}
	}
	return errors.Join(err,
		deleteLive(ctx, c, c.Kube.Jobs, ofCluster(c), usesData[*batchv1.Job]),
		// A canary idles for ever, and would keep a mon's claim from the Job that is to erase it.
		deleteLive(ctx, c, c.Kube.Pods, ofCluster(c), func(pod *corev1.Pod) bool { return pod.Labels[kube.LabelApp] == canaryApp }),
		deleteLive(ctx, c, c.Kube.Budgets, ofCluster(c), func(*policyv1.PodDisruptionBudget) bool { return true }))
}

// StopCopiedDaemons scales down the Deployments that a restore has brought from the namespace first, whose label they still bear.
// Their pods have the live cluster's keys and paths, and would take a daemon's name or, when it restarts, its store.
func StopCopiedDaemons(ctx context.Context, c *pass.Cluster, first string) error {
	deployments, err := c.Kube.Deployments.List(ctx, c.Namespace, labels.Set{kube.LabelCluster: first})
	for _, deployment := range deployments {
		_, patchErr := c.Kube.Deployments.Patch(ctx, deployment, func(d *appsv1.Deployment) { d.Spec.Replicas = new(int32(0)) })
		err = errors.Join(err, patchErr)
	}
	return err
}

// remainingPods lists the pods that may still hold a directory or a disk.
func remainingPods(ctx context.Context, c *pass.Cluster) ([]*corev1.Pod, error) {
	pods, err := c.Kube.Pods.ListLive(ctx, c.Namespace, ofCluster(c))
	return slices.DeleteFunc(pods, func(pod *corev1.Pod) bool { return !usesData(pod) || kube.PodEnded(pod) }), err
}

// awaitPods does not wait for a node that is down, whose pods Kubernetes would show for ever.
func awaitPods(ctx context.Context, c *pass.Cluster, pods []*corev1.Pod) (pass.Report, error) {
	var names []string
	for _, pod := range pods {
		if pod.Spec.NodeName == "" {
			continue
		}
		node, found, err := c.Kube.Nodes.Get(ctx, "", pod.Spec.NodeName)
		if err != nil {
			return pass.Report{}, err
		}
		if found && kube.NodeReady(node) {
			names = append(names, pod.Name)
		}
	}
	if len(names) > 0 {
		return pass.Waiting(ReasonStopping, "Waiting for the pods %s to stop. The data is kept", pass.Some(names)).RetryIn(recheck), nil
	}
	return pass.Done("The daemons are stopped, and the data is kept"), nil
}
