package osd

import (
	"cmp"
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

func (s *snapshot) index(t *target) {
	if s.byIdentifier == nil {
		return
	}
	for _, d := range t.disks() {
		t.identifiers = append(t.identifiers, identifiers(d, t.disks())...)
	}
	t.identifiers = sliceutil.Union(t.identifiers)
	for _, id := range t.identifiers {
		at, _ := slices.BinarySearchFunc(s.byIdentifier[id], t, comparePlaces)
		s.byIdentifier[id] = slices.Insert(s.byIdentifier[id], at, t)
	}
}

func (s *snapshot) unindex(t *target) {
	for _, id := range t.identifiers {
		s.byIdentifier[id] = slices.DeleteFunc(s.byIdentifier[id], func(other *target) bool { return other == t })
	}
}

// sightingsOf finds none of an identifier that the disks of two OSDs have. It identifies nothing, and a thousand
// virtual machines need not take turns for it.
func (p *provisioner) sightingsOf(id string) (all []sighting) {
	if known, found := p.sightings[id]; found {
		return known
	}
	defer func() { p.sightings[id] = all }()
	if p.byIdentifier == nil {
		p.byIdentifier = map[string][]*target{}
		for _, t := range p.targets {
			p.index(t)
		}
	}
	firstOSD := ""
	for _, t := range p.byIdentifier[id] {
		for _, d := range t.disks() {
			if !slices.Contains(identifiers(d, t.disks()), id) {
				continue
			}
			if all = append(all, sighting{t, d}); d.Type == disk.TypeDisk && p.ours(d) && p.deployed[d.Label.UUID] != nil {
				if firstOSD = cmp.Or(firstOSD, d.Label.UUID); firstOSD != d.Label.UUID {
					return nil
				}
			}
		}
	}
	return all
}

// leaveToOtherNode says why a node must for now leave a disk alone that another node may be making an OSD of.
// It asks for a new inspection once the node's turn has come.
func (p *provisioner) leaveToOtherNode(t *target, v decision) (why Outcome, waits bool) {
	var begun disk.Disk
	var turn time.Time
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
			for _, twin := range p.sightingsOf(id) {
				labelled := p.labelledAt(twin)
				switch {
				case twin.on == t:
				case p.beingFormatted(twin) || labelled.After(p.now):
					return awaitTurn(twin, id), true
				case labelled.After(t.Began):
					why, waits, turn = awaitTurn(twin, id), true, labelled
				}
			}
		}
	}
	if t.wanted() && turn.After(t.lookAfter) {
		t.lookAfter = turn
	}
	return why, waits
}

func awaitTurn(twin sighting, id string) Outcome {
	waits := outcome(CausePending, "may be shared with %s, whose %s has the same %s and is formatted first; it is then inspected again",
		twin.on, twin.Name, id)
	waits.AwaitsTurn = true
	return waits
}

func (o Outcome) awaitsTurn() bool { return o.AwaitsTurn }

// awaitsTurn holds from when a disk has had to let its twin go first, until the inspection that follows has ended.
// Where a format has failed, the retry sets the pace.
func (t *target) awaitsTurn() bool {
	return t.wanted() && t.reachable() && t.report != nil && len(t.report.Failures) == 0 &&
		(slices.ContainsFunc(t.outcomes, Outcome.awaitsTurn) || slices.ContainsFunc(t.decisions, decision.awaitsTurn))
}

// needNotTakeTurns reports whether a disk that was waiting may be formatted after all.
func (t *target) needNotTakeTurns() bool {
	return t.awaitsTurn() && slices.ContainsFunc(t.outcomes, func(o Outcome) bool {
		formatsIt := func(v decision) bool { return v.Device == o.Device && v.action == format }
		return o.awaitsTurn() && slices.ContainsFunc(t.decisions, formatsIt)
	})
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

// labelledAt is when an inspection is sure to find the label of the OSD on a disk. It is zero if there is no OSD.
func (s *snapshot) labelledAt(d sighting) time.Time {
	if d.Label == nil || s.deployed[d.Label.UUID] == nil {
		return time.Time{}
	}
	// The API server drops the fraction of a second.
	return s.deployed[d.Label.UUID].deployment.CreationTimestamp.Add(time.Second)
}
