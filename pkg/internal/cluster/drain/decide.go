package drain

import (
	"slices"
	"time"

	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// settle is how long the budget stays shut after a drain. An eviction from the open domain does
// not touch the budget, so one that is in flight needs time to show.
const settle = 5 * time.Second

// osd is what Ceph and Kubernetes say about one OSD.
type osd struct {
	ID     int
	Domain Domain
	Node   string

	Up, In, EverUp bool
	// PodGone means that its pod is wanted, but is not ready or has been granted an eviction.
	PodGone bool
	// Runs means that the OSD's own container runs all the same, beside a sidecar that fails.
	Runs bool
	// Crashes means that its own container has failed, and has not been ready since.
	Crashes bool
	// PodGoneSince is zero if unknown.
	PodGoneSince time.Time
	Cordoned     bool
	// Unschedulable means that no node will take its pod.
	Unschedulable bool
}

func (o osd) missing() bool { return !o.Up || o.PodGone }

func (o osd) leaving() bool { return o.Cordoned || o.Unschedulable }

// observed is all that a decision needs.
type observed struct {
	Now     time.Time
	Timeout time.Duration
	State   State
	OSDs    []osd
	// Clean means that every PG is healthy, and Degraded that some may lack a copy. While data
	// merely moves, neither holds.
	Clean, Degraded bool
	// Peering means that all which makes them Degraded is peering that has just begun, as when the autoscaler splits PGs.
	Peering bool
	PGs     string
	// Maintenance is the node for which maintenance is asked.
	Maintenance string
}

type decision struct {
	State State
	// Cause is empty if any one domain may be drained.
	Cause pass.Reason
	// Down lists the OSDs that are waited for.
	Down []osd
	// Refusal is Ceph's reason for keeping Wanted shut.
	Refusal string
	Wanted  string
}

func decide(o observed) decision {
	next := o.State.shut()
	next.Version, next.Excused = stateVersion, nil
	var down []osd
	for _, d := range o.OSDs {
		switch {
		case o.excuses(d):
			next.Excused = append(next.Excused, d.ID)
		case d.missing() && d.EverUp:
			down = append(down, d)
		}
	}
	if !o.Now.Before(next.ShutUntil) {
		next.ShutUntil = time.Time{}
	}
	if next.Maintenance != o.Maintenance {
		next.Maintenance = ""
	}
	free := next.ShutUntil.IsZero()
	if free && o.canGrantMaintenance(down) {
		next.Maintenance = o.Maintenance
	}

	domain, wanted := o.domainToOpen(down, next.Maintenance)
	if wanted && free && allIn(down, domain) {
		next.Mode, next.Domain, next.Open = Draining, domain, o.idsIn(domain)
		return decision{State: next, Cause: ReasonDraining, Down: down}
	}
	if o.State.Mode == Draining {
		next.ShutUntil = o.Now.Add(settle).UTC().Truncate(time.Second)
	}
	switch {
	case len(down) > 0:
		return decision{State: next, Cause: ReasonOSDsDown, Down: down}
	case o.Degraded && !o.ridesOutPeering() || next.inDrain() && !o.Clean:
		return decision{State: next, Cause: ReasonRecovering}
	case !next.ShutUntil.IsZero():
		return decision{State: next, Cause: ReasonSettling}
	}
	next.Mode, next.Domain = Normal, Domain{}
	return decision{State: next}
}

// ridesOutPeering keeps a normal budget as it is. It opens nothing: PGs that peer after a failure may turn out to lack copies.
func (o observed) ridesOutPeering() bool {
	return o.Peering && o.State.Mode == Normal && o.Maintenance == ""
}

// excuses reports whether a down OSD should stop counting. That its PGs are whole is not enough:
// it may be an empty OSD that a drain has just evicted, with full ones to follow.
func (o observed) excuses(d osd) bool {
	switch {
	case d.Up:
		return false
	case slices.Contains(o.State.Excused, d.ID):
		return true
	case o.Degraded && d.EverUp:
		return false
	case !d.In && d.EverUp && !d.Cordoned:
		return true
	}
	return !d.PodGoneSince.IsZero() && o.Now.Sub(d.PodGoneSince) >= o.Timeout
}

func (o observed) canGrantMaintenance(down []osd) bool {
	domain, single := o.domainOfNode(o.Maintenance)
	if single && (domain == o.State.Domain || len(down) > 0) {
		return allIn(down, domain)
	}
	return len(down) == 0 && !o.Degraded && (o.Clean || !o.State.inDrain())
}

// domainToOpen finds the domain that somebody is draining. An OSD that is merely down opens
// nothing, so a crash or a restart never invites a drain.
func (o observed) domainToOpen(down []osd, maintenance string) (Domain, bool) {
	if domain, single := o.domainOfNode(maintenance); single {
		return domain, true
	}
	if i := slices.IndexFunc(down, osd.leaving); i >= 0 {
		return down[i].Domain, true
	}
	// The next node of a rack or zone need not wait for the last one's recovery.
	nextNode := func(d osd) bool { return d.Cordoned && d.Domain == o.State.Domain }
	return o.State.Domain, o.State.inDrain() && !o.Clean && slices.ContainsFunc(o.OSDs, nextNode)
}

// domainOfNode fails for a node with no OSDs, and for one whose portable OSDs are each a domain.
func (o observed) domainOfNode(node string) (domain Domain, single bool) {
	for _, d := range o.OSDs {
		if node == "" || d.Node != node {
			continue
		}
		if single && d.Domain != domain {
			return Domain{}, false
		}
		domain, single = d.Domain, true
	}
	return domain, single
}

func (o observed) idsIn(domain Domain) []int {
	var ids []int
	for _, d := range o.OSDs {
		if d.Domain == domain {
			ids = append(ids, d.ID)
		}
	}
	return ids
}

// onlyCrashes reports whether a missing OSD crashes, and none serves from a pod that is not ready. Evicting such pods then costs no copy.
func onlyCrashes(missing []osd) bool {
	return slices.ContainsFunc(missing, func(d osd) bool { return d.Crashes }) &&
		!slices.ContainsFunc(missing, func(d osd) bool { return d.Up })
}

func allIn(osds []osd, domain Domain) bool {
	return !slices.ContainsFunc(osds, func(d osd) bool { return d.Domain != domain })
}
