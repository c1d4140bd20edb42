package takeover

import (
	"context"
	"maps"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"

	"github.com/corvid-operator/corvid/pkg/internal/daemon/rollout"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// annotationBuilt is on a Deployment once corvid has written its pod template.
const annotationBuilt = "corvid/own-labels"

func isCorvids(annotation string) bool { return strings.HasPrefix(annotation, "corvid/") }

// forgetReplacedPods is for a cluster that has been back to Rook. Rook gives a node daemon its own pod again, and unlike
// with other daemons keeps the Deployment's annotations, from which the gate would conclude that a restart is due.
func forgetReplacedPods(ctx context.Context, c *pass.Cluster) error {
	deployments, err := c.Kube.Deployments.List(ctx, c.Namespace, nil)
	for _, d := range deployments {
		kind, _ := kinds.DaemonOfApp(d.Labels[kube.LabelApp])
		if !kind.Type.IsNodeDaemon() || d.Annotations[annotationBuilt] == "" || !rollout.BuiltByRook(d) {
			continue
		}
		// The gate marks a pod of Rook's that it has gone back to itself.
		if slices.ContainsFunc(slices.Collect(maps.Keys(d.Spec.Template.Annotations)), isCorvids) {
			continue
		}
		if _, err := c.Kube.Deployments.PatchAnyVersion(ctx, d, func(next *appsv1.Deployment) {
			maps.DeleteFunc(next.Annotations, func(key, _ string) bool { return isCorvids(key) })
		}); err != nil {
			return err
		}
	}
	return err
}
