package rollout

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/rollout/fit"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// ableToReturn leaves out daemons pinned to a node that would take no new pod, and says why it left out the first.
func (g *gate) ableToReturn(ctx context.Context, due []target) (able []target, why string, err error) {
	byHost, err := g.c.NodesByHostname(ctx)
	if err != nil {
		return nil, "", err
	}
	return unopposed(due, func(t target) (string, error) {
		if node, pinned := byHost[t.have.Spec.Template.Spec.NodeSelector[g.c.Settings.HostnameLabel]]; pinned {
			if barrier := fit.Barrier(node, t.tolerations()); barrier != "" {
				return fmt.Sprintf("%s could not start again, since %s", t, barrier), nil
			}
		}
		return "", nil
	})
}

func (t target) tolerations() []corev1.Toleration {
	if t.ImageOnly {
		return t.have.Spec.Template.Spec.Tolerations
	}
	return t.Inputs.Placement.Tolerations
}

// unnoticedStop tells of a mon or an OSD, other than id, that Ceph still counts although its pod has just gone.
func unnoticedStop(ctx context.Context, c *pass.Cluster, now cephMaps, kind daemon.Kind, id string) (string, error) {
	app := labels.Set{kube.LabelApp: kind.App()}
	pods, err := c.Kube.Pods.ListLive(ctx, c.Namespace, app)
	if err != nil {
		return "", err
	}
	fine := map[string]bool{id: true}
	for _, pod := range pods {
		if pod.DeletionTimestamp == nil && pod.Status.Phase == corev1.PodRunning {
			fine[pod.Labels[daemon.LabelID]] = true
		}
	}
	deployments, err := c.Kube.Deployments.List(ctx, c.Namespace, app)
	for _, deployment := range deployments {
		if t := named(kind, deployment.Labels[daemon.LabelID]); !fine[t.ID] && now.incarnation(t) != 0 {
			return fmt.Sprintf("the pod of %s has gone, and Ceph has yet to notice", t), nil
		}
	}
	return "", err
}
