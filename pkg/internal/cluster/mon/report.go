package mon

import (
	"fmt"
	"strings"
	"time"

	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

func (c change) describe() string {
	switch {
	case c.Add == nil:
		return fmt.Sprintf("Removing mon %s, because %s", c.Remove, c.Cause)
	case c.Early:
		return fmt.Sprintf("Finding a place for mon %s, in case mon %s does not return in time", c.Add.ID, c.Remove)
	case c.Remove == "":
		return fmt.Sprintf("Adding mon %s, because %s", c.Add.ID, c.Cause)
	}
	return fmt.Sprintf("Replacing mon %s with mon %s, because %s", c.Remove, c.Add.ID, c.Cause)
}

func (m member) describe() string {
	text := "mon " + m.ID
	if m.host != "" {
		text += " on node " + m.host
	}
	if m.trouble != "" {
		text += " (" + m.trouble + ")"
	}
	return text
}

func describeAll(members []member) string {
	return strings.Join(sliceutil.Map(members, member.describe), ", ")
}

func (o observed) reportSettled() pass.Report {
	report := pass.Done("In quorum: %s", strings.Join(o.ids(), ", "))
	var unlike []string
	for _, m := range o.members {
		if m.Address != "" && m.msgr2Only() != o.policy.network.RequiresMsgr2() {
			unlike = append(unlike, m.ID)
		}
	}
	if len(unlike) > 0 {
		report.Message += ". The ports of " + pass.Some(unlike) + " stay as they were before spec.network.connections changed, " +
			"since a mon's address is fixed; corvid mon failover replaces a mon"
	}
	return report
}

func (o observed) reportPaused() pass.Report {
	report := o.reportSettled()
	if len(o.absent()) > 0 {
		report = pass.Blocked(ReasonMonsPaused, "Out of quorum: %s. No mon is replaced while %s", describeAll(o.absent()), o.paused)
	}
	return report.Warn(ReasonMonsPaused, "No mon is added, removed or replaced while %s", o.paused)
}

func (o observed) reportAbsent() pass.Report {
	absent := o.absent()
	first := absent[0]
	if o.policy.timeout == 0 {
		return pass.Blocked(ReasonMonOutOfQuorum, "Out of quorum: %s. Failover is off: bring it back, or run corvid mon failover %s",
			describeAll(absent), first.ID)
	}
	due := o.state.OutSince[first.ID].Add(o.policy.timeout)
	if o.state.neverJoined(first.ID) {
		return pass.Waiting(ReasonStartingMons, "Not in quorum yet: %s", describeAll(absent)).RetryIn(lookAgain)
	}
	return pass.Waiting(ReasonMonOutOfQuorum, "Out of quorum: %s. Unless it returns, mon %s is replaced at %s",
		describeAll(absent), first.ID, due.UTC().Format(time.RFC3339)).RetryIn(due.Sub(o.now)).RetryIn(due.Sub(o.now) - o.policy.lead())
}

func (o observed) reportSetback() pass.Report {
	s := o.state.Setback
	return pass.Blocked(ReasonMonDidNotJoin, "%s. The attempt was undone, and a new mon is tried at %s",
		s.Message, s.RetryAt.UTC().Format(time.RFC3339)).RetryIn(s.RetryAt.Sub(o.now))
}

func (c change) reportHeld() pass.Report {
	return pass.Waiting(ReasonChangingMons, "%s; held until the other mons are back in quorum and not restarting", c.describe())
}

func (o observed) reportJoining(c change, pending member) pass.Report {
	message := c.describe() + "; waiting for it to join quorum"
	if pending.trouble != "" {
		message += ", but " + pending.trouble
	}
	if len(o.quorum.Mons) == 1 {
		message += ". With two mons both are needed: writes stop if either fails before a third has joined"
		if o.now.Sub(c.Started) >= o.deadline() {
			wayOut := "set mon.count to 1"
			if c.Remove != "" {
				wayOut = "withdraw what asked for the replacement"
			}
			message += fmt.Sprintf(". Mon %s runs but has not joined within %s: check the network between the mons, "+
				"or %s to call the attempt off",
				c.Add.ID, o.deadline(), wayOut)
		}
	}
	if pending.trouble != "" {
		return pass.Waiting(ReasonStartingMons, "%s", message).RetryIn(surveyAgain)
	}
	return pass.Waiting(ReasonStartingMons, "%s", message)
}

// reportNoQuorum goes by the pods, since Ceph cannot be asked who is missing.
func (o observed) reportNoQuorum() pass.Report {
	mons := o.members
	if r := o.state.startedMon(); r != nil {
		if pending, unlisted := find(o.unlisted, r.ID); unlisted {
			mons = append(mons[:len(mons):len(mons)], pending)
		}
	}
	var missing []member
	lost, troubled := 0, false
	for _, m := range mons {
		if !m.running {
			missing = append(missing, m)
		}
		if m.storeLost && !o.state.neverJoined(m.ID) {
			lost++
		}
		troubled = troubled || m.trouble != ""
	}
	starting := o.state.Bootstrap != nil && len(o.state.Bootstrap.Joined) == 0
	switch {
	case lost == len(mons):
		return pass.Blocked(ReasonMonStoresLost,
			"The store of every mon (%s) is gone, and corvid will not start an empty cluster under the fsid in Secret %s. "+
				"Put a mon's directory or volume back, or rebuild a store from the OSDs. To start afresh, delete the CephCluster",
			strings.Join(o.ids(), ", "), identity.SecretName)
	case starting && troubled:
		return pass.Blocked(ReasonStartingMons, "The first mons have no quorum: %s", describeAll(missing))
	case starting:
		return pass.Waiting(ReasonStartingMons, "Waiting for mons %s to form their first quorum", strings.Join(o.ids(), ", "))
	case 2*len(missing) < len(mons):
		return pass.Waiting(pass.ReasonWaitingForCeph, "Most pods of mons %s are running, but Ceph has not answered. "+
			"If this lasts, check their nodes and the network to them", strings.Join(o.ids(), ", "))
	case !troubled:
		return pass.Waiting(ReasonNoQuorum, "The mons have no quorum yet. Still starting: %s. If this lasts, see the Events of their pods",
			describeAll(missing))
	}
	return pass.Blocked(ReasonNoQuorum, "The mons have no quorum, so none is added or removed. Missing: %s. "+
		"Bring them back; if they are lost for good, run corvid recover quorum with a mon that survives", describeAll(missing))
}
