package mon

import "time"

const (
	// pollGap is the most that passes between two readings of mons that answer.
	pollGap = 5 * time.Second
	// longestElection is how long the mons can be silent over the loss of one. A longer silence is an outage,
	// after which each mon gets its whole timeout to return.
	longestElection = 30 * time.Second
)

// lastReading lets a mon's clock start with the election that its loss caused, and not when that election ends.
type lastReading struct {
	// answered is the time of the watcher's last reading that a pass has used, and checked that of the last pass.
	answered, checked time.Time
}

// unheardSince is zero unless the mons have just been silent for about one election.
func (s lastReading) unheardSince(now time.Time) time.Time {
	missed := s.answered.Add(pollGap)
	if silence := now.Sub(missed); silence <= 0 || silence > longestElection || now.Sub(s.checked) > 2*pollGap {
		return time.Time{}
	}
	return missed
}
