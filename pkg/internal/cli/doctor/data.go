package doctor

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/cli/inspect"
	"github.com/corvid-operator/corvid/pkg/internal/cluster"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/drain"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/osdremoval"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
)

// Ceph's defaults, and the most that leaves an OSD room for its own database.
const (
	usualNearFull, usualBackfillFull, usualFull = 0.85, 0.9, 0.95
	highestFull                                 = 0.97
)

// osdsFull reports only the worst of the three levels.
func osdsFull(f *facts) []Finding {
	m := f.osdMap()
	for _, level := range []struct {
		state    ceph.Ratio
		ratio    float64
		severity Severity
		is       string
		effect   string
	}{
		{ceph.FullRatio, m.FullRatio, Critical, "full", "Ceph takes no writes to the pools on it. Reads work, and the data is safe."},
		{ceph.BackfillFullRatio, m.BackfillFullRatio, Warning, "too full for recovery",
			"Ceph moves no more data to it, so lost copies may stay lost. Writes stop at " + percent(m.FullRatio) + "."},
		{ceph.NearFullRatio, m.NearFullRatio, Warning, "nearly full", "Writes stop at " + percent(m.FullRatio) + "."},
	} {
		osds := slices.DeleteFunc(slices.Clone(m.OSDs), func(o ceph.OSD) bool {
			return !o.Up || !o.In || !slices.Contains(o.State, string(level.state))
		})
		if len(osds) == 0 {
			continue
		}
		slices.SortStableFunc(osds, func(a, b ceph.OSD) int { return cmp.Compare(f.osdUse[b.ID].Fullness(), f.osdUse[a.ID].Fullness()) })
		finding := Finding{
			Severity: level.severity, Reason: string(cluster.ReasonOSDsNearFull), Effect: level.effect,
			Cause: fmt.Sprintf("%s is %s: it has passed the limit of %s.", f.located(ceph.OSDEntity(osds[0].ID)), level.is,
				percent(level.ratio)),
			Next: []Step{{Do: "Add disks to spec.storage, or delete volumes, snapshots or buckets."}},
			HealthChecks: []string{
				"OSD_FULL", "OSD_BACKFILLFULL", "OSD_NEARFULL", "POOL_BACKFILLFULL", "POOL_NEARFULL", "PG_BACKFILL_FULL",
				"PG_RECOVERY_FULL",
			},
			repeats: []pass.Reason{cluster.ReasonOSDsFull, cluster.ReasonOSDsNearFull, storage.ReasonPoolFull, storage.ReasonPoolNearFull},
		}
		if len(osds) > 1 {
			others := sliceutil.Map(osds[1:], func(o ceph.OSD) string { return ceph.OSDEntity(o.ID) })
			finding.Details = []string{"The same goes for " + pass.Some(others) + "."}
		}
		finding.Details = append(finding.Details, f.whatFills(osds[0].ID)...)
		if level.state == ceph.FullRatio {
			finding.Reason, finding.HealthChecks = string(cluster.ReasonOSDsFull), append(finding.HealthChecks, "POOL_FULL")
			finding.Next = append(f.raiseFullRatio(), finding.Next...)
		}
		if use := f.osdUse[osds[0].ID]; use.UsedKiB > 0 && use.Fullness() < level.ratio-0.1 {
			finding = lifting(finding, ceph.OSDEntity(osds[0].ID)+" is marked "+level.is)
		}
		return []Finding{finding}
	}
	return nil
}

// lifting is for a mark that outlasts its cause, since Ceph takes some seconds to look again.
func lifting(finding Finding, mark string) Finding {
	finding.Cause, finding.Details = mark+", though it is now below its limit.", nil
	finding.Next = []Step{{Do: "Wait: Ceph lifts that within a minute."}}
	return finding
}

func (f *facts) whatFills(id int) (lines []string) {
	if use, space := f.osdUse[id], f.view.Capacity; use.SizeKiB > 0 && space.Total > 0 {
		lines = append(lines, fmt.Sprintf("It is at %s, and the cluster as a whole at %s.",
			percent(use.Fullness()), percent(float64(space.Used)/float64(space.Total))))
	}
	pools := slices.DeleteFunc(slices.Clone(f.view.OSDs.Pools), func(pool ceph.Pool) bool {
		return !slices.Contains(f.tree.OSDsFor(f.tree.Steps(pool.CrushRule)), id)
	})
	if len(pools) > 0 {
		largest := slices.MaxFunc(pools,
			func(a, b ceph.Pool) int { return cmp.Compare(f.poolUse[a.Name].RawBytes, f.poolUse[b.Name].RawBytes) })
		lines = append(lines, fmt.Sprintf("The largest pool on it is %s, with %s.",
			f.poolName(largest.Name), humanize.IBytes(f.poolUse[largest.Name].Bytes)))
	}
	return lines
}

