package osd

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// The reasons of the OSDs' condition, warnings and Events.
const (
	// ReasonPreparationFailed means that a prepare Job failed or hung. It is tried again.
	ReasonPreparationFailed pass.Reason = "OSDPreparationFailed"
	// ReasonDown means that an OSD that should run is not up.
	ReasonDown pass.Reason = "OSDsDown"
	// ReasonDisksSkipped means that selected disks cannot become OSDs; status.storage.disks says why.
	ReasonDisksSkipped pass.Reason = "DisksSkipped"
	// ReasonNotSelected means that OSDs are kept although the spec no longer selects them.
	ReasonNotSelected pass.Reason = "OSDsNotSelected"
	// ReasonPurged means that an OSD has a Deployment and is no longer in Ceph.
	ReasonPurged pass.Reason = "OSDsPurged"
	// ReasonUnfinished means that Ceph has an OSD that has never run, and that no disk is being prepared for.
	ReasonUnfinished pass.Reason = "OSDsUnfinished"
	// ReasonDeviceSetRefused means that a device set asks for OSDs that corvid does not make.
	ReasonDeviceSetRefused pass.Reason = "DeviceSetRefused"
	// ReasonClaimNotGrown means that Kubernetes refuses to grow an OSD's claim.
	ReasonClaimNotGrown pass.Reason = "ClaimNotGrown"
	// ReasonNotEncrypted means that the spec asks for encryption where there are plain OSDs, which run on as they are.
	ReasonNotEncrypted pass.Reason = "OSDsNotEncrypted"
	// ReasonStarted means that OSDs were given their Deployments.
	ReasonStarted pass.Reason = "OSDStarted"
	// ReasonMoved means that an OSD follows its disk to another node.
	ReasonMoved pass.Reason = "OSDMoved"
	// ReasonAbandoned means that an OSD that never ran was taken out of Ceph, since its disk cannot be prepared.
	ReasonAbandoned pass.Reason = "OSDAbandoned"
	// ReasonClassKept warns of OSDs whose device class is not the spec's, because allowDeviceClassUpdate is off.
	ReasonClassKept pass.Reason = "DeviceClassKept"
	// ReasonRetuned means that an OSD's device class or CRUSH weight was changed.
	ReasonRetuned pass.Reason = "OSDRetuned"
)

func reportAll(ctx context.Context, p *provisioner) (pass.Report, error) {
	slices.SortFunc(p.instances, compareIDs)
	running, err := reportRunning(ctx, p)
	faults, faultsErr := reportCephFaults(ctx, p)
	report := pass.Worst(reportPreparing(p.snapshot), running, reportFailures(p.snapshot), reportDisks(p.snapshot),
		reportUnfinished(p.snapshot), warnOfOSDs(p.snapshot, p.open()), faults)
	if report.IsDone() {
		report.Reason, report.Message = running.Reason, running.Message
	}
	return report, cmp.Or(err, faultsErr)
}

// warnOfOSDs names those that are not as the spec wants them.
func warnOfOSDs(s *snapshot, targets []*target) pass.Report {
	return pass.Worst(reportUnselected(s, targets), reportPlain(s, targets), reportKeptClasses(s, targets))
}

func reportRunning(ctx context.Context, p *provisioner) (report pass.Report, err error) {
	if p.inCeph == nil {
		return pass.Waiting(pass.ReasonWaitingForCeph, "OSDs wait for the mons"), nil
	}
	var down []*instance
	var downNames, purged []string
	open := instancesOf(p.open())
	up := len(p.instances) - len(open)
	for _, osd := range open {
		switch _, held := p.held[osd.uuid]; {
		case held:
		case p.purged(osd):
			purged = append(purged, osd.deployment.Name)
		case p.isUp(osd):
			up++
		default:
			down, downNames = append(down, osd), append(downNames, osd.String())
		}
	}
	report = pass.Done("%d OSDs are up", up)
	if len(down) > 0 {
		report = pass.Waiting(ReasonDown, "waiting for %s to come up; if that lasts, see kubectl -n %s logs deploy/%s",
			pass.Some(downNames), p.Namespace, down[0].deployment.Name)
	}
	for _, osd := range down[:min(len(down), maxProblems)] {
		why, cordon := cmp.Or(p.whereElse(osd), p.whyMissing(osd)), p.ExplainCordon(p.targetOf(osd).node)
		if why == "" {
			why, err = daemon.WhyNotRunning(ctx, p.Cluster, osd.deployment)
		}
		if why == "" && err == nil {
			why = p.whyHeld(osd)
		}
		if cordon != "" && cmp.Or(why, cordon) == cordon && err == nil {
			report = pass.Waiting(ReasonDown, "down: %s. %s: %s", pass.Some(downNames), osd, cordon)
		} else if why != "" || err != nil {
			report = pass.Blocked(ReasonDown, "down: %s. %s: %s", pass.Some(downNames), osd, why)
			break
		}
	}
	if len(purged) > 0 {
		report = report.Warn(ReasonPurged, "Ceph no longer has the OSDs of these Deployments, so delete them: %s", pass.Some(purged))
	}
	return report, err
}

