package teardown

import (
	"context"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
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
	hosts := slices.Compact(slices.Sorted(slices.Values(slices.Concat(stored.Value, running))))
	if len(hosts) == len(stored.Value) {
		return nil
	}
	stored.Value = hosts
	if err := stored.Save(ctx); !apierrors.HasStatusCause(err, corev1.NamespaceTerminatingCause) {
		return err
	}
	return nil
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
	hosts := map[string]bool{}
	for _, host := range earlier.Value {
		hosts[host] = true
	}
	for _, add := range []func(context.Context, *pass.Cluster, map[string]bool) error{addPinned, addRunning, addMonHomes} {
		if err := add(ctx, c, hosts); err != nil {
			return nil, err
		}
	}
	delete(hosts, "")
	return slices.Sorted(maps.Keys(hosts)), nil
}

func addPinned(ctx context.Context, c *pass.Cluster, hosts map[string]bool) error {
	deployments, err := c.Kube.Deployments.ListLive(ctx, c.Namespace, ofCluster(c))
	for _, deployment := range deployments {
		if usesData(deployment) {
			hosts[deployment.Spec.Template.Spec.NodeSelector[c.Settings.HostnameLabel]] = true
		}
	}
	return err
}

func addRunning(ctx context.Context, c *pass.Cluster, hosts map[string]bool) error {
	pods, err := remainingPods(ctx, c)
	if err != nil {
		return err
	}
	running, err := hostsOfPods(ctx, c, pods)
	for _, host := range running {
		hosts[host] = true
	}
	return err
}

func addMonHomes(ctx context.Context, c *pass.Cluster, hosts map[string]bool) error {
	endpoints, err := identity.LoadEndpoints(ctx, c.Kube, c.Namespace)
	if identity.IsAbsent(err) || identity.IsDamaged(err) {
		return nil
	}
	for _, home := range endpoints.Nodes {
		hosts[home.Hostname] = true
	}
	return err
}
