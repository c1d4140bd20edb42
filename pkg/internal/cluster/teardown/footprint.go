package teardown

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// footprintRecord lists the hosts on which the cluster's pods have run. A daemon that moves leaves its logs
// and crash reports behind, a mon that is replaced its store, and an OSD that is removed its disk.
var footprintRecord = kube.Record[[]string]{Name: "corvid-hosts", Version: 1}

// HostKeeper remembers where the cluster's pods run, for the day that it is erased. Only one lane uses it.
type HostKeeper struct {
	podsByNode kube.Groups[string, *corev1.Pod]
}

var usingData = &kube.Filter[*corev1.Pod]{Picks: usesData[*corev1.Pod]}

// Sync adds to the record the hosts that it lacks.
func (k *HostKeeper) Sync(ctx context.Context, c *pass.Cluster) error {
	stored, err := footprintRecord.Load(ctx, c.Kube, c.Namespace)
	if err != nil {
		return err
	}
	pods, err := c.Kube.Pods.Select(ctx, c.Namespace, nil, usingData)
	if err != nil {
		return err
	}
	k.podsByNode.Update(pods, func(pod *corev1.Pod) string { return pod.Spec.NodeName })
	running, err := hostsWhere(ctx, c, func(node string) bool { return len(k.podsByNode.Of(node)) > 0 })
	if err != nil {
		return err
	}
	running = slices.DeleteFunc(running, func(host string) bool {
		_, noted := slices.BinarySearch(stored.Value, host)
		return noted
	})
	if len(running) == 0 {
		return nil
	}
	stored.Value = sliceutil.Union(stored.Value, running)
	return kube.IgnoreTerminatingNamespace(stored.Save(ctx))
}

func hostsWhere(ctx context.Context, c *pass.Cluster, used func(node string) bool) ([]string, error) {
	nodes, err := c.Kube.Nodes.List(ctx, "", nil)
	var hosts []string
	for _, node := range nodes {
		if used(node.Name) {
			hosts = append(hosts, c.Hostname(node))
		}
	}
	return hosts, err
}

// hostsOf returns every host that the cluster's daemons use or have used.
func hostsOf(ctx context.Context, c *pass.Cluster) ([]string, error) {
	earlier, err := footprintRecord.LoadLive(ctx, c.Kube, c.Namespace)
	if err != nil {
		return nil, err
	}
	deployments, err := c.Kube.Deployments.ListLive(ctx, c.Namespace, ofCluster(c))
	if err != nil {
		return nil, err
	}
	pods, err := remainingPods(ctx, c)
	if err != nil {
		return nil, err
	}
	used := map[string]bool{}
	for _, pod := range pods {
		used[pod.Spec.NodeName] = true
	}
	hosts, err := hostsWhere(ctx, c, func(node string) bool { return used[node] })
	if err != nil {
		return nil, err
	}
	for _, deployment := range deployments {
		if usesData(deployment) {
			hosts = append(hosts, deployment.Spec.Template.Spec.NodeSelector[c.Settings.HostnameLabel])
		}
	}
	endpoints, err := identity.LoadEndpoints(ctx, c.Kube, c.Namespace)
	if err != nil && !identity.IsAbsent(err) && !identity.IsDamaged(err) {
		return nil, err
	}
	for _, home := range endpoints.Nodes {
		hosts = append(hosts, home.Hostname)
	}
	return slices.DeleteFunc(sliceutil.Union(earlier.Value, hosts), func(host string) bool { return host == "" }), nil
}
