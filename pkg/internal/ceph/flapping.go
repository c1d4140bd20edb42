package ceph

import (
	"maps"
	"time"
)

// flapWindow is how soon a warning has to return to count as flapping, and how long it must then stay away.
const flapWindow = time.Minute

// warningHistory has the warnings that are raised or were within flapWindow, by code.
type warningHistory map[string]recentWarning

type recentWarning struct {
	HealthCheck
	seen              time.Time
	cleared, flapping bool
}

// steady keeps in health a warning that comes and goes, so that each turn does not cost a pass and a write
// to status. Errors, and the overall status, are always Ceph's latest word. It returns the next history.
func (earlier warningHistory) steady(health Health, now time.Time) warningHistory {
	history := maps.Clone(earlier)
	if history == nil {
		history = warningHistory{}
	}
	for code, w := range history {
		if _, raised := health.Checks[code]; !raised {
			w.cleared = true
			history[code] = w
		}
	}
	maps.DeleteFunc(history, func(_ string, w recentWarning) bool { return w.cleared && now.Sub(w.seen) >= flapWindow })
	for code, check := range health.Checks {
		if before := history[code]; check.Severity == HealthWarn {
			history[code] = recentWarning{HealthCheck: check, seen: now, flapping: before.cleared || before.flapping}
		} else {
			delete(history, code)
		}
	}
	for code, w := range history {
		if w.cleared && w.flapping && health.Status != HealthOK {
			health.Checks[code] = w.HealthCheck
		}
	}
	return history
}
