package osdremoval

import (
	"fmt"
	"strings"
	"time"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// Condition is the condition of a CephCluster that tells of removals and replacements.
const Condition cephv1.ConditionType = "OSDRemoval"

// The reasons of the condition and the warnings that this step reports.
const (
	// ReasonRemoving means that an OSD is being drained, stopped or purged.
	ReasonRemoving pass.Reason = "Removing"
	// ReasonMigrating means that OSDs are being made anew, one at a time, to gain or lose encryption or to change their store.
	ReasonMigrating pass.Reason = "MigratingOSDs"
	// ReasonBackfilling means that the OSD on a new disk is being made, or is getting its data.
	ReasonBackfilling pass.Reason = "Backfilling"
	// ReasonNoRoom means that the data of an OSD that is to be removed has nowhere to go.
	ReasonNoRoom pass.Reason = "NoRoom"
	// ReasonReadyForSwap means that a destroyed OSD's id waits for a blank disk.
	ReasonReadyForSwap pass.Reason = "ReadyForSwap"
	// ReasonBadRequest means that an annotation that asks for a removal cannot be followed.
	ReasonBadRequest pass.Reason = "BadRemovalRequest"
	// ReasonRetired warns of an OSD whose Deployment removeOSDsIfOutAndSafeToRemove has deleted.
	ReasonRetired pass.Reason = "OSDRetired"
	// ReasonOut warns of OSDs that are up but out, with no removal under way.
	ReasonOut pass.Reason = "OSDsOut"

	// reasonPurged means that an OSD has been purged or destroyed.
	reasonPurged pass.Reason = "OSDPurged"
	// reasonCancelled means that a removal has been undone.
	reasonCancelled pass.Reason = "RemovalCancelled"
)

const (
	// atOnce brings the next step, which our own write to Ceph would announce only at the next poll.
	atOnce = 50 * time.Millisecond
	// poll is for what shows in no event: data leaving an OSD, and space freeing up.
	poll     = 5 * time.Second
	slowPoll = time.Minute
)

func describe(next step, s situation) pass.Report {
	report := describeStep(next, s)
	if (s.Asked == Migrate || s.Stored.Goal == Migrate) && report.State == pass.StateWaiting {
		report.Reason, report.Message = ReasonMigrating, "Migrating: "+report.Message
	}
	return report
}

func describeStep(next step, s situation) pass.Report {
	switch {
	case next == stepNothing && s.Asked == Retire:
		return pass.Report{Retry: slowPoll}
	case next == stepNothing && s.Asked == Remove:
		return pass.Report{}.Warn(ReasonBadRequest, "Ceph has no osd.%d with UUID %s, or has no longer: remove annotation %s",
			s.id, s.uuid, ClusterAnnotation(s.id))
	case next == stepNothing:
		return pass.Report{}
	case next == stepRetire:
		return pass.Report{}.Warn(ReasonRetired,
			"osd.%d is out and its Deployment was deleted: bring it back with `corvid ceph osd in %[1]d`, "+
				"or finish with `corvid osd remove %[1]d`", s.id)
	case next == stepNoRoom, next == stepAwaitData && s.NoRoom:
		return pass.Blocked(ReasonNoRoom, "The data of osd.%d has nowhere to go: %s. %s", s.id, s.noRoom, s.waysOn()).RetryIn(slowPoll)
	case next == stepAwaitData && s.awaitsReports:
		return pass.Waiting(ReasonRemoving, "osd.%d is out and looks empty; waiting for all OSDs to report anew", s.id).RetryIn(poll)
	case next == stepAwaitData:
		return pass.Waiting(ReasonRemoving, "osd.%d is out and draining: %s", s.id, s.progress()).RetryIn(poll)
	case next == stepStop:
		return pass.Waiting(ReasonRemoving, "osd.%d is empty and stopping", s.id).RetryIn(poll)
	case next == stepPurge && s.unsafe != "":
		return pass.Waiting(ReasonRemoving, "osd.%d has stopped, and is kept because %s", s.id, s.unsafe).RetryIn(poll)
	case next == stepAwaitSwap && s.Stored.Goal == Migrate && s.deployment == nil:
		return pass.Blocked(ReasonMigrating, "osd.%d was destroyed to be migrated, and its Deployment has gone: "+
			"wipe its disk or delete its claims, and free the id with `corvid ceph osd purge %[1]d`", s.id)
	case next == stepAwaitSwap && s.Stored.Goal == Migrate:
		return pass.Waiting(ReasonMigrating, "osd.%d is destroyed, and its devices are being erased", s.id).RetryIn(poll)
	case next == stepAwaitSwap:
		report := pass.Blocked(ReasonReadyForSwap, "osd.%d is destroyed: "+
			"give host %s a blank disk that the spec selects, and it takes the id",
			s.id, s.Stored.Bucket)
		if s.deployment != nil && s.deployment.Annotations[DiskAnnotation] != "" {
			report.Message += ". The old one is " + s.deployment.Annotations[DiskAnnotation]
		}
		return report
	case next == stepAwaitSuccessor:
		return pass.Waiting(ReasonBackfilling, "the new osd.%d %s", s.id, s.successor.progress()).RetryIn(poll)
	}
	return pass.Waiting(ReasonRemoving, "osd.%d is being removed", s.id).RetryIn(atOnce)
}

func (s situation) waysOn() string {
	switch {
	case s.Asked == Migrate:
		return "Add an OSD, or remove spec.storage.migration.confirmation"
	case s.Asked == Replace && s.lost:
		return "It is declared lost and is still up: pull its disk"
	case s.Asked == Replace:
		return fmt.Sprintf("Add an OSD; or, if the disk is dead or pulled, run `corvid osd replace %d --lost`; "+
			"or cancel with `corvid osd replace %[1]d --cancel`", s.id)
	}
	return fmt.Sprintf("Add an OSD, or cancel with `corvid osd remove %d --cancel`", s.id)
}

func (s situation) progress() string {
	if left := s.layout.usages[s.id].PGs; left > 0 {
		return fmt.Sprintf("it still holds %d PGs", left)
	}
	return s.unsafe
}

// reportOut names the OSDs that run and get no data, as when a removal's record and request have both gone back.
// An admin may as well have marked them out, so they are not marked in.
func reportOut(c *pass.Cluster, targets map[string]target, removals Removals) (report pass.Report) {
	if c.View == nil {
		return report
	}
	var names []string
	for _, osd := range c.View.OSDs.OSDs {
		if osd.Up && !osd.In && targets[osd.UUID].goal == "" && removals[osd.UUID].Goal == "" {
			names = append(names, ceph.OSDEntity(osd.ID))
		}
	}
	if len(names) == 0 {
		return report
	}
	// The names come last, because status cuts a long message short.
	return report.Warn(ReasonOut, "Use an OSD again with `corvid -n %s ceph osd in ID`, "+
		"or remove it with `corvid -n %[1]s osd remove ID`. These are up but out, with no removal under way: %s",
		c.Namespace, strings.Join(names, ", "))
}

// summarize gives the worst state, and the messages of the first few OSDs, the worst first.
func summarize(reports []pass.Report, problems []string) pass.Report {
	for _, problem := range problems {
		reports = append(reports, pass.Blocked(ReasonBadRequest, "%s", problem))
	}
	summary := pass.Worst(pass.Done("No OSD is being removed"), reports...)
	var messages []string
	for _, state := range []pass.State{pass.StateBlocked, pass.StateWaiting} {
		for _, report := range reports {
			if report.State == state {
				messages = append(messages, report.Message)
			}
		}
	}
	const shown = 5
	if len(messages) > shown {
		messages = append(messages[:shown], fmt.Sprintf("%d more are listed in ConfigMap %s", len(messages)-shown, Record.Name))
	}
	if len(messages) > 0 {
		summary.Message = strings.Join(messages, ". ")
	}
	summary.Warnings = summary.Warnings[:min(len(summary.Warnings), shown)]
	return summary
}
