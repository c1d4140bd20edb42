package ceph

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// ClientAddress is one running client as the blocklist spells it, such as 192.0.2.1:0/1234. Its IP address is the one
// from which its first mon saw it, after any masquerading. With the nonce 0 it stands for every client there.
type ClientAddress string

// AllClientsAt returns the address that stands for every client at an IP address.
func AllClientsAt(ip netip.Addr) ClientAddress {
	return ClientAddress(netip.AddrPortFrom(ip, 0).String() + "/0")
}

// IP is not valid if the address is not.
func (a ClientAddress) IP() netip.Addr {
	hostPort, _, _ := strings.Cut(string(a), "/")
	parsed, _ := netip.ParseAddrPort(hostPort)
	return parsed.Addr()
}

type addressReply struct {
	Addr  string `json:"addr"`
	Nonce uint32 `json:"nonce"`
}

func (r addressReply) address() ClientAddress {
	return ClientAddress(fmt.Sprintf("%s/%d", r.Addr, r.Nonce))
}

// ConnectedUsers names the users that have a session with one of the mons. A client that is looking for a mon has none.
func (c *Client) ConnectedUsers(ctx context.Context, mons []string) (users []string, err error) {
	type session struct {
		Entity string `json:"entity_name"`
	}
	for _, mon := range mons {
		sessions, err := ask[[]session](ctx, c, "mon", mon, "sessions")
		if err != nil {
			return nil, err
		}
		users = sliceutil.Union(users, sliceutil.Map(sessions, func(s session) string { return s.Entity }))
	}
	return users, nil
}

// Mount is a client's session with a filesystem.
type Mount struct {
	Address ClientAddress
	// Hostname and Root are the client's own word.
	Hostname, Root string
}

// Mounts asks each MDS that holds a rank. A silent client stays listed for five minutes.
func (c *Client) Mounts(ctx context.Context, fs Filesystem) (mounts []Mount, err error) {
	type session struct {
		Entity   struct{ Addr addressReply }
		Metadata struct{ Hostname, Root string } `json:"client_metadata"`
	}
	for _, mds := range fs.Daemons {
		if !mds.HoldsRank() {
			continue
		}
		sessions, err := ask[[]session](ctx, c, "mds", mds.Name, "session ls")
		if err != nil {
			return nil, err
		}
		for _, s := range sessions {
			if mount := (Mount{s.Entity.Addr.address(), s.Metadata.Hostname, s.Metadata.Root}); !slices.Contains(mounts, mount) {
				mounts = append(mounts, mount)
			}
		}
	}
	return mounts, nil
}

// Watcher is a client that has an image open for writing. A silent one stays listed for 30 s.
type Watcher struct {
	Address ClientAddress
	// Kernel tells a node's mapping from a program, such as a provisioner or rbd-mirror.
	Kernel bool
}

// firstKernelCookie is where Linux starts to number its watches. librados uses the address of a structure.
const firstKernelCookie = 0xffff000000000000

// ImageWatchers returns the watchers of those of the images that exist. librados has no C call for that, so it asks each
// header's OSD, once, for all of its watches.
func (c *Client) ImageWatchers(ctx context.Context, images []ImageSpec) (map[ImageSpec][]Watcher, error) {
	type header struct {
		Namespace string `json:"namespace"`
		Object    string `json:"object"`
	}
	type watch struct {
		header
		Cookie  uint64       `json:"cookie"`
		Address addressReply `json:"entity_addr_t"`
	}
	watchers, byOSD := map[ImageSpec][]Watcher{}, map[int][]watch{}
	for _, image := range images {
		id, err := c.imageID(ctx, image)
		if IsNotFound(err) {
			continue
		} else if err != nil {
			return watchers, err
		}
		wanted := header{image.Namespace, "rbd_header." + id}
		placed, err := query[struct {
			OSD int `json:"acting_primary"`
		}](ctx, c, "osd map", args{"pool": image.Pool, "object": wanted.Object, "nspace": wanted.Namespace})
		if _, asked := byOSD[placed.OSD]; err == nil && !asked && placed.OSD >= 0 {
			byOSD[placed.OSD], err = ask[[]watch](ctx, c, "osd", strconv.Itoa(placed.OSD), "dump_watchers")
		}
		if err != nil {
			return watchers, err
		}
		for _, w := range byOSD[placed.OSD] {
			if w.header == wanted {
				watchers[image] = append(watchers[image], Watcher{w.Address.address(), w.Cookie >= firstKernelCookie})
			}
		}
	}
	return watchers, nil
}

// Blocklist is the clients whose reads and writes the OSDs and MDSs refuse.
type Blocklist struct {
	Clients []ClientAddress
	Ranges  []netip.Prefix
}

// Blocklist reads it from the OSD map, since `osd blocklist ls` does not answer in valid JSON.
func (c *Client) Blocklist(ctx context.Context) (Blocklist, error) {
	reply, err := query[struct {
		Clients map[ClientAddress]string `json:"blocklist"`
		Ranges  map[ClientAddress]string `json:"range_blocklist"`
	}](ctx, c, "osd dump", nil)
	list := Blocklist{Clients: slices.Sorted(maps.Keys(reply.Clients))}
	// A range is spelled cidr:192.0.2.0:0/24, with its length in place of the nonce.
	for _, entry := range slices.Sorted(maps.Keys(reply.Ranges)) {
		entry = ClientAddress(strings.TrimPrefix(string(entry), "cidr:"))
		_, length, _ := strings.Cut(string(entry), "/")
		if prefix, err := netip.ParsePrefix(entry.IP().String() + "/" + length); err == nil {
			list.Ranges = append(list.Ranges, prefix)
		}
	}
	return list, err
}

// Block puts an address on the blocklist for a time.
func (c *Client) Block(ctx context.Context, address ClientAddress, lasts time.Duration) error {
	// The mons refuse a number that has no decimal point.
	seconds := json.Number(strconv.FormatFloat(lasts.Seconds(), 'f', 1, 64))
	return c.do(ctx, "osd blocklist", args{"blocklistop": "add", "addr": address, "expire": seconds})
}

// Unblock takes an address off the blocklist. One that is not there is no error.
func (c *Client) Unblock(ctx context.Context, address ClientAddress) error {
	return c.do(ctx, "osd blocklist", args{"blocklistop": "rm", "addr": address})
}

// UnblockRange is Unblock for a range.
func (c *Client) UnblockRange(ctx context.Context, addresses netip.Prefix) error {
	return c.do(ctx, "osd blocklist", args{"range": "range", "blocklistop": "rm", "addr": addresses.String()})
}
