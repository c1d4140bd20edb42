package agent

import (
	"fmt"
	"net"
	"net/netip"

	"github.com/spf13/cobra"

	"github.com/corvid-operator/corvid/pkg/internal/agent/launch"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/cephpod"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

func inspectNetworkCommand() *cobra.Command {
	return &cobra.Command{
		Use: "inspect-network INTERFACE", Short: "Report the ranges of an interface that Multus has added", Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			device, err := net.InterfaceByName(args[0])
			if err != nil {
				return fmt.Errorf("the pod was given no interface on that network, so Multus does not run on its node: %w", err)
			}
			addresses, err := device.Addrs()
			if err != nil {
				return err
			}
			ranges, err := rangesOf(sliceutil.Map(addresses, net.Addr.String))
			if err != nil {
				return err
			}
			return launch.Report(cephpod.NetworkReport{Format: 1, Ranges: ranges})
		},
	}
}

// rangesOf cuts addresses such as 192.0.2.7/24 down to their networks.
func rangesOf(addresses []string) ([]string, error) {
	var ranges []string
	for _, text := range addresses {
		if prefix, err := netip.ParsePrefix(text); err == nil && prefix.Addr().IsGlobalUnicast() && !prefix.IsSingleIP() {
			ranges = append(ranges, prefix.Masked().String())
		}
	}
	if len(ranges) == 0 {
		return nil, fmt.Errorf("the addresses that the network gave the pod, %v, tell no range", addresses)
	}
	return sliceutil.Union(ranges), nil
}
