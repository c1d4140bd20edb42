package ceph

import (
	"testing"
	"time"
)

func TestAFlappingWarningIsShownSteadily(t *testing.T) {
	// One letter for each poll, ten seconds apart: W is the warning, E the same code as an error,
	// - its absence beside another warning, and a dot HEALTH_OK.
	for _, c := range []struct{ name, ceph, shown string }{
		{"one that clears is gone at once", "WW--", "WW--"},
		{"one that returns stays until it has been away for a minute", "W-W-W-------", "W-WWWWWWWW--"},
		{"a late return is no flap", "W-------W-", "W-------W-"},
		{"a healthy cluster shows nothing", "W.W.W.", "W.W.W."},
		{"an error is never held", "E-E-E-", "E-E-E-"},
		{"nor is a warning that became one", "W-WE-", "W-WE-"},
	} {
		var history warningHistory
		shown := ""
		for i, letter := range c.ceph {
			health := Health{Status: HealthWarn, Checks: map[string]HealthCheck{}}
			switch letter {
			case 'W':
				health.Checks["CODE"] = HealthCheck{Severity: HealthWarn}
			case 'E':
				health.Status, health.Checks["CODE"] = HealthErr, HealthCheck{Severity: HealthErr}
			case '.':
				health.Status = HealthOK
			}
			history = history.steady(&health, time.Unix(int64(10*i), 0))
			switch check, raised := health.Checks["CODE"]; {
			case raised:
				shown += map[string]string{HealthWarn: "W", HealthErr: "E"}[check.Severity]
			case health.Status == HealthOK:
				shown += "."
			default:
				shown += "-"
			}
		}
		if shown != c.shown {
			t.Errorf("%s: %s was shown as %s, want %s", c.name, c.ceph, shown, c.shown)
		}
	}
}

func TestALowMonDiskDoesNotFlipTheHealth(t *testing.T) {
	var history warningHistory
	shown := ""
	for i, letter := range "W.W.W........" {
		health := Health{Status: HealthOK, Checks: map[string]HealthCheck{}}
		if letter == 'W' {
			health.Status, health.Checks[monDiskLow] = HealthWarn, HealthCheck{Severity: HealthWarn}
		}
		history = history.steady(&health, time.Unix(int64(10*i), 0))
		if _, listed := health.Checks[monDiskLow]; listed != (health.Status == HealthWarn) {
			t.Fatalf("poll %d: %+v", i, health)
		}
		shown += map[string]string{HealthWarn: "W", HealthOK: "."}[health.Status]
	}
	if want := "W.WWWWWWWW..."; shown != want {
		t.Errorf("shown as %s, want %s", shown, want)
	}
}