// isUp also asks that the OSD's container runs. With no peer left to report it, the mons keep a dead OSD up for 15 minutes.
func (p *provisioner) isUp(osd *instance) bool {
	return p.inCeph[osd.uuid].Up && slices.ContainsFunc(p.podsOf(osd), daemon.MainRuns)
}

// reportPreparing does not count a routine second look, so that one does not make the cluster unready.
func reportPreparing(s *snapshot) (report pass.Report) {
	var busy []string
	trouble := ""
	for _, t := range s.open() {
		job, routine := s.jobs[t.jobName()], t.Inspected == t.Inputs && !t.lost() && t.Setbacks > 0
		if job != nil && (!t.reported() || t.ordered) {
			report = report.RetryIn(t.deadline(job).Sub(s.now))
		}
		if t.attempt == "" && t.reachable() {
			report = report.RetryIn(t.Retry.Sub(s.now))
		}
		queued := t.awaitsTurn()
		if queued {
			report = report.RetryIn(time.Second)
		}
		// A write that failed, or a Job of Rook's, can keep an attempt from opening.
		unopened := t.attempt == "" && t.broken == nil && t.reachable() && (t.wanted() && t.Inspected != t.inputs() || t.lost())
		if t.Failure == "" && (t.attempt != "" && !routine || unopened || queued) {
			busy, trouble = append(busy, t.String()), cmp.Or(trouble, s.jobTrouble(t))
		}
	}
	if len(busy) == 0 {
		return report
	}
	if trouble != "" {
		trouble = ": " + trouble
	}
	return pass.Worst(report, pass.Waiting(pass.ReasonPreparingOSDs, "preparing the disks of %s%s", pass.Some(busy), trouble))
}

// reportFailures blocks only a cluster that has no OSD at all: one bad node must not hold up the rest.
func reportFailures(s *snapshot) (report pass.Report) {
	var failed []string
	first := ""
	for _, t := range s.open() {
		switch {
		case t.broken != nil:
			first = cmp.Or(first, fmt.Sprintf("%v; restore it, or delete it to have the disks inspected anew", t.broken))
		case t.Failure != "" && t.exists() && (t.wanted() || t.lost()):
			first = cmp.Or(first, t.Failure+"; it will be tried again")
		default:
			continue
		}
		failed = append(failed, t.String())
	}
	if len(failed) == 0 {
		return report
	}
	message := fmt.Sprintf("cannot prepare the disks of %s: %s", pass.Some(failed), first)
	if len(s.instances) == 0 {
		return pass.Blocked(ReasonPreparationFailed, "%s", message)
	}
	return report.Warn(ReasonPreparationFailed, "%s", message)
}

// reportUnfinished names the ids whose intent was lost, as when an old record is put back. They may as well be an admin's,
// so they are not given up.
func reportUnfinished(s *snapshot) (report pass.Report) {
	var names []string
	for _, osd := range s.osdMap.OSDs {
		if !neverBooted(osd) || osd.Destroyed() || s.deployed[osd.UUID] != nil {
			continue
		}
		if !slices.ContainsFunc(s.open(), func(t *target) bool {
			return t.attempt != "" || t.survey().hasIntent(osd.UUID) || t.survey().onAnyDisk(osd.UUID)
		}) {
			names = append(names, ceph.OSDEntity(osd.ID))
		}
	}
	if len(names) == 0 {
		return report
	}
	return report.Warn(ReasonUnfinished, "Ceph has %s, which never ran and which no known disk holds. "+
		"Unless you are making it yourself, run: corvid osd remove ID -n %s", pass.Some(names), s.Namespace)
}

func reportUnselected(s *snapshot, targets []*target) (report pass.Report) {
	var unselected []string
	for _, t := range targets {
		for _, osd := range t.instances {
			if why := t.whyUnselected(osd); why != "" && s.active(osd) {
				unselected = append(unselected, fmt.Sprintf("%s (%s %s)", osd, t, why))
			}
		}
	}
	if len(unselected) == 0 {
		return report
	}
	return report.Warn(ReasonNotSelected, "the spec no longer selects %s. They are kept, with their data. "+
		"Select them again, or if one is to go for good, run: corvid osd remove ID -n %s", pass.Some(unselected), s.Namespace)
}

func (t *target) whyUnselected(osd *instance) string {
	// A raw OSD on a mapped device is seen twice: on the disk that is selected, and on the volume that is not.
	seen := func(selected bool) bool {
		return slices.ContainsFunc(t.decisions, func(v decision) bool { return v.uuid == osd.uuid && v.selected == selected })
	}
	switch {
	case !t.exists():
		return "does not exist"
	case !t.named:
		return "is not in the spec"
	case t.unfit != "":
		return t.unfit
	case t.group != nil && !t.group.counted:
		return "is beyond its set's count"
	case t.selection.empty(), seen(false) && !seen(true):
		return "has its disk excluded"
	}
	return ""
}
