package mgr

import (
	"context"
	"errors"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/mgrrole"
)

// promotionGrace is the sidecar's time to claim the role. It knows sooner than the mons when its
// mgr has died, so promoting at once would only start a quarrel.
const promotionGrace = 5 * time.Second

// unlabelledActive remembers since when the active mgr's pod has lacked its label.
type unlabelledActive struct {
	pod   string
	since time.Time
}

// syncRoles corrects the labels that sidecars have not. It returns when to look again, or 0.
func (o *Orchestrator) syncRoles(ctx context.Context, c *pass.Cluster) (time.Duration, error) {
	pods, err := c.Kube.Pods.List(ctx, c.Namespace, peers(c.Namespace))
	if err != nil {
		return 0, err
	}
	demote, promote := mislabelled(pods, c.View.Mgr)
	wait := o.unlabelledActive.wait(promote)
	if len(demote) == 0 && (promote == nil || wait > 0) {
		return wait, nil
	}
	// A sidecar sees a failover before the watcher does.
	mgrs, err := c.Ceph.MgrMap(ctx)
	if err != nil {
		return 0, err
	}
	demote, still := mislabelled(pods, mgrs)
	var errs []error
	for _, pod := range demote {
		errs = append(errs, label(ctx, c, pod, mgrrole.Reading{Epoch: uint64(mgrs.Epoch)}))
	}
	if still != nil && still == promote && wait == 0 {
		o.unlabelledActive = unlabelledActive{}
		errs = append(errs, label(ctx, c, still, mgrrole.Reading{Active: true, Epoch: uint64(mgrs.Epoch)}))
	}
	return wait, errors.Join(errs...)
}

func (u *unlabelledActive) wait(pod *corev1.Pod) time.Duration {
	if pod == nil {
		*u = unlabelledActive{}
		return 0
	}
	if u.pod != pod.Name {
		*u = unlabelledActive{pod: pod.Name, since: time.Now()}
	}
	return max(promotionGrace-time.Since(u.since), 0)
}

func label(ctx context.Context, c *pass.Cluster, pod *corev1.Pod, reading mgrrole.Reading) error {
	c.Log.WithField("pod", pod.Name).Infof("Labelling a mgr as %s", reading.Role())
	if _, err := c.Kube.Pods.Patch(ctx, pod, reading.Apply); !apierrors.IsNotFound(err) {
		return err
	}
	return nil
}

// mislabelled returns the pods that should be labelled standby and are not, and the active one if it lacks its label.
func mislabelled(pods []*corev1.Pod, mgrs ceph.MgrMap) (demote []*corev1.Pod, promote *corev1.Pod) {
	active := activePod(pods, mgrs)
	for _, pod := range pods {
		switch {
		case (mgrrole.Reading{Active: pod == active}).Matches(pod):
		case pod == active:
			promote = pod
		default:
			demote = append(demote, pod)
		}
	}
	return demote, promote
}

// activePod picks among the pods of the active mgr: one that is lost with its node lingers beside its successor.
func activePod(pods []*corev1.Pod, mgrs ceph.MgrMap) *corev1.Pod {
	var named *corev1.Pod
	for _, pod := range pods {
		if mgrs.Active == "" || pod.Labels[daemon.LabelID] != mgrs.Active || pod.Status.Phase == corev1.PodFailed {
			continue
		}
		if ip := mgrs.ActiveIP; ip != "" && (pod.Status.PodIP == ip || slices.Contains(pod.Status.PodIPs, corev1.PodIP{IP: ip})) {
			return pod
		}
		// With Multus or a second host network, Ceph knows the mgr by an address that Kubernetes does not.
		if pod.DeletionTimestamp == nil && pod.Spec.NodeName != "" {
			named = pod
		}
	}
	return named
}
