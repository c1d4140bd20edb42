package validation

import (
	"fmt"
	"maps"
	"net/netip"
	"slices"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

func (fs *Findings) network(n cephv1.NetworkSpec) {
	const at = "spec.network"
	fs.unknownKeys(at, n.UnknownKeys, fieldNames[cephv1.NetworkSpec]())
	switch {
	case n.HostNetwork && n.IsMultus():
		fs.refuse(at+".hostNetwork", "it contradicts provider: multus", "remove one of the two")
	case n.HostNetwork:
		fs.warn(at+".hostNetwork", "this is a legacy spelling", "write provider: host")
	}
	fs.unknownKeys(at+".selectors", slices.Sorted(maps.Keys(n.Selectors)), []string{"public", "cluster"})
	switch {
	case n.IsMultus() && n.Selectors["public"] == "" && n.Selectors["cluster"] == "":
		fs.refuse(at+".selectors", "Multus needs a network to attach", "name a NetworkAttachmentDefinition under public or cluster")
	case !n.IsMultus() && len(n.Selectors) > 0:
		fs.warn(at+".selectors", "only provider: multus uses selectors", "remove them, or set the provider")
	}
	if r := n.AddressRanges; len(r.Public)+len(r.Cluster) > 0 && !n.IsHost() && !n.IsMultus() {
		fs.refuse(at+".addressRanges", "on the pod network Kubernetes picks the addresses", "remove it, or set provider to host or multus")
	}
	fs.cidrs(at+".addressRanges.public", n.AddressRanges.Public)
	fs.cidrs(at+".addressRanges.cluster", n.AddressRanges.Cluster)
	fs.ignored(n.MultiClusterService != cephv1.MultiClusterServiceSpec{}, at+".multiClusterService")
}

func (fs *Findings) cidrs(at string, ranges []string) {
	for i, cidr := range ranges {
		if _, err := netip.ParsePrefix(cidr); err != nil {
			fs.refuse(indexed(at, i), fmt.Sprintf("%q is not a CIDR", cidr), "write a range such as 192.0.2.0/24")
		}
	}
}
