package osd

import (
	"slices"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
)

// minMetadataSize is the least room in which BlueFS can keep a database or a log.
const minMetadataSize = 256 << 20

// world is what is known beyond one target. Its maps are keyed by OSD UUID.
type world struct {
	fsid string
	// inCeph is the OSD map without destroyed OSDs. It is nil while Ceph cannot be read.
	inCeph   map[string]ceph.OSD
	deployed map[string]*instance
	held     map[string]string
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
)

// verdict is what to do with one disk.
type verdict struct {
	Outcome
	choice
	action action
	// uuid is empty for a disk that holds no OSD and has no intent yet.
	uuid    string
	db, wal string
	// selected is unset for an OSD's disk that the spec no longer selects.
	selected bool
}

// survey is one target's disks and what the spec wants of them.
type survey struct {
	selection
	disks    []disk.Disk
	intents  []intent
	made     []string
	failures map[string]string
	onClaim  bool
	// wal names the device for the write-ahead log, which only OSDs on claims can have.
	wal string
	// refusal, if set, bars every new OSD.
	refusal string
}

// judge decides what becomes of each disk. It is the only place that can decide to format one.
func (w *world) judge(s survey) ([]verdict, error) {
	chosen, missing, err := s.choose(s.disks, w.filters)
	if err != nil {
		return nil, err
	}
	chosen = s.withoutMetadataDevices(chosen)
	var verdicts []verdict
	for _, c := range chosen {
		v := w.judgeChosen(s, c)
		v.Device, v.selected = c.disk.Name, true
		verdicts = append(verdicts, v)
	}
	s.refuseSecondPaths(verdicts)
	refuseSharing(verdicts)
	for _, name := range missing {
		o := outcome(CauseMissing, "does not exist: attach it, or correct its name in the spec")
		o.Device = name
		verdicts = append(verdicts, verdict{Outcome: o, selected: true})
	}
	for _, d := range s.disks {
		if !slices.ContainsFunc(chosen, func(c choice) bool { return c.disk.Name == d.Name }) && w.ours(d) {
			v := w.judgeOSD(s, choice{d, s.Config})
			v.Device = d.Name
			if !s.onClaim && !s.madeHere(v.uuid) && !w.plainlyOfNode(d) {
				v.action = leave
			}
			verdicts = append(verdicts, v)
		}
	}
	return verdicts, nil
}

// plainlyOfNode is false for what may be a volume or a mapping. Unless the spec selects that, it is not known to be the node's to run.
func (w *world) plainlyOfNode(d disk.Disk) bool {
	return !w.hasClaims && d.Type != disk.TypeLVM && d.Type != disk.TypeCrypt
}

// ours reports whether a disk is the finished data device of one of this cluster's OSDs, past or present.
func (w *world) ours(d disk.Disk) bool {
	return d.Label != nil && d.Label.Ready && d.Label.FSID == w.fsid && len(d.Holders) == 0
}

func (w *world) judgeChosen(s survey, c choice) verdict {
	v := verdict{choice: c}
	label := c.disk.Label
	if above, ok := w.osdAbove(c.disk, s.disks); ok {
		v.uuid, v.Outcome = above.Label.UUID, w.mappedOutcome(above)
		return v
	}
	switch {
	case label == nil || len(c.disk.Holders) > 0:
		if o, blocked := obstacle(c.disk, disk.MinSize); blocked {
			v.Outcome = o
			return v
		}
		pending, ok := find(s.intents, func(i intent) bool { return i == intentFor(i.UUID, c.disk) })
		if ok && !s.onAnyDisk(pending.UUID) && !w.inCeph[pending.UUID].HasRun() && w.deployed[pending.UUID] == nil {
			v.uuid = pending.UUID
		}
		return s.judgeFree(v)
	case w.ours(c.disk):
		return w.judgeOSD(s, c)
	case w.unfinished(s, *label) && c.disk.Volume != "":
		v.Outcome = backsVolume(c.disk)
		return v
	case w.unfinished(s, *label):
		v.uuid = label.UUID
		return s.judgeFree(v)
	}
	v.Outcome = w.labelOutcome(s, *label)
	return v
}

