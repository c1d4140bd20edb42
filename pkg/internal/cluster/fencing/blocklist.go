package fencing

import (
	"context"
	"maps"
	"net/netip"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// The mons commit about once a second, all that is then pending.
const entriesAtOnce = 16

// blocklistAt is the blocklist as of an epoch of the OSD map, or later. Reading it costs a whole map.
type blocklistAt struct {
	epoch int
	list  ceph.Blocklist
}

func (r *round) readBlocklist(ctx context.Context, live bool) (ceph.Blocklist, error) {
	if live || r.blocklist.epoch != r.View.OSDs.Epoch {
		list, err := r.Ceph.Blocklist(ctx)
		if err != nil {
			return list, err
		}
		*r.blocklist = blocklistAt{r.View.OSDs.Epoch, list}
	}
	return r.blocklist.list, nil
}

func (r *round) forEach(entries []ceph.ClientAddress, change func(ceph.ClientAddress) error) error {
	var group errgroup.Group
	group.SetLimit(entriesAtOnce)
	for _, entry := range entries {
		*r.blocklist = blocklistAt{}
		group.Go(func() error { return change(entry) })
	}
	return group.Wait()
}

// blockedByOthers explains a node that cannot mount because of an entry that corvid will never lift, such as a NetworkFence of Rook's.
func (r *round) blockedByOthers(ctx context.Context) (report pass.Report, err error) {
	list, err := r.readBlocklist(ctx, false)
	for _, name := range slices.Sorted(maps.Keys(r.nodes)) {
		for _, ip := range hostsOf(r.nodes[name]) {
			var command string
			if at := slices.IndexFunc(list.Ranges, func(addresses netip.Prefix) bool { return addresses.Contains(ip) }); at >= 0 {
				command = "range rm " + list.Ranges[at].String()
			} else if slices.Contains(list.Clients, ceph.AllClientsAt(ip)) {
				command = "rm " + string(ceph.AllClientsAt(ip))
			}
			if command != "" && !r.boots[name].isFenced() {
				report = report.Warn(ReasonBlocklisted, "node %s is on Ceph's blocklist, and can use no volume; once it has rebooted, "+
					"run: ceph osd blocklist %s", name, command).RetryIn(recheckFence)
			}
		}
	}
	return report, err
}
