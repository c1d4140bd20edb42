package doctor

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// knownFault is a bug that loses or damages data, in the releases major.2.from to major.2.to.
type knownFault struct {
	major, from, to int
	exposed         func(*facts) bool
	effect, fix     string
}

// knownFaults leaves out those that status warns of, since the operator works around them.
var knownFaults = []knownFault{
	{ceph.Reef, 5, 6, func(*facts) bool { return true },
		"A race in BlueFS can damage an OSD's database (tracker.ceph.com/issues/70747).", "Upgrade to 18.2.7 or later."},
	{ceph.Squid, 1, 1, func(f *facts) bool { return len(f.view.Versions[string(kinds.RGW)]) > 0 },
		"An S3 object that is copied onto itself, as clients do to change its metadata, loses its data.", "Upgrade to 19.2.3 or later."},
	{ceph.Tentacle, 0, 0, func(f *facts) bool { return f.cluster.Spec.CSI.ReadAffinity.Enabled },
		"Volumes that are mounted with read affinity can be corrupted.",
		"Upgrade to 20.2.2 or later, or turn spec.csi.readAffinity off and remount."},
}

func faultyVersions(f *facts) (found []Finding) {
	if f.view == nil {
		return nil
	}
	for _, v := range f.view.Versions.Of(ceph.Overall) {
		for _, fault := range knownFaults {
			if v.Major == fault.major && v.Minor == 2 && fault.from <= v.Patch && v.Patch <= fault.to && fault.exposed(f) {
				found = append(found, Finding{
					Severity: Warning, Reason: "FaultyVersion", Effect: fault.effect, Next: []Step{{Do: fault.fix}},
					Cause: fmt.Sprintf("Ceph %d.2.%d has a known fault that can lose this cluster's data.", v.Major, v.Patch),
				})
			}
		}
	}
	return found
}

// poolsWithOneCopy only notes what a cluster of one disk cannot help.
func poolsWithOneCopy(f *facts) (found []Finding) {
	m := f.osdMap()
	for _, pool := range m.Pools {
		finding := Finding{Severity: Warning, Next: []Step{
			f.changePool(pool, "Keep three copies", "replicated.size", "osd", "pool", "set", pool.Name, "size", "3"),
		}}
		switch {
		case pool.IsBench():
			continue
		case pool.Size == 1:
			finding.Reason, finding.Cause = "OneCopy", "Pool "+f.poolName(pool.Name)+" keeps one copy of its data."
			finding.Effect, finding.HealthChecks = "The failure of one disk loses data for good, and each restart stops its clients.",
				[]string{"POOL_NO_REDUNDANCY"}
		case pool.MinSize == 1 && !m.StretchMode:
			finding.Reason, finding.Cause = "WritesToOneCopy", "Pool "+f.poolName(pool.Name)+" takes writes with only one copy left."
			finding.Effect = "What is written while an OSD is down is lost if the other fails too."
			if pool.Size > 2 {
				finding.Next = []Step{f.changePool(pool, "Require two", "parameters.min_size", "osd", "pool", "set", pool.Name, "min_size",
					"2")}
			}
		default:
			continue
		}
		if roomier := f.tree.Place(f.tree.Steps(pool.CrushRule), 3, nil); roomier.Short() && roomier.Copies == pool.Size {
			finding.Next = append([]Step{{Do: "First add OSDs: for three copies it " + roomier.String() + "."}}, finding.Next...)
			if !f.raised("POOL_NO_REDUNDANCY") {
				finding.Severity = Note
			}
		}
		found = append(found, finding)
	}
	return found
}

func benchPools(f *facts) (found []Finding) {
	for _, pool := range f.osdMap().Pools {
		if pool.IsBench() {
			found = append(found, Finding{
				Severity: Note, Reason: "BenchPool", Cause: "corvid bench is running, or was killed and has left pool " + pool.Name + ".",
				Effect: "The pool takes room and PGs, and holds nobody's data.",
				Next:   []Step{{"Remove it, unless its run is alive:", f.corvid("bench", "--cleanup")}},
			})
		}
	}
	return found
}

