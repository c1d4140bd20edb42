package monagent

import (
	"fmt"
	"net/netip"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/monpod"
)

// bindFlags has a mon behind a Service listen on the pod's address of the Service's family.
func bindFlags(address string, podIPs []string) ([]string, error) {
	public, err := netip.ParseAddrPort(address)
	if err != nil {
		return nil, fmt.Errorf("the mon's address: %w", err)
	}
	if len(podIPs) == 0 {
		return nil, nil
	}
	for _, text := range podIPs {
		if ip, err := netip.ParseAddr(text); err == nil && ip.Is6() == public.Addr().Is6() {
			return []string{"--public-bind-addr=" + monpod.CephAddress(ip.String(), public.Port() == ceph.Msgr2Port)}, nil
		}
	}
	return nil, fmt.Errorf("none of the pod's addresses %v is of the family of the mon's address %s", podIPs, address)
}
