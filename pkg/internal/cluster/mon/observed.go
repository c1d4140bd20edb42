package mon

import (
	"slices"
	"time"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// observed is all that one pass has learnt, clock included, so that deciding needs no I/O.
type observed struct {
	now    time.Time
	policy policy
	state  state
	// unheardSince is when the mons last left a poll unanswered, if that was a moment ago.
	unheardSince time.Time
	// quorum is nil if the mons do not answer.
	quorum *ceph.Quorum
	// members are the published mons that corvid runs, oldest first.
	members []member
	// unlisted are the mons that have a Deployment and are not published.
	unlisted []member
	// paused says why the mons are to be left alone, or is empty.
	paused string
}

// member is a mon with what Kubernetes knows of it.
type member struct {
	mon
	// host is the node that it is pinned to or runs on.
	host string
	// trouble is why its pod does not run.
	trouble string

	deployed    bool // its Deployment exists and wants a pod
	hasPod      bool
	running     bool
	restarting  bool // the gate or somebody else is stopping it
	requested   bool // an admin has asked for its replacement
	nodeGone    bool
	storeLost   bool
	addressLost bool
}

func (o observed) member(id string) (member, bool) { return find(o.members, id) }

// known finds a mon whether it is published or not.
func (o observed) known(id string) (member, bool) {
	return find(slices.Concat(o.members, o.unlisted), id)
}

func find(members []member, id string) (member, bool) {
	return sliceutil.Find(members, func(m member) bool { return m.ID == id })
}

func (o observed) inMonmap(id string) bool {
	_, listed := o.quorum.Mon(id)
	return listed
}

// monsBut returns the members other than one.
func (o observed) monsBut(id string) []mon {
	var mons []mon
	for _, m := range o.members {
		if m.ID != id {
			mons = append(mons, m.mon)
		}
	}
	return mons
}

func (o observed) ids() []string {
	return sliceutil.Map(o.members, func(m member) string { return m.ID })
}

// absent returns the members that are out of quorum.
func (o observed) absent() []member {
	return slices.DeleteFunc(slices.Clone(o.members), func(m member) bool { return o.quorum.Has(m.ID) })
}

// unknownMons returns the mons of the monmap that corvid neither runs nor was told of.
func (o observed) unknownMons() []string {
	var ids []string
	for _, m := range o.quorum.Mons {
		if _, ours := o.member(m.Name); !ours && !o.policy.isExternal(m.Name) && m.Name != standIn {
			ids = append(ids, m.Name)
		}
	}
	slices.Sort(ids)
	return ids
}

// dependable counts the mons, but for one, that are in quorum and not about to stop.
func (o observed) dependable(but string) (n int) {
	for _, id := range o.quorum.In() {
		if m, _ := o.member(id); id != but && !m.restarting {
			n++
		}
	}
	return n
}

// canLose reports whether a majority remains once a mon has left the monmap.
// Dropping one that is out of quorum can only lower the majority needed.
func (o observed) canLose(id string) bool {
	return !o.quorum.Has(id) || 2*o.dependable(id) > len(o.quorum.Mons)-1
}

// canGain reports whether a majority would hold with one more mon, even if that mon failed.
// A lone mon, and a dead tiebreaker that Ceph will not let go first, leave no choice.
func (o observed) canGain() bool {
	size, dependable := len(o.quorum.Mons), o.dependable("")
	unavoidable := size == 1 || o.quorum.StretchMode && !o.quorum.Has(o.quorum.Tiebreaker)
	return 2*dependable > size+1 || unavoidable && 2*dependable > size
}

// whole reports whether the wanted mons are all in quorum and nothing is under way.
func (o observed) whole() bool {
	return o.state.Change == nil && len(o.members) >= o.policy.WantedCount() && len(o.absent()) == 0
}
