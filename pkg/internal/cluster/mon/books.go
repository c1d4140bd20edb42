package mon

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
)

const unfitMemory = time.Hour

// followMonmap returns the world with its members and its state brought in line with the monmap,
// which has the last word on who is a mon. It changes nothing that w points to.
func (w world) followMonmap() world {
	next := w
	next.state.Retired = slices.Clone(w.state.Retired)
	next.members, next.unlisted = nil, nil
	for _, m := range slices.Concat(w.members, w.unlisted) {
		next.state.reserveName(m.ID)
		_, published := w.member(m.ID)
		entry, inMonmap := w.quorum.Mon(m.ID)
		if !inMonmap || !published && w.state.isRetired(m.ID) && !entry.InQuorum {
			if recruit := w.state.recruit(); published && (recruit == nil || recruit.ID != m.ID) {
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
	next.state.OutSince = w.clocks()
	next.state.Founding = w.foundingLeft()
	next.state.Unfit = maps.Clone(w.state.Unfit)
	maps.DeleteFunc(next.state.Unfit, func(_ string, since time.Time) bool { return w.now.Sub(since) > unfitMemory })
	for _, id := range next.strangers() {
		next.state.reserveName(id)
	}
	next.state = next.catchUp()
	if next.whole() && !w.now.Before(w.state.Setback.RetryAt) && next.firstMisfit().cause == "" {
		next.state.Setback = setback{}
	}
	return next
}

func sortByAge(members []member) {
	slices.SortFunc(members, func(a, b member) int {
		return cmp.Or(cmp.Compare(identity.MonIndex(a.ID), identity.MonIndex(b.ID)), cmp.Compare(a.ID, b.ID))
	})
}

func (w world) clocks() map[string]time.Time {
	clocks := map[string]time.Time{}
	for _, id := range w.quorum.Out() {
		if since, running := w.state.OutSince[id]; running {
			clocks[id] = since
		} else if !w.policy.isExternal(id) {
			clocks[id] = cmp.Or(w.unheardSince, w.now)
		}
	}
	return clocks
}

// foundingLeft notes which first mons have been in quorum, so that they never make an empty store again.
func (w world) foundingLeft() *founding {
	if w.state.Founding == nil {
		return nil
	}
	left := *w.state.Founding
	left.Born = slices.Clone(left.Born)
	for _, r := range left.Mons {
		if w.state.unborn(r.ID) && (w.quorum.Has(r.ID) || !w.inMonmap(r.ID)) {
			left.Born = append(left.Born, r.ID)
		}
	}
	if len(left.Born) == len(left.Mons) {
		return nil
	}
	return &left
}

// endpoints returns what is to be published of a world that follows the monmap.
func (w world) endpoints() identity.Endpoints {
	e := endpointsOf(w.monsBut(""), w.state.NamesUsed)
	for _, m := range w.absent() {
		if !w.state.unborn(m.ID) {
			e.OutOfQuorum = append(e.OutOfQuorum, m.ID)
		}
	}
	slices.Sort(e.OutOfQuorum)
	for _, id := range w.quorum.In() {
		if entry, _ := w.quorum.Mon(id); w.policy.isExternal(id) {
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
