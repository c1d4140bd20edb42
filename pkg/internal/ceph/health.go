package ceph

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"
)

// The health statuses, which are also the severities of checks.
const (
	HealthOK   = "HEALTH_OK"
	HealthWarn = "HEALTH_WARN"
	HealthErr  = "HEALTH_ERR"
)

// Health is Ceph's own verdict on the cluster.
type Health struct {
	Status string
	Checks map[string]HealthCheck // by code, such as OSD_DOWN
	Muted  []string               // sorted codes, whether or not their checks are raised
}

// HealthCheck is one thing that Ceph finds wrong.
type HealthCheck struct {
	Severity string
	Message  string
	Muted    bool
}

// Errors returns the sorted codes of the unmuted checks of severity HEALTH_ERR.
func (h Health) Errors() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(h.Checks)), func(code string) bool {
		return h.Checks[code].Muted || h.Checks[code].Severity != HealthErr
	})
}

type healthReply struct {
	Status string `json:"status"`
	Checks map[string]struct {
		Severity string `json:"severity"`
		Muted    bool   `json:"muted"`
		Summary  struct {
			Message string `json:"message"`
		} `json:"summary"`
	} `json:"checks"`
	Mutes []struct {
		Code string `json:"code"`
	} `json:"mutes"`
}

func (r healthReply) health() (Health, error) {
	if r.Status == "" {
		return Health{}, errors.New("the reply from Ceph has no health status")
	}
	h := Health{Status: r.Status, Checks: make(map[string]HealthCheck, len(r.Checks))}
	for code, check := range r.Checks {
		h.Checks[code] = HealthCheck{Severity: check.Severity, Message: check.Summary.Message, Muted: check.Muted}
	}
	for _, mute := range r.Mutes {
		h.Muted = append(h.Muted, mute.Code)
	}
	slices.Sort(h.Muted)
	return h, nil
}

// Health reads the cluster's health.
func (c *Client) Health(ctx context.Context) (Health, error) {
	reply, err := query[healthReply](ctx, c, "health", nil)
	if err != nil {
		return Health{}, err
	}
	return reply.health()
}

// MuteHealth hides a health check until it is unmuted, whether or not it is raised now.
func (c *Client) MuteHealth(ctx context.Context, code string) error {
	return c.do(ctx, "health mute", args{"code": code, "sticky": true})
}

// UnmuteHealth shows a health check again.
func (c *Client) UnmuteHealth(ctx context.Context, code string) error {
	return c.do(ctx, "health unmute", args{"code": code})
}

// flapWindow is how soon a warning has to return to count as flapping, and how long it must then stay away.
const flapWindow = time.Minute

// warningHistory has the warnings that are raised or were within flapWindow, by code.
type warningHistory map[string]recentWarning

type recentWarning struct {
	HealthCheck
	seen              time.Time
	cleared, flapping bool
}

const monDiskLow = "MON_DISK_LOW"

// steady keeps in health a warning that comes and goes, so that each turn does not cost a pass and a write
// to status. Errors are always Ceph's latest word. So is HEALTH_OK, but for a mon's low disk, which Ceph 20 raises and
// forgets every five seconds. It returns the next history.
func (earlier warningHistory) steady(health *Health, now time.Time) warningHistory {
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
	if low := history[monDiskLow]; low.flapping && !low.Muted && health.Status == HealthOK {
		health.Status = HealthWarn
	}
	for code, w := range history {
		if w.cleared && w.flapping && health.Status != HealthOK {
			health.Checks[code] = w.HealthCheck
		}
	}
	return history
}