func (f *facts) raiseFullRatio() []Step {
	patch := func(fields string) string {
		return f.kubectl("patch", "cephcluster", f.Name, "--type=merge", "-p", `{"spec":{"storage":{`+fields+`}}}`)
	}
	switch ratio := f.view.OSDs.FullRatio; {
	case f.cluster.Spec.External.Enable || ratio > highestFull-0.005:
		return nil
	case ratio < usualFull-0.005:
		return []Step{{
			"The limits are below Ceph's usual ones. To let writes through, go back to those:",
			patch(fmt.Sprintf(`"nearFullRatio":%g,"backfillFullRatio":%g,"fullRatio":%g`, usualNearFull, usualBackfillFull, usualFull)),
		}}
	}
	return []Step{{
		"To let writes and deletions through meanwhile, raise the limit once, and lower it again afterwards:",
		patch(fmt.Sprintf(`"fullRatio":%g`, highestFull)),
	}}
}

// placement counts the OSDs that are down or out too. Their absence is a finding of its own, and no fault of the pool.
func (f *facts) placement(pool ceph.Pool) ceph.Placement {
	steps := f.tree.Steps(pool.CrushRule)
	if steps == nil {
		return ceph.Placement{Size: pool.Size, Copies: pool.Size}
	}
	return f.tree.Place(steps, pool.Size, nil)
}

func poolsUnplaceable(f *facts) (found []Finding) {
	for _, pool := range f.osdMap().Pools {
		placement := f.placement(pool)
		if !placement.Short() {
			continue
		}
		f.blamed[pool.Name] = true
		finding := Finding{
			Severity: Warning, Reason: "PoolUnplaceable", Cause: fmt.Sprintf("Pool %s %s.", f.poolName(pool.Name), placement),
			Effect: fmt.Sprintf("Its data has %d of %d copies. It can never be clean, so drains wait for ever.", placement.Copies,
				pool.Size),
			Next: []Step{{Do: "Add the OSDs that it lacks to spec.storage."}}, HealthChecks: []string{"PG_DEGRADED", "TOO_FEW_OSDS"},
			repeats: []pass.Reason{drain.ReasonRecovering},
		}
		if placement.Copies < pool.MinSize {
			finding.Severity, finding.Effect = Critical, "Its clients hang on every read and write. Other pools are served."
			finding.HealthChecks = append(finding.HealthChecks, "PG_AVAILABILITY", "SLOW_OPS")
		}
		switch owner, owned := f.owners[pool.Name]; {
		case pool.Erasure && owned:
			finding.Next = append(finding.Next,
				f.changePool(pool, "Or spread its chunks over smaller domains, with enableCrushUpdates", "failureDomain"),
				Step{Do: "Ceph cannot change the number of chunks. For fewer, delete " + owner.String() + " and make it anew."})
		case !pool.Erasure && placement.Copies > 1:
			finding.Next = append(finding.Next, f.changePool(pool, fmt.Sprintf("Or keep %d copies", placement.Copies), "replicated.size",
				"osd", "pool", "set", pool.Name, "size", fmt.Sprint(placement.Copies)))
		case owned:
			finding.Next = append(finding.Next,
				f.changePool(pool, "Or correct where it goes, with enableCrushUpdates", "failureDomain or deviceClass"))
		}
		found = append(found, finding)
	}
	return found
}

func poolsAtQuota(f *facts) (found []Finding) {
	for _, pool := range f.osdMap().Pools {
		if !pool.AtQuota {
			continue
		}
		f.blamed[pool.Name] = true
		use := f.poolUse[pool.Name]
		quota, has, field, cephField := humanize.IBytes(pool.MaxBytes), humanize.IBytes(use.Bytes), "quotas.maxSize", "max_bytes"
		if pool.MaxObjects > 0 && (use.Objects >= pool.MaxObjects || pool.MaxBytes == 0) {
			quota, has, field, cephField = fmt.Sprint(pool.MaxObjects, " objects"), fmt.Sprint(use.Objects), "quotas.maxObjects",
				"max_objects"
		}
		finding := Finding{
			Severity: Critical, Reason: "QuotaReached", HealthChecks: []string{"POOL_FULL", "POOL_NEAR_FULL"},
			Cause:  fmt.Sprintf("Pool %s has reached its quota of %s, with %s.", f.poolName(pool.Name), quota, has),
			Effect: "Writes to it hang or fail. Reads and other pools are served.",
			Next: []Step{
				f.changePool(pool, "Raise or lift the quota", field, "osd", "pool", "set-quota", pool.Name, cephField, "0"),
				{Do: "Or delete data from it."},
			},
		}
		if f.poolUse != nil && (pool.MaxBytes == 0 || use.Bytes < pool.MaxBytes/2) &&
			(pool.MaxObjects == 0 || use.Objects < pool.MaxObjects) {
			finding = lifting(finding, "Pool "+pool.Name+" is marked as at its quota")
		}
		found = append(found, finding)
	}
	return found
}

