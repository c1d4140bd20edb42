package ceph

import (
	"errors"
	"fmt"
	"net"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// monHostEntries matches the address vector of one mon, or a single address.
var monHostEntries = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\[(?:v[12]|any):(?:[^\[\]]|\[[^\[\]]*\])*\]|[^,;\s]+`)
})

// ParseMonHost turns a value of the option mon_host into one host:port for each mon. It is the reverse of MonHost.
func ParseMonHost(monHost string) ([]string, error) {
	var mons []string
	for _, entry := range monHostEntries().FindAllString(monHost, -1) {
		if strings.HasPrefix(entry, "[v") || strings.HasPrefix(entry, "[any:") {
			entry = strings.TrimSuffix(entry[1:], "]")
		}
		addresses := sliceutil.Map(strings.Split(entry, ","), plainAddress)
		address, both := sliceutil.Find(addresses, func(a string) bool { return strings.HasSuffix(a, ":"+strconv.Itoa(Msgr1Port)) })
		if !both {
			address = addresses[0]
		}
		if _, err := monHostEntry(address); err != nil {
			return nil, fmt.Errorf("its mon number %d has no address that can be read", len(mons)+1)
		}
		mons = append(mons, address)
	}
	if len(mons) == 0 {
		return nil, errors.New("it names no mon")
	}
	return mons, nil
}

// plainAddress takes the protocol and the nonce off an address, and adds the port that it implies.
func plainAddress(address string) string {
	address, _, _ = strings.Cut(strings.TrimSpace(address), "/")
	port := Msgr1Port
	if strings.HasPrefix(address, "v2:") {
		port = Msgr2Port
	}
	for _, protocol := range []string{"v1:", "v2:", "any:"} {
		address = strings.TrimPrefix(address, protocol)
	}
	if _, _, err := net.SplitHostPort(address); err == nil {
		return address
	}
	return net.JoinHostPort(strings.Trim(address, "[]"), strconv.Itoa(port))
}

// Addresses returns the host:port of each mon, by rank.
func (q Quorum) Addresses() []string { return sliceutil.Map(q.Mons, Mon.Address) }
