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

// tally is what one target adds to the status.
type tally struct {
	disks cephv1.DisksStatus
	// stores has an entry for each OSD.
	stores, classes []string
	deprecated      []int
}

func (s *snapshot) tally(t *target) (sum tally) {
	for _, osd := range t.instances {
		if s.purged(osd) {
			continue
		}
		if sum.stores = append(sum.stores, osd.store); osd.class != "" && !slices.Contains(sum.classes, osd.class) {
			sum.classes = append(sum.classes, osd.class)
		}
		if osd.layout.LVM && osd.claim != "" {
			sum.deprecated = append(sum.deprecated, osd.id)
		}
	}
	for _, o := range outcomesOf(s, t) {
		sum.disks.Total++
		switch o.Reason {
		case CauseOSD:
			sum.disks.OSDs++
		case CausePending:
			sum.disks.Pending++
		default:
			sum.disks.Skipped++
			sum.disks.Problems = append(sum.disks.Problems, cephv1.DiskProblem{
				Node: t.host, Device: o.Device, Reason: string(o.Reason), Message: t.sentence(o),
			})
		}
	}
	return sum
}

func storageStatus(s *snapshot) (status cephv1.StorageStatus) {
	classes, stores, disks := map[string]bool{}, map[string]int{}, &status.Disks
	var deprecated []int
	var byRank [2][]cephv1.DiskProblem
	for _, t := range s.targets {
		own := t.settled
		if own == nil {
			own = new(s.tally(t))
		}
		for _, store := range own.stores {
			stores[store]++
		}
		for _, class := range own.classes {
			classes[class] = true
		}
		deprecated = append(deprecated, own.deprecated...)
		disks.Total, disks.OSDs = disks.Total+own.disks.Total, disks.OSDs+own.disks.OSDs
		disks.Pending, disks.Skipped = disks.Pending+own.disks.Pending, disks.Skipped+own.disks.Skipped
		for _, problem := range own.disks.Problems {
			if ranked := &byRank[rank(problem)]; len(*ranked) < maxProblems {
				*ranked = append(*ranked, problem)
			}
		}
	}
	if len(stores) > 0 {
		status.OSD.StoreType = stores
	}
	for _, class := range slices.Sorted(maps.Keys(classes)) {
		status.DeviceClasses = append(status.DeviceClasses, cephv1.DeviceClass{Name: class})
	}
	if slices.Sort(deprecated); len(deprecated) > 0 {
		status.DeprecatedOSDs = map[string][]int{deprecatedLVM: deprecated}
	}
	if disks.Skipped > 0 {
		disks.Problems = slices.Concat(byRank[:]...)[:min(disks.Skipped, maxProblems)]
		disks.Details = fmt.Sprintf("Every disk: corvid disks -n %s, or the ConfigMaps with the label app=%s. "+
			"After changing a disk, run corvid disks --rescan, or give its Node the annotation %s with a new value.",
			s.Namespace, RecordApp, AnnotationRescan)
	}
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
