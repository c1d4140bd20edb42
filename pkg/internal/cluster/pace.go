package cluster

import (
	"errors"
	"time"
)

// ErrTooSoon means that a lane did not run, because its pause has not ended. That is neither a failure nor a success.
var ErrTooSoon = errors.New("the lane ran a moment ago")

const (
	pausePerOSD  = time.Millisecond
	longestPause = 5 * time.Second
)

// Pause is the least time between two rounds of work that looks at every OSD. Both the cost of a round
// and the number of events grow with the cluster, so without it their product would grow with its square.
func (r Reading) Pause() time.Duration {
	if r.View == nil {
		return 0
	}
	return min(time.Duration(len(r.View.OSDs.OSDs))*pausePerOSD, longestPause)
}

// urgent lanes keep the cluster reachable, or stop evictions when an OSD fails.
func (l Lane) urgent() bool { return l == LaneMons || l == LaneMgrs || l == LaneDrains }

// pauseLeft is how long a lane has yet to wait. After a quiet spell it runs at once.
func (r *Runner) pauseLeft(lane Lane) time.Duration {
	if lane.urgent() {
		return 0
	}
	return r.Watcher.Reading().Pause() - time.Since(r.lastRun.Get(lane))
}