// noRoomToRecover tries the loss of each host on each way in which pools are placed, and reports the worst.
func noRoomToRecover(f *facts) (found []Finding) {
	if len(f.osdUse) == 0 {
		return nil
	}
	var hosts []ceph.Bucket
	for _, id := range slices.Sorted(maps.Keys(f.tree.Buckets)) {
		if bucket := f.tree.Buckets[id]; bucket.Type == "host" && !bucket.Shadow() && len(bucket.Items) > 0 {
			hosts = append(hosts, bucket)
		}
	}
	alike := map[string][]ceph.Pool{}
	for _, pool := range f.view.OSDs.Pools {
		if pool.Size > 1 && !pool.IsBench() && !f.placement(pool).Short() {
			key := fmt.Sprint(f.tree.Steps(pool.CrushRule), pool.Size)
			alike[key] = append(alike[key], pool)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(alike)) {
		if len(hosts) > 1 {
			found = append(found, f.afterLosingAHost(alike[key], hosts)...)
		}
	}
	return found
}

func (f *facts) afterLosingAHost(pools []ceph.Pool, hosts []ceph.Bucket) []Finding {
	steps, size, in := f.tree.Steps(pools[0].CrushRule), pools[0].Size, f.view.OSDs.In()
	usable := f.tree.OSDsFor(steps)
	usedBy := func(osds []int) (bytes float64) {
		for _, id := range osds {
			if _, is := slices.BinarySearch(usable, id); is {
				bytes += 1024 * float64(f.osdUse[id].UsedKiB)
			}
		}
		return bytes
	}
	// The loss of another host is seldom worse, and trying each would take the square of a large cluster's size.
	host := slices.MaxFunc(hosts, func(a, b ceph.Bucket) int {
		return cmp.Compare(usedBy(f.tree.OSDsUnder(a.ID)), usedBy(f.tree.OSDsUnder(b.ID)))
	})
	lost := f.tree.OSDsUnder(host.ID)
	stays := func(id int) bool { return in(id) && !slices.Contains(lost, id) }
	if after := f.tree.Place(steps, size, stays); after.Short() {
		// Where an OSD is already away, that is the finding.
		if slices.ContainsFunc(usable, func(id int) bool { return !in(id) }) || f.view.OSDs.StretchMode {
			return nil
		}
		return []Finding{{
			Severity: Note, Reason: "NoSpareHost", Cause: fmt.Sprintf("There is no spare host for %s.", poolNames(pools)),
			Effect: fmt.Sprintf("If host %s is lost, that data has %d of %d copies until the host is back or replaced.", host.Name,
				after.Copies, size),
			Next: []Step{{Do: "For Ceph to heal by itself, add one more host with disks."}},
		}}
	}
	holds := float64(size) * f.tree.Holds(steps, size, func(id int) float64 {
		if !stays(id) {
			return 0
		}
		return 1024 * float64(f.osdUse[id].SizeKiB) * f.view.OSDs.BackfillFullRatio
	})
	lack := usedBy(usable) - holds
	if lack <= 0 {
		return nil
	}
	return []Finding{{
		Severity: Warning, Reason: "NoRoomToRecover",
		Cause: fmt.Sprintf("There is no room to recover from the loss of host %s, which holds %s.", host.Name,
			humanize.IBytes(uint64(usedBy(lost)))),
		Effect: fmt.Sprintf("The other OSDs would fill up before the data of %s had its copies again.", poolNames(pools)),
		Next:   []Step{{Do: fmt.Sprintf("Add at least %s of disks on other hosts, or delete data.", humanize.IBytes(uint64(lack)))}},
	}}
}

// monsShareAFate finds one node or zone whose loss would end the quorum, although there are enough to spread the mons.
func monsShareAFate(f *facts) []Finding {
	monsOn := map[string][]string{}
	for _, d := range f.Daemons {
		if node := f.nodeOf(d); d.Kind == kinds.Mon && f.nodes[node] != nil && !slices.Contains(monsOn[node], d.Name) {
			monsOn[node] = append(monsOn[node], d.Name)
		}
	}
	_, all := f.mons()
	if spec := f.cluster.Spec.Mon; all != spec.WantedCount() || len(monsOn) == 0 {
		return nil // they are being changed, or some are not ours
	}
	for _, level := range []struct{ name, label, fix string }{
		{"node", f.hostnameLabel, "Set spec.mon.allowMultiplePerNode to false. The operator then moves the mons apart."},
		{"zone", corev1.LabelTopologyZone, "List three zones in spec.mon.zones. The operator then moves the mons apart."},
	} {
		domains := map[string][]string{}
		for name, node := range f.nodes {
			if domain := node.Labels[level.label]; domain != "" && (kube.NodeReady(node) || monsOn[name] != nil) {
				domains[domain] = append(domains[domain], monsOn[name]...)
			}
		}
		for _, domain := range slices.Sorted(maps.Keys(domains)) {
			mons := slices.Sorted(slices.Values(domains[domain]))
			if len(domains) < 3 || 2*(all-len(mons)) > all {
				continue
			}
			finding := Finding{
				Severity: Warning, Reason: "MonsShareAFate", Next: []Step{{Do: level.fix}},
				Cause:  fmt.Sprintf("%s share %s %s.", strings.Join(mons, " and "), level.name, domain),
				Effect: fmt.Sprintf("The loss of that one %s would end the quorum, and stop all I/O.", level.name),
			}
			if all < 3 {
				finding.Reason, finding.Next = "TooFewMons", []Step{{Do: "Set spec.mon.count to 3."}}
				finding.Cause = fmt.Sprintf("The quorum rests on %s, on %s %s.", pass.Some(mons), level.name, domain)
			}
			return []Finding{finding}
		}
	}
	return nil
}
