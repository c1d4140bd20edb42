package teardown

import (
	"context"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

func isClusterSecret(secret *corev1.Secret) bool {
	name := secret.Name
	return name == identity.SecretName || secret.Type == kube.SecretType &&
		(name == daemon.MonHostSecret || name == "rook-ceph-dashboard-password" || strings.HasPrefix(name, "rook-csi-") ||
			strings.HasPrefix(name, "rook-ceph-") && strings.HasSuffix(name, "-keyring"))
}

func isClusterConfigMap(configMap *corev1.ConfigMap) bool {
	return configMap.Name == identity.EndpointsName ||
		strings.HasPrefix(configMap.Name, "corvid-") && configMap.Labels[kube.LabelCluster] != "" && configMap.Name != planRecord.Name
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
