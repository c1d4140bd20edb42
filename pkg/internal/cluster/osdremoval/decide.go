package osdremoval

// observed is all that the decision about one OSD needs.
type observed struct {
	// Asked is "" if nothing is asked now.
	Asked Goal
	// Stored is zero if nothing has begun.
	Stored Removal

	// Present means that the OSD map has this UUID under this id, and Destroyed that the id is a tombstone.
	Present, Destroyed bool
	Up, In             bool
	HasDeployment      bool
	Safe               bool
	NoRoom             bool
	// Lost means that the OSD is down, and that the admin has given up its copies.
	Lost bool
	// Succeeding means that another OSD has taken the id, and has yet to start or to get its data.
	Succeeding bool
}

type step int

const (
	stepNothing step = iota
	stepBegin
	stepNoRoom
	stepChangeGoal
	stepMarkOut
	stepAwaitData
	stepBeginStopping
	stepDrainAgain
	stepStop
	stepPurge
	stepBeginSwap
	stepAwaitSwap
	stepAwaitSuccessor
	stepRetire
	stepCleanUp
	stepCancel
	stepForget
)

func nextStep(o observed) step {
	switch {
	case o.Stored.Goal == "":
		return firstStep(o)
	case o.Asked == Remove && o.Stored.Goal != Remove:
		return stepChangeGoal
	case o.Stored.Goal == Retire && o.Asked == Retire:
		return stepRetire
	case o.Stored.Goal == Retire:
		return stepForget
	case !o.Present:
		return goneStep(o)
	case o.Asked == "" || o.Asked == Retire:
		return stepCancel
	case o.Asked != o.Stored.Goal:
		return stepChangeGoal
	case o.In:
		return stepMarkOut
	case o.Stored.Phase == Draining && (o.Safe || o.Lost):
		return stepBeginStopping
	case o.Stored.Phase == Draining:
		return stepAwaitData
	case o.Up && !o.Safe: // somebody marked it in meanwhile, and it took data
		return stepDrainAgain
	case o.Up:
		return stepStop
	}
	return stepPurge
}

func firstStep(o observed) step {
	switch {
	case o.Asked == "" || o.Asked == Retire && !o.Safe:
		return stepNothing
	case !o.Present && !o.HasDeployment: // a request that has outlived its OSD
		return stepNothing
	case o.In && o.NoRoom && !o.Safe && !o.Lost:
		return stepNoRoom
	}
	return stepBegin
}

// goneStep is for an OSD that Ceph no longer knows, by our hand or by an admin's.
func goneStep(o observed) step {
	switch {
	case o.Stored.Phase == Draining && o.Asked == "":
		return stepForget
	case o.Succeeding:
		return stepAwaitSuccessor
	case !o.Destroyed:
		return stepCleanUp
	case o.Stored.Goal.keepsID() && o.Stored.Phase != Destroyed:
		return stepBeginSwap
	case o.Stored.Goal.keepsID():
		return stepAwaitSwap
	case o.Asked == Remove: // a replacement that was given up
		return stepPurge
	}
	return stepCleanUp
}
