package mon

import (
	"fmt"
	"slices"
)

// intent is the change that the mons need next. The zero intent is no change.
type intent struct {
	add    bool
	remove string
	cause  string
}

// choose picks the most urgent change, as if none were under way.
func (w world) choose() intent {
	for _, id := range w.strangers() {
		if !w.quorum.Has(id) && w.removable(id) && (w.state.isRetired(id) || w.overdue(id)) {
			return intent{remove: id, cause: "it is out of quorum and has no Deployment"}
		}
	}
	want := w.policy.WantedCount()
	if len(w.members) > want {
		if surplus := w.surplus(); surplus.remove != "" {
			return surplus
		}
	}
	for _, m := range w.absent() {
		if cause := w.failure(m); cause != "" {
			return intent{add: true, remove: m.ID, cause: cause}
		}
	}
	if len(w.members) < want {
		return intent{add: true, cause: fmt.Sprintf("mon.count is %d", want)}
	}
	return w.firstMisfit()
}

func (w world) overdue(id string) bool {
	since, out := w.state.OutSince[id]
	return out && w.policy.timeout > 0 && w.now.Sub(since) >= w.policy.timeout
}

// failure says why a mon that is out of quorum is not worth waiting for.
func (w world) failure(m member) string {
	switch {
	case m.requested:
		return "an admin asked for it"
	case w.policy.timeout == 0:
		return ""
	case m.nodeGone:
		return "its node " + m.host + " has been deleted"
	case m.storeLost && !w.state.unborn(m.ID):
		return "its store is gone"
	case m.addressLost:
		return "its Service cannot have its IP back"
	case w.overdue(m.ID):
		return fmt.Sprintf("it has been out of quorum for %s", w.policy.timeout)
	}
	return ""
}

// misfits are the reasons to replace a mon that works, the most pressing first.
var misfits = []func(world, member) string{
	func(_ world, m member) string { return when(m.requested, "an admin asked for it") },
	func(w world, m member) string {
		return when(m.addressLost && w.policy.timeout > 0, "its Service cannot have its IP back")
	},
	func(w world, m member) string {
		return when(m.HostNetwork != w.policy.hostNetwork, "the spec now asks for another kind of network")
	},
	func(w world, m member) string {
		return when(m.OnClaim != (w.policy.claimTemplate(m.Node.Zone) != nil), "the spec now asks for another kind of storage")
	},
	func(w world, m member) string {
		return when(w.policy.overfull(w.monsBut(""), m.Node.Zone) && m.ID != w.quorum.Tiebreaker, "the spec wants the mons spread over other zones")
	},
	func(w world, m member) string {
		return when(!w.policy.AllowMultiplePerNode && w.sharesNode(m), "it shares node "+m.host+" with another mon")
	},
}

func when(condition bool, cause string) string {
	if condition {
		return cause
	}
	return ""
}

func (w world) firstMisfit() intent {
	for _, misfit := range misfits {
		for _, m := range w.members {
			if cause := misfit(w, m); cause != "" {
				return intent{add: true, remove: m.ID, cause: cause}
			}
		}
	}
	return intent{}
}

func (w world) sharesNode(m member) bool {
	return m.host != "" && slices.ContainsFunc(w.members, func(other member) bool { return other.ID != m.ID && other.host == m.host })
}

// surplus picks the mon that is missed least: one that is down, one that does not fit, or the youngest of the fullest place.
func (w world) surplus() intent {
	for _, m := range w.absent() {
		if w.removable(m.ID) {
			return intent{remove: m.ID, cause: "there are too many mons and it is out of quorum"}
		}
	}
	if misfit := w.firstMisfit(); misfit.add && w.removable(misfit.remove) {
		return intent{remove: misfit.remove, cause: misfit.cause}
	}
	var chosen intent
	most := 0
	for _, m := range w.members {
		crowding := 2 * population(w.monsBut(""), m.Node.Zone)
		if w.sharesNode(m) {
			crowding++
		}
		if w.removable(m.ID) && crowding >= most {
			chosen, most = intent{remove: m.ID, cause: fmt.Sprintf("mon.count is %d", w.policy.WantedCount())}, crowding
		}
	}
	return chosen
}

// removable is false for a tiebreaker that has nobody to take its place.
func (w world) removable(id string) bool { return !w.isTiebreaker(id) || w.nextTiebreaker() != "" }

func (w world) isTiebreaker(id string) bool { return w.quorum.StretchMode && id == w.quorum.Tiebreaker }

func (w world) nextTiebreaker() string {
	for _, m := range w.members {
		if w.policy.isArbiter(m.Node.Zone) && m.ID != w.quorum.Tiebreaker && w.quorum.Has(m.ID) {
			return m.ID
		}
	}
	return ""
}
