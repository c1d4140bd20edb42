package fsmirror

import (
	"testing"
	"time"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/storage/mirrorcheck"
)

func TestLagOf(t *testing.T) {
	type snapshots = []ceph.DirSnapshot
	const minute = time.Minute
	now := time.Now()
	aged := func(name string, minutes int) ceph.DirSnapshot {
		return ceph.DirSnapshot{Name: name, Taken: now.Add(-time.Duration(minutes) * minute)}
	}
	for name, test := range map[string]struct {
		originals, copies snapshots
		interval          time.Duration
		want              mirrorcheck.Copy
	}{
		"no snapshot yet":     {},
		"the first under way": {originals: snapshots{aged("a", 9)}, want: mirrorcheck.Copy{Overdue: 9 * minute}},
		"caught up, by hand": {
			originals: snapshots{aged("a", 900)}, copies: snapshots{aged("a", 1)}, want: mirrorcheck.Copy{Known: true, Age: 900 * minute},
		},
		"the schedule has stopped": {
			originals: snapshots{aged("a", 90)}, copies: snapshots{aged("a", 89)}, interval: time.Hour,
			want: mirrorcheck.Copy{Known: true, Age: 90 * minute, Overdue: 30 * minute},
		},
		"two wait": {
			originals: snapshots{aged("a", 50), aged("b", 20), aged("c", 5)}, copies: snapshots{aged("a", 10)}, interval: time.Hour,
			want: mirrorcheck.Copy{Known: true, Age: 50 * minute, Overdue: 20 * minute},
		},
		"the copy's original is pruned": {
			originals: snapshots{aged("b", 20)}, copies: snapshots{aged("a", 300)},
			want: mirrorcheck.Copy{Known: true, Age: 300 * minute, Overdue: 20 * minute},
		},
		"a name is used again": {
			originals: snapshots{aged("a", 20)}, copies: snapshots{aged("a", 300)},
			want: mirrorcheck.Copy{Known: true, Age: 300 * minute, Overdue: 20 * minute},
		},
	} {
		if got := lagOf(test.originals, test.copies, test.interval, now); got != test.want {
			t.Errorf("%s: got %+v, want %+v", name, got, test.want)
		}
	}
}
