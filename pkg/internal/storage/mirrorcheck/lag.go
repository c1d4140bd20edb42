package mirrorcheck

import (
	"cmp"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// tolerated is how overdue a copy may be without a warning. The alert CorvidMirrorBehind has the same bound.
const tolerated = 15 * time.Minute

// Copy is how far the copy of one image or directory is behind.
type Copy struct {
	Name string
	// Known is false while no whole copy is known. The rest is then zero.
	Known bool
	// Age is the span of writes that the copy may lack, and Overdue is by how much that exceeds what is expected.
	Age, Overdue time.Duration
}

// Lag sums the copies up. One that is not known goes on ageing from the last figures, so that silence raises the alert too.
func Lag(last *cephv1.MirroringLag, copies []Copy) *cephv1.MirroringLag {
	lag := &cephv1.MirroringLag{Measured: metav1.Now().Rfc3339Copy()}
	var unknown []string
	for _, c := range slices.SortedStableFunc(slices.Values(copies), func(a, b Copy) int {
		return cmp.Or(cmp.Compare(max(b.Overdue, 0), max(a.Overdue, 0)), cmp.Compare(b.Age, a.Age))
	}) {
		lag.Seconds, lag.OverdueSeconds = max(lag.Seconds, int64(c.Age.Seconds())), max(lag.OverdueSeconds, int64(c.Overdue.Seconds()))
		if lag.Worst = cmp.Or(lag.Worst, c.Name); !c.Known {
			unknown = append(unknown, c.Name)
		}
	}
	if lag.Unknown = len(unknown); last != nil && slices.Contains(unknown, last.Worst) {
		aged := Aged(last)
		lag.Worst, lag.Seconds, lag.OverdueSeconds = last.Worst, max(lag.Seconds, aged.Seconds),
			max(lag.OverdueSeconds, aged.OverdueSeconds)
	} else if len(unknown) > 0 {
		lag.Worst = unknown[0]
	}
	return lag
}

// Aged is the lag if nothing has been copied since it was measured, as a check that fails has to assume.
func Aged(last *cephv1.MirroringLag) *cephv1.MirroringLag {
	if last == nil || last.Worst == "" {
		return last
	}
	lag := *last
	lag.Measured = metav1.Now().Rfc3339Copy()
	since := max(lag.Measured.Unix()-last.Measured.Unix(), 0)
	lag.Seconds, lag.OverdueSeconds = lag.Seconds+since, lag.OverdueSeconds+since
	return &lag
}

// WarnIfBehind adds a warning for a copy that is far overdue. next says where to look.
func WarnIfBehind(report pass.Report, lag *cephv1.MirroringLag, next string) pass.Report {
	if lag == nil || lag.OverdueSeconds <= int64(tolerated.Seconds()) {
		return report
	}
	return report.Warn(ReasonBehind, "the copy of %s is overdue by more than %.0f minutes; %s", lag.Worst, tolerated.Minutes(), next)
}
