package mon

import (
	"net/netip"
	"slices"

	corev1 "k8s.io/api/core/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

const annotationMonIP = "network.rook.io/mon-ip"

func parseIP(text string) (netip.Addr, bool) {
	ip, err := netip.ParseAddr(text)
	return ip.Unmap(), err == nil && ip.Zone() == "" && !ip.IsUnspecified()
}

func addressOf(ip netip.Addr, msgr2Only bool) string {
	if msgr2Only {
		return netip.AddrPortFrom(ip, ceph.Msgr2Port).String()
	}
	return netip.AddrPortFrom(ip, ceph.Msgr1Port).String()
}

// hostIP picks the address of a new mon on the host's network. Kubernetes knows nothing of a
// second network, so interfaces are the addresses that a canary saw on the node.
func hostIP(network cephv1.NetworkSpec, node *corev1.Node, interfaces []string) (netip.Addr, bool) {
	if annotation, given := node.Annotations[annotationMonIP]; given {
		return parseIP(annotation)
	}
	candidates := kubernetesAddresses(node)
	if len(network.AddressRanges.Public) > 0 {
		candidates = append(candidates, interfaces...)
	}
	for _, candidate := range candidates {
		if ip, ok := parseIP(candidate); ok && suits(network, ip) {
			return ip, true
		}
	}
	return netip.Addr{}, false
}

func suits(network cephv1.NetworkSpec, ip netip.Addr) bool {
	if network.IPFamily != "" && ip.Is6() != (network.IPFamily == cephv1.IPv6) {
		return false
	}
	ranges := network.AddressRanges.Public
	return len(ranges) == 0 || slices.ContainsFunc(ranges, func(cidr string) bool {
		prefix, err := netip.ParsePrefix(cidr)
		return err == nil && prefix.Contains(ip)
	})
}

func kubernetesAddresses(node *corev1.Node) []string {
	var addresses []string
	for _, kind := range []corev1.NodeAddressType{corev1.NodeInternalIP, corev1.NodeExternalIP} {
		for _, address := range node.Status.Addresses {
			if address.Type == kind {
				addresses = append(addresses, address.Address)
			}
		}
	}
	return addresses
}

// homeOn is a pinned mon's entry in the mapping. Its address equals the mon's only on the host's network.
func homeOn(c *pass.Cluster, node *corev1.Node, m mon) identity.Node {
	home := identity.Node{Name: node.Name, Hostname: c.Hostname(node), Zone: m.Node.Zone}
	if addresses := kubernetesAddresses(node); m.HostNetwork {
		home.Address = m.ip()
	} else if len(addresses) > 0 {
		home.Address = addresses[0]
	}
	return home
}
