package manager

import (
	"context"
	"errors"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/pkg/internal/cluster"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/nodedaemon"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

const (
	nodeWorkers = 2
	// surveyGap lets a burst of passes over a cluster share one look at all its nodes.
	surveyGap = 2 * time.Second
)

// nodeKey is one node of one cluster. With no node, it stands for all of the cluster's.
type nodeKey struct{ Namespace, Node string }

// wireMgr feeds the node queue, which drives the node daemons.
func (m *Manager) wireMgr() {
	var nodes *queue[nodeKey]
	nodes = addQueue(m, "node", nodeWorkers, func(ctx context.Context, key nodeKey) (again time.Duration, err error) {
		err = m.withCluster(key.Namespace, func(c *pass.Cluster) (err error) {
			if key.Node != "" {
				again, err = nodedaemon.SyncNode(ctx, c, key.Node)
				return err
			}
			names, err := nodedaemon.Nodes(ctx, c)
			for _, name := range names {
				nodes.Add(nodeKey{key.Namespace, name})
			}
			return err
		})
		if errors.Is(err, cluster.ErrNotRunning) {
			return 0, nil
		}
		return again, err
	})
	// A pass follows each change of the spec, the settings, the keys and the Nodes.
	m.clusterHooks = append(m.clusterHooks, func(namespace string) { nodes.AddAfter(nodeKey{Namespace: namespace}, surveyGap) })
	m.kube.Pods.OnChange(func(before, after *corev1.Pod) {
		if pod := kube.Either(before, after); nodedaemon.Draws(before) != nodedaemon.Draws(after) {
			nodes.soon(nodeKey{pod.Namespace, kube.LabelValue(pod.Spec.NodeName)})
		}
	})
	m.kube.Deployments.OnChange(func(before, after *appsv1.Deployment) {
		if after == nil && nodedaemon.NodeOf(before) != "" {
			nodes.soon(nodeKey{before.Namespace, nodedaemon.NodeOf(before)})
		}
	})
}
