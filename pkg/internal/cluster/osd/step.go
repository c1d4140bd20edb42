package osd

import "time"

const (
	// jobDeadline bounds the wait for each of a Job's two reports. It has to cover pulling an image.
	jobDeadline = 10 * time.Minute
	// formatAllowance is added for each disk that is to be formatted.
	formatAllowance = 30 * time.Second
	// eraseAllowance is added for each that is to be erased, which a large SSD takes minutes to trim.
	eraseAllowance = 5 * time.Minute

	// keepJobFor is how long the log of a Job that has formatted a node's disks can be read.
	keepJobFor = 10 * time.Minute

	firstRetry = 30 * time.Second
	lastRetry  = time.Hour
)

// step is the next thing to do for one target.
type step string

const (
	stepNothing   step = "nothing"
	stepBegin     step = "begin an attempt"
	stepCreateJob step = "create the Job"
	stepDeleteJob step = "delete a Job that belongs to no open attempt"
	stepAwaitJob  step = "wait for the Job"
	stepAwaitCeph step = "wait for Ceph"
	stepAnswer    step = "act on the Job's report"
	stepCancel    step = "close the attempt without a result"
	stepFail      step = "close the attempt as failed"
)

type jobState int

const (
	jobAbsent jobState = iota
	jobLeftOver
	// jobOfRook is Rook's, and may be in the middle of ceph-volume.
	jobOfRook
	jobRunning
	jobFailed
	jobComplete
	// jobKept has formatted disks, and stays for its log until Kubernetes removes it.
	jobKept
)

// observed is all that the next step of one target depends on.
type observed struct {
	// open, reported, ordered and done are the stages of an attempt.
	open, reported, ordered, done bool
	job                           jobState
	late                          bool
	// outdated is set if the inputs or the Job would now be other than those of the latest attempt.
	outdated bool
	// due is set if there is something to look at, and backingOff while a retry is still to come.
	due, backingOff bool
	cephReady       bool
}

func nextStep(o observed) step {
	switch {
	case o.job == jobOfRook:
		return stepAwaitJob
	case o.job == jobLeftOver:
		return stepDeleteJob
	case !o.open && o.due && (o.outdated || !o.backingOff):
		return stepBegin
	case !o.open:
		return stepNothing
	case o.done && o.cephReady:
		return stepAnswer
	case o.done:
		return stepAwaitCeph
	case o.job == jobFailed:
		return stepFail
	case o.job == jobComplete: // its last report is lost, as when an old record is put back
		return stepCancel
	case o.outdated && !o.ordered: // once orders are out, the Job is left to finish them
		return stepCancel
	case o.job == jobAbsent && o.reported: // orders hold for one process alone
		return stepCancel
	case o.job == jobAbsent:
		return stepCreateJob
	case o.reported && !o.ordered && o.cephReady:
		return stepAnswer
	case o.reported && !o.ordered:
		return stepAwaitCeph
	case o.late:
		return stepFail
	}
	return stepAwaitJob
}

// scheduleRetry schedules another attempt, each time twice as far off.
func (r *record) scheduleRetry(now time.Time) {
	r.Retry = now.Add(min(firstRetry<<min(r.Setbacks, 10), lastRetry)).UTC()
	r.Setbacks++
}
