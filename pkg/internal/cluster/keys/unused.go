package keys

import (
	"context"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/rollout"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

// unusedAfter is far longer than a daemon takes to start and the mons to notice its key.
const unusedAfter = 3 * time.Minute

// restartUnused asks the gate, once for each key, to restart a daemon that it takes to have its new key, and that does not use it.
// A pod reads the Secret when it starts, and may have met an older version than the one that the gate saw.
func (r *round) restartUnused(ctx context.Context, keyring keyringSecret) error {
	have, request := keyring.deployment, "key-"+daemon.KeyID(keyring.user.Key)
	if kube.Paused(have) || rollout.Awaited(have) || have.Annotations[rollout.AnnotationRestart] == request {
		return nil
	}
	daemons, err := r.daemons()
	if wanted, gated := daemons[have.Name]; err != nil || !gated || !rollout.Current(wanted, have) {
		return err
	}
	pods, err := r.Kube.Pods.List(ctx, r.Namespace, have.Spec.Selector.MatchLabels)
	if err != nil || !slices.ContainsFunc(pods, daemon.MainRuns) || slices.ContainsFunc(pods, changedLately) {
		return err
	}
	r.Log.WithField("deployment", have.Name).Info("Asking for the restart of a daemon that does not use its new key")
	_, err = r.Kube.Deployments.Patch(ctx, have, func(next *appsv1.Deployment) {
		metav1.SetMetaDataAnnotation(&next.ObjectMeta, rollout.AnnotationRestart, request)
	})
	return err
}

func (k rotator) daemonsByName(ctx context.Context) (map[string]daemon.Daemon, error) {
	daemons, err := k.gated.Daemons(ctx, k.Cluster)
	byName := make(map[string]daemon.Daemon, len(daemons))
	for _, d := range daemons {
		byName[d.Name] = d
	}
	return byName, err
}

func changedLately(pod *corev1.Pod) bool {
	return pod.DeletionTimestamp != nil || slices.ContainsFunc(pod.Status.ContainerStatuses, func(s corev1.ContainerStatus) bool {
		return s.State.Running != nil && time.Since(s.State.Running.StartedAt.Time) < unusedAfter
	})
}
