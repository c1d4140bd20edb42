package osd

import (
	"cmp"
	"context"
	"slices"

	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdjob"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdpod"
)

// erasable is the requests under which a device may be erased, as clusterFacts has them.
type erasable struct {
	removed      map[string]bool
	wipeOthers   bool
	neighbours   map[string]string
	unidentified string
}

func readErasable(ctx context.Context, c *pass.Cluster) (e erasable, err error) {
	removed, err := osdpod.Removed.Load(ctx, c.Kube, c.Namespace)
	if err != nil {
		return e, err
	}
	e.removed = make(map[string]bool, len(removed.Value))
	for _, uuid := range removed.Value {
		e.removed[uuid] = true
	}
	if !c.Spec.CleanupPolicy.WipeDevicesFromOtherClusters {
		return e, nil
	}
	clusters, err := c.Kube.Clusters.List(ctx, "", nil)
	e.neighbours = map[string]string{}
	for _, cluster := range clusters {
		if fsid := cluster.Status.Ceph.FSID; fsid != "" && fsid != c.FSID {
			e.neighbours[fsid] = cluster.Namespace
		}
	}
	e.unidentified = guard.Unidentified(clusters, c.Namespace)
	e.wipeOthers = e.unidentified == ""
	return e, err
}

// isOtherCluster is false for the UUID of an OSD of this cluster, which ceph-volume puts where Rook puts the fsid.
func (f *clusterFacts) isOtherCluster(fsid string) bool {
	_, isOSD := f.inCeph[fsid]
	return fsid != "" && f.fsid != "" && fsid != f.fsid && !isOSD
}

// addErasures is the only place that can decide to erase a device. An OSD's data comes after its other devices.
func (f *clusterFacts) addErasures(s survey, chosen []choice, decisions []decision) []decision {
	if f.inCeph == nil {
		return decisions
	}
	var first, last []decision
	for _, d := range s.disks {
		order, why := f.whyErase(s, d, chosen, decisions)
		if why == "" {
			continue
		}
		v := decision{action: erase, choice: choice{disk: d}, erasure: order}
		v.Outcome = outcome(CausePending, "is being erased, since %s", why)
		if failure := s.failures[d.Name]; failure != "" {
			v.Outcome = outcome(CausePreparationFailed, "could not be erased, and will be tried again: %s", failure)
		}
		v.Device, v.selected = d.Name, v.Reason != CausePending
		for i := range decisions {
			other := &decisions[i]
			if other.selected && other.action != format && other.Reason != CauseOSD && other.covers(d) {
				other.refuse(v.Outcome)
				v.selected = false
			}
		}
		if d.Label != nil && d.Label.Role != disk.RoleData {
			first = append(first, v)
		} else {
			last = append(last, v)
		}
	}
	return slices.Concat(decisions, first, last)
}

// whyErase completes "is being erased, since", or is empty for a device that stays.
func (f *clusterFacts) whyErase(s survey, d disk.Disk, chosen []choice, decisions []decision) (order osdjob.Erase, why string) {
	label := *cmp.Or(d.Label, &disk.Label{})
	order = osdjob.Erase{Disk: d.Name, UUID: label.UUID}
	osd, known := f.inCeph[label.UUID]
	if d.Volume != "" || d.Error != "" || d.ReadOnly || len(d.Holders) > 0 || len(d.Partitions) > 0 || known && osd.HasRun() {
		return order, ""
	}
	if slices.ContainsFunc(decisions, func(v decision) bool {
		return v.action == format && (v.disk.Name == d.Name || v.db == d.Name || v.uuid != "" && v.uuid == label.UUID)
	}) {
		return order, ""
	}
	oursOnLVM := d.IsOSDVolume() && label.FSID == f.fsid
	switch instance := f.deployed[label.UUID]; {
	case d.Label != nil && !known && slices.Contains(s.instances, instance) && instance.toRebuild() && f.destroyed[instance.id]:
		return order, instance.String() + " is to be made anew"
	case oursOnLVM && !known && f.removed[label.UUID] && (d.MadeForOSD() || label.Role != disk.RoleData):
		order.Remember = label.Role == disk.RoleData
		return order, "its OSD was removed"
	case oursOnLVM && instance == nil && s.begunOnLVM(label.UUID):
		return order, "its OSD was begun and will not be finished"
	case d.TakenBy(f.fsid) && d.DedicatedTo(f.fsid) && d.Group.Volumes == 0 && len(d.Group.Removed) == 0:
		return order, "it has no volume left"
	}
	if order.OtherCluster = f.otherClusterOf(s, d); f.wipeOthers && !known && f.isOtherCluster(order.OtherCluster) &&
		f.neighbours[order.OtherCluster] == "" && s.isWantedBlank(d, chosen, order.OtherCluster) {
		return order, "it is another cluster's and wipeDevicesFromOtherClusters is set"
	}
	return order, ""
}

// begunOnLVM reports whether one of an OSD's volumes is marked unfinished, and none says that it is finished.
func (s survey) begunOnLVM(uuid string) bool {
	some := func(is func(disk.Disk) bool) bool {
		return slices.ContainsFunc(s.disks, func(d disk.Disk) bool { return d.IsOSDVolume() && d.Label.UUID == uuid && is(d) })
	}
	return some(func(d disk.Disk) bool { return d.LV.Unfinished }) && !some(func(d disk.Disk) bool { return d.Label.Ready })
}

// otherClusterOf names the cluster that a device says it is part of. A raw database is known by its OSD's data.
func (f *clusterFacts) otherClusterOf(s survey, d disk.Disk) string {
	switch {
	case d.Label != nil:
		data, _ := findDisk(s.disks, s.labelled(d.Label.UUID, disk.RoleData))
		return cmp.Or(d.Label.FSID, cmp.Or(data.Label, d.Label).FSID)
	case d.LUKS != nil:
		return d.LUKS.Owner
	case d.Group != nil && d.Group.Volumes == 0 && len(d.Group.Clusters) == 1:
		return d.Group.Clusters[0]
	}
	return ""
}

// isWantedBlank reports whether a device, or a disk that holds nothing but that cluster's volumes, would serve a new OSD once wiped.
func (s survey) isWantedBlank(d disk.Disk, chosen []choice, fsid string) bool {
	is := func(name string) bool {
		whole, found := findDisk(s.disks, name)
		return found && (whole.Name == d.Name || d.MadeForOSD() && choice{disk: whole}.covers(d) && whole.DedicatedTo(fsid))
	}
	return slices.ContainsFunc(chosen, func(c choice) bool {
		return s.whyNoOSD(c) == "" && (is(c.disk.Name) || is(c.config[keyMetadata]) || is(s.wal))
	})
}
