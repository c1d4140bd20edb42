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

	firstBackoff, maxBackoff = time.Minute, 30 * time.Minute
	// lookAgain is the pace of a change, whose progress in Ceph no event announces.
	lookAgain = time.Second
)

// verb is what a step does.
type verb string

const (
	doNothing      verb = ""
	doBegin        verb = "begin"           // store the intent
	doPlace        verb = "place"           // find the recruit a node and an address
	doStart        verb = "start"           // let the recruit run
	doNoteJoined   verb = "note joined"     // begin the recruit's probation
	doRemove       verb = "remove"          // take a mon out of the monmap
	doPassTiebreak verb = "pass tiebreaker" // make a mon the tiebreaker
	doFinish       verb = "finish"          // forget a change that is complete
	doAbandon      verb = "abandon"         // give up on a recruit that has started
	doStop         verb = "stop"            // delete an abandoned recruit's Deployment
	doCancel       verb = "cancel"          // forget a change and what it made
)

// step is data, so that one value can be acted on, shown in status or tested.
type step struct {
	do     verb
	mon    string
	intent intent
	report pass.Report
}

// decide picks the one next step, for a world that follows the monmap.
func decide(w world) step {
	switch {
	case w.quorum == nil:
		return step{report: w.reportNoQuorum()}
	case w.paused != "":
		return step{report: w.reportPaused()}
	case w.state.Change == nil:
		return w.begin()
	}
	c := *w.state.Change
	var next step
	switch {
	case c.Add == nil:
		next = w.continueRemoval(c)
	case !c.Abandoned.IsZero():
		next = w.undo(c)
	case !c.Started.IsZero():
		next = w.awaitJoin(c)
	default:
		next = w.prepare(c)
	}
	if next.report.Reason == "" {
		next.report = pass.Waiting(ReasonChangingMons, "%s", c.describe())
	}
	if next.report.Retry == 0 {
		next.report.Retry = lookAgain
	}
	return next
}

func (w world) begin() step {
	next := w.choose()
	_, replacesAbsent := find(w.absent(), next.remove)
	switch {
	// A reboot or a slow join must not start a second change.
	case len(w.absent()) > 0 && (next == intent{} || next.add && !replacesAbsent):
		return step{report: w.reportAbsent()}
	case next == intent{}:
		return step{report: w.reportSettled()}
	case next.add && w.now.Before(w.state.Setback.RetryAt):
		return step{report: w.reportSetback()}
	}
	return step{do: doBegin, intent: next}
}

func (w world) continueRemoval(c change) step {
	if !w.inMonmap(c.Remove) {
		return step{do: doFinish}
	}
	if next := w.choose(); next.add || next.remove != c.Remove {
		return step{do: doCancel}
	}
	if w.isTiebreaker(c.Remove) {
		return step{do: doPassTiebreak, mon: w.nextTiebreaker()}
	}
	return w.remove(c, c.Remove)
}

func (w world) remove(c change, id string) step {
	if !w.canLose(id) {
		return step{report: w.reportHeld(c)}
	}
	return step{do: doRemove, mon: id}
}

// prepare takes a recruit up to its start. A dead mon leaves the monmap only once its successor has a home,
// and before that one starts, so that quorum never rests on a mon that has not joined.
func (w world) prepare(c change) step {
	oldStays := w.inMonmap(c.Remove)
	next := w.choose()
	stillWanted := next.add && (next.remove == c.Remove || !oldStays && len(w.members) < w.policy.WantedCount() && (c.Add.placed() || next.remove == ""))
	switch {
	case !stillWanted || w.policy.outdated(*c.Add) || len(c.Add.OldStores) > 0:
		return step{do: doCancel}
	case !c.Add.placed():
		return step{do: doPlace}
	case oldStays && !w.quorum.Has(c.Remove) && !w.isTiebreaker(c.Remove) && w.failure(w.mustMember(c.Remove)) != "":
		return w.remove(c, c.Remove)
	case w.canGain():
		return step{do: doStart}
	case next.remove != "" && next.remove != c.Remove:
		return step{do: doCancel} // another dead mon has to leave first
	}
	return step{report: w.reportHeld(c)}
}

func (w world) mustMember(id string) member {
	m, _ := w.member(id)
	return m
}

// awaitJoin ends a change once its recruit is in quorum. A mon that it replaces alive is then
// one too many, and the next change removes it.
func (w world) awaitJoin(c change) step {
	recruit, _ := w.known(c.Add.ID)
	switch {
	case !w.quorum.Has(c.Add.ID):
		// The second mon may enter the monmap as we stop it, and then the first has no majority.
		// That risk is taken only once the admin no longer wants a new mon.
		tooRisky := len(w.quorum.Mons) == 1 && recruit.running && w.choose().add
		if w.now.Sub(c.Started) >= w.deadline() && !tooRisky {
			return step{do: doAbandon, intent: intent{cause: cmp.Or(recruit.trouble, "its pod shows no fault; check the network between the mons")}}
		}
		return step{report: w.reportJoining(c, recruit)}
	case c.Remove == "" && w.state.Setback.Count == 0:
		return step{do: doFinish}
	case c.Joined.IsZero():
		return step{do: doNoteJoined}
	case w.now.Sub(c.Joined) >= probation:
		return step{do: doFinish}
	}
	return step{}
}

func (w world) undo(c change) step {
	recruit, _ := w.known(c.Add.ID)
	next, waited := step{}, w.now.Sub(c.Abandoned)
	switch {
	case w.inMonmap(c.Add.ID) && w.canLose(c.Add.ID):
		next = step{do: doRemove, mon: c.Add.ID}
	case w.inMonmap(c.Add.ID):
		next.do = doFinish // it has joined after all, and the others need it
	case recruit.deployed:
		next.do = doStop
	case waited >= maxAbandonWait || waited >= minAbandonWait && !recruit.hasPod:
		next.do = doCancel
	}
	next.report = pass.Waiting(ReasonMonDidNotJoin, "%s; the attempt is being undone", c.Failure)
	return next
}

func (w world) deadline() time.Duration {
	return joinDeadline * time.Duration(1+min(w.state.Setback.Count, 5))
}

func backoff(setbacks int) time.Duration { return min(firstBackoff<<min(setbacks-1, 10), maxBackoff) }