// osdsOut leaves the OSDs of a removal to the status, which tells how far it has come.
func osdsOut(f *facts) (found []Finding) {
	if slices.ContainsFunc(f.cluster.Status.Conditions, func(c cephv1.Condition) bool {
		return c.Type == osdremoval.Condition && inspect.Unsettled(c)
	}) {
		return nil
	}
	for _, osd := range f.osdMap().OSDs {
		if !osd.Up || osd.In {
			continue
		}
		id, finding := fmt.Sprint(osd.ID), Finding{
			Severity: Warning, Reason: string(osdremoval.ReasonOut), Cause: f.located(ceph.OSDEntity(osd.ID)) + " runs, but is marked out.",
			Effect: "Ceph keeps no data on it, so the other OSDs hold more.", repeats: []pass.Reason{osdremoval.ReasonOut},
		}
		finding.Next = []Step{
			{"Put it back to use:", f.corvid("ceph", "osd", "in", id)}, {"Or, if it is meant to go:", f.corvid("osd", "remove", id)},
		}
		found = append(found, finding)
	}
	return found
}

func clientsPaused(f *facts) []Finding {
	if flags := f.osdMap().Flags; !slices.Contains(flags, "pauserd") && !slices.Contains(flags, "pausewr") {
		return nil
	}
	return []Finding{{
		Severity: Critical, Reason: "ClientsPaused", Cause: "Somebody has paused all I/O, with Ceph's flag pause.",
		Effect: "Every client hangs. The data is safe.", HealthChecks: []string{"OSDMAP_FLAGS", "MDS_SLOW_METADATA_IO"},
		Next: []Step{{"Let clients go on:", f.corvid("ceph", "osd", "unset", "pause")}},
	}}
}

func osdsKeptDown(f *facts) []Finding {
	if !slices.Contains(f.osdMap().Flags, "noup") {
		return nil
	}
	finding := Finding{
		Severity: Warning, Reason: "FlagSet", Cause: "Ceph's flag noup is set, which keeps each OSD that starts from coming up.",
		Effect: "An OSD that restarts stays down.", HealthChecks: []string{"OSDMAP_FLAGS"},
		Next: []Step{{"Unset it:", f.corvid("ceph", "osd", "unset", "noup")}},
	}
	if held := f.take(func(d absentDaemon) bool { _, isOSD := osdID(d.Name); return isOSD && d.Ready }); len(held) > 0 {
		finding.Details = []string{"Waiting for that: " + names(held) + "."}
		finding = f.without(held, finding)
	}
	return []Finding{finding}
}

// flagEffects are of the flags that admins set for a while, and forget.
var flagEffects = [][2]string{
	{"nodown", "An OSD that dies is not noticed, and its clients hang."},
	{"norecover", "Lost copies are not made again."},
	{"nobackfill", "Lost copies are not made again on other OSDs."},
	{"noout", "The data of an OSD that dies is not copied elsewhere."},
	{"noin", "An OSD that is new or returns gets no data."},
	{"norebalance", "Data does not move to where it belongs."},
	{"noscrub", "Damaged copies are not found."},
	{"nodeep-scrub", "Rotten data is not found."},
	{"nosnaptrim", "Deleted snapshots free no space."},
}

func flagsSet(f *facts) (found []Finding) {
	for _, flag := range flagEffects {
		if slices.Contains(f.osdMap().Flags, flag[0]) {
			found = append(found, Finding{
				Severity: Warning, Reason: "FlagSet", Cause: "Ceph's flag " + flag[0] + " is set.", Effect: flag[1],
				Next:         []Step{{"Unless somebody's work still needs it:", f.corvid("ceph", "osd", "unset", flag[0])}},
				HealthChecks: []string{"OSDMAP_FLAGS"},
			})
		}
	}
	return found
}

