package monagent

import (
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/netip"
	"path"
	"strings"
	"syscall"

	"github.com/corvid-operator/corvid/pkg/internal/protocol/monpod"
)

// maxListed keeps a survey within a termination message. The newest stores matter most, and sort last.
const maxListed = 100

func survey(root fs.FS, ranges []string) (monpod.Survey, error) {
	stores, err := findStores(root)
	if err != nil {
		return monpod.Survey{}, fmt.Errorf("look for mon stores: %w", err)
	}
	addresses, err := addressesIn(ranges)
	return monpod.Survey{Format: 1, Stores: stores[max(0, len(stores)-maxListed):], Addresses: addresses[:min(len(addresses), 10)]}, err
}

// findStores looks where a claim keeps its store, and in each mon's directory on a host.
// What cannot be read is an error, and never taken for empty.
func findStores(root fs.FS) ([]string, error) {
	entries, err := fs.ReadDir(root, ".")
	if err != nil {
		return nil, err
	}
	candidates := []string{"data"}
	for _, entry := range entries {
		if strings.Contains(entry.Name(), "mon") {
			candidates = append(candidates, path.Join(entry.Name(), "data"))
		}
	}
	var stores []string
	for _, dir := range candidates {
		_, err := fs.Stat(root, path.Join(dir, monpod.Database))
		switch {
		case err == nil:
			stores = append(stores, dir)
		case !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR):
			return nil, err
		}
	}
	return stores, nil
}

func addressesIn(ranges []string) ([]string, error) {
	if len(ranges) == 0 {
		return nil, nil
	}
	own, err := net.InterfaceAddrs()
	if err != nil {
		return nil, fmt.Errorf("list the node's addresses: %w", err)
	}
	var addresses []string
	for _, cidr := range ranges {
		wanted, err := netip.ParsePrefix(cidr)
		if err != nil {
			return nil, err
		}
		for _, address := range own {
			if prefix, err := netip.ParsePrefix(address.String()); err == nil && wanted.Contains(prefix.Addr()) {
				addresses = append(addresses, prefix.Addr().String())
			}
		}
	}
	return addresses, nil
}
