package osd

import (
	"slices"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdjob"
)

// minMetadataSize is the least room in which BlueFS can keep a database or a log.
const minMetadataSize = 256 << 20

// clusterFacts is what is known beyond one target. Its maps are keyed by OSD UUID.
type clusterFacts struct {
	fsid string
	// inCeph is the OSD map without destroyed OSDs. It is nil while Ceph cannot be read.
	inCeph map[string]ceph.OSD
	// destroyed has the ids that are kept for a replacement.
	destroyed map[int]bool
	// removed has the OSDs that were removed on request.
	removed map[string]bool
	// wipeOthers is the spec's leave to wipe other clusters' disks. neighbours has the namespaces of the running ones, by fsid.
	wipeOthers bool
	neighbours map[string]string
	// unidentified is the namespace of a neighbour whose fsid is not known, which suspends that leave.
	unidentified string
	deployed     map[string]*instance
	held         map[string]string
	// onClaims has the OSDs that were found on claims, whose volumes a node's inspection sees too.
	onClaims  map[string]bool
	hasClaims bool
	filters   filters
}

type action int

const (
	leave action = iota
	format
	deploy
	erase
	// identify is for an encrypted claim of Rook's, whose header does not say which OSD it is.
	identify
)

// decision is what to do with one disk or, if that is on LVM, with one OSD's part of it.
type decision struct {
	Outcome
	choice
	action action
	// uuid is empty for a disk that holds no OSD and has no intent yet.
	uuid    string
	db, wal string
	// volumes is set for a new OSD on LVM.
	volumes *osdjob.Volumes
	// replaces is the destroyed OSD whose database a new one takes over.
	replaces predecessor
	erasure  osdjob.Erase
	// selected is unset for an OSD's disk that the spec no longer selects.
	selected bool
	// awaitsOtherNode asks for another inspection, which will show what that node has made of the disk.
	awaitsOtherNode bool
}

// survey is one target's disks and what the spec wants of them.
type survey struct {
	selection
	disks     []disk.Disk
	intents   []intent
	made      []string
	instances []*instance
	failures  map[string]string
	onClaim   bool
	// wal names the device for the write-ahead log, which only OSDs on claims can have.
	wal string
	// refusal, if set, bars every new OSD.
	refusal string
	// listedUnderRook are the names that the spec listed when corvid took the node over.
	listedUnderRook []string
}

// decide says what becomes of each disk. It is the only place that can decide to format one.
func (f *clusterFacts) decide(s survey) ([]decision, error) {
	chosen, missing, err := s.choose(s.disks, f.filters)
	if err != nil {
		return nil, err
	}
	chosen = s.withoutMetadataDevices(chosen)
	var decisions []decision
	for _, c := range chosen {
		for _, v := range f.decideChosen(s, c) {
			v.Device, v.selected = c.disk.Name, true
			decisions = append(decisions, v)
		}
	}
	refuseCopies(decisions)
	f.placeDatabases(s, decisions)
	s.refuseSecondPaths(decisions)
	for _, name := range missing {
		o := missingDisk
		o.Device = name
		decisions = append(decisions, decision{Outcome: o, selected: true})
	}
	for _, d := range s.disks {
		if f.ours(d) && !slices.ContainsFunc(chosen, func(c choice) bool { return c.covers(d) }) {
			v := f.decideOSD(s, choice{d, s.Config})
			v.Device = d.Name
			if !s.onClaim && !s.madeHere(v.uuid) && !f.isNodesOwn(d) {
				v.action = leave
			}
			decisions = append(decisions, v)
		}
	}
	return f.addErasures(s, chosen, decisions), nil
}

// isNodesOwn is false for what may be a volume or a mapping. Unless the spec selects that, it is not known to be the node's to run.
func (f *clusterFacts) isNodesOwn(d disk.Disk) bool {
	return d.IsOSDVolume() || !f.hasClaims && d.Type != disk.TypeLVM && d.Type != disk.TypeCrypt
}

// ours reports whether a disk is the finished data device of one of this cluster's OSDs, past or present.
func (f *clusterFacts) ours(d disk.Disk) bool {
	return d.Label != nil && d.Label.Ready && d.Label.FSID == f.fsid && len(d.Holders) == 0
}

func (f *clusterFacts) decideChosen(s survey, c choice) []decision {
	if len(disk.VolumesOn(c.disk, s.disks)) > 0 || c.disk.DedicatedTo(f.fsid) || c.disk.Group != nil && len(c.disk.Group.Removed) > 0 {
		return f.decideGroup(s, c)
	}
	v := decision{choice: c}
	label := c.disk.Label
	if above, ok := f.osdAbove(c.disk, s.disks); ok {
		v.uuid, v.Outcome = above.Label.UUID, f.mappedOutcome(above)
		return []decision{v}
	}
	switch luks := c.disk.LUKS; {
	case label == nil && s.onClaim && luks != nil && luks.Owner == f.fsid && f.fsid != "" && len(c.disk.Holders) == 0:
		v.action, v.Outcome = identify, s.pendingUnlessFailed(c.disk, "is encrypted, and is being opened to see which OSD it holds")
	case label == nil && luks != nil && f.isOtherCluster(luks.Owner) && s.onClaim:
		v.Outcome = f.labelOutcome(s, disk.Label{FSID: luks.Owner})
	case label == nil || len(c.disk.Holders) > 0:
		o, blocked := obstacle(c.disk, disk.MinSize)
		if v.Outcome = o; !blocked {
			return f.decideSlots(s, c, nil, max(c.config.osds(), 1))
		}
	case f.ours(c.disk):
		v = f.decideOSD(s, c)
	case f.unfinished(s, *label) && c.disk.Volume != "":
		v.Outcome = backsVolume(c.disk)
	case f.unfinished(s, *label):
		v.uuid = label.UUID
		v = s.decideFree(v)
	default:
		v.Outcome = f.labelOutcome(s, *label)
	}
	return []decision{v}
}

