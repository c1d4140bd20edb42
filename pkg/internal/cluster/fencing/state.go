package fencing

import (
	"net/netip"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdpod"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// record has, by node, what must be known before the node is lost: Ceph forgets a silent client of RBD sooner than Kubernetes
// misses its node. An old copy does no harm, since what it says of another boot is dropped.
var record = kube.Record[map[string]*boot]{Name: "corvid-fencing", Version: 1}

// boot is what is known of a node since it last started.
type boot struct {
	ID   string    `json:"bootID"`
	Node types.UID `json:"nodeUID"`
	// Clients are those of its volumes.
	Clients []ceph.ClientAddress `json:"clients,omitempty"`
	// SeenAt are the addresses that its clients have had. Masquerading makes them differ from the node's.
	SeenAt []netip.Addr `json:"seenAt,omitempty"`
	Fence  *fence       `json:"fence,omitempty"`
}

// fence is the intent to keep a boot's clients out.
type fence struct {
	Since time.Time `json:"since"`
	// Hosts are the node's own addresses.
	Hosts []netip.Addr `json:"hosts,omitempty"`
	// Entries are those that corvid may have put on the blocklist.
	Entries []ceph.ClientAddress `json:"entries,omitempty"`
	// Stands means that all that can be done has been, so that the node's volumes may go elsewhere.
	Stands bool `json:"stands,omitempty"`
	// Untainted means that the node is back in service without a reboot, and so can be lost once more.
	Untainted bool `json:"untainted,omitempty"`
	// Doubt says why some client may have been missed.
	Doubt string `json:"doubt,omitempty"`
	// Refused means that the operator's key may not change the blocklist.
	Refused bool `json:"refused,omitempty"`
}

func (b *boot) isFenced() bool { return b != nil && b.Fence != nil }

// isInService is false from the taint until the fence stands and the taint has gone.
func (b *boot) isInService() bool { return !b.isFenced() || b.Fence.Untainted }

func (b *boot) isBeingFenced() bool { return b.isFenced() && !b.Fence.Stands }

func (b *boot) isOver(node *corev1.Node) bool {
	return node != nil && node.Status.NodeInfo.BootID != "" && node.Status.NodeInfo.BootID != b.ID
}

func (b *boot) see(clients []ceph.ClientAddress) {
	b.Clients = sliceutil.Union(b.Clients, clients)
	for _, client := range clients {
		if !slices.Contains(b.SeenAt, client.IP()) {
			b.SeenAt = append(b.SeenAt, client.IP())
		}
	}
}

func isOutOfService(node *corev1.Node) bool { return node != nil && osdpod.OutOfService(node) }

func isInTrouble(node *corev1.Node) bool {
	return node != nil && (!kube.NodeReady(node) || isOutOfService(node))
}

// hostsOf leaves out external addresses, which nodes behind one gateway share.
func hostsOf(node *corev1.Node) (hosts []netip.Addr) {
	for _, address := range node.Status.Addresses {
		if ip, err := netip.ParseAddr(address.Address); err == nil && address.Type == corev1.NodeInternalIP {
			hosts = append(hosts, ip)
		}
	}
	return hosts
}

func hasAddress(node *corev1.Node, ip netip.Addr) bool {
	return slices.ContainsFunc(node.Status.Addresses, func(a corev1.NodeAddress) bool {
		own, err := netip.ParseAddr(a.Address)
		return err == nil && own == ip
	})
}

// hasPodRange is weak evidence: some networks hand out addresses without regard to a node's ranges.
func hasPodRange(node *corev1.Node, ip netip.Addr) bool {
	return slices.ContainsFunc(node.Spec.PodCIDRs, func(text string) bool {
		addresses, err := netip.ParsePrefix(text)
		return err == nil && addresses.Contains(ip)
	})
}

// world is what the decisions are made from.
type world struct {
	nodes map[string]*corev1.Node
	boots map[string]*boot
	// pods has the node of each address that a pod of Ceph or of the CSI driver has.
	pods     map[netip.Addr]string
	external bool
}

// entriesFor returns what keeps a fenced node out: each known client, and each whole address that is the node's alone. The latter
// covers clients that were never seen, and would take an innocent node's storage away if it were shared.
func (w world) entriesFor(name string) []ceph.ClientAddress {
	b, node := w.boots[name], w.nodes[name]
	var whole []ceph.ClientAddress
	for _, ip := range slices.Concat(b.Fence.Hosts, b.SeenAt) {
		// A tunnel's address goes back to the network with its Node. An external cluster may see a gateway's.
		own := slices.Contains(b.Fence.Hosts, ip) || !w.external && node != nil && node.UID == b.Node
		if own && ip.IsGlobalUnicast() && !w.isOfAnother(name, ip, !slices.Contains(b.Fence.Hosts, ip)) {
			whole = append(whole, ceph.AllClientsAt(ip))
		}
	}
	return sliceutil.Union(b.Clients, whole)
}

func (w world) isOfAnother(name string, ip netip.Addr, orInItsRange bool) bool {
	if node, taken := w.pods[ip]; taken && node != name {
		return true
	}
	for other, node := range w.nodes {
		b := w.boots[other]
		seenThere := b != nil && slices.Contains(b.SeenAt, ip)
		if other != name && (hasAddress(node, ip) || seenThere || orInItsRange && hasPodRange(node, ip)) {
			return true
		}
	}
	return false
}

// mayReturn reports whether a fenced node's mounts have died with its kernel, and the admin wants it back.
func (w world) mayReturn(name string) bool {
	return w.boots[name].isOver(w.nodes[name]) && !isOutOfService(w.nodes[name])
}

// holds reports whether an attachment to a node must not go. A finalizer cannot be added once the deletion has begun, so it goes on
// as soon as the node is in trouble. Without the taint it holds up nothing.
func holds(node *corev1.Node, b *boot, detaching bool) bool {
	switch {
	case !b.isInService():
		return !b.Fence.Stands
	case detaching:
		return isOutOfService(node)
	}
	return isInTrouble(node)
}
