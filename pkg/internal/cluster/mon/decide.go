package mon

import (
	"cmp"
	"time"

	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

const (
	// joinDeadline grows with each setback, in case the image or the store is merely large.
	joinDeadline = 5 * time.Minute
	// probation is how long a replacement holds its seat before the old mon, or its data, goes.
	probation = 10 * time.Second
	// An abandoned mon may still slip into the monmap, until its pod is gone.
	minAbandonWait, maxAbandonWait = 5 * time.Second, time.Minute

	// epochLead leaves room for five elections before a new mon's first.
	epochLead = 10

	firstBackoff, maxBackoff = time.Minute, 30 * time.Minute
	// lookAgain is the pace of a change, whose progress in Ceph no event announces.
	lookAgain = time.Second
)

// verb is what a step does.
type verb string

const (
	doNothing      verb = ""
	doBegin        verb = "begin"           // store the intent
	doDeclare      verb = "declare"         // go on with an early change, whose time has come
	doPlace        verb = "place"           // find the pending mon a node and an address
	doStart        verb = "start"           // let the pending mon run
	doNoteJoined   verb = "note joined"     // begin the pending mon's probation
	doRemove       verb = "remove"          // take a mon out of the monmap
	doPassTiebreak verb = "pass tiebreaker" // make a mon the tiebreaker
	doFinish       verb = "finish"          // forget a change that is complete
	doAbandon      verb = "abandon"         // give up on a pending mon that has started
	doStop         verb = "stop"            // delete an abandoned pending mon's Deployment
	doCancel       verb = "cancel"          // forget a change and what it made
)

// step is data, so that one value can be acted on, shown in status or tested.
type step struct {
	do     verb
	mon    string
	intent intent
	report pass.Report
}

// decide picks the one next step, for an observation that follows the monmap.
func decide(o observed) step {
	switch {
	case o.quorum == nil:
		return step{report: o.reportNoQuorum()}
	case o.paused != "":
		return step{report: o.reportPaused()}
	case o.state.Change == nil:
		return o.begin()
	}
	c := *o.state.Change
	var next step
	switch {
	case c.Add == nil:
		next = o.continueRemoval(c)
	case !c.Abandoned.IsZero():
		next = o.undo(c)
	case !c.Started.IsZero():
		next = o.awaitJoin(c)
	default:
		next = o.prepare(c)
	}
	if next.report.Reason == "" {
		next.report = pass.Waiting(ReasonChangingMons, "%s", c.describe())
	}
	if next.report.Retry == 0 {
		next.report.Retry = lookAgain
	}
	return next
}

func (o observed) begin() step {
	next := o.choose()
	_, replacesAbsent := find(o.absent(), next.remove)
	switch {
	// A reboot or a slow join must not start a second change.
	case len(o.absent()) > 0 && (next == intent{} || next.add && !replacesAbsent):
		return step{report: o.reportAbsent()}
	case next == intent{}:
		return step{report: o.reportSettled()}
	case next.add && o.now.Before(o.state.Setback.RetryAt):
		return step{report: o.reportSetback()}
	}
	return step{do: doBegin, intent: next}
}

func (o observed) continueRemoval(c change) step {
	if !o.inMonmap(c.Remove) {
		return step{do: doFinish}
	}
	if next := o.choose(); next.add || next.remove != c.Remove {
		return step{do: doCancel}
	}
	if o.isTiebreaker(c.Remove) {
		return step{do: doPassTiebreak, mon: o.nextTiebreaker()}
	}
	return o.remove(c, c.Remove)
}

func (o observed) remove(c change, id string) step {
	if !o.canLose(id) {
		return step{report: c.reportHeld()}
	}
	return step{do: doRemove, mon: id}
}

// prepare takes a pending mon up to its start. A dead mon leaves the monmap only once its successor has a home,
// and before that one starts, so that quorum never rests on a mon that has not joined.
func (o observed) prepare(c change) step {
	oldStays := o.inMonmap(c.Remove)
	next := o.choose()
	stillWanted := next.add &&
		(next.remove == c.Remove || !oldStays && len(o.members) < o.policy.WantedCount() && (c.Add.placed() || next.remove == ""))
	switch {
	case !stillWanted || o.policy.outdated(*c.Add) || len(c.Add.OldStores) > 0:
		return step{do: doCancel}
	case c.Early && !next.early:
		return step{do: doDeclare, intent: next}
	case !c.Add.placed():
		return step{do: doPlace}
	case c.Early:
		return step{report: o.reportAbsent()}
	case oldStays && !o.quorum.Has(c.Remove) && !o.isTiebreaker(c.Remove) && o.failure(o.mustMember(c.Remove)) != "":
		return o.remove(c, c.Remove)
	case o.canGain():
		return step{do: doStart}
	case next.remove != "" && next.remove != c.Remove:
		return step{do: doCancel} // another dead mon has to leave first
	}
	return step{report: c.reportHeld()}
}

func (o observed) mustMember(id string) member {
	m, _ := o.member(id)
	return m
}

// awaitJoin ends a change once its pending mon is in quorum. A mon that it replaces alive is then
// one too many, and the next change removes it.
func (o observed) awaitJoin(c change) step {
	pending, _ := o.known(c.Add.ID)
	switch {
	case !o.quorum.Has(c.Add.ID):
		// The second mon may enter the monmap as we stop it, and then the first has no majority.
		// That risk is taken only once the admin no longer wants a new mon.
		tooRisky := len(o.quorum.Mons) == 1 && pending.running && o.choose().add
		if o.now.Sub(c.Started) >= o.deadline() && !tooRisky {
			return step{
				do: doAbandon, intent: intent{cause: cmp.Or(pending.trouble, "its pod shows no fault; check the network between the mons")},
			}
		}
		return step{report: o.reportJoining(c, pending)}
	case c.Remove == "" && o.state.Setback.Count == 0:
		return step{do: doFinish}
	case c.Joined.IsZero():
		return step{do: doNoteJoined}
	case o.now.Sub(c.Joined) >= probation:
		return step{do: doFinish}
	}
	return step{}
}

func (o observed) undo(c change) step {
	pending, _ := o.known(c.Add.ID)
	next, waited := step{}, o.now.Sub(c.Abandoned)
	switch {
	case o.inMonmap(c.Add.ID) && o.canLose(c.Add.ID):
		next = step{do: doRemove, mon: c.Add.ID}
	case o.inMonmap(c.Add.ID):
		next.do = doFinish // it has joined after all, and the others need it
	case pending.deployed:
		next.do = doStop
	case waited >= maxAbandonWait || waited >= minAbandonWait && !pending.hasPod:
		next.do = doCancel
	}
	next.report = pass.Waiting(ReasonMonDidNotJoin, "%s; the attempt is being undone", c.Failure)
	return next
}

func (o observed) deadline() time.Duration {
	return joinDeadline * time.Duration(1+min(o.state.Setback.Count, 5))
}

func backoff(setbacks int) time.Duration { return min(firstBackoff<<min(setbacks-1, 10), maxBackoff) }
