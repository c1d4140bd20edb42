package ceph

import (
	"fmt"
	"net"
	"net/netip"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// The mons' well-known ports.
const (
	Msgr1Port = 6789
	Msgr2Port = 3300
)

// hostName wants a letter in the last label, or a mistyped IP address would pass for a name.
var hostName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^([A-Za-z0-9][A-Za-z0-9-]*\.)*([0-9][0-9-]*)?[A-Za-z]([A-Za-z0-9-]*[A-Za-z0-9])?$`)
})

// MonHost turns host:port addresses into a value for the option mon_host.
// Port 6789 stands for a mon that speaks both protocols, and 3300 for one that speaks only msgr2.
func MonHost(addresses []string) (string, error) {
	entries := make([]string, len(addresses))
	for i, address := range addresses {
		entry, err := monHostEntry(address)
		if err != nil {
			return "", err
		}
		entries[i] = entry
	}
	return strings.Join(entries, ","), nil
}

func monHostEntry(address string) (string, error) {
	host, portText, err := net.SplitHostPort(address)
	if err != nil {
		return "", fmt.Errorf("mon address %q is not host:port", address)
	}
	port, err := strconv.ParseUint(portText, 10, 16)
	if err != nil || port == 0 {
		return "", fmt.Errorf("mon address %q has no valid port", address)
	}
	ip, err := netip.ParseAddr(host)
	switch {
	case err != nil && hostName().MatchString(host):
		return fmt.Sprintf("%s:%d", host, port), nil // Ceph resolves names only outside brackets
	case err != nil || ip.Zone() != "":
		return "", fmt.Errorf("mon address %q has neither an IP address nor a host name", address)
	}
	given := netip.AddrPortFrom(ip, uint16(port))
	switch port {
	case Msgr1Port:
		return fmt.Sprintf("[v2:%s,v1:%s]", netip.AddrPortFrom(ip, Msgr2Port), given), nil
	case Msgr2Port:
		return fmt.Sprintf("[v2:%s]", given), nil
	}
	return given.String(), nil // Ceph tries both protocols
}

// addrVec is a daemon's addresses as Ceph prints them.
type addrVec struct {
	Addrs []struct {
		Type string `json:"type"`
		Addr string `json:"addr"`
	} `json:"addrvec"`
}

// of returns the first host:port for a protocol, "v1" or "v2".
func (v addrVec) of(protocol string) string {
	for _, a := range v.Addrs {
		if a.Type == protocol {
			return a.Addr
		}
	}
	return ""
}

// hostOf returns the host of a host:port, or "" if there is none.
func hostOf(address string) string {
	host, _, err := net.SplitHostPort(address)
	if err != nil {
		return ""
	}
	return host
}
