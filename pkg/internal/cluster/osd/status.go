package osd

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// maxProblems keeps the status small however many disks there are.
const maxProblems = 10

const deprecatedLVM = "LVM-based OSDs on a PVC are deprecated; replace them"

func reportDisks(s *snapshot) (report pass.Report) {
	status := storageStatus(s)
	report.Status = func(into *cephv1.ClusterStatus) {
		migration := into.Storage.OSD.MigrationStatus // the removal step's
		status.DeepCopyInto(&into.Storage)
		into.Storage.OSD.MigrationStatus = migration
	}
	if status.Disks.Skipped == 0 {
		return report
	}
	first := status.Disks.Problems[0]
	return report.Warn(ReasonDisksSkipped, "%d selected disks are skipped, as status.storage.disks explains. The first: %s",
		status.Disks.Skipped, first.Message)
}

func storageStatus(s *snapshot) cephv1.StorageStatus {
	status := cephv1.StorageStatus{Disks: disksStatus(s)}
	classes, stores := map[string]bool{}, map[string]int{}
	for _, osd := range s.instances {
		if s.purged(osd) {
			continue
		}
		stores[osd.store]++
		if osd.class != "" {
			classes[osd.class] = true
		}
		if osd.layout.LVM && osd.claim != "" {
			status.DeprecatedOSDs = map[string][]int{deprecatedLVM: append(status.DeprecatedOSDs[deprecatedLVM], osd.id)}
		}
	}
	if len(stores) > 0 {
		status.OSD.StoreType = stores
	}
	for _, class := range slices.Sorted(maps.Keys(classes)) {
		status.DeviceClasses = append(status.DeviceClasses, cephv1.DeviceClass{Name: class})
	}
	return status
}

func disksStatus(s *snapshot) (status cephv1.DisksStatus) {
	for _, t := range s.targets {
		for _, o := range outcomesOf(s, t) {
			status.Total++
			switch o.Reason {
			case CauseOSD:
				status.OSDs++
			case CausePending:
				status.Pending++
			default:
				status.Skipped++
				status.Problems = append(status.Problems, cephv1.DiskProblem{
					Node: t.host, Device: o.Device, Reason: string(o.Reason), Message: t.sentence(o),
				})
			}
		}
	}
	if status.Skipped == 0 {
		return status
	}
	slices.SortStableFunc(status.Problems, func(a, b cephv1.DiskProblem) int { return rank(a) - rank(b) })
	status.Problems = slices.Clone(status.Problems[:min(status.Skipped, maxProblems)])
	status.Details = fmt.Sprintf("Every disk: corvid disks -n %s, or the ConfigMaps with the label app=%s. "+
		"After changing a disk, run corvid disks --rescan, or give its Node the annotation %s with a new value.",
		s.Namespace, RecordApp, AnnotationRescan)
	return status
}

// rank puts last what a filter meets on every node: the disks of the system and of other workloads.
func rank(problem cephv1.DiskProblem) int {
	if slices.Contains([]Cause{CauseInUse, CauseBacksVolume, CauseHasPartitions, CauseTooSmall}, Cause(problem.Reason)) {
		return 1
	}
	return 0
}

// outcomesOf also accounts for what no Job has been able to report on.
func outcomesOf(s *snapshot, t *target) []Outcome {
	why := cmp.Or(t.unfit, t.unavailable)
	unavailable := outcome(CauseNodeUnavailable, "%s: put that right, or leave the node out of the spec", why)
	outcomes := t.currentOutcomes()
	switch {
	case t.claim != "" && len(t.instances) > 0 && !s.purged(t.instances[0]):
		return []Outcome{{Device: t.claim, Reason: CauseOSD}}
	case t.report != nil || !t.named:
	case why != "" && !s.Spec.Storage.UseAllNodes:
		return []Outcome{unavailable}
	case why == "":
		for _, device := range t.selection.Devices {
			outcomes = append(outcomes, Outcome{Device: cmp.Or(t.claim, device.FullPath, device.Name), Reason: CausePending})
		}
	}
	for i := range outcomes {
		switch o := &outcomes[i]; {
		case o.Reason != CausePending:
		case why != "" && t.attempt == "":
			o.Reason, o.Message = CauseNodeUnavailable, "waits for the node, which "+unavailable.Message
		case t.Failure != "":
			o.Reason, o.Message = CausePreparationFailed, "could not be prepared, and will be tried again: "+t.Failure
		}
	}
	return outcomes
}

func (t *target) sentence(o Outcome) string {
	if t.claim != "" || o.Device == "" {
		return t.String() + " " + o.Message
	}
	return o.Device + " on " + t.String() + " " + o.Message
}
