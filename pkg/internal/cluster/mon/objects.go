package mon

import (
	"cmp"
	"context"
	"net/netip"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// objects are the mons' objects in Kubernetes, by mon id. They belong to the cache.
type objects struct {
	deployments map[string]*appsv1.Deployment
	services    map[string]*corev1.Service
	claims      map[string]*corev1.PersistentVolumeClaim
	pods        map[string][]*corev1.Pod
}

var monApp = labels.Set{kube.LabelApp: daemon.Mon.App()}

// ObjectName is the name of a mon's Deployment, Service and claim.
func ObjectName(id string) string { return daemon.Mon.App() + "-" + id }

func listObjects(ctx context.Context, c *pass.Cluster) (o objects, err error) {
	if o.deployments, err = byID(ctx, c, c.Kube.Deployments); err != nil {
		return o, err
	}
	if o.services, err = byID(ctx, c, c.Kube.Services); err != nil {
		return o, err
	}
	if o.claims, err = byID(ctx, c, c.Kube.Claims); err != nil {
		return o, err
	}
	pods, err := c.Kube.Pods.List(ctx, c.Namespace, monApp)
	o.pods = map[string][]*corev1.Pod{}
	for _, pod := range pods {
		if id := pod.Labels[labelMon]; pod.Labels[labelCanary] == "" {
			o.pods[id] = append(o.pods[id], pod)
		}
	}
	return o, err
}

// byID leaves out what only borrows a mon's labels, such as Rook's canaries.
func byID[T kube.Object](ctx context.Context, c *pass.Cluster, resource *kube.Resource[T]) (map[string]T, error) {
	listed, err := resource.List(ctx, c.Namespace, monApp)
	found := map[string]T{}
	for _, obj := range listed {
		if id := obj.GetLabels()[labelMon]; obj.GetName() == ObjectName(id) {
			found[id] = obj
		}
	}
	return found, err
}

// publishedMon joins a mon's entry in the endpoints with what its Deployment shows, which is the surer of the two.
func (o objects) publishedMon(c *pass.Cluster, e identity.Endpoints, id string) mon {
	m := mon{ID: id, Address: e.Mons[id], Node: e.Nodes[id]}
	if deployment := o.deployments[id]; deployment != nil {
		deployed := o.deployedMon(c, id)
		m.HostNetwork, m.OnClaim = deployed.HostNetwork, deployed.OnClaim
		if m.Node.Hostname == "" {
			m.Node.Hostname, m.Node.Address = deployed.Node.Hostname, cmp.Or(m.Node.Address, deployed.Node.Address)
		}
		m.Node.Zone = cmp.Or(m.Node.Zone, deployed.Node.Zone)
		return m
	}
	m.Node.Hostname = cmp.Or(m.Node.Hostname, m.Node.Name)
	m.HostNetwork = m.Node.Address != "" && m.Node.Address == m.ip()
	m.OnClaim = m.Node.Hostname == "" || m.HostNetwork && o.claims[id] != nil
	return m
}

// deployedMon reads a mon from its Deployment, be it Rook's or ours.
func (o objects) deployedMon(c *pass.Cluster, id string) mon {
	deployment := o.deployments[id]
	pod := deployment.Spec.Template.Spec
	m := mon{
		ID: id, HostNetwork: pod.HostNetwork,
		Node:    identity.Node{Hostname: pod.NodeSelector[c.Settings.HostnameLabel], Zone: deployment.Labels[labelZone]},
		OnClaim: slices.ContainsFunc(pod.Volumes, func(v corev1.Volume) bool { return v.PersistentVolumeClaim != nil }),
	}
	main := pod.Containers[0]
	ip, found := publicIP(main.Args)
	if service := o.services[id]; !found && service != nil {
		ip, found = parseIP(service.Spec.ClusterIP)
	}
	if found {
		msgr1 := slices.ContainsFunc(main.Ports, func(p corev1.ContainerPort) bool { return p.ContainerPort == ceph.Msgr1Port })
		m.Address = addressOf(ip, !msgr1)
	}
	if m.HostNetwork {
		m.Node.Address = m.ip()
	}
	return m
}

func publicIP(args []string) (netip.Addr, bool) {
	for _, arg := range args {
		if value, is := strings.CutPrefix(arg, "--public-addr="); is {
			value = strings.TrimPrefix(value, "v2:")
			if address, err := netip.ParseAddrPort(value); err == nil {
				return address.Addr(), true
			}
			return parseIP(strings.Trim(value, "[]"))
		}
	}
	return netip.Addr{}, false
}

// mons returns the published mons that corvid runs, and the others that it has objects or a plan for.
func (o objects) mons(c *pass.Cluster, e identity.Endpoints, s state) (published, unlisted []mon) {
	p := policyOf(c)
	seen := map[string]bool{}
	for _, id := range e.IDs() {
		seen[id] = true
		if !p.isExternal(id) && !slices.Contains(e.External, id) {
			published = append(published, o.publishedMon(c, e, id))
		}
	}
	if r := s.startedMon(); r != nil && !seen[r.ID] {
		seen[r.ID], unlisted = true, append(unlisted, r.mon)
	}
	for id := range o.deployments {
		if !seen[id] && !p.isExternal(id) {
			unlisted = append(unlisted, o.deployedMon(c, id))
		}
	}
	return published, unlisted
}