func dataDamaged(f *facts) (found []Finding) {
	const mostGroups = 5
	damaged := slices.DeleteFunc(slices.Clone(f.pgs), func(pg ceph.PG) bool { return !pg.Is("inconsistent") })
	for _, pg := range damaged[:min(len(damaged), mostGroups)] {
		pool, _ := sliceutil.Find(f.view.OSDs.Pools, func(p ceph.Pool) bool { return p.ID == pg.Pool() })
		finding := Finding{
			Severity: Critical, Reason: "CopiesDiffer", HealthChecks: []string{"PG_DAMAGED", "OSD_SCRUB_ERRORS"},
			Cause:  fmt.Sprintf("A scrub found a damaged copy in pool %s, in placement group %s.", f.poolName(pool.Name), pg.ID),
			Effect: fmt.Sprintf("Clients are served from the sound copies. Damaged groups in all: %d.", len(damaged)),
			Next: []Step{
				{"See which OSD has it, and check that disk:", f.corvid("rados", "list-inconsistent-obj", pg.ID)},
				{"Have Ceph rewrite it from the sound copies:", f.corvid("ceph", "pg", "repair", pg.ID)},
			},
		}
		for _, id := range pg.Acting {
			if _, exists := f.view.OSDs.OSD(id); exists {
				finding.Details = append(finding.Details, "A copy is with "+f.located(ceph.OSDEntity(id))+".")
			}
		}
		found = append(found, finding)
	}
	return found
}

// dataUnavailable is for the groups that Ceph has long missed, and that no cause above accounts for.
func dataUnavailable(f *facts) []Finding {
	stuck := map[string]bool{}
	for _, pg := range f.stuck {
		stuck[pg.ID] = true
	}
	pools := f.poolsWhere(func(pg ceph.PG) bool { return stuck[pg.ID] })
	pools = slices.DeleteFunc(pools, func(p ceph.Pool) bool { return f.blamed[p.Name] })
	switch {
	case len(pools) == 0 && f.osdUse != nil && f.unexplained("PG_AVAILABILITY"):
		return []Finding{{
			Severity: Note, Reason: "Recovering", Cause: "Some placement groups have just peered, as they do when OSDs or pools change.",
			Effect: "Their clients waited for a moment.", HealthChecks: []string{"PG_AVAILABILITY"},
		}}
	case len(pools) == 0 || !f.raised("PG_AVAILABILITY"):
		return nil
	}
	pg, _ := sliceutil.Find(f.stuck, func(pg ceph.PG) bool { return pg.Pool() == pools[0].ID })
	return []Finding{{
		Severity: Critical, Reason: "DataUnavailable",
		Cause:  fmt.Sprintf("Part of %s is not served: group %s is %s.", poolNames(pools), pg.ID, pg.State),
		Effect: "Clients that touch it hang. Erase no disk.", Details: f.inOwnTerms("PG_AVAILABILITY"),
		HealthChecks: []string{"PG_AVAILABILITY"},
		Next: []Step{
			{Do: "Bring back every OSD that is down."},
			{"See what the group waits for, under recovery_state:", f.corvid("ceph", "pg", pg.ID, "query")},
		},
	}}
}

func dataMoving(f *facts) []Finding {
	recovery := inspect.RecoveryOf(f.activity)
	moving := f.poolsWhere(func(pg ceph.PG) bool {
		return strings.Contains(pg.State, "recover") || strings.Contains(pg.State, "backfill")
	})
	if recovery == nil || len(moving) == 0 {
		return nil
	}
	finding := Finding{
		Severity: Note, Reason: "Recovering", Cause: "Ceph is moving data in " + poolNames(moving) + ".",
		Effect: "Clients are served, perhaps more slowly. All data has its copies.", Details: []string{recovery.String()},
		Next:         []Step{{"It ends by itself. Follow it:", f.corvid("status", "--watch")}},
		HealthChecks: []string{"PG_DEGRADED", "OBJECT_MISPLACED"},
		repeats:      []pass.Reason{drain.ReasonRecovering},
	}
	if recovery.Missing > 0 {
		finding.Severity = Warning
		finding.Cause = fmt.Sprintf("Ceph is making %s again in %s.",
			english.Plural(int(recovery.Missing), "missing copy", "missing copies"), poolNames(moving))
		finding.Effect = "Clients are served, perhaps more slowly. Until it ends, take no node or disk away."
	}
	return []Finding{finding}
}
