package chaos

import (
	"math/rand/v2"
	"regexp"
	"slices"
)

// fault is one kind of trouble. inject returns what ends it, if anything has to.
type fault struct {
	name   string
	inject func(*storm) (undo func())
	// always faults are dealt first, and a run does not end before they have been.
	always bool
}

// cephFaults cost Ceph some of its redundancy.
var cephFaults = []fault{
	{"disk vanishes", (*storm).loseDisk, true},
	{"disk replaced", (*storm).replaceDisk, true},
	{"node powered off", (*storm).powerOffNode, true},
	{"operator's node cut", (*storm).cutLeadersNode, true},
	{"keys rotated", (*storm).rotateKeys, true},
	{"node cut", (*storm).cutNode, false},
	{"pod deleted", (*storm).deletePod, false},
	{"Deployment deleted", (*storm).deleteDeployment, false},
	{"Service deleted", (*storm).deleteService, false},
	{"daemons restarted", (*storm).restartDaemons, false},
}

// controlFaults trouble only the operator, and are over when they return.
var controlFaults = []fault{
	{"old object restored", instant((*storm).restoreOldObject), true},
	{"pool edited", instant((*storm).editPool), true},
	{"store edited", instant((*storm).editStore), true},
	{"option edited", instant((*storm).editOption), false},
	{"leader killed", instant((*storm).killLeader), false},
	{"leader frozen", instant((*storm).freezeLeader), false},
	{"API server stalled", instant((*storm).stallAPIServer), false},
}

func instant(inject func(*storm)) func(*storm) func() {
	return func(s *storm) func() {
		inject(s)
		return nil
	}
}

// deck deals every fault once, in a shuffled order, before it deals any again.
type deck struct {
	faults, left []fault
	random       *rand.Rand
	dealt        map[string]int
}

func newDeck(faults []fault, only *regexp.Regexp, random *rand.Rand) *deck {
	d := &deck{random: random, dealt: map[string]int{}}
	d.faults = slices.DeleteFunc(slices.Clone(faults), func(f fault) bool { return !only.MatchString(f.name) })
	return d
}

// draw returns false if the deck has no faults.
func (d *deck) draw() (fault, bool) {
	if len(d.faults) == 0 {
		return fault{}, false
	}
	if len(d.left) == 0 {
		d.left = slices.Clone(d.faults)
		d.random.Shuffle(len(d.left), func(i, j int) { d.left[i], d.left[j] = d.left[j], d.left[i] })
	}
	i := max(0, slices.IndexFunc(d.left, d.isOwed))
	drawn := d.left[i]
	d.left = slices.Delete(d.left, i, i+1)
	d.dealt[drawn.name]++
	return drawn, true
}

func (d *deck) isOwed(f fault) bool { return f.always && d.dealt[f.name] == 0 }

func (d *deck) owes() bool { return slices.ContainsFunc(d.faults, d.isOwed) }
