package logrotate

import (
	"fmt"
	"time"
)

// Period is how often a log is rotated.
type Period string

// The periods. Each starts on a boundary of the UTC calendar; weeks start on Monday.
const (
	Hourly  Period = "hourly"
	Daily   Period = "daily"
	Weekly  Period = "weekly"
	Monthly Period = "monthly"
)

// ParsePeriod reads the name of a period.
func ParsePeriod(name string) (Period, error) {
	switch p := Period(name); p {
	case Hourly, Daily, Weekly, Monthly:
		return p, nil
	}
	return "", fmt.Errorf("unknown period %q: use hourly, daily, weekly or monthly", name)
}

// start returns the beginning of the period that holds t.
func (p Period) start(t time.Time) time.Time {
	t = t.UTC()
	year, month, day := t.Date()
	switch p {
	case Hourly:
		return t.Truncate(time.Hour)
	case Weekly:
		day -= (int(t.Weekday()) + 6) % 7
	case Monthly:
		day = 1
	}
	return time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
}
