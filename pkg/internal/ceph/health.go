package ceph

import (
	"context"
	"errors"
	"maps"
	"slices"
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
