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

// NoteHosts remembers where the cluster's pods run, for the day that it is erased.
func NoteHosts(ctx context.Context, c *pass.Cluster) error {
	stored, err := footprintRecord.Load(ctx, c.Kube, c.Namespace)
	if err != nil {
		return err
	}
	pods, err := c.Kube.Pods.List(ctx, c.Namespace, nil)
	if err != nil {
		return err
	}
	running, err := hostsOfPods(ctx, c, pods)
	if err != nil {
		return err
	}
	hosts := sliceutil.Union(stored.Value, running)
	if len(hosts) == len(stored.Value) {
		return nil
	}
	stored.Value = hosts
	return kube.IgnoreTerminatingNamespace(stored.Save(ctx))
}

func hostsOfPods(ctx context.Context, c *pass.Cluster, pods []*corev1.Pod) ([]string, error) {
	used := map[string]bool{}
	for _, pod := range pods {
		used[pod.Spec.NodeName] = used[pod.Spec.NodeName] || usesData(pod)
	}
	nodes, err := c.Kube.Nodes.List(ctx, "", nil)
	var hosts []string
	for _, node := range nodes {
		if used[node.Name] {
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
	hosts, err := hostsOfPods(ctx, c, pods)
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
