package osd

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// A disk that two nodes reach must be formatted by one, and holding it exclusively on one node does not keep the other out.
// Equal identifiers do not prove that it is one disk, since virtual disks often have the same. So such disks take turns:
// once the first has its label, a new inspection of the second shows that label, or shows a disk of its own.

// sighting is a disk in a node's last inventory.
type sighting struct {
	on *target
	disk.Disk
}

// identifiers returns those of a device, and of the hardware that it is mapped onto.
func identifiers(d disk.Disk, disks []disk.Disk) (ids []string) {
	if d.HasWWN() {
		ids = append(ids, "WWN "+d.WWN)
	}
	if d.Serial != "" {
		ids = append(ids, "serial number "+d.Serial)
	}
	for _, below := range disks {
		if slices.Contains(below.Holders, d.Name) {
			ids = append(ids, identifiers(below, disks)...)
		}
	}
	return ids
}

// byIdentifier leaves out an identifier that the disks of two OSDs have. It identifies nothing, and a thousand
// virtual machines need not take turns for it.
func (s *snapshot) byIdentifier() map[string][]sighting {
	all, firstOSD, common := map[string][]sighting{}, map[string]string{}, map[string]bool{}
	for _, t := range s.targets {
		for _, d := range t.disks() {
			for _, id := range identifiers(d, t.disks()) {
				all[id] = append(all[id], sighting{t, d})
				if d.Type == disk.TypeDisk && s.ours(d) && s.deployed[d.Label.UUID] != nil {
					common[id] = common[id] || firstOSD[id] != "" && firstOSD[id] != d.Label.UUID
					firstOSD[id] = d.Label.UUID
				}
			}
		}
	}
	maps.DeleteFunc(all, func(id string, _ []sighting) bool { return common[id] })
	return all
}

// leaveToOtherNode says why a node must for now leave a disk alone that another node may be making an OSD of.
func (p *provisioner) leaveToOtherNode(t *target, v decision) (Outcome, bool) {
	var begun disk.Disk
	if v.disk.Group != nil {
		begun, _ = t.survey().begun(v.uuid, disk.RoleData)
	}
	if label := cmp.Or(v.disk.Label, begun.Label); label != nil && !label.Ready && (label.Role == disk.RoleData || v.action == erase) {
		at := p.deployed[label.UUID]
		if other, found := sliceutil.Find(p.targets, func(other *target) bool {
			return other != t && !other.gone() && (other.survey().hasIntent(label.UUID) || slices.Contains(other.instances, at))
		}); found {
			return outcome(CauseOnOtherNode, "is also attached to %s, which has begun an OSD on it: "+
				"exclude it from the spec here", other), true
		}
	}
	for _, d := range t.survey().writtenBy(v) {
		if d.Label != nil || len(disk.VolumesOn(d, t.disks())) > 0 { // what was begun here is this node's to finish
			continue
		}
		for _, id := range identifiers(d, t.disks()) {
			for _, twin := range p.sightings()[id] {
				if twin.on != t && (p.beingFormatted(twin) || p.formattedSince(twin, t.Began)) {
					return outcome(CausePending, "may be shared with %s, whose %s has the same %s and is formatted first; "+
						"it is then inspected again", twin.on, twin.Name, id), true
				}
			}
		}
	}
	return Outcome{}, false
}

// beingFormatted goes by intents, which are stored before any order is.
func (s *snapshot) beingFormatted(d sighting) bool {
	if d.on.attempt == "" || len(d.on.Intents) == 0 {
		return false
	}
	decisions, _ := s.decide(d.on.survey()) // a bad filter is reported by decideTarget
	return slices.ContainsFunc(d.on.Intents, func(i intent) bool { return i.Disk == d.Name }) ||
		slices.ContainsFunc(decisions, func(v decision) bool { return v.action == format && v.db == d.Name })
}

// formattedSince reports whether an inspection that began then may have missed the disk's label.
func (s *snapshot) formattedSince(d sighting, then time.Time) bool {
	if d.Label == nil || s.deployed[d.Label.UUID] == nil {
		return false
	}
	// The API server drops the fraction of a second.
	return then.Before(s.deployed[d.Label.UUID].deployment.CreationTimestamp.Add(time.Second))
}
