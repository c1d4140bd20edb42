package bench

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// measure is a row of the report, with a value from each run.
type measure struct {
	name   string
	layout string  // for one value
	unit   string  // follows a value or a range
	target float64 // an upper limit; zero if there is none
	values []float64
}

var (
	floor           = &measure{name: "The floor", layout: "%.1f", unit: " s"}
	bootstrapTime   = &measure{name: "CephCluster applied → mgr active and all OSDs up", layout: "%.1f", unit: " s"}
	bootstrapRatio  = &measure{name: "That, over the same run's floor", layout: "%.2f", unit: "×", target: 3}
	bootstrapCPU    = &measure{name: "Operator CPU until Ready", layout: "%.2f", unit: " s", target: 3}
	bootstrapCalls  = &measure{name: "API calls until Ready", layout: "%.0f", target: 250}
	bootstrapWrites = &measure{name: "Of those, writes", layout: "%.0f", target: 150}
	restCPU         = &measure{name: "At rest: CPU per 120 s", layout: "%.2f", unit: " s", target: 0.6}
	restWrites      = &measure{name: "At rest: writes per 120 s", layout: "%.0f", target: 2}
	restMemory      = &measure{name: "At rest: the process's own memory", layout: "%.0f", unit: " MiB"}
	peakMemory      = &measure{name: "Resident memory at its peak until then", layout: "%.0f", unit: " MiB"}
	crowdMemory     = &measure{name: "Its own memory beside 1,000 Nodes and 15,000 other objects", layout: "%.0f", unit: " MiB"}
	mgrFailoverTime = &measure{
		name: "`ceph mgr fail` → the mgr Service points at the new active mgr alone", layout: "%.1f", unit: " s", target: 2,
	}
	monFailoverTime = &measure{
		name: "A mon's node cut off → three mons in quorum, the old one gone", layout: "%.0f", unit: " s", target: 65,
	}
	restartTime = &measure{name: "An annotation on all daemons → all restarted, Ready", layout: "%.0f", unit: " s", target: 120}
	claimsTime  = &measure{name: "100 volume claims applied at once → all Bound", layout: "%.0f", unit: " s", target: 60}
	// Less than one is none.
	driverWrites = &measure{name: "With those: the CSI driver's writes per 120 s at rest", layout: "%.0f", target: 0.5}
	driverMemory = &measure{name: "With those: the operator's own memory", layout: "%.0f", unit: " MiB"}

	measures = []*measure{
		floor, bootstrapTime, bootstrapRatio, bootstrapCPU, bootstrapCalls, bootstrapWrites,
		restCPU, restWrites, restMemory, peakMemory, crowdMemory, mgrFailoverTime, monFailoverTime, restartTime,
		claimsTime, driverWrites, driverMemory,
	}
)

func (m *measure) format(value float64) string { return fmt.Sprintf(m.layout, value) + m.unit }

func table(measures []*measure) string {
	var out strings.Builder
	out.WriteString("| Measure | Median | Range | Runs | Target |\n|---|---|---|---|---|\n")
	for _, m := range measures {
		values := slices.Sorted(slices.Values(m.values))
		n := len(values)
		if n == 0 {
			continue
		}
		median, target := (values[n/2]+values[(n-1)/2])/2, ""
		if m.target > 0 {
			target = fmt.Sprintf("≤ %g%s: met", m.target, m.unit)
			if median > m.target {
				target = fmt.Sprintf("≤ %g%s: MISSED", m.target, m.unit)
			}
		}
		fmt.Fprintf(&out, "| %s | %s | "+m.layout+"–%s | %d | %s |\n", m.name, m.format(median), values[0], m.format(values[n-1]),
			n, target)
	}
	return out.String()
}

func TestTable(t *testing.T) {
	got := table([]*measure{
		{name: "odd", layout: "%.0f", unit: " s", target: 2, values: []float64{9, 1, 2}},
		{name: "not run", target: 1},
		{name: "even", layout: "%.1f", target: 2, values: []float64{4, 1}},
	})
	const want = "| odd | 2 s | 1–9 s | 3 | ≤ 2 s: met |\n| even | 2.5 | 1.0–4.0 | 2 | ≤ 2: MISSED |\n"
	if !strings.HasSuffix(got, want) {
		t.Errorf("got\n%swant it to end in\n%s", got, want)
	}
}
