package validation

import (
	"testing"
	"time"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

func TestParseRBDSchedule(t *testing.T) {
	for schedule, want := range map[cephv1.RBDSchedule]RBDTiming{
		{Interval: "90"}: {90 * time.Minute, -1},
		{Interval: "1d", StartTime: "14:00:00-05:00"}:       {24 * time.Hour, 19 * time.Hour},
		{Interval: "24h", StartTime: "2026-01-02 19:00:00"}: {24 * time.Hour, 19 * time.Hour},
		{Interval: "0m"}: {}, {Interval: "30s"}: {}, {Interval: ""}: {}, {Interval: "1h", StartTime: "noon"}: {},
	} {
		if got, err := ParseRBDSchedule(schedule); got != want || (err == nil) != (want.Every > 0) {
			t.Errorf("%+v: got %+v, %v", schedule, got, err)
		}
	}
}
