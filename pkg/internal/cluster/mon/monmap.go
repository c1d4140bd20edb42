package mon

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
)

const unfitMemory = time.Hour

// followMonmap returns what was observed, with its members and its state brought in line with the monmap,
// which has the last word on who is a mon. It changes nothing that o points to.
func (o observed) followMonmap() observed {
	next := o
	next.state.Retired = slices.Clone(o.state.Retired)
	next.members, next.unlisted = nil, nil
	for _, m := range slices.Concat(o.members, o.unlisted) {
		next.state.reserveName(m.ID)
		_, published := o.member(m.ID)
		entry, inMonmap := o.quorum.Mon(m.ID)
		if !inMonmap || !published && o.state.isRetired(m.ID) && !entry.InQuorum {
			if published && !o.state.isPending(m.ID) {
				next.state.retire(m.mon)
			}
			next.unlisted = append(next.unlisted, m)
			continue
		}
		m.Address = entry.Address()
		next.members = append(next.members, m)
		next.state.Retired = slices.DeleteFunc(next.state.Retired, func(r retired) bool { return r.ID == m.ID })
	}
	sortByAge(next.members)
	next.state.OutSince = o.outSince()
	next.state.Bootstrap = o.bootstrapLeft()
	next.state.Unfit = maps.Clone(o.state.Unfit)
	maps.DeleteFunc(next.state.Unfit, func(_ string, since time.Time) bool { return o.now.Sub(since) > unfitMemory })
	for _, id := range next.unknownMons() {
		next.state.reserveName(id)
	}
	next.state = next.catchUp()
	if next.whole() && !o.now.Before(o.state.Setback.RetryAt) && next.firstMisfit().cause == "" {
		next.state.Setback = setback{}
	}
	return next
}

func sortByAge(members []member) {
	slices.SortFunc(members, func(a, b member) int {
		return cmp.Or(cmp.Compare(identity.MonIndex(a.ID), identity.MonIndex(b.ID)), cmp.Compare(a.ID, b.ID))
	})
}

func (o observed) outSince() map[string]time.Time {
	outSince := map[string]time.Time{}
	for _, id := range o.quorum.Out() {
		if since, running := o.state.OutSince[id]; running {
			outSince[id] = since
		} else if !o.policy.isExternal(id) {
			outSince[id] = cmp.Or(o.unheardSince, o.now)
		}
	}
	return outSince
}

// bootstrapLeft notes which first mons have been in quorum, so that they never make an empty store again.
func (o observed) bootstrapLeft() *bootstrapPlan {
	if o.state.Bootstrap == nil {
		return nil
	}
	left := *o.state.Bootstrap
	left.Joined = slices.Clone(left.Joined)
	for _, r := range left.Mons {
		if o.state.neverJoined(r.ID) && (o.quorum.Has(r.ID) || !o.inMonmap(r.ID)) {
			left.Joined = append(left.Joined, r.ID)
		}
	}
	if len(left.Joined) == len(left.Mons) {
		return nil
	}
	return &left
}

// endpoints returns what is to be published of an observation that follows the monmap.
func (o observed) endpoints() identity.Endpoints {
	e := endpointsOf(o.monsBut(""), o.state.NamesUsed)
	for _, m := range o.absent() {
		if !o.state.neverJoined(m.ID) {
			e.OutOfQuorum = append(e.OutOfQuorum, m.ID)
		}
	}
	slices.Sort(e.OutOfQuorum)
	for _, id := range o.quorum.In() {
		if entry, _ := o.quorum.Mon(id); o.policy.isExternal(id) {
			e.Mons[id], e.External = entry.Address(), append(e.External, id)
		}
	}
	return e
}

func endpointsOf(mons []mon, namesUsed int) identity.Endpoints {
	e := identity.Endpoints{Mons: map[string]string{}, Nodes: map[string]identity.Node{}, MaxID: namesUsed - 1}
	for _, m := range mons {
		e.Mons[m.ID], e.Nodes[m.ID] = m.Address, m.Node
		e.MaxID = max(e.MaxID, identity.MonIndex(m.ID))
	}
	return e
}
