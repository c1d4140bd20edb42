package csi

import (
	"net"
	"slices"
	"strings"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

const (
	msgr1Port = "6789"
	msgr2Port = "3300"
)

// access is what a driver has to know about a cluster, in whichever format it reads.
type access struct {
	ClusterID string
	Monitors  []string
	// AffinityLabels is nil if reads are not to prefer nearby OSDs.
	AffinityLabels             []string
	KernelOptions, FuseOptions string
	Areas                      []Area
}

func describe(c *pass.Cluster, mons []string) access {
	spec, network := c.Spec.CSI, c.Spec.Network
	a := access{ClusterID: c.Namespace, KernelOptions: spec.CephFS.KernelMountOptions, FuseOptions: spec.CephFS.FuseMountOptions}
	// An external mon on the newer port may have no other.
	msgr2 := network.RequiresMsgr2() ||
		c.Spec.External.Enable && slices.ContainsFunc(mons, func(mon string) bool { return strings.HasSuffix(mon, ":"+msgr2Port) })
	for _, mon := range mons {
		if host, port, err := net.SplitHostPort(mon); err == nil && msgr2 && port == msgr1Port {
			mon = net.JoinHostPort(host, msgr2Port)
		}
		if !slices.Contains(a.Monitors, mon) {
			a.Monitors = append(a.Monitors, mon)
		}
	}
	// The kernel speaks msgr2 only when it is given a mode.
	switch {
	case a.KernelOptions != "":
	case network.Connections.Encryption.Enabled:
		a.KernelOptions = "ms_mode=secure"
	case msgr2:
		a.KernelOptions = "ms_mode=prefer-crc"
	}
	if spec.ReadAffinity.Enabled && !affinityBarred(c.Image.Version) {
		a.AffinityLabels = spec.ReadAffinity.CrushLocationLabels
		if len(a.AffinityLabels) == 0 {
			a.AffinityLabels = append([]string{c.Settings.HostnameLabel}, daemon.TopologyLabels...)
			slices.Reverse(a.AffinityLabels[1:])
		}
	}
	return a
}

// affinityBarred names the release on which Rook, too, never turns read affinity on.
func affinityBarred(v ceph.Version) bool {
	return v.AtLeast(ceph.Tentacle, 2, 0) && !v.AtLeast(ceph.Tentacle, 2, 1)
}

// optionMap splits "a=b,c" into {"a": "b", "c": ""}. It is nil for no options.
func optionMap(options string) map[string]string {
	var parsed map[string]string
	for option := range strings.SplitSeq(options, ",") {
		name, value, _ := strings.Cut(option, "=")
		if name = strings.TrimSpace(name); name == "" {
			continue
		}
		if parsed == nil {
			parsed = map[string]string{}
		}
		parsed[name] = strings.TrimSpace(value)
	}
	return parsed
}
