package manager

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/pkg/internal/cluster"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/nodedaemon"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/kube/naming"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

const nodeWorkers = 2

// nodeKey is one node of one cluster. With no node, it stands for all of the cluster's.
type nodeKey struct{ Namespace, Node string }

// survey is what a cluster's nodes had in common when they were last all enqueued.
type survey = nodedaemon.Common

// wireNodeDaemons feeds the node queue. An event that concerns one node enqueues that node alone.
func (m *Manager) wireNodeDaemons() {
	var nodes *queue[nodeKey]
	nodes = addQueue(m, "node", nodeWorkers, func(ctx context.Context, key nodeKey) (again time.Duration, err error) {
		mc := m.managed(key.Namespace)
		if mc == nil {
			return 0, nil
		}
		err = mc.runner.With(func(c *pass.Cluster) (err error) {
			if key.Node == "" {
				return mc.surveyNodes(ctx, c, nodes)
			}
			again, err = mc.runner.NodeDaemons.SyncNode(ctx, c, key.Node)
			return err
		})
		if errors.Is(err, cluster.ErrNotRunning) {
			mc.surveyed.Store(nil) // so that the work which is dropped here is made up for
			return 0, nil
		}
		if mc.runner.NodeDaemons.Failures.Note(key.Node, err) {
			m.laneQueue.Add(laneKey{key.Namespace, cluster.LaneConfig})
		}
		return again, err
	})
	m.clusterHooks = append(m.clusterHooks, func(namespace string) { nodes.soon(nodeKey{Namespace: namespace}) })
	m.kube.Nodes.OnChange(func(before, after *corev1.Node) {
		if before == nil || after == nil || !maps.Equal(before.Labels, after.Labels) {
			for _, namespace := range m.namespaces() {
				nodes.soon(nodeKey{namespace, naming.LabelValue(kube.Either(before, after).Name)})
			}
		}
	})
	m.kube.Pods.OnChange(func(before, after *corev1.Pod) {
		if pod := kube.Either(before, after); nodedaemon.NeedsNodeDaemons(before) != nodedaemon.NeedsNodeDaemons(after) {
			nodes.soon(nodeKey{pod.Namespace, naming.LabelValue(pod.Spec.NodeName)})
		}
	})
	m.kube.Deployments.OnChange(func(before, after *appsv1.Deployment) {
		d := kube.Either(before, after)
		if nodedaemon.NodeOf(d) == "" {
			return
		}
		nodes.soon(nodeKey{d.Namespace, nodedaemon.NodeOf(d)})
		if mc := m.managed(d.Namespace); mc != nil && after == nil {
			mc.surveyed.Store(nil) // a node that has taken over its hostname may have counted on it
		}
	})
}

func (mc *managedCluster) surveyNodes(ctx context.Context, c *pass.Cluster, nodes *queue[nodeKey]) error {
	last := mc.surveyed.Load()
	common := *cmp.Or(last, &survey{})
	if expired, err := common.Renew(ctx, c); err != nil || !expired {
		mc.surveyed.CompareAndSwap(last, &common)
		return err
	}
	names, err := nodedaemon.Nodes(ctx, c)
	if err != nil {
		return err
	}
	mc.surveyed.Store(&common)
	for _, name := range names {
		nodes.Add(nodeKey{c.Namespace, name})
	}
	return nil
}
