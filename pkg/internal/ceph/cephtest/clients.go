package cephtest

import (
	"context"
	"encoding/json"
	"maps"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
)

var _ ceph.Teller = (*conn)(nil)

// Client is a running client that a test has arranged.
type Client struct {
	Address ceph.ClientAddress
	// User, if set, has a session with the mons.
	User string
	// Images are those that it watches.
	Images []ceph.ImageSpec
	Kernel bool
	// Root, if set, is the path that it has mounted.
	Hostname, Root string
}

// Clients are those that run, and the blocklist.
type Clients struct {
	Running []Client
	Blocked map[ceph.ClientAddress]bool
	Ranges  map[netip.Prefix]bool
}

// Clients returns the cluster's.
func (s *State) Clients() *Clients {
	clients := extension[Clients](s)
	if clients.Blocked == nil {
		clients.Blocked, clients.Ranges = map[ceph.ClientAddress]bool{}, map[netip.Prefix]bool{}
	}
	return clients
}

// Refuses reports whether the blocklist covers a client.
func (c *Clients) Refuses(address ceph.ClientAddress) bool {
	inRange := func(addresses netip.Prefix) bool { return addresses.Contains(address.IP()) }
	return c.Blocked[address] || c.Blocked[ceph.AllClientsAt(address.IP())] ||
		slices.ContainsFunc(slices.Collect(maps.Keys(c.Ranges)), inRange)
}

func init() {
	settlers = append(settlers, func(s *State) {
		if clients, ranges := s.blocklists(); len(clients)+len(ranges) > 0 || s.prints["blocklist"] != "" {
			s.advance("blocklist", &s.OSDMap.Epoch, []object{clients, ranges})
		}
	})
	register("osd blocklist", handler{write: true, run: changeBlocklist})
	register("osd map", handler{run: onPool(func(s *State, pool *Pool, _ request) (any, error) {
		if !s.PoolIsActive(pool.Name) {
			return object{"acting_primary": -1}, nil
		}
		return object{"acting_primary": 0}, nil
	})})
}

func change[K comparable](set map[K]bool, key K, add bool) {
	if set[key] = true; !add {
		delete(set, key)
	}
}

func changeBlocklist(s *State, r request) (any, error) {
	address, add := ceph.ClientAddress(r.text("addr")), r.text("blocklistop") == "add"
	switch addresses, err := netip.ParsePrefix(r.text("addr")); {
	case r.text("range") != "" && err == nil:
		change(s.Clients().Ranges, addresses, add)
	case address.IP().IsValid():
		change(s.Clients().Blocked, address, add)
	default:
		return nil, r.fail(syscall.EINVAL, "unable to parse address %s", address)
	}
	return nil, nil
}

// blocklists are the two of the OSD map.
func (s *State) blocklists() (clients, ranges object) {
	const until = "2100-01-01T00:00:00.000000+0000"
	clients, ranges = object{}, object{}
	for address := range s.Clients().Blocked {
		clients[string(address)] = until
	}
	for addresses := range s.Clients().Ranges {
		ranges["cidr:"+netip.AddrPortFrom(addresses.Addr(), 0).String()+"/"+strconv.Itoa(addresses.Bits())] = until
	}
	return clients, ranges
}

func (n *conn) Tell(ctx context.Context, daemonType, id string, command []byte) (output []byte, err error) {
	if daemonType == "mgr" {
		return n.Command(ctx, command, nil)
	}
	r, err := parseRequest(command, nil)
	if err == nil && n.hook.Before != nil {
		err = n.hook.Before(Call{At: time.Now(), User: n.target.Entity(), Prefix: r.prefix})
	}
	if err != nil {
		return nil, err
	}
	runs := func(s *State) bool { return s.HasQuorum() && s.Daemons[daemonType+"."+id] != nil }
	err = n.when(ctx, "tell", runs, func(s *State) error {
		if n.caps[daemonType] != "allow *" {
			return r.fail(syscall.EPERM, "")
		}
		entries := []object{}
		for _, client := range s.Clients().Running {
			entries = append(entries, client.entries(daemonType+" "+r.prefix, s.Clients().Refuses(client.Address))...)
		}
		if output, err = json.Marshal(entries); err != nil {
			return err
		}
		return s.Failures[r.prefix]
	})
	return output, err
}

// entries are the client's part of a daemon's reply. Only the mons go on serving one that is refused.
func (c Client) entries(command string, refused bool) (entries []object) {
	hostPort, nonce, _ := strings.Cut(string(c.Address), "/")
	address, cookie := object{"addr": hostPort, "nonce": count(nonce)}, uint64(0x7f0000001000)
	if c.Kernel {
		cookie = 0xffff000000000001
	}
	switch {
	case command == "mon sessions" && c.User != "":
		return []object{{"entity_name": c.User}}
	case command == "mds session ls" && c.Root != "" && !refused:
		return []object{{"entity": object{"addr": address}, "client_metadata": object{"hostname": c.Hostname, "root": c.Root}}}
	case command == "osd dump_watchers" && !refused:
		for _, image := range c.Images {
			entries = append(entries, object{
				"namespace": image.Namespace, "object": "rbd_header." + image.Name, "cookie": cookie, "entity_addr_t": address,
			})
		}
	}
	return entries
}
