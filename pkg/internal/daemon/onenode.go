package daemon

import (
	"context"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// OnOneNode reports whether all daemons of a kind are bound to the same node. Draining that node stops them
// whatever the order, so a budget that waits for them would only block the drain for ever. It does not ask
// Ceph, which may be down by then.
func OnOneNode(ctx context.Context, c *pass.Cluster, kind Kind) (bool, error) {
	nodes, err := c.Kube.Nodes.List(ctx, "", nil)
	if err != nil || len(nodes) == 1 {
		return err == nil, err
	}
	deployments, err := c.Kube.Deployments.List(ctx, c.Namespace, labels.Set{kube.LabelApp: kind.App()})
	if err != nil {
		return false, err
	}
	only := ""
	for _, deployment := range deployments {
		host := deployment.Spec.Template.Spec.NodeSelector[c.Settings.HostnameLabel]
		if host == "" || only != "" && host != only {
			return false, nil
		}
		only = host
	}
	return only != "", nil
}