// decideSlots adds new OSDs to those that a disk has, with the UUIDs that were stored for it.
func (f *clusterFacts) decideSlots(s survey, c choice, decisions []decision, count int) []decision {
	pending := slices.DeleteFunc(slices.Clone(s.intents), func(i intent) bool {
		return !i.isFor(c.disk) || s.onAnyDisk(i.UUID) || f.inCeph[i.UUID].HasRun() || f.deployed[i.UUID] != nil
	})
	for slot := range count {
		v := decision{choice: c}
		if slot < len(pending) {
			v.uuid = pending[slot].UUID
		}
		decisions = append(decisions, s.decideFree(v))
	}
	return decisions
}

// unfinished reports whether a label is what a killed preparation of this cluster left behind.
func (f *clusterFacts) unfinished(s survey, label disk.Label) bool {
	if label.Role != disk.RoleData || label.Ready || f.deployed[label.UUID] != nil {
		return false
	}
	if osd, known := f.inCeph[label.UUID]; known {
		return neverBooted(osd)
	}
	return s.hasIntent(label.UUID) || f.fsid != "" && label.FSID == f.fsid
}

func neverBooted(osd ceph.OSD) bool { return !osd.Up && slices.Contains(osd.State, "new") }

// labelOutcome explains a BlueStore device that is not the data of one of this cluster's OSDs.
func (f *clusterFacts) labelOutcome(s survey, label disk.Label) Outcome {
	osd, known := f.inCeph[label.UUID]
	switch {
	case known && label.Role != disk.RoleData:
		return outcome(CauseOSD, "holds metadata of osd.%d", osd.ID)
	case f.fsid == "", f.inCeph == nil && label.FSID == "", s.hasIntent(label.UUID):
		return outcome(CausePending, "has a BlueStore label, which will be checked against the cluster")
	case f.neighbours[label.FSID] != "":
		return outcome(CauseOtherCluster, "belongs to the cluster in namespace %s: exclude it from the spec", f.neighbours[label.FSID])
	case label.FSID != "" && label.FSID != f.fsid && f.unidentified != "":
		return outcome(CauseOtherCluster, "may belong to the cluster in namespace %s, and is not wiped until that shows its fsid: "+
			"mend or delete that CephCluster", f.unidentified)
	case label.FSID != "" && label.FSID != f.fsid:
		return outcome(CauseOtherCluster, "belongs to another Ceph cluster (fsid %s): %s", label.FSID, wipeOrExclude)
	}
	return outcome(CauseHasData, "holds part of an OSD that this cluster does not know (UUID %s): %s", label.UUID, wipeOrExclude)
}

// decideOSD decides about a finished OSD of this cluster.
func (f *clusterFacts) decideOSD(s survey, c choice) decision {
	label := c.disk.Label
	v := decision{choice: c, uuid: label.UUID, Outcome: outcome(CauseOSD, "holds osd.%d", label.ID)}
	osd, known := f.inCeph[label.UUID]
	switch why, held := f.held[label.UUID]; {
	case f.inCeph == nil:
	case !known || osd.ID != label.ID:
		v.Outcome = purged(*label)
	case held:
		v.Message += ", which is not being run: " + why
	case c.disk.Type == disk.TypeCrypt && c.config.encrypted(): // whatever has opened it, our pod could not
		v.Outcome = f.mappedOutcome(c.disk)
	case f.deployed[label.UUID] != nil || !s.onClaim && f.onClaims[label.UUID]:
	case c.disk.LUKS != nil && !c.disk.IsOSDVolume() && !s.onClaim:
		v.Outcome = outcome(CauseUnsupported, "holds osd.%d, which was encrypted as a claim: give it to its device set again", label.ID)
	case c.disk.Volume != "" && !s.madeHere(label.UUID):
		v.Outcome = backsVolume(c.disk)
	default:
		v.action, v.db, v.wal = deploy, s.labelled(label.UUID, disk.RoleDB), s.labelled(label.UUID, disk.RoleWAL)
	}
	return v
}

// osdAbove finds the device-mapper device, built on a disk, that holds one of the cluster's OSDs.
func (f *clusterFacts) osdAbove(d disk.Disk, disks []disk.Disk) (disk.Disk, bool) {
	for _, name := range d.Holders {
		holder, _ := findDisk(disks, name)
		if holder.Label != nil {
			if _, known := f.inCeph[holder.Label.UUID]; known || f.inCeph == nil && f.ours(holder) {
				return holder, true
			}
		}
		if above, ok := f.osdAbove(holder, disks); ok {
			return above, true
		}
	}
	return disk.Disk{}, false
}

func (f *clusterFacts) mappedOutcome(mapped disk.Disk) Outcome {
	uuid := mapped.Label.UUID
	_, held := f.held[uuid]
	if f.inCeph == nil || held || f.deployed[uuid] != nil || mapped.Type == disk.TypeMultipath || mapped.IsOSDVolume() {
		return outcome(CauseOSD, "holds the OSD with UUID %s, through %s", uuid, mapped.Name)
	}
	return outcome(CauseUnsupported, "holds osd.%d through %s, which has no tags of ceph-volume's. Its data is untouched: "+
		"list that device instead, restore its Deployment from a backup, or replace the OSD", f.inCeph[uuid].ID, mapped.Name)
}
