package fencing

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/kinds/csivolume"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

const (
	// entryLasts is as good as for ever. Ceph's own hour would let a node write again before anybody has seen to it.
	entryLasts = 3 * 365 * 24 * time.Hour
	// longestSearch is how long volumes wait for an OSD or MDS to say who has them.
	longestSearch = 2 * time.Minute
	recheckSearch = 3 * time.Second
	recheckFence  = time.Minute
)

// enforce makes the blocklist fit one node's fence, or lifts the fence.
func (r *round) enforce(ctx context.Context, name string) (pass.Report, error) {
	b := r.boots[name]
	searched := b.Fence.Stands || r.search(ctx, name)
	list, err := r.readBlocklist(ctx, !b.Fence.Stands || r.mayReturn(name))
	if err != nil {
		return pass.Report{}, err
	}
	listed := func(entry ceph.ClientAddress) bool { return slices.Contains(list.Clients, entry) }
	wanted := !b.Fence.Stands || isOutOfService(r.nodes[name])
	// Without the taint, an admin may lift it by hand.
	if r.mayReturn(name) || !wanted && !slices.ContainsFunc(b.Fence.Entries, listed) {
		return pass.Report{}, r.lift(ctx, name, list)
	}
	entries := r.entriesFor(name)
	b.Fence.Entries = sliceutil.Union(b.Fence.Entries, entries)
	if err := r.save(ctx); err != nil {
		return pass.Report{}, err
	}
	// An address that has passed to another node must not keep that one out.
	surplus := slices.DeleteFunc(slices.Clone(b.Fence.Entries), func(e ceph.ClientAddress) bool { return slices.Contains(entries, e) })
	err = r.unblock(ctx, name, surplus, list)
	if missing := slices.DeleteFunc(slices.Clone(entries), listed); wanted && err == nil {
		err = r.forEach(missing, func(entry ceph.ClientAddress) error { return r.Ceph.Block(ctx, entry, entryLasts) })
	}
	if b.Fence.Refused = ceph.IsDenied(err); err != nil && !b.Fence.Refused {
		return pass.Report{}, fmt.Errorf("blocklist the clients of node %s: %w", name, err)
	}
	if searched && !b.Fence.Stands && !b.Fence.Refused {
		r.Announce(ctx, ReasonFenced, "Blocklisted the clients of node "+name+", which is out of service: "+someOf(entries))
	}
	b.Fence.Entries, b.Fence.Stands, b.Fence.Untainted = entries, searched, searched && !isOutOfService(r.nodes[name])
	return r.describe(name), r.save(ctx)
}

// search reports whether the look for a lost node's clients is over.
func (r *round) search(ctx context.Context, name string) bool {
	b := r.boots[name]
	_, err := r.look(ctx, name)
	hasImage := slices.ContainsFunc(r.attached[name], func(v csivolume.Volume) bool { return v.Image.Name != "" })
	switch {
	case err != nil && !ceph.IsDenied(err) && time.Since(b.Fence.Since) < longestSearch:
		return false
	case err != nil:
		b.Fence.Doubt = fmt.Sprintf("Ceph did not name its clients (%v)", err)
	case hasImage && len(b.Clients) == 0:
		b.Fence.Doubt = "its clients were never seen"
	}
	return true
}

func (r *round) lift(ctx context.Context, name string, list ceph.Blocklist) error {
	b := r.boots[name]
	failures := []error{r.unblock(ctx, name, b.Fence.Entries, list)}
	// The driver's own fencing adds these, and leaves it to another program to lift them.
	for _, addresses := range list.Ranges {
		if r.mayReturn(name) && addresses.IsSingleIP() && slices.Contains(slices.Concat(b.Fence.Hosts, b.SeenAt), addresses.Addr()) {
			*r.blocklist = blocklistAt{}
			failures = append(failures, r.Ceph.UnblockRange(ctx, addresses))
		}
	}
	if err := errors.Join(failures...); err != nil {
		return fmt.Errorf("take the clients of node %s off the blocklist: %w", name, err)
	}
	if r.mayReturn(name) {
		r.Announce(ctx, ReasonUnfenced, "Node "+name+" has rebooted and is in service, so its clients are let in again")
	}
	delete(r.boots, name)
	return r.save(ctx)
}

// unblock spares what another node's fence has too.
func (r *round) unblock(ctx context.Context, name string, entries []ceph.ClientAddress, list ceph.Blocklist) error {
	entries = slices.DeleteFunc(slices.Clone(entries), func(entry ceph.ClientAddress) bool {
		for other, b := range r.boots {
			if other != name && b.isFenced() && slices.Contains(b.Fence.Entries, entry) {
				return true
			}
		}
		return !slices.Contains(list.Clients, entry)
	})
	return r.forEach(entries, func(entry ceph.ClientAddress) error { return r.Ceph.Unblock(ctx, entry) })
}

func someOf(entries []ceph.ClientAddress) string {
	return pass.Some(sliceutil.Map(entries, func(entry ceph.ClientAddress) string { return string(entry) }))
}

func (r *round) describe(name string) pass.Report {
	b, node := r.boots[name], r.nodes[name]
	report, entries := pass.Report{Retry: recheckFence}, someOf(b.Fence.Entries)
	switch {
	case !b.Fence.Stands:
		return waitingFor(name, "an OSD or an MDS has yet to name them")
	case b.Fence.Refused:
		return report.Warn(ReasonNotFenced, "node %s is out of service, and the operator's key may not blocklist its clients, so its "+
			"volumes move unprotected; make sure that it is powered off, or run ceph osd blocklist add for %s", name, entries)
	case node == nil:
		return pass.Report{}
	case b.isOver(node):
		report = report.Warn(ReasonFenced, "node %s has rebooted, and stays blocklisted until its out-of-service taint is removed", name)
	case isOutOfService(node):
		report = report.Warn(ReasonFenced, "node %s is out of service, and blocklisted as %s; reboot it, then remove the taint",
			name, entries)
	default:
		report = report.Warn(ReasonFenced, "node %s has not rebooted since it was out of service, so its old mounts could still write, "+
			"and it stays blocklisted as %s; reboot it", name, entries)
	}
	if b.Fence.Doubt != "" && !b.isOver(node) {
		report = report.Warn(ReasonNotFenced, "a client of node %s that reaches Ceph from a masqueraded address may still write, "+
			"since %s; make sure that the node is powered off", name, b.Fence.Doubt)
	}
	return report
}

func waitingFor(name, cause string) pass.Report {
	return pass.Waiting(ReasonFencing, "node %s is out of service, and its volumes stay attached until its clients are blocklisted: %s",
		name, cause).RetryIn(recheckSearch)
}
