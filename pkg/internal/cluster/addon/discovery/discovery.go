// Package discovery runs the DaemonSet that reports every node's disks. It belongs to the operator,
// and serves all clusters.
package discovery

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/devicelist"
	"github.com/corvid-operator/corvid/pkg/internal/settings"
)

// ReasonNotRunning warns that discovery is on but has no pods.
const ReasonNotRunning pass.Reason = "DiscoveryNotRunning"

// startGrace is how long the DaemonSet may be without pods before that is worth a warning.
const startGrace = time.Minute

// Sync makes the DaemonSet as the settings want it, and deletes the device lists that nothing
// keeps current any more.
func Sync(ctx context.Context, client *kube.Client, operator pass.Operator, s settings.Settings) error {
	var err error
	if s.Discovery.Enabled {
		_, err = client.DaemonSets.Apply(ctx, daemonSet(operator, s))
	} else {
		err = client.DaemonSets.DeleteNamed(ctx, operator.Namespace, devicelist.App)
	}
	if err != nil {
		return err
	}
	lists, err := client.DeviceMaps.List(ctx, operator.Namespace, labels.Set{kube.LabelApp: devicelist.App})
	if err != nil {
		return err
	}
	for _, list := range lists {
		stale, err := isStale(ctx, client, list, s)
		if err == nil && stale {
			err = client.DeviceMaps.Delete(ctx, list)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func isStale(ctx context.Context, client *kube.Client, list *corev1.ConfigMap, s settings.Settings) (bool, error) {
	node := devicelist.Node(list)
	if node == "" || kube.Paused(list) {
		return false, nil
	}
	if !s.Discovery.Enabled {
		return true, nil
	}
	if _, found, err := client.Nodes.Get(ctx, "", node); found || err != nil {
		return false, err
	}
	_, found, err := client.Nodes.Live(ctx, "", node) // a new node's pod may be ahead of our cache
	return !found, err
}

// Check warns a cluster that new disks will go unnoticed. Kubernetes gives the cause only in the
// DaemonSet's Events.
func Check(ctx context.Context, c *pass.Cluster) (pass.Report, error) {
	if !c.Settings.Discovery.Enabled {
		return pass.Report{}, nil
	}
	set, found, err := c.Kube.DaemonSets.Get(ctx, c.Operator.Namespace, devicelist.App)
	if !found || set.Status.NumberReady > 0 {
		return pass.Report{}, err
	}
	if wait := startGrace - time.Since(set.CreationTimestamp.Time); wait > 0 {
		return pass.Report{Retry: wait}, nil
	}
	return pass.Report{}.Warn(ReasonNotRunning,
		"DaemonSet %s/%s has no ready pod, so new disks go unnoticed: see its Events. "+
			"Under Pod Security its namespace needs the label pod-security.kubernetes.io/enforce=privileged",
		set.Namespace, set.Name), nil
}
