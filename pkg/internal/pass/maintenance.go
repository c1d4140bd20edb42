package pass

import (
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
)

// MaintenanceAnnotation, on a CephCluster, names the node that is in maintenance or is to be.
const MaintenanceAnnotation = "corvid/maintenance"

// ExplainCordon says since when and why a node takes no pods, and how to end that. It is "" for nil, or a node that is not cordoned.
func (c *Cluster) ExplainCordon(node *corev1.Node) string {
	if node == nil || !node.Spec.Unschedulable {
		return ""
	}
	since := ""
	for _, taint := range node.Spec.Taints {
		if taint.Key == corev1.TaintNodeUnschedulable && taint.TimeAdded != nil {
			since = " since " + taint.TimeAdded.UTC().Format(time.RFC3339)
		}
	}
	if c.Object.Annotations[MaintenanceAnnotation] == node.Name {
		return fmt.Sprintf("node %s is in maintenance%s; to end that, run corvid maintenance leave %[1]s -n %[3]s", node.Name, since,
			c.Namespace)
	}
	return fmt.Sprintf("node %s is cordoned%s; when the work on it is done, run kubectl uncordon %[1]s", node.Name, since)
}
