package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/teardown"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

const (
	// recheckRefused is the wait for a change in another namespace, which starts no pass in this one.
	recheckRefused = 30 * time.Second
	recheckShared  = 5 * time.Minute
)

// sharedDataDir is the last search for a cluster in the same place. Only the cluster queue uses it.
type sharedDataDir struct {
	at         time.Time
	generation int64
	sharer     string
}

// checkPlace refuses a new cluster whose place is another's. One that has run is only warned: it has data of its own
// there, and the agent keeps two clusters' stores apart.
func (r *Runner) checkPlace(ctx context.Context, c *pass.Cluster, owner guard.Owner) (pass.Report, error) {
	if c.Spec.External.Enable || c.Object.DeletionTimestamp != nil {
		return pass.Report{}, nil
	}
	mons, err := c.Kube.Deployments.List(ctx, c.Namespace, labels.Set{kube.LabelApp: daemon.Mon.App()})
	if err != nil {
		return pass.Report{}, err
	}
	last := &r.sharedDataDir
	if owner.FSID == "" && len(mons) == 0 {
		// A place that was free a moment ago still is: a cluster that comes later has to give way.
		if last.generation == c.Object.Generation && time.Since(last.at) < recheckRefused {
			return pass.Report{}, nil
		}
		report, err := checkNewPlace(ctx, c)
		if err == nil && report.IsDone() {
			*last = sharedDataDir{at: time.Now(), generation: c.Object.Generation}
		}
		return report, err
	}
	if time.Since(last.at) >= recheckShared {
		sharer, err := findSharer(ctx, c, func(other *cephv1.CephCluster) bool { return other.Status.Ceph.FSID != "" })
		if err != nil {
			return pass.Report{}, err
		}
		*last = sharedDataDir{at: time.Now(), sharer: sharer}
	}
	if last.sharer == "" {
		return pass.Report{}, nil
	}
	return pass.Report{}.Warn(ReasonDataDirShared,
		"%s. A mon cannot start where the other cluster has one of its name; keep the two on different nodes", last.sharer), nil
}

func checkNewPlace(ctx context.Context, c *pass.Cluster) (pass.Report, error) {
	sharer, err := findSharer(ctx, c, func(other *cephv1.CephCluster) bool {
		order := cmp.Or(other.CreationTimestamp.Compare(c.Object.CreationTimestamp.Time), cmp.Compare(other.Namespace, c.Namespace))
		return other.Status.Ceph.FSID != "" || order < 0
	})
	if err != nil {
		return pass.Report{}, err
	}
	if sharer != "" {
		return pass.Blocked(ReasonDataDirInUse, "%s, so no new cluster is made. Choose another dataDirHostPath, or other nodes", sharer).
			RetryIn(recheckRefused), nil
	}
	report, err := teardown.CheckNoVolumesAreKept(ctx, c)
	if !report.IsDone() {
		report = report.RetryIn(recheckRefused)
	}
	return report, err
}

// findSharer describes a cluster that counts and has this one's dataDirHostPath on one of its nodes, or returns "".
func findSharer(ctx context.Context, c *pass.Cluster, counts func(*cephv1.CephCluster) bool) (string, error) {
	clusters, err := c.Kube.Clusters.ListLive(ctx, "", nil)
	if err != nil {
		return "", err
	}
	dir := path.Clean(c.Spec.DataDirHostPath)
	for _, other := range clusters {
		if other.Namespace == c.Namespace || other.Spec.External.Enable || path.Clean(other.Spec.DataDirHostPath) != dir ||
			!counts(other) || isRefused(other) {
			continue
		}
		ours, oursErr := nodesOf(ctx, c, c.Namespace, c.Spec)
		theirs, theirsErr := nodesOf(ctx, c, other.Namespace, &other.Spec)
		if err := errors.Join(oursErr, theirsErr); err != nil {
			return "", err
		}
		if both := slices.DeleteFunc(ours, func(node string) bool { return !slices.Contains(theirs, node) }); len(both) > 0 {
			return fmt.Sprintf("CephCluster %s/%s has the dataDirHostPath %s on the nodes %s",
				other.Namespace, other.Name, dir, pass.Some(both)), nil
		}
	}
	return "", nil
}

func isRefused(object *cephv1.CephCluster) bool {
	accepted := cephv1.FindCondition(object.Status.Conditions, conditionAccepted)
	refusals := []pass.Reason{ReasonCopyOfCluster, ReasonSecondCluster, ReasonDataDirInUse}
	return accepted != nil && slices.Contains(refusals, pass.Reason(accepted.Reason))
}

// nodesOf names the nodes on which a cluster has pods, or may place a mon, a mgr or an OSD.
func nodesOf(ctx context.Context, c *pass.Cluster, namespace string, spec *cephv1.ClusterSpec) ([]string, error) {
	nodes, nodesErr := c.Kube.Nodes.List(ctx, "", nil)
	pods, podsErr := c.Kube.Pods.List(ctx, namespace, nil)
	hasPod := map[string]bool{}
	for _, pod := range pods {
		hasPod[pod.Spec.NodeName] = hasPod[pod.Spec.NodeName] || pod.Labels["ceph_daemon_type"] != ""
	}
	admits := func(role string, node *corev1.Node) bool {
		affinity := &corev1.Affinity{NodeAffinity: daemon.MergePlacement(spec.Placement["all"], spec.Placement[role]).NodeAffinity}
		// A selector that cannot be parsed admits no pod.
		matches, _ := nodeaffinity.GetRequiredNodeAffinity(&corev1.Pod{Spec: corev1.PodSpec{Affinity: affinity}}).Match(node)
		return matches
	}
	var names []string
	for _, node := range nodes {
		stores := spec.Storage.UseAllNodes || slices.ContainsFunc(spec.Storage.Nodes, func(n cephv1.StorageNode) bool {
			return n.Name == node.Name || n.Name == c.Hostname(node)
		})
		if hasPod[node.Name] || admits("mon", node) || admits("mgr", node) || stores && admits("osd", node) {
			names = append(names, node.Name)
		}
	}
	return names, errors.Join(nodesErr, podsErr)
}
