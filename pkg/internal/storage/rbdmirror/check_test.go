package rbdmirror

import (
	"strings"
	"testing"
	"time"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/storage/mirrorcheck"
)

func TestCopyOf(t *testing.T) {
	now, scheduled := time.Unix(1000, 0), []cephv1.RBDSchedule{{Interval: "1d"}, {Interval: "5m"}}
	const idle = `"local_snapshot_timestamp":400,"remote_snapshot_timestamp":400`
	const pending = `"local_snapshot_timestamp":400,"remote_snapshot_timestamp":900`
	for name, c := range map[string]struct {
		state, figures string
		schedules      []cephv1.RBDSchedule
		// Both are seconds. An age of -1 is not known.
		age, overdue int
	}{
		"by the shortest schedule":     {"up+replaying", idle, scheduled, 600, 300},
		"no schedule, nothing to copy": {"up+replaying", idle, nil, 600, 0},
		"no schedule, one to copy":     {"up+replaying", pending, nil, 600, 100},
		"no schedule, no daemon":       {"down+replaying", idle, nil, 600, 40},
		"the first copy":               {"up+replaying", `"remote_snapshot_timestamp":900`, scheduled, -1, 0},
		"a journal in step":            {"up+replaying", `"entries_behind_primary":0`, nil, 0, 0},
		"a journal behind":             {"up+replaying", `"entries_behind_primary":9,"seconds_until_synced":7`, nil, 7, 7},
		"a journal at a standstill":    {"up+replaying", `"entries_behind_primary":9`, nil, -1, 0},
	} {
		report := ceph.SiteReport{State: c.state, Description: "replaying, {" + c.figures + "}", LastUpdate: "1970-01-01 00:16:00"}
		var want mirrorcheck.Copy
		if c.age >= 0 {
			want = mirrorcheck.Copy{Known: true, Age: time.Duration(c.age) * time.Second, Overdue: time.Duration(c.overdue) * time.Second}
		}
		for _, image := range []ceph.MirroredImage{{SiteReport: report}, {Peers: []ceph.SiteReport{report}}} {
			if got := CopyOf(image, c.schedules, now); got != want {
				t.Errorf("%s: got %+v, want %+v", name, got, want)
			}
		}
	}
}

func TestTheMappingKeepsWhatOthersWrote(t *testing.T) {
	const theirs = `[{"clusterIDMapping":{"east":"west"},"RBDPoolIDMapping":[{"1":"2"}],"CephFSFscIDMapping":[{"3":"4"}]}]`
	if got, err := withMapping(theirs, "east", "west", "1", "2"); got != theirs {
		t.Errorf("a mapping that is there is written again: %s, %v", got, err)
	}
	want := strings.TrimSuffix(theirs, "]") + `,{"ClusterIDMapping":{"east":"west"},"RBDPoolIDMapping":[{"5":"6"}]}]`
	if got, err := withMapping(theirs, "east", "west", "5", "6"); got != want {
		t.Errorf("got %s, %v", got, err)
	}
	if _, err := withMapping("{", "east", "west", "5", "6"); err == nil {
		t.Error("a damaged list is replaced")
	}
}
