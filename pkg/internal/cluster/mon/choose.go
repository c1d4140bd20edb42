package mon

import (
	"fmt"
	"slices"
	"time"

	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// intent is the change that the mons need next. The zero intent is no change.
type intent struct {
	add    bool
	remove string
	cause  string
	// early is set if the mon to remove has a little time left.
	early bool
}

// choose picks the most urgent change, as if none were under way.
func (o observed) choose() intent {
	for _, id := range o.unknownMons() {
		if !o.quorum.Has(id) && o.removable(id) && (o.state.isRetired(id) || o.overdue(id)) {
			return intent{remove: id, cause: "it is out of quorum and has no Deployment"}
		}
	}
	want := o.policy.WantedCount()
	if len(o.members) > want {
		if surplus := o.surplus(); surplus.remove != "" {
			return surplus
		}
	}
	for _, m := range o.absent() {
		if cause := o.failure(m); cause != "" {
			return intent{add: true, remove: m.ID, cause: cause}
		}
	}
	for _, m := range o.absent() {
		if o.outFor(m.ID, o.policy.timeout-o.policy.lead()) {
			return intent{add: true, remove: m.ID, cause: "its timeout is about to end", early: true}
		}
	}
	if len(o.members) < want {
		return intent{add: true, cause: fmt.Sprintf("mon.count is %d", want)}
	}
	return o.firstMisfit()
}

func (o observed) overdue(id string) bool { return o.outFor(id, o.policy.timeout) }

func (o observed) outFor(id string, limit time.Duration) bool {
	since, out := o.state.OutSince[id]
	return out && o.policy.timeout > 0 && o.now.Sub(since) >= limit
}

// failure says why a mon that is out of quorum is not worth waiting for.
func (o observed) failure(m member) string {
	switch {
	case m.requested:
		return "an admin asked for it"
	case o.policy.timeout == 0:
		return ""
	case m.nodeGone:
		return "its node " + m.host + " has been deleted"
	case m.storeLost && !o.state.neverJoined(m.ID):
		return "its store is gone"
	case m.addressLost:
		return "its Service cannot have its IP back"
	case o.overdue(m.ID):
		return fmt.Sprintf("it has been out of quorum for %s", o.policy.timeout)
	}
	return ""
}

// misfits are the reasons to replace a mon that works, the most pressing first.
var misfits = []func(observed, member) string{
	func(_ observed, m member) string { return when(m.requested, "an admin asked for it") },
	func(o observed, m member) string {
		return when(m.addressLost && o.policy.timeout > 0, "its Service cannot have its IP back")
	},
	func(o observed, m member) string {
		return when(m.HostNetwork != o.policy.hostNetwork, "the spec now asks for another kind of network")
	},
	func(o observed, m member) string {
		return when(m.OnClaim != (o.policy.claimTemplate(m.Node.Zone) != nil), "the spec now asks for another kind of storage")
	},
	func(o observed, m member) string {
		return when(o.policy.overfull(o.monsBut(""), m.Node.Zone) && m.ID != o.quorum.Tiebreaker,
			"the spec wants the mons spread over other zones")
	},
	func(o observed, m member) string {
		return when(!o.policy.AllowMultiplePerNode && o.sharesNode(m), "it shares node "+m.host+" with another mon")
	},
}

func when(condition bool, cause string) string {
	if condition {
		return cause
	}
	return ""
}

func (o observed) firstMisfit() intent {
	for _, misfit := range misfits {
		for _, m := range o.members {
			if cause := misfit(o, m); cause != "" {
				return intent{add: true, remove: m.ID, cause: cause}
			}
		}
	}
	return intent{}
}

func (o observed) sharesNode(m member) bool {
	return m.host != "" && slices.ContainsFunc(o.members, func(other member) bool { return other.ID != m.ID && other.host == m.host })
}

// surplus picks the mon that is missed least: one that is down, one that does not fit, or the youngest of the fullest place.
func (o observed) surplus() intent {
	for _, m := range o.absent() {
		if o.removable(m.ID) {
			return intent{remove: m.ID, cause: "there are too many mons and it is out of quorum"}
		}
	}
	if misfit := o.firstMisfit(); misfit.add && o.removable(misfit.remove) {
		return intent{remove: misfit.remove, cause: misfit.cause}
	}
	var chosen intent
	most := 0
	for _, m := range o.members {
		crowding := 2 * population(o.monsBut(""), m.Node.Zone)
		if o.sharesNode(m) {
			crowding++
		}
		if o.removable(m.ID) && crowding >= most {
			chosen, most = intent{remove: m.ID, cause: fmt.Sprintf("mon.count is %d", o.policy.WantedCount())}, crowding
		}
	}
	return chosen
}

// removable is false for a tiebreaker that has nobody to take its place.
func (o observed) removable(id string) bool { return !o.isTiebreaker(id) || o.nextTiebreaker() != "" }

func (o observed) isTiebreaker(id string) bool {
	return o.quorum.StretchMode && id == o.quorum.Tiebreaker
}

func (o observed) nextTiebreaker() string {
	next, _ := sliceutil.Find(o.members, func(m member) bool {
		return o.policy.isArbiter(m.Node.Zone) && m.ID != o.quorum.Tiebreaker && o.quorum.Has(m.ID)
	})
	return next.ID
}