// unfinished reports whether a label is what a killed preparation of this cluster left behind.
func (w *world) unfinished(s survey, label disk.Label) bool {
	if label.Role != disk.RoleData || label.Ready || w.deployed[label.UUID] != nil {
		return false
	}
	if osd, known := w.inCeph[label.UUID]; known {
		return neverBooted(osd)
	}
	return s.hasIntent(label.UUID) || w.fsid != "" && label.FSID == w.fsid
}

func neverBooted(osd ceph.OSD) bool { return !osd.Up && slices.Contains(osd.State, "new") }

// labelOutcome explains a BlueStore device that is not the data of one of this cluster's OSDs.
func (w *world) labelOutcome(s survey, label disk.Label) Outcome {
	osd, known := w.inCeph[label.UUID]
	switch {
	case known && label.Role != disk.RoleData:
		return outcome(CauseOSD, "holds metadata of osd.%d", osd.ID)
	case w.fsid == "", w.inCeph == nil && label.FSID == "", s.hasIntent(label.UUID):
		return outcome(CausePending, "has a BlueStore label, which will be checked against the cluster")
	case label.FSID != "" && label.FSID != w.fsid:
		return outcome(CauseOtherCluster, "belongs to another Ceph cluster (fsid %s): %s", label.FSID, wipeOrExclude)
	}
	return outcome(CauseHasData, "holds part of an OSD that this cluster does not know (UUID %s): %s", label.UUID, wipeOrExclude)
}

// judgeOSD decides about a finished OSD of this cluster.
func (w *world) judgeOSD(s survey, c choice) verdict {
	label := c.disk.Label
	v := verdict{choice: c, uuid: label.UUID, Outcome: outcome(CauseOSD, "holds osd.%d", label.ID)}
	osd, known := w.inCeph[label.UUID]
	switch why, held := w.held[label.UUID]; {
	case w.inCeph == nil:
	case !known || osd.ID != label.ID:
		v.Outcome = outcome(CausePurged, "held osd.%d (UUID %s), which has been removed from Ceph: %s", label.ID, label.UUID, wipeOrExclude)
	case held:
		v.Message += ", which is not being run: " + why
	case c.disk.Type == disk.TypeCrypt && c.config.encrypted(): // Rook's pod unlocks it, and ours could not
		v.Outcome = w.mappedOutcome(c.disk)
	case w.deployed[label.UUID] != nil || !s.onClaim && w.onClaims[label.UUID]:
	case c.disk.Volume != "" && !s.madeHere(label.UUID):
		v.Outcome = backsVolume(c.disk)
	default:
		v.action, v.db, v.wal = deploy, s.labelled(label.UUID, disk.RoleDB), s.labelled(label.UUID, disk.RoleWAL)
	}
	return v
}

// osdAbove finds the device-mapper device, built on a disk, that holds one of the cluster's OSDs.
func (w *world) osdAbove(d disk.Disk, disks []disk.Disk) (disk.Disk, bool) {
	for _, name := range d.Holders {
		holder, _ := findDisk(disks, name)
		if holder.Label != nil {
			if _, known := w.inCeph[holder.Label.UUID]; known || w.inCeph == nil && w.ours(holder) {
				return holder, true
			}
		}
		if above, ok := w.osdAbove(holder, disks); ok {
			return above, true
		}
	}
	return disk.Disk{}, false
}

func (w *world) mappedOutcome(mapped disk.Disk) Outcome {
	uuid := mapped.Label.UUID
	_, held := w.held[uuid]
	if w.inCeph == nil || held || w.deployed[uuid] != nil || mapped.Type == disk.TypeMultipath {
		return outcome(CauseOSD, "holds the OSD with UUID %s, through %s", uuid, mapped.Name)
	}
	return outcome(CauseUnsupported, "holds osd.%d through LVM or dm-crypt, and corvid cannot re-create the Deployment of such an OSD: "+
		"restore it from a backup, or replace the OSD", w.inCeph[uuid].ID)
}
